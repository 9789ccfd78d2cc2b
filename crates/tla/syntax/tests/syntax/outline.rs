//! A text of a tree that owes nothing to the printer, for comparing trees.

use gainsay_tla_syntax::{Expr, ExprKind, Fixity, Module, Op, Symbol, Unit};

/// How much of the grouping of `/\` and `\/` counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Chains {
    AsWritten,
    /// `(a /\ b) /\ c` is `a /\ b /\ c`, as it is in SANY's trees.
    Merged,
}

pub fn of_expression(mut expr: Expr, chains: Chains) -> String {
    normalise(&mut expr, chains);
    without_spans(&format!("{expr:?}"))
}

/// One outline for each expression of the module.
pub fn of_module(module: Module) -> Vec<String> {
    let outline = |expr| of_expression(expr, Chains::Merged);
    let unit = |unit| match unit {
        Unit::Definition(_, definition) => vec![outline(definition.body)],
        Unit::Instance(_, instance) => {
            let substitutions = instance.substitutions.into_iter();
            substitutions.map(|each| outline(each.value)).collect()
        }
        Unit::Assumption(statement) | Unit::Theorem(statement) => {
            statement.body.map(outline).into_iter().collect()
        }
        Unit::Module(nested) => of_module(nested),
        Unit::Constants(_) | Unit::Variables(_) | Unit::Recursive(_) => Vec::new(),
    };
    module.units.into_iter().flat_map(unit).collect()
}

/// Writes every use of a symbol as the parser does, and drops annotations.
fn normalise(expr: &mut Expr, chains: Chains) {
    expr.for_each_child_mut(|child| normalise(child, chains));
    match &mut expr.kind {
        ExprKind::Apply(op, operands) if Symbol::of(*op).is_some() => {
            expr.kind = ExprKind::Call(op.name().into(), std::mem::take(operands));
        }
        ExprKind::Int(number) if *number < 0.into() => {
            let magnitude = Expr::new(ExprKind::Int(-&*number));
            *expr = Expr::call(Op::Negate.name().into(), [magnitude]);
        }
        ExprKind::Let(definitions, _) => {
            for definition in definitions {
                definition.annotation = None;
            }
        }
        _ => {}
    }
    if let ExprKind::Call(name, operands) = &mut expr.kind
        && chains == Chains::Merged
        && Symbol::named(*name).is_some_and(|symbol| symbol.fixity == Fixity::Chain)
        && *name != Op::Product.name()
        && let Some(ExprKind::Call(inner, first)) = operands.first().map(|first| &first.kind)
        && inner == name
    {
        operands.splice(..1, first.clone());
    }
}

fn without_spans(debug: &str) -> String {
    let mut pieces = debug.split("Span { source:");
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once('}').unwrap().1)
}
