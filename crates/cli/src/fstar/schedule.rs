//! Shares the targets of `gainsay fstar test` among threads and over its time, and delivers their
//! rows in source order.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Instant;

use gainsay_fstar_falsify::{self as falsify, Report, Settings, Status};
use gainsay_fstar_semantics::contract::Role;
use gainsay_fstar_semantics::program::{GlobalId, ModuleId, Program};

use super::progress::Progress;
use super::report::Row;
use crate::STACK_BYTES;
use crate::exit::Failure;

pub const DEFAULT_TESTS: usize = 10_000;
pub const DEFAULT_STEPS: u64 = 3_000_000;

/// A function that promises nothing gets this share of the tests, and a row only if it fails.
const FUNCTION_SHARE: usize = 5;
/// Its share of the time, beside a contract's.
const FUNCTION_WEIGHT: f64 = 0.03;

pub struct File {
    pub path: PathBuf,
    pub program: Program,
    pub module: ModuleId,
}

pub struct Job<'f> {
    pub file: &'f File,
    pub id: GlobalId,
    pub role: Role<'f>,
}

pub struct Schedule<'f> {
    jobs: Vec<Job<'f>>,
    /// For each job, its share of the time that is left when it starts.
    shares: Vec<f64>,
    next: AtomicUsize,
    workers: usize,
    settings: Settings,
    deadline: Option<Instant>,
}

impl<'f> Schedule<'f> {
    pub fn new(
        jobs: Vec<Job<'f>>,
        workers: usize,
        settings: Settings,
        deadline: Option<Instant>,
    ) -> Self {
        let is_contract = |job: &Job| matches!(job.role, Role::Contract);
        let contracts = jobs.iter().filter(|job| is_contract(job)).count();
        let (mut shares, mut left) = (vec![0.0; jobs.len()], 0.0);
        for (job, share) in jobs.iter().zip(&mut shares).rev() {
            let weight = if is_contract(job) {
                1.0
            } else {
                FUNCTION_WEIGHT
            };
            left += weight;
            *share = (workers as f64 * weight / left).min(1.0) * (1.0 - FUNCTION_WEIGHT);
        }
        let threads = workers.div_ceil(contracts.max(1));
        Schedule {
            jobs,
            shares,
            next: AtomicUsize::new(0),
            workers,
            settings: Settings {
                threads,
                ..settings
            },
            deadline,
        }
    }

    pub fn run(
        &self,
        mut progress: Progress,
        mut deliver: impl FnMut(Row<'f>) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for _ in 0..self.workers.min(self.jobs.len()) {
                let sender = sender.clone();
                let spawned = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || self.work(&sender));
                spawned.map_err(|cause| {
                    Failure::Unable(format!("error: cannot start a thread: {cause}"))
                })?;
            }
            drop(sender);
            let (mut waiting, mut due) = (BTreeMap::new(), 0);
            for (index, row) in receiver {
                progress.advance(row.as_ref().map(|row: &Row| row.report.status));
                waiting.insert(index, row);
                while let Some(row) = waiting.remove(&due) {
                    progress.suspend(|| row.into_iter().try_for_each(&mut deliver))?;
                    due += 1;
                }
            }
            Ok(())
        })
    }

    fn work(&self, results: &mpsc::Sender<(usize, Option<Row<'f>>)>) {
        loop {
            let index = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = self.jobs.get(index) else {
                return;
            };
            let row = self.attempt(job, self.shares[index]);
            if results.send((index, row)).is_err() {
                return;
            }
        }
    }

    /// What a job does not use of its share goes to the others.
    fn attempt(&self, job: &Job<'f>, share: f64) -> Option<Row<'f>> {
        let (program, start) = (&job.file.program, Instant::now());
        let limit = self
            .deadline
            .map(|deadline| deadline.saturating_duration_since(start).mul_f64(share));
        let interrupted = || limit.is_some_and(|limit| start.elapsed() >= limit);
        let test = |settings| falsify::test(program, job.id, settings, &interrupted);
        let report = match job.role {
            Role::Skipped(reason) => Report::without_tests(Status::Skipped, reason.clone()),
            Role::Contract => test(self.settings),
            Role::Function => Some(test(self.function_settings()))
                .filter(|report| report.status == Status::Failed)?,
        };
        Some(Row {
            path: &job.file.path,
            program,
            id: job.id,
            report,
            seconds: start.elapsed().as_secs_f64(),
        })
    }

    fn function_settings(&self) -> Settings {
        let Settings { tests, steps, .. } = self.settings;
        Settings {
            tests: tests.min(DEFAULT_TESTS).div_ceil(FUNCTION_SHARE),
            steps: steps.min(DEFAULT_STEPS) / FUNCTION_SHARE as u64,
            threads: 1,
            ..self.settings
        }
    }
}
