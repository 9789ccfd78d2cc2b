//! The F* modules of the benchmark, and the bugs to plant in them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Bug {
    pub name: String,
    old: String,
    new: String,
    pub properties: Vec<String>,
}

pub fn path(relative: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/fstar");
    folder.join(relative)
}

pub fn source(module: &str) -> String {
    let file = match module {
        "Merkle" => "../../../../examples/fstar/merkle/Merkle.fst".into(),
        _ => format!("workloads/{module}.fst"),
    };
    fs::read_to_string(path(&file)).unwrap()
}

/// By module.
pub fn bugs() -> BTreeMap<String, Vec<Bug>> {
    toml::from_str(&fs::read_to_string(path("workloads/bugs.toml")).unwrap()).unwrap()
}

impl Bug {
    pub fn planted_in(&self, source: &str) -> String {
        assert_eq!(source.matches(&self.old).count(), 1, "{}", self.name);
        source.replace(&self.old, &self.new)
    }
}
