//! A file and everything it depends on, after names and implicit arguments are resolved.

use std::sync::{Arc, OnceLock};

use gainsay_base::{Diagnostic, SourceId, Sources, Span};
use rustc_hash::FxHashMap;

use crate::bulk::Bulk;
use crate::contract::Contract;
use crate::evaluate::Compiled;
use crate::index::Index;
use crate::library::EXTENSIONAL;
use crate::primitive::Primitive;
use crate::reach::Reach;
pub(crate) use crate::scope::Scope;
use crate::term::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModuleId(pub(crate) usize);

pub(crate) const PRIMS: ModuleId = ModuleId(0);

#[derive(Default)]
pub struct Program {
    pub sources: Sources,
    pub(crate) globals: Vec<Global>,
    pub(crate) modules: Vec<Module>,
    pub(crate) primitives: FxHashMap<Primitive, GlobalId>,
    /// Of type classes, in order of declaration.
    pub(crate) instances: Vec<GlobalId>,
    pub(crate) index: OnceLock<Index>,
}

#[derive(Default)]
pub struct Module {
    pub name: Name,
    pub built_in: bool,
    /// The implementation, or the interface if there is none.
    pub source: Option<SourceId>,
    /// In order of declaration.
    pub globals: Vec<GlobalId>,
    /// Each `make_pre_post` splice, and the definition that it names.
    pub splices: Vec<(Span, Result<GlobalId, Diagnostic>)>,
    /// Each `open SpecExtraction`.
    pub(crate) tactic_opens: Vec<Span>,
    pub(crate) names: FxHashMap<Name, GlobalId>,
    /// With an interface, all that other modules see.
    pub(crate) interface: Option<FxHashMap<Name, GlobalId>>,
    /// How many of the interface's globals the implementation has got past.
    pub(crate) interleaved: usize,
    pub(crate) includes: Vec<ModuleId>,
    /// The modules whose hidden names it sees.
    pub(crate) friends: Vec<ModuleId>,
    pub(crate) scope: Arc<Scope>,
    /// Whether `*` is known to multiply here. Before 2026 it did only after `open FStar.Mul`.
    pub(crate) star_multiplies: bool,
}

pub struct Global {
    pub name: Name,
    pub module: ModuleId,
    /// Of its name.
    pub span: Span,
    /// The whole of its last declaration.
    pub extent: Span,
    pub ty: Term,
    /// `ty` with its arrows flattened, however they were nested.
    pub parameters: Vec<Binder>,
    pub outcome: Computation,
    pub definition: Definition,
    pub recursive: bool,
    /// Some parameter has no written type, so F* may give it a narrower one than we did.
    pub loosely_typed: bool,
    /// Other modules cannot name it.
    pub(crate) private: bool,
    /// How many of its module's `open`s come before it, and so cannot hide it.
    pub(crate) opens_before: usize,
    /// Its result type is not written.
    pub(crate) infers_effect: bool,
    /// It is a `NAME_pre` or `NAME_post` that we made.
    pub extracted: bool,
    /// What its `let` calls the parameters, which its `val` may have left unnamed.
    pub(crate) written_names: Vec<Name>,
    pub(crate) measure: Option<Span>,
    /// Of a synonym, or a proposition that is not recursive.
    pub(crate) bulk: Option<Bulk>,
    pub(crate) scope: Arc<Scope>,
    pub(crate) contract: OnceLock<Contract>,
    pub(crate) compiled: OnceLock<Compiled>,
    pub(crate) reach: OnceLock<Reach>,
}

