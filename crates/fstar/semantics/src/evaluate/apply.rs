//! Calls of function values: closures, partial applications and made-up functions.

use gainsay_base::Span;

use super::*;
use crate::primitive::Primitive;

/// A later call is computed again, which gives the same result sooner than a search would.
const ROWS_SEARCHED: usize = 32;

impl<'p> Machine<'p> {
    pub fn apply(&mut self, function: Word, arguments: &[Word], hope: Hope) -> Evaluated<Word> {
        let arguments = self.heap.run(arguments);
        self.apply_run(function, arguments, hope)
    }

    pub(super) fn apply_run(
        &mut self,
        function: Word,
        arguments: Run,
        hope: Hope,
    ) -> Evaluated<Word> {
        let callee = (self.heap.callable(function)).ok_or_else(|| Stop::ill_typed(function))?;
        let arity = match callee {
            Callable::Partial(inner, earlier) => {
                let all = [self.heap.slice(earlier), self.heap.slice(arguments)].concat();
                return self.apply(inner, &all, hope);
            }
            Callable::Closure { group, index, .. } => group.routines[index].arity,
            Callable::Global(id) => self.program[id].parameters.len(),
            Callable::Generated(generated) => generated.rule.arity(),
        };
        match self.heap.count(arguments).checked_sub(arity) {
            None => Ok(self.heap.function(Callable::Partial(function, arguments))),
            Some(0) => self.enter(callee, arguments, hope),
            Some(_) => {
                let all = self.heap.slice(arguments).to_vec();
                let own = self.heap.run(&all[..arity]);
                let result = self.enter(callee, own, Hope::Any)?;
                self.apply(result, &all[arity..], hope)
            }
        }
    }

    fn enter(&mut self, callee: Callable<'p>, arguments: Run, hope: Hope) -> Evaluated<Word> {
        let top = self.top;
        let result = match callee {
            Callable::Closure {
                group,
                index,
                captured,
            } => {
                let routine = &group.routines[index];
                let base = self.push_frame(routine)?;
                let mut slot = self.spill(arguments, base);
                slot = self.spill(captured, slot);
                for index in (0..group.routines.len()).filter(|_| group.recursive) {
                    let sibling = Callable::Closure {
                        group,
                        index,
                        captured,
                    };
                    self.stack[slot + index] = self.heap.function(sibling);
                }
                self.steer(&routine.code, base, hope)
            }
            Callable::Global(id) => {
                let compiled = self.program.compiled(id);
                let base = self.push_frame(&compiled.routine)?;
                self.spill(arguments, base);
                self.check_call(id, compiled, base, Span::NONE)
                    .and_then(|()| self.steer(&compiled.routine.code, base, hope))
            }
            Callable::Generated(generated) => self.apply_generated(generated, arguments, hope),
            Callable::Partial(head, _) => Err(Stop::ill_typed(head)),
        };
        self.top = top;
        result
    }

    /// Copies words to the slots from `first` on, and gives the next slot.
    #[inline]
    fn spill(&mut self, words: Run, first: usize) -> usize {
        let words = self.heap.slice(words);
        for (slot, word) in self.stack[first..].iter_mut().zip(words) {
            *slot = *word;
        }
        first + words.len()
    }

    fn apply_generated(
        &mut self,
        function: Generated,
        arguments: Run,
        hope: Hope,
    ) -> Evaluated<Word> {
        self.descend()?;
        if self.checks == Checks::On {
            self.check_domain(function.domain, self.heap.get(arguments, 0))?;
        }
        if let Some(constant) = self.constant_result(function) {
            return Ok(constant);
        }
        match (function.rule, self.heap.slice(arguments)) {
            (Rule::Identity, &[only]) => return Ok(only),
            (Rule::Formula(operator), &[left, right]) => {
                return self.binary(operator, left, right, hope);
            }
            _ => {}
        }
        let mut words = self.heap.slice(arguments).to_vec();
        for word in &mut words {
            *word = self.complete(*word)?;
        }
        if let Some(known) = self.look_up(function, &words) {
            return Ok(known);
        }
        let mut ty = self.apply(function.codomain, &words[..1], Hope::Any)?;
        if let (Some(Type::Arrow(_, rest)), [_, second]) = (self.heap.unrefined(ty), &words[..]) {
            ty = self.apply(rest, &[*second], Hope::Any)?;
        }
        let ty = self.complete(ty)?;
        let result = (self.oracle.clone()).result(self, function.rule, &words, ty)?;
        let call = (self.heap.run(&words), result);
        self.heap.tables[function.table].push(call);
        Ok(result)
    }

    fn check_domain(&mut self, domain: Word, argument: Word) -> Evaluated<()> {
        let Some(Type::Refine(base, test)) = self.heap.ty(domain) else {
            return Ok(());
        };
        self.check_domain(base, argument)?;
        match self.with_checks(Checks::Running, |this| {
            this.apply(test, &[argument], Hope::Any)
        }) {
            Ok(Word::FALSE) => Err(Stop::fault(
                Span::NONE,
                "this call breaks the precondition of a function that is an argument",
            )),
            Err(Stop::Exhausted) => Err(Stop::Exhausted),
            _ => Ok(()),
        }
    }

    /// The result of a constant function. It looks at no argument, so quantifiers over it stay exact.
    fn constant_result(&mut self, function: Generated) -> Option<Word> {
        if !matches!(function.rule, Rule::Simplest | Rule::Constant(_)) {
            return None;
        }
        if let Some(&(arguments, known)) = self.heap.tables[function.table].first() {
            return (arguments == Run::EMPTY).then_some(known);
        }
        let ty = self
            .apply(function.codomain, &[Word::UNKNOWN], Hope::Any)
            .ok()?;
        let ty = self.complete(ty).ok()?;
        let mut is_dependent = false;
        let mut base = ty;
        while let Some(Type::Refine(inner, test)) = self.heap.ty(base) {
            self.heap
                .visit(test, &mut |part| is_dependent |= part == Word::UNKNOWN);
            base = inner;
        }
        let is_plain = matches!(
            self.heap.ty(base)?,
            Type::Primitive(_)
                | Type::Below(_)
                | Type::Abstract(_)
                | Type::Sort(_)
                | Type::Data(_, Run::EMPTY)
        );
        if is_dependent || !is_plain {
            return None;
        }
        let result = (self.oracle.clone())
            .result(self, function.rule, &[], ty)
            .ok()?;
        self.heap.tables[function.table].push((Run::EMPTY, result));
        Some(result)
    }

    fn look_up(&mut self, function: Generated, arguments: &[Word]) -> Option<Word> {
        (0..self.heap.tables[function.table].len().min(ROWS_SEARCHED)).find_map(|row| {
            let (earlier, result) = self.heap.tables[function.table][row];
            let mut pairs = arguments.iter().enumerate();
            pairs
                .all(|(index, &argument)| {
                    let earlier = self.heap.get(earlier, index);
                    self.equal(earlier, argument, None).unwrap_or(false)
                })
                .then_some(result)
        })
    }

    /// An arithmetic operator or a comparison, on words.
    pub fn binary(
        &mut self,
        operator: Primitive,
        left: Word,
        right: Word,
        hope: Hope,
    ) -> Evaluated<Word> {
        match operator {
            Primitive::Add | Primitive::Subtract => self.sum(operator, left, right),
            Primitive::Multiply => self.compute(operator, &[left, right], Span::NONE),
            _ => self.relate(operator, left, right, hope).map(Word::truth),
        }
    }
}
