//! The built-in modules: the runnable part of F*'s standard library, written in F*.

use gainsay_fstar_syntax::suffix_of;

use crate::modules::{ModuleFiles, SourceFile};
use crate::program::{GlobalId, Program};

/// Effects and Pulse computation types, none of which can be run.
#[rustfmt::skip]
pub(crate) const EFFECTS: &[&str] = &[
    "ML", "All", "ALL", "Div", "DIV", "Dv", "Ex", "Exn", "EXN", "ST", "St", "STATE", "State",
    "Stack", "StackInline", "Heap", "HST", "Inline", "STL", "Tac", "TAC", "TacH", "TacF", "PURE",
    "GHOST", "Steel", "SteelT", "stt", "stt_ghost", "stt_atomic", "Nd", "Ndet", "NDET", "EXT",
];

/// Modules that hold only proofs, tactics or notation.
#[rustfmt::skip]
const EMPTY: &[&str] = &[
    "Mul", "Classical", "Classical.Sugar", "Calc", "Squash", "Tactics", "Tactics.V1", "Tactics.V2",
    "FiniteSet.Ambient", "FiniteMap.Ambient", "Attributes",
];

/// Each constructor of a type that F* keeps abstract, and the function that users write for it.
#[rustfmt::skip]
const BUILDERS: &[(&str, &str)] = &[
    ("MkSeq", "seq_of_list"), ("Hidden", "hide"), ("Mk", "uint_to_t"), ("Mk", "int_to_t"),
    ("Members", "as_set"), ("Excluded", "as_set"), ("Complement", "complement"),
    ("Everywhere", "const"), ("Updated", "upd"), ("Restricted", "restrict"),
    ("Nothing", "emptyset"), ("Nothing", "emptymap"), ("Inserted", "insert"),
    ("Bits", "int2bv"), ("Literal", "literal"), ("Those", "comprehend"), ("Those", "intension"),
];

/// The types whose `==` is their module's `equal`.
#[rustfmt::skip]
pub(crate) const EXTENSIONAL: &[(&str, &str)] = &[
    ("FStar.Set", "set"), ("FStar.Map", "t"), ("FStar.FiniteSet", "set"), ("FStar.FiniteMap", "map"),
];

const WIDTHS: [u32; 5] = [8, 16, 32, 64, 128];

pub(crate) fn module(name: &str) -> Option<ModuleFiles> {
    let text = match name {
        "Prims" => prims(),
        _ => text_of(name.strip_prefix("FStar.")?)?,
    };
    let path = format!("<built-in {name}>");
    Some(ModuleFiles {
        interface: None,
        implementation: Some(SourceFile { path, text }),
    })
}

fn text_of(name: &str) -> Option<String> {
    let text = match name {
        "BitVector" => include_str!("BitVector.fst"),
        "BV" => include_str!("BV.fst"),
        "Bytes" => include_str!("Bytes.fst"),
        "Char" => include_str!("Char.fst"),
        "Constructive" => include_str!("Constructive.fst"),
        "Endianness" => include_str!("Endianness.fst"),
        "Fin" => include_str!("Fin.fst"),
        "FiniteMap.Base" => include_str!("FiniteMap.fst"),
        "FiniteSet.Base" => include_str!("FiniteSet.fst"),
        "FunctionalExtensionality" => include_str!("FunctionalExtensionality.fst"),
        "Ghost" => include_str!("Ghost.fst"),
        "GSet" => concat!(include_str!("GSet.fst"), include_str!("Comprehension.fst")),
        "Int" => include_str!("Int.fst"),
        "List.Pure.Base" => include_str!("ListPure.fst"),
        "List.Tot.Base" => include_str!("List.fst"),
        "Map" => include_str!("Map.fst"),
        "Math.Euclid" => include_str!("MathEuclid.fst"),
        "Math.Lemmas" => include_str!("MathLemmas.fst"),
        "Math.Lib" => include_str!("MathLib.fst"),
        "Option" => include_str!("Option.fst"),
        "Order" => include_str!("Order.fst"),
        "OrdMap" => include_str!("OrdMap.fst"),
        "OrdSet" => include_str!("OrdSet.fst"),
        "PartialMap" => include_str!("PartialMap.fst"),
        "Preorder" => include_str!("Preorder.fst"),
        "Seq.Base" => include_str!("Seq.fst"),
        "Set" => include_str!("Set.fst"),
        "String" => include_str!("String.fst"),
        "TSet" => concat!(include_str!("TSet.fst"), include_str!("Comprehension.fst")),
        "UInt" => include_str!("UInt.fst"),
        "List.Tot" | "List.Tot.Properties" => "include FStar.List.Tot.Base",
        "List" | "List.Pure" | "List.Pure.Properties" => "include FStar.List.Pure.Base",
        "Seq" | "Seq.Properties" => "include FStar.Seq.Base",
        "StrongExcludedMiddle" | "IndefiniteDescription" => include_str!("Choice.fst"),
        "Tactics.Typeclasses" => "let solve (#a:Type) (#found:a) : a = found",
        "Int.Cast.Full" => include_str!("CastFull.fst"),
        "Int.Cast" => return Some(casts()),
        _ if EMPTY.contains(&name) => "",
        "UInt8" => return Some(machine_integer(name)? + "type byte = t"),
        "UInt128" => return Some(machine_integer(name)? + include_str!("UInt128.fst")),
        _ => return machine_integer(name),
    };
    Some(text.into())
}

