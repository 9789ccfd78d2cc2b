//! A module with all that it extends and instantiates laid out flat.

use gainsay_base::Diagnostic;
use gainsay_tla_syntax::{Annotation, Declaration, Definition, Expr, ExprKind, Name};
use rustc_hash::FxHashMap;

use crate::modules::{self, Exports};

/// A flat specification. Top-level names are unique, and no local name hides or captures another.
/// What a named instance `I` brings is called `I!Op`, and takes the parameters of `I` first.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub name: Name,
    pub constants: Vec<Declaration>,
    pub variables: Vec<Declaration>,
    /// Each comes after all that it calls, recursive definitions aside.
    pub definitions: Vec<Definition>,
    pub assumptions: Vec<Expr>,
    pub type_aliases: Vec<Annotation>,
    pub exports: Exports,
}

impl Spec {
    pub fn definition(&self, name: Name) -> Option<&Definition> {
        self.definitions
            .iter()
            .find(|definition| definition.name == name)
    }

    /// Flattens a parsed expression in the scope of the root module. Its bound names may hide
    /// top-level ones, and are then renamed.
    pub fn resolve(&self, expr: Expr) -> Result<Expr, Diagnostic> {
        modules::resolve(&self.exports, &expr)
    }

    /// The definitions with these flat names and all that they call, in the order of the spec.
    pub fn reachable(&self, names: impl IntoIterator<Item = Name>) -> Vec<&Definition> {
        let named = self.definitions.iter().map(|each| (each.name, each));
        let mut unreached: FxHashMap<Name, &Definition> = named.collect();
        let mut pending: Vec<Name> = names.into_iter().collect();
        while let Some(name) = pending.pop() {
            let Some(definition) = unreached.remove(&name) else {
                continue;
            };
            definition.body.walk(&mut |expr| {
                if let ExprKind::Call(callee, _) = expr.kind {
                    pending.push(callee);
                }
            });
        }
        let is_reached = |definition: &&Definition| !unreached.contains_key(&definition.name);
        self.definitions.iter().filter(is_reached).collect()
    }
}
