//! Writes the modules that TLC reads: one entry for the stock tool, or a batch for a worker.

use std::collections::BTreeSet;

use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::{Entry, Export};
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Expr, Name};

use super::prelude;
use crate::{Linkage, MODULE};

pub const CONFIGURATION: &str = "INIT Init\nNEXT Next\nINVARIANT Inv\n";

/// TLC compares the fields of records in the order in which it first read their names. If a library
/// had it read `value` first, it would compare what variants with different tags carry, and fail.
const TAG_FIRST: &str = "TagFirst == [tag |-> 0]\n";

/// A module whose one state holds the entry's value, and whose `Inv` holds if that is right.
pub fn standalone(linkage: &Linkage, entry: &Entry) -> String {
    let mut text = opening(linkage, MODULE, &linkage.called(&[entry]), &[entry]);
    let names: String = entry
        .variables
        .iter()
        .map(|held| format!("{}, ", held.name))
        .collect();
    text += &format!("VARIABLES {names}result\n\n");
    let mut expression = untyped(&entry.expression);
    if entry.route.as_definition {
        expression = define(linkage, "Expression", &expression, &mut text);
    }
    text += "Init ==\n";
    for variable in &entry.variables {
        text += &format!("  /\\ {} = ({})\n", variable.name, variable.value);
    }
    text += "  /\\ result = (";
    linkage.printer(false).expression(&expression, &mut text);
    text += &format!(
        ")\nNext == UNCHANGED <<{names}result>>\nInv == result = ({})\n====\n",
        entry.expected
    );
    text
}

/// A module like those of [`standalone`], whose `Inv` says that a pair's two definitions agree on
/// these arguments.
pub fn both_sides<'a>(export: &Export, arguments: impl Iterator<Item = &'a Value>) -> String {
    let call = format!(
        "{}{}",
        export.operator,
        parenthesised(arguments.map(Value::to_string))
    );
    let (typed, recursive) = (export.module, export.tlc_module().unwrap_or(export.module));
    let overridden = if export.has_java_class {
        format!(", {recursive}")
    } else {
        String::new()
    };
    format!(
        "---- MODULE {MODULE} ----\nEXTENDS Integers, TLC{overridden}\n\n{TAG_FIRST}\
         Recursive == INSTANCE {recursive}\nTyped == INSTANCE {typed}\n\nVARIABLE result\n\n\
         Init == result = Recursive!{call}\nNext == UNCHANGED result\nInv == result = Typed!{call}\n====\n"
    )
}

/// `(a, b)`, or nothing if there are no items.
fn parenthesised(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        String::new()
    } else {
        format!("({})", items.join(", "))
    }
}

/// A module in the form that `TlcWorker.java` describes.
pub fn batch(linkage: &Linkage, exports: &[&Export], entries: &[&Entry]) -> String {
    let mut text = opening(linkage, "Batch", exports, entries);
    let variables = entries.iter().flat_map(|entry| &entry.variables);
    let names: BTreeSet<&str> = variables.map(|variable| variable.name.as_str()).collect();
    let names: Vec<&str> = names.into_iter().chain(["result"]).collect();
    text += &format!(
        "VARIABLES {}\nInit == result = 0\nNext == UNCHANGED result\n",
        names.join(", ")
    );
    let mut rows = String::new();
    for (number, entry) in entries.iter().enumerate() {
        let mut expression = untyped(&entry.expression);
        if entry.route.as_definition {
            expression = define(linkage, &format!("Entry{number}"), &expression, &mut text);
        }
        rows += ",\n<<";
        linkage.printer(false).expression(&expression, &mut rows);
        rows += &format!(", {}", entry.expected);
        for variable in &entry.variables {
            rows += &format!(", {}, {}", variable.name, variable.value);
        }
        rows += " >>";
    }
    text + "Entries == <<result" + &rows + " >>\n====\n"
}

/// Adds `name == expression` to the text, and gives the name.
fn define(linkage: &Linkage, name: &str, expression: &Expr, text: &mut String) -> Expr {
    *text += &format!("{name} == ");
    linkage.printer(false).expression(expression, text);
    *text += "\n";
    Expr::name(Name::from(name))
}

/// The header, and all that the entries call: copied, or declared through a named instance.
fn opening(linkage: &Linkage, module: &str, exports: &[&Export], entries: &[&Entry]) -> String {
    let overridden = exports.iter().filter(|export| export.has_java_class);
    let overridden: BTreeSet<Name> = overridden
        .filter_map(|export| export.tlc_module())
        .collect();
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
        let needed =
            prelude::needed_by(bodies.chain(entries.iter().map(|entry| &entry.expression)));
        linkage.printer(false).definitions(needed, &mut text);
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
    linkage.printer(false).definitions(copied, &mut text);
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
