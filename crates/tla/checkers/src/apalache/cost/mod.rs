//! Estimates what an entry will cost Apalache, and sees what Apalache need not accept.
//!
//! Apalache never computes with values. It builds constraints for as many items as a collection
//! could hold, so this evaluates the entry on capacities, and counts about one unit a constraint.

mod operators;
mod preparation;
mod shape;

use gainsay_tla_generate::machine::VARIABLES;
use gainsay_tla_generate::shape::field;
use gainsay_tla_generate::{Entry, Library};
use gainsay_tla_syntax::{Binder, Bound, Definition, Expr, ExprKind, Form, Name, Parameter};
pub use preparation::preparation;
use shape::Shape;

/// Far beyond what Apalache answers in any time-out worth waiting for.
const MOST: f64 = 1e6;

/// The cost of the entry, unless it is hopeless, has no type, or meets one of Apalache's limits.
pub fn cost(library: &Library, entry: &Entry) -> Option<f64> {
    entry.ty.as_ref()?;
    let names = Vec::from_iter(entry.variables.iter().map(|held| Expr::name(held.name)));
    let mut estimate = Estimate {
        library,
        scope: Vec::new(),
        spent: 0.0,
    };
    for variable in &entry.variables {
        let states = entry
            .expected
            .behaviour()
            .into_iter()
            .flat_map(|it| &it.states);
        let values = states.filter_map(|state| field(state, &variable.name));
        let shape = values
            .map(Shape::of)
            .fold(Shape::of(&variable.value), Shape::join);
        estimate.spend(2.0 * shape.cells())?;
        estimate
            .scope
            .push((variable.name, Meaning::Value { shape, cost: 0.0 }));
    }
    if let Some((machine, behaviour)) = entry.machine() {
        let steps = behaviour.bound().filter(|_| machine.fairness.is_none())?;
        let all = estimate.joined(names.iter())?.sequence(names.len() as f64);
        estimate.scope.push((VARIABLES.into(), held(all)));
        machine
            .definitions
            .iter()
            .try_for_each(|local| estimate.define(local))?;
        estimate.joined([machine.init, machine.next, machine.claim].into_iter())?;
        return Some(estimate.spent * (1 + steps) as f64);
    }
    let result = estimate.shape(&entry.expression)?;
    estimate.spend(result.join(Shape::of(entry.expected.value()?)).comparison())?;
    Some(estimate.spent)
}

#[derive(Clone, Copy)]
enum Meaning<'a> {
    /// An argument is substituted by name, so each use costs anew.
    Value { shape: Shape, cost: f64 },
    Operator {
        parameters: &'a [Parameter],
        body: &'a Expr,
    },
}

struct Estimate<'a> {
    library: &'a Library,
    scope: Vec<(Name, Meaning<'a>)>,
    spent: f64,
}

fn at() -> Name {
    Name::from("@")
}

/// A value that is computed once, and that the simplifier does not look into.
fn held(shape: Shape) -> Meaning<'static> {
    Meaning::Value {
        shape: shape.join(shape),
        cost: 0.0,
    }
}

impl<'a> Estimate<'a> {
    fn spend(&mut self, units: f64) -> Option<()> {
        self.spent += units;
        (self.spent < MOST).then_some(())
    }

    fn shape(&mut self, expr: &'a Expr) -> Option<Shape> {
        self.spend(1.0)?;
        let outer = self.scope.len();
        let shape = match &expr.kind {
            ExprKind::Int(number) => Shape::integer(number.to_i64()),
            ExprKind::Bool(_) | ExprKind::Str(_) => Shape::default(),
            ExprKind::At => self.call(self.meaning(at())?, Vec::new())?,
            ExprKind::Call(name, arguments) => {
                let arguments = arguments.iter().map(|argument| self.argument(argument));
                let arguments = arguments.collect::<Option<_>>()?;
                self.call(self.meaning(*name)?, arguments)?
            }
            ExprKind::Apply(op, operands) => self.apply(*op, operands)?,
            ExprKind::Bind(binder, bounds, body) => self.bind(*binder, bounds, body)?,
            ExprKind::Record(fields) => self
                .joined(fields.iter().map(|(_, value)| value))?
                .sequence(fields.len() as f64),
            ExprKind::RecordSet(fields) => self.product(fields.iter().map(|(_, set)| set))?,
            ExprKind::Field(record, _) => self.shape(record)?.item(),
            ExprKind::Except(function, _) => {
                let function = self.shape(function)?;
                self.scope.push((at(), held(function.item())));
                let mut children = Vec::new();
                expr.for_each_child(|child| children.push(child));
                let updated =
                    function.join(self.joined(children.into_iter().skip(1))?.sequence(0.0));
                self.spend(3.0 * updated.cells())?;
                updated
            }
            ExprKind::Case(arms, other) => {
                let all = arms
                    .iter()
                    .flat_map(|(guard, result)| [guard, result])
                    .chain(other.as_deref());
                let picked = self.joined(all)?;
                self.spend(3.0 * arms.len() as f64 * picked.cells())?;
                picked
            }
            ExprKind::Let(definitions, body) => {
                definitions
                    .iter()
                    .try_for_each(|definition| self.define(definition))?;
                self.shape(body)?
            }
            ExprKind::Lambda(..) | ExprKind::Decimal(_) | ExprKind::Parsed(_) => return None,
        };
        self.scope.truncate(outer);
        Some(shape)
    }

