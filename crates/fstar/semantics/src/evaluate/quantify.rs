//! Quantifiers with no evident bound. A witness settles one. Without a witness the answer is
//! certain only if every value was covered, and is otherwise a guess.
//!
//! Integers can often be covered: a probe records the interval of values that take the same path
//! as it did, so a body that only compares its variable is decided by a few runs.

use gainsay_base::Integer;

use super::*;
use crate::primitive::Primitive;
use crate::term::Quantifier;

/// About how many single values in a row a walk takes.
const PATIENCE: i32 = 100;

/// One quantifier in the course of being decided.
struct Hunt {
    /// Innermost first.
    refinements: Vec<Word>,
    predicate: Word,
    /// What the predicate yields for a witness.
    sought: bool,
    hope: Hope,
    /// No value so far has left a doubt.
    certain: bool,
    /// Some value seemed to be a witness.
    suspected: bool,
}

impl Hunt {
    fn conclusion(&self) -> Word {
        Word::verdict(self.suspected == self.sought, self.certain)
    }
}

impl Machine<'_> {
    pub(super) fn quantify(
        &mut self,
        kind: Quantifier,
        ty: Word,
        predicate: Word,
        hope: Hope,
    ) -> Evaluated<Word> {
        let sought = kind == Quantifier::Exists;
        if self.checks == Checks::Running {
            return Ok(Word::verdict(!sought, false));
        }
        let hope = if hope == Hope::Truth(!sought) {
            hope
        } else {
            Hope::Any
        };
        let mut hunt = Hunt {
            refinements: Vec::new(),
            predicate,
            sought,
            hope,
            certain: true,
            suspected: false,
        };
        self.quantifier_depth += 1;
        let found = self.hunt(&mut hunt, ty);
        self.quantifier_depth -= 1;
        Ok(if found? {
            Word::truth(sought)
        } else {
            hunt.conclusion()
        })
    }

    fn hunt(&mut self, hunt: &mut Hunt, ty: Word) -> Evaluated<bool> {
        let mut base = ty;
        let covered = loop {
            // A made-up family of types gives propositions, each with one proof or none.
            if let View::Bool(holds) = base.view() {
                break Some(holds && self.is_witness(hunt, Word::UNIT)?);
            }
            match self.heap.ty(base).ok_or_else(|| Stop::ill_typed(base))? {
                Type::Refine(inner, test) => {
                    hunt.refinements.insert(0, test);
                    base = inner;
                }
                Type::Below(count) => {
                    break self.walk_range(hunt, Integer::ZERO, &count.into())?;
                }
                Type::Primitive(Primitive::Int) | Type::Abstract(_) => {
                    break self.walk_integers(hunt)?;
                }
                _ => break None,
            }
        };
        if let Some(found) = covered {
            return Ok(found);
        }
        hunt.certain = false;
        let (ty, predicate) = (self.complete(ty)?, self.complete(hunt.predicate)?);
        (self.oracle.clone()).find_witness(self, ty, predicate, hunt.sought)
    }

    fn is_witness(&mut self, hunt: &mut Hunt, candidate: Word) -> Evaluated<bool> {
        let candidate = [candidate];
        let mut certain = true;
        let tests = hunt.refinements.iter().map(|test| (*test, true, Hope::Any));
        for (test, wanted, hope) in tests.chain([(hunt.predicate, hunt.sought, hunt.hope)]) {
            match self
                .apply(test, &candidate, hope)
                .and_then(|value| self.truth(value, hope))
            {
                Ok((truth, sure)) if truth == wanted => certain &= sure,
                Ok((_, sure)) => {
                    hunt.certain &= sure;
                    return Ok(false);
                }
                // F* may have given the variable a narrower type than we did.
                Err(Stop::Fault(_) | Stop::Undecided) => {
                    hunt.certain = false;
                    return Ok(false);
                }
                Err(stop) => return Err(stop),
            }
        }
        (hunt.certain, hunt.suspected) = (false, true);
        Ok(certain)
    }

    fn walk_range(
        &mut self,
        hunt: &mut Hunt,
        mut next: Integer,
        end: &Integer,
    ) -> Evaluated<Option<bool>> {
        while next < *end {
            let candidate = self.heap.integer(&next);
            if self.is_witness(hunt, candidate)? {
                return Ok(Some(true));
            }
            next = &next + &1.into();
        }
        Ok(Some(false))
    }

    /// Walks outward from zero. Says whether there is a witness, unless the walk was cut short.
    fn walk_integers(&mut self, hunt: &mut Hunt) -> Evaluated<Option<bool>> {
        let mut covered = true;
        for (start, step) in [(0, 1), (-1, -1)] {
            match self.walk(hunt, start.into(), step)? {
                Some(true) => return Ok(Some(true)),
                Some(false) => {}
                None => covered = false,
            }
        }
        Ok(covered.then_some(false))
    }

    fn walk(&mut self, hunt: &mut Hunt, mut next: Integer, step: i64) -> Evaluated<Option<bool>> {
        // Pinned probes mean that the body computes with its variable, and may never stop doing so.
        let mut patience = PATIENCE;
        while patience > 0 {
            let probe = Word::probe(self.probes.push(next));
            let found = self.is_witness(hunt, probe);
            let ((low, high), pinned) = self.probes.pop();
            if found? {
                return Ok(Some(true));
            }
            patience = match low == high {
                true if pinned => patience - (4 << self.quantifier_depth.min(3)),
                true => patience - 2,
                false => PATIENCE,
            };
            match if step > 0 { high } else { low } {
                Some(edge) => next = &edge + &step.into(),
                None => return Ok(Some(false)),
            }
        }
        Ok(None)
    }

    pub(super) fn for_all_range(
        &mut self,
        (low, high): (Integer, Integer),
        predicate: Word,
        hope: Hope,
    ) -> Evaluated<Word> {
        let hope = if hope == Hope::Truth(true) {
            hope
        } else {
            Hope::Any
        };
        if &high - &low > Integer::from(self.budget.left() as i64 / 16) {
            // The predicate holds its own guards, so it may be asked about any integer.
            let integers = self.heap.of_type(Type::Primitive(Primitive::Int));
            return self.quantify(Quantifier::Forall, integers, predicate, hope);
        }
        let (mut next, mut seems, mut certain) = (low, true, true);
        while next < high {
            let index = self.heap.integer(&next);
            let verdict = self.apply(predicate, &[index], hope)?;
            match self.truth(verdict, hope)? {
                (false, true) => return Ok(Word::FALSE),
                (truth, sure) => (seems, certain) = (seems && truth, certain && sure),
            }
            next = &next + &1.into();
        }
        Ok(Word::verdict(seems, certain))
    }
}
