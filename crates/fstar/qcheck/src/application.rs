//! Calls as OCaml: of definitions, primitives, constructors and accessors.

use gainsay_fstar_semantics::contract::conjuncts;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{Definition, GlobalId};
use gainsay_fstar_semantics::term::*;

use crate::code::{bare, call};
use crate::types::beyond;
use crate::{Translated, Writer};

/// How tightly the OCaml operator for a primitive binds.
fn strength(primitive: Primitive) -> Option<u8> {
    use Primitive::*;
    match primitive {
        Or | Disjunction => Some(0),
        And | Conjunction => Some(1),
        Less | AtMost | Greater | AtLeast | Equal | Same | Iff | Unequal | Different => Some(2),
        Add | Subtract => Some(3),
        Multiply | Divide | Remainder => Some(4),
        _ => None,
    }
}

fn operation(primitive: Primitive, operands: &[String]) -> String {
    use Primitive::*;
    let infix = |symbol| format!("({})", operands.join(&format!(" {symbol} ")));
    match primitive {
        Add => infix("+"),
        Subtract => infix("-"),
        Multiply => infix("*"),
        Divide => infix("/"),
        Remainder => infix("%"),
        Less => infix("<"),
        AtMost => infix("<="),
        Greater => infix(">"),
        AtLeast => infix(">="),
        Equal | Same | Iff => infix("="),
        Unequal | Different => infix("<>"),
        And | Conjunction => infix("&&"),
        Or | Disjunction => infix("||"),
        Implies => format!("(not {})", operands.join(" || ")),
        Not | Negation => call("not", operands),
        Lift => operands.concat(),
        Negate => call("Z.neg", operands),
        BitAnd => call("Z.logand", operands),
        Pow2 => call("Runtime.pow2", operands),
        ForAllRange => call("Runtime.for_all_range", operands),
        CharCode => call("Z.of_int", operands),
        CharOfCode => call("Z.to_int", operands),
        IntToString => call("Z.to_string", operands),
        StringToList => call("Runtime.list_of_string", operands),
        StringOfList => call("Runtime.string_of_list", operands),
        Admit => "(failwith \"an admitted value\")".into(),
        Assert | Assume | Precedes | Int | Bool | Unit | Char | String => "()".into(),
    }
}

