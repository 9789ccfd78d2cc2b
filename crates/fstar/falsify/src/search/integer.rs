//! Open integers. Comparisons become constraints, and a number is picked only when one is needed.

use gainsay_base::{Integer, Random};
use gainsay_fstar_semantics::evaluate::{Evaluated, Heap, Hole, Stop, Type, Word};

use super::knowledge::{HIGH, Knowledge, LOW, Sum, plus};
use super::{Order, Search};

type Bounds = [Option<Integer>; 2];

/// How far from its start a pick looks for a number that is not excluded.
const FARTHEST_PICK: i64 = 8192;

/// Each comparison of a hole walks its constraints, so one with more than this gets its value.
const MOST_LINKS: u32 = 96;

/// 0, 1, -1, 2, -2 and so on, numbered.
fn rank(number: &Integer) -> u64 {
    match number
        .to_i64()
        .filter(|small| small.unsigned_abs() < 1 << 50)
    {
        Some(small) => small.unsigned_abs() * 2 - u64::from(small > 0),
        None => (1 << 51) + number.bits(),
    }
}

fn count([low, high]: &Bounds) -> Option<Integer> {
    Some(plus(&(high.as_ref()? - low.as_ref()?), 1))
}

#[inline]
fn clamp([low, high]: &Bounds, number: Integer) -> Integer {
    match (low, high) {
        (Some(low), _) if number < *low => low.clone(),
        (_, Some(high)) if number > *high => high.clone(),
        _ => number,
    }
}

fn uniform(bounds: &Bounds, random: &mut Random) -> Option<Integer> {
    let count = count(bounds)?;
    let mut draw = Integer::ZERO;
    for _ in 0..=count.bits().min(4096) / 24 {
        draw = plus(
            &(&draw * &(1 << 32).into()),
            random.within(0..=u32::MAX.into()),
        );
    }
    Some(bounds[LOW].as_ref()? + &draw.rem_euclid(&count)?)
}

#[inline]
fn near_zero(bounds: &Bounds, radius: i64, random: &mut Random) -> Integer {
    let anchor = clamp(bounds, Integer::ZERO);
    let room = |side: usize| (bounds[side].as_ref()).and_then(|bound| (bound - &anchor).to_i64());
    let below = room(LOW).map_or(-radius, |room| room.max(-radius));
    let above = room(HIGH).map_or(radius, |room| room.min(radius));
    plus(&anchor, random.within(below..=above))
}

