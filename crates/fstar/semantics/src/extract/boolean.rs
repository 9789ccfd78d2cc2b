//! Turns propositions into booleans that mean exactly the same.

use gainsay_base::{Diagnostic, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::contract::base_type;
use crate::primitive::Primitive::{
    self, And, Assert, Assume, Bool, Conjunction, Different, Disjunction, Equal, ForAllRange, Iff,
    Implies, Lift, Negation, Not, Or, Same, Unequal,
};
use crate::program::{GlobalId, ModuleId, Program, Scope};
use crate::quantifier::as_loop;
use crate::term::*;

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

    pub fn is_ghost(&self, term: &Term) -> bool {
        super::is_ghost(self.program, term, &[]) || term.any(&|part| self.is_ghost_helper(part))
    }

    /// Reserves a name for the helper that stands for `key`.
    pub fn reserve(&mut self, key: String, mut name: String, ghost: bool) -> Variable {
        while self.program.find(self.module, &name).is_some()
            || self
                .helpers
                .values()
                .any(|helper| helper.variable.name() == name.as_str())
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
            ForAllRange => self.for_all_range(operands),
            _ => return None,
        })
    }

    /// A call of a value-level function, whose type arguments stay as they are.
    pub fn call(&mut self, head: Term, id: GlobalId, arguments: &[Argument]) -> Term {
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
}

fn unbounded(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this quantifier has no bound, so no boolean says the same")
        .with_help("bound it by a range, by membership of a list or by a finite type; `gainsay fstar test` takes it as it is")
}

impl Rewrite for Translation<'_> {
    fn term(&mut self, term: &Term) -> Term {
        let translated = self.translated(term);
        // Point at the user's use of a built-in definition, and not into that.
        if let Some(problem) = &mut self.problem
            && !self.program.is_users(problem.span)
            && self.program.is_users(term.span)
        {
            problem.span = term.span;
        }
        translated
    }

    fn binder(&mut self, binder: &Binder) -> Binder {
        binder.clone()
    }
}

impl Translation<'_> {
    fn translated(&mut self, term: &Term) -> Term {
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
            (_, Some((id, arguments)))
                if program.is_prim(id, "parts_of")
                    && let Some(arguments) = arguments.as_array() =>
            {
                self.parts(arguments)
            }
            (_, Some((id, arguments))) if program.is_prim(id, "for_all_members") => {
                self.for_all_members(arguments)
            }
            (_, Some((id, arguments))) if program[id].yields_type() => {
                self.proposition(term, id, arguments)
            }
            (_, Some((id, arguments))) => self.call(term.spine().0.clone(), id, arguments),
            _ => self.descend(term),
        }
    }
}
