//! Folds and `Repeat`.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Accessor, Expr, ExprKind, Name, Op, Update};

use super::forms::{naming, passing};
use crate::builder::{Builder, Goal, Term};
use crate::literal::int;
use crate::shape::{part_type, seq_of, set_of};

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

pub fn over_set(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ([step, start, set], element) = (b.split(goal.size), b.item_type());
    let (start, set) = (b.any(goal.ty, start), b.any(&set_of(&element), set));
    let sample = b.sample(&set.value, &element);
    let (so_far, next, body) = commuting_step(b, goal.with_size(step), &start, (&element, sample))?;
    let fold = |step| Expr::apply(Op::FoldSet, [step, start.expr, set.expr]);
    Some(passing(
        b,
        &[(so_far, goal.ty), (next, &element)],
        (body, goal.ty),
        fold,
    ))
}

/// A step that joins a term of the element to the result so far, or to one part of it, in a way
/// that does not depend on the order. Its two parameters come first.
pub fn commuting_step(
    b: &mut Builder,
    goal: Goal,
    start: &Term,
    (element, sample): (&Type, Value),
) -> Option<(Name, Name, Expr)> {
    let so_far = b.fresh("x");
    let (mut old, mut ty, mut path) = (Expr::name(so_far), goal.ty, Vec::new());
    if let Some((key, _)) = start.value.pairs().and_then(|mut pairs| pairs.pop()) {
        (old, ty) = (Expr::new(ExprKind::At), part_type(ty, &key)?);
        path.push(Accessor::Index(match goal.ty {
            Type::Function(own, _) => b.literal(&key, own),
            _ => key.to_expr(),
        }));
    }
    let join = match ty {
        Type::Bool => [Op::And, Op::Or, Op::Equivalent],
        Type::Int => [Op::Plus, Op::Plus, Op::Minus],
        Type::Set(_) => [Op::Cup, Op::Cup, Op::SetMinus],
        _ => return None,
    }[b.random.below(3)];
    let (next, joined) = b.binding(element, sample, |b| b.any(ty, goal.size).expr);
    let mut value = Expr::apply(join, [old, joined]);
    if !path.is_empty() {
        let updates = vec![Update { path, value }];
        value = Expr::new(ExprKind::Except(Box::new(Expr::name(so_far)), updates));
    }
    Some((so_far, next, value))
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
