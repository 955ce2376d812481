//! The folder in which the tests leave their certificates for `scripts/compare-checkers`.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::{env, fs, thread};

pub static FOLDER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("PEREBOR_CASES").map(PathBuf::from));

/// Writes a file under the name of the running test, if there is a folder.
pub fn keep(name: &str, bytes: &[u8]) {
    let Some(folder) = &*FOLDER else { return };
    let folder = folder.join(thread::current().name().unwrap_or("unnamed").replace("::", "."));
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
}
