//! What can go wrong, and where in the user's text.

use std::fmt;
use std::sync::LazyLock;

use serde::{Serialize, Serializer};

use crate::message::{Message, Phrase, Wording, say};

/// The result of any call into the engine.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the engine gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rule, the position or an option is wrong.
    Input,
    /// The budget's time ran out, or plainly would.
    TimeLimit,
    /// The budget's memory ran out, or plainly would.
    MemoryLimit,
    /// A limit of the engine that no budget raises.
    FixedLimit,
    /// Only a checked law has the answer, and a proof was asked for.
    Unproved,
    /// A checkpoint could not be written.
    Storage,
    /// The budget was cancelled.
    Cancelled,
}

/// A place in a rule or a position, with enough of its line to draw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Place"))]
#[non_exhaustive]
pub struct Location {
    /// What the text is called: a file name, `rule` or `--set k`.
    pub source: String,
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    /// The part of the line before the place, shortened if it is long.
    pub before: String,
    /// The text at the place. Empty at the end of the input.
    pub text: String,
    /// The rest of the line, shortened if it is long.
    pub after: String,
}

impl Location {
    /// How many characters of a line are kept on each side of the place.
    const CONTEXT: usize = 60;

    /// Describes the bytes `start..end` of `text`.
    pub(crate) fn find(source: &str, text: &str, start: usize, end: usize) -> Self {
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\n', '\r']).map_or(text.len(), |at| start + at);
        let end = end.min(line_end);
        let (earlier, before) = (&text[..line_start], &text[line_start..start]);
        let breaks = earlier.matches(['\n', '\r']).count() - earlier.matches("\r\n").count();
        let column = before.chars().count();
        let hidden = column.saturating_sub(Self::CONTEXT);
        let ellipsis = (hidden > 0).then_some('…');
        Self {
            source: source.to_owned(),
            line: breaks + 1,
            column: column + 1,
            before: ellipsis.into_iter().chain(before.chars().skip(hidden)).collect(),
            text: shorten(&text[start..end], Self::CONTEXT),
            after: shorten(&text[end..line_end], Self::CONTEXT),
        }
    }
}

/// A refusal: its kind, a message that names the cause, and often a place and a remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(transparent, inline))]
pub struct Error(#[cfg_attr(test, schemars(with = "Refusal"))] Cause);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Cause {
    Refusal(Box<Refusal>),
    /// Ends one method's turn, so that the next can start. Never leaves the crate.
    OutOfEffort,
}

/// Why there is no answer, or no whole one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Problem"))]
struct Refusal {
    kind: ErrorKind,
    #[serde(flatten)]
    phrase: Phrase,
    help: Option<String>,
    location: Option<Location>,
    /// The help, with its code.
    advice: Option<Phrase>,
}

impl Refusal {
    fn new(kind: ErrorKind, message: Message) -> Box<Self> {
        Box::new(Self { kind, phrase: message.into(), help: None, location: None, advice: None })
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.refusal().serialize(serializer)
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self(Cause::Refusal(Refusal::new(kind, message.into())))
    }

    pub(crate) fn input(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn fixed_limit(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::FixedLimit, message)
    }

    pub(crate) fn out_of_effort() -> Self {
        Self(Cause::OutOfEffort)
    }

    pub(crate) fn is_out_of_effort(&self) -> bool {
        matches!(self.0, Cause::OutOfEffort)
    }

    fn refusal(&self) -> &Refusal {
        static SPENT: LazyLock<Box<Refusal>> =
            LazyLock::new(|| Refusal::new(ErrorKind::FixedLimit, say::out_of_effort()));
        match &self.0 {
            Cause::Refusal(refusal) => refusal,
            Cause::OutOfEffort => &SPENT,
        }
    }

    /// The end of a turn is told to nobody, so it takes no words.
    fn changed(mut self, change: impl FnOnce(&mut Refusal)) -> Self {
        if let Cause::Refusal(refusal) = &mut self.0 {
            change(refusal);
        }
        self
    }

