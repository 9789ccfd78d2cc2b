//! What an expression is made of, by which failures are told apart.

use std::collections::BTreeSet;

use gainsay_tla_syntax::{Expr, ExprKind};

use crate::sites::{bare, is_literal, sites};
use crate::{Library, called_names, measure};

/// The names of the operators and forms in `expr`, other than literals and names.
/// With `through`, a call of a library operator stands for those in its typed definition.
pub fn constructs(expr: &Expr, library: &Library, through: bool) -> BTreeSet<&'static str> {
    let mut calls = called_names(expr);
    calls.retain(|name| library.export(*name).is_some());
    let (mut found, mut bodies) = (BTreeSet::new(), vec![expr]);
    if !through {
        found.extend(calls.iter().map(|name| name.as_str()));
    } else if !calls.is_empty() {
        bodies.extend(
            library
                .typed
                .reachable(calls)
                .into_iter()
                .map(|it| &it.body),
        );
    }
    for site in bodies.into_iter().flat_map(sites).map(bare) {
        if !is_literal(site) && !matches!(site.kind, ExprKind::Lambda(..)) {
            found.extend(measure::construct(site));
        }
    }
    found
}
