//! `gainsay fstar test` beside type-derived QCheck and exhaustive enumeration, each on one core.
//! docs/fstar-benchmark.md has the method. Arguments pick parts (`insertion`, `search`, `qcheck`,
//! `shrinking`) and tasks (by a part of a name such as `Rbt/swap_cd/delete_valid`). A number is
//! the first trial's seed.

mod insertion;
mod tasks;
mod testers;
mod workloads;

use std::env;

const PARTS: [&str; 4] = ["insertion", "search", "qcheck", "shrinking"];

fn main() {
    let words = env::args().skip(1).filter(|word| !word.starts_with("--"));
    let (seeds, words): (Vec<_>, Vec<_>) = words.partition(|word| word.parse::<usize>().is_ok());
    let first_seed = seeds.first().map_or(1, |seed| seed.parse().unwrap());
    let (parts, filters): (Vec<_>, Vec<_>) = words
        .into_iter()
        .partition(|word| PARTS.contains(&word.as_str()));
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|own| own == part);
    if wants("insertion") {
        insertion::compare();
    }
    let testers = tasks::Parts {
        search: wants("search"),
        qcheck: wants("qcheck"),
        shrinking: wants("shrinking"),
    };
    if testers.search || testers.qcheck || testers.shrinking {
        tasks::compare(testers, &filters, first_seed);
    }
}
