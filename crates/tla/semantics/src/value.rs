//! Untyped TLA+ values, each with exactly one representation.

use std::sync::Arc;

use gainsay_base::Integer;

/// Equal values are structurally equal, provided collections come from the constructors below.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Bool(bool),
    Int(Integer),
    Str(Arc<str>),
    /// Ascending, without repeats.
    Set(Arc<[Value]>),
    /// A function on `1..n`: a tuple, a sequence, or the empty function.
    Tuple(Arc<[Value]>),
    /// Any other function, records and variants included, by ascending key.
    Function(Arc<[(Value, Value)]>),
}

impl Value {
    pub fn int(number: i64) -> Value {
        Value::Int(number.into())
    }

    pub fn string(text: &str) -> Value {
        Value::Str(text.into())
    }

    pub fn set(elements: impl IntoIterator<Item = Value>) -> Value {
        let mut elements: Vec<Value> = elements.into_iter().collect();
        elements.sort_unstable();
        elements.dedup();
        Value::Set(elements.into())
    }

    pub fn tuple(items: impl IntoIterator<Item = Value>) -> Value {
        Value::Tuple(items.into_iter().collect())
    }

    /// Of several pairs with one key, the first counts.
    pub fn function(pairs: impl IntoIterator<Item = (Value, Value)>) -> Value {
        let mut pairs: Vec<(Value, Value)> = pairs.into_iter().collect();
        pairs.sort_by(|a, b| a.0.cmp(&b.0));
        pairs.dedup_by(|a, b| a.0 == b.0);
        if pairs
            .iter()
            .zip(1..)
            .all(|((key, _), index)| *key == Value::int(index))
        {
            return Value::tuple(pairs.into_iter().map(|(_, value)| value));
        }
        Value::Function(pairs.into())
    }

    /// A variant is the record of its tag and its value.
    pub fn variant(tag: &str, value: Value) -> Value {
        Value::function([
            (Value::string("tag"), Value::string(tag)),
            (Value::string("value"), value),
        ])
    }

    /// The keys and results of a function of either representation.
    pub fn pairs(&self) -> Option<Vec<(Value, Value)>> {
        match self {
            Value::Tuple(items) => Some((1..).map(Value::int).zip(items.iter().cloned()).collect()),
            Value::Function(pairs) => Some(pairs.to_vec()),
            _ => None,
        }
    }
}
