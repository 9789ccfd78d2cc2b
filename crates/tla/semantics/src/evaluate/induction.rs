//! Recursion that takes one element of a set at a time, evaluated for all orders in one pass.
//!
//! In `F(S) == IF S = {} THEN base ELSE LET x == CHOOSE y \in S : TRUE IN step`, suppose that the
//! step uses `S` only in `F(S \ {x})`. Then `F` is a fold, each element makes some changes to the
//! recursive result and to the other parameters, and it is enough that those commute.

use std::cell::Cell;
use std::sync::Arc;

use gainsay_tla_syntax::{Binder, Expr, ExprKind, Form, Name, Op};

use super::arithmetic::satisfies;
use super::binder::is_trivial;
use super::change::Change;
use super::machine::Machine;
use super::memo::Callee;
use super::scope::{Closure, Scope, Slot};
use super::step::{Root, Target};
use super::term::{Demand, Result, Stop, Term};
use super::trace::Flag;
use crate::Value;

const MAX_ELEMENTS: usize = 1 << 17;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The set that shrinks.
    Remaining,
    /// Passed on as it is, so far as the steps have shown.
    Fixed,
    Accumulator,
}

struct Parameter {
    name: Name,
    role: Cell<Role>,
    /// The frame of the argument.
    argument: Scope,
    /// The frame that stands for it in the current step.
    frame: Scope,
}

pub struct Recursion<'a> {
    callee: Callee,
    body: &'a Expr,
    /// The scope in which the arguments are bound.
    scope: Scope,
    parameters: Vec<Parameter>,
}

impl<'a> Machine<'a> {
    /// Evaluates the body of a recursive definition, whose parameters are the innermost names of
    /// `scope`.
    pub fn recur(
        &mut self,
        callee: Callee,
        names: impl Iterator<Item = Name>,
        body: &'a Expr,
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        let Some(set_name) = first_tested_set(body) else {
            return self.evaluate(body, scope, demand);
        };
        let parameters = names.filter_map(|name| {
            let frame = self.scopes.find(scope, Some(name)).ok()?;
            let role = Cell::new(if name == set_name {
                Role::Remaining
            } else {
                Role::Fixed
            });
            Some(Parameter {
                name,
                role,
                argument: frame,
                frame,
            })
        });
        let parameters = parameters.collect();
        let mut recursion = Recursion {
            callee,
            body,
            scope,
            parameters,
        };
        if let Some(elements) = self.elements_to_take(&recursion)?
            && let Some((value, trace)) = self.attempt(u64::MAX, |machine| {
                machine.induct(&mut recursion, &elements)
            })
        {
            self.trace.absorb(&trace);
            self.note(Flag::Chooses);
            self.add_work_of_shrinking(elements.len());
            self.trace.depth = self.trace.depth.saturating_add(elements.len() as u32);
            return Ok(value.into());
        }
        self.evaluate(body, scope, demand)
    }

    /// The body tests the set before all else, so evaluating it here is never in vain.
    fn elements_to_take(&mut self, recursion: &Recursion<'a>) -> Result<Option<Arc<[Value]>>> {
        let mut parameters = recursion.parameters.iter();
        let Some(set) = parameters.find(|parameter| parameter.role.get() == Role::Remaining) else {
            return Ok(None);
        };
        let Ok(set) = self.read(set.argument, Demand::Lazy)?.into_set() else {
            return Ok(None);
        };
        Ok(self
            .enumerate_up_to(&set, MAX_ELEMENTS)?
            .filter(|elements| elements.len() > 1))
    }

    fn induct(&mut self, recursion: &mut Recursion<'a>, elements: &[Value]) -> Result<Value> {
        let mut to_result = Vec::new();
        let mut to_parameters = vec![Vec::new(); recursion.parameters.len()];
        for change in self.changes_of_all(recursion, elements)? {
            match change {
                Change::Parameter(position, changes) => to_parameters[position].extend(changes),
                change => to_result.push(change),
            }
        }
        let base = self.scoped(|machine| {
            let mut scope = recursion.scope;
            for (parameter, changes) in recursion.parameters.iter().zip(to_parameters) {
                let last = match parameter.role.get() {
                    Role::Fixed => continue,
                    Role::Remaining => Value::set([]),
                    Role::Accumulator => {
                        let first = machine.read(parameter.argument, Demand::Whole)?;
                        let first = machine.settle(first)?;
                        machine.commute(first, changes)?
                    }
                };
                scope = machine
                    .scopes
                    .bind(scope, parameter.name, Slot::value(last));
            }
            machine.value(recursion.body, scope)
        })?;
        self.commute(base, to_result)
    }

