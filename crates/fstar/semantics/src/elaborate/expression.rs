//! Terms, checked against the type that their context expects.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Expr, ExprKind};

use super::application::Operand;
use super::meta::Origin;
use super::{Elaborated, Elaborator, proposition, universe, unsupported};
use crate::primitive::Primitive;
use crate::term::*;

impl Elaborator<'_, '_> {
    pub(super) fn infer(&mut self, expression: &Expr) -> Elaborated<(Term, Term)> {
        if let ExprKind::Name(path) = expression.kind {
            let name = self.name(path, expression.span)?;
            return self.apply(name, Vec::new(), expression.span);
        }
        let ty = self.meta(Origin::Type);
        let term = self.check(expression, &ty)?;
        Ok((term, self.head(&ty)))
    }

    pub(super) fn check(&mut self, expression: &Expr, expected: &Term) -> Elaborated<Term> {
        self.within_limits(expression.span)?;
        match self.check_value(expression, expected) {
            // A proof holds nothing, so any will do.
            Err(_) if self.is_proof(expected) => {
                Ok(Term::new(Kind::Literal(Literal::Unit), expression.span))
            }
            checked => checked,
        }
    }

    /// A term to be taken apart by `patterns`, and its type.
    pub(super) fn scrutinee<'p>(
        &mut self,
        value: &Expr,
        patterns: impl IntoIterator<Item = &'p syntax::Pattern>,
    ) -> Elaborated<(Term, Term)> {
        use syntax::PatternKind::{Variable, Wildcard};
        let typed = self.infer(value)?;
        if patterns
            .into_iter()
            .all(|pattern| matches!(pattern.kind, Variable(_) | Wildcard))
        {
            return Ok(typed);
        }
        self.revealed(typed)
    }

    fn check_value(&mut self, expression: &Expr, expected: &Term) -> Elaborated<Term> {
        let span = expression.span;
        if let Kind::Arrow(binder, _) = self.shape(expected).kind()
            && binder.implicit
            && !matches!(
                expression.kind,
                ExprKind::Fun(..) | ExprKind::Parenthesized(_)
            )
        {
            return self.lambda(&[], None, expression, expected);
        }
        let term = match &expression.kind {
            ExprKind::Parenthesized(inner) => return self.check(inner, expected),
            ExprKind::Wildcard => self.unknown(expected),
            ExprKind::Name(path)
                if path.name == "solve"
                    && self.is_class(expected)
                    && self.local(*path).is_none() =>
            {
                self.unknown(expected)
            }
            ExprKind::Apply(head, arguments)
                if let Some(inner) = self.normalised(head, arguments) =>
            {
                return self.check(inner, expected);
            }
            ExprKind::Fun(parameters, body) => self.lambda(parameters, None, body, expected)?,
            ExprKind::Function(arms) => self.function(arms, expected, span)?,
            ExprKind::Match(scrutinee, arms) => {
                let (scrutinee, ty) =
                    self.scrutinee(scrutinee, arms.iter().map(|arm| &arm.pattern))?;
                Term::built(Kind::Match(scrutinee, self.arms(arms, &ty, expected)?))
            }
            ExprKind::If(condition, yes, no) => {
                let condition = self.check(condition, &self.primitive(Primitive::Bool))?;
                Term::built(Kind::If(
                    condition,
                    self.check(yes, expected)?,
                    self.check(no, expected)?,
                ))
            }
            ExprKind::Let(group, body) => {
                self.scoped(|this| this.local_definitions(group, body, expected))?
            }
            ExprKind::Destructure(pattern, value, body) => {
                self.scoped(|this| this.destructure(pattern, value, body, expected))?
            }
            ExprKind::Sequence(parts) => self.sequence(parts, expected)?,
            ExprKind::Open(module, body) => {
                let outer = self.program().module(self.module).scope.clone();
                self.loader.open(self.module, *module, None);
                let term = self.check(body, expected);
                self.loader.program.modules[self.module.0].scope = outer;
                term?
            }
            _ => {
                let (term, ty) = self.synthesise(expression, expected)?;
                self.coerce(term.at(span), &ty, expected)?
            }
        };
        Ok(term.at(span))
    }

    /// The forms that have a type of their own.
    pub(super) fn synthesise(
        &mut self,
        expression: &Expr,
        expected: &Term,
    ) -> Elaborated<(Term, Term)> {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Name(_) => self.infer(expression),
            ExprKind::Literal(literal) => Ok((
                Term::built(Kind::Literal(literal.clone())),
                self.literal_type(literal),
            )),
            ExprKind::MachineInteger(value, module) => self.machine_integer(value, module, span),
            ExprKind::Apply(head, arguments) => self.application(head, arguments, expected, span),
            ExprKind::Infix(symbol, left, right) => {
                self.infix(*symbol, left, right, expected, span)
            }
            ExprKind::Tuple(items) => self.tuple("Mktuple", items, span),
            ExprKind::DependentTuple(items) => self.tuple("Mkdtuple", items, span),
            ExprKind::List(items) => self.list(items, span),
            ExprKind::Record(base, fields) => self.record(base.as_deref(), fields, expected, span),
            ExprKind::Field(record, field) => {
                let record = self.infer(record)?;
                self.field(record, *field, span)
            }
            ExprKind::Ascribe(inner, annotation) => {
                let ty = self.computation(annotation)?.result;
                let inner = self.check(inner, &ty)?;
                Ok((self.asserting(inner, &ty), ty))
            }
            ExprKind::Quantified(kind, parameters, body) => Ok((
                self.scoped(|this| this.quantified(*kind, parameters, body))?,
                proposition(),
            )),
            ExprKind::Arrow(parameter, result) => Ok((
                self.scoped(|this| this.arrow(parameter, result))?,
                universe(),
            )),
            ExprKind::Named(name, base, formula) => Ok((
                self.refinement(*name, base, formula.as_deref())?,
                universe(),
            )),
            ExprKind::Unsupported(what) => unsupported(span, what),
            ExprKind::Lexicographic(_) => unsupported(span, "a lexicographic tuple"),
            ExprKind::Proof => unsupported(span, "a proof"),
            _ => Err(Diagnostic::error(
                span,
                "this clause belongs after `Lemma`, `Pure` or `Ghost`",
            )),
        }
    }

    fn application(
        &mut self,
        head: &Expr,
        arguments: &[syntax::Argument],
        expected: &Term,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let operands = arguments.iter().map(|argument| match argument.implicit {
            true => Operand::Implicit(&argument.value),
            false => Operand::Written(&argument.value),
        });
        if let ExprKind::Name(mut path) = head.kind {
            // `op_Minus` negated until 2026, and now subtracts.
            if path.name == "~-" && arguments.len() == 2 {
                path.name = "-".into();
            }
            return self.apply_overloaded((path, head.span), operands.collect(), expected, span);
        }
        let (function, ty) = self.infer(head)?;
        self.apply((function, self.solved(&ty)), operands.collect(), span)
    }

    /// The `t` of `norm steps t` and its kin, which only tell F* to compute.
    pub(super) fn normalised<'e>(
        &mut self,
        head: &Expr,
        arguments: &'e [syntax::Argument],
    ) -> Option<&'e Expr> {
        let ExprKind::Name(path) = head.kind else {
            return None;
        };
        let inner = match (path.name.as_str(), arguments) {
            ("normalize" | "normalize_term", [inner]) | ("norm", [_, inner]) => inner,
            _ => return None,
        };
        let id = self.lookup(path, head.span).ok()??;
        (self.local(path).is_none() && self.program().is_prim(id, &path.name))
            .then_some(&inner.value)
    }

    pub(super) fn literal_type(&self, literal: &Literal) -> Term {
        self.primitive(match literal {
            Literal::Unit => Primitive::Unit,
            Literal::Bool(_) => Primitive::Bool,
            Literal::Int(_) => Primitive::Int,
            Literal::Char(_) => Primitive::Char,
            Literal::String(_) => Primitive::String,
        })
    }

    /// `fun parameters : result -> body`, whose parameters may rename or omit those of `expected`.
    pub(super) fn lambda(
        &mut self,
        parameters: &[syntax::Parameter],
        result: Option<&Expr>,
        body: &Expr,
        expected: &Term,
    ) -> Elaborated<Term> {
        let shape = self.shape(expected);
        let (declared, outcome) = match (shape.kind(), parameters.first()) {
            (Kind::Arrow(binder, outcome), first) if binder.implicit || first.is_some() => {
                (binder, outcome)
            }
            (_, None) => {
                if let Some(result) = result {
                    let annotated = self.computation(result)?.result;
                    self.subsume(&annotated, expected, result.span)?;
                }
                return self.check(body, expected);
            }
            (Kind::Meta(_), Some(first)) => {
                let arrow = self.assume_function(expected, first.pattern.span)?;
                return self.lambda(parameters, result, body, &arrow);
            }
            (_, Some(first)) => {
                return Err(Diagnostic::error(
                    first.pattern.span,
                    "the type has no parameter for this",
                ));
            }
        };
        let written = parameters
            .first()
            .filter(|first| first.implicit || !declared.implicit);
        self.scoped(|this| {
            let (binder, pattern) = match written {
                Some(parameter) => this.parameter(parameter, Some(declared))?,
                None => (this.omitted_parameter(declared), None),
            };
            let rest = outcome
                .result
                .substitute(&declared.variable, &binder.variable.term());
            let body = this.lambda(
                &parameters[usize::from(written.is_some())..],
                result,
                body,
                &rest,
            )?;
            let body = destructured(&binder, pattern, body);
            Ok(Term::built(Kind::Lambda(binder, body)))
        })
    }

    fn omitted_parameter(&mut self, declared: &Binder) -> Binder {
        let name = declared.variable.name();
        let binder = Binder {
            variable: Variable::new(name),
            ..declared.clone()
        };
        if name.starts_with('\'') {
            self.declare(name, &binder);
        } else if self.is_class(&binder.ty) {
            self.declare("_".into(), &binder);
        }
        binder
    }

    fn function(&mut self, arms: &[syntax::Arm], expected: &Term, span: Span) -> Elaborated<Term> {
        let mut shape = self.shape(expected);
        if let Kind::Meta(_) = shape.kind() {
            shape = self.assume_function(expected, span)?;
        }
        let Kind::Arrow(declared, outcome) = shape.kind() else {
            return Err(Diagnostic::error(span, "no function is expected here"));
        };
        let binder = Binder::explicit(Variable::new("x"), declared.ty.clone());
        let result = outcome
            .result
            .substitute(&declared.variable, &binder.variable.term());
        let body = Kind::Match(
            binder.variable.term(),
            self.arms(arms, &binder.ty, &result)?,
        );
        Ok(Term::built(Kind::Lambda(binder, Term::new(body, span))))
    }
}

/// `body` under the pattern, if any, that was written in the binder's place.
fn destructured(binder: &Binder, pattern: Option<(Pattern, Span)>, body: Term) -> Term {
    let Some((pattern, span)) = pattern else {
        return body;
    };
    Term::new(
        Kind::Match(
            binder.variable.term(),
            vec![Arm {
                pattern,
                guard: None,
                body,
            }],
        ),
        span,
    )
}
