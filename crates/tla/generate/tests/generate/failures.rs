//! Which undefined expressions TLC must refuse.

use gainsay_tla_generate::Expected;

use crate::judged;

#[test]
fn a_failure_that_decides_the_result_must_be_reported() {
    for text in [
        r"1 + (3 \div 0)",
        "Head(<<>>)",
        "IF <<1, 2>>[3] > 0 THEN 1 ELSE 2",
        "[a |-> 1].b",
        r"{CHOOSE x \in {1} : x > 1}",
        "2147483647 + 1",
        "Len(SubSeq(<<1>>, 1, 2))",
    ] {
        assert_eq!(judged(text), Some(Expected::Failure), "{text}");
    }
}

#[test]
fn a_failure_that_a_lazy_checker_can_miss_is_never_sent() {
    for text in [
        r"Cardinality({1 \div 0})",
        r"\E x \in {1, 2} : x = 1 \/ Head(<<>>)",
        r"0 * (1 % 0)",
        r"7 \div (-2)",
    ] {
        assert_eq!(judged(text), None, "{text}");
    }
}
