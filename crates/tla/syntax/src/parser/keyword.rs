//! The expressions that start with a keyword or a quantifier, and the bounds of all binders.

use super::{Parse, Parser};
use crate::lexer::Kind;
use crate::{Binder, Bound, Expr, ExprKind, Op, Parsed, Pattern, Unit, Visibility};

impl Parser<'_> {
    pub(super) fn quantifier(&mut self, binder: Binder) -> Parse<ExprKind> {
        self.bump();
        let bounds = match binder {
            Binder::TemporalForall | Binder::TemporalExists => self.list(Self::unbounded)?,
            _ => self.bounds_or_names()?,
        };
        self.body(binder, bounds)
    }

    pub(super) fn choose(&mut self) -> Parse<ExprKind> {
        self.bump();
        let bound = self.maybe_bound()?;
        self.body(Binder::Choose, vec![bound])
    }

    fn body(&mut self, binder: Binder, bounds: Vec<Bound>) -> Parse<ExprKind> {
        self.expect(Kind::Colon)?;
        Ok(ExprKind::Bind(binder, bounds, Box::new(self.expression()?)))
    }

    /// The distance to what follows the names `a, b, c` that start at `distance`.
    fn after_names(&self, mut distance: usize) -> Option<usize> {
        while self.ahead(distance) == Kind::Identifier {
            if self.ahead(distance + 1) != Kind::Comma {
                return Some(distance + 1);
            }
            distance += 2;
        }
        None
    }

    /// Whether `x \in`, `x, y \in` or `<<x, y>> \in` comes next.
    pub(super) fn at_bound(&self) -> bool {
        let end = match self.peek() {
            Kind::OpenAngle => self
                .after_names(1)
                .filter(|&end| self.ahead(end) == Kind::CloseAngle)
                .map(|end| end + 1),
            _ => self.after_names(0),
        };
        end.is_some_and(|end| self.symbol_ahead(end, Op::In.name()))
    }

    pub(super) fn bounds_or_names(&mut self) -> Parse<Vec<Bound>> {
        match self.at(Kind::OpenAngle) || self.at_bound() {
            true => self.bounds(),
            false => self.list(Self::unbounded),
        }
    }

    /// `x, y \in S, <<a, b>> \in T`
    pub(super) fn bounds(&mut self) -> Parse<Vec<Bound>> {
        let groups = self.list(|parser| {
            let mut group = match parser.peek() {
                Kind::OpenAngle => vec![parser.tuple_pattern()?],
                _ => parser.list(Self::unbounded)?,
            };
            parser.expect_symbol(Op::In.name())?;
            let set = parser.expression()?;
            parser.share(set, &mut group)?;
            Ok(group)
        })?;
        Ok(groups.into_iter().flatten().collect())
    }

    /// Gives each bound its own copy of the set. Copies of copies multiply, hence the limit.
    fn share(&mut self, set: Expr, bounds: &mut [Bound]) -> Parse<()> {
        let Some((last, others)) = bounds.split_last_mut() else {
            return Ok(());
        };
        for bound in others {
            self.count_copy(&set)?;
            bound.set = Some(set.clone());
        }
        last.set = Some(set);
        Ok(())
    }

    /// One name or tuple, with or without a set.
    pub(super) fn maybe_bound(&mut self) -> Parse<Bound> {
        let mut bound = match self.peek() {
            Kind::OpenAngle => self.tuple_pattern()?,
            _ => self.unbounded()?,
        };
        if self.eat_symbol(Op::In.name()) {
            bound.set = Some(self.expression()?);
        }
        Ok(bound)
    }

    fn unbounded(&mut self) -> Parse<Bound> {
        let (name, span) = self.identifier()?;
        Ok(Bound {
            pattern: Pattern::Name(name),
            set: None,
            span,
        })
    }

    fn tuple_pattern(&mut self) -> Parse<Bound> {
        let opening = self.bump();
        let names = self.list(Self::name)?;
        self.close(opening, Kind::CloseAngle)?;
        Ok(Bound {
            pattern: Pattern::Tuple(names),
            set: None,
            span: self.since(opening),
        })
    }

    pub(super) fn conditional(&mut self) -> Parse<ExprKind> {
        let mut operands = Vec::with_capacity(3);
        for keyword in [Kind::If, Kind::Then, Kind::Else] {
            self.expect(keyword)?;
            operands.push(self.expression()?);
        }
        Ok(ExprKind::Apply(Op::If, operands))
    }

    pub(super) fn case(&mut self) -> Parse<ExprKind> {
        self.bump();
        let mut arms = Vec::new();
        loop {
            let guard = self.expression()?;
            self.expect(Kind::To)?;
            arms.push((guard, self.expression()?));
            if !self.eat_symbol("[]") {
                return Ok(ExprKind::Case(arms, None));
            }
            if self.eat(Kind::Other) {
                self.expect(Kind::To)?;
                return Ok(ExprKind::Case(arms, Some(Box::new(self.expression()?))));
            }
        }
    }

    pub(super) fn let_in(&mut self) -> Parse<ExprKind> {
        self.bump();
        let mut units = Vec::new();
        while units.is_empty() || !self.eat(Kind::In) {
            units.push(match self.peek() {
                Kind::Recursive => self.recursive()?,
                Kind::Identifier | Kind::Symbol(_) => self.definition(Visibility::Exported)?,
                _ if units.is_empty() => return Err(self.unexpected("a definition")),
                _ => return Err(self.unexpected("`IN` or a definition")),
            });
        }
        let body = self.expression()?;
        if !units
            .iter()
            .all(|unit| matches!(unit, Unit::Definition(..)))
        {
            return Ok(ExprKind::Parsed(Box::new(Parsed::Let(units, body))));
        }
        let definitions = units.into_iter().filter_map(|unit| match unit {
            Unit::Definition(_, definition) => Some(definition),
            _ => None,
        });
        Ok(ExprKind::Let(definitions.collect(), Box::new(body)))
    }
}
