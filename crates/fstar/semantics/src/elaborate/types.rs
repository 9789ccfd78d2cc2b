//! Refinements, arrows, tuple types and computation types.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Expr, ExprKind, Path};

use super::meta::Origin;
use super::{Elaborated, Elaborator, proposition, universe};
use crate::primitive::Primitive;
use crate::term::*;

/// The arguments of an effect, less `decreases` and SMT patterns.
#[derive(Default)]
struct Clauses<'e> {
    plain: Vec<&'e Expr>,
    requires: Option<&'e Expr>,
    ensures: Option<&'e Expr>,
}

impl Elaborator<'_, '_> {
    pub(super) fn refinement(
        &mut self,
        name: Name,
        base: &Expr,
        formula: Option<&Expr>,
    ) -> Elaborated<Term> {
        let base = self.check(base, &universe())?;
        let Some(formula) = formula else {
            return Ok(base);
        };
        if self.program().is_sort(&base) {
            // What is asked of a type is nearly always `hasEq`, and integers meet it.
            return Ok(Term::built(Kind::Sort(Sort::Eqtype)));
        }
        let binder = Binder::explicit(Variable::new(name), base);
        self.scoped(|this| {
            this.declare(name, &binder);
            let formula = this.check(formula, &proposition())?;
            Ok(Term::built(Kind::Refine(binder, formula)))
        })
    }

    pub(super) fn arrow(
        &mut self,
        parameter: &syntax::Parameter,
        result: &Expr,
    ) -> Elaborated<Term> {
        let binders = self.parameters(std::slice::from_ref(parameter))?;
        Ok(Term::arrow(&binders, self.computation(result)?))
    }

    /// The type that a `let` declares, with unknowns for what it leaves out.
    pub(super) fn header(&mut self, binding: &syntax::Binding) -> Elaborated<(Term, Effect)> {
        self.scoped(|this| {
            let binders = this.parameters(&binding.parameters)?;
            let outcome = match &binding.result {
                Some(result) => this.computation(result)?,
                None => Computation::total(this.meta(Origin::Type)),
            };
            let effect = outcome.effect;
            Ok((this.closed_arrow(&binders, outcome), effect))
        })
    }

    /// Without a binder to hang on, an `ensures` becomes a refinement.
    pub(super) fn closed_arrow(&self, binders: &[Binder], outcome: Computation) -> Term {
        match (binders, outcome.ensures.clone()) {
            ([], Some((result, formula))) => Term::built(Kind::Refine(
                Binder::explicit(result, outcome.result),
                formula,
            )),
            _ => Term::arrow(binders, outcome),
        }
    }

    fn tuple_type(&mut self, parts: Vec<Term>, span: Span) -> Elaborated<Term> {
        let tuple = self.global(
            Path::within("Prims", &format!("tuple{}", parts.len())),
            span,
        )?;
        Ok(Term::global(tuple).apply(parts.into_iter().map(Argument::explicit)))
    }

    /// `left * right`, where `first` is what `left` means.
    pub(super) fn star_type(
        &mut self,
        left: &Expr,
        first: Term,
        right: &Expr,
        span: Span,
    ) -> Elaborated<Term> {
        let mut parts = match left.kind {
            ExprKind::Infix(symbol, ..) if symbol == "*" => first
                .spine()
                .1
                .iter()
                .map(|part| part.value.clone())
                .collect(),
            _ => vec![first],
        };
        parts.push(self.check(right, &universe())?);
        self.tuple_type(parts, span)
    }

    /// `left & right`, which is a dependent pair if `left` is named.
    pub(super) fn pair_type(
        &mut self,
        left: &Expr,
        mut right: &Expr,
        span: Span,
    ) -> Elaborated<Term> {
        let mut written = vec![left];
        while let ExprKind::Infix(symbol, next, rest) = &right.kind
            && *symbol == "&"
        {
            written.push(next);
            right = rest;
        }
        let is_named = |part: &&Expr| matches!(part.kind, ExprKind::Named(..));
        if !written.iter().any(is_named) {
            let parts = written
                .into_iter()
                .chain([right])
                .map(|part| self.check(part, &universe()));
            let parts = parts.collect::<Elaborated<_>>()?;
            return self.tuple_type(parts, span);
        }
        let tuple = self.global(
            Path::within("Prims", &format!("dtuple{}", written.len() + 1)),
            span,
        )?;
        self.scoped(|this| {
            let (mut binders, mut families) = (Vec::new(), Vec::new());
            for part in written.into_iter().chain([right]) {
                let ty = this.check(part, &universe())?;
                families.push(Argument::explicit(
                    Substitution::default().term(&Term::lambda(&binders, ty.clone())),
                ));
                let name = if let ExprKind::Named(name, ..) = part.kind {
                    name
                } else {
                    "_".into()
                };
                let binder = Binder::explicit(Variable::new(name), ty);
                this.declare(name, &binder);
                binders.push(binder);
            }
            Ok(Term::global(tuple).apply(families))
        })
    }

