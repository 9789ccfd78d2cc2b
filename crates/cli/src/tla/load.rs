//! From a path on the command line to a parsed module or a flat specification.

use std::path::{Path, PathBuf};

use gainsay_base::{Diagnostic, SourceId, Sources};
use gainsay_tla_checkers::{ClassPath, read_source};
use gainsay_tla_semantics::Spec;
use gainsay_tla_semantics::modules;
use gainsay_tla_syntax::{Module, parse_module};

use crate::exit::Failure;

pub fn module(path: &Path, sources: &mut Sources) -> Result<Module, Failure> {
    let source = source(path, sources)?;
    parse_module(sources, source).map_err(|error| rejected(&error, sources))
}

pub fn source(path: &Path, sources: &mut Sources) -> Result<SourceId, Failure> {
    let name = path.display().to_string();
    let text = read_source(path)
        .map_err(|cause| Failure::BadInput(format!("error: cannot read {name}: {cause}")))?;
    Ok(sources.add(name, &text))
}

/// Looks for modules beside the file, then in `includes`, then among the built-in ones.
pub fn spec(path: &Path, includes: &[PathBuf], sources: &mut Sources) -> Result<Spec, Failure> {
    check_includes(includes)?;
    let root = module(path, sources)?;
    let folders = path.parent().map(Path::to_path_buf).into_iter();
    let class_path = ClassPath::new(folders.chain(includes.iter().cloned()).collect());
    modules::flatten(&root, &class_path, sources).map_err(|error| rejected(&error, sources))
}

pub fn check_includes(includes: &[PathBuf]) -> Result<(), Failure> {
    if let Some(missing) = includes.iter().find(|include| !include.exists()) {
        let message = format!("error: --include {}: no such folder", missing.display());
        return Err(Failure::BadInput(message));
    }
    Ok(())
}

pub fn rejected(error: &Diagnostic, sources: &Sources) -> Failure {
    Failure::BadInput(error.render(sources))
}
