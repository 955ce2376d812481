//! From one line to a question.

use std::path::Path;
use std::time::Duration;

use clap::error::{ContextKind, ContextValue};
use clap::{Args, Command, CommandFactory, FromArgMatches};
use perebor_solver::{Catalog, Position};

use crate::args::{Common, SolveArgs};
use crate::asked::Asked;
use crate::failure::Failure;
use crate::{job, subject, units};

pub(super) struct Question {
    pub(super) asked: Asked,
    pub(super) arguments: SolveArgs,
    pub(super) time_limit: Option<Duration>,
}

#[derive(clap::Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct Line {
    #[command(flatten)]
    arguments: SolveArgs,
    #[arg(long, value_name = "TIME", value_parser = units::parse_duration)]
    time_limit: Option<Duration>,
    /// A batch is always so.
    #[arg(long = "json")]
    _json: bool,
    #[arg(long = "quiet", short = 'q')]
    _quiet: bool,
}

pub(super) struct Parser<'a> {
    games: Catalog<'a>,
    /// Built once, since that costs more than a warm question.
    command: Command,
    /// An infinite board holds its own solution, which no table does.
    infinite: Option<Position>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(games: Catalog<'a>) -> Self {
        Self { games, command: Line::command(), infinite: None }
    }

    pub(super) fn parse(&mut self, line: &str) -> Result<Question, Failure> {
        if line.is_empty() {
            return Err(Failure::usage("the line is empty"));
        }
        let Line { arguments, time_limit, .. } = (self.command)
            .try_get_matches_from_mut(words(line)?)
            .and_then(|mut matches| Line::from_arg_matches_mut(&mut matches))
            .map_err(|error| usage(&error))?;
        let files = [&arguments.subject.position_file, &arguments.certificate];
        if let Some(path) = files.into_iter().flatten().find(|path| holds_questions(path)) {
            let path = path.display();
            return Err(Failure::usage(format!("{path} holds the questions; name another file")));
        }
        let mut asked = Asked::open(self.games, &arguments)?;
        if let Asked::Position(position) = &mut asked
            && !position.is_finite()
        {
            self.infinite.take_if(|earlier| earlier != position);
            *position = self.infinite.get_or_insert(position.clone()).clone();
        }
        if let Some(path) = &arguments.certificate {
            subject::check_output(self.games, &arguments.subject, path)?;
        }
        if let Some(engine) = arguments.approach.engine.fixed() {
            job::check_engine(engine, asked.position())?;
        }
        Ok(Question { asked, arguments, time_limit })
    }
}

/// As a shell splits them, but `#` is a cell and starts no comment. No line has a NUL, so that
/// stands in for it.
fn words(line: &str) -> Result<impl Iterator<Item = String>, Failure> {
    let words = shlex::split(&line.replace('#', "\0"))
        .ok_or_else(|| Failure::usage("the line ends within quotes or after a backslash"))?;
    Ok(words.into_iter().map(|word| word.replace('\0', "#")))
}

fn holds_questions(path: &Path) -> bool {
    path == "-" || subject::is_same_file(Path::new("-"), path)
}

/// The cause alone, without the advice that is meant for a terminal.
fn usage(error: &clap::Error) -> Failure {
    if let Some(ContextValue::String(flag)) = error.get(ContextKind::InvalidArg)
        && Common::augment_args(Command::new("batch"))
            .get_arguments()
            .any(|common| common.get_long() == flag.strip_prefix("--"))
    {
        return Failure::usage(format!("{flag} cannot vary by line; give it to `perebor batch`"));
    }
    let text = error.render().to_string();
    let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Failure::usage(cause.split_whitespace().collect::<Vec<_>>().join(" "))
}
