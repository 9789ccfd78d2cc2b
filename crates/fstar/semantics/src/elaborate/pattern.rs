//! Patterns and parameters, which declare locals as they are read.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{self as syntax, Path, PatternKind};

use super::meta::Origin;
use super::{Elaborated, Elaborator, universe};
use crate::program::{Definition, GlobalId};
use crate::term::*;

impl Elaborator<'_, '_> {
    /// A parameter's binder, and its pattern if that is more than a name.
    pub(super) fn parameter(
        &mut self,
        parameter: &syntax::Parameter,
        declared: Option<&Binder>,
    ) -> Elaborated<(Binder, Option<(Pattern, Span)>)> {
        let span = parameter.pattern.span;
        let name = match parameter.pattern.kind {
            PatternKind::Variable(name) => name,
            _ => "_".into(),
        };
        let ty = match (&parameter.annotation, declared) {
            (Some(annotation), _) => {
                let ty = self.check(annotation, &universe())?;
                self.as_hypothesis(ty)
            }
            (None, Some(declared)) => declared.ty.clone(),
            (None, None) if name.starts_with('\'') => universe(),
            (None, None) => self.meta(Origin::Binder),
        };
        if let Some(declared) = declared {
            self.subsume(&declared.ty, &ty, span)?;
        }
        let implicit = declared.map_or(parameter.implicit, |declared| declared.implicit);
        let binder = Binder {
            variable: Variable::new(name),
            ty,
            implicit,
        };
        self.declare(name, &binder);
        let pattern = match parameter.pattern.kind {
            PatternKind::Variable(_) | PatternKind::Wildcard => None,
            _ => Some((
                self.pattern(&parameter.pattern, &binder.ty, self.locals.len())?,
                span,
            )),
        };
        Ok((binder, pattern))
    }

    /// The binders of a type, where the names within a pattern have no value to stand for.
    pub(super) fn parameters(
        &mut self,
        parameters: &[syntax::Parameter],
    ) -> Elaborated<Vec<Binder>> {
        let mut binders = Vec::new();
        for parameter in parameters {
            let first = self.locals.len() + 1;
            binders.push(self.parameter(parameter, None)?.0);
            for local in &mut self.locals[first..] {
                let message = "a type that mentions part of a pattern cannot be run";
                local.meaning = Err(Diagnostic::error(parameter.pattern.span, message));
            }
        }
        Ok(binders)
    }

    pub(super) fn arms(
        &mut self,
        arms: &[syntax::Arm],
        scrutinee: &Term,
        expected: &Term,
    ) -> Elaborated<Vec<Arm>> {
        let arm = |this: &mut Self, arm: &syntax::Arm, pattern: &syntax::Pattern| {
            Ok(Arm {
                pattern: this.pattern(pattern, scrutinee, this.locals.len())?,
                guard: arm
                    .guard
                    .as_ref()
                    .map(|guard| this.check(guard, &super::proposition()))
                    .transpose()?,
                body: this.check(&arm.body, expected)?,
            })
        };
        let mut elaborated = Vec::new();
        for each in arms {
            let patterns = match &each.pattern.kind {
                PatternKind::Or(alternatives) if self.types_differ(alternatives, scrutinee)? => {
                    &alternatives[..]
                }
                _ => std::slice::from_ref(&each.pattern),
            };
            for pattern in patterns {
                elaborated.push(self.scoped(|this| arm(this, each, pattern))?);
            }
        }
        Ok(elaborated)
    }

    /// Whether the types of the alternatives' variables depend on values. The body that they share
    /// may then need other implicit arguments for each.
    fn types_differ(&mut self, alternatives: &[syntax::Pattern], ty: &Term) -> Elaborated<bool> {
        let first = self.locals.len();
        self.scoped(|this| {
            for alternative in alternatives {
                this.pattern(alternative, ty, this.locals.len())?;
            }
            let is_indexed = |part: &Term| {
                part.call().is_some_and(|(id, arguments)| {
                    let is_value = |at| !this.program().takes_type(id, at);
                    this.program()[id].yields_type() && (0..arguments.len()).any(is_value)
                })
            };
            let mut binders = this.locals[first..].iter().flat_map(|local| &local.meaning);
            Ok(binders.any(|binder| this.solved(&binder.ty).any(&is_indexed)))
        })
    }

