//! Modules as they are written, and the forms of expression that only they have.

use gainsay_base::Span;

use crate::{Annotation, Declaration, Definition, Expr, Name, Parameter};

#[derive(Clone, Debug)]
pub struct Module {
    pub name: Name,
    /// The span of the name.
    pub span: Span,
    pub extends: Vec<(Name, Span)>,
    pub units: Vec<Unit>,
    pub type_aliases: Vec<Annotation>,
}

/// What a module or a `LET` is made of. Proofs, `USE` and `HIDE` are parsed and left out.
#[derive(Clone, Debug)]
pub enum Unit {
    Constants(Vec<Declaration>),
    Variables(Vec<Declaration>),
    Recursive(Vec<Declaration>),
    Definition(Visibility, Definition),
    Instance(Visibility, Instance),
    Assumption(Statement),
    Theorem(Statement),
    Module(Module),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Exported,
    Local,
}

/// `name(parameters) == INSTANCE module WITH substitutions`
#[derive(Clone, Debug)]
pub struct Instance {
    pub name: Option<(Name, Span)>,
    pub parameters: Vec<Parameter>,
    pub module: Name,
    /// The span of the module's name.
    pub span: Span,
    pub substitutions: Vec<Substitution>,
}

#[derive(Clone, Debug)]
pub struct Substitution {
    pub name: Name,
    /// The span of the name.
    pub span: Span,
    pub value: Expr,
}

/// An assumption or a theorem.
#[derive(Clone, Debug)]
pub struct Statement {
    pub name: Option<(Name, Span)>,
    /// Absent for `ASSUME ... PROVE ...`, which is no expression.
    pub body: Option<Expr>,
}

/// The forms of expression that flattening removes.
#[derive(Clone, Debug)]
pub enum Parsed {
    /// `name(bound names) :: body`
    Label(Name, Vec<Name>, Expr),
    /// `I(a)!Op!2`: a name and one or more selectors after it.
    Path(Vec<Selector>),
    /// A `LET` that holds an instance or a `RECURSIVE` declaration.
    Let(Vec<Unit>, Expr),
}

/// What stands between two `!`.
#[derive(Clone, Debug)]
pub struct Selector {
    pub kind: SelectorKind,
    pub arguments: Vec<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelectorKind {
    /// An instance, a definition or a label.
    Name(Name),
    /// An operand, counted from 1. `<<` is the first.
    Operand(usize),
    /// `>>`
    LastOperand,
    /// `(a, b)`: the body of a binder, with these values for its names.
    Body,
    /// `@`: the body of a binder, as an operator of its names.
    OpenBody,
    /// `:`
    Whole,
}
