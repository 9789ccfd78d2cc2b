//! Open values of inductive types: which constructor, and how its fields share the size.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::*;
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Kind, Term};

use super::{Order, Search, Vacancy};

/// How to build a value with one constructor.
pub(crate) struct Recipe {
    /// Each field's type, from the type's parameters and the fields before it.
    fields: Vec<Routine>,
    /// Which fields can hold the constructor's own type.
    recursive: Vec<bool>,
    /// The indices of the result, from the parameters and all fields.
    indices: Vec<Routine>,
}

impl Recipe {
    pub fn new(program: &Program, constructor: GlobalId) -> Recipe {
        let (global, fields) = (&program[constructor], program.fields(constructor));
        let count = global.parameters.len() - fields.len();
        let leads_back = |term: &Term| match (term.kind(), &global.definition) {
            (Kind::Global(id), Definition::Constructor(owner)) => {
                program[*id].yields_type() && program.reach(*id).globals.contains(owner)
            }
            _ => false,
        };
        let result = program.shape(&global.outcome.result);
        let field = |index: usize| {
            Routine::new(
                program,
                &global.parameters[..count + index],
                &fields[index].ty,
            )
        };
        Recipe {
            fields: (0..fields.len()).map(field).collect(),
            recursive: fields
                .iter()
                .map(|field| program.shape(&field.ty).any(&leads_back))
                .collect(),
            indices: result
                .spine()
                .1
                .iter()
                .skip(count)
                .map(|index| Routine::new(program, &global.parameters, &index.value))
                .collect(),
        }
    }

    fn branches(&self) -> usize {
        self.recursive
            .iter()
            .filter(|&&recursive| recursive)
            .count()
    }

    fn sizes(&self, size: i32, random: &mut Random) -> Vec<i32> {
        let (mut left, mut branches) = (size - 1, self.branches());
        let is_container = branches > 0;
        let share = |&recursive: &bool| match recursive {
            false if is_container => random.within(0..=i64::from(size.clamp(0, 12)) / 3 + 1) as i32,
            false => size.max(0),
            true if left <= 0 || branches == 1 => left,
            true => {
                let own = random
                    .within(0..=(2 * i64::from(left) / branches as i64).min(left.into()))
                    as i32;
                (left, branches) = (left - own, branches - 1);
                own
            }
        };
        self.recursive.iter().map(share).collect()
    }
}

impl Search<'_> {
    pub(super) fn construct(
        &self,
        machine: &mut Machine,
        id: GlobalId,
        arguments: &[Value],
        vacancy: &Vacancy,
        advice: &Advice,
    ) -> Evaluated {
        let Some(data) = machine.program.data(id) else {
            return Err(Stop::unsupported("a type could not be read"));
        };
        let mut candidates: Vec<GlobalId> = data.constructors.clone();
        candidates.retain(|constructor| !advice.avoid.contains(constructor));
        let hinted = if let Value::Data(hint) = &vacancy.hint {
            Some(hint)
        } else {
            None
        };
        let first = advice.prefer.or(hinted.map(|hint| hint.constructor));
        let stops =
            |constructor: &GlobalId| self.world.catalog.recipe(*constructor).branches() == 0;
        if vacancy.size < -self.style.overdraft && candidates.iter().any(stops) {
            self.truncated.set(true);
            candidates.retain(|constructor| stops(constructor) || Some(*constructor) == first);
        }
        let (option, mut random) = self.choose(candidates.len());
        self.arrange(&mut candidates, vacancy.size, &mut random);
        candidates.sort_by_key(|&constructor| Some(constructor) != first);
        let &constructor = candidates.get(option).ok_or(Stop::Rejected)?;
        self.note_complexity(
            data.constructors
                .iter()
                .position(|&each| each == constructor)
                .unwrap_or(0) as u64,
        );

        let recipe = self.world.catalog.recipe(constructor);
        let hints = hinted
            .filter(|hint| hint.constructor == constructor)
            .map_or(&[][..], |hint| &hint.fields);
        let (parameters, indices) = arguments.split_at(data.parameters.min(arguments.len()));
        let mut known = parameters.to_vec();
        let size = if hints.is_empty() { vacancy.size } else { 1 };
        for (index, (field, size)) in recipe
            .fields
            .iter()
            .zip(recipe.sizes(size, &mut random))
            .enumerate()
        {
            let ty = machine.run(field, &known, Hope::Any)?;
            known.push(self.open(
                machine,
                &ty,
                size,
                hints.get(index).unwrap_or(&Value::Unknown),
            )?);
        }
        for (routine, wanted) in recipe.indices.iter().zip(indices) {
            let exact = if let Value::Int(number) = wanted.filled() {
                number.to_i32()
            } else {
                None
            };
            let actual = machine.run(
                routine,
                &known,
                exact.map_or(Hope::Any, |number| Hope::Between(number, number)),
            )?;
            if !machine.equal(&actual, wanted, Some(true))? {
                return Err(Stop::Rejected);
            }
        }
        Ok(Value::data(constructor, known.split_off(parameters.len())))
    }

    /// Orders constructors so that values come out near their size, and small ones stop.
    fn arrange(&self, candidates: &mut [GlobalId], size: i32, random: &mut Random) {
        let recipe = |constructor: &GlobalId| self.world.catalog.recipe(*constructor);
        if self.style.order != Order::Random {
            return candidates.sort_by_key(|constructor| {
                (
                    recipe(constructor).branches(),
                    recipe(constructor).fields.len(),
                )
            });
        }
        let weight = |constructor: &GlobalId| match recipe(constructor) {
            recipe if recipe.branches() > 0 => 4 * size.clamp(0, 50) as u32,
            recipe => 1 + u32::from(!recipe.fields.is_empty()),
        };
        let mut weights: Vec<u32> = candidates.iter().map(weight).collect();
        for place in 0..candidates.len().saturating_sub(1) {
            let drawn = random
                .weighted(&weights[place..])
                .unwrap_or_else(|| random.below(candidates.len() - place));
            candidates.swap(place, place + drawn);
            weights.swap(place, place + drawn);
        }
    }
}
