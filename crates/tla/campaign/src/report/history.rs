//! The runs of a corpus laid end to end: their throughput, and when they met each finding.

use std::collections::BTreeMap;

use super::plot::{Plot, Point};
use super::timeline::{Run, Sample};
use crate::{CheckerName, FindingSummary};

/// A rate is taken over at least this share of the whole time, or the plot would be noise.
const LEAST_WINDOW: f64 = 1.0 / 60.0;

pub struct History<'a> {
    runs: &'a [Run],
    /// The campaign time at which each run ended.
    ends: Vec<f64>,
    /// The campaign time at which each finding was first met.
    pub discoveries: BTreeMap<&'a str, f64>,
}

impl<'a> History<'a> {
    pub fn new(runs: &'a [Run]) -> History<'a> {
        let (mut ends, mut discoveries, mut start) = (Vec::new(), BTreeMap::new(), 0.0);
        for run in runs {
            for (id, seconds) in &run.timeline.discoveries {
                discoveries.entry(id.as_str()).or_insert(start + seconds);
            }
            start += run.seconds;
            ends.push(start);
        }
        History {
            runs,
            ends,
            discoveries,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.ends.last().copied().unwrap_or_default()
    }

    /// A plot for each count, since one checker can be a hundred times as fast as another.
    pub fn throughput(&self, checkers: &[CheckerName]) -> Vec<Plot> {
        let plot = |title, name, points| Plot::new(title, vec![(name, points)], &self.ends);
        let compared = |checker: &CheckerName| {
            let rates = self.rates(|sample| sample.compared.get(checker).copied().unwrap_or(0));
            plot(
                format!("Compared on {checker}, a second"),
                checker.to_string(),
                rates,
            )
        };
        let generated = self.rates(|sample| sample.entries);
        let generated = plot(
            "Generated, a second".to_owned(),
            "all".to_owned(),
            generated,
        );
        checkers.iter().map(compared).chain([generated]).collect()
    }

    /// A level stretch for each window of time.
    fn rates(&self, count: impl Fn(&Sample) -> u64) -> Vec<Point> {
        let window = self.seconds() * LEAST_WINDOW;
        let mut points = Vec::new();
        for (run, end) in self.runs.iter().zip(&self.ends) {
            let (start, mut from, mut before) = (end - run.seconds, 0.0, 0);
            for sample in &run.samples() {
                let (span, left) = (sample.seconds - from, run.seconds - sample.seconds);
                if span > 0.0 && (left <= 0.0 || span.min(left) >= window) {
                    let rate = count(sample).saturating_sub(before) as f64 / span;
                    points.extend([(start + from, rate), (start + sample.seconds, rate)]);
                    (from, before) = (sample.seconds, count(sample));
                }
            }
        }
        points
    }

    pub fn discovery(&self, findings: &[FindingSummary]) -> Plot {
        let line = |name: &str, is_known: bool| {
            let own = findings
                .iter()
                .filter(|one| one.known.is_some() == is_known);
            let times = own.filter_map(|one| self.discoveries.get(one.id.as_str()).copied());
            (name.to_owned(), staircase(times.collect(), self.seconds()))
        };
        let lines = vec![line("known", true), line("new", false)];
        Plot::new("Findings so far".to_owned(), lines, &self.ends)
    }
}

/// A line from 0 to `end` that rises by one at each of the times.
fn staircase(mut times: Vec<f64>, end: f64) -> Vec<Point> {
    times.sort_by(f64::total_cmp);
    let mut points = vec![(0.0, 0.0)];
    for (earlier, time) in times.iter().enumerate() {
        points.extend([(*time, earlier as f64), (*time, earlier as f64 + 1.0)]);
    }
    points.push((end, times.len() as f64));
    points
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_later_run_goes_on_where_the_one_before_ended() {
        let run = |entries: u64, discoveries| {
            let samples = [json!({"seconds": 10.0, "entries": entries, "compared": {}})];
            let timeline = json!({"samples": samples, "discoveries": discoveries});
            let run = json!({"seed": 1, "seconds": 10.0, "entries": entries, "checkers": {}, "timeline": timeline});
            serde_json::from_value(run).unwrap()
        };
        let runs = [
            run(50, json!({"a": 4.0})),
            run(200, json!({"a": 1.0, "b": 2.0})),
        ];
        let history = History::new(&runs);
        assert_eq!(history.discoveries, [("a", 4.0), ("b", 12.0)].into());
        let expected = [(0.0, 5.0), (10.0, 5.0), (10.0, 20.0), (20.0, 20.0)];
        assert_eq!(history.rates(|sample| sample.entries), expected);
    }
}
