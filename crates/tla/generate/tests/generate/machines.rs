//! The explorer, on machines that can be worked out by hand, and generated machines.

use gainsay_tla_generate::machine::{Behaviour, Fault, Run};
use gainsay_tla_generate::{Kind, Settings};
use gainsay_tla_semantics::Value;

use crate::{entries, judged, library};

/// Counts 0, 1, 2, 3 and then stops, unless it goes back from 1 to 0.
const COUNTER: &str = r"(v1 < 3 /\ v1' = v1 + 1) \/ (v1 = 1 /\ v1' = 0)";

fn explored(init: &str, next: &str, claim: &str) -> Option<Behaviour> {
    judged(&format!(r"({init}) /\ [][{next}]_vars => ({claim}) "))?
        .behaviour()
        .cloned()
}

fn counter(claim: &str) -> Behaviour {
    explored("v1 = 0", COUNTER, claim).unwrap()
}

fn states(numbers: &[i64]) -> Vec<Value> {
    let state = |number: &i64| Value::function([(Value::string("v1"), Value::int(*number))]);
    numbers.iter().map(state).collect()
}

#[test]
fn the_explorer_finds_the_states_and_the_shortest_violation() {
    let behaviour = counter("[](v1 # 2)");
    assert_eq!(behaviour.states, states(&[0, 1, 2, 3]));
    assert_eq!(
        (behaviour.shortest_violation(), behaviour.depth()),
        (Some(2), 3)
    );
}

