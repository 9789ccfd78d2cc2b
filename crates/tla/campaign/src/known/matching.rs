//! Decides whether a pattern occurs in the view of an entry.

use std::ops::RangeBounds;

use gainsay_base::{Budget, Exhausted};
use gainsay_tla_generate::Entry;
use gainsay_tla_semantics::evaluate::Evaluator;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_semantics::{Spec, Value};
use gainsay_tla_syntax::Name;
use rustc_hash::FxHashMap;

use super::pattern::Pattern;
use super::types::Instance;
use super::view::{Label, Node, NodeId, View};

/// Each variable can multiply the ways to match by the size of the entry.
const MATCHING_STEPS: Budget = Budget::new(1_000_000);
const EVALUATION_STEPS: Budget = Budget::new(100_000);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Variable {
    /// `?x`, which stands for a shape.
    Part(Name),
    /// The `a` of a type, which stands for one of [`Matcher::types`].
    Type(u32),
}

/// What each variable stands for, in the order in which the pattern binds them.
type Bindings = Vec<(Variable, usize)>;
/// Every way to match.
type Solutions = Result<Vec<Bindings>, Exhausted>;

pub struct Matcher<'a> {
    view: &'a View,
    entry: &'a Entry,
    spec: &'a Spec,
    /// Calls share their arguments, so one node is reached along many paths.
    solved: FxHashMap<(*const Pattern, NodeId, Bindings), Vec<Bindings>>,
    /// A number for each type that a variable has stood for.
    types: FxHashMap<Type, usize>,
    budget: Budget,
}

impl<'a> Matcher<'a> {
    pub fn new(view: &'a View, entry: &'a Entry, spec: &'a Spec) -> Matcher<'a> {
        Matcher {
            view,
            entry,
            spec,
            solved: FxHashMap::default(),
            types: FxHashMap::default(),
            budget: MATCHING_STEPS,
        }
    }

    /// Whether it matches any part. A search that runs out of steps finds nothing.
    pub fn occurs(mut self, pattern: &Pattern) -> bool {
        let anywhere = Pattern::Below(pattern.clone().into());
        self.view.roots.iter().any(|root| {
            let solutions = self.solve(&anywhere, *root, &Vec::new());
            solutions.is_ok_and(|solutions| !solutions.is_empty())
        })
    }

    fn solve(&mut self, pattern: &Pattern, id: NodeId, bindings: &Bindings) -> Solutions {
        let key = (std::ptr::from_ref(pattern), id, bindings.clone());
        let solutions = match self.solved.get(&key) {
            Some(solutions) => solutions.clone(),
            None => {
                let mut solutions = self.solve_afresh(pattern, id, bindings)?;
                solutions.sort_unstable();
                solutions.dedup();
                self.solved.insert(key, solutions.clone());
                solutions
            }
        };
        self.budget.spend(1 + solutions.len() as u64)?;
        Ok(solutions)
    }

    fn solve_afresh(&mut self, pattern: &Pattern, id: NodeId, bindings: &Bindings) -> Solutions {
        let node = &self.view.nodes[id];
        let only_if = |holds: bool| Vec::from_iter(holds.then(|| bindings.clone()));
        let mut solutions = match pattern {
            Pattern::Anything => return Ok(only_if(true)),
            Pattern::Variable(name) => {
                let bound = bind(bindings.clone(), Variable::Part(*name), node.shape);
                return Ok(Vec::from_iter(bound));
            }
            Pattern::All(all) => return self.solve_each(all.iter().map(|one| (one, id)), bindings),
            Pattern::Not(inner) => return Ok(only_if(self.solve(inner, id, bindings)?.is_empty())),
            Pattern::Typed(inner, wanted) => {
                let typed = (node.ty.as_ref()).and_then(|ty| self.bind_types(wanted, ty, bindings));
                match typed {
                    Some(bindings) => self.solve(inner, id, &bindings)?,
                    None => Vec::new(),
                }
            }
            Pattern::Below(inner) => {
                let mut solutions = self.solve(inner, id, bindings)?;
                for operand in &node.operands {
                    solutions.extend(self.solve(pattern, *operand, bindings)?);
                }
                solutions
            }
            Pattern::Node {
                label,
                operands,
                is_open,
            } => {
                let (least, count) = (operands.len(), node.operands.len());
                match *label == node.label && (count == least || (*is_open && count > least)) {
                    true => self
                        .solve_each(operands.iter().zip(node.operands.iter().copied()), bindings)?,
                    false => Vec::new(),
                }
            }
            Pattern::LiteralWithin(range) => {
                only_if(matches!(&node.label, Label::Int(own) if range.contains(own)))
            }
            Pattern::Worth(value) => only_if(self.value(node).as_ref() == Some(value)),
        };
        if let Some(meaning) = node.meaning {
            solutions.extend(self.solve(pattern, meaning, bindings)?);
        }
        Ok(solutions)
    }

    /// The bindings under which `ty` is `wanted`, if there are any.
    fn bind_types(&mut self, wanted: &Type, ty: &Type, bindings: &Bindings) -> Option<Bindings> {
        let mut instance = Instance::default();
        instance.fit(wanted, ty).then_some(())?;
        let mut noted = instance.into_noted();
        noted.try_fold(bindings.clone(), |bindings, (variable, ty)| {
            let fresh = self.types.len();
            let number = *self.types.entry(ty).or_insert(fresh);
            bind(bindings, Variable::Type(variable), number)
        })
    }

    fn solve_each<'p>(
        &mut self,
        pairs: impl Iterator<Item = (&'p Pattern, NodeId)>,
        bindings: &Bindings,
    ) -> Solutions {
        let mut solutions = vec![bindings.clone()];
        for (pattern, id) in pairs {
            for earlier in std::mem::take(&mut solutions) {
                solutions.extend(self.solve(pattern, id, &earlier)?);
            }
        }
        Ok(solutions)
    }

    /// That of a part of the entry's own text that needs no bound name, or of an integer literal.
    fn value(&self, node: &Node) -> Option<Value> {
        if let Label::Int(number) = &node.label {
            return Some(Value::Int(number.clone()));
        }
        let mut written = None;
        self.entry.expression.walk(&mut |part| {
            if node.source == Some(part) {
                written = Some(part);
            }
        });
        let (written, bindings) = (written?, self.entry.bindings());
        let evaluation = Evaluator::new(self.spec).evaluate(written, &bindings, EVALUATION_STEPS);
        evaluation.outcome.value()
    }
}

/// Fails if the variable stands for something else already.
fn bind(mut bindings: Bindings, variable: Variable, meaning: usize) -> Option<Bindings> {
    match bindings.iter().find(|(own, _)| *own == variable) {
        Some((_, earlier)) => (*earlier == meaning).then_some(())?,
        None => bindings.push((variable, meaning)),
    }
    Some(bindings)
}
