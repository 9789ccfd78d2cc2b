//! Folds and recursions with random steps, against the same steps run in each order by itself.

use gainsay_base::Random;
use gainsay_tla_semantics::evaluate::{Evaluation, Outcome};

use crate::session::Session;

/// Starting states, and steps from the state `r` and the element `x`, that go together.
const FAMILIES: [(&[&str], &[&str]); 6] = [
    (
        &["0", "1", "-3", "2147483640", "-1073741824"],
        &[
            "r + x",
            "x + r",
            "r - x",
            "x - r",
            "r * x",
            "x * r + 0",
            "r + x - 3",
            "r + 1",
            "2 * r + 1",
            "x",
            "7",
            "r + r",
            "r + (6 \\div x)",
            "(r + x) % 5",
            "IF r > x THEN r ELSE x",
            "IF x <= r THEN x ELSE r",
            "IF r < x THEN r ELSE x",
            "IF x >= r THEN x ELSE r",
            "IF r > x THEN r ELSE x + 1",
            "IF r > x THEN x ELSE x",
            "r + Pick({x, 1})",
            "LET y == r IN y * 2",
        ],
    ),
    (
        &["TRUE", "FALSE", "0"],
        &[
            "r /\\ x > 0",
            "x > 0 /\\ r",
            "r \\/ x = 1",
            "x < 0 \\/ r",
            "x > 1 => r",
            "r => x > 1",
            "~r",
            "r = (x > 0)",
            "x > 0",
            "TRUE",
            "~r /\\ x > 0",
            "(Pick({x, 1}) > 0 \\/ r) /\\ TRUE",
        ],
    ),
    (
        &["{}", "{1, 2}", "-2..3"],
        &[
            "r \\cup {x}",
            "{x % 2} \\cup r",
            "r \\ {x}",
            "{x} \\ r",
            "r \\cap (x..9)",
            "{x}",
            "(r \\cup {x}) \\ {x + 1}",
            "{y + x : y \\in r}",
            "r \\cup {Cardinality(r)}",
        ],
    ),
    (
        &["{{}}", "{{1}, {7}}", "{}"],
        &[
            "r \\cup {s \\cup {x} : s \\in r}",
            "UNION {{s, {x} \\cup s} : s \\in r}",
            "{s \\cup {x} : s \\in r}",
            "r \\cup {s \\ {x} : s \\in r}",
            "r \\cup {{x} : s \\in r}",
            "r \\cup {{x}}",
        ],
    ),
    (
        &["<<0, 1>>", "<<2147483645, 2, 3>>"],
        &[
            "<<r[1] + x, r[2] + 1>>",
            "<<r[2] + x, r[1]>>",
            "<<r[1], x>>",
            "<<r[1] * x, 0>>",
            "[r EXCEPT ![1] = @ + x]",
            "[r EXCEPT ![x] = 2 * @ + 1]",
            "[r EXCEPT ![1 + (x % 2)] = x]",
            "[r EXCEPT ![1] = r[1] + x, ![2] = r[1]]",
            "[r EXCEPT ![1] = @ + 1, ![1] = r[1] + x]",
            "[r EXCEPT ![2] = r[2] * x]",
            "(x :> 0) @@ r",
            "r @@ ((x % 2) :> x)",
            "((x % 2) :> x) @@ r",
            "Append(r, x)",
            "Append(r, 0)",
        ],
    ),
    (
        &["[a |-> <<0, 0>>, b |-> {}]"],
        &[
            "[r EXCEPT !.a[1] = @ + x]",
            "[r EXCEPT !.a = [@ EXCEPT ![2] = @ - x]]",
            "[r EXCEPT !.a = [r.a EXCEPT ![1] = r.a[2] + x]]",
            "[a |-> r.a, b |-> r.b \\cup {x}]",
            "[b |-> r.b, a |-> <<r.a[1] + x, r.a[1]>>]",
            "[r EXCEPT !.b = @ \\cup {x}, !.a[2] = x]",
        ],
    ),
];

