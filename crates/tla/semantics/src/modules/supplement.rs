//! Lets an expression about a module use standard operators that the module does not import.

use gainsay_base::{Diagnostic, Sources};
use gainsay_tla_syntax::{ExprKind, Name};
use rustc_hash::FxHashSet;

use super::scope::Target;
use crate::Spec;

/// Adds to `spec` each operator of the [prelude](super::prelude) whose name is still free.
pub fn supplement(spec: &mut Spec, sources: &mut Sources) -> Result<(), Diagnostic> {
    let prelude = super::prelude(sources)?;
    let mut left_out: FxHashSet<Name> = FxHashSet::default();
    for definition in prelude.definitions {
        let mut calls_one_left_out = false;
        definition.body.walk(&mut |expr| {
            calls_one_left_out |=
                matches!(&expr.kind, ExprKind::Call(name, _) if left_out.contains(name));
        });
        if !calls_one_left_out && spec.exports.flat_names.insert(definition.name) {
            spec.definitions.push(definition);
        } else {
            left_out.insert(definition.name);
        }
    }
    for (name, meaning) in prelude.exports.meanings {
        if !matches!(meaning.target, Target::Defined { flat, .. } if left_out.contains(&flat)) {
            spec.exports.meanings.entry(name).or_insert(meaning);
        }
    }
    Ok(())
}
