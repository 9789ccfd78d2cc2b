//! Takes types and values apart, and fits a library's polymorphic types to concrete ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::{Row, Type};
use gainsay_tla_syntax::Name;

/// The types directly inside `ty`.
pub fn parts(ty: &Type) -> Vec<&Type> {
    match ty {
        Type::Set(item) | Type::Seq(item) => vec![item],
        Type::Function(key, result) => vec![key, result],
        Type::Tuple(items) => items.iter().collect(),
        Type::Record(row) | Type::Variant(row) => row.fields.values().collect(),
        Type::Operator(parameters, result) => parameters.iter().chain([&**result]).collect(),
        _ => Vec::new(),
    }
}

pub fn depth(ty: &Type) -> usize {
    parts(ty)
        .into_iter()
        .map(|part| depth(part) + 1)
        .max()
        .unwrap_or(0)
}

pub fn set_of(element: &Type) -> Type {
    Type::Set(Arc::new(element.clone()))
}

pub fn seq_of(item: &Type) -> Type {
    Type::Seq(Arc::new(item.clone()))
}

pub fn function_of(key: &Type, result: &Type) -> Type {
    Type::Function(Arc::new(key.clone()), Arc::new(result.clone()))
}

pub fn closed_row(fields: impl IntoIterator<Item = (Name, Type)>) -> Arc<Row> {
    Arc::new(Row {
        fields: fields.into_iter().collect(),
        rest: None,
    })
}

/// The type of a set's elements or a sequence's items.
pub fn item_type(ty: &Type) -> Option<&Type> {
    match ty {
        Type::Set(item) | Type::Seq(item) => Some(item),
        _ => None,
    }
}

/// The type of what a function, a sequence, a tuple or a record gives for `key`.
pub fn part_type<'a>(function: &'a Type, key: &Value) -> Option<&'a Type> {
    match (function, key) {
        (Type::Function(_, result) | Type::Seq(result), _) => Some(result),
        (Type::Record(row), Value::Str(name)) => row.fields.get(&Name::from(name)),
        (Type::Tuple(items), _) => items.get(usize::try_from(small_int(key)? - 1).ok()?),
        _ => None,
    }
}

/// The elements of a set or the items of a tuple; none for any other value.
pub fn items(value: &Value) -> &[Value] {
    match value {
        Value::Set(items) | Value::Tuple(items) => items,
        _ => &[],
    }
}

/// Whether the value has the shape of the type. An untyped spelling, such as `x :> 0` for a tuple,
/// may have it for one value of a name and not for another.
pub fn conforms(value: &Value, ty: &Type) -> bool {
    let has_parts = |count: usize| {
        let is_right =
            |(key, part): &(Value, Value)| part_type(ty, key).is_some_and(|ty| conforms(part, ty));
        value
            .pairs()
            .is_some_and(|pairs| pairs.len() == count && pairs.iter().all(is_right))
    };
    match (ty, value) {
        (Type::Set(item), Value::Set(items)) | (Type::Seq(item), Value::Tuple(items)) => {
            items.iter().all(|own| conforms(own, item))
        }
        (Type::Seq(_), _) => false,
        (Type::Tuple(types), _) => has_parts(types.len()),
        (Type::Record(row), _) => has_parts(row.fields.len()),
        (Type::Function(from, to), _) => {
            let mut pairs = value.pairs().into_iter().flatten();
            pairs.all(|(key, result)| conforms(&key, from) && conforms(&result, to))
        }
        (Type::Variant(row), _) => tagged(value).is_some_and(|(tag, carried)| {
            row.fields.get(&tag).is_some_and(|ty| conforms(carried, ty))
        }),
        _ => true,
    }
}

pub fn small_int(value: &Value) -> Option<i64> {
    match value {
        Value::Int(number) => number.to_i32().map(i64::from),
        _ => None,
    }
}

/// TLC refuses a whole module that holds a larger literal, even in dead code.
pub fn small_value(number: i64) -> Option<Value> {
    i32::try_from(number).ok().map(|_| Value::int(number))
}

pub fn field<'a>(record: &'a Value, name: &str) -> Option<&'a Value> {
    let Value::Function(pairs) = record else {
        return None;
    };
    let is_name = |key: &Value| matches!(key, Value::Str(text) if **text == *name);
    pairs
        .iter()
        .find(|(key, _)| is_name(key))
        .map(|(_, value)| value)
}

/// The tag of a variant and what it carries.
pub fn tagged(variant: &Value) -> Option<(Name, &Value)> {
    let Value::Str(tag) = field(variant, "tag")? else {
        return None;
    };
    Some((Name::from(tag), field(variant, "value")?))
}

/// What the variables of a polymorphic type stand for at one call. Open rows get no more fields.
#[derive(Default)]
pub struct Instantiation(BTreeMap<u32, Type>);

impl Instantiation {
    /// Binds variables so that `general` becomes `concrete`, if that is possible.
    pub fn fit(&mut self, general: &Type, concrete: &Type) -> bool {
        match (general, concrete) {
            (Type::Variable(variable), _) => {
                self.0.entry(*variable).or_insert_with(|| concrete.clone()) == concrete
            }
            (Type::Set(a), Type::Set(b)) | (Type::Seq(a), Type::Seq(b)) => self.fit(a, b),
            (Type::Function(a, b), Type::Function(c, d)) => self.fit(a, c) && self.fit(b, d),
            (Type::Tuple(a), Type::Tuple(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| self.fit(a, b))
            }
            (Type::Record(a), Type::Record(b)) | (Type::Variant(a), Type::Variant(b)) => {
                a.fields.keys().eq(b.fields.keys())
                    && a.fields
                        .values()
                        .zip(b.fields.values())
                        .all(|(a, b)| self.fit(a, b))
            }
            _ => general == concrete,
        }
    }

    /// `general` without variables; `choose` gives a type for each one that is not yet bound.
    pub fn apply(&mut self, general: &Type, choose: &mut dyn FnMut() -> Type) -> Type {
        match general {
            Type::Variable(variable) => self.0.entry(*variable).or_insert_with(choose).clone(),
            Type::Set(element) => set_of(&self.apply(element, choose)),
            Type::Seq(item) => seq_of(&self.apply(item, choose)),
            Type::Function(key, result) => {
                function_of(&self.apply(key, choose), &self.apply(result, choose))
            }
            Type::Tuple(items) => {
                Type::Tuple(items.iter().map(|item| self.apply(item, choose)).collect())
            }
            Type::Record(row) => Type::Record(self.apply_to_row(row, choose)),
            Type::Variant(row) => Type::Variant(self.apply_to_row(row, choose)),
            _ => general.clone(),
        }
    }

    fn apply_to_row(&mut self, row: &Row, choose: &mut dyn FnMut() -> Type) -> Arc<Row> {
        closed_row(
            row.fields
                .iter()
                .map(|(name, ty)| (*name, self.apply(ty, choose))),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_conforms_to_a_tuples_type_only_on_its_indices() {
        let ty = Type::parse("Set(<<Int>>)").unwrap();
        let with_key = |key| Value::set([Value::function([(Value::int(key), Value::int(0))])]);
        assert!(conforms(&with_key(1), &ty) && !conforms(&with_key(2), &ty));
    }
}