/// Ways to fold `Step` over `S` from `Start`.
const MECHANISMS: [&str; 4] = [
    "ApaFoldSet(Step, Start, S)",
    "LET RECURSIVE F(_, _)
         F(T, r) == IF T = {} THEN r ELSE LET x == Pick(T) IN F(T \\ {x}, Step(r, x))
     IN F(S, Start)",
    "LET RECURSIVE F(_)
         F(T) == IF T # {} THEN Step(F(T \\ {Pick(T)}), Pick(T)) ELSE Start
     IN F(S)",
    "LET f[T \\in SUBSET S] == IF T = {} THEN Start ELSE Step(f[T \\ {Pick(T)}], Pick(T))
     IN f[S]",
];

fn orders(elements: &[i64]) -> Vec<Vec<i64>> {
    let [first, rest @ ..] = elements else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for order in orders(rest) {
        all.extend((0..=order.len()).map(|cut| [&order[..cut], &[*first], &order[cut..]].concat()));
    }
    all
}

fn random_fold(random: &mut Random) -> (String, Vec<i64>) {
    let (starts, steps) = *random.pick(&FAMILIES).unwrap();
    let step = match random.below(4) {
        0 => format!(
            "IF x > 0 THEN {} ELSE {}",
            random.pick(steps).unwrap(),
            random.pick(steps).unwrap()
        ),
        1 => format!(
            "CASE x % 2 = 0 -> r [] OTHER -> {}",
            random.pick(steps).unwrap()
        ),
        _ => random.pick(steps).unwrap().to_string(),
    };
    let mut elements: Vec<i64> = (0..4).map(|_| random.below(7) as i64 - 2).collect();
    elements.sort_unstable();
    elements.dedup();
    let members = format!("{elements:?}").replace('[', "{").replace(']', "}");
    let start = random.pick(starts).unwrap();
    (
        format!("LET Step(r, x) == {step}\nStart == {start}\nS == {members} IN"),
        elements,
    )
}

/// Nested calls skip a state that the next step ignores, as a recursion does and `ApaFoldSet` does not.
fn in_order(order: &[i64], is_lazy: bool) -> String {
    if is_lazy {
        return order.iter().fold("Start".into(), |state, element| {
            format!("Step({state}, {element})")
        });
    }
    let items = format!("{order:?}").replace('[', "<<").replace(']', ">>");
    format!("ApaFoldSeqLeft(Step, Start, {items})")
}

#[test]
fn a_fold_has_a_value_exactly_if_all_orders_give_it() {
    let session = Session::of(include_str!("cases/Cases.tla"));
    let mut random = Random::new(1, 0);
    let (mut values, mut others) = (0, 0);
    for _ in 0..1000 {
        let (definitions, elements) = random_fold(&mut random);
        let evaluate = |body: &str| session.evaluate(&format!("{definitions} {body}"));
        let [strict, lazy] = [false, true].map(|is_lazy| -> Vec<Evaluation> {
            orders(&elements)
                .iter()
                .map(|order| evaluate(&in_order(order, is_lazy)))
                .collect()
        });
        for (mechanism, runs) in MECHANISMS.into_iter().zip([&strict, &lazy, &lazy, &lazy]) {
            let is_common = runs.iter().all(|run| run.outcome == runs[0].outcome);
            let common = runs[0].outcome.clone().value().filter(|_| is_common);
            let Evaluation { outcome, notes } = evaluate(mechanism);
            let context = format!("{definitions} {mechanism}\n{outcome}");
            match outcome {
                Outcome::Value(value) => {
                    assert_eq!(Some(value), common, "{context}");
                    let overflows = runs.iter().any(|run| run.notes.beyond_32_bits);
                    assert!(notes.beyond_32_bits || !overflows, "{context}");
                    values += 1;
                }
                _ => {
                    assert_eq!(common, None, "{context}");
                    others += 1;
                }
            }
        }
    }
    assert!(
        values > 2000 && others > 1000,
        "{values} values, {others} others"
    );
}
