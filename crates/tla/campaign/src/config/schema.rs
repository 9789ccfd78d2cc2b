//! The tables and keys of `config.toml`, with the values that each may have.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use gainsay_tla_generate::{Family, Settings};
use gainsay_tla_syntax::Category;
use serde::Deserialize;
use strum::IntoEnumIterator;
use toml::Spanned;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Tables {
    pub generator: Generator,
    pub workflow: Workflow,
    pub pbt: Pbt,
    pub tools: Tools,
    pub generic: Option<super::generic::Generic>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct Generator {
    pub classpath: Vec<Spanned<PathBuf>>,
    pub custom_operators: Vec<CustomOperators>,
    pub kind: Option<Kind>,
    pub families: Option<Spanned<Vec<Chosen>>>,
    pub max_type_depth: Within<0, 8>,
    pub max_expression_depth: Within<1, 100>,
    pub max_nodes: Within<1, 10_000>,
    pub max_collection_size: Within<0, 100>,
    pub max_variables: Within<0, 100>,
    pub max_steps: Within<1, 100>,
    pub ignore: Vec<Ignored>,
    pub weights: BTreeMap<String, Spanned<u32>>,
}

#[derive(Clone, Debug, Deserialize)]
pub struct CustomOperators {
    pub module: Spanned<String>,
    pub operators: Vec<Spanned<String>>,
    #[serde(default)]
    pub link: LinkKind,
    pub tlc_module: Option<Spanned<String>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum LinkKind {
    #[default]
    Inline,
    Instance,
    Diff,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Expr,
    Module,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Workflow {
    /// In all runs on the corpus together.
    pub max_entries: Option<u64>,
    pub checkers: Option<Vec<Spanned<String>>>,
    pub inputs: Inputs,
    pub tlc: CheckerTable,
    pub apalache: CheckerTable,
    pub generic: CheckerTable,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Inputs {
    /// Signature files.
    pub known_defects: Vec<Spanned<PathBuf>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct CheckerTable {
    timeout_sec: Option<Within<1, 86_400>>,
    pub max_heap_mb: Option<Within<64, 1_000_000>>,
    pub workers: Option<Within<1, 10_000>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default)]
pub struct Pbt {
    pub richness_cohorts: Within<1, 1_000>,
    pub richness_nesting_base: Base,
    pub richness_threshold_base: Base,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Tools {
    pub tla2tools: Option<PathBuf>,
    pub apalache: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const LEAST: usize, const MOST: usize>(pub usize);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Base(pub f64);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Ignored(pub Category);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Chosen(pub Family);

impl CheckerTable {
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout_sec.map_or(30, |seconds| seconds.0 as u64))
    }
}

impl Default for Generator {
    fn default() -> Generator {
        let settings = Settings::default();
        Generator {
            classpath: Vec::new(),
            custom_operators: Vec::new(),
            kind: None,
            families: None,
            max_type_depth: Within(settings.max_type_depth),
            max_expression_depth: Within(settings.max_expression_depth),
            max_nodes: Within(settings.max_nodes),
            max_collection_size: Within(settings.max_collection_size),
            max_variables: Within(settings.max_variables),
            max_steps: Within(settings.max_steps),
            ignore: Vec::new(),
            weights: BTreeMap::new(),
        }
    }
}

impl Default for Pbt {
    fn default() -> Pbt {
        let settings = Settings::default();
        Pbt {
            richness_cohorts: Within(settings.richness_cohorts as usize),
            richness_nesting_base: Base(settings.richness_nesting_base),
            richness_threshold_base: Base(settings.richness_threshold_base),
        }
    }
}

impl<const LEAST: usize, const MOST: usize> TryFrom<i64> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fitting = usize::try_from(number)
            .ok()
            .filter(|number| (LEAST..=MOST).contains(number));
        fitting
            .map(Within)
            .ok_or(format!("expected a number from {LEAST} to {MOST}"))
    }
}

impl TryFrom<f64> for Base {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Base, Self::Error> {
        (number.is_finite() && number >= 1.0)
            .then_some(Base(number))
            .ok_or("expected a number of at least 1")
    }
}

impl TryFrom<String> for Ignored {
    type Error = String;

    fn try_from(name: String) -> Result<Ignored, String> {
        let ignorable = Category::iter().filter(|category| *category != Category::Core);
        named("category", &name, ignorable).map(Ignored)
    }
}

impl TryFrom<String> for Chosen {
    type Error = String;

    fn try_from(name: String) -> Result<Chosen, String> {
        named("family", &name, Family::iter()).map(Chosen)
    }
}

fn named<T: Copy + Into<&'static str>>(
    what: &str,
    name: &str,
    all: impl Iterator<Item = T>,
) -> Result<T, String> {
    let all: Vec<T> = all.collect();
    let names: Vec<&str> = all.iter().copied().map(T::into).collect();
    let position = names.iter().position(|own| *own == name);
    let missing = || {
        format!(
            "there is no {what} `{name}`; there are {}",
            names.join(", ")
        )
    };
    position.map(|position| all[position]).ok_or_else(missing)
}
