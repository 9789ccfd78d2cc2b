//! Draws a state machine. Each variable mostly stays within a few values, so that the states are
//! few; the explorer has the last word on that.

mod actions;
mod claims;
mod disguises;

use gainsay_base::Budget;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Category, Definition, Expr, ExprKind, Name, Op};

use super::{Behaviour, Machine, VARIABLES};
use crate::builder::{Builder, variable_name};
use crate::draw::structured_set;
use crate::literal::{definition, is_name, let_in};
use crate::productions::forms::operator;
use crate::shape::{conforms, field, items, set_of};
use crate::{Variable, called_names};

/// For the actions, and again for the claim.
const FORMS: u64 = 16;

#[derive(Clone)]
struct Part {
    variable: Variable,
    /// The set of the values that it is meant to take.
    pool: Value,
}

struct Drawing<'a, 'b, 'library> {
    b: &'a mut Builder<'b, 'library>,
    parts: Vec<Part>,
    /// Of a term.
    size: usize,
    forms: Budget,
    definitions: Vec<Definition>,
    /// The names of the disjuncts of `Next`.
    actions: Vec<Expr>,
    /// The reachable ones, once they are known.
    states: Vec<Value>,
}

/// A formula with its variables and its behaviour, in which some step changes the state.
pub fn draw(b: &mut Builder) -> Option<(Expr, Vec<Variable>, Behaviour)> {
    // Plain data leaves room for more of everything else.
    let is_plain = b.random.chance(0.6);
    let count = if is_plain {
        0
    } else {
        1 + b.random.below(b.settings.max_variables.max(1))
    };
    let count = count.max(2.min(b.settings.max_variables)).max(1);
    let depth = b.settings.max_type_depth.min(if is_plain { 0 } else { 2 });
    let parts: Vec<Part> = (0..count).map(|index| part(b, index, depth)).collect();
    let variables: Vec<Variable> = parts.iter().map(|part| part.variable.clone()).collect();
    let is_temporal = b.settings.allows(&[Category::Temporal])
        && b.random.chance(if is_plain { 0.8 } else { 0.2 });
    let mut drawing = Drawing {
        b,
        parts,
        size: if is_plain { 2 } else { 4 },
        forms: Budget::new(FORMS),
        definitions: Vec::new(),
        actions: Vec::new(),
        states: Vec::new(),
    };
    let init = drawing.init();
    let next = drawing.next();
    let behaviour = drawing.explore(&init, &next)?;
    drawing.forms = Budget::new(FORMS);
    drawing.states = behaviour.states.clone();
    let (fairness, claim) = match is_temporal {
        true => drawing.property(&init, &next),
        false => (None, drawing.invariance()?),
    };
    let machine = Machine {
        definitions: drawing.definitions.iter().collect(),
        init: &init,
        next: &next,
        fairness: fairness.as_ref(),
        claim: &claim,
    };
    let behaviour = behaviour.claiming(&machine, drawing.b.oracle)?;
    Some((machine.formula(), variables, behaviour))
}

fn part(b: &mut Builder, index: usize, depth: usize) -> Part {
    let ty = b.some_type(depth);
    let structured = structured_set(b.random, &ty).filter(|set| items(set).len() > 1);
    let pool = structured.unwrap_or_else(|| Value::set((0..3).map(|_| b.some_value(&ty))));
    Part {
        variable: Variable {
            name: variable_name(index),
            value: b.sample(&pool, &ty),
            ty,
        },
        pool,
    }
}

fn junction(op: Op, mut parts: Vec<Expr>) -> Expr {
    match parts.len() {
        1 => parts.remove(0),
        _ => Expr::apply(op, parts),
    }
}