impl Writer<'_> {
    pub(crate) fn application(&mut self, term: &Term) -> Translated {
        let program = self.program;
        if let Some(text) = self.infix(term)? {
            return Ok(text);
        }
        let (head, arguments) = term.spine();
        let Kind::Global(id) = *head.kind() else {
            let values = self.operands(arguments)?;
            return Ok(call(&self.term(head)?, &values));
        };
        let global = &program[id];
        if global.is_lemma()
            || matches!(
                global.definition,
                Definition::Primitive(Primitive::Assert | Primitive::Assume)
            )
        {
            return Ok("()".into());
        }
        if program.is_prim(id, "by_typing")
            && let [check] = arguments
        {
            return self.term(&check.value);
        }
        // A quantifier over a type parameter can be run only where that type is known.
        if let Some(unfolded) = program.unfold(term)
            && program.reach(id).quantifies
            && self.require(id).is_err()
        {
            return self.term(&unfolded);
        }
        self.call_of(id, arguments, term)
    }

    fn call_of(&mut self, id: GlobalId, arguments: &[Argument], term: &Term) -> Translated {
        let (program, global) = (self.program, &self.program[id]);
        let count = global.parameters.len();
        let is_kept = |index: &usize| match &global.definition {
            Definition::Constructor(_) => *index >= count - program.fields(id).len(),
            Definition::Projector(..) | Definition::Discriminator(_) => index + 1 == count,
            _ => !self.is_erased(&global.parameters[*index]),
        };
        let kept: Vec<usize> = (0..count).filter(is_kept).collect();
        let arity = kept.len();
        let own = kept.iter().filter_map(|&index| arguments.get(index));
        let mut values = own
            .map(|argument| self.term(&argument.value))
            .collect::<Translated<Vec<_>>>()?;
        values.extend(self.operands(arguments.get(count..).unwrap_or_default())?);
        if let Definition::Body(_) | Definition::Assumed | Definition::Opaque(_) = global.definition
        {
            self.require(id)?;
            let qualifier = if self.calls_subjects && self.subjects.contains(&id) {
                "Subject."
            } else {
                ""
            };
            return Ok(call(&format!("{qualifier}{}", self.name(id)), &values));
        }
        let missing: Vec<String> = (values.len()..arity).map(|_| self.fresh("x")).collect();
        values.extend(missing.iter().cloned());
        let text = call(
            &self.built_in(id, &values[..arity], term)?,
            &values[arity..],
        );
        Ok(if missing.is_empty() {
            text
        } else {
            format!("(fun {} -> {text})", missing.join(" "))
        })
    }

    /// Arguments for which no parameters are known, less those that seem to be types.
    fn operands(&mut self, arguments: &[Argument]) -> Translated<Vec<String>> {
        let mut values = Vec::new();
        for argument in arguments {
            if argument.passing == Passing::Explicit || !self.looks_like_type(&argument.value) {
                values.push(self.term(&argument.value)?);
            }
        }
        Ok(values)
    }

    /// A binary operation, without the parentheses that OCaml does not need.
    fn infix(&mut self, term: &Term) -> Translated<Option<String>> {
        let program = self.program;
        let Some((primitive, [left, right])) = program.as_operation(term) else {
            return Ok(None);
        };
        let Some(own) = strength(primitive) else {
            return Ok(None);
        };
        let operands = match primitive {
            Primitive::And | Primitive::Conjunction => conjuncts(program, term),
            _ => vec![left.value.clone(), right.value.clone()],
        };
        let mut texts = Vec::new();
        for operand in &operands {
            let holds_together = match (program.as_operation(operand), operand.call()) {
                (Some((inner, _)), _) => inner == Primitive::Not || strength(inner) > Some(own),
                (_, Some((id, arguments))) => {
                    matches!(
                        program[id].definition,
                        Definition::Body(_) | Definition::Assumed
                    ) && !program[id].is_lemma()
                        && !program[id].yields_type()
                        && !program.is_prim(id, "by_typing")
                        && !arguments.is_empty()
                }
                _ => matches!(operand.kind(), Kind::Literal(Literal::Int(_))),
            };
            let text = self.term(operand)?;
            texts.push(if holds_together {
                bare(&text).into()
            } else {
                text
            });
        }
        Ok(Some(match &texts[..] {
            [] => "true".into(),
            [_, _, _, ..] => format!("({})", texts.join("\n && ")),
            _ => operation(primitive, &texts),
        }))
    }

    fn looks_like_type(&self, term: &Term) -> bool {
        match term.kind() {
            Kind::Variable(variable) => !self.variables.contains_key(variable),
            Kind::Refine(..) | Kind::Arrow(..) | Kind::Unknown => true,
            _ => term
                .call()
                .is_some_and(|call| self.program[call.0].yields_type()),
        }
    }

    /// A primitive, a constructor or an accessor with exactly its arguments.
    fn built_in(&mut self, id: GlobalId, values: &[String], term: &Term) -> Translated {
        let program = self.program;
        let (constructor, taken) = match program[id].definition {
            Definition::Primitive(Primitive::Precedes) => return beyond(term, "`<<`"),
            Definition::Primitive(primitive) if !primitive.is_type() => {
                return Ok(operation(primitive, values));
            }
            Definition::Constructor(_) => (id, None),
            Definition::Discriminator(constructor) => (constructor, None),
            Definition::Projector(constructor, index) => (constructor, Some(index)),
            _ => return beyond(term, "a type used as a value"),
        };
        if let Some(owner) = program.owner(constructor) {
            self.require(owner)?;
        }
        if constructor == id {
            return Ok(self.constructed(id, values, ""));
        }
        let field = |index| {
            if Some(index) == taken {
                "field".into()
            } else {
                "_".into()
            }
        };
        let pattern = self.constructed(
            constructor,
            &(0..program.fields(constructor).len())
                .map(field)
                .collect::<Vec<String>>(),
            "",
        );
        let cases = if taken.is_some() {
            "field"
        } else {
            "true | _ -> false"
        };
        Ok(format!(
            "(match {} with {} -> {cases})",
            values.concat(),
            bare(&pattern)
        ))
    }
}
