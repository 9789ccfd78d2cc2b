//! Runs compiled code where nothing is hoped for.

use std::rc::Rc;

use gainsay_base::Budget;
use rustc_hash::FxHashMap;

use super::code::Code;
use super::guard::REMEMBERED_GUARDS;
use super::probe::Probes;
use super::*;
use crate::program::{Definition, Program};

/// Deeper recursion counts as running out of budget. Threads must have twice this.
const STACK_BYTES: usize = 120 << 20;
const MOST_SLOTS: usize = 1 << 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checks {
    /// Each call checks its callee's precondition, and each `assert` is run.
    On,
    Off,
    /// Within such a check, which must not cost a search.
    Running,
}

pub struct Machine<'p> {
    pub program: &'p Program,
    pub heap: Heap<'p>,
    pub budget: Budget,
    pub checks: Checks,
    /// The branches taken, in order, if they are wanted.
    pub trace: Option<Vec<Branch>>,
    /// How many unbounded quantifiers enclose what is being evaluated.
    pub quantifier_depth: u32,
    pub oracle: Rc<dyn Oracle<'p> + 'p>,
    pub(super) probes: Probes,
    pub(super) stack: Vec<Word>,
    /// The first slot that no frame uses.
    pub(super) top: usize,
    constants: FxHashMap<GlobalId, Word>,
    /// Guards, by address, and words that have passed them. Recursion checks the same ones often.
    pub(super) passed: [(usize, Word); REMEMBERED_GUARDS],
    stack_limit: usize,
}

/// The stack grows downward on every platform that Rust supports.
#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(&marker).addr()
}

impl<'p> Machine<'p> {
    /// The stack that a thread needs to run a machine.
    pub const THREAD_BYTES: usize = 2 * STACK_BYTES;

    pub fn new(program: &'p Program, oracle: Rc<dyn Oracle<'p> + 'p>) -> Machine<'p> {
        let mut machine = Machine {
            program,
            heap: Heap::default(),
            budget: Budget::new(0),
            checks: Checks::Off,
            trace: None,
            quantifier_depth: 0,
            oracle,
            probes: Probes::default(),
            stack: Vec::new(),
            top: 0,
            constants: FxHashMap::default(),
            passed: [(0, Word::UNKNOWN); REMEMBERED_GUARDS],
            stack_limit: stack_position().saturating_sub(STACK_BYTES),
        };
        machine.reset();
        machine
    }

    /// Frees the heap, after which no earlier word means anything.
    pub fn reset(&mut self) {
        self.heap.clear();
        self.forget();
    }

    /// Forgets the results that spare it running code again.
    pub fn forget(&mut self) {
        self.constants.clear();
        self.passed.fill((0, Word::UNKNOWN));
    }

    /// Runs `work` with another oracle, unchecked and untraced. Its holes do not outlive it.
    pub fn consulting<T>(
        &mut self,
        oracle: Rc<dyn Oracle<'p> + 'p>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.oracle, oracle);
        let (holes, trace) = (self.heap.holes.len(), self.trace.take());
        let result = self.with_checks(Checks::Off, work);
        self.heap.holes.truncate(holes);
        (self.oracle, self.trace) = (outer, trace);
        result
    }

