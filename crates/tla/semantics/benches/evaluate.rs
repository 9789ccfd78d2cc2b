//! Times the evaluator on what a generator asks of it: small expressions, and library calls on
//! collections of eight. Run it with `cargo bench -p gainsay-tla-semantics`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use gainsay_base::{Budget, Sources};
use gainsay_tla_semantics::evaluate::Evaluator;
use gainsay_tla_semantics::modules::{BuiltInOnly, flatten, supplement};
use gainsay_tla_semantics::{Spec, Value};
use gainsay_tla_syntax::{Expr, ExprKind, Name, parse_expression, parse_module};

const SIDES: [&str; 2] = [
    include_str!("../../../../libraries/recursion/RecursionTLC.tla"),
    include_str!("../../../../libraries/recursion/RecursionApalache.tla"),
];

/// Each may use a set `S`, a sequence `s` and a relation `R`, all of eight.
const EXPRESSIONS: [&str; 15] = [
    "1 + 2",
    "IF 3 \\in S THEN Len(s) * 2 ELSE s[1] - 1",
    "{x + 1 : x \\in {y \\in S : y % 2 = 0}} \\cup {Head(s), 7}",
    "[[a |-> s, b |-> S] EXCEPT !.a = Append(@, 1)].a",
    "SetSum(S)",
    "SetSumFun(S)",
    "SetMaxWith(S, 0)",
    "FunIncrementAll(s)",
    "SeqReverse(s)",
    "SeqInsertionSort(s)",
    "IntFib(20)",
    "SetTriangles(S)",
    "SetPowerset(S)",
    "SetToSortedSeq(S)",
    "TransitiveClosure(R)",
];

fn load(side: &str) -> Spec {
    let mut sources = Sources::default();
    let source = sources.add("library", side);
    let root = parse_module(&sources, source).unwrap();
    let mut spec = flatten(&root, &BuiltInOnly, &mut sources).unwrap();
    supplement(&mut spec, &mut sources).unwrap();
    spec
}

/// The expression, without the quantifier that lets it name the bindings.
fn parse(spec: &Spec, text: &str) -> Expr {
    let mut sources = Sources::default();
    let source = sources.add("expression", &format!("\\A S, s, R : {text}"));
    match spec
        .resolve(parse_expression(&sources, source).unwrap())
        .unwrap()
        .kind
    {
        ExprKind::Bind(_, _, body) => *body,
        _ => unreachable!("it was written as a quantifier"),
    }
}

fn bindings() -> [(Name, Value); 3] {
    let items = [5, -2, 9, 14, 0, 3, 8, 21].map(Value::int);
    let edges = (0..8).map(|node| Value::tuple([node, (node + 3) % 8].map(Value::int)));
    [
        ("S", Value::set(items.clone())),
        ("s", Value::tuple(items)),
        ("R", Value::set(edges)),
    ]
    .map(|(name, value)| (Name::from(name), value))
}

/// The least of several means, which is the one that other processes disturbed least.
fn microseconds(mut run: impl FnMut() -> Duration) -> f64 {
    let mean = |_| {
        let (start, mut total, mut runs) = (Instant::now(), Duration::ZERO, 0);
        while start.elapsed() < Duration::from_millis(3) {
            total += run();
            runs += 1;
        }
        total / runs
    };
    (0..20).map(mean).min().unwrap_or_default().as_secs_f64() * 1e6
}

fn main() {
    let (specs, bindings) = (SIDES.map(load), bindings());
    println!("microseconds: recursive side first, again; fold side first, again");
    for text in EXPRESSIONS {
        for spec in &specs {
            let expr = parse(spec, text);
            let time = |evaluator: &mut Evaluator| {
                let start = Instant::now();
                let evaluation = evaluator.evaluate(&expr, &bindings, Budget::new(10_000_000));
                let elapsed = start.elapsed();
                assert!(black_box(evaluation).outcome.value().is_some(), "{text}");
                elapsed
            };
            let mut evaluator = Evaluator::new(spec);
            let first = microseconds(|| time(&mut Evaluator::new(spec)));
            let again = microseconds(|| time(&mut evaluator));
            print!("{first:9.2} {again:6.2}");
        }
        println!("  {text}");
    }
}
