//! Apalache's folds. One over a set has a value only if every order gives it.

use std::sync::Arc;

use gainsay_base::Span;
use gainsay_tla_syntax::{Expr, Op};

use super::change::Change;
use super::choice::Site;
use super::machine::Machine;
use super::memo::{Argument, Call, Callee};
use super::scope::{Closure, Scope, Slot};
use super::step::{Root, Target};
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
        let shortcuts = [Self::fold_commuting_steps, Self::fold_equal_steps];
        for shortcut in shortcuts {
            if let Some((value, trace)) = self.attempt(u64::MAX, |machine| {
                shortcut(machine, step, start.clone(), elements)
            }) {
                self.trace.absorb(&trace);
                self.add_work_of_shrinking(elements.len());
                return Ok(value);
            }
        }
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

    fn changes_by(&mut self, step: &Closure<'a>, element: &Value) -> Result<Vec<Change>> {
        self.scoped(|machine| {
            let inner = machine.bind_slots(step, [Slot::Hole, Slot::value(element.clone())])?;
            let state = machine
                .scopes
                .innermost(inner, 2)
                .last()
                .ok_or(Stop::Hole)?;
            machine.changes(step.body, inner, Target::whole(Root::Hole(state)))
        })
    }

    /// For steps whose form shows that they commute.
    fn fold_commuting_steps(
        &mut self,
        step: &Closure<'a>,
        start: Value,
        elements: &[Value],
    ) -> Result<Value> {
        let mut changes = Vec::new();
        for element in elements {
            changes.extend(self.changes_by(step, element)?);
        }
        self.commute(start, changes)
    }

    /// For a fold that only counts steps: all the elements that do anything do the same.
    fn fold_equal_steps(
        &mut self,
        step: &Closure<'a>,
        mut state: Value,
        elements: &[Value],
    ) -> Result<Value> {
        let mut active = Vec::new();
        for element in elements {
            match self.changes_by(step, element) {
                Ok(changes) if changes.is_empty() => {}
                _ => active.push(element),
            }
        }
        for _ in &active {
            state = self.common_successor(step, state, &active)?;
        }
        Ok(state)
    }

    fn common_successor(
        &mut self,
        step: &Closure<'a>,
        state: Value,
        elements: &[&Value],
    ) -> Result<Value> {
        let for_any_element = self.scoped(|machine| {
            let inner = machine.bind_slots(step, [Slot::value(state.clone()), Slot::Hole])?;
            machine.value(step.body, inner)
        });
        if !matches!(for_any_element, Err(Stop::Hole)) {
            return for_any_element;
        }
        let mut common = None;
        for &element in elements {
            let successor = self.call_with(step, [state.clone(), element.clone()])?;
            self.weigh(&successor)?;
            if *common.get_or_insert_with(|| successor.clone()) != successor {
                return Err(Stop::Hole);
            }
        }
        common.ok_or(Stop::Hole)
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
