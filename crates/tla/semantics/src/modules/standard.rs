//! The modules that are built in: rows of the operator table, and TLA+ text for the rest.

use gainsay_tla_syntax::{Name, Op, Origin, Symbol};

pub(super) const PRELUDE: &str = "---- MODULE Prelude ----
EXTENDS Integers, Sequences, FiniteSets, Bags, TLC, Apalache, Variants
====";

pub(super) struct StandardModule {
    pub name: &'static str,
    /// The operators that it has beside those of its text.
    pub origin: Option<Origin>,
    pub text: &'static str,
}

macro_rules! standard {
    ($name:literal, $origin:expr) => {
        StandardModule {
            name: $name,
            origin: $origin,
            text: include_str!(concat!("standard/", $name, ".tla")),
        }
    };
    ($name:literal, $origin:expr, $units:literal) => {
        StandardModule {
            name: $name,
            origin: $origin,
            text: concat!("---- MODULE ", $name, " ---- ", $units, " ===="),
        }
    };
}

const MODULES: &[StandardModule] = &[
    standard!("Naturals", Some(Origin::Naturals), ""),
    standard!("Integers", Some(Origin::Integers), "EXTENDS Naturals"),
    standard!("Sequences", Some(Origin::Sequences), ""),
    standard!("FiniteSets", Some(Origin::FiniteSets), ""),
    standard!("TLC", Some(Origin::Tlc), ""),
    standard!("Apalache", Some(Origin::Apalache)),
    standard!("Variants", Some(Origin::Variants)),
    standard!("Bags", None),
    standard!("Json", None),
    standard!("Randomization", None),
    standard!("Reals", None),
    standard!("RealTime", None),
    standard!("TLCExt", None),
    standard!("Toolbox", None),
];

impl StandardModule {
    pub fn named(name: Name) -> Option<&'static StandardModule> {
        MODULES.iter().find(|module| module.name == name.as_str())
    }

    /// The checkers put their own code in place of these, whatever a file of that name says.
    pub fn outranks_files(&self) -> bool {
        self.origin.is_some() || self.name == "Bags"
    }
}

/// The module that has a built-in operator of this name.
pub(super) fn module_with(name: Name) -> Option<&'static str> {
    let origin = Op::ALL.iter().find(|op| name == op.name())?.origin();
    let module = MODULES.iter().find(|module| module.origin == Some(origin));
    module.map(|module| module.name)
}

/// The operators of `origin` that are called by a name or a symbol.
pub(super) fn operators(origin: Origin) -> impl Iterator<Item = Op> {
    let is_called = move |op: &Op| {
        let has_own_syntax = origin == Origin::Language && Symbol::of(*op).is_none();
        op.origin() == origin && (!has_own_syntax || matches!(op, Op::Booleans | Op::Strings))
    };
    Op::ALL.iter().copied().filter(is_called)
}

/// The arity of each parameter of an operator that is called by a name or a symbol.
pub(super) fn arities(op: Op) -> Vec<usize> {
    if let Some(symbol) = Symbol::of(op) {
        return vec![0; symbol.arity()];
    }
    match op {
        Op::VariantTag => vec![0],
        Op::Variant | Op::VariantFilter | Op::VariantGetUnsafe => vec![0; 2],
        Op::VariantGetOrElse => vec![0; 3],
        _ => parameter_types(op.signature().unwrap_or_default())
            .into_iter()
            .map(|parameter| parameter_types(parameter).len())
            .collect(),
    }
}

/// The `a` and the `b` of a signature `(a, b) => c`.
fn parameter_types(signature: &str) -> Vec<&str> {
    let mut types = Vec::new();
    let (mut depth, mut start) = (0, 1);
    if !signature.starts_with('(') {
        return types;
    }
    for (position, character) in signature.char_indices() {
        depth += i32::from(character == '(') - i32::from(character == ')');
        if depth == 0 || depth == 1 && character == ',' {
            types.push(signature[start..position].trim());
            start = position + 1;
        }
        if depth == 0 {
            break;
        }
    }
    types
}
