//! The evaluator. Terms are compiled to a tree over numbered slots, which a [`Machine`] runs on
//! [`Word`]s in a [`Heap`]. What must outlive the heap is exported as a [`Value`].
//!
//! Words may have holes. The machine never fills one itself: when it needs to know more, it asks
//! its [`Oracle`], and says what the caller hopes for. So a precondition, run on holes, builds its
//! own input. A hope only steers, and never changes what a complete value evaluates to.

mod apply;
mod builtin;
mod code;
mod compare;
mod compile;
mod guard;
mod heap;
mod hope;
mod invert;
mod machine;
mod matching;
mod operation;
mod probe;
mod quantify;
mod show;
mod steer;
mod transfer;
mod value;
mod word;

use gainsay_base::{Diagnostic, Exhausted, Integer, Span};

pub(crate) use code::Compiled;
pub use code::{Branch, Routine};
pub use heap::{Callable, Generated, Heap, Type};
pub use hope::{Advice, Hope};
pub use machine::{Checks, Machine};
pub use show::{Shape, shape, show, show_with};
pub use value::*;
pub use word::{Hole, Run, View, Word};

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

const ADMITTED: &str = "an admitted value cannot be run";
const ASSERTION_FAILS: &str = "this assertion fails";
const NO_CASE: &str = "this match has no case for the value";

impl Stop {
    /// Whether this is a fault that a narrower type of some argument would rule out.
    pub fn is_bad_argument(&self) -> bool {
        matches!(self, Stop::Fault(fault) if ![ASSERTION_FAILS, NO_CASE].contains(&fault.message.as_str()))
    }

    #[cold]
    pub fn fault(span: Span, message: impl Into<String>) -> Stop {
        Stop::Fault(Diagnostic::error(span, message).into())
    }

    #[cold]
    pub fn unsupported(message: impl Into<String>) -> Stop {
        Stop::Unsupported(Diagnostic::error(Span::NONE, message).into())
    }

    /// Gives a fault a place, if it has none.
    #[cold]
    fn placed(mut self, span: Span) -> Stop {
        if let Stop::Fault(fault) = &mut self
            && fault.span == Span::NONE
        {
            fault.span = span;
        }
        self
    }

    #[cold]
    fn ill_typed(word: Word) -> Stop {
        match word.view() {
            View::Guess(_) => Stop::Undecided,
            View::Unknown => Stop::unsupported(
                "it needs an implicit argument or a type that could not be inferred",
            ),
            _ => Stop::unsupported("a value is used at a type that it does not have"),
        }
    }
}

impl From<Exhausted> for Stop {
    fn from(_: Exhausted) -> Stop {
        Stop::Exhausted
    }
}

/// A point in an oracle's choices, to which it can return.
#[derive(Clone, Copy)]
pub struct Mark {
    pub changes: u32,
    pub holes: u32,
    pub choices: u32,
    pub failures: u32,
}

/// Makes every choice that evaluation leaves open.
pub trait Oracle<'p> {
    /// Gives an open hole a value, whose parts may be holes again.
    fn fill(&self, machine: &mut Machine<'p>, hole: Hole, advice: &Advice) -> Evaluated<()>;

    /// Fills an open hole of a type that has no parts.
    fn assign(&self, machine: &mut Machine<'p>, hole: Hole, scalar: Word);

    /// Decides whether `left <= right`, where one integer or both are open, without choosing them.
    /// None if they should be chosen after all.
    fn at_most(&self, heap: &mut Heap, sides: [Word; 2], hope: Option<bool>) -> Option<bool>;

    /// Decides likewise whether two integers are equal.
    fn equals(&self, heap: &mut Heap, sides: [Word; 2], hope: Option<bool>) -> Option<bool>;

    /// Proposes a value for an open integer that has this remainder, if it has one at hand.
    fn congruent(&self, heap: &Heap, hole: Hole, modulus: i64, remainder: i64) -> Option<Integer>;

    /// The bounds of an open integer, as in [`Hope::Between`].
    fn bounds(&self, hole: Hole) -> (i32, i32);

    /// Whether it may be steered in ways that pass over some solutions.
    fn gambles(&self) -> bool;

    /// Decides whether to make an open hole equal to what it is compared with.
    fn should_copy(&self, heap: &Heap, hole: Hole, other: Word) -> bool;

    /// Learns that a relation is hoped to hold between a hole, open or filled, and another word.
    fn relates(&self, hole: Hole, other: Word);

    fn mark(&self, heap: &Heap) -> Mark;

    /// Takes back the choices since `mark`, if making them anew is worth it.
    fn retry(&self, heap: &mut Heap, mark: Mark) -> bool;

    /// The result of an assumed value for complete arguments. It must have the type `ty`.
    fn stand_in(
        &self,
        machine: &mut Machine<'p>,
        id: GlobalId,
        arguments: &[Word],
        ty: Word,
    ) -> Evaluated<Word>;

    /// The result of a generated function for complete arguments. It must have the type `ty`.
    fn result(
        &self,
        machine: &mut Machine<'p>,
        rule: Rule,
        arguments: &[Word],
        ty: Word,
    ) -> Evaluated<Word>;

    /// Looks for a value of `ty` for which `predicate` is certainly `truth`.
    fn find_witness(
        &self,
        machine: &mut Machine<'p>,
        ty: Word,
        predicate: Word,
        truth: bool,
    ) -> Evaluated<bool>;
}
