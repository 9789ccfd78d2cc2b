//! Arguments that spell one long path or cycle, as a relation, a map of successors or the like.
//! Random graphs have only short paths, on which a fold that takes too few rounds is right.

use gainsay_base::Random;
use gainsay_tla_generate::shape;
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;

use crate::hints::Hints;
use crate::typed::assemble;

struct Chain<'a> {
    hints: &'a mut Hints,
    random: &'a mut Random,
    /// The nodes in the order of the path. A cycle ends with its first.
    nodes: Vec<usize>,
    /// The integer that node 0 stands for.
    least: i64,
}

/// Whether a value of this type can lead from one thing to another.
pub fn can_link(ty: &Type) -> bool {
    match ty {
        Type::Function(..) => true,
        Type::Set(item) | Type::Seq(item) => is_edge(item),
        _ => shape::parts(ty).into_iter().any(can_link),
    }
}

fn is_edge(ty: &Type) -> bool {
    matches!(ty, Type::Tuple(_) | Type::Record(_)) && shape::parts(ty).len() > 1
}

pub fn arguments(types: &[Type], hints: &mut Hints, random: &mut Random) -> Vec<Value> {
    let longest = if random.chance(0.75) { 6 } else { 12 };
    let mut nodes = Vec::from_iter(0..=random.within(3..=longest) as usize);
    match random.below(4) {
        0 => {}
        1 => nodes.reverse(),
        _ => random.shuffle(&mut nodes),
    }
    if random.chance(0.2) {
        nodes.push(nodes[0]);
    }
    let least = random.within(0..=1);
    let mut chain = Chain {
        hints,
        random,
        nodes,
        least,
    };
    types.iter().map(|ty| chain.whole(ty)).collect()
}

impl Chain<'_> {
    /// A value that spans the path, or else stands at one place on it.
    fn whole(&mut self, ty: &Type) -> Value {
        let (length, mut parts) = (self.nodes.len(), Vec::new());
        match ty {
            Type::Set(item) | Type::Seq(item) if is_edge(item) => {
                parts.extend((0..length - 1).map(|place| self.link(item, place, &mut Vec::new())));
            }
            Type::Set(item) | Type::Seq(item) => {
                let count = [1, length, 1 + self.random.below(length)][self.random.below(3)];
                parts.extend((0..count).map(|place| self.link(item, place, &mut Vec::new())));
            }
            Type::Function(key, result) => {
                for place in 0..length {
                    let met = &mut Vec::new();
                    parts.extend([key, result].map(|part| self.link(part, place, met)));
                }
            }
            Type::Tuple(_) | Type::Record(_) => {
                parts.extend(shape::parts(ty).into_iter().map(|part| self.whole(part)));
            }
            _ => {
                let place = [0, 0, length - 1, self.random.below(length)][self.random.below(4)];
                return self.link(ty, place, &mut Vec::new());
            }
        }
        assemble(ty, parts)
    }

    /// The first scalar of each type is the node at `place`, and later ones are the next node. The
    /// last node leads to itself, or to an empty collection. `met` has the types so far.
    fn link<'t>(&mut self, ty: &'t Type, place: usize, met: &mut Vec<&'t Type>) -> Value {
        let last = self.nodes.len() - 1;
        match ty {
            Type::Bool => Value::Bool(self.random.chance(0.5)),
            Type::Int | Type::Str | Type::Uninterpreted(_) => {
                let node = self.nodes[last.min(place + usize::from(met.contains(&ty)))];
                met.push(ty);
                self.scalar(ty, node)
            }
            Type::Set(_) | Type::Seq(_) if place == last => assemble(ty, Vec::new()),
            Type::Variant(row) => {
                let chosen = self.random.below(row.fields.len().max(1));
                match row.fields.iter().nth(chosen) {
                    Some((tag, carried)) => Value::variant(tag, self.link(carried, place, met)),
                    None => Value::variant("Other", Value::int(0)),
                }
            }
            _ => {
                let parts = shape::parts(ty).into_iter();
                assemble(ty, parts.map(|part| self.link(part, place, met)).collect())
            }
        }
    }

    fn scalar(&mut self, ty: &Type, node: usize) -> Value {
        if *ty == Type::Int {
            return Value::int(self.least + node as i64);
        }
        let mut symbols = self.hints.symbols(ty);
        symbols.swap_remove(node % symbols.len())
    }
}
