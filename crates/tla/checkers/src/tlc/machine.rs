//! Writes the module that holds a state machine, and its configuration.

use gainsay_tla_generate::literal::untyped;
use gainsay_tla_generate::machine::{Machine, VARIABLES};
use gainsay_tla_generate::{Entry, Route, Way};
use gainsay_tla_syntax::{Definition, Expr, Name, Printer};

use super::module::{CONFIGURATION, declaration, define, instance};
use super::opening::opening;
use crate::{Linkage, MODULE};

/// None unless the entry is a machine.
pub fn standalone(linkage: &Linkage, entry: &Entry, route: Route) -> Option<(String, String)> {
    entry.machine()?;
    let formula = [untyped(&entry.expression)];
    let (machine, printer) = (
        Machine::of(&formula[0])?,
        &linkage.printer(false, route.notation()),
    );
    let mut text = opening(linkage, MODULE, &linkage.called(&[entry]), &formula);
    let variables: Vec<Name> = entry.variables.iter().map(|held| held.name).collect();
    let (constants, others) = match route.has(Way::Constants) || route.has(Way::Instance) {
        true => machine.constants(),
        false => (Vec::new(), machine.definitions.clone()),
    };
    let mut configuration = String::new();
    let names: Vec<Name> = constants.iter().map(|constant| constant.name).collect();
    let mut body = declaration("CONSTANTS", &names) + &declaration("VARIABLES", &variables) + "\n";
    printer.definitions(others, &mut body);
    define(printer, "Init", machine.init, &mut body);
    define(printer, "Next", machine.next, &mut body);
    if route.has(Way::Instance) {
        text += &format!("---- MODULE Inner1 ----\n{body}====\n");
        text += &instantiation(printer, &constants, &variables);
    } else {
        for Definition { name, body, .. } in constants {
            define(printer, &format!("{name}_Value"), body, &mut text);
            configuration += &format!("CONSTANT {name} <- {name}_Value\n");
        }
        text += &body;
    }
    if let Some(invariant) = machine.invariant().filter(|_| !route.has(Way::Always)) {
        define(printer, "Inv", invariant, &mut text);
        configuration += CONFIGURATION;
    } else {
        let all = Vec::from_iter(variables.iter().map(Name::as_str)).join(", ");
        text += &format!("{VARIABLES} == <<{all}>>\nSpec == Init /\\ [][Next]_{VARIABLES}");
        if machine.invariant().is_none() {
            text += &format!(" /\\ WF_{VARIABLES}(Next)");
        }
        text += "\n";
        define(printer, "Property", machine.claim, &mut text);
        configuration += "SPECIFICATION Spec\nPROPERTY Property\n";
    }
    Some((text + "====\n", configuration))
}

/// The outer module's `Init` and `Next`, which pass all the inner one's parameters as arguments.
fn instantiation(printer: &Printer, constants: &[&Definition], variables: &[Name]) -> String {
    let names = constants.iter().map(|constant| constant.name);
    let names: Vec<Name> = names.chain(variables.iter().copied()).collect();
    let mut text = declaration("VARIABLES", variables) + &instance("Entry1", "Inner1", &names);
    let values = constants.iter().map(|constant| constant.body.clone());
    let arguments = values.chain(variables.iter().copied().map(Expr::name));
    let instance = Expr::call("Entry1".into(), Vec::from_iter(arguments));
    for name in ["Init", "Next"] {
        text += &format!("{name} == ");
        printer.expression(&instance, &mut text);
        text += &format!("!{name}\n");
    }
    text
}
