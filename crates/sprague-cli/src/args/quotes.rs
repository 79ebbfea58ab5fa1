//! Single quotes, which cmd.exe hands on as plain text.

use std::ffi::OsString;

use crate::diagnostic::Diagnostic;

/// Arguments that still have their single quotes.
pub struct Misquoted {
    /// Whether a value has come apart, so that the arguments cannot mean anything.
    pub is_split: bool,
    advice: String,
}

impl Misquoted {
    /// `args` start with the program's name.
    pub fn find(args: &[OsString]) -> Option<Self> {
        let args = Vec::from_iter(args.iter().skip(1).map(|arg| arg.to_string_lossy()));
        let (mut words, mut is_quoted, mut is_split, mut is_cut) = (vec![], false, false, false);
        let (mut rest, mut is_own) = (&args[..], true);
        while let [first, after @ ..] = rest {
            is_own &= first != "--";
            let Some((name, start)) = opening(first) else {
                words.push(first.to_string());
                rest = after;
                continue;
            };
            let inner = after.iter().map(AsRef::as_ref).take_while(|arg: &&str| !is_flag(arg));
            let mut parts = Vec::from_iter([start].into_iter().chain(inner));
            match parts.iter().position(|part| part.ends_with('\'')) {
                Some(last) => {
                    parts.truncate(last + 1);
                    is_split |= last > 0 && is_own;
                    is_quoted = true;
                }
                // `&` and `|` end the command there. A lone apostrophe is likelier meant as text.
                None => {
                    is_cut |= parts.len() > 1 && parts.len() > after.len();
                    is_quoted |= is_cut;
                }
            }
            let value = parts.join(" ");
            words.push(format!("{name}{}", value.strip_suffix('\'').unwrap_or(&value)));
            rest = &rest[parts.len()..];
        }
        is_quoted.then(|| Self { is_split, advice: advice(&words, is_cut) })
    }

    pub fn diagnostic(&self) -> Diagnostic<'_> {
        let message = match self.is_split {
            true => "single quotes do not hold words together in cmd.exe",
            false => "these single quotes are read as part of the text; cmd.exe leaves them on",
        };
        Diagnostic::new(message).advising(&self.advice)
    }
}

/// What stands before an opening quote, as in `--set='` or `S='`, and what follows it.
fn opening(arg: &str) -> Option<(&str, &str)> {
    let (name, value) = arg.split_once('\'')?;
    let is_name = name.ends_with('=') && !name.contains(char::is_whitespace);
    (name.is_empty() || is_name).then_some((name, value))
}

fn is_flag(arg: &str) -> bool {
    arg.strip_prefix("--").is_some_and(|name| name.chars().next().is_none_or(char::is_alphabetic))
}

/// The command is only shown and never run, since it may have lost a `^` on its way here.
fn advice(words: &[String], is_cut: bool) -> String {
    const LOST: &str = "outside them cmd.exe drops `^` and acts on `<`, `>`, `&` and `|`";
    let is_inert =
        |word: &String| !word.contains(['"', '“', '”', '„', '$', '`']) && !word.ends_with('\\');
    if is_cut || !words.iter().all(is_inert) {
        return format!("use double quotes: {LOST}");
    }
    let spelt = words.iter().map(|word| {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./=:".contains(c));
        if is_plain && !word.is_empty() { format!(" {word}") } else { format!(" \"{word}\"") }
    });
    format!(
        "use double quotes, as in `sprague{}`; {LOST}, so put those back",
        String::from_iter(spelt)
    )
}
