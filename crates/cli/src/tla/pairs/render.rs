//! The result of `gainsay tla pairs`, as JSON and as text.

use std::collections::BTreeMap;
use std::time::Instant;

use gainsay_base::Sources;
use gainsay_tla_pairs::{Report, Status};
use serde_json::json;

use super::Loaded;

pub fn to_json(
    reports: &[Report],
    loaded: &Loaded,
    start: Instant,
    complete: bool,
) -> serde_json::Value {
    let place = |span| loaded.sources.place(span).map(|place| place.to_string());
    let operator = |report: &Report| {
        let witness = report.witness.as_ref();
        let side = |side: usize| {
            let outcome = witness?.outcomes[side].to_string();
            Some(json!({ "outcome": outcome, "place": place(report.places[side].span) }))
        };
        let arguments =
            witness.map(|it| Vec::from_iter(it.arguments.iter().map(ToString::to_string)));
        json!({
            "name": report.name.as_str(),
            "status": report.status.name(),
            "tested": report.tested,
            "arguments": arguments,
            "reason": report.reason,
            "recursive": side(0),
            "fold": side(1),
            "notes": report.notes,
        })
    };
    let warnings = loaded.suite.warnings.iter();
    let warnings = warnings.map(|it| json!({ "message": it.message, "place": place(it.span) }));
    json!({
        "operators": Vec::from_iter(reports.iter().map(operator)),
        "warnings": Vec::from_iter(warnings),
        "complete": complete,
        "seconds": start.elapsed().as_secs_f64(),
    })
}

/// What was skipped and why, a row for each other operator, each fault at its lines, and counts.
pub fn to_text(reports: &[Report], sources: &Sources) -> String {
    let (skipped, tested): (Vec<&Report>, Vec<&Report>) = reports
        .iter()
        .partition(|report| report.status == Status::Skipped);
    let mut sections = vec![skipped_rows(&skipped), tested_rows(&tested)];
    for report in &tested {
        if let Some(witness) = &report.witness {
            let mut text = format!("{}: {}\n", report.status.name(), witness.call(report.name));
            text.extend(
                report
                    .places
                    .iter()
                    .map(|place| place.render(sources) + "\n"),
            );
            sections.push(text);
        }
    }
    let mut statuses: Vec<Status> = reports.iter().map(|report| report.status).collect();
    statuses.sort();
    let count = |same: &[Status]| format!("{} {}", same.len(), same[0].name());
    let counts: Vec<String> = statuses.chunk_by(PartialEq::eq).map(count).collect();
    let tuples: u64 = tested.iter().map(|report| report.tested).sum();
    if tuples > 0 {
        sections.push(format!(
            "{}; {tuples} argument tuples tested\n",
            counts.join(", ")
        ));
    }
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

/// A row for each reason, since a specification has many actions.
fn skipped_rows(reports: &[&Report]) -> String {
    let mut names: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for report in reports {
        let reason = report.reason.as_deref().unwrap_or_default();
        names.entry(reason).or_default().push(report.name.as_str());
    }
    let row =
        |(reason, names): (&str, Vec<&str>)| format!("skipped {}: {reason}\n", names.join(", "));
    names.into_iter().map(row).collect()
}

fn tested_rows(reports: &[&Report]) -> String {
    let widest = |cell: fn(&Report) -> usize| reports.iter().map(|it| cell(it)).max().unwrap_or(0);
    let (first, second) = (
        widest(|it| it.name.len()),
        widest(|it| it.status.name().len()),
    );
    let row = |name: &str, status: &str, detail: &str| {
        format!("{name:first$}  {status:second$}  {detail}\n")
    };
    let mut rows = String::new();
    for report in reports {
        let detail = match &report.witness {
            Some(witness) => witness.call(report.name),
            None => format!("{} tested", report.tested),
        };
        rows += &row(&report.name, report.status.name(), &detail);
        rows.extend(
            report
                .notes
                .iter()
                .map(|note| row("", "", &format!("note: {note}"))),
        );
    }
    rows
}
