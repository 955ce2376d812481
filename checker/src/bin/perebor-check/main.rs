//! `perebor-check`: checks certificates and folders of tables with nothing of the solver linked in.

#![forbid(unsafe_code)]

mod arguments;
mod folder;
mod output;
mod proof;
mod row;
mod unpack;

use std::io;
use std::panic;
use std::path::Path;
use std::process::ExitCode;

use perebor_check::{Certificate, Error, Place, Rejection, RuleFile};

use crate::arguments::{Request, Settings};
use crate::output::{Exit, complain, name, say};
use crate::unpack::{Failure, unpack};

fn main() -> ExitCode {
    perebor_check::cpu::exit_if_too_old();
    let exit = match panic::catch_unwind(run) {
        Ok(Ok(exit)) => exit,
        Ok(Err(error)) => {
            complain(format!("error: cannot write the result: {error}"));
            Exit::NotVerified
        }
        Err(_) => Exit::NotVerified,
    };
    ExitCode::from(exit as u8)
}

/// An error is one of writing the result.
#[inline(never)]
fn run() -> io::Result<Exit> {
    match arguments::parse(std::env::args_os().skip(1)) {
        Ok(Request::Print(text)) => say(text).map(|()| Exit::Verified),
        Ok(Request::Check(paths, settings)) => {
            paths.iter().try_fold(Exit::Verified, |worst, path| {
                let check = if path.is_dir() { folder::check } else { check_file };
                Ok(worst.max(check(path, &settings)?))
            })
        }
        Ok(Request::Rules(path)) => print_rules(&path),
        Ok(Request::Unpack(path)) => match unpack(&path, &mut io::stdout().lock()) {
            Ok(()) => Ok(Exit::Verified),
            Err(Failure::Certificate(error)) => Ok(fail(&name(&path), error)),
            Err(Failure::Output(error)) => Err(error),
        },
        Err(complaint) => {
            complain(format!("error: {complaint}\nTry 'perebor-check --help'."));
            Ok(Exit::BadInput)
        }
    }
}

fn check_file(path: &Path, settings: &Settings) -> io::Result<Exit> {
    let name = name(path);
    Ok(match Certificate::open(path).and_then(|certificate| settings.verify(certificate)) {
        Ok(verified) => {
            say(format!("{name}: verified ({})", verified.counts))?;
            verified.claims.iter().try_for_each(|claim| say(format!("  {claim}")))?;
            Exit::Verified
        }
        Err(error) => fail(&name, error),
    })
}

fn print_rules(path: &Path) -> io::Result<Exit> {
    let name = name(path);
    Ok(match Certificate::open(path).map(|opened| opened.rule_file().map(RuleFile::printable)) {
        Ok(Some(Ok(text))) => say(text).map(|()| Exit::Verified)?,
        Ok(Some(Err(fault))) => {
            fail(&name, Rejection { place: Place::Claim(0), reason: fault.into() }.into())
        }
        Ok(None) => {
            complain(format!("{name} carries no rule file: it is not about a set game"));
            Exit::BadInput
        }
        Err(error) => fail(&name, error),
    })
}

fn fail(name: &str, error: Error) -> Exit {
    match &error {
        Error::Rejected(rejection) => complain(format!("{name}: REJECTED: {rejection}")),
        error => complain(format!("{name}: {error}")),
    }
    if matches!(error, Error::Read(_)) { Exit::BadInput } else { Exit::NotVerified }
}