    /// The locals from `first` on belong to the same pattern, whose alternatives share variables.
    pub(super) fn pattern(
        &mut self,
        pattern: &syntax::Pattern,
        ty: &Term,
        first: usize,
    ) -> Elaborated<Pattern> {
        let span = pattern.span;
        match &pattern.kind {
            PatternKind::Wildcard => Ok(Pattern::wildcard()),
            PatternKind::Variable(name) => {
                let shared = self.locals[first..]
                    .iter()
                    .find(|local| local.name == *name);
                let shared = shared.and_then(|local| local.meaning.clone().ok());
                let binder =
                    shared.unwrap_or_else(|| Binder::explicit(Variable::new(*name), ty.clone()));
                self.declare(*name, &binder);
                Ok(Pattern::Bind(binder.variable))
            }
            PatternKind::Literal(literal) => {
                self.subsume(ty, &self.literal_type(literal), span)?;
                Ok(Pattern::Literal(literal.clone()))
            }
            PatternKind::MachineInteger(value, module) => {
                let owner = self.global(Path::within(module, "t"), span)?;
                self.subsume(ty, &Term::global(owner), span)?;
                let Some(&[constructor]) = self
                    .program()
                    .data(owner)
                    .map(|data| &data.constructors[..])
                else {
                    return super::unsupported(span, "this pattern");
                };
                let number = Pattern::Literal(Literal::Int(value.clone()));
                Ok(Pattern::Constructor(constructor, vec![number]))
            }
            PatternKind::Or(alternatives) => {
                let each = alternatives
                    .iter()
                    .map(|alternative| self.pattern(alternative, ty, first));
                Ok(Pattern::Or(each.collect::<Elaborated<_>>()?))
            }
            PatternKind::Constructor(path, arguments) => {
                let constructor = self.global(*path, span)?;
                let mut written = arguments.iter().peekable();
                let own = self.program().fields(constructor);
                // The type's parameters come first, and only `#_` may stand for one.
                for _ in own.len()..self.program()[constructor].parameters.len() {
                    written.next_if(|next| {
                        next.implicit && matches!(next.pattern.kind, PatternKind::Wildcard)
                    });
                }
                let mut fields = Vec::new();
                for field in own {
                    let next = written.next_if(|next| next.implicit == field.implicit);
                    if next.is_none() && !field.implicit {
                        return Err(Diagnostic::error(
                            span,
                            format!("`{path}` has more fields than this"),
                        ));
                    }
                    fields.push(next.map(|next| (&next.pattern, next.annotation.as_ref())));
                }
                if written.next().is_some() {
                    return Err(Diagnostic::error(
                        span,
                        format!("`{path}` has fewer fields than this"),
                    ));
                }
                self.constructor_pattern(constructor, &fields, ty, first, span)
            }
            PatternKind::Record(given) => {
                let some_field = given.first().map_or(Path::plain("_"), |row| row.0);
                let constructor = self.record_with(some_field, ty, span)?;
                let written = |field: &Binder| {
                    given
                        .iter()
                        .find(|row| row.0.name == field.variable.name())
                        .map(|row| (&row.1, None))
                };
                let fields: Vec<_> = self
                    .program()
                    .fields(constructor)
                    .iter()
                    .map(written)
                    .collect();
                self.constructor_pattern(constructor, &fields, ty, first, span)
            }
        }
    }

    fn constructor_pattern(
        &mut self,
        constructor: GlobalId,
        written: &[Option<(&syntax::Pattern, Option<&syntax::Expr>)>],
        ty: &Term,
        first: usize,
        span: Span,
    ) -> Elaborated<Pattern> {
        let global = &self.program()[constructor];
        let Definition::Constructor(owner) = global.definition else {
            return Err(Diagnostic::error(
                span,
                format!("`{}` is not a constructor", global.name),
            ));
        };
        let binders = global.parameters.clone();
        let (parameters, fields) = binders.split_at(binders.len() - written.len());
        let mut instance = Vec::new();
        for binder in self.program()[owner].parameters.clone() {
            let is_type = self.program().is_sort(&binder.ty);
            let value = self.meta(if is_type { Origin::Type } else { Origin::Value });
            instance.push(Argument {
                value,
                ..binder.argument()
            });
        }
        let mut substitution = Substitution::of(parameters, &instance);
        self.subsume(ty, &Term::global(owner).apply(instance), span)?;
        let mut patterns = Vec::new();
        for (index, (field, written)) in fields.iter().zip(written).enumerate() {
            let field_type = substitution.term(&field.ty);
            let is_needed = fields[index..]
                .iter()
                .any(|later| later.ty.mentions(&field.variable));
            let pattern = match written {
                Some((written, annotation)) if !matches!(written.kind, PatternKind::Wildcard) => {
                    // A written synonym may say more than the field's type, as `sorted_by f` does.
                    let named = annotation.and_then(|ty| self.check(ty, &universe()).ok());
                    let named = named.filter(|ty| self.subsume(&field_type, ty, span).is_ok());
                    self.pattern(written, &named.unwrap_or(field_type), first)?
                }
                // It has no name, but an inferred argument may still come to be its value.
                _ if is_needed => Pattern::Bind(Variable::new(field.variable.name())),
                _ => Pattern::wildcard(),
            };
            let value = match &pattern {
                Pattern::Bind(variable) => variable.term(),
                _ => Term::built(Kind::Unknown),
            };
            substitution.insert(&field.variable, value);
            patterns.push(pattern);
        }
        Ok(Pattern::Constructor(constructor, patterns))
    }
}
