//! The ways by which an entry reaches a checker. Each is separate code in some checker, and none
//! changes what the entry means. A checker ignores the ways that it does not have.

use std::fmt;

use gainsay_base::Random;
use gainsay_tla_syntax::{Category, Notation};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::Settings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Way {
    /// In an `ASSUME`.
    Assumption,
    /// In the `Init` of a whole run. Without a place, TLC's worker only does what `Init` would.
    Init,
    Next,
    /// In `Next`, under a prime.
    Primed,
    Invariant,
    Enabled,
    /// Under `[]`. For a machine: its invariant as a temporal property.
    Always,
    Eventually,

    /// In a whole run of TLC, at a place where its worker could do with less.
    Run,
    /// As a definition without parameters, which TLC evaluates once while it loads.
    Definition,
    /// In a module of its own, behind an `INSTANCE` with parameters.
    Instance,
    /// A machine's constant definitions are `CONSTANT`s.
    Constants,
    /// A machine's claim is another module's, whose variables stand for expressions.
    Mapping,
    /// A label stands before each of a machine's main definitions.
    Labels,
    /// TLC explores a machine with several workers.
    Workers,

    /// Apalache gets annotated text, not JSON.
    Text,
    Bullets,
    Synonyms,
    Unicode,
    Parentheses,

    /// Apalache's other SMT encodings.
    Arrays,
    FunArrays,
}

/// Some ways, with at most one place and one encoding among them.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route(u32);

impl Way {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_place(self) -> bool {
        self as u8 <= Way::Eventually as u8
    }

    fn needs(self) -> &'static [Category] {
        match self {
            Way::Next | Way::Primed | Way::Enabled => &[Category::Action],
            Way::Always | Way::Eventually => &[Category::Temporal],
            _ => &[],
        }
    }
}

impl Route {
    pub fn has(self, way: Way) -> bool {
        self.0 & (1 << way as u8) != 0
    }

    pub fn with(self, way: Way) -> Route {
        Route(self.0 | 1 << way as u8)
    }

    pub fn only(self, is_kept: impl Fn(Way) -> bool) -> Route {
        self.ways().filter(|way| is_kept(*way)).collect()
    }

    pub fn without(self, way: Way) -> Route {
        self.only(|own| own != way)
    }

    pub fn ways(self) -> impl Iterator<Item = Way> {
        Way::iter().filter(move |way| self.has(*way))
    }

    pub fn place(self) -> Option<Way> {
        self.ways().find(|way| way.is_place())
    }

    pub fn notation(self) -> Notation {
        Notation {
            bullets: self.has(Way::Bullets),
            synonyms: self.has(Way::Synonyms),
            unicode: self.has(Way::Unicode),
            parentheses: self.has(Way::Parentheses),
        }
    }

    /// With at most one more way: each has its chance, in thousandths.
    pub(crate) fn or_one_of(
        self,
        chances: &[(Way, u32)],
        random: &mut Random,
        settings: &Settings,
    ) -> Route {
        let mut lot = random.below(1_000) as u32;
        let drawn = chances.iter().find(|(_, chance)| {
            let is_drawn = lot < *chance;
            lot = lot.saturating_sub(*chance);
            is_drawn
        });
        match drawn {
            Some((way, _)) if settings.allows(way.needs()) => self.with(*way),
            _ => self,
        }
    }
}

impl FromIterator<Way> for Route {
    fn from_iter<I: IntoIterator<Item = Way>>(ways: I) -> Route {
        ways.into_iter().fold(Route::default(), Route::with)
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.ways()).finish()
    }
}