    /// The fixed name of its sentence, if that has one.
    pub(crate) fn code(&self) -> Option<&'static str> {
        self.refusal().phrase.code
    }

    /// The message, as a part for another.
    pub(crate) fn cause(&self) -> Message {
        self.refusal().phrase.source.clone()
    }

    /// The message and the help.
    pub(crate) fn phrases(&self) -> (&Phrase, &Option<Phrase>) {
        (&self.refusal().phrase, &self.refusal().advice)
    }

    pub(crate) fn is_input(&self) -> bool {
        self.kind() == ErrorKind::Input
    }

    /// Whether more time or memory, or a different method, might have answered.
    pub(crate) fn is_limit(&self) -> bool {
        use ErrorKind::{FixedLimit, MemoryLimit, TimeLimit};
        matches!(self.kind(), TimeLimit | MemoryLimit | FixedLimit) && !self.is_out_of_effort()
    }

    /// Makes the message a part of a longer one.
    pub(crate) fn within(self, whole: impl FnOnce(Message) -> Message) -> Self {
        self.changed(|it| it.phrase = whole(it.phrase.source.clone()).into())
    }

    /// Puts `lead` before the message.
    pub(crate) fn after(self, lead: impl Into<Message>) -> Self {
        self.within(|cause| say::after(lead, cause))
    }

    pub(crate) fn with_help(self, help: impl Into<Message>) -> Self {
        let advice = Phrase::from(help.into());
        self.changed(|it| (it.help, it.advice) = (Some(advice.message.clone()), Some(advice)))
    }

    /// Makes the help, if there is any, a part of a longer one.
    pub(crate) fn with_more_help(self, whole: impl FnOnce(Message) -> Message) -> Self {
        match &self.refusal().advice {
            Some(advice) => {
                let help = whole(advice.source.clone());
                self.with_help(help)
            }
            None => self,
        }
    }

    /// Adds to the help, or gives the first.
    pub(crate) fn with_further_help(self, more: Message) -> Self {
        match self.help() {
            Some(_) => self.with_more_help(|help| say::also(help, more)),
            None => self.with_help(more),
        }
    }

    /// Whether the sentence with this code is a part of the message.
    pub(crate) fn mentions(&self, code: &str) -> bool {
        self.refusal().phrase.source.mentions(code)
    }

    /// Whether the question is too large: for a limit, or for the rule's own arithmetic.
    pub(crate) fn is_beyond_computing(&self) -> bool {
        self.is_limit() || self.mentions("overflow")
    }

    /// Puts a front end's own names for the flags into the message and the help.
    pub(crate) fn reword(&mut self, wording: Wording) {
        if let Cause::Refusal(it) = &mut self.0 {
            for phrase in it.advice.iter_mut().chain([&mut it.phrase]) {
                *phrase = Phrase::new(phrase.source.clone(), wording);
            }
            it.help = it.advice.as_ref().map(|advice| advice.message.clone());
        }
    }

    /// Suggests the one of `names` that `typed` is a slip for, or else gives `otherwise`.
    pub(crate) fn with_suggestion<'a>(
        self,
        typed: &str,
        names: impl IntoIterator<Item = &'a str>,
        otherwise: impl Into<Message>,
    ) -> Self {
        let typed = shorten(typed, 64).to_lowercase();
        let tolerance = typed.chars().count().div_ceil(3);
        let distance = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
        match names.into_iter().min_by_key(|name| distance(name)) {
            Some(name) if distance(name) <= tolerance => self.with_help(say::did_you_mean(name)),
            _ => self.with_help(otherwise),
        }
    }

    pub(crate) fn at(self, location: Location) -> Self {
        self.changed(|it| it.location = Some(location))
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.refusal().kind
    }

    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        &self.refusal().phrase.message
    }

    /// What the user can do about it.
    pub fn help(&self) -> Option<&str> {
        self.refusal().help.as_deref()
    }

    /// The place in the user's text.
    pub fn location(&self) -> Option<&Location> {
        self.refusal().location.as_ref()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_message(f, self.message(), self.location(), self.help())
    }
}

/// An error or a warning on one line.
pub(crate) fn write_message(
    f: &mut fmt::Formatter<'_>,
    message: &str,
    location: Option<&Location>,
    help: Option<&str>,
) -> fmt::Result {
    f.write_str(message)?;
    if let Some(at) = location {
        write!(f, " ({}, line {}, column {})", at.source, at.line, at.column)?;
    }
    help.map_or(Ok(()), |help| write!(f, "; {help}"))
}

impl std::error::Error for Error {}

/// Turns a fault of the rule into `None`, for work on states that nobody asked about.
pub(crate) fn unless_faulty<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_input() => Ok(None),
        other => other.map(Some),
    }
}

/// At most `limit` characters of `text`, and an ellipsis if there were more.
pub(crate) fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}

/// Like [`shorten`], and pairs the brackets that the cut, or the ends of an excerpt, leave single.
pub(crate) fn shorten_formula(text: &str, limit: usize) -> String {
    const PAIRS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('⌊', '⌋')];
    let (shown, mut before, mut open) = (shorten(text, limit), Vec::new(), Vec::new());
    for c in shown.chars() {
        match PAIRS.iter().find(|pair| c == pair.0 || c == pair.1) {
            Some(&(opening, closing)) if c == opening => open.push(closing),
            Some(&(opening, _)) if open.pop().is_none() => before.push(opening),
            _ => {}
        }
    }
    before.into_iter().rev().chain(shown.chars()).chain(open.into_iter().rev()).collect()
}

#[cfg(test)]
mod tests {
    use super::shorten_formula;

    #[test]
    fn a_quoted_formula_keeps_its_brackets_in_pairs() {
        assert_eq!(shorten_formula("T[⌊a/2⌋] = [[0, 1], [1, 0]]", 15), "T[⌊a/2⌋] = [[0,…]]");
        assert_eq!(shorten_formula("a > 1) and (b > 2", 60), "(a > 1) and (b > 2)");
    }
}
