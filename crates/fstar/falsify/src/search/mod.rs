//! Narrowing. A goal runs on holes, and this oracle fills each only as far as the goal looks at it.
//!
//! A random search mends a failure where it happens, by taking back the choices of the part that
//! failed. An orderly one keeps a trail: the latest choice that has another option takes it, and
//! the goal runs again with the earlier choices replayed.

mod data;
mod function;
mod integer;
mod knowledge;
mod oracle;
mod recipe;
mod scalar;
mod style;
mod tighten;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gainsay_base::{Integer, Random};
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::GlobalId;
use gainsay_fstar_semantics::term::Sort;

pub(crate) use function::{RULES, apply_rule};
use knowledge::Knowledge;
pub(crate) use recipe::Recipe;
pub(crate) use style::{Order, Style};

use crate::world::World;

/// How often a random search starts over on the result of a made-up function.
const INVENTION_RUNS: usize = 200;

struct Choice {
    /// Which option is taken, counting from the one tried first.
    option: usize,
    options: usize,
}

pub(crate) struct Search<'p> {
    world: Rc<World<'p>>,
    pub style: Style,
    random: RefCell<Random>,
    knowledge: RefCell<Knowledge>,
    trail: RefCell<Vec<Choice>>,
    /// It runs within another search, on types that are complete.
    is_nested: Cell<bool>,
    /// How many choices are in force.
    choices: Cell<u32>,
    failures: Cell<u32>,
    /// The number of the one choice that is to ignore its hint.
    stray: Cell<u32>,
    /// All hints for integers are ignored.
    pub renumbers: Cell<bool>,
    /// The least size that what has been opened can have.
    size: Cell<usize>,
    /// The integers chosen so far, and others that are worth trying.
    pub seen: RefCell<Vec<Integer>>,
    /// Values that a hole with no hint may take for one.
    pub spares: RefCell<Vec<Word>>,
    /// How far from the simplest each free choice of an orderly run was.
    pub ranks: RefCell<Vec<u64>>,
    /// This run took a sampled quantifier on trust.
    pub doubtful: Cell<bool>,
    /// Some option was never offered, so the end of the trail is not the end of the inputs.
    pub truncated: Cell<bool>,
    /// The least size that would have let in an option that was too large to offer.
    pub cut: Cell<Option<usize>>,
    /// Why some run could not be judged.
    pub trouble: RefCell<Option<Stop>>,
}

