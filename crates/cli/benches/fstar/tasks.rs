//! A task is a bug and a property that it breaks: how soon is it refuted, and by how small an input?

use crate::testers::Subject;
use crate::workloads::{bugs, source};

const TRIALS: usize = 10;
const SECONDS: u32 = 10;
const QCHECK_SECONDS: u32 = 1;
const ENUMERATION_SECONDS: u32 = 1;

#[derive(Clone, Copy)]
pub struct Parts {
    pub search: bool,
    pub qcheck: bool,
    pub shrinking: bool,
}

/// Trials stop at the first that finds nothing, so a task is solved if all are here.
#[derive(Default)]
struct Outcome {
    seconds: Vec<f64>,
    sizes: Vec<f64>,
    counterexamples: Vec<String>,
    qcheck_seconds: Vec<f64>,
    smallest: Option<f64>,
}

pub fn compare(parts: Parts, filters: &[String], first_seed: usize) {
    let mut summary = Vec::new();
    for (module, bugs) in bugs() {
        let mut outcomes = Vec::new();
        for bug in bugs {
            let name = |property: &str| format!("{module}/{}/{property}", bug.name);
            let mut properties = bug.properties.clone();
            properties.retain(|property| {
                filters.is_empty() || filters.iter().any(|part| name(property).contains(part))
            });
            let subject = Subject::new(&module, &bug.planted_in(&source(&module)));
            if !properties.is_empty() && (parts.qcheck || parts.shrinking) {
                subject.build_peer();
            }
            for property in properties {
                let outcome = attempt(parts, &subject, &property, first_seed);
                println!("{:<46}{}", name(&property), describe(parts, &[&outcome]));
                outcomes.push(outcome);
            }
        }
        summary.push((module, outcomes));
    }
    println!();
    for (module, outcomes) in summary.iter().filter(|row| !row.1.is_empty()) {
        println!("{module:<8}{}", describe(parts, &Vec::from_iter(outcomes)));
    }
    let all = Vec::from_iter(summary.iter().flat_map(|row| &row.1));
    println!("{:<8}{}", "All", describe(parts, &all));
}

fn attempt(parts: Parts, subject: &Subject, property: &str, first_seed: usize) -> Outcome {
    let seeds = first_seed..first_seed + TRIALS;
    let mut outcome = Outcome::default();
    for seed in seeds.clone().filter(|_| parts.search || parts.shrinking) {
        let (row, seconds) = subject.test(property, SECONDS, seed);
        let Some(size) = row["counterexample_size"].as_f64() else {
            break;
        };
        outcome.seconds.push(seconds);
        outcome.sizes.push(size);
        outcome
            .counterexamples
            .push(row["counterexample"].to_string());
    }
    if parts.qcheck {
        let trial = |seed| {
            subject
                .peer(&format!("refute {property} {QCHECK_SECONDS} {seed}"))
                .pop()
        };
        outcome.qcheck_seconds = seeds.map_while(trial).collect();
    }
    if parts.shrinking {
        outcome.smallest = subject
            .peer(&format!("enumerate {property} {ENUMERATION_SECONDS}"))
            .pop();
    }
    outcome
}

fn describe(parts: Parts, outcomes: &[&Outcome]) -> String {
    let mut columns = Vec::new();
    if parts.search {
        columns.push(timing(
            "gainsay",
            outcomes.iter().map(|outcome| &outcome.seconds),
        ));
    }
    if parts.qcheck {
        columns.push(timing(
            "QCheck",
            outcomes.iter().map(|outcome| &outcome.qcheck_seconds),
        ));
    }
    if parts.shrinking {
        let solved = || {
            outcomes
                .iter()
                .filter(|outcome| outcome.sizes.len() == TRIALS)
        };
        let is_least = |outcome: &&&Outcome| {
            (outcome.smallest).is_some_and(|least| outcome.sizes.iter().all(|&size| size <= least))
        };
        let has_one_form = |outcome: &&&Outcome| {
            outcome
                .counterexamples
                .array_windows()
                .all(|[one, other]| one == other)
        };
        columns.push(format!(
            "smallest {} of {} enumerated, one form {}",
            solved().filter(is_least).count(),
            outcomes
                .iter()
                .filter_map(|outcome| outcome.smallest)
                .count(),
            solved().filter(has_one_form).count(),
        ));
    }
    columns.join(" | ")
}

/// Of the tasks that were solved: the median of their medians, and the slowest trial.
fn timing<'t>(tester: &str, tasks: impl ExactSizeIterator<Item = &'t Vec<f64>>) -> String {
    let count = tasks.len();
    let solved: Vec<&Vec<f64>> = tasks.filter(|trials| trials.len() == TRIALS).collect();
    let medians: Vec<f64> = solved.iter().map(|trials| median(trials)).collect();
    let slowest = solved
        .iter()
        .copied()
        .flatten()
        .copied()
        .fold(f64::NAN, f64::max);
    format!(
        "{tester} solves {} of {count}, median {:>6.1} ms, slowest {:>5.0} ms",
        solved.len(),
        1000.0 * median(&medians),
        1000.0 * slowest,
    )
}

fn median(times: &[f64]) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get(sorted.len() / 2).copied().unwrap_or(f64::NAN)
}
