//! Campaigns divided with `--shard`, and joined with `merge`.

use serde_json::Value as Json;

use crate::workbench::{TLC, TYPED, Workbench, list};

/// The entries, and each finding's id and count.
fn contents(bench: &Workbench, corpus: &str) -> (Json, Vec<[Json; 2]>) {
    let listing = bench
        .run(&format!("list --corpus {corpus} --json"))
        .exits(0)
        .json();
    let counted = |finding: &Json| [finding["id"].clone(), finding["count"].clone()];
    let findings = list(&listing, "findings").iter().map(counted).collect();
    (listing["entries"].clone(), findings)
}

/// Runs the corpus `whole`, and the shards `1` to `3`. Gives the entries that the shards have had.
fn run_whole_and_in_shards(bench: &Workbench, options: &str) -> u64 {
    let run = |corpus: &str, shard: &str| {
        bench
            .run(&format!("init --library recursion.toml --corpus {corpus}"))
            .exits(0);
        let summary = bench
            .run(&format!(
                "run --corpus {corpus} --seed 1 --json {options}{shard}"
            ))
            .json();
        summary["entries"].as_u64().unwrap()
    };
    run("whole", "");
    ["1", "2", "3"]
        .map(|number| run(number, &format!(" --shard {number}/3")))
        .iter()
        .sum()
}

#[test]
fn merged_shards_hold_what_one_run_does_however_often_they_are_merged() {
    let bench = Workbench::with_library(&[]);
    bench.edit(
        TYPED,
        "SetCount(S) == Cardinality(S)",
        "SetCount(S) == Cardinality(S) % 4",
    );
    assert_eq!(
        run_whole_and_in_shards(&bench, "--checkers none --max-entries 1500"),
        1500
    );
    let whole = contents(&bench, "whole");
    assert_eq!(whole.1.len(), 1);
    bench.run("merge --corpus all 1 2").exits(0);
    for shards in ["3 2", "1 2 3 all"] {
        bench
            .run(&format!("merge --corpus all {shards}"))
            .exits(0)
            .says(&["1 finding"]);
        assert_eq!(contents(&bench, "all"), whole);
    }
    let id = whole.1[0][0].as_str().unwrap();
    assert!(
        bench
            .read(&format!("all/findings/{id}/report.md"))
            .contains("SetCount")
    );
    for corpus in ["all", "whole"] {
        bench.run(&format!(
            "run --corpus {corpus} --checkers none --max-entries 300"
        ));
    }
    assert_eq!(contents(&bench, "all").0, contents(&bench, "whole").0);
    bench.run("report --corpus all").exits(0);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn merged_shards_hold_the_entries_of_a_checkers_finding_that_one_run_does() {
    let bench = Workbench::with_library(&[TLC]);
    let wrong = "public static Value IntIsEven(IntValue n) { return BoolValue.ValTrue; }";
    bench.compile_override("recursion", "RecursionTLC", wrong);
    let settings = "[generator]\nweights = { \"RecursionApalache!IntIsEven\" = 100 }";
    bench.edit("recursion.toml", "[generator]", settings);
    run_whole_and_in_shards(&bench, "--max-entries 300 --max-cpus 1");
    bench.run("merge --corpus all 1 2 3").exits(0);
    let whole = contents(&bench, "whole");
    assert!(whole.1[0][1].as_u64().unwrap() > 20, "{:?}", whole.1);
    assert_eq!(contents(&bench, "all"), whole);

    bench
        .run("init --library recursion.toml --corpus other")
        .exits(0);
    bench.run("run --corpus other --checkers none --max-entries 1");
    bench
        .run("merge --corpus all other")
        .exits(2)
        .says(&["other checkers (none, against tlc "]);
}

#[test]
fn shards_that_do_not_fit_are_refused_and_nothing_is_written() {
    let bench = Workbench::with_library(&[]);
    for corpus in ["first", "second"] {
        bench
            .run(&format!("init --library recursion.toml --corpus {corpus}"))
            .exits(0);
    }
    bench.edit("second/config.toml", "# max_nodes = 128", "max_nodes = 100");
    bench.edit(TYPED, "Add(a, b) == a + b", "Add(a, b) == b + a");
    bench
        .run("init --library recursion.toml --corpus third")
        .exits(0);
    for (shard, cause) in [
        ("second", "other settings"),
        ("third", "another library"),
        ("fourth", "no corpus"),
    ] {
        bench
            .run(&format!("merge --corpus all first {shard}"))
            .exits(2)
            .says(&[shard, cause]);
    }
    assert!(!bench.path("all").exists());
    for shard in ["4/3", "1/0", "2"] {
        bench
            .run(&format!("run --shard {shard}"))
            .exits(2)
            .says(&["expected I/N"]);
    }
}
