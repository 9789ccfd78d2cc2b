//! Inference on small modules.

use gainsay_tla_semantics::types::{expand_aliases, infer, infer_reachable};
use gainsay_tla_syntax::{Name, Printer};

use crate::load;

fn outcome(body: &str) -> Vec<String> {
    let (spec, sources) = load::body(body);
    match infer(&spec) {
        Ok(typing) => {
            let last = spec.definitions.last().unwrap().name;
            let mut lines = vec![typing.of(last).unwrap().to_string()];
            lines.extend(load::lines(&typing.warnings, &sources));
            lines
        }
        Err(errors) => load::lines(&errors, &sources),
    }
}

#[test]
fn each_case_has_its_outcome() {
    for case in include_str!("cases.txt").trim_end().split("\n\n") {
        let mut parts = case.split("\n==> ");
        let body = parts.next().unwrap();
        assert_eq!(outcome(body), parts.collect::<Vec<_>>(), "for\n{body}");
    }
}

#[test]
fn a_type_of_exponential_size_is_refused() {
    let double = |level: u32| format!("D{}(x) == D{level}(D{level}(x))\n", level + 1);
    let doublings: String = (0..40).map(double).collect();
    let lines = outcome(&format!("D0(x) == [a |-> x, b |-> x]\n{doublings}"));
    assert!(matches!(&lines[..], [only] if only.contains("more than 100000 parts")));
}

#[test]
fn what_is_not_reached_need_not_have_a_type() {
    let (spec, _) = load::body("VARIABLE x\nBad == x + TRUE\nOne == 1\nGood == One");
    let typing = infer_reachable(&spec, [Name::from("Good")]).unwrap();
    assert_eq!(typing.of("One".into()).unwrap().to_string(), "() => Int");
    assert_eq!(typing.of("Bad".into()), None);
}

#[test]
fn expanded_annotations_mention_no_alias() {
    let (mut spec, _) = load::body(
        "(* @typeAlias: id = Int; @type: Set($id); *) F == LET (* @type: $id; *) k == 1 IN {k}",
    );
    expand_aliases(&mut spec).unwrap();
    let mut text = String::new();
    let printer = Printer {
        notation: Default::default(),
        annotations: true,
        ..Printer::default()
    };
    printer.definitions(spec.definition("F".into()), &mut text);
    assert!(text.contains("@type: Set(Int);") && text.contains("@type: Int;"));
}
