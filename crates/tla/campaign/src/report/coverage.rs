//! How often each checker met each library operator and each mechanism of recursion.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_tla_generate::Library;
use serde::Serialize;

use super::mechanism::{Mechanism, mechanisms};
use super::timeline::Run;
use crate::CheckerName;

/// Every row has one count for each of `checkers`.
#[derive(Serialize)]
pub struct Coverage {
    pub checkers: Vec<CheckerName>,
    operators: Table,
    mechanisms: Table,
}

#[derive(Serialize)]
struct Table {
    rows: Vec<Row>,
    /// The count that fills each checker's bar.
    most: Vec<u64>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    note: String,
    counts: Vec<u64>,
}

impl Coverage {
    pub fn new(runs: &[Run], library: &Library) -> Coverage {
        let used = runs.iter().flat_map(|run| run.checkers.keys().copied());
        let checkers = Vec::from_iter(BTreeSet::from_iter(used));
        let mut operators = Vec::new();
        let mut members: BTreeMap<Mechanism, Vec<usize>> = BTreeMap::new();
        for export in &library.exports {
            let own = mechanisms(&library.recursive, export.name);
            for mechanism in &own {
                members.entry(*mechanism).or_default().push(operators.len());
            }
            let count = |checker: &CheckerName| {
                let counts = runs.iter().filter_map(|run| run.checkers.get(checker));
                counts
                    .filter_map(|counts| counts.operators.get(export.label.as_str()))
                    .sum()
            };
            operators.push(Row {
                name: export.label.to_string(),
                note: Vec::from_iter(own.iter().map(Mechanism::to_string)).join(", "),
                counts: checkers.iter().map(count).collect(),
            });
        }
        let summed = |(mechanism, members): (&Mechanism, &Vec<usize>)| {
            let sum = |column: usize| {
                members
                    .iter()
                    .map(|row| operators[*row].counts[column])
                    .sum()
            };
            Row {
                name: mechanism.to_string(),
                note: members.len().to_string(),
                counts: (0..checkers.len()).map(sum).collect(),
            }
        };
        Coverage {
            mechanisms: Table::new(members.iter().map(summed).collect(), checkers.len()),
            operators: Table::new(operators, checkers.len()),
            checkers,
        }
    }
}

impl Table {
    fn new(rows: Vec<Row>, columns: usize) -> Table {
        let most = |column: usize| rows.iter().map(|row| row.counts[column]).fold(1, u64::max);
        Table {
            most: (0..columns).map(most).collect(),
            rows,
        }
    }
}
