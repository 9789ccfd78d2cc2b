//! Confirms a reduced entry on the stock tool, and decides who is at fault and on what evidence.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_tla_checkers::{Answer, ClassPath, Launch, Linkage, Naming, Replay, tlc};
use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::reduce::Reducer;
use gainsay_tla_generate::{Entry, Export, Library, Link, Sides};
use gainsay_tla_semantics::evaluate::Outcome;

use super::reproducer::{Reproducer, plain_text};
use super::workers::suits;
use super::{Blame, Case, Cause, Evidence, Finding, Kind, Lab, Workers};
use crate::{CheckerName, Error};

/// The finding, unless the stock tool gives nothing to compare or only ran short of time.
pub fn confirm(
    lab: Lab,
    case: &Case,
    entry: &Entry,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<Option<(Finding, Reproducer)>, Error> {
    let (checker, mut cause) = (case.checker(), case.cause(entry, reducer));
    let Some(stock) = workers.replay(checker, entry)? else {
        return Ok(None);
    };
    let is_confirmed = cause.is_borne_out_by(&stock.answer, entry);
    if !is_confirmed && (!stock.answer.is_conclusive() || cause.symptom.kind == Kind::Hang) {
        return Ok(None);
    }
    let mut answers = BTreeMap::from([(checker, stock.answer.clone())]);
    for other in CheckerName::ALL {
        if other != checker && suits(other, lab.library, entry) {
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
        cause.needs = BTreeSet::new();
    }
    let reproducer = match checker {
        CheckerName::Tlc => for_tlc(lab, &cause, entry, &stock)?,
        CheckerName::Apalache => Reproducer::for_apalache(lab.linkage, entry, &stock),
    };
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
        expression: plain_text(lab.linkage, &entry.expression, &entry.variables),
        nodes: entry.nodes(),
        expected: entry.expected.to_string(),
        actual,
        reasoning: groundwork(lab, case, entry, reducer)
            .into_iter()
            .chain(said)
            .chain([reason])
            .collect(),
        call: None,
        record: Some(case.disagreement.record.derived(entry, &answers)),
    };
    Ok(Some((finding, reproducer)))
}

/// What our evaluator makes of the reduced entry, and whether the library has a part in it.
fn groundwork(lab: Lab, case: &Case, entry: &Entry, reducer: &mut Reducer) -> Vec<String> {
    let calls = |entry: &Entry| {
        entry
            .exports(lab.library)
            .iter()
            .map(|export| export.label.as_str())
            .collect::<Vec<_>>()
    };
    let (before, after) = (calls(&case.entry), calls(entry));
    let Sides { typed, recursive } = reducer.oracle.sides(&entry.expression, &entry.bindings());
    let mut lines = vec![match after.is_empty() {
        true => format!("gainsay's evaluator gives {typed}."),
        false => format!(
            "gainsay's evaluator gives {typed} by the typed definitions, and {recursive} by TLC's."
        ),
    }];
    if !after.is_empty() {
        lines.push(format!(
            "The fault needs the call of {}.",
            after.join(" and ")
        ));
    } else if !before.is_empty() {
        lines.push(format!(
            "The fault needs no library call, though the entry had {}.",
            before.join(", ")
        ));
    }
    if !entry.variables.is_empty() {
        lines.push("It shows only when the arguments are in state variables.".to_owned());
    }
    lines
}

/// With copies of the definitions that the entry needs, if TLC still fails on those. It may not:
/// a fault can lie in an INSTANCE, or in a Java override.
fn for_tlc(lab: Lab, cause: &Cause, entry: &Entry, stock: &Replay) -> Result<Reproducer, Error> {
    let is_linked = entry
        .exports(lab.library)
        .iter()
        .any(|export| export.tlc_module().is_some());
    if is_linked && cause.symptom.kind != Kind::Hang {
        let inline = |export: &Export| Export {
            link: Link::Inline,
            has_java_class: false,
            ..export.clone()
        };
        let exports = lab.library.exports.iter().map(inline).collect();
        let copies = Library {
            typed: lab.library.recursive.clone(),
            exports,
            ..Library::default()
        };
        let module = tlc::standalone(&Linkage::new(&copies, Naming::Plain), entry);
        let launch = Launch {
            class_path: ClassPath::default(),
            ..lab.launches[&CheckerName::Tlc].clone()
        };
        let replay = tlc::check_module(&launch, &module)?;
        if cause.is_borne_out_by(&replay.answer, entry) {
            return Ok(Reproducer::for_tlc(module, false, Some(&replay)));
        }
    }
    Ok(Reproducer::for_tlc(
        tlc::standalone(lab.linkage, entry),
        is_linked,
        Some(stock),
    ))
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
    let other = answers
        .iter()
        .find(|(name, _)| **name != checker)
        .map(|(_, answer)| answer);
    let is_seconded = other.is_some_and(|answer| answer.is_right(&entry.expected));
    let blame = if checker == CheckerName::Tlc {
        Blame::Tlc
    } else {
        Blame::Apalache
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
        } else if other == Some(own) && matches!(own, Answer::Value { .. }) {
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

/// How the checker contradicts itself, if it does: in its verdict on its own value, or by agreeing
/// that a part has a value and yet answering rightly only when given that value's literal.
fn contradiction(
    checker: CheckerName,
    entry: &Entry,
    answer: &Answer,
    reducer: &mut Reducer,
    workers: &mut Workers,
) -> Result<Option<String>, Error> {
    if matches!(answer, Answer::Value { value, holds } if *holds != (*value == entry.expected)) {
        return Ok(Some(format!(
            "{checker}'s verdict contradicts the value that it prints."
        )));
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
            let (part, value) = (untyped(site), &both[0].expected);
            return Ok(Some(format!(
                "{checker} agrees that {part} is {value}, and is right with that in its place."
            )));
        }
    }
    Ok(None)
}
