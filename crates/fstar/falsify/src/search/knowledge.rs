//! What is known of the holes, with a log by which it is taken back.
//!
//! Integers are tied to constants and to one another by difference constraints, `x + gap <= y`.
//! Bounds are kept propagated, so any value within them extends to a solution, disequalities aside.

use gainsay_base::Integer;
use gainsay_fstar_semantics::evaluate::{Heap, Hole, Type, Word};

pub(super) const LOW: usize = 0;
pub(super) const HIGH: usize = 1;
const NO_LINK: u32 = u32::MAX;

pub(super) struct Vacancy {
    /// With no refinement at its top. Those ran when the hole was made.
    pub ty: Word,
    pub size: i32,
    pub hint: Word,
    /// Inclusive.
    pub bounds: [Option<Integer>; 2],
    /// The levels satisfy all constraints between holes. One that must rise above itself shows a cycle.
    level: i64,
    latest_link: u32,
    pub links: u32,
    has_exclusions: bool,
}

enum Tie {
    /// This hole's bound on that side, plus the gap, bounds the other hole too.
    Passes {
        side: usize,
        other: u32,
        gap: i64,
    },
    /// This hole is not the other plus the gap.
    Apart {
        other: u32,
        gap: i64,
    },
    Not(Integer),
}

struct Link {
    tie: Tie,
    earlier: u32,
}

enum Change {
    Filled(u32),
    Bound(u32, usize, Option<Integer>),
    Level(u32, i64),
    Linked(u32),
    Related,
}

/// An integer: a hole, by its index, plus a constant.
#[derive(Clone)]
pub(super) struct Sum(pub Option<u32>, pub Integer);

#[derive(Default)]
pub(super) struct Knowledge {
    /// The index of the first hole that is this search's own.
    pub first: u32,
    vacancies: Vec<Vacancy>,
    links: Vec<Link>,
    /// Each hole that was one side of a relation, with the other side.
    pub related: Vec<(Hole, Word)>,
    log: Vec<Change>,
}

#[inline]
pub(super) fn plus(number: &Integer, amount: i64) -> Integer {
    number + &amount.into()
}

impl Sum {
    #[inline]
    pub fn of(heap: &Heap, word: Word) -> Sum {
        match word.as_hole() {
            Some(hole) => Sum(Some(hole.index), i64::from(hole.offset).into()),
            None => Sum(None, heap.number(word).unwrap_or(Integer::ZERO)),
        }
    }
}

impl std::ops::Index<u32> for Knowledge {
    type Output = Vacancy;

    #[inline]
    fn index(&self, hole: u32) -> &Vacancy {
        &self.vacancies[(hole - self.first) as usize]
    }
}

impl std::ops::IndexMut<u32> for Knowledge {
    #[inline]
    fn index_mut(&mut self, hole: u32) -> &mut Vacancy {
        &mut self.vacancies[(hole - self.first) as usize]
    }
}

impl Knowledge {
    pub fn clear(&mut self, heap: &mut Heap) {
        heap.holes.truncate(self.first as usize);
        self.vacancies.clear();
        self.links.clear();
        self.related.clear();
        self.log.clear();
    }

    #[inline]
    pub fn open(&mut self, heap: &mut Heap, ty: Word, shape: Type, size: i32, hint: Word) -> Word {
        self.vacancies.push(Vacancy {
            ty,
            size,
            hint,
            bounds: match shape {
                Type::Below(count) => [Some(Integer::ZERO), Some((count - 1).into())],
                _ => [None, None],
            },
            level: 0,
            latest_link: NO_LINK,
            links: 0,
            has_exclusions: false,
        });
        heap.open(shape.is_integer())
    }

    #[inline]
    pub fn fill(&mut self, heap: &mut Heap, hole: Hole, word: Word) {
        heap.holes[hole.index as usize] = word;
        self.log.push(Change::Filled(hole.index));
    }

    pub fn relate(&mut self, hole: Hole, other: Word) {
        self.related.push((hole, other));
        self.log.push(Change::Related);
    }

    #[inline]
    pub fn changes(&self) -> u32 {
        self.log.len() as u32
    }

