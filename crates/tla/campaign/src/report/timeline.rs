//! How a run's counts grew, in a bounded number of samples, and the record that a run leaves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::run::coverage::Table;
use crate::{CheckerName, Summary};

const MOST_SAMPLES: usize = 128;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Timeline {
    /// Each at a moment when a count had just changed.
    samples: Vec<Sample>,
    /// The second at which the run first met each finding.
    pub(super) discoveries: BTreeMap<String, f64>,
    /// The least time between two samples. It grows with the run.
    #[serde(skip)]
    spacing: f64,
    #[serde(skip)]
    latest: Sample,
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
    nestings: BTreeMap<CheckerName, Table>,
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
    #[serde(default, skip_serializing)]
    pub nestings: BTreeMap<CheckerName, Table>,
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
        let earlier = std::mem::replace(&mut self.latest, Sample::of(summary));
        let last = self.samples.last().map_or(0.0, |sample| sample.seconds);
        if earlier.total() == self.latest.total() || summary.seconds < last + self.spacing {
            return;
        }
        self.samples.push(self.latest.clone());
        if self.samples.len() == MOST_SAMPLES {
            self.samples = self.samples.drain(..).skip(1).step_by(2).collect();
            self.spacing = summary.seconds / self.samples.len() as f64;
        }
    }

    /// The record of a run that has ended with this summary.
    pub fn record(
        self,
        summary: &Summary,
        nestings: BTreeMap<CheckerName, Table>,
    ) -> impl Serialize {
        Record {
            summary,
            timeline: self,
            nestings,
        }
    }
}

impl Run {
    /// Those of the timeline, and one for the run's end.
    pub fn samples(&self) -> Vec<Sample> {
        let compared = self
            .checkers
            .iter()
            .map(|(name, counts)| (*name, counts.compared));
        let end = Sample {
            seconds: self.seconds,
            entries: self.entries,
            compared: compared.collect(),
        };
        let earlier = self
            .timeline
            .samples
            .iter()
            .filter(|sample| sample.total() < end.total());
        earlier.cloned().chain([end.clone()]).collect()
    }
}

impl Sample {
    /// It rises whenever any count does.
    fn total(&self) -> u64 {
        self.entries + self.compared.values().sum::<u64>()
    }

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
        let stored = serde_json::to_value(timeline.record(&summary, BTreeMap::new())).unwrap();
        let samples = serde_json::from_value::<Run>(stored).unwrap().samples();
        assert!((64..=128).contains(&samples.len()));
        assert_eq!(samples.last().unwrap().entries, 864_000);
        let gaps = samples
            .windows(2)
            .map(|pair| pair[1].seconds - pair[0].seconds);
        assert!(gaps.fold(samples[0].seconds, f64::max) < 86_400.0 / 50.0);
    }
}
