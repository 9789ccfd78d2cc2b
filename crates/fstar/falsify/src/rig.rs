//! A machine in a world, with a count of the work that it has done.

use std::rc::Rc;

use gainsay_base::Budget;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::program::Program;
use gainsay_fstar_semantics::term::Term;

use crate::catalog::Catalog;
use crate::search::{Search, Style};
use crate::world::{Model, World};

/// The steps that building one input may take, and as many for judging it.
pub(crate) const STEPS_PER_INPUT: u64 = 150_000;

/// Starting a search takes about as long as this many calls.
const STEPS_PER_SEARCH: u64 = 20;

pub(crate) struct Rig<'p> {
    pub machine: Machine<'p>,
    pub world: Rc<World<'p>>,
    /// The steps of all searches that have ended.
    pub steps: u64,
}

impl<'p> Rig<'p> {
    pub fn new(catalog: &'p Catalog<'p>, seed: u64, model: &Model) -> Rig<'p> {
        let world = World::new(catalog, seed, model);
        Rig {
            machine: Machine::new(catalog.program, Search::new(&world, Style::SIMPLEST, 0)),
            world,
            steps: 0,
        }
    }

    /// Frees all words, and moves to another world.
    pub fn enter(&mut self, seed: u64, model: &Model) {
        self.machine.reset();
        self.world = World::new(self.world.catalog, seed, model);
    }

    /// Frees all words.
    pub fn reset(&mut self) {
        self.machine.reset();
        self.world.forget();
    }

    pub fn import(&mut self, values: &[Value]) -> Vec<Word> {
        values
            .iter()
            .map(|value| self.machine.heap.import(value))
            .collect()
    }

    /// What cannot be exported within the budget of one input is `Unknown`.
    pub fn export(&mut self, words: &[Word]) -> Vec<Value> {
        self.machine.budget = Budget::new(STEPS_PER_INPUT);
        words
            .iter()
            .map(|&word| self.machine.export(word).unwrap_or_default())
            .collect()
    }

    /// Runs `work` within a budget, with `search` for an oracle. Its holes stay open for more work.
    #[inline]
    pub fn run<T>(
        &mut self,
        search: &Rc<Search<'p>>,
        steps: u64,
        work: impl FnOnce(&mut Machine<'p>) -> T,
    ) -> T {
        self.machine.oracle = search.clone();
        self.machine.budget = Budget::new(steps);
        let result = work(&mut self.machine);
        self.steps += steps - self.machine.budget.left();
        result
    }

    /// A search in this world. It takes over from all earlier ones, whose holes must be dropped.
    pub fn search(&mut self, style: Style, seed: u64) -> Rc<Search<'p>> {
        self.steps += STEPS_PER_SEARCH;
        Search::new(&self.world, style, seed)
    }
}

/// The value of a closed term, with stand-ins for what is assumed. No precondition is checked.
pub fn evaluate(program: &Program, term: &Term, seed: u64, budget: Budget) -> Evaluated {
    let (catalog, routine) = (
        Catalog::new(program, None),
        Routine::new(program, &[], term),
    );
    let mut machine = Rig::new(&catalog, seed, &Model::default()).machine;
    machine.budget = budget;
    let word = machine.run(&routine, &[], Hope::Any)?;
    machine.budget = budget;
    machine.export(word)
}
