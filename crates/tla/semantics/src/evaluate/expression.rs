//! The walk over an expression, and the forms that decide which subexpressions count.

use std::sync::Arc;

use gainsay_base::Integer;
use gainsay_tla_syntax::{Expr, ExprKind};

use super::choice::Site;
use super::machine::Machine;
use super::operator::{is_binary_arithmetic, is_predicate};
use super::scope::Scope;
use super::term::{Demand, Result, Stop, Term};
use crate::value::{Set, Value};

impl<'a> Machine<'a> {
    pub fn evaluate(&mut self, expr: &'a Expr, scope: Scope, demand: Demand) -> Result<Term> {
        self.nested(|machine| machine.dispatch(expr, scope, demand))
            .or_else(|stop| self.recover(stop, expr, scope))
    }

    /// What becomes of an expression whose evaluation has stopped.
    #[inline(never)]
    fn recover(&self, mut stop: Stop, expr: &Expr, scope: Scope) -> Result<Term> {
        if let Stop::Hole = stop {
            return self.peek(expr, scope);
        }
        stop.place(expr.span);
        Err(stop)
    }

    /// The most frequent forms, in a small frame.
    #[inline(always)]
    fn dispatch(&mut self, expr: &'a Expr, scope: Scope, demand: Demand) -> Result<Term> {
        match &expr.kind {
            ExprKind::Bool(truth) => Ok((*truth).into()),
            ExprKind::Int(number) => Ok(self.number(number.clone()).into()),
            ExprKind::Call(name, arguments) => self.call(*name, arguments, scope, demand),
            ExprKind::Apply(op, operands) => self.apply(*op, operands, expr.span, scope, demand),
            _ => self.other_form(expr, scope, demand),
        }
    }

    #[inline(never)]
    fn other_form(&mut self, expr: &'a Expr, scope: Scope, demand: Demand) -> Result<Term> {
        let term = match &expr.kind {
            ExprKind::Str(text) => return Ok(Value::Str(text.clone()).into()),
            ExprKind::Bind(binder, bounds, body) => {
                self.bind(*binder, bounds, body, expr.span, scope, demand)
            }
            ExprKind::Record(fields) => self.record(fields, scope),
            ExprKind::RecordSet(fields) => self.record_set(fields, scope).map(Term::from),
            ExprKind::Field(record, name) => {
                let record = self.term(record, scope)?;
                self.index(&record, Value::string(name), demand)
            }
            ExprKind::Except(function, updates) => self.except(function, updates, scope, demand),
            ExprKind::At => {
                let frame = self
                    .scopes
                    .find(scope, None)
                    .map_err(|_| Stop::malformed())?;
                self.read(frame, demand)
            }
            ExprKind::Case(arms, other) => self.case(expr, arms, other.as_deref(), scope, demand),
            ExprKind::Let(definitions, body) => self.scoped(|machine| {
                let inner = machine.scopes.define(scope, definitions);
                machine.evaluate(body, inner, demand)
            }),
            ExprKind::Decimal(_) => Err(Stop::unknown("real numbers are not evaluated")),
            _ => Err(Stop::malformed()),
        };
        self.meet(term?, demand)
    }

    /// Overlapping guards are a choice among their results.
    fn case(
        &mut self,
        whole: &Expr,
        arms: &'a [(Expr, Expr)],
        other: Option<&'a Expr>,
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        let taken = self.arms_taken(arms, other, scope)?;
        if let [only] = taken[..] {
            return self.evaluate(only, scope, demand);
        }
        let results = taken.iter().map(|arm| self.value(arm, scope));
        let results: Arc<[Value]> = results.collect::<Result<_>>()?;
        self.weigh_all(&results)?;
        if results.iter().all(|result| *result == results[0]) {
            return Ok(results[0].clone().into());
        }
        let site = Site {
            span: whole.span,
            cause: "several guards hold, and the result depends on the choice among",
        };
        Ok(self.choose(Value::Tuple(results), site)?.into())
    }

