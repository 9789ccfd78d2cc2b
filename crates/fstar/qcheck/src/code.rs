//! Definitions and terms as OCaml. Types and proofs are erased, and propositions become booleans.

use gainsay_base::Integer;
use gainsay_fstar_semantics::contract::conjuncts;
use gainsay_fstar_semantics::primitive::Primitive;
use gainsay_fstar_semantics::program::{Definition, GlobalId};
use gainsay_fstar_semantics::quantifier::as_loop;
use gainsay_fstar_semantics::term::*;

use crate::types::beyond;
use crate::{Translated, Writer};

pub(crate) fn integer(number: &Integer) -> String {
    match number.to_i32() {
        Some(0..) => format!("(z {number})"),
        Some(_) => format!("(z ({number}))"),
        None => format!("(Z.of_string \"{number}\")"),
    }
}

pub(crate) fn string(text: &str) -> String {
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    format!("\"{}\"", text.bytes().map(escaped).collect::<String>())
}

fn literal(literal: &Literal) -> String {
    match literal {
        Literal::Unit => "()".into(),
        Literal::Bool(truth) => truth.to_string(),
        Literal::Int(number) => integer(number),
        Literal::Char(character) => u32::from(*character).to_string(),
        Literal::String(text) => string(text),
    }
}

pub(crate) fn indented(text: &str) -> String {
    text.replace('\n', "\n  ")
}

/// A term's text, which is always atomic, without its outermost parentheses.
pub(crate) fn bare(text: &str) -> &str {
    let inner = text
        .strip_prefix('(')
        .and_then(|text| text.strip_suffix(')'));
    inner.filter(|inner| !inner.is_empty()).unwrap_or(text)
}

pub(crate) fn call(function: &str, arguments: &[String]) -> String {
    if arguments.is_empty() {
        function.into()
    } else {
        format!("({function} {})", arguments.join(" "))
    }
}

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
        Precedes => call("Runtime.precedes", operands),
        Admit => "(failwith \"an admitted value\")".into(),
        Assert | Assume | Int | Bool | Unit | Char | String => "()".into(),
    }
}

