//! Whether the tasks that a launcher has started are the ranks of one job, or each a process of its
//! own.

use std::path::PathBuf;
use std::time::Duration;

use perebor_cluster::{JoinError, Launch, Launcher};
use perebor_engine::peers::codec::{decode, encode};
use perebor_engine::peers::{LEADER, Message, gather};
use serde::{Deserialize, Serialize};

use super::ranks::Ranks;
use super::stores::StorePaths;
use crate::args::{Cli, Command, UnderLauncher};
use crate::failure::Failure;
use crate::output;

const OPT_OUT: &str = "To run each task as a process of its own, give --independent or set \
                       PEREBOR_INDEPENDENT=1";

/// A command line, or what is wrong with it.
pub(crate) type Parsed = Result<Cli, clap::Error>;

/// Why a task ends before its command runs. Only one task need say so.
pub(crate) struct Refusal {
    failure: Failure,
    is_mine_to_report: bool,
}

impl Refusal {
    /// A launcher might kill the task that reports if another failed sooner.
    pub(crate) fn report(&self) -> u8 {
        if self.is_mine_to_report { output::report(&self.failure) } else { 0 }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self { failure, is_mine_to_report: true }
    }
}

/// `srun` starts any program as several tasks, where `mpirun` is meant for ranks.
pub(crate) fn is_srun(launch: Launch) -> bool {
    matches!(launch.launcher, Launcher::Slurm | Launcher::BareSlurm)
}

/// Whether the user has opted out, even in a command line that has a fault.
pub(crate) fn is_independent(parsed: &Parsed) -> bool {
    let is_on = |value: std::ffi::OsString| {
        !["", "0", "no", "false", "off"].iter().any(|off| value.eq_ignore_ascii_case(off))
    };
    let has_flag = match parsed {
        Ok(cli) => cli.common.independent,
        Err(_) => std::env::args_os().any(|word| word == "--independent"),
    };
    has_flag || std::env::var_os("PEREBOR_INDEPENDENT").is_some_and(is_on)
}

/// Gives an independent task a store of its own, unless the user has named one.
pub(crate) fn separate_store(cli: &mut Cli, launch: Launch) {
    let paths = StorePaths::of(&cli.common.store);
    if cli.common.is_default_store || paths.has_rank() {
        cli.common.store = paths.folder(launch.rank);
    }
}

/// Whether a task looks for the others. Those of `mpirun` always do, to learn whether one of them
/// can answer for all.
pub(crate) fn should_join(parsed: &Parsed, launch: Launch) -> bool {
    match under_launcher(parsed) {
        UnderLauncher::Shared => true,
        UnderLauncher::Once => launch.launcher != Launcher::BareSlurm,
        UnderLauncher::Anywhere => !is_srun(launch),
    }
}

fn under_launcher(parsed: &Parsed) -> UnderLauncher {
    parsed.as_ref().map_or(UnderLauncher::Anywhere, |cli| cli.command.under_launcher())
}

/// Collective. Gives `None` if each task is to run its own command. Ranks of one job take rank 0's
/// time limit.
pub(crate) fn join(parsed: &mut Parsed, launch: Launch) -> Result<Option<Ranks>, Refusal> {
    let ranks = match Ranks::join(launch) {
        Ok(ranks) => ranks,
        Err(error @ JoinError::Failed(_)) => return Err(Failure::run(error).into()),
        Err(_) if under_launcher(parsed) != UnderLauncher::Shared => return Ok(None),
        Err(error) => {
            let failure = Failure::usage(format!("{error}. {OPT_OUT}"));
            return Err(Refusal {
                failure,
                is_mine_to_report: launch.rank == LEADER || is_srun(launch),
            });
        }
    };
    let greetings = greet(&ranks, &Greeting::of(parsed)).map_err(|failure| ranks.fatal(failure))?;
    let first = &greetings[LEADER];
    let other_store = greetings.iter().position(|it| it.is_resume && it.store != first.store);
    let mismatch = greetings.iter().position(|it| it.question != first.question);
    // Ranks may reach their stores by different paths, but under `srun` that is a task farm.
    let Some(rank) = mismatch.or(other_store.filter(|_| is_srun(launch))) else {
        if other_store.is_some() && !ranks.is_helper() {
            output::log(format!(
                "warning: the ranks name different stores, and only the runs in rank 0's are \
                 resumed. {OPT_OUT}"
            ));
        }
        if let Ok(cli) = parsed {
            cli.common.time_limit = first.time_limit;
        }
        return Ok(Some(ranks));
    };
    if greetings.iter().all(|greeting| !greeting.is_shared) {
        ranks.part();
        return Ok(None);
    }
    if let Err(error) = parsed {
        let _ = error.print();
    }
    let failure = Failure::usage(format!(
        "the ranks of one job must ask one question, but rank 0 was given `{}` and rank {rank} \
         `{}`. {OPT_OUT}",
        first.line, greetings[rank].line
    ));
    // Reported before the ranks part, so that every one of them can fail.
    if !ranks.is_helper() {
        output::log(&failure);
    }
    ranks.part();
    std::process::exit(failure.code().into())
}

/// What a task tells the others of its command line.
#[derive(Serialize, Deserialize)]
struct Greeting {
    line: String,
    /// What must be the same on all ranks. Threads, memory and stores may differ.
    question: String,
    is_shared: bool,
    is_resume: bool,
    store: Vec<u8>,
    time_limit: Option<Duration>,
}

impl Greeting {
    fn of(parsed: &Parsed) -> Self {
        let words: Vec<String> =
            std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
        let is_shared = under_launcher(parsed) == UnderLauncher::Shared;
        let cli = parsed.as_ref().ok();
        let store: PathBuf = cli.map(|cli| cli.common.store.clone()).unwrap_or_default();
        Self {
            question: match cli {
                Some(cli) if is_shared => format!("{:?}", cli.command),
                Some(cli) => format!("{:?} {store:?}", cli.command),
                None => format!("{words:?}"),
            },
            line: words.join(" "),
            is_shared,
            is_resume: cli.is_some_and(|cli| matches!(cli.command, Command::Resume)),
            store: store.into_os_string().into_encoded_bytes(),
            time_limit: cli.and_then(|cli| cli.common.time_limit),
        }
    }
}

fn greet(ranks: &Ranks, own: &Greeting) -> Result<Vec<Greeting>, Failure> {
    let all = gather(&*ranks.peers, &encode(own))?.into_iter().enumerate();
    Ok(all.map(|(from, bytes)| decode(&Message { from, bytes })).collect::<Result<_, _>>()?)
}
