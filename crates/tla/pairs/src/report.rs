//! What the search found out about one operator.

use std::collections::BTreeMap;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::{Evaluation, Outcome};
use gainsay_tla_syntax::{Definition, Name};

use crate::compare::Verdict;
use crate::shrink::Size;
use crate::suite::{Pair, Port, Suite};

const OUT_OF_TIME: &str = "the time ran out before its turn";
pub const NOT_PORTED: &str = "both modules define it alike, so it is no port";
/// Fewer tuples than this are no ground for `Equal`, if most others could not be decided.
const LEAST_TESTED: u64 = 10;
/// A longer call is no help as an example in a note.
const MOST_EXAMPLE_BYTES: usize = 60;
const SIDES: [&str; 2] = ["the recursive side", "the fold side"];

/// An operator has the first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Skipped,
    Differs,
    Partial,
    OrderDependent,
    Equal,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Skipped => "skipped",
            Status::Differs => "differs",
            Status::Partial => "partial",
            Status::OrderDependent => "order_dependent",
            Status::Equal => "equal",
        }
    }
}

/// Arguments, and what each side makes of them.
#[derive(Clone, Debug)]
pub struct Witness {
    pub arguments: Vec<Value>,
    pub outcomes: [Outcome; 2],
    pub(crate) size: Size,
}

impl Witness {
    pub(crate) fn new(arguments: Vec<Value>, evaluations: [Evaluation; 2]) -> Witness {
        Witness {
            size: Size::of(&arguments),
            arguments,
            outcomes: evaluations.map(|evaluation| evaluation.outcome),
        }
    }

    /// The call in TLA+.
    pub fn call(&self, operator: Name) -> String {
        let arguments: Vec<String> = self.arguments.iter().map(Value::to_string).collect();
        let is_symbol =
            !operator.starts_with(|first: char| first.is_alphanumeric() || first == '_');
        match &arguments[..] {
            [] => operator.to_string(),
            [left, right] if is_symbol => format!("({left}) {operator} ({right})"),
            _ => format!("{operator}({})", arguments.join(", ")),
        }
    }

    fn describe_side(&self, side: usize) -> String {
        match &self.outcomes[side] {
            Outcome::Value(value) => format!("{} gives {value}", SIDES[side]),
            other => format!("{} is {other}", SIDES[side]),
        }
    }

    fn describe(&self, operator: Name) -> String {
        let (recursive, fold) = (self.describe_side(0), self.describe_side(1));
        format!("for {}, {recursive}; {fold}", self.call(operator))
    }
}

/// The state of a search, in counts of distinct tuples.
#[derive(Default)]
pub struct Tally {
    pub tested: u64,
    /// Those of the tested on which both sides have the same value.
    pub equal: u64,
    pub undecided: u64,
    /// Those that a precondition left out.
    pub outside: u64,
    /// The smallest found for each verdict but `Equal`.
    pub witnesses: BTreeMap<Verdict, Witness>,
    /// Some on which the sides are equal, and which TLC can take.
    pub samples: Vec<Vec<Value>>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub name: Name,
    pub status: Status,
    /// The distinct argument tuples on which the two sides were compared.
    pub tested: u64,
    /// Why it is not `Equal`.
    pub reason: Option<String>,
    /// The smallest arguments found that show the status.
    pub witness: Option<Witness>,
    /// For each side, its outcome on the witness at the lines that give it.
    pub places: Vec<Diagnostic>,
    /// What does not change the status.
    pub notes: Vec<String>,
    pub(crate) samples: Vec<Vec<Value>>,
}

impl Report {
    pub(crate) fn skipped(pair: &Pair, reason: String) -> Report {
        Report {
            name: pair.label,
            status: Status::Skipped,
            tested: 0,
            reason: Some(reason),
            witness: None,
            places: Vec::new(),
            notes: Vec::new(),
            samples: Vec::new(),
        }
    }

