//! Chooses the entries that Apalache gets, and their batches. It never changes an entry.
//!
//! Cheap entries that are likely to pass go in large batches. The rest would cost a batch its
//! time or make it run again, so they go alone, within a share of Apalache's time, and the
//! operators that Apalache has seen least come first.

use std::collections::BTreeSet;
use std::time::Duration;

use gainsay_tla_checkers::Answer;
use gainsay_tla_checkers::apalache::{cost, preparation};
use gainsay_tla_generate::reduce::constructs;
use gainsay_tla_generate::{Entry, Library};
use gainsay_tla_syntax::Name;
use rustc_hash::FxHashMap;

/// The most that an entry in a batch may cost.
const CHEAP: f64 = 500.0;
/// The share of the cheap entries that is sent when time is short.
const BEST_SHARE: f64 = 0.5;
/// Beyond this, time-outs are likely.
const COSTLY: f64 = 6_000.0;
const BATCH_ENTRIES: usize = 20;
/// A construct whose entries fail more often than this keeps them out of batches.
const RISKY: f64 = 0.05;
/// The share of Apalache's time for entries that go alone.
const ALONE_SHARE: f64 = 0.06;

pub struct Schedule<'a> {
    library: &'a Library,
    /// Without a limit on time, Apalache gets every entry that it can answer.
    is_hurried: bool,
    /// How many entries of an offer are looked at. It starts small, so that a cold Apalache does
    /// not keep the first answers from being stored and triaged.
    appetite: usize,
    batches: Vec<Batch>,
    alone: Vec<Offer>,
    /// How many entries with each library operator have been sent.
    sent: FxHashMap<Name, u32>,
    histories: FxHashMap<&'static str, History>,
    time_in_batches: Duration,
    time_alone: Duration,
}

pub struct Batch {
    offers: Vec<Offer>,
    is_alone: bool,
}

struct Offer {
    position: usize,
    cost: f64,
    price_of_a_node: f64,
    has_variables: bool,
    as_text: bool,
    operators: Vec<Name>,
    constructs: BTreeSet<&'static str>,
}

#[derive(Clone, Copy, Default)]
struct History {
    sent: u32,
    failed: u32,
}

impl Batch {
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.offers.iter().map(|offer| offer.position)
    }
}

impl<'a> Schedule<'a> {
    pub fn new(library: &'a Library, is_hurried: bool) -> Schedule<'a> {
        Schedule {
            library,
            is_hurried,
            appetite: if is_hurried { 50 } else { usize::MAX },
            batches: Vec::new(),
            alone: Vec::new(),
            sent: FxHashMap::default(),
            histories: FxHashMap::default(),
            time_in_batches: Duration::ZERO,
            time_alone: Duration::ZERO,
        }
    }

    /// Replaces what is on offer. Batches name the entries by the positions given here.
    pub fn offer(&mut self, mut entries: Vec<(usize, &Entry)>) {
        entries.truncate(self.appetite);
        self.appetite = self.appetite.saturating_mul(3);
        let offer = |(position, entry): (usize, &Entry)| {
            let cost = cost(self.library, entry).filter(|cost| *cost <= COSTLY)?;
            Some(Offer {
                position,
                cost,
                price_of_a_node: (cost + preparation(entry)) / entry.nodes() as f64,
                has_variables: !entry.variables.is_empty(),
                as_text: entry.route.as_text,
                operators: entry
                    .exports(self.library)
                    .iter()
                    .map(|export| export.name)
                    .collect(),
                constructs: constructs(&entry.expression, self.library, true),
            })
        };
        let (mut plain, alone): (Vec<Offer>, _) = entries
            .into_iter()
            .filter_map(offer)
            .partition(|offer| offer.cost <= CHEAP && self.risk(offer) <= RISKY);
        self.alone = alone;
        if self.is_hurried {
            plain = self.best_value(plain);
        }
        let (text, json): (Vec<Offer>, _) = plain.into_iter().partition(|offer| offer.as_text);
        for mut offers in [text, json] {
            // A batch pays once for each definition that it needs.
            offers.sort_by_key(|offer| offer.operators.first().copied());
            for batches_left in (1..=offers.len().div_ceil(BATCH_ENTRIES)).rev() {
                let offers = offers.split_off(offers.len() - offers.len() / batches_left);
                self.batches.push(Batch {
                    offers,
                    is_alone: false,
                });
            }
        }
    }

    /// The offers with the most nodes for their price; the others may go alone. Entries with and
    /// without calls or variables compete apart, or the plainest would always win.
    fn best_value(&mut self, mut offers: Vec<Offer>) -> Vec<Offer> {
        let class = |offer: &Offer| (offer.operators.is_empty(), offer.has_variables);
        offers.sort_by(|a, b| {
            class(a)
                .cmp(&class(b))
                .then(a.price_of_a_node.total_cmp(&b.price_of_a_node))
        });
        let classes = offers
            .chunk_by(|a, b| class(a) == class(b))
            .map(<[Offer]>::len);
        let is_best: Vec<bool> = classes
            .flat_map(|size| (0..size).map(move |rank| (rank as f64) < size as f64 * BEST_SHARE))
            .collect();
        let mut is_best = is_best.into_iter();
        self.alone
            .extend(offers.extract_if(.., |_| is_best.next() == Some(false)));
        offers
    }

    /// The failure rate of its worst construct, drawn toward 0 while little is known.
    fn risk(&self, offer: &Offer) -> f64 {
        let histories = offer
            .constructs
            .iter()
            .filter_map(|construct| self.histories.get(construct));
        histories
            .map(|history| f64::from(history.failed) / f64::from(history.sent + 60))
            .fold(0.0, f64::max)
    }

    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(batch) = self.batches.pop() {
            return Some(batch);
        }
        let allowance = (self.time_in_batches + self.time_alone).mul_f64(ALONE_SHARE);
        // Where nothing is cheap, there is no other time for the allowance to be a share of.
        if self.is_hurried && self.time_alone > allowance && !self.time_in_batches.is_zero() {
            return None;
        }
        let need = |offer: &Offer| {
            let counts = offer
                .operators
                .iter()
                .map(|name| self.sent.get(name).copied().unwrap_or(0));
            f64::from(counts.min().unwrap_or(u32::MAX)).min(50.0) + offer.cost / COSTLY
        };
        let best = (0..self.alone.len())
            .min_by(|&a, &b| need(&self.alone[a]).total_cmp(&need(&self.alone[b])))?;
        Some(Batch {
            offers: vec![self.alone.swap_remove(best)],
            is_alone: true,
        })
    }

    pub fn learn(&mut self, batch: &Batch, entries: &[&Entry], answers: &[Answer], took: Duration) {
        *(if batch.is_alone {
            &mut self.time_alone
        } else {
            &mut self.time_in_batches
        }) += took;
        for ((offer, entry), answer) in batch.offers.iter().zip(entries).zip(answers) {
            for operator in &offer.operators {
                *self.sent.entry(*operator).or_default() += 1;
            }
            for construct in &offer.constructs {
                let history = self.histories.entry(construct).or_default();
                history.sent += 1;
                history.failed += u32::from(!answer.is_right(&entry.expected));
            }
        }
    }
}
