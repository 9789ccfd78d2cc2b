//! Applications, and the forms that are applications in disguise: operators, lists and tuples.

use gainsay_base::{Diagnostic, Integer, Span};
use gainsay_fstar_syntax::{Expr, ExprKind, Path};

use super::meta::Origin;
use super::{Elaborated, Elaborator};
use crate::primitive::Primitive;
use crate::program::GlobalId;
use crate::term::*;

pub(super) enum Operand<'e> {
    Written(&'e Expr),
    Implicit(&'e Expr),
    /// A term and its type.
    Typed(Term, Term),
    /// Left to inference, though its parameter is explicit.
    Inferred,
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
                Argument::inferred(self.unknown(&binder.ty))
            } else if let Some(operand) = operands.next() {
                self.argument(operand, binder)?
            } else {
                break;
            };
            ty = outcome.result.substitute(&binder.variable, &argument.value);
            arguments.push(argument);
        }
        self.find_determined_instances();
        Ok((head.apply(arguments).at(span), ty))
    }

    /// A term of type `ty` that inference is to find.
    pub(super) fn unknown(&mut self, ty: &Term) -> Term {
        if self.is_proof(ty) {
            return Term::built(Kind::Literal(Literal::Unit));
        }
        let is_type = self.program().is_sort(&self.head(ty));
        let meta = self.meta(if is_type { Origin::Type } else { Origin::Value });
        if self.is_class(ty) {
            self.want_instance(&meta, ty);
        }
        meta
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
            Operand::Inferred => Ok(Argument::explicit(self.unknown(&binder.ty))),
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
        self.note_demands(&term, expected);
        let [from, to] = [actual, expected].map(|ty| self.shape(ty));
        if let (Kind::Variable(variable), Kind::Sort(Sort::Type), Kind::Sort(Sort::Prop)) =
            (term.kind(), from.kind(), to.kind())
        {
            self.propositions.push(variable.clone());
        }
        let known = |ty: &Term| !matches!(ty.kind(), Kind::Meta(_));
        let (term, actual) = match (self.is_erased(&from), self.is_erased(&to)) {
            (true, false) if known(&to) => self.revealed((term, actual.clone()))?,
            (false, true) if known(&from) => {
                let operand = Operand::Typed(term, actual.clone());
                self.apply_named(Path::within("FStar.Ghost", "hide"), vec![operand], span)?
            }
            _ => (term, actual.clone()),
        };
        self.subsume(&actual, expected, span)?;
        Ok(term)
    }

    pub(super) fn is_erased(&self, ty: &Term) -> bool {
        let shape = self.shape(ty);
        shape
            .call()
            .is_some_and(|call| self.program().is_from(call.0, "FStar.Ghost", "erased"))
    }

    /// What an erased value holds, and any other value as it is.
    pub(super) fn revealed(&mut self, (term, ty): (Term, Term)) -> Elaborated<(Term, Term)> {
        let span = term.span;
        let shape = self.shape(&ty);
        let Some((_, [contents])) = shape.call().filter(|_| self.is_erased(&ty)) else {
            return Ok((term, ty));
        };
        let reveal = self.global(Path::within("FStar.Ghost", "reveal"), span)?;
        let arguments = [
            Argument::inferred(contents.value.clone()),
            Argument::explicit(term),
        ];
        Ok((
            Term::global(reveal).apply(arguments).at(span),
            contents.value.clone(),
        ))
    }

    pub(super) fn infix(
        &mut self,
        symbol: Name,
        left: &Expr,
        right: &Expr,
        expected: &Term,
        span: Span,
    ) -> Elaborated<(Term, Term)> {
        if let ("<<", ExprKind::Lexicographic(left), ExprKind::Lexicographic(right)) =
            (symbol.as_str(), &left.kind, &right.kind)
        {
            return Ok((self.lexicographic(left, right, span)?, super::proposition()));
        }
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
        self.apply_overloaded(
            (path, span),
            vec![first, Operand::Written(right)],
            expected,
            span,
        )
    }

    /// `%[a; b] << %[c; d]` is `a << c \/ (a === c /\ b << d)`.
    fn lexicographic(&mut self, left: &[Expr], right: &[Expr], span: Span) -> Elaborated<Term> {
        let mut formula = Term::boolean(false);
        for (left, right) in left.iter().zip(right).rev() {
            let [precedes, same] = ["<<", "==="].map(|relation| {
                let operands = [left, right].map(Operand::Written).into();
                self.apply_named(Path::within("Prims", relation), operands, span)
            });
            let tie = self
                .program()
                .operation(Primitive::Conjunction, [same?.0, formula]);
            formula = self
                .program()
                .operation(Primitive::Disjunction, [precedes?.0, tie]);
        }
        Ok(formula)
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
}
