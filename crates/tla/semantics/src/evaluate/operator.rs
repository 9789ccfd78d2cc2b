//! The meaning of each built-in operator, or the way to the module that has it.

use std::sync::Arc;

use gainsay_base::{Integer, Span};
use gainsay_tla_syntax::{Category, Expr, ExprKind, Op};

use super::machine::Machine;
use super::scope::Scope;
use super::term::{Demand, Result, Stop, Term};
use crate::value::{Ranges, Set, Value};

impl<'a> Machine<'a> {
    /// Only the cases that recursion most often passes through are here, to keep this frame small.
    #[inline]
    pub fn apply(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        span: Span,
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        match (op, operands) {
            (Op::If, [condition, then, otherwise]) => {
                let branch = if self.truth(condition, scope)? {
                    then
                } else {
                    otherwise
                };
                self.evaluate(branch, scope, demand)
            }
            _ if is_binary_arithmetic(op) => {
                Ok(Value::Int(self.arithmetic(op, operands, scope)?).into())
            }
            _ if is_predicate(op) => Ok(self.predicate(op, operands, scope)?.into()),
            _ => {
                let term = self.structure(op, operands, span, scope, demand)?;
                self.meet(term, demand)
            }
        }
    }

    #[inline]
    pub fn arithmetic(&mut self, op: Op, operands: &'a [Expr], scope: Scope) -> Result<Integer> {
        let [left, right] = operands else {
            return Err(Stop::malformed());
        };
        let (left, right) = (self.integer(left, scope)?, self.integer(right, scope)?);
        let result = self.calculate(op, &left, &right)?;
        self.note_integer(&result);
        Ok(result)
    }

    #[inline]
    fn structure(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        span: Span,
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        if let (Op::Index, [function, key]) = (op, operands) {
            let function = self.term(function, scope)?;
            let key = self.value(key, scope)?;
            return self.index(&function, key, demand);
        }
        if is_set_former(op) {
            return self.form_set(op, operands, scope).map(Term::from);
        }
        match op.category() {
            Category::Sequence => self.sequence_operator(op, operands, scope).map(Term::from),
            Category::Variant => self.variant_operator(op, operands, scope).map(Term::from),
            Category::Fold => self
                .fold_operator(op, operands, span, scope)
                .map(Term::from),
            _ => self.other_operator(op, operands, span, scope),
        }
    }

    pub fn predicate(&mut self, op: Op, operands: &'a [Expr], scope: Scope) -> Result<bool> {
        match (op, operands) {
            (Op::And, _) => Ok(!self.any_is(false, operands, scope)?),
            (Op::Or, _) => self.any_is(true, operands, scope),
            (Op::Not, [operand]) => Ok(!self.truth(operand, scope)?),
            (Op::Implies, [left, right]) => {
                Ok(!self.truth(left, scope)? || self.truth(right, scope)?)
            }
            (Op::Equivalent, [left, right]) => {
                Ok(self.truth(left, scope)? == self.truth(right, scope)?)
            }
            (Op::Equal | Op::Assign | Op::NotEqual, [left, right]) => {
                let (left, right) = (self.term(left, scope)?, self.term(right, scope)?);
                Ok(self.equal(left, right)? != (op == Op::NotEqual))
            }
            (Op::Less | Op::AtMost | Op::Greater | Op::AtLeast, [left, right]) => {
                let order = self.integer(left, scope)?.cmp(&self.integer(right, scope)?);
                Ok(super::arithmetic::satisfies(op, order))
            }
            (Op::In | Op::NotIn, [element, set]) => {
                let (element, set) = (self.term(element, scope)?, self.set(set, scope)?);
                Ok(self.contains_term(&set, element)? == (op == Op::In))
            }
            (Op::Subseteq, [left, right]) => {
                let (left, right) = (self.set(left, scope)?, self.set(right, scope)?);
                self.is_subset(&left, &right)
            }
            (Op::IsFiniteSet, [operand]) => {
                let set = self.set(operand, scope)?;
                if !matches!(
                    operand.kind,
                    ExprKind::Apply(Op::Naturals | Op::Integers | Op::Strings, _)
                ) {
                    self.note_unless_plainly_finite(&set)?;
                }
                self.is_finite(&set)
            }
            _ => Err(Stop::malformed()),
        }
    }

