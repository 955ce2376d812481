// Lets this package's binaries, tests and examples find a shared RocksDB from any folder.
// Cargo does not pass linker arguments on to dependants, so each package that links the store
// includes this file in a build script of its own.

use std::env;

fn main() {
    for variable in ["ROCKSDB_LIB_DIR", "ROCKSDB_STATIC", "PEREBOR_RPATH"] {
        println!("cargo::rerun-if-env-changed={variable}");
    }
    if let (Ok(folder), None) = (env::var("ROCKSDB_LIB_DIR"), env::var_os("ROCKSDB_STATIC")) {
        // A release carries the library with it, and says where through PEREBOR_RPATH.
        let rpath = env::var("PEREBOR_RPATH").unwrap_or(folder);
        for argument in ["-Xlinker", "-rpath", "-Xlinker", &rpath] {
            println!("cargo::rustc-link-arg={argument}");
        }
    }
}
