//! Types from text and back.

use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::Op;

#[test]
fn types_are_written_as_they_are_read() {
    for text in [
        "Int -> Str -> Bool",
        "(Int -> Str) -> a26",
        "((a, b) => a, a, Set(b)) => a",
        "(a => b) => (a -> b)",
        "() => Seq(<<NODE, Real>>)",
        "{ a: A(Int) | B(Str) | c, b: { d }, e }",
        "Variant(a) -> Variant()",
    ] {
        assert_eq!(Type::parse(text).unwrap().to_string(), text);
    }
}

#[test]
fn an_error_says_where_the_text_goes_wrong() {
    for (text, offset) in [
        ("", 0),
        ("Set(Int", 7),
        ("Int Int", 4),
        ("{ a: Int, a: Str }", 10),
        ("(Int, Int) -> Int", 11),
        ("[a: Int]", 0),
        ("Seq(é)", 4),
    ] {
        assert_eq!(Type::parse(text).unwrap_err().offset, offset, "in {text}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let error = Type::parse(&"Set(".repeat(100_000)).unwrap_err();
    assert!(error.message.contains("256 levels"));
}

#[test]
fn every_built_in_signature_is_a_type() {
    for signature in Op::ALL.iter().filter_map(|op| op.signature()) {
        assert!(Type::parse(signature).is_ok(), "{signature}");
    }
}
