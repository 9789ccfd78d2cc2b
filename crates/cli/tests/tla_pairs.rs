//! `gainsay tla pairs`, run as a user runs it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use tempfile::TempDir;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const SET_SUM: &str = r"RECURSIVE F(_)
    F(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE x \in S : TRUE IN x + F(S \ {x})";
const SEQ_SUM: &str = "RECURSIVE F(_)  F(s) == IF s = <<>> THEN 0 ELSE Head(s) + F(Tail(s))";
const SUM_OVER: &str = r"RECURSIVE F(_, _)
    F(f, S) == IF S = {} THEN 0 ELSE LET x == CHOOSE x \in S : TRUE IN f[x] + F(f, S \ {x})";
const FOLD_OVER: &str = "F(f, S) == LET Add(sum, x) == sum + f[x] IN ApaFoldSet(Add, 0, S)";
const WITH_CONSTANTS: [&str; 2] = [
    r"CONSTANTS Nodes, Weight, Unused(_)  VARIABLE v
      Step == v' = v
      RECURSIVE F(_)
      F(S) == IF S = {} THEN 0 ELSE Weight + F(S \ {CHOOSE x \in S : TRUE})",
    r"CONSTANTS (* @type: Set(NODE); *) Nodes, (* @type: Int; *) Weight  VARIABLE v
      Step == UNCHANGED v
      F(S) == Weight * Cardinality(S \cap Nodes)",
];
const CONFIG: &str = "\u{feff}(* (* old *) CONSTANT Weight = 0 *) SPECIFICATION Spec\r\n\
    CONSTANTS\tNodes = {a, b, T} \\* three\r Weight = -7 INVARIANT Safe";

struct Run {
    code: i32,
    results: String,
    messages: String,
}

impl Run {
    fn operators(&self) -> Vec<Value> {
        let result: Value = serde_json::from_str(&self.results).expect(&self.messages);
        result["operators"].as_array().unwrap().clone()
    }

    fn operator(&self, name: &str) -> Value {
        self.operators()
            .into_iter()
            .find(|it| it["name"] == name)
            .unwrap()
    }
}

fn modules([recursive, folds]: [&str; 2]) -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("my specs")
        .tempdir()
        .unwrap();
    for (name, extra, units) in [("Rec", "TLC", recursive), ("Folds", "Apalache", folds)] {
        let extends = format!("EXTENDS Integers, Sequences, FiniteSets, {extra}");
        let text = format!("---- MODULE {name} ----\n{extends}\n{units}\n====");
        fs::write(folder.path().join(format!("{name}.tla")), text).unwrap();
    }
    fs::write(folder.path().join("Model.cfg"), CONFIG).unwrap();
    folder
}

