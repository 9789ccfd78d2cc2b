//! The operators of the TLC and Apalache modules that are tools more than mathematics.

use gainsay_base::Span;
use gainsay_tla_syntax::{Expr, Op};

use super::Reason;
use super::choice::Site;
use super::machine::Machine;
use super::scope::Scope;
use super::term::{Result, Stop, Term};
use crate::Value;

impl<'a> Machine<'a> {
    pub fn tool_operator(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        span: Span,
        scope: Scope,
    ) -> Result<Term> {
        let value = match (op, operands) {
            (Op::Skolem | Op::Expand | Op::ConstCardinality, [operand]) => {
                return self.term(operand, scope);
            }
            (Op::TlcEval, [operand]) => self.value(operand, scope)?,
            (Op::Print, [message, result]) => {
                self.value(message, scope)?;
                self.value(result, scope)?
            }
            (Op::PrintT, [message]) => self.value(message, scope).map(|_| Value::Bool(true))?,
            (Op::Assert, [condition, message]) => {
                let (holds, message) = (self.truth(condition, scope)?, self.value(message, scope)?);
                if !holds {
                    return Err(Stop::undefined("an assertion fails with").about(message));
                }
                Value::Bool(true)
            }
            (Op::Guess, [set]) => {
                let candidates = Value::Set(self.elements(set, scope)?);
                let cause = "the result depends on what is guessed from";
                self.choose(candidates, Site { span, cause })?
            }
            (Op::RandomElement, [set]) => match &self.elements(set, scope)?[..] {
                [] => return Err(Stop::undefined("the empty set has no random element")),
                [only] => only.clone(),
                _ => {
                    return Err(Stop::unspecified(
                        "a random element differs from one use to the next",
                    ));
                }
            },
            (Op::ToString, [operand]) => match self.value(operand, scope)? {
                Value::Int(number) => {
                    self.spend(number.bits() as usize)?;
                    Value::string(&number.to_string())
                }
                truth @ Value::Bool(_) => Value::string(&truth.to_string()),
                other => {
                    return Err(
                        Stop::unspecified("TLA+ does not say which string stands for").about(other),
                    );
                }
            },
            (Op::Permutations, [set]) => {
                let elements = self.elements(set, scope)?;
                self.permutations(&elements)?
            }
            (Op::JavaTime | Op::TlcGet | Op::TlcSet | Op::Gen, _) => {
                return Err(Stop::unspecified(Reason::UP_TO_THE_CHECKER));
            }
            _ => {
                return Err(Stop::unknown(format!(
                    "`{}` has no constant value",
                    op.name()
                )));
            }
        };
        Ok(value.into())
    }

    fn permutations(&mut self, elements: &[Value]) -> Result<Value> {
        let mut orders = vec![Vec::new()];
        for (length, element) in elements.iter().enumerate() {
            self.spend(orders.len() * (length + 1) * (length + 1))?;
            let insertions = orders
                .iter()
                .flat_map(|order| (0..=length).map(|position| order.split_at(position)));
            let element = std::slice::from_ref(element);
            orders = insertions
                .map(|(front, back)| [front, element, back].concat())
                .collect();
        }
        let functions = orders
            .into_iter()
            .map(|order| self.tabulate(elements, order));
        let functions = functions.collect::<Result<_>>()?;
        self.collect_set(functions).map(Value::Set)
    }

    /// `SortSeq` chooses a sorted permutation, so it has a value if the order is total on the items.
    pub fn sort(&mut self, sequence: &'a Expr, order: &'a Expr, scope: Scope) -> Result<Value> {
        let (items, precedes) = (
            self.sequence(sequence, scope)?,
            self.operator(order, scope)?,
        );
        let mut sorted: Vec<Value> = Vec::new();
        for item in items.iter() {
            // The positions at which the item fits with all that is sorted so far.
            let (mut earliest, mut latest) = (0, sorted.len());
            for (position, other) in sorted.iter().enumerate() {
                let before = self.call_with(&precedes, [item.clone(), other.clone()])?;
                let after = self.call_with(&precedes, [other.clone(), item.clone()])?;
                match (
                    self.as_truth(before.into(), order)?,
                    self.as_truth(after.into(), order)?,
                ) {
                    _ if self.equal(item.clone().into(), other.clone().into())? => {}
                    (true, false) => latest = latest.min(position),
                    (false, true) => earliest = position + 1,
                    _ => return Err(no_single_order(item)),
                }
            }
            if earliest > latest {
                return Err(no_single_order(item));
            }
            sorted.insert(latest, item.clone());
        }
        Ok(Value::Tuple(sorted.into()))
    }
}

fn no_single_order(item: &Value) -> Stop {
    Stop::unspecified("the order gives no single place to").about(item.clone())
}
