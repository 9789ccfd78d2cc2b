//! Judges one complete input, and acts on the verdict.

use std::rc::Rc;

use gainsay_base::{Diagnostic, Random};
use gainsay_fstar_semantics::evaluate::{Stop, Word};

use super::Batch;
use crate::byproducts::byproducts;
use crate::fitting::models;
use crate::pool::Kept;
use crate::rig::STEPS_PER_INPUT;
use crate::search::Search;
use crate::shrink::Shrinker;
use crate::tally::{Ending, Outcome};
use crate::target::{Failure, Verdict, decide};
use crate::totality::are_total;
use crate::world::fingerprint;

/// What a failure that is dismissed counts for.
const STEPS_PER_DISMISSAL: u64 = 40_000;

impl<'p> Batch<'_, 'p> {
    pub(super) fn note(&mut self, stop: Stop) {
        match stop {
            Stop::Unsupported(reason) => self.tally.ending = Some(Ending::Unsupported(*reason)),
            Stop::Exhausted
                if self.tally.valid == 0
                    && self.steps_per_input == STEPS_PER_INPUT
                    && self.tally.over_budget >= 2 =>
            {
                (self.steps_per_input, self.tally.over_budget) = (8 * STEPS_PER_INPUT, 0);
            }
            Stop::Exhausted => self.tally.over_budget += 1,
            Stop::Undecided => self.tally.undecided += 1,
            Stop::Rejected | Stop::Fault(_) => {}
        }
    }

    /// Says whether the input is new and valid. Only a `candidate` may be kept for mutation.
    pub(super) fn examine(
        &mut self,
        search: &Rc<Search<'p>>,
        words: &[Word],
        candidate: bool,
    ) -> bool {
        // With no arguments, each world counts as an input.
        let is_closed = words.iter().all(|&word| word == Word::UNIT);
        let salt = if is_closed && self.assumes {
            self.rig.world.seed
        } else {
            0
        };
        let (print, size) = fingerprint(&self.rig.machine.heap, salt, words);
        let is_old = self.earlier.inputs.contains_key(&print);
        let is_known = is_old || self.tally.inputs.contains_key(&print);
        if is_known && !self.assumes && !(candidate && self.pool.is_empty()) {
            return false;
        }
        let is_traced = candidate || !self.tally.unreached.is_empty();
        self.trace.clear();
        self.rig.machine.trace = is_traced.then(|| std::mem::take(&mut self.trace));
        let start = self.rig.machine.heap.end();
        // The only input there is can have the whole allowance.
        let steps = self.steps_per_input * if is_closed && !self.assumes { 100 } else { 1 };
        let target = self.target;
        let verdict = self
            .rig
            .run(search, steps, |machine| target.judge(machine, words));
        if let Some(trace) = self.rig.machine.trace.take() {
            self.tally
                .unreached
                .retain(|branch| !trace.contains(&branch.0));
            self.trace = trace;
        }
        let valid = Outcome::Valid {
            size: size as u32,
            doubtful: search.doubtful.get(),
        };
        let outcome = match verdict {
            Ok(Verdict::Holds(all)) if self.meets_a_premise(search, &all) => valid,
            Ok(Verdict::Holds(_)) => {
                self.tally.vacuous += 1;
                Outcome::Void
            }
            Ok(Verdict::Fails(failure)) => {
                self.weigh(search, words, *failure);
                let failed = matches!(self.tally.ending, Some(Ending::Failed(..)));
                self.tally
                    .record(print, if failed { valid } else { Outcome::Void });
                self.spoiled = true;
                return false;
            }
            Err(stop) => {
                self.note(stop);
                Outcome::Void
            }
        };
        if candidate && matches!(outcome, Outcome::Valid { .. }) {
            let keep = |random: &mut Random| Kept {
                byproducts: byproducts(&self.rig.machine, words, start, random),
                arguments: self.rig.export(words),
                size,
            };
            self.pool.offer(size, &self.trace, &mut self.random, keep);
        }
        let is_new = !is_old && self.tally.record(print, outcome);
        if is_new {
            (self.idle, self.latest_size) = (0, size);
        }
        is_new
    }

    /// Whether the postcondition says anything of these arguments and this result.
    #[inline]
    fn meets_a_premise(&mut self, search: &Rc<Search<'p>>, words: &[Word]) -> bool {
        let claims = &self.target.claims;
        let mut meets = |claim: usize| {
            claims[claim].premise.as_ref().is_none_or(|premise| {
                let verdict = self.rig.run(search, STEPS_PER_INPUT, |machine| {
                    decide(machine, premise, words)
                });
                matches!(verdict, Ok((true, _)))
            })
        };
        self.tally.unmet.retain(|claim| !meets(claim.0));
        claims.is_empty()
            || claims.iter().any(|claim| !claim.is_conditional)
            || (0..claims.len()).any(meets)
    }

    /// Ends the tests with a counterexample, unless the failure is open to doubt.
    fn weigh(&mut self, search: &Rc<Search<'p>>, words: &[Word], failure: Failure) {
        let target = self.target;
        if !are_total(&mut self.rig, words) {
            return;
        }
        let is_valid = !search.doubtful.get()
            && self.rig.run(search, STEPS_PER_INPUT, |machine| {
                target.admits(machine, words)
            });
        let doubt = if !is_valid {
            "its precondition has a quantifier that could only be sampled".into()
        } else if let Some(axiom) = self.axioms.broken(&mut self.rig, words) {
            // A hash that collides in a world of small numbers says nothing against other worlds.
            if !self.rig.world.scatters() || self.refit() {
                return;
            }
            format!(
                "no stand-ins were found that meet the assumed lemma `{}`",
                target.program[axiom].name
            )
        } else {
            let (axioms, interrupted) = (self.axioms, self.interrupted);
            let found = Shrinker {
                rig: &mut self.rig,
                target,
                axioms,
                steps_per_input: self.steps_per_input,
                interrupted,
            }
            .shrink(words, failure);
            self.tally.ending = Some(Ending::Failed(found.counterexample, found.cause));
            return;
        };
        self.rig.steps += STEPS_PER_DISMISSAL;
        let message = format!("an input seems to fail, but {doubt}");
        self.tally.dismissal = Some(Diagnostic::error(failure.cause.span, message));
    }

    /// Leaves the present model, which broke an axiom. Says whether there are others.
    fn refit(&mut self) -> bool {
        let (broken, steps) = (self.rig.world.model.clone(), self.rig.steps);
        let fitted = self
            .models
            .get_or_insert_with(|| models(&mut self.rig, self.axioms));
        fitted.retain(|model| *model != broken);
        // Fitting has a budget of its own.
        self.rig.steps = steps;
        self.tally.fitted = true;
        !fitted.is_empty()
    }
}
