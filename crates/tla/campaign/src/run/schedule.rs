//! Chooses the entries that Apalache gets, and their batches. It never changes an entry.
//!
//! Cheap entries that are likely to pass go in large batches. The rest would cost a batch its
//! time or make it run again, so they go alone, within a share of Apalache's time, and those
//! with what Apalache has seen least come first.

use std::collections::BTreeMap;
use std::time::Duration;

use gainsay_tla_checkers::Answer;
use gainsay_tla_checkers::apalache::{batch_route, cost, preparation};
use gainsay_tla_generate::nesting::Nesting;
use gainsay_tla_generate::{Entry, Library, Route};
use gainsay_tla_syntax::Name;
use parking_lot::Mutex;

use super::experience::{Experience, features};

/// The most that an entry in a batch may cost.
const CHEAP: f64 = 500.0;
/// The share of the cheap entries that is sent when time is short.
const BEST_SHARE: f64 = 0.5;
/// Beyond this, time-outs are likely.
const COSTLY: f64 = 6_000.0;
const BATCH_ENTRIES: usize = 20;
/// A feature whose entries fail more often than this keeps them out of batches.
const RISKY: f64 = 0.1;

#[derive(Clone, Copy)]
enum Class {
    Batch,
    /// An expression that goes alone.
    Alone,
    Machine,
}

impl Class {
    /// The most that it may take of Apalache's time.
    fn share(self) -> f64 {
        match self {
            Class::Batch => 1.0,
            Class::Alone => 0.18,
            Class::Machine => 0.12,
        }
    }
}

pub struct Schedule<'a> {
    library: &'a Library,
    /// Without a limit on time, Apalache gets every entry that it can answer.
    is_hurried: bool,
    /// How many entries of an offer are looked at. It starts small, so that a cold Apalache does
    /// not keep the first answers from being stored and triaged.
    appetite: usize,
    batches: Vec<Batch>,
    alone: Vec<Offer>,
    experience: &'a Mutex<Experience>,
    /// Spent on each class.
    times: [Duration; 3],
}

pub struct Batch {
    offers: Vec<Offer>,
    class: Class,
}

struct Offer {
    position: usize,
    /// If it goes alone.
    class: Class,
    cost: f64,
    price_of_a_node: f64,
    has_variables: bool,
    route: Option<Route>,
    /// The first library operator that it calls.
    operator: Option<Name>,
    features: Vec<Nesting>,
}

impl Batch {
    pub fn positions(&self) -> impl Iterator<Item = usize> {
        self.offers.iter().map(|offer| offer.position)
    }
}

impl<'a> Schedule<'a> {
    pub fn new(
        library: &'a Library,
        experience: &'a Mutex<Experience>,
        is_hurried: bool,
    ) -> Schedule<'a> {
        Schedule {
            library,
            is_hurried,
            appetite: if is_hurried { 50 } else { usize::MAX },
            batches: Vec::new(),
            alone: Vec::new(),
            experience,
            times: Default::default(),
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
                class: entry.machine().map_or(Class::Alone, |_| Class::Machine),
                cost,
                price_of_a_node: (cost + preparation(entry)) / entry.nodes() as f64,
                has_variables: !entry.variables.is_empty(),
                route: batch_route(entry),
                operator: entry
                    .exports(self.library)
                    .first()
                    .map(|export| export.name),
                features: features(entry, self.library),
            })
        };
        let (mut plain, alone): (Vec<Offer>, _) =
            entries.into_iter().filter_map(offer).partition(|offer| {
                offer.route.is_some()
                    && offer.cost <= CHEAP
                    && self.experience.lock().risk(&offer.features) <= RISKY
            });
        self.alone = alone;
        if self.is_hurried {
            plain = self.best_value(plain);
        }
        let mut by_route: BTreeMap<Option<Route>, Vec<Offer>> = BTreeMap::new();
        for offer in plain {
            by_route.entry(offer.route).or_default().push(offer);
        }
        for mut offers in by_route.into_values() {
            // A batch pays once for each definition that it needs.
            offers.sort_by_key(|offer| offer.operator);
            for batches_left in (1..=offers.len().div_ceil(BATCH_ENTRIES)).rev() {
                let offers = offers.split_off(offers.len() - offers.len() / batches_left);
                self.batches.push(Batch {
                    offers,
                    class: Class::Batch,
                });
            }
        }
    }

    /// The offers with the most nodes for their price; the others may go alone. Entries with and
    /// without calls or variables compete apart, or the plainest would always win.
    fn best_value(&mut self, mut offers: Vec<Offer>) -> Vec<Offer> {
        let class = |offer: &Offer| (offer.operator.is_none(), offer.has_variables);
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

    pub fn next_batch(&mut self) -> Option<Batch> {
        if let Some(batch) = self.batches.pop() {
            return Some(batch);
        }
        let in_all: Duration = self.times.iter().sum();
        // Where nothing is cheap, there is no other time for an allowance to be a share of.
        let is_rationed = self.is_hurried && !self.times[Class::Batch as usize].is_zero();
        let has_time = |class: Class| {
            !is_rationed || self.times[class as usize] <= in_all.mul_f64(class.share())
        };
        let experience = self.experience.lock();
        let worth = |offer: &Offer| experience.promise(&offer.features) / (CHEAP + offer.cost);
        let offers = self.alone.iter().enumerate();
        let worths = offers
            .filter(|(_, offer)| has_time(offer.class))
            .map(|(position, offer)| (position, worth(offer)));
        let (best, _) = worths.max_by(|(_, a), (_, b)| a.total_cmp(b))?;
        let offer = self.alone.swap_remove(best);
        Some(Batch {
            class: offer.class,
            offers: vec![offer],
        })
    }

    pub fn learn(&mut self, batch: &Batch, entries: &[&Entry], answers: &[Answer], took: Duration) {
        self.times[batch.class as usize] += took;
        let mut experience = self.experience.lock();
        for ((offer, entry), answer) in batch.offers.iter().zip(entries).zip(answers) {
            experience.learn(&offer.features, !answer.is_right(&entry.expected));
        }
    }
}
