//! How a wrong answer shows, with all that is particular to one entry left out.

use gainsay_tla_checkers::Answer;
use gainsay_tla_generate::Expected;
use gainsay_tla_generate::machine::Fault;
use serde::{Deserialize, Serialize};

use crate::CheckerName;

/// What TLC says wherever it evaluates something in the wrong scope or state, for whatever reason.
const UNBOUND_NAME: &str = "In evaluation the identifier";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    WrongValue,
    WrongVerdict,
    FalseError,
    MissedError,
    Crash,
    Hang,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Symptom {
    pub kind: Kind,
    /// The fixed words that a message starts with, and the class that threw it.
    pub gist: String,
}

impl Symptom {
    /// None if the answer is right or says nothing. Apalache may take any time over a small entry,
    /// while TLC gets only entries that are known to be little work.
    pub fn of(checker: CheckerName, answer: &Answer, expected: &Expected) -> Option<Symptom> {
        let plain = |kind| (kind, String::new());
        let (kind, gist) = match (answer, expected) {
            _ if answer.is_right(expected) => return None,
            (Answer::Timeout, _) if checker == CheckerName::Tlc => plain(Kind::Hang),
            (Answer::Timeout | Answer::Inconclusive(_), _) => return None,
            (Answer::Crash(message), _) => (Kind::Crash, gist(message)),
            (_, Expected::Failure) => plain(Kind::MissedError),
            (Answer::Error(message), _) => (Kind::FalseError, gist(message)),
            (Answer::Vacuous, _) => (Kind::WrongVerdict, "vacuous".to_owned()),
            (Answer::Value { value, .. }, Expected::Value(right)) if value != right => {
                plain(Kind::WrongValue)
            }
            (Answer::Run(run), Expected::Behaviour(right))
                if right.fault(run) != Some(Fault::Verdict) =>
            {
                plain(Kind::WrongValue)
            }
            (Answer::Malformed(_), _) => plain(Kind::WrongValue),
            _ => plain(Kind::WrongVerdict),
        };
        Some(Symptom { kind, gist })
    }

    pub fn ends_the_worker(&self) -> bool {
        self.kind == Kind::Hang || self.gist.starts_with(Answer::JVM_ENDED)
    }

    /// Whether it is a failure in the checker's own words, which say where the fault lies.
    pub fn has_message(&self) -> bool {
        matches!(self.kind, Kind::FalseError | Kind::Crash)
            && !["", UNBOUND_NAME].contains(&self.gist.as_str())
            && !self.ends_the_worker()
    }

    /// A wrong value or a wrong verdict: which of the two shows depends on where the entry stands.
    pub fn is_wrong_answer(&self) -> bool {
        matches!(self.kind, Kind::WrongValue | Kind::WrongVerdict) && self.gist.is_empty()
    }

    pub fn is_like(&self, other: &Symptom) -> bool {
        self == other || self.is_wrong_answer() && other.is_wrong_answer()
    }

    /// Whether the stock tool's symptom bears this one out. It words its errors differently.
    pub fn is_borne_out_by(&self, stock: &Symptom) -> bool {
        let is_failure = |kind| matches!(kind, Kind::FalseError | Kind::Crash);
        self.is_like(stock) || (is_failure(self.kind) && is_failure(stock.kind))
    }
}

fn gist(message: &str) -> String {
    const WORDS: usize = 8;
    // How an error escapes matters, and not which error it is.
    let message = message.split(" (exit status").next().unwrap_or(message);
    // TLC wraps whatever goes wrong in one of its Java operators.
    let message = message
        .rsplit("produced the following error: ")
        .next()
        .unwrap_or(message);
    let (text, frame) = message
        .rsplit_once(" at at.forsyte.")
        .unwrap_or((message, ""));
    let class = frame
        .split('(')
        .next()
        .and_then(|path| path.rsplit('.').nth(1));
    let words = text
        .split_whitespace()
        .map(|word| word.trim_end_matches([':', ',', '.']));
    let is_place = |word: &&str| word.contains('.') || word.ends_with('>');
    // A value has a digit, a bracket, a quote, or only capitals.
    let is_prose = |word: &&str| {
        word.chars()
            .all(|character| character.is_ascii_alphabetic() || character == '-')
            && (word.len() == 1 || *word == "TLC" || word.contains(char::is_lowercase))
    };
    let opening = words
        .filter(|word| !is_place(word))
        .take_while(is_prose)
        .take(WORDS);
    opening.chain(class).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::gist;

    #[test]
    fn a_gist_leaves_out_places_and_values() {
        let cases = [
            (
                "<unknown>: checker error: Unexpected test over PowSet[Set(Int)]",
                "checker error Unexpected test over",
            ),
            (
                "M.tla:3:1-3:9: checker error: Unexpected test over Set(Str)",
                "checker error Unexpected test over",
            ),
            (
                "util.Assert$TLCRuntimeException: Attempted to apply TRUE to 1",
                "Attempted to apply",
            ),
            (
                "scala.MatchError: 7 at at.forsyte.rules.SetRule.apply(SetRule.scala:32)",
                "SetRule",
            ),
        ];
        for (message, expected) in cases {
            assert_eq!(gist(message), expected);
        }
    }
}
