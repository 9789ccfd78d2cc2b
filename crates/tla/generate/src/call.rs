//! One library operator on values, which is what a pair's two sides are compared on.

use gainsay_base::Random;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Name};

use crate::draw::some_value;
use crate::literal::standalone;
use crate::reduce::smaller_values;
use crate::shape::{Instantiation, item_type, items, small_value};
use crate::{Export, Library};

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    pub arguments: Vec<(Value, Type)>,
    pub result: Type,
}

impl Call {
    /// A call of `export` on small values, with integers wherever any type would do.
    pub fn drawn(export: &Export, random: &mut Random) -> Call {
        let arguments = export
            .parameters
            .iter()
            .map(concrete)
            .map(|ty| (some_value(random, &ty, 6), ty));
        Call {
            name: export.name,
            arguments: arguments.collect(),
            result: concrete(&export.result),
        }
    }

    pub fn to_expr(&self) -> Expr {
        let arguments = self
            .arguments
            .iter()
            .map(|(value, ty)| standalone(value, ty, Name::from("t0")));
        Expr::call(self.name, arguments.collect::<Vec<_>>())
    }

    /// The same call with one argument a little smaller.
    pub fn smaller(&self) -> Vec<Call> {
        let mut calls = Vec::new();
        for (position, (value, ty)) in self.arguments.iter().enumerate() {
            for smaller in smaller_values(value, ty) {
                let mut call = self.clone();
                call.arguments[position].0 = smaller;
                calls.push(call);
            }
        }
        calls
    }

    /// The same call with the values of its type variables numbered, unless they are integers already.
    pub fn over_integers(&self, library: &Library) -> Option<Call> {
        let export = library.export(self.name)?;
        let mut seen = Vec::new();
        let pairs = export.parameters.iter().zip(&self.arguments);
        let arguments =
            pairs.map(|(ty, (value, _))| Some((numbered(value, ty, &mut seen)?, concrete(ty))));
        let arguments: Vec<_> = arguments.collect::<Option<_>>()?;
        let is_retyped = arguments
            .iter()
            .zip(&self.arguments)
            .any(|(new, old)| new.1 != old.1);
        is_retyped.then(|| Call {
            name: self.name,
            arguments,
            result: concrete(&export.result),
        })
    }

    /// Calls that this one may well make: of the other exports that either of its definitions reaches,
    /// on its own arguments and their items.
    pub fn inner_calls(&self, library: &Library) -> Vec<Call> {
        let mut known = self.arguments.clone();
        for (collection, ty) in &self.arguments {
            let typed = |item: &Value| Some((item.clone(), item_type(ty)?.clone()));
            known.extend(items(collection).iter().filter_map(typed));
        }
        let sides = [&library.typed, &library.recursive];
        let reached = sides
            .into_iter()
            .flat_map(|side| side.reachable([self.name]));
        let exports = reached
            .filter_map(|definition| library.export(definition.name))
            .filter(|export| export.name != self.name);
        let calls = |export| {
            (0..known.len())
                .filter_map(|first| fitted(export, &known[first..]))
                .collect::<Vec<_>>()
        };
        exports.flat_map(calls).collect()
    }
}

/// The type with integers for its variables.
fn concrete(general: &Type) -> Type {
    Instantiation::default().apply(general, &mut || Type::Int)
}

/// The value with each part that stands for a type variable replaced by its position in `seen`.
fn numbered(value: &Value, general: &Type, seen: &mut Vec<Value>) -> Option<Value> {
    let mut each = |ty| -> Option<Vec<Value>> {
        items(value)
            .iter()
            .map(|item| numbered(item, ty, seen))
            .collect()
    };
    match general {
        Type::Set(element) => each(element).map(Value::set),
        Type::Seq(item) => each(item).map(Value::tuple),
        Type::Tuple(types) => {
            let parts = items(value).iter().zip(types.iter());
            let parts = parts.map(|(item, ty)| numbered(item, ty, seen));
            parts.collect::<Option<Vec<_>>>().map(Value::tuple)
        }
        Type::Function(from, to) => {
            let pair =
                |(key, result)| Some((numbered(&key, from, seen)?, numbered(&result, to, seen)?));
            let pairs = value.pairs()?.into_iter().map(pair);
            pairs.collect::<Option<Vec<_>>>().map(Value::function)
        }
        Type::Variable(_) => {
            if !seen.contains(value) {
                seen.push(value.clone());
            }
            small_value(seen.iter().position(|own| own == value)? as i64)
        }
        Type::Record(_) | Type::Variant(_) => None,
        _ => Some(value.clone()),
    }
}

/// A call of `export` on the first of `arguments`, if their types fit.
fn fitted(export: &Export, arguments: &[(Value, Type)]) -> Option<Call> {
    let arguments = arguments.get(..export.parameters.len())?.to_vec();
    let mut instantiation = Instantiation::default();
    let fits = export
        .parameters
        .iter()
        .zip(&arguments)
        .all(|(general, (_, ty))| instantiation.fit(general, ty));
    fits.then(|| Call {
        name: export.name,
        arguments,
        result: instantiation.apply(&export.result, &mut || Type::Int),
    })
}
