//! Folds with any step, which TLC gets as recursions. See [`crate::recursion`].

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Name, Op};

use super::folds::commuting_step;
use super::forms::defining;
use crate::builder::{Builder, Goal, Term};
use crate::literal::{definition, int, let_in};
use crate::recursion::STEMS;
use crate::shape::{function_of, seq_of, set_of};

/// The parameters of a step, for the result so far and for the item, and its body.
type Step = (Name, Name, Expr);

/// Any of them.
pub fn any(b: &mut Builder, goal: Goal) -> Option<Expr> {
    [over_set, over_sequence, over_function, over_integer][b.random.below(4)](b, goal)
}

fn fold(b: &mut Builder, op: Op, types: [&Type; 2], step: Step, operands: [Expr; 2]) -> Expr {
    let ((so_far, item, body), [second, third]) = (step, operands);
    let stem = STEMS[b.random.below(STEMS.len())].0;
    let name = b.fresh(stem);
    let fold = Expr::apply(op, [Expr::name(name), second, third]);
    defining(
        name,
        &[(so_far, types[0]), (item, types[1])],
        (body, types[0]),
        fold,
    )
}

fn any_step(b: &mut Builder, goal: Goal, start: &Term, (ty, item): (&Type, Value)) -> Step {
    let (item, (so_far, body)) = b.binding(ty, item, |b| {
        b.binding(goal.ty, start.value.clone(), |b| {
            b.any(goal.ty, goal.size.max(4)).expr
        })
    });
    (so_far, item, body)
}

/// Most steps depend on the order of a set, and the evaluator drops those.
fn set_step(b: &mut Builder, goal: Goal, start: &Term, item: (&Type, Value)) -> Step {
    let commuting = b
        .random
        .chance(0.7)
        .then(|| commuting_step(b, goal, start, item.clone()));
    commuting
        .flatten()
        .unwrap_or_else(|| any_step(b, goal, start, item))
}

fn over_set(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ([step, start, set], ty) = (b.split(goal.size), b.item_type());
    let (start, set) = (b.any(goal.ty, start), b.any(&set_of(&ty), set));
    let item = b.sample(&set.value, &ty);
    let step = set_step(b, goal.with_size(step), &start, (&ty, item));
    Some(fold(
        b,
        Op::FoldSet,
        [goal.ty, &ty],
        step,
        [start.expr, set.expr],
    ))
}

fn over_sequence(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ([step, start, sequence], ty) = (b.split(goal.size), b.item_type());
    let (start, sequence) = (b.any(goal.ty, start), b.any(&seq_of(&ty), sequence));
    let item = b.sample(&sequence.value, &ty);
    let step = any_step(b, goal.with_size(step), &start, (&ty, item));
    Some(fold(
        b,
        Op::FoldSeq,
        [goal.ty, &ty],
        step,
        [start.expr, sequence.expr],
    ))
}

/// The step sees a key and what the function gives for it.
fn over_function(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ([step, start, function], key, ty) = (b.split(goal.size), b.some_type(0), b.item_type());
    let (start, function) = (
        b.any(goal.ty, start),
        b.any(&function_of(&key, &ty), function),
    );
    let (_, result) = function.value.pairs()?.pop()?;
    let (so_far, image, body) = set_step(b, goal.with_size(step), &start, (&ty, result));
    let (whole, each) = (b.fresh("x"), b.fresh("x"));
    let applied = Expr::apply(Op::Index, [whole, each].map(Expr::name));
    let step = (
        so_far,
        each,
        let_in([definition(image, &[], applied, None)], body),
    );
    let domain = Expr::apply(Op::Domain, [Expr::name(whole)]);
    let fold = fold(b, Op::FoldSet, [goal.ty, &key], step, [start.expr, domain]);
    Some(let_in([definition(whole, &[], function.expr, None)], fold))
}

fn over_integer(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [step, start, count] = b.split(goal.size);
    let (start, count) = (b.any(goal.ty, start), b.any(&Type::Int, count).expr);
    let (so_far, round, body) =
        any_step(b, goal.with_size(step), &start, (&Type::Int, Value::int(1)));
    let is_due = Expr::apply(Op::AtMost, [Expr::name(round), count]);
    let step = (
        so_far,
        round,
        Expr::apply(Op::If, [is_due, body, Expr::name(so_far)]),
    );
    let most = int(b.random.within(1..=4));
    Some(fold(
        b,
        Op::Repeat,
        [goal.ty, &Type::Int],
        step,
        [most, start.expr],
    ))
}
