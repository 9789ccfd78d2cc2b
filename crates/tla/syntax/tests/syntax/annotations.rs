//! `@type` and `@typeAlias`, as Apalache finds them in comments.

use gainsay_tla_syntax::Unit;

use crate::module_of;

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn annotation(units: &str) -> Option<String> {
    let annotation = match module_of(units).unwrap().units.pop().unwrap() {
        Unit::Definition(_, definition) => definition.annotation,
        Unit::Constants(mut all) | Unit::Variables(mut all) => all.pop().unwrap().annotation,
        unit => panic!("{unit:?} takes no annotation"),
    }?;
    assert_eq!(annotation.text.len(), annotation.span.range().len());
    Some(words(&annotation.text))
}

#[test]
fn a_type_is_found_in_every_style_of_comment() {
    for units in [
        "\\* @type: Set(Int);\nx == 1",
        "(*@type:Set(Int);*) x == 1",
        "(* é\n * @type(\"Set(Int)\")\n *) x == 1",
        "\\* @type: // a remark\r\n\\*   Set(Int)\r\n\\* ;\r\nx == 1",
        "(* @type: Set(Int); *) LOCAL x == 1",
        "LOCAL (* @type: Set(Int); *) x == 1",
        "VARIABLES a, (* @type: Set(Int); *) b",
        "CONSTANT (* @typeAlias: a = Int; @type: Set(Int); *) c",
    ] {
        assert_eq!(annotation(units).as_deref(), Some("Set(Int)"), "{units}");
    }
}

#[test]
fn what_apalache_passes_over_is_no_annotation() {
    for units in [
        "(* me@type: Int; *) x == 1",
        "(* (* @type: Int; *) *) x == 1",
        "(* \\* @type: Int;\n *) x == 1",
        "(* @type: Int *) x == 1",
        "(* @type: Int; *) VARIABLE x",
    ] {
        assert_eq!(annotation(units), None, "{units}");
    }
}

#[test]
fn aliases_belong_to_the_module() {
    let read = module_of("(* @typeAlias: a = Int;\n @typeAlias: b = Set($a); *) x == 1").unwrap();
    let aliases = read.type_aliases.iter().map(|alias| alias.text.as_str());
    assert_eq!(aliases.collect::<Vec<_>>(), ["a = Int", "b = Set($a)"]);
}