    pub(crate) fn new(suite: &Suite, pair: &Pair, tally: Tally) -> Report {
        // An unchanged caller had its gaps before the port.
        let is_inherited = |verdict| verdict == Verdict::Undefined && pair.port == Port::Callee;
        let mut verdicts = tally.witnesses.keys().copied();
        let gravest = verdicts.find(|it| it.is_fault() && !(is_inherited(*it) && tally.equal > 0));
        let is_untested =
            gravest.is_none() && tally.tested < tally.undecided.clamp(1, LEAST_TESTED);
        if pair.port == Port::Nothing && (is_untested || gravest.is_some()) {
            return Report::skipped(pair, NOT_PORTED.to_owned());
        }
        if is_untested {
            return Report::skipped(pair, why_untested(pair, &tally));
        }
        let name = pair.label;
        let status = match gravest {
            Some(Verdict::Differs) => Status::Differs,
            Some(Verdict::OrderDependent) => Status::OrderDependent,
            Some(_) => Status::Partial,
            None => Status::Equal,
        };
        let has_only_common_gaps = gravest == Some(Verdict::Undefined)
            && !tally.witnesses.contains_key(&Verdict::OrderDependent);
        let agreement = (has_only_common_gaps && tally.equal > 0).then(|| {
            let count = tally.equal;
            format!(
                "neither side has a value there; they agree on the {count} tuples that have one"
            )
        });
        let note = |(verdict, witness): (Verdict, Witness)| match verdict {
            Verdict::Overflows => format!("{} may overflow TLC's 32 bits", witness.call(name)),
            Verdict::Undecided => undecided(tally.undecided, &witness.call(name)),
            Verdict::Undefined => format!("neither side has a value for {}", witness.call(name)),
            _ => format!("also, {}", witness.describe(name)),
        };
        let mut witnesses = tally.witnesses;
        let witness = gravest.and_then(|verdict| witnesses.remove(&verdict));
        Report {
            name,
            status,
            tested: tally.tested,
            reason: witness.as_ref().map(|witness| witness.describe(name)),
            places: Vec::from_iter(witness.iter().flat_map(|it| places(suite, pair, it))),
            witness,
            notes: guessed_types(pair)
                .into_iter()
                .chain(agreement)
                .chain(witnesses.into_iter().map(note))
                .collect(),
            samples: tally.samples,
        }
    }
}

fn undecided(count: u64, example: &str) -> String {
    let note = format!("{count} more could not be decided within the evaluator's limits");
    match example.len() <= MOST_EXAMPLE_BYTES {
        true => format!("{note}, such as {example}"),
        false => note,
    }
}

fn guessed_types(pair: &Pair) -> Option<String> {
    let signature = pair.signature.as_ref().ok().filter(|it| it.is_guessed)?;
    let types = Vec::from_iter(signature.parameters.iter().map(ToString::to_string)).join(", ");
    Some(format!(
        "it has no `@type`, so its arguments were taken to be ({types})"
    ))
}

fn why_untested(pair: &Pair, tally: &Tally) -> String {
    match (tally.witnesses.get(&Verdict::Undecided), tally.outside) {
        (Some(witness), _) => {
            let (tested, example) = (tally.tested, witness.describe(pair.label));
            let tried = tested + tally.undecided;
            format!("{tested} of {tried} calls could be decided: {example}")
        }
        (None, 0) => OUT_OF_TIME.into(),
        (None, tried) => format!(
            "{}Pre is TRUE for none of {tried} argument tuples",
            pair.label
        ),
    }
}

fn places(suite: &Suite, pair: &Pair, witness: &Witness) -> [Diagnostic; 2] {
    let mut places = [0, 1].map(|side| {
        let definition = suite.sides[side].written.definition(pair.names[side]);
        let whole = definition.map_or(Span::NONE, extent);
        let span = match &witness.outcomes[side] {
            Outcome::Undefined(why) | Outcome::Unspecified(why) if why.span != Span::NONE => {
                why.span
            }
            _ => whole,
        };
        Diagnostic::note(span, witness.describe_side(side))
    });
    let fails = |outcome: &Outcome| matches!(outcome, Outcome::Undefined(_) | Outcome::Unknown(_));
    if witness.outcomes.iter().any(fails) && pair.preconditions == [None; 2] {
        let operator = pair.operator;
        places[1].help = Some(format!(
            "if {operator} is not meant for such arguments, define its domain as {operator}Pre"
        ));
    }
    places
}

fn extent(definition: &Definition) -> Span {
    let (name, body) = (definition.span, definition.body.span);
    match name.source == body.source && name.end < body.end {
        true => name.to(body),
        false => name,
    }
}
