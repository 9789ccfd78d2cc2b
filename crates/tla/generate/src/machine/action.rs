//! Finds the states that an initial predicate or an action allows.
//!
//! It goes about it as TLC does: from left to right, with the first `v' = e` an assignment, and
//! down every branch of a disjunction. Whatever TLC could meet on the way must have a value.

use std::borrow::Cow;

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Binder, Expr, ExprKind, Form, Name, Op, Origin, Pattern};

use super::term::{ENABLED, Enabling, Term, is_modal};
use super::{operands, primed};
use crate::literal::is_name;
use crate::reduce::with_calls_replaced;
use crate::shape::items;
use crate::sites::{bare, sites};
use crate::{Oracle, called_names};

pub type Bindings = Vec<(Name, Value)>;

pub enum Action {
    All(Vec<Action>),
    Any(Vec<Action>),
    Quantified(Binder, Name, Term, Box<Action>),
    /// Guards, of which one at most may hold, and what to do if none does.
    Case(Vec<(Term, Action)>, Option<Box<Action>>),
    /// The name gets, or must already have, a value from the set.
    Pick(Name, Term),
    Test(Term),
}

pub struct Compiler<'a> {
    pub variables: &'a [Name],
    pub is_initial: bool,
}

pub struct Stepper<'a, 'library> {
    pub variables: &'a [Name],
    pub oracle: &'a mut Oracle<'library>,
    pub budget: Budget,
}

impl Compiler<'_> {
    pub fn variable(&self, expr: &Expr) -> Option<Name> {
        let mut variables = self.variables.iter().copied();
        variables.find(|variable| is_name(expr, *variable))
    }

    /// The name that `expr = ...` would assign.
    fn target(&self, expr: &Expr) -> Option<Name> {
        match self.is_initial {
            true => self.variable(expr),
            false => self
                .variable(&operands::<1>(expr, Op::Prime)?[0])
                .map(primed),
        }
    }

    fn all(&self, parts: &[Expr]) -> Option<Vec<Action>> {
        parts.iter().map(|part| self.action(part)).collect()
    }

    fn choice(&self, condition: &Expr, then: &Expr, otherwise: Action) -> Option<Action> {
        let arm = (self.term(condition)?, self.action(then)?);
        Some(Action::Case(vec![arm], Some(Box::new(otherwise))))
    }

    pub fn action(&self, expr: &Expr) -> Option<Action> {
        let expr = bare(expr);
        match &expr.kind {
            ExprKind::Apply(op, parts) => self.operation(expr, *op, parts),
            ExprKind::Bind(binder @ (Binder::Exists | Binder::Forall), bounds, body) => {
                bounds.iter().try_rfold(self.action(body)?, |body, bound| {
                    let Pattern::Name(name) = bound.pattern else {
                        return None;
                    };
                    let set = self.term(bound.set.as_ref()?)?;
                    Some(Action::Quantified(*binder, name, set, Box::new(body)))
                })
            }
            ExprKind::Case(arms, other) => {
                let arm =
                    |(guard, then): &(Expr, Expr)| Some((self.term(guard)?, self.action(then)?));
                let other = match other {
                    Some(other) => Some(Box::new(self.action(other)?)),
                    None => None,
                };
                Some(Action::Case(
                    arms.iter().map(arm).collect::<Option<_>>()?,
                    other,
                ))
            }
            ExprKind::Let(locals, body) => match locals.as_slice() {
                [local] if local.form == Form::Operator => {
                    let inlined = with_calls_replaced(body, local);
                    match called_names(&inlined).contains(&local.name) {
                        true => self.opaque(expr),
                        false => self.action(&inlined),
                    }
                }
                _ => self.opaque(expr),
            },
            _ => self.opaque(expr),
        }
    }

    fn operation(&self, whole: &Expr, op: Op, parts: &[Expr]) -> Option<Action> {
        Some(match (op, parts) {
            (Op::And, _) => Action::All(self.all(parts)?),
            (Op::Or, _) => Action::Any(self.all(parts)?),
            (Op::If, [test, then, otherwise]) => {
                self.choice(test, then, self.action(otherwise)?)?
            }
            (Op::Implies, [test, then]) => self.choice(test, then, Action::All(Vec::new()))?,
            (Op::In, [left, set]) if let Some(target) = self.target(left) => {
                Action::Pick(target, self.term(set)?)
            }
            (Op::Equal, [left, value]) if let Some(target) = self.target(left) => {
                Action::Pick(target, self.term(&Expr::apply(Op::SetOf, [value.clone()]))?)
            }
            _ if self.is_initial && is_modal(op) => return None,
            (Op::Unchanged, [kept]) => self.unchanged(kept)?,
            (Op::Stutter, [action, kept]) => {
                Action::Any(vec![self.action(action)?, self.unchanged(kept)?])
            }
            (Op::NoStutter, [action, subscript]) => {
                let stays = Expr::apply(Op::Unchanged, [subscript.clone()]);
                let changes = self.term(&Expr::apply(Op::Not, [stays]))?;
                Action::All(vec![self.action(action)?, Action::Test(changes)])
            }
            _ if op == Op::Index || op.origin() >= Origin::Apalache => self.opaque(whole)?,
            _ => Action::Test(self.term(whole)?),
        })
    }

    fn unchanged(&self, kept: &Expr) -> Option<Action> {
        if let ExprKind::Apply(Op::TupleOf, parts) = &kept.kind {
            let each = parts.iter().map(|part| self.unchanged(part));
            return each.collect::<Option<_>>().map(Action::All);
        }
        let next = Expr::apply(Op::Prime, [kept.clone()]);
        self.action(&Expr::apply(Op::Equal, [next, kept.clone()]))
    }

    /// TLC follows these into definitions and functions, where it would take both sides of any
    /// disjunction, or find an assignment.
    fn opaque(&self, expr: &Expr) -> Option<Action> {
        let is_in_the_way = |site: &&Expr| match &bare(site).kind {
            ExprKind::Apply(op, _) => matches!(op, Op::Or | Op::Stutter),
            ExprKind::Bind(binder, ..) => *binder == Binder::Exists,
            ExprKind::Call(name, _) => name.contains('!'),
            _ => false,
        };
        let is_plain = !sites(expr).iter().any(is_in_the_way);
        is_plain.then(|| self.term(expr).map(Action::Test))?
    }
}

