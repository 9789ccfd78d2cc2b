//! Counts and findings as text for people.

use gainsay_tla_campaign::{CheckerSummary, FindingSummary, Summary};

pub fn of_run(summary: &Summary) -> String {
    let Summary {
        seed,
        seconds,
        entries,
        aggregated,
        pending,
        ..
    } = summary;
    let mut text = format!("Seed {seed}: {entries} entries in {seconds:.1} s");
    text += &match summary.checkers.len() {
        0 => ", on the library's two sides in gainsay's evaluator.\n".to_owned(),
        1 => ".\n".to_owned(),
        _ => format!(", {aggregated} of them answered by every checker.\n"),
    };
    for (name, counts) in &summary.checkers {
        text += &format!(
            "\n{name} {}\n{}",
            counts.version,
            of_checker(counts, *seconds)
        );
    }
    for name in &summary.absent {
        text += &format!("\n{name} was not used: it has no jar.\n");
    }
    text += &format!("\n{}", of_findings(&summary.findings));
    if *pending > 0 {
        text += &format!(
            "\n{pending} disagreements are pending, and the next run goes on with them.\n"
        );
    }
    text
}

fn of_checker(counts: &CheckerSummary, seconds: f64) -> String {
    let CheckerSummary {
        sha256,
        compared,
        timeouts,
        inconclusive,
        mean_nodes,
        ..
    } = counts;
    let percent = |count: u64| 100 * count / compared.max(&1);
    let mut text = format!("  sha256 {sha256}\n");
    text += &format!(
        "  {compared} compared ({:.0} a second), {timeouts} timed out, {inconclusive} inconclusive\n",
        *compared as f64 / seconds
    );
    text += &format!(
        "  {mean_nodes:.0} nodes on average, {}% with a library call, {}% through variables\n",
        percent(counts.with_library_call),
        percent(counts.through_variables)
    );
    text += &format!(
        "  {} state machines, {} planted errors\n",
        counts.machines, counts.planted_errors
    );
    if let Some((operator, count)) = counts.operators.iter().min_by_key(|(_, count)| **count) {
        text += &format!("  the least compared operator is {operator}, in {count} entries\n");
    }
    text
}

pub fn of_findings(findings: &[FindingSummary]) -> String {
    let (known, new): (Vec<_>, Vec<_>) = findings.iter().partition(|one| one.known.is_some());
    let heading = match (findings.len(), known.len()) {
        (0, _) => "No findings.\n".to_owned(),
        (1, 0) => "1 finding:\n".to_owned(),
        (1, _) => "1 finding, which is known:\n".to_owned(),
        (count, 0) => format!("{count} findings:\n"),
        (count, known) => format!("{count} findings, {known} of them known:\n"),
    };
    let describe = |finding: &FindingSummary| {
        let FindingSummary {
            id,
            kind,
            evidence,
            count,
            expression,
            expected,
            actual,
            dir,
            ..
        } = finding;
        let ways = match finding.ways.as_slice() {
            [] => String::new(),
            ways => format!("  by way of {}\n", ways.join(", ")),
        };
        format!(
            "\n{id}  {kind}, evidence {evidence}, count {count}\n  {expression}\n{ways}  expected {expected}\n  actual   {actual}\n{}  {}\n",
            of_standing(finding),
            dir.display()
        )
    };
    heading
        + &new
            .into_iter()
            .chain(known)
            .map(describe)
            .collect::<String>()
}

/// A line about the signature that it matches, if any.
fn of_standing(finding: &FindingSummary) -> String {
    let standing = match (&finding.known, &finding.regression_of) {
        (Some(id), _) => format!("known as {id}"),
        (None, Some(id)) => format!("matches the closed defect {id}"),
        (None, None) => return String::new(),
    };
    match finding.references.first() {
        Some(reference) => format!("  {standing}: {reference}\n"),
        None => format!("  {standing}\n"),
    }
}
