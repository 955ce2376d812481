//! `scripts/setup`, on a copy of it and with stand-ins for the machine's programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::support::{Folder, Ran};

struct Machine(Folder);

impl Machine {
    /// It has all that is needed, with libclang named as Debian 13 names it.
    fn new() -> Self {
        let machine = Self(Folder::new());
        for file in ["scripts/setup", "scripts/common.sh", "Cargo.toml", "Cargo.lock"] {
            let source = format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"));
            machine.file(file, &fs::read_to_string(source).unwrap());
        }
        for file in [
            ".cargo/config.toml",
            "rocksdb/librocksdb.a",
            "llvm/lib/libclang-19.so.1",
            "llvm/lib/clang/19/include/stddef.h",
        ] {
            machine.file(file, "");
        }
        machine.program("llvm-config", "echo \"$PWD/llvm/lib\"");
        machine.program("rustc", "echo rustc 9.0.0");
        machine.program("mpicc", "echo cc -L/one -lmpi");
        for name in ["cargo", "cc", "c++", "mpirun"] {
            machine.program(name, &format!("echo {name} \"$@\" >>calls"));
        }
        machine
    }

    fn file(&self, name: &str, content: &str) {
        let path = self.0.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn program(&self, name: &str, body: &str) {
        self.file(&format!("bin/{name}"), &format!("#!/bin/sh\n{body}\n"));
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path(name)).unwrap_or_default()
    }

    fn run(&self, line: &str) -> Ran {
        let mut shell = Command::new("bash");
        shell.args(["-c", line]).current_dir(self.0.path("")).env_clear();
        shell.env("PATH", format!("{}:/usr/bin:/bin", self.0.path("bin").display()));
        Ran::of(line, shell.env("HOME", self.0.path("")).output().unwrap())
    }
}

const SETUP: &str = "ROCKSDB_LIB_DIR=rocksdb bash scripts/setup";

#[test]
fn a_libclang_with_a_version_in_its_name_is_found() {
    let machine = Machine::new();
    machine.run(SETUP).exits(0);
    assert!(machine.read(".cargo/local.toml").contains("/llvm/lib\""));
}

#[test]
fn only_another_mpi_has_its_bindings_made_again() {
    let machine = Machine::new();
    machine.run(SETUP).exits(0);
    machine.file("target/release/build/mpi-sys-0/output", "");
    for line in [SETUP, &format!("PEREBOR_MPI=0 {SETUP}"), SETUP] {
        machine.run(line).exits(0);
    }
    assert_eq!(machine.read("calls"), "");
    machine.program("mpicc", "echo cc -L/other -lmpi");
    machine.run(SETUP).exits(0);
    assert!(machine.read("calls").contains("--package mpi-sys --profile release"));
}

#[test]
fn an_old_compiler_is_named_before_rocksdb_is_compiled() {
    let machine = Machine::new();
    machine.program("c++", "echo g++ 8.5.0; [ \"$1\" = --version ]");
    let ran = machine.run("PEREBOR_ROCKSDB=build bash scripts/setup").exits(1);
    ran.complains("g++ 8.5.0").complains("GCC 11").complains("module load");
    assert_eq!(machine.read("calls"), "");
}

#[test]
fn sudo_is_not_used_without_rights() {
    let machine = Machine::new();
    machine.program("sudo", "echo sudo \"$@\" >>calls; exit 1");
    machine.run("source scripts/common.sh; may_use_sudo").exits(1);
    assert_eq!(machine.read("calls"), "sudo -n true\n");
}
