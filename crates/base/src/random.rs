//! Seeded randomness that gives the same draws on every platform.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// Stream number `index` of `seed`. Streams are independent of each other.
    pub fn new(seed: u64, index: u64) -> Random {
        let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        Random(Xoshiro256PlusPlus::seed_from_u64(base ^ index))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.random()
    }

    /// A number in `0..bound`, which must not be empty.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    /// A number in `range`, which must not be empty.
    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0.random_range(range)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random::<f64>() < probability
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        (!items.is_empty()).then(|| &items[self.below(items.len())])
    }

    /// An index drawn in proportion to its weight, unless all weights are zero.
    pub fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        let point = (total > 0).then(|| self.0.random_range(0..total))?;
        let mut sum = 0;
        weights.iter().position(|&weight| {
            sum += u64::from(weight);
            point < sum
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_depends_on_its_seed_and_index_alone() {
        assert_eq!(Random::new(1, 2).bits(), Random::new(1, 2).bits());
        assert_ne!(Random::new(1, 2).bits(), Random::new(2, 1).bits());
    }

    #[test]
    fn a_zero_weight_is_never_drawn() {
        let mut random = Random::new(0, 0);
        assert_eq!(random.weighted(&[0, 0]), None);
        assert!((0..100).all(|_| random.weighted(&[0, 3, 0]) == Some(1)));
    }
}
