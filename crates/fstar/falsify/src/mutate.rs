//! New inputs from valid ones, by edits. An edit gives only a hint, which the search follows as far
//! as the precondition lets it.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::Value;
use gainsay_fstar_semantics::program::{GlobalId, Program};

use crate::catalog::Catalog;

/// In constructors and scalars. Deepening about doubles an input.
const LARGEST_DEEPENED: usize = 48;

/// The type of a constructed value.
fn owner(program: &Program, value: &Value) -> Option<GlobalId> {
    match value {
        Value::Data(data) => program.owner(data.constructor),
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
    if random.chance(0.06)
        && let Some(deeper) = deepened(catalog.program, input, random)
    {
        return deeper;
    }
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
    // All parts of one type often must agree, and so are built anew together.
    match inner {
        Some(ty) => everywhere(&values, &|part| {
            (owner(catalog.program, part) == Some(ty)).then_some(Value::Unknown)
        }),
        None => values,
    }
}

/// The input with a copy of one node in place of every leaf. This keeps a tree's shape and its
/// balance, so it takes the same branches with subtrees that are no longer all alike.
fn deepened(program: &Program, input: &[Value], random: &mut Random) -> Option<Vec<Value>> {
    if input.iter().map(Value::size).sum::<usize>() > LARGEST_DEEPENED {
        return None;
    }
    let leaf = any_part(input, random, |part| {
        part.size() == 1 && owner(program, part).is_some_and(|ty| program.is_recursive_type(ty))
    })?;
    let is_alike = |part: &Value| owner(program, part) == owner(program, &leaf);
    let Value::Data(node) = any_part(input, random, |part| is_alike(part) && part.size() > 1)?
    else {
        return None;
    };
    let fields = everywhere(&node.fields, &|part| match part {
        Value::Int(_) => Some(Value::Unknown),
        _ => is_alike(part).then(|| leaf.clone()),
    });
    let layer = Value::data(node.constructor, fields);
    Some(everywhere(input, &|part| {
        (*part == leaf).then(|| layer.clone())
    }))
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

/// Replaces each outermost part for which `change` gives something.
fn everywhere(values: &[Value], change: &impl Fn(&Value) -> Option<Value>) -> Vec<Value> {
    let each = |value: &Value| match (change(value), value) {
        (Some(changed), _) => changed,
        (None, Value::Data(data)) => {
            Value::data(data.constructor, everywhere(&data.fields, change))
        }
        (None, _) => value.clone(),
    };
    values.iter().map(each).collect()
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
