use serde_json::Value;

use crate::{Folder, example, planted};

/// The row of `f`.
pub fn row(declarations: &str) -> Value {
    let rows = Folder::module(declarations).rows(&["M.fst"]);
    rows.into_iter()
        .find(|row| row["name"] == "f")
        .unwrap_or_else(|| panic!("no row for {declarations}"))
}

pub fn check(declarations: &str, status: &str, field: &str, expected: &str) {
    let row = row(declarations);
    assert_eq!(row["status"], status, "{row}");
    assert!(
        row[field].as_str().unwrap_or_default().contains(expected),
        "{row}"
    );
}

#[test]
fn the_quick_start_refutes_its_false_lemma() {
    let run = Folder::with("Queue.fst", &example("Queue.fst")).fstar(&[
        "test",
        "Queue.fst",
        "--seed",
        "7",
    ]);
    assert_eq!(run.code, 1);
    for part in [
        "passed   push_appends",
        "failed   merge_appends",
        "Queue.fst:15:52",
        "^^^",
        "--only merge_appends --seed 7",
    ] {
        assert!(run.out.contains(part), "{part} is not in {}", run.out);
    }
}

#[test]
fn the_true_examples_pass() {
    for name in ["Contracts.fst", "merkle/Merkle.fst"] {
        for row in Folder::with(name, &example(name)).rows(&[name]) {
            assert_eq!(row["status"], "passed", "{row}");
        }
    }
}

#[test]
fn five_bugs_in_the_merkle_tree_are_found_and_shrunk() {
    // With the fewest items, held or inserted, that can show each bug.
    for (old, new, target, items) in [
        (
            "Node (combine (root left) (root right))",
            "Node (combine (root right) (root left))",
            "insert_list",
            1,
        ),
        ("Leaf (hash_leaf x) x", "Leaf blank x", "insert_list", 1),
        (
            "right (position - half) xs",
            "right position xs",
            "insert_list",
            2,
        ),
        (
            "splitAt (half - position)",
            "splitAt half",
            "insert_list",
            3,
        ),
        (
            "if position < half then get",
            "if position <= half then get",
            "get",
            2,
        ),
    ] {
        let folder = Folder::with(
            "Merkle.fst",
            &planted(&example("merkle/Merkle.fst"), old, new),
        );
        let row = folder.rows(&["Merkle.fst", "--only", target]).remove(0);
        let found = row["counterexample"]
            .as_str()
            .unwrap_or_else(|| panic!("{new}: {row}"));
        println!("{new}: {found}");
        let inserted = found
            .split_once("xs = [")
            .map_or(0, |parts| parts.1.split(';').count());
        assert_eq!(
            found.matches("Leaf").count() + inserted,
            items,
            "{new}: {found}"
        );
    }
}

#[test]
fn counterexamples_shrink_within_the_precondition() {
    let lemma = |signature: &str| format!("let f {signature} = admit ()");
    check(
        &lemma("(x:int{x > 40}) : Lemma (x < 57)"),
        "failed",
        "counterexample",
        "x = 57",
    );
    check(
        &lemma("(l:list nat) (i:nat{i < length l}) : Lemma (index l i < 5)"),
        "failed",
        "counterexample",
        "l = [5], i = 0",
    );
    check(
        &lemma("(n:nat) (l:list int{length l = n}) : Lemma (n < 3)"),
        "failed",
        "counterexample",
        "n = 3, l = [0; 0; 0]",
    );
    check(
        &lemma("(x y:int) : Lemma (requires x = y + 1000) (ensures y < 2)"),
        "failed",
        "counterexample",
        "x = 1002, y = 2",
    );
}

#[test]
fn only_the_conjunct_that_fails_is_blamed() {
    check(
        "let f (x:nat) : Lemma (x >= 0 /\\ x <> 3 /\\ x + 1 > 0) = ()",
        "failed",
        "reason",
        "(M.fst:3:34): x <> 3",
    );
}

#[test]
fn faults_within_a_body_are_reported() {
    check(
        "let f x : nat = assert (x <> 4); 0",
        "failed",
        "counterexample",
        "x = 4",
    );
    check(
        "let g (n:pos) : int = n\nlet f (x:nat) : nat = abs (g x)",
        "failed",
        "reason",
        "precondition of `g`",
    );
    check(
        "let f (x:nat) : nat = assert (x <> 2); x",
        "failed",
        "reason",
        "assertion fails",
    );
    check(
        "let f (l:list int) : int = match l with | x :: _ -> x",
        "failed",
        "reason",
        "no case",
    );
}

#[test]
fn hard_preconditions_are_met_by_construction() {
    let sorted = "let rec up (l:list int) : bool = match l with | x :: y :: r -> x < y && up (y :: r) | _ -> true";
    let row = row(&format!(
        "{sorted}\nlet f (l:list int{{length l = 32 && up l}}) : Lemma (hd l + 31 <= last l) = admit ()"
    ));
    assert_eq!(
        (&row["status"], &row["valid"]),
        (&"passed".into(), &200.into()),
        "{row}"
    );
}