fn machine_integer(name: &str) -> Option<String> {
    let digits = name.trim_start_matches(char::is_alphabetic);
    let known = WIDTHS.iter().any(|width| width.to_string() == digits);
    let opening = match name.strip_suffix(digits)? {
        "SizeT" if digits.is_empty() => include_str!("SizeT.fst"),
        "UInt" if known => include_str!("UIntN.fst"),
        "Int" if known => include_str!("IntN.fst"),
        _ => return None,
    };
    Some(opening.replace("WIDTH", digits) + include_str!("MachineInteger.fst"))
}

impl Program {
    /// What users write for a constructor. It is the constructor itself unless that is hidden.
    pub fn builder(&self, constructor: GlobalId) -> GlobalId {
        let global = &self[constructor];
        let mut rows = BUILDERS
            .iter()
            .filter(|row| global.name == row.0 && self.module(global.module).built_in);
        rows.find_map(|row| self.find(global.module, row.1))
            .unwrap_or(constructor)
    }

    /// What follows the digits in a literal, if this is the constructor of a machine integer.
    pub fn literal_suffix(&self, constructor: GlobalId) -> Option<&'static str> {
        suffix_of(&self.module(self[constructor].module).name)
    }
}

fn prims() -> String {
    let mut text = String::from("assume type bool\n");
    for count in 2..=8 {
        let each = |part: fn(u32) -> String| (1..=count).map(part).collect::<String>();
        let (parameters, fields) = (
            each(|at| format!(" 'a{at}")),
            each(|at| format!("_{at}:'a{at} -> ")),
        );
        text += &format!(
            "type tuple{count}{parameters} = | Mktuple{count} : {fields}tuple{count}{parameters}\n"
        );
    }
    text + include_str!("Prims.fst")
}

/// Every cast keeps the low bits.
fn casts() -> String {
    let kinds = [("uint", "UInt"), ("int", "Int")];
    let types = || {
        kinds
            .iter()
            .flat_map(|kind| WIDTHS[..4].iter().map(move |width| (kind, width)))
    };
    let mut text = String::new();
    for ((from, source), from_width) in types() {
        for ((to, target), width) in types() {
            let (source, module) = (
                format!("FStar.{source}{from_width}"),
                format!("FStar.{target}"),
            );
            text += &format!(
                "let {from}{from_width}_to_{to}{width} (x:{source}.t) : {module}{width}.t =\n  \
                 {module}{width}.{to}_to_t ({module}.to_{to}_t {width} ({source}.v x))\n"
            );
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::program::Definition;
    use crate::{Loader, ModuleFiles, ModuleFinder};

    struct NoFiles;

    impl ModuleFinder for NoFiles {
        fn find(&self, _: &str) -> Result<Option<ModuleFiles>, String> {
            Ok(None)
        }
    }

    #[test]
    fn every_built_in_definition_is_understood() {
        let mut loader = Loader::new(&NoFiles);
        let names = "List Seq UInt128 Int128 SizeT Int.Cast.Full Math.Lib Math.Lemmas OrdSet Ghost Option String Map Order \
             Preorder Fin BitVector Endianness Constructive FunctionalExtensionality StrongExcludedMiddle Tactics.Typeclasses \
             BV Bytes FiniteMap.Base GSet TSet Math.Euclid OrdMap PartialMap";
        for name in names.split(' ') {
            assert!(loader.module_named(&format!("FStar.{name}")).is_some());
        }
        let program = loader.finish();
        let problems = program
            .all()
            .filter_map(|id| match &program[id].definition {
                Definition::Opaque(problem) | Definition::Unusable { problem, .. } => {
                    Some(problem.render(&program.sources))
                }
                _ => None,
            });
        assert_eq!(problems.collect::<Vec<_>>().join("\n"), "");
    }
}
