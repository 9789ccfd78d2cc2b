//! Sets, built forward from any operands.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, ExprKind, Name, Op};

use super::forms::{against, binary, over_set, several};
use crate::builder::{Builder, Goal};
use crate::draw::TAGS;
use crate::literal::string;
use crate::shape::{closed_row, function_of, item_type, items, set_of};

pub fn enumeration(b: &mut Builder, goal: Goal) -> Option<Expr> {
    Some(Expr::apply(
        Op::SetOf,
        several(b, item_type(goal.ty)?, goal.size),
    ))
}

pub fn cup(b: &mut Builder, goal: Goal) -> Option<Expr> {
    binary(b, Op::Cup, goal.ty, goal.size)
}

pub fn cap(b: &mut Builder, goal: Goal) -> Option<Expr> {
    overlapping(b, Op::Cap, goal)
}

pub fn minus(b: &mut Builder, goal: Goal) -> Option<Expr> {
    overlapping(b, Op::SetMinus, goal)
}

/// `op` on any set and one that shares some of its elements.
fn overlapping(b: &mut Builder, op: Op, goal: Goal) -> Option<Expr> {
    let first = b.any(goal.ty, goal.size * 2 / 3);
    let mut second = vec![b.some_value(item_type(goal.ty)?)];
    second.extend(
        items(&first.value)
            .iter()
            .filter(|_| b.random.chance(0.5))
            .cloned(),
    );
    second.truncate(b.settings.max_collection_size);
    Some(against(
        b,
        op,
        first.expr,
        (&Value::set(second), goal.ty),
        goal.size / 3,
    ))
}

pub fn union(b: &mut Builder, goal: Goal) -> Option<Expr> {
    Some(Expr::apply(
        Op::Union,
        [b.any(&set_of(goal.ty), goal.size).expr],
    ))
}

pub fn filter(b: &mut Builder, goal: Goal) -> Option<Expr> {
    Some(over_set(
        b,
        Binder::Filter,
        item_type(goal.ty)?,
        &Type::Bool,
        goal.size,
    ))
}

pub fn map(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let image = item_type(goal.ty)?;
    let element = if b.random.chance(0.5) {
        image.clone()
    } else {
        b.item_type()
    };
    Some(over_set(b, Binder::Map, &element, image, goal.size))
}

pub fn interval(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Int = item_type(goal.ty)? else {
        return None;
    };
    let low = b.random.within(-3..=5);
    let high = low + b.random.within(-2..=b.breadth as i64 - 1);
    Some(super::spelled_sets::range(b, low, high, goal.size))
}

pub fn powerset(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let subset @ Type::Set(_) = item_type(goal.ty)? else {
        return None;
    };
    Some(Expr::apply(Op::Powerset, [b.any(subset, goal.size).expr]))
}

pub fn product(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Tuple(types) = item_type(goal.ty)? else {
        return None;
    };
    let each = goal.size / types.len();
    let factors = types.iter().map(|ty| b.any(&set_of(ty), each).expr);
    (types.len() > 1).then(|| Expr::apply(Op::Product, factors.collect::<Vec<_>>()))
}

pub fn records(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Record(row) = item_type(goal.ty)? else {
        return None;
    };
    let each = goal.size / row.fields.len();
    let fields = row
        .fields
        .iter()
        .map(|(name, ty)| (*name, b.any(&set_of(ty), each).expr));
    Some(Expr::new(ExprKind::RecordSet(fields.collect())))
}

pub fn functions(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Function(key, result) = item_type(goal.ty)? else {
        return None;
    };
    let sets = [key, result].map(|ty| b.any(&set_of(ty), goal.size / 2).expr);
    Some(Expr::apply(Op::FunctionSet, sets))
}

pub fn domain(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let key = item_type(goal.ty)?;
    let operand = b.operand_type();
    let ty = match (&operand, key) {
        (Type::Seq(_), Type::Int) | (Type::Record(_), Type::Str) => operand,
        (Type::Function(own, _), _) if **own == *key => operand,
        _ => function_of(key, &b.some_type(0)),
    };
    Some(Expr::apply(Op::Domain, [b.any(&ty, goal.size).expr]))
}

pub fn variant_filter(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let carried = [item_type(goal.ty)?.clone(), b.some_type(0)];
    let variant = Type::Variant(closed_row(TAGS.map(Name::from).into_iter().zip(carried)));
    Some(Expr::apply(
        Op::VariantFilter,
        [string(TAGS[0]), b.any(&set_of(&variant), goal.size).expr],
    ))
}