    /// Starts afresh whenever a parameter turns out to be an accumulator.
    fn changes_of_all(
        &mut self,
        recursion: &mut Recursion<'a>,
        elements: &[Value],
    ) -> Result<Vec<Change>> {
        let mut all = Vec::new();
        for element in elements {
            let accumulators = recursion.accumulators();
            match self.scoped(|machine| machine.changes_of(recursion, element)) {
                _ if recursion.accumulators() > accumulators => {
                    return self.changes_of_all(recursion, elements);
                }
                changes => all.extend(changes?),
            }
        }
        Ok(all)
    }

    fn changes_of(
        &mut self,
        recursion: &mut Recursion<'a>,
        element: &Value,
    ) -> Result<Vec<Change>> {
        let mut scope = recursion.scope;
        for parameter in &mut recursion.parameters {
            let slot = match parameter.role.get() {
                Role::Fixed => continue,
                Role::Remaining => Slot::Remaining(element.clone()),
                Role::Accumulator => Slot::Hole,
            };
            scope = self.scopes.bind(scope, parameter.name, slot);
            parameter.frame = scope;
        }
        self.changes(
            recursion.body,
            scope,
            Target::whole(Root::Recursion(recursion)),
        )
    }

    /// The changes that the recursive call makes to the accumulators.
    pub fn recursive_call(
        &mut self,
        recursion: &Recursion<'a>,
        callee: &Closure<'a>,
        arguments: &'a [Expr],
        scope: Scope,
    ) -> Result<Vec<Change>> {
        if recursion.callee != Callee::Operator(self.scopes.identity(callee))
            || arguments.len() != recursion.parameters.len()
        {
            return Err(Stop::Hole);
        }
        let mut changes = Vec::new();
        for (position, (parameter, argument)) in
            recursion.parameters.iter().zip(arguments).enumerate()
        {
            match parameter.role.get() {
                Role::Remaining => self.require_rest(argument, scope, parameter.frame)?,
                Role::Fixed
                    if self
                        .aliases(argument, scope)
                        .any(|frame| frame == parameter.frame) => {}
                Role::Fixed => {
                    parameter.role.set(Role::Accumulator);
                    return Err(Stop::Hole);
                }
                Role::Accumulator => {
                    let inner =
                        self.changes(argument, scope, Target::whole(Root::Hole(parameter.frame)))?;
                    changes.push(Change::Parameter(position, inner));
                }
            }
        }
        Ok(changes)
    }

    /// The same for a recursive function, which has no accumulator.
    pub fn recursive_application(
        &mut self,
        recursion: &Recursion<'a>,
        function: &'a Expr,
        key: &'a Expr,
        scope: Scope,
    ) -> Result<Vec<Change>> {
        match (self.term(function, scope)?, &recursion.parameters[..]) {
            (Term::Function(function), [set]) if recursion.callee == Callee::Function(function) => {
                self.require_rest(key, scope, set.frame)?;
                Ok(Vec::new())
            }
            _ => Err(Stop::Hole),
        }
    }

    /// Succeeds if `expr` is the set of this frame without its chosen element.
    fn require_rest(&mut self, expr: &'a Expr, scope: Scope, frame: Scope) -> Result<()> {
        let (expr, scope) = match self
            .aliases(expr, scope)
            .last()
            .map(|alias| self.scopes.slot(alias))
        {
            Some(Slot::Delayed(closure, _)) => (closure.body, closure.scope),
            _ => (expr, scope),
        };
        if let ExprKind::Apply(Op::SetMinus, operands) = &expr.kind
            && let [set, removed] = &operands[..]
            && self.aliases(set, scope).last() == Some(frame)
            && let Some(element) = self.chosen_from(set, scope)
            && matches!(self.value(removed, scope)?, Value::Set(removed) if *removed == [element])
        {
            return Ok(());
        }
        Err(Stop::Hole)
    }

