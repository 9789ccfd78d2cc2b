//! What Apalache spends on an entry before it builds any constraint: on parsing its types, checking
//! them, and rewriting its tree. The units are those of [`super::cost`].

use gainsay_tla_generate::Entry;
use gainsay_tla_generate::literal::literal;
use gainsay_tla_generate::shape::parts;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Expr, ExprKind, Op};

const NODE: f64 = 10.0;
/// For its declaration, its assignment and its part of the trace.
const VARIABLE: f64 = 30.0;

pub fn preparation(entry: &Entry) -> f64 {
    let held = entry
        .variables
        .iter()
        .map(|variable| (&variable.value, &variable.ty));
    let variables = held.chain(entry.expected.value().zip(entry.ty.as_ref()));
    let costs = variables.map(|(value, ty)| VARIABLE + parsing(ty) + checking(&literal(value, ty)));
    costs.sum::<f64>() + checking(&entry.expression)
}

fn checking(expr: &Expr) -> f64 {
    let mut spent = 0.0;
    expr.walk(&mut |expr| {
        spent += match &expr.kind {
            ExprKind::Let(locals, _) => {
                let types = locals
                    .iter()
                    .filter_map(|local| Type::parse(&local.annotation.as_ref()?.text).ok());
                NODE + types.map(|ty| parsing(&ty)).sum::<f64>()
            }
            // These are overloaded, and each meaning is tried.
            ExprKind::Apply(Op::TupleOf | Op::Index | Op::Domain, _) | ExprKind::Except(..) => {
                3.0 * NODE
            }
            _ => NODE,
        };
    });
    spent
}

/// Apalache's parser of types backtracks, so each level of brackets multiplies its time.
fn parsing(ty: &Type) -> f64 {
    let factor = match ty {
        Type::Record(_) | Type::Variant(_) => 3.5,
        Type::Function(..) | Type::Operator(..) => 1.0,
        _ => 2.0,
    };
    2.5 + factor * parts(ty).into_iter().map(parsing).sum::<f64>()
}
