//! Apalache's own functional tests.

use std::path::PathBuf;
use std::{env, fs};

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluator, Outcome};
use gainsay_tla_syntax::{ExprKind, Name, Op};

use crate::session::{STEPS, Session};

/// The members that are undefined in TLA+, and hold in Apalache since it then takes some value.
const UNDEFINED: [&str; 7] = [
    // A choice from the empty set.
    "TestChooseEmpty",
    "TestGuessEmpty",
    // The head or the tail of the empty sequence, and indices out of range.
    "TestHeadEmpty",
    "TestTailEmpty",
    "TestApply0",
    "TestApply4",
    "TestFoldSeqEmpty",
];

#[test]
#[ignore = "needs GAINSAY_APALACHE_SOURCE"]
fn the_members_of_all_tests_hold() {
    let checkout = env::var_os("GAINSAY_APALACHE_SOURCE").expect("GAINSAY_APALACHE_SOURCE is set");
    let (mut holding, mut undefined) = (0, Vec::new());
    for module in ["Sets", "Sequences", "Functions", "Inlining", "Variants"] {
        let path = PathBuf::from(&checkout).join(format!("test/tla/Test{module}.tla"));
        let session = Session::of(&fs::read_to_string(path).unwrap());
        let all_tests = session.spec.definition(Name::from("AllTests")).unwrap();
        let ExprKind::Apply(Op::And, members) = &all_tests.body.kind else {
            panic!("AllTests of {module} is a conjunction");
        };
        for member in members {
            match Evaluator::new(&session.spec)
                .evaluate(member, &[], STEPS)
                .outcome
            {
                Outcome::Value(Value::Bool(true)) => holding += 1,
                Outcome::Undefined(_) => undefined.push(member.to_string()),
                other => panic!("{member} is {other}"),
            }
        }
    }
    println!("{holding} hold");
    assert_eq!(undefined, UNDEFINED);
}
