//! What an evaluation finds.

use std::borrow::Cow;
use std::fmt::{self, Write};

use gainsay_base::Span;

use crate::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation {
    pub outcome: Outcome,
    pub notes: Notes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The same value however each choice falls.
    Value(Value),
    /// An operator meets an argument outside its domain, however each choice falls.
    Undefined(Reason),
    /// Two ways to choose give different results, or TLA+ gives none where a checker may.
    Unspecified(Reason),
    /// Over budget, or beyond what the evaluator can decide.
    Unknown(Reason),
}

/// What may keep a checker from giving the value. Each flag covers every way to choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// Some integer on the way does not fit TLC's 32 bits.
    pub beyond_32_bits: bool,
    /// Values of different kinds met in `=`, `\in`, a set or a domain: TLC may refuse.
    pub incomparable: bool,
    /// An infinite or huge set was used in a way for which TLC may try to enumerate it.
    pub enumerates_infinite: bool,
    /// A choice had several candidates. The value holds if the same candidates always give the
    /// same choice, which Apalache does not promise.
    pub chooses: bool,
    /// The deepest recursion.
    pub depth: u32,
    /// Roughly the steps that TLC, which remembers no operator's results, would take.
    pub work: u64,
}

/// Why there is no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The innermost expression at fault that stands in a source.
    pub span: Span,
    pub(super) cause: Cow<'static, str>,
    /// Shown after the cause.
    pub(super) subject: Option<Value>,
}

impl Reason {
    pub(super) const UP_TO_THE_CHECKER: &str = "the result depends on the checker and its run";
    pub(super) const OVER_BUDGET: &str = "the evaluation needs more steps than its budget";
    pub(super) const TOO_DEEP: &str = "the recursion is too deep, and may never end";

    /// Whether the recursion went far deeper than any checker's stack allows.
    pub fn is_too_deep(&self) -> bool {
        self.cause == Reason::TOO_DEEP
    }

    /// Whether it is an operator like `TLCGet`, which has a value only in a checker.
    pub fn is_up_to_the_checker(&self) -> bool {
        self.cause == Reason::UP_TO_THE_CHECKER
    }

    /// Whether a larger budget might have given another outcome.
    pub fn is_over_budget(&self) -> bool {
        self.cause == Reason::OVER_BUDGET
    }
}

impl Outcome {
    pub fn value(self) -> Option<Value> {
        match self {
            Outcome::Value(value) => Some(value),
            _ => None,
        }
    }
}

/// The value in TLA+, or the name of the outcome and its reason.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Value(value) => value.fmt(f),
            Outcome::Undefined(reason) => write!(f, "undefined: {reason}"),
            Outcome::Unspecified(reason) => write!(f, "unspecified: {reason}"),
            Outcome::Unknown(reason) => write!(f, "unknown: {reason}"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        let Some(subject) = &self.subject else {
            return Ok(());
        };
        let mut excerpt = Excerpt(String::new());
        let ellipsis = write!(excerpt, "{subject}").map_or("...", |()| "");
        write!(f, " {}{ellipsis}", excerpt.0)
    }
}

/// Fails once it holds enough for a message, so that a huge value is never spelled out.
struct Excerpt(String);

impl Write for Excerpt {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for character in text.chars() {
            if self.0.len() >= 80 {
                return Err(fmt::Error);
            }
            self.0.push(character);
        }
        Ok(())
    }
}
