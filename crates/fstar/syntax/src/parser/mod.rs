//! A recursive-descent parser. This file holds the token cursor; the grammar is in the others.

mod atom;
mod binding_operator;
mod declaration;
mod expression;
mod keyword;
mod limits;
mod pattern;
mod type_definition;

use gainsay_base::{Diagnostic, SourceId, Sources, Span};

use crate::lexer::{self, Token, TokenKind};
use crate::{Expr, ExprKind, Module, Name, Path};

type Parsed<T> = Result<T, Diagnostic>;

/// Reads a file. Each declaration that cannot be read is in the result, with the reason.
pub fn parse_module(sources: &Sources, source: SourceId) -> Module {
    Parser::new(sources, source).module()
}

pub fn parse_expression(sources: &Sources, source: SourceId) -> Result<Expr, Diagnostic> {
    let mut parser = Parser::new(sources, source);
    let expression = parser.term()?;
    match parser.peek().kind {
        TokenKind::End => Ok(expression),
        _ => parser.expected("the end of the expression"),
    }
}

struct Parser {
    tokens: Vec<Token>,
    /// See [`lexer::group_ends`].
    ends: Vec<Option<usize>>,
    position: usize,
    depth: usize,
    /// The depth of the deepest node that the innermost [`Parser::nested`] rule has read.
    bottom: usize,
    /// How many tokens stand in the tree more than once.
    copied: usize,
    /// Within a result annotation, `=` starts the body.
    equals_ends: bool,
    /// After `x:`, a brace starts a refinement and not a record.
    braces_refine: bool,
    measures: Vec<Span>,
}

impl Parser {
    fn new(sources: &Sources, source: SourceId) -> Parser {
        let tokens = lexer::tokens(source, sources.text(source));
        Parser {
            ends: lexer::group_ends(&tokens),
            tokens,
            position: 0,
            depth: 0,
            bottom: 0,
            copied: 0,
            equals_ends: false,
            braces_refine: false,
            measures: Vec::new(),
        }
    }

    fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> &Token {
        self.ahead(0)
    }

    fn mark_ahead(&self, distance: usize) -> &'static str {
        self.ahead(distance).mark()
    }

    fn mark(&self) -> &'static str {
        self.mark_ahead(0)
    }

    /// Whether no space stands before the token at `distance`.
    fn touches(&self, distance: usize) -> bool {
        let before = self.tokens.get((self.position + distance).wrapping_sub(1));
        before.is_some_and(|before| before.span.end == self.ahead(distance).span.start)
    }

    fn advance(&mut self) -> Name {
        let text = self.peek().text;
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        text
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.mark() == mark;
        if found {
            self.advance();
        }
        found
    }

    fn expect(&mut self, mark: &str) -> Parsed<()> {
        if self.eat(mark) {
            Ok(())
        } else {
            self.expected(&format!("`{mark}`"))
        }
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        let token = self.peek();
        let message = match token.kind {
            TokenKind::Invalid(cause) => cause.to_owned(),
            TokenKind::End => format!("expected {what}, but the text ends"),
            _ => format!("expected {what}, found `{}`", token.text),
        };
        Err(Diagnostic::error(token.span, message))
    }

    fn since(&self, start: Span) -> Span {
        let last = self.tokens[self.position.saturating_sub(1)].span;
        if last.end < start.start {
            start
        } else {
            start.to(last)
        }
    }

    fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr {
            kind,
            span: self.since(start),
        }
    }

    fn with_equals_ending<T>(
        &mut self,
        ends: bool,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.equals_ends, ends);
        let result = rule(self);
        self.equals_ends = outer;
        result
    }

    fn with_braces_refining<T>(
        &mut self,
        refine: bool,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.braces_refine, refine);
        let result = rule(self);
        self.braces_refine = outer;
        result
    }

    /// Items up to and including `close`, with `separator` between them and optionally after.
    fn separated<T>(
        &mut self,
        separator: &str,
        close: &str,
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while self.mark() != close {
            items.push(self.with_equals_ending(false, &item)?);
            if !self.eat(separator) {
                break;
            }
        }
        self.count_items(items.len())?;
        self.expect(close)?;
        Ok(items)
    }

    /// Passes one token, or a bracket with all that it encloses.
    fn skip_group(&mut self) -> Parsed<()> {
        let Some(last) = self.ends[self.position] else {
            return match self.peek().kind {
                TokenKind::End => self.expected("more"),
                _ => Err(Diagnostic::error(
                    self.peek().span,
                    "this bracket is never closed",
                )),
            };
        };
        self.position = last + 1;
        Ok(())
    }

    fn skip_attributes(&mut self) -> Parsed<()> {
        while matches!(self.mark(), "[@" | "[@@" | "[@@@") {
            self.skip_group()?;
        }
        Ok(())
    }

    fn identifier(&mut self, kind: TokenKind) -> Parsed<Name> {
        match kind {
            _ if self.peek().kind == kind => Ok(self.advance()),
            TokenKind::Upper => self.expected("a capitalised name"),
            _ => self.expected("a name"),
        }
    }

    fn path(&mut self) -> Parsed<Path> {
        let is_name = |token: &Token| matches!(token.kind, TokenKind::Lower | TokenKind::Upper);
        let mut modules = Vec::new();
        while self.peek().kind == TokenKind::Upper
            && self.mark_ahead(1) == "."
            && self.touches(1)
            && self.touches(2)
            && is_name(self.ahead(2))
        {
            modules.push(self.advance().as_str());
            self.advance();
        }
        if !is_name(self.peek()) {
            return self.expected("a name");
        }
        let module = (!modules.is_empty()).then(|| modules.join(".").into());
        Ok(Path {
            module,
            name: self.advance(),
        })
    }

    fn module_name(&mut self) -> Parsed<Name> {
        Ok(self.path()?.to_string().into())
    }

    /// Reads an operator in parentheses, such as `( +^ )` or `( .[] )`.
    fn operator_name(&mut self) -> Option<Name> {
        let (name, length) = match [0, 1, 2, 3].map(|distance| self.mark_ahead(distance)) {
            ["(", ".[", "]", "<-"] => (".[]<-".into(), 5),
            ["(", ".(", ")", "<-"] => (".()<-".into(), 5),
            ["(", ".[", "]", ")"] => (".[]".into(), 4),
            ["(", ".(", ")", ")"] => (".()".into(), 4),
            ["(", word @ ("let" | "and"), symbol, ")"] => (format!("{word}{symbol}").into(), 4),
            ["(", word @ ("let" | "and"), "?", symbol] if self.mark_ahead(4) == ")" => {
                (format!("{word}?{symbol}").into(), 5)
            }
            ["(", symbol, ")", _]
                if self.ahead(1).kind == TokenKind::Symbol && !"()".contains(symbol) =>
            {
                (symbol.into(), 3)
            }
            _ => return None,
        };
        self.position = (self.position + length).min(self.tokens.len() - 1);
        Some(name)
    }
}
