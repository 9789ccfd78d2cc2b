//! Valid inputs that are kept to make others from: for each feature of a run the smallest that has
//! it, and a few of every size, from which inputs can grow larger than any that is built at once.

use std::rc::Rc;

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::{Branch, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Sizes, in constructors and scalars, that share a shelf.
const SHELF_WIDTH: usize = 6;
const SHELVES: usize = 18;
const SHELF_LENGTH: usize = 12;
const FEATURE_BITS: u32 = 15;
/// Multiplying by it scatters numbers.
const GOLDEN_RATIO: u32 = 0x9e37_79b1;
/// A feature is rare if it has had only a few uses, or one for this many inputs.
const RARITY: u32 = 50;
const FEW_USES: u32 = 50;

pub(crate) struct Kept {
    pub arguments: Vec<Value>,
    pub size: usize,
    /// Some of the values that were computed from them.
    pub byproducts: Vec<Value>,
}

/// A sequence of four branches.
struct Feature {
    /// How often it has been met, or its input drawn.
    uses: u32,
    size: u32,
    smallest: Option<Rc<Kept>>,
    /// A recent input with no rarer feature. Through it, edits build on one another.
    latest: Option<Rc<Kept>>,
}

pub(crate) struct Pool {
    /// Branches that make features only just after another has been taken.
    specification: FxHashSet<u32>,
    /// For each branch, a label that owes nothing to the layout of its file, and whether it is one
    /// of those.
    labels: FxHashMap<u32, (u32, bool)>,
    /// By hash, one more than the place of a feature, or 0.
    places: Vec<u16>,
    features: Vec<Feature>,
    offers: u32,
    shelves: [Vec<Rc<Kept>>; SHELVES],
}

impl Feature {
    /// Small inputs are quicker to test, and an edit is likelier to touch the part that matters.
    fn dullness(&self) -> u64 {
        u64::from(self.uses) * u64::from(self.size + 4).pow(3)
    }
}

impl Pool {
    pub fn new(specification: FxHashSet<u32>) -> Pool {
        Pool {
            specification,
            labels: FxHashMap::default(),
            places: vec![0; 1 << FEATURE_BITS],
            features: Vec::new(),
            offers: 0,
            shelves: Default::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shelves.iter().all(Vec::is_empty)
    }

    /// How many features have been met.
    pub fn variety(&self) -> usize {
        self.features.len()
    }

    /// `keep` is called only if the input is wanted.
    pub fn offer(
        &mut self,
        size: usize,
        trace: &[Branch],
        random: &mut Random,
        keep: impl FnOnce(&mut Random) -> Kept,
    ) {
        let Some(shelf) = self.shelves.get_mut(size / SHELF_WIDTH) else {
            return;
        };
        let mut won = Vec::new();
        let mut rarest = None::<(u32, usize)>;
        let (mut mixed, mut since_tested) = (0u32, 0);
        for branch in trace {
            let next = (self.labels.len() as u32 + 1).wrapping_mul(GOLDEN_RATIO);
            let (label, is_specification) = *(self.labels.entry(branch.0))
                .or_insert_with(|| (next.rotate_left(13), self.specification.contains(&branch.0)));
            // Each branch is shifted out by the fourth after it.
            mixed = (mixed << 8) ^ label;
            since_tested = if is_specification {
                since_tested + 1
            } else {
                0
            };
            if since_tested > 4 {
                continue;
            }
            let place = &mut self.places
                [(mixed.wrapping_mul(GOLDEN_RATIO) >> (32 - FEATURE_BITS)) as usize];
            if *place == 0 {
                self.features.push(Feature {
                    uses: 0,
                    size: u32::MAX,
                    smallest: None,
                    latest: None,
                });
                *place = self.features.len() as u16;
            }
            let feature = &mut self.features[usize::from(*place) - 1];
            feature.uses = feature.uses.saturating_add(1);
            if rarest.is_none_or(|rarest| feature.uses < rarest.0) {
                rarest = Some((feature.uses, usize::from(*place) - 1));
            }
            if (size as u32) < feature.size {
                feature.size = size as u32;
                won.push(usize::from(*place) - 1);
            }
        }
        let is_near = |&place: &usize| size <= 2 * self.features[place].size as usize;
        self.offers = self.offers.saturating_add(1);
        let rarest = rarest
            .filter(|row| row.0 <= FEW_USES + self.offers / RARITY)
            .map(|row| row.1)
            .filter(is_near)
            .filter(|_| random.chance(0.3));
        if rarest.is_none() && won.is_empty() && shelf.len() == SHELF_LENGTH && random.chance(0.95)
        {
            return;
        }
        let input = Rc::new(keep(random));
        if let Some(place) = rarest {
            self.features[place].latest = Some(input.clone());
        }
        for place in won {
            self.features[place].smallest = Some(input.clone());
        }
        match shelf.len() {
            SHELF_LENGTH => shelf[random.below(SHELF_LENGTH)] = input,
            _ => shelf.push(input),
        }
    }

    /// An input of a feature that is seldom met, and that a small input has.
    pub fn draw_rare(&mut self, random: &mut Random) -> Option<Rc<Kept>> {
        let count = self.features.len();
        let rivals = (0..count.min(12)).map(|_| random.below(count));
        let Some(rarest) = rivals.min_by_key(|&place| self.features[place].dullness()) else {
            return self.draw_any(random);
        };
        self.features[rarest].uses += 1;
        let Feature {
            smallest, latest, ..
        } = &self.features[rarest];
        let latest = latest.as_ref().filter(|_| random.chance(0.6));
        latest.or(smallest.as_ref()).cloned()
    }

    /// Each size is as likely as another.
    pub fn draw_any(&self, random: &mut Random) -> Option<Rc<Kept>> {
        let stocked = || self.shelves.iter().filter(|shelf| !shelf.is_empty());
        let shelf = stocked().nth(random.below(stocked().count().max(1)))?;
        random.pick(shelf).cloned()
    }
}