#[test]
fn an_action_assigns_through_operators_quantifiers_and_unchanged() {
    let next = r"LET Set(x, y) == x' = y IN
        \/ \E k \in 1..2 : Set(v1, k) /\ UNCHANGED v2
        \/ ENABLED (v1 = 2 /\ v1' = 0) /\ v2' \in {0, 5} /\ v1' = v2' /\ v1' > 0";
    let behaviour = explored(r"v1 = 0 /\ v2 = v1", next, "[]TRUE").unwrap();
    // v1 is 0, 1 or 2 beside a v2 of 0, and 5, 1 or 2 beside 5.
    assert_eq!(behaviour.states.len(), 6);
}

#[test]
fn a_machine_on_which_tlc_may_fail_is_never_sent() {
    for next in [
        r"(v1 = 0 \/ 1 \div v1 = 1) /\ v1' = 1",
        r"v1' > 0 /\ v1' = 1",
        "v1 = 0",
        "v1' = v1 + 1",
    ] {
        assert_eq!(explored("v1 = 0", next, "[]TRUE"), None, "{next}");
    }
}

fn holds(fairness: &str, claim: &str) -> Option<bool> {
    let formula = format!(r"v1 = 0 /\ [][{COUNTER}]_vars {fairness} => ({claim}) ");
    Some(judged(&formula)?.holds())
}

#[test]
fn a_temporal_claim_is_decided_under_weak_fairness() {
    for (claim, verdict) in [
        ("<>(v1 = 1)", true),
        ("<>(v1 = 3)", false),
        ("(v1 = 2) ~> (v1 = 3)", true),
        ("(v1 = 1) ~> (v1 = 3)", false),
        (r"[]<>(v1 \in {0, 3})", true),
        ("[]<>(v1 = 1)", false),
        (r"<>[](v1 = 3) \/ []<>(v1 = 0)", true),
        (r"[](v1 = 2 => <>[](v1 = 3))", true),
        (r"<>(v1 = 2) <=> <>[](v1 = 3)", true),
        (
            r"[]<><<v1' = 0>>_v1 \/ <>~ENABLED (v1 < 3 /\ v1' = 0)",
            true,
        ),
        (r"\A k \in 0..2 : (v1 = k) ~> (v1 # k)", true),
        (r"\A k \in 0..3 : (v1 = k) ~> (v1 # k)", false),
        (r"LET F(x) == <>x IN F(v1 = 1)", true),
    ] {
        let fairness = format!(r"/\ WF_vars({COUNTER})");
        assert_eq!(holds(&fairness, claim), Some(verdict), "{claim}");
    }
}

#[test]
fn only_fairness_keeps_a_machine_from_stuttering() {
    assert_eq!(holds("", "<>(v1 = 1)"), Some(false));
    assert_eq!(holds("", r"[][v1' = v1 + 1 \/ v1' = 0]_v1"), Some(true));
    assert_eq!(holds("", "[][v1' > v1]_v1"), Some(false));
    // Two steps reach 2, one stutters there, and two more close a bounded checker's loop.
    assert_eq!(counter("v1 = 2 ~> v1 = 3").bound(), Some(5));
}

#[test]
fn strong_fairness_takes_a_step_that_is_enabled_only_now_and_then() {
    for (kind, verdict) in [("WF", false), ("SF", true)] {
        let fairness = format!(r"/\ (WF_vars({COUNTER}) /\ {kind}_v1(v1 = 1 /\ v1' = 2))");
        assert_eq!(holds(&fairness, "<>(v1 = 3)"), Some(verdict), "{kind}");
    }
}

#[test]
fn fairness_that_rules_out_a_finite_behaviour_is_never_sent() {
    for fairness in [r"/\ WF_v1(v1' = 7)", r"/\ <>(v1 = 2)", r"/\ v1 = 1"] {
        assert_eq!(holds(fairness, "[](v1 < 2)"), None, "{fairness}");
    }
}

#[test]
fn a_prime_reaches_through_operators_and_enabled() {
    for (test, states) in [
        ("LET F(x) == x' IN F(v1 + 1) < 3", 2),
        ("~(LET a == v1 IN a' = 3)", 3),
        (r"(ENABLED (v1 < 2 /\ v1' = 0))'", 2),
        ("~UNCHANGED (v1 * (3 - v1))", 2),
    ] {
        let next = format!(r"v1 < 3 /\ v1' = v1 + 1 /\ ({test})");
        let behaviour = explored("v1 = 0", &next, "[]TRUE").unwrap();
        assert_eq!(behaviour.states.len(), states, "{test}");
    }
}

#[test]
fn each_way_of_misreporting_a_machine_is_a_fault() {
    let run = |found: Option<&[i64]>, trace: &[i64]| Run {
        holds: found.is_some(),
        states: found.map(states),
        trace: states(trace),
        is_shortest: true,
    };
    let (safe, violated, state) = (counter("[](v1 < 9)"), counter("[](v1 # 2)"), |n| {
        states(&[n]).remove(0)
    });
    for (behaviour, run, fault) in [
        (&safe, run(Some(&[3, 2, 1, 0]), &[]), None),
        (
            &safe,
            run(Some(&[0, 1, 2]), &[]),
            Some(Fault::Missed(state(3))),
        ),
        (
            &safe,
            run(Some(&[0, 1, 2, 3, 4]), &[]),
            Some(Fault::Unreachable(state(4))),
        ),
        (
            &safe,
            run(Some(&[0, 1, 2, 3, 3]), &[]),
            Some(Fault::Repeated),
        ),
        (&safe, run(None, &[0]), Some(Fault::Verdict)),
        (&violated, run(None, &[0, 1, 2]), None),
        (&violated, run(None, &[0, 2]), Some(Fault::Step(state(2)))),
        (&violated, run(None, &[1, 2]), Some(Fault::Step(state(1)))),
        (&violated, run(None, &[0, 1]), Some(Fault::Harmless)),
        (&violated, run(None, &[0, 1, 0, 1, 2]), Some(Fault::Long)),
    ] {
        assert_eq!(behaviour.fault(&run), fault, "{run}");
    }
}

#[test]
fn generated_machines_change_state_and_have_both_verdicts() {
    let settings = Settings {
        kind: Some(Kind::Machine),
        max_steps: 3,
        ..Settings::default()
    };
    let mut holding = 0;
    for entry in entries(&library(), &settings, 300) {
        let (_, behaviour) = entry.machine().unwrap();
        assert!(behaviour.changes_state() && behaviour.depth() <= 3 && entry.variables.len() > 1);
        holding += usize::from(behaviour.holds);
    }
    assert!((90..210).contains(&holding), "{holding}");
}
