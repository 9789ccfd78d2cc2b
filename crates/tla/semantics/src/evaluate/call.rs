//! Names and calls. An argument or a `LET` definition counts only if it is used.

use gainsay_tla_syntax::{Expr, ExprKind, Form, Name};

use super::machine::Machine;
use super::memo::{Argument, Call, Callee};
use super::scope::{Closure, Scope, Slot};
use super::term::{Demand, Result, Stop, Term};
use super::trace::{Flag, Flags, Trace};
use crate::Value;

/// A call can be remembered only if its arguments are known, so each is tried ahead of need for
/// this many steps. One that takes longer, or fails, stays lazy.
const SPECULATION_STEPS: u64 = 2_000;
/// The few calls that the cache may hold are worth more, if it is a small part of the budget.
const SPECULATION_STEPS_FOR_CACHE: u64 = 50_000;

pub enum Meaning<'a> {
    Local(Scope),
    Definition(Closure<'a>),
    Binding(&'a Value),
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub fn look_up(&self, name: Name, scope: Scope) -> Result<Meaning<'a>> {
        let top = match self.scopes.find(scope, Some(name)) {
            Ok(frame) => return Ok(Meaning::Local(frame)),
            Err(top) => top,
        };
        let definition = || {
            let definition = self.definitions.get(&name)?;
            Some(Meaning::Definition(Closure::of(definition, Scope::SPEC)))
        };
        let binding = || {
            let (_, value) = self.bindings.iter().rfind(|binding| binding.0 == name)?;
            Some(Meaning::Binding(value))
        };
        let meaning = match top {
            Scope::ENTRY => binding().or_else(definition),
            _ => definition().or_else(binding),
        };
        meaning.ok_or_else(|| unbound(name))
    }

    pub fn call(
        &mut self,
        name: Name,
        arguments: &'a [Expr],
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        // A name without a binding may have one in another evaluation.
        let meaning = self
            .look_up(name, scope)
            .inspect_err(|_| self.note(Flag::ReadsBinding))?;
        let callee = match meaning {
            Meaning::Local(frame) if arguments.is_empty() => return self.read(frame, demand),
            Meaning::Binding(value) if arguments.is_empty() => {
                self.note(Flag::ReadsBinding);
                self.note_integers_in(value)?;
                return Ok(value.clone().into());
            }
            meaning => self.closure(meaning)?,
        };
        self.scoped(|machine| {
            let speculate = machine.is_remembered(&callee);
            let inner = machine.bind_arguments(&callee, arguments, scope, speculate)?;
            machine.enter(&callee, inner, demand)
        })
    }

    /// Applies a definition of the specification to values from outside.
    pub fn call_on(&mut self, name: Name, arguments: &[Value]) -> Result<Term> {
        let callee = self.closure(self.look_up(name, Scope::SPEC)?)?;
        for argument in arguments {
            self.note_integers_in(argument)?;
        }
        let term = self.scoped(|machine| {
            let inner = machine.bind_slots(&callee, arguments.iter().cloned().map(Slot::value))?;
            machine.run_body(&callee, inner, Demand::Whole)
        })?;
        self.meet(term, Demand::Whole)
    }

    /// The value of a local name that has one already, which spares most leaves the general path.
    #[inline(always)]
    pub fn known_value(&mut self, expr: &Expr, scope: Scope) -> Option<&Value> {
        let ExprKind::Call(name, arguments) = &expr.kind else {
            return None;
        };
        if !arguments.is_empty() {
            return None;
        }
        let value = match self.scopes.slot(self.scopes.find(scope, Some(*name)).ok()?) {
            Slot::Ready(Term::Value(value), flags) => {
                self.trace.flags.add(*flags);
                value
            }
            Slot::Delayed(_, Some((Term::Value(value), trace, _)))
                if !trace.depends_on_choice() =>
            {
                self.trace.absorb(trace);
                value
            }
            _ => return None,
        };
        self.trace.work = self.trace.work.saturating_add(1);
        self.budget.spend(1).ok().map(|()| value)
    }

    /// Applies an operator that a built-in one was given.
    pub fn call_with<const N: usize>(
        &mut self,
        callee: &Closure<'a>,
        arguments: [Value; N],
    ) -> Result<Value> {
        let term = self.scoped(|machine| {
            let inner = machine.bind_slots(callee, arguments.into_iter().map(Slot::value))?;
            machine.enter(callee, inner, Demand::Whole)
        })?;
        self.settle(term)
    }

    /// The operator that an operator argument stands for.
    pub fn operator(&self, expr: &'a Expr, scope: Scope) -> Result<Closure<'a>> {
        match &expr.kind {
            ExprKind::Lambda(parameters, body) => Ok(Closure::anonymous(parameters, body, scope)),
            ExprKind::Call(name, arguments) if arguments.is_empty() => {
                self.closure(self.look_up(*name, scope)?)
            }
            _ => Err(Stop::malformed()),
        }
    }

    #[inline]
    pub fn closure(&self, meaning: Meaning<'a>) -> Result<Closure<'a>> {
        match meaning {
            Meaning::Definition(closure) => Ok(closure),
            Meaning::Local(frame) => match self.scopes.slot(frame) {
                Slot::Operator(closure) => Ok(*closure),
                _ => Err(Stop::malformed()),
            },
            Meaning::Binding(_) => Err(Stop::malformed()),
        }
    }

    #[inline(always)]
    pub fn read(&mut self, frame: Scope, demand: Demand) -> Result<Term> {
        let term = match self.scopes.slot(frame) {
            Slot::Ready(term, flags) => {
                self.trace.flags.add(*flags);
                term.clone()
            }
            Slot::Delayed(_, Some((term, trace, stamp))) if self.choices.still_holds(*stamp) => {
                self.trace.absorb(trace);
                term.clone()
            }
            Slot::Delayed(closure, _) => self.force(frame, *closure, demand)?,
            Slot::Operator(_) => return Err(Stop::malformed()),
            Slot::Hole | Slot::Remaining(_) => return Err(Stop::Hole),
        };
        self.meet(term, demand)
    }

    fn force(&mut self, frame: Scope, closure: Closure<'a>, demand: Demand) -> Result<Term> {
        let (result, trace) =
            self.traced(|machine| machine.run_body(&closure, closure.scope, demand));
        self.trace.absorb(&trace);
        let term = result?;
        let known = (
            term.clone(),
            Trace { work: 0, ..trace },
            self.choices.stamp(&trace),
        );
        if let Slot::Delayed(_, result) = self.scopes.slot_mut(frame) {
            *result = Some(known);
        }
        Ok(term)
    }

    pub fn bind_slots(
        &mut self,
        callee: &Closure<'a>,
        slots: impl IntoIterator<Item = Slot<'a>, IntoIter: ExactSizeIterator>,
    ) -> Result<Scope> {
        let slots = slots.into_iter();
        if callee.parameters.len() != slots.len() {
            return Err(Stop::malformed());
        }
        let mut inner = callee.scope;
        for (parameter, slot) in callee.parameters.iter().zip(slots) {
            inner = self.scopes.bind(inner, parameter.name, slot);
        }
        Ok(inner)
    }

    pub fn bind_arguments(
        &mut self,
        callee: &Closure<'a>,
        arguments: &'a [Expr],
        scope: Scope,
        speculate: bool,
    ) -> Result<Scope> {
        if callee.parameters.len() != arguments.len() {
            return Err(Stop::malformed());
        }
        let mut inner = callee.scope;
        for (parameter, argument) in callee.parameters.iter().zip(arguments) {
            let name = parameter.name;
            inner = if parameter.arity > 0 {
                let operator = self.operator(argument, scope)?;
                self.scopes.bind(inner, name, Slot::Operator(operator))
            } else if speculate
                && let Some((term, flags)) =
                    self.speculate(argument, scope, self.speculation_steps(callee))
            {
                self.scopes.bind(inner, name, Slot::Ready(term, flags))
            } else {
                self.scopes
                    .bind(inner, name, Slot::delayed(argument, scope))
            };
        }
        Ok(inner)
    }

    fn speculation_steps(&self, callee: &Closure<'a>) -> u64 {
        if !self.is_cached(callee) {
            return SPECULATION_STEPS;
        }
        (self.budget.left() / 4).clamp(SPECULATION_STEPS, SPECULATION_STEPS_FOR_CACHE)
    }

    fn speculate(&mut self, argument: &'a Expr, scope: Scope, steps: u64) -> Option<(Term, Flags)> {
        if let ExprKind::Call(name, _) = argument.kind
            && let Ok(frame) = self.scopes.find(scope, Some(name))
            && let Slot::Ready(term, flags) = self.scopes.slot(frame)
        {
            return Some((term.clone(), *flags));
        }
        let (term, trace) = self.attempt(steps, |machine| {
            machine.evaluate(argument, scope, Demand::Whole)
        })?;
        Some((term, self.flags_of_argument(trace)))
    }

    /// The caller depends on whatever the argument does; the callee only on its value.
    fn flags_of_argument(&mut self, mut trace: Trace) -> Flags {
        let mut flags = std::mem::take(&mut trace.flags);
        if flags.take(Flag::ReadsBinding) {
            trace.flags.raise(Flag::ReadsBinding);
        }
        self.trace.absorb(&trace);
        flags
    }

    #[inline]
    fn is_remembered(&self, callee: &Closure<'a>) -> bool {
        callee.form != Form::Operator
            || callee.scope == Scope::SPEC
                && (callee.parameters.is_empty() || self.is_cached(callee))
    }

    #[inline]
    fn is_cached(&self, callee: &Closure<'a>) -> bool {
        callee.scope == Scope::SPEC && self.may_isolate()
    }

    /// Evaluates the body of `callee`, whose parameters are the innermost names of `inner`.
    fn enter(&mut self, callee: &Closure<'a>, inner: Scope, demand: Demand) -> Result<Term> {
        if !self.is_remembered(callee) {
            return self.evaluate(callee.body, inner, demand);
        }
        let run = |machine: &mut Self| machine.run_body(callee, inner, demand);
        let term = match self.describe(callee, inner, demand) {
            Some(call) if self.is_cached(callee) && call.arguments.iter().all(is_value) => {
                self.remember_across_evaluations(call, run)
            }
            Some(call) => self.remember(call, run),
            None => self.explore(run),
        };
        self.meet(term?, demand)
    }

    /// The call, if all its arguments are known.
    fn describe(&self, callee: &Closure<'a>, inner: Scope, demand: Demand) -> Option<Call> {
        let mut arguments = Vec::with_capacity(callee.parameters.len());
        for frame in self.scopes.innermost(inner, callee.parameters.len()) {
            arguments.push(match self.scopes.slot(frame) {
                Slot::Ready(term, flags) => Argument::Term(term.clone(), *flags),
                Slot::Operator(closure) => Argument::Operator(self.scopes.identity(closure)),
                _ => return None,
            });
        }
        Some(Call {
            callee: Callee::Operator(self.scopes.identity(callee)),
            arguments,
            demand: if callee.form == Form::Function {
                Demand::Lazy
            } else {
                demand
            },
        })
    }

    /// A recursive function comes back lazy whatever the demand: it must have its name before
    /// any of its results is computed.
    #[inline]
    fn run_body(&mut self, callee: &Closure<'a>, inner: Scope, demand: Demand) -> Result<Term> {
        match callee.form {
            Form::Operator => self.evaluate(callee.body, inner, demand),
            Form::Function => self.nested(|machine| machine.defined_function(callee.body, inner)),
            Form::Recursive => self.recursively(|machine| {
                let names = callee.parameters.iter().map(|parameter| parameter.name);
                let identity = Callee::Operator(machine.scopes.identity(callee));
                machine.recur(identity, names, callee.body, inner, demand)
            }),
        }
    }

    /// Counts one level of recursion above all that `run` reaches.
    #[inline]
    pub fn recursively(&mut self, run: impl FnOnce(&mut Self) -> Result<Term>) -> Result<Term> {
        let depth_before = std::mem::take(&mut self.trace.depth);
        let result = run(self);
        self.trace.depth = depth_before.max(self.trace.depth.saturating_add(1));
        result
    }
}

#[cold]
fn unbound(name: Name) -> Stop {
    Stop::unknown(format!("`{name}` has been given no value"))
}

fn is_value(argument: &Argument) -> bool {
    matches!(argument, Argument::Term(Term::Value(_), _))
}
