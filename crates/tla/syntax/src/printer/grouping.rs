//! Decides where parentheses are needed.

use super::Writer;
use crate::{Binder, Expr, ExprKind, Fixity, Op, Parsed, Symbol};

/// How an expression's text behaves beside an operator.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// Nothing can split it.
    Closed,
    Operation(&'static Symbol),
    /// It takes in all that follows, as `IF` and `\E` do.
    Open,
}

impl Shape {
    /// Whether it may stand bare as operand number `position` of `parent`.
    pub(super) fn fits_under(self, parent: &Symbol, position: usize) -> bool {
        let child = match self {
            Shape::Closed => return true,
            Shape::Open => return false,
            Shape::Operation(child) => child,
        };
        match (parent.fixity, child.fixity) {
            _ if parent.has_two_ranges() => false,
            _ if child.has_two_ranges() => parent.high < 8,
            // Whatever ends the outer operand must end the inner one, and `--` is one token.
            (Fixity::Prefix, Fixity::Prefix) if child.applied() != "-" => child.low >= parent.low,
            (Fixity::Left, _) if position == 0 && child == parent => true,
            _ => child.binds_tighter_than(parent),
        }
    }
}

impl Writer<'_> {
    /// The symbol and operands of an expression that is printed with an operator symbol.
    pub(super) fn operation<'e>(&self, expr: &'e Expr) -> Option<(&'static Symbol, &'e [Expr])> {
        let (symbol, operands) = match &expr.kind {
            ExprKind::Apply(op, operands) => (Symbol::of(*op)?, operands),
            ExprKind::Call(name, operands) if !operands.is_empty() => {
                (Symbol::named(self.renamed(*name))?, operands)
            }
            _ => return None,
        };
        let fits = match symbol.fixity {
            Fixity::Chain => operands.len() >= 2,
            _ => operands.len() == symbol.arity(),
        };
        fits.then_some((symbol, operands))
    }

    pub(super) fn shape(&self, expr: &Expr) -> Shape {
        let with = |symbol: Option<_>| symbol.map_or(Shape::Closed, Shape::Operation);
        match &expr.kind {
            ExprKind::Int(number) if number.to_i32() == Some(i32::MIN) => {
                with(Symbol::of(Op::Minus))
            }
            ExprKind::Int(number) if *number < 0.into() => with(Symbol::of(Op::Negate)),
            ExprKind::Bind(Binder::Filter | Binder::Map | Binder::Function, ..) => Shape::Closed,
            ExprKind::Apply(Op::If, _)
            | ExprKind::Bind(..)
            | ExprKind::Case(..)
            | ExprKind::Let(..)
            | ExprKind::Lambda(..) => Shape::Open,
            ExprKind::Parsed(parsed) if !matches!(**parsed, Parsed::Path(_)) => Shape::Open,
            _ => match self.operation(expr) {
                Some((symbol, _)) if self.is_bulleted(symbol) => Shape::Open,
                operation => with(operation.map(|(symbol, _)| symbol)),
            },
        }
    }

    /// Whether its text may start `x \in`, which SANY takes for a bound after `{` or `[`.
    pub(super) fn resembles_bound(&self, mut expr: &Expr) -> bool {
        while let Some((symbol, [first, _, ..])) = self.operation(expr) {
            if Some(symbol) == Symbol::of(Op::In) {
                return true;
            }
            if !self.shape(first).fits_under(symbol, 0) {
                return false;
            }
            expr = first;
        }
        false
    }
}
