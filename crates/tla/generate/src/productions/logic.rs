//! Booleans: connectives, quantifiers, and the observers that compare two spellings.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, Op};

use super::forms::{against, binary, over_set};
use crate::builder::{Builder, Goal};
use crate::shape::{items, set_of, small_int, small_value};

pub fn not(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let opposite = goal
        .value
        .map(|value| Value::Bool(*value != Value::Bool(true)));
    Some(Expr::apply(
        Op::Not,
        [b.term(Goal {
            value: opposite.as_ref(),
            ..goal
        })
        .expr],
    ))
}

pub fn and(b: &mut Builder, goal: Goal) -> Option<Expr> {
    binary(b, Op::And, goal.ty, goal.size)
}

pub fn or(b: &mut Builder, goal: Goal) -> Option<Expr> {
    binary(b, Op::Or, goal.ty, goal.size)
}

pub fn implies(b: &mut Builder, goal: Goal) -> Option<Expr> {
    binary(b, Op::Implies, goal.ty, goal.size)
}

pub fn equivalent(b: &mut Builder, goal: Goal) -> Option<Expr> {
    binary(b, Op::Equivalent, goal.ty, goal.size)
}

pub fn equal(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let is_same = goal.value.map(|value| *value == Value::Bool(true));
    compare(b, Op::Equal, is_same, goal.size)
}

pub fn not_equal(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let is_same = goal.value.map(|value| *value == Value::Bool(false));
    compare(b, Op::NotEqual, is_same, goal.size)
}

/// Two random terms are almost never equal, so the second is spelled toward a chosen value.
fn compare(b: &mut Builder, op: Op, is_same: Option<bool>, size: usize) -> Option<Expr> {
    let is_same = is_same.unwrap_or_else(|| b.random.chance(0.7));
    let [first, second] = b.split(size);
    let ty = b.operand_type();
    let first = b.any(&ty, first.max(second));
    let other = match is_same {
        true => first.value,
        false => Some(nearby(b, &first.value, &ty)).filter(|other| *other != first.value)?,
    };
    Some(against(
        b,
        op,
        first.expr,
        (&other, &ty),
        second.min(size / 2),
    ))
}

/// A value that differs from `value` in little, where there is an obvious one.
fn nearby(b: &mut Builder, value: &Value, ty: &Type) -> Value {
    match (ty, items(value)) {
        (Type::Set(_), [_, rest @ ..]) => Value::set(rest.iter().cloned()),
        (Type::Seq(_), [rest @ .., _]) => Value::tuple(rest.iter().cloned()),
        _ => b.some_value(ty),
    }
}

pub fn less(b: &mut Builder, goal: Goal) -> Option<Expr> {
    order(b, Op::Less, goal.size)
}

pub fn at_most(b: &mut Builder, goal: Goal) -> Option<Expr> {
    order(b, Op::AtMost, goal.size)
}

pub fn greater(b: &mut Builder, goal: Goal) -> Option<Expr> {
    order(b, Op::Greater, goal.size)
}

pub fn at_least(b: &mut Builder, goal: Goal) -> Option<Expr> {
    order(b, Op::AtLeast, goal.size)
}

fn order(b: &mut Builder, op: Op, size: usize) -> Option<Expr> {
    let first = b.any(&Type::Int, size * 2 / 3);
    let close = small_value(small_int(&first.value)? + b.random.within(-1..=1))?;
    Some(against(b, op, first.expr, (&close, &Type::Int), size / 3))
}

pub fn member(b: &mut Builder, goal: Goal) -> Option<Expr> {
    membership(b, Op::In, goal.size)
}

pub fn not_member(b: &mut Builder, goal: Goal) -> Option<Expr> {
    membership(b, Op::NotIn, goal.size)
}

fn membership(b: &mut Builder, op: Op, size: usize) -> Option<Expr> {
    let ty = b.item_type();
    let set = b.any(&set_of(&ty), size * 2 / 3);
    let element = if b.random.chance(0.7) {
        b.sample(&set.value, &ty)
    } else {
        b.some_value(&ty)
    };
    Some(Expr::apply(
        op,
        [b.spell(&element, &ty, size / 3), set.expr],
    ))
}

pub fn subset(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = set_of(&b.item_type());
    let first = b.any(&ty, goal.size * 2 / 3);
    let other = if b.random.chance(0.4) {
        first.value
    } else {
        nearby(b, &first.value, &ty)
    };
    Some(against(
        b,
        Op::Subseteq,
        first.expr,
        (&other, &ty),
        goal.size / 3,
    ))
}

pub fn forall(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let element = b.item_type();
    Some(over_set(
        b,
        Binder::Forall,
        &element,
        &Type::Bool,
        goal.size,
    ))
}

pub fn exists(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let element = b.item_type();
    Some(over_set(
        b,
        Binder::Exists,
        &element,
        &Type::Bool,
        goal.size,
    ))
}

pub fn is_finite(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = set_of(&b.item_type());
    Some(Expr::apply(Op::IsFiniteSet, [b.any(&ty, goal.size).expr]))
}
