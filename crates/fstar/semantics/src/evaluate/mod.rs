//! The evaluator. Terms are compiled to a tree over numbered slots, which a [`Machine`] runs.
//!
//! Values may have holes. The machine never fills one itself: when it needs to know more, it asks
//! its [`Oracle`], and says what the caller hopes for. So a precondition, run on holes, builds its
//! own input. A hope only steers, and never changes what a complete value evaluates to.

mod compare;
mod compile;
mod machine;
mod matching;
mod operation;
mod quantify;
mod show;
mod value;

use gainsay_base::{Diagnostic, Exhausted, Integer, Span};

pub(crate) use compile::Compiled;
pub use compile::Routine;
pub use machine::{Checks, Machine};
pub use show::{Shape, shape, show, show_with};
pub use value::*;

use crate::program::GlobalId;

pub type Evaluated<T = Value> = Result<T, Stop>;

/// Why evaluation gave no value.
#[derive(Clone, Debug)]
pub enum Stop {
    /// The program is wrong.
    Fault(Box<Diagnostic>),
    /// The program is beyond us.
    Unsupported(Box<Diagnostic>),
    /// The answer rests on a quantifier that could only be sampled.
    Undecided,
    /// The input is outside a refinement or an `assume`.
    Rejected,
    Exhausted,
}

const ASSERTION_FAILS: &str = "this assertion fails";
const NO_CASE: &str = "this match has no case for the value";

impl Stop {
    /// Whether this is a fault that a narrower type of some argument would rule out.
    pub fn is_bad_argument(&self) -> bool {
        matches!(self, Stop::Fault(fault) if ![ASSERTION_FAILS, NO_CASE].contains(&fault.message.as_str()))
    }

    pub fn fault(span: Span, message: impl Into<String>) -> Stop {
        Stop::Fault(Diagnostic::error(span, message).into())
    }

    pub fn unsupported(message: impl Into<String>) -> Stop {
        Stop::Unsupported(Diagnostic::error(Span::NONE, message).into())
    }
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

/// What the caller would like a term to yield.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hope {
    Any,
    Truth(bool),
    /// Inclusive. The extremes of `i32` stand for no bound.
    Between(i32, i32),
}

/// How a hole might best be filled.
#[derive(Clone, Debug)]
pub struct Advice {
    pub hope: Hope,
    /// Constructors that are known to dash the hope.
    pub avoid: Vec<GlobalId>,
    pub prefer: Option<GlobalId>,
}

impl Advice {
    pub fn of(hope: Hope) -> Advice {
        Advice {
            hope,
            avoid: Vec::new(),
            prefer: None,
        }
    }
}

/// Makes every choice that evaluation leaves open.
pub trait Oracle {
    /// Gives an open hole a value, whose parts may be holes again.
    fn fill(&self, machine: &mut Machine, hole: &Hole, advice: &Advice) -> Evaluated<()>;

    /// Decides whether an open integer is at most `bound`, without choosing it.
    fn at_most(&self, hole: &Hole, bound: &Integer, hope: Option<bool>) -> bool;

    /// Decides whether an open integer is `value`.
    fn equals(&self, hole: &Hole, value: &Integer, hope: Option<bool>) -> bool;

    /// Decides whether to make an open hole equal to what it is compared with.
    fn should_copy(&self, hole: &Hole) -> bool;

    /// The result of an assumed value for complete arguments. It must have the type `ty`.
    fn stand_in(
        &self,
        machine: &mut Machine,
        id: GlobalId,
        arguments: Vec<Value>,
        ty: Value,
    ) -> Evaluated;

    /// The result of a generated function for a complete argument. It must have the type `ty`.
    fn result(
        &self,
        machine: &mut Machine,
        function: &Generated,
        argument: &Value,
        ty: Value,
    ) -> Evaluated;

    /// Looks for a value of `ty` for which `predicate` is certainly `truth`.
    fn find_witness(
        &self,
        machine: &mut Machine,
        ty: &Value,
        predicate: &Value,
        truth: bool,
    ) -> Evaluated<bool>;
}
