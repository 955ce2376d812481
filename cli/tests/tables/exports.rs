//! The other forms of a table.

use serde_json::Value;

use crate::sheet::{Sheet, sweep, text};
use crate::support::Folder;

fn terms(folder: &Folder, name: &str) -> Vec<String> {
    text(folder, name).lines().filter(|line| !line.starts_with('#')).map(str::to_owned).collect()
}

#[test]
fn a_b_file_stops_at_the_first_gap() {
    let folder = Folder::new();
    sweep(&folder, "nim 1..5:odd --value").exits(0);
    assert_eq!(terms(&folder, "b-files/nim-2n+1-value.txt"), ["0 1", "1 3", "2 5"]);
    sweep(&folder, "nim 0,2 --value --no-certificates").exits(0);
    assert!(!folder.path("out/b-files/nim-2n+1-value.txt").exists());
    assert_eq!(terms(&folder, "b-files/nim-n-winner.txt"), ["0 2", "1 1", "2 1", "3 1"]);
    assert!(text(&folder, "b-files/nim-n-value.txt").contains("not certified: n = 0, 2."));
    let ending = "n = 4 is not in the table.\n# nim.csv has later terms: n = 5.";
    assert!(text(&folder, "b-files/nim-n-value.txt").contains(ending));
    sweep(&folder, "nim 4 --time-limit 0").exits(0);
    assert!(text(&folder, "b-files/nim-n-value.txt").contains("n = 4 is not solved yet."));

    sweep(&folder, "chocolate 1..2x1..2").exits(0);
    assert_eq!(terms(&folder, "b-files/chocolate-nxn-winner.txt"), ["1 2", "2 2"]);
    assert_eq!(terms(&folder, "b-files/chocolate-2xn-winner.txt"), ["1 1", "2 2"]);
}

#[test]
fn text_stays_text_in_every_form() {
    const TEXT: &str = r#"=SUM(1) </script><b a="b"> \input{x} 5% & $_ | [x]"#;
    let folder = Folder::new();
    sweep(&folder, "nim 3+5 --misere").exits(0);
    Sheet::of(&folder, "nim").with("3+5", "remarks", TEXT).save();
    for _ in 0..2 {
        sweep(&folder, "nim 3+5 --misere --time-limit 0").exits(0);
        assert_eq!(Sheet::of(&folder, "nim").cell("3+5", "remarks"), format!("'{TEXT}"));
    }
    assert!(text(&folder, "nim.csv").contains("\n3+5,--misere,first,certified,"));
    let json: Value = serde_json::from_str(&text(&folder, "nim.json")).unwrap();
    assert_eq!(json["entries"][0]["remarks"], TEXT);
    assert!(!text(&folder, "index.html").contains("<b a="));
    assert!(
        text(&folder, "nim.md")
            .contains(r#"&lt;/script\>&lt;b a="b"\> \\input{x} 5% \& \$\_ \| \[x\]"#)
    );
    assert!(
        text(&folder, "nim.tex").contains(r"\textbackslash{}input\{x\} 5\% \& \$\_ \textbar{}")
    );
    folder.run("verify out").exits(0);
}

#[test]
fn the_reconstructed_board_is_called_so() {
    let folder = Folder::new();
    sweep(&folder, "boxes 5 --time-limit 0").exits(0);
    for name in ["boxes.csv", "boxes.json", "boxes.md", "boxes.tex", "boxes-grid.tex", "index.html"]
    {
        assert!(text(&folder, name).contains("5x5 is a reconstruction"), "{name}");
    }
}

#[test]
fn the_page_needs_no_network_and_has_a_cell_for_each_entry() {
    let folder = Folder::new();
    sweep(&folder, "chocolate 1..30x1..30 --time-limit 0").exits(0);
    sweep(&folder, "chocolate 2x5..6 --pictures").exits(0);
    let page = text(&folder, "index.html");
    assert_eq!(
        ["open", "first", "second"]
            .map(|class| page.matches(&format!("<button class=\"{class}\"")).count()),
        [898, 1, 1]
    );
    assert!(!page.contains("://") && !page.contains(" src="));
    assert!(page.len() < 250_000, "{} bytes", page.len());
    assert!(
        text(&folder, "pictures/chocolate-2x6.svg")
            .contains("<title>chocolate 2x6: 2x5 wins</title>")
    );
}

#[test]
fn the_latex_grid_has_a_cell_for_each_entry_and_a_legend_of_its_marks() {
    let folder = Folder::new();
    sweep(&folder, "cram 2..3x2..3 --value").exits(0);
    sweep(&folder, "cram 2x4 --value --no-certificates").exits(0);
    sweep(&folder, "cram 2x2 --misere").exits(0);
    std::fs::remove_file(folder.path("out/certificates/cram/2x3.cert")).unwrap();
    sweep(&folder, "cram 3x4 --time-limit 0").exits(0);
    let grid = text(&folder, "cram-grid.tex");
    let (usual, misere) = grid.split_once("cram -{}-misere").unwrap();
    let lines = [
        r"{}$m{\times}n$ & $2$ & $3$ & $4$ \\",
        r"\hline",
        r"{}$2$ & S$_{0}$ & F$_{1}^{\dagger}$ & S$_{0}^{*}$ \\",
        r"{}$3$ & F$_{1}$ & S$_{0}$ & ? \\",
    ];
    assert!(usual.contains(&lines.join("\n")), "{usual}");
    for words in ["Subscript: Grundy value", "$*$:~computed", "proof is not included", "?:~not"] {
        assert!(usual.contains(words) && !misere.contains(words), "{words}");
    }
    assert!(misere.contains("{}size & $2{\\times}2$ \\\\\n\\hline\n{}winner & F \\\\"), "{misere}");
    assert!(misere.contains("the player with no move wins"));
}

#[test]
fn a_large_latex_grid_is_cut_into_parts_that_fit_a_page() {
    let folder = Folder::new();
    sweep(&folder, "chocolate 1..45x1..30 --time-limit 0").exits(0);
    let grid = text(&folder, "chocolate-grid.tex");
    assert_eq!(grid.matches("& ?").count(), 45 * 30);
    assert_eq!(grid.matches(r"\begin{tabular}").count(), 4);
    assert_eq!(grid.matches(r"$m{\times}n$ &").count(), 4);
    assert!(grid.lines().all(|line| line.matches('&').count() <= 20));
}

#[test]
fn figures_show_the_border_and_the_winning_square_and_no_caption() {
    let folder = Folder::new();
    sweep(&folder, "polylines 3 --pictures").exits(0);
    let picture = text(&folder, "pictures/polylines-3x3.svg");
    assert!(picture.contains("points=\"-16,-16 80,-16 80,80 -16,80 -16,-16\""), "{picture}");
    assert_eq!(picture.matches("polylines").count(), 1, "only the title names the game");

    folder.run("analyse quad --position XOX/OXO/.O. --svg won.svg").exits(0);
    let picture = std::fs::read_to_string(folder.path("won.svg")).unwrap();
    assert!(picture.contains("points=\"48,16 80,48 48,80 16,48 48,16\""), "{picture}");
}
