//! A bound on work that does not depend on the clock, so that results are reproducible.

/// The work asked for was more than a [`Budget`] had left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exhausted;

/// A number of steps that a computation may still take.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    left: u64,
}

impl Budget {
    pub const fn new(steps: u64) -> Budget {
        Budget { left: steps }
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Exhausted> {
        let left = self.left.checked_sub(steps);
        self.left = left.unwrap_or(0);
        left.map(drop).ok_or(Exhausted)
    }

    pub fn left(self) -> u64 {
        self.left
    }
}
