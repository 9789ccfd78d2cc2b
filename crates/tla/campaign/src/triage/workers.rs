//! The checkers that one lane can ask.

use gainsay_tla_checkers::apalache::{Apalache, cost};
use gainsay_tla_checkers::generic::Generic;
use gainsay_tla_checkers::tlc::Tlc;
use gainsay_tla_checkers::{Answer, Checker, Halt, Replay};
use gainsay_tla_generate::{Entry, Library};
use parking_lot::Mutex;

use super::Lab;
use crate::CheckerName;

pub struct Workers<'a, 'c> {
    library: &'c Library,
    /// Shared with other lanes.
    pub tlc: Option<&'a Mutex<Tlc<'c>>>,
    pub apalache: Option<Apalache<'c>>,
    pub generic: Option<Generic<'c>>,
}

impl<'a, 'c> Workers<'a, 'c> {
    pub fn new(lab: Lab<'c>, tlc: Option<&'a Mutex<Tlc<'c>>>) -> Workers<'a, 'c> {
        let apalache = lab.lineup.launches.get(&CheckerName::Apalache);
        let generic = lab.lineup.generic.as_ref();
        Workers {
            library: lab.library,
            tlc,
            apalache: apalache.map(|launch| Apalache::new(launch.clone(), lab.linkage)),
            generic: generic.map(|profile| Generic::new(profile, lab.linkage, lab.copies)),
        }
    }

    /// The result of `ask`, unless the checker is not in use.
    fn with<T>(
        &mut self,
        name: CheckerName,
        ask: impl FnOnce(&mut dyn Checker) -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        match name {
            CheckerName::Tlc => self.tlc.map(|tlc| ask(&mut *tlc.lock())),
            CheckerName::Apalache => self.apalache.as_mut().map(|apalache| ask(apalache)),
            CheckerName::Generic(_) => self.generic.as_mut().map(|generic| ask(generic)),
        }
        .transpose()
    }

    /// None at all if the checker is not in use.
    pub fn answers(&mut self, name: CheckerName, entries: &[Entry]) -> Result<Vec<Answer>, Halt> {
        let entries: Vec<&Entry> = entries.iter().collect();
        let answers = self.with(name, |checker| checker.answer_all(&entries))?;
        Ok(answers.unwrap_or_default())
    }

    pub fn answer(&mut self, name: CheckerName, entry: &Entry) -> Result<Option<Answer>, Halt> {
        Ok(self.answers(name, std::slice::from_ref(entry))?.pop())
    }

    pub fn replay(&mut self, name: CheckerName, entry: &Entry) -> Result<Option<Replay>, Halt> {
        self.with(name, |checker| checker.replay(entry))
    }

    /// Whether the checker must answer the entry, and soon.
    pub fn suits(&self, name: CheckerName, entry: &Entry) -> bool {
        const MOST_COST: f64 = 10_000.0;
        match name {
            CheckerName::Tlc => true,
            CheckerName::Apalache => cost(self.library, entry).is_some_and(|it| it <= MOST_COST),
            CheckerName::Generic(_) => self.generic.as_ref().is_some_and(|it| it.suits(entry)),
        }
    }
}
