//! Draws types and values at random. Values come from small pools, so that they often coincide.

use gainsay_base::Random;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::Name;

use crate::Settings;
use crate::shape::{closed_row, function_of, seq_of, set_of};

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
