//! Campaigns against a checker that `[generic]` describes.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::workbench::{Ran, Workbench, jar, list};

const TLA_CHECKER: &str = "GAINSAY_TLA_CHECKER";

pub fn described(table: &str) -> (Workbench, Ran) {
    let bench = Workbench::new(&[]);
    bench.write(
        "other.toml",
        &format!("[generic]\ncompatibility = \"tlc\"\n{table}"),
    );
    let ran = bench.run("init --generic other.toml");
    (bench, ran)
}

#[test]
fn a_bad_description_is_refused_with_its_place_and_makes_no_corpus() {
    let cases: [(&str, i32, &[&str]); 5] = [
        (
            "name = 'x'\nexecutable = 'true'",
            2,
            &["other.toml:1:", "`arguments`"],
        ),
        (
            "name = 'tlc'\nexecutable = 'true'\narguments = []",
            2,
            &["other.toml:3:8", "cannot name"],
        ),
        (
            "name = 'x'\nexecutable = 'true'\narguments = ['{modul}']",
            2,
            &["other.toml:5:14", "{module}"],
        ),
        (
            "name = 'x'\nexecutable = 'true'\narguments = []\nunsupported = ['SUBSETT']",
            2,
            &["other.toml:6:", "`SUBSET`"],
        ),
        (
            "name = 'x'\nexecutable = './gone'\narguments = []",
            3,
            &["other.toml:4:14", "no executable"],
        ),
    ];
    for (table, code, parts) in cases {
        let (bench, ran) = described(table);
        ran.exits(code).says(parts);
        assert!(!bench.path("corpus").exists());
    }
}

#[test]
fn a_checker_that_accepts_everything_is_caught_by_a_machine() {
    let (bench, ran) =
        described("name = 'yes-man'\nexecutable = 'true'\narguments = ['a b; {module}']");
    ran.exits(0);
    bench.edit(
        "corpus/config.toml",
        "# kind = \"expr\"",
        "kind = \"module\"",
    );
    let summary = bench
        .run("run --checkers generic --seed 1 --max-entries 20 --json")
        .exits(1)
        .json();
    assert_eq!(summary["checkers"]["yes-man"]["compared"], 20);
    let finding = &list(&summary, "findings")[0];
    assert!(
        finding["blame"] == "yes-man" && finding["kind"] == "wrong_verdict",
        "{finding}"
    );
    let script = bench
        .path(finding["dir"].as_str().unwrap())
        .join("reproduce.sh");
    for (checker, code) in [("true", 1), ("false", 0), ("no-such-checker", 2)] {
        Ran::of(Command::new(&script).arg(checker)).exits(code);
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA_CHECKER"]
fn the_preset_drives_tla_checker_and_every_finding_reproduces() {
    let bench = Workbench::new(&[]);
    let preset = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../presets/tla-checker.toml");
    bench.write("preset.toml", &fs::read_to_string(preset).unwrap());
    let path = env::join_paths([jar(TLA_CHECKER).parent().unwrap()]).unwrap();
    Ran::of(
        bench
            .command("init --generic preset.toml")
            .env("PATH", path),
    )
    .exits(0);
    let summary = bench
        .run("run --checkers tla-checker --seed 1 --max-entries 300 --json")
        .json();
    let compared = summary["checkers"]["tla-checker"]["compared"]
        .as_u64()
        .unwrap();
    let failed = list(&summary, "findings")
        .iter()
        .map(|finding| finding["count"].as_u64().unwrap());
    assert!(
        compared >= 150 && failed.sum::<u64>() < compared / 4,
        "{summary}"
    );
    for finding in list(&summary, "findings") {
        assert_eq!(finding["blame"], "tla-checker");
        bench.reproduce(finding, TLA_CHECKER).exits(1);
    }
    bench.assert_no_temporary_files();
}
