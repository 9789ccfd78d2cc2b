//! Core terms as F* text, with the parentheses that the operator table calls for.

use gainsay_base::Integer;
use gainsay_fstar_syntax::operator::{self, Level};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::{GlobalId, ModuleId, Program, Scope};
use crate::scope::Opened;
use crate::term::*;

pub(super) struct Printer<'p> {
    pub program: &'p Program,
    pub module: ModuleId,
    pub scope: &'p Scope,
    pub names: FxHashMap<Variable, String>,
    /// What a binder must not be called, lest it capture a use.
    taken: FxHashSet<String>,
}

/// Text, and how tightly it holds together. Without a level it runs as far right as it can.
pub(super) type Printed = (String, Option<Level>);

pub fn literal_text(literal: &Literal) -> String {
    let escaped = |character: char| match character {
        '\\' | '"' | '\'' => format!("\\{character}"),
        '\n' => "\\n".into(),
        '\t' => "\\t".into(),
        _ if character.is_control() => format!("\\x{:02x}", u32::from(character)),
        _ => character.into(),
    };
    match literal {
        Literal::Unit => "()".into(),
        Literal::Bool(truth) => truth.to_string(),
        Literal::Int(number) if *number < Integer::ZERO => format!("({number})"),
        Literal::Int(number) => number.to_string(),
        Literal::Char(character) => format!("'{}'", escaped(*character)),
        Literal::String(text) => format!("\"{}\"", text.chars().map(escaped).collect::<String>()),
    }
}

/// The shortest name that means `id` in a scope.
pub(crate) fn spelling(program: &Program, module: ModuleId, scope: &Scope, id: GlobalId) -> String {
    let global = &program[id];
    let name = operator::identifier_of(&global.name);
    // F*'s own FStar.List hides many functions of FStar.List.Tot behind effectful ones.
    let is_hidden = || {
        let hides = |opened: &Opened| program.module(opened.module).name == "FStar.List";
        program.is_from(id, "FStar.List.Tot", &global.name) && scope.opened.iter().any(hides)
    };
    if program.resolve(module, scope, global.name) == Some(id) && !is_hidden() {
        return name;
    }
    // The library's own split into `Base` and `Properties` is not ours, so its facade is named.
    let home = program.module(global.module);
    let full = home
        .name
        .strip_suffix(".Base")
        .filter(|_| home.built_in)
        .unwrap_or(&home.name);
    let full = match program.is_tuple(id)
        || ["fst", "snd", "Some", "None", "option"]
            .iter()
            .any(|name| program.is_prim(id, name))
    {
        true => "FStar.Pervasives.Native",
        false => full,
    };
    let alias = scope.aliases.iter().rev().find(|row| row.1 == full);
    format!("{}.{name}", alias.map_or(full, |row| row.0.as_str()))
}

pub fn describe_type(program: &Program, module: ModuleId, ty: &Term) -> String {
    Printer::new(program, module, &program.module(module).scope, &[]).text(ty)
}

impl<'p> Printer<'p> {
    /// A printer for `terms`, whose globals no binder will hide.
    pub fn new(program: &'p Program, module: ModuleId, scope: &'p Scope, terms: &[&Term]) -> Self {
        let mut taken = FxHashSet::default();
        for term in terms {
            term.visit(&mut |part| {
                if let Kind::Global(id) = part.kind() {
                    taken.insert(spelling(program, module, scope, *id));
                }
            });
        }
        Printer {
            program,
            module,
            scope,
            names: FxHashMap::default(),
            taken,
        }
    }

    pub fn bind_as(&mut self, variable: &Variable, wanted: &str) -> String {
        let mut name = operator::identifier_of(wanted.trim_start_matches('\''));
        if name == "_" {
            name = "x".into();
        }
        while !self.taken.insert(name.clone()) {
            name.push('\'');
        }
        self.names.insert(variable.clone(), name.clone());
        name
    }

    pub fn bind(&mut self, variable: &Variable) -> String {
        self.bind_as(variable, &variable.name())
    }

    fn scoped<T>(&mut self, print: impl FnOnce(&mut Self) -> T) -> T {
        let taken = self.taken.clone();
        let result = print(self);
        self.taken = taken;
        result
    }

    pub fn text(&mut self, term: &Term) -> String {
        self.term(term).0
    }

    pub fn at(&mut self, level: Level, term: &Term) -> String {
        match self.term(term) {
            (text, own) if own >= Some(level) => text,
            (text, _) => format!("({text})"),
        }
    }

    /// `(x:t)` or `(#x:t)`.
    pub fn parameter(&mut self, binder: &Binder, wanted: &str) -> String {
        let ty = self.at(Level::Arrow, &binder.ty);
        format!(
            "({}{}:{ty})",
            if binder.implicit { "#" } else { "" },
            self.bind_as(&binder.variable, wanted)
        )
    }

    fn term(&mut self, term: &Term) -> Printed {
        let atom = |text| (text, Some(Level::Atom));
        match term.kind() {
            Kind::Variable(variable) => atom(
                self.names
                    .get(variable)
                    .cloned()
                    .unwrap_or_else(|| variable.name().to_string()),
            ),
            Kind::Literal(literal) => atom(literal_text(literal)),
            Kind::Global(_) | Kind::Apply(..) => self.application(term),
            Kind::Sort(Sort::Type) => atom("Type".into()),
            Kind::Sort(Sort::Eqtype) => atom("eqtype".into()),
            Kind::Sort(Sort::Prop) => atom("prop".into()),
            Kind::Meta(_) | Kind::Unknown => atom("_".into()),
            _ => self.scoped(|this| this.binding_form(term)),
        }
    }

