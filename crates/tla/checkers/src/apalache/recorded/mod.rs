//! The reader of Apalache's output, on what Apalache 0.62 printed for batches of two entries.
//! Paths are shortened, and stack traces cut after four frames.

use gainsay_tla_generate::{Entry, Expected, Route};

use super::output::read;
use crate::tlc::read_value;
use crate::{Answer, Attempt};

/// The first entry is expected to be 1, and the second to be `expected`.
fn attempt(log: &str, trace: Option<&str>, expected: &str) -> Attempt {
    let [first, second] = ["1", expected].map(|text| {
        let expected = read_value(text).unwrap();
        Entry {
            variables: Vec::new(),
            expression: expected.to_expr(),
            ty: None,
            expected: Expected::Value(expected),
            route: Route::default(),
        }
    });
    read(log, trace, &[&first, &second])
}

fn value(text: &str, holds: bool) -> Option<Answer> {
    Some(Answer::Value {
        value: read_value(text).unwrap(),
        holds,
    })
}

fn failure(log: &str) -> Answer {
    match attempt(log, None, "0") {
        Attempt::Failed(answer) => answer,
        Attempt::Answers(answers) => panic!("{answers:?}"),
    }
}

#[test]
fn an_example_gives_every_value() {
    let nested = r#"{<<-2, "a" :> TRUE>>}"#;
    let read = attempt(
        include_str!("right.log"),
        Some(include_str!("right.itf.json")),
        nested,
    );
    assert!(
        matches!(read, Attempt::Answers(answers) if answers == [value("1", true), value(nested, true)])
    );
}

#[test]
fn no_entry_passes_without_a_state_that_shows_its_value() {
    assert!(!failure(include_str!("right.log")).is_conclusive());
    assert_eq!(failure(include_str!("vacuous.log")), Answer::Vacuous);
}

#[test]
fn a_counterexample_convicts_one_entry_and_leaves_the_other_open() {
    let read = attempt(
        include_str!("wrong.log"),
        Some(include_str!("wrong.itf.json")),
        "-1",
    );
    assert!(matches!(read, Attempt::Answers(answers) if answers == [None, value("0", false)]));
}

#[test]
fn a_solver_time_out_is_no_pass_although_the_exit_code_is_0() {
    assert!(include_str!("timeout.log").contains("EXITCODE: OK"));
    assert_eq!(failure(include_str!("timeout.log")), Answer::Timeout);
}

#[test]
fn a_crash_an_error_and_a_known_limit_are_told_apart() {
    let crash = failure(include_str!("crash.log"));
    assert!(
        matches!(&crash, Answer::Crash(message) if message.contains("SetFilterRule")),
        "{crash}"
    );
    let error = failure(include_str!("error.log"));
    assert!(
        matches!(&error, Answer::Error(message) if message.contains("same type")),
        "{error}"
    );
    assert!(matches!(
        failure(include_str!("limit.log")),
        Answer::Inconclusive(_)
    ));
}

#[test]
fn a_log_that_breaks_off_is_a_crash() {
    let (start, _) = include_str!("right.log").split_once("PASS #13").unwrap();
    assert!(matches!(failure(start), Answer::Crash(_)));
}
