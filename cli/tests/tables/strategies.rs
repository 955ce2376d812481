//! The pages of strategies in a folder.

use std::fs;

use crate::sheet::{sweep, text};
use crate::support::Folder;

const PAGE: &str = "strategies/colouring-3x4.html";

fn status(folder: &Folder) -> String {
    folder.run("verify out --json").json()["status"].as_str().unwrap().to_owned()
}

#[test]
fn a_page_is_linked_only_while_it_is_of_the_rows_certificate() {
    let folder = Folder::new();
    sweep(&folder, "colouring 3x4").exits(0);
    assert!(!folder.path("out/strategies").exists());
    sweep(&folder, "colouring 3x4 --strategies").exits(0);
    sweep(&folder, "colouring 2x2").exits(0);
    assert!(
        text(&folder, "index.html").contains(PAGE) && text(&folder, PAGE).contains("Diagram 1")
    );
    assert_eq!(status(&folder), "verified");

    sweep(&folder, "colouring 3x4 --value").exits(0);
    assert!(!text(&folder, "index.html").contains(PAGE) && !folder.path("out").join(PAGE).exists());
    assert_eq!(status(&folder), "verified");
}

#[test]
fn a_page_that_is_altered_or_gone_is_not_verified() {
    let folder = Folder::new();
    sweep(&folder, "colouring 3x4 --strategies").exits(0);
    let (path, page) = (folder.path("out").join(PAGE), text(&folder, PAGE));
    fs::write(&path, page.replacen("reply ", "reply z", 3)).unwrap();
    assert_eq!(status(&folder), "incomplete");
    fs::write(&path, page.replace("<title>colouring 3x4", "<title>colouring 3x5")).unwrap();
    assert_eq!(status(&folder), "rejected");
    fs::remove_file(&path).unwrap();
    assert_eq!(status(&folder), "rejected");

    sweep(&folder, "colouring 3x4 --strategies").exits(0);
    assert_eq!((text(&folder, PAGE), &*status(&folder)), (page, "verified"));
}
