//! The state of one evaluation, and its limits on steps and on the stack.

use gainsay_base::{Budget, Span};
use gainsay_tla_syntax::{Definition, Name};
use rustc_hash::FxHashMap;

use super::binder::Abstraction;
use super::choice::Choices;
use super::function::LazyFunction;
use super::memo::{Cache, Memo};
use super::scope::Scopes;
use super::term::{Result, Stop, Term};
use super::trace::{Flag, Trace};
use super::{Evaluation, Outcome, Reason};
use crate::Value;

/// The most expressions whose evaluations may be under way at once.
pub const MAX_NESTING: u32 = 250_000;

/// The stack is checked at every so many levels of nesting.
const STACK_CHECK_PERIOD: u32 = 8;
/// Enough for those levels, and below them a walk over the deepest value, unoptimised.
const STACK_RESERVE: usize = 512 << 10;
const STACK_SEGMENT: usize = 8 << 20;

/// A step buys the memory of one element, and a frame is as large as this many.
const STEPS_PER_FRAME: u64 = 8;

pub struct Machine<'a> {
    pub definitions: &'a FxHashMap<Name, &'a Definition>,
    pub bindings: &'a [(Name, Value)],
    pub cache: &'a mut Cache,
    pub memo: Memo,
    pub scopes: Scopes<'a>,
    pub choices: Choices,
    /// The predicates of symbolic filters.
    pub filters: Vec<Abstraction<'a>>,
    pub functions: Vec<LazyFunction<'a>>,
    pub trace: Trace,
    pub budget: Budget,
    pub nesting: u32,
    /// To within the period of the stack check.
    pub deepest_nesting: u32,
}

impl<'a> Machine<'a> {
    pub fn new(
        definitions: &'a FxHashMap<Name, &'a Definition>,
        cache: &'a mut Cache,
        bindings: &'a [(Name, Value)],
        budget: Budget,
    ) -> Machine<'a> {
        Machine {
            definitions,
            bindings,
            memo: cache.empty_memo(),
            scopes: std::mem::take(&mut cache.spare_scopes).emptied(),
            cache,
            choices: Choices::default(),
            filters: Vec::new(),
            functions: Vec::new(),
            trace: Trace::EMPTY,
            budget,
            nesting: 0,
            deepest_nesting: 0,
        }
    }

    /// The whole of an evaluation, which stands at `span`.
    pub fn run(&mut self, span: Span, whole: impl FnMut(&mut Self) -> Result<Term>) -> Evaluation {
        let mut result = self.nested(|machine| machine.conclude(whole));
        if let Err(stop) = &mut result {
            stop.place(span);
        }
        let outcome = match result {
            Ok(value) => Outcome::Value(value),
            Err(Stop::Undefined(reason)) => Outcome::Undefined(*reason),
            Err(Stop::Unspecified(reason)) => Outcome::Unspecified(*reason),
            Err(Stop::Unknown(reason)) => Outcome::Unknown(*reason),
            Err(Stop::Hole) => unreachable!("whoever binds a hole catches it"),
        };
        self.cache.spare_scopes = std::mem::take(&mut self.scopes).emptied();
        self.cache.recycle(std::mem::take(&mut self.memo));
        Evaluation {
            outcome,
            notes: self.trace.notes(),
        }
    }

    fn conclude(&mut self, whole: impl FnMut(&mut Self) -> Result<Term>) -> Result<Value> {
        let result = self.explore_fully(whole);
        if let Some(stop) = self.choices.disagreement() {
            return Err(stop);
        }
        let value = self.settle(result?)?;
        self.weigh(&value)?;
        Ok(value)
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.add_work(steps as u64);
        Ok(self.budget.spend(steps as u64)?)
    }

    /// Counts steps that TLC takes and this evaluator does not.
    #[inline]
    pub fn add_work(&mut self, steps: u64) {
        self.trace.work = self.trace.work.saturating_add(steps);
    }

    /// TLC copies the rest of a set each time it takes an element out.
    pub fn add_work_of_shrinking(&mut self, size: usize) {
        self.add_work((size as u64).saturating_pow(2) / 2);
    }

    #[inline]
    pub fn note(&mut self, flag: Flag) {
        self.trace.flags.raise(flag);
    }

    /// Takes a step one level down, on a new piece of stack if this one runs short. Every cycle of
    /// calls that has no small bound passes through here.
    #[inline(always)]
    pub fn nested<T>(&mut self, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.spend(1)?;
        let level = self.nesting;
        self.nesting += 1;
        let result = match level.is_multiple_of(STACK_CHECK_PERIOD) && !self.has_room(level) {
            true => self.on_new_stack(level, run),
            false => run(self),
        };
        self.nesting = level;
        result
    }

    fn has_room(&mut self, level: u32) -> bool {
        if level >= MAX_NESTING {
            return false;
        }
        self.deepest_nesting = self.deepest_nesting.max(level);
        stacker::remaining_stack().is_some_and(|bytes| bytes >= STACK_RESERVE)
    }

    #[cold]
    #[inline(never)]
    fn on_new_stack<T>(
        &mut self,
        level: u32,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        match level < MAX_NESTING {
            true => stacker::grow(STACK_SEGMENT, || run(self)),
            false => Err(Stop::unknown(Reason::TOO_DEEP)),
        }
    }

    /// Runs on an empty trace, and returns what that became; the current one stays as it was.
    #[inline]
    pub fn traced<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> (T, Trace) {
        let outer = std::mem::replace(&mut self.trace, Trace::EMPTY);
        let result = run(self);
        (result, std::mem::replace(&mut self.trace, outer))
    }

    /// Like [`Machine::traced`], but gives up after `steps` steps.
    #[inline]
    pub fn attempt<T>(
        &mut self,
        steps: u64,
        run: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Option<(T, Trace)> {
        let held_back = self.budget.left().saturating_sub(steps);
        self.budget = Budget::new(self.budget.left() - held_back);
        let open_choices = self.choices.len();
        let (result, trace) = self.traced(run);
        self.budget = Budget::new(self.budget.left() + held_back);
        if result.is_err() {
            self.choices.close(open_choices);
            // A binding may have decided that it failed, and after how many steps.
            if trace.flags.has(Flag::ReadsBinding) {
                self.note(Flag::ReadsBinding);
            }
        }
        Some((result.ok()?, trace))
    }

    /// Keeps the names in scope for a lazy term, and pays for the memory that this holds.
    pub fn pin_scope(&mut self) -> Result<()> {
        let frames = self.scopes.pin() as u64;
        Ok(self.budget.spend((frames + 1) * STEPS_PER_FRAME)?)
    }

    /// Frees the names that `run` binds, unless a lazy term still needs them.
    #[inline]
    pub fn scoped<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.scopes.mark();
        let result = run(self);
        self.scopes.release(mark);
        result
    }
}