impl<'p> Search<'p> {
    pub fn new(world: &Rc<World<'p>>, style: Style, seed: u64) -> Rc<Search<'p>> {
        Rc::new(Search {
            world: world.clone(),
            style,
            random: Random::new(seed, 0).into(),
            knowledge: RefCell::default(),
            trail: RefCell::default(),
            is_nested: Cell::new(false),
            choices: Cell::new(0),
            failures: Cell::new(0),
            stray: Cell::new(0),
            renumbers: Cell::new(false),
            size: Cell::new(0),
            seen: RefCell::default(),
            spares: RefCell::default(),
            ranks: RefCell::default(),
            doubtful: Cell::new(false),
            truncated: Cell::new(false),
            cut: Cell::new(None),
            trouble: RefCell::default(),
        })
    }

    /// Runs `work` with this search as the machine's oracle.
    pub fn advise<T>(
        self: &Rc<Self>,
        machine: &mut Machine<'p>,
        work: impl FnOnce(&mut Machine<'p>) -> T,
    ) -> T {
        self.knowledge.borrow_mut().first = machine.heap.holes.len() as u32;
        self.is_nested.set(true);
        machine.consulting(self.clone(), work)
    }

    /// Runs `goal` until it succeeds, the options run out, or it has failed `runs` times.
    pub fn solve<T>(
        &self,
        machine: &mut Machine<'p>,
        runs: usize,
        goal: impl Fn(&mut Machine<'p>) -> Evaluated<T>,
    ) -> Evaluated<Option<T>> {
        for run in 1..=runs {
            self.knowledge.borrow_mut().clear(&mut machine.heap);
            self.ranks.borrow_mut().clear();
            self.choices.set(0);
            self.size.set(0);
            self.doubtful.set(false);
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
            let has_more = match self.is_random() {
                _ if run == runs => false,
                true => self.choices.get() > 0,
                false => self.backtrack(),
            };
            if !has_more {
                break;
            }
        }
        Ok(None)
    }

    /// Moves to the next untried option. False if there is none.
    pub fn backtrack(&self) -> bool {
        let mut trail = self.trail.borrow_mut();
        trail.truncate(self.choices.get() as usize);
        while let Some(last) = trail.last_mut() {
            last.option += 1;
            if last.option < last.options {
                return true;
            }
            trail.pop();
        }
        false
    }

    /// Takes back everything since `mark`.
    pub fn undo(&self, heap: &mut Heap, mark: Mark) {
        (self.knowledge.borrow_mut()).undo(heap, mark.changes, mark.holes);
        self.choices.set(mark.choices);
        if !self.is_nested.get() {
            heap.forget_calls();
        }
    }

    #[inline]
    fn is_random(&self) -> bool {
        self.style.order == Order::Random
    }

    /// Makes or replays a choice, and gives the option to take. A random search gets the first.
    #[inline]
    fn choose(&self, options: usize) -> usize {
        let position = self.choices.replace(self.choices.get() + 1) as usize;
        if self.is_random() {
            return 0;
        }
        let mut trail = self.trail.borrow_mut();
        if position >= trail.len() {
            trail.push(Choice { option: 0, options });
        }
        trail[position.min(trail.len() - 1)]
            .option
            .min(options.saturating_sub(1))
    }

    /// Whether the choice that was just made is to ignore its hint.
    #[inline]
    fn strays(&self) -> bool {
        self.choices.get() == self.stray.get()
    }

    /// A choice of two, which starts with the hint if there is one.
    fn flip(&self, hint: Option<bool>, chance: f64) -> bool {
        let option = self.choose(2);
        let first = match hint {
            Some(hint) => hint != self.strays(),
            None => self.is_random() && self.random.borrow_mut().chance(chance),
        };
        first == (option == 0)
    }

    #[inline]
    fn note_rank(&self, rank: u64) {
        if !self.is_random() {
            self.ranks.borrow_mut().push(rank);
        }
    }

    /// Goes on only if `verdict` is true.
    pub fn require(&self, machine: &mut Machine, verdict: Word) -> Evaluated<()> {
        let (truth, certain) = machine.truth(verdict, Hope::Truth(true))?;
        if !certain {
            self.doubtful.set(true);
            self.truncated.set(true);
        }
        if truth { Ok(()) } else { Err(Stop::Rejected) }
    }

    /// Goes on only if the predicate `test` holds of `word`.
    fn meet(&self, machine: &mut Machine<'p>, test: Word, word: Word) -> Evaluated<()> {
        let verdict = machine.apply(test, &[word], Hope::Truth(true))?;
        self.require(machine, verdict)
    }

    /// A value of type `ty` that is as open as its refinements allow, and leans toward `hint`.
    pub fn open(
        &self,
        machine: &mut Machine<'p>,
        ty: Word,
        size: i32,
        hint: Word,
    ) -> Evaluated<Word> {
        let Some(shape) = machine.heap.ty(ty) else {
            if ty == Word::UNKNOWN {
                return Err(Stop::unsupported(
                    "the type of an input could not be inferred",
                ));
            }
            // A proposition, whose one proof exists if it holds.
            return self.require(machine, ty).map(|()| Word::UNIT);
        };
        if !matches!(
            shape,
            Type::Refine(..) | Type::Sort(Sort::Type | Sort::Eqtype)
        ) {
            self.size.set(self.size.get() + 1);
        }
        match shape {
            Type::Refine(base, test) => machine.persist(Hope::Any, |machine| {
                let word = self.open(machine, base, size, hint)?;
                self.meet(machine, test, word).map(|()| word)
            }),
            Type::Primitive(Primitive::Unit) => Ok(Word::UNIT),
            Type::Sort(Sort::Type | Sort::Eqtype) => Ok(self.instance(&mut machine.heap, hint)),
            Type::Arrow(domain, codomain) => self.function(machine, domain, codomain, hint),
            _ => {
                let hole =
                    (self.knowledge.borrow_mut()).open(&mut machine.heap, ty, shape, size, hint);
                match shape {
                    Type::Data(id, arguments)
                        if arguments != Run::EMPTY && self.is_judgement(id) =>
                    {
                        machine.force(hole, &Advice::NONE)
                    }
                    _ => Ok(hole),
                }
            }
        }
    }

    fn is_judgement(&self, ty: GlobalId) -> bool {
        let recipes = self.world.catalog.recipes(ty);
        recipes.first().is_some_and(|recipe| recipe.is_rule)
    }

    /// A complete value of `ty` that `test` accepts, as the result of a made-up function. A sort
    /// makes that a predicate.
    pub fn invent(
        self: &Rc<Self>,
        machine: &mut Machine<'p>,
        mut ty: Word,
        hint: Word,
        test: impl Fn(&mut Machine<'p>, Word) -> Evaluated<()>,
    ) -> Evaluated<Word> {
        if let Some(Type::Sort(_)) = machine.heap.ty(ty) {
            ty = machine.heap.of_type(Type::Primitive(Primitive::Bool));
        }
        let found = self.advise(machine, |machine| {
            self.solve(machine, INVENTION_RUNS, |machine| {
                let word = self.open(machine, ty, self.style.size, hint)?;
                test(machine, word)?;
                machine.complete(word)
            })
        })?;
        match found {
            Some(_) if self.doubtful.get() => Err(Stop::Undecided),
            Some(word) => Ok(word),
            None => Err(Stop::Rejected),
        }
    }
}
