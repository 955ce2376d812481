//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use perebor_check::{
    Allowance, Certificate, Error, Limits, MIN_MEMORY, NO_PROGRESS, Verified, parse_memory,
};

const HELP: &str = "\
Checks perebor certificates, and prints each claim that it verified. In a folder that
`perebor table` wrote, checks that every row that says certified has its proof.

Usage: perebor-check [OPTIONS] PATH...
       perebor-check --rules FILE
       perebor-check --unpack FILE

Options:
      --threads N    Use at most N threads [default: every core]
      --memory SIZE  Stay within SIZE, at least 32M; the rest goes to TMPDIR [default: 1G]
      --max-work N   Give up past N units of work for each byte of a file [default: 64K]
      --max-temp N   Give up past N bytes of temporary space for each byte [default: 1K]
                     Both also take `unlimited`
      --rules        Print the rule file that a set game's certificate carries; check no proof
      --unpack       Write a certificate unpacked, for the verified checker; check no proof
  -h, --help         Print this help
  -V, --version      Print the version

Exit code: 0 all verified; 1 a proof was rejected, absent or not checked to its end, a table
has a fault, or the result could not be written; 2 bad usage, an unreadable path, a folder
with no table, or --rules on a certificate with no rule file.";

pub(crate) enum Request {
    Print(&'static str),
    Check(Vec<PathBuf>, Settings),
    Rules(PathBuf),
    Unpack(PathBuf),
}

/// What each check may use.
pub(crate) struct Settings {
    limits: Limits,
    allowance: Allowance,
}

impl Settings {
    pub(crate) fn verify(&self, certificate: Certificate) -> Result<Verified, Error> {
        certificate.allowing(self.allowance).verify_built_in(&self.limits, NO_PROGRESS)
    }
}

pub(crate) fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let (mut paths, mut wants_rules, mut wants_unpacked) = (Vec::new(), false, false);
    let (mut limits, mut allowance) = (Limits::default(), Allowance::default());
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
        let limit =
            |text: &str| Allowance::parse_limit(text).map_err(|bad| format!("{name}: {bad}"));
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
            "--max-work" => allowance.work = limit(&value()?)?,
            "--max-temp" => allowance.temporary = limit(&value()?)?,
            "--rules" => {
                wants_rules = true;
                paths.extend(attached.map(PathBuf::from));
            }
            "--unpack" => {
                wants_unpacked = true;
                paths.extend(attached.map(PathBuf::from));
            }
            "--" => paths.extend(arguments.by_ref().map(PathBuf::from)),
            _ => return Err(format!("unknown option {flag:?}")),
        }
    }
    if limits.memory < MIN_MEMORY {
        return Err(format!("--memory must be at least {}M", MIN_MEMORY >> 20));
    }
    if wants_unpacked {
        if wants_rules {
            return Err("--unpack does not go with --rules".to_owned());
        }
        let [path] = paths.try_into().or(Err("--unpack takes one certificate"))?;
        return Ok(Request::Unpack(path));
    }
    if wants_rules {
        let [path] = paths.try_into().or(Err("--rules takes one certificate"))?;
        return Ok(Request::Rules(path));
    }
    if paths.is_empty() {
        return Err("name at least one certificate or folder".to_owned());
    }
    Ok(Request::Check(paths, Settings { limits, allowance }))
}
