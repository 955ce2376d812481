//! `perebor-check`: checks certificates with nothing of the solver linked in.

#![forbid(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use perebor_check::{Certificate, Error, Limits, MIN_MEMORY, NO_PROGRESS, parse_memory};

const HELP: &str = "\
Checks perebor certificates, and prints each claim that it verified.

Usage: perebor-check [OPTIONS] PATH...

Options:
      --threads N    Use at most N threads [default: every core]
      --memory SIZE  Stay within SIZE, at least 32M; the rest goes to TMPDIR [default: 1G]
  -h, --help         Print this help
  -V, --version      Print the version

Exit code: 0 all verified; 1 one was rejected or could not be checked to its end;
2 bad usage or an unreadable path.";

const VERIFIED: u8 = 0;
const NOT_VERIFIED: u8 = 1;
const BAD_INPUT: u8 = 2;

enum Request {
    Print(&'static str),
    Check(Vec<PathBuf>, Limits),
}

fn main() -> ExitCode {
    ExitCode::from(match parse_arguments(std::env::args_os().skip(1)) {
        Ok(Request::Print(text)) => {
            say(text);
            VERIFIED
        }
        Ok(Request::Check(paths, limits)) => {
            paths.iter().map(|path| check(path, &limits)).max().unwrap_or(BAD_INPUT)
        }
        Err(complaint) => {
            eprintln!("error: {complaint}\nTry 'perebor-check --help'.");
            BAD_INPUT
        }
    })
}

fn parse_arguments(mut arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let (mut paths, mut limits) = (Vec::new(), Limits::default());
    while let Some(argument) = arguments.next() {
        let Some(flag) = argument.to_str().filter(|text| text.starts_with('-')) else {
            paths.push(argument.into());
            continue;
        };
        let (name, attached) = flag.split_once('=').unzip();
        let name = name.unwrap_or(flag);
        let mut value = || {
            let next = || arguments.next()?.into_string().ok();
            attached.map(str::to_owned).or_else(next).ok_or(format!("{name} needs a value"))
        };
        match name {
            "-h" | "--help" => return Ok(Request::Print(HELP)),
            "-V" | "--version" => {
                return Ok(Request::Print(concat!("perebor-check ", env!("CARGO_PKG_VERSION"))));
            }
            "--threads" => {
                let count = value()?.parse().ok().filter(|&count| count > 0);
                limits.threads = count.ok_or("--threads needs a positive whole number")?;
            }
            "--memory" => limits.memory = parse_memory(&value()?).map_err(|bad| bad.to_string())?,
            "--" => paths.extend(arguments.by_ref().map(PathBuf::from)),
            _ => return Err(format!("unknown option {flag:?}")),
        }
    }
    if limits.memory < MIN_MEMORY {
        return Err(format!("--memory must be at least {}M", MIN_MEMORY >> 20));
    }
    if paths.is_empty() {
        return Err("name at least one certificate".to_owned());
    }
    Ok(Request::Check(paths, limits))
}

/// Reports on one file, and gives its exit code.
fn check(path: &Path, limits: &Limits) -> u8 {
    let name = path.to_string_lossy();
    let name = name.escape_debug();
    match Certificate::open(path).and_then(|file| file.verify_built_in(limits, NO_PROGRESS)) {
        Ok(verified) => {
            say(&format!("{name}: verified ({})", verified.counts));
            verified.claims.iter().for_each(|claim| say(&format!("  {claim}")));
            VERIFIED
        }
        Err(Error::Rejected(rejection)) => {
            eprintln!("{name}: REJECTED: {rejection}");
            NOT_VERIFIED
        }
        Err(error) => {
            eprintln!("{name}: {error}");
            if matches!(error, Error::Read(_)) { BAD_INPUT } else { NOT_VERIFIED }
        }
    }
}

/// A closed pipe is no reason to panic: the exit code still gives the result.
fn say(line: &str) {
    let _ = writeln!(io::stdout(), "{line}");
}
