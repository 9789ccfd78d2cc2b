//! The cost and the resulting capacity of each built-in operator.

use gainsay_tla_syntax::{Expr, ExprKind, Op};

use super::{Estimate, Shape, held};

/// Arithmetic that is not linear costs the solver far more than its one constraint.
const NONLINEAR: f64 = 15.0;

impl<'a> Estimate<'a> {
    pub(super) fn apply(&mut self, op: Op, operands: &'a [Expr]) -> Option<Shape> {
        let count = operands.len() as f64;
        match (op, operands) {
            (Op::SetOf, _) => Some(self.joined(operands.iter())?.set(count)),
            (Op::TupleOf, _) => Some(self.joined(operands.iter())?.sequence(count)),
            (Op::Product, _) => self.product(operands.iter()),
            (Op::In | Op::NotIn, [element, set]) => {
                let element = self.shape(element)?;
                self.membership(element, set)
            }
            (Op::FoldSet | Op::FoldSeq | Op::Repeat, [step, second, third]) => {
                self.fold(op, step, second, third)
            }
            (Op::SelectSeq, [sequence, test]) => {
                let sequence = self.shape(sequence)?;
                self.times(sequence.capacity(), test, sequence.item())?;
                self.spend(3.0 * sequence.capacity() * sequence.cells())
                    .map(|()| sequence)
            }
            (Op::MkSeq, [length, item]) => {
                let length = self.shape(length)?.constant? as f64;
                Some(self.times(length, item, Shape::default())?.sequence(length))
            }
            _ => {
                let shapes: Vec<Shape> = operands
                    .iter()
                    .map(|operand| self.shape(operand))
                    .collect::<Option<_>>()?;
                let (shape, cost) = on_shapes(op, &shapes)?;
                self.spend(cost).map(|()| shape)
            }
        }
    }

    /// Apalache tests membership in some sets without expanding them.
    fn membership(&mut self, element: Shape, set: &'a Expr) -> Option<Shape> {
        match &set.kind {
            ExprKind::Apply(Op::Naturals | Op::Integers, _) => {}
            ExprKind::Apply(op @ (Op::Powerset | Op::FunctionSet), sets) => {
                if *op == Op::FunctionSet {
                    let domain = self.shape(sets.first()?)?;
                    self.spend(domain.join(element).comparison())?;
                }
                let before = self.spent;
                self.membership(element.item(), sets.last()?)?;
                self.spend((self.spent - before) * element.capacity())?;
            }
            _ => {
                let set = self.shape(set)?;
                self.spend(set.capacity() * set.item().join(element).comparison())?;
            }
        }
        Some(Shape::default())
    }

    fn times(&mut self, count: f64, operator: &'a Expr, argument: Shape) -> Option<Shape> {
        let (operator, before) = (self.argument(operator)?, self.spent);
        let shape = self.call(operator, vec![held(argument)])?;
        self.spend((self.spent - before) * count.max(0.0))
            .map(|()| shape)
    }

    fn fold(&mut self, op: Op, step: &'a Expr, second: &'a Expr, third: &'a Expr) -> Option<Shape> {
        let (step, second, third) = (
            self.argument(step)?,
            self.shape(second)?,
            self.shape(third)?,
        );
        let (mut so_far, over) = match op {
            Op::Repeat => (third, Shape::default().sequence(second.constant? as f64)),
            _ => (second, third),
        };
        if op == Op::FoldSet {
            self.spend(over.comparison())?;
        }
        for _ in 0..over.capacity() as usize {
            so_far = so_far.join(self.call(step, vec![held(so_far), held(over.item())])?);
            self.spend(3.0 * so_far.cells())?;
        }
        Some(so_far)
    }
}

