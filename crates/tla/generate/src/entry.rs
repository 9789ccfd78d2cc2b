//! An entry: one expression, the arguments that it reads from variables, and what it comes to.

use std::fmt;
use std::sync::Arc;

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Name};

use crate::machine::{Behaviour, Machine};
use crate::{Export, Library, Route, Way, measure};

#[derive(Clone, Debug)]
pub struct Entry {
    pub variables: Vec<Variable>,
    pub expression: Expr,
    /// An entry without an Apalache type goes to TLC alone.
    pub ty: Option<Type>,
    pub expected: Expected,
    pub route: Route,
}

/// A state variable that holds an argument, out of reach of a checker's constant folding. In
/// a machine, the value is one that the variable may start with.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    pub value: Value,
}

/// What a checker must make of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    Value(Value),
    /// An evaluation error.
    Failure,
    /// The entry is a state machine.
    Behaviour(Arc<Behaviour>),
}

impl Expected {
    pub fn value(&self) -> Option<&Value> {
        match self {
            Expected::Value(value) => Some(value),
            _ => None,
        }
    }

    /// Whether a checker that is right finds no violation.
    pub fn holds(&self) -> bool {
        self.behaviour().is_none_or(|right| right.holds)
    }

    pub fn behaviour(&self) -> Option<&Behaviour> {
        match self {
            Expected::Behaviour(behaviour) => Some(behaviour),
            _ => None,
        }
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Expected::Value(value) => value.fmt(f),
            Expected::Failure => f.write_str("an evaluation error"),
            Expected::Behaviour(behaviour) => behaviour.fmt(f),
        }
    }
}

impl Entry {
    pub fn machine(&self) -> Option<(Machine<'_>, &Behaviour)> {
        let behaviour = self.expected.behaviour()?;
        Some((Machine::of(&self.expression)?, behaviour))
    }

    /// The same, fit for any checker's plainest command line: with an invariant that holds, in a
    /// module that needs no constants, no Unicode and no option against deadlock. For a machine
    /// whose own claim is not that, the invariant says that each state is a reachable one.
    pub fn plain(&self) -> Entry {
        let is_kept = |way| {
            !matches!(
                way,
                Way::Constants | Way::Mapping | Way::Unicode | Way::Always | Way::Eventually
            )
        };
        let mut plain = Entry {
            route: self.route.only(is_kept),
            ..self.clone()
        };
        if let Some((machine, behaviour)) = self.machine() {
            plain.expression = machine.holding(behaviour, &self.variables);
        }
        plain
    }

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
