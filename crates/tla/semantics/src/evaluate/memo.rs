//! Remembered calls: the memo of one evaluation, and the cache that outlives it.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use gainsay_base::{Budget, Exhausted};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::choice::Stamp;
use super::machine::{MAX_NESTING, Machine};
use super::scope::Scopes;
use super::size::Size;
use super::term::{Demand, Result, Stop, Term, is_conclusive};
use super::trace::{Flag, Flags, Trace};
use crate::value::{Set, Value};

/// The cache is emptied when it holds this many scalars and collections, about 10 MB.
const CACHE_CAPACITY: u64 = 400_000;
/// The memo is emptied when it holds this many calls, which fills a table of 2^19.
const MEMO_CAPACITY: usize = 450_000;
/// What an entry weighs beside its values.
const ENTRY_WEIGHT: u64 = 12;
/// An isolated call shares nothing with the rest of its evaluation, so only the first few are.
const MAX_ISOLATED_CALLS: u32 = 24;
/// A cached call of fewer steps is not worth a place in the memo as well.
const CHEAP: u64 = 256;
/// Emptying a larger table for reuse costs more than making a new one.
const MOST_RECYCLED_CAPACITY: usize = 512;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Callee {
    /// See [`super::scope::Scopes::identity`].
    Operator((usize, u64)),
    Function(usize),
    /// A set fold with this operator.
    Fold((usize, u64)),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Argument {
    Term(Term, Flags),
    Operator((usize, u64)),
}

impl Argument {
    pub fn plain(term: impl Into<Term>) -> Argument {
        Argument::Term(term.into(), Flags::default())
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: Callee,
    pub arguments: Vec<Argument>,
    pub demand: Demand,
}

/// A call whose arguments have been weighed, and hashed once for all tables.
#[derive(Clone, PartialEq, Eq)]
struct Key {
    hash: u64,
    call: Call,
}

impl Key {
    #[inline]
    fn new(call: Call) -> Key {
        let hash = FxBuildHasher.hash_one(&call);
        Key { hash, call }
    }
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

type Results = FxHashMap<Key, (Result<Term>, Trace, Stamp)>;

#[derive(Default)]
pub struct Memo {
    calls: Results,
    /// By the address of a combination's operands, which the set beside it keeps alive.
    pub sizes: FxHashMap<usize, (Set, Size, Flags)>,
    isolated_calls: u32,
}

struct Cached {
    /// `None` if the call did not end within `steps`.
    conclusion: Option<(Result<Term>, Trace)>,
    steps: u64,
}

/// Calls of the specification's operators on values. Each was made in isolation, with an empty memo
/// and no open choice, so its result, trace and steps are the same whenever it is made.
#[derive(Default)]
pub struct Cache {
    calls: FxHashMap<Key, Cached>,
    weight: u64,
    /// Empty tables for memos.
    spares: Vec<Results>,
    pub spare_scopes: Scopes<'static>,
    no_elements: Option<Arc<[Value]>>,
}

impl Cache {
    /// `Arc::default` would have all threads contend for one reference count.
    #[inline]
    pub fn no_elements(&mut self) -> Arc<[Value]> {
        self.no_elements.get_or_insert_with(|| [].into()).clone()
    }

    #[inline]
    pub fn empty_memo(&mut self) -> Memo {
        Memo {
            calls: self.spares.pop().unwrap_or_default(),
            ..Memo::default()
        }
    }

    #[inline]
    pub fn recycle(&mut self, Memo { mut calls, .. }: Memo) {
        if calls.capacity() <= MOST_RECYCLED_CAPACITY {
            calls.clear();
            self.spares.push(calls);
        }
    }

    fn insert(&mut self, call: Key, cached: Cached, weight: u64) {
        if weight > CACHE_CAPACITY / 16 {
            return;
        }
        if self.weight > CACHE_CAPACITY {
            self.calls.clear();
            self.weight = 0;
        }
        self.weight += weight + ENTRY_WEIGHT;
        self.calls.insert(call, cached);
    }
}

impl Machine<'_> {
    /// The result of `call`, which `run` computes from nothing else that varies.
    pub fn remember(
        &mut self,
        call: Call,
        mut run: impl FnMut(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        self.weigh_arguments(&call)?;
        let call = Key::new(call);
        if let Some(result) = self.recall(&call) {
            return result;
        }
        let (result, trace) = self.traced(|machine| machine.explore(&mut run));
        self.memorise(call, &result, trace);
        result
    }

    pub fn bypass_cache(&mut self) {
        self.memo.isolated_calls = MAX_ISOLATED_CALLS;
    }

    /// Whether a call may go through the cache now.
    #[inline]
    pub fn may_isolate(&self) -> bool {
        self.memo.isolated_calls < MAX_ISOLATED_CALLS && self.choices.len() == 0
    }

    /// Like [`Machine::remember`], for a call that means the same in every evaluation.
    pub fn remember_across_evaluations(
        &mut self,
        call: Call,
        run: impl FnMut(&mut Self) -> Result<Term>,
    ) -> Result<Term> {
        let weight = self.weigh_arguments(&call)?;
        let call = Key::new(call);
        if let Some(result) = self.recall(&call) {
            return result;
        }
        self.memo.isolated_calls += 1;
        let steps_before = self.budget.left();
        let (result, trace) = match self.cached(&call) {
            Some(known) => known,
            None => self.isolate(&call, weight, run),
        };
        if steps_before - self.budget.left() < CHEAP && matches!(result, Ok(Term::Value(_))) {
            self.trace.absorb(&trace);
        } else {
            self.memorise(call, &result, trace);
        }
        result
    }

    fn weigh_arguments(&mut self, call: &Call) -> Result<u64> {
        let (steps_before, work) = (self.budget.left(), self.trace.work);
        for argument in &call.arguments {
            if let Argument::Term(term, _) = argument {
                self.weigh_term(term)?;
            }
        }
        self.trace.work = work;
        Ok(steps_before - self.budget.left())
    }

    fn recall(&mut self, call: &Key) -> Option<Result<Term>> {
        let (result, trace, stamp) = self.memo.calls.get(call)?;
        if !self.choices.still_holds(*stamp) {
            return None;
        }
        self.trace.absorb(trace);
        Some(result.clone())
    }

    fn memorise(&mut self, call: Key, result: &Result<Term>, trace: Trace) {
        self.trace.absorb(&trace);
        if is_conclusive(result) {
            if self.memo.calls.len() >= MEMO_CAPACITY {
                self.memo.calls.clear();
            }
            let stamp = self.choices.stamp(&trace);
            self.memo.calls.insert(call, (result.clone(), trace, stamp));
        }
    }

    fn cached(&mut self, call: &Key) -> Option<(Result<Term>, Trace)> {
        let cached = self.cache.calls.get(call)?;
        if self.nesting >= MAX_NESTING / 2 {
            return None;
        }
        let Some(left @ 1..) = self.budget.left().checked_sub(cached.steps) else {
            self.budget = Budget::new(0);
            return Some(exhausted());
        };
        let conclusion = cached.conclusion.clone()?;
        self.budget = Budget::new(left);
        Some(conclusion)
    }

    fn isolate(
        &mut self,
        call: &Key,
        argument_weight: u64,
        run: impl FnMut(&mut Self) -> Result<Term>,
    ) -> (Result<Term>, Trace) {
        let steps_before = self.budget.left();
        let empty = Memo {
            isolated_calls: MAX_ISOLATED_CALLS,
            ..self.cache.empty_memo()
        };
        let outer = std::mem::replace(&mut self.memo, empty);
        let deepest_before = std::mem::replace(&mut self.deepest_nesting, self.nesting);
        // The call is not to pay for pinning its caller's names, whose number varies.
        let pinned = self.scopes.pin_for_now();
        let (result, trace) = self.traced(|machine| machine.explore(run));
        if !matches!(result, Ok(Term::Set(_) | Term::Function(_))) {
            self.scopes.unpin(pinned);
        }
        // Only a call that is far from the limit on nesting runs the same at any nesting.
        let is_repeatable =
            self.deepest_nesting < MAX_NESTING / 4 && !trace.flags.has(Flag::ReadsBinding);
        self.deepest_nesting = self.deepest_nesting.max(deepest_before);
        self.cache.recycle(std::mem::replace(&mut self.memo, outer));

        let steps = steps_before - self.budget.left();
        if self.budget.left() == 0 {
            if is_repeatable {
                self.cache.insert(
                    call.clone(),
                    Cached {
                        conclusion: None,
                        steps,
                    },
                    argument_weight,
                );
            }
            self.choices.close(0);
            return exhausted();
        }
        let is_lasting = matches!(result, Ok(Term::Value(_)) | Err(Stop::Undefined(_)));
        if is_repeatable && is_lasting && self.choices.len() == 0 {
            let weight = argument_weight + kept_weight(&result, steps);
            let conclusion = Some((result.clone(), trace));
            self.cache
                .insert(call.clone(), Cached { conclusion, steps }, weight);
        }
        (result, trace)
    }
}

/// An isolated call that uses up the budget does not say how far it came, so it need not be rerun.
fn exhausted() -> (Result<Term>, Trace) {
    (Err(Exhausted.into()), Trace::EMPTY)
}

/// A call cannot have built more than it took steps.
fn kept_weight(result: &Result<Term>, steps: u64) -> u64 {
    let Ok(Term::Value(value)) = result else {
        return steps;
    };
    let mut allowance = Budget::new(steps);
    match super::comparison::weigh(value, 0, &mut allowance) {
        Ok(()) => steps - allowance.left(),
        Err(_) => steps,
    }
}
