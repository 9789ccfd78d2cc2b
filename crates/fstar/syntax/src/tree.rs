//! The tree of an F* file, with names unresolved and proofs' annotations dropped.

use gainsay_base::{Diagnostic, Integer, Span};

use crate::Name;

/// A name and the module written before it. An operator's name is its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    pub module: Option<Name>,
    pub name: Name,
}

impl Path {
    pub fn plain(name: &str) -> Path {
        Path {
            module: None,
            name: name.into(),
        }
    }

    pub fn within(module: &str, name: &str) -> Path {
        Path {
            module: Some(module.into()),
            name: name.into(),
        }
    }
}

impl std::fmt::Display for Path {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.module {
            Some(module) => write!(f, "{module}.{}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    Unit,
    Bool(bool),
    Int(Integer),
    Char(char),
    String(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    Forall,
    Exists,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Wildcard,
    Literal(Literal),
    /// `5ul`, with the module that its suffix stands for.
    MachineInteger(Integer, &'static str),
    /// Discriminators (`Cons?`) and projectors (`Cons?.hd`) are names too.
    Name(Path),
    /// Kept because `(a * b) * c` is a pair and `a * b * c` a triple.
    Parenthesized(Box<Expr>),
    Apply(Box<Expr>, Vec<Argument>),
    Infix(Name, Box<Expr>, Box<Expr>),
    Tuple(Vec<Expr>),
    DependentTuple(Vec<Expr>),
    List(Vec<Expr>),
    /// `%[a; b]`, which only `<<` can compare.
    Lexicographic(Vec<Expr>),
    Record(Option<Box<Expr>>, Vec<(Path, Expr)>),
    Field(Box<Expr>, Path),
    Fun(Vec<Parameter>, Box<Expr>),
    Function(Vec<Arm>),
    Match(Box<Expr>, Vec<Arm>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    Let(Box<Bindings>, Box<Expr>),
    /// `let p = e in body`, where `p` is more than a name.
    Destructure(Box<Pattern>, Box<Expr>, Box<Expr>),
    Open(Name, Box<Expr>),
    /// `a; b; c`, with at least two parts.
    Sequence(Vec<Expr>),
    Ascribe(Box<Expr>, Box<Expr>),
    Quantified(Quantifier, Vec<Parameter>, Box<Expr>),
    Arrow(Box<Parameter>, Box<Expr>),
    /// `x:t` or `x:t{p}`.
    Named(Name, Box<Expr>, Option<Box<Expr>>),
    Requires(Box<Expr>),
    Ensures(Box<Expr>),
    Decreases,
    /// `calc`, `introduce` and the like, which have no value.
    Proof,
    /// Read, but without a meaning here. The text names the construct.
    Unsupported(&'static str),
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Expr,
    pub implicit: bool,
}

impl Argument {
    pub(crate) fn explicit(value: Expr) -> Argument {
        Argument {
            value,
            implicit: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub pattern: Pattern,
    pub implicit: bool,
    pub annotation: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatternKind {
    Wildcard,
    Variable(Name),
    Literal(Literal),
    MachineInteger(Integer, &'static str),
    /// Lists and tuples are spelled with their constructors.
    Constructor(Path, Vec<Parameter>),
    Record(Vec<(Path, Pattern)>),
    Or(Vec<Pattern>),
}

#[derive(Clone, Debug)]
pub struct Binding {
    pub name: Name,
    pub span: Span,
    pub parameters: Vec<Parameter>,
    pub result: Option<Expr>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Bindings {
    pub recursive: bool,
    pub bindings: Vec<Binding>,
}

#[derive(Clone, Debug)]
pub struct TypeDefinition {
    pub name: Name,
    pub span: Span,
    pub parameters: Vec<Parameter>,
    pub kind: Option<Expr>,
    pub body: TypeBody,
}

#[derive(Clone, Debug)]
pub enum TypeBody {
    Abstract,
    Synonym(Expr),
    Record(Vec<(Name, Expr)>),
    Variants(Vec<Variant>),
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: Name,
    pub span: Span,
    pub shape: VariantShape,
}

#[derive(Clone, Debug)]
pub enum VariantShape {
    Constant,
    Of(Expr),
    Signature(Expr),
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: DeclarationKind,
    pub span: Span,
    pub qualifiers: Qualifiers,
    /// The arguments of its `decreases` clauses.
    pub measures: Vec<Span>,
}

/// What the keywords and attributes before a declaration say, where it bears on its meaning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Qualifiers {
    pub assumed: bool,
    pub private: bool,
    /// `abstract`, which hides a type's constructors.
    pub abstracted: bool,
    pub without_equality: bool,
    pub class: bool,
    pub instance: bool,
    /// F* checks that it is wrong, and then forgets it.
    pub expects_failure: bool,
    /// A tactic rewrites it before F* reads it.
    pub preprocessed: bool,
}

#[derive(Clone, Debug)]
pub enum DeclarationKind {
    Open(Name),
    /// `open M { a, b as c }`: each name as it is known here, and as `M` has it.
    OpenOnly(Name, Vec<(Name, Name)>),
    Include(Name),
    Friend(Name),
    Alias(Name, Name),
    Val {
        name: Name,
        name_span: Span,
        signature: Expr,
    },
    Let(Bindings),
    Types(Vec<TypeDefinition>),
    /// `assume Name: formula`.
    Axiom(Name, Expr),
    /// ``%splice[] (make_pre_post (`%name))``.
    MakePrePost(Path),
    /// An effect, by name.
    Effect(Name),
    /// A Pulse function, by name.
    Pulse(Name),
    Unreadable(Option<Name>, Diagnostic),
}

#[derive(Clone, Debug, Default)]
pub struct Module {
    pub name: Option<Name>,
    pub declarations: Vec<Declaration>,
}
