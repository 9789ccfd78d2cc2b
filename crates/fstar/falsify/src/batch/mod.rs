//! One run of tests on one thread: small inputs in order, then random ones from several sources.

mod examine;
mod family;
mod sample;

use std::rc::Rc;

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::Branch;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{GlobalId, Program};

use crate::axioms::Axioms;
use crate::catalog::Catalog;
use crate::coverage::{branches, specification};
use crate::maker::Maker;
use crate::pool::Pool;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::{Search, Style};
use crate::tally::{ENOUGH, Ending, Tally};
use crate::target::{Aim, Plan, Target};
use crate::world::{Model, fingerprint};

const LARGEST_SIZE: i64 = 24;
/// Small inputs get a tenth of the tests, and no more than this.
const MOST_SMALL: usize = 200;
/// Some valid inputs, but too few for a verdict, earn this many times the work.
const EXTENSION: u64 = 4;
const QUICK_STEPS: u64 = 200_000;
const WALKING_STEPS: u64 = 60_000;

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub seed: u64,
    pub number: u64,
    pub tests: usize,
    pub sufficient: usize,
    pub steps: u64,
}

struct Batch<'b, 'p> {
    target: &'p Target<'p>,
    axioms: &'p Axioms<'p>,
    makers: &'p [Maker<'p>],
    rig: Rig<'p>,
    /// What earlier waves found.
    earlier: &'b Tally,
    interrupted: &'b dyn Fn() -> bool,
    quota: Quota,
    tally: Tally,
    random: Random,
    pool: Pool,
    /// The buffer for the branches of a run.
    trace: Vec<Branch>,
    /// None until pseudo-random stand-ins have broken an axiom.
    models: Option<Vec<Model>>,
    /// The contract depends on stand-ins, so one input in two worlds makes two tests.
    assumes: bool,
    /// An input failed, and what followed has used up the holes of its search.
    spoiled: bool,
    /// Of the latest new input.
    latest_size: usize,
    /// Searches since one gave a new input.
    idle: u64,
    /// This rises if no input can be judged within it.
    steps_per_input: u64,
    /// These fall when inputs cannot be judged.
    largest_size: i64,
    largest_radius: i64,
}

/// Also says whether it stopped for want of new inputs.
pub(crate) fn run(
    program: &Program,
    id: GlobalId,
    quota: Quota,
    earlier: &Tally,
    interrupted: &dyn Fn() -> bool,
) -> (Tally, bool) {
    let (catalog, target) = (Catalog::new(program, Some(id)), Target::new(program, id));
    let (axioms, makers) = (Axioms::of(program, id), Maker::all(program, id));
    let rig = Rig::new(&catalog, 0, &Model::default());
    let (seed, _) = fingerprint(
        &rig.machine.heap,
        (quota.seed, program[id].name.as_str()),
        &[],
    );
    let mut tally = Tally::default();
    tally.unreached = branches(program, id);
    let conditional = target
        .claims
        .iter()
        .enumerate()
        .filter(|row| row.1.premise.is_some());
    tally.unmet = conditional
        .map(|(index, claim)| (index, claim.span))
        .collect();
    let mut batch = Batch {
        target: &target,
        axioms: &axioms,
        makers: &makers,
        rig,
        earlier,
        interrupted,
        quota,
        tally,
        random: Random::new(seed, quota.number),
        pool: Pool::new(specification(program, id)),
        trace: Vec::new(),
        steps_per_input: STEPS_PER_INPUT,
        models: None,
        assumes: program.assumes(id),
        spoiled: false,
        latest_size: 0,
        idle: 0,
        largest_size: LARGEST_SIZE,
        largest_radius: 1 << 20,
    };
    if quota.number == 0 {
        batch.walk_small();
    }
    batch.sample();
    let dry = batch.is_dry();
    if batch.has_tried_every_instance(dry) {
        batch.tally.ending.get_or_insert(Ending::Exhausted);
    }
    batch.tally.steps = batch.rig.steps;
    (batch.tally, dry)
}

impl<'p> Batch<'_, 'p> {
    fn is_dry(&self) -> bool {
        let patience = if self.tally.valid + self.earlier.valid < ENOUGH {
            20_000
        } else {
            2000
        };
        self.idle > patience
    }

    /// A contract with no parameters but types and units has only a few inputs.
    fn has_tried_every_instance(&self, is_dry: bool) -> bool {
        let program = self.target.program;
        let is_covered =
            |ty| (is_dry && program.is_sort(ty)) || program.is_primitive_type(ty, Primitive::Unit);
        let parameters = &program[self.target.id].parameters;
        !self.assumes
            && self.tally.valid > 0
            && self.unjudged() == 0
            && parameters.iter().all(|binder| is_covered(&binder.ty))
    }

    fn is_done(&self) -> bool {
        let is_short = (1..ENOUGH).contains(&(self.tally.valid + self.earlier.valid));
        let extension = if is_short { EXTENSION } else { 1 };
        self.tally.ending.is_some()
            || self.tally.valid >= self.quota.tests
            || (self.tally.valid >= self.quota.sufficient && self.rig.steps > QUICK_STEPS)
            || self.rig.steps > extension * self.quota.steps
    }

    fn walk_small(&mut self) {
        let limit = (
            (self.quota.tests / 10).min(MOST_SMALL),
            self.rig.steps + WALKING_STEPS,
        );
        let mut next = Some(0);
        while let Some(size) = next {
            next = self
                .walk(Style::exhaustive(size, 3), limit)
                .and_then(|search| search.cut.get());
        }
    }

    /// Tests inputs in order, up to a number of tests and of steps. Gives the search if it ended.
    fn walk(&mut self, style: Style, (tests, steps): (usize, u64)) -> Option<Rc<Search<'p>>> {
        self.rig.enter(0, &Model::default());
        let search = self.target.search(&mut self.rig, style, 0);
        let plan = Plan {
            runs: 1,
            aim: Aim::Nothing,
            hints: &[],
        };
        loop {
            if self.is_done()
                || self.tally.valid >= tests
                || self.rig.steps > steps
                || (self.interrupted)()
            {
                return None;
            }
            self.rig.reset();
            self.rig.steps += 1;
            match self.target.build(&mut self.rig, &search, plan) {
                Ok(Some(words)) => drop(self.examine(&search, &words, true)),
                Ok(None) => {}
                Err(stop) => self.note(stop),
            }
            if self.tally.ending.is_some() || std::mem::take(&mut self.spoiled) {
                return None;
            }
            if !search.backtrack() {
                break;
            }
        }
        self.tally.trouble = search.trouble.take().or(self.tally.trouble.take());
        let is_whole = search.cut.get().is_none() && !search.truncated.get() && !self.assumes;
        if is_whole && self.tally.trouble.is_none() && self.unjudged() == 0 {
            self.tally.ending = Some(Ending::Exhausted);
        }
        Some(search)
    }

    fn unjudged(&self) -> usize {
        self.tally.over_budget + self.tally.undecided
    }
}
