//! The values that a pair's source mentions. A fault often lies at one of them, or next to it.

use std::collections::BTreeSet;
use std::sync::Arc;

use gainsay_base::Budget;
use gainsay_tla_generate::shape::{items, set_of, small_int};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::evaluate::Evaluator;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Category, Expr, ExprKind, Name, Op};
use rustc_hash::FxHashMap;

use crate::constants::Side;
use crate::suite::Pair;
use crate::typed::{contents, parts};

const STEPS_FOR_ONE: u64 = 5_000;
const STEPS_FOR_ALL: u64 = 1_000_000;
/// The members of a longer set of integers would drown the other hints, so only its ends count.
const MOST_INTEGERS_OF_A_SET: usize = 8;

#[derive(Default)]
pub struct Hints {
    values: BTreeSet<Value>,
    models: Vec<(Name, Type)>,
    by_type: FxHashMap<Type, Arc<[Value]>>,
}

impl Hints {
    /// The values of literals, constants and closed terms such as `2^16 - 1`, and their parts.
    pub fn gather(
        sides: &[Side; 2],
        evaluators: &mut [Evaluator; 2],
        pair: &Pair,
        models: &[(Name, Type)],
    ) -> Hints {
        let mut hints = Hints {
            models: models.to_vec(),
            ..Hints::default()
        };
        for (position, (side, evaluator)) in sides.iter().zip(evaluators).enumerate() {
            let mut steps_left = STEPS_FOR_ALL;
            let mut visit = |expr: &Expr| {
                if !may_be_closed(expr) {
                    return;
                }
                let mut budget = Budget::new(STEPS_FOR_ONE.min(steps_left).max(10));
                let granted = budget.left();
                let evaluation = evaluator.evaluate_within(expr, &side.values, &mut budget);
                steps_left = steps_left.saturating_sub(granted - budget.left());
                if let Some(value) = evaluation.outcome.value() {
                    hints.add(&value);
                }
            };
            for definition in side.configured.reachable(pair.entries(position)) {
                definition.body.walk(&mut visit);
            }
            // Sets of model values say what there is, whether or not this operator names them.
            for (_, value) in &side.values {
                if matches!(value, Value::Set(all) if matches!(all.last(), Some(Value::Model(_)))) {
                    hints.add(value);
                }
            }
        }
        hints
    }

    fn add(&mut self, value: &Value) {
        if !self.values.insert(value.clone()) {
            return;
        }
        match value {
            Value::Set(all) if all.len() > MOST_INTEGERS_OF_A_SET && is_integer(&all[0]) => {
                self.add(&all[0]);
                self.add(&all[all.len() - 1]);
            }
            _ => contents(value).into_iter().for_each(|part| self.add(part)),
        }
    }

    /// The hints that can be arguments of this type, in ascending order.
    pub fn of(&mut self, ty: &Type) -> Arc<[Value]> {
        if let Some(known) = self.by_type.get(ty) {
            return known.clone();
        }
        let fitting = self.values.iter().filter(|value| self.fits(value, ty));
        let fitting: Arc<[Value]> = fitting.cloned().collect();
        self.by_type.insert(ty.clone(), fitting.clone());
        fitting
    }

    pub fn fits(&self, value: &Value, ty: &Type) -> bool {
        match value {
            Value::Model(name) => self
                .models
                .iter()
                .any(|(model, its)| model == name && its == ty),
            Value::Int(_) => *ty == Type::Int && small_int(value).is_some(),
            _ => {
                parts(value, ty).is_some_and(|all| all.iter().all(|(part, ty)| self.fits(part, ty)))
            }
        }
    }

    /// The values of a string type or an uninterpreted one. Where a set in the source has several
    /// members of an uninterpreted type, there are only those that the source names.
    pub fn symbols(&mut self, ty: &Type) -> Vec<Value> {
        let mut symbols = self.of(ty).to_vec();
        let is_listed = self.of(&set_of(ty)).iter().any(|set| items(set).len() > 1);
        let plain: Vec<Value> = match ty {
            Type::Uninterpreted(_) if is_listed => Vec::new(),
            Type::Uninterpreted(name) => {
                let member = |index| Value::string(&format!("n{index}_OF_{name}"));
                (1..=8).map(member).collect()
            }
            _ => ["a", "b", "c", "", "d", "e", "ab", "A"]
                .map(Value::string)
                .into(),
        };
        symbols.retain(|symbol| !plain.contains(symbol));
        symbols.extend(plain);
        symbols
    }
}

fn is_integer(value: &Value) -> bool {
    matches!(value, Value::Int(_))
}

fn may_be_closed(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Int(_) | ExprKind::Str(_) | ExprKind::Record(_) => true,
        ExprKind::Call(_, arguments) => arguments.is_empty(),
        ExprKind::Apply(Op::SetOf | Op::TupleOf | Op::Range | Op::Product | Op::Cup, _) => true,
        ExprKind::Apply(op, _) => op.category() == Category::Arithmetic,
        _ => false,
    }
}