    fn form_set(&mut self, op: Op, operands: &'a [Expr], scope: Scope) -> Result<Set> {
        match (op, operands) {
            (Op::Booleans, []) => Ok(Set::Listed([false, true].map(Value::Bool).into())),
            (Op::Strings, []) => Ok(Set::Strings),
            (Op::Naturals, []) => Ok(Set::Integers(Arc::new(Ranges::naturals()))),
            (Op::Integers, []) => Ok(Set::Integers(Arc::new(Ranges::integers()))),
            (Op::SetOf, [only]) => {
                let element = self.value(only, scope)?;
                self.spend(1)?;
                self.admit(&element)?;
                Ok(Set::Listed([element].into()))
            }
            (Op::SetOf, _) => {
                let elements = self.values(operands, scope)?;
                self.collect_set(elements).map(Set::Listed)
            }
            (Op::Range, [low, high]) => {
                let (low, high) = (self.integer(low, scope)?, self.integer(high, scope)?);
                self.range(low, &high)
            }
            (Op::Cup | Op::Cap | Op::SetMinus, [left, right]) => {
                let (left, right) = (self.set(left, scope)?, self.set(right, scope)?);
                self.combine_sets(op, left, right)
            }
            (Op::Powerset, [base]) => {
                let base = self.set(base, scope)?;
                self.symbolic(Set::Powerset(Arc::new(base)))
            }
            (Op::Sequences, [base]) => {
                let base = self.set(base, scope)?;
                self.symbolic(Set::Sequences(Arc::new(base)))
            }
            (Op::Union, [family]) => self.union_of(family, scope),
            (Op::Product, _) => self.product((1..).map(Value::int).zip(operands), scope),
            (Op::FunctionSet, [domain, range]) => {
                let (domain, range) = (self.set(domain, scope)?, self.set(range, scope)?);
                self.function_set(domain, range)
            }
            (Op::Domain, [function]) => {
                let function = self.term(function, scope)?;
                self.domain(&function)
            }
            _ => Err(Stop::malformed()),
        }
    }

    fn variant_operator(&mut self, op: Op, operands: &'a [Expr], scope: Scope) -> Result<Value> {
        if let (Op::VariantTag, [variant]) = (op, operands) {
            return Ok(Value::string(
                variant_parts(&self.value(variant, scope)?)?.0,
            ));
        }
        let [tag, operand, rest @ ..] = operands else {
            return Err(Stop::malformed());
        };
        let (tag, operand) = (self.string(tag, scope)?, self.value(operand, scope)?);
        match (op, rest) {
            (Op::Variant, []) => {
                self.admit(&operand)?;
                Ok(Value::variant(&tag, operand))
            }
            (Op::VariantFilter, []) => {
                let mut payloads = Vec::new();
                for variant in self.enumerate(&Term::from(operand).into_set()?)?.iter() {
                    self.spend(1)?;
                    payloads.extend(payload_under(&tag, variant)?);
                }
                self.collect_set(payloads).map(Value::Set)
            }
            (Op::VariantGetOrElse, [default]) => match payload_under(&tag, &operand)? {
                Some(payload) => Ok(payload),
                None => self.value(default, scope),
            },
            (Op::VariantGetUnsafe, []) => payload_under(&tag, &operand)?
                .ok_or_else(|| Stop::undefined("another tag is that of").about(operand)),
            _ => Err(Stop::malformed()),
        }
    }

    fn other_operator(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        span: Span,
        scope: Scope,
    ) -> Result<Term> {
        let value = match (op, operands) {
            (Op::Negate, [operand]) => {
                let operand = self.integer(operand, scope)?;
                let negation = self.calculate(Op::Minus, &0.into(), &operand)?;
                self.number(negation)
            }
            (Op::Cardinality, [set]) => {
                let set = self.set(set, scope)?;
                let size = self.cardinality(&set)?;
                self.number(size)
            }
            (Op::TupleOf, _) => {
                let items = self.values(operands, scope)?;
                self.collect_tuple(items)?
            }
            (Op::MapsTo, [key, result]) => {
                let pair = (self.value(key, scope)?, self.value(result, scope)?);
                self.collect_function(vec![pair])?
            }
            (Op::Merge, [left, right]) => {
                let (left, right) = (self.value(left, scope)?, self.value(right, scope)?);
                self.merge(&left, &right)?
            }
            (Op::SetAsFun, [pairs]) => {
                let pairs = self.elements(pairs, scope)?;
                self.set_as_function(&pairs, span)?
            }
            _ => return self.tool_operator(op, operands, span, scope),
        };
        Ok(value.into())
    }
}

#[inline]
pub fn is_binary_arithmetic(op: Op) -> bool {
    use Op::*;
    matches!(op, Plus | Minus | Times | Div | Mod | Power)
}

#[inline(always)]
pub fn is_predicate(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        And | Or | Not | Implies | Equivalent | Equal | Assign | NotEqual
    ) || matches!(
        op,
        Less | AtMost | Greater | AtLeast | In | NotIn | Subseteq | IsFiniteSet
    )
}

#[inline]
fn is_set_former(op: Op) -> bool {
    use Op::*;
    matches!(
        op,
        Booleans | Strings | Naturals | Integers | SetOf | Range | Cup | Cap | SetMinus
    ) || matches!(
        op,
        Powerset | Sequences | Union | Product | FunctionSet | Domain
    )
}

fn variant_parts(variant: &Value) -> Result<(&str, &Value)> {
    let parts = variant.as_variant();
    parts.ok_or_else(|| Stop::undefined("expected a variant, found").about(variant.clone()))
}

fn payload_under(tag: &str, variant: &Value) -> Result<Option<Value>> {
    let (own_tag, payload) = variant_parts(variant)?;
    Ok((own_tag == tag).then(|| payload.clone()))
}
