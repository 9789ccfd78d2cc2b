//! What tells one finding from another.

use std::collections::BTreeSet;
use std::iter::successors;

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::measure::construct;
use gainsay_tla_generate::reduce::{Reducer, constructs};
use gainsay_tla_generate::sites::{bare, sites};
use gainsay_tla_generate::{Entry, Library, Way};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::Outcome;
use gainsay_tla_syntax::{Expr, ExprKind, Name};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Blame, Case, Kind, Symptom};
use crate::CheckerName;

/// Ends the name of a construct that has an integer whose square does not fit 32 bits.
const AT_A_LIMIT: &str = " at a limit";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cause {
    /// Whose answers were wrong; none for a pair that our evaluator finds unequal.
    pub checker: Option<CheckerName>,
    pub symptom: Symptom,
    /// The innermost operators and forms without which the reduced entry passes.
    pub needs: BTreeSet<String>,
    /// What else the reduced entry has: the constructs that make the fault show, and its ways.
    #[serde(default)]
    pub context: BTreeSet<String>,
}

impl Cause {
    /// The cause of a case whose entry is reduced.
    pub(super) fn of(case: &Case, reducer: &mut Reducer) -> Cause {
        let (checker, library) = (case.checker(), reducer.library);
        let own = |site| {
            let limit = construct(bare(site)).filter(|_| has_large_integer(site, &case.entry));
            as_seen_by(checker, site, library)
                .into_iter()
                .chain(limit.map(at_a_limit))
        };
        let innermost = reducer.innermost(&case.entry);
        let mut needs = BTreeSet::from_iter(innermost.iter().copied().flat_map(own));
        let mut context = &traits(checker, &case.entry, library) - &needs;
        context.retain(|one| !one.ends_with(AT_A_LIMIT));
        // A wrong infinite value shows only through some other operation, and any will do.
        let bindings = case.entry.bindings();
        let mut outcomes = innermost
            .iter()
            .map(|site| reducer.oracle.evaluate(site, &bindings).outcome);
        if outcomes.any(|outcome| matches!(outcome, Outcome::Value(Value::Infinite(_)))) {
            context.retain(|one| one.parse::<Way>().is_ok());
        }
        // A place that loses one error loses them all.
        if let (Kind::MissedError, Some(place)) = (case.symptom.kind, case.entry.route.place()) {
            (needs, context) = (BTreeSet::new(), BTreeSet::from([place.name()]));
        }
        Cause {
            checker: Some(checker),
            symptom: case.symptom.clone(),
            needs: needs.into_iter().map(str::to_owned).collect(),
            context: context.into_iter().map(str::to_owned).collect(),
        }
    }

    /// Whether the case fails as this cause does, and has all that it takes.
    pub(super) fn fits(&self, case: &Case, traits: &BTreeSet<&str>) -> bool {
        self.checker == Some(case.checker()) && self.explains(&case.symptom, traits)
            || self.is_named_by(case)
    }

    /// The same for the reduced entry that another cause was drawn from.
    pub(crate) fn covers(&self, other: &Cause) -> bool {
        let traits = other.needs.union(&other.context).map(String::as_str);
        self.checker.is_some()
            && self.checker == other.checker
            && self.explains(&other.symptom, &traits.collect())
    }

    /// How much it takes.
    pub(crate) fn breadth(&self) -> usize {
        self.needs.len() + self.context.len()
    }

    /// An overflow can surface anywhere and in any way, so then what overflows is all that counts.
    fn explains(&self, symptom: &Symptom, traits: &BTreeSet<&str>) -> bool {
        let is_overflow = self.needs.iter().any(|need| need.ends_with(AT_A_LIMIT));
        let has_context = self.context.iter().all(|one| traits.contains(one.as_str()));
        self.is_within(traits) && (is_overflow || self.symptom.is_like(symptom) && has_context)
    }

    pub(super) fn is_within(&self, traits: &BTreeSet<&str>) -> bool {
        self.needs.iter().all(|need| traits.contains(need.as_str()))
    }

    /// Whether the checker's own message says that the case has this cause.
    pub(super) fn is_named_by(&self, case: &Case) -> bool {
        self.has_message() && self.checker == Some(case.checker()) && self.symptom == case.symptom
    }

