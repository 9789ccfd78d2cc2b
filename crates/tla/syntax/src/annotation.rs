//! Finds `@type` and `@typeAlias` in comments, by Apalache's rules.

use gainsay_base::Span;

use crate::Annotation;

/// The annotations called `marker` in `comments`, which are the text at `span`. Each text keeps
/// the length of its span, with blanks for what is no part of it, so offsets carry over.
pub(crate) fn find(marker: &str, comments: &str, span: Span) -> Vec<Annotation> {
    if !comments.contains(marker) {
        return Vec::new();
    }
    let prose = prose(comments);
    let annotation = |(position, _)| {
        // An address such as `me@type: ...` is no annotation.
        let before: &str = &prose[..position];
        if !before.ends_with(|last: char| last.is_whitespace() || last == '*') {
            return None;
        }
        let (offset, text) = argument(&prose[position + marker.len()..])?;
        let start = span.start as usize + position + marker.len() + offset;
        Some(Annotation {
            text: without_remarks(text),
            span: Span::new(span.source, start..start + text.len()),
        })
    };
    prose.match_indices(marker).filter_map(annotation).collect()
}

/// The text of `: text;` or `("text")`, trimmed, and its offset.
fn argument(after_marker: &str) -> Option<(usize, &str)> {
    let (rest, closing) = match after_marker.strip_prefix(':') {
        Some(rest) => (rest, ';'),
        None => {
            let rest = after_marker.strip_prefix('(')?.trim_start();
            (rest.strip_prefix('"')?, '"')
        }
    };
    let rest = rest.trim_start();
    let end = rest.find([closing, '@'])?;
    let closed = rest[end..].starts_with(closing);
    closed.then(|| (after_marker.len() - rest.len(), rest[..end].trim_end()))
}

/// The comments with blanks for their delimiters, and for comments within comments.
fn prose(comments: &str) -> String {
    let mut prose = String::with_capacity(comments.len());
    let (mut depth, mut in_line_comment) = (0_usize, false);
    let mut rest = comments;
    while let Some(character) = rest.chars().next() {
        let mut is_delimiter = true;
        match rest.as_bytes() {
            [b'\\', b'*', ..] => in_line_comment = true,
            [b'(', b'*', ..] => depth += usize::from(!in_line_comment),
            [b'*', b')', ..] => (depth, in_line_comment) = (depth.saturating_sub(1), false),
            _ => is_delimiter = false,
        }
        in_line_comment &= character != '\n';
        let length = if is_delimiter {
            2
        } else {
            character.len_utf8()
        };
        if is_delimiter || depth + usize::from(in_line_comment) > 1 {
            prose.extend(std::iter::repeat_n(' ', length));
        } else {
            prose.push(character);
        }
        rest = &rest[length..];
    }
    prose
}

/// Blanks the `// ...` remarks that a type may have at the ends of its lines.
fn without_remarks(text: &str) -> String {
    let blank = |line: &str| match line.find("//") {
        Some(start) => line[..start].to_owned() + &" ".repeat(line.len() - start),
        None => line.to_owned(),
    };
    text.split('\n').map(blank).collect::<Vec<_>>().join("\n")
}
