//! The texts that a game is read from, and places in them.

use crate::error::{Error, Location, shorten, shorten_formula};
use crate::message::Message;

/// A run of bytes in one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub source: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

/// The rule's text, then the text of each replaced constant.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sources {
    named_texts: Vec<(String, String)>,
}

impl Sources {
    /// Adds a text, and gives the number that its spans carry.
    pub fn add(&mut self, name: &str, text: &str) -> u32 {
        self.named_texts.push((name.to_owned(), text.to_owned()));
        self.named_texts.len() as u32 - 1
    }

    pub fn count(&self) -> u32 {
        self.named_texts.len() as u32
    }

    pub fn text(&self, source: u32) -> &str {
        &self.named_texts[source as usize].1
    }

    pub fn whole(&self, source: u32) -> Span {
        Span { source, start: 0, end: self.text(source).len() as u32 }
    }

    /// The text of `span` on one line, short enough for a message.
    pub fn quote(&self, span: Span) -> String {
        let text = &self.text(span.source)[span.start as usize..span.end as usize];
        let text = text.split_whitespace().take(40).collect::<Vec<_>>().join(" ");
        // A bad code or a lone word is quoted as it was typed.
        if text.contains(' ') { shorten_formula(&text, 60) } else { shorten(&text, 60) }
    }

    pub fn locate(&self, span: Span) -> Location {
        let (name, text) = &self.named_texts[span.source as usize];
        Location::find(name, text, span.start as usize, span.end as usize)
    }

    /// An input error that points at `span`.
    pub fn error(&self, span: Span, message: impl Into<Message>) -> Error {
        Error::input(message).at(self.locate(span))
    }
}
