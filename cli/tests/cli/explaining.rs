//! `perebor explain`

use std::collections::BTreeSet;
use std::fs;

use perebor_solver::{Board, Catalog, Setup, Solver, Winner};
use serde_json::Value;

use crate::support::Folder;

fn list(value: &Value) -> &Vec<Value> {
    value.as_array().unwrap()
}

#[test]
fn the_json_can_be_replayed_and_the_kept_certificate_gives_it_again() {
    let folder = Folder::new();
    let found = folder.json("explain squares 4x6 --misere --keep kept --no-store");
    assert_eq!((&found["complete"], &found["origin"]), (&true.into(), &"search".into()));
    assert!(!list(&found["diagrams"]).is_empty());
    let mut solver = Solver::default();
    for diagram in list(&found["diagrams"]) {
        let options = diagram["options"].as_str().unwrap().parse().unwrap();
        let setup = Setup::position("squares", diagram["position"].as_str().unwrap());
        let position = Catalog::BUILT_IN.open(&Setup { options, ..setup }).unwrap();
        let mut open: BTreeSet<_> =
            position.all_moves().into_iter().map(|step| step.name).collect();
        for answer in list(&diagram["answers"]) {
            assert_eq!(
                (&answer["move"], &answer["reply"]),
                (&answer["moves"][0], &answer["replies"][0])
            );
            for (index, name) in list(&answer["moves"]).iter().enumerate() {
                assert!(open.remove(name.as_str().unwrap()));
                let after = position.play(name.as_str().unwrap()).unwrap();
                match answer["replies"][index].as_str() {
                    Some(reply) => {
                        let left = solver.solve(&after.play(reply).unwrap()).unwrap();
                        assert_eq!(left.winner(), Winner::Second);
                    }
                    None => assert!(after.is_over() && answer["then"] == "end"),
                }
            }
        }
        assert!(open.is_empty());
    }
    folder.run("verify kept").exits(0);
    assert_eq!(folder.json("explain --certificate kept")["diagrams"], found["diagrams"]);
}

#[test]
fn the_documents_have_every_diagram_and_no_dead_link() {
    let folder = Folder::new();
    let ran = folder.run("explain colouring 4x5 --html s.html --latex s.tex --no-store").exits(0);
    let ran = ran.prints("The whole strategy takes").prints("Lemma (the usual ending).");
    let [html, latex] =
        ["s.html", "s.tex"].map(|name| fs::read_to_string(folder.path(name)).unwrap());
    let count = ran.stdout.matches("\nDiagram ").count();
    assert!(count > 1);
    assert_eq!(html.matches("<h2>Diagram ").count(), count);
    assert_eq!(latex.matches("\\begin{picture}").count(), count);
    assert_eq!(latex.matches('{').count(), latex.matches('}').count());
    for link in html.split("href=\"").skip(1).filter(|link| !link.starts_with("data:")) {
        let target = link.strip_prefix('#').unwrap().split('"').next().unwrap();
        assert_eq!(html.matches(&format!("id=\"{target}\"")).count(), 1, "{target}");
    }

    folder.run("explain colouring --position #./.. --latex s.tex --no-store").exits(0);
    assert!(fs::read_to_string(folder.path("s.tex")).unwrap().contains(r"'\#./..'"));
}

#[test]
fn a_large_strategy_shows_its_top_and_a_value_is_shown_on_request() {
    let folder = Folder::new();
    folder.run("solve nim 4+9+11 --value --certificate c --no-store").exits(0);
    let top = folder.run("explain --certificate c --max-diagrams 2").exits(0);
    top.prints("only the top").prints("--max-diagrams shows more").prints("--value shows");
    let top = folder.json("explain --certificate c --max-diagrams 2");
    assert_eq!((list(&top["diagrams"]).len(), &top["complete"]), (2, &false.into()));
    let exact = folder.json("explain nim 4+9+11 --certificate c --value");
    assert_eq!((&exact["grundy"], &exact["strategies"][1]["heap"]), (&6.into(), &6.into()));
}

#[test]
fn mistakes_are_refused_and_no_file_is_lost() {
    let folder = Folder::new();
    folder.run("explain nim 1+2 --keep c --no-store").exits(0);
    let certificate = fs::read(folder.path("c")).unwrap();
    folder.run("explain").exits(2).complains("name a game");
    folder.run("explain nim 1+3 --certificate c").exits(2).complains("is of nim 1+2");
    folder.run("explain nim 1+2 --certificate new").exits(2).complains("--keep writes one");
    folder.run("explain --certificate c --html ./c").exits(2).complains("named twice");
    folder.run("explain nim 1+2 --html a --latex a").exits(2).complains("named twice");
    assert_eq!(fs::read(folder.path("c")).unwrap(), certificate);

    fs::write(folder.path("c"), &certificate[..certificate.len() - 1]).unwrap();
    let ran = folder.run("explain --certificate c --html a").exits(1).complains("REJECTED");
    assert!(ran.stdout.is_empty() && !folder.path("a").exists());
}
