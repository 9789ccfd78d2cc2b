//! Resolves each form of expression.

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::limits::{MAX_HEIGHT, MAX_NESTING};
use gainsay_tla_syntax::{
    Accessor, Binder, Bound, Definition, Expr, ExprKind, Name, Parameter, Parsed, Pattern, Update,
};
use rustc_hash::FxHashSet;

use super::resolver::{Resolved, Resolver};
use super::scope::Scope;

/// Instances of instances multiply, so a short text can stand for a vast specification.
pub(super) const MAX_FLAT_NODES: usize = 10_000_000;

/// Room for the tallest tree that the parser lets through, with something substituted into it.
const MAX_DEPTH: usize = MAX_HEIGHT + MAX_NESTING;

impl<'a> Resolver<'a> {
    pub fn expression(&mut self, expr: &'a Expr, scope: Scope) -> Resolved<Expr> {
        let kind = self.deeper(expr.span, |resolver| resolver.kind(expr, scope))?;
        let span = expr.span;
        Ok(Expr { kind, span })
    }

    /// Every recursion over expressions passes through here.
    pub fn deeper<T>(
        &mut self,
        span: Span,
        resolve: impl FnOnce(&mut Self) -> Resolved<T>,
    ) -> Resolved<T> {
        self.spend(1, span)?;
        if self.depth >= MAX_DEPTH {
            let message = format!("expanded, this is deeper than the limit of {MAX_DEPTH} levels");
            return Err(Diagnostic::error(span, message));
        }
        self.depth += 1;
        let resolved = resolve(self);
        self.depth -= 1;
        resolved
    }

    pub fn spend(&mut self, nodes: usize, span: Span) -> Resolved<()> {
        self.allowance = self.allowance.checked_sub(nodes).ok_or_else(|| {
            let message = format!("the modules expand past the limit of {MAX_FLAT_NODES} nodes");
            Diagnostic::error(span, message)
        })?;
        Ok(())
    }

    fn kind(&mut self, expr: &'a Expr, scope: Scope) -> Resolved<ExprKind> {
        match &expr.kind {
            ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Decimal(_) | ExprKind::Str(_) => {
                Ok(expr.kind.clone())
            }
            ExprKind::Call(name, arguments) => self.call(*name, arguments, expr.span, scope),
            ExprKind::Apply(op, operands) => Ok(ExprKind::Apply(*op, self.all(operands, scope)?)),
            ExprKind::Bind(binder, bounds, body) => self.binding(*binder, bounds, body, scope),
            ExprKind::Record(fields) => self.fields(fields, scope).map(ExprKind::Record),
            ExprKind::RecordSet(fields) => self.fields(fields, scope).map(ExprKind::RecordSet),
            ExprKind::Field(record, field) => {
                Ok(ExprKind::Field(self.boxed(record, scope)?, *field))
            }
            ExprKind::Except(function, updates) => self.except(function, updates, scope),
            ExprKind::At if self.in_update => Ok(ExprKind::At),
            ExprKind::At => Err(Diagnostic::error(
                expr.span,
                "`@` has a meaning only after the `=` of an EXCEPT",
            )),
            ExprKind::Case(arms, other) => self.case(arms, other.as_deref(), scope),
            ExprKind::Let(..) => self.let_in(expr, scope, Self::expression),
            ExprKind::Lambda(..) => Err(Diagnostic::error(
                expr.span,
                "a value is needed here, not a LAMBDA",
            )),
            ExprKind::Parsed(parsed) => match &**parsed {
                Parsed::Label(_, _, body) => Ok(self.expression(body, scope)?.kind),
                Parsed::Path(selectors) => self.path(selectors, 0, expr.span, scope),
                Parsed::Let(..) => self.let_in(expr, scope, Self::expression),
            },
        }
    }

    pub fn all(&mut self, exprs: &'a [Expr], scope: Scope) -> Resolved<Vec<Expr>> {
        let mut resolved = Vec::with_capacity(exprs.len());
        for expr in exprs {
            resolved.push(self.expression(expr, scope)?);
        }
        Ok(resolved)
    }

