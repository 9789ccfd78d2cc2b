//! Builds one expression: draws productions until one gives a term that the oracle accepts.

use gainsay_base::{Budget, Random};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, Name};

use crate::literal::{ascribe, standalone};
use crate::measure::value_nodes;
use crate::productions::{Mix, calls};
use crate::{Call, Library, Oracle, Settings, Variable, draw, shape};

/// Productions tried for one goal before a leaf is used.
const TRIES: usize = 6;
/// Larger values would make every entry that they pass through slow and hard to read.
const MOST_VALUE_NODES: usize = 100;

/// What a production is asked for: any term of a type (forward), or one value (backward).
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub ty: &'a Type,
    pub value: Option<&'a Value>,
    /// Roughly how many nodes to spend.
    pub size: usize,
}

/// Under a binder, `value` is the value for the sample that the bound name stands for.
pub struct Term {
    pub expr: Expr,
    pub value: Value,
}

pub struct Builder<'a, 'library> {
    pub random: &'a mut Random,
    pub settings: &'a Settings,
    pub library: &'a Library,
    pub mix: &'a Mix,
    pub oracle: &'a mut Oracle<'library>,
    /// The most items in a drawn collection.
    pub breadth: usize,
    /// The chance that a leaf is put in a variable.
    pub through_variables: f64,
    /// A library call that the entry should hold, until it does.
    pub wanted: Option<calls::Signature>,
    pub variables: Vec<Variable>,
    /// Every library call that was tried, whether or not it had a value.
    pub calls: Vec<Call>,
    pub scope: Vec<Variable>,
    /// Productions that fail within productions that fail could otherwise take exponential time.
    pub productions: Budget,
    pub depth: usize,
    pub names_used: usize,
    /// Whether every production so far has an Apalache type.
    pub is_typed: bool,
}

impl<'a> Goal<'a> {
    pub fn with_size(self, size: usize) -> Goal<'a> {
        Goal { size, ..self }
    }
}

impl Builder<'_, '_> {
    /// Any term of the type.
    pub fn any(&mut self, ty: &Type, size: usize) -> Term {
        self.term(Goal {
            ty,
            value: None,
            size,
        })
    }

    /// Some spelling of the value.
    pub fn spell(&mut self, value: &Value, ty: &Type, size: usize) -> Expr {
        self.term(Goal {
            ty,
            value: Some(value),
            size,
        })
        .expr
    }

    pub fn term(&mut self, goal: Goal) -> Term {
        let is_spelled = goal.value.is_none() && self.depth > 0 && self.scope.is_empty();
        if is_spelled && self.random.chance(self.mix.spelling) {
            let value = self.some_value(goal.ty);
            let expr = self.spell(&value, goal.ty, goal.size.max(3));
            return Term { expr, value };
        }
        self.depth += 1;
        let term = self.compound(goal).unwrap_or_else(|| self.leaf(goal));
        self.depth -= 1;
        term
    }

    fn compound(&mut self, goal: Goal) -> Option<Term> {
        if self.depth >= self.settings.max_expression_depth {
            return None;
        }
        let operands = goal.with_size(goal.size.saturating_sub(1));
        if calls::is_due(self, goal)
            && let Some(term) = self.attempt(calls::wanted, operands)
        {
            return Some(term);
        }
        // A collection of a few nodes has many spellings, the empty ones above all.
        let is_respelled = self.mix.spelling > 0.0 && shape::depth(goal.ty) > 0 && self.depth < 7;
        if goal.size < 3 && !(is_respelled && self.random.chance(0.35)) {
            return None;
        }
        (0..TRIES).find_map(|_| {
            self.productions.spend(1).ok()?;
            let production = self.mix.draw(self.random, goal)?;
            let was_typed = self.is_typed;
            self.is_typed &= production.is_typed();
            let term = self.attempt(production.build, operands);
            self.is_typed |= was_typed && term.is_none();
            term
        })
    }

    pub fn attempt(
        &mut self,
        build: fn(&mut Builder, Goal) -> Option<Expr>,
        goal: Goal,
    ) -> Option<Term> {
        let variables = self.variables.len();
        let term = build(self, goal).and_then(|expr| {
            let value = goal.value.cloned().or_else(|| self.value_of(&expr))?;
            let is_fit = self.is_typed || goal.value.is_some() || shape::conforms(&value, goal.ty);
            is_fit.then_some(Term { expr, value })
        });
        if term.is_none() {
            self.variables.truncate(variables);
        }
        term
    }

    /// For a production that cannot be sure of the goal's value.
    pub fn confirmed(&mut self, expr: Expr, goal: Goal) -> Option<Expr> {
        let is_right = goal.value.is_none() || self.value_of(&expr).as_ref() == goal.value;
        is_right.then_some(expr)
    }

