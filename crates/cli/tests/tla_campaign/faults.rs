//! Faults planted in the shipped library: each is found, blamed rightly, and reported once.

use serde_json::Value as Json;

use crate::workbench::{RECURSIVE, TLC, TYPED, Workbench, list};

/// The file, the text and its faulty replacement, and how the finding's expression starts.
const IN_DEFINITIONS: [(&str, &str, &str, &str); 15] = [
    (
        RECURSIVE,
        "SetCount(S \\ {AnyOf(S)}) + 1",
        "SetCount(S \\ {AnyOf(S)}) + 2",
        "SetCount(",
    ),
    (
        RECURSIVE,
        "SetSum(S) == IF S # {}",
        "SetSum(S) == IF Cardinality(S) \\notin {0, 4}",
        "SetSum(",
    ),
    (RECURSIVE, "s[1] <= s[2]", "s[1] < s[2]", "SeqIsSorted("),
    (
        RECURSIVE,
        "IN product[Confine(n, 12)]",
        "IN product[Confine(n, 11)]",
        "IntFactorial(12)",
    ),
    (
        RECURSIVE,
        "SeqSum(s) == IF Len(s) > 0",
        "SeqSum(s) == IF Len(s) # 1",
        "SeqSum(",
    ),
    (
        RECURSIVE,
        "ELSE TransitiveClosure(R \\cup shortcuts)",
        "ELSE R",
        "TransitiveClosure(",
    ),
    (
        RECURSIVE,
        "IF s # <<>> THEN Append(SeqReverse",
        "IF Len(s) \\notin {0, 5} THEN Append(SeqReverse",
        "SeqReverse(",
    ),
    (
        RECURSIVE,
        "ELSE IF n > 0 THEN n ELSE 0",
        "ELSE IF n > 1 THEN n ELSE 3",
        "",
    ),
    (
        TYPED,
        "SetSum(S) == ApaFoldSet(Add, 0, S)",
        "SetSum(S) == ApaFoldSet(Add, 1, S)",
        "SetSum({})",
    ),
    (
        TYPED,
        "\\A x \\in S : x > 0",
        "\\A x \\in S : x >= 0",
        "SetAllPositive({0})",
    ),
    (
        TYPED,
        "SetCount(S) == Cardinality(S)",
        "SetCount(S) == Cardinality(S) % 4",
        "SetCount(",
    ),
    (TYPED, "2 ^ Clamp(n, 20)", "2 ^ Clamp(n, 19)", "IntPow2(20)"),
    (
        TYPED,
        "== <<x>> \\o reversed",
        "== IF Len(reversed) = 3 THEN reversed ELSE <<x>> \\o reversed",
        "SeqReverse(",
    ),
    (TYPED, "Add(a, b) == a + b", "Add(a, b) == a - b", ""),
    (
        TYPED,
        "{2 * x : x \\in S}",
        "{(2 * x * x) \\div x : x \\in S}",
        "SetMapDouble(",
    ),
];

/// The operator, its parameters, and a faulty Java body for it.
const IN_OVERRIDES: [(&str, &str, &str); 5] = [
    (
        "SetCount",
        "Value s",
        "int n = s.toSetEnum().normalize().size(); return IntValue.gen(n == 4 ? 5 : n);",
    ),
    (
        "IntIsEven",
        "IntValue n",
        "return n.val % 2 == 1 ? BoolValue.ValFalse : BoolValue.ValTrue;",
    ),
    (
        "SeqEvenLength",
        "Value s",
        "return s.size() == 0 || s.size() == 2 ? BoolValue.ValTrue : BoolValue.ValFalse;",
    ),
    (
        "IntPow2",
        "IntValue n",
        "return IntValue.gen(1 << Math.max(0, Math.min(n.val, 21)));",
    ),
    (
        "IntTriangle",
        "IntValue n",
        "int k = Math.max(0, Math.min(n.val, 30)); return IntValue.gen(k * k * (k + 1) / (2 * k));",
    ),
];

