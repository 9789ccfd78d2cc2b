//! How every module for TLC starts: with what its entries call.

use std::collections::BTreeSet;

use gainsay_tla_generate::Export;
use gainsay_tla_syntax::{Expr, Name, Notation, Origin};

use super::prelude;
use crate::Linkage;
use crate::linkage::standard_modules;

/// TLC compares the fields of records in the order in which it first read their names. If a library
/// had it read `value` first, it would compare what variants with different tags carry, and fail.
pub const TAG_FIRST: &str = "TagFirst == [tag |-> 0]\n";

/// The header, and all that the entries call: copied, or declared through a named instance. It
/// extends the standard modules that they use, and `also`.
pub fn opening(
    linkage: &Linkage,
    module: &str,
    exports: &[&Export],
    expressions: &[Expr],
    also: &[Origin],
) -> String {
    let overridden = exports.iter().filter(|export| export.has_java_class);
    let overridden: BTreeSet<Name> = overridden
        .filter_map(|export| export.tlc_module())
        .collect();
    let printer = linkage.printer(false, Notation::default());
    let inline = exports
        .iter()
        .filter(|export| export.tlc_module().is_none());
    let copied = linkage
        .library
        .typed
        .reachable(inline.map(|export| export.name));
    let bodies = Vec::from_iter(
        copied
            .iter()
            .map(|definition| &definition.body)
            .chain(expressions),
    );
    // TLC applies a module's Java class only to operators that the root module has under their
    // own names. Such a module may extend these two, so their definitions cannot be copied.
    let (needed, others) = match overridden.is_empty() {
        true => (prelude::needed_by(bodies.iter().copied()), Vec::new()),
        false => (Vec::new(), vec!["Variants", "Apalache"]),
    };
    let mut origins = standard_modules(bodies);
    origins.extend(also);
    origins.extend(needed.first().map(|_| prelude::EXTENDED));
    let standard = origins.range(..=Origin::Tlc).map(<&str>::from);
    let extended = standard
        .chain(others)
        .chain(overridden.iter().map(Name::as_str));
    let mut text = format!(
        "---- MODULE {module} ----\nEXTENDS {}\n\n",
        Vec::from_iter(extended).join(", ")
    );
    printer.definitions(needed, &mut text);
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
