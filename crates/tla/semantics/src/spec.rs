//! A module with all that it extends and instantiates laid out flat.

use gainsay_tla_syntax::{Annotation, Declaration, Definition, Expr, Name};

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
}

impl Spec {
    pub fn definition(&self, name: Name) -> Option<&Definition> {
        self.definitions
            .iter()
            .find(|definition| definition.name == name)
    }
}
