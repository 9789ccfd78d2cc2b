//! The edits by which an input might be made smaller.

use gainsay_base::{Integer, Random};
use gainsay_fstar_semantics::evaluate::{Instance, Rule, Table, Value};
use gainsay_fstar_semantics::program::Program;

use crate::search::RULES;

/// Where a part of an input is: the argument, then a field at each level.
type Path = Vec<usize>;

/// Every part of an input, breadth first.
fn parts(arguments: &[Value]) -> Vec<(Path, Value)> {
    let mut parts: Vec<(Path, Value)> = arguments
        .iter()
        .cloned()
        .enumerate()
        .map(|(index, value)| (vec![index], value))
        .collect();
    let mut next = 0;
    while let Some((path, value)) = parts.get(next).cloned() {
        if let Value::Data(data) = value {
            parts.extend(
                data.fields
                    .iter()
                    .enumerate()
                    .map(|(index, field)| ([&path[..], &[index]].concat(), field.clone())),
            );
        }
        next += 1;
    }
    parts
}

/// Hints for smaller inputs, the boldest first.
pub(crate) fn candidates(
    program: &Program,
    arguments: &[Value],
) -> impl Iterator<Item = Vec<Value>> + use<> {
    let edit = |(path, value): &(Path, Value)| {
        simpler(program, value)
            .into_iter()
            .map(|simple| vec![(path.clone(), simple)])
            .collect::<Vec<_>>()
    };
    let (structures, scalars): (Vec<_>, Vec<_>) = parts(arguments)
        .into_iter()
        .partition(|part| matches!(part.1, Value::Data(_)));
    let cuts: Vec<_> = structures.iter().flat_map(edit).collect();
    let numbers: Vec<(&Path, &Integer)> = scalars
        .iter()
        .filter_map(|(path, value)| {
            if let Value::Int(number) = value {
                Some((path, number))
            } else {
                None
            }
        })
        .collect();
    let mut edits = cuts.clone();
    edits.extend(joint_edits(&numbers));
    edits.extend(scalars.iter().flat_map(edit));
    // An index, a length or a height must often fall with the structure that it speaks of.
    for &(path, number) in numbers.iter().filter(|row| row.0.len() <= 2).take(6) {
        for lower in [number - &1.into(), Integer::ZERO] {
            edits.extend(
                cuts.iter()
                    .map(|cut| [&cut[..], &[(path.clone(), Value::Int(lower.clone()))]].concat()),
            );
        }
    }
    let arguments = arguments.to_vec();
    edits.into_iter().map(move |edit| {
        edit.iter().fold(arguments.clone(), |all, (path, value)| {
            replaced(&all, path, value)
        })
    })
}

/// The input with one of its structures made smaller.
pub(crate) fn random_cut(
    program: &Program,
    arguments: &[Value],
    random: &mut Random,
) -> Vec<Value> {
    let mut structures = parts(arguments);
    structures.retain(|part| matches!(&part.1, Value::Data(data) if !data.fields.is_empty()));
    let cut = random.pick(&structures).and_then(|(path, value)| {
        Some(replaced(
            arguments,
            path,
            random.pick(&simpler(program, value))?,
        ))
    });
    cut.unwrap_or_else(|| arguments.to_vec())
}

