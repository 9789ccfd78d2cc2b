//! Narrowing gives a *family*: arguments that are valid however their remaining holes are filled.
//! Several members of each are tested, at no cost in running the precondition.

use std::rc::Rc;

use gainsay_fstar_semantics::evaluate::*;
use smallvec::SmallVec;

use super::Batch;
use crate::rig::STEPS_PER_INPUT;
use crate::search::{Search, Style};
use crate::target::{Aim, Plan, Words};

/// An edit that takes longer to mend is dropped.
const STEPS_PER_EDIT: u64 = 10_000;
/// How many relations of one input may be tightened in turn.
const TIGHTENINGS: usize = 2;

/// How to look for a family.
pub(super) struct Attempt {
    pub hints: Vec<Word>,
    pub spares: Vec<Word>,
    pub style: Style,
    /// It is built toward a failure.
    pub is_aimed: bool,
    /// How many of its members to test, at most.
    pub members: usize,
}

impl<'p> Batch<'_, 'p> {
    /// Tests a family, and then others like it whose relations are tighter.
    pub(super) fn attempt(&mut self, mut attempt: Attempt) {
        for _ in 0..TIGHTENINGS {
            let Some(hints) = self.test_and_tighten(&attempt) else {
                return;
            };
            attempt = Attempt {
                hints,
                style: Style {
                    patience: 1,
                    ..attempt.style
                },
                is_aimed: false,
                ..attempt
            };
        }
        self.test(&attempt);
    }

    fn test_and_tighten(&mut self, attempt: &Attempt) -> Option<Vec<Word>> {
        let (search, family) = self.test(attempt)?;
        if !search.has_relations() || self.is_done() {
            return None;
        }
        let tighten = |machine: &mut Machine<'p>| search.tightened(machine, &family);
        self.rig.run(&search, STEPS_PER_EDIT, tighten).ok()?
    }

    /// Gives the family and its search, if it had a new member.
    fn test(&mut self, attempt: &Attempt) -> Option<(Rc<Search<'p>>, Words)> {
        let (target, hints) = (self.target, &attempt.hints[..]);
        let aim = self.aim(attempt.is_aimed);
        let search = target.search(&mut self.rig, attempt.style, self.random.bits());
        search.spares.replace(attempt.spares.clone());
        search.renumbers.set(self.random.chance(0.1));
        let plan = Plan {
            runs: 1,
            aim,
            hints,
        };
        let (steps, valid) = (self.rig.steps, self.tally.valid);
        let allowed = if hints.is_empty() {
            STEPS_PER_INPUT
        } else {
            STEPS_PER_EDIT
        };
        let family = self.rig.run(&search, allowed, |machine| {
            search.solve(machine, plan.runs, |machine| {
                target.open(machine, &search, plan)
            })
        });
        self.tally.trouble = search.trouble.take().or(self.tally.trouble.take());
        let family = match family {
            Ok(family) => family?,
            // Running the body on open arguments can take longer than it would on any input.
            Err(Stop::Exhausted) if aim != Aim::Nothing || !hints.is_empty() => return None,
            Err(stop) => {
                self.note(stop);
                return None;
            }
        };
        let is_intact = self.try_family(&search, &family, attempt.members, self.rig.steps - steps);
        (is_intact && self.tally.valid > valid).then_some((search, family))
    }

    fn aim(&mut self, at_failure: bool) -> Aim {
        let claims = &self.target.claims;
        let claim = self.random.below(claims.len().max(1));
        let has_premise = claims
            .get(claim)
            .is_some_and(|claim| claim.premise.is_some());
        match () {
            _ if at_failure => Aim::Failure(claim),
            _ if has_premise && self.random.chance(0.8) => Aim::Premise(claim),
            _ => Aim::Nothing,
        }
    }

    /// Tests members of a family, until they have had several times the work that it took. Says
    /// whether the holes of the search still hold the last member.
    fn try_family(
        &mut self,
        search: &Rc<Search<'p>>,
        family: &[Word],
        members: usize,
        cost: u64,
    ) -> bool {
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
                Ok(()) if self.examine(search, &words, member % 8 < 2 && member < 32) => {
                    repeats = 0
                }
                Ok(()) => repeats += 1,
                Err(stop) => {
                    self.note(stop);
                    return false;
                }
            }
            if std::mem::take(&mut self.spoiled) {
                return false;
            }
            if repeats > 2
                || !has_choices
                || self.is_done()
                || self.rig.steps - start > 12 * cost + 400
            {
                break;
            }
            search.renumbers.set(true);
        }
        true
    }
}
