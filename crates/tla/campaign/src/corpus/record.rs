//! How entries are stored: as TLA+ text, which no change to the generator can alter.

use std::collections::BTreeMap;

use gainsay_base::{Random, Sources};
use gainsay_tla_checkers::Answer;
use gainsay_tla_checkers::tlc::read_value;
use gainsay_tla_generate::machine::{Behaviour, Machine, VARIABLES};
use gainsay_tla_generate::{Call, Entry, Expected, Library, Oracle, Route, Variable, Way};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Op, Printer, parse_expression};
use serde::{Deserialize, Serialize};

use super::StoredAnswer;
use crate::{CheckerName, Error};

/// An entry with where it came from and what became of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub seed: u64,
    pub index: u64,
    pub richness: f64,
    #[serde(flatten)]
    pub entry: StoredEntry,
    pub answers: BTreeMap<CheckerName, StoredAnswer>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredEntry {
    pub variables: Vec<StoredVariable>,
    pub expression: String,
    #[serde(rename = "type")]
    pub ty: Option<String>,
    pub expected: String,
    pub nodes: usize,
    pub as_definition: bool,
    pub as_text: bool,
    /// Its route, which repeats those two.
    #[serde(default)]
    pub ways: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredVariable {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    pub value: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StoredCall {
    pub operator: String,
    /// Each with its type.
    pub arguments: Vec<(String, String)>,
    pub result_type: String,
}

impl StoredCall {
    pub fn new(call: &Call) -> StoredCall {
        let arguments = call
            .arguments
            .iter()
            .map(|(value, ty)| (value.to_string(), ty.to_string()));
        StoredCall {
            operator: call.name.to_string(),
            arguments: arguments.collect(),
            result_type: call.result.to_string(),
        }
    }

    pub fn load(&self) -> Result<Call, Error> {
        let arguments = self
            .arguments
            .iter()
            .map(|(argument, own)| Ok((value(argument)?, ty(own)?)));
        let arguments = arguments.collect::<Result<_, Error>>()?;
        Ok(Call {
            name: self.operator.as_str().into(),
            arguments,
            result: ty(&self.result_type)?,
        })
    }
}

fn value(text: &str) -> Result<Value, Error> {
    read_value(text).ok_or_else(|| damaged(text))
}

fn ty(text: &str) -> Result<Type, Error> {
    Type::parse(text).map_err(|_| damaged(text))
}

fn damaged(text: &str) -> Error {
    Error::input(format!(
        "the corpus holds an entry with the unreadable part {text}"
    ))
}

impl Record {
    pub fn answered_by(&self) -> Vec<CheckerName> {
        let answers = self
            .answers
            .iter()
            .filter(|(_, answer)| Answer::from(*answer).is_conclusive());
        answers.map(|(name, _)| *name).collect()
    }

    /// Another entry, derived from this one.
    pub(crate) fn derived(&self, entry: &Entry, answers: &BTreeMap<CheckerName, Answer>) -> Record {
        Record::new((self.seed, self.index), self.richness, entry, answers)
    }

    pub(crate) fn new(
        (seed, index): (u64, u64),
        richness: f64,
        entry: &Entry,
        answers: &BTreeMap<CheckerName, Answer>,
    ) -> Record {
        let answers = answers
            .iter()
            .map(|(name, answer)| (*name, answer.into()))
            .collect();
        Record {
            id: Record::id(seed, index),
            seed,
            index,
            richness,
            entry: StoredEntry::new(entry),
            answers,
        }
    }

    /// A hash, so that the entries with the smallest ids are a fair sample.
    pub(crate) fn id(seed: u64, index: u64) -> String {
        format!("{:016x}", Random::new(seed, index).bits())
    }
}

impl StoredEntry {
    pub fn new(entry: &Entry) -> StoredEntry {
        let mut expression = String::new();
        Printer {
            annotations: true,
            ..Printer::default()
        }
        .expression(&entry.expression, &mut expression);
        let stored = |Variable { name, ty, value }: &Variable| StoredVariable {
            name: name.to_string(),
            ty: ty.to_string(),
            value: value.to_string(),
        };
        StoredEntry {
            variables: entry.variables.iter().map(stored).collect(),
            expression,
            ty: entry.ty.as_ref().map(Type::to_string),
            expected: entry.expected.to_string(),
            nodes: entry.nodes(),
            as_definition: entry.route.has(Way::Definition),
            as_text: entry.route.has(Way::Text),
            ways: entry
                .route
                .ways()
                .map(|way| way.name().to_owned())
                .collect(),
        }
    }

    pub fn load(&self, library: &Library) -> Result<Entry, Error> {
        let variable = |stored: &StoredVariable| {
            Ok(Variable {
                name: stored.name.as_str().into(),
                ty: ty(&stored.ty)?,
                value: value(&stored.value)?,
            })
        };
        let variables: Vec<Variable> = self
            .variables
            .iter()
            .map(variable)
            .collect::<Result<_, Error>>()?;
        let mut expression = self.load_expression(library)?;
        // Format 2 names a machine's fairness only in what it expects.
        if let Some(machine) = Machine::of(&expression)
            && self.expected.ends_with("under weak fairness")
        {
            let operands = [Expr::name(VARIABLES.into()), machine.next.clone()];
            let fairness = Some(&Expr::apply(Op::WeakFairness, operands));
            expression = Machine {
                fairness,
                ..machine
            }
            .formula();
        }
        let expected = match Machine::of(&expression) {
            Some(machine) => {
                let names = Vec::from_iter(variables.iter().map(|held| held.name));
                let behaviour = Behaviour::explore(&machine, &names, &mut Oracle::new(library));
                let changed = || {
                    Error::input("the corpus's library has changed since this machine was stored")
                };
                Expected::Behaviour(behaviour.ok_or_else(changed)?.into())
            }
            None if self.expected == Expected::Failure.to_string() => Expected::Failure,
            None => Expected::Value(value(&self.expected)?),
        };
        Ok(Entry {
            variables,
            expression,
            ty: self.ty.as_deref().map(ty).transpose()?,
            expected,
            route: self.route()?,
        })
    }

    fn route(&self) -> Result<Route, Error> {
        let flags = [
            (self.as_definition, Way::Definition),
            (self.as_text, Way::Text),
        ];
        let flagged = flags
            .into_iter()
            .filter_map(|(is_set, way)| is_set.then_some(Ok(way)));
        let listed = self
            .ways
            .iter()
            .map(|way| way.parse().map_err(|_| damaged(way)));
        flagged.chain(listed).collect()
    }

    fn load_expression(&self, library: &Library) -> Result<Expr, Error> {
        // A binder stands in for the declarations of the variables.
        let names: String = self
            .variables
            .iter()
            .map(|held| format!("{}, ", held.name))
            .collect();
        let mut sources = Sources::default();
        let source = sources.add(
            "a stored entry",
            &format!("\\E {names}{VARIABLES} : {}", self.expression),
        );
        let resolved =
            parse_expression(&sources, source).and_then(|parsed| library.typed.resolve(parsed));
        let help = "the corpus's library has changed since this entry was stored";
        let mut whole =
            resolved.map_err(|error| Error::located(&[error.with_help(help)], &sources))?;
        restore_negative_literals(&mut whole);
        match whole.kind {
            ExprKind::Bind(_, _, body) => Ok(*body),
            _ => Err(damaged(&self.expression)),
        }
    }
}

/// Text has no negative literals, but Apalache's IR has, and treats them differently.
fn restore_negative_literals(expr: &mut Expr) {
    expr.for_each_child_mut(restore_negative_literals);
    if let ExprKind::Apply(Op::Negate, operands) = &expr.kind
        && let [
            Expr {
                kind: ExprKind::Int(number),
                ..
            },
        ] = operands.as_slice()
    {
        expr.kind = ExprKind::Int(-number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_of_format_2_keeps_its_weak_fairness() {
        let holds = |expected: &str| {
            let stored = serde_json::json!({
                "variables": [{"name": "v1", "type": "Int", "value": "0"}],
                "expression": r"v1 = 0 /\ [][v1' = 1]_vars => <>(v1 = 1)",
                "expected": format!("reachable states: 2; the claim {expected}"),
                "nodes": 14,
                "as_definition": false,
                "as_text": false,
            });
            let stored: StoredEntry = serde_json::from_value(stored).unwrap();
            stored.load(&Library::default()).unwrap().expected.holds()
        };
        assert!(holds("holds under weak fairness"));
        assert!(!holds("is violated"));
    }
}
