//! Shares the steps among the pairs, and the pairs among threads. A search depends on nothing but
//! its pair and its steps, so the number of threads changes no result.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::thread;

use gainsay_tla_semantics::evaluate::Evaluator;

use crate::report::{Report, Tally};
use crate::search::{Bench, Search};
use crate::suite::{Pair, Port, Suite};

/// Operators take turns, so that all have been tried if the search is stopped.
const ROUNDS: u64 = 16;
/// One operator alone gets no more than this part of the steps.
const LEAST_SHARERS: u64 = 4;
/// An operator that was not ported gets this part of what the others get.
const PART_FOR_A_COPY: u64 = 32;
/// Deep recursions are faster if the evaluator need not extend the stack for them.
const STACK_BYTES: usize = 64 << 20;

/// A search that waits for a thread.
struct Turn<'t> {
    search: Search,
    rounds_left: u64,
    /// Where its result goes.
    tally: &'t mut Tally,
}

impl Suite {
    /// Tests every pair in about `steps` steps of the evaluator, or until `must_stop` says so.
    pub fn test(
        &self,
        steps: u64,
        threads: usize,
        must_stop: &(dyn Fn() -> bool + Sync),
    ) -> Vec<Report> {
        let new_bench = || Bench {
            evaluators: (self.sides.each_ref()).map(|side| Evaluator::new(&side.configured)),
            must_stop,
        };
        let is_sharer = |pair: &&Pair| pair.signature.is_ok() && pair.port != Port::Nothing;
        let share = steps / LEAST_SHARERS.max(self.pairs.iter().filter(is_sharer).count() as u64);
        let mut bench = new_bench();
        let mut tallies = Vec::from_iter(self.pairs.iter().map(|_| Tally::default()));
        let mut waiting = VecDeque::new();
        for (pair, tally) in self.pairs.iter().zip(&mut tallies) {
            let allowance = match pair.port {
                Port::Nothing => share / PART_FOR_A_COPY,
                _ => share,
            };
            if let Ok(signature) = &pair.signature
                && !must_stop()
            {
                waiting.push_back(Turn {
                    search: Search::new(self, pair, signature, allowance, &mut bench),
                    rounds_left: ROUNDS,
                    tally,
                });
            }
        }

        let threads = threads.min(waiting.len());
        let queue = Mutex::new(waiting);
        thread::scope(|scope| {
            for _ in 1..threads {
                let work = || take_turns(&queue, new_bench());
                // The other threads do the work of one that cannot start.
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                builder.spawn_scoped(scope, work).ok();
            }
            take_turns(&queue, bench);
        });

        let report = |(pair, tally): (&Pair, Tally)| match &pair.signature {
            Ok(_) => Report::new(self, pair, tally),
            Err(reason) => Report::skipped(pair, reason.clone()),
        };
        self.pairs.iter().zip(tallies).map(report).collect()
    }
}

/// The turns grow longer, and the last one uses up a search's allowance.
fn take_turns(queue: &Mutex<VecDeque<Turn>>, mut bench: Bench) {
    let waiting = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    loop {
        let Some(mut turn) = waiting().pop_front() else {
            return;
        };
        let allowance = turn.search.allowance / turn.rounds_left.pow(2);
        turn.search.advance(allowance, &mut bench);
        turn.rounds_left -= 1;
        match turn.rounds_left {
            0 => *turn.tally = turn.search.tally,
            _ => waiting().push_back(turn),
        }
    }
}
