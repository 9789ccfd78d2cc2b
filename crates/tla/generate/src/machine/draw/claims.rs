//! Draws what a machine claims, and its fairness. The temporal formulas are those that section
//! 14.2.4 of *Specifying Systems* says TLC can check.

use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Category, Expr, Op};

use super::disguises::Role;
use super::{Drawing, junction};
use crate::Variable;
use crate::literal::equal;
use crate::shape::{field, set_of};

fn always(formula: Expr) -> Expr {
    Expr::apply(Op::Always, [formula])
}

fn eventually(formula: Expr) -> Expr {
    Expr::apply(Op::Eventually, [formula])
}

impl Drawing<'_, '_, '_> {
    /// `[]P`. About half of them hold.
    pub fn invariance(&mut self) -> Option<Expr> {
        let Variable { name, ty, .. } = self.some_part().variable;
        Some(always(match self.b.random.below(5) {
            0 | 1 => {
                let taken = self.states.iter().filter_map(|state| field(state, &name));
                let taken = self.constant(&Value::set(taken.cloned()), &set_of(&ty));
                Expr::apply(Op::In, [Expr::name(name), taken])
            }
            2 => self.condition(),
            _ => Expr::apply(Op::Not, [self.state(&self.states.last()?.clone(), 2)]),
        }))
    }

    /// A predicate on so many variables that holds in this state.
    fn state(&mut self, state: &Value, count: usize) -> Expr {
        let mut parts = self.parts.clone();
        self.b.random.shuffle(&mut parts);
        let equalities = parts.into_iter().take(count).filter_map(|part| {
            let Variable { name, ty, .. } = part.variable;
            let value = self.constant(field(state, &name)?, &ty);
            Some(equal(Expr::name(name), value))
        });
        junction(Op::And, equalities.collect())
    }

    /// Fairness and a claim. One claim in eight is the machine's own specification, which a checker
    /// must then test where it has generated it.
    pub fn property(&mut self, init: &Expr, next: &Expr) -> (Option<Expr>, Expr) {
        let is_fair = self.b.settings.allows(&[Category::Fairness]) && self.b.random.chance(0.55);
        let fairness = is_fair.then(|| self.fairness(next));
        let claim = match self.b.random.below(8) {
            0 => {
                let steps = Expr::apply(Op::Stutter, [next.clone(), self.all_variables()]);
                let own = [init.clone(), always(steps)].into_iter();
                junction(Op::And, own.chain(fairness.clone()).collect())
            }
            _ => self.conjunct(),
        };
        (fairness, claim)
    }

    fn fairness(&mut self, next: &Expr) -> Expr {
        let op = [Op::WeakFairness, Op::StrongFairness][self.b.random.below(2)];
        match self.form(8) {
            0 => Expr::apply(Op::And, [self.fairness(next), self.fairness(next)]),
            1 | 2 => self.disguised(Role::Fairness, &|it| it.fairness(next)),
            3 | 4 => Expr::apply(op, [self.subscript(), self.known_action()]),
            _ => Expr::apply(op, [self.all_variables(), next.clone()]),
        }
    }

    /// What may be a conjunct of a property.
    fn conjunct(&mut self) -> Expr {
        match self.form(12) {
            0 => Expr::apply(Op::And, [self.conjunct(), self.conjunct()]),
            1 | 2 => self.disguised(Role::Fairness, &Self::conjunct),
            3 | 4 => always(self.subscripted(Op::Stutter)),
            5 => always(self.predicate()),
            _ => self.simple(2),
        }
    }

    /// `[A]_v` or `<<A>>_v`
    fn subscripted(&mut self, op: Op) -> Expr {
        let action = match self.form(3) {
            0 => self.known_action(),
            1 => self.partial_action().0,
            _ => self.relation(&self.parts.clone()),
        };
        Expr::apply(op, [action, self.subscript()])
    }

    /// A Boolean combination of fairness and of temporal formulas about states.
    fn simple(&mut self, depth: usize) -> Expr {
        let op = [Op::WeakFairness, Op::StrongFairness][self.b.random.below(2)];
        match self.form(14) {
            0..=3 if depth > 0 => self.combined(&|it| it.simple(depth - 1)),
            4 => always(eventually(self.subscripted(Op::NoStutter))),
            5 => eventually(always(self.subscripted(Op::Stutter))),
            6 => Expr::apply(op, [self.subscript(), self.known_action()]),
            7 => {
                let (action, subscript) = self.partial_action();
                Expr::apply(op, [subscript, action])
            }
            _ => self.modality(depth),
        }
    }

    fn combined(&mut self, build: &dyn Fn(&mut Self) -> Expr) -> Expr {
        match self.form(12) {
            0 | 1 => Expr::apply(Op::Not, [build(self)]),
            2 | 3 => Expr::apply(Op::And, [build(self), build(self)]),
            4 | 5 => Expr::apply(Op::Or, [build(self), build(self)]),
            6 => Expr::apply(Op::Implies, [build(self), build(self)]),
            7 if self.b.random.chance(0.3) => {
                Expr::apply(Op::Equivalent, [build(self), build(self)])
            }
            _ => self.disguised(Role::Temporal, build),
        }
    }

    /// `[]`, `<>` or `~>` of formulas about states.
    fn modality(&mut self, depth: usize) -> Expr {
        let inner = self.about_states(depth);
        match self.form(7) {
            0 => always(inner),
            1 | 2 => eventually(inner),
            3 => always(eventually(inner)),
            4 => eventually(always(inner)),
            _ => Expr::apply(Op::LeadsTo, [inner, self.about_states(depth)]),
        }
    }

    fn about_states(&mut self, depth: usize) -> Expr {
        match self.form(5) {
            0 if depth > 0 => self.modality(depth - 1),
            1 if depth > 0 => self.combined(&|it| it.about_states(depth)),
            _ => self.predicate(),
        }
    }

    fn predicate(&mut self) -> Expr {
        let state = self.states[self.b.random.below(self.states.len())].clone();
        match self.form(8) {
            0..=2 => self.condition(),
            3 => self.disguised(Role::Test, &Self::predicate),
            4 => Expr::apply(Op::Not, [self.state(&state, 1)]),
            _ => self.state(&state, 1),
        }
    }
}
