//! Quantifiers, `CHOOSE` and comprehensions. They visit elements in no fixed order, so a body
//! that is undefined on one element makes the whole undefined, whatever the others give.

use std::sync::Arc;

use gainsay_base::Span;
use gainsay_tla_syntax::{Binder, Bound, Expr, ExprKind, Pattern};

use super::choice::Site;
use super::machine::Machine;
use super::scope::{Scope, Slot};
use super::term::{Demand, Result, Stop, Term};
use super::trace::Flag;
use crate::value::{Set, Value};

/// A body with the names that it binds. Several bounds take the tuple of their elements.
#[derive(Clone, Copy)]
pub struct Abstraction<'a> {
    pub bounds: &'a [Bound],
    pub body: &'a Expr,
    pub scope: Scope,
}

/// A filter over more elements than this is kept symbolic until they are needed.
const MAX_FILTERED: usize = 1 << 16;

impl<'a> Machine<'a> {
    pub fn bind(
        &mut self,
        binder: Binder,
        bounds: &'a [Bound],
        body: &'a Expr,
        span: Span,
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        if matches!(binder, Binder::TemporalForall | Binder::TemporalExists) {
            return Err(Stop::unknown("a temporal formula has no constant value"));
        }
        let abstraction = Abstraction {
            bounds,
            body,
            scope,
        };
        let domain = self.bound_set(bounds, scope)?;
        match binder {
            Binder::Function if demand == Demand::Lazy => {
                self.lazy_function(abstraction, domain, false)
            }
            Binder::Function => {
                let keys = self.function_keys(&domain)?;
                let results = self.images(&abstraction, &keys)?;
                self.tabulate(&keys, results).map(Term::from)
            }
            Binder::Map => {
                let elements = self.enumerate(&domain)?;
                let images = self.images(&abstraction, &elements)?;
                Ok(Value::Set(self.collect_set(images)?).into())
            }
            Binder::Filter => self.filter(abstraction, domain).map(Term::from),
            Binder::Choose => {
                let elements = self.enumerate(&domain)?;
                let witnesses = self.witnesses(&abstraction, elements)?;
                let cause = "the result depends on which witness is chosen from";
                Ok(self
                    .choose(Value::Set(witnesses), Site { span, cause })?
                    .into())
            }
            _ => {
                let (mut all, mut any) = (true, false);
                for element in self.enumerate(&domain)?.iter() {
                    let holds = self.holds(&abstraction, element)?;
                    all &= holds;
                    any |= holds;
                }
                Ok(Term::from(if binder == Binder::Forall { all } else { any }))
            }
        }
    }

    /// The set over which all the bounds range together.
    pub fn bound_set(&mut self, bounds: &'a [Bound], scope: Scope) -> Result<Set> {
        let unbounded = || Stop::unknown("a name that ranges over all values cannot be enumerated");
        if let [only] = bounds {
            return self.set(only.set.as_ref().ok_or_else(unbounded)?, scope);
        }
        let sets: Option<Vec<&Expr>> = bounds.iter().map(|bound| bound.set.as_ref()).collect();
        self.product(
            (1..).map(Value::int).zip(sets.ok_or_else(unbounded)?),
            scope,
        )
    }

    fn filter(&mut self, predicate: Abstraction<'a>, base: Set) -> Result<Set> {
        if let Some(elements) = self.enumerate_up_to(&base, MAX_FILTERED)? {
            return self.witnesses(&predicate, elements).map(Set::Listed);
        }
        // TLC filters an interval at once, and its other sets on demand.
        if matches!(&base, Set::Integers(ranges) if ranges.size().is_some()) {
            self.note(Flag::EnumeratesInfinite);
        }
        self.pin_scope()?;
        self.filters.push(predicate);
        self.symbolic(Set::Filter(Arc::new(base), self.filters.len() - 1))
    }

    pub fn witnesses(
        &mut self,
        predicate: &Abstraction<'a>,
        elements: Arc<[Value]>,
    ) -> Result<Arc<[Value]>> {
        if is_trivial(predicate.bounds, predicate.body) {
            return Ok(elements);
        }
        let mut witnesses = Vec::new();
        for element in elements.iter() {
            if self.holds(predicate, element)? {
                witnesses.push(element.clone());
            }
        }
        Ok(witnesses.into())
    }

    fn images(&mut self, abstraction: &Abstraction<'a>, elements: &[Value]) -> Result<Vec<Value>> {
        let mut images = Vec::with_capacity(elements.len());
        for element in elements {
            let image =
                self.explore(|machine| machine.instantiate(abstraction, element, Demand::Whole))?;
            images.push(self.settle(image)?);
        }
        Ok(images)
    }

    pub fn holds(&mut self, predicate: &Abstraction<'a>, element: &Value) -> Result<bool> {
        let verdict =
            self.explore(|machine| machine.instantiate(predicate, element, Demand::Whole))?;
        self.as_truth(verdict, predicate.body)
    }

    pub fn instantiate(
        &mut self,
        abstraction: &Abstraction<'a>,
        element: &Value,
        demand: Demand,
    ) -> Result<Term> {
        self.scoped(|machine| {
            let inner = machine.bind_element(abstraction, element)?;
            machine.evaluate(abstraction.body, inner, demand)
        })
    }

    pub fn bind_element(
        &mut self,
        abstraction: &Abstraction<'a>,
        element: &Value,
    ) -> Result<Scope> {
        let mut inner = abstraction.scope;
        if let [only] = abstraction.bounds
            && let Pattern::Name(name) = only.pattern
        {
            return Ok(self.scopes.bind(inner, name, Slot::value(element.clone())));
        }
        let parts = match abstraction.bounds {
            [_] => std::slice::from_ref(element),
            bounds => components(element, bounds.len())?,
        };
        for (bound, part) in abstraction.bounds.iter().zip(parts) {
            let values = match &bound.pattern {
                Pattern::Name(_) => std::slice::from_ref(part),
                Pattern::Tuple(names) => components(part, names.len())?,
            };
            for (name, value) in bound.pattern.names().iter().zip(values) {
                inner = self.scopes.bind(inner, *name, Slot::value(value.clone()));
            }
        }
        Ok(inner)
    }
}

/// Whether this is `x \in S : TRUE`.
pub fn is_trivial(bounds: &[Bound], body: &Expr) -> bool {
    matches!(body.kind, ExprKind::Bool(true))
        && matches!(
            bounds,
            [Bound {
                pattern: Pattern::Name(_),
                ..
            }]
        )
}

pub fn components(tuple: &Value, count: usize) -> Result<&[Value]> {
    match tuple {
        Value::Tuple(items) if items.len() == count => Ok(items),
        _ => Err(Stop::undefined("the tuple of names does not match").about(tuple.clone())),
    }
}
