//! Turns propositions into booleans that mean exactly the same.

use gainsay_base::{Diagnostic, Span};
use gainsay_fstar_syntax::operator::identifier_of;
use rustc_hash::{FxHashMap, FxHashSet};

use super::print::{Printer, spelling};
use crate::contract::base_type;
use crate::primitive::Primitive::{
    self, And, Assert, Assume, Bool, Conjunction, Different, Disjunction, Equal, ForAllRange, Iff,
    Implies, Lift, Negation, Not, Or, Same, Unequal,
};
use crate::program::{Definition, GlobalId, ModuleId, Program, Scope};
use crate::quantifier::{as_list, as_loop};
use crate::term::*;

/// Their result types let F* recover the quantifier, on which a later conjunct may rely.
const FOR_ALL_RANGE: &str = "\
let rec NAME (low high:int) (test:(i:int{low <= i && i < high} -> EFFECT bool))
  : EFFECT (b:bool{b <==> (forall (i:int). low <= i && i < high ==> test i)}) (decreases (high - low)) =
  if low >= high then true else test low && NAME (low + 1) high test";

const FOR_ALL_MEMBERS: &str = "\
let rec NAME (#a:Type) (items:list a) (test:(a -> EFFECT bool))
  : EFFECT (b:bool{b <==> (forall (x:a). FStar.List.Tot.memP x items ==> test x)}) =
  match items with
  | [] -> true
  | head :: tail -> test head && NAME tail test";

/// A definition that the output gains. In terms it is a free variable with its name.
#[derive(Clone)]
pub(super) struct Helper {
    pub variable: Variable,
    pub ghost: bool,
}

pub(super) struct Translation<'p> {
    pub program: &'p Program,
    pub module: ModuleId,
    pub scope: &'p Scope,
    /// By what they stand for.
    pub helpers: FxHashMap<String, Helper>,
    /// The text of the new helpers.
    pub written: Vec<String>,
    /// The type variables whose values get compared.
    pub compared: FxHashSet<Variable>,
    pub problem: Option<Diagnostic>,
}

impl<'p> Translation<'p> {
    pub fn new(
        program: &'p Program,
        module: ModuleId,
        scope: &'p Scope,
        helpers: FxHashMap<String, Helper>,
    ) -> Self {
        Translation {
            program,
            module,
            scope,
            helpers,
            written: Vec::new(),
            compared: FxHashSet::default(),
            problem: None,
        }
    }

    pub fn refuse(&mut self, problem: Diagnostic) -> Term {
        self.problem.get_or_insert(problem);
        Term::boolean(true)
    }

    /// A parameter as the predicates declare it.
    pub fn typed(&self, binder: &Binder) -> Binder {
        let (domain, outcome) = self.program.flatten(&binder.ty);
        let boolean = self.program.primitive(Bool);
        let ty = match outcome.result.kind() {
            _ if self.compared.contains(&binder.variable) => Term::built(Kind::Sort(Sort::Eqtype)),
            Kind::Sort(sort)
                if *sort == Sort::Prop
                    || domain.iter().any(|from| !self.program.is_sort(&from.ty)) =>
            {
                Term::arrow(&domain, Computation::total(boolean))
            }
            _ => binder.ty.clone(),
        };
        Binder {
            ty,
            ..binder.clone()
        }
    }

    pub fn is_ghost_helper(&self, term: &Term) -> bool {
        self.helpers
            .values()
            .any(|helper| helper.ghost && term.is(&helper.variable))
    }

    fn is_ghost(&self, term: &Term) -> bool {
        super::is_ghost(self.program, term, &[]) || term.any(&|part| self.is_ghost_helper(part))
    }

    /// Reserves a name for the helper that stands for `key`.
    pub fn reserve(&mut self, key: String, mut name: String, ghost: bool) -> Variable {
        while self.program.find(self.module, &name).is_some()
            || self
                .helpers
                .values()
                .any(|helper| helper.variable.name() == name)
        {
            name.push('\'');
        }
        let variable = Variable::new(name);
        self.helpers.insert(
            key,
            Helper {
                variable: variable.clone(),
                ghost,
            },
        );
        variable
    }

    fn bounded_loop(&mut self, name: &str, template: &str, arguments: &[Argument]) -> Term {
        let arguments: Vec<Argument> = arguments
            .iter()
            .filter(|argument| argument.passing == Passing::Explicit)
            .map(|argument| Argument::explicit(self.term(&argument.value)))
            .collect();
        let ghost = arguments
            .last()
            .is_some_and(|test| self.is_ghost(&test.value));
        let key = format!("{name}{}", if ghost { "_ghost" } else { "" });
        if !self.helpers.contains_key(&key) {
            let name = self.reserve(key.clone(), key.clone(), ghost).name();
            self.written.push(
                template
                    .replace("EFFECT", if ghost { "GTot" } else { "Tot" })
                    .replace("NAME", &name),
            );
        }
        self.helpers[&key].variable.term().apply(arguments)
    }

    pub fn not(&self, formula: Term) -> Term {
        match self.program.as_operation(&formula) {
            Some((Not, [inner])) => inner.value.clone(),
            Some((Equal, [left, right])) => self
                .program
                .operation(Unequal, [left.value.clone(), right.value.clone()]),
            _ => self.program.operation(Not, [formula]),
        }
    }

