//! The core language, shared by terms, types and propositions. Names are resolved and implicit
//! arguments are spelled out. A variable is its binder's identity, so substitution cannot capture.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gainsay_base::Span;
pub use gainsay_fstar_syntax::{Literal, Name, Quantifier};
use rustc_hash::FxHashMap;

use crate::program::GlobalId;
pub use crate::rewrite::{Rewrite, Substitution};

#[derive(Clone, Debug)]
pub struct Variable(Arc<Name>);

impl Variable {
    pub fn new(name: impl Into<Name>) -> Variable {
        Variable(Arc::new(name.into()))
    }

    pub fn name(&self) -> Name {
        *self.0
    }

    pub fn term(&self) -> Term {
        Term::new(Kind::Variable(self.clone()), Span::NONE)
    }
}

impl PartialEq for Variable {
    fn eq(&self, other: &Variable) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Variable {}

impl Hash for Variable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

#[derive(Clone, Debug)]
pub struct Term {
    kind: Arc<Kind>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Variable(Variable),
    Global(GlobalId),
    Literal(Literal),
    Apply(Term, Vec<Argument>),
    Lambda(Binder, Term),
    Let(Variable, Term, Term),
    LetRec(Vec<(Variable, Term)>, Term),
    If(Term, Term, Term),
    Match(Term, Vec<Arm>),
    Quantified(Quantifier, Binder, Term),
    Sort(Sort),
    Refine(Binder, Term),
    Arrow(Binder, Computation),
    /// Exists only during inference.
    Meta(usize),
    /// An implicit argument or a type that inference did not find.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Type,
    Eqtype,
    Prop,
}

#[derive(Clone, Debug)]
pub struct Binder {
    pub variable: Variable,
    pub ty: Term,
    pub implicit: bool,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Term,
    pub passing: Passing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Explicit,
    /// Written with `#`.
    Implicit,
    Inferred,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<Term>,
    pub body: Term,
}

#[derive(Clone, Debug)]
pub enum Pattern {
    Bind(Variable),
    Literal(Literal),
    /// One pattern for each field, implicit ones included.
    Constructor(GlobalId, Vec<Pattern>),
    Or(Vec<Pattern>),
}

/// What a function does once it has its arguments.
#[derive(Clone, Debug)]
pub struct Computation {
    pub effect: Effect,
    pub result: Term,
    pub requires: Option<Term>,
    pub ensures: Option<(Variable, Term)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Total,
    Ghost,
    Lemma,
}

impl Computation {
    pub fn total(result: Term) -> Computation {
        Computation {
            effect: Effect::Total,
            result,
            requires: None,
            ensures: None,
        }
    }

    pub fn is_plain(&self) -> bool {
        self.effect == Effect::Total && self.requires.is_none() && self.ensures.is_none()
    }
}

impl Binder {
    pub fn explicit(variable: Variable, ty: Term) -> Binder {
        Binder {
            variable,
            ty,
            implicit: false,
        }
    }

    /// The binder's own variable, passed as the binder wants it.
    pub fn argument(&self) -> Argument {
        let passing = if self.implicit {
            Passing::Implicit
        } else {
            Passing::Explicit
        };
        Argument {
            value: self.variable.term(),
            passing,
        }
    }
}

impl Argument {
    pub fn explicit(value: Term) -> Argument {
        Argument {
            value,
            passing: Passing::Explicit,
        }
    }

    pub fn inferred(value: Term) -> Argument {
        Argument {
            value,
            passing: Passing::Inferred,
        }
    }
}

impl Pattern {
    pub fn wildcard() -> Pattern {
        Pattern::Bind(Variable::new("_"))
    }

    pub fn variables(&self) -> Vec<Variable> {
        match self {
            Pattern::Bind(variable) => vec![variable.clone()],
            Pattern::Literal(_) => Vec::new(),
            Pattern::Constructor(_, parts) | Pattern::Or(parts) => {
                parts.iter().flat_map(Pattern::variables).collect()
            }
        }
    }

    pub(crate) fn renamed(&self, names: &FxHashMap<Variable, Variable>) -> Pattern {
        let all = |parts: &[Pattern]| parts.iter().map(|part| part.renamed(names)).collect();
        match self {
            Pattern::Bind(variable) => Pattern::Bind(names[variable].clone()),
            Pattern::Literal(_) => self.clone(),
            Pattern::Constructor(id, fields) => Pattern::Constructor(*id, all(fields)),
            Pattern::Or(alternatives) => Pattern::Or(all(alternatives)),
        }
    }
}

impl Term {
    pub fn new(kind: Kind, span: Span) -> Term {
        Term {
            kind: Arc::new(kind),
            span,
        }
    }