    fn boxed(&mut self, expr: &'a Expr, scope: Scope) -> Resolved<Box<Expr>> {
        self.expression(expr, scope).map(Box::new)
    }

    fn binding(
        &mut self,
        binder: Binder,
        bounds: &'a [Bound],
        body: &'a Expr,
        outer: Scope,
    ) -> Resolved<ExprKind> {
        // No set of a binder sees any of its names.
        let mut sets = Vec::with_capacity(bounds.len());
        for bound in bounds {
            let set = bound.set.as_ref().map(|set| self.expression(set, outer));
            sets.push(set.transpose()?);
        }
        self.within(outer, |resolver, scope| {
            let mut resolved = Vec::with_capacity(bounds.len());
            for (bound, set) in bounds.iter().zip(sets) {
                let (pattern, span) = (resolver.pattern(bound, scope)?, bound.span);
                resolved.push(Bound { pattern, set, span });
            }
            let body = resolver.boxed(body, scope)?;
            Ok(ExprKind::Bind(binder, resolved, body))
        })
    }

    fn pattern(&mut self, bound: &Bound, scope: Scope) -> Resolved<Pattern> {
        let mut bind = |&name: &Name| {
            let parameter = Parameter { name, arity: 0 };
            Ok(self.bind(scope, parameter, bound.span)?.name)
        };
        match &bound.pattern {
            Pattern::Name(name) => bind(name).map(Pattern::Name),
            Pattern::Tuple(names) => {
                let names: Resolved<_> = names.iter().map(bind).collect();
                names.map(Pattern::Tuple)
            }
        }
    }

    fn fields(&mut self, fields: &'a [(Name, Expr)], scope: Scope) -> Resolved<Vec<(Name, Expr)>> {
        let mut seen = FxHashSet::default();
        let resolve = |(field, value): &'a (Name, Expr)| {
            if !seen.insert(*field) {
                let message = format!("the field `{field}` is given twice");
                return Err(Diagnostic::error(value.span, message));
            }
            Ok((*field, self.expression(value, scope)?))
        };
        fields.iter().map(resolve).collect()
    }

    fn except(
        &mut self,
        function: &'a Expr,
        updates: &'a [Update],
        scope: Scope,
    ) -> Resolved<ExprKind> {
        let function = self.boxed(function, scope)?;
        let updates = updates.iter().map(|update| self.update(update, scope));
        Ok(ExprKind::Except(
            function,
            updates.collect::<Resolved<_>>()?,
        ))
    }

    fn update(&mut self, update: &'a Update, scope: Scope) -> Resolved<Update> {
        let path = update.path.iter().map(|accessor| match accessor {
            Accessor::Index(index) => self.expression(index, scope).map(Accessor::Index),
            Accessor::Field(field) => Ok(Accessor::Field(*field)),
        });
        let path = path.collect::<Resolved<_>>()?;
        let was_in_update = std::mem::replace(&mut self.in_update, true);
        let value = self.expression(&update.value, scope)?;
        self.in_update = was_in_update;
        Ok(Update { path, value })
    }

    fn case(
        &mut self,
        arms: &'a [(Expr, Expr)],
        other: Option<&'a Expr>,
        scope: Scope,
    ) -> Resolved<ExprKind> {
        let mut resolved = Vec::with_capacity(arms.len());
        for (guard, result) in arms {
            let guard = self.expression(guard, scope)?;
            resolved.push((guard, self.expression(result, scope)?));
        }
        let other = other.map(|other| self.boxed(other, scope)).transpose()?;
        Ok(ExprKind::Case(resolved, other))
    }
}

/// `LET definitions IN body`, or just the body if there are none.
pub(super) fn with_definitions(definitions: Vec<Definition>, body: Expr) -> ExprKind {
    match definitions.is_empty() {
        true => body.kind,
        false => ExprKind::Let(definitions, Box::new(body)),
    }
}
