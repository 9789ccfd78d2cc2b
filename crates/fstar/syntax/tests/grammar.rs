//! How operators group, and how much a declaration that cannot be read takes with it.

use gainsay_base::Sources;
use gainsay_fstar_syntax::{DeclarationKind, Expr, ExprKind, parse_expression, parse_module};

/// The source text, with brackets around each operator's application.
fn grouped(sources: &Sources, expression: &Expr) -> String {
    let part = |inner| grouped(sources, inner);
    match &expression.kind {
        ExprKind::Infix(symbol, left, right) => {
            format!("[{} {symbol} {}]", part(left), part(right))
        }
        ExprKind::Tuple(items) => format!(
            "[{}]",
            items.iter().map(part).collect::<Vec<_>>().join(", ")
        ),
        ExprKind::Arrow(parameter, result) => format!(
            "[{} -> {}]",
            part(parameter.annotation.as_ref().unwrap()),
            part(result)
        ),
        _ => sources.slice(expression.span).unwrap().into(),
    }
}

#[test]
fn operators_group_as_in_f_star() {
    for (text, expected) in [
        ("1 + 2 :: []", "[1 + [2 :: []]]"),
        ("a, b /\\ c", "[[a, b] /\\ c]"),
        ("a -> b ==> c", "[[a -> b] ==> c]"),
        ("a ==> b ==> c <==> d", "[[a ==> [b ==> c]] <==> d]"),
        (
            "a - b - c * d = e || f && g",
            "[[[[a - b] - [c * d]] = e] || [f && g]]",
        ),
        ("a @ b @ c", "[a @ [b @ c]]"),
        (
            "x:int{x = 1} -> f { y = 1 }",
            "[x:int{x = 1} -> f { y = 1 }]",
        ),
        (
            "p ∧ q (* a (* nested *) remark *) ∨ r // more",
            "[[p /\\ q] \\/ r]",
        ),
    ] {
        let mut sources = Sources::default();
        let source = sources.add("text", text);
        assert_eq!(
            grouped(&sources, &parse_expression(&sources, source).unwrap()),
            expected
        );
    }
}

#[test]
fn an_unreadable_declaration_costs_only_itself() {
    let mut sources = Sources::default();
    let source = sources.add(
        "text",
        "module M\nlet a = 1\nlet b = (\n  let c = \u{7} in c\nlet d = 2\n",
    );
    let declarations = parse_module(&sources, source).declarations;
    let [first, broken, last] = &declarations[..] else {
        panic!("{declarations:?}")
    };
    assert!(matches!(
        (&first.kind, &last.kind),
        (DeclarationKind::Let(_), DeclarationKind::Let(_))
    ));
    let DeclarationKind::Unreadable(Some(name), problem) = &broken.kind else {
        panic!("{broken:?}")
    };
    assert_eq!(
        (name.as_str(), sources.place(problem.span).unwrap().line),
        ("b", 4)
    );
}

#[test]
fn no_prefix_of_a_file_makes_the_parser_panic_or_lose_earlier_declarations() {
    let text = include_str!("../../../../examples/fstar/merkle/Merkle.fst");
    for (end, _) in text.char_indices() {
        let mut sources = Sources::default();
        let source = sources.add("text", &text[..end]);
        let declarations = parse_module(&sources, source).declarations;
        let unreadable = declarations
            .iter()
            .filter(|each| matches!(each.kind, DeclarationKind::Unreadable(..)));
        assert!(unreadable.count() <= 1, "{}", &text[..end]);
    }
}

#[test]
fn an_unclosed_bracket_or_proof_costs_only_its_declaration() {
    for broken in ["let a = calc", "let a = f [| 1", "let a = \"\\x"] {
        let mut sources = Sources::default();
        let source = sources.add("text", &format!("{broken}\nlet b = {{ c = 1 }}\n"));
        let declarations = parse_module(&sources, source).declarations;
        let kinds = Vec::from_iter(declarations.iter().map(|each| &each.kind));
        assert!(
            matches!(
                kinds[..],
                [DeclarationKind::Unreadable(..), DeclarationKind::Let(_)]
            ),
            "{kinds:?}"
        );
    }
}
