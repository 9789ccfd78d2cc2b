//! Draws a state machine. Each variable mostly stays within a few values, so that the states are
//! few; the explorer has the last word on that.

use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Binder, Category, Definition, Expr, ExprKind, Name, Op};

use super::{Behaviour, Machine};
use crate::Variable;
use crate::builder::{Builder, variable_name};
use crate::draw::structured_set;
use crate::literal::{definition, int, let_in, prime};
use crate::productions::forms::{bind, operator};
use crate::shape::{conforms, field, items, set_of};
use crate::sites::substituted;

/// The size of the terms in a machine.
const TERM: usize = 4;

#[derive(Clone)]
struct Part {
    variable: Variable,
    /// The set of the values that it is meant to take.
    pool: Value,
}

struct Drawing<'a, 'b, 'library> {
    b: &'a mut Builder<'b, 'library>,
    parts: Vec<Part>,
    definitions: Vec<Definition>,
}

/// A formula with its variables and its behaviour, in which some step changes the state.
pub fn draw(b: &mut Builder) -> Option<(Expr, Vec<Variable>, Behaviour)> {
    let count = 1 + b.random.below(b.settings.max_variables.max(1));
    let count = count.max(2.min(b.settings.max_variables));
    let parts: Vec<Part> = (0..count).map(|index| part(b, index)).collect();
    let variables: Vec<Variable> = parts.iter().map(|part| part.variable.clone()).collect();
    let mut drawing = Drawing {
        b,
        parts,
        definitions: Vec::new(),
    };
    let init = drawing.init();
    drawing.b.scope = variables.clone();
    let actions = (0..1 + drawing.b.random.below(2)).map(|_| drawing.action());
    let next = junction(Op::Or, actions.collect());
    let definitions = std::mem::take(&mut drawing.definitions);
    let trivial = Expr::apply(Op::Always, [Expr::new(ExprKind::Bool(true))]);
    let mut machine = Machine {
        definitions: definitions.iter().collect(),
        init: &init,
        next: &next,
        claim: &trivial,
    };
    let names: Vec<Name> = variables.iter().map(|variable| variable.name).collect();
    let behaviour = Behaviour::explore(&machine, &names, drawing.b.oracle)?;
    let is_fit = |state| {
        let conforms =
            |held: &Variable| field(state, &held.name).is_some_and(|own| conforms(own, &held.ty));
        variables.iter().all(conforms)
    };
    if !behaviour.states.iter().all(is_fit)
        || !behaviour.changes_state()
        || behaviour.depth() > drawing.b.settings.max_steps
    {
        return None;
    }
    let claim = drawing.claim(&behaviour)?;
    machine.claim = &claim;
    let behaviour = behaviour.claiming(&machine, drawing.b.oracle)?;
    Some((machine.formula(), variables, behaviour))
}

