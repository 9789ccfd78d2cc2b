//! A search's answers to the machine, and its search for the witness of a quantifier.

use gainsay_base::{Budget, Integer};
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::GlobalId;

use super::{Search, Style, apply_rule};
use crate::world::fingerprint;

/// The steps for finding a witness, a quarter as many under each quantifier.
const WITNESS_STEPS: u64 = 16_000;

/// A part may fail this often, and once more for each choice that it has made.
const SPARE_FAILURES: u32 = 3;

impl<'p> Oracle<'p> for Search<'p> {
    fn fill(&self, machine: &mut Machine<'p>, hole: Hole, advice: &Advice) -> Evaluated<()> {
        machine.descend()?;
        let (ty, size, hint) = {
            let vacancy = &self.knowledge.borrow()[hole.index];
            (vacancy.ty, vacancy.size, vacancy.hint)
        };
        let word = match machine.heap.ty(ty) {
            _ if hole.is_integer => self.pick(&mut machine.heap, hole.index)?,
            Some(Type::Data(id, arguments)) => {
                self.construct(machine, hole, (id, arguments), advice)?
            }
            Some(Type::Primitive(Primitive::Char)) => self.character(hint),
            Some(Type::Primitive(Primitive::String)) => self.string(&mut machine.heap, size, hint),
            _ => self.boolean(hint, advice.hope),
        };
        // Meeting an index may have filled this very hole.
        if machine.heap.holes[hole.index as usize] != Word::UNKNOWN {
            return Err(Stop::Rejected);
        }
        self.assign(machine, hole, word);
        Ok(())
    }

    fn assign(&self, machine: &mut Machine<'p>, hole: Hole, scalar: Word) {
        (self.knowledge.borrow_mut()).fill(&mut machine.heap, hole, scalar);
    }

    fn at_most(&self, heap: &mut Heap, sides: [Word; 2], hope: Option<bool>) -> Option<bool> {
        self.has_room(sides)
            .then(|| self.decide_at_most(heap, sides, hope))
    }

    fn equals(&self, heap: &mut Heap, sides: [Word; 2], hope: Option<bool>) -> Option<bool> {
        self.has_room(sides)
            .then(|| self.decide_equals(heap, sides, hope))
    }

    fn congruent(&self, heap: &Heap, hole: Hole, modulus: i64, remainder: i64) -> Option<Integer> {
        self.propose_congruent(heap, hole, modulus, remainder)
    }

    fn bounds(&self, hole: Hole) -> (i32, i32) {
        self.small_bounds(hole)
    }

    fn gambles(&self) -> bool {
        self.is_random()
    }

    fn should_copy(&self, heap: &Heap, hole: Hole, other: Word) -> bool {
        let hint = self.knowledge.borrow()[hole.index].hint;
        match heap.text(other) {
            _ if hint != Word::UNKNOWN => false,
            Some(_) => self.flip(None, 0.3),
            None => self.is_random() && self.flip(None, 0.3),
        }
    }

    fn relates(&self, hole: Hole, other: Word) {
        if self.is_random() {
            self.knowledge.borrow_mut().relate(hole, other);
        }
    }

    fn mark(&self, heap: &Heap) -> Mark {
        Mark {
            changes: self.knowledge.borrow().changes(),
            holes: heap.holes.len() as u32,
            choices: self.choices.get(),
            failures: self.failures.get(),
        }
    }

    fn retry(&self, heap: &mut Heap, mark: Mark) -> bool {
        let made = self.choices.get() - mark.choices;
        let failures = self.failures.get() - mark.failures;
        let is_patient =
            failures < SPARE_FAILURES + made && self.failures.get() < self.style.patience;
        if !self.is_random() || made == 0 || !is_patient {
            return false;
        }
        self.undo(heap, mark);
        self.failures.set(self.failures.get() + 1);
        let stray = self.random.borrow_mut().below(made as usize) as u32;
        self.stray.set(mark.choices + 1 + stray);
        true
    }

    fn stand_in(
        &self,
        machine: &mut Machine<'p>,
        id: GlobalId,
        arguments: &[Word],
        ty: Word,
    ) -> Evaluated<Word> {
        self.truncated.set(true);
        self.world.stand_in(machine, id, arguments, ty)
    }

    fn result(
        &self,
        machine: &mut Machine<'p>,
        rule: Rule,
        arguments: &[Word],
        ty: Word,
    ) -> Evaluated<Word> {
        apply_rule(machine, &self.world, rule, arguments, ty, |_, _, _| Ok(()))
    }

    fn find_witness(
        &self,
        machine: &mut Machine<'p>,
        ty: Word,
        predicate: Word,
        truth: bool,
    ) -> Evaluated<bool> {
        // Not finding one is an answer too, so the search gets only a small part of the budget.
        let steps = WITNESS_STEPS >> (2 * machine.quantifier_depth.min(4));
        let mut outer = machine.budget;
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

impl<'p> Search<'p> {
    fn witness(
        &self,
        machine: &mut Machine<'p>,
        ty: Word,
        predicate: Word,
        truth: bool,
    ) -> Evaluated<bool> {
        let (heap, mut nearby) = (&machine.heap, Vec::new());
        heap.visit(predicate, &mut |part| nearby.extend(heap.number(part)));
        let (salt, _) = fingerprint(heap, self.world.seed, &[predicate]);
        let rounds = 8 >> machine.quantifier_depth.min(3);
        for round in 0..rounds {
            let style = Style {
                extremes: round % 2 == 1,
                reuse: 0.3,
                ..Style::random(1 + 2 * round, 4 << (2 * round))
            };
            let search = Search::new(&self.world, style, salt.wrapping_add(round as u64));
            search.seen.replace(nearby.clone());
            let goal = |machine: &mut Machine<'p>| {
                let candidate = search.open(machine, ty, style.size, Word::UNKNOWN)?;
                let verdict = machine.apply(predicate, &[candidate], Hope::Truth(truth))?;
                match machine.truth(verdict, Hope::Truth(truth))? == (truth, true) {
                    // What is still open must be inhabited too.
                    true => machine.complete(candidate),
                    false => Err(Stop::Rejected),
                }
            };
            let found = search.advise(machine, |machine| {
                search.solve(machine, rounds as usize, goal)
            })?;
            if found.is_some() && !search.doubtful.get() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
