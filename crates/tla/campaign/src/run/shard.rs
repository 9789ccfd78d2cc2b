//! Divides a seed's entries among campaigns that do not talk to each other.
//!
//! The indices are dealt in rounds, a stretch to each shard. Stretches grow from round to round, so
//! a short campaign is still shared evenly, and a long one's progress is still few ranges.

use std::ops::Range;
use std::str::FromStr;

/// The length of a stretch in the first round, and its growth in each.
const STEP: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// From 0.
    position: u32,
    count: u32,
}

impl Shard {
    /// Its first consecutive indices from `index` on.
    pub(super) fn stretch_from(self, index: u64) -> Range<u64> {
        let (position, count) = (u64::from(self.position), u64::from(self.count));
        // Round r, from 1, starts at count * STEP * r * (r - 1) / 2.
        let round = (8 * (index / (count * STEP)) + 1).isqrt().div_ceil(2);
        let stretch = |round: u64| {
            let start = STEP * (count * round * (round - 1) / 2 + position * round);
            start.max(index)..start + STEP * round
        };
        match stretch(round) {
            passed if passed.is_empty() => stretch(round + 1),
            own => own,
        }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    /// Job arrays count from 0 or from 1, so 0 and N name the same shard.
    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        let numbers = text.split_once('/');
        let numbers = numbers.and_then(|(own, all)| own.parse::<u32>().ok().zip(all.parse().ok()));
        match numbers {
            Some((own, count)) if own <= count && count > 0 => Ok(Shard {
                position: own % count,
                count,
            }),
            _ => Err("expected I/N with I at most N, such as 3/8"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_index_has_one_shard_and_the_shares_are_even() {
        for count in [1, 2, 7] {
            let mut sizes = vec![0; count as usize];
            for index in 0..100_000 {
                let owns = |position: &u32| {
                    Shard {
                        position: *position,
                        count,
                    }
                    .stretch_from(index)
                    .start
                        == index
                };
                let [owner] = Vec::from_iter((0..count).filter(owns))[..] else {
                    panic!("{index} of {count} shards");
                };
                sizes[owner as usize] += 1;
            }
            assert!(sizes.iter().all(|size| size * count > 95_000), "{sizes:?}");
        }
    }
}
