//! Runs compiled code: calls, and the checks of callees' preconditions.

use std::rc::Rc;
use std::sync::Arc;

use gainsay_base::{Budget, Diagnostic, Span};
use rustc_hash::FxHashMap;

use super::compile::Code;
use super::matching::condition_hope;
use super::*;
use crate::program::{Definition, Program};
use crate::term::Literal;

/// Deeper recursion counts as running out of budget. Threads must have twice this.
const STACK_BYTES: usize = 120 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// Each call checks its callee's precondition, and each `assert` is run.
    On,
    Off,
    /// Within such a check, which must not cost a search.
    Running,
}

pub struct Machine<'a> {
    pub program: &'a Program,
    pub budget: Budget,
    pub checks: Checks,
    pub(super) oracle: &'a dyn Oracle,
    /// How many unbounded quantifiers enclose what is being evaluated.
    pub quantifier_depth: u32,
    pub(super) stack: Vec<Value>,
    constants: FxHashMap<GlobalId, Value>,
    stack_start: usize,
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

pub(super) fn ill_typed(value: &Value) -> Stop {
    match value {
        Value::Guess(_) => Stop::Undecided,
        Value::Unknown => {
            Stop::unsupported("it needs an implicit argument or a type that could not be inferred")
        }
        _ => Stop::unsupported("a value is used at a type that it does not have"),
    }
}

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, oracle: &'a dyn Oracle, budget: Budget) -> Machine<'a> {
        Machine {
            program,
            budget,
            checks: Checks::Off,
            oracle,
            quantifier_depth: 0,
            stack: Vec::new(),
            constants: FxHashMap::default(),
            stack_start: stack_position(),
        }
    }

    /// Runs `work` on a machine with another oracle, at the expense of this one.
    pub fn nested<T>(&mut self, oracle: &dyn Oracle, work: impl FnOnce(&mut Machine) -> T) -> T {
        let mut inner = Machine::new(self.program, oracle, self.budget);
        (inner.stack_start, inner.quantifier_depth) = (self.stack_start, self.quantifier_depth);
        let result = work(&mut inner);
        self.budget = inner.budget;
        result
    }

    /// Charges for one level of recursion.
    #[inline(always)]
    pub fn descend(&mut self) -> Evaluated<()> {
        if stack_position().abs_diff(self.stack_start) > STACK_BYTES {
            return Err(Stop::Exhausted);
        }
        Ok(self.budget.spend(1)?)
    }

    pub fn run(&mut self, routine: &Routine, arguments: &[Value], hope: Hope) -> Evaluated {
        let base = self.stack.len();
        self.stack.extend_from_slice(arguments);
        self.enter(routine, base, hope)
    }

    /// Runs a global's body, without checking its own precondition.
    pub fn run_global(&mut self, id: GlobalId, arguments: &[Value]) -> Evaluated {
        self.run(&self.program.compiled(id).routine, arguments, Hope::Any)
    }

    pub(super) fn with_checks<T>(
        &mut self,
        checks: Checks,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.checks, checks);
        let result = work(self);
        self.checks = outer;
        result
    }

    #[inline]
    fn enter(&mut self, routine: &Routine, base: usize, hope: Hope) -> Evaluated {
        self.stack.resize_with(base + routine.slots, Value::default);
        let result = self
            .descend()
            .and_then(|()| self.evaluate(&routine.code, base, hope));
        self.stack.truncate(base);
        result
    }

    /// Evaluates with slots and literals handled in line.
    #[inline(always)]
    pub(super) fn operand(&mut self, code: &Code, frame: usize, hope: Hope) -> Evaluated {
        match code {
            Code::Slot(slot) => Ok(self.stack[frame + slot].filled().clone()),
            Code::Literal(Literal::Int(number)) => Ok(Value::Int(number.clone())),
            Code::Unknown => Ok(Value::Unknown),
            _ => self.evaluate(code, frame, hope),
        }
    }

    fn operands(&mut self, codes: &[Code], frame: usize) -> Evaluated<Vec<Value>> {
        let mut values = Vec::with_capacity(codes.len());
        for code in codes {
            values.push(self.operand(code, frame, Hope::Any)?);
        }
        Ok(values)
    }

    pub(super) fn evaluate(&mut self, mut code: &Code, frame: usize, hope: Hope) -> Evaluated {
        loop {
            code = match code {
                Code::Slot(_) | Code::Unknown => return self.operand(code, frame, hope),
                Code::Literal(literal) => return Ok(literal.into()),
                Code::Call(id, arguments, span) => {
                    return self.call(*id, arguments, frame, hope, *span);
                }
                Code::Operation(primitive, operands, span) => {
                    return self.operation(*primitive, operands, frame, hope, *span);
                }
                Code::Construct(id, fields) => {
                    return Ok(Value::data(*id, self.operands(fields, frame)?));
                }
                Code::Let(slot, parts) => {
                    self.stack[frame + slot] = self.operand(&parts[0], frame, Hope::Any)?;
                    &parts[1]
                }
                Code::Statement(parts) => {
                    self.statement(&parts[0], frame)?;
                    &parts[1]
                }
                Code::If(parts) => {
                    let steer = condition_hope(parts, hope);
                    let condition = self.operand(&parts[0], frame, steer)?;
                    &parts[if self.boolean(condition, steer)? {
                        1
                    } else {
                        2
                    }]
                }
                Code::Match(scrutinee, cases, span) => {
                    self.select(scrutinee, cases, frame, hope, *span)?
                }
                _ => return self.evaluate_rare(code, frame, hope),
            };
        }
    }

    /// Kept apart so that the frames of ordinary recursion stay small.
    #[inline(never)]
    fn evaluate_rare(&mut self, code: &Code, frame: usize, hope: Hope) -> Evaluated {
        Ok(match code {
            Code::Constant(id) => self.constant(*id)?,
            Code::Function(id) => Value::Function(Function::Global(*id).into()),
            Code::Apply(function, arguments) => {
                let function = self.operand(function, frame, Hope::Any)?;
                let arguments = self.operands(arguments, frame)?;
                self.apply(&function, &arguments, hope)?
            }
            Code::Is(constructor, subject) => {
                let subject = self.operand(subject, frame, Hope::Any)?;
                let mut advice = Advice::of(Hope::Any);
                advice.prefer = (hope == Hope::Truth(true)).then_some(*constructor);
                advice
                    .avoid
                    .extend((hope == Hope::Truth(false)).then_some(*constructor));
                Value::Bool(self.constructed(&subject, &advice)?.constructor == *constructor)
            }
            Code::Project(constructor, index, subject, span) => {
                let subject = self.operand(subject, frame, Hope::Any)?;
                let data = self.constructed(
                    &subject,
                    &Advice {
                        prefer: Some(*constructor),
                        ..Advice::of(Hope::Any)
                    },
                )?;
                if data.constructor != *constructor {
                    let [wanted, found] =
                        [*constructor, data.constructor].map(|id| self.program[id].name);
                    return Err(Stop::fault(
                        *span,
                        format!("this takes a field of `{wanted}` from a `{found}`"),
                    ));
                }
                data.fields[*index].filled().clone()
            }
            Code::Closure(group, index, slots) => {
                let captured = slots
                    .iter()
                    .map(|slot| self.stack[frame + slot].clone())
                    .collect();
                closure(group, *index, captured)
            }
            Code::Quantified(kind, parts) => {
                let (ty, predicate) = self.pair(parts, frame)?;
                self.quantify(*kind, &ty, &predicate, hope)?
            }
            Code::Sort(sort) => Value::of_type(Type::Sort(*sort)),
            Code::NamedType(id, arguments) => Value::of_type(match self.program[*id].definition {
                Definition::Data(_) => Type::Data(*id, self.operands(arguments, frame)?),
                _ => Type::Abstract(*id),
            }),
            Code::Refine(parts) => self
                .pair(parts, frame)
                .map(|(base, test)| Value::of_type(Type::Refine(base, test)))?,
            Code::Arrow(parts) => self
                .pair(parts, frame)
                .map(|(from, to)| Value::of_type(Type::Arrow(from, to)))?,
            Code::StandIn(id, ty) => {
                let arity = self.program[*id].parameters.len();
                for slot in frame..frame + arity {
                    self.stack[slot] = self.complete(&self.stack[slot].clone())?;
                }
                let ty = self.evaluate(ty, frame, Hope::Any)?;
                self.oracle
                    .stand_in(self, *id, self.stack[frame..frame + arity].to_vec(), ty)?
            }
            Code::Unsupported(problem) => return Err(Stop::Unsupported(problem.clone().into())),
            _ => self.evaluate(code, frame, hope)?,
        })
    }

    fn pair(&mut self, parts: &[Code; 2], frame: usize) -> Evaluated<(Value, Value)> {
        Ok((
            self.evaluate(&parts[0], frame, Hope::Any)?,
            self.evaluate(&parts[1], frame, Hope::Any)?,
        ))
    }

    fn statement(&mut self, code: &Code, frame: usize) -> Evaluated<()> {
        if self.checks != Checks::On {
            return Ok(());
        }
        match self.evaluate(code, frame, Hope::Any) {
            Ok(_) | Err(Stop::Unsupported(_) | Stop::Undecided) => Ok(()),
            Err(stop) => Err(stop),
        }
    }

    fn constant(&mut self, id: GlobalId) -> Evaluated {
        if let Some(known) = self.constants.get(&id) {
            return Ok(known.clone());
        }
        let value = self.run_global(id, &[])?;
        self.constants.insert(id, value.clone());
        Ok(value)
    }

    #[inline]
    fn call(
        &mut self,
        id: GlobalId,
        arguments: &[Code],
        frame: usize,
        hope: Hope,
        span: Span,
    ) -> Evaluated {
        let base = self.stack.len();
        for argument in arguments {
            match self.operand(argument, frame, Hope::Any) {
                Ok(value) => self.stack.push(value),
                Err(stop) => {
                    self.stack.truncate(base);
                    return Err(stop);
                }
            }
        }
        self.enter_global(id, base, hope, span)
    }

    #[inline]
    fn enter_global(&mut self, id: GlobalId, base: usize, hope: Hope, span: Span) -> Evaluated {
        let compiled = self.program.compiled(id);
        if self.checks == Checks::On && !compiled.guards.is_empty() {
            self.stack
                .resize_with(base + compiled.routine.slots, Value::default);
            let checked =
                self.with_checks(Checks::Running, |this| this.check_guards(id, base, span));
            checked.inspect_err(|_| self.stack.truncate(base))?;
        }
        self.enter(&compiled.routine, base, hope)
    }

    #[inline(never)]
    fn check_guards(&mut self, id: GlobalId, frame: usize, call: Span) -> Evaluated<()> {
        let program = self.program;
        for (guard, span) in &program.compiled(id).guards {
            match self.evaluate(guard, frame, Hope::Any) {
                Ok(Value::Bool(false)) => {
                    let message = format!(
                        "this call breaks the precondition of `{}`",
                        program[id].name
                    );
                    let mut fault =
                        Diagnostic::error(if call == Span::NONE { *span } else { call }, message);
                    fault.help = program
                        .sources
                        .slice(*span)
                        .map(|text| format!("it requires `{text}`"));
                    return Err(Stop::Fault(fault.into()));
                }
                Err(Stop::Exhausted) => return Err(Stop::Exhausted),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn apply(&mut self, function: &Value, arguments: &[Value], hope: Hope) -> Evaluated {
        let Value::Function(callee) = function else {
            return Err(ill_typed(function));
        };
        let arity = match &**callee {
            Function::Partial(inner, earlier) => {
                return self.apply(inner, &[earlier, arguments].concat(), hope);
            }
            Function::Closure { group, index, .. } => group.routines[*index].arity,
            Function::Global(id) => self.program[*id].parameters.len(),
            Function::Generated(Generated {
                rule: Rule::Relation(_),
                ..
            }) => 2,
            Function::Generated(_) => 1,
        };
        let Some((own, rest)) = arguments.split_at_checked(arity) else {
            return Ok(Value::Function(
                Function::Partial(function.clone(), arguments.to_vec()).into(),
            ));
        };
        let own_hope = if rest.is_empty() { hope } else { Hope::Any };
        let base = self.stack.len();
        let result = match &**callee {
            Function::Closure {
                group,
                index,
                captured,
            } => {
                self.stack
                    .extend(own.iter().chain(captured.iter()).cloned());
                let siblings = (0..group.routines.len()).filter(|_| group.recursive);
                self.stack
                    .extend(siblings.map(|sibling| closure(group, sibling, captured.clone())));
                self.enter(&group.routines[*index], base, own_hope)?
            }
            Function::Global(id) => {
                self.stack.extend_from_slice(own);
                self.enter_global(*id, base, own_hope, Span::NONE)?
            }
            Function::Generated(generated) => self.apply_generated(generated, own, own_hope)?,
            Function::Partial(..) => return Err(ill_typed(function)),
        };
        if rest.is_empty() {
            Ok(result)
        } else {
            self.apply(&result, rest, hope)
        }
    }

    fn apply_generated(
        &mut self,
        function: &Generated,
        arguments: &[Value],
        hope: Hope,
    ) -> Evaluated {
        self.budget.spend(1)?;
        match function.rule {
            Rule::Identity => return Ok(arguments[0].clone()),
            Rule::Relation(relation) => {
                return self
                    .relate(relation, &arguments[0], &arguments[1], hope)
                    .map(Value::Bool);
            }
            Rule::Random(_) | Rule::Simplest => {}
        }
        let argument = self.complete(&arguments[0])?;
        for (earlier, result) in function.calls.borrow().iter() {
            if self.equal(earlier, &argument, None).unwrap_or(false) {
                return Ok(result.clone());
            }
        }
        let ty = self.apply(
            &function.codomain,
            std::slice::from_ref(&argument),
            Hope::Any,
        )?;
        let result = self.oracle.result(self, function, &argument, ty)?;
        function.calls.borrow_mut().push((argument, result.clone()));
        Ok(result)
    }
}

fn closure(group: &Arc<Group>, index: usize, captured: Rc<[Value]>) -> Value {
    Value::Function(
        Function::Closure {
            group: group.clone(),
            index,
            captured,
        }
        .into(),
    )
}