    fn binding_form(&mut self, term: &Term) -> Printed {
        let text = match term.kind() {
            Kind::Lambda(binder, body)
                if binder.implicit
                    || binder.ty.any(&|part| matches!(part.kind(), Kind::Unknown)) =>
            {
                format!(
                    "fun {}{} -> {}",
                    if binder.implicit { "#" } else { "" },
                    self.bind(&binder.variable),
                    self.text(body)
                )
            }
            Kind::Lambda(binder, body) => format!(
                "fun {} -> {}",
                self.parameter(binder, &binder.variable.name()),
                self.text(body)
            ),
            Kind::Let(variable, value, body) => {
                let value = self.text(value);
                format!(
                    "let {} = {value} in {}",
                    self.bind(variable),
                    self.text(body)
                )
            }
            Kind::LetRec(members, body) => {
                let names: Vec<String> =
                    members.iter().map(|member| self.bind(&member.0)).collect();
                let rows = names
                    .iter()
                    .zip(members)
                    .map(|(name, member)| format!("{name} = {}", self.text(&member.1)));
                format!(
                    "let rec {} in {}",
                    rows.collect::<Vec<_>>().join(" and "),
                    self.text(body)
                )
            }
            Kind::If(condition, yes, no) => {
                let [condition, yes, no] =
                    [condition, yes, no].map(|part| self.at(Level::Iff, part));
                format!("if {condition} then {yes} else {no}")
            }
            Kind::Match(scrutinee, arms) => {
                let cases: String = arms
                    .iter()
                    .map(|arm| self.scoped(|this| this.arm(arm)))
                    .collect();
                format!("match {} with{cases}", self.at(Level::Iff, scrutinee))
            }
            Kind::Quantified(kind, binder, body) => {
                let keyword = if *kind == Quantifier::Forall {
                    "forall"
                } else {
                    "exists"
                };
                format!(
                    "{keyword} {}. {}",
                    self.parameter(binder, &binder.variable.name()),
                    self.text(body)
                )
            }
            Kind::Refine(binder, formula) => {
                let base = self.at(Level::Application, &binder.ty);
                format!(
                    "{}:{base}{{{}}}",
                    self.bind(&binder.variable),
                    self.text(formula)
                )
            }
            Kind::Arrow(binder, outcome) => {
                return (self.arrow(term, binder, outcome), Some(Level::Arrow));
            }
            _ => return self.term(term),
        };
        (text, None)
    }

    fn arrow(&mut self, whole: &Term, binder: &Binder, outcome: &Computation) -> String {
        let mut domain = self.at(Level::Application, &binder.ty);
        if binder.implicit || whole.mentions(&binder.variable) {
            domain = format!(
                "{}{}:{domain}",
                if binder.implicit { "#" } else { "" },
                self.bind(&binder.variable)
            );
        }
        if outcome.is_plain() {
            return format!("{domain} -> {}", self.at(Level::Arrow, &outcome.result));
        }
        let result = self.at(Level::Atom, &outcome.result);
        let requires = outcome
            .requires
            .as_ref()
            .map_or("True".into(), |formula| self.at(Level::Atom, formula));
        let (name, ensures) = outcome
            .ensures
            .as_ref()
            .map_or(("_".into(), "True".into()), |row| {
                (self.bind(&row.0), self.text(&row.1))
            });
        match (
            outcome.effect,
            outcome.requires.is_some() || outcome.ensures.is_some(),
        ) {
            (Effect::Lemma, _) => {
                format!("{domain} -> Lemma (requires {requires}) (ensures ({ensures}))")
            }
            (Effect::Ghost, false) => format!("{domain} -> GTot {result}"),
            (effect, _) => {
                let effect = if effect == Effect::Ghost {
                    "Ghost"
                } else {
                    "Pure"
                };
                format!(
                    "{domain} -> {effect} {result} (requires {requires}) (ensures fun {name} -> {ensures})"
                )
            }
        }
    }

    pub fn name(&self, id: GlobalId) -> String {
        spelling(self.program, self.module, self.scope, id)
    }

    fn application(&mut self, term: &Term) -> Printed {
        let (head, arguments) = term.spine();
        let written: Vec<&Argument> = arguments
            .iter()
            .filter(|argument| argument.passing != Passing::Inferred)
            .collect();
        let mut text = match *head.kind() {
            Kind::Global(id) => {
                let whole = arguments.len() == self.program[id].parameters.len()
                    && written
                        .iter()
                        .all(|argument| argument.passing == Passing::Explicit);
                let operands: Vec<&Term> = written.iter().map(|argument| &argument.value).collect();
                if let Some(printed) = whole.then(|| self.notation(id, &operands)).flatten() {
                    return printed;
                }
                if self.program.is_prim(id, "*") {
                    "op_Multiply".into()
                } else {
                    self.name(id)
                }
            }
            _ => self.at(Level::Atom, head),
        };
        for argument in &written {
            text += if argument.passing == Passing::Implicit {
                " #"
            } else {
                " "
            };
            text += &self.at(Level::Atom, &argument.value);
        }
        (
            text,
            Some(if written.is_empty() {
                Level::Atom
            } else {
                Level::Application
            }),
        )
    }
}
