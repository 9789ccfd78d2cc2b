//! One library operator on values, which is what a pair's two sides are compared on.

use gainsay_base::Random;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Name};

use crate::draw::some_value;
use crate::literal::standalone;
use crate::measure::value_nodes;
use crate::reduce::smaller_values;
use crate::shape::{Instantiation, item_type, items, small_int};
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
        let concrete = |ty| Instantiation::default().apply(ty, &mut || Type::Int);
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

    /// Whether the arguments are so small that no recursion on them has reason to go deep.
    pub fn is_tiny(&self) -> bool {
        let is_tiny = |value: &Value| match value {
            Value::Int(_) => small_int(value).is_some_and(|number| number.abs() <= 3),
            _ => value_nodes(value) == 1,
        };
        self.arguments
            .iter()
            .all(|(value, _)| is_tiny(value) || matches!(items(value), [only] if is_tiny(only)))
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
