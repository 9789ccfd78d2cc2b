//! Which of a seed's entries have been taken, so that a campaign resumes with no gap or repeat.

use std::ops::Range;

/// Ascending ranges of indices, none of which touches another.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Progress(Vec<Range<u64>>);

impl Progress {
    /// The first indices not yet taken, at most `count` of them.
    pub fn next(&self, count: u64) -> Range<u64> {
        match self.0.as_slice() {
            [] => 0..count,
            [first, ..] if first.start > 0 => 0..count.min(first.start),
            [first] => first.end..first.end + count,
            [first, second, ..] => first.end..second.start.min(first.end + count),
        }
    }

    pub fn add(&mut self, taken: Range<u64>) {
        self.0.extend(Some(taken).filter(|taken| !taken.is_empty()));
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
        assert_eq!(progress.next(100), 0..10);
        progress.add(0..4);
        assert_eq!(progress.next(100), 4..10);
        progress.add(4..10);
        assert_eq!((progress.next(100), progress.count()), (20..120, 20));
    }
}
