//! Errors and warnings, drawn on standard error with the place that they point at.

use std::io::Write;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use sprague::Location;

use crate::locale::local;
use crate::say;

pub struct Diagnostic<'e> {
    message: String,
    help: Option<String>,
    location: Option<&'e Location>,
}

impl<'e> From<&'e sprague::Error> for Diagnostic<'e> {
    fn from(error: &'e sprague::Error) -> Self {
        let help = error.help().map(|help| local(error, help));
        Self { message: local(error, error.message()), help, location: error.location() }
    }
}

impl<'e> From<&'e sprague::Warning> for Diagnostic<'e> {
    fn from(warning: &'e sprague::Warning) -> Self {
        let help = warning.help.as_ref().map(|help| local(warning, help));
        Self {
            message: local(warning, &warning.message),
            help,
            location: warning.location.as_ref(),
        }
    }
}

impl Diagnostic<'_> {
    pub fn new(message: &str) -> Self {
        Self { message: message.to_owned(), help: None, location: None }
    }

    /// Puts what the cause led to before the message.
    pub fn leading_to(self, effect: &str) -> Self {
        Self { message: format!("{effect}: {}", self.message), ..self }
    }

    pub fn advising(self, help: &str) -> Self {
        Self { help: Some(help.to_owned()), ..self }
    }

    /// The message and the help, without the place.
    pub fn one_line(&self) -> String {
        harmless(&self.help.iter().fold(self.message.clone(), |all, help| all + "; " + help))
    }

    pub fn print_error(&self) {
        self.print(Level::ERROR.with_name(say::error()));
    }

    pub fn print_warning(&self) {
        self.print(Level::WARNING.with_name(say::warning()));
    }

    fn print(&self, level: Level) {
        let group = Group::with_title(level.primary_title(harmless(&self.message)))
            .elements(self.location.map(snippet))
            .elements(
                self.help
                    .as_deref()
                    .map(|help| Level::HELP.with_name(say::help()).message(harmless(help))),
            );
        let mut drawing = Renderer::styled().term_width(200).render(&[group]);
        if let Some(at) = self.location {
            // A long line comes shortened, so the snippet has counted too few columns.
            let origin = |column| format!("{}:{}:{column}", harmless(&at.source), at.line);
            let counted = at.before.chars().count() + 1;
            drawing = drawing.replacen(&origin(counted), &origin(at.column), 1);
        }
        crate::progress::clear();
        // With standard error gone, the exit status is all that is left to tell.
        let _ = writeln!(anstream::stderr(), "{drawing}");
    }
}

fn snippet(at: &Location) -> Snippet<'static, Annotation<'static>> {
    let [before, text, after] = [&at.before, &at.text, &at.after].map(|part| harmless(part));
    let place = AnnotationKind::Primary.span(before.len()..before.len() + text.len());
    let line = Snippet::source(before + &text + &after);
    line.path(harmless(&at.source)).line_start(at.line).annotation(place)
}

/// Replaces what a terminal would obey: control characters and marks that reorder text.
pub fn harmless(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' => ' ',
        '\0'..' ' => char::from_u32(0x2400 + u32::from(c)).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => c,
    };
    text.chars().map(visible).collect()
}