    fn value_of(&mut self, expr: &Expr) -> Option<Value> {
        let known = self.variables.iter().chain(&self.scope);
        let bindings: Vec<_> = known
            .map(|known| (known.name, known.value.clone()))
            .collect();
        let (value, chooses) = self.oracle.value_by_choice(expr, &bindings)?;
        let is_fit = value_nodes(&value) <= MOST_VALUE_NODES && !(chooses && self.is_typed);
        is_fit.then_some(value)
    }

    fn leaf(&mut self, goal: Goal) -> Term {
        let fits = |known: &&Variable| {
            known.ty == *goal.ty && goal.value.is_none_or(|value| *value == known.value)
        };
        for (names, chance) in [(&self.scope, 0.8), (&self.variables, 0.3)] {
            let fitting: Vec<&Variable> = names.iter().filter(fits).collect();
            if let Some(known) = self.random.pick(&fitting)
                && self.random.chance(chance)
            {
                return Term {
                    expr: Expr::name(known.name),
                    value: known.value.clone(),
                };
            }
        }
        let value = goal
            .value
            .cloned()
            .unwrap_or_else(|| self.some_value(goal.ty));
        let is_scalar = shape::depth(goal.ty) == 0;
        let chance = self.through_variables * if is_scalar { 0.4 } else { 1.0 };
        if self.variables.len() < self.settings.max_variables && self.random.chance(chance) {
            let name = variable_name(self.variables.len());
            self.variables.push(Variable {
                name,
                ty: goal.ty.clone(),
                value: value.clone(),
            });
            return Term {
                expr: Expr::name(name),
                value,
            };
        }
        Term {
            expr: self.literal(&value, goal.ty),
            value,
        }
    }

    pub fn literal(&mut self, value: &Value, ty: &Type) -> Expr {
        standalone(value, ty, self.fresh("t"))
    }

    pub fn ascribe(&mut self, expr: Expr, ty: &Type) -> Expr {
        ascribe(self.fresh("t"), expr, ty)
    }

    /// A name that nothing else in the entry has.
    pub fn fresh(&mut self, stem: &str) -> Name {
        self.names_used += 1;
        Name::from(&format!("{stem}{}", self.names_used))
    }

    /// Runs `build` with a fresh name in scope that stands for `value`.
    pub fn binding<T>(
        &mut self,
        ty: &Type,
        value: Value,
        build: impl FnOnce(&mut Self) -> T,
    ) -> (Name, T) {
        let name = self.enter(ty, value);
        let built = build(self);
        self.scope.pop();
        (name, built)
    }

    /// Brings a fresh name into scope, until the caller takes it out.
    pub fn enter(&mut self, ty: &Type, value: Value) -> Name {
        let name = self.fresh("x");
        self.scope.push(Variable {
            name,
            ty: ty.clone(),
            value,
        });
        name
    }

    /// Divides `size` among `N` operands.
    pub fn split<const N: usize>(&mut self, size: usize) -> [usize; N] {
        let shares: [usize; N] = std::array::from_fn(|_| 1 + self.random.below(4));
        let total: usize = shares.iter().sum();
        shares.map(|share| (size * share).div_ceil(total))
    }

    /// A type for an operand: often one that lets the wanted call or a bound name be used.
    pub fn operand_type(&mut self) -> Type {
        if let Some(wanted) = &self.wanted
            && self.random.chance(0.7)
        {
            return wanted.result.clone();
        }
        if let Some(bound) = self.scope.last()
            && self.random.chance(0.6)
        {
            return bound.ty.clone();
        }
        if let Some(theme) = &self.mix.theme
            && self.random.chance(0.7)
        {
            let part = shape::item_type(theme).filter(|_| self.random.chance(0.25));
            return part.unwrap_or(theme).clone();
        }
        self.some_type(self.settings.max_type_depth)
    }

    /// A type for the items of a collection that is an operand.
    pub fn item_type(&mut self) -> Type {
        let most = self.settings.max_type_depth.saturating_sub(1);
        let operand = self.operand_type();
        let item = shape::item_type(&operand).unwrap_or(&operand);
        if shape::depth(item) <= most {
            item.clone()
        } else {
            self.some_type(most)
        }
    }

    pub fn some_type(&mut self, depth: usize) -> Type {
        draw::some_type(self.random, self.settings, depth)
    }

    pub fn some_value(&mut self, ty: &Type) -> Value {
        let is_empty = self.mix.spelling > 0.0 && self.random.chance(0.12);
        let value = draw::some_value(self.random, ty, if is_empty { 0 } else { self.breadth });
        if self.mix.is_extreme {
            draw::at_limits(&value)
        } else {
            value
        }
    }

    /// An element of `collection`, or any value of the type if it has none.
    pub fn sample(&mut self, collection: &Value, ty: &Type) -> Value {
        self.random
            .pick(shape::items(collection))
            .cloned()
            .unwrap_or_else(|| self.some_value(ty))
    }
}

/// The name of an entry's variable number `index`, counting from 0.
pub fn variable_name(index: usize) -> Name {
    Name::from(&format!("v{}", index + 1))
}
