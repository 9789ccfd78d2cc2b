//! Reads the step of a fold or a recursion as a list of changes to its state.
//!
//! The state is bound to a hole, whose use stops an evaluation. Whatever evaluates anyway is the
//! same for every state; the rest must have one of the forms below, or the attempt fails with
//! [`Stop::Hole`].

use gainsay_tla_syntax::{Expr, ExprKind, Form, Op, Update};

use super::call::Meaning;
use super::change::Change;
use super::induction::Recursion;
use super::machine::Machine;
use super::scope::{Scope, Slot};
use super::term::{Result, Stop};
use crate::Value;

#[derive(Clone, Copy)]
pub enum Root<'t, 'a> {
    Hole(Scope),
    /// The result of the recursive call on the remaining elements.
    Recursion(&'t Recursion<'a>),
}

/// The state, or a part of it.
#[derive(Clone, Copy)]
pub struct Target<'t, 'a> {
    root: Root<'t, 'a>,
    path: &'t [Value],
    /// The frame of an `@` that stands for the same part.
    alias: Option<Scope>,
}

impl<'t, 'a> Target<'t, 'a> {
    pub fn whole(root: Root<'t, 'a>) -> Target<'t, 'a> {
        Target {
            root,
            path: &[],
            alias: None,
        }
    }

    fn is(&self, frame: Scope) -> bool {
        self.alias == Some(frame)
            || self.path.is_empty() && matches!(self.root, Root::Hole(hole) if hole == frame)
    }

    fn recursion(&self) -> Option<&'t Recursion<'a>> {
        match self.root {
            Root::Recursion(recursion) if self.path.is_empty() => Some(recursion),
            _ => None,
        }
    }
}

/// The changes so far, and one more.
fn then(mut changes: Vec<Change>, change: Change) -> Result<Vec<Change>> {
    changes.push(change);
    Ok(changes)
}

impl<'a> Machine<'a> {
    /// The changes that turn the target into the value of `expr`, whatever the target is.
    pub fn changes(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        self.nested(|machine| machine.scoped(|machine| machine.follow(expr, scope, target)))
    }

    /// The forms that only lead to another expression.
    fn follow(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        match &expr.kind {
            ExprKind::Let(definitions, body) => {
                let inner = self.scopes.define(scope, definitions);
                return self.changes(body, inner, target);
            }
            ExprKind::Apply(Op::If, operands)
                if let [condition, then, otherwise] = &operands[..] =>
            {
                return match self.constant(condition, scope)? {
                    Some(Value::Bool(holds)) => {
                        self.changes(if holds { then } else { otherwise }, scope, target)
                    }
                    _ => self.extremum(condition, [then, otherwise], scope, target),
                };
            }
            ExprKind::Case(arms, other)
                if let [only] = self.arms_taken(arms, other.as_deref(), scope)?[..] =>
            {
                return self.changes(only, scope, target);
            }
            ExprKind::Call(name, arguments) if !arguments.is_empty() => {
                let callee = self.closure(self.look_up(*name, scope)?)?;
                if callee.form == Form::Operator {
                    let inner = self.bind_arguments(&callee, arguments, scope, false)?;
                    return self.changes(callee.body, inner, target);
                }
            }
            _ => {}
        }
        match self.constant(expr, scope)? {
            Some(value) => Ok(vec![Change::Become(value)]),
            None => self.dependent_changes(expr, scope, target),
        }
    }

    /// The value of `expr`, unless it needs a hole.
    fn constant(&mut self, expr: &'a Expr, scope: Scope) -> Result<Option<Value>> {
        match self.value(expr, scope) {
            Err(Stop::Hole) => Ok(None),
            result => result.map(Some),
        }
    }

