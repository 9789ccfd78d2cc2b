//! What all tests of one contract need to know of the program.

use std::cell::OnceCell;

use gainsay_base::Integer;
use gainsay_fstar_semantics::evaluate::{Routine, Value};
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Kind, Literal, Term};
use rustc_hash::FxHashMap;

use crate::fitting::promises;
use crate::search::Recipe;

pub(crate) struct Catalog<'p> {
    pub program: &'p Program,
    /// The numbers and strings written in the code under test, near which it may change its ways.
    pub numbers: Vec<Integer>,
    pub strings: Vec<Value>,
    recipes: FxHashMap<GlobalId, OnceCell<Vec<Recipe>>>,
    /// For an assumed function, what assumed lemmas say of each result.
    promises: FxHashMap<GlobalId, OnceCell<Vec<Routine>>>,
}

impl<'p> Catalog<'p> {
    pub fn new(program: &'p Program, subject: Option<GlobalId>) -> Catalog<'p> {
        let reached = subject.iter().flat_map(|&id| &program.reach(id).globals);
        let mut used: Vec<GlobalId> = reached.copied().collect();
        used.retain(|&id| !program.module(program[id].module).built_in);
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
        let is_type = |id: &GlobalId| matches!(program[*id].definition, Definition::Data(_));
        let assumed = program.all().filter(|&id| program.has_stand_in(id));
        Catalog {
            program,
            numbers,
            strings,
            recipes: (program.all().filter(is_type))
                .map(|id| (id, OnceCell::new()))
                .collect(),
            promises: assumed.map(|id| (id, OnceCell::new())).collect(),
        }
    }

    pub fn without_promises(mut self) -> Catalog<'p> {
        self.promises.clear();
        self
    }

    /// One for each constructor of a type.
    #[inline]
    pub fn recipes(&self, ty: GlobalId) -> &[Recipe] {
        (self.recipes.get(&ty)).map_or(&[], |cell| {
            cell.get_or_init(|| Recipe::all(self.program, ty))
        })
    }

    /// Formulas over an assumed function's arguments and its result.
    pub fn promises(&self, function: GlobalId) -> &[Routine] {
        (self.promises.get(&function)).map_or(&[], |cell| {
            cell.get_or_init(|| promises(self.program, function))
        })
    }
}
