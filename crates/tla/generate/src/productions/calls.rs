//! Calls of library operators.

use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Name};

use crate::builder::{Builder, Goal};
use crate::shape::Instantiation;
use crate::{Call, Export, Library, Settings, measure};

/// An operator with concrete types for one call.
pub struct Signature {
    name: Name,
    parameters: Vec<Type>,
    pub result: Type,
}

/// The weight of each export: 0 if its type or its typed definition uses an ignored category.
pub fn weights(settings: &Settings, library: &Library) -> Vec<u32> {
    let weight = |export: &Export| {
        let mut types = export.parameters.iter().chain([&export.result]);
        let definitions = library.typed.reachable([export.name]);
        let mut used = definitions
            .iter()
            .map(|definition| measure::categories(&definition.body));
        let is_allowed = types.all(|ty| settings.allows_type(ty))
            && used.all(|categories| categories.is_disjoint(&settings.ignore));
        if is_allowed {
            settings.weight(&export.name)
        } else {
            0
        }
    };
    library.exports.iter().map(weight).collect()
}

/// Draws an operator, among those that can give `result` if that is set.
pub fn some_signature(b: &mut Builder, result: Option<&Type>) -> Option<Signature> {
    if b.settings.weight("library_call") == 0 {
        return None;
    }
    let fitted = |export: &Export| {
        let mut instantiation = Instantiation::default();
        result
            .is_none_or(|result| instantiation.fit(&export.result, result))
            .then_some(instantiation)
    };
    let exports = b.library.exports.iter().zip(&b.mix.export_weights);
    let weights: Vec<u32> = exports
        .map(|(export, &weight)| fitted(export).map_or(0, |_| weight))
        .collect();
    let export = &b.library.exports[b.random.weighted(&weights)?];
    let mut instantiation = fitted(export)?;
    let depth = b
        .random
        .below(2)
        .min(b.settings.max_type_depth.saturating_sub(2));
    let mut concrete = |ty: &Type| instantiation.apply(ty, &mut || b.some_type(depth));
    let parameters = export.parameters.iter().map(&mut concrete).collect();
    Some(Signature {
        name: export.name,
        parameters,
        result: concrete(&export.result),
    })
}

/// Whether the wanted call should go here: surely once the room around it is used up.
pub fn is_due(b: &mut Builder, goal: Goal) -> bool {
    let fits = goal.value.is_none()
        && b.wanted
            .as_ref()
            .is_some_and(|call| call.result == *goal.ty);
    fits && b.random.chance(if goal.size < 10 {
        1.0
    } else {
        0.15 * b.depth as f64
    })
}

pub fn wanted(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let signature = b.wanted.take()?;
    Some(call(b, signature, goal.size))
}

pub fn any(b: &mut Builder, goal: Goal) -> Option<Expr> {
    let signature = some_signature(b, Some(goal.ty))?;
    Some(call(b, signature, goal.size))
}

fn call(b: &mut Builder, signature: Signature, size: usize) -> Expr {
    let Signature {
        name,
        parameters,
        result,
    } = signature;
    let each = size / parameters.len().max(1);
    let terms = parameters.iter().map(|ty| b.any(ty, each));
    let (operands, values): (Vec<_>, Vec<_>) = terms.map(|term| (term.expr, term.value)).unzip();
    b.calls.push(Call {
        name,
        arguments: values.into_iter().zip(parameters).collect(),
        result,
    });
    Expr::call(name, operands)
}
