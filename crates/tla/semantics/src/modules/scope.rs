//! What names mean, and the nested scopes that hold them.

use std::sync::{Arc, LazyLock};

use gainsay_base::Span;
use gainsay_tla_syntax::{Name, Op, Origin};
use rustc_hash::{FxHashMap, FxHashSet};

use super::standard;

#[derive(Clone, Debug)]
pub(super) struct Meaning {
    pub target: Target,
    /// The arity of each of its own parameters.
    pub arities: Arc<[usize]>,
    /// How many parameters of enclosing instances were in force where it was defined.
    pub context: usize,
    /// Where it was defined.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    BuiltIn(Op),
    /// A constant, a variable, a parameter or a bound name, by its flat name.
    Declared(Name),
    /// A definition, which takes the last `leading` parameters of instances before its own.
    Defined {
        flat: Name,
        leading: usize,
    },
    /// An expression that is resolved anew at each use; it indexes the resolver's closures.
    Inlined(usize),
    /// The same for an argument of a subexpression, which keeps the instances of its caller.
    Argument(usize),
    /// A parameter of an enclosing instance, by its position among them all.
    InstanceParameter(usize),
    /// Its members stand in the same scope, as `I!Op`.
    Instance,
    /// The name of an `ASSUME ... PROVE`.
    Sequent,
}

impl Meaning {
    pub fn new(target: Target, arity: usize, span: Span) -> Meaning {
        Meaning {
            target,
            arities: std::iter::repeat_n(0, arity).collect(),
            context: 0,
            span,
        }
    }

    pub fn built_in(op: Op) -> Meaning {
        Meaning {
            arities: standard::arities(op).into(),
            ..Meaning::new(Target::BuiltIn(op), 0, Span::NONE)
        }
    }
}

/// The names that are visible in a root module.
#[derive(Clone, Debug, Default)]
pub struct Exports {
    pub(super) meanings: FxHashMap<Name, Meaning>,
    /// Every flat name at the top level, visible or not.
    pub(super) flat_names: FxHashSet<Name>,
}

impl Exports {
    /// The flat name of the definition that is visible as `name`, such as `Op` or `I!Op`.
    pub fn definition(&self, name: Name) -> Option<Name> {
        match self.meanings.get(&name)?.target {
            Target::Defined { flat, .. } => Some(flat),
            _ => None,
        }
    }

    /// Whether `name` means anything, be it built in, declared or defined.
    pub fn contains(&self, name: Name) -> bool {
        self.meanings.contains_key(&name)
    }
}

static LANGUAGE: LazyLock<FxHashMap<Name, Meaning>> = LazyLock::new(|| {
    let named = |op: Op| (Name::from(op.name()), Meaning::built_in(op));
    standard::operators(Origin::Language).map(named).collect()
});

#[derive(Clone, Copy, Debug)]
pub(super) struct Scope(usize);

struct Frame {
    parent: Option<Scope>,
    meanings: FxHashMap<Name, Meaning>,
}

/// No frame is ever dropped, since an inlined expression may return to its scope at any time.
#[derive(Default)]
pub(super) struct Scopes(Vec<Frame>);

impl Scopes {
    pub fn open(&mut self, parent: Option<Scope>) -> Scope {
        self.0.push(Frame {
            parent,
            meanings: FxHashMap::default(),
        });
        Scope(self.0.len() - 1)
    }

    pub fn insert(&mut self, scope: Scope, name: Name, meaning: Meaning) {
        self.0[scope.0].meanings.insert(name, meaning);
    }

    fn frames(&self, scope: Scope) -> impl Iterator<Item = &Frame> {
        let frame = |scope: Scope| &self.0[scope.0];
        std::iter::successors(Some(frame(scope)), move |inner| inner.parent.map(frame))
    }

    pub fn find(&self, scope: Scope, name: Name) -> Option<&Meaning> {
        let mut frames = self.frames(scope);
        let found = frames.find_map(|frame| frame.meanings.get(&name));
        found.or_else(|| LANGUAGE.get(&name))
    }

    /// Whether `scope` itself has the name, apart from those around it.
    pub fn holds(&self, scope: Scope, name: Name) -> bool {
        self.0[scope.0].meanings.contains_key(&name)
    }

    pub fn names(&self, scope: Scope) -> impl Iterator<Item = Name> {
        self.frames(scope)
            .flat_map(|frame| frame.meanings.keys().copied())
    }

    pub fn take(&mut self, scope: Scope) -> FxHashMap<Name, Meaning> {
        std::mem::take(&mut self.0[scope.0].meanings)
    }
}
