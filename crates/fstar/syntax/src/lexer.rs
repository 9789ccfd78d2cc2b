//! Splits F* text into tokens. It never fails: what it cannot read becomes an invalid token, which
//! costs the declaration that holds it.

use gainsay_base::{Integer, SourceId, Span};

use crate::{Literal, Name, operator};

#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    Lower,
    Upper,
    Keyword,
    Symbol,
    Literal(Literal),
    MachineInteger(Integer, &'static str),
    Real,
    /// A fenced block of another language.
    Block,
    Invalid(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub text: Name,
    pub span: Span,
    /// The column, if this is the first token of its line.
    pub indentation: Option<usize>,
}

impl Token {
    /// The text of a keyword or symbol, and nothing for any other token.
    pub fn mark(&self) -> &'static str {
        match self.kind {
            TokenKind::Keyword | TokenKind::Symbol => self.text.as_str(),
            _ => "",
        }
    }
}

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "abstract", "and", "assume", "begin", "by", "calc", "class", "decreases", "effect",
    "eliminate", "else", "end", "ensures", "exception", "exists", "forall", "friend", "fun",
    "function", "if", "in", "include", "inline", "inline_for_extraction", "instance", "introduce",
    "irreducible", "layered_effect", "let", "logic", "match", "module", "new", "new_effect", "noeq",
    "noextract", "of", "opaque", "open", "private", "rec", "reflectable", "reifiable", "requires",
    "returns", "sub_effect", "then", "total", "try", "type", "unfold", "unfoldable", "unopteq",
    "val", "when", "with", "_",
];

#[rustfmt::skip]
const PUNCTUATION: &[&str] = &[
    "#push-options", "#pop-options", "#set-options", "#reset-options", "#restart-solver",
    "#show-options", "#light", "#lang-pulse", "%splice_t", "%splice", "{:pattern", "[@@@", "[@@",
    "[@", "(|", "|)", "{|", "|}", "[|", "|]", "%[", ".[", ".(", "`%", "`#", "`@", "/\\", "\\/", "::",
    ":=", ";;", "(", ")", "[", "]", "{", "}", ",", ";", ":", ".", "#", "`",
];

#[rustfmt::skip]
const UNICODE: &[(char, &str)] = &[
    ('∀', "forall"), ('∃', "exists"), ('λ', "fun"), ('∧', "/\\"), ('∨', "\\/"), ('¬', "~"),
    ('→', "->"), ('⟹', "==>"), ('⟺', "<==>"), ('≤', "<="), ('≥', ">="), ('≠', "<>"), ('×', "&"),
];

#[rustfmt::skip]
const SUFFIXES: &[(&str, &str)] = &[
    ("uy", "FStar.UInt8"), ("us", "FStar.UInt16"), ("ul", "FStar.UInt32"), ("uL", "FStar.UInt64"),
    ("UL", "FStar.UInt64"), ("y", "FStar.Int8"), ("s", "FStar.Int16"), ("l", "FStar.Int32"),
    ("L", "FStar.Int64"), ("sz", "FStar.SizeT"), ("z", "FStar.UInt8"),
];

const MOST_DIGITS: usize = 100_000;

/// What follows the digits in a literal of a module's machine integers.
pub fn suffix_of(module: &str) -> Option<&'static str> {
    Some(SUFFIXES.iter().find(|row| row.1 == module)?.0)
}

pub fn tokens(source: SourceId, text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut offset, mut line_start) = (0, Some(0));
    while let Some(first) = text[offset..].chars().next() {
        let rest = &text[offset..];
        if let Some(length) = blank(rest, first) {
            if let Some(newline) = rest[..length].rfind('\n') {
                line_start = Some(offset + newline + 1);
            }
            offset += length;
            continue;
        }
        let (kind, length) = token(rest, first);
        let (kind, spelling) = respell(kind, &rest[..length], first);
        tokens.push(Token {
            kind,
            text: spelling,
            span: Span::new(source, offset..offset + length),
            indentation: line_start.take().map(|start| offset - start),
        });
        offset += length;
    }
    let end = tokens.last().map_or(0, |last| last.span.end as usize);
    tokens.push(Token {
        kind: TokenKind::End,
        text: "".into(),
        span: Span::new(source, end..end),
        indentation: Some(0),
    });
    tokens
}

