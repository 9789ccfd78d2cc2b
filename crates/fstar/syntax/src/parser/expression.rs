//! Terms above the level of atoms: keyword forms, operators and application.

use gainsay_base::Span;

use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::operator::{self, Level};
use crate::*;

impl Parser {
    pub(super) fn term(&mut self) -> Parsed<Expr> {
        let depth = self.depth;
        let term = self.statements();
        self.depth = depth;
        term
    }

    fn statements(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let mut parts = vec![self.statement()?];
        while matches!(self.mark(), ";" | ";;") && !self.ends_after_semicolon() {
            self.advance();
            self.deepen()?;
            parts.push(self.statement()?);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        Ok(self.node(start, ExprKind::Sequence(parts)))
    }

    fn ends_after_semicolon(&self) -> bool {
        self.ahead(1).kind == TokenKind::End || matches!(self.mark_ahead(1), ")" | "}" | "end")
    }

    /// A term with no `;` at its top.
    pub(super) fn statement(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let mut term = self.operators(Level::Iff)?;
        if self.eat("<:") || self.eat("$:") {
            let annotation = self.operators(Level::Iff)?;
            term = self.node(start, ExprKind::Ascribe(term.into(), annotation.into()));
        }
        if self.eat("by") {
            self.operators(Level::Iff)?;
        }
        if self.eat("<-") || self.eat("<--") {
            self.nested(Self::statement)?;
            term = self.node(
                start,
                ExprKind::Unsupported("an assignment or a monadic bind"),
            );
        }
        Ok(term)
    }

    /// A type that the `=` of a definition may follow.
    pub(super) fn annotation(&mut self) -> Parsed<Expr> {
        self.with_equals_ending(true, Self::statement)
    }

    pub(super) fn operators(&mut self, loosest: Level) -> Parsed<Expr> {
        self.nested(|parser| parser.operator_chain(loosest))
    }

    fn operator_chain(&mut self, loosest: Level) -> Parsed<Expr> {
        let start = self.peek().span;
        if loosest <= Level::Arrow && self.at_marked_binder() {
            return self.marked_arrow(start);
        }
        let mut left = self.operand()?;
        while let Some((level, right_level)) = operator::infix(self.mark()) {
            if level < loosest || (self.equals_ends && self.mark() == "=") {
                break;
            }
            self.deepen()?;
            let kind = self.infix(left, right_level)?;
            left = self.node(start, kind);
        }
        Ok(left)
    }

    fn infix(&mut self, left: Expr, level: Level) -> Parsed<ExprKind> {
        let symbol = self.advance();
        let explicit = |value| Argument {
            value,
            implicit: false,
        };
        Ok(match symbol.as_str() {
            "," => {
                let mut items = vec![left, self.operators(level)?];
                while self.eat(",") {
                    items.push(self.operators(level)?);
                }
                ExprKind::Tuple(items)
            }
            "`" => {
                let function = self.operators(Level::Power)?;
                self.expect("`")?;
                let arguments = vec![explicit(left), explicit(self.operators(level)?)];
                ExprKind::Apply(function.into(), arguments)
            }
            "->" => ExprKind::Arrow(domain(left, false).into(), self.operators(level)?.into()),
            "|>" => ExprKind::Apply(self.operators(level)?.into(), vec![explicit(left)]),
            "<|" => ExprKind::Apply(left.into(), vec![explicit(self.operators(level)?)]),
            _ => ExprKind::Infix(symbol, left.into(), self.operators(level)?.into()),
        })
    }

    fn at_marked_binder(&self) -> bool {
        match self.mark() {
            "#" | "$" | "{|" => true,
            "(" => matches!(self.mark_ahead(1), "#" | "$") && self.closed_before_arrow(),
            _ => false,
        }
    }

    /// Tells `(#a:t) -> u` from `(#a:t -> u)`.
    fn closed_before_arrow(&self) -> bool {
        let mut open = 0;
        for distance in 0..self.tokens.len() - self.position {
            match self.mark_ahead(distance) {
                "(" | "{" | ".(" => open += 1,
                ")" | "}" if open == 1 => return true,
                ")" | "}" => open -= 1,
                "->" if open == 1 => return false,
                _ => {}
            }
        }
        false
    }

    fn marked_arrow(&mut self, start: Span) -> Parsed<Expr> {
        let close = match self.mark() {
            "(" => Some(")"),
            "{|" => Some("|}"),
            _ => None,
        };
        if close.is_some() {
            self.advance();
        }
        let implicit = self.qualifier()? || close == Some("|}");
        let binder = self.operators(Level::Disjunction)?;
        if let Some(close) = close {
            self.expect(close)?;
        }
        self.expect("->")?;
        let result = self.operators(Level::Arrow)?;
        Ok(self.node(
            start,
            ExprKind::Arrow(domain(binder, implicit).into(), result.into()),
        ))
    }

    fn operand(&mut self) -> Parsed<Expr> {
        self.skip_attributes()?;
        let start = self.peek().span;
        let kind = match self.mark() {
            "let" => self.local_definition()?,
            "if" => self.conditional()?,
            "match" | "try" => self.selection()?,
            "fun" | "forall" | "exists" => self.abstraction()?,
            "function" => {
                self.advance();
                ExprKind::Function(self.arms()?)
            }
            "requires" | "ensures" | "decreases" => self.clause()?,
            "calc" | "introduce" | "eliminate" => self.proof()?,
            "-" => self.prefix("~-", Level::Cons)?,
            symbol if symbol.starts_with('~') => self.prefix(symbol, Level::Application)?,
            _ if self.at_named_type() => self.named_type()?,
            _ => return self.application(),
        };
        Ok(self.node(start, kind))
    }

    fn prefix(&mut self, name: &str, level: Level) -> Parsed<ExprKind> {
        let start = self.peek().span;
        self.advance();
        let function = self.node(start, ExprKind::Name(Path::plain(name)));
        let value = self.operators(level)?;
        Ok(match &value.kind {
            ExprKind::Literal(Literal::Int(number)) if name == "~-" => {
                ExprKind::Literal(Literal::Int(-number))
            }
            _ => ExprKind::Apply(
                function.into(),
                vec![Argument {
                    value,
                    implicit: false,
                }],
            ),
        })
    }

    fn at_named_type(&self) -> bool {
        (self.peek().kind == TokenKind::Lower || self.mark() == "_") && self.mark_ahead(1) == ":"
    }

    fn named_type(&mut self) -> Parsed<ExprKind> {
        let name = self.advance();
        self.advance();
        let base = self.with_braces_refining(true, Self::application)?;
        Ok(ExprKind::Named(
            name,
            base.into(),
            self.refinement()?.map(Box::new),
        ))
    }

    pub(super) fn refinement(&mut self) -> Parsed<Option<Expr>> {
        if !self.eat("{") {
            return Ok(None);
        }
        let formula = self.with_equals_ending(false, |parser| {
            parser.with_braces_refining(false, Self::term)
        })?;
        self.expect("}")?;
        Ok(Some(formula))
    }

    pub(super) fn application(&mut self) -> Parsed<Expr> {
        let start = self.peek().span;
        let head = match self.eat("assume") {
            true => self.node(start, ExprKind::Name(Path::plain("op_Assume"))),
            false => self.atom()?,
        };
        let mut arguments = Vec::new();
        loop {
            if self.eat("u#") {
                self.skip_group()?;
                continue;
            }
            let implicit = self.eat("#");
            let value = match self.mark() {
                "fun" => self.operand()?,
                _ if implicit || self.at_argument() => self.atom()?,
                _ => break,
            };
            arguments.push(Argument { value, implicit });
        }
        if arguments.is_empty() {
            return Ok(head);
        }
        Ok(self.node(start, ExprKind::Apply(head.into(), arguments)))
    }

    fn clause(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        let formula = self.operators(Level::Iff)?;
        Ok(match keyword.as_str() {
            "requires" => ExprKind::Requires(formula.into()),
            "ensures" => ExprKind::Ensures(formula.into()),
            _ => {
                self.measures.push(formula.span);
                ExprKind::Decreases
            }
        })
    }

    /// Passes a structured proof, whose statement and steps nothing here needs.
    fn proof(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        let last = if keyword == "calc" { "{" } else { "with" };
        while self.mark() != last {
            self.skip_group()?;
        }
        if keyword == "calc" {
            self.skip_group()?;
            return Ok(ExprKind::Proof);
        }
        while self.eat("with")
            || (self.mark() == "and" && self.peek().indentation != Some(0) && self.eat("and"))
        {
            let names = (0..).take_while(|&distance| {
                self.ahead(distance).kind == TokenKind::Lower || self.mark_ahead(distance) == "_"
            });
            let count = names.count();
            if self.mark_ahead(count) == "." && !self.touches(count + 1) {
                self.position += count + 1;
            }
            self.statement()?;
        }
        Ok(ExprKind::Proof)
    }

    fn abstraction(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        let decorated = self.eat("*") || self.eat("+");
        let parameters = self.parameters(keyword != "fun")?;
        if parameters.is_empty() {
            return self.expected("a variable");
        }
        if keyword == "fun" {
            if self.eat(":") {
                self.operators(Level::Disjunction)?;
            }
            self.expect("->")?;
            return Ok(ExprKind::Fun(parameters, self.term()?.into()));
        }
        // In `forall x.(p x)` the lexer sees an array access.
        if self.mark() == ".(" {
            self.tokens[self.position].text = "(".into();
            self.tokens[self.position].span.start += 1;
        } else {
            self.expect(".")?;
        }
        if self.mark() == "{:pattern" || (self.mark() == "{" && self.mark_ahead(1) == ":") {
            self.skip_group()?;
        }
        let body = self.statement()?.into();
        Ok(match keyword.as_str() {
            _ if decorated => ExprKind::Unsupported("a separation-logic quantifier"),
            "forall" => ExprKind::Quantified(Quantifier::Forall, parameters, body),
            _ => ExprKind::Quantified(Quantifier::Exists, parameters, body),
        })
    }

    /// Passes the operator of `let?`, `match!` and their kin, and says whether there was one.
    fn binding_operator(&mut self) -> bool {
        let found = self.peek().kind == TokenKind::Symbol
            && self.touches(0)
            && self
                .mark()
                .starts_with(['?', '!', '*', '+', '@', '^', '%', '$', '>', '<', '&']);
        if found {
            self.advance();
        }
        found
    }

    fn conditional(&mut self) -> Parsed<ExprKind> {
        self.advance();
        let monadic = self.binding_operator();
        let condition = self.scrutinee()?;
        self.expect("then")?;
        let consequent = self.statement()?;
        let alternative = match self.eat("else") {
            true => self.statement()?,
            false => self.node(consequent.span, ExprKind::Literal(Literal::Unit)),
        };
        if monadic {
            return Ok(ExprKind::Unsupported("a binding operator"));
        }
        Ok(ExprKind::If(
            condition.into(),
            consequent.into(),
            alternative.into(),
        ))
    }

    fn scrutinee(&mut self) -> Parsed<Expr> {
        let scrutinee = self.with_equals_ending(false, Self::term)?;
        if self.eat("returns") {
            self.statement()?;
        }
        Ok(scrutinee)
    }

    fn selection(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        let monadic = self.binding_operator();
        let scrutinee = self.scrutinee()?;
        self.expect("with")?;
        let arms = self.arms()?;
        Ok(match keyword.as_str() {
            "try" => ExprKind::Unsupported("an exception handler"),
            _ if monadic => ExprKind::Unsupported("a binding operator"),
            _ => ExprKind::Match(scrutinee.into(), arms),
        })
    }

    fn arms(&mut self) -> Parsed<Vec<Arm>> {
        let mut arms = Vec::new();
        while self.eat("|") || (arms.is_empty() && self.at_parameter()) {
            let pattern = self.alternatives()?;
            let guard = match self.eat("when") {
                true => Some(self.operators(Level::Disjunction)?),
                false => None,
            };
            self.expect("->")?;
            arms.push(Arm {
                pattern,
                guard,
                body: self.term()?,
            });
        }
        Ok(arms)
    }

    fn local_definition(&mut self) -> Parsed<ExprKind> {
        self.advance();
        let monadic = self.binding_operator();
        self.skip_attributes()?;
        self.eat("unfold");
        let kind = if self.eat("open") {
            ExprKind::Open(self.module_name()?, self.body_after_in()?)
        } else if self.at_binding() {
            ExprKind::Let(self.bindings()?.into(), self.body_after_in()?)
        } else {
            let pattern = self.pattern()?;
            if self.eat(":") {
                self.annotation()?;
            }
            self.expect("=")?;
            let value = self.with_equals_ending(false, Self::term)?;
            ExprKind::Destructure(pattern.into(), value.into(), self.body_after_in()?)
        };
        Ok(if monadic {
            ExprKind::Unsupported("a binding operator")
        } else {
            kind
        })
    }

    fn body_after_in(&mut self) -> Parsed<Box<Expr>> {
        self.expect("in")?;
        Ok(self.term()?.into())
    }
}

/// The parameter that `term` declares when it stands before an arrow.
pub(super) fn domain(term: Expr, implicit: bool) -> Parameter {
    let (kind, annotation) = match term.kind {
        ExprKind::Parenthesized(inner) if matches!(inner.kind, ExprKind::Named(..)) => {
            return domain(*inner, implicit);
        }
        ExprKind::Named(name, base, None) => (PatternKind::Variable(name), *base),
        ExprKind::Named(name, ..) => (PatternKind::Variable(name), term.clone()),
        _ => (PatternKind::Wildcard, term.clone()),
    };
    Parameter {
        pattern: Pattern {
            kind,
            span: term.span,
        },
        implicit,
        annotation: Some(annotation),
    }
}
