//! Orders argument tuples by size, and proposes smaller ones.

use std::collections::BTreeSet;

use gainsay_tla_generate::reduce::smaller_values;
use gainsay_tla_generate::shape::{items, small_int};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;

use crate::hints::Hints;
use crate::typed::{assemble, parts, walk};

/// Fewer values are smaller; of as many, those with less text, those nearer to 0, positive ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub values: usize,
    letters: usize,
    magnitude: u64,
    negatives: usize,
}

impl Size {
    pub fn of(arguments: &[Value]) -> Size {
        let mut size = Size::default();
        arguments.iter().for_each(|argument| size.add(argument));
        size
    }

    fn add(&mut self, value: &Value) {
        self.values += 1;
        match value {
            Value::Bool(truth) => self.magnitude += u64::from(*truth),
            Value::Int(_) => {
                let number = small_int(value).unwrap_or(0);
                self.magnitude += number.unsigned_abs();
                self.negatives += usize::from(number < 0);
            }
            Value::Str(text) => self.letters += text.len() + 1,
            Value::Function(pairs) => {
                for (key, result) in pairs.iter() {
                    self.add(key);
                    self.add(result);
                }
            }
            _ => items(value).iter().for_each(|item| self.add(item)),
        }
    }
}

/// Tuples that are smaller than `arguments`: by a step in one place, or by one integer that
/// changes wherever it occurs, which keeps a coincidence.
pub fn smaller(arguments: &[Value], types: &[Type], hints: &mut Hints) -> Vec<Vec<Value>> {
    let tuple = Value::tuple(arguments.iter().cloned());
    let ty = Type::Tuple(types.into());
    let mut candidates = smaller_values(&tuple, &ty);
    let mut numbers = BTreeSet::new();
    walk(&tuple, &ty, &mut |part, _| numbers.extend(small_int(part)));
    let hinted: Vec<i64> = hints
        .of(&Type::Int)
        .iter()
        .filter_map(small_int)
        .take(32)
        .collect();
    for &number in &numbers {
        let bisections = (1..32).map(|shift| number - number / (1 << shift));
        let others = (-2..=8).chain(hinted.iter().copied()).chain(bisections);
        let mut others: Vec<i64> = others.filter(|other| other.abs() < number.abs()).collect();
        others.dedup();
        let old = Value::int(number);
        let renamed = |other| replaced(&tuple, &ty, &old, &Value::int(other));
        candidates.extend(others.into_iter().map(renamed));
    }
    let size = Size::of(arguments);
    let mut tuples: Vec<_> = candidates.iter().map(|each| items(each).to_vec()).collect();
    tuples.retain(|each| Size::of(each) < size);
    tuples.sort_by_cached_key(|each| Size::of(each));
    tuples.dedup();
    tuples
}

fn replaced(value: &Value, ty: &Type, old: &Value, new: &Value) -> Value {
    if value == old {
        return new.clone();
    }
    let typed = parts(value, ty).unwrap_or_default();
    let mut changed: Vec<Value> = (typed.iter())
        .map(|(part, ty)| replaced(part, ty, old, new))
        .collect();
    match (ty, value.as_variant()) {
        _ if changed.is_empty() => value.clone(),
        (Type::Variant(_), Some((tag, _))) => Value::variant(tag, changed.remove(0)),
        _ => assemble(ty, changed),
    }
}