impl Search<'_> {
    fn hint(&self, heap: &Heap, knowledge: &Knowledge, hole: u32) -> Option<Integer> {
        heap.number(knowledge[hole].hint)
            .filter(|_| !self.renumbers.get())
    }

    /// Whether these integers can take another constraint.
    pub(super) fn has_room(&self, sides: [Word; 2]) -> bool {
        let knowledge = self.knowledge.borrow();
        let has_room = |side: Word| {
            side.as_hole()
                .is_none_or(|hole| knowledge[hole.index].links < MOST_LINKS)
        };
        !knowledge.is_crowded() && has_room(sides[0]) && has_room(sides[1])
    }

    /// A value near the hint or a random one. An exhaustive walk must pass over nothing.
    pub(super) fn propose_congruent(
        &self,
        heap: &Heap,
        hole: Hole,
        modulus: i64,
        remainder: i64,
    ) -> Option<Integer> {
        let knowledge = self.knowledge.borrow();
        let bounds = &knowledge[hole.index].bounds;
        let near = match (self.style.order, self.hint(heap, &knowledge, hole.index)) {
            (Order::Exhaustive { .. }, _) => return None,
            (_, Some(hint)) => hint,
            (Order::Simplest, None) => Integer::ZERO,
            (Order::Random, None) => {
                let drawn = self.draw(heap, &knowledge, hole.index);
                let spread = &drawn * &modulus.into();
                if knowledge.contains(hole.index, &spread) {
                    spread
                } else {
                    drawn
                }
            }
        };
        let near = clamp(bounds, near);
        let excess = plus(&near, i64::from(hole.offset) - remainder).rem_euclid(&modulus.into())?;
        let below = &near - &excess;
        let mut options = [plus(&below, 0), plus(&below, modulus)].into_iter();
        let number = options.find(|number| knowledge.contains(hole.index, number))?;
        self.note_rank(rank(&number));
        self.choices
            .update(|made| made + u32::from(self.is_random()));
        Some(plus(&number, hole.offset.into()))
    }

    /// The value that the hint would give a sum, or in an orderly search the simplest.
    fn expected(&self, heap: &Heap, knowledge: &Knowledge, sum: &Sum) -> Option<Integer> {
        let Some(hole) = sum.0 else {
            return Some(sum.1.clone());
        };
        let simplest =
            || (!self.is_random()).then(|| clamp(&knowledge[hole].bounds, Integer::ZERO));
        Some(&self.hint(heap, knowledge, hole).or_else(simplest)? + &sum.1)
    }

    /// Assumes a relation or its opposite: the one that is hoped for, if it is possible.
    fn decide(
        &self,
        heap: &mut Heap,
        hope: Option<bool>,
        flip: impl FnOnce(&Heap, &Knowledge) -> bool,
        assume: impl Fn(&mut Heap, &mut Knowledge, bool) -> bool,
    ) -> bool {
        let knowledge = &mut *self.knowledge.borrow_mut();
        let changes = knowledge.changes();
        // A choice with one possible side would make an orderly search do its work twice.
        for truth in [true, false]
            .into_iter()
            .filter(|_| hope.is_none() && !self.is_random())
        {
            let possible = assume(heap, knowledge, truth);
            knowledge.retract(heap, changes);
            if !possible {
                return !truth;
            }
        }
        let truth = hope.unwrap_or_else(|| flip(heap, knowledge));
        if assume(heap, knowledge, truth) {
            return truth;
        }
        knowledge.retract(heap, changes);
        !truth
    }

    pub(super) fn decide_at_most(
        &self,
        heap: &mut Heap,
        sides: [Word; 2],
        hope: Option<bool>,
    ) -> bool {
        let [left, right] = sides.map(|side| Sum::of(heap, side));
        if let Some(known) = self.knowledge.borrow().settles(&left, &right) {
            return known;
        }
        let flip = |heap: &Heap, knowledge: &Knowledge| {
            let [left, right] = [&left, &right].map(|sum| self.expected(heap, knowledge, sum));
            self.flip(left.zip(right).map(|(left, right)| left <= right), 0.5)
        };
        self.decide(heap, hope, flip, |_, knowledge, truth| match truth {
            true => knowledge.order(&left, 0, &right),
            false => knowledge.order(&right, 1, &left),
        })
    }

    pub(super) fn decide_equals(
        &self,
        heap: &mut Heap,
        sides: [Word; 2],
        hope: Option<bool>,
    ) -> bool {
        let [left, right] = sides.map(|side| Sum::of(heap, side));
        // A hole and the value that it would have.
        let proposal = match sides.map(Word::as_hole) {
            [Some(hole), None] => Some((hole, &right.1 - &left.1)),
            [None, Some(hole)] => Some((hole, &left.1 - &right.1)),
            _ => None,
        };
        if let Some((hole, number)) = &proposal
            && !self.knowledge.borrow().contains(hole.index, number)
        {
            return false;
        }
        let flip = |heap: &Heap, knowledge: &Knowledge| {
            let [left, right] = [&left, &right].map(|sum| self.expected(heap, knowledge, sum));
            self.flip(left.zip(right).map(|(left, right)| left == right), 0.35)
        };
        let truth = self.decide(heap, hope, flip, |heap, knowledge, truth| match truth {
            true => knowledge.equate(&left, &right),
            false => knowledge.separate(heap, &left, &right),
        });
        if let Some((hole, number)) = proposal.filter(|_| truth) {
            let word = heap.integer(&number);
            self.knowledge.borrow_mut().fill(heap, hole, word);
            if hope.is_none() {
                self.note_rank(rank(&number));
            }
        }
        truth
    }

    pub(super) fn pick(&self, heap: &mut Heap, hole: u32) -> Evaluated<Word> {
        let knowledge = &mut *self.knowledge.borrow_mut();
        let (hint, option) = match self.is_random() {
            _ if knowledge.only_value(hole).is_some() => (Some(Integer::ZERO), 0),
            true => {
                self.choose(1);
                (
                    self.hint(heap, knowledge, hole).filter(|_| !self.strays()),
                    0,
                )
            }
            false => {
                let option = self.choose(self.options(&knowledge[hole].bounds));
                (
                    self.hint(heap, knowledge, hole).or(Some(Integer::ZERO)),
                    option,
                )
            }
        };
        let start = hint.unwrap_or_else(|| self.draw(heap, knowledge, hole));
        let number = if option == 0 && knowledge.contains(hole, &start) {
            start
        } else {
            let bounds = &knowledge[hole].bounds;
            let reach = count(bounds).and_then(|count| count.to_i64());
            let start = clamp(bounds, start);
            (0..=2 * reach.unwrap_or(i64::MAX).min(FARTHEST_PICK))
                .map(|step| {
                    plus(
                        &start,
                        if step % 2 == 1 {
                            (step + 1) / 2
                        } else {
                            -step / 2
                        },
                    )
                })
                .filter(|number| knowledge.contains(hole, number))
                .nth(option)
                .ok_or(Stop::Rejected)?
        };
        let holds = knowledge.is_loose(hole)
            || [LOW, HIGH]
                .into_iter()
                .all(|side| knowledge.tighten(hole, side, number.clone()));
        if !holds {
            return Err(Stop::Rejected);
        }
        self.note_rank(rank(&number));
        let word = heap.integer(&number);
        self.seen.borrow_mut().push(number);
        Ok(word)
    }

    /// How many values an orderly search offers.
    fn options(&self, bounds: &Bounds) -> usize {
        let count = count(bounds).and_then(|count| count.to_i64());
        let options = match (self.style.order, count) {
            (Order::Exhaustive { width, .. }, Some(count)) if count <= width => count,
            (Order::Exhaustive { width, .. }, _) => width.min(4),
            _ => count.unwrap_or(i64::MAX).min(6),
        };
        self.truncated
            .set(self.truncated.get() || Some(options) != count);
        options as usize
    }

    fn draw(&self, heap: &Heap, knowledge: &Knowledge, hole: u32) -> Integer {
        let (style, vacancy) = (&self.style, &knowledge[hole]);
        let (bounds, random) = (&vacancy.bounds, &mut *self.random.borrow_mut());
        if style.scatter_integers
            || (style.scatter_abstract && matches!(heap.ty(vacancy.ty), Some(Type::Abstract(_))))
        {
            let offset =
                random.within(1 << 24..=1 << 44) * if bounds[HIGH].is_some() { -1 } else { 1 };
            return uniform(bounds, random)
                .unwrap_or_else(|| plus(&clamp(bounds, Integer::ZERO), offset));
        }
        let special = match random.below(if style.extremes { 8 } else { 24 }) {
            _ if random.chance(style.reuse) => (random.pick(&self.seen.borrow()))
                .map(|number| plus(number, [0, 0, 0, 0, -1, 1][random.below(6)])),
            0 | 1 => uniform(bounds, random),
            2 => bounds[random.below(2)].clone(),
            3..=5 if style.extremes => (random.pick(&self.world.catalog.numbers))
                .map(|number| plus(number, random.within(-1..=1))),
            6 if style.extremes && style.radius > 64 => {
                let power = Integer::from(2).pow([7, 8, 16, 31, 32, 63, 64][random.below(7)]);
                let number = plus(&power, random.within(-1..=1));
                Some(if random.chance(0.25) {
                    -&number
                } else {
                    number
                })
            }
            _ => None,
        };
        special
            .filter(|number| knowledge.contains(hole, number))
            .unwrap_or_else(|| near_zero(bounds, style.radius, random))
    }

    pub(super) fn small_bounds(&self, hole: Hole) -> (i32, i32) {
        let knowledge = self.knowledge.borrow();
        let edge = |side: usize| {
            let bound = knowledge[hole.index].bounds[side].as_ref()?;
            plus(bound, hole.offset.into()).to_i32()
        };
        (
            edge(LOW).unwrap_or(i32::MIN),
            edge(HIGH).unwrap_or(i32::MAX),
        )
    }
}
