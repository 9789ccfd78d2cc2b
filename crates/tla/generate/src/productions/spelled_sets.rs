//! Spellings of a given set.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Expr, ExprKind, Op};

use super::forms::{bind, spell_each};
use crate::builder::{Builder, Goal};
use crate::literal::int;
use crate::shape::{function_of, item_type, items, seq_of, set_of, small_int};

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

/// The domain of any function that has the right one.
pub fn domain(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let result = b.some_type(0);
    let pair = |key: &Value| (key.clone(), b.some_value(&result));
    let function = Value::function(items(goal.value?).iter().map(pair));
    let ty = match (item_type(goal.ty)?, &function) {
        (Type::Int, Value::Tuple(_)) if b.random.chance(0.7) => seq_of(&result),
        (key, _) => function_of(key, &result),
    };
    Some(Expr::apply(
        Op::Domain,
        [b.spell(&function, &ty, goal.size)],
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

/// Spells the sets from which the goal's tuples or records take their parts, if it has every
/// combination. Beside an empty factor, the others may be anything.
fn factors(b: &mut Builder, goal: Goal, parts: &[(Value, &Type)]) -> Option<Vec<Expr>> {
    let (members, empty) = (items(goal.value?), b.random.below(parts.len()));
    let factor = |(position, (key, ty)): (usize, &(Value, &Type))| match members {
        [] if position != empty => b.some_value(&set_of(ty)),
        _ => Value::set(members.iter().filter_map(|member| member.get(key).cloned())),
    };
    let factors: Vec<Value> = parts.iter().enumerate().map(factor).collect();
    let size: usize = factors.iter().map(|factor| items(factor).len()).product();
    let each = goal.size / parts.len();
    let spell = |(set, (_, ty)): (&Value, &(Value, &Type))| b.spell(set, &set_of(ty), each);
    (size == members.len()).then(|| factors.iter().zip(parts).map(spell).collect())
}

pub fn product(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Tuple(types) = item_type(goal.ty)? else {
        return None;
    };
    let parts: Vec<_> = (1..).map(Value::int).zip(types.iter()).collect();
    (parts.len() > 1).then_some(())?;
    Some(Expr::apply(Op::Product, factors(b, goal, &parts)?))
}

pub fn records(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Record(row) = item_type(goal.ty)? else {
        return None;
    };
    let parts = Vec::from_iter(
        row.fields
            .iter()
            .map(|(name, ty)| (Value::string(name), ty)),
    );
    let mut fields = Vec::from_iter(row.fields.keys().copied().zip(factors(b, goal, &parts)?));
    b.random.shuffle(&mut fields);
    Some(Expr::new(ExprKind::RecordSet(fields)))
}

pub fn functions(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Function(key, result) = item_type(goal.ty)? else {
        return None;
    };
    let members = items(goal.value?);
    let pairs = members.iter().filter_map(Value::pairs).flatten();
    let (mut keys, mut results): (Vec<Value>, Vec<Value>) = pairs.unzip();
    match members {
        [] => keys.push(b.some_value(key)),
        _ if keys.is_empty() => results = items(&b.some_value(&set_of(result))).to_vec(),
        _ => {}
    }
    let sets = [(keys, key), (results, result)]
        .map(|(values, ty)| b.spell(&Value::set(values), &set_of(ty), goal.size / 2));
    b.confirmed(Expr::apply(Op::FunctionSet, sets), goal)
}

/// `Seq({})`, the one finite set of sequences.
pub fn sequences(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let Type::Seq(item) = item_type(goal.ty)? else {
        return None;
    };
    let is_only_empty = items(goal.value?) == [Value::tuple([])];
    is_only_empty.then(|| {
        Expr::apply(
            Op::Sequences,
            [b.spell(&Value::set([]), &set_of(item), goal.size)],
        )
    })
}