    fn dependent_changes(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        match &expr.kind {
            ExprKind::Call(name, arguments) => {
                match (self.look_up(*name, scope)?, target.recursion()) {
                    (Meaning::Local(frame), _) if arguments.is_empty() => {
                        self.changes_in_frame(frame, target)
                    }
                    (meaning, Some(recursion)) => {
                        let callee = self.closure(meaning)?;
                        self.recursive_call(recursion, &callee, arguments, scope)
                    }
                    _ => Err(Stop::Hole),
                }
            }
            ExprKind::At
                if self
                    .scopes
                    .find(scope, None)
                    .is_ok_and(|frame| target.is(frame)) =>
            {
                Ok(Vec::new())
            }
            ExprKind::Apply(op, operands) => {
                self.operator_changes(*op, operands, expr, scope, target)
            }
            ExprKind::Field(record, name) => {
                self.require_part(record, &Value::string(name), scope, target)
            }
            ExprKind::Record(fields) => {
                let parts = fields
                    .iter()
                    .map(|(name, content)| (Value::string(name), content));
                self.rebuilt(parts, scope, target)
            }
            ExprKind::Except(function, updates) => {
                let mut changes = self.changes(function, scope, target)?;
                for update in updates {
                    let change =
                        self.update_change(update, scope, changes.is_empty().then_some(target))?;
                    changes.push(change);
                }
                Ok(changes)
            }
            _ => self.branching(expr, scope, target),
        }
    }

    fn changes_in_frame(&mut self, frame: Scope, target: Target<'_, 'a>) -> Result<Vec<Change>> {
        match self.scopes.slot(frame) {
            _ if target.is(frame) => Ok(Vec::new()),
            Slot::Delayed(closure, _) if closure.form == Form::Operator => {
                self.changes(closure.body, closure.scope, target)
            }
            _ => Err(Stop::Hole),
        }
    }

    /// Succeeds if `expr` is the target itself.
    pub fn require_target(
        &mut self,
        expr: &'a Expr,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        let changes = self.changes(expr, scope, target)?;
        if changes.is_empty() {
            Ok(changes)
        } else {
            Err(Stop::Hole)
        }
    }

    /// Succeeds if `function[key]` is the target itself.
    fn require_part(
        &mut self,
        function: &'a Expr,
        key: &Value,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        match target.path.split_last() {
            Some((last, path)) if last == key => self.require_target(
                function,
                scope,
                Target {
                    path,
                    alias: None,
                    ..target
                },
            ),
            _ => Err(Stop::Hole),
        }
    }