    fn define(&mut self, definition: &'a Definition) -> Option<()> {
        let Definition {
            parameters, body, ..
        } = definition;
        (definition.form != Form::Recursive).then_some(())?;
        let meaning = match parameters.is_empty() {
            true => held(self.shape(body)?),
            false => Meaning::Operator { parameters, body },
        };
        self.scope.push((definition.name, meaning));
        Some(())
    }

    fn meaning(&self, name: Name) -> Option<Meaning<'a>> {
        let local = self
            .scope
            .iter()
            .rfind(|(own, _)| *own == name)
            .map(|(_, meaning)| *meaning);
        local.or_else(|| {
            let Definition {
                parameters, body, ..
            } = self.library.typed.definition(name)?;
            Some(Meaning::Operator { parameters, body })
        })
    }

    fn argument(&mut self, expr: &'a Expr) -> Option<Meaning<'a>> {
        match &expr.kind {
            ExprKind::Lambda(parameters, body) => {
                return Some(Meaning::Operator { parameters, body });
            }
            ExprKind::Call(name, none) if none.is_empty() => return self.meaning(*name),
            _ => {}
        }
        let before = self.spent;
        let shape = self.shape(expr)?;
        Some(Meaning::Value {
            shape,
            cost: std::mem::replace(&mut self.spent, before) - before,
        })
    }

    fn call(&mut self, callee: Meaning<'a>, arguments: Vec<Meaning<'a>>) -> Option<Shape> {
        match callee {
            Meaning::Value { shape, cost } => self.spend(cost).map(|()| shape),
            Meaning::Operator { parameters, body } => {
                let outer = self.scope.len();
                self.scope.extend(
                    parameters
                        .iter()
                        .map(|parameter| parameter.name)
                        .zip(arguments),
                );
                let shape = self.shape(body);
                self.scope.truncate(outer);
                shape
            }
        }
    }

    fn joined(&mut self, mut all: impl Iterator<Item = &'a Expr>) -> Option<Shape> {
        all.try_fold(Shape::default(), |so_far, expr| {
            Some(so_far.join(self.shape(expr)?))
        })
    }

    fn product(&mut self, sets: impl Iterator<Item = &'a Expr>) -> Option<Shape> {
        let sets: Vec<Shape> = sets.map(|set| self.shape(set)).collect::<Option<_>>()?;
        let item = sets
            .iter()
            .fold(Shape::default(), |so_far, set| so_far.join(set.item()));
        let capacity: f64 = sets.iter().map(|set| set.capacity()).product();
        self.spend(capacity * 3.0 * sets.len() as f64)?;
        Some(item.sequence(sets.len() as f64).set(capacity))
    }

    /// The body is translated once for each element that the sets could hold.
    fn bind(&mut self, binder: Binder, bounds: &'a [Bound], body: &'a Expr) -> Option<Shape> {
        let (mut count, mut element) = (1.0, Shape::default());
        for bound in bounds {
            let set = self.shape(bound.set.as_ref()?)?;
            (count, element) = (count * set.capacity(), element.join(set.item()));
            let names = bound.pattern.names();
            let each = if names.len() > 1 {
                set.item().item()
            } else {
                set.item()
            };
            self.scope
                .extend(names.iter().map(|name| (*name, held(each))));
        }
        let before = self.spent;
        let image = self.shape(body)?;
        self.spend((self.spent - before) * (count - 1.0).max(0.0) + 2.0 * count)?;
        Some(match binder {
            Binder::Filter => element.set(count),
            Binder::Map => image.set(count),
            Binder::Function => element.join(image).set(count),
            Binder::Choose => self
                .spend(2.0 * count * element.cells())
                .map(|()| element)?,
            _ => Shape::default(),
        })
    }
}
