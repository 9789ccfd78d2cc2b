//! Pattern matching, discriminators and projections.

use gainsay_base::Span;

use super::code::{Code, Match, Test, Unpack};
use super::*;

impl<'p> Machine<'p> {
    /// Binds the variables of the first case that fits, and gives its body.
    #[inline(always)]
    pub(super) fn select(
        &mut self,
        cases: &'p Match,
        subject: Word,
        frame: usize,
    ) -> Evaluated<&'p Code> {
        let known = subject.as_data();
        for case in &cases.cases {
            let passes = match (&case.test, known) {
                (Test::Constructor(unpack), Some((constructor, fields))) => {
                    unpack.constructor == constructor && self.unpack(unpack, fields, frame)?
                }
                (test, _) => self.passes(test, subject, frame)?,
            };
            if passes && (case.guard.is_none() || self.guard_holds(&case.guard, frame)?) {
                self.take(case.branch);
                return Ok(&case.body);
            }
        }
        Err(Stop::fault(cases.span, NO_CASE))
    }

    #[inline(never)]
    fn guard_holds(&mut self, guard: &'p Option<Code>, frame: usize) -> Evaluated<bool> {
        let Some(guard) = guard else { return Ok(true) };
        let verdict = self.evaluate(guard, frame)?;
        self.boolean(verdict, Hope::Any)
    }

    #[inline(always)]
    fn unpack(&mut self, unpack: &'p Unpack, fields: Run, frame: usize) -> Evaluated<bool> {
        // Indexing keeps this a short loop, which beats a call to `memcpy`.
        for index in 0..unpack.count {
            self.stack[frame + unpack.first + index] = self.heap.get(fields, index);
        }
        for (slot, test) in &unpack.nested {
            if !self.passes(test, self.stack[frame + slot], frame)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn passes(&mut self, test: &'p Test, subject: Word, frame: usize) -> Evaluated<bool> {
        match test {
            Test::Any => Ok(true),
            Test::Bind(slot) => {
                self.stack[frame + slot] = subject;
                Ok(true)
            }
            Test::Literal(literal) => {
                let literal = self.operand(literal, frame)?;
                self.equal(subject, literal, None)
            }
            Test::Constructor(unpack) => {
                let (constructor, fields) = self.constructed(subject, &Advice::NONE)?;
                Ok(unpack.constructor == constructor && self.unpack(unpack, fields, frame)?)
            }
            Test::Or(alternatives) => {
                for alternative in alternatives {
                    if self.passes(alternative, subject, frame)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    #[inline(always)]
    fn constructed(&mut self, word: Word, advice: &Advice) -> Evaluated<(GlobalId, Run)> {
        if let Some(data) = word.as_data() {
            return Ok(data);
        }
        let word = self.force(word, advice)?;
        word.as_data().ok_or_else(|| Stop::ill_typed(word))
    }

    pub(super) fn discriminate(
        &mut self,
        constructor: GlobalId,
        subject: &'p Code,
        frame: usize,
        hope: Hope,
    ) -> Evaluated<Word> {
        let hope = hope.of_discriminated(constructor);
        let subject = self.steer(subject, frame, hope)?;
        let (found, _) = self.constructed(subject, &Advice::of(hope))?;
        Ok(Word::truth(found == constructor))
    }

    pub(super) fn project(
        &mut self,
        constructor: GlobalId,
        index: usize,
        subject: &'p Code,
        frame: usize,
        span: Span,
    ) -> Evaluated<Word> {
        let subject = self.operand(subject, frame)?;
        let advice = Advice {
            prefer: Some(constructor),
            ..Advice::NONE
        };
        let (found, fields) = self.constructed(subject, &advice)?;
        if found != constructor {
            let [wanted, found] = [constructor, found].map(|id| self.program[id].name);
            let message = format!("this takes a field of `{wanted}` from a `{found}`");
            return Err(Stop::fault(span, message));
        }
        Ok(self.heap.get(fields, index))
    }
}
