//! The terms that open with a keyword: `let`, `if`, `match`, `fun`, quantifiers and proofs.

use super::binding_operator::inspecting;
use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::operator::Level;
use crate::*;

impl Parser {
    pub(super) fn clause(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        if keyword == "decreases" && self.mark() == "{" && self.mark_ahead(1) == ":" {
            return self.skip_group().map(|()| ExprKind::Decreases);
        }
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
    pub(super) fn proof(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        let last = if keyword == "calc" { "{" } else { "with" };
        while self.mark() != last {
            if self.at_declaration() && self.peek().indentation == Some(0) {
                return self.expected(&format!("`{last}`"));
            }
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

    pub(super) fn abstraction(&mut self) -> Parsed<ExprKind> {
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

    pub(super) fn conditional(&mut self) -> Parsed<ExprKind> {
        self.advance();
        let operator = self.binding_operator();
        let condition = self.scrutinee()?;
        self.expect("then")?;
        let consequent = self.statement()?;
        let alternative = match self.eat("else") {
            true => self.statement()?,
            false => self.node(consequent.span, ExprKind::Literal(Literal::Unit)),
        };
        Ok(inspecting(operator, condition, |condition| {
            ExprKind::If(condition.into(), consequent.into(), alternative.into())
        }))
    }

    /// `as x returns t`. Elsewhere `as` is a name, as it was in 2019.
    pub(super) fn at_scrutinee_name(&self) -> bool {
        self.peek().text == "as" && self.mark_ahead(2) == "returns"
    }

    fn scrutinee(&mut self) -> Parsed<Expr> {
        let scrutinee = self.with_equals_ending(false, Self::term)?;
        if self.at_scrutinee_name() {
            self.position += 2;
        }
        if self.eat("returns") {
            self.eat("$");
            self.statement()?;
        }
        Ok(scrutinee)
    }

    pub(super) fn selection(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance();
        let operator = self.binding_operator();
        let scrutinee = self.scrutinee()?;
        self.expect("with")?;
        let arms = self.arms()?;
        Ok(match keyword.as_str() {
            "try" => ExprKind::Unsupported("an exception handler"),
            _ => inspecting(operator, scrutinee, |value| {
                ExprKind::Match(value.into(), arms)
            }),
        })
    }

    pub(super) fn arms(&mut self) -> Parsed<Vec<Arm>> {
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

    pub(super) fn local_definition(&mut self) -> Parsed<ExprKind> {
        self.advance();
        if let Some(operator) = self.binding_operator() {
            return self.operator_definition(&operator);
        }
        self.skip_attributes()?;
        self.eat("unfold");
        Ok(if self.eat("open") {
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
        })
    }

    pub(super) fn body_after_in(&mut self) -> Parsed<Box<Expr>> {
        self.expect("in")?;
        Ok(self.term()?.into())
    }
}
