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
    /// The fewest steps, and at least one, to where the mask is settled and every step may recur.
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

#[cfg(test)]
mod tests {
    use gainsay_base::Random;

    use super::*;

    const STATES: usize = 3;

    fn formula(tableau: &mut Tableau, random: &mut Random, depth: usize) -> Formula {
        let form = if depth == 0 { 3 } else { random.below(3) };
        let mut inner = || formula(tableau, random, depth - 1);
        match form {
            0 => inner().implies(inner()),
            1 | 2 => {
                let body = inner();
                [Tableau::always, Tableau::eventually][form - 1](tableau, body).unwrap()
            }
            _ => Formula::Steps(tableau.steps.iter().map(|_| random.chance(0.6)).collect()),
        }
    }

    /// By the definitions, at one position of the behaviour that repeats `path[back..]` for ever.
    fn holds(
        tableau: &Tableau,
        formula: &Formula,
        (path, back): (&[usize], usize),
        at: usize,
    ) -> bool {
        let holds = |formula, at| holds(tableau, formula, (path, back), at);
        match formula {
            Formula::Steps(truths) => truths[path[at]],
            Formula::Not(inner) => !holds(inner, at),
            Formula::All(parts) => parts.iter().all(|part| holds(part, at)),
            Formula::Always(number) => {
                (at.min(back)..path.len()).all(|later| holds(&tableau.bodies[*number], later))
            }
        }
    }

    fn is_met_by_a_lasso(tableau: &Tableau, formula: &Formula, path: &mut Vec<usize>) -> bool {
        let state = path.last().map_or(0, |step| tableau.steps[*step].1);
        let mut backs = (0..path.len()).filter(|back| tableau.steps[path[*back]].0 == state);
        if backs.any(|back| holds(tableau, formula, (path, back), 0)) {
            return true;
        }
        let mut onward = (0..tableau.steps.len()).filter(|step| tableau.steps[*step].0 == state);
        path.len() < 7
            && onward.any(|step| {
                path.push(step);
                let is_met = is_met_by_a_lasso(tableau, formula, path);
                path.pop();
                is_met
            })
    }

    #[test]
    fn a_formula_has_a_behaviour_exactly_if_a_short_lasso_meets_it() {
        let mut met = 0;
        for seed in 0..400 {
            let random = &mut Random::new(seed, 0);
            let mut steps = Vec::from_iter((0..STATES * STATES).map(|n| (n / STATES, n % STATES)));
            steps.retain(|(from, to)| from == to || random.chance(0.5));
            let mut tableau = Tableau::new(steps);
            let formula = formula(&mut tableau, random, 4).negated();
            let all = tableau
                .beginnings(|_| true, &mut Budget::new(100_000))
                .unwrap();
            let is_met = all.iter().any(|it| it.state == 0 && formula.holds_of(it));
            assert_eq!(
                is_met,
                is_met_by_a_lasso(&tableau, &formula, &mut Vec::new()),
                "{seed}"
            );
            met += usize::from(is_met);
        }
        assert!((100..300).contains(&met), "{met}");
    }
}
