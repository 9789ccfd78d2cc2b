//! A made-up function gets its results only when it is called, so it may be one that cannot exist,
//! such as a function into an empty type.

use gainsay_fstar_semantics::evaluate::{Callable, Evaluated, Generated, Hope, Word};

use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::Style;

const RANDOM_ARGUMENTS: u64 = 6;

/// Whether each made-up function in complete words has a result for every argument that is tried.
pub(crate) fn are_total(rig: &mut Rig, words: &[Word]) -> bool {
    let (heap, mut functions) = (&rig.machine.heap, Vec::new());
    for &word in words {
        heap.visit(word, &mut |part| {
            if let Some(Callable::Generated(function)) = heap.callable(part) {
                functions.push(function);
            }
        });
    }
    let mut trials = functions
        .iter()
        .flat_map(|function| (0..=RANDOM_ARGUMENTS).map(move |trial| (function, trial)));
    trials.all(|(function, trial)| has_result(rig, function, trial))
}

fn has_result(rig: &mut Rig, function: &Generated, trial: u64) -> bool {
    let style = if trial == 0 {
        Style::SIMPLEST
    } else {
        Style::random(2, 8)
    };
    let Ok(argument) = invent(rig, function.domain, style, trial) else {
        return true;
    };
    let search = rig.search(style, trial);
    let ty = rig.run(&search, STEPS_PER_INPUT, |machine| {
        machine.apply(function.codomain, &[argument], Hope::Any)
    });
    match ty.and_then(|ty| invent(rig, ty, Style::random(2, 8), trial)) {
        // One trial is enough to go on to the later arguments.
        Ok(result) => trial > 0 || are_total(rig, &[result]),
        Err(_) => false,
    }
}

fn invent(rig: &mut Rig, ty: Word, style: Style, seed: u64) -> Evaluated<Word> {
    let search = rig.search(style, seed);
    rig.run(&search, STEPS_PER_INPUT, |machine| {
        search.invent(machine, ty, Word::UNKNOWN, |_, _| Ok(()))
    })
}
