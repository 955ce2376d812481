//! Searches that are larger than their table.

use perebor_solver::Engine;

use crate::attempt::Case;

/// The nodes of depth-first search and of proof-number search.
fn nodes(question: &'static str, table_bytes: u64) -> [u64; 2] {
    let [dfs, pns] = [Engine::Dfs, Engine::Pns]
        .map(|engine| Case::new(question, engine).with_table(table_bytes).whole());
    println!("{question} in {table_bytes} bytes: {} by dfs, {} by pns", dfs.nodes, pns.nodes);
    assert_eq!(dfs.outcome, pns.outcome);
    [dfs.nodes, pns.nodes]
}

#[test]
fn proof_number_search_bears_a_full_table_as_depth_first_search_does() {
    let [dfs, pns] = nodes("circle 13", 30_000);
    assert!(pns < dfs + dfs / 4, "{pns} against {dfs}");
}

#[test]
#[ignore = "slow"]
fn also_in_a_search_of_a_hundred_tables() {
    let [dfs, pns] = nodes("circle 15", 36_000);
    assert!(pns < dfs + dfs / 4, "{pns} against {dfs}");
}
