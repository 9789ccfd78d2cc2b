//! Moves over the tokens, keeps to the limits, and words the errors about unexpected tokens.

use gainsay_base::{Diagnostic, Span};

use super::{Parse, Parser};
use crate::lexer::{Kind, Token};
use crate::limits::{MAX_COPIED_NODES, MAX_HEIGHT, MAX_NESTING};
use crate::{Expr, ExprKind, Name};

impl<'a> Parser<'a> {
    /// The token `distance` ahead, whether or not it belongs to the current bulleted item.
    pub(super) fn token(&self, distance: usize) -> Token {
        self.tokens[(self.position + distance).min(self.tokens.len() - 1)]
    }

    pub(super) fn ahead(&self, distance: usize) -> Kind {
        let token = self.token(distance);
        if token.column > self.fence {
            token.kind
        } else {
            Kind::End
        }
    }

    pub(super) fn peek(&self) -> Kind {
        self.ahead(0)
    }

    pub(super) fn at(&self, kind: Kind) -> bool {
        self.peek() == kind
    }

    /// Whether the token `distance` ahead is the symbol with this canonical spelling.
    pub(super) fn symbol_ahead(&self, distance: usize, name: &str) -> bool {
        matches!(self.ahead(distance), Kind::Symbol(symbol) if symbol.name() == name)
    }

    /// The span of the next token.
    pub(super) fn span(&self) -> Span {
        let token = self.token(0);
        Span::new(self.source, token.start as usize..token.end as usize)
    }

    /// The text of the next token.
    pub(super) fn lexeme(&self) -> &'a str {
        &self.text[self.span().range()]
    }

    /// From `start` to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        let end = self.tokens[self.position.saturating_sub(1)].end;
        Span { end, ..start }
    }

    pub(super) fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        let span = self.since(start);
        Expr { kind, span }
    }

    pub(super) fn bump(&mut self) -> Span {
        let span = self.span();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        span
    }

    pub(super) fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    pub(super) fn expect(&mut self, kind: Kind) -> Parse<Span> {
        match self.at(kind) {
            true => Ok(self.bump()),
            false => Err(self.unexpected(&kind.description())),
        }
    }

    pub(super) fn eat_symbol(&mut self, name: &str) -> bool {
        self.symbol_ahead(0, name) && self.eat(self.peek())
    }

    pub(super) fn expect_symbol(&mut self, name: &str) -> Parse<()> {
        match self.eat_symbol(name) {
            true => Ok(()),
            false => Err(self.unexpected(&format!("`{name}`"))),
        }
    }

    /// Takes the token that closes the bracket at `opening`.
    pub(super) fn close(&mut self, opening: Span, closing: Kind) -> Parse<()> {
        if self.eat(closing) {
            return Ok(());
        }
        Err(self.unexpected(&format!(
            "{} to close the `{}` on line {}",
            closing.description(),
            &self.text[opening.range()],
            self.text[..opening.start as usize].matches('\n').count() + 1
        )))
    }

    pub(super) fn identifier(&mut self) -> Parse<(Name, Span)> {
        let name = match self.lexeme() {
            "ℕ" => "Nat",
            "ℤ" => "Int",
            "ℝ" => "Real",
            name => name,
        };
        let span = self.expect(Kind::Identifier)?;
        Ok((Name::from(name), span))
    }

    pub(super) fn name(&mut self) -> Parse<Name> {
        Ok(self.identifier()?.0)
    }

    /// Whether the next token is a name or a keyword.
    pub(super) fn at_word(&self) -> bool {
        let is_keyword = self.lexeme().starts_with(|c: char| c.is_ascii_uppercase());
        self.at(Kind::Identifier) || is_keyword && !self.at(Kind::End)
    }

    /// The name of a field or a module, which may be a keyword.
    pub(super) fn word(&mut self) -> Parse<(Name, Span)> {
        match self.at_word() {
            true => Ok((Name::from(self.lexeme()), self.bump())),
            false => self.identifier(),
        }
    }

    /// One or more items with commas between them.
    pub(super) fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(Kind::Comma) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Every recursion of the parser passes through here.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.nesting >= MAX_NESTING {
            let message = format!("this is nested deeper than the limit of {MAX_NESTING} levels");
            return Err(self.over_limit(message));
        }
        let siblings = std::mem::take(&mut self.height);
        self.nesting += 1;
        let parsed = parse(self)?;
        self.nesting -= 1;
        self.grow()?;
        self.height = self.height.max(siblings);
        Ok(parsed)
    }

    /// Notes that a node was put on top of what was parsed so far.
    pub(super) fn grow(&mut self) -> Parse<()> {
        self.height += 1;
        if self.height > MAX_HEIGHT {
            let message = format!("this chain is longer than the limit of {MAX_HEIGHT} operators");
            return Err(self.over_limit(message));
        }
        Ok(())
    }

    pub(super) fn count_copy(&mut self, original: &Expr) -> Parse<()> {
        original.walk(&mut |_| self.copied_nodes += 1);
        if self.copied_nodes > MAX_COPIED_NODES {
            let message =
                format!("shared bounds expand past the limit of {MAX_COPIED_NODES} nodes");
            return Err(self.over_limit(message));
        }
        Ok(())
    }

    fn over_limit(&self, message: String) -> Diagnostic {
        Diagnostic::error(self.span(), message).with_help("move a part into its own definition")
    }

    pub(super) fn unexpected(&self, expected: &str) -> Diagnostic {
        let token = self.token(0);
        let found = match token.kind {
            Kind::End => "the end of the text".to_owned(),
            Kind::ModuleEnd => "the end of the module".to_owned(),
            Kind::String => "a string".to_owned(),
            _ => format!("`{}`", self.lexeme()),
        };
        let error = Diagnostic::error(self.span(), format!("expected {expected}, found {found}"));
        match token.kind {
            Kind::End | Kind::ModuleEnd => error,
            _ if token.column <= self.fence => error.with_help(format!(
                "this ends the item whose bullet is in column {}; to continue it, indent further",
                self.fence
            )),
            Kind::Defines => error.with_help("`==` defines a name; equality is `=`"),
            Kind::Lambda => error.with_help("a LAMBDA can only be an argument of an operator"),
            _ => error,
        }
    }
}
