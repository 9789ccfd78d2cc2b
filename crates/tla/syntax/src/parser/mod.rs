//! A recursive-descent parser. It stops at the first error, as what follows one is guesswork.

mod bracket;
mod cursor;
mod definition;
mod keyword;
mod module;
mod operation;
mod primary;
mod proof;

use gainsay_base::{Diagnostic, SourceId, Sources, Span};

use crate::lexer::{self, Kind, Token};
use crate::limits::MAX_SOURCE_BYTES;
use crate::{Annotation, Expr, Module, Symbol};

/// Parses the first module of a text.
pub fn parse_module(sources: &Sources, source: SourceId) -> Result<Module, Diagnostic> {
    let text = within_size_limit(sources, source)?;
    Parser::new(source, text, lexer::module_tokens(source, text)?).module()
}

/// Parses a text that is one expression.
pub fn parse_expression(sources: &Sources, source: SourceId) -> Result<Expr, Diagnostic> {
    let text = within_size_limit(sources, source)?;
    let mut parser = Parser::new(source, text, lexer::expression_tokens(source, text)?);
    let expr = parser.expression()?;
    match parser.peek() {
        Kind::End => Ok(expr),
        _ => Err(parser.unexpected("an operator or the end of the expression")),
    }
}

fn within_size_limit(sources: &Sources, source: SourceId) -> Parse<&str> {
    let text = sources.text(source);
    if text.len() > MAX_SOURCE_BYTES {
        let (name, limit) = (sources.name(source), MAX_SOURCE_BYTES >> 20);
        let message = format!("{name} is larger than the limit of {limit} MiB");
        return Err(Diagnostic::error(Span::NONE, message));
    }
    Ok(text)
}

type Parse<T> = Result<T, Diagnostic>;

struct Parser<'a> {
    source: SourceId,
    text: &'a str,
    /// The last is [`Kind::End`], and is never passed.
    tokens: Vec<Token>,
    position: usize,
    /// The column of the innermost bullet, or 0. A token at or left of it ends that item.
    fence: u32,
    nesting: usize,
    /// The height of the tallest tree built so far at this level of nesting.
    height: usize,
    copied_nodes: usize,
    /// The operator read last, unless that was a function application.
    last_operator: Option<&'static Symbol>,
    in_proof: bool,
    type_aliases: Vec<Annotation>,
}

impl<'a> Parser<'a> {
    fn new(source: SourceId, text: &'a str, tokens: Vec<Token>) -> Self {
        Parser {
            source,
            text,
            tokens,
            position: 0,
            fence: 0,
            nesting: 0,
            height: 0,
            copied_nodes: 0,
            last_operator: None,
            in_proof: false,
            type_aliases: Vec::new(),
        }
    }
}
