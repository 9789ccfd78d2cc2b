//! What an evaluator takes from its caller and keeps between evaluations.

use gainsay_base::{Budget, Random};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluator, Outcome};
use gainsay_tla_syntax::Name;

use crate::session::Session;

const STEPS: Budget = Budget::new(10_000);
const MODULE: &str = "---- MODULE M ----
EXTENDS Integers
CONSTANT N
VARIABLE v
Shifted(x) == x + N
Quotient(x) == 1 + (6 \\div x)
====";

fn outcome(
    evaluator: &mut Evaluator,
    session: &Session,
    text: &str,
    bindings: &[(&str, Value)],
) -> Outcome {
    let bindings: Vec<_> = bindings
        .iter()
        .map(|(name, value)| (Name::from(name), value.clone()))
        .collect();
    evaluator
        .evaluate(&session.parse(text), &bindings, STEPS)
        .outcome
}

#[test]
fn earlier_evaluations_change_no_outcome_and_no_note_at_any_budget() {
    let session = Session::of(include_str!("cases/Cases.tla"));
    let calls = [
        "Fibonacci(9)",
        "Factorial(13)",
        "Sum(1..6)",
        "GcdOf({4, 6, 8, 10})",
        "Alternating(1..3)",
        "Square[5]",
        "Plus(1, Broken)",
        "Max(Depth(30), Ackermann(2, 2))",
        "Pick({1, 2})",
        "Reduce(Plus, 1..4, 0)",
        "First(1, Forever(0))",
        "Depth(400)",
        "LET k == 1 IN k + Window(2)",
    ];
    let mut random = Random::new(3, 0);
    let mut veteran = Evaluator::new(&session.spec);
    for _ in 0..3000 {
        let [a, b, c] = [(); 3].map(|()| *random.pick(&calls).unwrap());
        let expr = session.parse(&format!("Plus({a}, {b}) * 0 + {c}"));
        let scale = 1 << random.below(15);
        let budget = Budget::new(random.below(scale) as u64);
        let fresh = Evaluator::new(&session.spec).evaluate(&expr, &[], budget);
        assert_eq!(
            veteran.evaluate(&expr, &[], budget),
            fresh,
            "{expr} within {budget:?}"
        );
    }
}

#[test]
fn a_definition_sees_the_last_binding_of_each_evaluation() {
    let session = Session::of(MODULE);
    let evaluator = &mut Evaluator::new(&session.spec);
    for n in [10, 20] {
        let bindings = [
            ("N", Value::int(0)),
            ("v", Value::int(1)),
            ("N", Value::int(n)),
        ];
        let found = outcome(evaluator, &session, "Shifted(v)", &bindings);
        assert_eq!(found, Outcome::Value(Value::int(n + 1)));
    }
    let unbound = outcome(evaluator, &session, "Shifted(1)", &[]);
    assert_eq!(unbound.to_string(), "unknown: `N` has been given no value");
}

#[test]
fn a_model_value_may_be_compared_with_anything() {
    let session = Session::of(MODULE);
    let bindings = [(Name::from("N"), Value::Model(Name::from("node")))];
    let expr = session.parse("<<N = N, N = 1, N \\in Nat, {N, 2}>>");
    let evaluation = Evaluator::new(&session.spec).evaluate(&expr, &bindings, STEPS);
    assert_eq!(
        evaluation.outcome.to_string(),
        "<<TRUE, FALSE, FALSE, {2, node}>>"
    );
    assert!(!evaluation.notes.incomparable);
}

#[test]
fn a_reason_points_at_the_innermost_expression_at_fault() {
    let session = Session::of(MODULE);
    let Outcome::Undefined(reason) = session.evaluate("Quotient(0)").outcome else {
        panic!("division by zero is undefined");
    };
    assert!(MODULE[reason.span.range()].contains("6 \\div x"));
    assert!(!MODULE[reason.span.range()].contains('+'));
}

#[test]
fn work_counts_the_calls_that_the_memo_saves() {
    let session = Session::of(include_str!("cases/Cases.tla"));
    let notes = session.evaluate("Fibonacci(30)").notes;
    let calls = 2_692_537;
    assert!((calls..100 * calls).contains(&notes.work), "{notes:?}");
    assert_eq!(notes.depth, 30);
}

#[test]
fn deep_recursion_needs_no_large_stack() {
    let run = || {
        Session::of(include_str!("cases/Cases.tla"))
            .evaluate("Depth(20000)")
            .outcome
    };
    let thread = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(run)
        .unwrap();
    assert_eq!(thread.join().unwrap(), Outcome::Value(Value::int(20_000)));
}
