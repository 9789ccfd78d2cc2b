//! Messages about users' input, with their place, cause and remedy.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Sources, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// [`Span::NONE`] if the message is about no particular text.
    pub span: Span,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Error,
            message: message.into(),
            span,
            help: None,
        }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Warning,
            ..Diagnostic::error(span, message)
        }
    }

    pub fn note(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            severity: Severity::Note,
            ..Diagnostic::error(span, message)
        }
    }

    pub fn with_help(self, help: impl Into<String>) -> Diagnostic {
        Diagnostic {
            help: Some(help.into()),
            ..self
        }
    }

    /// The message above its underlined source lines, without a final newline.
    pub fn render(&self, sources: &Sources) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if sources.slice(self.span).is_some() {
            let snippet = Snippet::source(sources.text(self.span.source))
                .path(sources.name(self.span.source))
                .annotation(AnnotationKind::Primary.span(self.span.range()));
            group = group.element(snippet);
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        Renderer::plain().render(&[group])
    }

    /// The first few, and a count of the rest. Each takes a pass over its file, and nobody reads
    /// a thousand.
    pub fn render_all(diagnostics: &[Diagnostic], sources: &Sources) -> String {
        const MOST_SHOWN: usize = 50;
        let shown = diagnostics.iter().take(MOST_SHOWN);
        let mut messages = Vec::from_iter(shown.map(|each| each.render(sources)));
        if diagnostics.len() > MOST_SHOWN {
            messages.push(format!("and {} more", diagnostics.len() - MOST_SHOWN));
        }
        messages.join("\n\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_shows_its_place_and_remedy() {
        let mut sources = Sources::default();
        let id = sources.add("a.tla", "one\ntwo three\n");
        let diagnostic = Diagnostic::error(Span::new(id, 8..13), "too many").with_help("drop it");
        let text = diagnostic.render(&sources);
        for part in ["error: too many", "a.tla:2:5", "^^^^^", "help: drop it"] {
            assert!(text.contains(part), "{part} is missing from {text}");
        }
    }
}
