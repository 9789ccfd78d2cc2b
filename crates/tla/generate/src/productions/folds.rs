//! Folds and `Repeat`.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Op};

use super::forms::{naming, passing};
use crate::builder::{Builder, Goal};
use crate::literal::int;
use crate::shape::{seq_of, set_of};

pub fn over_sequence(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [step, start, sequence] = b.split(goal.size);
    let item = b.item_type();
    let start = b.any(goal.ty, start);
    let sequence = b.any(&seq_of(&item), sequence);
    let sample = b.sample(&sequence.value, &item);
    let (so_far, (next, body)) = b.binding(goal.ty, start.value, |b| {
        b.binding(&item, sample, |b| b.any(goal.ty, step.max(3)).expr)
    });
    let fold = |step| Expr::apply(Op::FoldSeq, [step, start.expr, sequence.expr]);
    Some(passing(
        b,
        &[(so_far, goal.ty), (next, &item)],
        (body, goal.ty),
        fold,
    ))
}

/// Each step joins a term of the element in a way that does not depend on the order.
pub fn over_set(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let join = match goal.ty {
        Type::Bool => [Op::And, Op::Or, Op::Equivalent],
        Type::Int => [Op::Plus, Op::Plus, Op::Minus],
        _ => [Op::Cup, Op::Cup, Op::SetMinus],
    }[b.random.below(3)];
    let [step, start, set] = b.split(goal.size);
    let element = b.item_type();
    let start = b.any(goal.ty, start);
    let set = b.any(&set_of(&element), set);
    let sample = b.sample(&set.value, &element);
    let (next, joined) = b.binding(&element, sample, |b| b.any(goal.ty, step).expr);
    let so_far = b.fresh("x");
    let body = Expr::apply(join, [Expr::name(so_far), joined]);
    let fold = |step| Expr::apply(Op::FoldSet, [step, start.expr, set.expr]);
    Some(passing(
        b,
        &[(so_far, goal.ty), (next, &element)],
        (body, goal.ty),
        fold,
    ))
}

/// A fold over `{e}`, which does no more than give `e` a name.
pub fn over_singleton(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, body, named, ty) = naming(b, goal);
    let (so_far, start) = (b.fresh("x"), b.any(goal.ty, 1).expr);
    let fold = |step| {
        Expr::apply(
            Op::FoldSet,
            [step, start, Expr::apply(Op::SetOf, [named.expr])],
        )
    };
    Some(passing(
        b,
        &[(so_far, goal.ty), (name, &ty)],
        (body, goal.ty),
        fold,
    ))
}

pub fn repeat(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [step, start] = b.split(goal.size);
    let start = b.any(goal.ty, start);
    let (so_far, (round, body)) = b.binding(goal.ty, start.value, |b| {
        b.binding(&Type::Int, Value::int(1), |b| {
            b.any(goal.ty, step.max(3)).expr
        })
    });
    let times = int(b.random.within(0..=3));
    let repeat = |step| Expr::apply(Op::Repeat, [step, times, start.expr]);
    Some(passing(
        b,
        &[(so_far, goal.ty), (round, &Type::Int)],
        (body, goal.ty),
        repeat,
    ))
}