    /// If `expr` is a local name: its frame, then that of the name which it stands for, and so on.
    fn aliases(&self, expr: &Expr, scope: Scope) -> impl Iterator<Item = Scope> {
        let frame_of = |expr: &Expr, scope| match &expr.kind {
            ExprKind::Call(name, arguments) if arguments.is_empty() => {
                self.scopes.find(scope, Some(*name)).ok()
            }
            _ => None,
        };
        let next = move |frame: &Scope| match self.scopes.slot(*frame) {
            Slot::Delayed(closure, _) if closure.form == Form::Operator => {
                frame_of(closure.body, closure.scope)
            }
            _ => None,
        };
        std::iter::successors(frame_of(expr, scope), next).take(16)
    }

    fn chosen_from(&self, set: &Expr, scope: Scope) -> Option<Value> {
        match self.scopes.slot(self.aliases(set, scope).last()?) {
            Slot::Remaining(element) => Some(element.clone()),
            _ => None,
        }
    }

    /// The two things known of the set in a step: it is not empty, and which element is chosen.
    #[cold]
    pub fn peek(&self, expr: &Expr, scope: Scope) -> Result<Term> {
        let known = match &expr.kind {
            ExprKind::Bind(Binder::Choose, bounds, body) if is_trivial(bounds, body) => bounds[0]
                .set
                .as_ref()
                .and_then(|set| self.chosen_from(set, scope)),
            _ => emptiness_test(expr)
                .filter(|(set, _)| self.chosen_from(set, scope).is_some())
                .map(|(_, verdict)| Value::Bool(verdict)),
        };
        known.map(Term::from).ok_or(Stop::Hole)
    }
}

impl Recursion<'_> {
    fn accumulators(&self) -> usize {
        let roles = self.parameters.iter().map(|parameter| parameter.role.get());
        roles.filter(|role| *role == Role::Accumulator).count()
    }
}

/// The name that `body` tests for emptiness before it evaluates anything else.
fn first_tested_set(mut body: &Expr) -> Option<Name> {
    loop {
        body = match &body.kind {
            ExprKind::Let(_, inner) => inner,
            ExprKind::Case(arms, _) => &arms.first()?.0,
            ExprKind::Apply(Op::If | Op::And | Op::Or | Op::Implies | Op::Not, operands) => {
                operands.first()?
            }
            _ => break,
        };
    }
    match &emptiness_test(body)?.0.kind {
        ExprKind::Call(name, arguments) if arguments.is_empty() => Some(*name),
        _ => None,
    }
}

/// For `S = {}`, `Cardinality(S) > 0` and their like: `S`, and the verdict if it is not empty.
fn emptiness_test(expr: &Expr) -> Option<(&Expr, bool)> {
    let ExprKind::Apply(op, operands) = &expr.kind else {
        return None;
    };
    let [left, right] = &operands[..] else {
        return None;
    };
    let is_empty =
        |set: &Expr| matches!(&set.kind, ExprKind::Apply(Op::SetOf, members) if members.is_empty());
    let (set, bound) = match (&left.kind, &right.kind) {
        (ExprKind::Apply(Op::Cardinality, set), ExprKind::Int(bound)) => {
            (set.first()?, bound.to_i32()?)
        }
        _ if !matches!(op, Op::Equal | Op::NotEqual) => return None,
        _ if is_empty(right) => (left, 0),
        _ if is_empty(left) => (right, 0),
        _ => return None,
    };
    match (op, bound) {
        (Op::Equal | Op::NotEqual, 0) => Some((set, *op == Op::NotEqual)),
        (Op::Greater | Op::AtMost, 0) | (Op::AtLeast | Op::Less, 1) => {
            Some((set, satisfies(*op, 1.cmp(&bound))))
        }
        _ => None,
    }
}