    pub fn with_checks<T>(&mut self, checks: Checks, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.checks, checks);
        let result = work(self);
        self.checks = outer;
        result
    }

    /// Charges for one level of recursion.
    #[inline(always)]
    pub fn descend(&mut self) -> Evaluated<()> {
        if stack_position() < self.stack_limit || self.heap.is_full() {
            return Err(Stop::Exhausted);
        }
        Ok(self.budget.spend(1)?)
    }

    pub fn run(&mut self, routine: &'p Routine, arguments: &[Word], hope: Hope) -> Evaluated<Word> {
        let base = self.push_frame(routine)?;
        self.stack[base..][..arguments.len()].copy_from_slice(arguments);
        let result = self.steer(&routine.code, base, hope);
        self.top = base;
        result
    }

    /// Runs a global's body, without checking its own precondition.
    pub fn run_global(&mut self, id: GlobalId, arguments: &[Word]) -> Evaluated<Word> {
        self.run(&self.program.compiled(id).routine, arguments, Hope::Any)
    }

    /// Gives the first slot of a new frame, which lasts until `top` is put back.
    #[inline(always)]
    pub(super) fn push_frame(&mut self, routine: &Routine) -> Evaluated<usize> {
        self.descend()?;
        let base = self.top;
        if base + routine.slots > self.stack.len() {
            self.grow(base + routine.slots)?;
        }
        self.top = base + routine.slots;
        Ok(base)
    }

    #[cold]
    fn grow(&mut self, slots: usize) -> Evaluated<()> {
        if slots > MOST_SLOTS {
            return Err(Stop::Exhausted);
        }
        self.stack.resize(2 * slots, Word::UNKNOWN);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn take(&mut self, branch: Branch) {
        if let Some(trace) = &mut self.trace
            && branch != Branch::UNTRACED
        {
            trace.push(branch);
        }
    }

    /// Evaluates with slots and literals handled in line.
    #[inline(always)]
    pub(super) fn operand(&mut self, code: &'p Code, frame: usize) -> Evaluated<Word> {
        match code {
            Code::Slot(slot) => Ok(self.stack[frame + slot]),
            Code::Word(word) => Ok(*word),
            _ => self.evaluate(code, frame),
        }
    }

    /// An operand that is likely to be a comparison.
    #[inline(always)]
    fn condition(&mut self, code: &'p Code, frame: usize) -> Evaluated<Word> {
        match code {
            Code::Compare(relation, sides) => self.compare(*relation, sides, frame),
            _ => self.evaluate(code, frame),
        }
    }

    #[inline(always)]
    pub(super) fn operands(&mut self, codes: &'p [Code], frame: usize) -> Evaluated<Run> {
        let run = self.heap.reserve(codes.len());
        for (index, code) in codes.iter().enumerate() {
            let word = self.operand(code, frame)?;
            self.heap.set(run, index, word);
        }
        Ok(run)
    }

    #[inline(never)]
    pub(super) fn evaluate(&mut self, code: &'p Code, frame: usize) -> Evaluated<Word> {
        let top = self.top;
        let result = self.evaluate_tail(code, frame);
        self.top = top;
        result
    }

    /// Follows tail positions in a loop, calls included.
    #[inline(always)]
    fn evaluate_tail(&mut self, mut code: &'p Code, mut frame: usize) -> Evaluated<Word> {
        loop {
            code = match code {
                Code::Slot(slot) => return Ok(self.stack[frame + slot]),
                Code::Word(word) => return Ok(*word),
                Code::Call(id, arguments, span) => {
                    let compiled = self.program.compiled(*id);
                    let base = self.push_frame(&compiled.routine)?;
                    for (index, argument) in arguments.iter().enumerate() {
                        self.stack[base + index] = self.operand(argument, frame)?;
                    }
                    self.check_call(*id, compiled, base, *span)?;
                    frame = base;
                    // Most bodies start with a match, which is then spared a dispatch.
                    match &compiled.routine.code {
                        Code::Match(cases) => {
                            let subject = self.operand(&cases.scrutinee, frame)?;
                            self.select(cases, subject, frame)?
                        }
                        body => body,
                    }
                }
                Code::Match(cases) => {
                    let subject = self.operand(&cases.scrutinee, frame)?;
                    self.select(cases, subject, frame)?
                }
                Code::If(parts, branches) => {
                    let condition = self.condition(&parts[0], frame)?;
                    let side = usize::from(!self.boolean(condition, Hope::Any)?);
                    self.take(branches[side]);
                    &parts[1 + side]
                }
                Code::Connective(shortcut, parts) => {
                    let left = self.condition(&parts[0], frame)?;
                    if left == Word::truth(shortcut.decisive) {
                        return Ok(Word::truth(shortcut.outcome));
                    }
                    if left != Word::truth(!shortcut.decisive) {
                        return self.connect(*shortcut, left, &parts[1], frame, Hope::Any);
                    }
                    &parts[1]
                }
                Code::Let(slot, parts) => {
                    self.stack[frame + slot] = self.operand(&parts[0], frame)?;
                    &parts[1]
                }
                Code::Compare(relation, sides) => return self.compare(*relation, sides, frame),
                Code::Sum(operator, sides) => {
                    let left = self.operand(&sides[0], frame)?;
                    let right = self.operand(&sides[1], frame)?;
                    return self.sum(*operator, left, right);
                }
                Code::Construct(id, fields) => {
                    return Ok(Word::data(*id, self.operands(fields, frame)?));
                }
                _ => return self.evaluate_rare(code, frame, Hope::Any),
            };
        }
    }

    /// Kept apart so that the frames of ordinary recursion stay small.
    #[inline(never)]
    pub(super) fn evaluate_rare(
        &mut self,
        code: &'p Code,
        frame: usize,
        hope: Hope,
    ) -> Evaluated<Word> {
        let ty = match code {
            Code::Literal(literal) => return Ok(self.heap.import(&literal.into())),
            Code::Constant(id) => return self.constant(*id),
            Code::Function(id) => return Ok(self.heap.function(Callable::Global(*id))),
            Code::Apply(function, arguments, span) => {
                let function = self.operand(function, frame)?;
                let arguments = self.operands(arguments, frame)?;
                return (self.apply_run(function, arguments, hope))
                    .map_err(|stop| stop.placed(*span));
            }
            Code::Not(operand) => {
                let (truth, certain) = self.formula(operand, frame, hope.negated())?;
                return Ok(Word::verdict(!truth, certain));
            }
            Code::Operation(primitive, operands, span) => {
                return self.operation(*primitive, operands, frame, hope, *span);
            }
            Code::Is(constructor, subject) => {
                return self.discriminate(*constructor, subject, frame, hope);
            }
            Code::Project(constructor, index, subject, span) => {
                return self.project(*constructor, *index, subject, frame, *span);
            }
            Code::Statement(parts) => return self.statement(parts, frame, hope),
            Code::Closure(group, index, slots) => {
                let captured = self.heap.reserve(slots.len());
                for (place, slot) in slots.iter().enumerate() {
                    self.heap.set(captured, place, self.stack[frame + slot]);
                }
                let index = *index;
                return Ok(self.heap.function(Callable::Closure {
                    group,
                    index,
                    captured,
                }));
            }
            Code::Quantified(kind, parts) => {
                let (ty, predicate) = self.pair(parts, frame)?;
                return self.quantify(*kind, ty, predicate, hope);
            }
            Code::StandIn(id, ty) => return self.stand_in(*id, ty, frame),
            Code::Unsupported(problem) => return Err(Stop::Unsupported(problem.clone())),
            Code::Sort(sort) => Type::Sort(*sort),
            Code::NamedType(id, arguments) => match self.program[*id].definition {
                Definition::Data(_) => Type::Data(*id, self.operands(arguments, frame)?),
                _ => Type::Abstract(*id),
            },
            Code::Refine(parts) => {
                let (base, test) = self.pair(parts, frame)?;
                Type::Refine(base, test)
            }
            Code::Arrow(parts) => {
                let (from, to) = self.pair(parts, frame)?;
                Type::Arrow(from, to)
            }
            _ => return self.evaluate(code, frame),
        };
        Ok(self.heap.of_type(ty))
    }

    fn pair(&mut self, parts: &'p [Code; 2], frame: usize) -> Evaluated<(Word, Word)> {
        Ok((
            self.operand(&parts[0], frame)?,
            self.operand(&parts[1], frame)?,
        ))
    }

    fn statement(
        &mut self,
        [statement, rest]: &'p [Code; 2],
        frame: usize,
        hope: Hope,
    ) -> Evaluated<Word> {
        if self.checks != Checks::On {
            return self.steer(rest, frame, hope);
        }
        match self.evaluate(statement, frame) {
            // A callee gave an admitted value. If F* inlines that call, it proves nothing after it.
            Err(Stop::Unsupported(problem)) if problem.message == ADMITTED => {
                self.with_checks(Checks::Off, |this| this.steer(rest, frame, hope))
            }
            Ok(_) | Err(Stop::Unsupported(_) | Stop::Undecided) => self.steer(rest, frame, hope),
            Err(stop) => Err(stop),
        }
    }

    fn constant(&mut self, id: GlobalId) -> Evaluated<Word> {
        if let Some(known) = self.constants.get(&id) {
            return Ok(*known);
        }
        let word = self.run_global(id, &[])?;
        self.constants.insert(id, word);
        Ok(word)
    }

    fn stand_in(&mut self, id: GlobalId, ty: &'p Code, frame: usize) -> Evaluated<Word> {
        let slots = frame..frame + self.program[id].parameters.len();
        for slot in slots.clone() {
            self.stack[slot] = self.complete(self.stack[slot])?;
        }
        let (ty, arguments) = (self.evaluate(ty, frame)?, self.stack[slots].to_vec());
        self.oracle.clone().stand_in(self, id, &arguments, ty)
    }
}
