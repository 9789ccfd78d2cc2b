//! Whether TLC can compare values: it refuses those of different kinds, at any depth.

use std::collections::BTreeMap;
use std::mem::discriminant;

use crate::Value;

/// Whether TLC can compare any two of these, whichever parts it looks at first.
pub fn are_comparable<'v>(mut values: impl Iterator<Item = &'v Value> + Clone) -> bool {
    let mut others = values.clone();
    if others
        .next()
        .is_none_or(|first| others.all(|other| is_like(first, other)))
    {
        return true;
    }
    let mut shape = Shape::Any;
    values.all(|value| shape.admits(value))
}

/// The usual case, which needs no [`Shape`]: `pattern` has a part of the same kind wherever `value`
/// has one.
#[inline]
fn is_like(pattern: &Value, value: &Value) -> bool {
    match (pattern, value) {
        (Value::Bool(_), Value::Bool(_))
        | (Value::Int(_), Value::Int(_))
        | (Value::Str(_), Value::Str(_)) => true,
        _ => is_like_collection(pattern, value),
    }
}

fn is_like_collection(pattern: &Value, value: &Value) -> bool {
    match (pattern, value) {
        (Value::Tuple(patterns), Value::Tuple(items)) => {
            items.len() <= patterns.len()
                && patterns
                    .iter()
                    .zip(items.iter())
                    .all(|(pattern, item)| is_like(pattern, item))
        }
        (Value::Function(patterns), Value::Function(pairs)) => {
            let are_alike = |(one, other): (&(Value, Value), &(Value, Value))| {
                one.0 == other.0 && is_like(&one.1, &other.1)
            };
            pairs.len() == patterns.len() && patterns.iter().zip(pairs.iter()).all(are_alike)
        }
        (Value::Set(patterns), Value::Set(elements)) => {
            let is_covered = |element| {
                patterns
                    .first()
                    .is_some_and(|pattern| is_like(pattern, element))
            };
            representatives(elements).iter().all(is_covered)
        }
        _ => false,
    }
}

/// What some values have in common, if TLC can compare any two of them.
#[derive(Default)]
enum Shape<'v> {
    #[default]
    Any,
    Bool,
    Int,
    Str,
    Set(Box<Shape<'v>>),
    Function(Box<FunctionShape<'v>>),
}

#[derive(Default)]
struct FunctionShape<'v> {
    keys: Shape<'v>,
    /// The results at 1, 2, 3 and so on.
    items: Vec<Shape<'v>>,
    results: BTreeMap<&'v Value, Shape<'v>>,
    /// Variants with different tags differ before their values are compared.
    variants: BTreeMap<&'v str, Shape<'v>>,
}

impl<'v> Shape<'v> {
    /// Widens the shape to cover `value`, if it can.
    fn admits(&mut self, value: &'v Value) -> bool {
        if let Shape::Any = self {
            *self = match value {
                Value::Bool(_) => Shape::Bool,
                Value::Int(_) => Shape::Int,
                Value::Str(_) => Shape::Str,
                Value::Set(_) => Shape::Set(Box::default()),
                Value::Tuple(_) | Value::Function(_) => Shape::Function(Box::default()),
                Value::Model(_) | Value::Infinite(_) => Shape::Any,
            };
        }
        match (self, value) {
            (Shape::Bool, Value::Bool(_))
            | (Shape::Int, Value::Int(_))
            | (Shape::Str, Value::Str(_))
            | (_, Value::Model(_)) => true,
            (Shape::Set(shape), Value::Set(elements)) => {
                elements.iter().all(|element| shape.admits(element))
            }
            (Shape::Function(shape), Value::Tuple(items)) => shape.admits_tuple(items),
            (Shape::Function(shape), Value::Function(pairs)) => shape.admits_function(value, pairs),
            _ => false,
        }
    }
}

impl<'v> FunctionShape<'v> {
    fn admits_tuple(&mut self, items: &'v [Value]) -> bool {
        if self.items.len() < items.len() {
            self.items.resize_with(items.len(), Shape::default);
        }
        if !items.is_empty() && !matches!(self.keys, Shape::Int) {
            if !matches!(self.keys, Shape::Any) {
                return false;
            }
            self.keys = Shape::Int;
        }
        items
            .iter()
            .zip(&mut self.items)
            .all(|(item, shape)| shape.admits(item))
    }

    fn admits_function(&mut self, whole: &'v Value, pairs: &'v [(Value, Value)]) -> bool {
        if !pairs.iter().all(|(key, _)| self.keys.admits(key)) {
            return false;
        }
        if let Some((tag, payload)) = whole.as_variant() {
            return self.variants.entry(tag).or_default().admits(payload);
        }
        pairs
            .iter()
            .all(|(key, result)| self.result_at(key).admits(result))
    }

    /// A function on other integers than `1..n` may still share keys with a tuple.
    fn result_at(&mut self, key: &'v Value) -> &mut Shape<'v> {
        const SHARED_KEYS: std::ops::RangeInclusive<i32> = 1..=64;
        match key {
            Value::Int(index)
                if let Some(index) = index.to_i32().filter(|index| SHARED_KEYS.contains(index)) =>
            {
                let length = self.items.len().max(index as usize);
                self.items.resize_with(length, Shape::default);
                &mut self.items[index as usize - 1]
            }
            _ => self.results.entry(key).or_default(),
        }
    }
}

#[inline]
fn is_scalar(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::Int(_) | Value::Str(_))
}

/// The members of a set that decide with what its members can be compared.
#[inline]
pub fn representatives(ascending: &[Value]) -> &[Value] {
    match ascending {
        [first, .., last] if is_scalar(first) && discriminant(first) == discriminant(last) => {
            &ascending[..1]
        }
        _ => ascending,
    }
}
