//! What the engine says: a code with arguments, which any front end can put in its own words.

pub(crate) mod say;

use std::collections::BTreeMap;

use serde::Serialize;

/// A front end's own spelling of a flag, given its name without dashes and any value that the
/// message shows. `None` keeps the command's.
pub type Wording = fn(&str, Option<&str>) -> Option<String>;

/// A sentence, or a part of one. It has no `Display`, so that all that has one can become a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    /// A name, a number, the user's text, or a sentence that has no code.
    Text(String),
    Coded {
        code: &'static str,
        template: &'static str,
        arguments: Vec<(&'static str, Message)>,
    },
}

impl<T: std::fmt::Display> From<T> for Message {
    fn from(text: T) -> Self {
        Self::Text(text.to_string())
    }
}

impl Message {
    /// The English, with the command's flags.
    pub fn english(&self) -> String {
        self.worded(|_, _| None)
    }

    /// Whether it, or any part of it, has this code.
    pub fn mentions(&self, wanted: &str) -> bool {
        let Self::Coded { code, arguments, .. } = self else { return false };
        *code == wanted || arguments.iter().any(|(_, part)| part.mentions(wanted))
    }

    /// Flags are sought only in templates, so the user's own text stays as it was typed.
    fn worded(&self, wording: Wording) -> String {
        let (template, arguments) = match self {
            Self::Text(text) => return text.clone(),
            Self::Coded { template, arguments, .. } => (*template, &arguments[..]),
        };
        let fill = |part: &str| filled(part, arguments, wording);
        let (mut text, mut rest) = (String::new(), template);
        while let Some((before, flag)) = rest.split_once("--") {
            // In backticks there may be several flags, with values.
            let is_quoted = before.ends_with('`');
            let is_in_name = |c: char| c.is_ascii_lowercase() || "-{}".contains(c);
            let end = flag.find(|c| if is_quoted { c == '`' } else { !is_in_name(c) });
            let (flag, after) = flag.split_at(end.unwrap_or(flag.len()));
            let reword = |one: &str| match one.split_once(' ') {
                Some((name, value)) => wording(&fill(name), Some(&fill(value.trim_matches('\'')))),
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
fn filled(template: &str, arguments: &[(&str, Message)], wording: Wording) -> String {
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let named = part.split_once('}').and_then(|(name, rest)| {
            Some(arguments.iter().find(|each| each.0 == name)?.1.worded(wording) + rest)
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
}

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
            Message::Coded { .. } => (*name, Argument::Phrase(Self::new(value.clone(), wording))),
            _ => (*name, Argument::Text(value.worded(wording))),
        };
        let (code, arguments) = match &source {
            Message::Coded { code, arguments, .. } => (Some(*code), &arguments[..]),
            _ => (None, &[][..]),
        };
        let arguments = arguments.iter().map(argument).collect();
        Self { message: source.worded(wording), code, arguments, source }
    }
}

impl From<Message> for Phrase {
    fn from(source: Message) -> Self {
        Self::new(source, |_, _| None)
    }
}

/// Makes a function of each line: `code(arguments) "template"`.
macro_rules! catalogue {
    ($($code:ident($($argument:ident),*) $template:literal)*) => {
        use super::Message;
        $(#[cold]
        pub(crate) fn $code($($argument: impl Into<Message>),*) -> Message {
            let arguments = vec![$((stringify!($argument), $argument.into())),*];
            Message::Coded { code: stringify!($code), template: $template, arguments }
        })*
    };
}
use catalogue;

/// A number with its noun, which another language can leave out.
pub(crate) fn count_of(count: usize, noun: &str) -> Message {
    say::counted(count, format!("{noun}{}", if count == 1 { "" } else { "s" }))
}

#[cfg(test)]
mod tests {
    use super::say;

    #[test]
    fn each_flag_is_reworded_with_its_value() {
        let wording = |flag: &str, value: Option<&str>| Some(format!("{flag}:{}", value?));
        let both = say::may_need(60, "4GB");
        assert!(both.english().ends_with("`--time-limit 60 --memory-limit 4GB`"));
        assert!(both.worded(wording).ends_with("`time-limit:60, memory-limit:4GB`"));
        assert_eq!(say::add_to_case("k").worded(wording), "add `{k}` to --case");
    }
}
