//! A campaign's progress on standard error: a live line on a terminal, plain lines in a log.

use std::time::Duration;

use gainsay_tla_campaign::{Event, Summary};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;

const SECONDS_BETWEEN_LINES: f64 = 10.0;

pub struct Progress {
    live: ProgressBar,
    time: Option<Duration>,
    /// When the last plain line was due; none before the first report.
    logged: Option<f64>,
}

impl Progress {
    pub fn new(time: Option<Duration>) -> Progress {
        let style = ProgressStyle::with_template("{spinner} {wide_msg}")
            .expect("the template is well formed");
        let live = ProgressBar::new_spinner()
            .with_style(style)
            .with_finish(ProgressFinish::AndClear);
        Progress {
            live,
            time,
            logged: None,
        }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Notice(text) => self.live.suspend(|| output::message(text)),
            Event::Progress(summary) => self.update(summary),
        }
    }

    fn update(&mut self, summary: &Summary) {
        let logged = *self.logged.get_or_insert_with(|| {
            self.live
                .suspend(|| output::message(format!("Seed {}.", summary.seed)));
            0.0
        });
        if !self.live.is_hidden() {
            self.live.set_message(self.line(summary));
        } else if summary.seconds >= logged + SECONDS_BETWEEN_LINES {
            self.logged = Some(logged + SECONDS_BETWEEN_LINES);
            output::message(self.line(summary));
        }
    }

    fn line(&self, summary: &Summary) -> String {
        let limit = self
            .time
            .map(|time| format!(" of {}", time.as_secs()))
            .unwrap_or_default();
        let checkers: String = summary
            .checkers
            .iter()
            .map(|(name, counts)| format!("{name} {}, ", counts.compared))
            .collect();
        format!(
            "{:.0}{limit} s: entries {}, {checkers}findings {}, pending {}",
            summary.seconds,
            summary.entries,
            summary.findings.len(),
            summary.pending
        )
    }
}
