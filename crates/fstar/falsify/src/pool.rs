//! Valid inputs that are kept to make others from: for each feature of a run the smallest that has
//! it, and a few of every size, from which inputs can grow larger than any that is built at once.

use std::rc::Rc;

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::{Branch, Value};

/// Sizes, in constructors and scalars, that share a shelf.
const SHELF_WIDTH: usize = 6;
const SHELVES: usize = 18;
const SHELF_LENGTH: usize = 12;
const FEATURE_BITS: u32 = 15;

pub(crate) struct Kept {
    pub arguments: Vec<Value>,
    pub size: usize,
    /// Some of the values that were computed from them.
    pub byproducts: Vec<Value>,
}

/// A sequence of three branches.
struct Feature {
    /// How often it has been met, or its input drawn.
    uses: u32,
    size: u32,
    smallest: Option<Rc<Kept>>,
}

pub(crate) struct Pool {
    /// By hash, one more than the place of a feature, or 0.
    places: Vec<u16>,
    features: Vec<Feature>,
    shelves: [Vec<Rc<Kept>>; SHELVES],
}

impl Pool {
    pub fn new() -> Pool {
        Pool {
            places: vec![0; 1 << FEATURE_BITS],
            features: Vec::new(),
            shelves: Default::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.shelves.iter().all(Vec::is_empty)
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
        let (mut recent, mut won) = ([0u32; 2], Vec::new());
        for branch in trace {
            let mixed = branch.0 ^ recent[0].rotate_left(7) ^ recent[1].rotate_left(17);
            recent = [branch.0, recent[0]];
            let place =
                &mut self.places[(mixed.wrapping_mul(0x9e37_79b1) >> (32 - FEATURE_BITS)) as usize];
            if *place == 0 {
                self.features.push(Feature {
                    uses: 0,
                    size: u32::MAX,
                    smallest: None,
                });
                *place = self.features.len() as u16;
            }
            let feature = &mut self.features[usize::from(*place) - 1];
            feature.uses += 1;
            if (size as u32) < feature.size {
                feature.size = size as u32;
                won.push(usize::from(*place) - 1);
            }
        }
        if won.is_empty() && shelf.len() == SHELF_LENGTH && random.chance(0.95) {
            return;
        }
        let input = Rc::new(keep(random));
        for place in won {
            self.features[place].smallest = Some(input.clone());
        }
        match shelf.len() {
            SHELF_LENGTH => shelf[random.below(SHELF_LENGTH)] = input,
            _ => shelf.push(input),
        }
    }

    /// The input of a feature that is seldom met.
    pub fn draw_rare(&mut self, random: &mut Random) -> Option<Rc<Kept>> {
        let count = self.features.len();
        let rivals = (0..count.min(6)).map(|_| random.below(count));
        let Some(rarest) = rivals.min_by_key(|&place| self.features[place].uses) else {
            return self.draw_any(random);
        };
        self.features[rarest].uses += 1;
        self.features[rarest].smallest.clone()
    }

    /// Each size is as likely as another.
    pub fn draw_any(&self, random: &mut Random) -> Option<Rc<Kept>> {
        let stocked = || self.shelves.iter().filter(|shelf| !shelf.is_empty());
        let shelf = stocked().nth(random.below(stocked().count().max(1)))?;
        random.pick(shelf).cloned()
    }
}