#[track_caller]
fn only_finding(summary: &Json, blame: &str, start: &str) -> Json {
    let [finding] = list(summary, "findings") else {
        panic!("not one finding for {start}: {summary}")
    };
    assert_eq!(finding["blame"], blame, "{finding}");
    assert!(
        finding["expression"].as_str().unwrap().starts_with(start),
        "{finding}"
    );
    assert!(finding["nodes"].as_u64().unwrap() <= 12, "{finding}");
    finding.clone()
}

#[test]
fn a_fault_in_either_side_of_a_pair_is_one_library_finding() {
    for (file, from, to, start) in IN_DEFINITIONS {
        let bench = Workbench::with_library(&[]);
        bench.edit(file, from, to);
        bench.run("init --library recursion.toml").exits(0);
        let summary = bench
            .run("run --checkers none --seed 1 --max-entries 4000 --json")
            .exits(1)
            .json();
        only_finding(&summary, "library", start);
    }
}

#[test]
fn a_finding_has_the_same_id_whatever_the_seed_and_is_fixed_with_its_library() {
    let bench = Workbench::with_library(&[]);
    let (file, from, to, start) = IN_DEFINITIONS[8];
    bench.edit(file, from, to);
    let [first, second] = [1, 2].map(|seed| {
        bench
            .run(&format!("init --library recursion.toml --corpus c{seed}"))
            .exits(0);
        let run =
            format!("run --checkers none --seed {seed} --corpus c{seed} --max-entries 300 --json");
        only_finding(&bench.run(&run).json(), "library", start)["id"].clone()
    });
    assert_eq!(first, second);
    let triage = format!("triage --corpus c1 {}", first.as_str().unwrap());
    bench
        .run(&triage)
        .exits(1)
        .says(&["still shows", "Blame: library"]);
    bench.edit(&format!("c1/tla/{file}"), to, from);
    bench.run(&triage).exits(0).says(&["is fixed"]);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn tlc_confirms_an_unequal_pair_and_the_campaign_goes_on() {
    let bench = Workbench::with_library(&[TLC]);
    let (file, from, to, start) = IN_DEFINITIONS[0];
    bench.edit(file, from, to);
    bench.run("init --library recursion.toml").exits(0);
    let summary = bench
        .run("run --seed 1 --max-entries 500 --max-cpus 1 --json")
        .exits(1)
        .json();
    let finding = only_finding(&summary, "library", start);
    assert_eq!(finding["evidence"], "other_checker");
    assert!(summary["checkers"]["tlc"]["compared"].as_u64().unwrap() > 450);
    bench
        .reproduce(&finding, TLC)
        .exits(1)
        .says(&["Invariant Inv is violated"]);
}

#[test]
#[ignore = "needs GAINSAY_TLA2TOOLS"]
fn a_fault_in_a_java_override_is_one_finding_against_tlc() {
    for (operator, parameters, body) in IN_OVERRIDES {
        let bench = Workbench::with_library(&[TLC]);
        let method = format!("public static Value {operator}({parameters}) {{ {body} }}");
        bench.compile_override("recursion", "RecursionTLC", &method);
        let weights = format!("[generator]\nweights = {{ \"RecursionApalache!{operator}\" = 15 }}");
        bench.edit("recursion.toml", "[generator]", &weights);
        bench.run("init --library recursion.toml").exits(0);
        let mut summary = bench
            .run("run --seed 1 --max-entries 1000 --max-cpus 1 --json")
            .exits(1)
            .json();
        // The jar may have defects of its own.
        let is_in_a_call = |finding: &Json| {
            finding["dir"]
                .as_str()
                .is_some_and(|dir| bench.path(dir).join("library").exists())
        };
        summary["findings"]
            .as_array_mut()
            .unwrap()
            .retain(is_in_a_call);
        let finding = only_finding(&summary, "tlc", &format!("{operator}("));
        bench.reproduce(&finding, TLC).exits(1);
        let class = format!(
            "{}/library/00-recursion/RecursionTLC.class",
            finding["dir"].as_str().unwrap()
        );
        std::fs::remove_file(bench.path(&class)).unwrap();
        bench.reproduce(&finding, TLC).exits(0);
    }
}
