//! Narrowing. A goal runs on holes, and this oracle fills each only as far as the goal looks at
//! it. Every choice goes on a trail. When the goal fails, the latest choice that has another option
//! takes it and the goal runs again, with the earlier choices replayed.

mod data;
mod integer;
mod scalar;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gainsay_base::{Budget, Integer, Random};
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::GlobalId;
use gainsay_fstar_semantics::term::Sort;

pub(crate) use data::Recipe;
use integer::Interval;

use crate::world::{World, fingerprint};

/// The steps for finding a witness, a quarter as many under each quantifier.
const WITNESS_STEPS: u64 = 16_000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    Random,
    /// Follow the hints, and else take the simplest option first.
    Simplest,
    /// Like `Simplest`, but offer every option, so that the trail can be walked to its end.
    Exhaustive,
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub order: Order,
    /// About how many recursive constructors a value gets.
    pub size: i32,
    /// How far past its size a value may grow when its precondition takes nothing smaller.
    pub overdraft: i32,
    /// How far integers stray from zero, or from the bound that is nearest to it.
    pub radius: i64,
    /// Some integers are huge, or lie next to a number from the source.
    pub extremes: bool,
    /// Values of abstract types seldom repeat.
    pub scatter_abstract: bool,
    pub scatter_integers: bool,
    /// A type parameter becomes a small range, over which quantifiers are exact.
    pub finite_types: bool,
}

impl Style {
    pub const SIMPLEST: Style = Style {
        order: Order::Simplest,
        ..Style::random(0, 0)
    };

    pub const fn random(size: i32, radius: i64) -> Style {
        Style {
            order: Order::Random,
            size,
            overdraft: 6,
            radius,
            extremes: false,
            scatter_abstract: false,
            scatter_integers: false,
            finite_types: false,
        }
    }

    pub const fn scattered(integers: bool) -> Style {
        Style {
            scatter_abstract: true,
            scatter_integers: integers,
            ..Style::random(6, 12)
        }
    }
}

struct Choice {
    salt: u64,
    /// Which option is taken, counting from the one tried first.
    option: usize,
    options: usize,
}

/// What is known of a hole.
#[derive(Clone)]
struct Vacancy {
    /// With no refinement at its top. Those ran when the hole was made.
    ty: Rc<Type>,
    size: i32,
    hint: Value,
    interval: Interval,
}

pub(crate) struct Search<'w> {
    world: &'w World<'w>,
    style: Style,
    random: RefCell<Random>,
    trail: RefCell<Vec<Choice>>,
    position: Cell<usize>,
    vacancies: RefCell<Vec<Vacancy>>,
    /// The integers chosen in this run, and others that are worth trying.
    seen: RefCell<Vec<Integer>>,
    suggested: usize,
    /// How far from the simplest each free choice of this run was. Forced values do not count.
    pub complexity: RefCell<Vec<u64>>,
    /// This run took a sampled quantifier on trust.
    pub doubtful: Cell<bool>,
    /// Some option was never offered, so the end of the trail is not the end of the inputs.
    pub truncated: Cell<bool>,
    /// Why some run could not be judged.
    pub trouble: RefCell<Option<Stop>>,
}

