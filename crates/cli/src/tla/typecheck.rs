//! `gainsay tla typecheck`: infers Apalache's types, and prints those of the module's own names.

use std::path::PathBuf;

use clap::Args;
use gainsay_base::{Diagnostic, Sources};
use gainsay_tla_semantics::types::{self, Type};

use super::load;
use crate::exit::{CommandResult, Conclusion, Failure};
use crate::output;

#[derive(Args)]
pub struct Typecheck {
    /// The module to check
    file: PathBuf,
    /// Another folder or JAR in which to look for modules
    #[arg(long, value_name = "DIR")]
    include: Vec<PathBuf>,
}

impl Typecheck {
    pub fn run(self) -> CommandResult {
        let mut sources = Sources::default();
        let spec = load::spec(&self.file, &self.include, &mut sources)?;
        let typing = types::infer(&spec)
            .map_err(|errors| Failure::BadInput(Diagnostic::render_all(&errors, &sources)))?;
        if !typing.warnings.is_empty() {
            output::message(Diagnostic::render_all(&typing.warnings, &sources) + "\n");
        }
        let declarations = spec.constants.iter().chain(&spec.variables);
        let declared = declarations.map(|each| (each.name, each.span));
        let defined = spec.definitions.iter().map(|each| (each.name, each.span));
        let file = self.file.display().to_string();
        let mut listing = String::new();
        for (name, span) in declared.chain(defined) {
            let is_own = sources.slice(span).is_some() && sources.name(span.source) == file;
            if let Some(ty) = typing.of(name).filter(|_| is_own) {
                listing += &format!("{name}: {}\n", as_annotated(ty));
            }
        }
        output::text(&listing)?;
        Ok(Conclusion::NothingFound)
    }
}

/// People write `T` for `() => T`.
fn as_annotated(ty: &Type) -> &Type {
    match ty {
        Type::Operator(parameters, result) if parameters.is_empty() => result,
        _ => ty,
    }
}
