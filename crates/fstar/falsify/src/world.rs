//! A world is one seeded choice of stand-ins for everything that a program assumes.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use gainsay_base::{Budget, Integer};
use gainsay_fstar_semantics::evaluate::{Checks, Evaluated, Hope, Machine, Routine, Value};
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Kind, Literal, Term};
use rustc_hash::FxHashMap;

use crate::search::{Recipe, Search, Style};

/// What all worlds of one test run share.
pub(crate) struct Catalog<'p> {
    pub program: &'p Program,
    /// The numbers and strings written in the code under test, near which it may change its ways.
    pub numbers: Vec<Integer>,
    pub strings: Vec<Value>,
    recipes: RefCell<FxHashMap<GlobalId, Rc<Recipe>>>,
}

/// One use of a stand-in.
#[derive(Clone)]
pub struct Call {
    pub function: GlobalId,
    pub arguments: Vec<Value>,
    pub result: Value,
}

impl Call {
    pub fn gave(&self, value: &Value) -> bool {
        let [own, other] =
            [&self.result, value].map(|value| fingerprint((), std::slice::from_ref(value)));
        own == other
    }
}

pub(crate) struct World<'c> {
    pub catalog: &'c Catalog<'c>,
    pub seed: u64,
    pub calls: RefCell<Vec<Call>>,
    results: RefCell<FxHashMap<u64, Value>>,
}

impl<'p> Catalog<'p> {
    pub fn new(program: &'p Program, subject: Option<GlobalId>) -> Catalog<'p> {
        let mut used: Vec<GlobalId> = subject
            .iter()
            .flat_map(|&id| &program.reach(id).globals)
            .copied()
            .collect();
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
        Catalog {
            program,
            numbers,
            strings,
            recipes: RefCell::default(),
        }
    }

    pub fn recipe(&self, constructor: GlobalId) -> Rc<Recipe> {
        let mut recipes = self.recipes.borrow_mut();
        recipes
            .entry(constructor)
            .or_insert_with(|| Recipe::new(self.program, constructor).into())
            .clone()
    }
}

/// A number that tells complete values apart, and is the same on every run.
pub(crate) fn fingerprint(salt: impl Hash, values: &[Value]) -> u64 {
    let mut state =
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().build_hasher();
    salt.hash(&mut state);
    values.iter().for_each(|value| value.digest(&mut state));
    state.finish()
}

impl<'c> World<'c> {
    pub fn new(catalog: &'c Catalog<'c>, seed: u64) -> World<'c> {
        World {
            catalog,
            seed,
            calls: RefCell::default(),
            results: RefCell::default(),
        }
    }

    /// In every other world an assumed function scatters its integers, as a hash would.
    pub fn scatters(&self) -> bool {
        self.seed.is_multiple_of(2)
    }

    pub fn stand_in(
        &self,
        machine: &mut Machine,
        function: GlobalId,
        arguments: Vec<Value>,
        ty: &Value,
    ) -> Evaluated {
        let name = machine.program[function].name.as_str();
        let key = fingerprint(
            (
                self.seed,
                name,
                machine
                    .program
                    .module(machine.program[function].module)
                    .name
                    .as_str(),
            ),
            &arguments,
        );
        if let Some(known) = self.results.borrow().get(&key) {
            return Ok(known.clone());
        }
        let style = if arguments.is_empty() {
            Style {
                scatter_abstract: true,
                ..Style::random(4, 6)
            }
        } else {
            Style::scattered(self.scatters())
        };
        let result = Search::new(self, style, key).invent(machine, ty)?;
        self.results.borrow_mut().insert(key, result.clone());
        self.calls.borrow_mut().push(Call {
            function,
            arguments,
            result: result.clone(),
        });
        Ok(result)
    }

    /// Runs `work` on complete values, with calls checked, and charges `budget`.
    pub fn run<T>(
        &self,
        budget: &mut Budget,
        checks: Checks,
        work: impl FnOnce(&mut Machine) -> T,
    ) -> T {
        let oracle = Search::new(self, Style::SIMPLEST, self.seed);
        let mut machine = Machine::new(self.catalog.program, &oracle, *budget);
        machine.checks = checks;
        let result = work(&mut machine);
        *budget = machine.budget;
        result
    }
}

/// The value of a closed term, with stand-ins for what is assumed. No precondition is checked.
pub fn evaluate(program: &Program, term: &Term, seed: u64, mut budget: Budget) -> Evaluated {
    let catalog = Catalog::new(program, None);
    let routine = Routine::new(program, &[], term);
    World::new(&catalog, seed).run(&mut budget, Checks::Off, |machine| {
        machine.run(&routine, &[], Hope::Any)
    })
}
