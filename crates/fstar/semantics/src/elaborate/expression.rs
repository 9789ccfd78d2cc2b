//! Terms, checked against the type that their context expects.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Expr, ExprKind};

use super::application::Operand;
use super::unify::Origin;
use super::{Elaborated, Elaborator, Local, proposition, universe, unsupported};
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
            ExprKind::Wildcard if self.program().is_sort(&self.head(expected)) => {
                self.meta(Origin::Type)
            }
            ExprKind::Wildcard => self.meta(Origin::Value),
            ExprKind::Fun(parameters, body) => self.lambda(parameters, None, body, expected)?,
            ExprKind::Function(arms) => self.function(arms, expected, span)?,
            ExprKind::Match(scrutinee, arms) => {
                let (scrutinee, ty) = self.infer(scrutinee)?;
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
                self.loader.open(self.module, *module);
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
    fn synthesise(&mut self, expression: &Expr, expected: &Term) -> Elaborated<(Term, Term)> {
        let span = expression.span;
        match &expression.kind {
            ExprKind::Name(_) => self.infer(expression),
            ExprKind::Literal(literal) => Ok((
                Term::built(Kind::Literal(literal.clone())),
                self.literal_type(literal),
            )),
            ExprKind::MachineInteger(value, module) => self.machine_integer(value, module, span),
            ExprKind::Apply(head, arguments) => self.application(head, arguments, span),
            ExprKind::Infix(symbol, left, right) => self.infix(*symbol, left, right, span),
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
                Ok((self.check(inner, &ty)?, ty))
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
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let function = match head.kind {
            ExprKind::Name(path) => self.name(path, head.span)?,
            _ => self.infer(head)?,
        };
        let operands = arguments.iter().map(|argument| match argument.implicit {
            true => Operand::Implicit(&argument.value),
            false => Operand::Written(&argument.value),
        });
        let ty = match function.0.kind() {
            Kind::Global(_) => function.1,
            _ => self.solved(&function.1),
        };
        self.apply((function.0, ty), operands.collect(), span)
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

    /// A statement yields nothing, so one that is beyond us (a lemma call, `calc`) is left out.
    fn sequence(&mut self, parts: &[Expr], expected: &Term) -> Elaborated<Term> {
        let Some((last, statements)) = parts.split_last() else {
            return Ok(Term::built(Kind::Unknown));
        };
        let statements: Vec<Term> = statements
            .iter()
            .filter_map(|part| self.statement(part))
            .collect();
        let before = |rest, statement| Term::built(Kind::Let(Variable::new("_"), statement, rest));
        Ok(statements
            .into_iter()
            .rev()
            .fold(self.check(last, expected)?, before))
    }

    fn statement(&mut self, statement: &Expr) -> Option<Term> {
        self.infer(statement).ok().map(|typed| typed.0)
    }

    fn destructure(
        &mut self,
        pattern: &syntax::Pattern,
        value: &Expr,
        body: &Expr,
        expected: &Term,
    ) -> Elaborated<Term> {
        if let syntax::PatternKind::Wildcard | syntax::PatternKind::Literal(Literal::Unit) =
            pattern.kind
        {
            let statement = self
                .statement(value)
                .unwrap_or(Term::built(Kind::Literal(Literal::Unit)));
            return Ok(Term::built(Kind::Let(
                Variable::new("_"),
                statement,
                self.check(body, expected)?,
            )));
        }
        let (value, ty) = self.infer(value)?;
        let pattern = self.pattern(pattern, &ty, self.locals.len())?;
        let arm = Arm {
            pattern,
            guard: None,
            body: self.check(body, expected)?,
        };
        Ok(Term::built(Kind::Match(value, vec![arm])))
    }

    fn local_definitions(
        &mut self,
        group: &syntax::Bindings,
        body: &Expr,
        expected: &Term,
    ) -> Elaborated<Term> {
        let defined = self.scoped(|this| this.local_group(group));
        for (index, binding) in group.bindings.iter().enumerate() {
            let meaning = defined
                .as_ref()
                .map(|rows| rows[index].0.clone())
                .map_err(Clone::clone);
            self.locals.push(Local {
                name: binding.name,
                meaning,
            });
        }
        let body = self.check(body, expected)?;
        let rows = defined
            .unwrap_or_default()
            .into_iter()
            .map(|(binder, value)| (binder.variable, value));
        Ok(match group.recursive {
            true => Term::built(Kind::LetRec(rows.collect(), body)),
            false => rows.rev().fold(body, |body, (variable, value)| {
                Term::built(Kind::Let(variable, value, body))
            }),
        })
    }

    fn local_group(&mut self, group: &syntax::Bindings) -> Elaborated<Vec<(Binder, Term)>> {
        let mut binders = Vec::new();
        for binding in &group.bindings {
            let (ty, effect) = self.header(binding)?;
            if effect == Effect::Lemma {
                return unsupported(binding.span, "a local lemma");
            }
            binders.push(Binder::explicit(Variable::new(binding.name), ty));
        }
        for binder in binders.iter().filter(|_| group.recursive) {
            self.declare(binder.variable.name(), binder);
        }
        let mut rows = Vec::new();
        for (binding, binder) in group.bindings.iter().zip(binders) {
            let value = self.lambda(&binding.parameters, None, &binding.body, &binder.ty)?;
            rows.push((
                Binder {
                    ty: self.head(&binder.ty),
                    ..binder
                },
                value,
            ));
        }
        Ok(rows)
    }

    fn quantified(
        &mut self,
        kind: Quantifier,
        parameters: &[syntax::Parameter],
        body: &Expr,
    ) -> Elaborated<Term> {
        let binders = self.parameters(parameters)?;
        let mut formula = self.check(body, &proposition())?;
        for (index, binder) in binders.iter().enumerate().rev() {
            // An inferred type may speak of a variable that is bound only further in.
            let mut ty = self.solved(&binder.ty);
            if binders[index..]
                .iter()
                .any(|inner| ty.mentions(&inner.variable))
            {
                ty = self.shape(&ty);
            } else {
                ty = binder.ty.clone();
            }
            let binder = Binder::explicit(binder.variable.clone(), ty);
            formula = Term::new(
                Kind::Quantified(kind, binder, formula),
                parameters[index].pattern.span.to(body.span),
            );
        }
        Ok(formula)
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
