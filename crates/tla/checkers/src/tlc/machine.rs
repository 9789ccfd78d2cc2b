//! Writes the module that holds a state machine, and its configuration.

use gainsay_tla_generate::literal::{int, untyped};
use gainsay_tla_generate::machine::{Machine, VARIABLES};
use gainsay_tla_generate::{Entry, Route, Way};
use gainsay_tla_syntax::{Definition, Expr, Name, Op, Printer};

use super::module::{CONFIGURATION, declaration, define, instance};
use super::opening::opening;
use crate::{Linkage, MODULE};

/// The definitions that a configuration may name. The claim is the last.
type Roots = Vec<(&'static str, Expr)>;

/// None unless the entry is a machine.
pub fn standalone(linkage: &Linkage, entry: &Entry, route: Route) -> Option<(String, String)> {
    entry.machine()?;
    let formula = [untyped(&entry.expression)];
    let machine = Machine::of(&formula[0])?;
    let printer = &linkage.printer(false, route.notation());
    let mut text = opening(linkage, MODULE, &linkage.called(&[entry]), &formula, &[]);
    let variables: Vec<Name> = entry.variables.iter().map(|held| held.name).collect();
    let (constants, others) = match route.has(Way::Constants) || route.has(Way::Instance) {
        true => machine.constants(),
        false => (Vec::new(), machine.definitions.clone()),
    };
    let (mut roots, settings) = roots(&machine, route);
    let names: Vec<Name> = constants.iter().map(|constant| constant.name).collect();
    let declarations = declaration("CONSTANTS", &names) + &declaration("VARIABLES", &variables);
    let body = |roots: &Roots| {
        let mut body = format!("{declarations}\n");
        define(printer, VARIABLES, &all(&variables), &mut body);
        printer.definitions(others.iter().copied(), &mut body);
        for (name, root) in roots {
            body += &format!("{name} == ");
            body.extend(route.has(Way::Labels).then_some("Entry2 :: "));
            printer.expression(root, &mut body);
            body += "\n";
        }
        body
    };
    let inner = format!("---- MODULE Inner1 ----\n{}====\n", body(&roots));
    let mut configuration = String::new();
    if route.has(Way::Instance) {
        text += &(inner + &instantiation(printer, &constants, &variables, &roots));
    } else if route.has(Way::Mapping) {
        let (claim, _) = roots.pop()?;
        text += &(inner + &body(&roots) + &mapping(&variables, claim));
    } else {
        for Definition { name, body, .. } in constants {
            define(printer, &format!("{name}_Value"), body, &mut text);
            configuration += &format!("CONSTANT {name} <- {name}_Value\n");
        }
        text += &body(&roots);
    }
    Some((text + "====\n", configuration + settings))
}

fn all(variables: &[Name]) -> Expr {
    Expr::apply(
        Op::TupleOf,
        Vec::from_iter(variables.iter().copied().map(Expr::name)),
    )
}

/// With the configuration that names them.
fn roots(machine: &Machine, route: Route) -> (Roots, &'static str) {
    let mut roots = vec![
        ("Init", machine.init.clone()),
        ("Next", machine.next.clone()),
    ];
    if let Some(invariant) = machine.invariant().filter(|_| !route.has(Way::Always)) {
        roots.push(("Inv", invariant.clone()));
        return (roots, CONFIGURATION);
    }
    roots.extend(
        machine
            .fairness
            .map(|fairness| ("Fairness", fairness.clone())),
    );
    let [init, next, fairness] = ["Init", "Next", "Fairness"].map(|name| Expr::name(name.into()));
    let named = Machine {
        init: &init,
        next: &next,
        fairness: machine.fairness.map(|_| &fairness),
        ..machine.clone()
    };
    roots.extend([
        ("Spec", named.specification()),
        ("Property", machine.claim.clone()),
    ]);
    (roots, "SPECIFICATION Spec\nPROPERTY Property\n")
}

/// The outer module's roots, which pass all the inner one's parameters as arguments.
fn instantiation(
    printer: &Printer,
    constants: &[&Definition],
    variables: &[Name],
    roots: &Roots,
) -> String {
    let names = constants.iter().map(|constant| constant.name);
    let names: Vec<Name> = names.chain(variables.iter().copied()).collect();
    let mut text = declaration("VARIABLES", variables) + &instance("Entry1", "Inner1", &names);
    let values = constants.iter().map(|constant| constant.body.clone());
    let arguments = values.chain(variables.iter().copied().map(Expr::name));
    let instance = Expr::call("Entry1".into(), Vec::from_iter(arguments));
    define(printer, VARIABLES, &all(variables), &mut text);
    for (name, root) in roots {
        // An old TLC says that it takes no specification from an instance with parameters.
        if *name == "Spec" {
            define(printer, name, root, &mut text);
            continue;
        }
        text += &format!("{name} == ");
        printer.expression(&instance, &mut text);
        text += &format!("!{name}\n");
    }
    text
}

/// The inner module's claim, under a refinement mapping that changes nothing.
fn mapping(variables: &[Name], claim: &str) -> String {
    let substitution = |name: &Name| {
        let alone = Expr::apply(Op::TupleOf, [Expr::name(*name)]);
        format!("{name} <- {}", Expr::apply(Op::Index, [alone, int(1)]))
    };
    let substitutions = Vec::from_iter(variables.iter().map(substitution)).join(", ");
    format!("Entry1 == INSTANCE Inner1 WITH {substitutions}\n{claim} == Entry1!{claim}\n")
}
