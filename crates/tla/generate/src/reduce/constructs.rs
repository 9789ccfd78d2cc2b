//! What an expression is made of, by which failures are told apart.

use std::collections::BTreeSet;

use gainsay_tla_syntax::{Expr, ExprKind};

use crate::sites::{bare, is_literal, sites};
use crate::{Library, measure};

/// The names of the operators and forms in `expr`, other than literals and names.
/// With `through`, a call of a library operator stands for those in its typed definition.
pub fn constructs(expr: &Expr, library: &Library, through: bool) -> BTreeSet<&'static str> {
    let mut found = BTreeSet::new();
    for site in sites(expr).into_iter().filter(|site| !is_literal(site)) {
        match &bare(site).kind {
            ExprKind::Call(name, _) if library.export(*name).is_some() && !through => {
                found.insert(name.as_str());
            }
            ExprKind::Call(name, _) => {
                if let Some(definition) = library.typed.definition(*name) {
                    found.extend(constructs(&definition.body, library, through));
                }
            }
            _ => found.extend(measure::construct(bare(site))),
        }
    }
    found
}