impl Writer<'_> {
    /// Makes sure that a global is defined, together with its recursive group.
    pub(crate) fn require(&mut self, id: GlobalId) -> Translated<()> {
        if let Some(known) = self.outcomes.get(&id) {
            return known.clone();
        }
        let program = self.program;
        let is_type = |id| {
            matches!(program[id].definition, Definition::Data(_)) || program.is_abstract_type(id)
        };
        let joins = |&other: &GlobalId| {
            let alike = if is_type(id) {
                is_type(other)
            } else {
                program[other].recursive && !program[other].is_lemma()
            };
            other == id || (alike && program[other].extent == program[id].extent)
        };
        let group: Vec<GlobalId> = program
            .module(program[id].module)
            .globals
            .iter()
            .copied()
            .filter(joins)
            .collect();
        self.outcomes
            .extend(group.iter().map(|&member| (member, Ok(()))));
        let member = |this: &mut Self, member| {
            if is_type(id) {
                this.type_definition(member)
            } else {
                this.definition(member).map(Some)
            }
        };
        let texts: Translated<Vec<_>> = group
            .iter()
            .map(|&each| self.apart(|this| member(this, each)))
            .collect();
        let texts = texts.inspect_err(|problem| {
            self.outcomes
                .extend(group.iter().map(|&member| (member, Err(problem.clone()))))
        })?;
        match texts
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("\n\nand ")
        {
            text if text.is_empty() => {}
            text if is_type(id) => self.sections.types.push(format!("type {text}")),
            text => self.sections.definitions.push(format!(
                "let {}{text}",
                if program[id].recursive { "rec " } else { "" }
            )),
        }
        Ok(())
    }

    /// Binds the parameters of a global that are values.
    pub(crate) fn parameters(&mut self, id: GlobalId) -> Vec<String> {
        let program = self.program;
        let values = program[id]
            .parameters
            .iter()
            .enumerate()
            .filter(|row| !program.is_sort(&row.1.ty));
        values
            .map(|(index, binder)| self.bind(&binder.variable, &program.parameter_name(id, index)))
            .collect()
    }

    fn definition(&mut self, id: GlobalId) -> Translated {
        let (name, parameters) = (self.name(id), self.parameters(id));
        let body = match &self.program[id].definition {
            Definition::Body(body) => self.term(body)?,
            Definition::Assumed if self.options.against.is_some() => {
                call(&format!("Adapter.{name}"), &parameters)
            }
            Definition::Assumed => self.stand_in(id, &parameters)?,
            Definition::Opaque(problem) | Definition::Unusable { problem, .. } => {
                return Err(problem.clone());
            }
            _ => {
                return beyond(
                    &Term::global(id).at(self.program[id].span),
                    "this definition",
                );
            }
        };
        Ok(format!(
            "{} =\n  {}",
            bare(&call(&name, &parameters)),
            indented(bare(&body))
        ))
    }

    /// The result is atomic: a name, or enclosed as a whole.
    pub(crate) fn term(&mut self, term: &Term) -> Translated {
        match term.kind() {
            Kind::Variable(variable) => self
                .variables
                .get(variable)
                .cloned()
                .map_or_else(|| beyond(term, "a type used as a value"), Ok),
            Kind::Literal(value) => Ok(literal(value)),
            Kind::Global(_) | Kind::Apply(..) => self.application(term),
            Kind::If(condition, yes, no) => {
                let (condition, yes, no) = (self.term(condition)?, self.term(yes)?, self.term(no)?);
                let gap = if yes.len() + no.len() > 50 { "\n" } else { " " };
                Ok(format!(
                    "(if {} then {}{gap}else {})",
                    bare(&condition),
                    indented(&yes),
                    indented(&no)
                ))
            }
            Kind::Quantified(kind, binder, body) => {
                match as_loop(self.program, *kind, binder, body) {
                    Some(bounded) => self.term(&bounded),
                    None => beyond(term, "this unbounded quantifier"),
                }
            }
            Kind::Lambda(..) | Kind::Let(..) | Kind::LetRec(..) | Kind::Match(..) => {
                self.scoped(|this| this.binding_form(term))
            }
            Kind::Unknown | Kind::Meta(_) => {
                beyond(term, "an implicit argument that was not inferred")
            }
            Kind::Sort(_) | Kind::Refine(..) | Kind::Arrow(..) => {
                beyond(term, "a type used as a value")
            }
        }
    }

    fn binding_form(&mut self, term: &Term) -> Translated {
        match term.kind() {
            Kind::Lambda(binder, body) if self.program.is_sort(&binder.ty) => self.term(body),
            Kind::Lambda(binder, body) => {
                let name = self.bind(&binder.variable, &binder.variable.name());
                Ok(format!(
                    "(fun {name} -> {})",
                    indented(bare(&self.term(body)?))
                ))
            }
            Kind::Let(variable, _, body) if !body.mentions(variable) => self.term(body),
            Kind::Let(variable, value, body) => {
                let value = self.term(value)?;
                let name = self.bind(variable, &variable.name());
                Ok(format!(
                    "(let {name} = {} in\n{})",
                    indented(bare(&value)),
                    bare(&self.term(body)?)
                ))
            }
            Kind::LetRec(members, body) => {
                let names: Vec<String> = members
                    .iter()
                    .map(|member| self.bind(&member.0, &member.0.name()))
                    .collect();
                let row = |(name, member): (&String, &(Variable, Term))| {
                    Ok(format!("{name} = {}", indented(&self.term(&member.1)?)))
                };
                let rows = names
                    .iter()
                    .zip(members)
                    .map(row)
                    .collect::<Translated<Vec<_>>>()?;
                Ok(format!(
                    "(let rec {} in\n{})",
                    rows.join("\nand "),
                    bare(&self.term(body)?)
                ))
            }
            Kind::Match(scrutinee, arms) => {
                let mut text = format!("(match {} with", bare(&self.term(scrutinee)?));
                for arm in arms {
                    for pattern in alternatives(&arm.pattern) {
                        text += &self.scoped(|this| this.case(&pattern, arm))?;
                    }
                }
                Ok(text + ")")
            }
            _ => self.term(term),
        }
    }

    fn case(&mut self, pattern: &Pattern, arm: &Arm) -> Translated {
        let mut guards = Vec::new();
        let pattern = self.pattern(pattern, &mut guards);
        guards.extend(
            arm.guard
                .as_ref()
                .map(|guard| self.term(guard))
                .transpose()?,
        );
        let guard = if guards.is_empty() {
            String::new()
        } else {
            format!(" when {}", guards.join(" && "))
        };
        let body = self.term(&arm.body)?;
        let gap = if body.contains('\n') { "\n  " } else { " " };
        Ok(format!(
            "\n| {}{guard} ->{gap}{}",
            bare(&pattern),
            indented(&body)
        ))
    }

    /// A Zarith integer is no pattern, so it becomes a guard.
    fn pattern(&mut self, pattern: &Pattern, guards: &mut Vec<String>) -> String {
        match pattern {
            Pattern::Bind(variable) if variable.name() == "_" => "_".into(),
            Pattern::Bind(variable) => self.bind(variable, &variable.name()),
            Pattern::Literal(Literal::Int(number)) => {
                let name = self.fresh("n");
                guards.push(format!("{name} = {}", integer(number)));
                name
            }
            Pattern::Literal(value) => literal(value),
            Pattern::Constructor(id, fields) => {
                // A type that is beyond OCaml is reported where its values are made or taken.
                if let Definition::Constructor(owner) = self.program[*id].definition {
                    drop(self.require(owner));
                }
                let fields: Vec<String> = fields
                    .iter()
                    .map(|field| self.pattern(field, guards))
                    .collect();
                self.constructed(*id, &fields, "")
            }
            Pattern::Or(_) => "_".into(),
        }
    }

    fn application(&mut self, term: &Term) -> Translated {
        let program = self.program;
        if let Some(text) = self.infix(term)? {
            return Ok(text);
        }
        let (head, arguments) = term.spine();
        let Kind::Global(id) = *head.kind() else {
            let is_type = |argument: &&Argument| {
                argument.passing != Passing::Explicit && self.looks_like_type(&argument.value)
            };
            let values: Vec<&Argument> = arguments
                .iter()
                .filter(|argument| !is_type(argument))
                .collect();
            let values = values
                .iter()
                .map(|argument| self.term(&argument.value))
                .collect::<Translated<Vec<_>>>()?;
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
        let erased = |index: usize| match (&global.definition, global.parameters.get(index)) {
            (Definition::Constructor(_), _) => {
                index < global.parameters.len() - program.fields(id).len()
            }
            (Definition::Projector(..) | Definition::Discriminator(_), Some(binder)) => {
                binder.implicit
            }
            (_, binder) => binder.is_some_and(|binder| program.is_sort(&binder.ty)),
        };
        let kept = arguments.iter().enumerate().filter(|row| !erased(row.0));
        let mut values = kept
            .map(|row| self.term(&row.1.value))
            .collect::<Translated<Vec<_>>>()?;
        let arity = (0..global.parameters.len())
            .filter(|&index| !erased(index))
            .count();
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
            Definition::Primitive(primitive) if !primitive.is_type() => {
                return Ok(operation(primitive, values));
            }
            Definition::Constructor(_) => (id, None),
            Definition::Discriminator(constructor) => (constructor, None),
            Definition::Projector(constructor, index) => (constructor, Some(index)),
            _ => return beyond(term, "a type used as a value"),
        };
        if let Definition::Constructor(owner) = program[constructor].definition {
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

/// The patterns without `|` that together match what `pattern` does.
fn alternatives(pattern: &Pattern) -> Vec<Pattern> {
    match pattern {
        Pattern::Or(each) => each.iter().flat_map(alternatives).collect(),
        Pattern::Constructor(id, fields) => {
            let mut rows = vec![Vec::new()];
            for choices in fields.iter().map(alternatives) {
                let extend = |row: &Vec<Pattern>| {
                    choices
                        .iter()
                        .map(|choice| [&row[..], std::slice::from_ref(choice)].concat())
                        .collect::<Vec<_>>()
                };
                rows = rows.iter().flat_map(extend).collect();
            }
            rows.into_iter()
                .map(|fields| Pattern::Constructor(*id, fields))
                .collect()
        }
        _ => vec![pattern.clone()],
    }
}
