//! Counts how often each checker has really evaluated each construct within each other.

use std::collections::BTreeMap;

use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::nesting::{Nesting, is_evaluated, nestings};
use gainsay_tla_generate::{Entry, Oracle, Way};
use rustc_hash::FxHashMap;

use crate::CheckerName;

/// Counting stops here. Telling whether a site is evaluated costs an evaluation.
pub const ENOUGH: u32 = 100;

/// By the enclosing construct, and then by the inner one.
pub type Table = BTreeMap<String, BTreeMap<String, u32>>;

#[derive(Default)]
pub struct Coverage(FxHashMap<Nesting, u32>);

impl Coverage {
    pub fn of(&self, nesting: Nesting) -> u32 {
        self.0.get(&nesting).copied().unwrap_or(0)
    }

    /// Counts an expression to which the checker has given a conclusive answer.
    pub fn count(&mut self, checker: CheckerName, entry: &Entry, oracle: &mut Oracle) {
        if entry.expected.value().is_none() {
            return;
        }
        let as_tlc_gets_it = (checker != CheckerName::Apalache).then(|| untyped(&entry.expression));
        let whole = as_tlc_gets_it.as_ref().unwrap_or(&entry.expression);
        let mut counted = Vec::new();
        for (nesting, site) in nestings(whole, place(checker, entry).name()) {
            let is_wanted = self.of(nesting) < ENOUGH && !counted.contains(&nesting);
            if is_wanted && is_evaluated(oracle, whole, site, &entry.bindings()) {
                *self.0.entry(nesting).or_default() += 1;
                counted.push(nesting);
            }
        }
    }

    pub fn table(&self) -> Table {
        let mut table = Table::new();
        for (&(inner, outer), count) in &self.0 {
            table
                .entry(outer.to_owned())
                .or_default()
                .insert(inner.to_owned(), *count);
        }
        table
    }
}

/// Where the checker gets the expression.
pub fn place(checker: CheckerName, entry: &Entry) -> Way {
    match (checker, entry.route.place()) {
        (CheckerName::Apalache, Some(Way::Assumption | Way::Enabled)) => Way::Init,
        (CheckerName::Generic(_), None) => Way::Invariant,
        (_, place) => place.unwrap_or(Way::Init),
    }
}
