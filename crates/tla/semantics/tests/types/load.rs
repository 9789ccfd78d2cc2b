//! From text to flat specifications, and from diagnostics to lines.

use std::fs;
use std::path::{Path, PathBuf};

use gainsay_base::{Diagnostic, Severity, Sources};
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::modules::{FoundModule, flatten};
use gainsay_tla_syntax::parse_module;

pub fn body(body: &str) -> (Spec, Sources) {
    let text = format!(
        "---- MODULE M ----\nEXTENDS Integers, Sequences, Apalache, Variants\n{body}\n===="
    );
    module(&text, &[]).unwrap()
}

pub fn file(path: &Path, folders: &[PathBuf]) -> Result<(Spec, Sources), Diagnostic> {
    module(&fs::read_to_string(path).unwrap(), folders)
}

fn module(text: &str, folders: &[PathBuf]) -> Result<(Spec, Sources), Diagnostic> {
    let finder = |name: &str| {
        // Apalache reads a typed module of its own in place of the community's Folds.
        let file = match name {
            "Folds" => "__rewire_folds_in_apalache.tla".to_owned(),
            _ => format!("{name}.tla"),
        };
        let read = |folder: &PathBuf| fs::read_to_string(folder.join(&file)).ok();
        let place = name.to_owned();
        let text = folders.iter().find_map(read);
        Ok(text.map(|text| FoundModule { place, text }))
    };
    let mut sources = Sources::default();
    let source = sources.add("M.tla", text);
    let spec = flatten(&parse_module(&sources, source)?, &finder, &mut sources)?;
    Ok((spec, sources))
}

pub fn lines(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<String> {
    let line = |diagnostic: &Diagnostic| {
        let severity = match diagnostic.severity {
            Severity::Error => "error",
            _ => "warning",
        };
        let place = sources.slice(diagnostic.span).unwrap();
        format!("{severity} at `{place}`: {}", diagnostic.message)
    };
    diagnostics.iter().map(line).collect()
}
