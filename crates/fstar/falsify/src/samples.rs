//! Valid inputs for another tester to use.

use gainsay_base::Random;
use gainsay_fstar_semantics::evaluate::Value;
use gainsay_fstar_semantics::program::{GlobalId, Program};
use rustc_hash::FxHashSet;

use crate::catalog::Catalog;
use crate::rig::Rig;
use crate::search::Style;
use crate::target::{Aim, Plan, Target};
use crate::world::{Model, Use, fingerprint};

const STEPS_PER_SAMPLE: u64 = 16_000;

/// A valid input, and the stand-ins' results that may be within it.
pub struct Sample {
    pub arguments: Vec<Value>,
    pub calls: Vec<Call>,
}

/// One use of a stand-in.
#[derive(Clone)]
pub struct Call {
    pub function: GlobalId,
    pub arguments: Vec<Value>,
    pub result: Value,
}

impl Call {
    pub fn gave(&self, value: &Value) -> bool {
        self.result == *value
    }

    /// The uses so far in the rig's world.
    pub(crate) fn all(rig: &mut Rig) -> Vec<Call> {
        let uses = rig.world.uses.borrow().clone();
        let call = |used: Use| {
            let words = [rig.machine.heap.slice(used.arguments), &[used.result]].concat();
            let mut arguments = rig.export(&words);
            let result = arguments.pop().unwrap_or_default();
            Call {
                function: used.function,
                arguments,
                result,
            }
        };
        uses.into_iter().map(call).collect()
    }
}

/// Up to `count` distinct valid inputs, the smallest first, with type parameters at `int`.
pub fn valid_inputs(program: &Program, id: GlobalId, seed: u64, count: usize) -> Vec<Sample> {
    let (catalog, target) = (Catalog::new(program, Some(id)), Target::new(program, id));
    let (mut seen, mut found, model) = (FxHashSet::default(), Vec::new(), Model::default());
    let mut rig = Rig::new(&catalog, 0, &model);
    for index in 0..count * 12 {
        let mut random = Random::new(seed, index as u64);
        // One world for all, so that inputs do not differ in their hashes alone.
        rig.reset();
        let style = Style {
            extremes: index % 4 == 3,
            ..Style::draw(
                0..=(1 + index / 10).min(12) as i64,
                2 + index.min(62) as i64,
                &mut random,
            )
        };
        let search = rig.search(style, random.bits());
        let aim = match index % (target.claims.len() + 1) {
            claim
                if target
                    .claims
                    .get(claim)
                    .is_some_and(|claim| claim.premise.is_some()) =>
            {
                Aim::Premise(claim)
            }
            _ => Aim::Nothing,
        };
        if let Ok(Some(words)) = target.build(
            &mut rig,
            &search,
            Plan {
                runs: 8,
                aim,
                hints: &[],
            },
        ) {
            let (print, size) = fingerprint(&rig.machine.heap, (), &words);
            if !search.doubtful.get() && seen.insert(print) {
                let (arguments, calls) = (rig.export(&words), Call::all(&mut rig));
                found.push((size, Sample { arguments, calls }));
            }
        }
        if found.len() == count || rig.steps > count as u64 * STEPS_PER_SAMPLE {
            break;
        }
    }
    found.sort_by_key(|row| row.0);
    found.into_iter().map(|row| row.1).collect()
}
