//! Shrinking. A smaller input is only a hint: the search follows it where the precondition lets it
//! and repairs the rest, so a stored hash or a dependent argument keeps up with what changed.
//!
//! Then all smaller inputs are walked in order of size, as far as a budget allows. The first that
//! fails depends on no seed, and so is the normal form of the bug.

use std::rc::Rc;

use gainsay_base::Diagnostic;
use gainsay_fstar_semantics::evaluate::{Value, Word};
use rustc_hash::FxHashSet;

use crate::axioms::Axioms;
use crate::counterexample::Counterexample;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::{Search, Style};
use crate::simplify::candidates;
use crate::target::{Aim, Failure, Plan, Target, Verdict};
use crate::world::fingerprint;

const EDITING_STEPS: u64 = 20_000_000;
const WALKING_STEPS: u64 = 600_000;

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
    pub interrupted: &'s dyn Fn() -> bool,
}

impl<'p> Shrinker<'_, 'p> {
    pub fn shrink(&mut self, arguments: &[Word], failure: Failure) -> Found {
        let size = fingerprint(&self.rig.machine.heap, (), arguments).1;
        let first = self.found(arguments, (size, u64::MAX, Vec::new()), failure);
        let edited = self.edit(first);
        let walked = self.walk(edited.complexity.0).map(|found| self.edit(found));
        walked
            .filter(|found| found.complexity.0 <= edited.complexity.0)
            .unwrap_or(edited)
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
                    runs: 24,
                    aim: Aim::Nothing,
                    hints: &hints,
                };
                let Ok(Some(words)) = self.target.build(self.rig, &search, plan) else {
                    continue;
                };
                let (print, complexity) = self.measure(&search, &words);
                if complexity < best.complexity
                    && tried.insert((print, complexity.1))
                    && let Some(smaller) = self.confirm(&search, &words, complexity)
                {
                    (best, resume) = (smaller, place);
                    continue 'smaller;
                }
            }
            return best;
        }
    }

    /// The first input that fails, in order of size.
    fn walk(&mut self, largest: usize) -> Option<Found> {
        let limit = self.rig.steps + WALKING_STEPS;
        for size in 1..=largest {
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
                    let built = self.target.build(self.rig, &search, plan);
                    if let Ok(Some(words)) = &built
                        && let (_, complexity) = self.measure(&search, words)
                        && let Some(found) = self.confirm(&search, words, complexity)
                    {
                        return Some(found);
                    }
                    if !search.backtrack() {
                        break;
                    }
                }
            }
        }
        None
    }

    fn measure(&self, search: &Search, words: &[Word]) -> (u64, Complexity) {
        let ((print, size), ranks) = (
            fingerprint(&self.rig.machine.heap, (), words),
            search.ranks.take(),
        );
        let total = ranks
            .iter()
            .fold(0u64, |total, rank| total.saturating_add(*rank));
        (print, (size, total, ranks))
    }

    fn confirm(
        &mut self,
        search: &Rc<Search<'p>>,
        words: &[Word],
        complexity: Complexity,
    ) -> Option<Found> {
        let target = self.target;
        if search.doubtful.get() {
            return None;
        }
        let Ok(Verdict::Fails(failure)) = self.rig.run(search, STEPS_PER_INPUT, |machine| {
            target.judge(machine, words)
        }) else {
            return None;
        };
        let stands = self.rig.run(search, STEPS_PER_INPUT, |machine| {
            target.admits(machine, words)
        }) && self.axioms.broken(self.rig, words).is_none();
        stands.then(|| self.found(words, complexity, *failure))
    }
}
