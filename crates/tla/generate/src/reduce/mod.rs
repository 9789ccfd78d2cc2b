//! Smaller entries that may fail as a given one does. Each is well defined and has its own value.

mod constructs;
mod machines;
mod probes;
mod unfold;
mod values;

pub use constructs::constructs;
use gainsay_base::Span;
use gainsay_tla_semantics::types::{Type, infer};
use gainsay_tla_semantics::{Spec, Value};
use gainsay_tla_syntax::{Annotation, Declaration, Expr, ExprKind, Name, Op, Pattern};
pub(crate) use unfold::with_calls_replaced;
pub use unfold::with_locals_renamed;
use unfold::{inlined, unfolded};
pub use values::smaller_values;

use crate::failure::must_fail;
use crate::literal::{definition, int, standalone, untyped};
use crate::machine::{Behaviour, Machine, VARIABLES};
use crate::shape::{Instantiation, item_type, items};
use crate::sites::{bare, children, is_closed, is_literal, replaced, sites, substituted};
use crate::{
    Call, Entry, Expected, Library, Oracle, RecursiveSide, Route, Variable, Way, called_names,
    measure,
};

/// An entry whose value and type are not yet known, and which may have none.
#[derive(Clone)]
pub struct Candidate {
    pub variables: Vec<Variable>,
    pub expression: Expr,
    pub route: Route,
    /// Whether one that must fail will do.
    may_fail: bool,
    /// Losing its type could turn a defect into a refusal to compare values of different kinds.
    needs_type: bool,
}

pub struct Reducer<'a> {
    pub library: &'a Library,
    pub oracle: Oracle<'a>,
    /// Whether an entry counts only if the recursive side gives it the same value.
    pub needs_agreement: bool,
}

impl Candidate {
    fn new(entry: &Entry, expression: Expr) -> Candidate {
        let names = called_names(&expression);
        let used = entry
            .variables
            .iter()
            .filter(|variable| names.contains(&variable.name));
        let is_part = entry.machine().is_some() && Machine::of(&expression).is_none();
        let is_machines = |way| {
            matches!(
                way,
                Way::Always | Way::Constants | Way::Mapping | Way::Labels | Way::Workers
            )
        };
        Candidate {
            variables: used.cloned().collect(),
            expression,
            route: entry.route.only(|way| !(is_part && is_machines(way))),
            may_fail: entry.expected == Expected::Failure,
            needs_type: entry.ty.is_some(),
        }
    }

    /// Operations count before nodes, since a literal may be longer than what it replaces.
    fn size(&self) -> (usize, usize) {
        let operations = sites(&self.expression)
            .into_iter()
            .filter(|site| !is_literal(site))
            .count();
        let held = self
            .variables
            .iter()
            .map(|variable| measure::value_nodes(&variable.value));
        (
            operations,
            measure::nodes(&self.expression) + held.sum::<usize>(),
        )
    }

    /// Equal for candidates that a checker cannot tell apart.
    pub fn key(&self) -> String {
        let held: Vec<String> = self
            .variables
            .iter()
            .map(|held| held.value.to_string())
            .collect();
        let expression = untyped(&self.expression);
        format!("{expression} {held:?} {:?}", self.route)
    }
}

impl From<&Entry> for Candidate {
    fn from(entry: &Entry) -> Candidate {
        Candidate::new(entry, entry.expression.clone())
    }
}

