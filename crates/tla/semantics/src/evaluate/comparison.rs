//! Equality, what it costs, and whether TLC would agree to decide it.
//!
//! Values share their parts, so one that took few steps to build can take long to compare, hash or
//! print. Each is *weighed* before that: its whole size is charged, and its depth is bounded.

use gainsay_base::Budget;

use super::kinds::are_comparable;
use super::machine::Machine;
use super::term::{Result, Stop, Term};
use super::trace::Flag;
use crate::value::{Set, Value};

/// Comparing, printing and dropping a value recurse this deep, on any thread.
const MAX_VALUE_DEPTH: u32 = 256;

#[inline(always)]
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
    for item in items {
        weigh(item, depth, budget)?;
    }
    Ok(())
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

impl Machine<'_> {
    #[inline]
    pub fn weigh(&mut self, value: &Value) -> Result<()> {
        weigh(value, 0, &mut self.budget)
    }

    pub fn weigh_all(&mut self, values: &[Value]) -> Result<()> {
        self.add_work(values.len() as u64);
        weigh_items(values, 1, &mut self.budget)
    }

    #[inline]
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
    pub fn note_kinds<'v>(&mut self, values: impl IntoIterator<Item = &'v Value, IntoIter: Clone>) {
        if !are_comparable(values.into_iter()) {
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
