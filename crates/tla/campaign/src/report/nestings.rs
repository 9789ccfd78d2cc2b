//! For each checker, the table of which construct it has evaluated within which.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::timeline::Run;
use crate::CheckerName;
use crate::run::coverage::ENOUGH;

#[derive(Serialize)]
pub struct Matrix<'a> {
    checker: CheckerName,
    /// How many of its cells are not 0.
    met: usize,
    inner: Vec<&'a str>,
    /// Each enclosing construct, with a count for each of `inner`.
    rows: Vec<(&'a str, Vec<u32>)>,
    enough: u32,
}

pub fn matrices(runs: &[Run]) -> Vec<Matrix<'_>> {
    let mut sums: BTreeMap<CheckerName, BTreeMap<(&str, &str), u32>> = BTreeMap::new();
    for (checker, table) in runs.iter().flat_map(|run| &run.nestings) {
        for (outer, row) in table {
            for (inner, count) in row {
                let sum = sums
                    .entry(*checker)
                    .or_default()
                    .entry((outer, inner))
                    .or_default();
                *sum = ENOUGH.min(*sum + count);
            }
        }
    }
    sums.into_iter()
        .map(|(checker, sums)| matrix(checker, &sums))
        .collect()
}

fn matrix<'a>(checker: CheckerName, sums: &BTreeMap<(&'a str, &'a str), u32>) -> Matrix<'a> {
    let (outer, inner): (BTreeSet<&str>, BTreeSet<&str>) = sums.keys().copied().unzip();
    let row = |outer: &'a str| {
        let count = |inner: &&str| sums.get(&(outer, inner)).copied().unwrap_or(0);
        (outer, inner.iter().map(count).collect())
    };
    Matrix {
        checker,
        met: sums.len(),
        rows: outer.into_iter().map(row).collect(),
        inner: inner.into_iter().collect(),
        enough: ENOUGH,
    }
}
