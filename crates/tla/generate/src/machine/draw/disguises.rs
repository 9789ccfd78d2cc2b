//! Puts a formula of any level behind a definition, an operator or a binder. A checker takes
//! actions and temporal formulas apart by code of their own, which must see through each of these.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, Op};

use super::{Drawing, part};
use crate::Variable;
use crate::literal::{definition, let_in};
use crate::productions::forms::{bind, operator, passing};
use crate::shape::{items, set_of};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It gives variables their values, which it cannot do under `\A`.
    Assignment,
    /// A predicate on one state or two.
    Test,
    Temporal,
    /// A conjunct of a specification, which can have no condition.
    Fairness,
}

impl Drawing<'_, '_, '_> {
    pub fn disguised(&mut self, role: Role, build: &dyn Fn(&mut Self) -> Expr) -> Expr {
        let part = match self.b.random.chance(0.7) {
            true => self.some_part(),
            false => part(self.b, 0, self.b.settings.max_type_depth.min(1)),
        };
        let Variable { ty, value, .. } = &part.variable;
        let argument = self.argument(&part.variable);
        match (self.b.random.below(12), role) {
            (0, _) => {
                let body = build(self);
                self.defined(body, &Type::Bool)
            }
            (1, _) => {
                let body = build(self);
                self.passed(body, &Type::Bool, |formula| formula)
            }
            (2 | 3, _) => {
                let ((parameter, body), name) = (self.binding(ty, value, build), self.b.fresh("F"));
                let local = operator(name, &[(parameter, ty)], (body, &Type::Bool));
                self.defining(local, Expr::call(name, [argument]))
            }
            (4, _) => {
                let (name, body) = self.binding(ty, value, build);
                let_in([definition(name, &[], argument, None)], body)
            }
            (5, _) => self.by_higher_order(&part.variable, argument, build),
            (6, Role::Test) => {
                let ((name, body), set) = (self.binding(ty, value, build), self.pool(&part));
                Expr::apply(
                    Op::Index,
                    [bind(Binder::Function, name, set, body), argument],
                )
            }
            (7, Role::Test | Role::Temporal) => {
                Expr::apply(Op::If, [self.condition(), build(self), build(self)])
            }
            (8, Role::Test | Role::Temporal) => {
                Expr::apply(Op::Implies, [self.condition(), build(self)])
            }
            _ => {
                let is_universal = role != Role::Assignment && self.b.random.chance(0.6);
                let binder = [Binder::Exists, Binder::Forall][usize::from(is_universal)];
                let count = [1, 2, 2, 2, usize::from(role == Role::Assignment)];
                let elements = items(&part.pool).iter().take(count[self.b.random.below(5)]);
                let (set, sets) = (Value::set(elements.cloned()), set_of(ty));
                let set = match role {
                    Role::Assignment | Role::Test if self.b.random.chance(0.6) => {
                        self.b.spell(&set, &sets, 3 * self.size)
                    }
                    _ => self.named(&set, &sets),
                };
                let (name, body) = self.binding(ty, value, build);
                bind(binder, name, set, body)
            }
        }
    }

    /// A term that has the variable's first value: a constant, or one that may read the state.
    fn argument(&mut self, Variable { ty, value, .. }: &Variable) -> Expr {
        match self.b.random.chance(0.5) {
            true => self.constant(value, ty),
            false => self.b.spell(value, ty, 1 + self.size),
        }
    }

    /// `F(LAMBDA x : formula, argument)`, where `F(G(_), y) == G(y)`.
    fn by_higher_order(
        &mut self,
        Variable { ty, value, .. }: &Variable,
        argument: Expr,
        build: &dyn Fn(&mut Self) -> Expr,
    ) -> Expr {
        let (parameter, body) = self.binding(ty, value, build);
        let [outer, passed, own] = ["F", "F", "x"].map(|stem| self.b.fresh(stem));
        let call = passing(self.b, &[(parameter, ty)], (body, &Type::Bool), |inner| {
            Expr::call(outer, [inner, argument])
        });
        let signature = Type::Operator([ty.clone()].into(), Type::Bool.into());
        let applied = (Expr::call(passed, [Expr::name(own)]), &Type::Bool);
        let local = operator(outer, &[(passed, &signature), (own, ty)], applied);
        self.defining(local, call)
    }
}
