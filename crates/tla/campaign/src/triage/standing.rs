//! Keeps track, during a campaign, of the operators whose two sides differ.

use gainsay_tla_generate::{Call, Entry, Oracle};

use super::{Finding, Triage, pair};
use crate::Error;

#[derive(Clone)]
pub enum Standing {
    Faulty(Box<Finding>),
    /// TLC finds the sides equal, so it must run a Java override and not the definition.
    Overridden,
}

impl Triage<'_, '_> {
    /// Compares the two sides on a call that the generator made on its way to entry `index`.
    pub fn check_pair(&self, index: u64, call: &Call, oracle: &mut Oracle) -> Result<(), Error> {
        if !pair::differs(call, self.campaign.lab.library, oracle) {
            return Ok(());
        }
        let mut standings = self.pairs.lock();
        if !standings.contains_key(&call.name) {
            let root = pair::shrunk(call.clone(), self.campaign.lab.library, oracle);
            let standing = match standings.get(&root.name) {
                Some(standing) => standing.clone(),
                None => self.standing(index, &root, oracle)?,
            };
            standings.extend([(root.name, standing.clone()), (call.name, standing)]);
        }
        match &standings[&call.name] {
            Standing::Faulty(finding) => self.file(finding, &[]),
            Standing::Overridden => Ok(()),
        }
    }

    fn standing(&self, index: u64, call: &Call, oracle: &mut Oracle) -> Result<Standing, Error> {
        let seed = self.campaign.ledger.lock().summary.seed;
        if let Some((finding, reproducer)) =
            pair::examine(self.campaign.lab, (seed, index), call, oracle)?
        {
            return Ok(Standing::Faulty(Box::new(
                self.enter(finding, &reproducer)?,
            )));
        }
        let notice = format!(
            "note: TLC does not run {} as it is defined, so only the checkers judge it",
            call.name
        );
        self.campaign.ledger.lock().notify(notice);
        Ok(Standing::Overridden)
    }

    /// Whether the entry calls an operator whose definition is not what TLC runs.
    pub fn is_overridden(&self, entry: &Entry) -> bool {
        let standings = self.pairs.lock();
        let exports = entry.exports(self.campaign.lab.library);
        exports
            .iter()
            .any(|export| matches!(standings.get(&export.name), Some(Standing::Overridden)))
    }
}