impl Stepper<'_, '_> {
    pub fn value(&mut self, term: &Term, bindings: &Bindings) -> Option<Value> {
        self.budget.spend(1).ok()?;
        let mut bindings = Cow::Borrowed(bindings);
        for enabling in &term.enablings {
            let is_enabled = self.is_enabled(enabling, &bindings)?;
            (bindings.to_mut()).push((enabling.name, Value::Bool(is_enabled)));
        }
        self.oracle.agreed(&term.typed, &term.recursive, &bindings)
    }

    fn is_enabled(&mut self, enabling: &Enabling, known: &Bindings) -> Option<bool> {
        let present = |(name, value): &(Name, Value)| {
            let name = match name.strip_suffix('\'') {
                Some(variable) => enabling.is_primed.then(|| variable.into())?,
                None if name.starts_with(ENABLED) => return None,
                None if enabling.is_primed && self.variables.contains(name) => return None,
                None => *name,
            };
            Some((name, value.clone()))
        };
        let state = known.iter().filter_map(present).collect();
        Some(!self.paths(&enabling.action, &state)?.is_empty())
    }

    pub fn truth(&mut self, term: &Term, bindings: &Bindings) -> Option<bool> {
        match self.value(term, bindings)? {
            Value::Bool(truth) => Some(truth),
            _ => None,
        }
    }

    pub fn elements(&mut self, set: &Term, bindings: &Bindings) -> Option<Vec<Value>> {
        let set = self.value(set, bindings)?;
        matches!(set, Value::Set(_)).then(|| items(&set).to_vec())
    }

    /// `known` with the assignments of each path through the action. Paths may repeat, and each
    /// costs TLC time.
    pub fn paths(&mut self, action: &Action, known: &Bindings) -> Option<Vec<Bindings>> {
        let kept_if = |holds: bool| Vec::from_iter(holds.then(|| known.clone()));
        let paths = match action {
            Action::All(parts) => parts.iter().try_fold(kept_if(true), |paths, part| {
                concatenated(paths.iter().map(|path| self.paths(part, path)))
            })?,
            Action::Any(parts) => concatenated(parts.iter().map(|part| self.paths(part, known)))?,
            Action::Quantified(binder, name, set, body) => {
                let elements = self.elements(set, known)?;
                self.quantified(*binder, (*name, elements), body, known)?
            }
            Action::Case(arms, other) => {
                let truths = arms.iter().map(|(guard, _)| self.truth(guard, known));
                let truths: Vec<bool> = truths.collect::<Option<_>>()?;
                let mut taken = arms.iter().zip(truths).filter(|(_, truth)| *truth);
                match (taken.next(), taken.next()) {
                    (Some(((_, then), _)), None) => self.paths(then, known)?,
                    (None, _) => self.paths(other.as_ref()?, known)?,
                    _ => return None,
                }
            }
            Action::Pick(target, set) => {
                let elements = self.elements(set, known)?;
                match known.iter().find(|(name, _)| name == target) {
                    Some((_, value)) => kept_if(elements.contains(value)),
                    None => elements
                        .into_iter()
                        .map(|value| [known.as_slice(), &[(*target, value)]].concat())
                        .collect(),
                }
            }
            Action::Test(test) => kept_if(self.truth(test, known)?),
        };
        self.budget.spend(paths.len() as u64).ok()?;
        Some(paths)
    }

    fn quantified(
        &mut self,
        binder: Binder,
        (name, elements): (Name, Vec<Value>),
        body: &Action,
        known: &Bindings,
    ) -> Option<Vec<Bindings>> {
        let each = elements.into_iter().map(|element| {
            let mut paths = self.paths(body, &[known.as_slice(), &[(name, element)]].concat())?;
            paths
                .iter_mut()
                .for_each(|path| drop(path.remove(known.len())));
            Some(paths)
        });
        let each: Vec<Vec<Bindings>> = each.collect::<Option<_>>()?;
        if binder == Binder::Exists {
            return Some(each.concat());
        }
        // What an assignment under `\A` does depends on the order of the elements.
        each.iter()
            .flatten()
            .all(|path| path.len() == known.len())
            .then_some(())?;
        let counts = each.iter().map(Vec::len);
        let most = counts
            .clone()
            .map(|count| count.max(1) as u64)
            .fold(1, u64::saturating_mul);
        self.budget.spend(most).ok()?;
        Some(vec![known.clone(); counts.product()])
    }
}

fn concatenated(parts: impl Iterator<Item = Option<Vec<Bindings>>>) -> Option<Vec<Bindings>> {
    Some(parts.collect::<Option<Vec<_>>>()?.concat())
}
