//! Spellings of a given set.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, Op};

use super::forms::{bind, spell_each};
use crate::builder::{Builder, Goal};
use crate::literal::int;
use crate::shape::{item_type, items, set_of, small_int};

/// In any order, perhaps with one element twice.
pub fn enumeration(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let mut elements = items(goal.value?).to_vec();
    let repeated = b.random.pick(&elements)?.clone();
    elements.extend(b.random.chance(0.4).then_some(repeated));
    b.random.shuffle(&mut elements);
    Some(Expr::apply(
        Op::SetOf,
        spell_each(b, &elements, item_type(goal.ty)?, goal.size),
    ))
}

pub fn cup(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let parts = cover(b, goal.value?);
    Some(Expr::apply(
        Op::Cup,
        spell_each(b, &parts, goal.ty, goal.size),
    ))
}

pub fn union(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let parts = Value::set(cover(b, goal.value?));
    Some(Expr::apply(
        Op::Union,
        [b.spell(&parts, &set_of(goal.ty), goal.size)],
    ))
}

/// Two sets, perhaps overlapping or empty, whose union is `set`.
fn cover(b: &mut Builder, set: &Value) -> [Value; 2] {
    let mut parts = [Vec::new(), Vec::new()];
    for element in items(set) {
        let homes: &[usize] = [&[0][..], &[1], &[0], &[1], &[0, 1]][b.random.below(5)];
        homes
            .iter()
            .for_each(|&home| parts[home].push(element.clone()));
    }
    parts.map(Value::set)
}

pub fn cap(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (larger, _) = superset(b, goal)?;
    let mut sets = [larger, goal.value?.clone()];
    b.random.shuffle(&mut sets);
    Some(Expr::apply(
        Op::Cap,
        spell_each(b, &sets, goal.ty, goal.size),
    ))
}

pub fn minus(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (larger, extra) = superset(b, goal)?;
    Some(Expr::apply(
        Op::SetMinus,
        spell_each(b, &[larger, Value::set([extra])], goal.ty, goal.size),
    ))
}

pub fn filter(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (larger, extra) = superset(b, goal)?;
    let (name, set) = (b.fresh("x"), b.spell(&larger, goal.ty, goal.size * 2 / 3));
    let extra = b.spell(&extra, item_type(goal.ty)?, goal.size / 3);
    Some(bind(
        Binder::Filter,
        name,
        set,
        Expr::apply(Op::NotEqual, [Expr::name(name), extra]),
    ))
}

/// The goal's set with one more element, and that element.
fn superset(b: &mut Builder, goal: Goal) -> Option<(Value, Value)> {
    let elements = items(goal.value?);
    let extra =
        Some(b.some_value(item_type(goal.ty)?)).filter(|extra| !elements.contains(extra))?;
    Some((Value::set(elements.iter().chain([&extra]).cloned()), extra))
}

/// `{x : x \in S}`, or any image of an empty set.
pub fn map(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, set) = (b.fresh("x"), b.spell(goal.value?, goal.ty, goal.size));
    let image = match items(goal.value?) {
        [] => b.any(item_type(goal.ty)?, 1).expr,
        _ => Expr::name(name),
    };
    Some(bind(Binder::Map, name, set, image))
}

pub fn domain(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let (name, set) = (b.fresh("x"), b.spell(goal.value?, goal.ty, goal.size));
    Some(Expr::apply(
        Op::Domain,
        [bind(Binder::Function, name, set, Expr::name(name))],
    ))
}

pub fn interval(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Int = item_type(goal.ty)? else {
        return None;
    };
    let elements = items(goal.value?);
    let (Some(low), Some(high)) = (elements.first(), elements.last()) else {
        let low = b.random.within(-2..=4);
        let high = low - b.random.within(1..=3);
        return Some(range(b, low, high, goal.size));
    };
    let (low, high) = (small_int(low)?, small_int(high)?);
    (high - low + 1 == elements.len() as i64).then(|| range(b, low, high, goal.size))
}

/// `low..high`, mostly with literal bounds, since Apalache takes no others.
pub fn range(b: &mut Builder, low: i64, high: i64, size: usize) -> Expr {
    let bounds = match b.random.chance(0.75) {
        true => [low, high].map(int),
        false => [low, high].map(|bound| b.spell(&Value::int(bound), &Type::Int, size / 2)),
    };
    Expr::apply(Op::Range, bounds)
}

pub fn booleans(_: &mut Builder, goal: Goal) -> Option<Expr> {
    let fits =
        *item_type(goal.ty)? == Type::Bool && goal.value.is_none_or(|set| items(set).len() == 2);
    fits.then(|| Expr::apply(Op::Booleans, []))
}

pub fn powerset(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let subset @ Type::Set(_) = item_type(goal.ty)? else {
        return None;
    };
    let subsets = items(goal.value?);
    let base = Value::set(subsets.iter().flat_map(items).cloned());
    let is_all = 1_usize.checked_shl(items(&base).len() as u32) == Some(subsets.len());
    is_all.then(|| Expr::apply(Op::Powerset, [b.spell(&base, subset, goal.size)]))
}

pub fn product(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Tuple(types) = item_type(goal.ty)? else {
        return None;
    };
    let tuples = items(goal.value?);
    let column = |index: usize| Value::set(tuples.iter().map(|tuple| items(tuple)[index].clone()));
    let factors: Vec<Value> = (0..types.len()).map(column).collect();
    let size: usize = factors.iter().map(|factor| items(factor).len()).product();
    if types.len() < 2 || size != tuples.len() {
        return None;
    }
    let each = goal.size / types.len();
    let factors = factors
        .iter()
        .zip(types.iter())
        .map(|(set, ty)| b.spell(set, &set_of(ty), each));
    Some(Expr::apply(Op::Product, factors.collect::<Vec<_>>()))
}
