//! Expressions, each beside its reading with the grouping spelled out, or its error.

use gainsay_tla_syntax::limits::{MAX_HEIGHT, MAX_NESTING};
use gainsay_tla_syntax::{Expr, ExprKind, Op};

use crate::expression;
use crate::outline::{self, Chains};

#[track_caller]
fn same(cases: &[(&str, &str)]) {
    let outline = |text| {
        let expr = expression(text).unwrap_or_else(|error| panic!("{error}"));
        outline::of_expression(expr, Chains::AsWritten)
    };
    for (text, reading) in cases {
        assert_eq!(outline(text), outline(reading), "{text}");
    }
}

#[track_caller]
fn refused(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let error = expression(text).map(drop).expect_err(text);
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn operators_group_by_their_ranges_of_precedence() {
    same(&[
        ("a + b * c - d", "a + ((b * c) - d)"),
        ("a - b - c", "(a - b) - c"),
        (
            "CASE a ->\n  /\\ CASE b -> c\n[] d -> e",
            "CASE a -> (/\\ CASE b -> c) [] d -> e",
        ),
        ("-a * b + c", "(-(a * b)) + c"),
        (r"~a = b /\ c", r"(~(a = b)) /\ c"),
        (r"SUBSET a \cup b", r"(SUBSET a) \cup b"),
        (r"SUBSET a \X b", r"SUBSET (a \X b)"),
        ("f[a].b'[c]", "(((f[a]).b)')[c]"),
        ("f[a, b]", "f[<<a, b>>]"),
        (
            "a + IF b THEN c ELSE d + e",
            "a + (IF b THEN c ELSE (d + e))",
        ),
        (r"\E x, y \in S : p", r"\E x \in S, y \in S : p"),
        (r"{x \in S /\ p}", r"{(x \in (S /\ p))}"),
        ("WF_v(A)", "WF_(v)(A)"),
    ]);
}

#[test]
fn overlapping_ranges_are_a_conflict() {
    refused(&[
        (r"a /\ b \/ c", r"conflict between `/\` and `\/`"),
        ("a = b = c", "`=` is not associative"),
        ("a % b + c", "conflict between `%` and `+`"),
        ("a * -b", "conflict between `*` and `-`"),
        ("a * l :: b + c", "without this label"),
    ]);
}

#[test]
fn a_bulleted_item_ends_at_the_column_of_its_bullet() {
    same(&[
        ("/\\ a\n/\\ \\/ b\n   \\/ c\n/\\ d", r"a /\ (b \/ c) /\ d"),
        ("/\\ a\n/\\ b\n=> c", r"(a /\ b) => c"),
        ("/\\ a\n/\\ b\n => c", r"a /\ (b => c)"),
        ("/\\ \\E x : a\r\n/\\ b", r"(\E x : a) /\ b"),
        ("\t\\/ a => b\n        \\/ c", r"(a => b) \/ c"),
        ("(*é*)∧ a ⇒ b\n     ∧ c", r"(a => b) /\ c"),
    ]);
    refused(&[("/\\ (a\n)", "bullet is in column 1")]);
}

#[test]
fn every_spelling_of_a_token_means_the_same() {
    same(&[
        (
            "∀ x ∈ ℕ : ⟨x⟩ ≠ [a ↦ ¬x]",
            r"\A x \in Nat : <<x>> # [a |-> ~x]",
        ),
        (r"a \union b \leq c \circ d", r"a \cup b =< c \o d"),
        (r"<<\b101, \o17, \hfF>>", "<<5, 15, 255>>"),
        ("a (* b (* c *) *) + \\* d\n e", "a + e"),
    ]);
    let ExprKind::Str(text) = expression(r#""\"\\\n\t(*""#).unwrap().kind else {
        panic!("not a string");
    };
    assert_eq!(&*text, "\"\\\n\t(*");
}

#[test]
fn an_error_names_its_place_and_cause() {
    refused(&[
        ("a +\n  * b", "input:2:3"),
        ("(a,", "expected `)` to close the `(` on line 1, found `,`"),
        ("IF a THEN b", "expected `ELSE`, found the end of the text"),
        ("a == b", "equality is `=`"),
        ("\"a", "not closed"),
        (r#""\q""#, "unknown escape"),
        ("a (* b", "never closed"),
        ("a\u{a0}", "U+00A0"),
        ("WF_v", "needs one action"),
        ("", "expected an expression"),
    ]);
}

#[test]
fn the_printer_writes_few_parentheses() {
    for text in [
        r"a + b * c \in S => ~p /\ q",
        r"a - b - (c - d)",
        r"[][Next]_<<x, y>> /\ WF_x(A) /\ []<>P",
        r"{(x \in S) : x \in T}",
        r"LET RECURSIVE F(_) I(p) == INSTANCE M WITH c <- p IN l(x) :: I(1)!F(2)!1",
    ] {
        assert_eq!(expression(text).unwrap().to_string(), text);
    }
}

#[test]
fn the_least_integer_of_32_bits_is_printed_for_tlc() {
    let least = Expr::new(ExprKind::Int(i64::from(i32::MIN).into()));
    let product = Expr::apply(Op::Times, [least.clone(), least]);
    assert_eq!(product.to_string(), "(-2147483647 - 1) * (-2147483647 - 1)");
}

#[test]
fn long_chains_are_read_and_deep_nests_are_refused() {
    let check = || {
        let sum = "a + ".repeat(MAX_HEIGHT - 10) + "a";
        assert_eq!(expression(&sum).unwrap().to_string(), sum);
        assert!(expression(&(r"a = 1 /\ ".repeat(2 * MAX_HEIGHT) + "a")).is_ok());
        let copies = r"\E a, b \in ".repeat(40) + "S" + &" : p".repeat(40);
        refused(&[
            (&"a + ".repeat(MAX_HEIGHT + 10), "longer than the limit"),
            (&"(".repeat(MAX_NESTING + 1), "deeper than the limit"),
            (&"WF_{".repeat(MAX_NESTING + 1), "deeper than the limit"),
            (&copies, "expand past the limit"),
        ]);
    };
    let thread = std::thread::Builder::new().stack_size(256 << 20);
    thread.spawn(check).unwrap().join().unwrap();
}