    /// At least one.
    pub fn arms_taken(
        &mut self,
        arms: &'a [(Expr, Expr)],
        other: Option<&'a Expr>,
        scope: Scope,
    ) -> Result<Vec<&'a Expr>> {
        let mut taken = Vec::new();
        for (guard, result) in arms {
            if self.truth(guard, scope)? {
                taken.push(result);
            }
        }
        if taken.is_empty() {
            taken.push(other.ok_or_else(|| Stop::undefined("no guard of the CASE holds"))?);
        }
        Ok(taken)
    }

    /// Whether some operand is `decisive`; those after it do not count.
    pub fn any_is(&mut self, decisive: bool, operands: &'a [Expr], scope: Scope) -> Result<bool> {
        for operand in operands {
            let term = self.explore(|machine| machine.evaluate(operand, scope, Demand::Whole))?;
            if self.as_truth(term, operand)? == decisive {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(always)]
    pub fn meet(&mut self, term: Term, demand: Demand) -> Result<Term> {
        match term {
            Term::Value(_) => Ok(term),
            _ if demand == Demand::Lazy => Ok(term),
            _ => self.settle(term).map(Term::Value),
        }
    }

    #[inline(always)]
    pub fn settle(&mut self, term: Term) -> Result<Value> {
        match term {
            Term::Value(value) => Ok(value),
            Term::Set(set) => self.settle_set(&set),
            Term::Function(function) => self.settle_function(function),
        }
    }

    #[inline]
    pub fn term(&mut self, expr: &'a Expr, scope: Scope) -> Result<Term> {
        match self.known_value(expr, scope) {
            Some(value) => Ok(value.clone().into()),
            None => self.evaluate(expr, scope, Demand::Lazy),
        }
    }

    #[inline]
    pub fn value(&mut self, expr: &'a Expr, scope: Scope) -> Result<Value> {
        if let Some(value) = self.known_value(expr, scope) {
            return Ok(value.clone());
        }
        if let ExprKind::Int(number) = &expr.kind
            && self.spend(1).is_ok()
        {
            return Ok(self.number(number.clone()));
        }
        let term = self.evaluate(expr, scope, Demand::Whole)?;
        self.settle(term)
    }

    pub fn values(&mut self, exprs: &'a [Expr], scope: Scope) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            values.push(self.value(expr, scope)?);
        }
        Ok(values)
    }

    /// A predicate's verdict does not go by way of a term.
    pub fn truth(&mut self, expr: &'a Expr, scope: Scope) -> Result<bool> {
        let term = match &expr.kind {
            ExprKind::Apply(op, operands) if is_predicate(*op) => {
                match self.nested(|machine| machine.predicate(*op, operands, scope)) {
                    Ok(truth) => return Ok(truth),
                    Err(stop) => self.recover(stop, expr, scope)?,
                }
            }
            _ => self.evaluate(expr, scope, Demand::Whole)?,
        };
        self.as_truth(term, expr)
    }

    #[inline(always)]
    pub fn as_truth(&mut self, term: Term, source: &Expr) -> Result<bool> {
        match self.settle(term)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(mismatch("expected TRUE or FALSE, found", other, source)),
        }
    }

    /// As [`Machine::value`], but no number goes by way of a term.
    pub fn integer(&mut self, expr: &'a Expr, scope: Scope) -> Result<Integer> {
        let term = match &expr.kind {
            ExprKind::Int(number) if self.spend(1).is_ok() => {
                self.note_integer(number);
                return Ok(number.clone());
            }
            ExprKind::Apply(op, operands) if is_binary_arithmetic(*op) => {
                match self.nested(|machine| machine.arithmetic(*op, operands, scope)) {
                    Ok(number) => return Ok(number),
                    Err(stop) => self.recover(stop, expr, scope)?,
                }
            }
            _ => match self.known_value(expr, scope) {
                Some(Value::Int(number)) => return Ok(number.clone()),
                Some(other) => other.clone().into(),
                None => self.evaluate(expr, scope, Demand::Whole)?,
            },
        };
        match self.settle(term)? {
            Value::Int(number) => Ok(number),
            other => Err(mismatch("expected an integer, found", other, expr)),
        }
    }

    pub fn string(&mut self, expr: &'a Expr, scope: Scope) -> Result<Arc<str>> {
        match self.value(expr, scope)? {
            Value::Str(text) => Ok(text),
            other => Err(mismatch("expected a string, found", other, expr)),
        }
    }

    #[inline]
    pub fn set(&mut self, expr: &'a Expr, scope: Scope) -> Result<Set> {
        let mut set = self.term(expr, scope)?.into_set();
        if let Err(stop) = &mut set {
            stop.place(expr.span);
        }
        set
    }

    /// The members of a finite set, ascending.
    pub fn elements(&mut self, expr: &'a Expr, scope: Scope) -> Result<Arc<[Value]>> {
        let set = self.set(expr, scope)?;
        self.enumerate(&set)
    }
}

#[cold]
pub fn mismatch(cause: &'static str, found: Value, source: &Expr) -> Stop {
    let mut stop = Stop::undefined(cause).about(found);
    stop.place(source.span);
    stop
}
