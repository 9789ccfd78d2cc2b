//! Lays out lines over time. Positions are percentages of the plot, from its top left corner.

use serde::Serialize;

/// The number of steps that an axis has at most.
const STEPS: f64 = 5.0;

/// Seconds of campaign time, and what was measured then.
pub type Point = (f64, f64);

#[derive(Serialize)]
pub struct Plot {
    title: String,
    lines: Vec<Line>,
    times: Vec<Tick>,
    values: Vec<Tick>,
    /// Where one run ends and the next begins.
    breaks: Vec<f64>,
}

#[derive(Serialize)]
struct Line {
    name: String,
    /// SVG path data.
    path: String,
}

#[derive(Debug, PartialEq, Serialize)]
struct Tick {
    at: f64,
    text: String,
}

impl Plot {
    /// `ends` has the time at which each run ended.
    pub fn new(title: String, lines: Vec<(String, Vec<Point>)>, ends: &[f64]) -> Plot {
        let (end, breaks) = ends.split_last().unwrap_or((&0.0, &[]));
        let end = end.max(0.001);
        let points = lines.iter().flat_map(|(_, points)| points);
        let highest = points.map(|(_, value)| *value).fold(1.0, f64::max);
        let step = round_step(highest).max(1.0);
        let top = (highest / step).ceil() * step;
        let line = |(name, points): (String, Vec<Point>)| {
            let placed = |(time, value): &Point| {
                format!(" {},{}", percent(*time, end), percent(top - value, top))
            };
            let path = format!("M{}", points.iter().map(placed).collect::<String>());
            Line { name, path }
        };
        let value = |value: f64| Tick {
            at: percent(top - value, top),
            text: grouped(value as u64),
        };
        Plot {
            title,
            lines: lines.into_iter().map(line).collect(),
            times: time_ticks(end),
            values: multiples(step, top).map(value).collect(),
            breaks: breaks.iter().map(|time| percent(*time, end)).collect(),
        }
    }
}

fn time_ticks(end: f64) -> Vec<Tick> {
    let (seconds, unit) = match end {
        7_200.0.. => (3_600.0, "h"),
        180.0.. => (60.0, "min"),
        _ => (1.0, "s"),
    };
    let tick = |time: f64| Tick {
        at: percent(time * seconds, end),
        text: format!("{} {unit}", (time * 1e4).round() / 1e4),
    };
    multiples(round_step(end / seconds), end / seconds)
        .map(tick)
        .collect()
}

/// The least of 1, 2 and 5 times a power of ten that reaches `range` within [`STEPS`].
fn round_step(range: f64) -> f64 {
    let power = 10_f64.powf((range / STEPS).log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
    steps
        .find(|step| step * STEPS >= range)
        .unwrap_or(10.0 * power)
}

fn multiples(step: f64, most: f64) -> impl Iterator<Item = f64> {
    (0..=(most / step) as u32).map(move |count| f64::from(count) * step)
}

fn percent(part: f64, whole: f64) -> f64 {
    (10_000.0 * part / whole).round() / 100.0
}

/// With a comma between thousands.
pub fn grouped(count: u64) -> String {
    match count {
        0..1_000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1_000), count % 1_000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_end_on_round_numbers_and_lines_are_placed_within_them() {
        let points = vec![(0.0, 0.0), (300.0, 2_000.0), (600.0, 7_300.0)];
        let plot = Plot::new(
            String::new(),
            vec![(String::new(), points)],
            &[150.0, 600.0],
        );
        let texts = |ticks: &[Tick]| Vec::from_iter(ticks.iter().map(|tick| &*tick.text)).join("|");
        assert_eq!(texts(&plot.values), "0|2,000|4,000|6,000|8,000");
        assert_eq!(texts(&plot.times), "0 min|2 min|4 min|6 min|8 min|10 min");
        assert_eq!(plot.lines[0].path, "M 0,100 50,75 100,8.75");
        assert_eq!(plot.breaks, [25.0]);
    }
}
