//! Writes the modules that hold expressions: one for a whole run of TLC, or a batch for a worker.

use std::collections::BTreeSet;

use gainsay_tla_generate::literal::{equal, prime, untyped};
use gainsay_tla_generate::sites::outer_definitions;
use gainsay_tla_generate::{Entry, Export, Route, Way};
use gainsay_tla_semantics::Value;
use gainsay_tla_syntax::{Expr, Name, Op, Origin, Printer};

use super::opening::{TAG_FIRST, opening, parenthesised};
use crate::{Linkage, MODULE};

pub const CONFIGURATION: &str = "INIT Init\nNEXT Next\nINVARIANT Inv\n";
pub const BATCH_CONFIGURATION: &str = "INIT Init\nNEXT Entries\n";

/// A function is written with `:>` and `@@`.
const FOR_VALUES: &[Origin] = &[Origin::Tlc];

/// What an entry needs before the module's variables and after them, and the expression for it.
struct Wrapped {
    inner_module: String,
    definition: String,
    expression: Expr,
}

/// Gives the expression a definition or a module of its own, if its route asks for one.
fn wrapped(
    printer: &Printer,
    entry: &Entry,
    route: Route,
    expression: Expr,
    name: &str,
) -> Wrapped {
    let (mut inner_module, mut definition) = (String::new(), String::new());
    let expression = if route.has(Way::Instance) {
        let (definitions, body) = outer_definitions(&expression);
        let names: Vec<Name> = entry.variables.iter().map(|held| held.name).collect();
        inner_module = format!(
            "---- MODULE {name}_Module ----\n{}",
            declaration("VARIABLES", &names)
        );
        printer.definitions(definitions, &mut inner_module);
        define(printer, "Expression", body, &mut inner_module);
        inner_module += "====\n";
        definition = instance(name, &format!("{name}_Module"), &names);
        let arguments = parenthesised(names.iter().map(Name::to_string));
        Expr::name(Name::from(&format!("{name}{arguments}!Expression")))
    } else if route.has(Way::Definition) {
        define(printer, name, &expression, &mut definition);
        Expr::name(name.into())
    } else {
        expression
    };
    Wrapped {
        inner_module,
        definition,
        expression,
    }
}

/// Adds the line `name == expression`.
pub fn define(printer: &Printer, name: &str, expression: &Expr, text: &mut String) {
    *text += &format!("{name} == ");
    printer.expression(expression, text);
    *text += "\n";
}

/// A line that declares the names, unless there are none.
pub fn declaration(keyword: &str, names: &[Name]) -> String {
    let names: Vec<&str> = names.iter().map(Name::as_str).collect();
    match names.is_empty() {
        true => String::new(),
        false => format!("{keyword} {}\n", names.join(", ")),
    }
}

/// A line that instantiates a module, with a parameter for each of these names of its.
pub fn instance(name: &str, module: &str, substituted: &[Name]) -> String {
    let parameter = |position: usize| format!("CustomP{}", position + 1);
    let parameters = parenthesised((0..substituted.len()).map(parameter));
    let mut text = format!("{name}{parameters} == INSTANCE {module}");
    for (position, own) in substituted.iter().enumerate() {
        let before = if position == 0 { " WITH" } else { "," };
        text += &format!("{before} {own} <- {}", parameter(position));
    }
    text + "\n"
}

fn result() -> Expr {
    Expr::name("result".into())
}

/// What `result` should be. For an entry that must fail, any value will do.
fn right_value(entry: &Entry) -> Value {
    entry.expected.value().cloned().unwrap_or(Value::Bool(true))
}

/// The step that keeps the variables and computes the expression into `result`.
fn step(entry: &Entry, expression: Expr, is_primed: bool) -> Expr {
    let kept = entry.variables.iter().map(|held| Expr::name(held.name));
    let mut conjuncts: Vec<Expr> = kept
        .map(|name| Expr::apply(Op::Unchanged, [name]))
        .collect();
    let expression = if is_primed {
        prime(expression)
    } else {
        expression
    };
    conjuncts.push(equal(prime(result()), expression));
    Expr::apply(Op::And, conjuncts)
}

/// That a step can compute the expression, and give it this value.
fn enabled(entry: &Entry, expression: Expr, value: Expr) -> Expr {
    let is_right = equal(prime(result()), value);
    let action = Expr::apply(Op::And, [step(entry, expression, false), is_right]);
    Expr::apply(Op::Enabled, [action])
}