impl<'a> Reducer<'a> {
    pub fn new(library: &'a Library) -> Reducer<'a> {
        Reducer {
            library,
            oracle: Oracle::new(library),
            needs_agreement: true,
        }
    }

    /// The candidate as an entry, if a checker must answer it.
    pub fn admit(&mut self, candidate: Candidate) -> Option<Entry> {
        let mut entry = Entry {
            variables: candidate.variables,
            expression: candidate.expression,
            ty: None,
            expected: Expected::Failure,
            route: candidate.route,
        };
        let is_unplaced = entry.route.has(Way::Assumption) && !entry.variables.is_empty();
        if is_unplaced || !self.is_closed(&entry, &entry.expression) {
            return None;
        }
        let (expression, bindings) = (&entry.expression, entry.bindings());
        if let Some(machine) = Machine::of(expression) {
            let names: Vec<Name> = bindings.iter().map(|(name, _)| *name).collect();
            let behaviour = Behaviour::explore(&machine, &names, &mut self.oracle)?;
            let typed = substituted(expression, VARIABLES.into(), &int(0));
            entry.ty = self.type_of(&entry, &typed);
            entry.expected = Expected::Behaviour(behaviour.into());
            return Some(entry);
        }
        let Some((value, chooses)) = self.oracle.value_by_choice(expression, &bindings) else {
            let fails = candidate.may_fail && must_fail(&mut self.oracle, expression, &bindings);
            return fails.then_some(entry);
        };
        match self.oracle.recursive_side(expression, &bindings, &value) {
            RecursiveSide::BeyondTlc => return None,
            RecursiveSide::Differs if self.needs_agreement => return None,
            _ => {}
        }
        entry.ty = self.type_of(&entry, expression).filter(|_| !chooses);
        entry.expected = Expected::Value(value);
        (entry.ty.is_some() || !candidate.needs_type).then_some(entry)
    }

    /// `entry` with copies of the typed definitions in place of its library calls, if it has any.
    pub fn unfolded(&mut self, entry: &Entry) -> Option<Entry> {
        let unfolded = unfolded(&entry.expression, &self.library.typed)?;
        self.admit(Candidate::new(entry, unfolded))
    }

    /// `entry` as TLC runs it, with its recursions and the library's written out, if it has any.
    pub fn unfolded_for_tlc(&mut self, entry: &Entry) -> Option<Entry> {
        let lowered = untyped(&entry.expression);
        let unfolded = unfolded(&lowered, &self.library.recursive).unwrap_or(lowered);
        let is_larger = measure::nodes(&unfolded) > measure::nodes(&entry.expression);
        let candidate = Candidate {
            needs_type: false,
            ..Candidate::new(entry, unfolded)
        };
        is_larger.then(|| self.admit(candidate))?
    }

    /// What is one step smaller than `entry`, smallest first.
    pub fn candidates(&mut self, entry: &Entry) -> Vec<Candidate> {
        let whole = &entry.expression;
        let mut expressions = Vec::new();
        for site in sites(whole) {
            if self.is_closed(entry, site) {
                expressions.push(site.clone());
            }
            let replacements = self.replacements(entry, site);
            expressions.extend(
                replacements
                    .iter()
                    .map(|smaller| replaced(whole, site, smaller)),
            );
        }
        expressions.extend(self.related_calls(entry).iter().map(Call::to_expr));
        if entry.machine().is_some() {
            expressions.extend(machines::plainer(whole, &entry.variables));
        }
        let mut candidates: Vec<_> = expressions
            .into_iter()
            .map(|expr| Candidate::new(entry, expr))
            .collect();
        let same = Candidate::from(entry);
        candidates.extend(smaller_variables(&same));
        let (size, key) = (same.size(), same.key());
        candidates.retain(|candidate| candidate.size() <= size && candidate.key() != key);
        candidates.sort_by_cached_key(Candidate::size);
        // Some ways are slow, so they go first.
        let routes = entry.route.ways().map(|way| entry.route.without(way));
        // The encoding of functions alone is a part of the encoding of everything as arrays.
        let narrower = entry.route.without(Way::Arrays).with(Way::FunArrays);
        let narrower = entry.route.has(Way::Arrays).then_some(narrower);
        let routes = [Route::default()].into_iter().chain(routes).chain(narrower);
        let rerouted = routes
            .filter(|route| *route != entry.route)
            .map(|route| Candidate {
                route,
                ..same.clone()
            });
        rerouted.chain(candidates).collect()
    }

    /// If the entry is one library call, the calls of other exports that it may well make, and itself
    /// over integers.
    fn related_calls(&mut self, entry: &Entry) -> Vec<Call> {
        let (ExprKind::Call(name, arguments), Some(result)) =
            (&entry.expression.kind, entry.ty.clone())
        else {
            return Vec::new();
        };
        let typed = |argument| {
            self.known(entry, argument)
                .and_then(|(value, ty)| Some((value, ty?)))
        };
        let call = arguments
            .iter()
            .map(typed)
            .collect::<Option<_>>()
            .map(|arguments| Call {
                name: *name,
                arguments,
                result,
            });
        let related = |call: Call| {
            [
                call.inner_calls(self.library),
                Vec::from_iter(call.over_integers(self.library)),
            ]
            .concat()
        };
        call.map(related).unwrap_or_default()
    }

    fn replacements(&mut self, entry: &Entry, site: &Expr) -> Vec<Expr> {
        let mut all = Vec::new();
        if let Some((value, ty)) = self.known(entry, site) {
            all.push(fresh_literal(&value, ty.as_ref()));
            if let Some(ty) = ty.filter(|_| is_literal(site)) {
                all.extend(
                    smaller_values(&value, &ty)
                        .iter()
                        .map(|value| fresh_literal(value, Some(&ty))),
                );
            }
        }
        if !is_literal(site) {
            let below = children(site)
                .into_iter()
                .flat_map(|child| [vec![child], children(child)].concat());
            all.extend(below.cloned());
            all.extend(self.unwrapped(entry, bare(site)));
            all.extend(constants_for_open_terms(site, self.is_closed(entry, site)));
        }
        all
    }

    /// A binder's body for each element, a LET's body with its definition in place, or a list
    /// without one of its items.
    fn unwrapped(&mut self, entry: &Entry, site: &Expr) -> Vec<Expr> {
        match &site.kind {
            ExprKind::Bind(_, bounds, body) => {
                let [bound] = bounds.as_slice() else {
                    return Vec::new();
                };
                let known = bound.set.as_ref().and_then(|set| self.known(entry, set));
                let (Pattern::Name(name), Some((set, ty))) = (&bound.pattern, known) else {
                    return Vec::new();
                };
                let element = |value| fresh_literal(value, ty.as_ref().and_then(item_type));
                items(&set)
                    .iter()
                    .map(|value| substituted(body, *name, &element(value)))
                    .collect()
            }
            ExprKind::Let(definitions, body) => (0..definitions.len())
                .map(|position| inlined(definitions, position, body))
                .collect(),
            ExprKind::Except(function, updates) if updates.len() > 1 => (0..updates.len())
                .map(|index| [&updates[..index], &updates[index + 1..]].concat())
                .map(|fewer| Expr::new(ExprKind::Except(function.clone(), fewer)))
                .collect(),
            ExprKind::Apply(op @ (Op::SetOf | Op::And | Op::Or), items)
                if items.len() > if *op == Op::SetOf { 1 } else { 2 } =>
            {
                (0..items.len())
                    .map(|index| Expr::apply(*op, [&items[..index], &items[index + 1..]].concat()))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// `site` as an entry of its own.
    pub fn part(&mut self, entry: &Entry, site: &Expr) -> Option<Entry> {
        self.admit(Candidate::new(entry, site.clone()))
    }

    fn is_closed(&self, entry: &Entry, expr: &Expr) -> bool {
        let is_variable = |name| entry.variables.iter().any(|variable| variable.name == name);
        is_closed(expr, |name| {
            is_variable(name) || name == VARIABLES || self.library.export(name).is_some()
        })
    }

    fn known(&mut self, entry: &Entry, site: &Expr) -> Option<(Value, Option<Type>)> {
        let value = self
            .is_closed(entry, site)
            .then(|| self.oracle.value(site, &entry.bindings()))??;
        Some((value, self.type_of(entry, site)))
    }

    /// The Apalache type of a closed subterm, with `Int` wherever any type would do.
    fn type_of(&self, entry: &Entry, site: &Expr) -> Option<Type> {
        let declare = |variable: &Variable| Declaration {
            name: variable.name,
            arity: 0,
            annotation: Some(Annotation {
                text: variable.ty.to_string(),
                span: Span::NONE,
            }),
            span: Span::NONE,
        };
        let name = Name::from("Expression");
        let called = self
            .library
            .typed
            .reachable(called_names(site))
            .into_iter()
            .cloned();
        let spec = Spec {
            variables: entry.variables.iter().map(declare).collect(),
            definitions: called
                .chain([definition(name, &[], site.clone(), None)])
                .collect(),
            ..Spec::default()
        };
        let typing = infer(&spec).ok()?;
        let Type::Operator(_, ty) = typing.of(name)? else {
            return None;
        };
        Some(Instantiation::default().apply(ty, &mut || Type::Int))
    }
}

/// A subterm that mentions a bound name has no one value, but any constant of its type may do.
fn constants_for_open_terms(site: &Expr, is_closed: bool) -> Vec<Expr> {
    let constants = [
        Value::Bool(true),
        Value::Bool(false),
        Value::int(0),
        Value::int(1),
        Value::string("a"),
    ];
    let is_leaf = children(site).is_empty();
    if is_closed || is_leaf {
        Vec::new()
    } else {
        constants.iter().map(Value::to_expr).collect()
    }
}

fn smaller_variables(candidate: &Candidate) -> Vec<Candidate> {
    let mut all = Vec::new();
    for (index, variable) in candidate.variables.iter().enumerate() {
        for value in smaller_values(&variable.value, &variable.ty) {
            let mut smaller = candidate.clone();
            smaller.variables[index].value = value;
            all.push(smaller);
        }
    }
    all
}

/// A literal holds no other ascription, so all of them can share one name that the builder, which
/// counts from 1, never gives.
fn fresh_literal(value: &Value, ty: Option<&Type>) -> Expr {
    ty.map_or_else(
        || value.to_expr(),
        |ty| standalone(value, ty, Name::from("t0")),
    )
}
