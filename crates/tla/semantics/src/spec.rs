//! A module with all that it extends and instantiates laid out flat.

use std::collections::BTreeSet;

use gainsay_base::Diagnostic;
use gainsay_tla_syntax::{Annotation, Declaration, Definition, Expr, ExprKind, Name};

use crate::Definitions;
use crate::modules::{self, Exports};

/// A flat specification. Top-level names are unique, and no local name hides or captures another.
/// What a named instance `I` brings is called `I!Op`, and takes the parameters of `I` first.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub name: Name,
    pub constants: Vec<Declaration>,
    pub variables: Vec<Declaration>,
    /// Each comes after all that it calls, recursive definitions aside.
    pub definitions: Definitions,
    pub assumptions: Vec<Expr>,
    pub type_aliases: Vec<Annotation>,
    pub exports: Exports,
}

impl Spec {
    pub fn definition(&self, name: Name) -> Option<&Definition> {
        Some(&self.definitions[self.definitions.position(name)?])
    }

    /// Flattens a parsed expression in the scope of the root module. Its bound names may hide
    /// top-level ones, and are then renamed.
    pub fn resolve(&self, expr: Expr) -> Result<Expr, Diagnostic> {
        modules::resolve(&self.exports, &expr)
    }

    /// The definitions with these flat names and all that they call, in the order of the spec.
    pub fn reachable(&self, names: impl IntoIterator<Item = Name>) -> Vec<&Definition> {
        let mut reached = BTreeSet::new();
        let mut pending: Vec<Name> = names.into_iter().collect();
        while let Some(name) = pending.pop() {
            let Some(position) = self
                .definitions
                .position(name)
                .filter(|it| reached.insert(*it))
            else {
                continue;
            };
            self.definitions[position].body.walk(&mut |expr| {
                if let ExprKind::Call(callee, _) = expr.kind {
                    pending.push(callee);
                }
            });
        }
        let definition = |position: usize| &self.definitions[position];
        reached.into_iter().map(definition).collect()
    }
}
