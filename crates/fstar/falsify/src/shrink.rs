//! Shrinking. A smaller input is only a hint: the search follows it where the precondition lets it
//! and repairs the rest, so a stored hash or a dependent argument keeps up with what changed.
//!
//! Then all smaller inputs are walked in order of size, as far as a budget allows. The first that
//! fails depends on no seed, and so is the normal form of the bug. Where the walk does not get that
//! far, random edits lead on from the local minimum.

use std::rc::Rc;

use gainsay_base::{Diagnostic, Random};
use gainsay_fstar_semantics::evaluate::{Value, Word};
use rustc_hash::FxHashSet;

use crate::axioms::Axioms;
use crate::counterexample::Counterexample;
use crate::mutate::mutant;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::{Search, Style};
use crate::simplify::{candidates, random_cut};
use crate::target::{Aim, Failure, Plan, Target, Verdict};
use crate::totality::are_total;
use crate::world::fingerprint;

const EDITING_STEPS: u64 = 10_000_000;
const WALKING_STEPS: u64 = 1_000_000;
/// Since the last success.
const ROAMING_STEPS: u64 = 1_500_000;

/// After a number has shrunk, this many of the edits before that one are tried again. Repeating the
/// timid one alone would move the number by one at a time.
const BOLDER_EDITS: usize = 16;

/// Less is simpler: the size, then the sum of the ranks of the choices, then the ranks.
type Complexity = (usize, u64, Vec<u64>);

pub(crate) struct Found {
    arguments: Vec<Value>,
    complexity: Complexity,
    pub counterexample: Counterexample,
    pub cause: Diagnostic,
}

pub(crate) struct Shrinker<'s, 'p> {
    pub rig: &'s mut Rig<'p>,
    pub target: &'p Target<'p>,
    pub axioms: &'p Axioms<'p>,
    pub steps_per_input: u64,
    pub interrupted: &'s dyn Fn() -> bool,
}