#[test]
fn nothing_passes_untested() {
    check(
        "let f (x:int{x > 0 && x < 0}) : Lemma False = ()",
        "gave_up",
        "reason",
        "no input satisfies",
    );
    check(
        "let f (x:int{op_Multiply x x = 0}) : Lemma (x = 0) = ()",
        "gave_up",
        "reason",
        "only 1 valid",
    );
    check(
        "let rec f (x:int) : nat = f (x + 1)",
        "gave_up",
        "reason",
        "out of budget",
    );
    check(
        "let f (x:nat{x < 3}) : Lemma (x < 5) = ()",
        "passed",
        "reason",
        "all the inputs",
    );
}

#[test]
fn quantifiers_are_sampled_only_where_that_is_sound() {
    check(
        "let f (x:nat) : Lemma (forall (y:nat). y + y <> x) = ()",
        "failed",
        "counterexample",
        "x = 0",
    );
    check(
        "let f (x:nat) : Lemma (exists (y:int). y - 987654321987 = x + x) = ()",
        "gave_up",
        "reason",
        "sampled",
    );
    let unsatisfiable =
        row("let f (x:nat{forall (y:int). y / 2 <> x + 987654321987 + y % 1}) : Lemma False = ()");
    assert_eq!(unsatisfiable["status"], "gave_up");
}

#[test]
fn stand_ins_meet_their_contracts_and_assumed_lemmas() {
    let assumed = "assume val h : x:int -> y:int -> r:int{r > x}";
    check(
        &format!("{assumed}\nlet f (a b:int) : Lemma (h a b > a /\\ h a b = h a b) = ()"),
        "passed",
        "reason",
        "",
    );
    let lemma = "let f (a b:int) : Lemma (h a b = h a (b + 1)) = ()";
    check(
        &format!("{assumed}\n{lemma}"),
        "failed",
        "reason",
        "does not hold",
    );
    let axiom = "assume val ignores (a b c:int) : Lemma (h a b = h a c)";
    check(
        &format!("{assumed}\n{axiom}\n{lemma}"),
        "passed",
        "reason",
        "",
    );
    let absurd = "assume val below (a b:int) : Lemma (h a (b + 1) < a)";
    check(
        &format!("{assumed}\n{absurd}\n{lemma}"),
        "gave_up",
        "reason",
        "assumed lemma `below`",
    );
}

#[test]
fn what_cannot_be_tested_is_skipped_alone() {
    let folder = Folder::module(
        "open Missing\nlet broken (x:int) : nat = (x +\nlet stateful (x:int) : ML nat = 1\n\
         let needy (x:int) : nat = far x\nfn pulse (x:int) requires emp { () }\nlet fine (x:nat) : nat = x",
    );
    let rows = folder.rows(&["M.fst"]);
    let expected = [
        ("broken", "cannot be parsed"),
        ("stateful", "`ML`"),
        ("needy", "Missing"),
        ("pulse", "Pulse"),
    ];
    for (row, (name, reason)) in rows.iter().zip(expected) {
        assert!(
            row["name"] == name
                && row["status"] == "skipped"
                && row["reason"].as_str().unwrap().contains(reason),
            "{row}"
        );
    }
    assert_eq!(rows[4]["status"], "passed");
}

#[test]
fn a_seed_gives_the_same_results_on_any_number_of_threads() {
    let folder = Folder::with("Contracts.fst", &example("Contracts.fst"));
    let sizes = |threads| {
        folder
            .rows(&[".", "--max-cpus", threads])
            .iter()
            .map(|row| row["mean_size"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(sizes("1"), sizes("3"));
}

#[test]
fn exit_codes_tell_bad_input_from_nothing_to_test() {
    for (declarations, code) in [
        ("let f (x:nat) : nat = x", 0),
        ("let f (x:int) : nat = x", 1),
        ("let f = (", 2),
        ("let f = 1", 3),
    ] {
        let folder = Folder::module(declarations);
        assert_eq!(
            folder
                .fstar(&["test", "M.fst", "--junit", "report.xml"])
                .code,
            code,
            "{declarations}"
        );
        assert_eq!(folder.read("report.xml").contains("<failure"), code == 1);
    }
    assert_eq!(Folder::module("").fstar(&["test", "Absent.fst"]).code, 2);
}

#[test]
fn what_a_tactic_rewrites_or_splices_raises_no_alarm() {
    check(
        "%splice_t[made] (maker \"made\")
[@@preprocess_with add_one]
let one () : int = 0
let f () : Lemma (one () = 1) = ()",
        "skipped",
        "reason",
        "a tactic rewrites",
    );
}
