//! Compiles terms to code in which variables are slots of a frame.

mod global;
mod pattern;

use std::sync::Arc;

use gainsay_base::Span;
use rustc_hash::FxHashMap;

use super::code::*;
use super::{Run, Word};
use crate::primitive::Primitive;
use crate::program::{Definition, GlobalId, Program};
use crate::quantifier::as_loop;
use crate::term::*;

const UNKNOWN: Code = Code::Word(Word::UNKNOWN);

struct Compiler<'p> {
    program: &'p Program,
    slots: FxHashMap<Variable, usize>,
    count: usize,
    /// Whether branches are named.
    traced: bool,
    /// Within a statement, an `admit` only puts a proof off.
    in_statement: bool,
}

impl Routine {
    pub fn new(program: &Program, parameters: &[Binder], term: &Term) -> Routine {
        let mut compiler = Compiler::new(program, parameters.iter().map(|binder| &binder.variable));
        let code = compiler.term(term);
        compiler.finish(parameters.len(), code)
    }
}

impl<'p> Compiler<'p> {
    fn new<'v>(program: &'p Program, variables: impl Iterator<Item = &'v Variable>) -> Self {
        let mut compiler = Compiler {
            program,
            slots: FxHashMap::default(),
            count: 0,
            traced: true,
            in_statement: false,
        };
        for variable in variables {
            compiler.slots.insert(variable.clone(), compiler.count);
            compiler.count += 1;
        }
        compiler
    }

    fn finish(self, arity: usize, code: Code) -> Routine {
        Routine {
            arity,
            slots: self.count,
            code,
        }
    }

    fn slot(&mut self, variable: &Variable) -> usize {
        *self.slots.entry(variable.clone()).or_insert_with(|| {
            self.count += 1;
            self.count - 1
        })
    }

    fn all(&mut self, arguments: &[Argument]) -> Box<[Code]> {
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
                .map_or(UNKNOWN, |&slot| Code::Slot(slot)),
            Kind::Literal(literal) => constant(literal),
            Kind::Global(_) | Kind::Apply(..) => self.application(term),
            Kind::Lambda(..) => self.closure(term),
            Kind::Let(variable, value, body)
                if variable.name() == "_" || !body.mentions(variable) =>
            {
                let outer = std::mem::replace(&mut self.in_statement, true);
                let statement = self.term(value);
                self.in_statement = outer;
                Code::Statement([statement, self.term(body)].into())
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
                let branches = [yes, no].map(|body| self.branch(body));
                Code::If(
                    [condition, yes, no].map(|part| self.term(part)).into(),
                    branches,
                )
            }
            Kind::Match(scrutinee, arms) => Code::Match(Box::new(Match {
                scrutinee: self.term(scrutinee),
                cases: arms.iter().map(|arm| self.case(arm, arms.len())).collect(),
                span: term.span,
            })),
            Kind::Quantified(kind, binder, body) => {
                match as_loop(self.program, *kind, binder, body) {
                    Some(bounded) => self.term(&bounded),
                    None => Code::Quantified(*kind, self.family(binder, body)),
                }
            }
            Kind::Sort(sort) => Code::Sort(*sort),
            Kind::Refine(binder, formula) => Code::Refine(self.family(binder, formula)),
            Kind::Arrow(binder, outcome) => Code::Arrow(self.family(binder, &result_type(outcome))),
            Kind::Meta(_) | Kind::Unknown => UNKNOWN,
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
        compiler.traced = self.traced;
        let code = compiler.term(body);
        compiler.finish(arity, code)
    }

    fn group(
        &mut self,
        members: &[(Variable, Term)],
        recursive: bool,
    ) -> (Arc<Group>, Box<[usize]>) {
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

    fn branch(&self, body: &Term) -> Branch {
        match self.traced && body.span != Span::NONE {
            true => Branch::at(body.span),
            false => Branch::UNTRACED,
        }
    }

    fn operation(&mut self, primitive: Primitive, operands: &[Argument], span: Span) -> Code {
        use Primitive::*;
        if primitive == Admit && self.in_statement {
            return UNKNOWN;
        }
        let mut both = || Box::new([0, 1].map(|side| self.term(&operands[side].value)));
        let shortcut = |decisive, outcome| Shortcut { decisive, outcome };
        match (primitive, operands) {
            (Less | AtMost | Greater | AtLeast | Equal | Unequal | Same | Different, [_, _]) => {
                Code::Compare(primitive, both())
            }
            (Add | Subtract, [_, _]) => Code::Sum(primitive, both()),
            (And | Conjunction, [_, _]) => Code::Connective(shortcut(false, false), both()),
            (Or | Disjunction, [_, _]) => Code::Connective(shortcut(true, true), both()),
            (Implies, [_, _]) => Code::Connective(shortcut(false, true), both()),
            (Not | Negation, [operand]) => Code::Not(self.term(&operand.value).into()),
            (Lift, [operand]) => self.term(&operand.value),
            (Negate, [operand]) => Code::Sum(
                Subtract,
                [Code::Word(Word::int(0)), self.term(&operand.value)].into(),
            ),
            _ => Code::Operation(primitive, self.all(operands), span),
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
            Code::Apply(
                function.into(),
                self.all(rest),
                if self.traced { term.span } else { Span::NONE },
            )
        }
    }

    fn construct(&mut self, id: GlobalId, arguments: &[Argument]) -> Code {
        match &arguments[arguments.len() - self.program.fields(id).len()..] {
            [] => Code::Word(Word::data(id, Run::EMPTY)),
            fields => Code::Construct(id, self.all(fields)),
        }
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
                self.operation(*primitive, &arguments[implicit..], span)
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
                let argument =
                    |(argument, binder): (&Argument, &Binder)| match is_needed(program, id, binder)
                    {
                        true => self.term(&argument.value),
                        false => UNKNOWN,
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

/// Whether running `id` may look at this parameter. Most functions never look at a type.
fn is_needed(program: &Program, id: GlobalId, parameter: &Binder) -> bool {
    !program.is_sort(&parameter.ty)
        || program[id].yields_type()
        || program.reach(id).quantifies
        || program.assumes(id)
}

fn constant(literal: &Literal) -> Code {
    let word = match literal {
        Literal::Unit => Some(Word::UNIT),
        Literal::Bool(truth) => Some(Word::truth(*truth)),
        Literal::Int(number) => number.to_i64().and_then(Word::small),
        Literal::Char(character) => Some(Word::character(*character)),
        Literal::String(_) => None,
    };
    word.map_or_else(|| Code::Literal(literal.clone()), Code::Word)
}
