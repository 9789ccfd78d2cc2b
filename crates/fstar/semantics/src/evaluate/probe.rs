//! Probes: quantified integers that record which others would have taken the same path.
//!
//! A probe that is only compared with constants speaks for all integers between the nearest two.
//! One that is also compared with inner probes speaks for those that lie as far from every constant
//! that the inner ones met: `n` more quantifiers over an order cannot tell apart distances of `2^n`
//! and more.

use gainsay_base::Integer;

/// Inclusive bounds.
pub(super) type Bounds = (Option<Integer>, Option<Integer>);

struct Probe {
    value: Integer,
    own: Bounds,
    /// From the constants that inner probes were compared with.
    around: Bounds,
    /// It was compared with an inner probe.
    related: bool,
    /// How deeply probes were nested within it.
    nesting: usize,
    pinned: bool,
}

/// The probes of the enclosing quantifiers, outermost first.
#[derive(Default)]
pub(super) struct Probes(Vec<Probe>);

/// Keeps the side of `bound` on which `value` lies.
fn cut((low, high): &mut Bounds, value: &Integer, bound: &Integer) {
    if value > bound {
        *low = low.take().max(Some(bound + &1.into()));
    } else if high.as_ref().is_none_or(|high| bound < high) {
        *high = Some(bound.clone());
    }
}

impl Probes {
    pub fn push(&mut self, value: Integer) -> usize {
        for (distance, outer) in self.0.iter_mut().rev().enumerate() {
            outer.nesting = outer.nesting.max(distance + 1);
        }
        self.0.push(Probe {
            value,
            own: (None, None),
            around: (None, None),
            related: false,
            nesting: 0,
            pinned: false,
        });
        self.0.len() - 1
    }

    /// The integers that the innermost probe spoke for, and whether its very value was needed.
    pub fn pop(&mut self) -> (Bounds, bool) {
        let Some(probe) = self.0.pop() else {
            return ((None, None), false);
        };
        let alone = (Some(probe.value.clone()), Some(probe.value.clone()));
        if probe.pinned {
            return (alone, true);
        }
        if !probe.related {
            return (probe.own, false);
        }
        let margin = Integer::from(1 << probe.nesting.min(32));
        let low = probe.own.0.max(probe.around.0).map(|low| &low + &margin);
        let high = [probe.own.1, probe.around.1].into_iter().flatten().min();
        let high = high.map(|high| &high - &margin);
        let is_clear = low.iter().all(|low| *low <= probe.value)
            && high.iter().all(|high| probe.value <= *high);
        (if is_clear { (low, high) } else { alone }, false)
    }

    pub fn at_most(&mut self, probe: usize, bound: &Integer) -> bool {
        self.compare_from(0, probe, bound)
    }

    /// Compares a probe with what is a constant to it and to those from `first` inward.
    fn compare_from(&mut self, first: usize, probe: usize, bound: &Integer) -> bool {
        for outer in &mut self.0[first..probe] {
            cut(&mut outer.around, &outer.value, bound);
        }
        let probe = &mut self.0[probe];
        cut(&mut probe.own, &probe.value, bound);
        probe.value <= *bound
    }

    /// Whether one probe is at most another.
    pub fn ordered(&mut self, left: usize, right: usize) -> bool {
        if left == right {
            return true;
        }
        let outer = left.min(right);
        self.0[outer].related = true;
        let value = self.0[outer].value.clone();
        match outer == right {
            true => self.compare_from(outer + 1, left, &value),
            false => !self.compare_from(outer + 1, right, &(&value - &1.into())),
        }
    }

    /// The probe's own value, after which it speaks for no other.
    pub fn pin(&mut self, probe: usize) -> Integer {
        for outer in &mut self.0[..probe] {
            outer.around = (Some(outer.value.clone()), Some(outer.value.clone()));
        }
        self.0[probe].pinned = true;
        self.0[probe].value.clone()
    }
}
