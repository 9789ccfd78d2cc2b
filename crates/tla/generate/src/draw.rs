//! Draws types and values at random. Values come from small pools, so that they often coincide.

use gainsay_base::Random;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::Name;

use crate::Settings;
use crate::shape::{closed_row, function_of, items, seq_of, set_of, small_int};

pub const FIELDS: [&str; 3] = ["a", "b", "c"];
pub const TAGS: [&str; 3] = ["A", "B", "C"];
const STRINGS: [&str; 6] = ["a", "b", "c", "", "ab", "A"];
const UNINTERPRETED: &str = "NODE";
pub const LIMITS: [i64; 8] = [
    i32::MAX as i64,
    i32::MAX as i64 - 1,
    i32::MIN as i64,
    i32::MIN as i64 + 1,
    1 << 30,
    -(1 << 30),
    65_536,
    46_341,
];

/// A type nested at most `depth` deep that the settings allow.
pub fn some_type(random: &mut Random, settings: &Settings, depth: usize) -> Type {
    loop {
        let ty = match depth > 0 && random.chance(0.6) {
            true => collection_type(random, settings, depth),
            false => scalar_type(random),
        };
        if settings.allows_type(&ty) {
            return ty;
        }
    }
}

/// Mostly a set of collections, if the settings allow one.
pub fn deep_type(random: &mut Random, settings: &Settings) -> Type {
    let depth = settings.max_type_depth;
    if depth < 2 {
        return some_type(random, settings, depth);
    }
    let ty = match random.chance(0.7) {
        true => set_of(&collection_type(random, settings, depth - 1)),
        false => collection_type(random, settings, depth),
    };
    if settings.allows_type(&ty) {
        ty
    } else {
        some_type(random, settings, depth)
    }
}

fn scalar_type(random: &mut Random) -> Type {
    match random.below(12) {
        0..=6 => Type::Int,
        7..=8 => Type::Bool,
        9..=10 => Type::Str,
        _ => Type::Uninterpreted(UNINTERPRETED.into()),
    }
}

fn collection_type(random: &mut Random, settings: &Settings, depth: usize) -> Type {
    let (kind, width) = (random.below(14), 1 + random.below(3));
    let mut part = || {
        let below = if random.chance(0.45) { depth - 1 } else { 0 };
        some_type(random, settings, below)
    };
    let mut row =
        |names: [&str; 3]| closed_row(names[..width].iter().map(|name| (Name::from(name), part())));
    match kind {
        0 | 1 => Type::Record(row(FIELDS)),
        2 => Type::Variant(row(TAGS)),
        3 | 4 => Type::Tuple((0..width).map(|_| part()).collect()),
        5 | 6 => function_of(&part(), &part()),
        7..=9 => seq_of(&part()),
        _ => set_of(&part()),
    }
}

/// A value whose outermost collection has at most `breadth` items, and inner ones fewer.
pub fn some_value(random: &mut Random, ty: &Type, breadth: usize) -> Value {
    let inner = |random: &mut Random, ty: &Type| some_value(random, ty, breadth.div_ceil(2));
    match ty {
        Type::Bool => Value::Bool(random.chance(0.5)),
        Type::Str => Value::string(STRINGS[random.below(STRINGS.len())]),
        Type::Uninterpreted(name) => Value::string(&format!("n{}_OF_{name}", random.below(4))),
        Type::Set(element) => {
            if breadth >= 2
                && random.chance(0.25)
                && let Some(set) = structured_set(random, element)
                && items(&set).len() <= 2 * breadth
            {
                return set;
            }
            Value::set((0..some_size(random, breadth)).map(|_| inner(random, element)))
        }
        Type::Seq(item) => {
            Value::tuple((0..some_size(random, breadth)).map(|_| inner(random, item)))
        }
        Type::Function(key, result) => Value::function(
            (0..some_size(random, breadth)).map(|_| (inner(random, key), inner(random, result))),
        ),
        Type::Tuple(items) => Value::tuple(items.iter().map(|item| inner(random, item))),
        Type::Record(row) => Value::function(
            row.fields
                .iter()
                .map(|(name, ty)| (Value::string(name), inner(random, ty))),
        ),
        Type::Variant(row) => {
            let tags: Vec<_> = row.fields.iter().collect();
            let (tag, ty) = tags[random.below(tags.len())];
            Value::variant(tag, inner(random, ty))
        }
        _ => Value::int(some_int(random)),
    }
}

