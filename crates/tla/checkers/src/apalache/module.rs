//! The module that Apalache reads, for one machine or some expressions.
//!
//! `Init` or `Next` computes each expression into a variable and `Inv` compares that with the expected value.
//! An entry whose constraints cannot be met therefore shows as a missing initial state, where in
//! an invariant it would make the invariant hold.

use gainsay_tla_generate::literal::{definition, equal, literal, prime};
use gainsay_tla_generate::machine::{Machine, VARIABLES};
use gainsay_tla_generate::measure::nodes;
use gainsay_tla_generate::sites::{children, is_closed, is_literal, rewritten, substituted};
use gainsay_tla_generate::{Entry, Route, Way};
use gainsay_tla_semantics::Value;
use gainsay_tla_semantics::types::Type;
use gainsay_tla_syntax::{Definition, Expr, Name, Op};

use super::json;
use crate::linkage::standard_modules;
use crate::{Linkage, MODULE};

/// The size from which a part of a batch is worth a definition.
const PIECE_NODES: usize = 6;

pub struct Module<'a> {
    pub(super) linkage: &'a Linkage<'a>,
    /// The library's definitions that the entries need.
    pub(super) copied: Vec<&'a Definition>,
    pub(super) constants: Vec<(Name, Type)>,
    pub(super) variables: Vec<(Name, Type)>,
    pub(super) own: Vec<Definition>,
    is_batch: bool,
    route: Route,
    /// The steps to unroll.
    length: usize,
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
            constants: Vec::new(),
            variables: Vec::new(),
            own: Vec::new(),
            is_batch: entries.len() > 1,
            route: entries[0].route,
            length: match (entries[0].expected.behaviour(), entries[0].route.place()) {
                (Some(behaviour), _) => behaviour.bound().unwrap_or(1),
                (None, Some(Way::Next | Way::Primed | Way::Always | Way::Eventually)) => 1,
                _ => 0,
            },
        };
        match entries[0].machine() {
            Some((machine, _)) => module.add_machine(entries[0], &machine),
            None => module.add_expressions(entries),
        }
        module
    }

    fn define(&mut self, name: &str, body: Expr) {
        self.own.push(definition(name.into(), &[], body, None));
    }

    fn add_machine(&mut self, entry: &Entry, machine: &Machine) {
        let declared = entry
            .variables
            .iter()
            .map(|held| (held.name, held.ty.clone()));
        self.variables.extend(declared);
        let (names, types): (Vec<Expr>, Vec<Type>) = (entry.variables.iter())
            .map(|held| (Expr::name(held.name), held.ty.clone()))
            .unzip();
        let (all, ty) = (Expr::apply(Op::TupleOf, names), Type::Tuple(types.into()));
        self.own
            .push(definition(VARIABLES.into(), &[], all, Some(&ty)));
        let (constants, _) = machine.constants();
        let mut values = Vec::new();
        for local in &machine.definitions {
            let is_constant = entry.route.has(Way::Constants)
                && constants.iter().any(|own| own.name == local.name);
            let ty = local
                .annotation
                .as_ref()
                .and_then(|it| Type::parse(&it.text).ok());
            match ty.filter(|ty| is_constant && !matches!(ty, Type::Operator(..))) {
                Some(ty) => {
                    self.constants.push((local.name, ty));
                    values.push(equal(Expr::name(local.name), local.body.clone()));
                }
                None => self.own.push((*local).clone()),
            }
        }
        if !values.is_empty() {
            self.define("CInit", conjunction(values));
        }
        self.define("Init", machine.init.clone());
        if let Some(invariant) = machine.invariant() {
            self.define("Next", machine.next.clone());
            self.define("Inv", invariant.clone());
        } else {
            // Apalache looks for a loop of `Next` steps, and adds no stuttering of its own.
            let stutter = Expr::apply(Op::Unchanged, [Expr::name(VARIABLES.into())]);
            self.define("Next", Expr::apply(Op::Or, [machine.next.clone(), stutter]));
            self.define("Property", machine.claim.clone());
        }
    }

    /// All have the place of the first.
    fn add_expressions(&mut self, entries: &[&Entry]) {
        let mut parts: [Vec<Expr>; 3] = Default::default();
        for (number, entry) in entries.iter().enumerate() {
            let own = self.add(entry, number, entries.len());
            parts
                .iter_mut()
                .zip(own)
                .for_each(|(all, own)| all.extend(own));
        }
        let [init, steps, inv] = parts;
        let (init, inv) = (self.joined(init), self.joined(inv));
        let next = match steps.is_empty() {
            true => {
                let names = self.variables.iter().map(|(name, _)| Expr::name(*name));
                Expr::apply(
                    Op::Unchanged,
                    [Expr::apply(Op::TupleOf, Vec::from_iter(names))],
                )
            }
            false => self.joined(steps),
        };
        self.define("Init", init);
        self.define("Next", next);
        match entries[0].route.place() {
            Some(Way::Always) => self.define("Property", Expr::apply(Op::Always, [inv])),
            Some(Way::Eventually) => self.define("Property", Expr::apply(Op::Eventually, [inv])),
            _ => self.define("Inv", inv),
        }
    }

    /// Declares the entry's variables, and gives its parts of `Init`, `Next` and `Inv`.
    fn add(&mut self, entry: &Entry, number: usize, count: usize) -> [Option<Expr>; 3] {
        let mut expression = entry.expression.clone();
        let (mut assignments, mut steps) = (Vec::new(), Vec::new());
        for variable in &entry.variables {
            let name = numbered(&variable.name, number, count);
            expression = substituted(&expression, variable.name, &Expr::name(name));
            self.variables.push((name, variable.ty.clone()));
            let value = literal(&variable.value, &variable.ty);
            assignments.push(self.piece(equal(Expr::name(name), value)));
            steps.push(Expr::apply(Op::Unchanged, [Expr::name(name)]));
        }
        let (name, ty) = (
            result_name(number, count),
            entry.ty.clone().unwrap_or(Type::Bool),
        );
        let right = literal(entry.expected.value().unwrap_or(&Value::Bool(true)), &ty);
        self.variables.push((name, ty));
        let (result, expression) = (|| Expr::name(name), self.in_pieces(&expression));
        let (mut claim, mut step) = (equal(result(), right.clone()), None);
        match entry.route.place() {
            Some(place @ (Way::Next | Way::Primed)) => {
                let expression = if place == Way::Primed {
                    prime(expression)
                } else {
                    expression
                };
                assignments.push(equal(result(), right));
                steps.push(equal(prime(result()), expression));
                step = Some(conjunction(steps));
            }
            Some(Way::Invariant | Way::Always | Way::Eventually) => {
                assignments.push(equal(result(), expression.clone()));
                claim = conjunction(vec![claim, equal(result(), expression)]);
            }
            _ => assignments.push(equal(result(), expression)),
        }
        [Some(conjunction(assignments)), step, Some(claim)].map(|part| Some(self.piece(part?)))
    }

    /// What Apalache is run with, before the name of the file.
    pub fn arguments(&self) -> Vec<String> {
        let defines = |name: &str| self.own.iter().any(|own| own.name == name);
        let goal = if defines("Property") {
            "--temporal=Property"
        } else {
            "--inv=Inv"
        };
        let options = [
            (true, goal),
            (defines("CInit"), "--cinit=CInit"),
            (self.route.has(Way::Arrays), "--smt-encoding=arrays"),
            (self.route.has(Way::FunArrays), "--smt-encoding=funArrays"),
            (true, "--output-traces"),
            (true, "--out-dir=out"),
        ];
        let options = options.into_iter().filter(|(is_given, _)| *is_given);
        let mut all = vec!["check".to_owned(), format!("--length={}", self.length)];
        all.extend(options.map(|(_, option)| option.to_owned()));
        all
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
        let definitions = self.copied.iter().copied().chain(&self.own);
        let origins = standard_modules(definitions.map(|definition| &definition.body));
        text += &format!(
            "EXTENDS {}\n\n",
            Vec::from_iter(origins.iter().map(<&str>::from)).join(", ")
        );
        let printer = self.linkage.printer(true, self.route.notation());
        printer.definitions(self.copied.iter().copied(), &mut text);
        for (keyword, names) in [
            ("CONSTANTS", &self.constants),
            ("VARIABLES", &self.variables),
        ] {
            let declare = |(name, ty): &(Name, Type)| format!("  (* @type: {ty}; *) {name}");
            let declarations: Vec<String> = names.iter().map(declare).collect();
            if !declarations.is_empty() {
                text += &format!("\n{keyword}\n{}\n\n", declarations.join(",\n"));
            }
        }
        printer.definitions(&self.own, &mut text);
        text + "====\n"
    }

    /// The JSON IR, unless the module uses an operator that the IR cannot express.
    pub fn json(&self) -> Option<serde_json::Value> {
        json::module(self)
    }

    /// The name and contents of its file: JSON, unless text is asked for or needed.
    pub fn file(&self) -> (String, String) {
        match if self.route.has(Way::Text) {
            None
        } else {
            self.json()
        } {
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