impl<'p> Shrinker<'_, 'p> {
    pub fn shrink(&mut self, arguments: &[Word], failure: Failure) -> Found {
        let size = fingerprint(&self.rig.machine.heap, (), arguments).1;
        let first = self.found(arguments, (size, u64::MAX, Vec::new()), failure);
        let edited = self.edit(first);
        match self.walk(edited.complexity.0) {
            Some(least) => self.edit(least),
            None => self.roam(edited),
        }
    }

    fn found(&mut self, arguments: &[Word], complexity: Complexity, failure: Failure) -> Found {
        Found {
            arguments: self.rig.export(arguments),
            complexity,
            counterexample: Counterexample::new(self.rig, self.target, arguments, failure.result),
            cause: failure.cause,
        }
    }

    /// Takes edits that keep the failure, until none does.
    fn edit(&mut self, mut best: Found) -> Found {
        let (limit, mut tried) = (self.rig.steps + EDITING_STEPS, FxHashSet::default());
        let (mut resume, mut unchanged) = (0, Some(best.arguments.clone()));
        'smaller: loop {
            // Edits that failed before the last success are likely to fail again, so they come last.
            let all = || candidates(self.target.program, &best.arguments).enumerate();
            let edits = all().skip(resume).chain(all().take(resume));
            for (place, hints) in unchanged
                .take()
                .map(|same| (0, same))
                .into_iter()
                .chain(edits)
            {
                if self.rig.steps > limit || (self.interrupted)() {
                    break;
                }
                self.rig.reset();
                let hints = self.rig.import(&hints);
                let search = self.target.search(self.rig, Style::SIMPLEST, 0);
                let plan = Plan {
                    runs: 12,
                    aim: Aim::Nothing,
                    hints: &hints,
                };
                let is_smaller = |print, complexity: &Complexity| {
                    *complexity < best.complexity && tried.insert((print, complexity.1))
                };
                if let Some(smaller) = self.attempt(&search, plan, is_smaller) {
                    let only_scalars = smaller.complexity.0 == best.complexity.0;
                    resume = place.saturating_sub(if only_scalars { BOLDER_EDITS } else { 0 });
                    best = smaller;
                    continue 'smaller;
                }
            }
            return best;
        }
    }

    /// The first input that fails, in order of size.
    fn walk(&mut self, largest: usize) -> Option<Found> {
        let limit = self.rig.steps + WALKING_STEPS;
        let mut next = Some(0);
        while let Some(size) = next.take().filter(|&size| size <= largest) {
            for claim in 0..self.target.claims.len().max(1) {
                let search = self.target.search(self.rig, Style::exhaustive(size, 4), 0);
                let plan = Plan {
                    runs: 1,
                    aim: Aim::OnlyFailure(claim),
                    hints: &[],
                };
                loop {
                    if self.rig.steps > limit || (self.interrupted)() {
                        return None;
                    }
                    self.rig.reset();
                    self.rig.steps += 1;
                    if let Some(found) =
                        self.attempt(&search, plan, |_, (size, ..)| *size <= largest)
                    {
                        return Some(found);
                    }
                    if !search.backtrack() {
                        break;
                    }
                }
                next = next.into_iter().chain(search.cut.get()).min();
            }
        }
        None
    }

    /// Wanders among failing inputs that are hardly larger than the best, with their integers
    /// solved anew for the failure.
    fn roam(&mut self, mut best: Found) -> Found {
        let (mut random, mut current) = (Random::new(0, 0), best.arguments.clone());
        let mut limit = self.rig.steps + ROAMING_STEPS;
        while self.rig.steps < limit && !(self.interrupted)() {
            let (catalog, room) = (
                self.rig.world.catalog,
                best.complexity.0 + best.complexity.0 / 4,
            );
            let mut hints = current.clone();
            if random.chance(0.7) {
                hints = mutant(catalog, &hints, &current, &mut random);
            }
            if random.chance(0.7) {
                hints = random_cut(catalog.program, &hints, &mut random);
            }
            self.rig.reset();
            let hints = self.rig.import(&hints);
            let style = Style {
                inner_size: 0,
                patience: 12,
                reuse: 0.5,
                ..Style::random(random.below(2) as i32, 3)
            };
            let search = self.target.search(self.rig, style, random.bits());
            search.renumbers.set(random.chance(0.5));
            let claim = random.below(self.target.claims.len().max(1));
            let aim = if random.chance(0.5) {
                Aim::OnlyFailure(claim)
            } else {
                Aim::Nothing
            };
            let plan = Plan {
                runs: 1,
                aim,
                hints: &hints,
            };
            let Some(mut found) = self.attempt(&search, plan, |_, (size, ..)| *size <= room) else {
                continue;
            };
            current = found.arguments.clone();
            if found.complexity.0 < best.complexity.0 {
                found.complexity.1 = u64::MAX;
                best = self.edit(found);
                (current, limit) = (best.arguments.clone(), self.rig.steps + ROAMING_STEPS);
            }
        }
        best
    }

    /// Builds an input, and gives it if it is wanted and is beyond doubt a counterexample.
    fn attempt(
        &mut self,
        search: &Rc<Search<'p>>,
        plan: Plan,
        is_wanted: impl FnOnce(u64, &Complexity) -> bool,
    ) -> Option<Found> {
        let target = self.target;
        let words = target.build(self.rig, search, plan).ok()??;
        let ((print, size), ranks) = (
            fingerprint(&self.rig.machine.heap, (), &words),
            search.ranks.take(),
        );
        let total = ranks
            .iter()
            .fold(0u64, |total, rank| total.saturating_add(*rank));
        let complexity = (size, total, ranks);
        if search.doubtful.get() || !is_wanted(print, &complexity) {
            return None;
        }
        let verdict = self.rig.run(search, self.steps_per_input, |machine| {
            target.judge(machine, &words)
        });
        let Ok(Verdict::Fails(failure)) = verdict else {
            return None;
        };
        let stands = self.rig.run(search, STEPS_PER_INPUT, |machine| {
            target.admits(machine, &words)
        }) && are_total(self.rig, &words)
            && self.axioms.broken(self.rig, &words).is_none();
        stands.then(|| self.found(&words, complexity, *failure))
    }
}