/// A small set that is an interval, a powerset, or all the combinations of some parts. A random
/// set seldom is, and these have spellings that checkers hold in ways of their own.
pub fn structured_set(random: &mut Random, element: &Type) -> Option<Value> {
    let few = |random: &mut Random, ty: &Type| {
        let count = [0, 1, 1, 2, 2][random.below(5)];
        Value::set((0..count).map(|_| some_value(random, ty, 2)))
    };
    let parts: Vec<(Value, Value)> = match element {
        Type::Int => {
            let low = some_int(random).min(i64::from(i32::MAX) - 1);
            let high = (low + random.within(0..=2)).min(i32::MAX.into());
            return Some(Value::set((low..=high).map(Value::int)));
        }
        Type::Set(inner) => {
            let base = few(random, inner);
            let subset = |mask: usize| {
                let elements = items(&base).iter().enumerate();
                Value::set(
                    elements
                        .filter(|(bit, _)| mask >> bit & 1 == 1)
                        .map(|(_, it)| it.clone()),
                )
            };
            return Some(Value::set((0..1 << items(&base).len()).map(subset)));
        }
        Type::Tuple(types) => (1..)
            .map(Value::int)
            .zip(types.iter().map(|ty| few(random, ty)))
            .collect(),
        Type::Record(row) => {
            let field = |(name, ty): (&Name, &Type)| (Value::string(name), few(random, ty));
            row.fields.iter().map(field).collect()
        }
        Type::Seq(item) => {
            let (length, set) = (random.within(0..=2), few(random, item));
            (1..=length)
                .map(|index| (Value::int(index), set.clone()))
                .collect()
        }
        Type::Function(key, result) => {
            let (keys, set) = (few(random, key), few(random, result));
            items(&keys)
                .iter()
                .map(|key| (key.clone(), set.clone()))
                .collect()
        }
        _ => return None,
    };
    let combinations = parts.iter().fold(vec![Vec::new()], |so_far, (key, set)| {
        let longer = |part: &Value| {
            let pair = [(key.clone(), part.clone())];
            Vec::from_iter(
                so_far
                    .iter()
                    .map(|pairs| [pairs.as_slice(), &pair].concat()),
            )
        };
        items(set).iter().flat_map(longer).collect()
    });
    Some(Value::set(combinations.into_iter().map(Value::function)))
}

/// The value with some of the commonest integers moved to the limits of 32 bits.
pub fn at_limits(value: &Value) -> Value {
    match value {
        Value::Int(_) => match small_int(value) {
            Some(small @ 2..=5) => Value::int(LIMITS[[1, 0, 2, 3][small as usize - 2]]),
            _ => value.clone(),
        },
        Value::Set(elements) => Value::set(elements.iter().map(at_limits)),
        Value::Tuple(items) => Value::tuple(items.iter().map(at_limits)),
        Value::Function(pairs) => Value::function(
            pairs
                .iter()
                .map(|(key, result)| (at_limits(key), at_limits(result))),
        ),
        _ => value.clone(),
    }
}

pub fn some_size(random: &mut Random, breadth: usize) -> usize {
    match breadth == 0 || random.chance(0.12) {
        true => 0,
        false => 1 + random.below(breadth),
    }
}

fn some_int(random: &mut Random) -> i64 {
    match random.below(100) {
        0..=54 => random.within(0..=4),
        55..=84 => random.within(-4..=9),
        85..=95 => random.within(-40..=70),
        96..=97 => random.within(-100_000..=100_000),
        _ => LIMITS[random.below(LIMITS.len())],
    }
}
