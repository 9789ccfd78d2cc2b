//! Random inputs. Each source of them gets a share of the work, and not of the tests, so that cheap
//! inputs are many and dear ones are not left out.

use gainsay_fstar_semantics::evaluate::*;
use smallvec::SmallVec;

use super::Batch;
use super::family::Attempt;
use crate::mutate::mutant;
use crate::pool::Kept;
use crate::search::Style;

const LARGEST_SPARE: usize = 6;
const LARGEST_FAMILY: usize = 128;
/// Until this many searches have been made, all are fresh.
const OPENING: u64 = 12;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// From nothing, with a size in this range.
    Fresh(i64, i64),
    /// Likewise, and built toward a failure.
    Aimed(i64, i64),
    /// An edit of an input that does something rare.
    RareMutant,
    Mutant,
    /// By one of the module's functions.
    Made,
}

/// Each with its share of the work.
const SOURCES: [(Source, u64); 8] = [
    (Source::Fresh(0, 5), 1),
    (Source::Fresh(5, 12), 3),
    (Source::Fresh(12, 24), 2),
    (Source::Aimed(0, 5), 1),
    (Source::Aimed(5, 12), 1),
    (Source::RareMutant, 2),
    (Source::Mutant, 4),
    (Source::Made, 4),
];

impl<'p> Batch<'_, 'p> {
    pub(super) fn sample(&mut self) {
        let (mut spent, mut walked) = ([0u64; SOURCES.len()], self.quota.number > 0);
        let mut merits = vec![(1u32, 1u32); self.makers.len()];
        for index in 0u64.. {
            if self.is_done() || self.is_dry() || (self.interrupted)() {
                return;
            }
            if self.idle > 100 && !std::mem::replace(&mut walked, true) {
                // New inputs have become rare, so there may be few enough to try them all.
                let style = Style::exhaustive(64, self.quota.tests.max(256) as i64);
                self.walk(
                    style,
                    (
                        usize::MAX,
                        self.rig.steps + self.quota.steps.min(3_000_000) / 4,
                    ),
                );
                continue;
            }
            let is_ready = |&place: &usize| match SOURCES[place].0 {
                Source::Fresh(..) => true,
                _ if index < OPENING => false,
                Source::Aimed(..) => true,
                Source::Made if self.makers.is_empty() => false,
                _ => !self.pool.is_empty(),
            };
            let ready = (0..SOURCES.len()).filter(is_ready);
            let due = ready
                .min_by_key(|&place| spent[place] / self.share(place))
                .unwrap_or(0);
            let (steps, unjudged) = (self.rig.steps, self.unjudged());
            let style = self.style(SOURCES[due].0, index);
            let model = (self.models.as_ref()).and_then(|models| self.random.pick(models));
            self.rig
                .enter(self.random.bits(), &model.cloned().unwrap_or_default());
            self.idle += 1;
            let attempt = Attempt {
                hints: Vec::new(),
                spares: Vec::new(),
                style,
                is_aimed: matches!(SOURCES[due].0, Source::Aimed(..)),
                // Early on, shapes matter more than their members.
                members: (1 + index as usize / 24).min(LARGEST_FAMILY),
            };
            match SOURCES[due].0 {
                Source::Fresh(..) | Source::Aimed(..) => self.attempt(attempt),
                Source::Made => self.try_made(&mut merits, attempt),
                source => self.try_mutant(source, attempt),
            }
            spent[due] += self.rig.steps - steps + 1;
            if self.unjudged() > unjudged {
                self.largest_radius = self.largest_radius.min(style.radius / 2).max(16);
                self.largest_size = (self.largest_size - 2).max(6);
            }
        }
    }

    /// The more ways there are through the code, the more it pays to go after the rare ones.
    fn share(&self, place: usize) -> u64 {
        match SOURCES[place] {
            (Source::RareMutant, least) => least + (self.pool.variety() as u64 / 24).min(80),
            (_, share) => share,
        }
    }

    /// Sizes and numbers start small, so that the first counterexample is already near a minimal one.
    fn style(&mut self, source: Source, index: u64) -> Style {
        let (random, early) = (&mut self.random, index.min(1 << 20) as i64);
        let radius = self.largest_radius.min(4 + early * early);
        let largest = self.largest_size.min(2 + early / 4);
        let style = match source {
            Source::Fresh(low, high) | Source::Aimed(low, high) => {
                Style::draw(low.min(largest / 2)..=high.min(largest), radius, random)
            }
            _ => Style {
                size: [0, 0, 1, 1, 2, 3][random.below(6)],
                inner_size: random.below(2) as i32,
                patience: [1, 3, 8][random.below(3)],
                ..Style::draw(4..=12, radius, random)
            },
        };
        Style {
            extremes: style.extremes && index >= 20,
            ..style
        }
    }

    fn try_mutant(&mut self, source: Source, attempt: Attempt) {
        let parent = match source {
            Source::RareMutant => self.pool.draw_rare(&mut self.random),
            _ => self.pool.draw_any(&mut self.random),
        };
        let Some((parent, other)) = parent.zip(self.pool.draw_rare(&mut self.random)) else {
            return;
        };
        let donor = match self.random.below(4) {
            0 => &other.arguments,
            1 => &parent.arguments,
            _ => &parent.byproducts,
        };
        let edited = mutant(
            self.rig.world.catalog,
            &parent.arguments,
            donor,
            &mut self.random,
        );
        // Many gaps need more retries, and must each be small.
        let mut gaps = 0;
        for value in &edited {
            value.visit(&mut |part| gaps += u32::from(*part == Value::Unknown));
        }
        let style = attempt.style;
        let style = Style {
            patience: style.patience + 6 * gaps,
            size: if gaps > 2 { style.size / 2 } else { style.size },
            ..style
        };
        let mut hints = self.rig.import(&edited);
        self.forget_some_numbers(&mut hints);
        let is_aimed = self.random.chance(0.03);
        let mut spares = parent.byproducts.clone();
        spares.retain(|spare| spare.size() <= LARGEST_SPARE);
        let spares = self.rig.import(&spares);
        self.attempt(Attempt {
            hints,
            spares,
            style,
            is_aimed,
            ..attempt
        });
    }

    /// Each maker's merit is how often it has given a larger valid input, and how often it was tried.
    fn try_made(&mut self, merits: &mut [(u32, u32)], attempt: Attempt) {
        let weight =
            |(wins, tries): &(u32, u32)| 1 + (u64::from(*wins) * 64 / u64::from(*tries)) as u32;
        let weights: SmallVec<[u32; 16]> = merits.iter().map(weight).collect();
        let Some((which, parent)) = self
            .random
            .weighted(&weights)
            .zip(self.pool.draw_any(&mut self.random))
        else {
            return;
        };
        let Kept {
            arguments, size, ..
        } = &*parent;
        merits[which].1 += 1;
        let style = attempt.style;
        if let Some(mut hints) =
            self.makers[which].apply(&mut self.rig, arguments, style, &mut self.random)
        {
            self.forget_some_numbers(&mut hints);
            let style = Style {
                patience: 0,
                ..style
            };
            self.attempt(Attempt {
                hints,
                style,
                ..attempt
            });
            merits[which].0 += u32::from(self.idle == 0 && self.latest_size > *size);
        }
    }

    fn forget_some_numbers(&mut self, hints: &mut [Word]) {
        for hint in hints
            .iter_mut()
            .filter(|hint| hint.is_number() && self.random.chance(0.5))
        {
            *hint = Word::UNKNOWN;
        }
    }
}
