//! The parser and the printer, against hand-made cases, each other, and SANY.

mod annotations;
mod expressions;
mod layout;
mod modules;
mod outline;
mod random;
mod sany;

use gainsay_base::Sources;
use gainsay_tla_syntax::{Expr, Module, parse_expression, parse_module};

/// The tree, or the rendered error.
fn expression(text: &str) -> Result<Expr, String> {
    let mut sources = Sources::default();
    let source = sources.add("input", text);
    parse_expression(&sources, source).map_err(|error| error.render(&sources))
}

fn module(text: &str) -> Result<Module, String> {
    let mut sources = Sources::default();
    let source = sources.add("input", text);
    parse_module(&sources, source).map_err(|error| error.render(&sources))
}

fn module_of(units: &str) -> Result<Module, String> {
    module(&format!("---- MODULE M ----\n{units}\n===="))
}
