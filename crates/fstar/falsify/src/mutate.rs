//! New inputs from valid ones: by an edit, or by one of the module's own functions. Either gives
//! only a hint, which the search follows as far as the precondition lets it.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::{Value, Word};
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Binder, Kind, Term};

use crate::catalog::Catalog;
use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::Style;
use crate::target::{Aim, Plan, Target};
use crate::world::fingerprint;

const MOST_MAKERS: usize = 24;
/// In constructors and scalars.
const LARGEST_MADE: usize = 160;

/// The type of a constructed value.
fn owner(program: &Program, value: &Value) -> Option<GlobalId> {
    match value {
        Value::Data(data)
            if let Definition::Constructor(owner) = program[data.constructor].definition =>
        {
            Some(owner)
        }
        _ => None,
    }
}

/// A part of one of the values that `suits`, each as likely as another.
fn any_part(
    values: &[Value],
    random: &mut Random,
    suits: impl Fn(&Value) -> bool,
) -> Option<Value> {
    let (mut chosen, mut count) = (None, 0);
    for value in values {
        value.visit(&mut |part| {
            if suits(part) {
                count += 1;
                if random.below(count) == 0 {
                    chosen = Some(part.clone());
                }
            }
        });
    }
    chosen
}

/// Changes the part that comes `skipped` places after the start, counting as `Value::size` does.
fn edited(
    values: &[Value],
    mut skipped: usize,
    change: &mut impl FnMut(&Value) -> Value,
) -> Vec<Value> {
    let mut values = values.to_vec();
    for value in &mut values {
        match (skipped.checked_sub(value.size()), &*value) {
            (Some(left), _) => skipped = left,
            (None, Value::Data(data)) if skipped > 0 => {
                *value = Value::data(data.constructor, edited(&data.fields, skipped - 1, change));
                break;
            }
            (None, _) => {
                *value = change(value);
                break;
            }
        }
    }
    values
}

/// The input with a few of its parts changed. `donor` has values to take parts from.
pub(crate) fn mutant(
    catalog: &Catalog,
    input: &[Value],
    donor: &[Value],
    random: &mut Random,
) -> Vec<Value> {
    let mut values = input.to_vec();
    let erases = random.chance(0.35);
    let edits = [1, 1, 1, 2, 2, 3][random.below(6)];
    let inner = erases
        .then(|| inner_type(catalog.program, input, random))
        .flatten();
    for _ in usize::from(inner.is_some() && random.chance(0.4))..edits {
        let place = random.below(values.iter().map(Value::size).sum::<usize>().max(1));
        values = edited(&values, place, &mut |part| {
            changed(catalog, part, donor, random).unwrap_or_default()
        });
    }
    match inner {
        Some(ty) => values
            .iter()
            .map(|value| erased(catalog.program, value, ty))
            .collect(),
        None => values,
    }
}

/// The type of some part, other than the types of the arguments.
fn inner_type(program: &Program, input: &[Value], random: &mut Random) -> Option<GlobalId> {
    let is_inner = |ty: GlobalId| input.iter().all(|whole| owner(program, whole) != Some(ty));
    owner(
        program,
        &any_part(input, random, |part| {
            owner(program, part).is_some_and(is_inner)
        })?,
    )
}

/// Leaves all parts of one type to be built anew. They often must agree, and so change together.
fn erased(program: &Program, value: &Value, ty: GlobalId) -> Value {
    match value {
        _ if owner(program, value) == Some(ty) => Value::Unknown,
        Value::Data(data) => Value::data(
            data.constructor,
            data.fields
                .iter()
                .map(|field| erased(program, field, ty))
                .collect(),
        ),
        _ => value.clone(),
    }
}

