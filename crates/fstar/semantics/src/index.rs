//! Tables over all globals, built once, so that no work for one definition scans the others.

use gainsay_base::Span;
use rustc_hash::FxHashMap;

use crate::program::{Definition, GlobalId, Program};
use crate::term::{Kind, Term};

#[derive(Default)]
pub(crate) struct Index {
    groups: FxHashMap<Span, Vec<GlobalId>>,
    producers: FxHashMap<GlobalId, Vec<GlobalId>>,
    assumed: Vec<GlobalId>,
    extensional: Vec<GlobalId>,
}

impl Index {
    fn new(program: &Program) -> Index {
        let mut index = Index::default();
        for id in program.all() {
            let global = &program[id];
            index.groups.entry(global.extent).or_default().push(id);
            match global.definition {
                Definition::Assumed => index.assumed.push(id),
                Definition::Constructor(owner) if program.is_extensional(owner) => {
                    index.extensional.push(id)
                }
                Definition::Body(_) if !global.extracted && !program.is_built_in(id) => {
                    index.note_producer(program, id)
                }
                _ => {}
            }
        }
        index
    }

    fn note_producer(&mut self, program: &Program, id: GlobalId) {
        let mut note = |part: &Term| {
            if matches!(part.kind(), Kind::Global(_) | Kind::Apply(..))
                && let Some(ty) = program.inductive_head(part)
            {
                let producers = self.producers.entry(ty).or_default();
                producers.extend((producers.last() != Some(&id)).then_some(id));
            }
        };
        program.shape(&program[id].outcome.result).visit(&mut note);
    }
}

/// These are for a program that has been loaded in full.
impl Program {
    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }

    /// The globals of the declaration that defines `id`, such as a recursive group.
    pub fn group(&self, id: GlobalId) -> &[GlobalId] {
        &self.index().groups[&self[id].extent]
    }

    /// The user's functions whose results have, or hold, this inductive type.
    pub fn producers(&self, ty: GlobalId) -> &[GlobalId] {
        self.index().producers.get(&ty).map_or(&[], Vec::as_slice)
    }

    /// The assumed types, values and lemmas.
    pub fn assumed(&self) -> impl Iterator<Item = GlobalId> {
        self.index().assumed.iter().copied()
    }

    /// Whether values with this constructor can be equal and yet be built differently.
    #[inline]
    pub fn builds_extensional(&self, constructor: GlobalId) -> bool {
        self.index().extensional.contains(&constructor)
    }
}
