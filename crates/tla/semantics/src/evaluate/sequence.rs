//! Sequences, and the three operators that TLC also applies to strings.

use std::ops::Range;
use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::{Expr, Op};

use super::expression::mismatch;
use super::machine::Machine;
use super::scope::Scope;
use super::term::{Result, Stop};
use crate::Value;

impl<'a> Machine<'a> {
    pub fn sequence_operator(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        scope: Scope,
    ) -> Result<Value> {
        match (op, operands) {
            (Op::Len, [sequence]) => {
                let length = match self.value(sequence, scope)? {
                    Value::Str(text) => self.characters(&text)?.len(),
                    other => items_of(other, sequence)?.len(),
                };
                Ok(Value::int(length as i64))
            }
            (Op::Concat, [left, right]) => self.concatenate(left, right, scope),
            (Op::Append, [sequence, item]) => {
                let (items, item) = (self.sequence(sequence, scope)?, self.value(item, scope)?);
                self.spend(items.len())?;
                self.admit(&item)?;
                Ok(Value::tuple(
                    items.iter().cloned().chain(std::iter::once(item)),
                ))
            }
            (Op::Head, [sequence]) => {
                let head = self.sequence(sequence, scope)?.first().cloned();
                head.ok_or_else(|| Stop::undefined("the empty sequence has no head"))
            }
            (Op::Tail, [sequence]) => {
                let items = self.sequence(sequence, scope)?;
                self.spend(items.len())?;
                let tail = items.get(1..).map(|tail| Value::Tuple(tail.into()));
                tail.ok_or_else(|| Stop::undefined("the empty sequence has no tail"))
            }
            (Op::SubSeq, [sequence, first, last]) => self.subsequence(sequence, first, last, scope),
            (Op::SelectSeq, [sequence, test]) => self.select(sequence, test, scope),
            (Op::SortSeq, [sequence, order]) => self.sort(sequence, order, scope),
            (Op::MkSeq, [length, maker]) => {
                let (length, maker) = (self.count(length, scope)?, self.operator(maker, scope)?);
                let items = (1..=length).map(|index| self.call_with(&maker, [Value::int(index)]));
                let items = items.collect::<Result<_>>()?;
                self.collect_tuple(items)
            }
            _ => Err(Stop::malformed()),
        }
    }

    pub fn sequence(&mut self, expr: &'a Expr, scope: Scope) -> Result<Arc<[Value]>> {
        items_of(self.value(expr, scope)?, expr)
    }

    /// A number of repetitions, paid for in advance; none if it is negative.
    pub fn count(&mut self, expr: &'a Expr, scope: Scope) -> Result<i64> {
        let count = self.integer(expr, scope)?.max(Integer::ZERO);
        let count = count.to_i64().unwrap_or(i64::MAX);
        self.budget.spend(count.unsigned_abs())?;
        Ok(count)
    }

    pub fn collect_tuple(&mut self, items: Vec<Value>) -> Result<Value> {
        items.iter().try_for_each(|item| self.admit(item))?;
        Ok(Value::Tuple(items.into()))
    }

    fn concatenate(&mut self, left: &'a Expr, right: &'a Expr, scope: Scope) -> Result<Value> {
        match (self.value(left, scope)?, self.value(right, scope)?) {
            (Value::Str(front), Value::Str(back)) => {
                self.spend((front.len() + back.len()) / 16)?;
                Ok(Value::string(&[front, back].concat()))
            }
            (front, back) => {
                let (front, back) = (items_of(front, left)?, items_of(back, right)?);
                self.spend(front.len() + back.len())?;
                Ok(Value::tuple(front.iter().chain(back.iter()).cloned()))
            }
        }
    }

    fn subsequence(
        &mut self,
        sequence: &'a Expr,
        first: &'a Expr,
        last: &'a Expr,
        scope: Scope,
    ) -> Result<Value> {
        let whole = self.value(sequence, scope)?;
        let (first, last) = (self.integer(first, scope)?, self.integer(last, scope)?);
        if let Value::Str(text) = whole {
            let characters = self.characters(&text)?;
            let part: String = characters[positions(first, last, characters.len())?]
                .iter()
                .collect();
            return Ok(Value::string(&part));
        }
        let items = items_of(whole, sequence)?;
        let part = &items[positions(first, last, items.len())?];
        self.spend(part.len())?;
        Ok(Value::Tuple(part.into()))
    }

    fn select(&mut self, sequence: &'a Expr, test: &'a Expr, scope: Scope) -> Result<Value> {
        let (items, predicate) = (self.sequence(sequence, scope)?, self.operator(test, scope)?);
        let mut selected = Vec::new();
        for item in items.iter() {
            let verdict = self.call_with(&predicate, [item.clone()])?;
            if self.as_truth(verdict.into(), test)? {
                selected.push(item.clone());
            }
        }
        Ok(Value::Tuple(selected.into()))
    }

    fn characters(&mut self, text: &str) -> Result<Vec<char>> {
        self.spend(text.len() / 4)?;
        if text.chars().any(|character| character.len_utf16() > 1) {
            return Err(Stop::unspecified(
                "TLC counts a character beyond U+FFFF as two",
            ));
        }
        Ok(text.chars().collect())
    }
}

#[inline]
fn items_of(value: Value, source: &Expr) -> Result<Arc<[Value]>> {
    match value {
        Value::Tuple(items) => Ok(items),
        Value::Str(_) => Err(string_as_sequence()),
        other => Err(mismatch("expected a sequence, found", other, source)),
    }
}

pub fn string_as_sequence() -> Stop {
    Stop::unspecified("TLA+ does not say what the characters of a string are")
}

/// Where `first..last` lies among so many items.
fn positions(first: Integer, last: Integer, length: usize) -> Result<Range<usize>> {
    if first > last {
        return Ok(0..0);
    }
    let position = |index: Integer| {
        let position = index.to_i64().and_then(|index| usize::try_from(index).ok());
        let inside = position.filter(|position| (1..=length).contains(position));
        inside.ok_or_else(|| Stop::undefined("the sequence has no item").about(Value::Int(index)))
    };
    Ok(position(first)? - 1..position(last)?)
}
