//! The checkers that one lane can ask.

use gainsay_tla_checkers::apalache::{Apalache, cost};
use gainsay_tla_checkers::tlc::Tlc;
use gainsay_tla_checkers::{Answer, Checker, Halt, Replay};
use gainsay_tla_generate::{Entry, Library};
use parking_lot::Mutex;

use crate::CheckerName;

pub struct Workers<'a, 'c> {
    /// Shared with other lanes.
    pub tlc: Option<&'a Mutex<Tlc<'c>>>,
    pub apalache: Option<Apalache<'c>>,
}

impl Workers<'_, '_> {
    /// The result of `ask`, unless the checker is not in use.
    fn with<T>(
        &mut self,
        name: CheckerName,
        ask: impl FnOnce(&mut dyn Checker) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        match name {
            CheckerName::Tlc => self.tlc.map(|tlc| ask(&mut *tlc.lock())).transpose(),
            CheckerName::Apalache => self
                .apalache
                .as_mut()
                .map(|apalache| ask(apalache))
                .transpose(),
        }
    }

    /// None at all if the checker is not in use.
    pub fn answers(&mut self, name: CheckerName, entries: &[Entry]) -> Result<Vec<Answer>, Halt> {
        let entries: Vec<&Entry> = entries.iter().collect();
        Ok(self
            .with(name, |checker| checker.answer_all(&entries))?
            .unwrap_or_default())
    }

    pub fn answer(&mut self, name: CheckerName, entry: &Entry) -> Result<Option<Answer>, Halt> {
        Ok(self.answers(name, std::slice::from_ref(entry))?.pop())
    }

    pub fn replay(&mut self, name: CheckerName, entry: &Entry) -> Result<Option<Replay>, Halt> {
        self.with(name, |checker| checker.replay(entry))
    }
}

/// Whether the checker must answer the entry, and soon.
pub fn suits(name: CheckerName, library: &Library, entry: &Entry) -> bool {
    const MOST_COST: f64 = 10_000.0;
    name == CheckerName::Tlc || cost(library, entry).is_some_and(|cost| cost <= MOST_COST)
}
