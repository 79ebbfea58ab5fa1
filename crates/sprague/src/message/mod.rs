//! What the engine says: a code with arguments, and a template for it in each language.

pub(crate) mod formula;
pub(crate) mod part;
pub(crate) mod reason;
pub(crate) mod say;
#[cfg(test)]
mod tests;
pub(crate) mod vi;

use std::collections::BTreeMap;
use std::ops::Add;

use serde::Serialize;

use crate::locale::Locale;

/// A front end's own spelling of a flag, given its name without dashes and any value that the
/// message shows. `None` keeps the command's.
pub type Wording = fn(&str, Option<&str>) -> Option<String>;

/// A sentence, or a part of one. It has no `Display`, so that all that has one can become a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// A name, a number, the user's text, or a sentence that has no code.
    Text(String),
    Coded(&'static Template, Vec<(&'static str, Message)>),
    /// Messages that were joined or cut, in English and in Vietnamese.
    Written(Box<[String; 2]>),
}

/// A sentence with gaps, in each language.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Template {
    /// Its name in JSON. Without one, JSON has only its English text.
    code: Option<&'static str>,
    english: &'static str,
    vietnamese: &'static str,
}

impl<T: std::fmt::Display> From<T> for Message {
    fn from(text: T) -> Self {
        Self::Text(text.to_string())
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

/// One after the other. It is for formulas: the flags of the result cannot be reworded.
impl<T: Into<Self>> Add<T> for Message {
    type Output = Self;

    fn add(self, more: T) -> Self {
        match (self, more.into()) {
            (Self::Text(text), Self::Text(more)) => Self::Text(text + &more),
            (first, more) => {
                let ([english, vietnamese], more) = (first.written(), more.written());
                Self::Written(Box::new([english + &more[0], vietnamese + &more[1]]))
            }
        }
    }
}

impl Message {
    pub const EMPTY: Self = Self::Text(String::new());

    pub fn joined(items: impl IntoIterator<Item = Self>, between: impl Into<Self>) -> Self {
        let between = between.into();
        items.into_iter().reduce(|all, item| all + &between + item).unwrap_or(Self::EMPTY)
    }

    /// With its text changed alike in each language.
    pub fn map(self, change: impl Fn(&str) -> String) -> Self {
        Self::Written(Box::new(self.written().map(|text| change(&text))))
    }

    fn written(self) -> [String; 2] {
        match self {
            Self::Written(texts) => *texts,
            _ => [self.english(), self.in_locale(Locale::Vietnamese)],
        }
    }

    /// The English, with the command's flags.
    pub fn english(&self) -> String {
        self.in_locale(Locale::English)
    }

    pub fn in_locale(&self, locale: Locale) -> String {
        self.worded(locale, |_, _| None)
    }

    /// Whether it, or any part of it, has this code.
    pub fn mentions(&self, wanted: &str) -> bool {
        let Self::Coded(template, arguments) = self else { return false };
        template.code == Some(wanted) || arguments.iter().any(|(_, part)| part.mentions(wanted))
    }

    /// Flags are sought only in templates, so the user's own text stays as it was typed.
    fn worded(&self, locale: Locale, wording: Wording) -> String {
        let (template, arguments) = match (self, locale) {
            (Self::Text(text), _) => return text.clone(),
            (Self::Written(texts), _) => return texts[locale as usize].clone(),
            (Self::Coded(template, arguments), Locale::English) => (template.english, arguments),
            (Self::Coded(it, arguments), Locale::Vietnamese) => (it.vietnamese, arguments),
        };
        let fill = |part: &str| filled(part, arguments, |it| it.worded(locale, wording));
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, flag)) = rest.split_once("--") {
            // In backticks there may be several flags, with values.
            let is_quoted = before.ends_with('`');
            let is_in_name = |c: char| c.is_ascii_lowercase() || "-{}".contains(c);
            let end = flag.find(|c| if is_quoted { c == '`' } else { !is_in_name(c) });
            let (flag, after) = flag.split_at(end.unwrap_or(flag.len()));
            let reword = |one: &str| match one.split_once(' ') {
                Some((name, value)) => wording(&fill(name), Some(&fill(value.trim_matches('"')))),
                None => wording(&fill(one), None),
            };
            text += &fill(before);
            text += &match flag.split(" --").map(reword).collect::<Option<Vec<_>>>() {
                Some(own) if is_quoted => own.join(", "),
                Some(own) => format!("`{}`", own.concat()),
                None => format!("--{}", fill(flag)),
            };
            rest = after;
        }
        text + &fill(rest)
    }
}

