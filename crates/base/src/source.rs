//! Source texts and positions within them.

use std::fmt;
use std::ops::Range;

/// Names one text in a [`Sources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId(u32);

/// A range of bytes in one source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The span of what was built by a program and stands in no source.
    pub const NONE: Span = Span {
        source: SourceId(u32::MAX),
        start: 0,
        end: 0,
    };

    /// Offsets beyond 4 GiB saturate; the readers refuse such files long before.
    pub fn new(source: SourceId, bytes: Range<usize>) -> Span {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Span {
            source,
            start: narrow(bytes.start),
            end: narrow(bytes.end),
        }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end,
            ..self
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A position as people name it. Lines and columns count from 1, columns in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place<'a> {
    pub name: &'a str,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.name, self.line, self.column)
    }
}

#[derive(Clone, Debug)]
struct Source {
    name: String,
    text: String,
}

/// Every text that one command has read.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<Source>);

impl Sources {
    /// Adds a text under the name that messages show. A leading byte-order mark is dropped.
    pub fn add(&mut self, name: impl Into<String>, text: &str) -> SourceId {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).to_owned();
        self.0.push(Source {
            name: name.into(),
            text,
        });
        SourceId(self.0.len() as u32 - 1)
    }

    pub fn name(&self, id: SourceId) -> &str {
        &self.0[id.0 as usize].name
    }

    pub fn text(&self, id: SourceId) -> &str {
        &self.0[id.0 as usize].text
    }

    /// The text that `span` covers, unless it stands in none of these sources.
    pub fn slice(&self, span: Span) -> Option<&str> {
        self.0.get(span.source.0 as usize)?.text.get(span.range())
    }

    /// Where `span` starts, unless it stands in none of these sources.
    pub fn place(&self, span: Span) -> Option<Place<'_>> {
        let source = self.0.get(span.source.0 as usize)?;
        let before = source.text.get(..span.start as usize)?;
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Some(Place {
            name: &source.name,
            line: before.matches('\n').count() + 1,
            column: before[line_start..].chars().count() + 1,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_the_byte_order_mark() {
        let mut sources = Sources::default();
        let id = sources.add("a.tla", "\u{feff}x\r\n∧ y");
        let span = Span::new(id, 7..8);
        assert_eq!(sources.slice(span), Some("y"));
        assert_eq!(sources.place(span).unwrap().to_string(), "a.tla:2:3");
        assert_eq!(sources.place(Span::NONE), None);
    }
}
