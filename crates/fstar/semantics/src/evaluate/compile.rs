//! Compiles terms to code in which variables are slots of a frame.

use std::sync::Arc;

use gainsay_base::{Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::Group;
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId, Program};
use crate::quantifier::as_loop;
use crate::term::*;

/// A term as a function of some variables.
#[derive(Debug)]
pub struct Routine {
    pub(super) arity: usize,
    pub(super) slots: usize,
    pub(super) code: Code,
}

/// A global, ready to be called.
pub(crate) struct Compiled {
    pub(super) routine: Routine,
    /// The conjuncts of its precondition, over the same frame.
    pub(super) guards: Vec<(Code, Span)>,
}

#[derive(Debug)]
pub(super) enum Code {
    Slot(usize),
    Literal(Literal),
    Unknown,
    Call(GlobalId, Vec<Code>, Span),
    Constant(GlobalId),
    Function(GlobalId),
    Apply(Box<Code>, Vec<Code>),
    Construct(GlobalId, Vec<Code>),
    Is(GlobalId, Box<Code>),
    Project(GlobalId, usize, Box<Code>, Span),
    Operation(Primitive, Vec<Code>, Span),
    /// The routines, and the slots that they capture.
    Closure(Arc<Group>, usize, Vec<usize>),
    Let(usize, Box<[Code; 2]>),
    /// Runs the first for its checks alone.
    Statement(Box<[Code; 2]>),
    If(Box<[Code; 3]>),
    Match(Box<Code>, Vec<Case>, Span),
    /// The type of the variable, and the body as a function.
    Quantified(Quantifier, Box<[Code; 2]>),
    Sort(Sort),
    NamedType(GlobalId, Vec<Code>),
    Refine(Box<[Code; 2]>),
    Arrow(Box<[Code; 2]>),
    /// The result type of an assumed value, whose arguments fill the frame.
    StandIn(GlobalId, Box<Code>),
    Unsupported(Diagnostic),
}

#[derive(Debug)]
pub(super) struct Case {
    pub test: Test,
    pub guard: Option<Code>,
    pub body: Code,
}

#[derive(Debug)]
pub(super) enum Test {
    Any,
    Bind(usize),
    Literal(Literal),
    Constructor(GlobalId, Vec<Test>),
    Or(Vec<Test>),
}

struct Compiler<'p> {
    program: &'p Program,
    slots: FxHashMap<Variable, usize>,
    count: usize,
}

impl Routine {
    pub fn new(program: &Program, parameters: &[Binder], term: &Term) -> Routine {
        let mut compiler = Compiler::new(program, parameters.iter().map(|binder| &binder.variable));
        let code = compiler.term(term);
        Routine {
            arity: parameters.len(),
            slots: compiler.count,
            code,
        }
    }
}

impl Program {
    pub(super) fn compiled(&self, id: GlobalId) -> &Compiled {
        let global = &self[id];
        global.compiled.get_or_init(|| {
            let mut compiler = Compiler::new(
                self,
                global.parameters.iter().map(|binder| &binder.variable),
            );
            let code = compiler.definition(id);
            let guard = |formula: &Term| (compiler.term(formula), formula.span);
            let guards = self
                .contract(id)
                .preconditions()
                .filter(|_| !global.extracted)
                .map(guard)
                .collect();
            Compiled {
                routine: Routine {
                    arity: global.parameters.len(),
                    slots: compiler.count,
                    code,
                },
                guards,
            }
        })
    }
}

