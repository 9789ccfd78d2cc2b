//! Applications, and the forms that are applications in disguise: operators, lists, tuples and
//! records.

use gainsay_base::{Diagnostic, Integer, Span};
use gainsay_fstar_syntax::{Expr, ExprKind, Path};

use super::unify::Origin;
use super::{Elaborated, Elaborator};
use crate::program::{Definition, GlobalId};
use crate::term::*;

pub(super) enum Operand<'e> {
    Written(&'e Expr),
    Implicit(&'e Expr),
    /// A term and its type.
    Typed(Term, Term),
}

impl Elaborator<'_, '_> {
    /// Applies a typed function, inferring the implicit arguments that are not given.
    pub(super) fn apply(
        &mut self,
        function: (Term, Term),
        operands: Vec<Operand>,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let (head, mut ty) = function;
        let (mut arguments, mut operands) = (Vec::new(), operands.into_iter().peekable());
        loop {
            let shape = self.shape(&ty);
            let Kind::Arrow(binder, outcome) = shape.kind() else {
                match (operands.peek(), shape.kind()) {
                    (None, _) => break,
                    (_, Kind::Meta(_)) => ty = self.assume_function(&ty, span)?,
                    _ => {
                        return Err(Diagnostic::error(
                            span,
                            "this has more arguments than its function takes",
                        ));
                    }
                }
                continue;
            };
            let given = matches!(operands.peek(), Some(Operand::Implicit(_)));
            let argument = if binder.implicit && !given {
                let is_type = self.program().is_sort(&binder.ty);
                Argument::inferred(self.meta(if is_type { Origin::Type } else { Origin::Value }))
            } else if let Some(operand) = operands.next() {
                self.argument(operand, binder)?
            } else {
                break;
            };
            ty = outcome.result.substitute(&binder.variable, &argument.value);
            arguments.push(argument);
        }
        Ok((head.apply(arguments).at(span), ty))
    }

    pub(super) fn assume_function(&mut self, ty: &Term, span: Span) -> Elaborated<Term> {
        let binder = Binder::explicit(Variable::new("_"), self.meta(Origin::Binder));
        let arrow = Term::arrow(&[binder], Computation::total(self.meta(Origin::Type)));
        self.subsume(ty, &arrow, span)?;
        Ok(arrow)
    }

    fn argument(&mut self, operand: Operand, binder: &Binder) -> Elaborated<Argument> {
        match operand {
            Operand::Written(value) => self.check(value, &binder.ty).map(Argument::explicit),
            Operand::Typed(value, ty) => {
                self.coerce(value, &ty, &binder.ty).map(Argument::explicit)
            }
            Operand::Implicit(value) if binder.implicit => Ok(Argument {
                value: self.check(value, &binder.ty)?,
                passing: Passing::Implicit,
            }),
            Operand::Implicit(value) => Err(Diagnostic::error(
                value.span,
                "no implicit argument is expected here",
            )),
        }
    }

    pub(super) fn apply_global(
        &mut self,
        id: GlobalId,
        operands: Vec<Operand>,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let function = (Term::global(id).at(span), self.program()[id].ty.clone());
        self.apply(function, operands, span)
    }

    pub(super) fn apply_named(
        &mut self,
        path: Path,
        operands: Vec<Operand>,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let function = self.name(path, span)?;
        self.apply(function, operands, span)
    }

    /// Checks a typed term against `expected`, with the `hide` or `reveal` that F* would insert.
    pub(super) fn coerce(
        &mut self,
        term: Term,
        actual: &Term,
        expected: &Term,
    ) -> Elaborated<Term> {
        let span = term.span;
        let [from, to] = [actual, expected].map(|ty| self.shape(ty));
        let erased = |ty: &Term| {
            ty.call()
                .is_some_and(|call| self.program().is_from(call.0, "FStar.Ghost", "erased"))
        };
        let known = |ty: &Term| !matches!(ty.kind(), Kind::Meta(_));
        let (term, actual) = if known(&from) && known(&to) && erased(&from) != erased(&to) {
            let coercion = Path::within("FStar.Ghost", if erased(&to) { "hide" } else { "reveal" });
            self.apply_named(coercion, vec![Operand::Typed(term, actual.clone())], span)?
        } else {
            (term, actual.clone())
        };
        self.subsume(&actual, expected, span)?;
        Ok(term)
    }

    pub(super) fn infix(
        &mut self,
        symbol: Name,
        left: &Expr,
        right: &Expr,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        if symbol == "&" {
            return Ok((self.pair_type(left, right, span)?, super::universe()));
        }
        let mut first = Operand::Written(left);
        if symbol == "*" {
            let (term, ty) = self.infer(left)?;
            if let Kind::Sort(_) = self.shape(&ty).kind() {
                return Ok((self.star_type(left, term, right, span)?, super::universe()));
            }
            self.loader.program.modules[self.module.0].star_multiplies = true;
            first = Operand::Typed(term, ty);
        }
        let path = match symbol.as_str() {
            "::" => Path::within("Prims", "Cons"),
            // Before 2022, `@` needed no `open`.
            "@" if self.name(Path::plain("@"), span).is_err() => {
                Path::within("FStar.List.Tot", "@")
            }
            _ => Path::plain(&symbol),
        };
        self.apply_named(path, vec![first, Operand::Written(right)], span)
    }

    pub(super) fn machine_integer(
        &mut self,
        value: &Integer,
        module: &str,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let conversion = if module.starts_with("FStar.Int") {
            "int_to_t"
        } else {
            "uint_to_t"
        };
        let number = Expr {
            kind: ExprKind::Literal(Literal::Int(value.clone())),
            span,
        };
        self.apply_named(
            Path::within(module, conversion),
            vec![Operand::Written(&number)],
            span,
        )
    }

    pub(super) fn tuple(
        &mut self,
        constructor: &str,
        items: &[Expr],
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        let path = Path::within("Prims", &format!("{constructor}{}", items.len()));
        self.apply_named(path, items.iter().map(Operand::Written).collect(), span)
    }

    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> Elaborated<(Term, Term)> {
        const LONGEST: usize = 20_000;
        if items.len() > LONGEST {
            return Err(Diagnostic::error(
                span,
                format!("this list has more than {LONGEST} items"),
            ));
        }
        let element = self.meta(Origin::Type);
        let items: Vec<Term> = items
            .iter()
            .map(|item| self.check(item, &element))
            .collect::<Elaborated<_>>()?;
        let [nil, cons, list] =
            ["Nil", "Cons", "list"].map(|name| Term::global(self.program().prim(name)).at(span));
        let typed = |constructor: &Term| {
            constructor
                .clone()
                .apply([Argument::inferred(element.clone())])
        };
        let prepend = |tail, head| typed(&cons).apply([head, tail].map(Argument::explicit));
        let term = items.into_iter().rev().fold(typed(&nil), prepend);
        Ok((term, list.apply([Argument::explicit(element.clone())])))
    }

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
        let base = base.map(|base| self.infer(base)).transpose()?;
        let Some((first, _)) = given.first() else {
            return Err(Diagnostic::error(span, "a record needs a field"));
        };
        let constructor =
            self.record_with(*first, base.as_ref().map_or(expected, |base| &base.1), span)?;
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
        for name in names {
            operands.push(match (given.iter().find(|row| row.0.name == name), &base) {
                (Some((_, value)), _) => Operand::Written(value),
                (None, Some(base)) => {
                    let (term, ty) = self.field(base.clone(), Path { name, ..*first }, span)?;
                    Operand::Typed(term, ty)
                }
                (None, None) => {
                    return Err(Diagnostic::error(
                        span,
                        format!("the field `{name}` is missing"),
                    ));
                }
            });
        }
        self.apply_global(constructor, operands, span)
    }
}
