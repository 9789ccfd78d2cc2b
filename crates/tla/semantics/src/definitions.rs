//! The definitions of a specification: a list that also finds each by its name at once.

use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;
use std::{slice, vec};

use gainsay_tla_syntax::{Definition, Name};
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub struct Definitions {
    list: Vec<Definition>,
    /// Made at the first look-up, and dropped whenever the list may change.
    positions: OnceLock<FxHashMap<Name, usize>>,
}

impl Definitions {
    pub(crate) fn position(&self, name: Name) -> Option<usize> {
        let names = self.list.iter().map(|definition| definition.name);
        let positions = self.positions.get_or_init(|| names.zip(0..).collect());
        positions.get(&name).copied()
    }
}

impl Deref for Definitions {
    type Target = Vec<Definition>;

    fn deref(&self) -> &Vec<Definition> {
        &self.list
    }
}

impl DerefMut for Definitions {
    fn deref_mut(&mut self) -> &mut Vec<Definition> {
        self.positions.take();
        &mut self.list
    }
}

impl FromIterator<Definition> for Definitions {
    fn from_iter<I: IntoIterator<Item = Definition>>(definitions: I) -> Definitions {
        Definitions {
            list: Vec::from_iter(definitions),
            positions: OnceLock::new(),
        }
    }
}

impl IntoIterator for Definitions {
    type Item = Definition;
    type IntoIter = vec::IntoIter<Definition>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}

impl<'a> IntoIterator for &'a Definitions {
    type Item = &'a Definition;
    type IntoIter = slice::Iter<'a, Definition>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