    pub fn undo(&mut self, heap: &mut Heap, changes: u32, holes: u32) {
        self.retract(heap, changes);
        heap.holes.truncate(holes as usize);
        self.vacancies.truncate((holes - self.first) as usize);
    }

    pub fn retract(&mut self, heap: &mut Heap, changes: u32) {
        while self.changes() > changes {
            match self.log.pop() {
                Some(Change::Filled(hole)) => heap.holes[hole as usize] = Word::UNKNOWN,
                Some(Change::Bound(hole, side, old)) => self[hole].bounds[side] = old,
                Some(Change::Level(hole, old)) => self[hole].level = old,
                Some(Change::Linked(hole)) => {
                    self[hole].links -= 1;
                    self[hole].latest_link = self.links.pop().map_or(NO_LINK, |link| link.earlier)
                }
                Some(Change::Related) => drop(self.related.pop()),
                None => {}
            }
        }
    }

    fn link(&mut self, hole: u32, tie: Tie) {
        let latest = self.links.len() as u32;
        self[hole].has_exclusions |= !matches!(tie, Tie::Passes { .. });
        let earlier = std::mem::replace(&mut self[hole].latest_link, latest);
        self[hole].links += 1;
        self.links.push(Link { tie, earlier });
        self.log.push(Change::Linked(hole));
    }

    fn ties(&self, hole: u32) -> impl Iterator<Item = &Tie> {
        let link = |index: u32| self.links.get(index as usize);
        std::iter::successors(link(self[hole].latest_link), move |own| link(own.earlier))
            .map(|own| &own.tie)
    }

    /// Whether another constraint would take too long to propagate.
    pub fn is_crowded(&self) -> bool {
        self.links.len() > 2048
    }

    /// Whether nothing ties an integer to another.
    pub fn is_loose(&self, hole: u32) -> bool {
        self[hole].latest_link == NO_LINK
    }

    pub fn only_value(&self, hole: u32) -> Option<&Integer> {
        let [low, high] = &self[hole].bounds;
        low.as_ref().filter(|_| low == high)
    }

    #[inline]
    fn excludes(&self, hole: u32, number: &Integer) -> bool {
        self[hole].has_exclusions
            && self.ties(hole).any(|tie| match tie {
                Tie::Not(excluded) => excluded == number,
                Tie::Apart { other, gap } => {
                    (self.only_value(*other)).is_some_and(|value| plus(value, *gap) == *number)
                }
                Tie::Passes { .. } => false,
            })
    }

    #[inline]
    pub fn contains(&self, hole: u32, number: &Integer) -> bool {
        let [low, high] = &self[hole].bounds;
        low.as_ref().is_none_or(|low| low <= number)
            && high.as_ref().is_none_or(|high| number <= high)
            && !self.excludes(hole, number)
    }

    /// Moves a bound inward. Like every assumption here, it gives false if nothing is left, and
    /// must then be retracted.
    pub fn tighten(&mut self, hole: u32, side: usize, mut bound: Integer) -> bool {
        let is_beyond = |one: &Integer, other: &Integer| match side {
            LOW => one > other,
            _ => one < other,
        };
        if (self[hole].bounds[side].as_ref()).is_some_and(|old| !is_beyond(&bound, old)) {
            return true;
        }
        while self.excludes(hole, &bound) {
            bound = plus(&bound, if side == LOW { 1 } else { -1 });
        }
        if (self[hole].bounds[1 - side].as_ref()).is_some_and(|far| is_beyond(&bound, far)) {
            return false;
        }
        let old = self[hole].bounds[side].replace(bound.clone());
        self.log.push(Change::Bound(hole, side, old));
        let mut next = self[hole].latest_link;
        while let Some(link) = self.links.get(next as usize) {
            next = link.earlier;
            if let Tie::Passes {
                side: own,
                other,
                gap,
            } = link.tie
                && own == side
                && !self.tighten(other, side, plus(&bound, gap))
            {
                return false;
            }
        }
        true
    }

