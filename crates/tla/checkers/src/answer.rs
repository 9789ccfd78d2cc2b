//! What a checker says about one entry.

use std::fmt;

use gainsay_tla_generate::Expected;
use gainsay_tla_generate::machine::Run;
use gainsay_tla_semantics::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// The value that it computed, and its verdict on whether that equals the expected one.
    Value {
        value: Value,
        holds: bool,
    },
    /// Only whether all that it had to check holds.
    Verdict(bool),
    /// What it made of a state machine.
    Run(Run),
    /// It printed something that is no value, such as a set that holds an element twice.
    Malformed(String),
    /// It found no state in which the expression has a value, so any invariant would hold.
    Vacuous,
    /// It reported an error in the input.
    Error(String),
    /// It threw an exception of its own, or its JVM ended.
    Crash(String),
    Timeout,
    /// It met a limit that it is allowed to have.
    Inconclusive(String),
}

impl Answer {
    /// How the message of a crash starts if the checker took its JVM with it.
    pub const JVM_ENDED: &str = "the JVM ended without an answer";

    pub fn is_right(&self, expected: &Expected) -> bool {
        match (self, expected) {
            (Answer::Value { value, holds }, Expected::Value(right)) => *holds && value == right,
            (Answer::Verdict(holds), Expected::Value(_)) => *holds,
            (Answer::Verdict(holds), Expected::Behaviour(right)) => *holds == right.holds,
            (Answer::Run(run), Expected::Behaviour(right)) => right.fault(run).is_none(),
            (Answer::Error(_), Expected::Failure) => true,
            _ => false,
        }
    }

    pub fn ends_the_worker(&self) -> bool {
        match self {
            Answer::Crash(message) => message.starts_with(Answer::JVM_ENDED),
            _ => *self == Answer::Timeout,
        }
    }

    /// Whether it is something to compare, right or wrong.
    pub fn is_conclusive(&self) -> bool {
        !matches!(self, Answer::Timeout | Answer::Inconclusive(_))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Answer::Value { value, holds: true } => write!(f, "{value}, and the invariant holds"),
            Answer::Value {
                value,
                holds: false,
            } => write!(f, "{value}, and the invariant is violated"),
            Answer::Verdict(true) => write!(f, "success"),
            Answer::Verdict(false) => write!(f, "a violation"),
            Answer::Run(run) => run.fmt(f),
            Answer::Malformed(text) => write!(f, "{text}, which is no value"),
            Answer::Vacuous => write!(f, "no initial state, so that every invariant holds"),
            Answer::Error(message) => write!(f, "an error: {message}"),
            Answer::Crash(message) => write!(f, "a crash: {message}"),
            Answer::Timeout => write!(f, "no answer in time"),
            Answer::Inconclusive(message) => write!(f, "inconclusive: {message}"),
        }
    }
}

/// A checker's message on one line of bounded length.
pub(crate) fn condense(message: &str) -> String {
    message
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .take(600)
        .collect()
}
