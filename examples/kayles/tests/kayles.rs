//! The example's own binary, as a user would run it.

use std::path::Path;
use std::process::Command;

/// OEIS A002186, from n = 0.
const GRUNDY_VALUES: [u64; 16] = [0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 1, 2, 7];

fn kayles(folder: &Path, line: &str) -> serde_json::Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kayles"));
    let output = command.current_dir(folder).args(line.split(' ')).arg("--json").output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn every_engine_certifies_the_published_values() {
    let folder = tempfile::tempdir().unwrap();
    for engine in ["dfs", "pns", "retro"] {
        for (pins, value) in GRUNDY_VALUES.into_iter().enumerate() {
            let line = format!(
                "solve kayles {pins} --value --engine {engine} --no-store --certificate k.cert"
            );
            assert_eq!(kayles(folder.path(), &line)["grundy"], value, "{line}");
            assert_eq!(kayles(folder.path(), "verify k.cert")["claims"][0]["grundy"], value);
        }
    }
}

#[test]
fn a_second_run_goes_on_from_the_store() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| kayles(folder.path(), "solve kayles 63 --value"));
    assert!(first["nodes"].as_u64() > Some(0));
    assert_eq!((&second["nodes"], &second["grundy"]), (&0.into(), &first["grundy"]));
}