impl<'p> Compiler<'p> {
    fn new<'v>(program: &'p Program, variables: impl Iterator<Item = &'v Variable>) -> Self {
        let mut compiler = Compiler {
            program,
            slots: FxHashMap::default(),
            count: 0,
        };
        for variable in variables {
            compiler.slots.insert(variable.clone(), compiler.count);
            compiler.count += 1;
        }
        compiler
    }

    fn slot(&mut self, variable: &Variable) -> usize {
        *self.slots.entry(variable.clone()).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }

    fn definition(&mut self, id: GlobalId) -> Code {
        let global = &self.program[id];
        let arguments: Vec<Argument> = global.parameters.iter().map(Binder::argument).collect();
        match &global.definition {
            _ if global.is_lemma() => Code::Literal(Literal::Unit),
            Definition::Body(body) => self.term(body),
            Definition::Constructor(_) => self.construct(id, &arguments),
            Definition::Opaque(problem) | Definition::Unusable { problem, .. } => {
                Code::Unsupported(problem.clone())
            }
            Definition::Assumed if self.program.has_stand_in(id) => {
                Code::StandIn(id, self.term(&result_type(&global.outcome)).into())
            }
            Definition::Assumed => Code::NamedType(id, Vec::new()),
            Definition::Declared | Definition::Proved => Code::Unknown,
            _ => self.call(id, &arguments, global.span),
        }
    }

    fn all(&mut self, arguments: &[Argument]) -> Vec<Code> {
        arguments
            .iter()
            .map(|argument| self.term(&argument.value))
            .collect()
    }

    fn term(&mut self, term: &Term) -> Code {
        match term.kind() {
            Kind::Variable(variable) => self
                .slots
                .get(variable)
                .map_or(Code::Unknown, |&slot| Code::Slot(slot)),
            Kind::Literal(literal) => Code::Literal(literal.clone()),
            Kind::Global(_) | Kind::Apply(..) => self.application(term),
            Kind::Lambda(..) => self.closure(term),
            Kind::Let(variable, value, body)
                if variable.name() == "_" || !body.mentions(variable) =>
            {
                Code::Statement([self.term(value), self.term(body)].into())
            }
            Kind::Let(variable, value, body) => Code::Let(
                self.slot(variable),
                [self.term(value), self.term(body)].into(),
            ),
            Kind::LetRec(members, body) => {
                let (group, captured) = self.group(members, true);
                let slots: Vec<usize> = members.iter().map(|member| self.slot(&member.0)).collect();
                let bind = |rest, (index, slot)| {
                    Code::Let(
                        slot,
                        [Code::Closure(group.clone(), index, captured.clone()), rest].into(),
                    )
                };
                slots.into_iter().enumerate().fold(self.term(body), bind)
            }
            Kind::If(condition, yes, no) => {
                Code::If([condition, yes, no].map(|part| self.term(part)).into())
            }
            Kind::Match(scrutinee, arms) => Code::Match(
                self.term(scrutinee).into(),
                arms.iter().map(|arm| self.case(arm)).collect(),
                term.span,
            ),
            Kind::Quantified(kind, binder, body) => {
                match as_loop(self.program, *kind, binder, body) {
                    Some(bounded) => self.term(&bounded),
                    None => Code::Quantified(*kind, self.family(binder, body)),
                }
            }
            Kind::Sort(sort) => Code::Sort(*sort),
            Kind::Refine(binder, formula) => Code::Refine(self.family(binder, formula)),
            Kind::Arrow(binder, outcome) => Code::Arrow(self.family(binder, &result_type(outcome))),
            Kind::Meta(_) | Kind::Unknown => Code::Unknown,
        }
    }

    /// A binder's type, and `body` as a function of that binder alone.
    fn family(&mut self, binder: &Binder, body: &Term) -> Box<[Code; 2]> {
        let captured = self.captured(&[body]);
        let variables = [&binder.variable].into_iter().chain(&captured);
        let routine = self.routine(variables, 1, body);
        let group = Group {
            routines: vec![routine],
            recursive: false,
        };
        let slots = captured
            .iter()
            .map(|variable| self.slots[variable])
            .collect();
        [self.term(&binder.ty), Code::Closure(group.into(), 0, slots)].into()
    }

    fn closure(&mut self, lambda: &Term) -> Code {
        let (group, captured) = self.group(&[(Variable::new("_"), lambda.clone())], false);
        Code::Closure(group, 0, captured)
    }

    fn captured(&self, terms: &[&Term]) -> Vec<Variable> {
        let mut captured = Vec::new();
        for term in terms {
            term.visit(&mut |part| match part.kind() {
                Kind::Variable(variable)
                    if self.slots.contains_key(variable) && !captured.contains(variable) =>
                {
                    captured.push(variable.clone());
                }
                _ => {}
            });
        }
        captured
    }

    fn routine<'v>(
        &self,
        variables: impl Iterator<Item = &'v Variable>,
        arity: usize,
        body: &Term,
    ) -> Routine {
        let mut compiler = Compiler::new(self.program, variables);
        let code = compiler.term(body);
        Routine {
            arity,
            slots: compiler.count,
            code,
        }
    }

    /// A frame holds the arguments, then what is captured, then the members of a recursive group.
    fn group(&mut self, members: &[(Variable, Term)], recursive: bool) -> (Arc<Group>, Vec<usize>) {
        let captured = self.captured(&members.iter().map(|member| &member.1).collect::<Vec<_>>());
        let routine = |(_, function): &(Variable, Term)| {
            let (mut body, mut parameters) = (function, Vec::new());
            while let Kind::Lambda(binder, inner) = body.kind() {
                parameters.push(&binder.variable);
                body = inner;
            }
            let arity = parameters.len();
            let siblings = members.iter().filter(|_| recursive).map(|member| &member.0);
            self.routine(
                parameters.into_iter().chain(&captured).chain(siblings),
                arity,
                body,
            )
        };
        let group = Group {
            routines: members.iter().map(routine).collect(),
            recursive,
        };
        (
            group.into(),
            captured
                .iter()
                .map(|variable| self.slots[variable])
                .collect(),
        )
    }

    fn case(&mut self, arm: &Arm) -> Case {
        Case {
            test: self.test(&arm.pattern),
            guard: arm.guard.as_ref().map(|guard| self.term(guard)),
            body: self.term(&arm.body),
        }
    }

    fn test(&mut self, pattern: &Pattern) -> Test {
        match pattern {
            Pattern::Bind(variable) if variable.name() == "_" => Test::Any,
            Pattern::Bind(variable) => Test::Bind(self.slot(variable)),
            Pattern::Literal(literal) => Test::Literal(literal.clone()),
            Pattern::Constructor(id, fields) => {
                Test::Constructor(*id, fields.iter().map(|field| self.test(field)).collect())
            }
            Pattern::Or(alternatives) => {
                Test::Or(alternatives.iter().map(|each| self.test(each)).collect())
            }
        }
    }

    fn application(&mut self, term: &Term) -> Code {
        let (head, arguments) = term.spine();
        let (function, rest) = match *head.kind() {
            Kind::Global(id) => match arguments.split_at_checked(self.program[id].parameters.len())
            {
                Some((own, rest)) => (self.call(id, own, term.span), rest),
                None => (Code::Function(id), arguments),
            },
            _ => (self.term(head), arguments),
        };
        if rest.is_empty() {
            function
        } else {
            Code::Apply(function.into(), self.all(rest))
        }
    }

    fn construct(&mut self, id: GlobalId, arguments: &[Argument]) -> Code {
        Code::Construct(
            id,
            self.all(&arguments[arguments.len() - self.program.fields(id).len()..]),
        )
    }

    fn call(&mut self, id: GlobalId, arguments: &[Argument], span: Span) -> Code {
        let program = self.program;
        let global = &program[id];
        match (&global.definition, arguments.last()) {
            (Definition::Primitive(primitive), _) => {
                let implicit = global
                    .parameters
                    .iter()
                    .filter(|binder| binder.implicit)
                    .count();
                Code::Operation(*primitive, self.all(&arguments[implicit..]), span)
            }
            (Definition::Data(_), _) => Code::NamedType(id, self.all(arguments)),
            (Definition::Constructor(_), _) if program.contract(id).refinements.is_empty() => {
                self.construct(id, arguments)
            }
            (Definition::Discriminator(constructor), Some(last)) => {
                Code::Is(*constructor, self.term(&last.value).into())
            }
            (Definition::Projector(constructor, index), Some(last)) => {
                Code::Project(*constructor, *index, self.term(&last.value).into(), span)
            }
            (_, None) => Code::Constant(id),
            _ => {
                let reach = program.reach(id);
                let needs_types =
                    global.yields_type() || reach.quantifies || !reach.assumed.is_empty();
                let argument = |(argument, binder): (&Argument, &Binder)| match needs_types
                    || !program.is_sort(&binder.ty)
                {
                    true => self.term(&argument.value),
                    false => Code::Unknown,
                };
                Code::Call(
                    id,
                    arguments
                        .iter()
                        .zip(&global.parameters)
                        .map(argument)
                        .collect(),
                    span,
                )
            }
        }
    }
}

/// The result type, refined by `ensures`.
fn result_type(outcome: &Computation) -> Term {
    match outcome.ensures.clone() {
        Some((variable, formula)) => Term::built(Kind::Refine(
            Binder::explicit(variable, outcome.result.clone()),
            formula,
        )),
        None => outcome.result.clone(),
    }
}
