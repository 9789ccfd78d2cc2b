//! Which branches tests have taken: for the report, and to tell an input that does something new.

use gainsay_base::Span;
use gainsay_fstar_semantics::evaluate::Branch;
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Kind, Term};

const FEATURE_BITS: u32 = 18;

pub(crate) struct Coverage {
    /// The branches to report on that no input has reached.
    pub unreached: Vec<(Branch, Span)>,
    /// A bit for each sequence of three branches that has been taken, by hash.
    features: Vec<u64>,
    spare: Vec<Branch>,
}

/// The branches of a function's body, or of the functions that a lemma's conclusion names.
pub(crate) fn branches(program: &Program, id: GlobalId) -> Vec<(Branch, Span)> {
    let mut subjects = vec![id];
    for claim in program
        .contract(id)
        .ensures
        .iter()
        .filter(|_| program[id].is_lemma())
    {
        claim.visit(&mut |term| subjects.extend(term.call().map(|call| call.0)));
    }
    // What the precondition names is a condition, some of whose branches it rules out.
    for condition in program.contract(id).preconditions() {
        condition.visit(&mut |term| {
            subjects.retain(|&own| term.call().is_none_or(|call| call.0 != own))
        });
    }
    let mut spans = Vec::new();
    for global in subjects.into_iter().map(|subject| &program[subject]) {
        if let Definition::Body(body) = &global.definition
            && !program.module(global.module).built_in
        {
            collect(program, body, &mut spans);
        }
    }
    spans.retain(|span| *span != Span::NONE);
    spans.sort();
    spans.dedup();
    spans
        .into_iter()
        .map(|span| (Branch::at(span), span))
        .collect()
}

fn collect(program: &Program, term: &Term, spans: &mut Vec<Span>) {
    match term.kind() {
        Kind::Refine(..) | Kind::Arrow(..) => return,
        _ if term.call().is_some_and(|call| program[call.0].is_lemma()) => return,
        Kind::If(_, yes, no) => spans.extend([yes.span, no.span]),
        Kind::Match(_, arms) if arms.len() > 1 => {
            spans.extend(arms.iter().map(|arm| arm.body.span))
        }
        _ => {}
    }
    for child in term.children() {
        collect(program, child, spans);
    }
}

impl Coverage {
    pub fn new(unreached: Vec<(Branch, Span)>) -> Coverage {
        Coverage {
            unreached,
            features: vec![0; 1 << (FEATURE_BITS - 6)],
            spare: Vec::new(),
        }
    }

    pub fn blank_trace(&mut self) -> Vec<Branch> {
        self.spare.clear();
        std::mem::take(&mut self.spare)
    }

    /// Strikes off the branches of a run. `in_full` also notes its features, and says if any is new.
    pub fn note(&mut self, trace: Vec<Branch>, in_full: bool) -> bool {
        self.unreached.retain(|row| !trace.contains(&row.0));
        let is_novel = in_full && self.is_novel(&trace);
        self.spare = trace;
        is_novel
    }

    fn is_novel(&mut self, trace: &[Branch]) -> bool {
        let (mut recent, mut novel) = ([0u32; 2], 0);
        for branch in trace {
            let mixed = branch.0 ^ recent[0].rotate_left(7) ^ recent[1].rotate_left(17);
            recent = [branch.0, recent[0]];
            let feature = mixed.wrapping_mul(0x9e37_79b1) >> (32 - FEATURE_BITS);
            let (word, bit) = (
                &mut self.features[feature as usize / 64],
                1 << (feature % 64),
            );
            novel |= !*word & bit;
            *word |= bit;
        }
        novel != 0
    }
}
