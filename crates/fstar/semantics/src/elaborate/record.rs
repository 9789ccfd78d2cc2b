//! Records: their literals, updates and fields.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::{Expr, Path};

use super::application::Operand;
use super::{Elaborated, Elaborator};
use crate::program::{Definition, GlobalId};
use crate::term::*;

impl Elaborator<'_, '_> {
    /// The constructor of the record that has `field`, preferring the type that is expected.
    pub(super) fn record_with(
        &mut self,
        field: Path,
        expected: &Term,
        span: Span,
    ) -> Elaborated<GlobalId> {
        let program = self.program();
        let data = self
            .shape(expected)
            .call()
            .and_then(|call| program.data(call.0));
        if let Some(&[only]) = data.map(|data| &data.constructors[..])
            && program
                .fields(only)
                .iter()
                .any(|binder| binder.variable.name() == field.name)
        {
            return Ok(only);
        }
        let projector = Path {
            name: format!(".{}", field.name).into(),
            ..field
        };
        match self
            .lookup(projector, span)?
            .map(|id| &self.loader.program[id].definition)
        {
            Some(Definition::Projector(constructor, _)) => Ok(*constructor),
            _ => Err(Diagnostic::error(
                span,
                format!("no record has a field `{field}`"),
            )),
        }
    }

    pub(super) fn field(
        &mut self,
        record: (Term, Term),
        field: Path,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let record = self.revealed(record)?;
        let constructor = self.record_with(field, &record.1, span)?;
        let owner = &self.program()[constructor];
        let Some(projector) = self
            .program()
            .find(owner.module, &format!("{}?.{}", owner.name, field.name))
        else {
            return Err(Diagnostic::error(
                span,
                format!("no record has a field `{field}`"),
            ));
        };
        self.apply_global(projector, vec![Operand::Typed(record.0, record.1)], span)
    }

    pub(super) fn record(
        &mut self,
        base: Option<&Expr>,
        given: &[(Path, Expr)],
        expected: &Term,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let Some(base) = base else {
            return self.fields(None, given, expected, span);
        };
        let (base, ty) = self.infer(base)?;
        if let Kind::Variable(_) = base.kind() {
            return self.fields(Some((base, ty)), given, expected, span);
        }
        // The old record is computed once, and not for each field that it supplies.
        let old = Variable::new("old");
        let (record, ty) = self.fields(Some((old.term(), ty)), given, expected, span)?;
        let ty = ty.substitute(&old, &base);
        Ok((Term::new(Kind::Let(old, base, record), span), ty))
    }

    fn fields(
        &mut self,
        base: Option<(Term, Term)>,
        given: &[(Path, Expr)],
        expected: &Term,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let Some((first, _)) = given.first() else {
            return Err(Diagnostic::error(span, "a record needs a field"));
        };
        let hint = base.as_ref().map_or(expected, |base| &base.1);
        let constructor = self.record_with(*first, hint, span)?;
        let names: Vec<Name> = self
            .program()
            .fields(constructor)
            .iter()
            .map(|field| field.variable.name())
            .collect();
        if let Some((stray, value)) = given.iter().find(|row| !names.contains(&row.0.name)) {
            return Err(Diagnostic::error(
                value.span,
                format!("this record has no field `{stray}`"),
            ));
        }
        let mut operands = Vec::new();
        for (index, name) in names.into_iter().enumerate() {
            operands.push(match (given.iter().find(|row| row.0.name == name), &base) {
                (Some((_, value)), _) => Operand::Written(value),
                (None, Some(base)) => {
                    let (term, ty) = self.field(base.clone(), Path { name, ..*first }, span)?;
                    Operand::Typed(term, ty)
                }
                (None, None) if self.is_class(&self.program().fields(constructor)[index].ty) => {
                    Operand::Inferred
                }
                (None, None) => {
                    return Err(Diagnostic::error(
                        span,
                        format!("the field `{name}` is missing"),
                    ));
                }
            });
        }
        let function = self.constructor_of(constructor, expected);
        self.apply(function, operands, span)
    }

    /// A record's constructor and its type, at the arguments of `expected` if that is the record.
    /// The fields of an instance for `monad (state s)` cannot be read without them.
    fn constructor_of(&self, constructor: GlobalId, expected: &Term) -> (Term, Term) {
        let (program, expected) = (self.program(), self.shape(expected));
        let (global, fields) = (&program[constructor], program.fields(constructor));
        let parameters = &global.parameters[..global.parameters.len() - fields.len()];
        let arguments = match (expected.call(), &global.definition) {
            (Some((id, arguments)), Definition::Constructor(owner))
                if id == *owner
                    && arguments.len() == parameters.len()
                    && !self.has_loose_part(&expected) =>
            {
                arguments
            }
            _ => return (Term::global(constructor), global.ty.clone()),
        };
        let inferred = arguments
            .iter()
            .map(|argument| Argument::inferred(argument.value.clone()));
        let ty = Term::arrow(fields, global.outcome.clone());
        (
            Term::global(constructor).apply(inferred),
            Substitution::of(parameters, arguments).term(&ty),
        )
    }
}
