//! Puts extracted predicates into the text of their module.

use gainsay_base::Span;

use super::Extracted;
use crate::program::{GlobalId, ModuleId, Program};

/// The text of `module`, with predicates in place of their splices or after their definitions.
pub fn rewrite_module(program: &Program, module: ModuleId, extracted: &[Extracted]) -> String {
    let Some(source) = program.module(module).source else {
        return String::new();
    };
    let text = program.sources.text(source);
    let mut edits: Vec<(Span, String)> = Vec::new();
    let mut splices: Vec<_> = program.module(module).splices.iter().collect();
    for each in extracted {
        let spliced = splices
            .iter()
            .position(|splice| splice.1.as_ref() == Ok(&each.subject));
        edits.push(match spliced {
            Some(index) => (splices.remove(index).0, format!("\n{}", each.text())),
            None => {
                let end = position(program, module, each.subject).min(text.len());
                (Span::new(source, end..end), format!("\n\n{}", each.text()))
            }
        });
    }
    let leftovers = splices
        .iter()
        .map(|splice| splice.0)
        .chain(program.module(module).tactic_opens.iter().copied());
    edits.extend(leftovers.map(|span| (span, String::new())));
    edits.retain(|edit| edit.0.source == source);
    edits.sort_by_key(|edit| edit.0.start);
    let (mut result, mut copied) = (String::new(), 0);
    for (span, replacement) in edits {
        result += &text[copied..(span.start as usize).max(copied)];
        result += &replacement;
        copied = copied.max(span.end as usize);
    }
    result + &text[copied..]
}

/// Where in the module's text a definition's predicates will stand.
pub fn position(program: &Program, module: ModuleId, subject: GlobalId) -> usize {
    let module = program.module(module);
    let extent = program[subject].extent;
    match module
        .splices
        .iter()
        .find(|splice| splice.1.as_ref() == Ok(&subject))
    {
        Some((span, _)) => span.start as usize,
        None if Some(extent.source) == module.source => extent.end as usize,
        None => usize::MAX,
    }
}
