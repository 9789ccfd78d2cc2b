//! Reads what a TLC configuration file says about constants.

use gainsay_base::{Diagnostic, Integer, SourceId, Sources, Span};
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{ExprKind, Name, parse_expression};

const OTHER_SECTIONS: &str = "ACTION_CONSTRAINT ACTION_CONSTRAINTS ALIAS CHECK_DEADLOCK \
    CONSTRAINT CONSTRAINTS INIT INVARIANT INVARIANTS NEXT POSTCONDITION POSTCONDITIONS PROPERTIES \
    PROPERTY SPECIFICATION SYMMETRY TYPE TYPE_CONSTRAINT VIEW _PERIODIC _POSSIBLE _RL_REWARD";
const MOST_NESTING: usize = 100;

/// What one constant, or one definition that it overrides, is to mean.
#[derive(Clone, Debug)]
pub struct Setting {
    pub(crate) name: Name,
    pub(crate) span: Span,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Debug)]
pub enum Meaning {
    /// `N = 3`
    Value(Value),
    /// `N <- Other`
    Replacement(Name),
    /// From the command line, and a source of its own.
    Expression(SourceId),
}

impl Setting {
    /// Gives `name` the value of a TLA+ expression.
    pub fn expression(name: &str, text: &str, sources: &mut Sources) -> Setting {
        Setting {
            name: name.into(),
            span: Span::NONE,
            meaning: Meaning::Expression(sources.add(format!("--const {name}"), text)),
        }
    }
}

/// The settings of the `CONSTANT` sections, in order.
pub fn read_config(sources: &Sources, source: SourceId) -> Result<Vec<Setting>, Diagnostic> {
    let mut reader = Reader::new(sources, source);
    let (mut settings, mut is_in_constants) = (Vec::new(), None);
    while let Some(token) = reader.next() {
        match is_in_constants {
            _ if matches!(token, "CONSTANT" | "CONSTANTS") => is_in_constants = Some(true),
            _ if opens_other_section(token) => is_in_constants = Some(false),
            Some(true) => settings.push(reader.setting(token)?),
            Some(false) => {}
            None => return Err(reader.expected("a keyword such as CONSTANTS")),
        }
    }
    Ok(settings)
}

/// The value that a whole source spells as a configuration file would, if it does.
pub fn read_value(sources: &Sources, source: SourceId) -> Option<Value> {
    let mut reader = Reader::new(sources, source);
    let value = reader.value(0).ok()?;
    reader.next().is_none().then_some(value)
}

fn opens_other_section(token: &str) -> bool {
    OTHER_SECTIONS.split(' ').any(|keyword| keyword == token)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    source: SourceId,
    text: &'a str,
    /// Where the last token starts and ends.
    start: usize,
    end: usize,
}

impl<'a> Reader<'a> {
    fn new(sources: &'a Sources, source: SourceId) -> Reader<'a> {
        Reader {
            source,
            text: sources.text(source),
            start: 0,
            end: 0,
        }
    }

    fn next(&mut self) -> Option<&'a str> {
        let rest = after_blanks(&self.text[self.end..]);
        self.start = self.text.len() - rest.len();
        self.end = self.start + token_length(rest);
        (!rest.is_empty()).then(|| &self.text[self.start..self.end])
    }

    fn takes(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        let is_next = ahead.next() == Some(token);
        if is_next {
            *self = ahead;
        }
        is_next
    }

    fn span(&self) -> Span {
        Span::new(self.source, self.start..self.end)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::error(self.span(), format!("expected {what}"))
    }

    fn setting(&mut self, name: &str) -> Result<Setting, Diagnostic> {
        let span = self.span();
        let sign = self.next();
        if !matches!(sign, Some("=" | "<-")) {
            return Err(self.expected(&format!("`=` or `<-` after `{name}`")));
        }
        // `[Module]` says where the name is defined, which a flat specification does not need.
        if self.takes("[") && !(self.next().is_some() && self.takes("]")) {
            return Err(self.expected("a module's name and `]`"));
        }
        let meaning = match sign {
            Some("=") => Meaning::Value(self.value(0)?),
            _ => match self.next() {
                Some(other) if other.starts_with(is_in_word) => Meaning::Replacement(other.into()),
                _ => return Err(self.expected("the name of a definition")),
            },
        };
        Ok(Setting {
            name: name.into(),
            span,
            meaning,
        })
    }

    fn value(&mut self, depth: usize) -> Result<Value, Diagnostic> {
        let token = self.next().unwrap_or_default();
        let value = match token {
            "{" if depth == MOST_NESTING => {
                return Err(self.expected(&format!("at most {MOST_NESTING} levels of sets")));
            }
            "{" => return self.set(depth),
            "TRUE" | "FALSE" => Some(Value::Bool(token == "TRUE")),
            "-" => (self.next().and_then(natural)).map(|number| Value::Int(-&number)),
            _ if token.starts_with('"') => string(token),
            _ if token.starts_with(is_in_word) && !opens_other_section(token) => {
                Some(natural(token).map_or_else(|| Value::Model(token.into()), Value::Int))
            }
            _ => None,
        };
        value.ok_or_else(|| {
            self.expected("a number, a string, a Boolean, a model value or a set of them")
                .with_help("--const NAME=EXPR takes any constant expression")
        })
    }

    fn set(&mut self, depth: usize) -> Result<Value, Diagnostic> {
        let mut elements = Vec::new();
        while !self.takes("}") {
            if !elements.is_empty() && self.next() != Some(",") {
                return Err(self.expected("`,` or `}`"));
            }
            elements.push(self.value(depth + 1)?);
        }
        Ok(Value::set(elements))
    }
}

fn natural(token: &str) -> Option<Integer> {
    let is_number = token.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| Integer::parse(token, 10))?
}

fn string(token: &str) -> Option<Value> {
    let mut sources = Sources::default();
    let source = sources.add("", token);
    match &parse_expression(&sources, source).ok()?.kind {
        ExprKind::Str(text) => Some(Value::string(text)),
        _ => None,
    }
}

fn after_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.get(..2) {
            Some("\\*") => text.trim_start_matches(|next| !matches!(next, '\n' | '\r')),
            Some("(*") => after_comment(text),
            _ => return text,
        };
    }
}

/// What follows the `(* *)` with which `text` starts. Such comments nest.
fn after_comment(text: &str) -> &str {
    let (mut depth, mut position) = (0, 0);
    while let Some(pair) = text.as_bytes().get(position..position + 2) {
        (depth, position) = match pair {
            b"(*" => (depth + 1, position + 2),
            b"*)" if depth == 1 => return &text[position + 2..],
            b"*)" => (depth - 1, position + 2),
            _ => (depth, position + 1),
        };
    }
    ""
}

fn token_length(text: &str) -> usize {
    match text.chars().next() {
        None => 0,
        Some('<') if text.starts_with("<-") => 2,
        Some('"') => {
            let mut is_escaped = true;
            let closer = text.find(|character| {
                let closes = character == '"' && !is_escaped;
                is_escaped = character == '\\' && !is_escaped;
                closes
            });
            closer.map_or(text.len(), |position| position + 1)
        }
        Some(first) if is_in_word(first) => text.len() - text.trim_start_matches(is_in_word).len(),
        Some(first) => first.len_utf8(),
    }
}