impl Drawing<'_, '_, '_> {
    fn next(&mut self) -> Expr {
        for _ in 0..1 + self.b.random.below(2) {
            let (body, name) = (self.action(), self.b.fresh("F"));
            self.definitions
                .push(operator(name, &[], (body, &Type::Bool)));
            self.actions.push(Expr::name(name));
        }
        junction(Op::Or, self.actions.clone())
    }

    /// Unless the machine stands still, goes too deep, or leaves its types.
    fn explore(&mut self, init: &Expr, next: &Expr) -> Option<Behaviour> {
        let machine = Machine {
            definitions: self.definitions.iter().collect(),
            init,
            next,
            fairness: None,
            claim: &Expr::apply(Op::Always, [Expr::new(ExprKind::Bool(true))]),
        };
        let names = Vec::from_iter(self.parts.iter().map(|part| part.variable.name));
        let behaviour = Behaviour::explore(&machine, &names, self.b.oracle)?;
        let is_typed = |state| {
            self.parts.iter().all(|Part { variable, .. }| {
                field(state, &variable.name).is_some_and(|own| conforms(own, &variable.ty))
            })
        };
        let is_fit = behaviour.states.iter().all(is_typed)
            && behaviour.changes_state()
            && behaviour.depth() <= self.b.settings.max_steps;
        is_fit.then_some(behaviour)
    }

    /// A spelling that reads no variable and no bound name.
    fn constant(&mut self, value: &Value, ty: &Type) -> Expr {
        let scope = std::mem::take(&mut self.b.scope);
        let size = 1 + self.b.random.below(2 * self.size);
        let spelled = self.b.spell(value, ty, size);
        self.b.scope = scope;
        spelled
    }

    /// The same, perhaps under a name of its own.
    fn named(&mut self, value: &Value, ty: &Type) -> Expr {
        let spelled = self.constant(value, ty);
        match self.b.random.chance(0.75) {
            true => spelled,
            false => self.defined(spelled, ty),
        }
    }

    fn pool(&mut self, part: &Part) -> Expr {
        self.named(&part.pool, &set_of(&part.variable.ty))
    }

    fn some_value(&mut self, part: &Part) -> Expr {
        let value = self.b.sample(&part.pool, &part.variable.ty);
        self.named(&value, &part.variable.ty)
    }

    /// A test that holds in the first state, where it is generated.
    fn guard(&mut self) -> Expr {
        let test = self.b.any(&Type::Bool, 2 * self.size);
        match test.value {
            Value::Bool(true) => test.expr,
            _ => Expr::apply(Op::Not, [test.expr]),
        }
    }

    /// Which of so many forms to draw. The last is always one that nests no other, and it is the
    /// only one once the machine has had its share.
    fn form(&mut self, count: usize) -> usize {
        match self.forms.spend(1) {
            Ok(()) => self.b.random.below(count),
            Err(_) => count - 1,
        }
    }

    fn some_part(&mut self) -> Part {
        self.parts[self.b.random.below(self.parts.len())].clone()
    }

    fn all_variables(&self) -> Expr {
        Expr::name(VARIABLES.into())
    }

    fn subscript(&mut self) -> Expr {
        match self.b.random.chance(0.5) {
            true => self.all_variables(),
            false => Expr::name(self.some_part().variable.name),
        }
    }

    /// One of the machine's actions so far, or else a new one.
    fn known_action(&mut self) -> Expr {
        let known = self.b.random.pick(&self.actions).cloned();
        known.unwrap_or_else(|| self.partial_action().0)
    }

    /// A name for `body`, by a definition of the module's if it mentions no bound name.
    fn defined(&mut self, body: Expr, ty: &Type) -> Expr {
        let name = self.b.fresh("F");
        self.defining(definition(name, &[], body, Some(ty)), Expr::name(name))
    }

    /// `scope` with the definition: that is the module's if it can be, and otherwise a LET's.
    fn defining(&mut self, mut local: Definition, scope: Expr) -> Expr {
        let is_variable = |name| self.parts.iter().any(|part| part.variable.name == name);
        let is_bound =
            |name: &Name| !is_variable(*name) && self.b.scope.iter().any(|it| it.name == *name);
        if !called_names(&local.body).iter().any(is_bound) && self.b.random.chance(0.8) {
            self.definitions.push(local);
            return scope;
        }
        // With a type, it would be taken for an ascription.
        local.annotation.take_if(|_| is_name(&scope, local.name));
        let_in([local], scope)
    }

    /// A call with this argument, of an operator whose body `build` makes of its parameter.
    fn passed(&mut self, argument: Expr, ty: &Type, build: impl FnOnce(Expr) -> Expr) -> Expr {
        let [name, parameter] = ["F", "x"].map(|stem| self.b.fresh(stem));
        let body = (build(Expr::name(parameter)), &Type::Bool);
        let local = operator(name, &[(parameter, ty)], body);
        self.defining(local, Expr::call(name, [argument]))
    }

    fn binding(
        &mut self,
        ty: &Type,
        value: &Value,
        build: impl FnOnce(&mut Self) -> Expr,
    ) -> (Name, Expr) {
        let name = self.b.enter(ty, value.clone());
        let built = build(self);
        self.b.scope.pop();
        (name, built)
    }
}
