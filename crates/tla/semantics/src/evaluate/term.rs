//! What a subexpression comes to: a term, or a reason to stop.

use std::borrow::Cow;
use std::sync::Arc;

use gainsay_base::{Exhausted, Span};

use super::Reason;
use crate::value::{Set, Value};

pub type Result<T> = std::result::Result<T, Stop>;

/// A value, or a set or function that has not been written out. Only values are canonical: unequal
/// terms may still mean the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    Value(Value),
    /// Never [`Set::Listed`]. The box keeps a term as small as a value.
    Set(Box<Set>),
    /// The index of one of the running evaluation's lazy functions.
    Function(usize),
}

/// How much of a result its user needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Demand {
    /// Any term will do, as for the `f` of `f[x]` or the `S` of `x \in S`.
    Lazy,
    /// It must be a [`Term::Value`].
    Whole,
}

#[derive(Clone, Debug)]
pub enum Stop {
    Undefined(Box<Reason>),
    Unspecified(Box<Reason>),
    Unknown(Box<Reason>),
    /// An argument about all orders at once needs the value of a name that it leaves open, or
    /// fails for another reason. Whoever began the argument catches this.
    Hole,
}

impl From<Value> for Term {
    #[inline]
    fn from(value: Value) -> Term {
        Term::Value(value)
    }
}

impl From<bool> for Term {
    #[inline]
    fn from(truth: bool) -> Term {
        Term::Value(Value::Bool(truth))
    }
}

impl From<Set> for Term {
    #[inline]
    fn from(set: Set) -> Term {
        match set {
            Set::Listed(elements) => Term::Value(Value::Set(elements)),
            set => Term::Set(Box::new(set)),
        }
    }
}

impl Term {
    #[inline]
    pub fn into_set(self) -> Result<Set> {
        match self {
            Term::Value(Value::Set(elements)) => Ok(Set::Listed(elements)),
            Term::Value(Value::Infinite(set)) => Ok(Arc::unwrap_or_clone(set.0)),
            Term::Set(set) => Ok(*set),
            Term::Value(other) => Err(Stop::undefined("expected a set, found").about(other)),
            Term::Function(_) => Err(Stop::undefined("expected a set, found a function")),
        }
    }
}

#[cold]
fn reason(cause: Cow<'static, str>) -> Box<Reason> {
    Box::new(Reason {
        span: Span::NONE,
        cause,
        subject: None,
    })
}

impl Stop {
    pub fn undefined(cause: &'static str) -> Stop {
        Stop::Undefined(reason(cause.into()))
    }

    pub fn unspecified(cause: &'static str) -> Stop {
        Stop::Unspecified(reason(cause.into()))
    }

    pub fn unknown(cause: impl Into<Cow<'static, str>>) -> Stop {
        Stop::Unknown(reason(cause.into()))
    }

    /// For a tree that flattening would have refused.
    pub fn malformed() -> Stop {
        Stop::unknown("an operator has the wrong number or kind of arguments")
    }

    /// Ends the message with a value.
    pub fn about(mut self, subject: Value) -> Stop {
        if let Some(reason) = self.reason() {
            reason.subject = Some(subject);
        }
        self
    }

    /// Gives it a place, unless it has one.
    pub fn place(&mut self, span: Span) {
        if let Some(reason) = self.reason()
            && reason.span == Span::NONE
        {
            reason.span = span;
        }
    }

    fn reason(&mut self) -> Option<&mut Reason> {
        match self {
            Stop::Undefined(reason) | Stop::Unspecified(reason) | Stop::Unknown(reason) => {
                Some(reason)
            }
            Stop::Hole => None,
        }
    }
}

impl From<Exhausted> for Stop {
    #[cold]
    fn from(_: Exhausted) -> Stop {
        Stop::unknown(Reason::OVER_BUDGET)
    }
}

/// Whether a result is a fact about its expression, rather than about this attempt at it.
#[inline]
pub fn is_conclusive(result: &Result<Term>) -> bool {
    matches!(result, Ok(_) | Err(Stop::Undefined(_)))
}
