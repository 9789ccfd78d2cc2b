//! Patterns, and the parameters of functions, types and quantifiers.

use gainsay_base::Span;

use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::operator::Level;
use crate::*;

impl Parser {
    pub(super) fn at_parameter(&self) -> bool {
        match self.peek().kind {
            TokenKind::Keyword | TokenKind::Symbol => {
                matches!(
                    self.mark(),
                    "_" | "(" | "[" | "{" | "(|" | "{|" | "[|" | "#" | "$" | "-"
                )
            }
            TokenKind::End | TokenKind::Block | TokenKind::Invalid(_) => false,
            _ => true,
        }
    }

    /// Passes `#` or `$` and what decorates them, and says whether the binder is implicit.
    pub(super) fn qualifier(&mut self) -> Parsed<bool> {
        let implicit = self.eat("#");
        if implicit && self.mark() == "[" {
            self.skip_group()?;
        }
        self.eat("$");
        self.skip_attributes()?;
        Ok(implicit)
    }

    /// With `bare_annotation`, `x:t` needs no parentheses, as after `forall`.
    pub(super) fn parameters(&mut self, bare_annotation: bool) -> Parsed<Vec<Parameter>> {
        let mut parameters = Vec::new();
        while self.at_parameter() {
            self.deepen()?;
            if matches!(self.mark(), "{|" | "[|") {
                let start = self.peek().span;
                let close = if self.advance() == "{|" { "|}" } else { "|]" };
                let class = self.operators(Level::Arrow)?;
                self.expect(close)?;
                parameters.push(super::expression::domain(
                    self.node(start, class.kind),
                    true,
                ));
            } else if self.at_annotated_names() {
                self.advance();
                parameters.extend(self.annotated_names()?);
            } else {
                let implicit = self.qualifier()?;
                let mut parameter = Parameter {
                    implicit,
                    ..self.atomic_pattern()?
                };
                if bare_annotation && self.eat(":") {
                    let base = self.with_braces_refining(true, Self::application)?;
                    let formula = self.refinement()?;
                    parameter.annotation = Some(refined(&parameter.pattern, base, formula));
                }
                parameters.push(parameter);
            }
        }
        Ok(parameters)
    }

    /// Whether `(x #y z : ...` follows.
    fn at_annotated_names(&self) -> bool {
        let part_of_name = |&distance: &usize| {
            self.ahead(distance).kind == TokenKind::Lower
                || matches!(self.mark_ahead(distance), "_" | "#" | "$")
        };
        if self.mark() != "(" {
            return false;
        }
        let count = (1..).take_while(part_of_name).count();
        count > 0 && matches!(self.mark_ahead(count + 1), ":" | "[" | "[@@@")
    }

    fn parameter_type(&mut self) -> Parsed<Expr> {
        let ty = |parser: &mut Self| parser.operators(Level::Iff);
        self.with_equals_ending(false, |parser| parser.with_braces_refining(true, ty))
    }

    fn annotated_names(&mut self) -> Parsed<Vec<Parameter>> {
        let mut parameters = Vec::new();
        while !self.eat(":") {
            self.deepen()?;
            let implicit = self.qualifier()?;
            parameters.push(Parameter {
                implicit,
                ..self.atomic_pattern()?
            });
        }
        let before = self.weight();
        let base = self.parameter_type()?;
        self.count_copies((self.weight() - before) * parameters.len().saturating_sub(1))?;
        let formula = self.refinement()?;
        self.expect(")")?;
        // A refinement after several names may mention them all, so it belongs to the last.
        if let Some((last, others)) = parameters.split_last_mut() {
            for other in others {
                other.annotation = Some(base.clone());
            }
            last.annotation = Some(refined(&last.pattern, base, formula));
        }
        Ok(parameters)
    }

    pub(super) fn alternatives(&mut self) -> Parsed<Pattern> {
        let start = self.peek().span;
        let mut alternatives = vec![self.pattern()?];
        while self.eat("|") {
            alternatives.push(self.pattern()?);
        }
        if alternatives.len() == 1 {
            return Ok(alternatives.remove(0));
        }
        Ok(Pattern {
            kind: PatternKind::Or(alternatives),
            span: self.since(start),
        })
    }

    pub(super) fn pattern(&mut self) -> Parsed<Pattern> {
        let start = self.peek().span;
        let mut items = vec![self.nested(Self::list_pattern)?];
        while self.eat(",") {
            items.push(self.nested(Self::list_pattern)?);
        }
        if items.len() == 1 {
            return Ok(items.remove(0).pattern);
        }
        Ok(with_fields(
            &format!("Mktuple{}", items.len()),
            items,
            self.since(start),
        ))
    }

