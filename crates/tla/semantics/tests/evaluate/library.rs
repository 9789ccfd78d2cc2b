//! The recursion library's self-test, which is written for TLC.

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluator, Outcome};
use gainsay_tla_semantics::modules::FoundModule;

use crate::session::Session;

#[test]
fn both_sides_of_every_pair_agree() {
    let finder = |name: &str| {
        let text = match name {
            "RecursionTLC" => include_str!("../../../../../libraries/recursion/RecursionTLC.tla"),
            "RecursionApalache" => {
                include_str!("../../../../../libraries/recursion/RecursionApalache.tla")
            }
            _ => return Ok(None),
        };
        Ok(Some(FoundModule {
            place: name.into(),
            text: text.into(),
        }))
    };
    let self_test = include_str!("../../../../../libraries/selftest/RecursionPairs.tla");
    let spec = Session::with_finder(self_test, &finder).spec;
    let mut evaluator = Evaluator::new(&spec);
    assert!(spec.assumptions.len() >= 49);
    for assumption in &spec.assumptions {
        let evaluation = evaluator.evaluate(assumption, &[], Budget::new(50_000_000));
        assert_eq!(
            evaluation.outcome,
            Outcome::Value(Value::Bool(true)),
            "{assumption}"
        );
        let notes = evaluation.notes;
        let tlc_may_refuse =
            notes.beyond_32_bits || notes.incomparable || notes.enumerates_infinite;
        assert!(!tlc_may_refuse, "{assumption} has {notes:?}");
    }
}