    fn operator_changes(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        whole: &'a Expr,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        match (op, operands) {
            (Op::And | Op::Or, _) => self.junction(op == Op::Or, operands, scope, target),
            (Op::Implies, [premise, conclusion]) if self.truth(premise, scope)? => then(
                self.changes(conclusion, scope, target)?,
                Change::RequireBoolean,
            ),
            (Op::Not, [operand]) => then(self.changes(operand, scope, target)?, Change::Negate),
            (Op::TupleOf, _) => {
                let keys = (1..operands.len() as i32 + 1).map(|index| Value::int(index.into()));
                self.rebuilt(keys.zip(operands), scope, target)
            }
            (Op::Index, [function, key]) => match target.recursion() {
                Some(recursion) => self.recursive_application(recursion, function, key, scope),
                None => {
                    let key = self.value(key, scope)?;
                    self.require_part(function, &key, scope, target)
                }
            },
            (
                Op::Plus | Op::Minus | Op::Times | Op::Cup | Op::Cap | Op::SetMinus | Op::Merge,
                [left, right],
            ) => {
                if let Some(operand) = self.constant(right, scope)? {
                    then(
                        self.changes(left, scope, target)?,
                        binary_change(op, operand, true)?,
                    )
                } else if let Some(operand) = self.constant(left, scope)? {
                    then(
                        self.changes(right, scope, target)?,
                        binary_change(op, operand, false)?,
                    )
                } else {
                    self.branching(whole, scope, target)
                }
            }
            _ => self.branching(whole, scope, target),
        }
    }

    /// A conjunction or disjunction in which one operand needs the target.
    fn junction(
        &mut self,
        decisive: bool,
        operands: &'a [Expr],
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        for operand in operands {
            match self.constant(operand, scope)? {
                Some(Value::Bool(truth)) if truth != decisive => {}
                Some(decided @ Value::Bool(_)) => return then(changes, Change::Become(decided)),
                None if changes.is_empty() => {
                    changes = then(
                        self.changes(operand, scope, target)?,
                        Change::RequireBoolean,
                    )?;
                }
                _ => return Err(Stop::Hole),
            }
        }
        if changes.is_empty() {
            changes.push(Change::Become(Value::Bool(!decisive)));
        }
        Ok(changes)
    }

    /// `IF a < b THEN b ELSE a` and its like, where one of `a` and `b` is the target.
    fn extremum(
        &mut self,
        condition: &'a Expr,
        branches: [&'a Expr; 2],
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        let ExprKind::Apply(op @ (Op::Less | Op::AtMost | Op::Greater | Op::AtLeast), operands) =
            &condition.kind
        else {
            return Err(Stop::Hole);
        };
        let [left, right] = &operands[..] else {
            return Err(Stop::Hole);
        };
        let (bound, bound_is_left) = self.beside_target([left, right], scope, target)?;
        let (result, bound_if_true) = self.beside_target(branches, scope, target)?;
        let holds_if_bound_is_greater = matches!(op, Op::Greater | Op::AtLeast) == bound_is_left;
        match (bound, result) {
            (Value::Int(bound), Value::Int(result)) if bound == result => {
                let is_maximum = holds_if_bound_is_greater == bound_if_true;
                Ok(vec![if is_maximum {
                    Change::AtLeast(bound)
                } else {
                    Change::AtMost(bound)
                }])
            }
            _ => Err(Stop::Hole),
        }
    }

    /// Of the target and a constant in either order: the constant, and whether it is the first.
    fn beside_target(
        &mut self,
        [first, second]: [&'a Expr; 2],
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<(Value, bool)> {
        if let Some(constant) = self.constant(first, scope)? {
            self.require_target(second, scope, target)?;
            return Ok((constant, true));
        }
        self.require_target(first, scope, target)?;
        Ok((self.value(second, scope)?, false))
    }

    /// A tuple or record in which each part comes from the same part of the target.
    fn rebuilt(
        &mut self,
        parts: impl ExactSizeIterator<Item = (Value, &'a Expr)>,
        scope: Scope,
        target: Target<'_, 'a>,
    ) -> Result<Vec<Change>> {
        let mut changes = vec![Change::RequireKeys(parts.len())];
        for (key, part) in parts {
            let path = &[target.path, std::slice::from_ref(&key)].concat();
            let inner = self.changes(
                part,
                scope,
                Target {
                    path,
                    alias: None,
                    ..target
                },
            )?;
            changes.push(Change::At(key, inner));
        }
        Ok(changes)
    }

    /// If the updated function is the target itself, `![k] = f[k]` is as good as `![k] = @`.
    fn update_change(
        &mut self,
        update: &'a Update,
        scope: Scope,
        function: Option<Target<'_, 'a>>,
    ) -> Result<Change> {
        let keys = self.keys_of_path(&update.path, scope)?;
        let at = self.scopes.bind(scope, None, Slot::Hole);
        let mut changes = match function {
            Some(target) => {
                let path = &[target.path, &keys].concat();
                self.changes(
                    &update.value,
                    at,
                    Target {
                        path,
                        alias: Some(at),
                        ..target
                    },
                )?
            }
            None => self.changes(&update.value, at, Target::whole(Root::Hole(at)))?,
        };
        for key in keys.into_iter().rev() {
            changes = vec![Change::At(key, changes)];
        }
        changes.pop().ok_or(Stop::Hole)
    }
}

fn binary_change(op: Op, operand: Value, state_is_left: bool) -> Result<Change> {
    Ok(match (op, operand) {
        (Op::Plus, Value::Int(number)) => Change::Add(number),
        (Op::Minus, Value::Int(number)) if state_is_left => Change::Add(-&number),
        (Op::Times, Value::Int(number)) => Change::Multiply(number),
        (Op::Cup, Value::Set(elements)) => Change::Insert(elements),
        (Op::Cap, Value::Set(elements)) => Change::Restrict(op, elements),
        (Op::SetMinus, Value::Set(elements)) if state_is_left => Change::Restrict(op, elements),
        (Op::Merge, function) if state_is_left => Change::Extend(function),
        (Op::Merge, function) => Change::Override(function),
        _ => return Err(Stop::Hole),
    })
}
