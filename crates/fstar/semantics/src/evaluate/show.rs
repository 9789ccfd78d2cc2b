//! Values as F* text.

use gainsay_base::Integer;

use super::{Constructed, Instance, Rule, Table, Value};
use crate::extract::{literal_text, spelling};
use crate::program::{GlobalId, ModuleId, Program};
use crate::term::Literal;

/// The notation that a constructed value has.
pub enum Shape<'v> {
    List(Vec<&'v Value>),
    Tuple,
    Record,
    Variant,
}

pub fn shape<'v>(program: &Program, mut data: &'v Constructed) -> Shape<'v> {
    let id = data.constructor;
    if program.is_prim(id, "Nil") || program.is_prim(id, "Cons") {
        let mut items = Vec::new();
        while let [head, Value::Data(tail)] = &data.fields[..] {
            items.push(head);
            data = tail;
        }
        return Shape::List(items);
    }
    match program.data(id) {
        _ if program.is_tuple(id) => Shape::Tuple,
        Some(data) if data.is_record => Shape::Record,
        _ => Shape::Variant,
    }
}

/// A complete value, as it could be written at the end of `module`.
pub fn show(program: &Program, module: ModuleId, value: &Value) -> String {
    show_with(program, module, value, &[])
}

/// Like [`show`], but an integer that `aliases` lists is written as its text there.
pub fn show_with(
    program: &Program,
    module: ModuleId,
    value: &Value,
    aliases: &[(Integer, String)],
) -> String {
    let mut writer = Writer {
        program,
        module,
        aliases,
        text: String::new(),
    };
    writer.value(value, false);
    writer.text
}

struct Writer<'p> {
    program: &'p Program,
    module: ModuleId,
    aliases: &'p [(Integer, String)],
    text: String,
}

impl Writer<'_> {
    fn name(&self, id: GlobalId) -> String {
        spelling(
            self.program,
            self.module,
            &self.program.module(self.module).scope,
            id,
        )
    }

    fn value(&mut self, value: &Value, as_argument: bool) {
        let text = match value {
            Value::Data(data) => return self.data(data, as_argument),
            Value::Function(Some(table)) => return self.function(table),
            Value::Unit => literal_text(&Literal::Unit),
            Value::Bool(truth) | Value::Guess(truth) => truth.to_string(),
            Value::Int(number)
                if let Some((_, alias)) = self.aliases.iter().find(|row| row.0 == *number) =>
            {
                if as_argument && alias.contains(' ') {
                    format!("({alias})")
                } else {
                    alias.clone()
                }
            }
            Value::Int(number) if as_argument => literal_text(&Literal::Int(number.clone())),
            Value::Int(number) => number.to_string(),
            Value::Char(character) => literal_text(&Literal::Char(*character)),
            Value::String(text) => literal_text(&Literal::String(text.as_str().into())),
            Value::Function(None) => "<fun>".into(),
            Value::Type(ty) => match ty {
                Instance::Below(count) => format!("(n:nat{{n < {count}}})"),
                Instance::Primitive(primitive) => self.name(self.program.primitives[primitive]),
                Instance::Other => "<type>".into(),
            },
            Value::Unknown => "_".into(),
        };
        self.text.push_str(&text);
    }

    fn enclosed<'v>(
        &mut self,
        [open, separator, close]: [&str; 3],
        items: impl IntoIterator<Item = (String, &'v Value)>,
    ) {
        self.text.push_str(open);
        for (index, (label, item)) in items.into_iter().enumerate() {
            self.text.push_str(if index == 0 { "" } else { separator });
            self.text.push_str(&label);
            self.value(item, false);
        }
        self.text.push_str(close);
    }

    fn data(&mut self, data: &Constructed, as_argument: bool) {
        let program = self.program;
        let global = &program[data.constructor];
        let unlabelled = |item| (String::new(), item);
        let fields = program.fields(data.constructor).iter().zip(&data.fields);
        let suffix = program.literal_suffix(data.constructor);
        match (shape(program, data), suffix, &data.fields[..]) {
            (_, Some(suffix), [Value::Int(number)]) if as_argument && *number < Integer::ZERO => {
                self.text.push_str(&format!("({number}{suffix})"))
            }
            (_, Some(suffix), [Value::Int(number)]) => {
                self.text.push_str(&format!("{number}{suffix}"))
            }
            (Shape::List(items), ..) => {
                self.enclosed(["[", "; ", "]"], items.into_iter().map(unlabelled))
            }
            (Shape::Tuple, ..) => {
                self.enclosed(["(", ", ", ")"], data.fields.iter().map(unlabelled))
            }
            (Shape::Record, ..) => {
                self.enclosed(
                    if as_argument {
                        ["({ ", "; ", " })"]
                    } else {
                        ["{ ", "; ", " }"]
                    },
                    fields.map(|(field, item)| (format!("{} = ", field.variable.name()), item)),
                );
            }
            _ if global.name.starts_with("Mkdtuple") => {
                self.enclosed(["(| ", ", ", " |)"], data.fields.iter().map(unlabelled))
            }
            _ => {
                let explicit: Vec<&Value> = fields
                    .filter(|row| !row.0.implicit)
                    .map(|row| row.1)
                    .collect();
                let parenthesized = as_argument && !explicit.is_empty();
                self.text.push_str(if parenthesized { "(" } else { "" });
                self.text
                    .push_str(&self.name(program.builder(data.constructor)));
                for field in explicit {
                    self.text.push(' ');
                    self.value(field, true);
                }
                self.text.push_str(if parenthesized { ")" } else { "" });
            }
        }
    }

    /// A table of the calls that were made. The commonest result stands for all other arguments.
    fn function(&mut self, table: &Table) {
        let shown = |value: &Value| show_with(self.program, self.module, value, self.aliases);
        let names = &["x", "y"][..table.rule.arity()];
        let results: Vec<String> = table.calls.iter().map(|call| shown(&call.1)).collect();
        let frequency = |result: &&String| results.iter().filter(|other| other == result).count();
        let body = match (table.rule, results.iter().max_by_key(frequency)) {
            (Rule::Identity, _) => "x".into(),
            (Rule::Formula(operator), _) => {
                format!(
                    "x {} y",
                    self.program[self.program.primitives[&operator]].name
                )
            }
            (_, None) => "magic ()".into(),
            (_, Some(otherwise)) => {
                let case = |((arguments, _), result): (&(Vec<Value>, Value), &String)| {
                    let tests: Vec<String> = (names.iter().zip(arguments))
                        .map(|(name, argument)| format!("{name} = {}", shown(argument)))
                        .collect();
                    format!("if {} then {result} else ", tests.join(" && "))
                };
                let rows = table.calls.iter().zip(&results);
                rows.filter(|row| row.1 != otherwise)
                    .map(case)
                    .collect::<String>()
                    + otherwise
            }
        };
        self.text += &format!("(fun {} -> {body})", names.join(" "));
    }
}