    pub(super) fn computation(&mut self, written: &Expr) -> Elaborated<Computation> {
        let span = written.span;
        let (name, clauses) = effect_of(written);
        let mut plain = clauses.plain.into_iter();
        let effect = match name {
            "Tot" | "Pure" => Effect::Total,
            "GTot" | "Ghost" => Effect::Ghost,
            "Lemma" => return self.lemma(clauses.requires, clauses.ensures, plain.collect()),
            _ if self.loader.effects.contains(&Name::from(name)) => {
                return Err(Diagnostic::error(
                    span,
                    format!("the effect `{name}` cannot be run"),
                ));
            }
            _ => return self.total(written),
        };
        let Some(result) = plain.next() else {
            return Err(Diagnostic::error(
                span,
                format!("`{name}` needs a result type"),
            ));
        };
        let mut outcome = self.total(result)?;
        if outcome.effect != Effect::Lemma {
            outcome.effect = effect;
        }
        if let Some(requires) = clauses.requires.or_else(|| plain.next()) {
            outcome.requires = Some(self.check(requires, &proposition())?);
        }
        if let Some(ensures) = clauses.ensures.or_else(|| plain.next()) {
            outcome.ensures = Some(self.postcondition(ensures, &outcome.result)?);
        }
        Ok(outcome)
    }

    /// A function that yields `squash p` is a lemma in all but name.
    fn total(&mut self, result: &Expr) -> Elaborated<Computation> {
        let result = self.check(result, &universe())?;
        let is_proof = result
            .call()
            .is_some_and(|call| self.program().is_prim(call.0, "squash"));
        let effect = if is_proof {
            Effect::Lemma
        } else {
            Effect::Total
        };
        Ok(Computation {
            effect,
            ..Computation::total(result)
        })
    }

    fn postcondition(&mut self, written: &Expr, result: &Term) -> Elaborated<(Variable, Term)> {
        let mut binder = Binder::explicit(Variable::new("result"), result.clone());
        let predicate = self.check(
            written,
            &Term::arrow(&[binder.clone()], Computation::total(proposition())),
        )?;
        if let Kind::Lambda(own, _) = predicate.kind() {
            binder.variable = own.variable.clone();
        }
        let formula = match predicate.kind() {
            // A failure is shown at the formula, and not at the pattern of `fun (x, y) -> ...`.
            Kind::Lambda(_, body) if let ExprKind::Fun(_, formula) = &bare(written).kind => {
                body.clone().at(formula.span)
            }
            Kind::Lambda(_, body) => body.clone(),
            _ => predicate.apply([binder.argument()]),
        };
        Ok((binder.variable, formula))
    }

    fn lemma<'e>(
        &mut self,
        requires: Option<&'e Expr>,
        ensures: Option<&'e Expr>,
        mut plain: Vec<&'e Expr>,
    ) -> Elaborated<Computation> {
        let ensures = ensures.or_else(|| plain.pop());
        let requires = requires.or_else(|| plain.pop());
        let result = self.primitive(Primitive::Unit);
        let requires = requires
            .map(|formula| self.check(formula, &proposition()))
            .transpose()?;
        let ensures = match ensures {
            Some(thunk) if matches!(bare(thunk).kind, ExprKind::Fun(..)) => {
                Some(self.postcondition(thunk, &result)?)
            }
            Some(formula) => Some((Variable::new("_"), self.check(formula, &proposition())?)),
            None => None,
        };
        Ok(Computation {
            effect: Effect::Lemma,
            result,
            requires,
            ensures,
        })
    }

    /// Whether a type that could not be read looks like that of a contract or of effectful code.
    pub(super) fn deserves_report(&self, ty: &Expr) -> bool {
        let (name, clauses) = effect_of(ty);
        match (&bare(ty).kind, name) {
            (ExprKind::Arrow(_, result), _) => self.deserves_report(result),
            (ExprKind::Named(_, _, formula), _) => formula.is_some(),
            (_, "Tot" | "GTot") => clauses
                .plain
                .first()
                .is_some_and(|result| self.deserves_report(result)),
            (_, "Lemma" | "Pure" | "Ghost" | "nat" | "pos" | "squash") => true,
            _ => self.loader.effects.contains(&Name::from(name)),
        }
    }

    /// The effect that a type ends in, if it is one that cannot be run.
    pub(super) fn foreign_effect(&self, ty: &Expr) -> Option<Diagnostic> {
        if let ExprKind::Arrow(_, result) = &bare(ty).kind {
            return self.foreign_effect(result);
        }
        let (name, _) = effect_of(ty);
        let foreign = self.loader.effects.contains(&Name::from(name));
        foreign.then(|| Diagnostic::error(ty.span, format!("the effect `{name}` cannot be run")))
    }
}

fn bare(expression: &Expr) -> &Expr {
    match &expression.kind {
        ExprKind::Parenthesized(inner) => bare(inner),
        _ => expression,
    }
}

/// The name at the head of what may be a computation type, and its arguments.
fn effect_of(written: &Expr) -> (&'static str, Clauses<'_>) {
    let (head, arguments) = match &bare(written).kind {
        ExprKind::Apply(head, arguments) => (&**head, &arguments[..]),
        _ => (bare(written), &[][..]),
    };
    let mut clauses = Clauses::default();
    for argument in arguments {
        match &bare(&argument.value).kind {
            ExprKind::Requires(formula) => clauses.requires = Some(formula),
            ExprKind::Ensures(formula) => clauses.ensures = Some(formula),
            ExprKind::Decreases | ExprKind::List(_) | ExprKind::Lexicographic(_) => {}
            _ => clauses.plain.push(&argument.value),
        }
    }
    match head.kind {
        ExprKind::Name(path) => (path.name.as_str(), clauses),
        _ => ("", clauses),
    }
}
