//! A world is one seeded choice of stand-ins for everything that a program assumes.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::program::GlobalId;
use rustc_hash::{FxHashMap, FxHasher};

use crate::catalog::Catalog;
use crate::search::{Search, Style, apply_rule};

/// How a stand-in gets its results, where pseudo-random ones would break an assumed lemma.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fit {
    /// On its last arguments.
    Rule(Rule),
    Constant(i32),
    Negation,
    /// Pseudo-random results that are so large that they never collide.
    Scattered,
    /// Given what this function gave, the argument that it had in this place.
    Undoes(GlobalId, usize),
}

/// The stand-ins that are not pseudo-random.
pub(crate) type Model = Rc<Vec<(GlobalId, Fit)>>;

pub(crate) fn fit_of(model: &Model, function: GlobalId) -> Option<Fit> {
    model.iter().find(|row| row.0 == function).map(|row| row.1)
}

/// One use of a stand-in.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub function: GlobalId,
    pub arguments: Run,
    pub result: Word,
}

/// Its words are those of one heap, so it must forget them when that is reset.
pub(crate) struct World<'p> {
    pub catalog: &'p Catalog<'p>,
    pub seed: u64,
    pub model: Model,
    pub uses: RefCell<Vec<Use>>,
    results: RefCell<FxHashMap<u64, Word>>,
}

/// A number that tells complete words apart and is the same on every run, and their size.
#[inline]
pub(crate) fn fingerprint(heap: &Heap, salt: impl Hash, words: &[Word]) -> (u64, usize) {
    let mut state = FxHasher::with_seed(1);
    salt.hash(&mut state);
    let size = words
        .iter()
        .map(|&word| heap.digest(word, &mut state))
        .sum();
    // The hash so far is linear in its input, which would show in the ranks made from it.
    let mixed = u128::from(state.finish()) * 0x9e37_79b9_7f4a_7c15;
    (mixed as u64 ^ (mixed >> 64) as u64, size)
}

/// Like [`fingerprint`], but alike for words that F* holds equal. So it passes over functions, sets
/// and maps, which can be equal and yet be built differently.
pub(crate) fn argument_print(machine: &Machine, salt: impl Hash, words: &[Word]) -> u64 {
    let mut state = FxHasher::with_seed(1);
    salt.hash(&mut state);
    for &word in words {
        digest_argument(machine, word, &mut state);
    }
    fingerprint(&machine.heap, state.finish(), &[]).0
}

fn digest_argument(machine: &Machine, word: Word, state: &mut FxHasher) {
    match word.view() {
        View::Function(_) | View::Type(_) | View::Unknown => {}
        View::Data(constructor, _) if machine.program.builds_extensional(constructor) => {}
        View::Data(constructor, fields) => {
            constructor.hash(state);
            for &field in machine.heap.slice(fields) {
                digest_argument(machine, field, state);
            }
        }
        _ => drop(machine.heap.digest(word, state)),
    }
}

impl<'p> World<'p> {
    pub fn new(catalog: &'p Catalog<'p>, seed: u64, model: &Model) -> Rc<World<'p>> {
        Rc::new(World {
            catalog,
            seed,
            model: model.clone(),
            uses: RefCell::default(),
            results: RefCell::default(),
        })
    }

    pub fn forget(&self) {
        self.uses.borrow_mut().clear();
        self.results.borrow_mut().clear();
    }

    /// In every other world an assumed function scatters its integers, as a hash would.
    pub fn scatters(&self) -> bool {
        self.seed.is_multiple_of(2)
    }

    pub fn stand_in(
        self: &Rc<Self>,
        machine: &mut Machine<'p>,
        function: GlobalId,
        arguments: &[Word],
        ty: Word,
    ) -> Evaluated<Word> {
        let (program, global) = (machine.program, &machine.program[function]);
        let name = (
            global.name.as_str(),
            program.module(global.module).name.as_str(),
        );
        let (key, _) = fingerprint(&machine.heap, (self.seed, name), arguments);
        // A fingerprint does not tell the code of closures apart.
        let mut has_function = false;
        for &argument in arguments {
            machine.heap.visit(argument, &mut |part| {
                has_function |= machine.heap.callable(part).is_some()
            });
        }
        if !has_function && let Some(known) = self.results.borrow().get(&key) {
            return Ok(*known);
        }
        let keeps_promises = |search: &Search<'p>, machine: &mut Machine<'p>, result: Word| {
            self.catalog
                .promises(function)
                .iter()
                .try_for_each(|promise| {
                    let verdict = machine.run(
                        promise,
                        &[arguments, &[result]].concat(),
                        Hope::Truth(true),
                    )?;
                    search.require(machine, verdict)
                })
        };
        let fit = fit_of(&self.model, function);
        let result = if let Some(Fit::Rule(rule)) = fit {
            apply_rule(machine, self, rule, arguments, ty, keeps_promises)?
        } else {
            let hint = fit.and_then(|fit| self.proposal(machine, fit, arguments, ty));
            let style = match (hint, arguments) {
                (Some(_), _) => Style::SIMPLEST,
                _ if fit == Some(Fit::Scattered) => Style {
                    size: 40,
                    ..Style::scattered(true)
                },
                (_, []) => Style {
                    scatter_abstract: true,
                    ..Style::random(4, 6)
                },
                _ => Style::scattered(self.scatters()),
            };
            let search = Search::new(
                self,
                style,
                argument_print(machine, (self.seed, name), arguments),
            );
            search.invent(
                machine,
                ty,
                hint.unwrap_or(Word::UNKNOWN),
                |machine, result| keeps_promises(&search, machine, result),
            )?
        };
        self.results.borrow_mut().insert(key, result);
        let arguments = machine.heap.run(arguments);
        self.uses.borrow_mut().push(Use {
            function,
            arguments,
            result,
        });
        Ok(result)
    }

    fn proposal(
        &self,
        machine: &mut Machine,
        fit: Fit,
        arguments: &[Word],
        ty: Word,
    ) -> Option<Word> {
        let (program, heap) = (machine.program, &mut machine.heap);
        match fit {
            Fit::Rule(_) | Fit::Scattered => None,
            Fit::Constant(number) => Some(Word::int(number)),
            Fit::Negation => Some(heap.integer(&-&heap.number(*arguments.last()?)?)),
            Fit::Undoes(other, place) => {
                let print = |word: Word| fingerprint(heap, (), &[word]).0;
                let made = |used: &&Use| {
                    used.function == other
                        && arguments
                            .iter()
                            .any(|&own| print(own) == print(used.result))
                };
                let original = heap.get(self.uses.borrow().iter().find(made)?.arguments, place);
                Some(match heap.unrefined(ty) {
                    Some(Type::Data(id, _)) if program.is_prim(id, "option") => {
                        heap.data(program.prim("Some"), &[original])
                    }
                    _ => original,
                })
            }
        }
    }
}
