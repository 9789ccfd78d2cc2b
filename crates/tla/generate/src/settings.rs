//! What a user can ask of the generator.

use std::collections::{BTreeMap, BTreeSet};

use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::Category;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Expression,
    Machine,
}

/// What the terms of an entry are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Family {
    /// Around calls of library operators.
    Library,
    /// Around a generated recursion.
    Recursion,
    /// Without the library: spellings of chosen values, and what observes them.
    Spelling,
    /// The same, with spellings that only TLC takes.
    Untyped,
    /// The same, with a planted error.
    Failure,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// Default all.
    pub families: BTreeSet<Family>,
    /// The one kind of entry to make. Default both.
    pub kind: Option<Kind>,
    /// The most steps that any state of a machine is from an initial one. Default 5.
    pub max_steps: usize,
    /// How deep collection types nest. Default 3.
    pub max_type_depth: usize,
    /// How deep productions nest. Default 32.
    pub max_expression_depth: usize,
    /// The most nodes in an entry, the values of its variables included. Default 128.
    pub max_nodes: usize,
    /// The most items in a collection that is written out. Default 8.
    pub max_collection_size: usize,
    /// The most state variables that hold an entry's arguments. Default 3.
    pub max_variables: usize,
    /// Parts of the language to leave out, with all that depends on them. Default none.
    pub ignore: BTreeSet<Category>,
    /// Factors on the weights of productions, by name, and of library operators, by `Module!Op`.
    /// Default 1 each.
    pub weights: BTreeMap<String, u32>,
    /// Entry i is in cohort i modulo this. Default 10.
    pub richness_cohorts: u32,
    /// The factor on a literal's size for each literal around it. Default 2.
    pub richness_nesting_base: f64,
    /// Cohort c > 0 needs a richness of this to the power c - 1. Default 1.5.
    pub richness_threshold_base: f64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            families: Family::iter().collect(),
            kind: None,
            max_steps: 5,
            max_type_depth: 3,
            max_expression_depth: 32,
            max_nodes: 128,
            max_collection_size: 8,
            max_variables: 3,
            ignore: BTreeSet::new(),
            weights: BTreeMap::new(),
            richness_cohorts: 10,
            richness_nesting_base: 2.0,
            richness_threshold_base: 1.5,
        }
    }
}

impl Settings {
    pub fn least_richness(&self, cohort: u32) -> f64 {
        match cohort {
            0 => 0.0,
            _ => self.richness_threshold_base.powf(f64::from(cohort - 1)),
        }
    }

    pub(crate) fn weight(&self, name: &str) -> u32 {
        self.weights.get(name).copied().unwrap_or(1)
    }

    pub(crate) fn allows(&self, needs: &[Category]) -> bool {
        !needs.iter().any(|category| self.ignore.contains(category))
    }

    /// Whether values of the type can be written without an ignored category.
    pub(crate) fn allows_type(&self, ty: &Type) -> bool {
        use Category::*;
        let needs: &[Category] = match ty {
            Type::Uninterpreted(_) => &[Model],
            Type::Set(_) => &[Set],
            Type::Seq(_) => &[Sequence],
            Type::Function(..) => &[Function, Set],
            Type::Tuple(_) => &[Tuple],
            Type::Record(_) => &[Record],
            Type::Variant(_) => &[Variant],
            _ => &[],
        };
        self.allows(needs)
            && crate::shape::parts(ty)
                .into_iter()
                .all(|part| self.allows_type(part))
    }
}
