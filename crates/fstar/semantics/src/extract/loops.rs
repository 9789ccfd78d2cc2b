//! The definitions that bounded quantifiers need.

use gainsay_fstar_syntax::operator::Level;

use super::boolean::Translation;
use super::print::Printer;
use crate::term::*;

/// Their result types let F* recover the quantifier, on which a later conjunct may rely.
const FOR_ALL_RANGE: &str = "\
let rec NAME (low high:int) (test:(i:int{low <= i && i < high} -> EFFECT bool))
  : EFFECT (b:bool{b <==> (forall (i:int). low <= i && i < high ==> test i)}) (decreases (high - low)) =
  if low >= high then true else test low && NAME (low + 1) high test";

const FOR_ALL_MEMBERS: &str = "\
let rec NAME (#a:Type) (items:list a) (test:(a -> EFFECT bool))
  : EFFECT (b:bool{b <==> (forall (x:a). FStar.List.Tot.memP x items ==> test x)}) =
  match items with
  | [] -> true
  | head :: tail -> test head && NAME tail test";

impl Translation<'_> {
    pub fn for_all_range(&mut self, arguments: &[Argument]) -> Term {
        self.bounded_loop("for_all_range", FOR_ALL_RANGE, arguments)
    }

    pub fn for_all_members(&mut self, arguments: &[Argument]) -> Term {
        self.bounded_loop("for_all_members", FOR_ALL_MEMBERS, arguments)
    }

    fn bounded_loop(&mut self, name: &str, template: &str, arguments: &[Argument]) -> Term {
        let arguments: Vec<Argument> = arguments
            .iter()
            .filter(|argument| argument.passing == Passing::Explicit)
            .map(|argument| Argument::explicit(self.term(&argument.value)))
            .collect();
        let ghost = arguments
            .last()
            .is_some_and(|test| self.is_ghost(&test.value));
        let key = format!("{name}{}", if ghost { "_ghost" } else { "" });
        if !self.helpers.contains_key(&key) {
            let name = self.reserve(key.clone(), key.clone(), ghost).name();
            self.written.push(
                template
                    .replace("EFFECT", if ghost { "GTot" } else { "Tot" })
                    .replace("NAME", &name),
            );
        }
        self.helpers[&key].variable.term().apply(arguments)
    }

    /// The items in a value of a user's type, by a definition of `collector` at the top level.
    pub fn parts(&mut self, item: &Term, collector: &Term, whole: &Term) -> Term {
        let program = self.program;
        let Kind::LetRec(group, _) = collector.kind() else {
            return collector.clone();
        };
        let (own, function) = &group[0];
        self.has_equality(item);
        let mut printer = Printer::new(program, self.module, self.scope, &[function]);
        let (header, body) = self.header(&mut printer, function);
        let key = format!("{header} = {}", printer.text(body));
        if !self.helpers.contains_key(&key) {
            let container = function.children()[0]
                .call()
                .map(|call| program[call.0].name);
            let name = format!("members_of_{}", container.unwrap_or_default());
            let name = self.reserve(key.clone(), name, false).name();
            printer.bind_as(own, &name);
            let (item, body) = (printer.at(Level::Atom, item), printer.text(body));
            self.written.push(format!(
                "let rec {name}{header} : Tot (list {item}) =\n  {body}"
            ));
        }
        let operands = [self.term(whole), program.call(program.prim("Nil"), [])];
        self.helpers[&key]
            .variable
            .term()
            .apply(operands.map(Argument::explicit))
    }
}
