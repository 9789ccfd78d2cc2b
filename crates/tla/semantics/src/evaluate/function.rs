//! Functions and records. One that is only applied is computed only where it is applied.

use std::sync::Arc;

use gainsay_base::Span;
use gainsay_tla_syntax::{Accessor, Binder, Bound, Expr, ExprKind, Name, Pattern, Update};

use super::binder::{Abstraction, components};
use super::choice::Site;
use super::machine::Machine;
use super::memo::{Argument, Call, Callee};
use super::scope::{Scope, Slot};
use super::size::Size;
use super::term::{Demand, Result, Stop, Term};
use super::trace::Flag;
use crate::value::{Set, Value};

/// `DOMAIN` and `EXCEPT` write out a function with up to this many keys, as TLC does with any.
const MAX_TABULATED: usize = 1 << 16;

#[derive(Clone)]
pub struct LazyFunction<'a> {
    pub domain: Set,
    rule: Rule<'a>,
}

#[derive(Clone)]
enum Rule<'a> {
    /// `[x \in S |-> e]`
    Constructed(Abstraction<'a>),
    /// `f[x \in S] == e`
    Defined(Abstraction<'a>),
    /// Another lazy function, with one result replaced.
    Except(usize, Value, Value),
}

impl<'a> Machine<'a> {
    pub fn lazy_function(
        &mut self,
        abstraction: Abstraction<'a>,
        domain: Set,
        is_defined: bool,
    ) -> Result<Term> {
        self.pin_scope()?;
        let rule = if is_defined {
            Rule::Defined
        } else {
            Rule::Constructed
        };
        Ok(self.add_function(domain, rule(abstraction)))
    }

    fn add_function(&mut self, domain: Set, rule: Rule<'a>) -> Term {
        self.functions.push(LazyFunction { domain, rule });
        Term::Function(self.functions.len() - 1)
    }

    pub fn defined_function(&mut self, constructor: &'a Expr, scope: Scope) -> Result<Term> {
        let ExprKind::Bind(Binder::Function, bounds, body) = &constructor.kind else {
            return self.term(constructor, scope);
        };
        let domain = self.bound_set(bounds, scope)?;
        self.lazy_function(
            Abstraction {
                bounds,
                body,
                scope,
            },
            domain,
            true,
        )
    }

    pub fn index(&mut self, function: &Term, key: Value, demand: Demand) -> Result<Term> {
        match self.result_at(function, &key, demand)? {
            Some(result) => Ok(result),
            None => Err(Stop::undefined("the function's domain does not contain").about(key)),
        }
    }

    /// `None` outside the domain.
    fn result_at(&mut self, function: &Term, key: &Value, demand: Demand) -> Result<Option<Term>> {
        match function {
            Term::Value(function) => Ok(self.look_up_key(function, key)?.cloned().map(Term::from)),
            Term::Function(function) => {
                let domain = self.functions[*function].domain.clone();
                if !self.contains(&domain, key)? {
                    return Ok(None);
                }
                self.compute(*function, key, demand).map(Some)
            }
            Term::Set(_) => Err(Stop::undefined("expected a function, found a set")),
        }
    }

    pub fn look_up_key<'v>(
        &mut self,
        function: &'v Value,
        key: &Value,
    ) -> Result<Option<&'v Value>> {
        match (function, key) {
            (Value::Tuple(_), Value::Int(_)) => {}
            (Value::Tuple(_), _) => self.note_mismatch(key),
            (Value::Function(pairs), _) => {
                self.weigh(key)?;
                let ends = [pairs.first(), pairs.last()].into_iter().flatten();
                self.note_kinds(ends.map(|(key, _)| key).chain([key]));
            }
            _ => return Err(not_a_function(function)),
        }
        Ok(function.get(key))
    }

    /// The result for a key in the domain.
    fn compute(&mut self, function: usize, key: &Value, demand: Demand) -> Result<Term> {
        let call = Call {
            callee: Callee::Function(function),
            arguments: vec![Argument::plain(key.clone())],
            demand,
        };
        match self.functions[function].rule.clone() {
            Rule::Except(_, replaced, result) if replaced == *key => Ok(result.into()),
            Rule::Except(original, ..) => {
                self.nested(|machine| machine.compute(original, key, demand))
            }
            Rule::Constructed(abstraction) => self.remember(call, |machine| {
                machine.instantiate(&abstraction, key, demand)
            }),
            Rule::Defined(abstraction) => self.remember(call, |machine| {
                machine.recursively(|machine| machine.unfold(function, &abstraction, key, demand))
            }),
        }
    }

    /// A function on all subsets of a set may be a recursion that takes one element at a time.
    fn unfold(
        &mut self,
        function: usize,
        rule: &Abstraction<'a>,
        key: &Value,
        demand: Demand,
    ) -> Result<Term> {
        let (
            Set::Powerset(_),
            [
                Bound {
                    pattern: Pattern::Name(name),
                    ..
                },
            ],
        ) = (&self.functions[function].domain, rule.bounds)
        else {
            return self.instantiate(rule, key, demand);
        };
        self.scoped(|machine| {
            let inner = machine.bind_element(rule, key)?;
            machine.recur(
                Callee::Function(function),
                [*name].into_iter(),
                rule.body,
                inner,
                demand,
            )
        })
    }

    pub fn settle_function(&mut self, function: usize) -> Result<Value> {
        let call = Call {
            callee: Callee::Function(function),
            arguments: Vec::new(),
            demand: Demand::Whole,
        };
        let domain = self.functions[function].domain.clone();
        let table = self.remember(call, |machine| {
            let keys = machine.function_keys(&domain)?;
            let mut results = Vec::with_capacity(keys.len());
            for key in keys.iter() {
                let result = machine.compute(function, key, Demand::Whole)?;
                results.push(machine.settle(result)?);
            }
            machine.tabulate(&keys, results).map(Term::from)
        })?;
        self.settle(table)
    }

    pub fn function_keys(&mut self, domain: &Set) -> Result<Arc<[Value]>> {
        if self.size(domain)? == Size::Infinite {
            return Err(Stop::unknown(
                "a function on an infinite domain can only be applied",
            ));
        }
        self.enumerate(domain)
    }

    /// The function from the members of a set to these results.
    pub fn tabulate(&mut self, keys: &[Value], results: Vec<Value>) -> Result<Value> {
        self.spend(results.len())?;
        results.iter().try_for_each(|result| self.admit(result))?;
        Ok(Value::from_ascending_pairs(
            keys.iter().cloned().zip(results).collect(),
        ))
    }

    /// Of several pairs with one key, the first counts.
    pub fn collect_function(&mut self, pairs: Vec<(Value, Value)>) -> Result<Value> {
        self.spend(pairs.len())?;
        for (key, result) in &pairs {
            self.admit(key)?;
            self.admit(result)?;
        }
        self.note_kinds(pairs.iter().map(|(key, _)| key));
        Ok(Value::function(pairs))
    }

    pub fn record(&mut self, fields: &'a [(Name, Expr)], scope: Scope) -> Result<Term> {
        let mut pairs = Vec::with_capacity(fields.len());
        for (name, content) in fields {
            pairs.push((Value::string(name), self.value(content, scope)?));
        }
        self.collect_function(pairs).map(Term::from)
    }

    /// `left @@ right`
    pub fn merge(&mut self, left: &Value, right: &Value) -> Result<Value> {
        let mut pairs = pairs_of(left)?;
        pairs.extend(pairs_of(right)?);
        self.collect_function(pairs)
    }

    pub fn set_as_function(&mut self, relation: &[Value], span: Span) -> Result<Value> {
        let pairs: Vec<&[Value]> = relation
            .iter()
            .map(|pair| components(pair, 2))
            .collect::<Result<_>>()?;
        // TLC's definition searches the results of all keys at once.
        let results = pairs.iter().map(|pair| pair[1].clone());
        self.collect_set(results.collect())?;
        let cause = "the result depends on which of a key's values is chosen from";
        let mut function = Vec::new();
        for group in pairs.chunk_by(|one, other| one[0] == other[0]) {
            let candidates = Value::Set(group.iter().map(|pair| pair[1].clone()).collect());
            function.push((
                group[0][0].clone(),
                self.choose(candidates, Site { span, cause })?,
            ));
        }
        self.collect_function(function)
    }

    pub fn domain(&mut self, function: &Term) -> Result<Set> {
        let keys: Arc<[Value]> = match function {
            Term::Value(Value::Tuple(items)) => (1..=items.len() as i64).map(Value::int).collect(),
            Term::Value(Value::Function(pairs)) => {
                pairs.iter().map(|(key, _)| key.clone()).collect()
            }
            Term::Value(other) => return Err(not_a_function(other)),
            Term::Set(_) => return Err(Stop::undefined("expected a function, found a set")),
            Term::Function(function) => {
                // A recursive function may ask for its own domain.
                if !matches!(self.functions[*function].rule, Rule::Defined(_)) {
                    self.settle_if_small(*function)?;
                }
                return Ok(self.functions[*function].domain.clone());
            }
        };
        self.spend(keys.len())?;
        Ok(Set::Listed(keys))
    }

    fn settle_if_small(&mut self, function: usize) -> Result<Term> {
        let domain = self.functions[function].domain.clone();
        if self.enumerate_up_to(&domain, MAX_TABULATED)?.is_some() {
            return self.settle_function(function).map(Term::from);
        }
        if self.size(&domain)? != Size::Infinite {
            self.note(Flag::EnumeratesInfinite);
        }
        Ok(Term::Function(function))
    }

    pub fn except(
        &mut self,
        function: &'a Expr,
        updates: &'a [Update],
        scope: Scope,
        demand: Demand,
    ) -> Result<Term> {
        let mut function = match self.evaluate(function, scope, demand)? {
            Term::Function(lazy) => self.settle_if_small(lazy)?,
            other => other,
        };
        for update in updates {
            let keys = self.keys_of_path(&update.path, scope)?;
            function = self.update(function, &keys, &update.value, scope)?;
        }
        Ok(function)
    }

    pub fn keys_of_path(&mut self, path: &'a [Accessor], scope: Scope) -> Result<Vec<Value>> {
        let keys = path.iter().map(|accessor| match accessor {
            Accessor::Index(key) => self.value(key, scope),
            Accessor::Field(name) => Ok(Value::string(name)),
        });
        keys.collect()
    }

    /// A path that leaves the domain changes nothing.
    fn update(&mut self, old: Term, path: &[Value], new: &'a Expr, scope: Scope) -> Result<Term> {
        let [key, rest @ ..] = path else {
            return self.scoped(|machine| {
                let inner = machine
                    .scopes
                    .bind(scope, None, Slot::Ready(old, Default::default()));
                machine.evaluate(new, inner, Demand::Whole)
            });
        };
        let Some(part) = self.result_at(&old, key, Demand::Whole)? else {
            return Ok(old);
        };
        let part = self.nested(|machine| machine.update(part, rest, new, scope))?;
        let part = self.settle(part)?;
        if let Term::Function(original) = old {
            let domain = self.functions[original].domain.clone();
            return Ok(self.add_function(domain, Rule::Except(original, key.clone(), part)));
        }
        let old = self.settle(old)?;
        self.replace(&old, key, part).map(Term::from)
    }

    /// The function with another result for a key of its domain.
    pub fn replace(&mut self, function: &Value, key: &Value, result: Value) -> Result<Value> {
        self.admit(&result)?;
        let mut pairs = pairs_of(function)?;
        self.spend(pairs.len())?;
        if let Ok(position) = pairs.binary_search_by(|pair| pair.0.cmp(key)) {
            pairs[position].1 = result;
        }
        Ok(Value::from_ascending_pairs(pairs))
    }
}

fn not_a_function(value: &Value) -> Stop {
    match value {
        Value::Str(_) => super::sequence::string_as_sequence(),
        _ => Stop::undefined("expected a function, found").about(value.clone()),
    }
}

pub fn pairs_of(function: &Value) -> Result<Vec<(Value, Value)>> {
    function.pairs().ok_or_else(|| not_a_function(function))
}
