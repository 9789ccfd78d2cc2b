//! What Apalache has been sent so far, and what of it has failed.

use gainsay_tla_generate::nesting::{Nesting, nestings};
use gainsay_tla_generate::reduce::constructs;
use gainsay_tla_generate::{Entry, Library, Way};
use rustc_hash::FxHashMap;

use super::coverage::place;
use crate::CheckerName;

/// A feature that has been sent this often is no longer new.
const FAMILIAR: u32 = 30;

#[derive(Default)]
pub struct Experience(FxHashMap<Nesting, History>);

#[derive(Clone, Copy, Default)]
struct History {
    sent: u32,
    failed: u32,
}

/// What an entry has in common with others: its nestings, its library operators, and each of its
/// constructs under its SMT encoding.
pub fn features(entry: &Entry, library: &Library) -> Vec<Nesting> {
    let encodings = [Way::Arrays, Way::FunArrays].into_iter();
    let encoding = encodings
        .filter(|way| entry.route.has(*way))
        .map(Way::name)
        .next()
        .unwrap_or("");
    let constructs = constructs(&entry.expression, library, true).into_iter();
    let operators = entry
        .exports(library)
        .into_iter()
        .map(|export| (export.name.as_str(), ""));
    let nested = nestings(
        &entry.expression,
        place(CheckerName::Apalache, entry).name(),
    );
    let mut all = Vec::from_iter(
        constructs
            .map(|construct| (construct, encoding))
            .chain(operators),
    );
    all.extend(nested.into_iter().map(|(nesting, _)| nesting));
    all.sort_unstable();
    all.dedup();
    all
}

impl Experience {
    fn histories(&self, features: &[Nesting]) -> impl Iterator<Item = History> {
        features
            .iter()
            .map(|feature| self.0.get(feature).copied().unwrap_or_default())
    }

    pub fn learn(&mut self, features: &[Nesting], has_failed: bool) {
        for feature in features {
            let history = self.0.entry(*feature).or_default();
            history.sent += 1;
            history.failed += u32::from(has_failed);
        }
    }

    /// The failure rate of the worst feature, drawn toward 0 while little is known.
    pub fn risk(&self, features: &[Nesting]) -> f64 {
        let rate = |history: History| f64::from(history.failed) / f64::from(history.sent + 6);
        self.histories(features).map(rate).fold(0.0, f64::max)
    }

    /// How much there is to learn from an entry: more for a feature that is new, and for one that
    /// has sometimes failed, but little if one is nearly sure to fail and hide the rest.
    pub fn promise(&self, features: &[Nesting]) -> f64 {
        let novelty = |History { sent, failed }| match sent < FAMILIAR || failed > 0 {
            true => f64::from(1 + 3 * failed.min(2)) / f64::from(1 + sent),
            false => 0.0,
        };
        let best = self.histories(features).map(novelty).fold(0.0, f64::max);
        best * (1.0 - self.risk(features)).powi(2)
    }
}
