//! Decides formulas of `[]` and `<>` on a graph of at most 64 states.
//!
//! At each position of a behaviour, a *mask* says which of the `[]` subformulas hold. Once one
//! holds it stays so, and so the mask settles. The settled masks come from the graph's strongly
//! connected parts, and every earlier one follows from the step and the mask after it.

use std::collections::VecDeque;

use gainsay_base::Budget;
use rustc_hash::FxHashSet;

type Mask = u64;

#[derive(Clone)]
pub enum Formula {
    /// A state predicate or an action: its truth on each step.
    Steps(Vec<bool>),
    Not(Box<Formula>),
    All(Vec<Formula>),
    /// One of the tableau's `[]` subformulas, by its number.
    Always(usize),
}

pub struct Tableau {
    /// Where each step starts and ends. Every state has a stuttering step.
    pub steps: Vec<(usize, usize)>,
    /// What stands under each `[]`. Each mentions only those before it.
    bodies: Vec<Formula>,
}

/// The behaviours that begin with one step and have one mask there.
pub struct Beginning {
    step: usize,
    mask: Mask,
    pub state: usize,
    /// The fewest steps until the mask is settled, the first one included.
    pub length: usize,
}

impl Formula {
    pub fn negated(self) -> Formula {
        Formula::Not(Box::new(self))
    }

    pub fn any(parts: impl IntoIterator<Item = Formula>) -> Formula {
        Formula::All(parts.into_iter().map(Formula::negated).collect()).negated()
    }

    pub fn implies(self, other: Formula) -> Formula {
        Formula::any([self.negated(), other])
    }

    pub fn holds_of(&self, beginning: &Beginning) -> bool {
        self.holds(beginning.step, beginning.mask)
    }

    fn holds(&self, step: usize, mask: Mask) -> bool {
        match self {
            Formula::Steps(truths) => truths[step],
            Formula::Not(inner) => !inner.holds(step, mask),
            Formula::All(parts) => parts.iter().all(|part| part.holds(step, mask)),
            Formula::Always(number) => mask >> number & 1 == 1,
        }
    }
}

impl Tableau {
    pub fn new(steps: Vec<(usize, usize)>) -> Tableau {
        Tableau {
            steps,
            bodies: Vec::new(),
        }
    }

    /// None if a mask has no room for it.
    pub fn always(&mut self, body: Formula) -> Option<Formula> {
        let number = self.bodies.len();
        self.bodies.push(body);
        (number < Mask::BITS as usize).then_some(Formula::Always(number))
    }

    pub fn eventually(&mut self, body: Formula) -> Option<Formula> {
        Some(self.always(body.negated())?.negated())
    }

    /// How the behaviours begin that, from some point on, take only steps that `may_recur`.
    /// The shortest come first.
    pub fn beginnings(
        &self,
        may_recur: impl Fn((usize, usize)) -> bool,
        budget: &mut Budget,
    ) -> Option<Vec<Beginning>> {
        let recurring = (0..self.steps.len()).filter(|&step| may_recur(self.steps[step]));
        let mut seen = FxHashSet::default();
        self.settle(recurring.collect(), (0, 0), &mut seen, budget)?;
        let mut queue = VecDeque::from_iter(seen.iter().map(|&(state, mask)| (state, mask, 0)));
        let mut beginnings = Vec::new();
        while let Some((target, later, length)) = queue.pop_front() {
            budget.spend(1).ok()?;
            for (step, &(state, end)) in self.steps.iter().enumerate() {
                if end != target {
                    continue;
                }
                let (mask, length) = (self.mask_before(step, later), length + 1);
                beginnings.push(Beginning {
                    step,
                    mask,
                    state,
                    length,
                });
                if seen.insert((state, mask)) {
                    queue.push_back((state, mask, length));
                }
            }
        }
        Some(beginnings)
    }

    fn mask_before(&self, step: usize, later: Mask) -> Mask {
        let bodies = self.bodies.iter().enumerate();
        bodies.fold(0, |mask, (number, body)| {
            mask | later & Mask::from(body.holds(step, mask)) << number
        })
    }

    /// Adds each state with each mask that a behaviour can keep for ever while it takes only these
    /// steps. The first `decided` bits are given: `steps` bears out those that are set.
    fn settle(
        &self,
        steps: Vec<usize>,
        (mask, decided): (Mask, usize),
        settled: &mut FxHashSet<(usize, Mask)>,
        budget: &mut Budget,
    ) -> Option<()> {
        budget.spend(1).ok()?;
        for cycle in self.components(&steps) {
            let is_borne_out = |(number, body): (usize, &Formula)| {
                mask >> number & 1 == 1 || cycle.iter().any(|&step| !body.holds(step, mask))
            };
            if !self.bodies[..decided].iter().enumerate().all(is_borne_out) {
                continue;
            }
            let Some(body) = self.bodies.get(decided) else {
                settled.extend(cycle.iter().map(|&step| (self.steps[step].0, mask)));
                continue;
            };
            let keeping = cycle.iter().copied().filter(|&step| body.holds(step, mask));
            let with = (mask | 1 << decided, decided + 1);
            self.settle(keeping.collect(), with, settled, budget)?;
            self.settle(cycle, (mask, decided + 1), settled, budget)?;
        }
        Some(())
    }

    /// The steps within each strongly connected part.
    fn components(&self, steps: &[usize]) -> Vec<Vec<usize>> {
        let mut reaches: [u64; 64] = std::array::from_fn(|state| 1 << state);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &(from, to) in steps.iter().map(|&step| &self.steps[step]) {
                has_grown |= reaches[to] & !reaches[from] != 0;
                reaches[from] |= reaches[to];
            }
        }
        // Two states reach each other exactly if they reach the same states.
        let part = |step: &usize| reaches[self.steps[*step].0];
        let mut inner = steps.to_vec();
        inner.retain(|step| part(step) == reaches[self.steps[*step].1]);
        inner.sort_by_key(part);
        let parts = inner.chunk_by(|a, b| part(a) == part(b));
        parts.map(<[usize]>::to_vec).collect()
    }
}
