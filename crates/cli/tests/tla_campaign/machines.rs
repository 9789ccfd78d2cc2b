//! Campaigns of state machines.

use serde_json::Value as Json;

use crate::libraries::{DIFF, library};
use crate::tlc::assert_printed_specs_pass;
use crate::workbench::{APALACHE, TLC, Workbench, list};

fn of_machines(jars: &[&'static str]) -> Workbench {
    let bench = Workbench::new(jars);
    bench.run("init").exits(0);
    bench.edit(
        "corpus/config.toml",
        "# kind = \"expr\"",
        "kind = \"module\"",
    );
    bench
}

fn assert_every_finding_reproduces(checker: &str, jar: &'static str, entries: u64, least: u64) {
    let bench = of_machines(&[jar]);
    let summary = bench
        .run(&format!(
            "run --seed 1 --max-entries {entries} --max-cpus 1 --json"
        ))
        .json();
    assert!(
        summary["checkers"][checker]["machines"].as_u64().unwrap() >= least,
        "{summary}"
    );
    assert_eq!(summary["pending"], 0);
    for finding in list(&summary, "findings") {
        assert_eq!(finding["blame"], checker, "{finding}");
        bench.reproduce(finding, jar).exits(1);
    }
    bench.assert_no_temporary_files();
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn tlc_explores_machines_as_gainsay_does() {
    // An old TLC refuses the temporal formulas of one machine in five.
    assert_every_finding_reproduces("tlc", TLC, 130, 100);
}

#[test]
#[ignore = "needs GAINSAY_APALACHE"]
fn apalache_checks_machines_as_gainsay_does() {
    assert_every_finding_reproduces("apalache", APALACHE, 60, 20);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn the_printed_spec_of_a_machine_passes_whatever_its_claim() {
    let bench = of_machines(&[TLC]);
    bench
        .run("run --checkers none --seed 2 --max-entries 5")
        .exits(0);
    assert_printed_specs_pass(&bench);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_wrong_operator_within_a_machine_is_reduced_to_its_call() {
    let bench = Workbench::new(&[TLC]);
    for module in ["Folds1", "Rec"] {
        bench.module(module, "Op(n) == (n + 1) % 3");
    }
    bench.compile_override(
        "lib",
        "Rec",
        "public static Value Op(IntValue n) { return IntValue.gen(3); }",
    );
    library(&bench, &[DIFF]);
    bench.edit(
        "library.toml",
        "\"expr\"",
        "\"module\"\nweights = { library_call = 10 }",
    );
    bench.run("init --library library.toml").exits(0);
    let summary = bench
        .run("run --seed 1 --max-entries 40 --max-cpus 1 --json")
        .exits(1)
        .json();
    // An old TLC has faults of its own in some machines.
    let has_call = |finding: &&Json| finding["expression"].as_str().unwrap().contains("Op(");
    let [finding] = Vec::from_iter(list(&summary, "findings").iter().filter(has_call))[..] else {
        panic!("{summary}")
    };
    assert!(
        finding["blame"] == "tlc" && finding["expression"] == "Op(0)",
        "{finding}"
    );
    bench.reproduce(finding, TLC).exits(1);
}

#[test]
fn settings_that_allow_no_machine_are_refused() {
    let bench = of_machines(&[]);
    bench.edit(
        "corpus/config.toml",
        "# ignore = []",
        "ignore = [\"action\"]",
    );
    bench
        .run("run --checkers none")
        .exits(2)
        .says(&["no state machine", "`action`"]);
}
