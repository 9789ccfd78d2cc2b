//! Builds values from what a checker printed, refusing the repeats that constructors would hide.

use gainsay_tla_semantics::Value;

pub fn set(elements: Vec<Value>) -> Option<Value> {
    let count = elements.len();
    Some(Value::set(elements)).filter(|set| matches!(set, Value::Set(kept) if kept.len() == count))
}

pub fn function(pairs: Vec<(Value, Value)>) -> Option<Value> {
    set(pairs.iter().map(|(key, _)| key.clone()).collect())?;
    Some(Value::function(pairs))
}
