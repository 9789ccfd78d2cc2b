//! The data files in `cases/`. A line reads `EXPRESSION ~~> OUTCOME ~~ NOTES`, where the outcome
//! is a value as it prints, or the name of another outcome. The checkers' tests have TLC confirm
//! the same files.

use gainsay_tla_semantics::evaluate::{Evaluation, Outcome};

use crate::session::Session;

const DEFINITIONS: &str = include_str!("cases/Cases.tla");
/// The depth from which a case is noted as `deep`.
const DEEP: u32 = 200;

fn describe(Evaluation { outcome, notes }: Evaluation) -> String {
    let value = match outcome {
        Outcome::Value(value) => value,
        Outcome::Undefined(_) => return "undefined".into(),
        Outcome::Unspecified(_) => return "unspecified".into(),
        Outcome::Unknown(_) => return "unknown".into(),
    };
    let notes = [
        ("beyond_32_bits", notes.beyond_32_bits),
        ("incomparable", notes.incomparable),
        ("enumerates_infinite", notes.enumerates_infinite),
        ("chooses", notes.chooses),
        ("deep", notes.depth >= DEEP),
    ];
    let raised: Vec<&str> = notes
        .iter()
        .filter(|note| note.1)
        .map(|note| note.0)
        .collect();
    match raised[..] {
        [] => value.to_string(),
        _ => format!("{value}  ~~ {}", raised.join(" ")),
    }
}

fn check(cases: &str) {
    let session = Session::of(DEFINITIONS);
    let mut failures = Vec::new();
    for line in cases
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (expression, expected) = line.split_once("  ~~> ").expect(line);
        let evaluation = session.evaluate(expression);
        let found = describe(evaluation.clone());
        if found != expected {
            failures.push(format!("{line}\n  found {found}\n  {}", evaluation.outcome));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn connectives_and_arguments_are_lazy_and_binders_are_not() {
    check(include_str!("cases/logic.txt"));
}

#[test]
fn arithmetic_is_unbounded() {
    check(include_str!("cases/numbers.txt"));
}

#[test]
fn infinite_and_huge_sets_are_not_enumerated() {
    check(include_str!("cases/sets.txt"));
}

#[test]
fn tuples_and_records_are_functions() {
    check(include_str!("cases/functions.txt"));
}

#[test]
fn the_standard_modules_are_evaluated() {
    check(include_str!("cases/modules.txt"));
}

#[test]
fn every_kind_of_recursion_ends_within_the_stack() {
    check(include_str!("cases/recursion.txt"));
}

#[test]
fn a_value_needs_all_choices_to_agree() {
    check(include_str!("cases/choice.txt"));
}