/// None leaves the part to be built anew.
fn changed(catalog: &Catalog, part: &Value, donor: &[Value], random: &mut Random) -> Option<Value> {
    let ty = owner(catalog.program, part)?;
    let is_alike = |other: &Value| owner(catalog.program, other) == Some(ty);
    let Value::Data(data) = part else { return None };
    let wrap = |inner: Value, random: &mut Random| {
        let recipes = catalog.recipes(ty);
        let places: Vec<(usize, usize)> = (recipes.iter().enumerate())
            .flat_map(|(which, recipe)| {
                let subtrees = recipe
                    .fields
                    .iter()
                    .enumerate()
                    .filter(|row| row.1.is_subtree);
                subtrees.map(move |(place, _)| (which, place))
            })
            .collect();
        let &(which, place) = random.pick(&places)?;
        let mut fields = vec![Value::Unknown; recipes[which].fields.len()];
        fields[place] = inner;
        Some(Value::data(recipes[which].constructor, fields))
    };
    let is_graft = |other: &Value| {
        is_alike(other)
            && other != part
            && matches!(other, Value::Data(data) if !data.fields.is_empty())
    };
    match random.below(14) {
        0..=2 => wrap(part.clone(), random),
        3 | 4 => wrap(wrap(part.clone(), random)?, random),
        5 => any_part(&data.fields, random, is_alike),
        6..=10 => any_part(donor, random, is_graft),
        11 => Some(Value::data(
            random.pick(catalog.recipes(ty))?.constructor,
            data.fields.clone(),
        )),
        _ => None,
    }
}

/// A function that makes values of the type of an argument.
pub(crate) struct Maker<'p> {
    function: Target<'p>,
    ty: GlobalId,
    /// Which argument of the contract.
    argument: usize,
}

fn head(program: &Program, binder: &Binder) -> Option<GlobalId> {
    let (id, _) = program.shape(&binder.ty).call()?;
    program.data(id).map(|_| id)
}

impl<'p> Maker<'p> {
    pub fn all(program: &'p Program, subject: GlobalId) -> Vec<Maker<'p>> {
        let mut makers = Vec::new();
        for (argument, binder) in program[subject].parameters.iter().enumerate() {
            let Some(ty) = head(program, binder) else {
                continue;
            };
            let is_it = |term: &Term| {
                matches!(term.kind(), Kind::Global(_) | Kind::Apply(..))
                    && program.shape(term).call().is_some_and(|call| call.0 == ty)
            };
            let makes = |&id: &GlobalId| {
                let global = &program[id];
                [program[subject].module, program[ty].module].contains(&global.module)
                    && !program.module(global.module).built_in
                    && matches!(global.definition, Definition::Body(_))
                    && !global.extracted
                    && program.shape(&global.outcome.result).any(&is_it)
            };
            let maker = |id| Maker {
                function: Target::new(program, id),
                ty,
                argument,
            };
            makers.extend(program.all().filter(makes).take(MOST_MAKERS).map(maker));
        }
        makers
    }

    /// The input with one argument put through the function a few times.
    pub fn apply(
        &'p self,
        rig: &mut Rig<'p>,
        input: &[Value],
        style: Style,
        random: &mut Random,
    ) -> Option<Vec<Word>> {
        let (program, mut hints) = (self.function.program, rig.import(input));
        let takes: Vec<bool> = (program[self.function.id].parameters.iter())
            .map(|binder| head(program, binder) == Some(self.ty))
            .collect();
        for _ in 0..=random.below(4) {
            let (heap, old) = (&rig.machine.heap, hints[self.argument]);
            let mut numbers = Vec::new();
            heap.visit(old, &mut |part| numbers.extend(heap.number(part)));
            let own: Vec<Word> = takes
                .iter()
                .map(|&takes| if takes { old } else { Word::UNKNOWN })
                .collect();
            let search = self.function.search(rig, style, random.bits());
            search.seen.replace(numbers);
            let plan = Plan {
                runs: 1,
                aim: Aim::Nothing,
                hints: &own,
            };
            let arguments = self.function.build(rig, &search, plan).ok()??;
            let made = rig.run(&search, STEPS_PER_INPUT / 16, |machine| {
                let result = machine.run_global(self.function.id, &arguments)?;
                // Copying charges for a result that is large only by sharing.
                machine.complete(result)
            });
            let mut first = None;
            rig.machine.heap.visit(made.ok()?, &mut |part| {
                let is_it = |(id, _)| matches!(program[id].definition, Definition::Constructor(ty) if ty == self.ty);
                first = first.or(part.as_data().is_some_and(is_it).then_some(part));
            });
            hints[self.argument] = first
                .filter(|&made| fingerprint(&rig.machine.heap, (), &[made]).1 <= LARGEST_MADE)?;
        }
        Some(hints)
    }
}
