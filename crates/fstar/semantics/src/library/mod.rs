//! The built-in modules: the runnable part of F*'s standard library, written in F*.

use crate::modules::{ModuleFiles, SourceFile};

/// Effects and Pulse computation types, none of which can be run.
#[rustfmt::skip]
pub(crate) const EFFECTS: &[&str] = &[
    "ML", "All", "ALL", "Div", "DIV", "Dv", "Ex", "Exn", "EXN", "ST", "St", "STATE", "State",
    "Stack", "StackInline", "Heap", "HST", "Inline", "STL", "Tac", "TAC", "TacH", "TacF", "PURE",
    "GHOST", "Steel", "SteelT", "stt", "stt_ghost", "stt_atomic",
];

pub(crate) fn module(name: &str) -> Option<ModuleFiles> {
    let text = match name {
        "Prims" => prims(),
        "FStar.List.Tot.Base" => include_str!("List.fst").into(),
        "FStar.Seq.Base" => include_str!("Seq.fst").into(),
        "FStar.UInt" => include_str!("UInt.fst").into(),
        "FStar.Math.Lib" => include_str!("MathLib.fst").into(),
        "FStar.Math.Lemmas" => include_str!("MathLemmas.fst").into(),
        "FStar.OrdSet" => include_str!("OrdSet.fst").into(),
        "FStar.Ghost" => include_str!("Ghost.fst").into(),
        "FStar.Option" => include_str!("Option.fst").into(),
        "FStar.String" => include_str!("String.fst").into(),
        "FStar.Char" => "type char = Prims.char\nassume val int_of_char : char -> nat\nassume val char_of_int : nat -> char".into(),
        "FStar.Int.Cast" => casts(),
        "FStar.List" | "FStar.List.Tot" | "FStar.List.Tot.Properties" | "FStar.List.Pure" => "include FStar.List.Tot.Base".into(),
        "FStar.Seq" | "FStar.Seq.Properties" => "include FStar.Seq.Base".into(),
        "FStar.Mul" | "FStar.Classical" | "FStar.Calc" | "FStar.Squash" | "FStar.Tactics" | "FStar.Tactics.V2" => String::new(),
        _ => {
            let width = WIDTHS.into_iter().find(|width| name == format!("FStar.UInt{width}"))?;
            include_str!("MachineInteger.fst").replace("WIDTH", &width.to_string())
        }
    };
    let implementation = Some(SourceFile {
        path: format!("<built-in {name}>"),
        text,
    });
    Some(ModuleFiles {
        interface: None,
        implementation,
    })
}

const WIDTHS: [u32; 5] = [8, 16, 32, 64, 128];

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

fn casts() -> String {
    let mut text = String::new();
    for (from, to) in WIDTHS[..4]
        .iter()
        .flat_map(|from| WIDTHS[..4].iter().map(move |to| (from, to)))
    {
        let (source, target) = (format!("FStar.UInt{from}"), format!("FStar.UInt{to}"));
        text += &format!(
            "let uint{from}_to_uint{to} (x:{source}.t) : {target}.t = {target}.uint_to_t ({source}.v x % pow2 {to})\n"
        );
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
        let names =
            "List Seq UInt128 Int.Cast Math.Lib Math.Lemmas OrdSet Ghost Option String Char";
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
