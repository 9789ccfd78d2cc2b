//! New inputs from valid ones, by the module's own functions, such as an `insert`.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::{Value, Word};
use gainsay_fstar_semantics::program::{GlobalId, Program};

use crate::rig::{Rig, STEPS_PER_INPUT};
use crate::search::Style;
use crate::target::{Aim, Plan, Target};
use crate::world::fingerprint;

const MOST_MAKERS: usize = 24;
/// In constructors and scalars.
const LARGEST_MADE: usize = 160;

/// A function that makes values of the type of an argument.
pub(crate) struct Maker<'p> {
    function: Target<'p>,
    ty: GlobalId,
    /// Which argument of the contract.
    argument: usize,
}

impl<'p> Maker<'p> {
    pub fn all(program: &'p Program, subject: GlobalId) -> Vec<Maker<'p>> {
        let mut makers = Vec::new();
        for (argument, binder) in program[subject].parameters.iter().enumerate() {
            let Some(ty) = program.inductive_head(&binder.ty) else {
                continue;
            };
            let homes = [program[subject].module, program[ty].module];
            let is_near = |&&id: &&GlobalId| homes.contains(&program[id].module);
            let maker = |id| Maker {
                function: Target::new(program, id),
                ty,
                argument,
            };
            let near = program.producers(ty).iter().filter(is_near);
            makers.extend(near.copied().take(MOST_MAKERS).map(maker));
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
            .map(|binder| program.inductive_head(&binder.ty) == Some(self.ty))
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
                let is_it = |(id, _)| program.owner(id) == Some(self.ty);
                first = first.or(part.as_data().is_some_and(is_it).then_some(part));
            });
            hints[self.argument] = first
                .filter(|&made| fingerprint(&rig.machine.heap, (), &[made]).1 <= LARGEST_MADE)?;
        }
        Some(hints)
    }
}
