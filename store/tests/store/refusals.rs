//! Paths that must not be opened, and must be left as they were.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use perebor_engine::storage::Storage;
use perebor_store::{MIN_MEMORY_BUDGET, Store, StoreError};
use tempfile::tempdir;

use crate::{open, snapshot};

/// Why `path` cannot be written. Neither that attempt nor a reader may change `watched`.
fn refusal(path: &Path, watched: &Path) -> StoreError {
    let before = snapshot(watched);
    let error = Store::open(path, MIN_MEMORY_BUDGET).unwrap_err();
    drop(Store::inspect(path));
    assert!(snapshot(watched) == before);
    assert!(error.to_string().contains("--store"), "no advice in: {error}");
    error
}

#[test]
fn a_second_writer() {
    let folder = tempdir().unwrap();
    let first = open(folder.path());
    let (path, process) = (folder.path().to_owned(), Some(std::process::id()));
    assert_eq!(refusal(&path, &path), StoreError::InUse { path, process });
    first.space("nim/v1").put(b"facts", b"1").unwrap();
    first.sync().unwrap();
}

#[test]
fn a_file_or_a_folder_of_other_things() {
    let folder = tempdir().unwrap();
    let (root, file) = (folder.path(), folder.path().join("thesis.tex"));
    fs::write(&file, "precious").unwrap();
    assert_eq!(refusal(root, root), StoreError::NotAStore { path: root.to_owned() });
    assert_eq!(refusal(&file, root), StoreError::NotAFolder { path: file.clone() });
    assert_eq!(refusal(&file.join("store"), root), StoreError::NotAFolder { path: file });
}

#[test]
fn a_newer_format() {
    let folder = tempdir().unwrap();
    open(folder.path());
    fs::write(folder.path().join("perebor.format"), "perebor store, format 2\nmore\n").unwrap();
    let newer = StoreError::NewerFormat { path: folder.path().to_owned(), found: 2 };
    assert_eq!(refusal(folder.path(), folder.path()), newer);
    assert_eq!(Store::inspect(folder.path()).unwrap_err(), newer);
}

#[test]
fn a_read_only_folder_can_only_be_inspected() {
    let folder = tempdir().unwrap();
    let root = folder.path();
    open(root).space("nim/v1").put(b"facts", b"1").unwrap();
    let set_mode = |mode| {
        for part in [root, &root.join("db")] {
            fs::set_permissions(part, Permissions::from_mode(mode)).unwrap();
        }
    };
    set_mode(0o555);
    assert!(matches!(refusal(root, root), StoreError::ReadOnly { .. }));
    assert!(matches!(refusal(&root.join("new/store"), root), StoreError::ReadOnly { .. }));
    let facts = Store::inspect(root).unwrap().space("nim/v1").get(b"facts");
    assert_eq!(facts.unwrap().unwrap(), b"1");
    set_mode(0o755);
}

#[test]
fn inspecting_creates_nothing() {
    let folder = tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("absent")] {
        assert!(matches!(Store::inspect(path), Err(StoreError::Absent { .. })));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn the_stores_of_ranks_are_no_obstacle() {
    let folder = tempdir().unwrap();
    open(&folder.path().join("rank-0")).space("nim/v1").put(b"facts", b"1").unwrap();
    assert_eq!(open(folder.path()).spaces(), Ok(vec![]));
    assert_eq!(open(&folder.path().join("rank-0")).spaces().unwrap().len(), 1);
}
