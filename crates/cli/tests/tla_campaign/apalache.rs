//! Campaigns against real Apalache.

use crate::libraries::library;
use crate::workbench::{APALACHE, TLC, Workbench, list};

#[test]
#[ignore = "needs GAINSAY_APALACHE and GAINSAY_TLA2TOOLS"]
fn both_checkers_answer_and_every_finding_reproduces() {
    let bench = Workbench::new(&[TLC, APALACHE]);
    let summary = bench
        .run("run --seed 1 --max-entries 300 --max-cpus 1 --json")
        .json();
    assert!(summary["aggregated"].as_u64().unwrap() > 200, "{summary}");
    assert_eq!(summary["pending"], 0);
    for finding in list(&summary, "findings") {
        assert_eq!(
            (&finding["blame"], &finding["evidence"]),
            (&"apalache".into(), &"other_checker".into())
        );
        bench.reproduce(finding, APALACHE).exits(1);
        bench
            .run(&format!("triage {}", finding["id"].as_str().unwrap()))
            .exits(1)
            .says(&["still shows"]);
    }
    bench.assert_no_temporary_files();
}

#[test]
#[ignore = "needs GAINSAY_APALACHE and GAINSAY_TLA2TOOLS"]
fn an_instance_link_gives_apalache_its_own_version_of_a_community_module() {
    let bench = Workbench::new(&[TLC, APALACHE]);
    let sum = "RECURSIVE SumSet(_)\nSumSet(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE x \\in S : TRUE IN x + SumSet(S \\ {x})";
    bench.module("FiniteSetsExt", sum);
    library(
        &bench,
        &[r#"module = "FiniteSetsExt", link = "instance", operators = ["SumSet"]"#],
    );
    bench.run("init --library library.toml").exits(0);
    let summary = bench
        .run("run --seed 1 --max-entries 40 --max-cpus 1 --json")
        .json();
    assert!(
        summary["checkers"]["apalache"]["operators"]["SumSet"]
            .as_u64()
            .unwrap()
            > 20,
        "{summary}"
    );
}
