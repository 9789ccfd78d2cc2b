//! What a definition depends on, directly or not.

use rustc_hash::FxHashSet;

use crate::program::{Definition, GlobalId, Program};
use crate::term::{Kind, Term};

/// What running a definition or its contract can lead to.
#[derive(Default)]
pub struct Reach {
    pub globals: FxHashSet<GlobalId>,
    pub quantifies: bool,
    /// The assumed values among `globals`, in order.
    pub assumed: Vec<GlobalId>,
}

impl Program {
    pub fn reach(&self, id: GlobalId) -> &Reach {
        self[id].reach.get_or_init(|| {
            let (mut reach, mut pending) = (Reach::default(), vec![id]);
            while let Some(next) = pending.pop() {
                if !reach.globals.insert(next) {
                    continue;
                }
                let mut note = |term: &Term| match term.kind() {
                    Kind::Global(used) => pending.push(*used),
                    Kind::Quantified(..) => reach.quantifies = true,
                    _ => {}
                };
                self[next].ty.visit(&mut note);
                match &self[next].definition {
                    Definition::Body(body) => body.visit(&mut note),
                    Definition::Data(data) => pending.extend(&data.constructors),
                    _ if self.has_stand_in(next) => reach.assumed.push(next),
                    _ => {}
                }
            }
            reach.assumed.sort();
            reach
        })
    }

    /// Whether running `id` or its contract can need a stand-in.
    pub fn assumes(&self, id: GlobalId) -> bool {
        !self.reach(id).assumed.is_empty()
    }

    /// Whether a value of `ty` can hold one of the inductive type `inner`, at some depth.
    pub fn can_hold(&self, ty: &Term, inner: GlobalId) -> bool {
        self.shape(ty).any(&|part| match *part.kind() {
            Kind::Global(id) => self[id].yields_type() && self.reach(id).globals.contains(&inner),
            _ => false,
        })
    }
}