/// Edits of several integers at once, which keep their equalities, order or sum.
fn joint_edits(numbers: &[(&Path, &Integer)]) -> Vec<Vec<(Path, Value)>> {
    let all = |change: &dyn Fn(&Integer) -> Integer| {
        numbers
            .iter()
            .map(|(path, number)| ((*path).clone(), Value::Int(change(number))))
            .collect()
    };
    let mut distinct: Vec<&Integer> = numbers.iter().map(|row| row.1).collect();
    distinct.sort();
    distinct.dedup();
    let mut edits: Vec<Vec<_>> = vec![all(&|number| {
        (distinct.partition_point(|other| *other < number) as i64).into()
    })];
    for &value in &distinct {
        edits.push(all(&|number| number - value));
        if numbers.iter().filter(|row| row.1 == value).count() > 1 {
            edits.extend(nearer_zero(value).iter().map(|smaller| {
                all(&|number| if number == value { smaller } else { number }.clone())
            }));
        }
    }
    for pair in numbers.windows(2) {
        let set = |first: Integer, second: Integer| {
            vec![
                (pair[0].0.clone(), Value::Int(first)),
                (pair[1].0.clone(), Value::Int(second)),
            ]
        };
        let (first, second) = (pair[0].1, pair[1].1);
        edits.push(set(second.clone(), first.clone()));
        edits.push(set(Integer::ZERO, first + second));
        edits.push(set(1.into(), &(first + second) - &1.into()));
        edits.extend(
            nearer_zero(first)
                .into_iter()
                .map(|smaller| set(smaller.clone(), &(second - first) + &smaller)),
        );
    }
    edits
}

fn replaced(values: &[Value], path: &[usize], new: &Value) -> Vec<Value> {
    let mut values = values.to_vec();
    match (path, path.first().and_then(|&index| values.get_mut(index))) {
        ([_], Some(place)) => *place = new.clone(),
        ([_, deeper @ ..], Some(place)) => {
            if let Value::Data(data) = place {
                *place = Value::data(data.constructor, replaced(&data.fields, deeper, new));
            }
        }
        _ => {}
    }
    values
}

fn nearer_zero(number: &Integer) -> Vec<Integer> {
    let negative = *number < Integer::ZERO;
    let magnitude = if negative { -number } else { number.clone() };
    let halve = |step: &Integer| step.div_euclid(&2.into());
    let steps = std::iter::successors(Some(magnitude.clone()), halve)
        .take_while(|step| *step != Integer::ZERO);
    let smaller = steps.take(80).map(|step| {
        if negative {
            number + &step
        } else {
            number - &step
        }
    });
    let others = [1.into(), (-1).into(), 2.into(), magnitude.clone()]
        .into_iter()
        .filter(|other| other != number && *number != Integer::ZERO);
    smaller.chain(others).collect()
}

/// `Unknown` hints at nothing, and so stands for the simplest valid value.
fn simpler(program: &Program, value: &Value) -> Vec<Value> {
    match value {
        Value::Int(number) => nearer_zero(number).into_iter().map(Value::Int).collect(),
        Value::Data(data) => {
            let siblings = program
                .data(data.constructor)
                .map_or(&[][..], |owner| &owner.constructors);
            let mut smaller = vec![Value::Unknown];
            data.fields.iter().for_each(|field| {
                field.visit(&mut |part| match part {
                    Value::Data(inner)
                        if siblings.contains(&inner.constructor) && smaller.len() < 12 =>
                    {
                        smaller.push(part.clone())
                    }
                    _ => {}
                })
            });
            let others = siblings.iter().filter(|&&other| other != data.constructor);
            smaller.extend(others.map(|&other| Value::data(other, Vec::new())));
            smaller
        }
        Value::String(text) => {
            let edited = |(at, character): (usize, char)| {
                ["", "a", "b"].map(|new| {
                    format!("{}{new}{}", &text[..at], &text[at + character.len_utf8()..])
                })
            };
            text.char_indices()
                .flat_map(edited)
                .map(|text| Value::String(text.into()))
                .collect()
        }
        Value::Function(_) => (RULES.into_iter().chain((2..8).map(Rule::Random)))
            .map(|rule| {
                Value::Function(Some(
                    Table {
                        rule,
                        calls: Vec::new(),
                    }
                    .into(),
                ))
            })
            .collect(),
        Value::Type(Instance::Below(count)) => (1..*count)
            .map(|fewer| Value::Type(Instance::Below(fewer)))
            .collect(),
        Value::Bool(true) | Value::Char(_) => vec![Value::Unknown],
        _ => Vec::new(),
    }
}
