//! The branches that the report names if no input takes them.

use gainsay_base::Span;
use gainsay_fstar_semantics::evaluate::Branch;
use gainsay_fstar_semantics::program::{Definition, GlobalId, Program};
use gainsay_fstar_semantics::term::{Kind, Term};
use rustc_hash::FxHashSet;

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

/// The branches of all that the precondition can call, which say what is valid and are not tested.
pub(crate) fn specification(program: &Program, id: GlobalId) -> FxHashSet<u32> {
    let mut used = FxHashSet::default();
    for condition in program.contract(id).preconditions() {
        condition.visit(&mut |term| {
            if let Some((callee, _)) = term.call() {
                used.insert(callee);
                used.extend(&program.reach(callee).globals);
            }
        });
    }
    let mut spans = Vec::new();
    for callee in used {
        if let Definition::Body(body) = &program[callee].definition {
            collect(program, body, &mut spans);
        }
    }
    spans.into_iter().map(|span| Branch::at(span).0).collect()
}
