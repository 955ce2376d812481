//! The text of a rule file, and of a position on its board.

use fastrand::Rng;
use perebor_check::games::sets::KeptFile;
use perebor_check::{RuleFile, Setup, Verdict};
use serde_json::{Value, json};

use super::model::Model;
use super::{SetGame, opening, position_on, with_file};

const FILE: &str = r#"{"name":"n","rules":"r","boards":{"any":{"cells":["a","b","c","d"],
    "moves":[{"take":["a"],"block":["b","b"],"turn":1,"player":"first","after":["c"]}],
    "heads":{"first":["c"],"second":["d"]},"keep_free":[["a","b"]],"own_to_win":[["a","c"]],
    "own_to_lose":[["b","d"]],"no_move":"draws"}}}"#;

fn refusal(setup: &Setup) -> String {
    setup.open::<SetGame<16>>().err().map_or(String::new(), |fault| fault.to_string())
}

fn refusal_of(text: &str) -> String {
    refusal(&with_file(Setup::size("game.json", "any"), text))
}

#[test]
fn a_faulty_rule_file_is_refused_with_its_cause() {
    assert_eq!(refusal_of(FILE), "");
    let deep = "[".repeat(100_000) + &"]".repeat(100_000);
    for (old, new, cause) in [
        (r#""name""#, r#""title""#, "unknown field `title`"),
        (r#""no_move""#, r#""end""#, "unknown field `end`"),
        (r#""turn""#, r#""round""#, "moves: unknown field `round`"),
        (r#""second""#, r#""third""#, "heads: unknown field `third`"),
        (r#""rules""#, r#""name""#, "duplicate field `name`"),
        (r#""own_to_lose""#, r#""own_to_win""#, "duplicate field `own_to_win`"),
        (r#""block""#, r#""t\u0061ke""#, "duplicate field `take`"),
        (r#""second""#, r#""first""#, "duplicate field `first`"),
        (r#""any":"#, r#""any":0,"any":"#, "a key comes twice"),
        (r#""any":"#, r#""other":0,"any":"#, "more keys than 1"),
        (r#""any""#, r#""other""#, "has no board \"any\""),
        (r#""any""#, r#""""#, "a name is empty"),
        (r#""c","d"]"#, r#""c","d","\u0085"]"#, "control character"),
        (r#""c","d"]"#, r#""c","d","a"]"#, "cells: a name comes twice"),
        (r#""take":["a"],"#, "", "missing field `take`"),
        (r#"["a"]"#, r#"["a","a"]"#, "moves: a name comes twice"),
        (r#"["a"]"#, "[]", "is empty"),
        (r#"["a"]"#, r#""a""#, "expected a list"),
        (r#"["a"]"#, &deep, "expected a string"),
        (r#"["b","b"]"#, r#"["z"]"#, "there is no cell \"z\""),
        (r#"[{"take""#, r#"[[["a"],null,null,null,null],{"take""#, "expected an object"),
        (":1,", ":0,", "nonzero"),
        (":1,", ":[1],", "invalid type"),
        (":1,", ":4294967296,", "invalid value"),
        (r#":"first""#, r#":"left""#, "neither first nor second"),
        (r#"["d"]"#, r#"["c"]"#, "heads: a name comes twice"),
        (r#"["d"]"#, r#"["d","d"]"#, "heads: a name comes twice"),
        (r#"[["a","b"]]"#, "[[]]", "keep_free: a take or a set is empty"),
        (r#"[["a","b"]]"#, r#"[["c","d"]]"#, "has no free cell"),
        (r#"[["a","c"]]"#, r#"[["c"]]"#, "a whole owning set"),
        (r#"[["b","d"]]"#, r#"[["d"]]"#, "make up an owning set"),
        ("draws", "wins", "neither loses nor draws"),
        ("}}}", "}}}x", "trailing characters"),
        (r#"{"name"#, "\u{feff}{\"name", "expected value"),
    ] {
        assert!(FILE.contains(old), "{old}");
        let refusal = refusal_of(&FILE.replacen(old, new, 1));
        assert!(refusal.contains(cause) && !refusal.contains("at line"), "{cause}: {refusal}");
    }
    assert!(refusal_of(&FILE.replace("turn", &"x".repeat(9999))).len() < 300);
    let misere = with_file(Setup::size("game.json", "any"), FILE).with(|it| it.misere = true);
    assert!(refusal(&misere).contains("--misere"));
}

#[test]
fn a_board_may_reach_each_limit_and_not_pass_it() {
    let repeated = |item: &str, count| vec![item; count].join(",");
    for (more, is_refused) in [(0, false), (1, true)] {
        let cells = Value::from_iter((0..1024 + more).map(|cell| cell.to_string()));
        let moves = repeated(r#"{"take":["0"]}"#, 100_000 + more);
        let sets = repeated(r#"["0"]"#, 100_000 + more);
        for board in [
            format!(r#""cells":{cells},"moves":[]"#),
            format!(r#""cells":["0"],"moves":[{moves}]"#),
            format!(r#""cells":["0"],"moves":[],"own_to_lose":[{sets}]"#),
        ] {
            let refusal = refusal_of(&format!(r#"{{"boards":{{"any":{{{board}}}}}}}"#));
            assert_eq!(
                (refusal.contains("more than"), !refusal.is_empty()),
                (is_refused, is_refused)
            );
        }
    }
}

#[test]
fn a_damaged_rule_file_is_read_or_refused_and_prints_as_the_same_value() {
    let (rng, mut accepted) = (&mut Rng::with_seed(5), 0);
    for _ in 0..3000 {
        let mut text = if rng.bool() { FILE.to_owned() } else { Model::random(rng, 5).text(0) };
        let at = rng.usize(..text.len());
        let mark = rng.choice(Vec::from_iter("{}[]\",:\\01a \r\u{9b}\u{202e}я".chars())).unwrap();
        text.replace_range(at..at + rng.usize(..2), &mark.to_string());
        let Ok(printed) = RuleFile::new(text.clone()).printable() else { continue };
        assert_eq!(printed.parse::<Value>().unwrap(), text.parse::<Value>().unwrap());
        assert!(printed.chars().all(|mark| matches!(mark, ' '..='~' | '\n' | 'я')), "{printed}");
        assert!(KeptFile::read(printed.as_bytes()).unwrap().has_board_of(&RuleFile::new(text)));
        accepted += 1;
    }
    assert!(accepted > 50, "{accepted}");
}

#[test]
fn a_position_is_a_grid_only_where_every_cell_has_a_chess_name() {
    let free = |cells: &[&str], marks: &str| {
        let opened = position_on(&json!({"cells": cells, "moves": []}), marks);
        opened.ok().map(|(_, position)| Vec::from_iter(position.free.iter()))
    };
    assert_eq!(free(&["b2", "a1", "c1"], "#.#/X#."), Some(vec![0, 2]));
    assert_eq!(free(&["b2", "a1", "c1"], "any:###/.#B"), Some(vec![1]));
    for marks in ["..#/X#.", "#.#", "#./X#", "#.#/X#./###", "...", "other:#.#/X#.", "#.#/x#."] {
        assert_eq!(free(&["b2", "a1", "c1"], marks), None, "{marks}");
    }
    assert_eq!(free(&["ab1"], &("#".repeat(27) + ".")), Some(vec![0]));
    assert_eq!(free(&["d1024"], &("###.".to_owned() + &"/####".repeat(1023))), Some(vec![0]));
    for name in ["e1024", "a1025", "a01", "a0", "a+1", "A1", "aaa1", "a", "7", "я1"] {
        assert_eq!(free(&["a1", name], "#."), Some(vec![1]), "{name}");
        assert_eq!(free(&["a1", name], "#/."), None, "{name}");
    }
    let file = json!({"boards": {"a:b": {"cells": ["p"], "moves": []}}});
    assert_eq!(refusal(&with_file(Setup::position("game.json", "a:b:."), file)), "");
}

#[test]
fn a_position_may_have_ended_only_by_the_other_players_move() {
    let board = json!({
        "cells": ["p", "q", "r", "s"], "moves": [{"take": ["s"]}], "keep_free": [["r", "s"]],
        "own_to_win": [["p"]], "own_to_lose": [["q"]],
    });
    let ended = |marks| position_on(&board, marks).ok().map(|(_, position)| position.ended);
    assert_eq!(ended("##X."), Some(None));
    assert_eq!(ended("B..."), Some(Some(Verdict::Lost)));
    assert_eq!(ended("OB.."), Some(Some(Verdict::Won)));
    assert_eq!(["A...", "OX..", "..#X"].map(ended), [None; 3]);

    let next = |setup: Setup, next| refusal(&setup.with(|options| options.next = Some(next)));
    let typed = Setup { options: opening(&board).options, ..Setup::position("game.json", "....") };
    assert_eq!(next(typed.clone(), u32::MAX), "");
    assert!(next(typed, 0).contains("at least 1"));
    assert!(next(opening(&board), 1).contains("only with a position"));
    assert!(refusal(&opening(&board).with(|options| options.upright = true)).contains("--upright"));
}
