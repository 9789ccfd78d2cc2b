//! How a run's counts grew, in a bounded number of samples, and the record that a run leaves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{CheckerName, Summary};

const MOST_SAMPLES: usize = 128;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timeline {
    /// Each at a moment when a count had just changed, but for the last, which is the run's end.
    pub(super) samples: Vec<Sample>,
    /// The second at which the run first met each finding.
    pub(super) discoveries: BTreeMap<String, f64>,
    /// The least time between two samples. It grows with the run.
    #[serde(skip)]
    spacing: f64,
    #[serde(skip)]
    entries_seen: u64,
}

/// The counts since the run began.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sample {
    pub seconds: f64,
    pub entries: u64,
    pub compared: BTreeMap<CheckerName, u64>,
}

/// What a run stores.
#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    summary: &'a Summary,
    timeline: Timeline,
}

/// What the report reads of that.
#[derive(Debug, Serialize, Deserialize)]
pub struct Run {
    pub seed: u64,
    pub seconds: f64,
    pub entries: u64,
    pub checkers: BTreeMap<CheckerName, Counts>,
    #[serde(default, skip_serializing)]
    pub timeline: Timeline,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Counts {
    pub version: String,
    pub sha256: String,
    pub compared: u64,
    pub timeouts: u64,
    pub inconclusive: u64,
    pub operators: BTreeMap<String, u64>,
}

impl Timeline {
    /// Counts rise a block at a time. Sampling only when they have risen keeps that from showing
    /// as spikes in the throughput.
    pub fn note(&mut self, summary: &Summary) {
        for finding in &summary.findings {
            self.discoveries
                .entry(finding.id.clone())
                .or_insert(summary.seconds);
        }
        let has_risen =
            std::mem::replace(&mut self.entries_seen, summary.entries) < summary.entries;
        let last = self.samples.last().map_or(0.0, |sample| sample.seconds);
        if !has_risen || summary.seconds < last + self.spacing {
            return;
        }
        self.samples.push(Sample::of(summary));
        if self.samples.len() == MOST_SAMPLES {
            self.samples = self.samples.drain(..).skip(1).step_by(2).collect();
            self.spacing = summary.seconds / self.samples.len() as f64;
        }
    }

    /// The record of a run that has ended with this summary.
    pub fn record(mut self, summary: &Summary) -> impl Serialize {
        self.samples.pop_if(|last| last.entries == summary.entries);
        self.samples.push(Sample::of(summary));
        Record {
            summary,
            timeline: self,
        }
    }
}

impl Sample {
    fn of(summary: &Summary) -> Sample {
        let checkers = summary.checkers.iter();
        Sample {
            seconds: summary.seconds,
            entries: summary.entries,
            compared: checkers
                .map(|(name, counts)| (*name, counts.compared))
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_a_day_leaves_few_samples_that_span_it_evenly() {
        let (mut timeline, mut summary) = (Timeline::default(), Summary::default());
        for second in 1..=86_400 {
            (summary.seconds, summary.entries) = (second as f64, 10 * second);
            timeline.note(&summary);
        }
        let stored = serde_json::to_value(timeline.record(&summary)).unwrap();
        let samples = serde_json::from_value::<Run>(stored)
            .unwrap()
            .timeline
            .samples;
        assert!((64..=128).contains(&samples.len()));
        assert_eq!(samples.last().unwrap().entries, 864_000);
        let gaps = samples
            .windows(2)
            .map(|pair| pair[1].seconds - pair[0].seconds);
        assert!(gaps.fold(samples[0].seconds, f64::max) < 86_400.0 / 50.0);
    }
}
