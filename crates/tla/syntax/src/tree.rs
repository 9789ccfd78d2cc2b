//! The one tree that stands for parsed, flattened and generated TLA+.
//!
//! The parser knows only what the grammar says: every use of a name or an operator symbol is an
//! [`ExprKind::Call`], and a chain of `/\`, `\/` or `\X` is one call. Flattening turns the calls
//! that reach a built-in operator into [`ExprKind::Apply`], and removes [`ExprKind::Parsed`].

use std::sync::Arc;

use gainsay_base::{Integer, Span};

use crate::{Op, Parsed};

/// An interned identifier, or the canonical ASCII spelling of an operator symbol.
pub type Name = ustr::Ustr;

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Bool(bool),
    /// Never negative when parsed; a generated one may be.
    Int(Integer),
    Decimal(Arc<str>),
    Str(Arc<str>),
    /// A name with its arguments, if any. An operator passed as an argument has none.
    Call(Name, Vec<Expr>),
    /// A built-in operator with its operands, in the order that [`Op`] gives.
    Apply(Op, Vec<Expr>),
    Bind(Binder, Vec<Bound>, Box<Expr>),
    Record(Vec<(Name, Expr)>),
    RecordSet(Vec<(Name, Expr)>),
    /// `record.field`
    Field(Box<Expr>, Name),
    Except(Box<Expr>, Vec<Update>),
    /// The `@` of the innermost enclosing [`Update`].
    At,
    /// Guards with their results, and the result under `OTHER`.
    Case(Vec<(Expr, Expr)>, Option<Box<Expr>>),
    Let(Vec<Definition>, Box<Expr>),
    Lambda(Vec<Parameter>, Box<Expr>),
    /// Never in a flattened or generated expression.
    Parsed(Box<Parsed>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binder {
    Forall,
    Exists,
    Choose,
    /// `{x \in S : body}`
    Filter,
    /// `{body : x \in S}`
    Map,
    /// `[x \in S |-> body]`
    Function,
    TemporalForall,
    TemporalExists,
}

/// `pattern \in set`, or a bare pattern under an unbounded binder. `x, y \in S` is two of these.
#[derive(Clone, Debug)]
pub struct Bound {
    pub pattern: Pattern,
    pub set: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Name(Name),
    Tuple(Vec<Name>),
}

/// `![i].field = value` in an `EXCEPT`.
#[derive(Clone, Debug)]
pub struct Update {
    pub path: Vec<Accessor>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub enum Accessor {
    /// `[i, j]` is the index `<<i, j>>`.
    Index(Expr),
    Field(Name),
}

/// A formal parameter; `F(_, _)` has arity 2.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Name,
    pub arity: usize,
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Expr,
    pub form: Form,
    pub annotation: Option<Annotation>,
    /// The span of the name.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `F(x) == body`, visible after itself.
    Operator,
    /// The same, declared `RECURSIVE`: visible throughout its `LET` or module.
    Recursive,
    /// `f[x \in S] == e`, visible in itself. The body is `[x \in S |-> e]`.
    Function,
}

/// A `CONSTANT` or `VARIABLE`.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Name,
    pub arity: usize,
    pub annotation: Option<Annotation>,
    pub span: Span,
}

/// What stands between `@type:` or `@typeAlias:` and the `;` in a comment.
#[derive(Clone, Debug)]
pub struct Annotation {
    pub text: String,
    pub span: Span,
}

impl Expr {
    /// An expression that stands in no source.
    pub fn new(kind: ExprKind) -> Expr {
        Expr {
            kind,
            span: Span::NONE,
        }
    }

    pub fn name(name: Name) -> Expr {
        Expr::call(name, Vec::new())
    }

    pub fn call(name: Name, arguments: impl Into<Vec<Expr>>) -> Expr {
        Expr::new(ExprKind::Call(name, arguments.into()))
    }

    pub fn apply(op: Op, operands: impl Into<Vec<Expr>>) -> Expr {
        Expr::new(ExprKind::Apply(op, operands.into()))
    }
}

impl Binder {
    /// Its name in Apalache's IR, where its variables range over sets.
    pub fn ir_name(self) -> Option<&'static str> {
        Some(match self {
            Binder::Forall => "FORALL3",
            Binder::Exists => "EXISTS3",
            Binder::Choose => "CHOOSE3",
            Binder::Filter => "SET_FILTER",
            Binder::Map => "SET_MAP",
            Binder::Function => "FUN_CTOR",
            Binder::TemporalForall | Binder::TemporalExists => return None,
        })
    }
}

impl Pattern {
    pub fn names(&self) -> &[Name] {
        match self {
            Pattern::Name(name) => std::slice::from_ref(name),
            Pattern::Tuple(names) => names,
        }
    }
}
