//! Flattening: resolves the names of a module and of all that it extends and instantiates.
//!
//! A module is walked once for each instance of it, with its constants and variables standing for
//! what the instance gives them. Every name is given its flat name where it is bound, so nothing
//! is substituted into a finished tree and nothing can be captured.

mod call;
mod definition;
mod expression;
mod import;
mod inlining;
mod instance;
mod loading;
mod module;
mod naming;
mod parts;
mod resolver;
mod scope;
mod standard;
mod subexpression;
mod supplement;

use gainsay_base::{Diagnostic, Sources};
use gainsay_tla_syntax::{Expr, Module, parse_module};

use crate::Spec;
use loading::Loaded;
use resolver::Resolver;
pub use scope::Exports;
pub use supplement::supplement;

pub struct FoundModule {
    /// Where the module was found, as messages name it.
    pub place: String,
    pub text: String,
}

/// Supplies the modules that are not built in. An error says why one could not be read.
pub trait ModuleFinder {
    fn find(&self, name: &str) -> Result<Option<FoundModule>, String>;
}

impl<F: Fn(&str) -> Result<Option<FoundModule>, String>> ModuleFinder for F {
    fn find(&self, name: &str) -> Result<Option<FoundModule>, String> {
        self(name)
    }
}

/// Finds nothing, which leaves the built-in modules.
pub struct BuiltInOnly;

impl ModuleFinder for BuiltInOnly {
    fn find(&self, _: &str) -> Result<Option<FoundModule>, String> {
        Ok(None)
    }
}

/// Lays out `root` with all that it needs. The modules that it reads are added to `sources`.
pub fn flatten(
    root: &Module,
    finder: &dyn ModuleFinder,
    sources: &mut Sources,
) -> Result<Spec, Diagnostic> {
    let loaded = Loaded::dependencies(root, finder, sources)?;
    Resolver::flatten(root, &loaded)
}

/// A specification that extends the standard modules, Apalache and Variants, and adds nothing.
pub fn prelude(sources: &mut Sources) -> Result<Spec, Diagnostic> {
    let source = sources.add("Prelude.tla (built in)", standard::PRELUDE);
    flatten(&parse_module(sources, source)?, &BuiltInOnly, sources)
}

pub(crate) fn resolve(exports: &Exports, expr: &Expr) -> Result<Expr, Diagnostic> {
    let mut resolver = Resolver::new(exports);
    let scope = resolver.scopes.open(None);
    resolver.expression(expr, scope)
}