    fn list_pattern(&mut self) -> Parsed<Parameter> {
        let start = self.peek().span;
        let head = if self.peek().kind == TokenKind::Upper {
            let kind = PatternKind::Constructor(self.path()?, self.parameters(false)?);
            unannotated(Pattern {
                kind,
                span: self.since(start),
            })
        } else {
            self.atomic_pattern()?
        };
        if !self.eat("::") {
            return Ok(head);
        }
        let tail = self.nested(Self::list_pattern)?;
        Ok(unannotated(with_fields(
            "Cons",
            vec![head, tail],
            self.since(start),
        )))
    }

    fn atomic_pattern(&mut self) -> Parsed<Parameter> {
        let start = self.peek().span;
        if self.mark() == "(" && self.mark_ahead(1) != ")" {
            return self.nested(Self::parenthesized_pattern);
        }
        let kind = match self.peek().kind {
            TokenKind::Upper => PatternKind::Constructor(self.path()?, Vec::new()),
            TokenKind::Symbol => self.nested(Self::bracketed_pattern)?,
            _ => self.single_token_pattern()?,
        };
        Ok(unannotated(Pattern {
            kind,
            span: self.since(start),
        }))
    }

    fn single_token_pattern(&mut self) -> Parsed<PatternKind> {
        let kind = match self.peek().kind.clone() {
            TokenKind::Lower => PatternKind::Variable(self.peek().text),
            TokenKind::Literal(literal) => PatternKind::Literal(literal),
            TokenKind::MachineInteger(value, module) => PatternKind::MachineInteger(value, module),
            _ if self.mark() == "_" => PatternKind::Wildcard,
            _ => return self.expected("a pattern"),
        };
        self.advance();
        Ok(kind)
    }

    fn parenthesized_pattern(&mut self) -> Parsed<Parameter> {
        let span = self.peek().span;
        if let Some(name) = self.operator_name() {
            return Ok(unannotated(Pattern {
                kind: PatternKind::Variable(name),
                span,
            }));
        }
        self.advance();
        let implicit = self.qualifier()?;
        let pattern = self.alternatives()?;
        let mut annotation = None;
        if self.eat(":") {
            let base = self.parameter_type()?;
            annotation = Some(refined(&pattern, base, self.refinement()?));
        }
        self.expect(")")?;
        Ok(Parameter {
            pattern,
            implicit,
            annotation,
        })
    }

    fn bracketed_pattern(&mut self) -> Parsed<PatternKind> {
        let span = self.peek().span;
        if !matches!(self.mark(), "(" | "[" | "(|" | "{" | "-") {
            return self.expected("a pattern");
        }
        Ok(match self.advance().as_str() {
            "(" => {
                self.advance();
                PatternKind::Literal(Literal::Unit)
            }
            "[" => {
                let mut list = constructed("Nil", Vec::new(), span);
                for item in self.separated(";", "]", Self::pattern)?.into_iter().rev() {
                    self.sink()?;
                    list = constructed("Cons", vec![item, list], span);
                }
                list.kind
            }
            "(|" => {
                let items = self.separated(",", "|)", Self::list_pattern)?;
                with_fields(&format!("Mkdtuple{}", items.len()), items, span).kind
            }
            "{" => PatternKind::Record(self.separated(";", "}", Self::field_pattern)?),
            _ => match self.single_token_pattern()? {
                PatternKind::Literal(Literal::Int(value)) => {
                    PatternKind::Literal(Literal::Int(-&value))
                }
                PatternKind::MachineInteger(value, module) => {
                    PatternKind::MachineInteger(-&value, module)
                }
                _ => return self.expected("a number after `-`"),
            },
        })
    }

    fn field_pattern(&mut self) -> Parsed<(Path, Pattern)> {
        let span = self.peek().span;
        let field = self.path()?;
        let pattern = match self.eat("=") {
            true => self.pattern()?,
            false => Pattern {
                kind: PatternKind::Variable(field.name),
                span,
            },
        };
        Ok((field, pattern))
    }
}

pub(super) fn unannotated(pattern: Pattern) -> Parameter {
    Parameter {
        pattern,
        implicit: false,
        annotation: None,
    }
}

pub(super) fn constructed(name: &str, fields: Vec<Pattern>, span: Span) -> Pattern {
    with_fields(name, fields.into_iter().map(unannotated).collect(), span)
}

fn with_fields(name: &str, fields: Vec<Parameter>, span: Span) -> Pattern {
    Pattern {
        kind: PatternKind::Constructor(Path::within("Prims", name), fields),
        span,
    }
}

fn refined(pattern: &Pattern, base: Expr, formula: Option<Expr>) -> Expr {
    let Some(formula) = formula else { return base };
    let name = match pattern.kind {
        PatternKind::Variable(name) => name,
        _ => "_".into(),
    };
    let span = base.span.to(formula.span);
    Expr {
        kind: ExprKind::Named(name, base.into(), Some(formula.into())),
        span,
    }
}
