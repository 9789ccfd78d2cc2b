//! What tests have shown, and the verdict that follows. It never passes what was not tested.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_semantics::evaluate::{Branch, Stop};
use rustc_hash::FxHashMap;

use crate::counterexample::Counterexample;

/// Fewer valid inputs than this are no pass, unless there are no others.
pub(crate) const ENOUGH: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Passed,
    Failed,
    GaveUp,
    Skipped,
}

pub struct Report {
    pub status: Status,
    pub valid: usize,
    /// In constructors and scalars.
    pub mean_size: f64,
    pub max_size: usize,
    /// The branches that no input took, of a contract that passed.
    pub unreached: Vec<Span>,
    pub counterexample: Option<Counterexample>,
    /// What failed, why nothing was concluded, or what qualifies a pass.
    pub reason: Option<Diagnostic>,
}

impl Report {
    pub fn without_tests(status: Status, reason: Diagnostic) -> Report {
        Tally::default().report(status, Some(reason))
    }
}

/// Why tests ended before their time.
pub(crate) enum Ending {
    Failed(Counterexample, Diagnostic),
    Unsupported(Diagnostic),
    /// Every input was tried.
    Exhausted,
}

/// What an input was found to be.
#[derive(Clone, Copy)]
pub(crate) enum Outcome {
    /// It meets no premise, or could not be judged.
    Void,
    Valid {
        size: u32,
        doubtful: bool,
    },
}

#[derive(Default)]
pub(crate) struct Tally {
    /// By fingerprint.
    pub inputs: FxHashMap<u64, Outcome>,
    pub valid: usize,
    total_size: usize,
    max_size: usize,
    doubtful: usize,
    pub vacuous: usize,
    pub over_budget: usize,
    pub undecided: usize,
    pub unreached: Vec<(Branch, Span)>,
    /// The claims whose premises no input has met.
    pub unmet: Vec<(usize, Span)>,
    /// Why some input that seemed to fail is no counterexample.
    pub dismissal: Option<Diagnostic>,
    /// Why some search could not judge a precondition.
    pub trouble: Option<Stop>,
    /// Stand-ins had to be fitted to assumed lemmas.
    pub fitted: bool,
    pub steps: u64,
    pub ending: Option<Ending>,
}

pub(crate) fn remark(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Span::NONE, message)
}

fn inputs(count: usize) -> String {
    format!("{count} input{}", if count == 1 { "" } else { "s" })
}

impl Tally {
    /// Notes an input. Says whether it is valid, and was not known to be.
    #[inline]
    pub fn record(&mut self, print: u64, outcome: Outcome) -> bool {
        let known = self.inputs.entry(print).or_insert(Outcome::Void);
        let (Outcome::Void, Outcome::Valid { size, doubtful }) = (*known, outcome) else {
            return false;
        };
        *known = outcome;
        self.valid += 1;
        self.total_size += size as usize;
        self.max_size = self.max_size.max(size as usize);
        self.doubtful += usize::from(doubtful);
        true
    }

    pub fn absorb(&mut self, other: Tally) {
        for (print, outcome) in other.inputs {
            self.record(print, outcome);
        }
        self.vacuous += other.vacuous;
        self.over_budget += other.over_budget;
        self.undecided += other.undecided;
        self.unreached
            .retain(|branch| other.unreached.contains(branch));
        self.unmet.retain(|claim| other.unmet.contains(claim));
        self.dismissal = self.dismissal.take().or(other.dismissal);
        self.trouble = self.trouble.take().or(other.trouble);
        self.fitted |= other.fitted;
        self.steps += other.steps;
        self.ending = other.ending;
    }

    fn report(&self, status: Status, reason: Option<Diagnostic>) -> Report {
        let unreached = self.unreached.iter().filter(|_| status == Status::Passed);
        Report {
            status,
            valid: self.valid,
            mean_size: self.total_size as f64 / self.valid.max(1) as f64,
            max_size: self.max_size,
            unreached: unreached.map(|branch| branch.1).collect(),
            counterexample: None,
            reason,
        }
    }

    pub fn verdict(mut self, wanted: usize, interrupted: bool) -> Report {
        let exhausted = match self.ending.take() {
            Some(Ending::Failed(counterexample, cause)) => {
                let counterexample = Some(counterexample);
                return Report {
                    counterexample,
                    ..self.report(Status::Failed, Some(cause))
                };
            }
            Some(Ending::Unsupported(reason)) => {
                return Report::without_tests(Status::Skipped, reason);
            }
            ending => ending.is_some(),
        };
        let Tally {
            valid,
            over_budget,
            undecided,
            ..
        } = self;
        let enough = valid >= ENOUGH.min(wanted) || (exhausted && valid > 0);
        let over = format!("{} ran out of budget", inputs(over_budget));
        let open = format!(
            "{} stayed open, since a quantifier could only be sampled",
            inputs(undecided)
        );
        let reason = match (&self.dismissal, &self.trouble, self.unmet.first()) {
            (Some(dismissal), ..) => dismissal.clone(),
            _ if over_budget > 0 && (over_budget > valid || !enough) => {
                remark(format!("{over}: it is slow, or does not terminate"))
            }
            _ if undecided > 0 && (undecided > valid || !enough) => remark(open),
            _ if enough => return self.pass(exhausted, over, open),
            _ if interrupted => remark("the time ran out"),
            (.., Some(&(_, claim))) if valid == 0 && self.vacuous > 0 => {
                Diagnostic::error(claim, "no input was found that meets the antecedent")
            }
            (_, Some(Stop::Fault(fault)), _) if valid == 0 => Diagnostic::error(
                fault.span,
                format!("in the precondition, {}", fault.message),
            ),
            _ if exhausted => remark("no input satisfies the precondition"),
            _ if valid == 0 => remark("no valid input was found"),
            _ if valid == 1 => remark("only 1 valid input was found"),
            _ => remark(format!("only {valid} valid inputs were found")),
        };
        self.report(Status::GaveUp, Some(reason))
    }

    fn pass(&self, exhausted: bool, over: String, open: String) -> Report {
        let sampled = format!(
            "{} met the precondition only as far as it was sampled",
            inputs(self.doubtful)
        );
        let notes = [
            (exhausted, "these are all the inputs".into()),
            (self.over_budget > 0, over),
            (self.undecided > 0, open),
            (self.doubtful > 0, sampled),
            (
                self.fitted,
                "only a few stand-ins were found that meet the assumed lemmas".into(),
            ),
            (
                !self.unmet.is_empty(),
                "no input met the antecedent of a conjunct".into(),
            ),
        ];
        let notes: Vec<String> = notes
            .into_iter()
            .filter(|note| note.0)
            .map(|note| note.1)
            .collect();
        let span = self.unmet.first().map_or(Span::NONE, |claim| claim.1);
        let reason = (!notes.is_empty()).then(|| Diagnostic::error(span, notes.join("; ")));
        self.report(Status::Passed, reason)
    }
}
