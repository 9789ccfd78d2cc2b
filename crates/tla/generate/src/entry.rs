//! An entry: one expression, the arguments that it reads from variables, and its right value.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Name};

use crate::{Export, Library, measure};

#[derive(Clone, Debug)]
pub struct Entry {
    pub variables: Vec<Variable>,
    pub expression: Expr,
    /// An entry without an Apalache type goes to TLC alone.
    pub ty: Option<Type>,
    pub expected: Value,
    pub route: Route,
}

/// A state variable that holds an argument, out of reach of a checker's constant folding.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub value: Value,
}

/// Which of a checker's several ways in an entry takes. Each is separate code in the checker.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Route {
    /// TLC gets it as a definition without parameters, which it evaluates once while it loads.
    pub as_definition: bool,
    /// Apalache gets it as annotated text, not as JSON.
    pub as_text: bool,
}

impl Entry {
    pub fn nodes(&self) -> usize {
        let held = self
            .variables
            .iter()
            .map(|variable| measure::value_nodes(&variable.value));
        measure::nodes(&self.expression) + held.sum::<usize>()
    }

    pub fn bindings(&self) -> Vec<(Name, Value)> {
        self.variables
            .iter()
            .map(|variable| (variable.name, variable.value.clone()))
            .collect()
    }

    /// The library operators that it calls, each once.
    pub fn exports<'a>(&self, library: &'a Library) -> Vec<&'a Export> {
        called_names(&self.expression)
            .into_iter()
            .filter_map(|name| library.export(name))
            .collect()
    }

    pub(crate) fn drop_unused_variables(&mut self) {
        if !self.variables.is_empty() {
            let names = called_names(&self.expression);
            self.variables
                .retain(|variable| names.contains(&variable.name));
        }
    }
}

/// Every name that `expr` mentions, each once, in order of appearance.
pub fn called_names(expr: &Expr) -> Vec<Name> {
    let mut names = Vec::new();
    measure::visit(expr, &mut |expr| {
        if let ExprKind::Call(name, _) = &expr.kind
            && !names.contains(name)
        {
            names.push(*name);
        }
    });
    names
}
