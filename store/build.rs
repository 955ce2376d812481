// Lets this package's binaries, tests and examples find a shared RocksDB and MPI from any folder.
// Cargo does not pass linker arguments on to dependants, so each package that links the store
// includes this file in a build script of its own.

use std::env;
use std::process::Command;

fn main() {
    for variable in ["ROCKSDB_LIB_DIR", "ROCKSDB_STATIC", "PEREBOR_RPATH"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    // MPI comes first, since the folder of RocksDB may be an environment with an MPI of its own.
    if env::var_os("CARGO_FEATURE_MPI").is_some() {
        mpi_rpaths().iter().for_each(|folder| add_rpath(folder));
    }
    if let (Ok(folder), None) = (env::var("ROCKSDB_LIB_DIR"), env::var_os("ROCKSDB_STATIC")) {
        // A release carries the library with it, and says where through PEREBOR_RPATH.
        add_rpath(&env::var("PEREBOR_RPATH").unwrap_or(folder));
    }
}

fn add_rpath(folder: &str) {
    for argument in ["-Xlinker", "-rpath", "-Xlinker", folder] {
        println!("cargo::rustc-link-arg={argument}");
    }
}

/// The folders that `mpicc` would record in a program. The crate that binds MPI drops them.
fn mpi_rpaths() -> Vec<String> {
    for variable in ["MPICC", "PEREBOR_MPI_IDENTITY"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    let shown = Command::new(env::var_os("MPICC").unwrap_or("mpicc".into())).arg("-show").output();
    let shown = shown.map(|output| output.stdout).unwrap_or_default();
    let line =
        String::from_utf8_lossy(&shown).replace(['"', '\''], "").replace("-Xlinker ", "-Wl,");
    let for_linker: Vec<&str> = line
        .split_whitespace()
        .filter_map(|word| word.strip_prefix("-Wl,"))
        .flat_map(|list| list.split([',', '=']))
        .collect();
    let pairs = for_linker.windows(2).filter(|pair| matches!(pair[0], "-rpath" | "--rpath" | "-R"));
    pairs.map(|pair| pair[1].to_owned()).collect()
}
