//! Draws a machine's initial predicate and its actions.

use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, ExprKind, Op};

use super::disguises::Role;
use super::{Drawing, Part, junction};
use crate::Variable;
use crate::literal::{equal, int, prime};
use crate::productions::forms::bind;
use crate::sites::substituted;

impl Drawing<'_, '_, '_> {
    pub fn init(&mut self) -> Expr {
        let mut conjuncts = Vec::new();
        for part in self.parts.clone() {
            let Variable { name, ty, value } = &part.variable;
            let target = Expr::name(*name);
            conjuncts.push(match self.form(8) {
                0 => Expr::apply(Op::In, [target, self.pool(&part)]),
                1 => self.assignment(&part, &target, false),
                _ => equal(target, self.b.spell(value, ty, self.size)),
            });
            self.b.scope.push(part.variable);
        }
        if self.b.random.chance(0.25) {
            conjuncts.push(self.guard());
        }
        junction(Op::And, conjuncts)
    }

    /// One that gives every variable its next value.
    pub fn action(&mut self) -> Expr {
        match self.form(16) {
            0..=5 => self.disguised(Role::Assignment, &Self::action),
            6 => Expr::apply(Op::NoStutter, [self.step(), self.subscript()]),
            7 => Expr::apply(Op::Stutter, [self.step(), self.all_variables()]),
            _ => self.step(),
        }
    }

    /// Perhaps a guard, then an assignment to every variable, and perhaps a test of some of them.
    fn step(&mut self) -> Expr {
        let mut parts = self.parts.clone();
        self.b.random.shuffle(&mut parts);
        let kept = parts.split_off(1 + self.b.random.below(parts.len()));
        let mut conjuncts = Vec::from_iter(self.b.random.chance(0.4).then(|| self.condition()));
        for (position, part) in parts.iter().enumerate() {
            conjuncts.push(self.update(part));
            if self.b.random.chance(0.1) {
                conjuncts.push(self.relation(&parts[..=position]));
            }
        }
        if !kept.is_empty() {
            conjuncts.push(self.unchanged(&kept));
        }
        if self.b.random.chance(0.15) {
            conjuncts.push(self.relation(&self.parts.clone()));
        }
        junction(Op::And, conjuncts)
    }

    fn unchanged(&mut self, kept: &[Part]) -> Expr {
        let names = kept.iter().map(|part| Expr::name(part.variable.name));
        let names = junction(Op::TupleOf, names.collect());
        let stays = |kept| Expr::apply(Op::Unchanged, [kept]);
        match (self.b.random.below(8), kept) {
            (0, [only]) => stays(self.defined(names, &only.variable.ty)),
            (1, [only]) => self.passed(names, &only.variable.ty, stays),
            _ => stays(names),
        }
    }

    /// A state predicate that is likely to hold.
    pub fn condition(&mut self) -> Expr {
        match self.form(10) {
            0 => self.enabled(),
            1 => Expr::apply(Op::Not, [self.enabled()]),
            2 => self.disguised(Role::Test, &Self::condition),
            _ => self.guard(),
        }
    }

    pub fn enabled(&mut self) -> Expr {
        let action = match self.form(4) {
            0 => self.known_action(),
            1 => {
                let (action, subscript) = self.partial_action();
                let op = [Op::NoStutter, Op::Stutter][self.b.random.below(2)];
                Expr::apply(op, [action, subscript])
            }
            _ => self.partial_action().0,
        };
        Expr::apply(Op::Enabled, [action])
    }

    /// An action on one variable, and that variable.
    pub fn partial_action(&mut self) -> (Expr, Expr) {
        let part = [self.some_part()];
        let mut conjuncts = Vec::from_iter(self.b.random.chance(0.5).then(|| self.condition()));
        conjuncts.push(match self.b.random.chance(0.15) {
            true => self.unchanged(&part),
            false => self.update(&part[0]),
        });
        conjuncts.extend(self.b.random.chance(0.4).then(|| self.relation(&part)));
        (
            junction(Op::And, conjuncts),
            Expr::name(part[0].variable.name),
        )
    }

    /// A test of the next values of these variables.
    pub fn relation(&mut self, assigned: &[Part]) -> Expr {
        let Variable { name, ty, value } = &assigned[self.b.random.below(assigned.len())].variable;
        let own = Expr::name(*name);
        let of_own = |it: &mut Self, build: &dyn Fn(&mut Self) -> Expr, stand_in: &Expr| {
            let (name, built) = it.binding(ty, value, build);
            substituted(&built, name, stand_in)
        };
        let term = |it: &mut Self| it.b.any(ty, 2 * it.size).expr;
        match self.form(10) {
            0 | 1 if assigned.len() == self.parts.len() => prime(self.condition()),
            0 => Expr::apply(Op::NotEqual, [prime(own.clone()), own]),
            1 | 2 => self.disguised(Role::Test, &|it| it.relation(assigned)),
            3 => Expr::apply(Op::Unchanged, [of_own(self, &term, &own)]),
            4 => {
                let (before, after) = (of_own(self, &term, &own), of_own(self, &term, &own));
                self.passed(after, ty, |after| equal(prime(after), before))
            }
            5 => Expr::apply(Op::Not, [self.relation(assigned)]),
            _ => of_own(self, &Self::guard, &prime(own)),
        }
    }

    fn update(&mut self, part: &Part) -> Expr {
        self.assignment(part, &prime(Expr::name(part.variable.name)), true)
    }

    /// Gives `target`, which is the variable or its primed form, a value.
    fn assignment(&mut self, part: &Part, target: &Expr, is_step: bool) -> Expr {
        let Variable { name, ty, .. } = &part.variable;
        let again = |drawing: &mut Self| drawing.assignment(part, target, is_step);
        match self.form(20) {
            0 | 1 => Expr::apply(Op::In, [target.clone(), self.pool(part)]),
            2 => {
                let (set, each) = (self.pool(part), self.b.fresh("x"));
                let body = equal(target.clone(), Expr::name(each));
                bind(Binder::Exists, each, set, body)
            }
            3 => Expr::apply(Op::If, [self.guard(), again(self), again(self)]),
            4 => Expr::apply(Op::Or, [again(self), again(self)]),
            5 => {
                let arm = (self.guard(), again(self));
                Expr::new(ExprKind::Case(vec![arm], Some(Box::new(again(self)))))
            }
            6 | 7 => self.disguised(Role::Assignment, &again),
            8 => {
                let value = self.next_value(part, is_step);
                self.passed(target.clone(), ty, |target| equal(target, value))
            }
            9 if is_step => {
                let value = self.next_value(part, is_step);
                self.passed(Expr::name(*name), ty, |own| equal(prime(own), value))
            }
            _ => equal(target.clone(), self.next_value(part, is_step)),
        }
    }

    fn next_value(&mut self, part: &Part, is_step: bool) -> Expr {
        let Variable { name, ty, value } = &part.variable;
        let (old, apply) = (|| Expr::name(*name), |op, a, b| Expr::apply(op, [a, b]));
        match (self.b.random.below(6), ty) {
            _ if !is_step => self.some_value(part),
            (0..=2, Type::Bool) => Expr::apply(Op::Not, [old()]),
            (0..=2, Type::Int) => {
                let modulus = int(self.b.random.within(2..=4));
                apply(Op::Mod, apply(Op::Plus, old(), int(1)), modulus)
            }
            (0..=2, Type::Set(_)) => {
                let op = [Op::Cup, Op::Cup, Op::Cap, Op::SetMinus][self.b.random.below(4)];
                apply(op, old(), self.some_value(part))
            }
            (0 | 3, _) => self.some_value(part),
            (1 | 4, _) => {
                let is_first = apply(Op::Equal, old(), self.constant(value, ty));
                Expr::apply(
                    Op::If,
                    [is_first, self.some_value(part), self.some_value(part)],
                )
            }
            _ => {
                let (own, term) = self.binding(ty, value, |it| it.b.any(ty, 2 * it.size).expr);
                substituted(&term, own, &old())
            }
        }
    }
}
