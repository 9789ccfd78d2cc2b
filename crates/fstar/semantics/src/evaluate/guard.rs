//! Checks a callee's precondition at each call.

use gainsay_base::{Diagnostic, Span};

use super::code::Guard;
use super::*;

pub(super) const REMEMBERED_GUARDS: usize = 64;

impl<'p> Machine<'p> {
    /// Checks the precondition of a call whose arguments fill `frame`, if checks are on.
    #[inline(always)]
    pub(super) fn check_call(
        &mut self,
        id: GlobalId,
        compiled: &'p Compiled,
        frame: usize,
        call: Span,
    ) -> Evaluated<()> {
        if compiled.guards.is_empty() || self.checks != Checks::On {
            return Ok(());
        }
        match self.broken_guard(&compiled.guards, frame)? {
            None => Ok(()),
            Some(guard) => Err(self.breach(id, guard.span, call)),
        }
    }

    #[inline(never)]
    fn broken_guard(&mut self, guards: &'p [Guard], frame: usize) -> Evaluated<Option<&'p Guard>> {
        for guard in guards {
            let memo = guard.subject.map(|slot| {
                let (address, word) = (std::ptr::from_ref(guard).addr(), self.stack[frame + slot]);
                let mixed = word.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58;
                (mixed as usize % REMEMBERED_GUARDS, (address, word))
            });
            if memo.is_some_and(|(place, entry)| self.passed[place] == entry) {
                continue;
            }
            let trace = self.trace.take();
            let verdict =
                self.with_checks(Checks::Running, |this| this.evaluate(&guard.code, frame));
            self.trace = trace;
            match (verdict, memo) {
                (Ok(Word::FALSE), _) => return Ok(Some(guard)),
                (Err(Stop::Exhausted), _) => return Err(Stop::Exhausted),
                (_, Some((place, entry))) => self.passed[place] = entry,
                _ => {}
            }
        }
        Ok(None)
    }

    #[cold]
    fn breach(&self, id: GlobalId, guard: Span, call: Span) -> Stop {
        let program = self.program;
        let message = format!(
            "this call breaks the precondition of `{}`",
            program[id].name
        );
        let mut fault = Diagnostic::error(if call == Span::NONE { guard } else { call }, message);
        fault.help = (program.sources.slice(guard)).map(|text| format!("it requires `{text}`"));
        Stop::Fault(fault.into())
    }
}