/// For a token that opens a bracket, the place of the one that closes it, if any. For other tokens
/// before the end, their own.
pub fn group_ends(tokens: &[Token]) -> Vec<Option<usize>> {
    let (mut ends, mut open) = (vec![None; tokens.len()], Vec::new());
    for (place, token) in tokens[..tokens.len() - 1].iter().enumerate() {
        match token.mark() {
            "(" | "[" | "{" | "(|" | "{|" | "[|" | "%[" | ".[" | ".(" | "[@" | "[@@" | "[@@@"
            | "{:pattern" | "begin" => open.push(place),
            ")" | "]" | "}" | "|)" | "|}" | "|]" | "end" => {
                ends[open.pop().unwrap_or(place)] = Some(place);
                ends[place] = Some(place);
            }
            _ => ends[place] = Some(place),
        }
    }
    ends
}

fn respell(kind: TokenKind, text: &str, first: char) -> (TokenKind, Name) {
    if let Some((_, ascii)) = UNICODE.iter().find(|row| row.0 == first) {
        return (token(ascii, ascii.as_bytes()[0].into()).0, (*ascii).into());
    }
    match operator::symbol_of(text) {
        Some(symbol) => (kind, symbol.into()),
        None if text == "%splice_t" => (kind, "%splice".into()),
        None => (kind, text.into()),
    }
}

/// The length of the white space or comment that starts `text`.
fn blank(text: &str, first: char) -> Option<usize> {
    if first.is_whitespace() {
        return Some(first.len_utf8());
    }
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    let bytes = text.as_bytes();
    let (mut depth, mut offset) = (0, 0);
    while offset < bytes.len() {
        match bytes[offset..] {
            [b'(', b'*', ..] => (depth, offset) = (depth + 1, offset + 2),
            _ if depth == 0 => return None,
            [b'*', b')', ..] if depth == 1 => return Some(offset + 2),
            [b'*', b')', ..] => (depth, offset) = (depth - 1, offset + 2),
            _ => offset += 1,
        }
    }
    None
}

fn span_of(text: &str, accepts: impl Fn(char) -> bool) -> usize {
    text.find(|c| !accepts(c)).unwrap_or(text.len())
}

fn in_identifier(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '\''
}

fn token(text: &str, first: char) -> (TokenKind, usize) {
    if text.starts_with("(*") {
        return (TokenKind::Invalid("this comment never ends"), text.len());
    }
    if let Some(inside) = text.strip_prefix("```") {
        return (
            TokenKind::Block,
            inside.find("```").map_or(text.len(), |end| end + 6),
        );
    }
    match first {
        _ if UNICODE.iter().any(|row| row.0 == first) => (TokenKind::Symbol, first.len_utf8()),
        '"' => string(text),
        '0'..='9' => number(text),
        '\'' => character(text).unwrap_or((TokenKind::Lower, span_of(text, in_identifier))),
        _ if in_identifier(first) => word(text, first),
        _ => symbol(text, first),
    }
}

fn word(text: &str, first: char) -> (TokenKind, usize) {
    let length = span_of(text, in_identifier);
    let kind = match &text[..length] {
        "u" if text[1..].starts_with('#') => return (TokenKind::Symbol, 2),
        "true" => TokenKind::Literal(Literal::Bool(true)),
        "false" => TokenKind::Literal(Literal::Bool(false)),
        word if KEYWORDS.contains(&word) => TokenKind::Keyword,
        _ if first.is_uppercase() => TokenKind::Upper,
        _ => TokenKind::Lower,
    };
    (kind, length)
}