    fn raise(&mut self, hole: u32, level: i64, origin: u32) -> bool {
        if level <= self[hole].level {
            return true;
        }
        if hole == origin {
            return false;
        }
        let old = std::mem::replace(&mut self[hole].level, level);
        self.log.push(Change::Level(hole, old));
        let mut next = self[hole].latest_link;
        while let Some(link) = self.links.get(next as usize) {
            next = link.earlier;
            if let Tie::Passes {
                side: LOW,
                other,
                gap,
            } = link.tie
                && !self.raise(other, level + gap, origin)
            {
                return false;
            }
        }
        true
    }

    /// Whether the bounds alone say that `left <= right`, or that it is not so.
    pub fn settles(&self, left: &Sum, right: &Sum) -> Option<bool> {
        let edge = |Sum(hole, constant): &Sum, side: usize| match hole {
            Some(hole) => self[*hole].bounds[side]
                .as_ref()
                .map(|bound| bound + constant),
            None => Some(constant.clone()),
        };
        let is_below = |one: &Sum, other: &Sum, gap: i64| {
            edge(one, HIGH)
                .is_some_and(|high| edge(other, LOW).is_some_and(|low| plus(&high, gap) <= low))
        };
        match () {
            _ if left.0 == right.0 => Some(left.1 <= right.1),
            _ if is_below(left, right, 0) => Some(true),
            _ => is_below(right, left, 1).then_some(false),
        }
    }

    /// Assumes that `left + gap <= right`.
    pub fn order(&mut self, left: &Sum, gap: i64, right: &Sum) -> bool {
        let gap = plus(&(&left.1 - &right.1), gap);
        let (lower, upper) = match (left.0, right.0) {
            (Some(lower), Some(upper)) if lower != upper => (lower, upper),
            (Some(hole), None) => return self.tighten(hole, HIGH, -&gap),
            (None, Some(hole)) => return self.tighten(hole, LOW, gap),
            _ => return gap <= Integer::ZERO,
        };
        // Between two holes the gap is a difference of offsets, which are small.
        let gap = gap.to_i64().unwrap_or(0);
        if !self.raise(upper, self[lower].level + gap, lower) {
            return false;
        }
        [(lower, LOW, upper, gap), (upper, HIGH, lower, -gap)]
            .into_iter()
            .all(|(hole, side, other, gap)| {
                self.link(hole, Tie::Passes { side, other, gap });
                let bound = self[hole].bounds[side].clone();
                bound.is_none_or(|bound| self.tighten(other, side, plus(&bound, gap)))
            })
    }

    /// Assumes that `left = right`.
    pub fn equate(&mut self, left: &Sum, right: &Sum) -> bool {
        let distance = (&right.1 - &left.1).to_i64();
        let parts = |tie: &Tie| match *tie {
            Tie::Apart { other, gap } => Some(other) == right.0 && Some(gap) == distance,
            _ => false,
        };
        !left
            .0
            .is_some_and(|hole| self[hole].has_exclusions && self.ties(hole).any(parts))
            && self.order(left, 0, right)
            && self.order(right, 0, left)
    }

    /// Assumes that `left <> right`.
    pub fn separate(&mut self, heap: &mut Heap, left: &Sum, right: &Sum) -> bool {
        let distance = &right.1 - &left.1;
        match (left.0, right.0) {
            (Some(hole), Some(other)) if hole != other => {
                let mut could = |one: &Sum, other: &Sum| {
                    let changes = self.changes();
                    let possible = self.order(one, 1, other);
                    self.retract(heap, changes);
                    possible
                };
                if !could(left, right) && !could(right, left) {
                    return false;
                }
                let gap = distance.to_i64().unwrap_or(0);
                self.link(hole, Tie::Apart { other, gap });
                self.link(
                    other,
                    Tie::Apart {
                        other: hole,
                        gap: -gap,
                    },
                );
                true
            }
            (Some(hole), None) => {
                self.link(hole, Tie::Not(distance.clone()));
                [(LOW, 1), (HIGH, -1)].into_iter().all(|(side, step)| {
                    self[hole].bounds[side].as_ref() != Some(&distance)
                        || self.tighten(hole, side, plus(&distance, step))
                })
            }
            (None, Some(_)) => self.separate(heap, right, left),
            _ => distance != Integer::ZERO,
        }
    }
}
