//! Values that are a little smaller than a given one, and of the same type.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;

use crate::shape::{self, items, tagged};

/// The boldest steps come first.
pub fn smaller_values(value: &Value, ty: &Type) -> Vec<Value> {
    match ty {
        Type::Bool if *value == Value::Bool(true) => vec![Value::Bool(false)],
        Type::Int => smaller_integers(value),
        Type::Set(element) => smaller_lists(items(value), element)
            .into_iter()
            .map(Value::set)
            .collect(),
        Type::Seq(item) => smaller_lists(items(value), item)
            .into_iter()
            .map(Value::tuple)
            .collect(),
        Type::Tuple(types) => smaller_items(items(value), |index| &types[index])
            .into_iter()
            .map(Value::tuple)
            .collect(),
        Type::Function(key, result) => {
            let pair = Type::Tuple([Type::clone(key), Type::clone(result)].into());
            let pairs = value.pairs().unwrap_or_default().into_iter();
            let pairs: Vec<Value> = pairs
                .map(|(key, result)| Value::tuple([key, result]))
                .collect();
            let split = |pair: &Value| (items(pair)[0].clone(), items(pair)[1].clone());
            let function = |pairs: Vec<Value>| Value::function(pairs.iter().map(split));
            smaller_lists(&pairs, &pair)
                .into_iter()
                .map(function)
                .collect()
        }
        Type::Record(row) => {
            let types: Vec<&Type> = row.fields.values().collect();
            let fields = row
                .fields
                .keys()
                .filter_map(|name| shape::field(value, name).cloned());
            let names = || row.fields.keys().map(|name| Value::string(name));
            let record = |fields| Value::function(names().zip(fields));
            smaller_items(&fields.collect::<Vec<_>>(), |index| types[index])
                .into_iter()
                .map(record)
                .collect()
        }
        Type::Variant(row) => {
            let Some((tag, carried)) = tagged(value) else {
                return Vec::new();
            };
            let smaller = row
                .fields
                .get(&tag)
                .map(|ty| smaller_values(carried, ty))
                .unwrap_or_default();
            smaller
                .into_iter()
                .map(|carried| Value::variant(&tag, carried))
                .collect()
        }
        _ => Vec::new(),
    }
}

fn smaller_integers(value: &Value) -> Vec<Value> {
    let Some(number) = shape::small_int(value) else {
        return Vec::new();
    };
    let mut smaller = vec![
        0,
        1,
        -number,
        number / 2,
        number - number / 4,
        number - number.signum(),
    ];
    smaller.retain(|other| (other.abs(), *other < 0) < (number.abs(), number < 0));
    smaller.dedup();
    smaller.into_iter().filter_map(shape::small_value).collect()
}

fn smaller_lists(list: &[Value], item: &Type) -> Vec<Vec<Value>> {
    let empty = (list.len() > 1).then(Vec::new);
    let without = (0..list.len()).map(|index| [&list[..index], &list[index + 1..]].concat());
    empty
        .into_iter()
        .chain(without)
        .chain(smaller_items(list, |_| item))
        .collect()
}

fn smaller_items<'a>(list: &[Value], type_at: impl Fn(usize) -> &'a Type) -> Vec<Vec<Value>> {
    let mut lists = Vec::new();
    for (index, item) in list.iter().enumerate() {
        for smaller in smaller_values(item, type_at(index)) {
            lists.push([&list[..index], &[smaller], &list[index + 1..]].concat());
        }
    }
    lists
}