fn symbol(text: &str, first: char) -> (TokenKind, usize) {
    if let Some(mark) = PUNCTUATION.iter().find(|mark| text.starts_with(**mark)) {
        return (TokenKind::Symbol, mark.len());
    }
    let run = match text.strip_prefix("|:") {
        // A colon is part of an operator only after a bar, where it can start no annotation.
        Some(rest) => 2 + span_of(rest, |c| ":.=".contains(c)),
        None => span_of(text, |c| "!$%&*+-<>=?^|~@/\\".contains(c)),
    };
    let run = text[..run].find("//").unwrap_or(run);
    match (first, &text[..run]) {
        (_, "") => (
            TokenKind::Invalid("this character is not F*"),
            first.len_utf8(),
        ),
        ('<' | '$', _) if run == 1 && text[1..].starts_with(':') => (TokenKind::Symbol, 2),
        ('?', _) => (TokenKind::Symbol, 1),
        _ if text[run..].starts_with('.') => (
            TokenKind::Symbol,
            run + span_of(&text[run..], |c| c == '.' || c == '^'),
        ),
        _ => (TokenKind::Symbol, run),
    }
}

fn number(text: &str) -> (TokenKind, usize) {
    let (radix, start) = match text.get(..2) {
        Some("0x" | "0X") => (16, 2),
        Some("0o" | "0O") => (8, 2),
        Some("0b" | "0B") => (2, 2),
        _ => (10, 0),
    };
    let digits = start + span_of(&text[start..], |c| c.is_digit(radix));
    let end = digits + span_of(&text[digits..], in_identifier);
    if let [b'.', b'0'..=b'9', ..] = text.as_bytes()[end..] {
        return (
            TokenKind::Real,
            end + 1 + span_of(&text[end + 1..], in_identifier),
        );
    }
    if digits - start > MOST_DIGITS {
        return (
            TokenKind::Invalid("this number has more than 100,000 digits"),
            end,
        );
    }
    let suffix = SUFFIXES.iter().find(|row| row.0 == &text[digits..end]);
    let kind = match (Integer::parse(&text[start..digits], radix), suffix) {
        (Some(value), None) if digits == end => TokenKind::Literal(Literal::Int(value)),
        (Some(value), Some((_, module))) => TokenKind::MachineInteger(value, module),
        _ => TokenKind::Invalid("this is not a number"),
    };
    (kind, end)
}

/// The character, escaped or not, that starts `text`, and the length of its spelling.
fn unescape(text: &str) -> Option<(char, usize)> {
    let mut characters = text.chars();
    let first = characters.next()?;
    if first != '\\' {
        return Some((first, first.len_utf8()));
    }
    let code = |end| {
        let code = u32::from_str_radix(text.get(2..end)?, 16).ok()?;
        Some((char::from_u32(code)?, end))
    };
    match characters.next()? {
        'n' => Some(('\n', 2)),
        't' => Some(('\t', 2)),
        'r' => Some(('\r', 2)),
        'b' => Some(('\u{8}', 2)),
        '0' => Some(('\0', 2)),
        'x' => code(4),
        'u' => code(6),
        other => Some((other, 1 + other.len_utf8())),
    }
}

fn character(text: &str) -> Option<(TokenKind, usize)> {
    let (value, length) = unescape(&text[1..])?;
    let closed = text[1 + length..].starts_with('\'');
    closed.then_some((TokenKind::Literal(Literal::Char(value)), length + 2))
}

fn string(text: &str) -> (TokenKind, usize) {
    let (mut value, mut offset) = (String::new(), 1);
    while !text[offset..].starts_with('"') {
        let rest = &text[offset..];
        if rest.starts_with("\\\n") || rest.starts_with("\\\r\n") {
            offset += 1 + span_of(&rest[1..], char::is_whitespace);
            continue;
        }
        let Some((next, length)) = unescape(rest) else {
            let line = text.find('\n').unwrap_or(text.len());
            return (
                TokenKind::Invalid("this string never ends, or has a bad escape"),
                line,
            );
        };
        if !rest.starts_with("\r\n") {
            value.push(next);
        }
        offset += length;
    }
    (
        TokenKind::Literal(Literal::String(value.into())),
        offset + 1,
    )
}