    fn connective(
        &mut self,
        primitive: Primitive,
        operands: &[Argument],
        whole: &Term,
    ) -> Option<Term> {
        let program = self.program;
        let compared = whole.spine().1.first().map(|ty| ty.value.clone());
        let mut operand = |index: usize| self.term(&operands[index].value);
        Some(match primitive {
            Lift => operand(0),
            Conjunction => program.operation(And, [operand(0), operand(1)]),
            Disjunction => program.operation(Or, [operand(0), operand(1)]),
            Iff => program.operation(Equal, [operand(0), operand(1)]),
            Negation => {
                let inner = operand(0);
                self.not(inner)
            }
            Implies => {
                let (antecedent, consequent) = (operand(0), operand(1));
                program.operation(Or, [self.not(antecedent), consequent])
            }
            Same | Different => {
                let sides = [operand(0), operand(1)];
                let same = self.equality(&compared?, sides, whole.span);
                if primitive == Same {
                    same
                } else {
                    self.not(same)
                }
            }
            Primitive::Precedes => {
                self.refuse(Diagnostic::error(whole.span, "F* has no boolean for `<<`"))
            }
            Assert | Assume => Term::built(Kind::Literal(Literal::Unit)),
            ForAllRange => self.bounded_loop("for_all_range", FOR_ALL_RANGE, operands),
            _ => return None,
        })
    }

    /// A call of a value-level function, whose type arguments stay as they are.
    fn call(&mut self, head: Term, id: GlobalId, arguments: &[Argument]) -> Term {
        let parameters = &self.program[id].parameters;
        let mut translated = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let parameter = parameters.get(index);
            let is_type = parameter.is_some_and(|binder| self.program.is_sort(&binder.ty));
            if parameter.is_some_and(|binder| {
                matches!(self.typed(binder).ty.kind(), Kind::Sort(Sort::Eqtype))
            }) {
                self.has_equality(&argument.value);
            }
            let argument = match self.is_lost(id, index, argument) {
                true => {
                    // F* takes implicit arguments in order.
                    let is_inferred =
                        |earlier: &&mut Argument| earlier.passing == Passing::Inferred;
                    for earlier in translated.iter_mut().rev().take_while(is_inferred) {
                        (earlier.value, earlier.passing) =
                            (Term::built(Kind::Unknown), Passing::Implicit);
                    }
                    &Argument {
                        value: argument.value.clone(),
                        passing: Passing::Implicit,
                    }
                }
                false => argument,
            };
            let kept = is_type || argument.passing == Passing::Inferred;
            translated.push(Argument {
                value: if kept {
                    argument.value.clone()
                } else {
                    self.term(&argument.value)
                },
                ..*argument
            });
        }
        head.apply(translated)
    }

    /// Whether F* could infer this argument only from refinements, as it does the `n` of `uint_t n`.
    /// The predicates' parameters have none.
    fn is_lost(&self, id: GlobalId, index: usize, argument: &Argument) -> bool {
        let program = self.program;
        let Some((own, later)) = program[id]
            .parameters
            .get(index..)
            .and_then(<[_]>::split_first)
        else {
            return false;
        };
        let is_unknown = |part: &Term| matches!(part.kind(), Kind::Unknown);
        argument.passing == Passing::Inferred
            && program.is_primitive_type(&own.ty, Primitive::Int)
            && !argument.value.any(&is_unknown)
            && !(later.iter()).any(|binder| base_type(program, &binder.ty).mentions(&own.variable))
    }

    fn proposition(&mut self, term: &Term, id: GlobalId, arguments: &[Argument]) -> Term {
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
        let siblings = program.module(program[id].module).globals.iter().copied();
        let group: Vec<GlobalId> = siblings
            .filter(|&other| {
                program[other].extent == program[id].extent && program[other].yields_type()
            })
            .collect();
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

fn unbounded(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this quantifier has no bound, so no boolean says the same")
        .with_help("bound it by a range, by membership of a list or by a finite type; `gainsay fstar test` takes it as it is")
}

impl Rewrite for Translation<'_> {
    fn term(&mut self, term: &Term) -> Term {
        let program = self.program;
        if let Some(translated) = program
            .as_operation(term)
            .and_then(|(primitive, operands)| self.connective(primitive, operands, term))
        {
            return translated;
        }
        match (term.kind(), term.call()) {
            (Kind::Quantified(kind, binder, body), _) => {
                match as_loop(program, *kind, binder, body) {
                    Some(bounded) => self.term(&bounded),
                    None => self.refuse(unbounded(term.span)),
                }
            }
            (Kind::Let(variable, _, body), _) if !body.mentions(variable) => self.term(body),
            (Kind::Refine(binder, formula), _)
                if program.is_primitive_type(&binder.ty, Primitive::Unit) =>
            {
                self.term(formula)
            }
            (Kind::Apply(head, arguments), _) if matches!(head.kind(), Kind::Lambda(..)) => {
                self.term(&head.clone().reduce(arguments))
            }
            (_, Some((id, _))) if program.is_prim(id, "by_typing") => Term::boolean(true),
            (_, Some((id, arguments))) if program.is_prim(id, "for_all_members") => {
                self.bounded_loop("for_all_members", FOR_ALL_MEMBERS, arguments)
            }
            (_, Some((id, arguments))) if program[id].yields_type() => {
                self.proposition(term, id, arguments)
            }
            (_, Some((id, arguments))) => self.call(term.spine().0.clone(), id, arguments),
            _ => self.descend(term),
        }
    }

    fn binder(&mut self, binder: &Binder) -> Binder {
        binder.clone()
    }
}