impl<'w> Search<'w> {
    pub fn new(world: &'w World<'w>, style: Style, seed: u64) -> Search<'w> {
        Search {
            world,
            style,
            random: Random::new(seed, 0).into(),
            trail: RefCell::default(),
            position: Cell::new(0),
            vacancies: RefCell::default(),
            seen: RefCell::default(),
            suggested: 0,
            complexity: RefCell::default(),
            doubtful: Cell::new(false),
            truncated: Cell::new(false),
            trouble: RefCell::default(),
        }
    }

    /// Runs `goal` until it succeeds, the options run out, or it has failed `runs` times.
    pub fn solve<T>(
        &self,
        outer: &mut Machine,
        runs: usize,
        goal: impl Fn(&mut Machine) -> Evaluated<T>,
    ) -> Evaluated<Option<T>> {
        outer.nested(self, |machine| {
            for run in 1..=runs {
                self.position.set(0);
                self.doubtful.set(false);
                self.vacancies.borrow_mut().clear();
                self.complexity.borrow_mut().clear();
                self.seen.borrow_mut().truncate(self.suggested);
                match goal(machine) {
                    Ok(found) => return Ok(Some(found)),
                    Err(Stop::Rejected) => {}
                    Err(stop @ (Stop::Fault(_) | Stop::Undecided)) => {
                        drop(self.trouble.replace(Some(stop)))
                    }
                    // Many runs used the budget up, and not one that does not end.
                    Err(Stop::Exhausted) if run > 3 => break,
                    Err(stop) => return Err(stop),
                }
                if run % 12 == 0 && self.style.order == Order::Random {
                    self.jump_back();
                }
                if !self.backtrack() {
                    return Ok(None);
                }
            }
            self.truncated.set(true);
            Ok(None)
        })
    }

    /// Moves to the next untried option. False if there is none.
    pub fn backtrack(&self) -> bool {
        let mut trail = self.trail.borrow_mut();
        trail.truncate(self.position.get());
        while let Some(last) = trail.last_mut() {
            last.option += 1;
            if last.option < last.options {
                return true;
            }
            trail.pop();
        }
        false
    }

    /// After many failures in a row, the fault probably lies with an earlier choice.
    fn jump_back(&self) {
        let depth = self.position.get();
        let distance = self.random.borrow_mut().below(depth.min(8) + 1);
        self.position.set((depth - distance).max(depth.min(1)));
    }

    /// Makes or replays a choice. Gives the option to take, and draws that are the same each time.
    fn choose(&self, options: usize) -> (usize, Random) {
        let position = self.position.replace(self.position.get() + 1);
        let mut trail = self.trail.borrow_mut();
        if position >= trail.len() {
            trail.push(Choice {
                salt: self.random.borrow_mut().bits(),
                option: 0,
                options,
            });
        }
        let choice = &trail[position.min(trail.len() - 1)];
        (
            choice.option.min(options.saturating_sub(1)),
            Random::new(choice.salt, 0),
        )
    }

    /// A choice of two, which starts with `first` if there is one.
    fn flip(&self, first: Option<bool>, chance: f64) -> bool {
        let (option, mut random) = self.choose(2);
        let first =
            first.unwrap_or_else(|| self.style.order == Order::Random && random.chance(chance));
        first == (option == 0)
    }

    fn note_complexity(&self, rank: u64) {
        self.complexity.borrow_mut().push(rank);
    }

    /// Goes on only if `verdict` is true.
    pub fn require(&self, machine: &mut Machine, verdict: Value) -> Evaluated<()> {
        let (truth, certain) = machine.truth(verdict, Hope::Truth(true))?;
        self.doubtful.set(self.doubtful.get() || !certain);
        self.truncated.set(self.truncated.get() || !certain);
        if truth { Ok(()) } else { Err(Stop::Rejected) }
    }

    /// A value of type `ty` that is as open as its refinements allow, and leans toward `hint`.
    pub fn open(&self, machine: &mut Machine, ty: &Value, size: i32, hint: &Value) -> Evaluated {
        let shape = match ty {
            Value::Type(shape) => shape,
            Value::Unknown => {
                return Err(Stop::unsupported(
                    "the type of an input could not be inferred",
                ));
            }
            // A proposition, whose one proof exists if it holds.
            proposition => {
                return self
                    .require(machine, proposition.clone())
                    .map(|()| Value::Unit);
            }
        };
        match &**shape {
            Type::Refine(base, test) => {
                let value = self.open(machine, base, size, hint)?;
                let verdict =
                    machine.apply(test, std::slice::from_ref(&value), Hope::Truth(true))?;
                self.require(machine, verdict).map(|()| value)
            }
            Type::Primitive(Primitive::Unit) => Ok(Value::Unit),
            Type::Sort(Sort::Type | Sort::Eqtype) => Ok(self.instance(hint)),
            Type::Arrow(domain, codomain) => self.function(machine, domain, codomain, hint),
            _ => Ok(self.hole(shape, size, hint)),
        }
    }

    fn hole(&self, ty: &Rc<Type>, size: i32, hint: &Value) -> Value {
        let mut vacancies = self.vacancies.borrow_mut();
        let hole = Hole {
            index: vacancies.len(),
            is_integer: is_integer(ty),
            value: OnceCell::new(),
        };
        vacancies.push(Vacancy {
            ty: ty.clone(),
            size,
            hint: hint.clone(),
            interval: Interval::of(ty),
        });
        Value::Hole(hole.into())
    }

    /// A complete value of `ty`, as the result of a made-up function. A sort makes it a predicate.
    pub fn invent(&self, machine: &mut Machine, ty: &Value) -> Evaluated {
        let ty = match machine.complete(ty)? {
            Value::Type(shape) if matches!(*shape, Type::Sort(_)) => {
                Value::of_type(Type::Primitive(Primitive::Bool))
            }
            other => other,
        };
        for _ in 0..8 {
            let found = self.solve(machine, 60, |machine| {
                let value = self.open(machine, &ty, self.style.size, &Value::Unknown)?;
                machine.complete(&value)
            })?;
            match found {
                Some(_) if self.doubtful.get() => return Err(Stop::Undecided),
                Some(value) => return Ok(value),
                None => self.trail.borrow_mut().clear(),
            }
        }
        Err(Stop::Rejected)
    }
}

