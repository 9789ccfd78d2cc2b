//! Lists all values of a type, lightest first. An integer weighs its position in 0, 1, -1, 2, ...,
//! and a collection one for each item, and what its items weigh.

use std::sync::Arc;

use gainsay_tla_generate::shape::{items, set_of};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use rustc_hash::FxHashMap;

use crate::hints::Hints;
use crate::typed::assemble;

const MOST_WEIGHT: usize = 260;
/// A layer is cut off here, and is then the last.
const MOST_IN_A_LAYER: usize = 20_000;

/// The argument tuples of one operator.
pub struct Enumeration {
    /// The tuple of the parameters' types, or the only one of them.
    arguments: Type,
    is_unary: bool,
    layers: FxHashMap<(Type, usize), Arc<[Value]>>,
    current: Arc<[Value]>,
    position: usize,
    next_weight: usize,
}

impl Enumeration {
    pub fn new(parameters: &[Type]) -> Enumeration {
        Enumeration {
            arguments: match parameters {
                [only] => only.clone(),
                _ => Type::Tuple(parameters.into()),
            },
            is_unary: parameters.len() == 1,
            layers: FxHashMap::default(),
            current: Arc::default(),
            position: 0,
            next_weight: 0,
        }
    }

    pub fn next(&mut self, hints: &mut Hints) -> Option<Vec<Value>> {
        while self.position == self.current.len() {
            if self.next_weight > MOST_WEIGHT || self.current.len() == MOST_IN_A_LAYER {
                return None;
            }
            self.current = self.layer(&self.arguments.clone(), self.next_weight, hints);
            (self.position, self.next_weight) = (0, self.next_weight + 1);
        }
        self.position += 1;
        let value = &self.current[self.position - 1];
        Some(match self.is_unary {
            true => vec![value.clone()],
            false => items(value).to_vec(),
        })
    }

    /// The values of exactly this weight.
    fn layer(&mut self, ty: &Type, weight: usize, hints: &mut Hints) -> Arc<[Value]> {
        let key = (ty.clone(), weight);
        if let Some(layer) = self.layers.get(&key) {
            return layer.clone();
        }
        let layer: Arc<[Value]> = self.build(ty, weight, hints).into();
        self.layers.insert(key, layer.clone());
        layer
    }

    fn build(&mut self, ty: &Type, weight: usize, hints: &mut Hints) -> Vec<Value> {
        match ty {
            Type::Bool => Vec::from_iter((weight < 2).then_some(Value::Bool(weight == 1))),
            Type::Int if weight % 2 == 1 => vec![Value::int(weight as i64 / 2 + 1)],
            Type::Int => vec![Value::int(-(weight as i64) / 2)],
            Type::Set(_) | Type::Seq(_) if weight == 0 => vec![assemble(ty, Vec::new())],
            Type::Set(item) | Type::Seq(item) => self.joined(ty, [item, ty], weight - 1, hints),
            Type::Tuple(types) => match &**types {
                [] => Vec::from_iter((weight == 0).then(|| Value::tuple([]))),
                [first, rest @ ..] => {
                    self.joined(ty, [first, &Type::Tuple(rest.into())], weight, hints)
                }
            },
            Type::Record(row) => {
                let fields = Type::Tuple(row.fields.values().cloned().collect());
                let record = |fields| assemble(ty, items(fields).to_vec());
                self.layer(&fields, weight, hints)
                    .iter()
                    .map(record)
                    .collect()
            }
            Type::Function(key, result) => {
                let pair = Type::Tuple([Type::clone(key), Type::clone(result)].into());
                let relations = self.layer(&set_of(&pair), weight, hints);
                let function = |relation| as_function(relation, ty);
                relations.iter().filter_map(function).collect()
            }
            Type::Variant(row) => {
                let mut variants = Vec::new();
                for (tag, carried) in &row.fields {
                    let layer = self.layer(carried, weight, hints);
                    variants.extend(layer.iter().map(|each| Value::variant(tag, each.clone())));
                }
                variants
            }
            _ => Vec::from_iter(hints.symbols(ty).into_iter().nth(weight)),
        }
    }

    /// The values of `ty` that are a first item and the remaining ones, of `weight` together.
    fn joined(
        &mut self,
        ty: &Type,
        [first, rest]: [&Type; 2],
        weight: usize,
        hints: &mut Hints,
    ) -> Vec<Value> {
        let is_set = matches!(ty, Type::Set(_));
        let mut values = Vec::new();
        for share in 0..=weight {
            let rests = self.layer(rest, weight - share, hints);
            if rests.is_empty() {
                continue;
            }
            for first in self.layer(first, share, hints).iter() {
                let follows =
                    |rest: &&[Value]| !is_set || rest.first().is_none_or(|next| first < next);
                for rest in rests.iter().map(items).filter(follows) {
                    let all = std::iter::once(first).chain(rest).cloned().collect();
                    values.push(if is_set {
                        Value::Set(all)
                    } else {
                        Value::Tuple(all)
                    });
                    if values.len() == MOST_IN_A_LAYER {
                        return values;
                    }
                }
            }
        }
        values
    }
}

fn as_function(relation: &Value, ty: &Type) -> Option<Value> {
    let pairs = items(relation);
    let repeats_key = |two: &[Value]| items(&two[0])[0] == items(&two[1])[0];
    let parts = pairs.iter().flat_map(items).cloned();
    (!pairs.windows(2).any(repeats_key)).then(|| assemble(ty, parts.collect()))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn all(parameter: &str, most: usize) -> Vec<Vec<Value>> {
        let mut enumeration = Enumeration::new(&[Type::parse(parameter).unwrap()]);
        let mut hints = Hints::default();
        let tuples = std::iter::from_fn(|| enumeration.next(&mut hints));
        tuples.take(most).collect()
    }

    #[test]
    fn each_value_of_a_finite_type_comes_once() {
        for (ty, count) in [
            ("Set(Set(Bool))", 16),
            ("Bool -> Bool", 9),
            ("A(Bool) | B(Bool)", 4),
        ] {
            let values = all(ty, 100);
            assert_eq!(values.len(), count, "{ty}");
            assert_eq!(BTreeSet::from_iter(values).len(), count, "{ty}");
        }
    }

    #[test]
    fn light_values_come_first() {
        let texts: Vec<String> = all("Seq(Int)", 4)
            .iter()
            .map(|one| one[0].to_string())
            .collect();
        assert_eq!(texts, ["<<>>", "<<0>>", "<<0, 0>>", "<<1>>"]);
    }
}
