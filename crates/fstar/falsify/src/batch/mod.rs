//! One run of tests on one thread: small inputs in order, then random ones from several sources.
//!
//! Narrowing gives a *family*: arguments that are valid however their remaining holes are filled.
//! Several members of each are tested, at no cost in running the precondition.

mod examine;

use std::rc::Rc;

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use smallvec::SmallVec;

use crate::axioms::Axioms;
use crate::catalog::Catalog;
use crate::coverage::{Coverage, branches};
use crate::mutate::{Maker, mutant};
use crate::pool::Pool;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::{Search, Style};
use crate::tally::{ENOUGH, Ending, Tally};
use crate::target::{Aim, Plan, Target, Words};
use crate::world::{Model, fingerprint};

const LARGEST_SIZE: i32 = 24;
/// Small inputs get a tenth of the tests, and no more than this.
const MOST_SMALL: usize = 200;
const WALKING_STEPS: u64 = 60_000;
const LARGEST_FAMILY: usize = 96;

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub seed: u64,
    pub number: u64,
    pub tests: usize,
    pub steps: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Fresh,
    /// Fresh, and built toward a failure.
    Aimed,
    Mutant,
    Made,
}

/// Each with its share of the work.
const SOURCES: [(Source, u64); 4] = [
    (Source::Fresh, 6),
    (Source::Aimed, 3),
    (Source::Mutant, 8),
    (Source::Made, 2),
];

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
    coverage: Coverage,
    /// None until pseudo-random stand-ins have broken an axiom.
    models: Option<Vec<Model>>,
    /// The contract depends on stand-ins, so one input in two worlds makes two tests.
    assumes: bool,
    /// An input failed, and what followed has used up the holes of its search.
    spoiled: bool,
    /// Searches since one gave a new input.
    idle: u64,
    /// These fall when inputs cannot be judged.
    largest_size: i32,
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
        pool: Pool::default(),
        coverage: Coverage::new(branches(program, id)),
        models: None,
        assumes: !program.reach(id).assumed.is_empty(),
        spoiled: false,
        idle: 0,
        largest_size: LARGEST_SIZE,
        largest_radius: 1 << 20,
    };
    if quota.number == 0 {
        batch.walk_small();
    }
    batch.sample();
    let dry = batch.is_dry();
    (batch.tally.unreached, batch.tally.steps) = (batch.coverage.unreached, batch.rig.steps);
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

    fn is_done(&self) -> bool {
        self.tally.ending.is_some()
            || self.tally.valid >= self.quota.tests
            || self.rig.steps > self.quota.steps
    }

    fn walk_small(&mut self) {
        let limit = (
            (self.quota.tests / 10).min(MOST_SMALL),
            self.rig.steps + WALKING_STEPS,
        );
        for size in 0.. {
            if self
                .walk(Style::exhaustive(size, 3), limit)
                .is_none_or(|search| !search.cut.get())
            {
                return;
            }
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
        let is_whole = !search.cut.get() && !search.truncated.get() && !self.assumes;
        if is_whole && self.tally.trouble.is_none() && self.unjudged() == 0 {
            self.tally.ending = Some(Ending::Exhausted);
        }
        Some(search)
    }

    fn unjudged(&self) -> usize {
        self.tally.over_budget + self.tally.undecided
    }

    fn sample(&mut self) {
        let (mut spent, mut walked) = ([0u64; SOURCES.len()], self.quota.number > 0);
        for index in 0u64.. {
            if self.is_done() || self.is_dry() || (self.interrupted)() {
                return;
            }
            if self.idle > 100 && !std::mem::replace(&mut walked, true) {
                // New inputs have become rare, so there may be few enough to try them all.
                let steps = self.rig.steps + self.quota.steps / 2;
                self.walk(
                    Style::exhaustive(64, self.quota.tests.max(256) as i64),
                    (usize::MAX, steps),
                );
                continue;
            }
            let is_ready = |&place: &usize| match SOURCES[place].0 {
                Source::Fresh => true,
                Source::Aimed => index >= 16,
                Source::Mutant => index >= 16 && !self.pool.is_empty(),
                Source::Made => index >= 16 && !self.pool.is_empty() && !self.makers.is_empty(),
            };
            let due = (0..SOURCES.len()).filter(is_ready);
            let due = due
                .min_by_key(|&place| spent[place] / SOURCES[place].1)
                .unwrap_or(0);
            let (steps, unjudged) = (self.rig.steps, self.unjudged());
            let largest = self.largest_size.min(2 + index.min(1000) as i32 / 4);
            let mut style = Style::draw(
                largest,
                self.largest_radius.min(4 + index as i64 * index as i64),
                &mut self.random,
            );
            style.extremes &= index >= 20;
            self.idle += 1;
            self.try_source(SOURCES[due].0, style, index);
            spent[due] += self.rig.steps - steps + 1;
            if self.unjudged() > unjudged {
                self.largest_radius = self.largest_radius.min(style.radius / 2).max(16);
                self.largest_size = (self.largest_size - 2).max(6);
            }
        }
    }

    fn try_source(&mut self, source: Source, mut style: Style, index: u64) {
        let model = self
            .models
            .as_ref()
            .and_then(|models| self.random.pick(models));
        self.rig
            .enter(self.random.bits(), &model.cloned().unwrap_or_default());
        let Some(hints) = self.hints(source, &mut style) else {
            return;
        };
        let claim = self.random.below(self.target.claims.len().max(1));
        let has_premise = self
            .target
            .claims
            .get(claim)
            .is_some_and(|claim| claim.premise.is_some());
        let aim = match source {
            Source::Aimed => Aim::Failure(claim),
            _ if has_premise && self.random.chance(0.8) => Aim::Premise(claim),
            _ => Aim::Nothing,
        };
        let search = self.target.search(&mut self.rig, style, self.random.bits());
        search
            .renumbers
            .set(source == Source::Mutant && self.random.chance(0.15));
        let (target, plan, before) = (
            self.target,
            Plan {
                runs: 1,
                aim,
                hints: &hints,
            },
            self.rig.steps,
        );
        let family = self.rig.run(&search, STEPS_PER_INPUT, |machine| {
            search.solve(machine, plan.runs, |machine| {
                target.open(machine, &search, plan)
            })
        });
        self.tally.trouble = search.trouble.take().or(self.tally.trouble.take());
        match family {
            Ok(Some(family)) => {
                // Early on, shapes matter more than their members.
                let members = (1 + index as usize / 24).min(LARGEST_FAMILY);
                self.try_family(&search, &family, members, self.rig.steps - before)
            }
            Ok(None) => {}
            // Running the body on open arguments can take longer than it would on any input.
            Err(Stop::Exhausted) if source != Source::Fresh => {}
            Err(stop) => self.note(stop),
        }
    }

    fn hints(&mut self, source: Source, style: &mut Style) -> Option<Vec<Word>> {
        let random = &mut self.random;
        if matches!(source, Source::Fresh | Source::Aimed) {
            return Some(Vec::new());
        }
        let parent = self.pool.draw(random)?;
        (style.size, style.inner_size) = ([0, 1, 1, 2, 3][random.below(5)], 1);
        let mut hints = match source {
            Source::Made => {
                random
                    .pick(self.makers)?
                    .apply(&mut self.rig, &parent, *style, random)?
            }
            _ => {
                let donor = self.pool.draw(random)?;
                self.rig
                    .import(&mutant(self.rig.world.catalog, &parent, &donor, random))
            }
        };
        for hint in hints
            .iter_mut()
            .filter(|hint| hint.is_number() && random.chance(0.5))
        {
            *hint = Word::UNKNOWN;
        }
        Some(hints)
    }

    /// Tests members of a family, until they have had several times the work that it took.
    fn try_family(&mut self, search: &Rc<Search<'p>>, family: &[Word], members: usize, cost: u64) {
        // Scalars come last, so that they can repeat what is in the structures, and vary alone.
        let heap = &mut self.rig.machine.heap;
        let mut order: SmallVec<[(bool, usize); 8]> = (family.iter().enumerate())
            .map(|(place, &word)| (heap.filled(word).is_integer(), place))
            .collect();
        order.sort_unstable();
        let split = order
            .iter()
            .position(|row| row.0)
            .unwrap_or(order.len().saturating_sub(1));
        let (whole, mut tail) = ((search.mark(heap), 0, 0), None);
        let (mut words, mut repeats, start) = (Words::from_slice(family), 0, self.rig.steps);
        for member in 0..members {
            let (mark, first, seen) = tail
                .filter(|_| repeats == 0 && member % 8 != 0)
                .unwrap_or(whole);
            let built = self.rig.run(search, STEPS_PER_INPUT, |machine| {
                search.undo(&mut machine.heap, mark);
                search.seen.borrow_mut().truncate(seen);
                for (turn, &(_, place)) in order.iter().enumerate().skip(first) {
                    if turn == split {
                        tail = Some((
                            search.mark(&machine.heap),
                            split,
                            search.seen.borrow().len(),
                        ));
                    }
                    words[place] = machine.complete(family[place])?;
                }
                Ok(())
            });
            let has_choices = search.mark(&self.rig.machine.heap).choices > whole.0.choices;
            match built {
                Ok(()) if self.examine(search, &words, member == 0) => repeats = 0,
                Ok(()) => repeats += 1,
                Err(stop) => return self.note(stop),
            }
            if std::mem::take(&mut self.spoiled)
                || repeats > 2
                || !has_choices
                || self.is_done()
                || self.rig.steps - start > 12 * cost + 400
            {
                return;
            }
            search.renumbers.set(true);
        }
    }
}
