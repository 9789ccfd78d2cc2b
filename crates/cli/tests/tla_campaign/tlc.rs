//! Campaigns against real TLC.

use std::fs;
use std::process::Command;

use serde_json::Value as Json;

use crate::libraries::{DIFF, library};
use crate::workbench::{Ran, TLC, Workbench, jar, list};

pub const SMALL: &str = "run --seed 2 --max-entries 200 --max-cpus 1 --json";

/// One pair, `Op(n) == n + 1`, whose TLC side has this Java body.
pub fn overridden(recursive: &str, body: &str) -> Workbench {
    let bench = Workbench::new(&[TLC]);
    bench.module("Folds1", "Op(n) == n + 1");
    bench.module("Rec", recursive);
    let method = format!(
        "public static Value Op(IntValue n) throws Exception {{ {body} return IntValue.gen(n.val + 1); }}"
    );
    bench.compile_override("lib", "Rec", &method);
    library(&bench, &[DIFF]);
    bench.run("init --library library.toml").exits(0);
    bench
}

fn blames(summary: &Json) -> Vec<&str> {
    list(summary, "findings")
        .iter()
        .map(|finding| finding["blame"].as_str().unwrap())
        .collect()
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn tlc_answers_every_entry_and_any_finding_is_its_own() {
    let bench = Workbench::new(&[TLC]);
    let summary = bench.run("run --seed 1 --max-entries 3000 --json").json();
    let counts = &summary["checkers"]["tlc"];
    let answered =
        ["compared", "timeouts", "inconclusive"].map(|field| counts[field].as_u64().unwrap());
    assert!(
        answered.iter().sum::<u64>() == 3000 && answered[0] >= 2950,
        "{summary}"
    );
    assert_eq!(summary["pending"], 0);
    assert!(counts["planted_errors"].as_u64().unwrap() > 0);
    assert!(counts["mean_nodes"].as_f64().unwrap() >= 30.0);
    assert!(counts["with_library_call"].as_u64().unwrap() >= 1500);
    let operators = counts["operators"].as_object().unwrap();
    assert!(
        operators.len() == 49
            && operators
                .values()
                .all(|count| count.as_u64().unwrap() >= 20),
        "{counts}"
    );
    assert!(
        blames(&summary).iter().all(|blame| *blame == "tlc"),
        "{summary}"
    );
    for finding in list(&summary, "findings") {
        bench.reproduce(finding, TLC).exits(1);
    }
    bench.assert_no_temporary_files();
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_planted_error_must_end_a_run_with_the_status_of_an_error() {
    let bench = Workbench::new(&[TLC]);
    bench.run("init").exits(0);
    bench.edit(
        "corpus/config.toml",
        "# families = [",
        "families = [\"failure\"] # [",
    );
    let summary = bench
        .run("run --seed 1 --max-entries 1200 --no-signatures --json")
        .exits(1)
        .json();
    // TLC 2.15 exits with 0 on an error under `<>`, and TLC of 2026 with 255.
    let is_under_eventually =
        |finding: &&Json| finding["ways"] == serde_json::json!(["eventually"]);
    let [finding] = Vec::from_iter(
        list(&summary, "findings")
            .iter()
            .filter(is_under_eventually),
    )[..] else {
        panic!("{summary}")
    };
    assert!(
        finding["kind"] == "missed_error" || finding["kind"] == "crash",
        "{finding}"
    );
    bench.reproduce(finding, TLC).exits(1);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn stock_tlc_checks_a_printed_spec_given_only_the_library() {
    let bench = Workbench::new(&[TLC]);
    bench
        .run("run --checkers none --seed 4 --max-entries 8")
        .exits(0);
    assert_printed_specs_pass(&bench);
}

pub fn assert_printed_specs_pass(bench: &Workbench) {
    bench.write("FuzzInput.cfg", gainsay_tla_checkers::tlc::CONFIGURATION);
    gainsay_tla_checkers::write_launcher(&bench.path("")).unwrap();
    for entry in list(&bench.run("list --json").json(), "entries") {
        bench.write(
            "FuzzInput.tla",
            &bench
                .run(&format!("print --spec {}", entry["id"].as_str().unwrap()))
                .results,
        );
        let mut java = Command::new("java");
        java.current_dir(bench.path("")).env("LC_ALL", "C.UTF-8");
        java.args([
            "-Duser.home=.",
            "-Djdk.net.hosts.file=hosts",
            "-Djava.io.tmpdir=tmp",
            "-cp",
        ]);
        java.arg(format!("corpus/tla/recursion:{}", jar(TLC).display()));
        Ran::of(java.args(["Stock.java", "tlc2.TLC", "-cleanup", "FuzzInput"]))
            .says(&["No error has been found"]);
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn the_inline_and_instance_links_work_from_a_folder_and_a_jar() {
    let bench = Workbench::new(&[TLC]);
    let pair = "\\* @typeAlias: pair = <<Int, Int>>;\nAliases == TRUE\n\\* @type: $pair => Int;\nOp(p) == p[1] - p[2]";
    bench.module(
        "Copied",
        &format!("{pair}\nLOCAL Init(x1) == {{x1}}\n\\* @type: a => Set(a);\nBox(x) == Init(x)"),
    );
    bench.module(
        "Packed",
        "Op(S) == ApaFoldSet(LAMBDA a, b : a /\\ b, TRUE, S)\nSeven == 7",
    );
    let mut jar = Command::new("jar");
    Ran::of(
        jar.current_dir(bench.path("lib"))
            .args(["cf", "../packed.jar", "Packed.tla"]),
    )
    .exits(0);
    fs::remove_file(bench.path("lib/Packed.tla")).unwrap();
    let packed = r#"module = "Packed", link = "instance", operators = ["Op", "Seven"]"#;
    library(
        &bench,
        &[r#"module = "Copied", operators = ["Op", "Box"]"#, packed],
    );
    bench.edit("library.toml", "[\"lib\"]", "[\"lib\", \"packed.jar\"]");
    bench.run("init --library library.toml").exits(0);
    let summary = bench.run(SMALL).exits(0).json();
    for operator in ["Copied!Op", "Box", "Packed!Op", "Seven"] {
        assert!(
            summary["checkers"]["tlc"]["operators"][operator]
                .as_u64()
                .unwrap()
                > 10,
            "{summary}"
        );
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_librarys_own_names_do_not_disturb_a_generated_module() {
    let bench = Workbench::new(&[TLC]);
    let header = |name: &str| format!("---- MODULE {name} ----\nEXTENDS Integers\n");
    let copied = "Add(Head, v1) == LET Repeat(result) == result + v1 IN Repeat(Head + 0) + v1";
    bench.write(
        "lib/Copied.tla",
        &format!("{}{copied}\n====", header("Copied")),
    );
    for module in ["Folds1", "Rec"] {
        bench.write(
            &format!("lib/{module}.tla"),
            &format!("{}Op(value) == value + 1\n====", header(module)),
        );
    }
    library(&bench, &[DIFF, r#"module = "Copied", operators = ["Add"]"#]);
    bench.edit(
        "library.toml",
        "[generator]",
        "[generator]\nweights = { variant_filter = 50 }",
    );
    bench.run("init --library library.toml").exits(0);
    assert_eq!(bench.run(SMALL).exits(0).json()["aggregated"], 200);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_module_that_the_evaluator_cannot_run_is_judged_by_tlc() {
    for placeholder in ["Op(n) == TLCGet(n)", "Op(n) == 0"] {
        let summary = overridden(placeholder, "").run(SMALL).exits(0).json();
        assert!(
            summary["checkers"]["tlc"]["operators"]["Op"]
                .as_u64()
                .unwrap()
                > 100,
            "{summary}"
        );
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn an_exit_or_a_hang_costs_only_its_own_entries() {
    for (fault, kind) in [
        ("System.exit(0);", "crash"),
        ("Thread.sleep(1000000);", "hang"),
    ] {
        let bench = overridden("Op(n) == n + 1", &format!("if (n.val == 3) {{ {fault} }}"));
        bench.edit(
            "corpus/config.toml",
            "# timeout_sec = 30",
            "timeout_sec = 3",
        );
        let summary = bench
            .run("run --seed 2 --max-entries 60 --max-cpus 1 --json")
            .exits(1)
            .json();
        let counts = &summary["checkers"]["tlc"];
        assert!(counts["compared"].as_u64().unwrap() >= 50, "{summary}");
        let [finding] = list(&summary, "findings") else {
            panic!("{summary}")
        };
        assert_eq!(
            (&finding["blame"], &finding["kind"]),
            (&"tlc".into(), &kind.into())
        );
        assert!(
            finding["expression"].as_str().unwrap().contains("Op("),
            "{finding}"
        );
        bench.assert_no_temporary_files();
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_fault_that_needs_a_warm_jvm_is_not_blamed_on_tlc() {
    let stateful = "if (System.getProperty(\"used\", \"\").length() > 60) return n; System.setProperty(\"used\", System.getProperty(\"used\", \"\") + 1);";
    let summary = overridden("Op(n) == n + 1", stateful)
        .run("run --seed 2 --max-entries 120 --max-cpus 1 --json")
        .exits(1)
        .json();
    assert_eq!(blames(&summary), ["worker"]);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_missing_java_or_the_wrong_jar_is_explained() {
    let bench = Workbench::new(&[TLC]);
    Ran::of(bench.command("run").env("GAINSAY_JAVA", "no/java"))
        .exits(3)
        .says(&["no/java", "install a JDK"]);
    Ran::of(
        bench
            .command("run --tool")
            .arg(format!("apalache={}", jar(TLC).display())),
    )
    .exits(3)
    .says(&["has no class"]);
    bench.run("list").exits(0).says(&["0 entries"]);
}
