//! The types of built-in operators: from their table, or by a rule where no one signature fits.

use std::sync::LazyLock;

use gainsay_base::{Diagnostic, Span};
use gainsay_tla_syntax::{Expr, ExprKind, Name, Op};
use rustc_hash::FxHashMap;

use super::expression::misplaced;
use super::inference::{Inference, Inferred, Scheme};
use super::overloading::Usage;
use super::term::set_of;
use super::{Row, Type};

static SIGNATURES: LazyLock<FxHashMap<Op, Scheme>> = LazyLock::new(|| {
    let scheme = |op: &Op| Some((*op, Scheme::generic(Type::parse(op.signature()?).ok()?)));
    Op::ALL.iter().filter_map(scheme).collect()
});

impl Inference {
    pub(super) fn operation(&mut self, op: Op, operands: &[Expr], span: Span) -> Inferred<Type> {
        if let (Op::Unchanged, [subject]) = (op, operands)
            && let ExprKind::Apply(Op::TupleOf, items) = &subject.kind
        {
            self.expressions(items)?;
            return Ok(Type::Bool);
        }
        match (op, operands) {
            (Op::And | Op::Or, _) => self.alike(operands, Type::Bool),
            (Op::SetOf, _) => {
                let member = self.unifier.fresh();
                Ok(set_of(self.alike(operands, member)?))
            }
            (Op::Product, _) => {
                let members = operands.iter().map(|set| self.member(set));
                Ok(set_of(Type::Tuple(members.collect::<Inferred<_>>()?)))
            }
            (Op::TupleOf, []) => Ok(Type::Seq(self.unifier.fresh().into())),
            (Op::TupleOf, _) => {
                let items = self.expressions(operands)?;
                let literal = self.unifier.fresh();
                self.overload(&literal, Usage::Literal(items), span)?;
                Ok(literal)
            }
            (Op::Index, [subject, index]) => {
                let subject = self.expression(subject)?;
                let key = self.key(index)?;
                self.selection(&subject, key, span)
            }
            (Op::Domain, [subject]) => {
                let subject = self.expression(subject)?;
                let member = self.unifier.fresh();
                self.overload(&subject, Usage::Domain(member.clone()), span)?;
                Ok(set_of(member))
            }
            _ => {
                let signature = match SIGNATURES.get(&op) {
                    Some(scheme) => self.instantiate(scheme),
                    None => self.variant_signature(op, operands.first().ok_or(misplaced(span))?)?,
                };
                self.call(signature, operands, span)
            }
        }
    }

    fn alike(&mut self, operands: &[Expr], ty: Type) -> Inferred<Type> {
        for operand in operands {
            self.check(operand, &ty)?;
        }
        Ok(ty)
    }

    /// The signature of an operator on variants depends on the tag, its `first` operand.
    fn variant_signature(&mut self, op: Op, first: &Expr) -> Inferred<Type> {
        if op == Op::VariantTag {
            let any = Row {
                rest: Some(self.unifier.variable()),
                ..Row::default()
            };
            return Ok(Type::Operator(
                [Type::Variant(any.into())].into(),
                Type::Str.into(),
            ));
        }
        let ExprKind::Str(tag) = &first.kind else {
            let message = format!("the tag of `{}` must be a literal string", op.name());
            return Err(Diagnostic::error(first.span, message).into());
        };
        let payload = self.unifier.fresh();
        let variant = Type::Variant(self.open_row(Name::from(tag), &payload).into());
        let (parameters, result) = match op {
            Op::Variant => (vec![Type::Str, payload], variant),
            Op::VariantFilter => (vec![Type::Str, set_of(variant)], set_of(payload)),
            Op::VariantGetOrElse => (vec![Type::Str, variant, payload.clone()], payload),
            Op::VariantGetUnsafe => (vec![Type::Str, variant], payload),
            _ => return Err(misplaced(first.span).into()),
        };
        Ok(Type::Operator(parameters.into(), result.into()))
    }
}
