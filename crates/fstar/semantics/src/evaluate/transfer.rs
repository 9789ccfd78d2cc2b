//! From open words to complete ones, and between those and values.

use std::rc::Rc;

use super::*;

impl Machine<'_> {
    /// The word with its top decided.
    #[inline]
    pub fn force(&mut self, word: Word, advice: &Advice) -> Evaluated<Word> {
        let word = self.heap.filled(word);
        match word.view() {
            View::Hole(hole) => {
                self.oracle.clone().fill(self, hole, advice)?;
                Ok(self.heap.filled(word))
            }
            View::Probe(place) => Ok(self.heap.integer(&self.probes.pin(place))),
            _ => Ok(word),
        }
    }

    /// A copy of the word with everything in it decided.
    #[inline]
    pub fn complete(&mut self, word: Word) -> Evaluated<Word> {
        let word = self.heap.filled(word);
        match word.view() {
            View::Small(_) | View::Data(_, Run::EMPTY) => Ok(word),
            View::Data(constructor, fields) => {
                Ok(Word::data(constructor, self.complete_all(fields)?))
            }
            _ => self.complete_rare(word),
        }
    }

    fn complete_all(&mut self, parts: Run) -> Evaluated<Run> {
        self.descend()?;
        let count = self.heap.count(parts);
        let copy = self.heap.reserve(count);
        for index in 0..count {
            let part = self.complete(self.heap.get(parts, index))?;
            self.heap.set(copy, index, part);
        }
        Ok(copy)
    }

    #[inline(never)]
    fn complete_rare(&mut self, word: Word) -> Evaluated<Word> {
        match word.view() {
            // The constructor that is chosen may turn out to have no fields that fit.
            View::Hole(hole) if !hole.is_integer => self.persist(Hope::Any, |this| {
                let top = this.force(word, &Advice::NONE)?;
                this.complete(top)
            }),
            View::Hole(_) | View::Probe(_) => self.force(word, &Advice::NONE),
            View::Function(place) => {
                let copy = match self.heap.functions[place] {
                    Callable::Closure {
                        group,
                        index,
                        captured,
                    } => Callable::Closure {
                        group,
                        index,
                        captured: self.complete_all(captured)?,
                    },
                    Callable::Partial(head, arguments) => {
                        Callable::Partial(self.complete(head)?, self.complete_all(arguments)?)
                    }
                    Callable::Generated(generated) => Callable::Generated(Generated {
                        domain: self.complete(generated.domain)?,
                        codomain: self.complete(generated.codomain)?,
                        ..generated
                    }),
                    Callable::Global(_) => return Ok(word),
                };
                Ok(self.heap.function(copy))
            }
            View::Type(place) => {
                let copy = match self.heap.types[place] {
                    Type::Data(id, arguments) => Type::Data(id, self.complete_all(arguments)?),
                    Type::Refine(base, test) => {
                        Type::Refine(self.complete(base)?, self.complete(test)?)
                    }
                    Type::Arrow(from, to) => Type::Arrow(self.complete(from)?, self.complete(to)?),
                    _ => return Ok(word),
                };
                Ok(self.heap.of_type(copy))
            }
            _ => Ok(word),
        }
    }

    /// Decides everything in the word, and copies it out of the heap.
    pub fn export(&mut self, word: Word) -> Evaluated {
        self.descend()?;
        Ok(match self.force(word, &Advice::NONE)?.view() {
            View::Small(small) => Value::Int(small.into()),
            View::Big(place) => Value::Int(self.heap.numbers[place].clone()),
            View::Unit => Value::Unit,
            View::Bool(truth) => Value::Bool(truth),
            View::Guess(truth) => Value::Guess(truth),
            View::Char(character) => Value::Char(character),
            View::String(place) => Value::String(self.heap.strings[place].clone()),
            View::Data(constructor, fields) => Value::data(constructor, self.export_all(fields)?),
            View::Function(place) => Value::Function(match self.heap.functions[place] {
                Callable::Generated(generated) => Some(self.export_table(generated)?),
                _ => None,
            }),
            View::Type(place) => Value::Type(match self.heap.types[place] {
                Type::Primitive(primitive) => Instance::Primitive(primitive),
                Type::Below(count) => Instance::Below(count),
                _ => Instance::Other,
            }),
            View::Hole(_) | View::Probe(_) | View::Unknown => Value::Unknown,
        })
    }

    fn export_all(&mut self, parts: Run) -> Evaluated<Vec<Value>> {
        let mut values = Vec::with_capacity(self.heap.count(parts));
        for index in 0..self.heap.count(parts) {
            values.push(self.export(self.heap.get(parts, index))?);
        }
        Ok(values)
    }

    fn export_table(&mut self, function: Generated) -> Evaluated<Rc<Table>> {
        let mut calls = Vec::new();
        for (arguments, result) in self.heap.tables[function.table].clone() {
            calls.push((self.export_all(arguments)?, self.export(result)?));
        }
        let rule = function.rule;
        Ok(Table { rule, calls }.into())
    }
}

impl Heap<'_> {
    /// Functions and types keep only what a hint needs, and cannot be run.
    pub fn import(&mut self, value: &Value) -> Word {
        match value {
            Value::Unit => Word::UNIT,
            Value::Bool(truth) => Word::truth(*truth),
            Value::Guess(truth) => Word::verdict(*truth, false),
            Value::Int(number) => self.integer(number),
            Value::Char(character) => Word::character(*character),
            Value::String(text) => self.string(text.clone()),
            Value::Data(data) if data.fields.is_empty() => Word::data(data.constructor, Run::EMPTY),
            Value::Data(data) => {
                let fields = self.reserve(data.fields.len());
                for (index, field) in data.fields.iter().enumerate() {
                    let field = self.import(field);
                    self.set(fields, index, field);
                }
                Word::data(data.constructor, fields)
            }
            Value::Function(Some(table)) => {
                self.generated(Word::UNKNOWN, Word::UNKNOWN, table.rule)
            }
            Value::Type(Instance::Below(count)) => self.of_type(Type::Below(*count)),
            Value::Function(None) | Value::Type(_) | Value::Unknown => Word::UNKNOWN,
        }
    }
}
