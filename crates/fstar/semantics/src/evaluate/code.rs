//! Compiled code: a tree in which variables are slots of a frame.

use std::hash::BuildHasher;
use std::sync::Arc;

use gainsay_base::{Diagnostic, Span};
use rustc_hash::FxBuildHasher;

use super::Word;
use crate::primitive::Primitive;
use crate::program::GlobalId;
use crate::term::{Literal, Quantifier, Sort};

/// A term as a function of some variables.
#[derive(Debug)]
pub struct Routine {
    pub(super) arity: usize,
    pub(super) slots: usize,
    pub(super) code: Code,
}

/// Local functions that capture the same variables. A frame holds the arguments, then what is
/// captured, then the members of a recursive group.
#[derive(Debug)]
pub struct Group {
    pub(super) routines: Vec<Routine>,
    pub(super) recursive: bool,
}

/// A global, ready to be called.
pub(crate) struct Compiled {
    pub(super) routine: Routine,
    pub(super) guards: Vec<Guard>,
    /// If it is a relation, such as an order on trees, the slots of its two sides.
    pub(super) sides: Option<[usize; 2]>,
}

/// A conjunct of a precondition, over the frame of the call.
pub(super) struct Guard {
    pub code: Code,
    pub span: Span,
    /// The slot of the one parameter that it mentions, if that is all.
    pub subject: Option<usize>,
}

/// Names one way through an `if` or a `match`, alike on every run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Branch(pub u32);

impl Branch {
    /// Of a built-in module, or of a `match` with one case.
    pub(super) const UNTRACED: Branch = Branch(0);

    /// The branch whose body has this span.
    pub fn at(span: Span) -> Branch {
        Branch(FxBuildHasher.hash_one(span) as u32 | 1)
    }
}

#[derive(Debug)]
#[repr(u8)]
pub(super) enum Code {
    Slot(usize),
    /// What needs no heap.
    Word(Word),
    Literal(Literal),
    Call(GlobalId, Box<[Code]>, Span),
    Constant(GlobalId),
    Function(GlobalId),
    Apply(Box<Code>, Box<[Code]>, Span),
    Construct(GlobalId, Box<[Code]>),
    Is(GlobalId, Box<Code>),
    Project(GlobalId, usize, Box<Code>, Span),
    Compare(Primitive, Box<[Code; 2]>),
    /// An addition or a subtraction.
    Sum(Primitive, Box<[Code; 2]>),
    Connective(Shortcut, Box<[Code; 2]>),
    Not(Box<Code>),
    Operation(Primitive, Box<[Code]>, Span),
    /// The routines, and the slots that they capture.
    Closure(Arc<Group>, usize, Box<[usize]>),
    Let(usize, Box<[Code; 2]>),
    /// Runs the first for its checks alone.
    Statement(Box<[Code; 2]>),
    If(Box<[Code; 3]>, [Branch; 2]),
    Match(Box<Match>),
    /// The type of the variable, and the body as a function.
    Quantified(Quantifier, Box<[Code; 2]>),
    Sort(Sort),
    NamedType(GlobalId, Box<[Code]>),
    Refine(Box<[Code; 2]>),
    Arrow(Box<[Code; 2]>),
    /// The result type of an assumed value, whose arguments fill the frame.
    StandIn(GlobalId, Box<Code>),
    Unsupported(Box<Diagnostic>),
}

/// A connective is `outcome` at once if its left side is `decisive`, and else is its right side.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    pub decisive: bool,
    pub outcome: bool,
}

#[derive(Debug)]
pub(super) struct Match {
    pub scrutinee: Code,
    pub cases: Vec<Case>,
    pub span: Span,
}

#[derive(Debug)]
pub(super) struct Case {
    pub test: Test,
    pub guard: Option<Code>,
    pub body: Code,
    pub branch: Branch,
}

#[derive(Debug)]
#[repr(u8)]
pub(super) enum Test {
    Any,
    Bind(usize),
    Literal(Code),
    Constructor(Unpack),
    Or(Vec<Test>),
}

/// Copies a constructor's fields to consecutive slots, which the pattern's variables share.
#[derive(Debug)]
pub(super) struct Unpack {
    pub constructor: GlobalId,
    pub first: usize,
    pub count: usize,
    /// What else some of those slots must pass.
    pub nested: Box<[(usize, Test)]>,
}

impl Code {
    pub(super) fn is_immediate(&self) -> bool {
        matches!(
            self,
            Code::Slot(_) | Code::Word(_) | Code::Literal(_) | Code::Constant(_)
        )
    }
}