fn part(b: &mut Builder, index: usize) -> Part {
    let ty = b.some_type(b.settings.max_type_depth.min(2));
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
    /// A spelling that reads no variable and no bound name.
    fn constant(&mut self, value: &Value, ty: &Type) -> Expr {
        let scope = std::mem::take(&mut self.b.scope);
        let size = 1 + self.b.random.below(2 * TERM);
        let spelled = self.b.spell(value, ty, size);
        self.b.scope = scope;
        spelled
    }

    /// The same, perhaps under a name of its own.
    fn named(&mut self, value: &Value, ty: &Type) -> Expr {
        let spelled = self.constant(value, ty);
        if self.b.random.chance(0.7) {
            return spelled;
        }
        let name = self.b.fresh("F");
        self.definitions
            .push(definition(name, &[], spelled, Some(ty)));
        Expr::name(name)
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
        let test = self.b.any(&Type::Bool, 2 * TERM);
        match test.value {
            Value::Bool(true) => test.expr,
            _ => Expr::apply(Op::Not, [test.expr]),
        }
    }

    fn init(&mut self) -> Expr {
        let mut conjuncts = Vec::new();
        for part in self.parts.clone() {
            let Variable { name, ty, value } = &part.variable;
            let target = Expr::name(*name);
            conjuncts.push(match self.b.random.below(8) {
                0 => Expr::apply(Op::In, [target, self.pool(&part)]),
                1 => self.assignment(&part, &target, false),
                _ => Expr::apply(Op::Equal, [target, self.b.spell(value, ty, TERM)]),
            });
            self.b.scope.push(part.variable);
        }
        if self.b.random.chance(0.25) {
            conjuncts.push(self.guard());
        }
        junction(Op::And, conjuncts)
    }

    fn action(&mut self) -> Expr {
        match self.b.random.below(8) {
            0 | 1 => {
                let (name, body) = (self.b.fresh("F"), self.step());
                self.definitions
                    .push(operator(name, &[], (body, &Type::Bool)));
                Expr::name(name)
            }
            2 | 3 => {
                let part = self.parts[self.b.random.below(self.parts.len())].clone();
                let (Variable { ty, value, .. }, set) = (&part.variable, self.pool(&part));
                let (parameter, body) = self.binding(ty, value, Self::step);
                let (name, each) = (self.b.fresh("F"), self.b.fresh("x"));
                self.definitions
                    .push(operator(name, &[(parameter, ty)], (body, &Type::Bool)));
                bind(
                    Binder::Exists,
                    each,
                    set,
                    Expr::call(name, [Expr::name(each)]),
                )
            }
            4 => {
                let changing = self.parts[0].variable.name;
                Expr::apply(Op::NoStutter, [self.step(), Expr::name(changing)])
            }
            _ => self.step(),
        }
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

    /// Perhaps a guard, then an assignment to every variable, then perhaps a test of the result.
    fn step(&mut self) -> Expr {
        let mut parts = self.parts.clone();
        self.b.random.shuffle(&mut parts);
        let mut conjuncts = match self.b.random.below(12) {
            0..=4 => vec![self.guard()],
            5 => vec![self.enabled(&parts[0])],
            _ => Vec::new(),
        };
        let kept = parts.split_off(1 + self.b.random.below(parts.len()));
        for part in &parts {
            conjuncts.push(self.assignment(part, &prime(Expr::name(part.variable.name)), true));
        }
        let kept: Vec<Expr> = kept
            .iter()
            .map(|part| Expr::name(part.variable.name))
            .collect();
        if !kept.is_empty() {
            conjuncts.push(Expr::apply(Op::Unchanged, [junction(Op::TupleOf, kept)]));
        }
        match self.b.random.below(10) {
            0 => conjuncts.push(prime(self.guard())),
            1 => {
                let Variable { name, ty, value } = &parts[0].variable;
                let (next, test) = self.binding(ty, value, Self::guard);
                conjuncts.push(substituted(&test, next, &prime(Expr::name(*name))));
            }
            _ => {}
        }
        junction(Op::And, conjuncts)
    }

    fn enabled(&mut self, part: &Part) -> Expr {
        let next = prime(Expr::name(part.variable.name));
        let action = [self.guard(), self.assignment(part, &next, true)];
        let enabled = Expr::apply(Op::Enabled, [Expr::apply(Op::And, action)]);
        match self.b.random.chance(0.3) {
            true => Expr::apply(Op::Not, [enabled]),
            false => enabled,
        }
    }

    /// Gives `target`, which is the variable or its primed form, a value.
    fn assignment(&mut self, part: &Part, target: &Expr, is_step: bool) -> Expr {
        let Variable { name, ty, value } = &part.variable;
        let equal = |value| Expr::apply(Op::Equal, [target.clone(), value]);
        let again = |drawing: &mut Self| drawing.assignment(part, target, is_step);
        match self.b.random.below(20) {
            0 | 1 => Expr::apply(Op::In, [target.clone(), self.pool(part)]),
            2 => {
                let (set, each) = (self.pool(part), self.b.fresh("x"));
                bind(Binder::Exists, each, set, equal(Expr::name(each)))
            }
            3 => Expr::apply(Op::If, [self.guard(), again(self), again(self)]),
            4 => Expr::apply(Op::Or, [again(self), again(self)]),
            5 => {
                let arm = (self.guard(), again(self));
                Expr::new(ExprKind::Case(vec![arm], Some(Box::new(again(self)))))
            }
            6 => {
                let named = self.b.spell(value, ty, TERM);
                let (local, body) = self.binding(ty, value, again);
                let_in([definition(local, &[], named, None)], body)
            }
            // An operator that assigns its first argument, which may be primed on either side.
            7..=9 => {
                let [setter, first, second] = ["F", "x", "x"].map(|stem| self.b.fresh(stem));
                let (inside, outside) = match is_step && self.b.random.chance(0.5) {
                    true => (prime(Expr::name(first)), Expr::name(*name)),
                    false => (Expr::name(first), target.clone()),
                };
                let body = Expr::apply(Op::Equal, [inside, Expr::name(second)]);
                let parameters = [(first, ty), (second, ty)];
                self.definitions
                    .push(operator(setter, &parameters, (body, &Type::Bool)));
                Expr::call(setter, [outside, self.next_value(part, is_step)])
            }
            _ => equal(self.next_value(part, is_step)),
        }
    }

    fn next_value(&mut self, part: &Part, is_step: bool) -> Expr {
        let Variable { name, ty, value } = &part.variable;
        let (old, apply) = (|| Expr::name(*name), |op, a, b| Expr::apply(op, [a, b]));
        match (self.b.random.below(6), ty) {
            _ if !is_step => self.some_value(part),
            (0..=2, Type::Bool) => Expr::apply(Op::Not, [old()]),
            (0..=2, Type::Int) => {
                let modulus = int(self.b.random.within(2..=4));
                apply(Op::Mod, apply(Op::Plus, old(), int(1)), modulus)
            }
            (0..=2, Type::Set(_)) => {
                let op = [Op::Cup, Op::Cup, Op::Cap, Op::SetMinus][self.b.random.below(4)];
                apply(op, old(), self.some_value(part))
            }
            (0 | 3, _) => self.some_value(part),
            (1 | 4, _) => {
                let is_first = apply(Op::Equal, old(), self.constant(value, ty));
                Expr::apply(
                    Op::If,
                    [is_first, self.some_value(part), self.some_value(part)],
                )
            }
            _ => {
                let (own, term) = self.binding(ty, value, |it| it.b.any(ty, 2 * TERM).expr);
                substituted(&term, own, &old())
            }
        }
    }

    /// About half of them hold.
    fn claim(&mut self, behaviour: &Behaviour) -> Option<Expr> {
        let is_temporal = self
            .b
            .settings
            .allows(&[Category::Temporal, Category::Fairness])
            && self.b.random.chance(0.25);
        if is_temporal {
            return self.liveness(behaviour);
        }
        let Variable { name, ty, .. } = self.b.random.pick(&self.parts)?.variable.clone();
        let invariant = match self.b.random.below(5) {
            0 | 1 => {
                let taken = behaviour
                    .states
                    .iter()
                    .filter_map(|state| field(state, &name));
                let taken = self.constant(&Value::set(taken.cloned()), &set_of(&ty));
                Expr::apply(Op::In, [Expr::name(name), taken])
            }
            2 => self.guard(),
            _ => Expr::apply(Op::Not, [self.state(behaviour.states.last()?)?]),
        };
        Some(Expr::apply(Op::Always, [invariant]))
    }

    /// A predicate that holds in this state, and perhaps in others.
    fn state(&mut self, state: &Value) -> Option<Expr> {
        let mut parts = self.parts.clone();
        self.b.random.shuffle(&mut parts);
        let equalities = parts.iter().take(2).map(|Part { variable, .. }| {
            let value = self.constant(field(state, &variable.name)?, &variable.ty);
            Some(Expr::apply(Op::Equal, [Expr::name(variable.name), value]))
        });
        Some(junction(Op::And, equalities.collect::<Option<_>>()?))
    }

    fn liveness(&mut self, behaviour: &Behaviour) -> Option<Expr> {
        let some_state = |it: &mut Self| {
            let state = it.b.random.pick(&behaviour.states)?;
            it.state(state)
        };
        let eventually = |goal| Expr::apply(Op::Eventually, [goal]);
        Some(match self.b.random.below(9) {
            0 | 1 => eventually(some_state(self)?),
            2 => Expr::apply(Op::Always, [eventually(some_state(self)?)]),
            3 | 4 => Expr::apply(Op::LeadsTo, [some_state(self)?, some_state(self)?]),
            5 => {
                let always = Expr::apply(Op::Always, [self.guard()]);
                Expr::apply(Op::And, [always, self.liveness(behaviour)?])
            }
            6 => {
                let truth = Value::Bool(self.b.random.chance(0.5));
                let test = self.constant(&truth, &Type::Bool);
                Expr::apply(
                    Op::If,
                    [test, self.liveness(behaviour)?, self.liveness(behaviour)?],
                )
            }
            _ => {
                let Part { variable, pool } = self.b.random.pick(&self.parts)?.clone();
                let (set, each) = (
                    self.constant(&pool, &set_of(&variable.ty)),
                    self.b.fresh("x"),
                );
                let test = |op| Expr::apply(op, [variable.name, each].map(Expr::name));
                let leaves = Expr::apply(Op::LeadsTo, [test(Op::Equal), test(Op::NotEqual)]);
                bind(Binder::Forall, each, set, leaves)
            }
        })
    }
}
