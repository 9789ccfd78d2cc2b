//! Booleans for named propositions: their bodies, or twins where they are recursive.

use gainsay_base::Diagnostic;
use gainsay_fstar_syntax::operator::identifier_of;

use super::boolean::Translation;
use super::print::{Printer, spelling};
use crate::primitive::Primitive::Different;
use crate::program::{Definition, GlobalId};
use crate::quantifier::as_list;
use crate::term::*;

impl Translation<'_> {
    pub fn proposition(&mut self, term: &Term, id: GlobalId, arguments: &[Argument]) -> Term {
        let program = self.program;
        let global = &program[id];
        match (arguments, &global.definition) {
            ([ty, item, items], _) if program.is_from(id, "FStar.List", "memP") => {
                self.membership(id, ty, &item.value, items.value.clone())
            }
            ([ty, items, item], _) if program.is_from(id, "FStar.Seq", "contains") => {
                let sequence = program
                    .shape(&global.parameters[1].ty)
                    .call()
                    .and_then(|call| as_list(program, call.0, &items.value));
                self.membership(id, ty, &item.value, sequence.unwrap_or(items.value.clone()))
            }
            _ if self.needs_hidden_names(id) => self.refuse(Diagnostic::error(
                term.span,
                format!("F* hides what a boolean for `{}` would need", global.name),
            )),
            _ if let Some(unfolded) = program.unfold(term) => self.term(&unfolded),
            (_, Definition::Body(_)) if arguments.len() == global.parameters.len() => {
                let helper = self.recursive_proposition(id);
                self.call(helper, id, arguments)
            }
            _ => self.refuse(Diagnostic::error(
                term.span,
                format!("the proposition `{}` has no definition to run", global.name),
            )),
        }
    }

    fn needs_hidden_names(&self, id: GlobalId) -> bool {
        let program = self.program;
        let Definition::Body(body) = &program[id].definition else {
            return false;
        };
        let hides = |id: GlobalId| program[id].private && program[id].module != self.module;
        body.any(&|part| match part.kind() {
            Kind::Global(id) => hides(*id),
            Kind::Match(_, arms) => arms
                .iter()
                .any(|arm| matches!(arm.pattern, Pattern::Constructor(id, _) if hides(id))),
            _ => false,
        })
    }

    fn membership(&mut self, id: GlobalId, ty: &Argument, item: &Term, items: Term) -> Term {
        let program = self.program;
        let mem = program
            .find(program[id].module, "mem")
            .filter(|_| program[id].name == "memP");
        if let Some(mem) = mem.filter(|_| self.has_equality(&ty.value)) {
            return program.call(mem, [self.term(item), self.term(&items)]);
        }
        let other = Binder::explicit(Variable::new("other"), ty.value.clone());
        let differs = program.primitive(Different).apply([
            ty.clone(),
            other.argument(),
            Argument::explicit(item.clone()),
        ]);
        let none = self.term(&program.call(
            program.prim("for_all_members"),
            [items, Term::lambda(&[other], differs)],
        ));
        self.not(none)
    }

    /// Defines a boolean twin of each proposition in a recursive group.
    fn recursive_proposition(&mut self, id: GlobalId) -> Term {
        let program = self.program;
        let key = |id: GlobalId| format!("{id:?}");
        if let Some(known) = self
            .helpers
            .get(&key(id))
            .map(|helper| helper.variable.term())
        {
            return known;
        }
        let mut group = program.group(id).to_vec();
        group.retain(|&other| program[other].yields_type());
        for &member in &group {
            self.reserve(
                key(member),
                format!("{}_bool", identifier_of(&program[member].name)),
                false,
            );
        }
        let body = |member: &GlobalId| match &program[*member].definition {
            Definition::Body(body) => self.term(body),
            _ => self.refuse(Diagnostic::error(
                program[*member].span,
                "this proposition has no definition to run",
            )),
        };
        let bodies: Vec<Term> = group.iter().map(body).collect();
        let ghost = bodies.iter().any(|body| self.is_ghost(body));
        let mut members = Vec::new();
        for (&member, body) in group.iter().zip(&bodies) {
            self.helpers
                .entry(key(member))
                .and_modify(|helper| helper.ghost = ghost);
            members.push(self.twin(
                member,
                self.helpers[&key(member)].variable.name(),
                body,
                ghost,
            ));
        }
        self.written
            .push(format!("let rec {}", members.join("\nand ")));
        self.helpers[&key(id)].variable.term()
    }

    fn twin(&self, id: GlobalId, name: Name, body: &Term, ghost: bool) -> String {
        let (program, global) = (self.program, &self.program[id]);
        let mut printer = Printer::new(program, self.module, self.scope, &[body, &global.ty]);
        let (mut header, mut original) = (
            name.to_string(),
            spelling(program, self.module, self.scope, id),
        );
        for (index, binder) in global.parameters.iter().enumerate() {
            header += &format!(
                " {}",
                printer.parameter(&self.typed(binder), &program.parameter_name(id, index))
            );
            original += &format!(
                " {}{}",
                if binder.implicit { "#" } else { "" },
                printer.text(&binder.variable.term())
            );
        }
        let truth = printer.bind_as(&Variable::new("b"), "b");
        let measure = global.measure.and_then(|span| program.sources.slice(span));
        let measure = measure
            .map(|text| format!(" (decreases {text})"))
            .unwrap_or_default();
        let effect = if ghost { "GTot" } else { "Tot" };
        format!(
            "{header}\n  : {effect} ({truth}:bool{{{truth} <==> {original}}}){measure} =\n  {}",
            printer.text(body)
        )
    }
}
