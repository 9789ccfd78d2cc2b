//! The progress of `gainsay fstar test` on standard error: a live line on a terminal, and a plain
//! one now and then in a log.

use std::time::{Duration, Instant};

use gainsay_fstar_falsify::Status;
use indicatif::{ProgressBar, ProgressFinish};

const BETWEEN_LINES: Duration = Duration::from_secs(10);

pub struct Progress {
    live: ProgressBar,
    total: usize,
    done: usize,
    failed: usize,
    logged: Instant,
}

impl Progress {
    pub fn new(total: usize) -> Progress {
        let progress = Progress {
            live: ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear),
            total,
            done: 0,
            failed: 0,
            logged: Instant::now(),
        };
        if !progress.live.is_hidden() {
            progress.live.set_message(progress.line());
            progress.live.enable_steady_tick(Duration::from_millis(200));
        }
        progress
    }

    /// Counts a definition as done. One that has no row has no status.
    pub fn advance(&mut self, status: Option<Status>) {
        self.done += 1;
        self.failed += usize::from(status == Some(Status::Failed));
        if !self.live.is_hidden() {
            self.live.set_message(self.line());
        } else if self.logged.elapsed() >= BETWEEN_LINES {
            self.logged = Instant::now();
            eprintln!("{}", self.line());
        }
    }

    /// Keeps the live line out of the way of other output.
    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.live.suspend(work)
    }

    fn line(&self) -> String {
        format!(
            "{} of {} definitions tested, {} failed",
            self.done, self.total, self.failed
        )
    }
}
