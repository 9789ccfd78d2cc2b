//! All tests of one contract. They are split into batches that depend on the settings alone, so any
//! number of threads gives the same result.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use gainsay_fstar_semantics::evaluate::Machine;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use parking_lot::Mutex;

use crate::axioms::{assumptions, is_axiom};
use crate::batch::{self, Quota};
use crate::tally::{Report, Status, Tally, remark};

/// The first batch runs alone, since most bugs fall to it.
const FIRST_TESTS: usize = 20_000;
const FIRST_STEPS: u64 = 25_000_000;
const MOST_TESTS: usize = 600_000;
const MOST_STEPS: u64 = 100_000_000;
const WIDEST_WAVE: usize = 64;

#[derive(Clone, Copy)]
pub struct Settings {
    pub seed: u64,
    /// How many distinct valid inputs to aim for.
    pub tests: usize,
    /// About how many calls finding and judging them may take.
    pub steps: u64,
    /// With this many valid inputs, it goes on only while that is quick.
    pub sufficient: usize,
    pub threads: usize,
}

/// Tests a lemma or a function. It ends early, with what it has, once `interrupted` says so.
pub fn test(
    program: &Program,
    id: GlobalId,
    settings: Settings,
    interrupted: &(dyn Fn() -> bool + Sync),
) -> Report {
    if is_axiom(program, id) && assumptions(program, id).next().is_some() {
        let reason = "it is an axiom about what is assumed; counterexamples to other contracts must respect it";
        return Report::without_tests(Status::Skipped, remark(reason));
    }
    let first = Quota {
        seed: settings.seed,
        number: 0,
        tests: settings.tests.min(FIRST_TESTS),
        sufficient: settings.sufficient,
        steps: settings.steps.min(FIRST_STEPS),
    };
    let (mut total, mut dry) = batch::run(program, id, first, &Tally::default(), interrupted);
    let mut number = 1;
    while total.ending.is_none() && !dry && !interrupted() {
        let tests = settings.tests.saturating_sub(total.valid);
        let steps = settings.steps.saturating_sub(total.steps);
        if tests == 0 || steps == 0 || total.valid >= settings.sufficient {
            break;
        }
        let width = tests.div_ceil(FIRST_TESTS).min(WIDEST_WAVE);
        let quota = |index: usize| Quota {
            number: number + index as u64,
            tests: ((tests + index) / width).min(MOST_TESTS),
            steps: steps.div_ceil(width as u64).min(MOST_STEPS),
            ..first
        };
        let work =
            |index, ended: &dyn Fn() -> bool| batch::run(program, id, quota(index), &total, ended);
        let tallies = wave(width, settings.threads, interrupted, work);
        dry = tallies.iter().all(|(_, dry)| *dry);
        (total.inputs).reserve(tallies.iter().map(|(tally, _)| tally.inputs.len()).sum());
        for (tally, _) in tallies {
            total.absorb(tally);
        }
        number += width as u64;
    }
    total.verdict(settings.tests, interrupted())
}

/// The results of batches in order, up to the first that ends the campaign.
fn wave(
    width: usize,
    threads: usize,
    interrupted: &(dyn Fn() -> bool + Sync),
    work: impl Fn(usize, &dyn Fn() -> bool) -> (Tally, bool) + Sync,
) -> Vec<(Tally, bool)> {
    let (next, last, results) = (
        AtomicUsize::new(0),
        AtomicUsize::new(width - 1),
        Mutex::new(Vec::new()),
    );
    let serve = || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let ended = || index > last.load(Relaxed) || interrupted();
            if ended() {
                return;
            }
            let result = work(index, &ended);
            if result.0.ending.is_some() {
                last.fetch_min(index, Relaxed);
            }
            results.lock().push((index, result));
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(width) {
            // A thread that cannot start leaves its batches to the others.
            drop(
                thread::Builder::new()
                    .stack_size(Machine::THREAD_BYTES)
                    .spawn_scoped(scope, serve),
            );
        }
        serve();
    });
    let mut results = results.into_inner();
    results.retain(|row| row.0 <= last.load(Relaxed));
    results.sort_by_key(|row| row.0);
    results.into_iter().map(|row| row.1).collect()
}
