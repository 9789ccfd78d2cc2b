//! Finds the pairs of a library that are unequal, partial or sensitive to order.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_base::Random;
use gainsay_tla_checkers::{Answer, tlc};
use gainsay_tla_generate::{
    Call, Entry, Expected, Export, Library, Link, Oracle, Route, Sides, measure,
};
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::evaluate::Outcome;
use gainsay_tla_syntax::Name;

use super::reproducer::{Reproducer, plain_text};
use super::{Blame, Cause, Evidence, Finding, Kind, Lab, Symptom};
use crate::corpus::{Record, StoredCall};
use crate::{CheckerName, Error};

/// Random calls that decide whether an operator shares a helper's fault.
const PROBES: usize = 300;

/// The finding for a call on which the sides differ in our evaluator, unless stock TLC, given both
/// definitions, finds them equal there. `origin` is the seed and the index of the entry.
pub fn examine(
    lab: Lab,
    origin: (u64, u64),
    call: &Call,
    oracle: &mut Oracle,
) -> Result<Option<(Finding, Reproducer)>, Error> {
    let Some(export) = lab.library.export(call.name) else {
        return Ok(None);
    };
    let (expression, Sides { typed, recursive }) = (call.to_expr(), oracle.sides_of_call(call));
    let module = tlc::both_sides(export, call.arguments.iter().map(|(value, _)| value));
    let input = tlc::plain_input(module, tlc::CONFIGURATION.to_owned());
    let launch = lab.lineup.launches.get(&CheckerName::Tlc);
    let stock = launch
        .map(|launch| tlc::check(launch, input.clone(), None))
        .transpose()?
        .map(|replay| replay.answer);
    let is_equal_in_tlc = matches!(stock, Some(Answer::Value { holds: true, .. }));
    let either = |is: fn(&Outcome) -> bool| is(&typed) || is(&recursive);
    // TLC tries one order only.
    let either_is_unspecified = either(|side| matches!(side, Outcome::Unspecified(_)));
    if is_equal_in_tlc && !either_is_unspecified {
        return Ok(None);
    }
    let kind = if either(|side| matches!(side, Outcome::Undefined(_) | Outcome::Unknown(_))) {
        Kind::FalseError
    } else {
        Kind::WrongValue
    };
    let culprit = culprit(call.name, lab.library, oracle);
    let mut reasoning = vec![format!(
        "gainsay's evaluator gives {typed} by the typed definition, and {recursive} by TLC's."
    )];
    reasoning.extend(stock.iter().map(|answer| {
        format!("Given both definitions and `Inv` for their equality, tlc gives {answer}.")
    }));
    reasoning.extend(culprit.map(|helper| {
        format!("The operators that call {helper} differ too, so look there first.")
    }));
    let needs = BTreeSet::from([culprit.unwrap_or(call.name).to_string()]);
    let cause = Cause {
        checker: None,
        symptom: Symptom {
            kind,
            gist: String::new(),
        },
        needs,
        context: BTreeSet::new(),
    };
    let is_seconded = !is_equal_in_tlc && stock.as_ref().is_some_and(Answer::is_conclusive);
    let entry = |expected| Entry {
        variables: Vec::new(),
        expression: expression.clone(),
        ty: Some(call.result.clone()),
        expected: Expected::Value(expected),
        route: Route::default(),
    };
    let answers: BTreeMap<_, _> = stock
        .map(|answer| (CheckerName::Tlc, answer))
        .into_iter()
        .collect();
    let finding = Finding {
        id: cause.id(Blame::Library),
        cause,
        blame: Blame::Library,
        evidence: if is_seconded {
            Evidence::OtherChecker
        } else {
            Evidence::EvaluatorOnly
        },
        expression: plain_text(lab.linkage, &expression, &[]),
        nodes: measure::nodes(&expression),
        expected: format!("{typed}, by {}", export.module),
        actual: format!(
            "{recursive}, by {}",
            export.tlc_module().unwrap_or(export.module)
        ),
        reasoning,
        call: Some(StoredCall::new(call)),
        record: typed
            .value()
            .map(|expected| Record::new(origin, 0.0, &entry(expected), &answers)),
    };
    let reproducer = Reproducer::new(CheckerName::Tlc, input, true);
    let is_up_to_order = either_is_unspecified && !is_seconded;
    Ok(Some((
        finding,
        if is_up_to_order {
            reproducer.without_script()
        } else {
            reproducer
        },
    )))
}

/// The helper that best explains why an operator's sides differ: one that it shares with other
/// operators, nearly all of which differ too.
fn culprit(operator: Name, library: &Library, oracle: &mut Oracle) -> Option<Name> {
    let mut verdicts = BTreeMap::new();
    let mut is_faulty = |export: &&Export| {
        *verdicts.entry(export.name).or_insert_with(|| {
            let mut random = Random::new(0, 0);
            (0..PROBES).any(|_| differs(&Call::drawn(export, &mut random), library, oracle))
        })
    };
    let mut suspects = Vec::new();
    for side in [&library.typed, &library.recursive] {
        let own = callers(side, operator, library).len();
        for helper in side
            .reachable([operator])
            .iter()
            .filter(|helper| library.export(helper.name).is_none())
        {
            let callers = callers(side, helper.name, library);
            let faulty = callers.iter().copied().filter(&mut is_faulty).count();
            if faulty > own && 4 * faulty >= 3 * callers.len() {
                suspects.push((faulty, helper.name));
            }
        }
    }
    suspects.into_iter().max().map(|(_, helper)| helper)
}

/// The exports that are or reach a definition.
fn callers<'a>(side: &Spec, name: Name, library: &'a Library) -> Vec<&'a Export> {
    let reaches = |export: &&Export| {
        side.reachable([export.name])
            .iter()
            .any(|reached| reached.name == name)
    };
    library.exports.iter().filter(reaches).collect()
}

/// Only a pair must be total: an operator with one definition is just not called where it has
/// no value.
pub fn differs(call: &Call, library: &Library, oracle: &mut Oracle) -> bool {
    if !library
        .export(call.name)
        .is_some_and(|export| matches!(export.link, Link::Diff { .. }))
    {
        return false;
    }
    let Sides { typed, recursive } = oracle.sides_of_call(call);
    match (typed, recursive) {
        (Outcome::Value(_), Outcome::Unknown(_)) => oracle.never_ends(call),
        (Outcome::Unknown(_), _) | (_, Outcome::Unknown(_)) => false,
        (Outcome::Value(typed), Outcome::Value(recursive)) => typed != recursive,
        _ => true,
    }
}

/// The smallest call found on which a pair differs: of the same operator, or of one that it
/// relies on, which is then the one at fault.
pub fn shrunk(mut call: Call, library: &Library, oracle: &mut Oracle) -> Call {
    let mut visited = vec![call.name];
    loop {
        let inner = call
            .inner_calls(library)
            .into_iter()
            .filter(|inner| !visited.contains(&inner.name));
        let Some(smaller) = inner
            .chain(call.over_integers(library))
            .chain(call.smaller())
            .find(|other| differs(other, library, oracle))
        else {
            return call;
        };
        visited.push(smaller.name);
        call = smaller;
    }
}
