//! Within the engine and the command line, no module imports another that leads back to it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// All the code of a module, without its comments.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().map(|entry| code_of(&entry.unwrap().path())).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// The names that follow `crate::`, alone or in braces.
fn imports(code: &str) -> BTreeSet<String> {
    let is_in_name = |found: char| found.is_alphanumeric() || found == '_';
    let first_name = |path: &str| path.trim().split(|found| !is_in_name(found)).take(1).collect();
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').take(1).flat_map(|list| list.split(',')).collect(),
        None => vec![rest],
    });
    paths.map(first_name).collect()
}

/// The modules that are left when those that import none of the others are taken away in turn.
fn modules_in_circles(folder: &str) -> Vec<String> {
    let mut left = BTreeMap::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap() {
        let path = entry.unwrap().path();
        left.insert(
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            imports(&code_of(&path)),
        );
    }
    assert!(left.values().flatten().any(|name| left.contains_key(name)), "imports are found");
    while let Some(lowest) = left.keys().find(|&module| {
        left[module].iter().all(|import| import == module || !left.contains_key(import))
    }) {
        left.remove(&lowest.clone());
    }
    left.into_keys().collect()
}

#[test]
fn imports_go_one_way() {
    for folder in ["src", "../solver/engine/src"] {
        assert_eq!(modules_in_circles(folder), [""; 0], "{folder}");
    }
}
