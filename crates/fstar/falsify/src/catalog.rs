//! What all tests of one contract need to know of the program.

use elsa::FrozenMap;
use gainsay_base::Integer;
use gainsay_fstar_semantics::evaluate::{Routine, Value};
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Kind, Literal, Term};
use rustc_hash::FxBuildHasher;

use crate::fitting::promises;
use crate::search::Recipe;

pub(crate) struct Catalog<'p> {
    pub program: &'p Program,
    /// The numbers and strings written in the code under test, near which it may change its ways.
    pub numbers: Vec<Integer>,
    pub strings: Vec<Value>,
    recipes: FrozenMap<GlobalId, Vec<Recipe>, FxBuildHasher>,
    /// For an assumed function, what assumed lemmas say of each result.
    promises: Option<FrozenMap<GlobalId, Vec<Routine>, FxBuildHasher>>,
}

impl<'p> Catalog<'p> {
    pub fn new(program: &'p Program, subject: Option<GlobalId>) -> Catalog<'p> {
        let reached = subject.iter().flat_map(|&id| &program.reach(id).globals);
        let mut used: Vec<GlobalId> = reached.copied().collect();
        used.retain(|&id| !program.is_built_in(id));
        used.sort();
        let (mut numbers, mut strings) = (Vec::new(), Vec::new());
        let mut note = |term: &Term| match term.kind() {
            Kind::Literal(Literal::Int(number)) => numbers.push(number.clone()),
            Kind::Literal(text @ (Literal::String(_) | Literal::Char(_))) => {
                strings.push(text.into())
            }
            _ => {}
        };
        for id in used {
            program[id].ty.visit(&mut note);
            if let Definition::Body(body) = &program[id].definition {
                body.visit(&mut note);
            }
        }
        numbers.sort();
        numbers.dedup();
        Catalog {
            program,
            numbers,
            strings,
            recipes: FrozenMap::default(),
            promises: Some(FrozenMap::default()),
        }
    }

    pub fn without_promises(mut self) -> Catalog<'p> {
        self.promises = None;
        self
    }

    /// One for each constructor of a type.
    #[inline]
    pub fn recipes(&self, ty: GlobalId) -> &[Recipe] {
        (self.recipes.get(&ty))
            .unwrap_or_else(|| self.recipes.insert(ty, Recipe::all(self.program, ty)))
    }

    /// Formulas over an assumed function's arguments and its result.
    pub fn promises(&self, function: GlobalId) -> &[Routine] {
        let Some(known) = &self.promises else {
            return &[];
        };
        (known.get(&function))
            .unwrap_or_else(|| known.insert(function, promises(self.program, function)))
    }
}
