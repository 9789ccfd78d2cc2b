//! How every module for TLC starts: with what its entries call.

use std::collections::BTreeSet;

use gainsay_tla_generate::Export;
use gainsay_tla_syntax::{Expr, Name, Notation};

use super::prelude;
use crate::Linkage;

/// TLC compares the fields of records in the order in which it first read their names. If a library
/// had it read `value` first, it would compare what variants with different tags carry, and fail.
pub const TAG_FIRST: &str = "TagFirst == [tag |-> 0]\n";

/// The header, and all that the entries call: copied, or declared through a named instance.
pub fn opening(
    linkage: &Linkage,
    module: &str,
    exports: &[&Export],
    expressions: &[Expr],
) -> String {
    let overridden = exports.iter().filter(|export| export.has_java_class);
    let overridden: BTreeSet<Name> = overridden
        .filter_map(|export| export.tlc_module())
        .collect();
    let printer = linkage.printer(false, Notation::default());
    let mut text =
        format!("---- MODULE {module} ----\nEXTENDS Integers, Sequences, FiniteSets, TLC");
    let inline = exports
        .iter()
        .filter(|export| export.tlc_module().is_none());
    let copied = linkage
        .library
        .typed
        .reachable(inline.map(|export| export.name));
    if overridden.is_empty() {
        text += "\n\n";
        let bodies = copied.iter().map(|definition| &definition.body);
        let needed = prelude::needed_by(bodies.chain(expressions));
        printer.definitions(needed, &mut text);
    } else {
        // TLC applies a module's Java class only to operators that the root module has under their
        // own names. Such a module may extend these two, so their definitions cannot be copied.
        let extended: String = overridden
            .iter()
            .map(|module| format!(", {module}"))
            .collect();
        text += &format!(", Variants, Apalache{extended}\n\n");
    }
    if !exports.is_empty() {
        text += TAG_FIRST;
    }
    printer.definitions(copied, &mut text);
    let mut instantiated = BTreeSet::new();
    for export in exports {
        let Some(tlc_module) = export.tlc_module() else {
            continue;
        };
        let instance = linkage.instance_name(export);
        if instantiated.insert(export.module) {
            text += &format!("{instance} == INSTANCE {tlc_module}\n");
        }
        let parameters =
            parenthesised((1..=export.parameters.len()).map(|n| format!("CustomP{n}")));
        let (alias, operator) = (linkage.name(export.name), export.operator);
        if !export.has_java_class || alias != operator {
            text += &format!("{alias}{parameters} == {instance}!{operator}{parameters}\n");
        }
    }
    text + "\n"
}

/// `(a, b)`, or nothing if there are no items.
pub fn parenthesised(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        String::new()
    } else {
        format!("({})", items.join(", "))
    }
}
