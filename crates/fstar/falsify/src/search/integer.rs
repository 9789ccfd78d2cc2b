//! Open integers. Comparisons narrow an interval, and a number is picked only when one is needed.

use gainsay_base::{Integer, Random};
use gainsay_fstar_semantics::evaluate::{Evaluated, Hole, Hope, Stop, Type, Value};

use super::{Order, Search, Vacancy};

/// An exhaustive walk takes intervals up to this wide.
const WIDEST_WALK: i64 = 4096;

/// Inclusive, never empty, and with no bound among the excluded.
#[derive(Clone, Default)]
pub(super) struct Interval {
    low: Option<Integer>,
    high: Option<Integer>,
    excluded: Vec<Integer>,
}

fn plus(number: &Integer, amount: i64) -> Integer {
    number + &amount.into()
}

/// 0, 1, -1, 2, -2 and so on, numbered.
pub(crate) fn rank(number: &Integer) -> u64 {
    match number
        .to_i64()
        .filter(|small| small.unsigned_abs() < 1 << 50)
    {
        Some(small) => small.unsigned_abs() * 2 - u64::from(small > 0),
        None => (1 << 51) + number.bits(),
    }
}

impl Interval {
    pub fn of(ty: &Type) -> Interval {
        match ty {
            Type::Below(count) => Interval {
                low: Some(Integer::ZERO),
                high: Some((count - 1).into()),
                excluded: Vec::new(),
            },
            _ => Interval::default(),
        }
    }

    fn contains(&self, number: &Integer) -> bool {
        self.low.as_ref().is_none_or(|low| low <= number)
            && self.high.as_ref().is_none_or(|high| number <= high)
            && !self.excluded.contains(number)
    }

    /// Whether all members are at most `bound`, or none are.
    fn at_most(&self, bound: &Integer) -> Option<bool> {
        match (&self.low, &self.high) {
            (_, Some(high)) if high <= bound => Some(true),
            (Some(low), _) if low > bound => Some(false),
            _ => None,
        }
    }

    fn restrict(&mut self, bound: &Integer, at_most: bool) {
        if at_most {
            self.high = Some(bound.clone());
        } else {
            self.low = Some(plus(bound, 1));
        }
        self.trim();
    }

    fn trim(&mut self) {
        for (edge, step) in [(&mut self.low, 1), (&mut self.high, -1)] {
            while let Some(number) = edge
                .as_mut()
                .filter(|number| self.excluded.contains(number))
            {
                *number = plus(number, step);
            }
        }
    }

    fn count(&self) -> Option<Integer> {
        Some(plus(&(self.high.as_ref()? - self.low.as_ref()?), 1))
    }

    fn clamp(&self, mut number: Integer) -> Integer {
        for (edge, keep) in [
            (&self.low, Integer::max as fn(_, _) -> _),
            (&self.high, Integer::min),
        ] {
            if let Some(edge) = edge {
                number = keep(number, edge.clone());
            }
        }
        number
    }

    /// The members in order of distance from `start`.
    fn around(&self, start: Integer) -> impl Iterator<Item = Integer> {
        let start = self.clamp(start);
        let offsets = (0..2 * WIDEST_WALK + 2).map(|step| {
            if step % 2 == 1 {
                (step + 1) / 2
            } else {
                -step / 2
            }
        });
        offsets
            .map(move |offset| plus(&start, offset))
            .filter(|number| self.contains(number))
    }

    fn uniform(&self, random: &mut Random) -> Option<Integer> {
        let count = self.count()?;
        let mut draw = Integer::ZERO;
        for _ in 0..=count.bits().min(4096) / 32 + 1 {
            draw = plus(
                &(&draw * &(1 << 32).into()),
                random.within(0..=u32::MAX.into()),
            );
        }
        Some(self.low.as_ref()? + &draw.rem_euclid(&count)?)
    }

    fn near_zero(&self, radius: i64, random: &mut Random) -> Integer {
        let anchor = self.clamp(Integer::ZERO);
        let [below, above] = [-radius, radius].map(|reach| {
            (&self.clamp(plus(&anchor, reach)) - &anchor)
                .to_i64()
                .unwrap_or(0)
        });
        plus(&anchor, random.within(below..=above))
    }
}

