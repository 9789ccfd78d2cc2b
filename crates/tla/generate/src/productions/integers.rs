//! Arithmetic, and the sizes of collections.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Op};

use super::forms::{against, binary};
use crate::builder::{Builder, Goal};
use crate::shape::{seq_of, set_of, small_int, small_value};

pub fn plus(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Some(sum) = goal.value else {
        return binary(b, Op::Plus, goal.ty, goal.size);
    };
    let first = b.any(goal.ty, goal.size * 2 / 3);
    let rest = small_value(small_int(sum)? - small_int(&first.value)?)?;
    Some(against(
        b,
        Op::Plus,
        first.expr,
        (&rest, goal.ty),
        goal.size / 3,
    ))
}

pub fn minus(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Some(difference) = goal.value else {
        return binary(b, Op::Minus, goal.ty, goal.size);
    };
    let first = b.any(goal.ty, goal.size * 2 / 3);
    let second = small_value(small_int(&first.value)? - small_int(difference)?)?;
    Some(Expr::apply(
        Op::Minus,
        [first.expr, b.spell(&second, goal.ty, goal.size / 3)],
    ))
}

pub fn times(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Some(product) = goal.value else {
        return binary(b, Op::Times, goal.ty, goal.size);
    };
    let product = small_int(product)?;
    let factor = [3, 2, -1]
        .into_iter()
        .find(|factor| product % factor == 0)?;
    let first = b.spell(&Value::int(factor), goal.ty, goal.size / 2);
    Some(against(
        b,
        Op::Times,
        first,
        (&small_value(product / factor)?, goal.ty),
        goal.size / 2,
    ))
}

pub fn negate(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let opposite = match goal.value {
        Some(number) => Some(small_value(-small_int(number)?)?),
        None => None,
    };
    let operand = b
        .term(Goal {
            value: opposite.as_ref(),
            ..goal
        })
        .expr;
    // In text, the negation of a literal is itself a literal.
    let is_literal = matches!(operand.kind, ExprKind::Int(_));
    (!is_literal).then(|| Expr::apply(Op::Negate, [operand]))
}

pub fn divide(b: &mut Builder, goal: Goal) -> Option<Expr> {
    by_small(b, Op::Div, 1, goal.size)
}

pub fn modulo(b: &mut Builder, goal: Goal) -> Option<Expr> {
    by_small(b, Op::Mod, 1, goal.size)
}

pub fn power(b: &mut Builder, goal: Goal) -> Option<Expr> {
    by_small(b, Op::Power, 0, goal.size)
}

/// Any integer with a second operand from `least` on, where the operator is defined.
fn by_small(b: &mut Builder, op: Op, least: i64, size: usize) -> Option<Expr> {
    let second = Value::int(b.random.within(least..=least + 4));
    let first = b.any(&Type::Int, size * 2 / 3).expr;
    Some(Expr::apply(
        op,
        [first, b.spell(&second, &Type::Int, size / 3)],
    ))
}

pub fn cardinality(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = set_of(&b.item_type());
    Some(Expr::apply(Op::Cardinality, [b.any(&ty, goal.size).expr]))
}

pub fn length(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let ty = seq_of(&b.item_type());
    Some(Expr::apply(Op::Len, [b.any(&ty, goal.size).expr]))
}