    /// A term that stands in no source.
    pub fn built(kind: Kind) -> Term {
        Term::new(kind, Span::NONE)
    }

    pub fn global(id: GlobalId) -> Term {
        Term::built(Kind::Global(id))
    }

    pub fn boolean(value: bool) -> Term {
        Term::built(Kind::Literal(Literal::Bool(value)))
    }

    pub fn integer(value: i64) -> Term {
        Term::built(Kind::Literal(Literal::Int(value.into())))
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    pub fn at(self, span: Span) -> Term {
        Term { span, ..self }
    }

    pub fn is(&self, variable: &Variable) -> bool {
        matches!(self.kind(), Kind::Variable(own) if own == variable)
    }

    /// Whether the two are copies of one term, as substitution makes them.
    pub(crate) fn is_copy_of(&self, other: &Term) -> bool {
        Arc::ptr_eq(&self.kind, &other.kind)
    }

    pub fn lambda(binders: &[Binder], body: Term) -> Term {
        let wrap = |body, binder: &Binder| Term::built(Kind::Lambda(binder.clone(), body));
        binders.iter().rev().fold(body, wrap)
    }

    /// Without binders this is just the result type.
    pub fn arrow(binders: &[Binder], mut outcome: Computation) -> Term {
        for binder in binders.iter().rev() {
            outcome = Computation::total(Term::built(Kind::Arrow(binder.clone(), outcome)));
        }
        outcome.result
    }

    pub fn apply(self, arguments: impl IntoIterator<Item = Argument>) -> Term {
        let (head, earlier) = self.spine();
        let all: Vec<Argument> = earlier.iter().cloned().chain(arguments).collect();
        if all.is_empty() {
            self
        } else {
            Term::new(Kind::Apply(head.clone(), all), self.span)
        }
    }

    /// Applies, substituting into lambdas.
    pub fn reduce(self, arguments: &[Argument]) -> Term {
        let (mut body, mut substitution, mut used) = (&self, Substitution::default(), 0);
        while let (Kind::Lambda(binder, inner), Some(argument)) = (body.kind(), arguments.get(used))
        {
            substitution.insert(&binder.variable, argument.value.clone());
            (body, used) = (inner, used + 1);
        }
        let head = if used == 0 {
            self.clone()
        } else {
            substitution.term(body)
        };
        head.apply(arguments[used..].iter().cloned())
    }

    pub fn spine(&self) -> (&Term, &[Argument]) {
        match self.kind() {
            Kind::Apply(head, arguments) => (head, arguments),
            _ => (self, &[]),
        }
    }

    /// The global at the head of this term, and its arguments.
    pub fn call(&self) -> Option<(GlobalId, &[Argument])> {
        let (head, arguments) = self.spine();
        match head.kind() {
            Kind::Global(id) => Some((*id, arguments)),
            _ => None,
        }
    }

    pub fn substitute(&self, variable: &Variable, value: &Term) -> Term {
        let mut substitution = Substitution::default();
        substitution.insert(variable, value.clone());
        substitution.term(self)
    }

    pub fn children(&self) -> Vec<&Term> {
        match self.kind() {
            Kind::Apply(head, arguments) => {
                let values = arguments.iter().map(|argument| &argument.value);
                [head].into_iter().chain(values).collect()
            }
            Kind::Lambda(binder, body)
            | Kind::Quantified(_, binder, body)
            | Kind::Refine(binder, body) => {
                vec![&binder.ty, body]
            }
            Kind::Let(_, value, body) => vec![value, body],
            Kind::LetRec(group, body) => group.iter().map(|row| &row.1).chain([body]).collect(),
            Kind::If(condition, yes, no) => vec![condition, yes, no],
            Kind::Match(scrutinee, arms) => {
                let parts = arms
                    .iter()
                    .flat_map(|arm| arm.guard.iter().chain([&arm.body]));
                [scrutinee].into_iter().chain(parts).collect()
            }
            Kind::Arrow(binder, outcome) => {
                let clauses = outcome
                    .requires
                    .iter()
                    .chain(outcome.ensures.iter().map(|row| &row.1));
                [&binder.ty, &outcome.result]
                    .into_iter()
                    .chain(clauses)
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Term)) {
        visitor(self);
        for child in self.children() {
            child.visit(visitor);
        }
    }

    pub fn any(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    /// Whether a refinement or an arrow within this type is the binder of `variable`.
    pub(crate) fn binds(&self, variable: &Variable) -> bool {
        self.any(&|part| match part.kind() {
            Kind::Refine(binder, _) | Kind::Arrow(binder, _) => binder.variable == *variable,
            _ => false,
        })
    }

    pub fn mentions(&self, variable: &Variable) -> bool {
        self.any(&|term| term.is(variable))
    }
}
