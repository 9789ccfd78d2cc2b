//! Confirms a reduced entry on the stock tool, and decides who is at fault and on what evidence.

use std::collections::BTreeMap;

use gainsay_tla_checkers::{Answer, ClassPath, Launch, Replay, tlc};
use gainsay_tla_generate::literal::{folded, untyped};
use gainsay_tla_generate::reduce::Reducer;
use gainsay_tla_generate::{Entry, Expected, Sides, Way};
use gainsay_tla_semantics::evaluate::Outcome;
use gainsay_tla_syntax::Expr;

use super::reproducer::{Reproducer, plain_text};
use super::{Blame, Case, Cause, Evidence, Finding, Kind, Lab, Symptom, Workers};
use crate::{CheckerName, Error};

/// The finding, unless the stock tool gives nothing to compare or only ran short of time.
pub fn confirm(
    lab: Lab,
    case: &Case,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<Option<(Finding, Reproducer)>, Error> {
    let (checker, entry, mut cause) = (case.checker(), &case.entry, Cause::of(case, reducer));
    let as_text = as_text(case, &cause, workers)?;
    let Some(stock) = workers.replay(checker, as_text.as_ref().unwrap_or(entry))? else {
        return Ok(None);
    };
    let is_confirmed = cause.is_borne_out_by(&stock.answer, entry);
    if !is_confirmed && (!stock.answer.is_conclusive() || cause.symptom.kind == Kind::Hang) {
        return Ok(None);
    }
    let mut answers = BTreeMap::from([(checker, stock.answer.clone())]);
    for other in lab.lineup.names() {
        if other != checker && workers.suits(other, entry) {
            answers.extend(workers.answer(other, entry)?.map(|answer| (other, answer)));
        }
    }
    let (blame, evidence, reason) = match is_confirmed {
        true => judge(checker, entry, &answers, reducer, workers)?,
        false => (
            Blame::Worker,
            Evidence::SelfContradiction,
            "Only a warm worker answers wrongly.".to_owned(),
        ),
    };
    if blame == Blame::Worker {
        // An entry that fails only among others cannot be reduced, so what it holds says little.
        (cause.needs, cause.context) = Default::default();
    }
    let reproducer = reproducer(lab, case, &cause, stock.clone())?;
    let warm = case
        .disagreement
        .record
        .answers
        .get(&checker)
        .map(Answer::from)
        .filter(|_| !is_confirmed);
    let (actual, reproducer) = match warm {
        Some(warm) => (
            format!("on a warm worker, before the reduction: {warm}"),
            reproducer.without_script(),
        ),
        None => (stock.answer.to_string(), reproducer),
    };
    let said = answers
        .iter()
        .map(|(name, answer)| format!("{name} gives {answer}."));
    let finding = Finding {
        id: cause.id(blame),
        cause,
        blame,
        evidence,
        expression: plain_text(
            lab.linkage,
            &as_sent(checker, &entry.expression),
            &entry.variables,
        ),
        nodes: entry.nodes(),
        expected: entry.expected.to_string(),
        actual,
        reasoning: groundwork(lab, entry, &stock.answer, reducer)
            .into_iter()
            .chain(said)
            .chain([reason])
            .collect(),
        call: None,
        record: Some(case.disagreement.record.derived(entry, &answers)),
    };
    Ok(Some((finding, reproducer)))
}

/// The entry as annotated text, if Apalache fails on that too. People read and file text, so that
/// is what the reproducer should run.
fn as_text(case: &Case, cause: &Cause, workers: &mut Workers) -> Result<Option<Entry>, Error> {
    if case.checker() != CheckerName::Apalache || case.entry.route.has(Way::Text) {
        return Ok(None);
    }
    let entry = Entry {
        route: case.entry.route.with(Way::Text),
        ..case.entry.clone()
    };
    let answer = workers.answer(CheckerName::Apalache, &entry)?;
    let symptom =
        answer.and_then(|answer| Symptom::of(CheckerName::Apalache, &answer, &entry.expected));
    Ok(symptom
        .is_some_and(|own| own.is_like(&cause.symptom))
        .then_some(entry))
}

/// With the recursions or the folds that this checker gets.
fn as_sent(checker: CheckerName, expr: &Expr) -> Expr {
    match checker {
        CheckerName::Apalache => folded(expr),
        _ => untyped(expr),
    }
}

/// What our evaluator makes of the reduced entry, and whether the library has a part in it.
fn groundwork(lab: Lab, entry: &Entry, stock: &Answer, reducer: &mut Reducer) -> Vec<String> {
    let calls = Vec::from_iter(
        entry
            .exports(lab.library)
            .iter()
            .map(|export| export.label.as_str()),
    );
    let Sides { typed, recursive } = reducer.oracle.sides(&entry.expression, &entry.bindings());
    let mut lines = vec![match &entry.expected {
        Expected::Behaviour(right) => format!("gainsay's explorer finds {right}."),
        Expected::Failure => format!(
            "The result depends on a part that TLC must refuse; gainsay's evaluator gives {typed}."
        ),
        Expected::Value(_) if calls.is_empty() => format!("gainsay's evaluator gives {typed}."),
        Expected::Value(_) => format!(
            "gainsay's evaluator gives {typed} by the typed definitions, and {recursive} by TLC's."
        ),
    }];
    if let (Expected::Behaviour(right), Answer::Run(run)) = (&entry.expected, stock) {
        lines.extend(right.fault(run).map(|fault| fault.to_string()));
    }
    lines.push(match calls.is_empty() {
        true => "The fault needs no library call.".to_owned(),
        false => format!("The fault needs the call of {}.", calls.join(" and ")),
    });
    if !entry.variables.is_empty() && entry.machine().is_none() {
        lines.push("It shows only when the arguments are in state variables.".to_owned());
    }
    let ways = Vec::from_iter(entry.route.ways().map(Way::name));
    if !ways.is_empty() {
        lines.push(format!("It shows only by way of: {}.", ways.join(", ")));
    }
    lines
}

/// For TLC, with copies of the definitions that the entry needs, if it still fails on those. It may
/// not: a fault can lie in an INSTANCE, or in a Java override.
fn reproducer(lab: Lab, case: &Case, cause: &Cause, stock: Replay) -> Result<Reproducer, Error> {
    let (checker, entry) = (case.checker(), &case.entry);
    let exports = entry.exports(lab.library);
    let is_linked =
        checker == CheckerName::Tlc && exports.iter().any(|it| it.tlc_module().is_some());
    if is_linked && cause.symptom.kind != Kind::Hang {
        let launch = Launch {
            class_path: ClassPath::default(),
            ..lab.lineup.launches[&checker].clone()
        };
        let replay = tlc::check(
            &launch,
            tlc::input(lab.copies, entry, entry.route),
            Some(entry),
        )?;
        if cause.is_borne_out_by(&replay.answer, entry) {
            return Ok(Reproducer::of_replay(checker, entry, replay, false));
        }
    }
    Ok(Reproducer::of_replay(checker, entry, stock, is_linked))
}

/// With the reason, in a sentence.
fn judge(
    checker: CheckerName,
    entry: &Entry,
    answers: &BTreeMap<CheckerName, Answer>,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<(Blame, Evidence, String), Error> {
    let own = &answers[&checker];
    let others = || {
        answers
            .iter()
            .filter(|(name, _)| **name != checker)
            .map(|(_, answer)| answer)
    };
    let is_seconded = others().any(|answer| answer.is_right(&entry.expected));
    let blame = match own {
        Answer::Error(message) | Answer::Crash(message)
            if checker == CheckerName::Tlc && tlc::is_sanys(message) =>
        {
            Blame::Sany
        }
        _ => Blame::Checker(checker),
    };
    let (blame, evidence, reason) =
        if checker == CheckerName::Tlc && is_the_librarys_doing(entry, own, reducer) {
            (
                Blame::Library,
                if is_seconded {
                    Evidence::OtherChecker
                } else {
                    Evidence::EvaluatorOnly
                },
                "TLC follows a definition that is not known to equal the typed one.",
            )
        } else if is_seconded {
            (
                blame,
                Evidence::OtherChecker,
                "The other checker agrees with the evaluator.",
            )
        } else if let Some(contradiction) = contradiction(checker, entry, own, reducer, workers)? {
            return Ok((blame, Evidence::SelfContradiction, contradiction));
        } else if others().any(|other| other == own) && matches!(own, Answer::Value { .. }) {
            (
                Blame::Evaluator,
                Evidence::OtherChecker,
                "The checkers agree: the evaluator is wrong, or they share a fault.",
            )
        } else {
            (
                blame,
                Evidence::EvaluatorOnly,
                "Only the evaluator says otherwise, so check the expected value by hand.",
            )
        };
    Ok((blame, evidence, reason.to_owned()))
}

/// TLC is not at fault for following a definition: one that gives its answer in our evaluator
/// too, or one that our evaluator cannot check against its pair.
fn is_the_librarys_doing(entry: &Entry, answer: &Answer, reducer: &mut Reducer) -> bool {
    let Some(expected) = entry
        .expected
        .value()
        .filter(|_| !entry.exports(reducer.library).is_empty())
    else {
        return false;
    };
    match (
        reducer
            .oracle
            .sides(&entry.expression, &entry.bindings())
            .recursive,
        answer,
    ) {
        (Outcome::Unknown(_), _) | (Outcome::Undefined(_), Answer::Error(_)) => true,
        (Outcome::Value(own), Answer::Value { value, .. }) => own == *value && own != *expected,
        _ => false,
    }
}

/// How the checker contradicts itself, if it does: in its verdict on its own value, or by agreeing
/// that a part has a value and yet answering rightly only when given that value's literal.
fn contradiction(
    checker: CheckerName,
    entry: &Entry,
    answer: &Answer,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<Option<String>, Error> {
    if matches!(answer, Answer::Value { value, holds } if *holds != (Some(value) == entry.expected.value()))
    {
        return Ok(Some(format!(
            "{checker}'s verdict contradicts the value that it prints."
        )));
    }
    for site in reducer
        .innermost(entry)
        .into_iter()
        .filter(|_| entry.expected != Expected::Failure && *answer != Answer::Timeout)
    {
        let part = reducer.part(entry, site);
        let repair = reducer.repaired(entry, &|expr| std::ptr::eq(expr, site));
        let both: Vec<Entry> = part
            .into_iter()
            .chain(repair)
            .filter(|one| workers.suits(checker, one))
            .collect();
        let answers = workers.answers(checker, &both)?;
        if both
            .iter()
            .zip(&answers)
            .filter(|(entry, answer)| answer.is_right(&entry.expected))
            .count()
            == 2
        {
            let (part, value) = (as_sent(checker, site), &both[0].expected);
            return Ok(Some(format!(
                "{checker} agrees that {part} is {value}, and is right with that in its place."
            )));
        }
    }
    Ok(None)
}
