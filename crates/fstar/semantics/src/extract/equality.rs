//! Booleans for `==`: `=` where the type has it, and else a structural equality made to measure.

use gainsay_base::{Diagnostic, Span};

use super::boolean::Translation;
use super::describe_type;
use super::print::Printer;
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId};
use crate::term::*;

/// More equalities than this in one group mean a type that nests itself without end.
const MOST_IN_GROUP: usize = 32;

/// An equality whose definition is yet to be written.
struct Pending {
    name: Variable,
    ty: Term,
}

impl Translation<'_> {
    /// Whether `=` applies, provided that the type's variables are declared `eqtype`.
    pub fn has_equality(&mut self, ty: &Term) -> bool {
        let program = self.program;
        let shape = program.shape(ty);
        match (shape.kind(), shape.call()) {
            (Kind::Variable(variable), _) => {
                self.compared.insert(variable.clone());
                true
            }
            (_, Some((id, arguments))) => {
                let own = match &program[id].definition {
                    Definition::Data(data) => !data.without_equality,
                    Definition::Assumed => {
                        matches!(program[id].outcome.result.kind(), Kind::Sort(Sort::Eqtype))
                    }
                    _ => true,
                };
                let types = arguments
                    .iter()
                    .zip(&program[id].parameters)
                    .filter(|row| program.is_sort(&row.1.ty));
                types.fold(own, |all, (argument, _)| {
                    self.has_equality(&argument.value) && all
                })
            }
            (kind, None) => !matches!(kind, Kind::Arrow(..) | Kind::Sort(_)),
        }
    }

    pub fn equality(&mut self, ty: &Term, sides: [Term; 2], span: Span) -> Term {
        let mut pending = Vec::new();
        let comparison = self.compare(ty, sides, span, &mut pending);
        let (mut members, mut next) = (Vec::new(), 0);
        while next < pending.len() && self.problem.is_none() {
            let (name, ty) = (pending[next].name.clone(), pending[next].ty.clone());
            members.push((name, self.structural(&ty, span, &mut pending)));
            next += 1;
        }
        let recursive = members
            .iter()
            .any(|member| pending.iter().any(|each| member.1.mentions(&each.name)));
        let texts: Vec<String> = members
            .iter()
            .map(|(name, function)| self.equality_text(name, function))
            .collect();
        if !texts.is_empty() {
            self.written.push(format!(
                "let {}{}",
                if recursive { "rec " } else { "" },
                texts.join("\nand ")
            ));
        }
        comparison
    }

    fn compare(
        &mut self,
        ty: &Term,
        sides: [Term; 2],
        span: Span,
        pending: &mut Vec<Pending>,
    ) -> Term {
        let program = self.program;
        let shape = program.shape(ty);
        let library = |id: GlobalId, name| program.find(program[id].module, name);
        match (self.has_equality(&shape), shape.call()) {
            (true, Some((id, _)))
                if program.is_from(id, "FStar.Seq", "seq")
                    && let Some(eq) = library(id, "eq") =>
            {
                program.call(eq, sides)
            }
            (true, _) => program.operation(Primitive::Equal, sides),
            (_, Some((id, [inner])))
                if program.is_from(id, "FStar.Ghost", "erased")
                    && let Some(reveal) = library(id, "reveal") =>
            {
                self.compare(
                    &inner.value,
                    sides.map(|side| program.call(reveal, [side])),
                    span,
                    pending,
                )
            }
            (_, Some((id, arguments)))
                if self.can_take_apart(id, arguments) && pending.len() < MOST_IN_GROUP =>
            {
                let key = describe_type(program, self.module, &shape);
                if !self.helpers.contains_key(&key) {
                    let words = key
                        .split(|c: char| !c.is_alphanumeric())
                        .filter(|word| !word.is_empty());
                    let name = self.reserve(
                        key.clone(),
                        format!("equal_{}", words.collect::<Vec<_>>().join("_")),
                        false,
                    );
                    pending.push(Pending {
                        name,
                        ty: shape.clone(),
                    });
                }
                self.helpers[&key]
                    .variable
                    .term()
                    .apply(sides.map(Argument::explicit))
            }
            _ => {
                let message = format!(
                    "no boolean can compare values of type `{}`",
                    describe_type(program, self.module, ty)
                );
                self.refuse(
                    Diagnostic::error(span, message)
                        .with_help("an assumed type can be declared an `eqtype`"),
                )
            }
        }
    }

    fn can_take_apart(&self, id: GlobalId, arguments: &[Argument]) -> bool {
        let unindexed = self
            .program
            .data(id)
            .is_some_and(|data| data.parameters == arguments.len());
        unindexed && !self.program.is_from(id, "FStar.Seq", "seq")
    }

    /// `fun x y -> match x, y with ...`, for a type that can be taken apart.
    fn structural(&mut self, ty: &Term, span: Span, pending: &mut Vec<Pending>) -> Term {
        let program = self.program;
        let constructors = ty
            .call()
            .and_then(|call| program.data(call.0))
            .map_or(&[][..], |data| &data.constructors);
        let pair = program.prim("Mktuple2");
        let mut arms = Vec::new();
        for &constructor in constructors {
            let fields = program.fields(constructor);
            let mut instance = Substitution::of(&program[constructor].parameters, ty.spine().1);
            let [left, right] = ["x", "y"].map(|side| {
                (1..=fields.len())
                    .map(|at| Variable::new(format!("{side}{at}")))
                    .collect::<Vec<_>>()
            });
            let tests = fields
                .iter()
                .zip(left.iter().zip(&right))
                .map(|(field, (left, right))| {
                    self.compare(
                        &instance.term(&field.ty),
                        [left.term(), right.term()],
                        span,
                        pending,
                    )
                });
            let body = tests
                .reduce(|all, next| program.operation(Primitive::And, [all, next]))
                .unwrap_or(Term::boolean(true));
            let sides = [left, right].map(|side| {
                Pattern::Constructor(constructor, side.into_iter().map(Pattern::Bind).collect())
            });
            arms.push(Arm {
                pattern: Pattern::Constructor(pair, sides.into()),
                guard: None,
                body,
            });
        }
        if constructors.len() != 1 {
            arms.push(Arm {
                pattern: Pattern::wildcard(),
                guard: None,
                body: Term::boolean(false),
            });
        }
        let binders = ["x", "y"].map(|name| Binder::explicit(Variable::new(name), ty.clone()));
        let both = program.call(
            pair,
            binders.each_ref().map(|binder| binder.variable.term()),
        );
        Term::lambda(&binders, Term::built(Kind::Match(both, arms)))
    }

    /// The parameters of a helper, with its type variables before them, and its body.
    pub fn header<'t>(&self, printer: &mut Printer, function: &'t Term) -> (String, &'t Term) {
        let (mut header, mut body) = (String::new(), function);
        while let Kind::Lambda(binder, inner) = body.kind() {
            binder.ty.visit(&mut |part| match part.kind() {
                Kind::Variable(variable)
                    if !printer.names.contains_key(variable) && !binder.ty.binds(variable) =>
                {
                    let sort = if self.compared.contains(variable) {
                        "eqtype"
                    } else {
                        "Type"
                    };
                    header += &format!(" (#{}:{sort})", printer.bind(variable));
                }
                _ => {}
            });
            header += &format!(" {}", printer.parameter(binder, &binder.variable.name()));
            body = inner;
        }
        (header, body)
    }

    fn equality_text(&self, name: &Variable, function: &Term) -> String {
        let mut printer = Printer::new(self.program, self.module, self.scope, &[function]);
        let (header, body) = self.header(&mut printer, function);
        let mut sides = Vec::new();
        function.visit(&mut |part| {
            if let Kind::Lambda(binder, _) = part.kind() {
                sides.extend(printer.names.get(&binder.variable).cloned());
            }
        });
        let truth = printer.bind_as(&Variable::new("b"), "b");
        format!(
            "{}{header} : Tot ({truth}:bool{{{truth} <==> {}}}) =\n  {}",
            name.name(),
            sides.join(" == "),
            printer.text(body)
        )
    }
}