/// A module with one state, whose `Inv` holds if TLC is right, and its configuration.
pub fn standalone(linkage: &Linkage, entry: &Entry, route: Route) -> (String, String) {
    let printer = &linkage.printer(false, route.notation());
    let expression = [untyped(&entry.expression)];
    let mut text = opening(
        linkage,
        MODULE,
        &linkage.called(&[entry]),
        &expression,
        FOR_VALUES,
    );
    let [expression] = expression;
    let wrapped = wrapped(printer, entry, route, expression, "Entry1");
    let mut names: Vec<Name> = entry.variables.iter().map(|held| held.name).collect();
    names.push("result".into());
    text +=
        &(wrapped.inner_module + &declaration("VARIABLES", &names) + "\n" + &wrapped.definition);

    let (expression, right) = (wrapped.expression, || right_value(entry).to_expr());
    let all = Expr::apply(
        Op::TupleOf,
        Vec::from_iter(names.into_iter().map(Expr::name)),
    );
    let (mut first, mut next) = (right(), Expr::apply(Op::Unchanged, [all]));
    let (mut invariant, mut configuration) = (equal(result(), right()), CONFIGURATION.to_owned());
    match route.place() {
        Some(Way::Assumption) => {
            text += "ASSUME ";
            printer.expression(&equal(expression, right()), &mut text);
            text += "\n";
        }
        Some(place @ (Way::Next | Way::Primed)) => {
            next = step(entry, expression, place == Way::Primed)
        }
        Some(Way::Invariant) => invariant = equal(expression, result()),
        Some(Way::Enabled) => invariant = enabled(entry, expression, result()),
        Some(place @ (Way::Always | Way::Eventually)) => {
            let op = if place == Way::Always {
                Op::Always
            } else {
                Op::Eventually
            };
            let property = Expr::apply(op, [equal(expression, result())]);
            define(printer, "Property", &property, &mut text);
            configuration += "PROPERTY Property\n";
        }
        _ => first = expression,
    }
    text += "Init ==\n";
    for variable in &entry.variables {
        text += &format!("  /\\ {} = ({})\n", variable.name, variable.value);
    }
    text += "  /\\ ";
    printer.expression(&equal(result(), first), &mut text);
    text += "\n";
    define(printer, "Next", &next, &mut text);
    define(printer, "Inv", &invariant, &mut text);
    (text + "====\n", configuration)
}

/// A module like those of `standalone`, whose `Inv` says that a pair's two definitions agree on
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

/// Whether a worker can answer the entry among others, without a run of its own.
pub fn fits_a_batch(entry: &Entry) -> bool {
    let needs_run = matches!(
        entry.route.place(),
        Some(Way::Assumption | Way::Init | Way::Always | Way::Eventually)
    );
    !needs_run && !entry.route.has(Way::Run) && entry.expected.behaviour().is_none()
}

/// A module in the form that `TlcWorker.java` describes, with each entry by the route beside it.
pub fn batch(linkage: &Linkage, exports: &[&Export], entries: &[(&Entry, Route)]) -> String {
    let expressions = Vec::from_iter(entries.iter().map(|(entry, _)| untyped(&entry.expression)));
    let mut text = opening(linkage, "Batch", exports, &expressions, FOR_VALUES);
    let (mut definitions, mut rows) = (String::new(), String::new());
    for (number, (&(entry, route), expression)) in entries.iter().zip(expressions).enumerate() {
        let printer = &linkage.printer(false, route.notation());
        let wrapped = wrapped(printer, entry, route, expression, &format!("Entry{number}"));
        text += &wrapped.inner_module;
        definitions += &wrapped.definition;
        let (mut expression, mut right) = (wrapped.expression, right_value(entry));
        match route.place() {
            Some(place @ (Way::Next | Way::Primed)) => {
                expression = step(entry, expression, place == Way::Primed);
            }
            Some(place @ (Way::Invariant | Way::Enabled)) => {
                let value = std::mem::replace(&mut right, Value::Bool(true)).to_expr();
                expression = match place {
                    Way::Enabled => enabled(entry, expression, value),
                    _ => equal(expression, value),
                };
            }
            _ => {}
        }
        rows += ",\n<<";
        printer.expression(&expression, &mut rows);
        rows += &format!(", {right}");
        for variable in &entry.variables {
            rows += &format!(", {}, {}", variable.name, variable.value);
        }
        rows += " >>";
    }
    let variables = entries.iter().flat_map(|(entry, _)| &entry.variables);
    let mut names: BTreeSet<Name> = variables.map(|variable| variable.name).collect();
    names.insert("result".into());
    text += &declaration("VARIABLES", &Vec::from_iter(names));
    text + &definitions + "Init == result = 0\nEntries == <<result" + &rows + " >>\n====\n"
}