/// The result and the cost of an operator whose operands are plain values.
fn on_shapes(op: Op, operands: &[Shape]) -> Option<(Shape, f64)> {
    let scalar = Shape::default();
    let (a, b) = (
        *operands.first().unwrap_or(&scalar),
        *operands.get(1).unwrap_or(&scalar),
    );
    let all = operands.iter().copied().fold(scalar, Shape::join);
    let pairs = a.capacity() * b.capacity() * all.item().comparison();
    let sum = a.capacity() + b.capacity();
    Some(match op {
        Op::Plus | Op::Minus | Op::Negate | Op::Times | Op::Div | Op::Mod | Op::Power => {
            return arithmetic(op, a.constant, b.constant);
        }
        Op::Strings | Op::Sequences | Op::Enabled => return None,
        Op::WeakFairness | Op::StrongFairness => return None,
        // Its own module TLC makes do with placeholders for these.
        Op::TlcEval | Op::SortSeq | Op::Permutations | Op::Assert => return None,
        Op::Naturals | Op::Integers => (scalar.set(1.0), 1.0),
        Op::FunctionSet => {
            let function = all.item().set(a.capacity());
            (
                function.set(b.capacity().powf(a.capacity())),
                function.cells(),
            )
        }
        Op::Equal | Op::NotEqual => (scalar, all.comparison()),
        Op::If => (all, 3.0 * all.cells()),
        Op::Booleans => (scalar.set(2.0), 0.0),
        Op::Range => {
            let size = b
                .constant?
                .saturating_sub(a.constant?)
                .saturating_add(1)
                .max(0) as f64;
            (scalar.set(size), size)
        }
        Op::Cup | Op::Merge => (
            all.item().set(sum),
            if op == Op::Merge {
                8.0 * sum * all.cells()
            } else {
                2.0 * sum
            },
        ),
        Op::Cap | Op::SetMinus => (a, pairs + sum),
        Op::Subseteq => (scalar, pairs + sum),
        Op::Cardinality => (scalar, a.comparison()),
        Op::Powerset => (
            a.set(a.capacity().exp2()),
            a.capacity().exp2() * (2.0 + a.capacity()),
        ),
        Op::Union => (
            a.item().item().set(a.capacity() * a.item().capacity()),
            2.0 * a.cells(),
        ),
        Op::Index => (a.item(), a.capacity() * (b.comparison() + a.item().cells())),
        Op::Domain => (a.item().set(a.capacity()), a.cells()),
        Op::MapsTo => (all.set(1.0), 5.0),
        Op::SetAsFun => (a.item().item().set(a.capacity()), a.comparison() / 2.0),
        Op::Head => (a.item(), 1.0),
        Op::Tail | Op::SubSeq => (a, a.capacity() * a.cells()),
        Op::Append => (
            a.item().join(b).sequence(a.capacity() + 1.0),
            3.0 * a.cells(),
        ),
        Op::Concat => (
            all.item().sequence(sum),
            sum * (1.0 + b.capacity()) * all.item().cells(),
        ),
        Op::Variant => (b.sequence(2.0), 3.0),
        Op::VariantGetUnsafe => (b.item(), 1.0),
        Op::VariantGetOrElse => (b.item().join(*operands.last()?), 3.0 * all.cells()),
        Op::VariantFilter => (b.item().item().set(b.capacity()), 3.0 * b.capacity()),
        Op::Len | Op::VariantTag | Op::IsFiniteSet => (scalar, 1.0),
        _ => (all, 1.0),
    })
}

/// Apalache refuses a constant divisor of 0 or a negative exponent even in dead code.
fn arithmetic(op: Op, a: Option<i64>, b: Option<i64>) -> Option<(Shape, f64)> {
    let is_refused = match op {
        Op::Div | Op::Mod => b.is_some_and(|divisor| divisor <= 0),
        Op::Power => b.is_some_and(|exponent| exponent < 0 || (exponent == 0 && a == Some(0))),
        _ => false,
    };
    let constant = match (op, a, b) {
        (Op::Negate, Some(a), _) => a.checked_neg(),
        (Op::Plus, Some(a), Some(b)) => a.checked_add(b),
        (Op::Minus, Some(a), Some(b)) => a.checked_sub(b),
        (Op::Times, Some(a), Some(b)) => a.checked_mul(b),
        _ => None,
    };
    let is_linear =
        matches!(op, Op::Plus | Op::Minus | Op::Negate) || (op != Op::Power && b.is_some());
    (!is_refused).then_some((
        Shape::integer(constant),
        if is_linear { 1.0 } else { NONLINEAR },
    ))
}
