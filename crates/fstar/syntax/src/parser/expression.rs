//! Terms above the level of atoms: statements, operators and application.

use gainsay_base::Span;

use super::binding_operator::bind;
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
            let function = match self.advance().as_str() {
                ";;" => Some("bind".into()),
                _ => self
                    .binding_operator()
                    .map(|operator| format!("let{operator}")),
            };
            self.deepen()?;
            let next = match function.and_then(|function| Some((function, parts.pop()?))) {
                Some((function, value)) => {
                    let (kind, span) = (PatternKind::Wildcard, value.span);
                    let bound = bind(&function, value, Pattern { kind, span }, self.term()?);
                    self.node(span, bound)
                }
                None => self.statement()?,
            };
            parts.push(next);
        }
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        Ok(self.node(start, ExprKind::Sequence(parts)))
    }

    fn ends_after_semicolon(&self) -> bool {
        let ends_declaration = self.mark() == ";;" && self.ahead(1).indentation == Some(0);
        ends_declaration
            || self.ahead(1).kind == TokenKind::End
            || matches!(self.mark_ahead(1), ")" | "}" | "end")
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
        if self.eat("<-") {
            let update = assignment(term, self.nested(Self::statement)?);
            term = self.node(start, update);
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
            self.sink()?;
            let kind = self.infix(left, right_level)?;
            left = self.node(start, kind);
        }
        Ok(left)
    }

    fn infix(&mut self, left: Expr, level: Level) -> Parsed<ExprKind> {
        let symbol = self.advance();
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
                let arguments = vec![
                    Argument::explicit(left),
                    Argument::explicit(self.operators(level)?),
                ];
                ExprKind::Apply(function.into(), arguments)
            }
            "->" => ExprKind::Arrow(domain(left, false).into(), self.operators(level)?.into()),
            "|>" => ExprKind::Apply(
                self.operators(level)?.into(),
                vec![Argument::explicit(left)],
            ),
            "<|" => ExprKind::Apply(
                left.into(),
                vec![Argument::explicit(self.operators(level)?)],
            ),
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
        let Some(end) = self.ends[self.position] else {
            return false;
        };
        let after = |&place: &usize| Some(self.ends[place]? + 1);
        std::iter::successors(Some(self.position + 1), after)
            .take_while(|&place| place < end)
            .all(|place| self.tokens[place].mark() != "->")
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
            _ if self.mark_ahead(1) == "<--" => self.arrow_binding()?,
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
            ExprKind::MachineInteger(number, module) if name == "~-" => {
                ExprKind::MachineInteger(-number, module)
            }
            _ => ExprKind::Apply(function.into(), vec![Argument::explicit(value)]),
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
            self.sink()?;
            arguments.push(Argument { value, implicit });
        }
        if arguments.is_empty() {
            return Ok(head);
        }
        Ok(self.node(start, ExprKind::Apply(head.into(), arguments)))
    }
}

/// The parameter that `term` declares when it stands before an arrow.
pub(super) fn domain(term: Expr, implicit: bool) -> Parameter {
    let span = term.span;
    let (kind, annotation) = match term.kind {
        ExprKind::Parenthesized(inner) if matches!(inner.kind, ExprKind::Named(..)) => {
            return domain(*inner, implicit);
        }
        ExprKind::Named(name, base, None) => (PatternKind::Variable(name), *base),
        ExprKind::Named(name, ..) => (PatternKind::Variable(name), term),
        _ => (PatternKind::Wildcard, term),
    };
    Parameter {
        pattern: Pattern { kind, span },
        implicit,
        annotation: Some(annotation),
    }
}

/// `s.[i] <- x` calls an operator that libraries define for pure updates too.
fn assignment(place: Expr, value: Expr) -> ExprKind {
    match place.kind {
        ExprKind::Infix(access, container, index) if access.starts_with('.') => {
            let kind = ExprKind::Name(Path::plain(&format!("{access}<-")));
            let function = Expr {
                kind,
                span: place.span,
            };
            ExprKind::Apply(
                function.into(),
                [*container, *index, value].map(Argument::explicit).into(),
            )
        }
        _ => ExprKind::Unsupported("an assignment"),
    }
}
