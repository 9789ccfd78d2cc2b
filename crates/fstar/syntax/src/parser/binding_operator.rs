//! `let?` and its kin, which are read as the calls that they stand for.

use gainsay_base::Span;

use super::pattern::{constructed, unannotated};
use super::{Parsed, Parser};
use crate::lexer::TokenKind;
use crate::*;

impl Parser {
    /// The operator that follows `let`, `and`, `match`, `if` or `;` with no space between.
    pub(super) fn binding_operator(&mut self) -> Option<String> {
        const SYMBOLS: [char; 11] = ['?', '!', '*', '+', '@', '^', '%', '$', '>', '<', '&'];
        let mut operator = String::new();
        while self.peek().kind == TokenKind::Symbol
            && self.touches(0)
            && (self.mark().starts_with(SYMBOLS) || self.mark() == "::")
        {
            operator += &self.advance();
        }
        (!operator.is_empty()).then_some(operator)
    }

    /// `p = a and? q = b in body`, after `let?`.
    pub(super) fn operator_definition(&mut self, operator: &str) -> Parsed<ExprKind> {
        let (mut pattern, mut value) = self.bound_pattern()?;
        while self.eat("and") {
            self.sink()?;
            let Some(product) = self.binding_operator() else {
                return self.expected("an operator after `and`");
            };
            let (next_pattern, next) = self.bound_pattern()?;
            let span = value.span.to(next.span);
            pattern = constructed("Mktuple2", vec![pattern, next_pattern], span);
            let kind = call(&format!("and{product}"), [value, next]);
            value = Expr { kind, span };
        }
        let body = *self.body_after_in()?;
        Ok(bind(&format!("let{operator}"), value, pattern, body))
    }

    /// `x` alone is short for `x = x`.
    fn bound_pattern(&mut self) -> Parsed<(Pattern, Expr)> {
        let pattern = self.pattern()?;
        if self.eat(":") {
            self.annotation()?;
        }
        let value = match pattern.kind {
            PatternKind::Variable(name) if self.mark() != "=" => variable(&name, pattern.span),
            _ => {
                self.expect("=")?;
                self.with_equals_ending(false, Self::term)?
            }
        };
        Ok((pattern, value))
    }

    /// `x <-- value; rest`, which before 2022 called whatever `bind` was in scope.
    pub(super) fn arrow_binding(&mut self) -> Parsed<ExprKind> {
        let pattern = self.pattern()?;
        self.expect("<--")?;
        let value = self.nested(Self::statement)?;
        self.expect(";")?;
        Ok(bind("bind", value, pattern, self.nested(Self::term)?))
    }
}

fn variable(name: &str, span: Span) -> Expr {
    let kind = ExprKind::Name(Path::plain(name));
    Expr { kind, span }
}

fn call(function: &str, operands: [Expr; 2]) -> ExprKind {
    let function = variable(function, operands[0].span);
    ExprKind::Apply(function.into(), operands.map(Argument::explicit).into())
}

/// `function value (fun pattern -> body)`.
pub(super) fn bind(function: &str, value: Expr, pattern: Pattern, body: Expr) -> ExprKind {
    let span = pattern.span.to(body.span);
    let kind = ExprKind::Fun(vec![unannotated(pattern)], body.into());
    call(function, [value, Expr { kind, span }])
}

/// An `if` or a `match` on `value`, or with an operator on what `value` yields.
pub(super) fn inspecting(
    operator: Option<String>,
    value: Expr,
    form: impl FnOnce(Expr) -> ExprKind,
) -> ExprKind {
    // No source can spell this name, so it captures nothing.
    const NAME: &str = "bound value";
    let Some(operator) = operator else {
        return form(value);
    };
    let span = value.span;
    let pattern = Pattern {
        kind: PatternKind::Variable(NAME.into()),
        span,
    };
    let body = Expr {
        kind: form(variable(NAME, span)),
        span,
    };
    bind(&format!("let{operator}"), value, pattern, body)
}
