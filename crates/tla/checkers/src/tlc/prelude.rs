//! Apalache's operators for TLC, whose jars have none. A generated module copies those it uses,
//! so that it needs no file beside it.

use std::sync::LazyLock;

use gainsay_base::Sources;
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Name, Origin, Unit, parse_module};

/// For libraries whose own modules extend these.
pub const MODULES: [(&str, &str); 2] = [
    ("Variants.tla", include_str!("../../modules/Variants.tla")),
    ("Apalache.tla", include_str!("../../modules/Apalache.tla")),
];

/// The one standard module that the definitions use beside `Integers`.
pub const EXTENDED: Origin = Origin::Sequences;

static DEFINITIONS: LazyLock<Vec<Definition>> = LazyLock::new(|| {
    let mut sources = Sources::default();
    let units = MODULES.iter().flat_map(|(name, text)| {
        let source = sources.add(*name, text);
        parse_module(&sources, source)
            .expect("the built-in modules parse")
            .units
    });
    let definition = |unit| match unit {
        Unit::Definition(_, definition) => Some(definition),
        _ => None,
    };
    units.filter_map(definition).collect()
});

pub fn names() -> impl Iterator<Item = Name> {
    DEFINITIONS.iter().map(|definition| definition.name)
}

/// The definitions that the expressions need, each after those that it calls.
pub fn needed_by<'a>(expressions: impl Iterator<Item = &'a Expr>) -> Vec<&'static Definition> {
    let mut is_needed = vec![false; DEFINITIONS.len()];
    let mark = |expr: &Expr, is_needed: &mut [bool]| {
        expr.walk(&mut |expr| {
            let name = match &expr.kind {
                ExprKind::Apply(op, _) => op.name(),
                ExprKind::Call(name, _) => name.as_str(),
                _ => return,
            };
            if let Some(index) = DEFINITIONS
                .iter()
                .position(|definition| definition.name == name)
            {
                is_needed[index] = true;
            }
        });
    };
    expressions.for_each(|expr| mark(expr, &mut is_needed));
    for index in (0..DEFINITIONS.len()).rev() {
        if is_needed[index] {
            mark(&DEFINITIONS[index].body, &mut is_needed);
        }
    }
    DEFINITIONS
        .iter()
        .zip(is_needed)
        .filter_map(|(definition, is)| is.then_some(definition))
        .collect()
}
