//! The names that patterns give to operators: those of Apalache's IR, and FuzzTLA's mangled ones.

use gainsay_tla_syntax::{Binder, Name, Op};

pub const APPLICATION: &str = "OPER_APP";

/// The IR's operators that are neither a row of the operator table nor a bounded binder. Entries
/// hold only the first six, but a signature file may name any.
const OTHER_OPERATORS: [&str; 26] = [
    APPLICATION,
    "CASE",
    "CASE_OTHER",
    "EXCEPT",
    "RECORD",
    "RECORD_SET",
    "CHOOSE2",
    "EXISTS2",
    "FORALL2",
    "FUN_REC_CTOR",
    "FUN_REC_REF",
    "LABEL",
    "REAL_DIV",
    "TEMPORAL_EXISTS",
    "TEMPORAL_FORALL",
    "Apalache!<:",
    "Apalache!Distinct",
    "Apalache!FunAsSeq",
    "Apalache!SelectInFun",
    "Apalache!SelectInSet",
    "Apalache!StoreInSet",
    "Apalache!UnconstrainArray",
    "Apalache!storeNotInFun",
    "Apalache!storeNotInSet",
    "ApalacheInternal!__ApalacheSeqCapacity",
    "ApalacheInternal!__NotSupportedByModelChecker",
];

const BINDERS: [Binder; 6] = [
    Binder::Forall,
    Binder::Exists,
    Binder::Choose,
    Binder::Filter,
    Binder::Map,
    Binder::Function,
];

/// Whether the IR has `op` as a value, which a pattern writes as TLA+ does.
pub fn is_constant(op: Op) -> bool {
    matches!(op, Op::Booleans | Op::Strings | Op::Naturals | Op::Integers)
}

/// An operator that the IR lacks is named as the IR names the others of its module.
pub fn of_operator(op: Op) -> Name {
    match op.ir_name() {
        Some(name) => Name::from(name),
        None => Name::from(&format!("{}!{}", <&str>::from(op.origin()), op.name())),
    }
}

/// All that may stand first in a list.
pub fn operators() -> impl Iterator<Item = &'static str> {
    let table = Op::ALL.iter().filter(|op| !is_constant(**op));
    table
        .map(|op| of_operator(*op).as_str())
        .chain(BINDERS.into_iter().filter_map(Binder::ir_name))
        .chain(OTHER_OPERATORS)
}

/// `Module!Operator`, if `word` is `Custom<hex of module>N<hex of operator>`.
pub fn demangled(word: &str) -> Option<Name> {
    let (module, operator) = word.strip_prefix("Custom")?.split_once('N')?;
    let text = |digits| String::from_utf8(hex::decode(digits).ok()?).ok();
    Some(Name::from(&format!(
        "{}!{}",
        text(module)?,
        text(operator)?
    )))
}
