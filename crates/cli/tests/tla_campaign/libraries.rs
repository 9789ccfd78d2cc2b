//! What library preparation stops at, warns about and lets through.

use crate::workbench::{CALLS_ONLY, Ran, Workbench, list};

pub const DIFF: &str =
    r#"module = "Folds1", link = "diff", tlc_module = "Rec", operators = ["Op"]"#;

pub fn library(bench: &Workbench, tables: &[&str]) {
    let tables: Vec<String> = tables
        .iter()
        .map(|table| format!("{{ {table} }}"))
        .collect();
    let text = format!(
        "[generator]\nclasspath = [\"lib\"]\ncustom_operators = [{}]\n{CALLS_ONLY}",
        tables.join(", ")
    );
    bench.write("library.toml", &text);
}

fn init(table: &str, typed: &str, recursive: &str) -> (Workbench, Ran) {
    let bench = Workbench::new(&[]);
    bench.module("Folds1", typed);
    bench.module("Rec", recursive);
    library(&bench, &[table]);
    let ran = bench.run("init --library library.toml");
    (bench, ran)
}

#[test]
fn a_breach_of_the_rules_stops_preparation_at_its_place() {
    let fine = "Op(n) == n + 1";
    let cases: [(&str, &str, &[&str]); 10] = [
        (
            "Other(n) == n",
            fine,
            &["library.toml:3:", "Folds1 does not define Op"],
        ),
        (
            fine,
            "Ops(n) == n",
            &["Rec does not define Op", "did you mean `Ops`?"],
        ),
        (fine, "Op(n, m) == n", &["Rec.tla:3:1", "arity 2"]),
        (
            "RECURSIVE Op(_)\nOp(n) == Op(n)",
            fine,
            &["Folds1.tla:4:", "recursi"],
        ),
        (
            "Op(F(_)) == F(1)",
            "Op(F(_)) == F(1)",
            &["Folds1.tla:3:", "operator"],
        ),
        (
            "CONSTANT N\nOp(n) == N",
            fine,
            &["Folds1.tla:3:10", "CONSTANT N"],
        ),
        (
            fine,
            "VARIABLE v\nOp(n) == v",
            &["Rec.tla:3:10", "VARIABLE v"],
        ),
        (fine, "Op(n) == []n", &["Rec.tla:3:10", "temporal"]),
        ("Op(n) == n + {}", fine, &["Folds1.tla:3:"]),
        (fine, "Op(n) == (n", &["Rec.tla:"]),
    ];
    for (typed, recursive, parts) in cases {
        let (bench, ran) = init(DIFF, typed, recursive);
        ran.exits(2).says(parts);
        assert!(!bench.path("corpus").exists());
    }
}

#[test]
fn a_bad_link_is_refused_in_the_library_file() {
    let cases = [
        (
            r#"module = "Gone", operators = ["Op"]"#,
            "cannot find module Gone",
        ),
        (
            r#"module = "Folds1", link = "diff", operators = ["Op"]"#,
            "needs a `tlc_module`",
        ),
        (
            r#"module = "Folds1", tlc_module = "Rec", operators = ["Op"]"#,
            "only link = \"diff\"",
        ),
        (
            r#"module = "Rec", link = "diff", tlc_module = "Rec", operators = ["Op"]"#,
            "the same as",
        ),
        (
            r#"module = "Rec", link = "copy", operators = ["Op"]"#,
            "`inline`",
        ),
        (
            r#"module = "Rec", operators = ["Op", "Op"]"#,
            "listed twice",
        ),
        (
            r#"module = "Rec", operators = ["Op(1) == 2 \\*"]"#,
            "not a TLA+ identifier",
        ),
    ];
    for (table, part) in cases {
        init(table, "Op(n) == n + 1", "Op(n) == n + 1")
            .1
            .exits(2)
            .says(&["library.toml:3:", part]);
    }
}

#[test]
fn a_missing_annotation_and_a_variable_range_are_warnings() {
    let cases = [
        ("Op(n) == LET k == n + 1 IN k", "@type"),
        ("Op(n) == 1..n", "constant"),
    ];
    for (definition, part) in cases {
        init(DIFF, definition, definition)
            .1
            .exits(0)
            .says(&["warning", "Folds1.tla:3:", part]);
    }
}

#[test]
fn a_partial_endless_or_order_sensitive_pair_is_a_finding() {
    let cases = [
        (
            "\\* @type: Seq(Int) => Int;\nOp(s) == Head(s)",
            "Op(s) == Head(s)",
            "Op(<<>>)",
            "undefined",
        ),
        (
            "Op(n) == n + 0",
            "RECURSIVE Op(_)\nOp(n) == IF n = 0 THEN 0 ELSE 1 + Op(n - 1)",
            "Op(-1)",
            "unknown",
        ),
        (
            "\\* @type: Set(Int) => Int;\nOp(S) == ApaFoldSet(LAMBDA a, b : b, 0, S)",
            "Op(S) == IF S = {} THEN 0 ELSE CHOOSE x \\in S : TRUE",
            "Op({0, 1})",
            "unspecified",
        ),
    ];
    for (typed, recursive, expression, outcome) in cases {
        let (bench, ran) = init(DIFF, typed, recursive);
        ran.exits(0);
        let summary = bench
            .run("run --checkers none --max-entries 300 --seed 1 --json")
            .exits(1)
            .says(&[outcome])
            .json();
        let [finding] = list(&summary, "findings") else {
            panic!("{summary}")
        };
        assert_eq!(
            (&finding["blame"], &finding["expression"]),
            (&"library".into(), &expression.into())
        );
    }
}

#[test]
fn an_operator_with_one_definition_may_be_partial() {
    let (bench, _) = init(
        r#"module = "Folds1", operators = ["Op"]"#,
        "\\* @type: Seq(Int) => Int;\nOp(s) == Head(s)",
        "",
    );
    bench
        .run("run --checkers none --max-entries 300 --seed 1")
        .exits(0);
}
