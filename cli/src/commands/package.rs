//! `perebor package-files`, which the release script uses.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::{Cli, PackageArgs};
use crate::failure::Failure;

pub(crate) fn run(arguments: &PackageArgs) -> Result<(), Failure> {
    let share = arguments.prefix.join("share");
    write_files(&share)
        .map_err(|error| Failure::run(format!("cannot write under {}: {error}", share.display())))
}

fn write_files(share: &Path) -> std::io::Result<()> {
    let folder = |name: &str| {
        let path = share.join(name);
        std::fs::create_dir_all(&path).map(|()| path)
    };
    clap_mangen::generate_to(Cli::command(), folder("man/man1")?)?;
    let shells = [
        (Shell::Bash, "bash-completion/completions"),
        (Shell::Zsh, "zsh/site-functions"),
        (Shell::Fish, "fish/vendor_completions.d"),
    ];
    for (shell, name) in shells {
        clap_complete::generate_to(shell, &mut Cli::command(), "perebor", folder(name)?)?;
    }
    Ok(())
}