impl Search<'_> {
    fn hinted(&self, hole: &Hole) -> (Interval, Option<Integer>) {
        let vacancy = &self.vacancies.borrow()[hole.index];
        (
            vacancy.interval.clone(),
            if let Value::Int(hint) = &vacancy.hint {
                Some(hint.clone())
            } else {
                None
            },
        )
    }

    pub(super) fn decide_at_most(&self, hole: &Hole, bound: &Integer, hope: Option<bool>) -> bool {
        let (mut interval, hint) = self.hinted(hole);
        if let Some(known) = interval.at_most(bound) {
            return known;
        }
        let simplest = (self.style.order != Order::Random).then(|| interval.clamp(Integer::ZERO));
        let truth =
            hope.unwrap_or_else(|| self.flip(hint.or(simplest).map(|hint| hint <= *bound), 0.5));
        interval.restrict(bound, truth);
        self.vacancies.borrow_mut()[hole.index].interval = interval;
        truth
    }

    pub(super) fn decide_equals(&self, hole: &Hole, value: &Integer, hope: Option<bool>) -> bool {
        let (mut interval, hint) = self.hinted(hole);
        if !interval.contains(value) {
            return false;
        }
        let simplest = (self.style.order != Order::Random).then(|| interval.clamp(Integer::ZERO));
        let only = interval.low.is_some() && interval.low == interval.high;
        let truth = only
            || hope
                .unwrap_or_else(|| self.flip(hint.or(simplest).map(|hint| hint == *value), 0.25));
        if !truth {
            interval.excluded.push(value.clone());
            interval.trim();
            self.vacancies.borrow_mut()[hole.index].interval = interval;
        } else if hole.value.set(Value::Int(value.clone())).is_ok() && hope.is_none() {
            self.note_complexity(rank(value));
        }
        truth
    }

    pub(super) fn integer(&self, vacancy: Vacancy, hope: Hope) -> Evaluated<Integer> {
        let Vacancy {
            mut interval,
            hint,
            ty,
            ..
        } = vacancy;
        if let Hope::Between(low, high) = hope {
            let bounds = [
                (low != i32::MIN, i64::from(low) - 1, false),
                (high != i32::MAX, high.into(), true),
            ];
            for (_, bound, at_most) in bounds.into_iter().filter(|row| row.0) {
                if interval.at_most(&bound.into()).is_none() {
                    interval.restrict(&bound.into(), at_most);
                }
            }
        }
        let count = interval.count().and_then(|count| count.to_i64());
        let walkable = count.filter(|&count| count <= WIDEST_WALK);
        let options = match self.style.order {
            Order::Exhaustive => walkable.unwrap_or(1),
            Order::Simplest => count.unwrap_or(i64::MAX).min(6),
            Order::Random => count.unwrap_or(i64::MAX).min(4),
        };
        self.truncated
            .set(self.truncated.get() || Some(options) != count);
        let (option, mut random) = self.choose(options as usize);
        let (start, skipped) = match (self.style.order, hint) {
            (Order::Random, _) if Some(options) == count => {
                (self.draw(&interval, &ty, &mut random), option)
            }
            (Order::Random, _) => (
                self.draw(
                    &interval,
                    &ty,
                    &mut Random::new(random.bits(), option as u64),
                ),
                0,
            ),
            (_, Value::Int(hint)) => (hint, option),
            _ => (Integer::ZERO, option),
        };
        let number = interval.around(start).nth(skipped).ok_or(Stop::Rejected)?;
        self.note_complexity(rank(&number));
        self.seen.borrow_mut().push(number.clone());
        Ok(number)
    }

    fn draw(&self, interval: &Interval, ty: &Type, random: &mut Random) -> Integer {
        let style = self.style;
        if style.scatter_integers || (style.scatter_abstract && matches!(ty, Type::Abstract(_))) {
            let offset =
                random.within(1 << 24..=1 << 44) * if interval.high.is_some() { -1 } else { 1 };
            return interval
                .uniform(random)
                .unwrap_or_else(|| plus(&interval.clamp(Integer::ZERO), offset));
        }
        let special = match random.below(if style.extremes { 10 } else { 24 }) {
            0 | 1 => random.pick(&self.seen.borrow()).cloned(),
            2 | 3 => interval.uniform(random),
            4 => interval.count().and(interval.high.clone()),
            5..=7 if style.extremes => random
                .pick(&self.world.catalog.numbers)
                .map(|number| plus(number, random.within(-1..=1))),
            8 if style.extremes && style.radius > 64 => {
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
            .filter(|number| interval.contains(number))
            .unwrap_or_else(|| interval.near_zero(style.radius, random))
    }
}