/// Braces around anything but an argument's name are plain text.
fn filled(
    template: &str,
    arguments: &[(&str, Message)],
    say: impl Fn(&Message) -> String,
) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let named = part.split_once('}').and_then(|(name, rest)| {
            Some(say(&arguments.iter().find(|each| each.0 == name)?.1) + rest)
        });
        text += &named.unwrap_or_else(|| format!("{{{part}"));
    }
    text
}

/// A message in English, with what another language needs to say it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Phrase {
    pub message: String,
    /// The sentence's fixed name, if it has one.
    pub code: Option<&'static str>,
    pub arguments: BTreeMap<&'static str, Argument>,
    #[serde(skip)]
    pub source: Message,
    #[serde(skip)]
    flags: Flags,
}

/// A phrase's wording. Comparisons ignore it, as the English shows its effect.
#[derive(Clone, Debug)]
struct Flags(Wording);

impl PartialEq for Flags {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Flags {}

/// What fills a gap in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub(crate) enum Argument {
    Text(String),
    Phrase(Phrase),
}

impl Phrase {
    pub fn new(source: Message, wording: Wording) -> Self {
        let argument = |(name, value): &(_, Message)| match value {
            Message::Coded(Template { code: Some(_), .. }, _) => {
                (*name, Argument::Phrase(Self::new(value.clone(), wording)))
            }
            _ => (*name, Argument::Text(value.worded(Locale::English, wording))),
        };
        let (code, arguments) = match &source {
            Message::Coded(Template { code: code @ Some(_), .. }, all) => (*code, &all[..]),
            _ => (None, &[][..]),
        };
        let arguments = arguments.iter().map(argument).collect();
        let message = source.worded(Locale::English, wording);
        Self { message, code, arguments, source, flags: Flags(wording) }
    }

    pub fn in_locale(&self, locale: Locale) -> String {
        self.source.worded(locale, self.flags.0)
    }
}

impl From<Message> for Phrase {
    fn from(source: Message) -> Self {
        Self::new(source, |_, _| None)
    }
}

/// Makes a function of each line: `code(arguments) "template"`. Its Vietnamese is the line of that
/// code in the file of the same name in `vi`.
macro_rules! catalogue {
    ($file:ident, codes_in_json: $is_shown:literal,
        $($(#[$note:meta])* $code:ident($($argument:ident),*) $english:literal)*) => {
        use super::{Message, Template};
        $($(#[$note])*
        #[cold]
        pub(crate) fn $code($($argument: impl Into<Message>),*) -> Message {
            const TEMPLATE: Template = Template {
                code: if $is_shown { Some(stringify!($code)) } else { None },
                english: $english,
                vietnamese: super::vi::$file::$code,
            };
            Message::Coded(&TEMPLATE, vec![$((stringify!($argument), $argument.into())),*])
        })*

        #[cfg(test)]
        pub(super) const ALL: &[super::tests::Line] =
            &[$((&[$(stringify!($argument)),*], $english, super::vi::$file::$code)),*];
    };
}
use catalogue;

/// A message without arguments, which costs nothing until it is said.
pub(crate) type Name = fn() -> Message;

/// The English of a name.
pub(crate) fn english_of(name: Name) -> &'static str {
    if let Message::Coded(template, _) = name() { template.english } else { "" }
}

fn noun_for(count: usize, noun: Name) -> Message {
    if count == 1 { noun() } else { part::plural(noun()) }
}

/// A number with its noun, as a phrase with a code.
pub(crate) fn count_of(count: usize, noun: Name) -> Message {
    say::counted(count, noun_for(count, noun))
}

/// `1 heap`, `2 heaps`.
pub(crate) fn so_many(count: usize, noun: Name) -> Message {
    part::pair(count, noun_for(count, noun))
}

/// The message behind a public text, for its translation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Words(pub(crate) Message);
