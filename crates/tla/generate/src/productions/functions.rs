//! Functions, and their application.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, Op};

use super::forms::{binary, bind, over_set, spell_each, target};
use crate::builder::{Builder, Goal};
use crate::shape::{function_of, set_of};

fn signature<'a>(goal: Goal<'a>) -> Option<(&'a Type, &'a Type)> {
    match goal.ty {
        Type::Function(key, result) => Some((key, result)),
        _ => None,
    }
}

pub fn constructor(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (key, result) = signature(goal)?;
    Some(over_set(b, Binder::Function, key, result, goal.size))
}

/// `[x \in S |-> IF x = k THEN r ELSE ...]`
pub fn by_cases(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (key_type, result_type) = signature(goal)?;
    let mut pairs = goal.value?.pairs()?;
    let keys = Value::set(pairs.iter().map(|(key, _)| key.clone()));
    let (name, domain) = (
        b.fresh("x"),
        b.spell(&keys, &set_of(key_type), goal.size / 2),
    );
    let last = pairs
        .pop()
        .map_or_else(|| b.some_value(result_type), |(_, result)| result);
    let mut body = b.spell(&last, result_type, goal.size / 2);
    for (key, result) in pairs.iter().filter(|(_, result)| *result != last) {
        let test = Expr::apply(Op::Equal, [Expr::name(name), b.literal(key, key_type)]);
        body = Expr::apply(Op::If, [test, b.literal(result, result_type), body]);
    }
    Some(bind(Binder::Function, name, domain, body))
}

pub fn merge(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Some(function) = goal.value else {
        return binary(b, Op::Merge, goal.ty, goal.size);
    };
    let mut first = function.pairs()?;
    b.random.shuffle(&mut first);
    let mut second = first.split_off(b.random.below(first.len() + 1));
    if let Some((hidden, _)) = first.first()
        && b.random.chance(0.5)
    {
        second.push((hidden.clone(), b.some_value(signature(goal)?.1)));
    }
    let halves = [first, second].map(Value::function);
    Some(Expr::apply(
        Op::Merge,
        spell_each(b, &halves, goal.ty, goal.size),
    ))
}

pub fn pair(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (key_type, result_type) = signature(goal)?;
    let pairs = goal.value.and_then(Value::pairs);
    let (key, result) = match pairs.as_deref() {
        Some([(key, result)]) => (Some(key), Some(result)),
        Some(_) => return None,
        None => (None, None),
    };
    let operands = [(key_type, key), (result_type, result)].map(|(ty, value)| {
        b.term(Goal {
            ty,
            value,
            size: goal.size / 2,
        })
        .expr
    });
    Some(Expr::apply(Op::MapsTo, operands))
}

pub fn from_pairs(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (key, result) = signature(goal)?;
    let relation = set_of(&Type::Tuple([key.clone(), result.clone()].into()));
    let pairs = target(b, goal)
        .pairs()?
        .into_iter()
        .map(|(key, result)| Value::tuple([key, result]));
    Some(Expr::apply(
        Op::SetAsFun,
        [b.spell(&Value::set(pairs), &relation, goal.size)],
    ))
}

pub fn application(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let key_type = b.item_type();
    let function = b.any(&function_of(&key_type, goal.ty), goal.size * 2 / 3);
    let (key, _) = b.random.pick(&function.value.pairs()?)?.clone();
    Some(Expr::apply(
        Op::Index,
        [function.expr, b.spell(&key, &key_type, goal.size / 3)],
    ))
}
