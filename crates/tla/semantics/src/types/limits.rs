//! How large a type may be. A few lines can define a type of exponential size.

pub const MAX_DEPTH: usize = 256;
pub const MAX_PARTS: usize = 100_000;

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("this type has more than {MAX_PARTS} parts, or more than {MAX_DEPTH} levels")]
pub struct TooLarge;

/// Counts the parts that one walk over a type has visited.
#[derive(Default)]
pub struct Walk {
    parts: usize,
}

impl Walk {
    pub fn visit(&mut self, depth: usize) -> Result<(), TooLarge> {
        self.parts += 1;
        if self.parts > MAX_PARTS || depth > MAX_DEPTH {
            return Err(TooLarge);
        }
        Ok(())
    }
}
