//! Finds the pairs of a library that are unequal, partial or sensitive to order.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_tla_generate::{Call, Entry, Library, Link, Oracle, Route, Sides};
use gainsay_tla_semantics::evaluate::Outcome;

use super::reproducer::plain_text;
use super::{Blame, Cause, Evidence, Finding, Kind, Symptom, Triage, Workers};
use crate::corpus::Record;
use crate::{CheckerName, Error};

/// What a campaign has found out about an operator whose two sides differ in our evaluator.
#[derive(Clone)]
pub enum Standing {
    Faulty(Box<Finding>),
    /// TLC gives the typed side's value, so it must run a Java override and not the definition.
    Overridden,
}

impl Triage<'_, '_> {
    /// Compares the two sides on a call that the generator made on its way to entry `index`.
    pub fn check_pair(
        &self,
        index: u64,
        call: &Call,
        oracle: &mut Oracle,
        workers: &mut Workers,
    ) -> Result<(), Error> {
        if !differs(call, self.campaign.library, oracle) {
            return Ok(());
        }
        let mut standings = self.pairs.lock();
        if !standings.contains_key(&call.name) {
            let root = shrunk(call.clone(), self.campaign.library, oracle);
            let standing = match standings.get(&root.name) {
                Some(standing) => standing.clone(),
                None => self.examine(index, &root, &oracle.sides(&root.to_expr(), &[]), workers)?,
            };
            standings.extend([(root.name, standing.clone()), (call.name, standing)]);
        }
        match &standings[&call.name] {
            Standing::Faulty(finding) => self.file(finding, &[]),
            Standing::Overridden => Ok(()),
        }
    }

    /// Whether the entry calls an operator whose definition is not what TLC runs.
    pub fn is_overridden(&self, entry: &Entry) -> bool {
        let standings = self.pairs.lock();
        let exports = entry.exports(self.campaign.library);
        exports
            .iter()
            .any(|export| matches!(standings.get(&export.name), Some(Standing::Overridden)))
    }

    fn examine(
        &self,
        index: u64,
        call: &Call,
        sides: &Sides,
        workers: &mut Workers,
    ) -> Result<Standing, Error> {
        let expression = call.to_expr();
        let entry = sides.typed.clone().value().map(|expected| Entry {
            variables: Vec::new(),
            expression: expression.clone(),
            ty: Some(call.result.clone()),
            expected,
            route: Route::default(),
        });
        let stock = entry
            .as_ref()
            .map(|entry| workers.replay(CheckerName::Tlc, entry))
            .transpose()?
            .flatten();
        let is_right = entry
            .iter()
            .zip(&stock)
            .any(|(entry, answer)| answer.is_right(&entry.expected));
        if is_right && !matches!(sides.recursive, Outcome::Unspecified(_)) {
            let notice = format!(
                "note: TLC does not run {} as it is defined, so only the checkers judge it",
                call.name
            );
            self.campaign.ledger.lock().notify(notice);
            return Ok(Standing::Overridden);
        }
        let is_partial = [&sides.typed, &sides.recursive]
            .iter()
            .any(|side| matches!(side, Outcome::Undefined(_)));
        let symptom = Symptom {
            kind: if is_partial {
                Kind::FalseError
            } else {
                Kind::WrongValue
            },
            gist: String::new(),
        };
        let cause = Cause {
            checker: None,
            symptom,
            needs: BTreeSet::from([call.name.to_string()]),
        };
        let is_seconded = !is_right && stock.as_ref().is_some_and(|answer| answer.is_conclusive());
        let answers: BTreeMap<_, _> = stock
            .map(|answer| (CheckerName::Tlc, answer))
            .into_iter()
            .collect();
        let origin = (self.campaign.ledger.lock().summary.seed, index);
        Ok(Standing::Faulty(Box::new(Finding {
            id: cause.id(Blame::Library),
            cause,
            blame: Blame::Library,
            evidence: if is_seconded {
                Evidence::OtherChecker
            } else {
                Evidence::EvaluatorOnly
            },
            expression: plain_text(self.campaign.linkage, &expression, &[]),
            nodes: gainsay_tla_generate::measure::nodes(&expression),
            outcome: format!(
                "the typed side gives {}; the recursive side gives {}",
                sides.typed, sides.recursive
            ),
            record: entry.map(|entry| Record::new(origin, 0.0, &entry, &answers)),
        })))
    }
}

/// Only a pair must be total: an operator with one definition is just not called where it has
/// no value.
fn differs(call: &Call, library: &Library, oracle: &mut Oracle) -> bool {
    if !library
        .export(call.name)
        .is_some_and(|export| matches!(export.link, Link::Diff { .. }))
    {
        return false;
    }
    match oracle.sides_of_call(call) {
        Sides {
            typed: Outcome::Unknown(_),
            ..
        }
        | Sides {
            recursive: Outcome::Unknown(_),
            ..
        } => false,
        Sides {
            typed: Outcome::Value(typed),
            recursive: Outcome::Value(recursive),
        } => typed != recursive,
        _ => true,
    }
}

/// The smallest call found on which a pair differs: of the same operator, or of one that it
/// relies on, which is then the one at fault.
fn shrunk(mut call: Call, library: &Library, oracle: &mut Oracle) -> Call {
    let mut visited = vec![call.name];
    loop {
        let inner = call
            .inner_calls(library)
            .into_iter()
            .filter(|inner| !visited.contains(&inner.name));
        let Some(smaller) = inner
            .chain(call.smaller())
            .find(|other| differs(other, library, oracle))
        else {
            return call;
        };
        visited.push(smaller.name);
        call = smaller;
    }
}
