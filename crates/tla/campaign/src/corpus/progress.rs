//! Which of a seed's entries have been taken, so that a campaign resumes with no gap or repeat.

use std::ops::Range;

/// Ascending ranges of indices, none of which touches another.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Progress(Vec<Range<u64>>);

impl Progress {
    /// The first consecutive indices from `index` on that are not yet taken.
    pub fn gap_from(&self, index: u64) -> Range<u64> {
        match &self.0[self.0.partition_point(|range| range.end <= index)..] {
            [first, later @ ..] if first.start <= index => {
                first.end..later.first().map_or(u64::MAX, |next| next.start)
            }
            later => index..later.first().map_or(u64::MAX, |next| next.start),
        }
    }

    pub fn contains(&self, index: u64) -> bool {
        self.gap_from(index).start != index
    }

    pub fn add(&mut self, taken: Range<u64>) {
        self.0.extend(Some(taken).filter(|taken| !taken.is_empty()));
        self.tidy();
    }

    /// Adds what the other has, and tells whether any of that is new.
    pub fn join(&mut self, other: &Progress) -> bool {
        let before = self.count();
        self.0.extend_from_slice(&other.0);
        self.tidy();
        self.count() > before
    }

    fn tidy(&mut self) {
        self.0.sort_by_key(|range| range.start);
        self.0.dedup_by(|later, earlier| {
            let touches = later.start <= earlier.end;
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
    }

    pub fn count(&self) -> u64 {
        self.0.iter().map(|range| range.end - range.start).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_is_filled_before_anything_new_is_taken() {
        let mut progress = Progress::default();
        progress.add(10..20);
        assert_eq!(progress.gap_from(0), 0..10);
        progress.add(0..4);
        assert_eq!(progress.gap_from(0), 4..10);
        progress.add(4..10);
        assert_eq!((progress.gap_from(0), progress.count()), (20..u64::MAX, 20));
    }
}
