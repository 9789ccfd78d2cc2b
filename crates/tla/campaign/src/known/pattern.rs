//! The pattern language of signatures, and its parser.

use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::Range;

use gainsay_base::Integer;
use gainsay_tla_checkers::tlc::read_value;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::Name;

use super::names;
use super::view::Label;
use crate::config::suggestion;

const MOST_NESTING: usize = 64;
/// A value's ranges are listed, so a short text can stand for a large one.
const MOST_VALUE_BYTES: usize = 1_000;

#[derive(Clone, Debug)]
pub enum Pattern {
    /// `_`
    Anything,
    /// `?x`
    Variable(Name),
    /// A literal or a name, which has no operands, or `(OP p1 ... pn)`.
    Node {
        label: Label,
        operands: Vec<Pattern>,
        /// It ends in `...`, so that more operands may follow.
        is_open: bool,
    },
    /// `(: p "T")`
    Typed(Box<Pattern>, Type),
    /// `(.. p)`
    Below(Box<Pattern>),
    /// `(& p1 ... pn)`
    All(Vec<Pattern>),
    /// `(~ p)`
    Not(Box<Pattern>),
    /// `(< n)`, `(<= n)` and `(>= n)`: an integer literal in this range.
    LiteralWithin((Bound<Integer>, Bound<Integer>)),
    /// `(= "v")`: a part with this value, however it is written.
    Worth(Value),
}

#[derive(Debug)]
pub struct Mistake {
    /// Within the pattern's text.
    pub bytes: Range<usize>,
    pub message: String,
    pub help: Option<String>,
}

type Parsed<T> = Result<T, Mistake>;

pub fn parse(text: &str) -> Parsed<Pattern> {
    let mut parser = Parser { text, last: 0..0 };
    let pattern = parser.pattern(0)?;
    match parser.next() {
        "" => Ok(pattern),
        _ => Err(parser.mistake("expected the end of the pattern")),
    }
}

struct Parser<'a> {
    text: &'a str,
    /// The token that was read last.
    last: Range<usize>,
}

impl<'a> Parser<'a> {
    /// A parenthesis, a quoted string or a word; empty at the end.
    fn upcoming(&self) -> Range<usize> {
        let rest = self.text[self.last.end..].trim_start();
        let ends_word = |character: char| character.is_whitespace() || "()\"".contains(character);
        let length = match rest.chars().next() {
            Some('(' | ')') => Some(1),
            Some('"') => unquote(rest).map(|(_, length)| length),
            _ => rest.find(ends_word),
        };
        let start = self.text.len() - rest.len();
        start..start + length.unwrap_or(rest.len())
    }

