//! Sequences, and the items taken from them.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Op};

use super::forms::{binary, passing, several, spell_each, target, tuple};
use crate::builder::{Builder, Goal};
use crate::literal::int;
use crate::shape::{item_type, items, seq_of};

pub fn enumeration(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let item = item_type(goal.ty)?;
    let items = match goal.value {
        Some(sequence) => spell_each(b, items(sequence), item, goal.size),
        None => several(b, item, goal.size),
    };
    Some(tuple(b, items, goal.ty))
}

pub fn append(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (front, last) = match goal.value {
        Some(sequence) => {
            let (last, front) = items(sequence).split_last()?;
            (Some(Value::tuple(front.iter().cloned())), Some(last))
        }
        None => (None, None),
    };
    let [front_size, size] = b.split(goal.size);
    let front = b.term(Goal {
        value: front.as_ref(),
        size: front_size,
        ..goal
    });
    let last = b.term(Goal {
        ty: item_type(goal.ty)?,
        value: last,
        size,
    });
    Some(Expr::apply(Op::Append, [front.expr, last.expr]))
}

pub fn concatenate(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Some(sequence) = goal.value else {
        return binary(b, Op::Concat, goal.ty, goal.size);
    };
    let (front, back) = items(sequence).split_at(b.random.below(items(sequence).len() + 1));
    let halves = [front, back].map(|half| Value::tuple(half.iter().cloned()));
    Some(Expr::apply(
        Op::Concat,
        spell_each(b, &halves, goal.ty, goal.size),
    ))
}

pub fn tail(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let longer = match goal.value {
        Some(rest) => Some(padded(b, rest, item_type(goal.ty)?, 1, 0)),
        None => None,
    };
    Some(Expr::apply(
        Op::Tail,
        [b.term(Goal {
            value: longer.as_ref(),
            ..goal
        })
        .expr],
    ))
}

pub fn subsequence(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let size = goal.size * 2 / 3;
    let (whole, skipped, length) = match goal.value {
        Some(part) => {
            let (before, after) = (b.random.below(2), b.random.below(2));
            let whole = padded(b, part, item_type(goal.ty)?, before, after);
            (b.spell(&whole, goal.ty, size), before, items(part).len())
        }
        None => {
            let whole = b.any(goal.ty, size);
            let skipped = b.random.below(items(&whole.value).len() + 1);
            (
                whole.expr,
                skipped,
                b.random.below(items(&whole.value).len() - skipped + 1),
            )
        }
    };
    let bounds = [skipped + 1, skipped + length].map(|bound| Value::int(bound as i64));
    let mut operands = vec![whole];
    operands.extend(spell_each(b, &bounds, &Type::Int, goal.size / 3));
    Some(Expr::apply(Op::SubSeq, operands))
}

/// `sequence` with some more items before and after it.
fn padded(b: &mut Builder, sequence: &Value, item: &Type, before: usize, after: usize) -> Value {
    let mut all: Vec<Value> = (0..before + after).map(|_| b.some_value(item)).collect();
    all.splice(before..before, items(sequence).iter().cloned());
    Value::tuple(all)
}

pub fn select(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let item = item_type(goal.ty)?;
    let [sequence, test] = b.split(goal.size);
    let sequence = b.any(goal.ty, sequence);
    let sample = b.sample(&sequence.value, item);
    let (name, body) = b.binding(item, sample, |b| b.any(&Type::Bool, test.max(3)).expr);
    let select = |test| Expr::apply(Op::SelectSeq, [sequence.expr, test]);
    Some(passing(b, &[(name, item)], (body, &Type::Bool), select))
}

pub fn make(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let item = item_type(goal.ty)?;
    let (name, body) = b.binding(&Type::Int, Value::int(1), |b| b.any(item, goal.size).expr);
    let length = int(b.random.below(b.breadth + 1) as i64);
    Some(passing(b, &[(name, &Type::Int)], (body, item), |item| {
        Expr::apply(Op::MkSeq, [length, item])
    }))
}

pub fn head(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let first = Value::tuple([target(b, goal)]);
    let after = b.random.below(2);
    let sequence = padded(b, &first, goal.ty, 0, after);
    Some(Expr::apply(
        Op::Head,
        [b.spell(&sequence, &seq_of(goal.ty), goal.size)],
    ))
}

pub fn item(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let sequence = b.any(&seq_of(goal.ty), goal.size * 3 / 4);
    let length = Some(items(&sequence.value).len()).filter(|&length| length > 0)?;
    let index = Value::int(1 + b.random.below(length) as i64);
    Some(Expr::apply(
        Op::Index,
        [sequence.expr, b.spell(&index, &Type::Int, goal.size / 4)],
    ))
}