#[derive(Clone, Debug)]
pub enum Definition {
    /// A `val` that no `let` has followed.
    Declared,
    Assumed,
    /// A lemma with a proof, which is never looked at.
    Proved,
    /// Over the global's parameters.
    Body(Term),
    Primitive(Primitive),
    Data(Data),
    Constructor(GlobalId),
    Discriminator(GlobalId),
    Projector(GlobalId, usize),
    /// Its type is known, but its body is beyond us.
    Opaque(Diagnostic),
    /// Not even its type is known. `reported` says that it may be a contract.
    Unusable {
        problem: Diagnostic,
        reported: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Data {
    /// How many of the type's arguments are parameters. The others are indices.
    pub parameters: usize,
    pub constructors: Vec<GlobalId>,
    pub is_record: bool,
    pub is_class: bool,
    pub without_equality: bool,
}

impl Global {
    pub(crate) fn new(name: Name, span: Span, module: ModuleId, scope: Arc<Scope>) -> Global {
        Global {
            name,
            module,
            span,
            extent: span,
            ty: Term::built(Kind::Unknown),
            parameters: Vec::new(),
            outcome: Computation::total(Term::built(Kind::Unknown)),
            definition: Definition::Declared,
            recursive: false,
            loosely_typed: false,
            private: false,
            opens_before: 0,
            infers_effect: false,
            extracted: false,
            written_names: Vec::new(),
            measure: None,
            bulk: None,
            scope,
            contract: OnceLock::new(),
            compiled: OnceLock::new(),
            reach: OnceLock::new(),
        }
    }

    pub fn is_lemma(&self) -> bool {
        self.outcome.effect == Effect::Lemma
    }

    /// Whether it yields a type or a proposition, and not a value.
    pub fn yields_type(&self) -> bool {
        matches!(self.outcome.result.kind(), Kind::Sort(_))
    }
}

impl std::ops::Index<GlobalId> for Program {
    type Output = Global;

    fn index(&self, id: GlobalId) -> &Global {
        &self.globals[id.0 as usize]
    }
}

impl std::ops::IndexMut<GlobalId> for Program {
    fn index_mut(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id.0 as usize]
    }
}

impl Program {
    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[id.0]
    }

    pub fn all(&self) -> impl Iterator<Item = GlobalId> {
        (0..self.globals.len() as u32).map(GlobalId)
    }

    pub fn find(&self, module: ModuleId, name: &str) -> Option<GlobalId> {
        self.module(module).names.get(&Name::from(name)).copied()
    }

    /// A name that the built-in Prims is known to define.
    pub fn prim(&self, name: &str) -> GlobalId {
        self.module(PRIMS).names[&Name::from(name)]
    }

    /// Whether `span` lies in a file, and not in a built-in module.
    pub(crate) fn is_users(&self, span: Span) -> bool {
        let holds = |module: &Module| module.built_in && module.source == Some(span.source);
        span != Span::NONE && !self.modules.iter().any(holds)
    }

    pub fn is_built_in(&self, id: GlobalId) -> bool {
        self.module(self[id].module).built_in
    }

    pub fn is_prim(&self, id: GlobalId, name: &str) -> bool {
        self[id].module == PRIMS && self[id].name == name
    }

    /// Whether `id` is `name` in one of the modules whose names start with `prefix`.
    pub fn is_from(&self, id: GlobalId, prefix: &str, name: &str) -> bool {
        self[id].name == name && self.module(self[id].module).name.starts_with(prefix)
    }

    /// Whether `id` is a plain tuple's type or constructor.
    pub fn is_tuple(&self, id: GlobalId) -> bool {
        self[id].module == PRIMS
            && self[id].name.trim_start_matches("Mk").starts_with("tuple")
            && !self[id].name.contains('?')
    }

    pub fn primitive(&self, primitive: Primitive) -> Term {
        Term::global(self.primitives[&primitive])
    }

    /// A primitive applied to operands, with its type argument, if any, left unknown.
    pub fn operation<const N: usize>(&self, primitive: Primitive, operands: [Term; N]) -> Term {
        self.call(self.primitives[&primitive], operands)
    }

    /// A global applied to explicit arguments, with the implicit ones before them left unknown.
    pub fn call<const N: usize>(&self, id: GlobalId, operands: [Term; N]) -> Term {
        let implicit = self[id]
            .parameters
            .iter()
            .take_while(|binder| binder.implicit);
        let unknown = implicit.map(|_| Argument::inferred(Term::built(Kind::Unknown)));
        Term::global(id).apply(unknown.chain(operands.map(Argument::explicit)))
    }

