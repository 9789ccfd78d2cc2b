//! Choices, and how a result is shown not to depend on them.
//!
//! A choice is a function of its candidates: while it is *open*, the same candidates give the same
//! pick. [`Machine::explore`] runs a computation again for each way to make the choices that it
//! opened. If all runs agree, it closes them, and the result holds whatever is chosen there. If
//! not, they stay open, and fall to the next exploration further out.

use gainsay_base::Span;

use super::machine::Machine;
use super::term::{Result, Stop, Term, is_conclusive};
use super::trace::{Flag, Trace};
use crate::Value;

/// Where a choice is made, and what to say if the result depends on it.
#[derive(Clone, Copy)]
pub struct Site {
    pub span: Span,
    pub cause: &'static str,
}

struct Choice {
    /// A set, or the tuple of results of a `CASE`.
    candidates: Value,
    count: usize,
    picked: usize,
    /// The picks that the current exploration has yet to try, in cyclic order.
    untried: usize,
    /// How many explorations have left it open.
    passed_on: u32,
    /// Renewed with each pick.
    serial: u64,
    site: Site,
}

/// The state of the open choices at some moment.
#[derive(Clone, Copy)]
pub struct Stamp {
    open: usize,
    serial: u64,
}

#[derive(Default)]
pub struct Choices {
    open: Vec<Choice>,
    serials: u64,
    /// The choice whose change last made two runs disagree.
    decisive: usize,
}

impl Choices {
    #[inline]
    pub fn len(&self) -> usize {
        self.open.len()
    }

    /// Closes all but the oldest `count`.
    pub fn close(&mut self, count: usize) {
        self.open.truncate(count);
    }

    /// What must still hold for a result with this trace to be used again.
    #[inline]
    pub fn stamp(&self, trace: &Trace) -> Stamp {
        match self.open.last() {
            Some(newest) if trace.depends_on_choice() => Stamp {
                open: self.open.len(),
                serial: newest.serial,
            },
            _ => Stamp { open: 0, serial: 0 },
        }
    }

    /// Changing a choice closes all newer ones, so the newest vouches for the rest.
    #[inline]
    pub fn still_holds(&self, stamp: Stamp) -> bool {
        let Some(newest) = stamp.open.checked_sub(1) else {
            return true;
        };
        self.open
            .get(newest)
            .is_some_and(|choice| choice.serial == stamp.serial)
    }

    /// Moves on to the next way to make the choices after the oldest `fixed`, or closes them.
    fn advance(&mut self, fixed: usize) -> bool {
        while let Some(choice) = self.open[fixed..].last_mut() {
            if choice.untried > 0 {
                self.serials += 1;
                choice.serial = self.serials;
                choice.untried -= 1;
                choice.picked = (choice.picked + 1) % choice.count;

                return true;
            }
            self.open.pop();
        }
        false
    }

    /// A choice that has mattered level after level will most likely matter at the next, so it is
    /// explored ever more rarely. That keeps a deep order-dependent recursion from taking cubic time.
    fn is_worth_exploring(&self) -> bool {
        self.open
            .last()
            .is_some_and(|newest| newest.passed_on < 8 || newest.passed_on.is_power_of_two())
    }

    /// After the outermost exploration: the choice that changed the result, if one did.
    pub fn disagreement(&self) -> Option<Stop> {
        let choice = self.open.get(self.decisive).or(self.open.last())?;
        let mut stop = Stop::unspecified(choice.site.cause).about(choice.candidates.clone());
        stop.place(choice.site.span);
        Some(stop)
    }
}

