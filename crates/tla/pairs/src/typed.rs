//! Relates untyped values to types.

use gainsay_tla_generate::shape::{self, closed_row, function_of, items, seq_of, set_of, tagged};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;

/// The values directly inside `value`, each with its type, if `value` has the outer form of `ty`.
pub fn parts<'t>(value: &Value, ty: &'t Type) -> Option<Vec<(Value, &'t Type)>> {
    match (value, ty) {
        (Value::Bool(_), Type::Bool) | (Value::Int(_), Type::Int) => Some(Vec::new()),
        (Value::Str(text), Type::Str) => (!text.contains("_OF_")).then(Vec::new),
        (Value::Str(text), Type::Uninterpreted(name)) => {
            (text.split_once("_OF_")?.1 == name.as_str()).then(Vec::new)
        }
        (Value::Set(items), Type::Set(item)) | (Value::Tuple(items), Type::Seq(item)) => {
            Some(items.iter().map(|each| (each.clone(), &**item)).collect())
        }
        (Value::Tuple(items), Type::Tuple(types)) if items.len() == types.len() => {
            Some(items.iter().cloned().zip(types.iter()).collect())
        }
        (_, Type::Function(key, result)) => {
            let typed = |(one, other)| [(one, &**key), (other, &**result)];
            Some(value.pairs()?.into_iter().flat_map(typed).collect())
        }
        (Value::Function(pairs), Type::Record(row)) if pairs.len() == row.fields.len() => {
            let fields = row.fields.iter();
            fields
                .map(|(name, ty)| Some((shape::field(value, name)?.clone(), ty)))
                .collect()
        }
        (_, Type::Variant(row)) => {
            let (tag, carried) = tagged(value)?;
            Some(vec![(carried.clone(), row.fields.get(&tag)?)])
        }
        _ => None,
    }
}

/// The inverse of [`parts`] for all but variants, whose tag is no part.
pub fn assemble(ty: &Type, parts: Vec<Value>) -> Value {
    match ty {
        Type::Set(_) => Value::set(parts),
        Type::Function(..) => {
            let (pairs, _) = parts.as_chunks::<2>();
            Value::function(pairs.iter().cloned().map(Into::into))
        }
        Type::Record(row) => {
            Value::function(row.fields.keys().map(|name| Value::string(name)).zip(parts))
        }
        _ => Value::tuple(parts),
    }
}

/// Visits a value and all within it, as far as it has the type.
pub fn walk(value: &Value, ty: &Type, visit: &mut impl FnMut(&Value, &Type)) {
    visit(value, ty);
    for (part, ty) in parts(value, ty).unwrap_or_default() {
        walk(&part, ty, visit);
    }
}

/// The keys and results of a function, the items of a set or tuple, or nothing.
pub fn contents(value: &Value) -> Vec<&Value> {
    match value {
        Value::Function(pairs) => pairs.iter().flat_map(|(key, item)| [key, item]).collect(),
        _ => items(value).iter().collect(),
    }
}

/// The likeliest type of a constant that has no annotation.
pub fn type_of(value: &Value) -> Type {
    let common = |items: &[Value]| items.last().map_or(Type::Int, type_of);
    match value {
        Value::Bool(_) => Type::Bool,
        Value::Int(_) => Type::Int,
        Value::Str(text) => match text.split_once("_OF_") {
            Some((_, name)) => Type::Uninterpreted(name.into()),
            None => Type::Str,
        },
        Value::Model(_) => Type::Uninterpreted("MODEL".into()),
        Value::Infinite(_) => set_of(&Type::Int),
        Value::Set(elements) => set_of(&common(elements)),
        Value::Tuple(items) => {
            let types: Vec<Type> = items.iter().map(type_of).collect();
            match types.iter().all(|ty| *ty == types[0]) {
                true => seq_of(types.first().unwrap_or(&Type::Int)),
                false => Type::Tuple(types.into()),
            }
        }
        Value::Function(pairs) => {
            let (key, result) = &pairs[0];
            let field = |(key, result): &(Value, Value)| match key {
                Value::Str(name) => Some(((&**name).into(), type_of(result))),
                _ => None,
            };
            let (key, result) = (type_of(key), type_of(result));
            match pairs.iter().map(field).collect::<Option<Vec<_>>>() {
                Some(fields) if fields.iter().any(|(_, ty)| *ty != result) => {
                    Type::Record(closed_row(fields))
                }
                _ => function_of(&key, &result),
            }
        }
    }
}
