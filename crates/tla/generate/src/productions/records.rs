//! Tuples, records and variants, and the parts taken from them.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Name, Op};

use super::forms::{self, target};
use crate::builder::{Builder, Goal};
use crate::draw::{FIELDS, TAGS};
use crate::literal::{int, string};
use crate::shape::{self, closed_row, items, tagged};

pub fn tuple(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Tuple(types) = goal.ty else {
        return None;
    };
    let size = goal.size / types.len();
    let item = |(index, ty)| {
        b.term(Goal {
            ty,
            value: goal.value.map(|all| &items(all)[index]),
            size,
        })
        .expr
    };
    let items: Vec<Expr> = types.iter().enumerate().map(item).collect();
    Some(forms::tuple(b, items, goal.ty))
}

/// With the fields in any order.
pub fn record(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Record(row) = goal.ty else {
        return None;
    };
    let size = goal.size / row.fields.len();
    let field = |(name, ty): (&Name, &Type)| {
        let value = goal.value.and_then(|record| shape::field(record, name));
        (*name, b.term(Goal { ty, value, size }).expr)
    };
    let mut fields: Vec<(Name, Expr)> = row.fields.iter().map(field).collect();
    b.random.shuffle(&mut fields);
    Some(Expr::new(ExprKind::Record(fields)))
}

pub fn variant(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Variant(row) = goal.ty else {
        return None;
    };
    let drawn = target(b, goal);
    let (tag, carried) = tagged(&drawn)?;
    let carried = Goal {
        ty: row.fields.get(&tag)?,
        value: goal.value.map(|_| carried),
        ..goal
    };
    let variant = Expr::apply(Op::Variant, [string(&tag), b.term(carried).expr]);
    Some(b.ascribe(variant, goal.ty))
}

pub fn tuple_item(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (types, values, index) = beside_another(b, goal);
    let value = values.map(Value::tuple);
    let pair = b.term(Goal {
        ty: &Type::Tuple(types.into()),
        value: value.as_ref(),
        ..goal
    });
    Some(Expr::apply(Op::Index, [pair.expr, int(index as i64 + 1)]))
}

pub fn field(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (types, values, index) = beside_another(b, goal);
    let ty = Type::Record(closed_row(FIELDS.map(Name::from).into_iter().zip(types)));
    let value =
        values.map(|values| Value::function(FIELDS.map(Value::string).into_iter().zip(values)));
    let record = b.term(Goal {
        ty: &ty,
        value: value.as_ref(),
        ..goal
    });
    Some(Expr::new(ExprKind::Field(
        Box::new(record.expr),
        FIELDS[index].into(),
    )))
}

/// Two types, their values if the goal has one, and which of the two is the goal's.
fn beside_another(b: &mut Builder, goal: Goal) -> ([Type; 2], Option<[Value; 2]>, usize) {
    let other = b.some_type(0);
    let mut values = goal
        .value
        .map(|value| [value.clone(), b.some_value(&other)]);
    let mut types = [goal.ty.clone(), other];
    let index = b.random.below(2);
    types.swap(0, index);
    values.iter_mut().for_each(|values| values.swap(0, index));
    (types, values, index)
}

/// A variant whose first tag carries `ty`, and whose second carries an integer.
fn carrying(ty: &Type) -> Type {
    Type::Variant(closed_row(
        TAGS.map(Name::from)
            .into_iter()
            .zip([ty.clone(), Type::Int]),
    ))
}

pub fn get_unsafe(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let variant = Value::variant(TAGS[0], target(b, goal));
    let variant = b.spell(&variant, &carrying(goal.ty), goal.size);
    Some(Expr::apply(
        Op::VariantGetUnsafe,
        [string(TAGS[0]), variant],
    ))
}

pub fn get_or_else(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let [variant_size, default_size] = b.split(goal.size);
    let (variant, default) = match b.random.chance(0.5) {
        true => (
            Value::variant(TAGS[0], target(b, goal)),
            b.any(goal.ty, default_size),
        ),
        false => (
            Value::variant(TAGS[1], b.some_value(&Type::Int)),
            b.term(goal.with_size(default_size)),
        ),
    };
    let variant = b.spell(&variant, &carrying(goal.ty), variant_size);
    Some(Expr::apply(
        Op::VariantGetOrElse,
        [string(TAGS[0]), variant, default.expr],
    ))
}

pub fn tag(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let variant = carrying(&b.item_type());
    Some(Expr::apply(
        Op::VariantTag,
        [b.any(&variant, goal.size).expr],
    ))
}