    /// The primitive that `term` applies in full, and its explicit operands.
    pub fn as_operation<'t>(&self, term: &'t Term) -> Option<(Primitive, &'t [Argument])> {
        let (id, arguments) = term.call()?;
        let Definition::Primitive(primitive) = self[id].definition else {
            return None;
        };
        let implicit = self[id]
            .parameters
            .iter()
            .filter(|binder| binder.implicit)
            .count();
        (arguments.len() == self[id].parameters.len()).then(|| (primitive, &arguments[implicit..]))
    }

    pub fn data(&self, id: GlobalId) -> Option<&Data> {
        match &self[id].definition {
            Definition::Data(data) => Some(data),
            Definition::Constructor(owner) => self.data(*owner),
            _ => None,
        }
    }

    /// The inductive type that `ty` is an instance of, behind any synonyms and refinements.
    pub fn inductive_head(&self, ty: &Term) -> Option<GlobalId> {
        let (id, _) = self.shape(ty).call()?;
        self.data(id).map(|_| id)
    }

    /// The type that a constructor builds.
    pub fn owner(&self, constructor: GlobalId) -> Option<GlobalId> {
        match self[constructor].definition {
            Definition::Constructor(owner) => Some(owner),
            _ => None,
        }
    }

    /// Whether a value of this inductive type can hold another, perhaps through its siblings.
    pub fn is_recursive_type(&self, id: GlobalId) -> bool {
        let is_sibling = |term: &Term| match *term.kind() {
            Kind::Global(other) => self[other].extent == self[id].extent,
            _ => false,
        };
        let constructors = self.data(id).map_or(&[][..], |data| &data.constructors);
        let mut fields = constructors
            .iter()
            .flat_map(|&constructor| self.fields(constructor));
        fields.any(|field| field.ty.any(&is_sibling))
    }

    /// Whether a type's argument at this position is a type, or a family such as `n:nat -> Type`.
    pub fn takes_type(&self, id: GlobalId, position: usize) -> bool {
        let binder = self[id].parameters.get(position);
        binder.is_some_and(|binder| self.is_sort(&self.flatten(&binder.ty).1.result))
    }

    /// A constructor's parameters, less those of its type.
    pub fn fields(&self, constructor: GlobalId) -> &[Binder] {
        let skipped = self.data(constructor).map_or(0, |data| data.parameters);
        self[constructor]
            .parameters
            .get(skipped..)
            .unwrap_or_default()
    }

    /// Whether values of this type can be equal and yet built differently, as sets and maps can.
    pub fn is_extensional(&self, id: GlobalId) -> bool {
        let is_listed = |row: &(&str, &str)| self.is_from(id, row.0, row.1);
        self.is_built_in(id) && EXTENSIONAL.iter().any(is_listed)
    }

    pub fn is_primitive_type(&self, ty: &Term, primitive: Primitive) -> bool {
        self.as_operation(&self.shape(ty))
            .is_some_and(|found| found.0 == primitive)
    }

    pub fn is_sort(&self, ty: &Term) -> bool {
        matches!(self.shape(ty).kind(), Kind::Sort(Sort::Type | Sort::Eqtype))
    }

    /// The parameters of a function type, through synonyms and nested arrows, and what follows.
    pub fn flatten(&self, ty: &Term) -> (Vec<Binder>, Computation) {
        let (mut parameters, mut outcome) = (Vec::new(), Computation::total(ty.clone()));
        while outcome.is_plain() {
            let mut next = outcome.result.clone();
            while let Some(inner) = self.unfold(&next) {
                next = inner;
            }
            match next.kind() {
                Kind::Arrow(binder, rest) => {
                    parameters.push(binder.clone());
                    outcome = rest.clone();
                }
                Kind::Sort(_) => return (parameters, Computation::total(next)),
                _ => break,
            }
        }
        (parameters, outcome)
    }

    /// Whether `id` is an assumed value or predicate, which tests replace by a stand-in.
    pub fn has_stand_in(&self, id: GlobalId) -> bool {
        let global = &self[id];
        matches!(global.definition, Definition::Assumed)
            && !global.is_lemma()
            && !self.is_abstract_type(id)
    }

    /// An assumed type. With a value among its parameters, it is taken for a predicate.
    pub fn is_abstract_type(&self, id: GlobalId) -> bool {
        let global = &self[id];
        matches!(global.definition, Definition::Assumed)
            && self.is_sort(&global.outcome.result)
            && global
                .parameters
                .iter()
                .all(|binder| self.is_sort(&binder.ty))
    }
}
