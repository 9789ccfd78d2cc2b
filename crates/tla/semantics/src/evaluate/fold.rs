//! Apalache's folds. One over a set has a value only if every order gives it.

use std::sync::Arc;

use gainsay_base::Span;
use gainsay_tla_syntax::{Expr, Op};

use super::choice::Site;
use super::machine::Machine;
use super::memo::{Argument, Call, Callee};
use super::scope::{Closure, Scope};
use super::term::{Demand, Result, Stop, Term};
use super::trace::Flag;
use crate::Value;

impl<'a> Machine<'a> {
    pub fn fold_operator(
        &mut self,
        op: Op,
        operands: &'a [Expr],
        span: Span,
        scope: Scope,
    ) -> Result<Value> {
        let [step, second, third] = operands else {
            return Err(Stop::malformed());
        };
        let step = self.operator(step, scope)?;
        match op {
            Op::FoldSet => {
                let (start, elements) = (self.value(second, scope)?, self.elements(third, scope)?);
                self.fold_set(&step, start, &elements, span)
            }
            Op::FoldSeq => {
                let (start, items) = (self.value(second, scope)?, self.sequence(third, scope)?);
                self.fold_in_order(&step, start, items.iter().cloned())
            }
            Op::Repeat => {
                let (count, start) = (self.count(second, scope)?, self.value(third, scope)?);
                self.fold_in_order(&step, start, (1..=count).map(Value::int))
            }
            _ => Err(Stop::malformed()),
        }
    }

    fn fold_in_order(
        &mut self,
        step: &Closure<'a>,
        mut state: Value,
        items: impl Iterator<Item = Value>,
    ) -> Result<Value> {
        let mut count = 0;
        for item in items {
            let next = self.explore(|machine| {
                machine
                    .call_with(step, [state.clone(), item.clone()])
                    .map(Term::from)
            })?;
            state = self.settle(next)?;
            count += 1;
        }
        self.note_fold_depth(count);
        Ok(state)
    }

    /// TLC runs a fold as a recursion, one level for each item.
    fn note_fold_depth(&mut self, count: usize) {
        self.trace.depth = self
            .trace
            .depth
            .max(u32::try_from(count).unwrap_or(u32::MAX));
    }

    fn fold_set(
        &mut self,
        step: &Closure<'a>,
        start: Value,
        elements: &Arc<[Value]>,
        span: Span,
    ) -> Result<Value> {
        if elements.len() < 2 {
            return self.fold_in_order(step, start, elements.iter().cloned());
        }
        self.note_fold_depth(elements.len());
        let cause = "the result depends on the order of the fold over";
        let site = Site { span, cause };
        let (result, trace) =
            self.traced(|machine| machine.fold_in_every_order(step, start, elements, site));
        self.trace.absorb(&trace);
        if trace.depends_on_choice() {
            self.note(Flag::Chooses);
        }
        self.settle(result?)
    }

    /// Orders that reach the same state with the same elements left are followed as one.
    fn fold_in_every_order(
        &mut self,
        step: &Closure<'a>,
        state: Value,
        remaining: &Arc<[Value]>,
        site: Site,
    ) -> Result<Term> {
        match &remaining[..] {
            [] => return Ok(state.into()),
            [last] => return self.call_with(step, [state, last.clone()]).map(Term::from),
            _ => {}
        }
        let set = Value::Set(remaining.clone());
        let call = Call {
            callee: Callee::Fold(self.scopes.identity(step)),
            arguments: vec![Argument::plain(state.clone()), Argument::plain(set.clone())],
            demand: Demand::Whole,
        };
        self.remember(call, |machine| {
            let next = machine.pick(set.clone(), remaining.len(), site)?;
            let state = machine.call_with(step, [state.clone(), remaining[next].clone()])?;
            let rest = remaining[..next]
                .iter()
                .chain(&remaining[next + 1..])
                .cloned()
                .collect();
            machine.nested(|machine| machine.fold_in_every_order(step, state, &rest, site))
        })
    }
}
