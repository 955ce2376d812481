//! `perebor estimate`. How near it comes on large sizes is measured by `benches/estimates`.

use serde_json::Value;

use crate::support::Folder;

fn range(range: &Value) -> [f64; 3] {
    let ends = ["low", "likely", "high"].map(|end| range[end].as_f64().unwrap());
    assert!(ends.is_sorted() && ends[0] >= 0.0, "{range}");
    ends
}

#[test]
fn an_easy_question_gets_its_exact_cost_and_no_store() {
    let folder = Folder::new();
    let estimate = folder.json("estimate circle 9 --time-limit 10m");
    assert!(!folder.path("perebor-store").exists());
    let solved = folder.json("solve circle 9 --threads 1 --certificate c.cert");
    assert_eq!(estimate["basis"], "solved");
    let [low, _, high] = range(&estimate["nodes"]);
    assert!(low == high && low > 0.0 && low <= solved["nodes"].as_f64().unwrap());
    assert_eq!(estimate["certificate"]["bytes"]["likely"], solved["certificate_bytes"]);
}

#[test]
fn the_range_holds_the_cost_of_a_larger_size() {
    let folder = Folder::new();
    for question in ["circle 15", "cram 5x8 --value", "rectangles 4x6 --value"] {
        let estimate = folder.json(&format!("estimate {question} --time-limit 10m"));
        let solved = folder.json(&format!("solve {question} --threads 1 --no-store"));
        let [low, _, high] = range(&estimate["nodes"]);
        assert_eq!(estimate["engine"], solved["engine"]);
        assert!((low..=high).contains(&solved["nodes"].as_f64().unwrap()), "{estimate} {solved}");
    }
}

#[test]
fn any_question_gets_every_field() {
    for question in [
        "colouring 16x16",
        "colouring 9x9 --engine retro",
        "nim 4095+4094+4093+4092 --misere",
        "cram --position #......./......../......../......../......../........",
        "polylines 12 --next 2",
        "boxes 5x5 --drawn a1-b1 --value",
        "quad inf",
        "chocolate 1x1",
    ] {
        let estimate = Folder::new().json(&format!("estimate {question} --time-limit 300ms"));
        range(&estimate["nodes"]);
        range(&estimate["cpu_seconds"]);
        assert!(estimate["memory_bytes"].as_u64() > Some(0) && estimate["disk_bytes"].is_u64());
    }
    Folder::new().run("estimate circle 21 --time-limit 300ms").exits(0).prints("CPU time");
    Folder::new().run("estimate circle 21 --time-limit 0").exits(2).complains("at least 100ms");
}