fn is_integer(ty: &Type) -> bool {
    matches!(
        ty,
        Type::Primitive(Primitive::Int) | Type::Below(_) | Type::Abstract(_)
    )
}

impl Oracle for Search<'_> {
    fn fill(&self, machine: &mut Machine, hole: &Hole, advice: &Advice) -> Evaluated<()> {
        machine.descend()?;
        let vacancy = self.vacancies.borrow()[hole.index].clone();
        let value = match &*vacancy.ty {
            Type::Data(id, arguments) => {
                self.construct(machine, *id, arguments, &vacancy, advice)?
            }
            Type::Primitive(Primitive::Char) => Value::Char(self.character(&vacancy.hint)),
            Type::Primitive(Primitive::String) => self.string(&vacancy),
            _ if hole.is_integer => Value::Int(self.integer(vacancy, advice.hope)?),
            _ => Value::Bool(self.boolean(&vacancy.hint, advice.hope)),
        };
        hole.value.set(value).map_err(|_| Stop::Rejected)
    }

    fn at_most(&self, hole: &Hole, bound: &Integer, hope: Option<bool>) -> bool {
        self.decide_at_most(hole, bound, hope)
    }

    fn equals(&self, hole: &Hole, value: &Integer, hope: Option<bool>) -> bool {
        self.decide_equals(hole, value, hope)
    }

    fn should_copy(&self, _: &Hole) -> bool {
        self.style.order == Order::Random && self.flip(None, 0.3)
    }

    fn stand_in(
        &self,
        machine: &mut Machine,
        id: GlobalId,
        arguments: Vec<Value>,
        ty: Value,
    ) -> Evaluated {
        self.truncated.set(true);
        self.world.stand_in(machine, id, arguments, &ty)
    }

    fn result(
        &self,
        machine: &mut Machine,
        function: &Generated,
        argument: &Value,
        ty: Value,
    ) -> Evaluated {
        let seed = fingerprint(function.rule, std::slice::from_ref(argument));
        let style = if function.rule == Rule::Simplest {
            Style::SIMPLEST
        } else {
            Style::random(2, 3)
        };
        Search::new(self.world, style, seed).invent(machine, &ty)
    }

    fn find_witness(
        &self,
        machine: &mut Machine,
        ty: &Value,
        predicate: &Value,
        truth: bool,
    ) -> Evaluated<bool> {
        // Not finding one is an answer too, so the search gets only a small part of the budget.
        let (mut outer, steps) = (
            machine.budget,
            WITNESS_STEPS >> (2 * machine.quantifier_depth.min(4)),
        );
        outer.spend(steps)?;
        machine.budget = Budget::new(steps);
        let found = self.witness(machine, ty, predicate, truth);
        machine.budget = Budget::new(outer.left() + machine.budget.left());
        match found {
            Err(Stop::Exhausted) => Ok(false),
            other => other,
        }
    }
}

impl Search<'_> {
    fn witness(
        &self,
        machine: &mut Machine,
        ty: &Value,
        predicate: &Value,
        truth: bool,
    ) -> Evaluated<bool> {
        let mut nearby = Vec::new();
        predicate.visit(&mut |part| {
            nearby.extend(if let Value::Int(number) = part {
                Some(number.clone())
            } else {
                None
            })
        });
        let salt = fingerprint(self.world.seed, std::slice::from_ref(predicate));
        let rounds = 8 >> machine.quantifier_depth.min(3);
        for round in 0..rounds {
            let style = Style {
                extremes: round % 2 == 1,
                ..Style::random(1 + 2 * round, 4 << (2 * round))
            };
            let mut search = Search::new(self.world, style, salt.wrapping_add(round as u64));
            (search.suggested, search.seen) = (nearby.len(), nearby.clone().into());
            let found = search.solve(machine, 4 * rounds as usize, |machine| {
                let candidate = [search.open(machine, ty, style.size, &Value::Unknown)?];
                let verdict = machine.apply(predicate, &candidate, Hope::Truth(truth))?;
                let certain = machine.truth(verdict, Hope::Truth(truth))? == (truth, true)
                    && !search.doubtful.get();
                // What is still open must be inhabited too.
                if certain {
                    machine.complete(&candidate[0])
                } else {
                    Err(Stop::Rejected)
                }
            })?;
            if found.is_some() && !search.doubtful.get() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
