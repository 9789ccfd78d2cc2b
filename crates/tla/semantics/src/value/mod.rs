//! Untyped TLA+ values, each with exactly one representation.

mod literal;
mod ranges;
mod set;
mod text;

use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::Name;

pub(crate) use ranges::Ranges;
pub(crate) use set::Set;

/// Equal values are structurally equal, provided collections come from the constructors below.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
// With a tag of one word, a value is moved in whole words, which is measurably faster.
#[repr(u64)]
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
    /// A model value, which differs from every other value and may be compared with any.
    Model(Name),
    /// `Nat`, `Seq(S)` and the like. A finite set is always a [`Value::Set`].
    Infinite(InfiniteSet),
}

/// An infinite set in the one spelling that the evaluator gives it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InfiniteSet(pub(crate) Arc<Set>);

impl Value {
    #[inline]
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
        Value::from_ascending_pairs(pairs)
    }

    pub(crate) fn from_ascending_pairs(pairs: Vec<(Value, Value)>) -> Value {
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

    /// The tag and the value of a variant.
    pub fn as_variant(&self) -> Option<(&str, &Value)> {
        let Value::Function(pairs) = self else {
            return None;
        };
        let [
            (Value::Str(first), Value::Str(tag)),
            (Value::Str(second), value),
        ] = &**pairs
        else {
            return None;
        };
        (&**first == "tag" && &**second == "value").then_some((tag, value))
    }

    /// What a function of either representation gives for `key`, if that is in its domain.
    #[inline]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        match (self, key) {
            (Value::Tuple(items), Value::Int(index)) => {
                items.get(usize::try_from(index.to_i64()?).ok()?.checked_sub(1)?)
            }
            (Value::Function(pairs), _) => {
                let position = pairs.binary_search_by(|pair| pair.0.cmp(key)).ok()?;
                Some(&pairs[position].1)
            }
            _ => None,
        }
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
