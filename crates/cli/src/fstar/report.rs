//! The results of `gainsay fstar test` as text and JSON.

use std::path::Path;

use gainsay_base::{Diagnostic, Sources};
use gainsay_fstar_falsify::{Counterexample, Report, Status};
use gainsay_fstar_semantics::program::{GlobalId, Program};
use serde_json::json;

/// A counterexample in text shows no more calls of stand-ins than this.
const MOST_STAND_INS: usize = 8;

/// A row in text shows no more unreached branches than this.
const MOST_BRANCHES: usize = 4;

const STATUSES: [(Status, &str); 4] = [
    (Status::Passed, "passed"),
    (Status::Failed, "failed"),
    (Status::GaveUp, "gave_up"),
    (Status::Skipped, "skipped"),
];

pub struct Row<'f> {
    pub path: &'f Path,
    pub program: &'f Program,
    pub id: GlobalId,
    pub report: Report,
    pub seconds: f64,
}

pub fn one_line(diagnostic: &Diagnostic, sources: &Sources) -> String {
    match sources.place(diagnostic.span) {
        Some(place) => format!("{} ({place})", diagnostic.message),
        None => diagnostic.message.clone(),
    }
}

fn bindings(pairs: &[(String, String)]) -> impl Iterator<Item = String> {
    pairs
        .iter()
        .map(|(name, value)| format!("{name} = {value}"))
}

impl Row<'_> {
    pub fn name(&self) -> &str {
        &self.program[self.id].name
    }

    pub fn status(&self) -> &'static str {
        STATUSES
            .iter()
            .find(|row| row.0 == self.report.status)
            .map_or("", |row| row.1)
    }

    pub fn reason(&self) -> Option<String> {
        let (reason, sources) = (self.report.reason.as_ref()?, &self.program.sources);
        let quoted = sources
            .slice(reason.span)
            .filter(|_| self.report.status == Status::Failed);
        let quoted = quoted.map(|text| {
            format!(
                ": {}",
                text.split_whitespace().collect::<Vec<_>>().join(" ")
            )
        });
        Some(one_line(reason, sources) + &quoted.unwrap_or_default())
    }

    /// The place of each branch that no input took, and how it starts.
    fn unreached(&self) -> Vec<(String, String)> {
        let sources = &self.program.sources;
        let describe = |&span| {
            let start = sources.slice(span)?.lines().next()?.trim_end();
            Some((sources.place(span)?.to_string(), start.into()))
        };
        self.report.unreached.iter().filter_map(describe).collect()
    }

    pub fn text(&self, replay: &str) -> String {
        let Report {
            valid,
            mean_size,
            max_size,
            ..
        } = self.report;
        let heading = format!("{:<8} {}", self.status(), self.name());
        let reason = self.reason();
        match (&self.report.counterexample, self.report.status) {
            (Some(counterexample), _) => {
                format!("{heading}\n{}\n", self.refutation(counterexample, replay))
            }
            (_, Status::Passed) => {
                let note = reason.map(|note| format!("; {note}")).unwrap_or_default();
                let mut lines = vec![format!(
                    "{heading:<40} {valid} input{}, mean size {mean_size:.1}, largest {max_size}{note}",
                    if valid == 1 { "" } else { "s" }
                )];
                let unreached = self.unreached();
                let shown = unreached.iter().take(MOST_BRANCHES);
                lines.extend(shown.map(|(place, text)| format!("not reached: {place}: {text}")));
                if let Some(more @ 1..) = unreached.len().checked_sub(MOST_BRANCHES) {
                    lines.push(format!("and {more} more branches"));
                }
                lines.join("\n    ")
            }
            _ => format!("{heading:<40} {}", reason.unwrap_or_default()),
        }
    }

    fn refutation(&self, counterexample: &Counterexample, replay: &str) -> String {
        let mut lines: Vec<String> = bindings(&counterexample.arguments).collect();
        lines.extend(
            counterexample
                .result
                .iter()
                .map(|result| format!("gives {result}")),
        );
        lines.extend(
            bindings(&counterexample.stand_ins)
                .take(MOST_STAND_INS)
                .map(|call| format!("where {call}")),
        );
        if let Some(more @ 1..) = counterexample.stand_ins.len().checked_sub(MOST_STAND_INS) {
            lines.push(format!("and {more} more calls of assumed values"));
        }
        let cause = self
            .report
            .reason
            .as_ref()
            .map(|cause| cause.render(&self.program.sources))
            .unwrap_or_default();
        lines.extend(
            cause
                .trim_start_matches("error: ")
                .lines()
                .map(String::from),
        );
        let path = self.path.display().to_string();
        let [path, name] = [&path, self.name()].map(shell_words::quote);
        lines.push(format!(
            "replay: gainsay fstar test {path} --only {name} {replay}"
        ));
        lines
            .iter()
            .map(|line| format!("    {line}"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn json(&self) -> serde_json::Value {
        let counterexample = self.report.counterexample.as_ref();
        let pairs = |pairs: &[(String, String)]| {
            pairs
                .iter()
                .map(|(name, value)| json!({"name": name, "value": value}))
                .collect::<Vec<_>>()
        };
        let unreached = self
            .unreached()
            .into_iter()
            .map(|(place, text)| json!({"place": place, "text": text}));
        let arguments = counterexample.map(|found| Vec::from_iter(bindings(&found.arguments)));
        json!({
            "file": self.path.display().to_string(),
            "name": self.name(),
            "status": self.status(),
            "valid": self.report.valid,
            "mean_size": self.report.mean_size,
            "max_size": self.report.max_size,
            "unreached": Vec::from_iter(unreached),
            "seconds": self.seconds,
            "counterexample": arguments.map(|each| each.join(", ")),
            "counterexample_size": counterexample.map(|found| found.size),
            "arguments": counterexample.map(|found| pairs(&found.arguments)),
            "result": counterexample.and_then(|found| found.result.as_ref()),
            "stand_ins": counterexample.map(|found| pairs(&found.stand_ins)),
            "reason": self.reason(),
        })
    }
}

pub fn count(rows: &[Row], status: Status) -> usize {
    rows.iter()
        .filter(|row| row.report.status == status)
        .count()
}

pub fn summary(rows: &[Row], seed: u64, seconds: f64) -> String {
    let counts = STATUSES
        .map(|(status, word)| format!("{} {}", count(rows, status), word.replace('_', " ")));
    format!("{} in {seconds:.2} s (seed {seed})", counts.join(", "))
}

pub fn json(rows: &[Row], seed: u64, seconds: f64) -> serde_json::Value {
    json!({"seed": seed, "seconds": seconds, "targets": rows.iter().map(Row::json).collect::<Vec<_>>()})
}
