//! `gainsay tla typecheck`: infers Apalache's types, and prints those of the module's own names.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use gainsay_base::{Diagnostic, Sources};
use gainsay_tla_semantics::types::{self, Type};

use super::load;
use crate::exit::{CommandResult, Conclusion, Failure};

/// Rendering a message takes a pass over its file, and nobody reads a thousand.
const MAX_MESSAGES: usize = 50;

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
        let typing =
            types::infer(&spec).map_err(|errors| Failure::BadInput(render(&errors, &sources)))?;
        if !typing.warnings.is_empty() {
            eprintln!("{}\n", render(&typing.warnings, &sources));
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
        match io::stdout().write_all(listing.as_bytes()) {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Unable(
                format!("error: cannot write the types: {cause}"),
            )),
            _ => Ok(Conclusion::NothingFound),
        }
    }
}

/// People write `T` for `() => T`.
fn as_annotated(ty: &Type) -> &Type {
    match ty {
        Type::Operator(parameters, result) if parameters.is_empty() => result,
        _ => ty,
    }
}

fn render(diagnostics: &[Diagnostic], sources: &Sources) -> String {
    let shown = diagnostics.iter().take(MAX_MESSAGES);
    let mut messages: Vec<String> = shown.map(|each| each.render(sources)).collect();
    if diagnostics.len() > MAX_MESSAGES {
        messages.push(format!("and {} more", diagnostics.len() - MAX_MESSAGES));
    }
    messages.join("\n\n")
}
