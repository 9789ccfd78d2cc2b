//! Making, resuming and reading a corpus, with no checker.

use std::fs;
use std::process::Command;

use crate::workbench::{RECURSIVE, Ran, Workbench, list};

pub const ALONE: &str = "run --checkers none --json";

#[test]
fn a_corpus_keeps_its_own_copy_of_the_library() {
    let bench = Workbench::with_library(&[]);
    bench
        .run("init --corpus rec --library recursion.toml --how pbt")
        .exits(0)
        .says(&["49"]);
    assert_eq!(
        bench.read("rec/tla/recursion/RecursionTLC.tla"),
        bench.read(RECURSIVE)
    );
    fs::remove_dir_all(bench.path("recursion")).unwrap();
    bench
        .run(&format!("{ALONE} --how=pbt --corpus rec --max-entries 50"))
        .exits(0);
}

#[test]
fn init_leaves_an_existing_corpus_alone() {
    let bench = Workbench::new(&[]);
    bench.run("init").exits(0);
    bench.write("corpus/config.toml", "# mine\n");
    bench.run("init").exits(2).says(&["is a corpus already"]);
    assert_eq!(bench.read("corpus/config.toml"), "# mine\n");
}

#[test]
fn two_runs_hold_what_one_longer_run_does_on_any_number_of_cpus() {
    let bench = Workbench::new(&[]);
    bench
        .run(&format!(
            "{ALONE} --corpus one --seed 5 --max-entries 900 --max-cpus 2"
        ))
        .exits(0);
    bench
        .run(&format!(
            "{ALONE} --corpus two --seed 5 --max-entries 333 --max-cpus 1"
        ))
        .exits(0);
    let second = bench
        .run(&format!(
            "{ALONE} --corpus two --continue --max-entries 567"
        ))
        .exits(0)
        .json();
    assert_eq!(
        (&second["seed"], &second["entries"]),
        (&5.into(), &567.into())
    );
    let [one, two] =
        ["one", "two"].map(|corpus| bench.run(&format!("list --json --corpus {corpus}")).json());
    // The sample leaves out the planted errors.
    assert!((820..=900).contains(&list(&one, "entries").len()));
    assert_eq!(one, two);
}

#[test]
fn the_sample_is_bounded() {
    let bench = Workbench::new(&[]);
    bench
        .run(&format!("{ALONE} --max-entries 1700 --seed 1"))
        .exits(0);
    assert_eq!(
        list(&bench.run("list --json").json(), "entries").len(),
        1_000
    );
}

#[test]
fn a_run_that_has_no_jar_does_not_pass() {
    let bench = Workbench::new(&[]);
    bench
        .run("run --max-entries 20")
        .exits(3)
        .says(&["20 entries", "tools install"]);
    bench
        .run("run --checkers apalache")
        .exits(3)
        .says(&["GAINSAY_APALACHE"]);
}

#[test]
fn a_file_that_is_no_jar_is_refused_by_name() {
    let bench = Workbench::new(&[]);
    bench.write("notes.jar", "not a jar");
    bench
        .run("init --tool tla2tools=notes.jar")
        .exits(3)
        .says(&["notes.jar is not a usable tla2tools jar"]);
    assert!(!bench.path("corpus").exists());
}

#[test]
fn an_entry_prints_in_every_form() {
    let bench = Workbench::with_library(&[]);
    bench.edit(
        "recursion.toml",
        "[generator]",
        "[generator]\nweights = { \"RecursionApalache!SetSum\" = 9000 }",
    );
    bench.run("init --library recursion.toml").exits(0);
    bench
        .run(&format!("{ALONE} --seed 3 --max-entries 20"))
        .exits(0);
    let listing = bench.run("list --json").json();
    let mut ids = list(&listing, "entries")
        .iter()
        .map(|entry| entry["id"].as_str().unwrap());
    let id = ids
        .find(|id| {
            bench
                .run(&format!("print {id}"))
                .results
                .contains("SetSum(")
        })
        .unwrap();
    let instance = "Custom526563757273696f6e4170616c61636865I";
    let operator = "Custom526563757273696f6e4170616c61636865N53657453756d";
    let declarations = [
        format!("{instance} == INSTANCE RecursionTLC"),
        format!("{operator}(CustomP1) == {instance}!SetSum(CustomP1)"),
    ];
    let spec = bench
        .run(&format!("print --spec {id}"))
        .exits(0)
        .says(&[&declarations[0], &declarations[1]]);
    bench.write("FuzzInput.tla", &spec.results);
    bench.run("parse FuzzInput.tla").exits(0);
    let ir = bench
        .run(&format!("print --apalache-ir {id}"))
        .exits(0)
        .says(&[operator])
        .json();
    assert_eq!(ir["name"], "ApalacheIR");
    let envelope = bench
        .run(&format!("print --envelope {}", &id[..10]))
        .exits(0)
        .json();
    assert!(envelope["seed"] == 3 && envelope["index"].is_u64() && envelope["richness"].is_f64());
    bench
        .run("print nothing")
        .exits(2)
        .says(&["no entry or finding `nothing`"]);
}

#[test]
fn a_corpus_of_format_1_opens_whole() {
    assert_opens_whole("format-1", "library", 12);
}

/// It has machines, planted errors and several ways.
#[test]
fn a_corpus_of_format_2_opens_whole() {
    assert_opens_whole("format-2", "tlc", 13);
}

/// It has fairness, temporal claims and mappings.
#[test]
fn a_corpus_of_format_3_opens_whole() {
    assert_opens_whole("format-3", "tlc", 120);
}

#[track_caller]
fn assert_opens_whole(folder: &str, blame: &str, entries: usize) {
    let bench = Workbench::new(&[]);
    let kept = &format!("{}/tests/tla_campaign/{folder}", env!("CARGO_MANIFEST_DIR"));
    Ran::of(
        Command::new("cp")
            .args(["-R", kept])
            .arg(bench.path("corpus")),
    )
    .exits(0);
    let listing = bench.run("list --json").exits(0).json();
    assert_eq!(list(&listing, "findings")[0]["blame"], blame);
    assert_eq!(list(&listing, "entries").len(), entries);
    for kept in [list(&listing, "findings"), list(&listing, "entries")].concat() {
        bench
            .run(&format!("print --spec {}", kept["id"].as_str().unwrap()))
            .exits(0)
            .says(&["Inv =="]);
    }
    bench.run("report --out report.html").exits(0);
    assert_eq!(
        bench.run(&format!("{ALONE} --max-entries 50")).json()["seed"],
        1
    );
}
