//! The state of an inference: what the names in scope mean, and what is still undecided.

use std::sync::Arc;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Expr, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Type;
use super::aliases::Aliases;
use super::limits::TooLarge;
use super::overloading::Overload;
use super::unify::{Clash, Mark, Unifier};

pub(super) enum Stop {
    Error(Diagnostic),
    /// It uses a name whose own error has been reported.
    Inherited,
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(error)
    }
}

pub(super) type Inferred<T> = Result<T, Stop>;

/// A type, and those of its variables that every use chooses afresh.
#[derive(Clone)]
pub(super) struct Scheme {
    pub ty: Type,
    pub generic: Arc<FxHashSet<u32>>,
}

impl Scheme {
    pub fn exactly(ty: Type) -> Scheme {
        let generic = Arc::default();
        Scheme { ty, generic }
    }

    pub fn generic(ty: Type) -> Scheme {
        let generic = Arc::new(ty.variables().into_iter().collect());
        Scheme { ty, generic }
    }
}

/// What becomes of the things that a `LET` or `LAMBDA` finds out about the names around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Discoveries {
    Kept,
    /// As in Apalache, which solves each definition apart from the one that encloses it.
    Forgotten,
}

/// What belongs to the innermost definition.
#[derive(Default)]
pub(super) struct Frame {
    pub undecided: Vec<Overload>,
    /// Nothing more can be decided unless one of these variables changes after `reviewed`.
    pub watched: FxHashSet<u32>,
    pub reviewed: Mark,
    /// Variables with lower numbers come from the enclosing definitions.
    pub first_variable: u32,
    /// Those of them that this definition has met. Kept only if discoveries are forgotten.
    pub met: FxHashSet<u32>,
    /// The variable for each letter in this and the enclosing annotations.
    pub letters: FxHashMap<u32, u32>,
}

pub(super) struct Inference {
    pub aliases: Aliases,
    pub unifier: Unifier,
    pub discoveries: Discoveries,
    pub frame: Frame,
    /// The type of `@`.
    pub old_value: Option<Type>,
    pub warnings: Vec<Diagnostic>,
    /// The type found for each expression, if a caller asks for these.
    pub parts: Option<Vec<(*const Expr, Type)>>,
    scope: FxHashMap<Name, Scheme>,
    hidden: Vec<(Name, Option<Scheme>)>,
}

impl Inference {
    pub fn new(aliases: Aliases) -> Inference {
        Inference {
            aliases,
            unifier: Unifier::default(),
            discoveries: Discoveries::Kept,
            frame: Frame::default(),
            old_value: None,
            warnings: Vec::new(),
            parts: None,
            scope: FxHashMap::default(),
            hidden: Vec::new(),
        }
    }

    pub fn declare(&mut self, name: Name, scheme: Scheme) {
        self.hidden.push((name, self.scope.insert(name, scheme)));
    }

    /// Runs `infer`, and then drops the names that it declared.
    pub fn scoped<T>(&mut self, infer: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.hidden.len();
        let inferred = infer(self);
        for (name, hidden) in self.hidden.drain(outer..).rev() {
            match hidden {
                Some(scheme) => self.scope.insert(name, scheme),
                None => self.scope.remove(&name),
            };
        }
        inferred
    }

    pub fn look_up(&mut self, name: Name, span: Span) -> Inferred<Type> {
        let scheme = self.scope.get(&name).ok_or(Stop::Inherited)?.clone();
        let instance = self.instantiate(&scheme);
        self.meet(&instance, span)?;
        Ok(instance)
    }

    pub fn meet(&mut self, ty: &Type, span: Span) -> Inferred<()> {
        if self.discoveries == Discoveries::Forgotten {
            let variables = self.resolve(ty, span)?.variables();
            self.frame.met.extend(variables);
        }
        Ok(())
    }

    pub fn instantiate(&mut self, scheme: &Scheme) -> Type {
        if scheme.generic.is_empty() {
            return scheme.ty.clone();
        }
        let mut chosen = FxHashMap::default();
        scheme.ty.renamed(&mut |variable| {
            if !scheme.generic.contains(&variable) {
                return variable;
            }
            *(chosen.entry(variable)).or_insert_with(|| self.unifier.variable())
        })
    }

    pub fn resolve(&self, ty: &Type, span: Span) -> Inferred<Type> {
        self.unifier.resolve(ty).map_err(|clash| {
            let message = match clash {
                Clash::TooLarge => TooLarge.to_string(),
                _ => "one type variable stands both for a type and for a row".to_owned(),
            };
            Diagnostic::error(span, message).into()
        })
    }

    /// Requires that what stands at `span`, and has the type `found`, has the type `expected`.
    pub fn expect(&mut self, expected: &Type, found: &Type, span: Span) -> Inferred<()> {
        let Err(clash) = self.unifier.unify(expected, found) else {
            return Ok(());
        };
        let mut numbers = FxHashMap::default();
        let expected = self.resolve(expected, span)?.numbered(&mut numbers);
        let found = self.resolve(found, span)?.numbered(&mut numbers);
        let message = match clash {
            Clash::Different => format!("expected `{expected}`, found `{found}`"),
            Clash::Infinite => {
                format!("expected `{expected}`, found `{found}`: no type contains itself")
            }
            Clash::TooLarge => TooLarge.to_string(),
        };
        Err(Diagnostic::error(span, message).into())
    }
}