    /// A message comes from one place in a checker, unless a library's code is at fault.
    fn has_message(&self) -> bool {
        self.symptom.has_message() && !self.needs.iter().any(|need| need.contains('!'))
    }

    /// The case's entry with values in the place of the parts that have what this cause needs.
    pub(super) fn repaired(&self, case: &Case, reducer: &mut Reducer) -> Option<Entry> {
        let library = reducer.library;
        let is_suspect = |expr: &Expr| {
            let own = as_seen_by(case.checker(), expr, library);
            own.iter().any(|own| self.needs.contains(*own))
        };
        let first = reducer.repaired(&case.entry, &is_suspect);
        let repairs = successors(first, |entry| reducer.repaired(entry, &is_suspect));
        repairs.take(case.entry.nodes()).last()
    }

    /// Whether the stock tool's answer shows this cause's symptom.
    pub(super) fn is_borne_out_by(&self, stock: &Answer, entry: &Entry) -> bool {
        let symptom = self
            .checker
            .and_then(|checker| Symptom::of(checker, stock, &entry.expected));
        symptom.is_some_and(|symptom| self.symptom.is_borne_out_by(&symptom))
    }

    /// The same cause has the same id in every run and corpus.
    pub fn id(&self, blame: Blame) -> String {
        let (checker, kind) = match (self.checker, self.symptom.kind) {
            // A faulty pair may be unequal on some arguments and undefined on others.
            (None, _) => Default::default(),
            (Some(checker), Kind::WrongVerdict) => {
                (checker.to_string(), Kind::WrongValue.to_string())
            }
            (Some(checker), kind) => (checker.to_string(), kind.to_string()),
        };
        let parts = [&checker, &kind, &self.symptom.gist].into_iter();
        let traits = self
            .needs
            .iter()
            .chain(&self.context)
            .filter(|_| !self.has_message());
        let parts = Vec::from_iter(parts.chain(traits).map(String::as_str));
        format!(
            "{blame}-{}",
            hex::encode(&Sha256::digest(parts.join("\n"))[..4])
        )
    }
}

/// All that an entry has of what a cause can take.
pub fn traits(checker: CheckerName, entry: &Entry, library: &Library) -> BTreeSet<&'static str> {
    let mut traits = as_seen_by(checker, &entry.expression, library);
    traits.extend(entry.route.ways().map(Way::name));
    traits.extend(entry.route.has(Way::Arrays).then(|| Way::FunArrays.name()));
    if has_large_integer(&entry.expression, entry) {
        let large = sites(&entry.expression)
            .into_iter()
            .filter(|site| has_large_integer(site, entry));
        traits.extend(
            large
                .filter_map(|site| construct(bare(site)))
                .map(at_a_limit),
        );
    }
    traits
}

fn at_a_limit(construct: &str) -> &'static str {
    Name::from(&format!("{construct}{AT_A_LIMIT}")).as_str()
}

fn has_large_integer(site: &Expr, entry: &Entry) -> bool {
    let mut is_found = false;
    site.walk(&mut |expr| {
        is_found |= match &expr.kind {
            ExprKind::Int(number) => number
                .to_i32()
                .is_none_or(|small| small.checked_mul(small).is_none()),
            ExprKind::Call(name, _) => {
                let held = entry.variables.iter().find(|held| held.name == *name);
                held.is_some_and(|held| has_large_integer(&held.value.to_expr(), entry))
            }
            _ => false,
        };
    });
    is_found
}

/// Apalache inlines the library, so to it a call is no more than what its definition uses. It also
/// rewrites some constructs into others before it looks at them.
fn as_seen_by(checker: CheckerName, expr: &Expr, library: &Library) -> BTreeSet<&'static str> {
    let is_apalache = checker == CheckerName::Apalache;
    let lowered = |construct| match construct {
        "Nat" | "Int" | "STRING" => "an infinite set",
        r"\notin" => r"\in",
        "/=" => "=",
        _ if !is_apalache => construct,
        r"\cap" | r"\" => r"{x \in S : P}",
        r"\X" | "[a : S]" => r"{e : x \in S}",
        "CASE" => "IF",
        _ => construct,
    };
    let own = match is_apalache {
        true => constructs(expr, library, true),
        false => constructs(&untyped(expr), library, false),
    };
    own.into_iter().map(lowered).collect()
}
