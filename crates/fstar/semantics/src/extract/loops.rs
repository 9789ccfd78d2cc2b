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

    /// A call of `parts_of`, whose collector becomes a definition at the top level.
    pub fn parts(&mut self, [_, item, sought, collector, whole]: &[Argument; 5]) -> Term {
        let program = self.program;
        let Kind::LetRec(group, _) = collector.value.kind() else {
            return collector.value.clone();
        };
        let (own, function) = &group[0];
        self.has_equality(&item.value);
        let mut printer =
            Printer::new(program, self.module, self.scope, &[function, &sought.value]);
        let (header, body) = self.header(&mut printer, function);
        let result = collected(&mut printer, &item.value, &sought.value, function);
        let key = format!("{header} {result} {}", printer.text(body));
        if !self.helpers.contains_key(&key) {
            let container = function.children()[0]
                .call()
                .map(|call| program[call.0].name);
            let name = format!("members_of_{}", container.unwrap_or_default());
            let name = self.reserve(key.clone(), name, false).name();
            printer.bind_as(own, &name);
            let body = printer.text(body);
            self.written.push(format!(
                "let rec {name}{header}\n  : Tot ({result}) =\n  {body}"
            ));
        }
        let operands = [
            self.term(&whole.value),
            program.call(program.prim("Nil"), []),
        ];
        self.helpers[&key]
            .variable
            .term()
            .apply(operands.map(Argument::explicit))
    }
}

/// A collector's result type. From its refinement F* can recover the quantifier.
fn collected(printer: &mut Printer, item: &Term, sought: &Term, collector: &Term) -> String {
    let list = format!("list {}", printer.at(Level::Atom, item));
    let Kind::Lambda(whole, rest) = collector.kind() else {
        return list;
    };
    let sought = sought.clone().reduce(&[whole.argument()]);
    let (Kind::Lambda(found, _), Kind::Refine(own, finds)) = (rest.kind(), sought.kind()) else {
        return list;
    };
    let all = printer.bind(&Variable::new("all"));
    let (binder, member) = (
        printer.parameter(own, "x"),
        printer.text(&own.variable.term()),
    );
    let (finds, found) = (
        printer.at(Level::Or, finds),
        printer.text(&found.variable.term()),
    );
    let among = |items| format!("FStar.List.Tot.memP {member} {items}");
    format!(
        "{all}:{list}{{forall {binder}. {finds} \\/ {} ==> {}}}",
        among(&found),
        among(&all)
    )
}
