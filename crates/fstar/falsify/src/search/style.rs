//! What kind of values a search goes for.

use std::ops::RangeInclusive;

use gainsay_base::Random;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Random,
    /// Follow the hints, and else take the simplest option first.
    Simplest,
    /// Walk all values up to a size, with the first `width` options for each integer.
    Exhaustive {
        size: usize,
        width: i64,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub order: Order,
    /// About how many recursive constructors a value gets.
    pub size: i32,
    /// The same for a value within another of a different type, at most.
    pub inner_size: i32,
    /// How far past its size a value may grow when its precondition takes nothing smaller.
    pub overdraft: i32,
    /// How many parts may fail and be retried, in all.
    pub patience: u32,
    /// Subtrees get equal shares of the size.
    pub balanced: bool,
    /// Unless it is 0, this seeds a weight for each constructor.
    pub leaning: u64,
    /// How far integers stray from zero, or from the bound that is nearest to it.
    pub radius: i64,
    /// The chance that an integer repeats an earlier one, or lies next to it.
    pub reuse: f64,
    /// Some integers are huge, or lie next to a number from the source.
    pub extremes: bool,
    /// Values of abstract types seldom repeat.
    pub scatter_abstract: bool,
    pub scatter_integers: bool,
    /// A type parameter becomes a small range, over which quantifiers are exact.
    pub finite_types: bool,
}

impl Style {
    pub const SIMPLEST: Style = Style {
        order: Order::Simplest,
        ..Style::random(0, 0)
    };

    pub const fn random(size: i32, radius: i64) -> Style {
        Style {
            order: Order::Random,
            size,
            inner_size: size / 3 + 1,
            overdraft: 6,
            patience: u32::MAX,
            balanced: false,
            leaning: 0,
            radius,
            reuse: 0.1,
            extremes: false,
            scatter_abstract: false,
            scatter_integers: false,
            finite_types: false,
        }
    }

    pub const fn exhaustive(size: usize, width: i64) -> Style {
        Style {
            order: Order::Exhaustive { size, width },
            ..Style::random(0, 0)
        }
    }

    pub const fn scattered(integers: bool) -> Style {
        Style {
            scatter_abstract: true,
            scatter_integers: integers,
            reuse: 0.0,
            ..Style::random(6, 12)
        }
    }

    /// One of many styles, so that no one bias hides a bug.
    pub fn draw(sizes: RangeInclusive<i64>, largest_radius: i64, random: &mut Random) -> Style {
        let size = random.within(sizes);
        let radius = match random.below(8) {
            0 => 2,
            1..=3 => size + 2,
            4 | 5 => 4 * size + 16,
            6 => 300,
            _ => 5000,
        };
        let size = size as i32;
        Style {
            inner_size: [0, 1, 1, 2, size.min(12) / 2 + 1][random.below(5)],
            overdraft: [0, 0, 2, 6][random.below(4)],
            balanced: random.chance(0.3),
            leaning: if random.chance(0.5) { random.bits() } else { 0 },
            reuse: [0.05, 0.2, 0.5, 0.9][random.below(4)],
            extremes: random.chance(0.25),
            ..Style::random(size, radius.min(largest_radius))
        }
    }
}
