//! What stands within `{ }`, `[ ]` and `<< >>`, and the subscripts of actions.

use gainsay_base::{Diagnostic, Span};

use super::{Parse, Parser};
use crate::lexer::Kind;
use crate::{Accessor, Binder, Expr, ExprKind, Name, Op, Parsed, Pattern, Update};

impl Parser<'_> {
    pub(super) fn braces(&mut self) -> Parse<ExprKind> {
        let opening = self.bump();
        let kind = match self.peek() {
            Kind::CloseBrace => ExprKind::Apply(Op::SetOf, Vec::new()),
            _ if self.at_bound() => self.filter()?,
            _ => self.map_or_elements()?,
        };
        self.close(opening, Kind::CloseBrace)?;
        Ok(kind)
    }

    /// `x \in S : p`. Without the colon it is an element, and as in SANY all of `S /\ p` in
    /// `{x \in S /\ p}` is the set.
    fn filter(&mut self) -> Parse<ExprKind> {
        let mut bound = self.maybe_bound()?;
        if bound.set.is_none() {
            let help = r"to list the formula `x \in S` in a set, put it in parentheses";
            return Err(self.unexpected(r"`\in`").with_help(help));
        }
        if self.eat(Kind::Colon) {
            let body = Box::new(self.expression()?);
            return Ok(ExprKind::Bind(Binder::Filter, vec![bound], body));
        }
        let name = |&name| Expr {
            span: bound.span,
            ..Expr::name(name)
        };
        let names: Vec<Expr> = bound.pattern.names().iter().map(name).collect();
        let mut operands = match bound.pattern {
            Pattern::Name(_) => names,
            Pattern::Tuple(_) => {
                vec![self.finish(bound.span, ExprKind::Apply(Op::TupleOf, names))]
            }
        };
        operands.extend(bound.set.take());
        let first = self.finish(bound.span, ExprKind::Call(Op::In.name().into(), operands));
        self.elements(first)
    }

    fn map_or_elements(&mut self) -> Parse<ExprKind> {
        let start = self.span();
        let first = self.expression()?;
        if !self.eat(Kind::Colon) {
            return self.elements(first);
        }
        if matches!(&first.kind, ExprKind::Call(name, _) if *name == Op::In.name())
            && first.span.start == start.start
        {
            let message = r"only a name or a tuple of names can be bound by `\in`";
            let help = "to collect the values of this formula, put it in parentheses";
            return Err(Diagnostic::error(first.span, message).with_help(help));
        }
        Ok(ExprKind::Bind(Binder::Map, self.bounds()?, Box::new(first)))
    }

    fn elements(&mut self, first: Expr) -> Parse<ExprKind> {
        let mut elements = vec![first];
        while self.eat(Kind::Comma) {
            elements.push(self.expression()?);
        }
        Ok(ExprKind::Apply(Op::SetOf, elements))
    }

    pub(super) fn brackets(&mut self) -> Parse<ExprKind> {
        let opening = self.bump();
        let kind = if self.at_bound() {
            let bounds = self.bounds()?;
            self.expect(Kind::MapsTo)?;
            ExprKind::Bind(Binder::Function, bounds, Box::new(self.expression()?))
        } else if self.at_word() && self.ahead(1) == Kind::MapsTo {
            ExprKind::Record(self.fields(Kind::MapsTo)?)
        } else if self.at(Kind::Identifier) && self.ahead(1) == Kind::Colon {
            ExprKind::RecordSet(self.fields(Kind::Colon)?)
        } else {
            let first = self.expression()?;
            if self.eat(Kind::CloseBracketSubscript) {
                return Ok(ExprKind::Apply(Op::Stutter, vec![first, self.subscript()?]));
            }
            self.function_set_or_except(first)?
        };
        self.close(opening, Kind::CloseBracket)?;
        Ok(kind)
    }

    fn function_set_or_except(&mut self, first: Expr) -> Parse<ExprKind> {
        if self.eat(Kind::To) {
            let operands = vec![first, self.expression()?];
            Ok(ExprKind::Apply(Op::FunctionSet, operands))
        } else if self.eat(Kind::Except) {
            Ok(ExprKind::Except(Box::new(first), self.list(Self::update)?))
        } else {
            Err(self.unexpected("`->`, `EXCEPT` or `]_`"))
        }
    }

    fn fields(&mut self, separator: Kind) -> Parse<Vec<(Name, Expr)>> {
        // SANY lets only the first field be a keyword.
        let mut first = Some(self.word()?.0);
        self.list(|parser| {
            let field = first.take().map_or_else(|| parser.name(), Ok)?;
            parser.expect(separator)?;
            Ok((field, parser.expression()?))
        })
    }

    fn update(&mut self) -> Parse<Update> {
        self.expect(Kind::Bang)?;
        let mut path = Vec::new();
        loop {
            if self.eat(Kind::Dot) {
                path.push(Accessor::Field(self.word()?.0));
            } else if self.at(Kind::OpenBracket) {
                path.push(Accessor::Index(self.index()?));
            } else if path.is_empty() {
                return Err(self.unexpected("`[` or `.`"));
            } else {
                self.expect_symbol("=")?;
                let value = self.expression()?;
                return Ok(Update { path, value });
            }
        }
    }

    /// `[i]`, or `[i, j]` as a tuple.
    pub(super) fn index(&mut self) -> Parse<Expr> {
        let opening = self.bump();
        let indices = self.list(Self::expression)?;
        self.close(opening, Kind::CloseBracket)?;
        Ok(match <[Expr; 1]>::try_from(indices) {
            Ok([only]) => only,
            Err(indices) => self.finish(opening, ExprKind::Apply(Op::TupleOf, indices)),
        })
    }

    pub(super) fn angles(&mut self) -> Parse<ExprKind> {
        let opening = self.bump();
        let mut operands = match self.peek() {
            Kind::CloseAngle => Vec::new(),
            _ => self.list(Self::expression)?,
        };
        if operands.len() == 1 && self.eat(Kind::CloseAngleSubscript) {
            operands.push(self.subscript()?);
            return Ok(ExprKind::Apply(Op::NoStutter, operands));
        }
        self.close(opening, Kind::CloseAngle)?;
        Ok(ExprKind::Apply(Op::TupleOf, operands))
    }

    fn subscript(&mut self) -> Parse<Expr> {
        match self.peek() {
            Kind::Identifier
            | Kind::OpenParenthesis
            | Kind::OpenBrace
            | Kind::OpenBracket
            | Kind::OpenAngle => self.nested(Self::primary),
            _ => Err(self.unexpected("a name or a bracketed expression as the subscript")),
        }
    }

    pub(super) fn fairness(&mut self, op: Op) -> Parse<ExprKind> {
        let start = self.bump();
        let is_name = self.at(Kind::Identifier);
        let mut subscript = self.subscript()?;
        let action = match is_name && !self.at(Kind::OpenParenthesis) {
            true => take_only_argument(&mut subscript).ok_or_else(|| self.no_action(start))?,
            false => self.parenthesised()?,
        };
        Ok(ExprKind::Apply(op, vec![subscript, action]))
    }

    fn no_action(&self, start: Span) -> Diagnostic {
        let message = "a fairness condition needs one action in parentheses, as in `WF_v(A)`";
        Diagnostic::error(self.since(start), message)
    }
}

/// In `WF_v(A)`, the action first reads as an argument of `v`.
fn take_only_argument(subscript: &mut Expr) -> Option<Expr> {
    let arguments = match &mut subscript.kind {
        ExprKind::Call(_, arguments) => arguments,
        ExprKind::Parsed(parsed) => match &mut **parsed {
            Parsed::Path(selectors) => &mut selectors.last_mut()?.arguments,
            _ => return None,
        },
        _ => return None,
    };
    arguments.pop().filter(|_| arguments.is_empty())
}
