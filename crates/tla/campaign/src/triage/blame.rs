//! Confirms a reduced entry on the stock tool, and decides who is at fault and on what evidence.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::Entry;
use gainsay_tla_generate::reduce::Reducer;
use gainsay_tla_semantics::evaluate::Outcome;

use super::reproducer::plain_text;
use super::workers::suits;
use super::{Blame, Cause, Evidence, Finding, Kind, Symptom, Workers};
use crate::corpus::Record;
use crate::run::Campaign;
use crate::{CheckerName, Error};

/// The finding, unless the stock tool gives nothing to compare or only ran short of time.
pub fn confirm(
    campaign: &Campaign,
    original: &Record,
    mut cause: Cause,
    entry: &Entry,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<Option<Finding>, Error> {
    let Some(checker) = cause.checker else {
        return Ok(None);
    };
    let Some(stock) = workers.replay(checker, entry)? else {
        return Ok(None);
    };
    let symptom = Symptom::of(checker, &stock, &entry.expected);
    let is_confirmed = symptom.is_some_and(|symptom| cause.symptom.is_borne_out_by(&symptom));
    if !is_confirmed && (!stock.is_conclusive() || cause.symptom.kind == Kind::Hang) {
        return Ok(None);
    }
    let mut answers = BTreeMap::from([(checker, stock)]);
    for other in CheckerName::ALL {
        if other != checker && suits(other, campaign.library, entry) {
            answers.extend(workers.answer(other, entry)?.map(|answer| (other, answer)));
        }
    }
    let (blame, evidence) = match is_confirmed {
        true => judge(checker, entry, &answers, reducer, workers)?,
        false => (Blame::Worker, Evidence::SelfContradiction),
    };
    if blame == Blame::Worker {
        // An entry that fails only among others cannot be reduced, so what it holds says little.
        cause.needs = BTreeSet::new();
    }
    let said: Vec<String> = answers
        .iter()
        .map(|(name, answer)| format!("{name} gives {answer}"))
        .collect();
    Ok(Some(Finding {
        id: cause.id(blame),
        cause,
        blame,
        evidence,
        expression: plain_text(campaign.linkage, &entry.expression, &entry.variables),
        nodes: entry.nodes(),
        outcome: format!("expected {}; {}", entry.expected, said.join("; ")),
        record: Some(original.derived(entry, &answers)),
    }))
}

fn judge(
    checker: CheckerName,
    entry: &Entry,
    answers: &BTreeMap<CheckerName, Answer>,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<(Blame, Evidence), Error> {
    let own = &answers[&checker];
    let other = answers
        .iter()
        .find(|(name, _)| **name != checker)
        .map(|(_, answer)| answer);
    let blame = match checker {
        CheckerName::Tlc if is_the_librarys_doing(entry, own, reducer) => Blame::Library,
        CheckerName::Tlc => Blame::Tlc,
        CheckerName::Apalache => Blame::Apalache,
    };
    if other.is_some_and(|answer| answer.is_right(&entry.expected)) {
        return Ok((blame, Evidence::OtherChecker));
    }
    if blame != Blame::Library && contradicts_itself(checker, entry, own, reducer, workers)? {
        return Ok((blame, Evidence::SelfContradiction));
    }
    Ok(
        match other == Some(own) && matches!(own, Answer::Value { .. }) {
            true => (Blame::Evaluator, Evidence::OtherChecker),
            false => (blame, Evidence::EvaluatorOnly),
        },
    )
}

/// TLC is not at fault for following a definition: one that gives its answer in our evaluator
/// too, or one that our evaluator cannot check against its pair.
fn is_the_librarys_doing(entry: &Entry, answer: &Answer, reducer: &mut Reducer) -> bool {
    match (
        reducer
            .oracle
            .sides(&entry.expression, &entry.bindings())
            .recursive,
        answer,
    ) {
        (Outcome::Unknown(_), _) | (Outcome::Undefined(_), Answer::Error(_)) => true,
        (Outcome::Value(own), Answer::Value { value, .. }) => {
            own == *value && own != entry.expected
        }
        _ => false,
    }
}

/// Whether the checker denies that its own result is what it printed, or agrees that a part has
/// a value and yet answers rightly only when given that value's literal.
fn contradicts_itself(
    checker: CheckerName,
    entry: &Entry,
    answer: &Answer,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<bool, Error> {
    if matches!(answer, Answer::Value { value, holds } if *holds != (*value == entry.expected)) {
        return Ok(true);
    }
    for site in reducer.innermost(entry) {
        let part = reducer.part(entry, site);
        let repair = reducer.repaired(entry, &|expr| std::ptr::eq(expr, site));
        let both: Vec<Entry> = part
            .into_iter()
            .chain(repair)
            .filter(|one| suits(checker, reducer.library, one))
            .collect();
        let answers = workers.answers(checker, &both)?;
        if both
            .iter()
            .zip(&answers)
            .filter(|(entry, answer)| answer.is_right(&entry.expected))
            .count()
            == 2
        {
            return Ok(true);
        }
    }
    Ok(false)
}
