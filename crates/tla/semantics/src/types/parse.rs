//! Reads the types of annotations. A reference to an alias is read as an uninterpreted type.

use std::collections::BTreeMap;

use gainsay_tla_syntax::Name;

use super::limits::Walk;
use super::term::{function, real, set_of};
use super::{Row, Type};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    /// In bytes from the start of the text.
    pub offset: usize,
    pub message: String,
}

type Parsed<T> = Result<T, ParseError>;

impl Type {
    pub fn parse(text: &str) -> Result<Type, ParseError> {
        Parser::new(text).whole()
    }
}

/// Reads `name = type`. The name comes back as references spell it: `$entry`, or `ENTRY`.
pub(super) fn alias(text: &str) -> Parsed<(Name, Type)> {
    let mut parser = Parser::new(text);
    let name = match parser.peek_word() {
        word if is_upper_case(word) => Name::from(parser.word("the name of an alias")?),
        _ => parser.alias_name()?,
    };
    parser.expect("=")?;
    Ok((name, parser.whole()?))
}

pub(super) fn is_upper_case(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_ascii_digit())
        && (word.bytes()).all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'_'))
}

/// `a` to `z`, and `a` with a number.
fn variable_number(word: &str) -> Option<u32> {
    match word.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(u32::from(letter - b'a')),
        _ => word.strip_prefix('a')?.parse().ok(),
    }
}

struct Parser<'a> {
    length: usize,
    /// Never starts with white space.
    rest: &'a str,
    depth: usize,
    walk: Walk,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parser<'a> {
        Parser {
            length: text.len(),
            rest: text.trim_start(),
            depth: 0,
            walk: Walk::default(),
        }
    }

    fn whole(&mut self) -> Parsed<Type> {
        let whole = self.any()?;
        if !self.rest.is_empty() {
            return Err(self.error("expected the end of the type"));
        }
        Ok(whole)
    }

    fn any(&mut self) -> Parsed<Type> {
        self.depth += 1;
        let visit = self.walk.visit(self.depth);
        visit.map_err(|limit| self.error(limit.to_string()))?;
        let left = if !self.eat("(") {
            vec![self.atom()?]
        } else if self.eat(")") {
            Vec::new()
        } else {
            self.list(")")?
        };
        let any = match left.as_slice() {
            _ if self.eat("=>") => Type::Operator(left.into(), self.any()?.into()),
            [key] if self.eat("->") => function(key.clone(), self.any()?),
            [only] => only.clone(),
            _ => {
                let message = "expected `=>` after a list of parameters (a tuple is `<<a, b>>`)";
                return Err(self.error(message));
            }
        };
        self.depth -= 1;
        Ok(any)
    }

    fn list(&mut self, closing: &str) -> Parsed<Vec<Type>> {
        let mut items = vec![self.any()?];
        while self.eat(",") {
            items.push(self.any()?);
        }
        self.expect(closing)?;
        Ok(items)
    }

    fn atom(&mut self) -> Parsed<Type> {
        if self.eat("<<") {
            return Ok(Type::Tuple(self.list(">>")?.into()));
        }
        if self.eat("{") {
            return self.record();
        }
        if self.eat("$") {
            return Ok(Type::Uninterpreted(self.alias_name()?));
        }
        if self.rest.starts_with('[') {
            return Err(self.error("a record type is written `{ field: Type }`"));
        }
        self.named()
    }

    fn named(&mut self) -> Parsed<Type> {
        let word = self.peek_word();
        let is_applied = self.follows_word('(');
        if is_applied && !matches!(word, "Set" | "Seq" | "Variant") {
            return Ok(Type::Variant(self.row("|", '(', Self::payload)?.into()));
        }
        if let Some(number) = self.variable() {
            return Ok(Type::Variable(number));
        }
        let unknown = self.error(format!(
            "`{word}` is no type (a type variable is one letter, an alias starts with `$`, and an \
             uninterpreted type is in capitals)"
        ));
        match self.word("a type")? {
            "Bool" => Ok(Type::Bool),
            "Int" => Ok(Type::Int),
            "Str" => Ok(Type::Str),
            "Real" => Ok(real()),
            "Set" => Ok(set_of(self.payload()?)),
            "Seq" => Ok(Type::Seq(self.payload()?.into())),
            "Variant" => self.variant_without_tags(),
            _ if is_upper_case(word) => Ok(Type::Uninterpreted(word.into())),
            _ => Err(unknown),
        }
    }

    fn payload(&mut self) -> Parsed<Type> {
        self.expect("(")?;
        let payload = self.any()?;
        self.expect(")")?;
        Ok(payload)
    }

    fn field(&mut self) -> Parsed<Type> {
        self.expect(":")?;
        self.any()
    }

    fn record(&mut self) -> Parsed<Type> {
        let row = if self.rest.starts_with('}') {
            Row::default()
        } else {
            self.row(",", ':', Self::field)?
        };
        self.expect("}")?;
        Ok(Type::Record(row.into()))
    }

    fn variant_without_tags(&mut self) -> Parsed<Type> {
        self.expect("(")?;
        let rest = self.variable();
        self.expect(")")?;
        let fields = BTreeMap::new();
        Ok(Type::Variant(Row { fields, rest }.into()))
    }

    /// Names, each followed by `opening` and what `content` reads, and last perhaps a variable.
    fn row(
        &mut self,
        separator: &str,
        opening: char,
        content: fn(&mut Self) -> Parsed<Type>,
    ) -> Parsed<Row> {
        let mut row = Row::default();
        loop {
            if !self.follows_word(opening)
                && let Some(rest) = self.variable()
            {
                row.rest = Some(rest);
                return Ok(row);
            }
            let name = Name::from(self.peek_word());
            if row.fields.contains_key(&name) {
                return Err(self.error(format!("`{name}` stands twice in this type")));
            }
            self.word("a name")?;
            row.fields.insert(name, content(self)?);
            if !self.eat(separator) {
                return Ok(row);
            }
        }
    }

    fn alias_name(&mut self) -> Parsed<Name> {
        let word = self.peek_word();
        if !word.starts_with(|first: char| first.is_ascii_lowercase()) || word.contains('_') {
            return Err(self.error("expected the name of an alias, in lowerCamelCase"));
        }
        self.eat(word);
        Ok(Name::from(&format!("${word}")))
    }

    fn variable(&mut self) -> Option<u32> {
        let word = self.peek_word();
        let number = variable_number(word)?;
        self.eat(word);
        Some(number)
    }

    fn peek_word(&self) -> &'a str {
        let is_outside = |next: char| !next.is_ascii_alphanumeric() && next != '_';
        &self.rest[..self.rest.find(is_outside).unwrap_or(self.rest.len())]
    }

    fn follows_word(&self, symbol: char) -> bool {
        let after = &self.rest[self.peek_word().len()..];
        after.trim_start().starts_with(symbol)
    }

    fn word(&mut self, wanted: &str) -> Parsed<&'a str> {
        let word = self.peek_word();
        if word.is_empty() {
            return Err(self.error(format!("expected {wanted}")));
        }
        self.eat(word);
        Ok(word)
    }

    fn eat(&mut self, token: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(token) else {
            return false;
        };
        self.rest = rest.trim_start();
        true
    }

    fn expect(&mut self, token: &str) -> Parsed<()> {
        if !self.eat(token) {
            return Err(self.error(format!("expected `{token}`")));
        }
        Ok(())
    }

    fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError {
            offset: self.length - self.rest.len(),
            message: message.into(),
        }
    }
}
