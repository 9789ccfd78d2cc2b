//! Cuts a text into tokens. As in SANY, the longest match wins: `\inS` is `\in S`.

mod token;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::LazyLock;

use gainsay_base::{Diagnostic, SourceId, Span};

use crate::SYMBOLS;
use token::SPELLINGS;
pub(crate) use token::{Kind, Token};

const TAB_WIDTH: u32 = 8;

/// Every fixed spelling under its first byte, the longest first.
static FIXED: LazyLock<Vec<Vec<(&str, Kind)>>> = LazyLock::new(|| {
    let symbols = SYMBOLS.iter().map(|row| (Kind::Symbol(row), row.spellings));
    let mut buckets = vec![Vec::new(); 256];
    for (kind, spellings) in SPELLINGS.iter().copied().chain(symbols) {
        for &spelling in spellings {
            buckets[usize::from(spelling.as_bytes()[0])].push((spelling, kind));
        }
    }
    for bucket in &mut buckets {
        bucket.sort_by_key(|(spelling, _)| Reverse(spelling.len()));
    }
    buckets
});

/// The tokens of the first module. What stands before and after it is free text.
pub(crate) fn module_tokens(source: SourceId, text: &str) -> Result<Vec<Token>, Diagnostic> {
    let mut lexer = Lexer::new(source, text);
    let Some(start) = find_header(text) else {
        let error = lexer.error(0..0, "this file holds no module");
        return Err(error.with_help("a module starts with a line such as `---- MODULE Name ----`"));
    };
    lexer.advance(start);
    lexer.tokens()
}

pub(crate) fn expression_tokens(source: SourceId, text: &str) -> Result<Vec<Token>, Diagnostic> {
    Lexer::new(source, text).tokens()
}

fn find_header(text: &str) -> Option<usize> {
    text.match_indices("MODULE").find_map(|(keyword, _)| {
        let dashes_end = text[..keyword].trim_end_matches(' ');
        let start = dashes_end.trim_end_matches('-').len();
        (dashes_end.len() - start >= 4).then_some(start)
    })
}

struct Lexer<'a> {
    source: SourceId,
    text: &'a str,
    offset: usize,
    /// How many columns of this line lie behind.
    column: u32,
}

impl<'a> Lexer<'a> {
    fn new(source: SourceId, text: &'a str) -> Self {
        Lexer {
            source,
            text,
            offset: 0,
            column: 0,
        }
    }

    fn tokens(mut self) -> Result<Vec<Token>, Diagnostic> {
        let mut tokens = Vec::new();
        let mut open_modules = 0;
        let mut last_end = self.offset;
        loop {
            self.skip_blanks_and_comments()?;
            if self.rest().is_empty() {
                break;
            }
            let (kind, length) = self.next()?;
            last_end = self.offset + length;
            tokens.push(self.token(kind, self.offset..last_end));
            self.advance(length);
            match kind {
                Kind::ModuleStart => open_modules += 1,
                Kind::ModuleEnd if open_modules <= 1 => break,
                Kind::ModuleEnd => open_modules -= 1,
                _ => {}
            }
        }
        tokens.push(self.token(Kind::End, last_end..last_end));
        Ok(tokens)
    }

