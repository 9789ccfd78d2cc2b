//! Questions about random sets that are too large to be listed unasked, against the same questions
//! about their lists.

use gainsay_base::Random;

use crate::session::Session;

fn integers(random: &mut Random, depth: u32) -> String {
    const LEAVES: [&str; 8] = [
        "{}", "{1}", "{0, 2}", "1..3", "1..11", "0..11", "1..1100", "2..1200",
    ];
    if depth == 0 || random.below(2) == 0 {
        return random.pick(&LEAVES).unwrap().to_string();
    }
    combined(random, depth, integers)
}

fn sets(random: &mut Random, depth: u32) -> String {
    const LEAVES: [&str; 6] = [
        "{}",
        "{{}, {0}}",
        "SUBSET {1, 2}",
        "SUBSET (1..11)",
        "SUBSET (0..10)",
        "SUBSET (0..11)",
    ];
    if depth == 0 || random.below(2) == 0 {
        return random.pick(&LEAVES).unwrap().to_string();
    }
    combined(random, depth, sets)
}

fn pairs(random: &mut Random, depth: u32) -> String {
    const FACTORS: [&str; 5] = ["{}", "{1}", "1..33", "1..40", "0..35"];
    match random.below(if depth == 0 { 3 } else { 6 }) {
        0 => format!("[1..2 -> {}]", random.pick(&FACTORS).unwrap()),
        1 | 2 => format!(
            "({}) \\X ({})",
            random.pick(&FACTORS).unwrap(),
            random.pick(&FACTORS).unwrap()
        ),
        _ => combined(random, depth, pairs),
    }
}

fn combined(random: &mut Random, depth: u32, operand: fn(&mut Random, u32) -> String) -> String {
    let (left, right) = (operand(random, depth - 1), operand(random, depth - 1));
    format!(
        "({left}) {} ({right})",
        random.pick(&["\\cup", "\\cap", "\\"]).unwrap()
    )
}

#[test]
fn a_symbolic_set_behaves_as_its_list_does() {
    let session = Session::of(include_str!("cases/Cases.tla"));
    let mut random = Random::new(2, 0);
    let questions =
        "<<Cardinality(A), A \\subseteq B, A = B, Cardinality(A \\ B), A \\cap B = {}>>";
    let by_members = "<<Cardinality({<<x>> : x \\in a}), \\A x \\in a : x \\in B,
        {<<x>> : x \\in a} = {<<x>> : x \\in b}, Cardinality({x \\in a : x \\notin B}),
        \\A x \\in b : x \\notin A>>";
    for _ in 0..100 {
        let family = random.pick(&[integers, sets, pairs]).unwrap();
        let (one, other) = (family(&mut random, 2), family(&mut random, 2));
        let definitions = format!(
            "LET A == {one}\nB == {other}\na == {{x : x \\in A}}\nb == {{x : x \\in B}} IN"
        );
        let answer = |body| session.evaluate(&format!("{definitions} {body}")).outcome;
        let (symbolic, listed) = (answer(questions), answer(by_members));
        assert!(listed.clone().value().is_some(), "{definitions} {listed}");
        assert_eq!(symbolic, listed, "{definitions}");
    }
}
