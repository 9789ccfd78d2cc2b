//! Equality, what it costs, and whether TLC would agree to decide it.
//!
//! Values share their parts, so one that took few steps to build can take long to compare, hash or
//! print. Each is *weighed* before that: its whole size is charged, and its depth is bounded.

use std::collections::BTreeMap;
use std::mem::discriminant;

use gainsay_base::Budget;

use super::machine::Machine;
use super::term::{Result, Stop, Term};
use super::trace::Flag;
use crate::value::{Set, Value};

/// Comparing, printing and dropping a value recurse this deep, on any thread.
const MAX_VALUE_DEPTH: u32 = 256;

#[inline]
pub fn weigh(value: &Value, depth: u32, budget: &mut Budget) -> Result<()> {
    match value {
        Value::Bool(_) | Value::Model(_) => Ok(()),
        Value::Int(number) if number.to_i64().is_some() => Ok(()),
        Value::Int(number) => Ok(budget.spend(number.bits() / 64)?),
        Value::Str(text) => Ok(budget.spend(text.len() as u64 / 16)?),
        _ => weigh_collection(value, depth, budget),
    }
}

fn weigh_collection(value: &Value, depth: u32, budget: &mut Budget) -> Result<()> {
    if depth >= MAX_VALUE_DEPTH {
        return Err(Stop::unknown("a value is nested too deeply"));
    }
    match value {
        Value::Set(items) | Value::Tuple(items) => weigh_items(items, depth + 1, budget),
        Value::Function(pairs) => {
            budget.spend(pairs.len() as u64)?;
            for (key, result) in pairs.iter() {
                weigh(key, depth + 1, budget)?;
                weigh(result, depth + 1, budget)?;
            }
            Ok(())
        }
        Value::Infinite(set) => weigh_set(&set.0, depth + 1, budget),
        _ => Ok(()),
    }
}

fn weigh_items(items: &[Value], depth: u32, budget: &mut Budget) -> Result<()> {
    budget.spend(items.len() as u64)?;
    items.iter().try_for_each(|item| weigh(item, depth, budget))
}

pub fn weigh_set(set: &Set, depth: u32, budget: &mut Budget) -> Result<()> {
    if depth >= MAX_VALUE_DEPTH {
        return Err(Stop::unknown("a set is nested too deeply"));
    }
    budget.spend(1)?;
    match set {
        Set::Listed(elements) => weigh_items(elements, depth + 1, budget)?,
        Set::Integers(ranges) => budget.spend(ranges.edge_count() as u64)?,
        Set::Product(factors) => factors
            .iter()
            .try_for_each(|(key, _)| weigh(key, depth + 1, budget))?,
        _ => {}
    }
    set.parts()
        .try_for_each(|part| weigh_set(part, depth + 1, budget))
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

fn is_scalar(value: &Value) -> bool {
    matches!(value, Value::Bool(_) | Value::Int(_) | Value::Str(_))
}

/// The members of a set that decide with what its members can be compared.
pub fn representatives(ascending: &[Value]) -> &[Value] {
    match ascending {
        [first, .., last] if is_scalar(first) && discriminant(first) == discriminant(last) => {
            &ascending[..1]
        }
        _ => ascending,
    }
}

impl Machine<'_> {
    #[inline]
    pub fn weigh(&mut self, value: &Value) -> Result<()> {
        weigh(value, 0, &mut self.budget)
    }

    pub fn weigh_all(&mut self, values: &[Value]) -> Result<()> {
        self.add_work(values.len() as u64);
        weigh_items(values, 1, &mut self.budget)
    }

    pub fn weigh_term(&mut self, term: &Term) -> Result<()> {
        match term {
            Term::Value(value) => self.weigh(value),
            Term::Set(set) => weigh_set(set, 0, &mut self.budget),
            Term::Function(_) => Ok(()),
        }
    }

    /// Pays for making `value` a part of a collection.
    #[inline]
    pub fn admit(&mut self, value: &Value) -> Result<()> {
        if let Value::Infinite(_) = value {
            self.note(Flag::EnumeratesInfinite);
        }
        weigh(value, 1, &mut self.budget)
    }

    /// Notes whether TLC might refuse to compare two of these, which have been weighed.
    pub fn note_kinds<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) {
        let mut shape = Shape::Any;
        if !values.into_iter().all(|value| shape.admits(value)) {
            self.note(Flag::Incomparable);
        }
    }

    /// Notes that `value` met one of another kind.
    pub fn note_mismatch(&mut self, value: &Value) {
        if !matches!(value, Value::Model(_)) {
            self.note(Flag::Incomparable);
        }
    }

    pub fn equal(&mut self, left: Term, right: Term) -> Result<bool> {
        let is_symbolic =
            |term: &Term| matches!(term, Term::Set(_) | Term::Value(Value::Infinite(_)));
        if is_symbolic(&left) || is_symbolic(&right) {
            return self.equal_to_symbolic(left, right);
        }
        let (left, right) = (self.settle(left)?, self.settle(right)?);
        match (&left, &right) {
            (Value::Int(left), Value::Int(right)) => Ok(left == right),
            (Value::Set(left), Value::Set(right)) | (Value::Tuple(left), Value::Tuple(right))
                if left.is_empty() || right.is_empty() =>
            {
                Ok(left.len() == right.len())
            }
            _ => {
                self.weigh(&left)?;
                self.weigh(&right)?;
                self.note_kinds([&left, &right]);
                Ok(left == right)
            }
        }
    }

    fn equal_to_symbolic(&mut self, left: Term, right: Term) -> Result<bool> {
        let is_set = |term: &Term| {
            matches!(
                term,
                Term::Set(_) | Term::Value(Value::Set(_) | Value::Infinite(_))
            )
        };
        if is_set(&left) && is_set(&right) {
            return self.equal_sets(&left.into_set()?, &right.into_set()?);
        }
        let other = if is_set(&left) { right } else { left };
        let other = self.settle(other)?;
        self.note_mismatch(&other);
        Ok(false)
    }
}