    fn token(&self, kind: Kind, bytes: Range<usize>) -> Token {
        let span = Span::new(self.source, bytes);
        Token {
            kind,
            start: span.start,
            end: span.end,
            column: self.column + 1,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    fn advance(&mut self, length: usize) {
        for character in self.rest()[..length].chars() {
            self.column = match character {
                '\n' | '\r' => 0,
                '\t' => (self.column / TAB_WIDTH + 1) * TAB_WIDTH,
                _ => self.column + character.len_utf16() as u32,
            };
        }
        self.offset += length;
    }

    /// An error about these bytes of the rest.
    fn error(&self, bytes: Range<usize>, message: impl Into<String>) -> Diagnostic {
        let bytes = self.offset + bytes.start..self.offset + bytes.end;
        Diagnostic::error(Span::new(self.source, bytes), message)
    }

    fn skip_blanks_and_comments(&mut self) -> Result<(), Diagnostic> {
        loop {
            let rest = self.rest();
            let length = match rest.as_bytes() {
                [b' ' | b'\t' | b'\n' | b'\r', ..] => run(rest, |byte| b" \t\n\r".contains(&byte)),
                [b'\\', b'*', ..] => run(rest, |byte| byte != b'\n' && byte != b'\r'),
                [b'(', b'*', ..] => self.block_comment()?,
                _ => return Ok(()),
            };
            self.advance(length);
        }
    }

    fn block_comment(&self) -> Result<usize, Diagnostic> {
        let bytes = self.rest().as_bytes();
        let (mut length, mut depth) = (2, 1);
        while depth > 0 {
            match bytes[length..] {
                [b'(', b'*', ..] => (length, depth) = (length + 2, depth + 1),
                [b'*', b')', ..] => (length, depth) = (length + 2, depth - 1),
                [_, ..] => length += 1,
                [] => {
                    let error = self.error(0..2, "this comment is never closed");
                    return Err(error.with_help("comments nest: each `(*` needs its own `*)`"));
                }
            }
        }
        Ok(length)
    }

    fn next(&self) -> Result<(Kind, usize), Diagnostic> {
        let rest = self.rest();
        let special = match rest.as_bytes() {
            [b'"', ..] => return Ok((Kind::String, self.string()?)),
            [b'-', b'-', b'-', b'-', ..] => Some(dashes(rest)),
            [b'=', b'=', b'=', b'=', ..] => Some((Kind::ModuleEnd, run(rest, |byte| byte == b'='))),
            [b'W' | b'S', b'F', b'_', ..] => None,
            [b'<', ..] => step(rest),
            [b'\\', ..] => number_with_base(rest),
            _ => word(rest),
        };
        let fixed = || {
            let mut bucket = FIXED[usize::from(rest.as_bytes()[0])].iter();
            let (spelling, kind) = bucket.find(|(spelling, _)| rest.starts_with(spelling))?;
            Some((*kind, spelling.len()))
        };
        special.or_else(fixed).ok_or_else(|| self.stray_character())
    }

    fn stray_character(&self) -> Diagnostic {
        let character = self.rest().chars().next().unwrap_or_default();
        let message = format!(
            "the character `{}` (U+{:04X}) has no meaning in TLA+",
            character.escape_debug(),
            u32::from(character)
        );
        self.error(0..character.len_utf8(), message)
    }

    fn string(&self) -> Result<usize, Diagnostic> {
        let mut characters = self.rest().char_indices().skip(1);
        while let Some((position, character)) = characters.next() {
            match character {
                '"' => return Ok(position + 1),
                '\n' | '\r' => break,
                '\\' if characters.next().and_then(|(_, c)| unescape(c)).is_none() => {
                    let error = self.error(position..position + 1, "unknown escape in a string");
                    return Err(error.with_help(r#"the escapes are \" \\ \n \r \t and \f"#));
                }
                _ => {}
            }
        }
        Err(self.error(0..1, "this string is not closed on its line"))
    }
}

/// The character that a backslash and `letter` stand for.
pub(crate) fn unescape(letter: char) -> Option<char> {
    match letter {
        '"' | '\\' => Some(letter),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'f' => Some('\u{c}'),
        _ => None,
    }
}

/// The base that a number such as `\hFF` names.
pub(crate) fn base(number: &str) -> Option<u32> {
    match number.as_bytes() {
        [b'\\', b'b' | b'B', ..] => Some(2),
        [b'\\', b'o' | b'O', ..] => Some(8),
        [b'\\', b'h' | b'H', ..] => Some(16),
        _ => None,
    }
}

/// How many bytes at the start of `text` satisfy `belongs`.
fn run(text: &str, belongs: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| belongs(byte)).count()
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// A keyword, a decimal number, or a name, which needs a letter somewhere.
fn word(rest: &str) -> Option<(Kind, usize)> {
    let word = &rest[..run(rest, is_word_byte)];
    if !word.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        let digits = run(word, |byte| byte.is_ascii_digit());
        return (digits > 0).then_some((Kind::Number, digits));
    }
    let mut bucket = FIXED[usize::from(word.as_bytes()[0])].iter();
    let keyword = bucket.find(|(spelling, _)| *spelling == word);
    let kind = keyword.map_or(Kind::Identifier, |(_, kind)| *kind);
    Some((kind, word.len()))
}

fn number_with_base(rest: &str) -> Option<(Kind, usize)> {
    let base = base(rest)?;
    let digits = run(&rest[2..], |byte| char::from(byte).is_digit(base));
    (digits > 0).then_some((Kind::Number, 2 + digits))
}

fn dashes(rest: &str) -> (Kind, usize) {
    let after = rest.trim_start_matches('-');
    match after.trim_start_matches(' ').strip_prefix("MODULE") {
        Some(after) => (Kind::ModuleStart, rest.len() - after.len()),
        None => (Kind::Separator, rest.len() - after.len()),
    }
}

/// `<level>`, with a name or dots or both after it.
fn step(rest: &str) -> Option<(Kind, usize)> {
    let level = match rest.as_bytes().get(1)? {
        b'+' | b'*' => 1,
        b'0'..=b'9' => run(&rest[1..], |byte| byte.is_ascii_digit()),
        _ => return None,
    };
    let after = rest[1 + level..].strip_prefix('>')?;
    let name = run(after, is_word_byte);
    let mark = usize::from(name == 0 && after.starts_with(['*', '-']));
    let dots = run(&after[name + mark..], |byte| byte == b'.');
    let kind = match (name, dots) {
        (1.., 0) => Kind::StepName,
        _ => Kind::StepStart,
    };
    Some((kind, level + 2 + name + mark + dots))
}
