//! The module that Apalache reads, for one entry or a batch.
//!
//! `Init` computes each entry into a variable and `Inv` compares that with the expected value.
//! An entry whose constraints cannot be met therefore shows as a missing initial state, where in
//! an invariant it would make the invariant hold.

use std::collections::BTreeSet;

use gainsay_tla_generate::Entry;
use gainsay_tla_generate::literal::{definition, literal};
use gainsay_tla_generate::measure::nodes;
use gainsay_tla_generate::sites::{children, is_closed, is_literal, rewritten, substituted};
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Definition, Expr, ExprKind, Name, Op, Origin};

use super::json;
use crate::{Linkage, MODULE};

/// The size from which a part of a batch is worth a definition.
const PIECE_NODES: usize = 6;

pub struct Module<'a> {
    pub(super) linkage: &'a Linkage<'a>,
    /// The library's definitions that the entries need.
    pub(super) copied: Vec<&'a Definition>,
    pub(super) variables: Vec<(Name, Type)>,
    pub(super) own: Vec<Definition>,
    is_batch: bool,
}

/// The variable that holds the value of entry `number` of `count`.
pub(super) fn result_name(number: usize, count: usize) -> Name {
    numbered("result", number, count)
}

fn numbered(name: &str, number: usize, count: usize) -> Name {
    if count == 1 {
        Name::from(name)
    } else {
        Name::from(&format!("{name}_{number}"))
    }
}

impl<'a> Module<'a> {
    /// An entry without a type is given `Bool`, for Apalache to refuse.
    pub fn new(linkage: &'a Linkage<'a>, entries: &[&Entry]) -> Module<'a> {
        let called = linkage
            .called(entries)
            .into_iter()
            .map(|export| export.name);
        let copied = linkage.library.typed.reachable(called);
        let mut module = Module {
            linkage,
            copied,
            variables: Vec::new(),
            own: Vec::new(),
            is_batch: entries.len() > 1,
        };
        let count = entries.len();
        let parts = entries
            .iter()
            .enumerate()
            .map(|(number, entry)| module.add(entry, number, count));
        let (computed, right): (Vec<Expr>, Vec<Expr>) = parts.unzip();
        let names: Vec<Expr> = module
            .variables
            .iter()
            .map(|(name, _)| Expr::name(*name))
            .collect();
        let (init, inv) = (module.joined(computed), module.joined(right));
        let next = Expr::apply(Op::Unchanged, [Expr::apply(Op::TupleOf, names)]);
        for (name, body) in [("Init", init), ("Next", next), ("Inv", inv)] {
            module.own.push(definition(name.into(), &[], body, None));
        }
        module
    }

    /// Declares the entry's variables, and gives its parts of `Init` and `Inv`.
    fn add(&mut self, entry: &Entry, number: usize, count: usize) -> (Expr, Expr) {
        let equal = |name, expr| Expr::apply(Op::Equal, [Expr::name(name), expr]);
        let mut expression = entry.expression.clone();
        let mut assignments = Vec::new();
        for variable in &entry.variables {
            let name = numbered(&variable.name, number, count);
            expression = substituted(&expression, variable.name, &Expr::name(name));
            self.variables.push((name, variable.ty.clone()));
            assignments.push(self.piece(equal(name, literal(&variable.value, &variable.ty))));
        }
        let (result, ty) = (
            result_name(number, count),
            entry.ty.clone().unwrap_or(Type::Bool),
        );
        let expression = self.in_pieces(&expression);
        assignments.push(equal(result, expression));
        let right = equal(result, literal(&entry.expected, &ty));
        self.variables.push((result, ty));
        (self.piece(conjunction(assignments)), self.piece(right))
    }

    /// In a batch, gives `body` a definition of its own. The type checker's time grows with the
    /// square of a definition's size, and the passes after it see the pieces put together again.
    fn piece(&mut self, body: Expr) -> Expr {
        if !self.is_batch {
            return body;
        }
        let name = Name::from(&format!("Entry{}", self.own.len()));
        self.own.push(definition(name, &[], body, None));
        Expr::name(name)
    }

    fn in_pieces(&mut self, expr: &Expr) -> Expr {
        if !self.is_batch || is_literal(expr) {
            return expr.clone();
        }
        let inner = children(expr);
        rewritten(expr, &mut |site| {
            inner
                .iter()
                .any(|child| std::ptr::eq(*child, site))
                .then(|| {
                    let child = self.in_pieces(site);
                    let is_global = |name| {
                        let mut defined = self.own.iter().chain(self.copied.iter().copied());
                        self.variables.iter().any(|(own, _)| *own == name)
                            || defined.any(|own| own.name == name)
                    };
                    if nodes(&child) >= PIECE_NODES && is_closed(&child, is_global) {
                        self.piece(child)
                    } else {
                        child
                    }
                })
        })
    }

    fn joined(&mut self, mut conjuncts: Vec<Expr>) -> Expr {
        while conjuncts.len() > PIECE_NODES {
            conjuncts = conjuncts
                .chunks(PIECE_NODES)
                .map(|chunk| self.piece(conjunction(chunk.to_vec())))
                .collect();
        }
        conjunction(conjuncts)
    }

    pub fn text(&self) -> String {
        let mut text = format!("---- MODULE {MODULE} ----\n");
        text += &format!("EXTENDS {}\n\n", self.standard_modules().join(", "));
        let printer = self.linkage.printer(true);
        printer.definitions(self.copied.iter().copied(), &mut text);
        let declare = |(name, ty): &(Name, Type)| format!("  (* @type: {ty}; *) {name}");
        let declarations: Vec<String> = self.variables.iter().map(declare).collect();
        text += &format!("\nVARIABLES\n{}\n\n", declarations.join(",\n"));
        printer.definitions(&self.own, &mut text);
        text + "====\n"
    }

    /// Only those in use, since Apalache parses and checks all of each.
    fn standard_modules(&self) -> Vec<&'static str> {
        let mut origins = BTreeSet::from([Origin::Integers]);
        for definition in self.copied.iter().copied().chain(&self.own) {
            definition.body.walk(&mut |expr| {
                if let ExprKind::Apply(op, _) = expr.kind {
                    origins.insert(op.origin());
                }
            });
        }
        origins
            .range(Origin::Integers..)
            .map(<&str>::from)
            .collect()
    }

    /// The JSON IR, unless the module uses an operator that the IR cannot express.
    pub fn json(&self) -> Option<serde_json::Value> {
        json::module(self)
    }

    /// The name and contents of its file: JSON, unless text is asked for or needed.
    pub fn file(&self, as_text: bool) -> (String, String) {
        match if as_text { None } else { self.json() } {
            Some(json) => (format!("{MODULE}.json"), json.to_string()),
            None => (format!("{MODULE}.tla"), self.text()),
        }
    }
}

fn conjunction(mut conjuncts: Vec<Expr>) -> Expr {
    if conjuncts.len() == 1 {
        conjuncts.remove(0)
    } else {
        Expr::apply(Op::And, conjuncts)
    }
}