impl Machine<'_> {
    /// One of `0..count`, for a positive `count`.
    pub fn pick(&mut self, candidates: Value, count: usize, site: Site) -> Result<usize> {
        if count == 1 {
            return Ok(0);
        }
        self.weigh(&candidates)?;
        self.budget.spend(self.choices.len() as u64 / 4)?;
        let choices = &mut self.choices;
        let known = choices
            .open
            .iter()
            .rposition(|choice| choice.candidates == candidates);
        let position = known.unwrap_or(choices.open.len());
        if known.is_none() {
            choices.serials += 1;
            choices.open.push(Choice {
                candidates,
                count,
                picked: 0,
                untried: count - 1,
                passed_on: 0,
                serial: choices.serials,
                site,
            });
        }
        self.trace.oldest_choice = self.trace.oldest_choice.min(position as u32);
        Ok(choices.open[position].picked)
    }

    /// One of the members of a set or the items of a tuple.
    pub fn choose(&mut self, candidates: Value, site: Site) -> Result<Value> {
        let items = match &candidates {
            Value::Set(items) | Value::Tuple(items) if !items.is_empty() => items.clone(),
            _ => return Err(Stop::undefined("there is no witness to choose")),
        };
        if items.len() > 1 {
            self.note(Flag::Chooses);
        }
        Ok(items[self.pick(candidates, items.len(), site)?].clone())
    }

    /// The result of `run` under the choices that are open afterwards.
    #[inline]
    pub fn explore(&mut self, run: impl FnMut(&mut Self) -> Result<Term>) -> Result<Term> {
        self.explore_if(Choices::is_worth_exploring, run)
    }

    /// The same, but a choice stays open only if it changes the result.
    pub fn explore_fully(&mut self, run: impl FnMut(&mut Self) -> Result<Term>) -> Result<Term> {
        self.explore_if(|_| true, run)
    }

    #[inline]
    fn explore_if(
        &mut self,
        is_worthwhile: fn(&Choices) -> bool,
        mut run: impl FnMut(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let (fixed, work) = (self.choices.len(), self.trace.work);
        let result = run(self);
        if self.choices.len() == fixed {
            return result;
        }
        self.explore_opened(is_worthwhile, fixed, work, result, &mut run)
    }

    /// Goes on from a first run that has opened choices after the oldest `fixed`.
    fn explore_opened(
        &mut self,
        is_worthwhile: fn(&Choices) -> bool,
        fixed: usize,
        work: u64,
        mut result: Result<Term>,
        run: &mut dyn FnMut(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        if !is_conclusive(&result) {
            self.choices.close(fixed);
        } else if is_worthwhile(&self.choices) {
            result = self.try_alternatives(fixed, work, result, run);
        }
        for choice in &mut self.choices.open[fixed..] {
            choice.untried = choice.count - 1;
            choice.passed_on += 1;
        }
        if self.choices.len() == fixed && self.trace.oldest_choice as usize >= fixed {
            self.trace.oldest_choice = Trace::NO_CHOICE;
        }
        result
    }

    /// The first result that differs from `first`, or else `first`.
    fn try_alternatives(
        &mut self,
        fixed: usize,
        work_before: u64,
        first: Result<Term>,
        run: &mut dyn FnMut(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        while self.choices.advance(fixed) {
            let changed = self.choices.len() - 1;
            // A checker takes one of the runs, so their work does not add up.
            let most_work = std::mem::replace(&mut self.trace.work, work_before);
            let next = run(self);
            self.trace.work = self.trace.work.max(most_work);
            match self.agree(&first, &next) {
                Ok(true) => {}
                Ok(false) => {
                    self.choices.decisive = changed;
                    return next;
                }
                Err(stop) => {
                    self.choices.close(fixed);
                    return Err(stop);
                }
            }
        }
        first
    }

    fn agree(&mut self, first: &Result<Term>, next: &Result<Term>) -> Result<bool> {
        match (first, next) {
            (_, Err(stop)) if !is_conclusive(next) => Err(stop.clone()),
            (Ok(first), Ok(next)) => {
                self.weigh_term(next)?;
                Ok(first == next)
            }
            _ => Ok(first.is_err() && next.is_err()),
        }
    }
}