    fn peek(&self) -> &'a str {
        &self.text[self.upcoming()]
    }

    fn next(&mut self) -> &'a str {
        self.last = self.upcoming();
        &self.text[self.last.clone()]
    }

    fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake {
            bytes: self.last.clone(),
            message: message.into(),
            help: None,
        }
    }

    fn pattern(&mut self, depth: usize) -> Parsed<Pattern> {
        if self.peek().starts_with('"') {
            return Ok(leaf(Label::Str(self.string()?.into())));
        }
        match self.next() {
            "(" if depth == MOST_NESTING => {
                Err(self.mistake(format!("a pattern may nest at most {MOST_NESTING} deep")))
            }
            "(" => {
                let list = self.list(depth + 1)?;
                match self.next() {
                    ")" => Ok(list),
                    _ => Err(self.mistake("expected `)`")),
                }
            }
            "" | ")" => Err(self.mistake("expected a pattern")),
            word => self.atom(word),
        }
    }

    fn atom(&self, word: &str) -> Parsed<Pattern> {
        let is_name = |text: &str| {
            let is_allowed = |one: char| one.is_ascii_alphanumeric() || "_!$".contains(one);
            !text.is_empty() && text.chars().all(is_allowed)
        };
        if let Some(number) = integer(word) {
            return Ok(leaf(Label::Int(number)));
        }
        Ok(match word {
            "_" => Pattern::Anything,
            "TRUE" | "FALSE" => leaf(Label::Bool(word == "TRUE")),
            "..." => return Err(self.mistake("`...` may only end an operator's arguments")),
            _ if word.strip_prefix('?').is_some_and(is_name) => Pattern::Variable(word.into()),
            _ if is_name(word) => leaf(Label::Name(names::demangled(word).unwrap_or(word.into()))),
            _ => return Err(self.mistake(format!("`{word}` is neither a literal nor a name"))),
        })
    }

    /// What stands between two parentheses.
    fn list(&mut self, depth: usize) -> Parsed<Pattern> {
        Ok(match self.next() {
            ":" => Pattern::Typed(self.pattern(depth)?.into(), self.ty()?),
            ".." => Pattern::Below(self.pattern(depth)?.into()),
            "~" => Pattern::Not(self.pattern(depth)?.into()),
            "&" => {
                let first = self.pattern(depth)?;
                Pattern::All(self.patterns(vec![first], depth)?)
            }
            "<" => Pattern::LiteralWithin((Unbounded, Excluded(self.integer()?))),
            "<=" => Pattern::LiteralWithin((Unbounded, Included(self.integer()?))),
            ">=" => Pattern::LiteralWithin((Included(self.integer()?), Unbounded)),
            "=" => Pattern::Worth(self.value()?),
            "" | "(" | ")" => return Err(self.mistake("expected an operator's name")),
            word => self.application(word, depth)?,
        })
    }

    fn application(&mut self, word: &str, depth: usize) -> Parsed<Pattern> {
        let (operator, callee) = match names::demangled(word) {
            Some(name) => (names::APPLICATION, vec![leaf(Label::Name(name))]),
            None if names::operators().any(|name| name == word) => (word, Vec::new()),
            None => {
                return Err(Mistake {
                    help: suggestion(word, names::operators()),
                    ..self.mistake(format!("Apalache's IR has no operator `{word}`"))
                });
            }
        };
        let operands = self.patterns(callee, depth)?;
        let is_open = self.peek() == "...";
        if is_open {
            self.next();
        }
        Ok(Pattern::Node {
            label: Label::Operator(operator.into()),
            operands,
            is_open,
        })
    }

    fn patterns(&mut self, mut all: Vec<Pattern>, depth: usize) -> Parsed<Vec<Pattern>> {
        while !matches!(self.peek(), "" | ")" | "...") {
            all.push(self.pattern(depth)?);
        }
        Ok(all)
    }

    fn string(&mut self) -> Parsed<String> {
        let (text, _) =
            unquote(self.next()).ok_or(self.mistake("expected a string within quotes"))?;
        Ok(text)
    }

    fn ty(&mut self) -> Parsed<Type> {
        Type::parse(&self.string()?)
            .map_err(|error| self.mistake(format!("this is no type: {}", error.message)))
    }

    fn value(&mut self) -> Parsed<Value> {
        let text = self.string()?;
        if text.len() > MOST_VALUE_BYTES {
            return Err(self.mistake(format!("a value may take at most {MOST_VALUE_BYTES} bytes")));
        }
        read_value(&text).ok_or(self.mistake("expected a value, as TLC prints one"))
    }

    fn integer(&mut self) -> Parsed<Integer> {
        integer(self.next()).ok_or(self.mistake("expected an integer"))
    }
}

fn leaf(label: Label) -> Pattern {
    Pattern::Node {
        label,
        operands: Vec::new(),
        is_open: false,
    }
}

fn integer(word: &str) -> Option<Integer> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let magnitude = Integer::parse(digits, 10)?;
    Some(if digits == word {
        magnitude
    } else {
        -&magnitude
    })
}

/// The string that `text` starts with, and its length as written.
fn unquote(text: &str) -> Option<(String, usize)> {
    let mut characters = text.strip_prefix('"')?.chars();
    let mut string = String::new();
    loop {
        string.push(match characters.next()? {
            '"' => return Some((string, text.len() - characters.as_str().len())),
            '\\' => match characters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'f' => '\x0c',
                other => other,
            },
            other => other,
        });
    }
}