fn run_in(folder: impl AsRef<Path>, arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gainsay"));
    // A fraction of the usual work, and time enough for the busiest machine.
    command
        .args(["tla", "pairs", "--steps=6000000", "--time=10m"])
        .args(arguments);
    // Apalache has a module `Folds` of its own.
    command.env_remove("GAINSAY_APALACHE");
    let output = command.current_dir(&folder).output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        results: String::from_utf8(output.stdout).unwrap(),
        messages: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(sides: [&str; 2], options: &[&str]) -> Run {
    let arguments = [&["Rec.tla", "Folds.tla", "--json"], options].concat();
    run_in(modules(sides), &arguments)
}

/// Checks the status of `F`, its smallest arguments, and the exit code.
#[track_caller]
fn check(sides: [&str; 2], status: &str, arguments: Value) {
    let run = run(sides, &[]);
    let row = run.operator("F");
    assert_eq!(
        (&row["status"], &row["arguments"]),
        (&json!(status), &arguments),
        "{row}"
    );
    assert_eq!(run.code, i32::from(status != "equal"));
}

#[test]
fn an_overflow_is_a_note_and_the_same_input_gives_the_same_result() {
    let sides = [SET_SUM, "F(S) == ApaFoldSet(+, 0, S)"];
    let (first, second) = (run(sides, &[]), run(sides, &[]));
    let row = first.operator("F");
    assert_eq!((first.code, &row["status"]), (0, &json!("equal")));
    assert!(
        row["notes"][0].as_str().unwrap().contains("32 bits"),
        "{row}"
    );
    assert_eq!(first.operators(), second.operators());
}

#[test]
fn a_fault_that_needs_many_elements_is_found() {
    let fold = "F(S) == IF Cardinality(S) > 4 THEN 0 ELSE ApaFoldSet(+, 0, S)";
    check([SET_SUM, fold], "differs", json!(["{-1, 0, 1, 2, 3}"]));
    let fold = "F(s) == ApaFoldSeqLeft(+, IF Len(s) = 40 THEN 1 ELSE 0, s)";
    let zeros = format!("<<{}>>", ["0"; 40].join(", "));
    check([SEQ_SUM, fold], "differs", json!([zeros]));
}

#[test]
fn a_fault_near_the_limit_of_32_bits_is_found() {
    let digits = r"RECURSIVE F(_)  F(n) == IF n <= 0 THEN 0 ELSE 1 + F(n \div 10)";
    let fold = r"F(n) == Cardinality({k \in 0..8 : 10^k <= n})";
    check([digits, fold], "differs", json!(["1000000000"]));
}

#[test]
fn constants_of_the_source_are_tried() {
    let fold = "F(s) == ApaFoldSeqLeft(LAMBDA a, x : IF x = 77 * 1001 THEN a ELSE a + x, 0, s)";
    check([SEQ_SUM, fold], "differs", json!(["<<77077>>"]));
    let special = r#"F(n, s) == n = 4711 /\ s = "admin""#;
    let never = "(* @type: (Int, Str) => Bool; *) F(n, s) == FALSE";
    check([special, never], "differs", json!(["4711", "\"admin\""]));
}

#[test]
fn the_gravest_fault_gives_the_status() {
    let fold = "F(s) == ApaFoldSeqLeft(+, Head(s), Tail(s))";
    check([SEQ_SUM, fold], "partial", json!(["<<>>"]));
    let fold = "F(s) == ApaFoldSeqLeft(-, Head(s), Tail(s))";
    check([SEQ_SUM, fold], "differs", json!(["<<0, 1>>"]));
    let fold = "F(S) == ApaFoldSet(LAMBDA a, x : x, 0, S)";
    check([SET_SUM, fold], "order_dependent", json!(["{0, 1}"]));
}

#[test]
fn a_recursion_that_misses_its_base_case_is_partial() {
    let recursive = "RECURSIVE F(_)  F(n) == IF n = 0 THEN 0 ELSE 2 + F(n - 1)";
    check([recursive, "F(n) == 2 * n"], "partial", json!(["-1"]));
    check(
        [recursive, "F(n) == 2 * n  FPre(n) == n >= 0"],
        "equal",
        Value::Null,
    );
}

#[test]
fn a_fold_that_lacks_an_annotation_is_tested_and_reported() {
    let run = run([SUM_OVER, FOLD_OVER], &[]);
    assert_eq!(run.operator("F")["arguments"], json!(["<<>>", "{0}"]));
    assert!(
        run.messages.contains("Apalache would refuse"),
        "{}",
        run.messages
    );
    let guarded = format!(r"{FOLD_OVER}  FPre(f, S) == S \subseteq DOMAIN f");
    check([SUM_OVER, &guarded], "equal", Value::Null);
}

#[test]
fn a_gap_of_both_sides_does_not_hide_one_of_the_fold_alone() {
    let right = run([SUM_OVER, FOLD_OVER], &[]).operator("F");
    assert!(right["notes"].to_string().contains("they agree"), "{right}");
    let fold = r"(* @type: (Int -> Int, Set(Int)) => Int; *)
        F(f, S) == LET Add(sum, x) == sum + (f[x] * f[x]) \div f[x] IN ApaFoldSet(Add, 0, S)";
    check([SUM_OVER, fold], "partial", json!(["<<0>>", "{1}"]));
}

#[test]
fn a_fold_with_too_few_rounds_for_a_long_path_is_found() {
    let recursive = r"RECURSIVE F(_, _)
        F(R, S) == LET T == S \cup {e[2] : e \in {d \in R : d[1] \in S}}
                   IN IF T = S THEN S ELSE F(R, T)";
    let fold = r"(* @type: (Set(<<Int, Int>>), Set(Int)) => Set(Int); *)
        F(R, S) == LET Grow(T, i) == T \cup {e[2] : e \in {d \in R : d[1] \in T}}
                   IN ApaFoldSet(Grow, S, 1..(4 + 4))";
    let row = run([recursive, fold], &[]).operator("F");
    let edges = row["arguments"][0].as_str().unwrap().matches("<<").count();
    assert_eq!((&row["status"], edges), (&json!("differs"), 9), "{row}");
}

#[test]
fn what_a_copy_of_a_module_leaves_alone_is_no_fault_of_the_port() {
    let kept = r"Other(c) == CHOOSE d \in {1, 2, 3} : d # c
        None == CHOOSE n : n \notin Nat  Twice(s) == 2 * F(Tail(s))";
    let port = |fold| {
        let sides = [format!("{SEQ_SUM}  {kept}"), format!("{fold}  {kept}")];
        run(sides.each_ref().map(String::as_str), &["--const=None=nil"])
    };
    let right = port("F(s) == ApaFoldSeqLeft(+, 0, s)");
    assert_eq!((right.code, &*right.messages), (0, ""));
    assert_eq!(right.operator("Other")["status"], "skipped");
    assert_eq!(right.operator("Twice")["status"], "equal");
    assert_eq!(right.operators().len(), 3);
    let wrong = port("F(s) == ApaFoldSeqLeft(+, 1, s)");
    assert_eq!(wrong.operator("Twice")["status"], "differs");
}

#[test]
fn a_fold_promises_only_the_types_that_it_states() {
    let recursive = r"RECURSIVE F(_)
        F(S) == IF S = {} THEN 0 ELSE 1 + F(S \ {CHOOSE x \in S : \A y \in S : x <= y})";
    check([recursive, "F(S) == Cardinality(S)"], "equal", Value::Null);
    let general = "(* @type: Set(a) => Int; *) F(S) == Cardinality(S)";
    check([recursive, general], "partial", json!([r#"{""}"#]));
}

#[test]
fn an_annotation_gives_the_types_even_if_a_body_has_none() {
    let recursive = r"F(s) == Len([i \in 1..Len(s) |-> s[i]])";
    let fold = r"(* @type: Seq(Int) => Int; *) F(s) == Len([i \in 1..1 |-> s])";
    check([recursive, fold], "differs", json!(["<<>>"]));
}

#[test]
fn a_range_that_is_not_constant_is_reported() {
    let run = run(["F(n) == n > 0", r"F(n) == 1 \in 1..n"], &[]);
    assert_eq!(run.code, 0);
    assert!(run.messages.contains("`a..b`") && run.messages.contains("Folds.tla:3:"));
}

#[test]
fn constants_come_from_a_configuration_or_a_flag() {
    let flags = ["--const", "Nodes={x, y}", "--const", "Weight=2^3"];
    for (options, subsets) in [(&["--config", "Model.cfg"][..], 8), (&flags, 4)] {
        let run = run(WITH_CONSTANTS, options);
        assert_eq!(
            (run.code, &run.operator("F")["tested"]),
            (0, &json!(subsets))
        );
        assert!(
            run.operator("Step")["reason"]
                .as_str()
                .unwrap()
                .contains("VARIABLE v")
        );
    }
}

#[test]
fn a_model_value_that_only_the_recursion_mentions_is_tried() {
    let constants = "CONSTANTS (* @type: Set(NODE); *) Nodes, (* @type: NODE; *) None";
    let sides = [
        format!(r"{constants}  F(S) == Cardinality(S \ {{None}})"),
        format!("{constants}  (* @type: Set(NODE) => Int; *) F(S) == Cardinality(S)"),
    ];
    let flags = ["--const=Nodes={a, b}", "--const=None=nil"];
    let row = run(sides.each_ref().map(String::as_str), &flags).operator("F");
    assert_eq!(row["arguments"], json!(["{nil}"]), "{row}");
}

#[test]
fn testing_nothing_is_no_pass() {
    for (sides, reason) in [
        (WITH_CONSTANTS, "--const"),
        (["F(n) == n", "F(n) == n + 0  FPre(n) == FALSE"], "FPre"),
        (["F(n) == n", "F(m, n) == n"], "arity"),
        (["F(G(_)) == G(1)", "F(G(_)) == G(2)"], "is an operator"),
        ([r"F == \A n \in Nat : n >= 0", "F == TRUE"], "decided"),
        (
            [r"F(S) == \E s \in Seq(S) : Len(s) = 1", "F(S) == S # {}"],
            "decided",
        ),
        (["F(n) == n", "G(n) == n"], "nothing was tested"),
    ] {
        let run = run(sides, &[]);
        let all = run.results + &run.messages;
        assert!(run.code == 3 && all.contains(reason), "{all}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (options, cause) in [
        (["--const", "Wieght=1"], "`Wieght`"),
        (["--const", "Weight=1 +"], "--const Weight:1:"),
        (["--const", "Unused=1"], "takes arguments"),
        (["--config", "Rec.tla"], "Rec.tla:1:1"),
        (["--config", "Absent.cfg"], "cannot read"),
        (["--include", "absent"], "no such folder"),
        (["--self-test", "my test.tla"], "named after a module"),
    ] {
        let run = run(WITH_CONSTANTS, &options);
        assert!(
            run.code == 2 && run.messages.contains(cause),
            "{}",
            run.messages
        );
    }
    let run = run(["F == 1", "F == 2"], &["--self-test", "Rec.tla"]);
    assert!(run.code == 2 && run.messages.contains("not overwritten"));
}

#[test]
fn the_example_shows_its_mistake_with_both_values_and_their_lines() {
    let arguments = ["Ledger.tla", "LedgerFolds.tla", "--config", "Ledger.cfg"];
    let run = run_in(format!("{REPOSITORY}/examples/pairs"), &arguments);
    assert_eq!((run.code, &*run.messages), (1, ""));
    for part in [
        "OverLimit(<<5000>>)",
        "gives 0",
        "gives 1",
        "x >= Limit",
        "2 equal",
    ] {
        assert!(run.results.contains(part), "{}", run.results);
    }
}

#[test]
fn a_library_may_have_preconditions_and_included_modules() {
    let folder = modules([
        SEQ_SUM,
        "F(s) == ApaFoldSeqLeft(+, Head(s), Tail(s))  FPre(s) == Len(s) > 0",
    ]);
    let library = r#"[[generator.custom_operators]]
        module = "Folds"
        link = "diff"
        tlc_module = "Rec"
        operators = ["F"]"#;
    fs::write(folder.path().join("mine.toml"), library).unwrap();
    let run = run_in(
        folder,
        &["--library", "mine.toml", "--include", ".", "--json"],
    );
    assert_eq!(run.operator("F")["status"], "equal");
}

#[test]
fn the_shipped_library_is_equal_on_the_same_tuples_with_any_number_of_threads() {
    let [one, three] = ["--max-cpus=1", "--max-cpus=3"].map(|cpus| {
        run_in(
            REPOSITORY,
            &["--library=libraries/recursion.toml", "--json", cpus],
        )
    });
    let statuses = Vec::from_iter(one.operators().iter().map(|it| it["status"].clone()));
    assert_eq!((one.code, statuses), (0, vec![json!("equal"); 49]));
    assert_eq!(one.operators(), three.operators());
}

/// What stock TLC says about the self-test that these arguments write.
fn tlc_on_self_test(folder: TempDir, arguments: &[&str]) -> String {
    let jar = env::var_os("GAINSAY_TLA2TOOLS").expect("GAINSAY_TLA2TOOLS is set");
    run_in(
        &folder,
        &[arguments, &["--self-test", "Check.tla"]].concat(),
    );
    gainsay_tla_checkers::write_launcher(folder.path()).unwrap();
    let library = Path::new(REPOSITORY).join("libraries/recursion");
    let roots = [
        "Check.modules".into(),
        library,
        fs::canonicalize(jar).unwrap(),
    ];
    let output = Command::new(env::var_os("GAINSAY_JAVA").unwrap_or("java".into()))
        .current_dir(&folder)
        .arg(format!("-Djava.io.tmpdir={}", folder.path().display()))
        .args(["-Duser.home=.", "-Djdk.net.hosts.file=hosts", "-cp"])
        .arg(env::join_paths(roots).unwrap())
        .args(["Stock.java", "tlc2.TLC", "Check"])
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn tlc_passes_the_self_test_of_equal_pairs() {
    let library = format!("{REPOSITORY}/libraries/recursion.toml");
    for arguments in [
        &["--library", &library][..],
        &["Rec.tla", "Folds.tla", "--config", "Model.cfg"],
    ] {
        let output = tlc_on_self_test(modules(WITH_CONSTANTS), arguments);
        assert!(output.contains("No error has been found"), "{output}");
    }
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn tlc_confirms_a_difference() {
    let folder = modules([SET_SUM, "F(S) == ApaFoldSet(+, 0, S \\ {31337})"]);
    let output = tlc_on_self_test(folder, &["Rec.tla", "Folds.tla"]);
    assert!(
        output.contains("Assumption") && output.contains("is false"),
        "{output}"
    );
}
