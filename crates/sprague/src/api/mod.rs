//! The engine as JSON: text in and text out, with no file, socket or thread.
//!
//! The questions, keys and answers are those of `sprague serve`.
//!
//! ```
//! use sprague::{Budget, ErrorKind, api};
//!
//! let won = api::answer("solve", r#"{"game": "nim", "position": "3 5"}"#, &Budget::default());
//! assert!(won.body.starts_with(r#"{"winner":"first","grundy":6"#));
//! let refused = api::answer("solve", r#"{"game": "nim"}"#, &Budget::default());
//! assert_eq!(refused.refusal, Some(ErrorKind::Input));
//! ```

mod choices;
mod csv;
#[cfg(test)]
mod declarations;
mod keys;
mod playing;
mod questions;
mod request;
#[doc(hidden)]
pub mod shared;

use std::sync::mpsc::{Receiver, channel};

use serde::Serialize;
use serde_json::{Value, json};

use crate::budget::Budget;
use crate::catalogue::BuiltIn;
use crate::error::{Error, ErrorKind, Result, shorten};
use crate::example::Example;
use crate::game::Game;
use crate::locale::Locale;
use crate::message::{Wording, say};
use crate::method::Attempt;
use crate::text::listed;
use crate::translate::{Translate, Translations};
use crate::typed;
use crate::warning::Warning;
use keys::{Keys, needed, written};
use questions::{QUESTIONS, Report};
use request::Request;

/// An answer or a refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Response {
    /// One line of JSON, a table that was asked for as CSV, or an exported file.
    pub body: String,
    /// The body's media type.
    pub media_type: &'static str,
    /// Why there is no answer. The body then has the message as `error`.
    pub refusal: Option<ErrorKind>,
}

/// The names that [`answer`] takes.
pub fn questions() -> impl Iterator<Item = &'static str> {
    QUESTIONS.iter().map(|&(name, _)| name)
}

/// The list called `games` or `examples`, as one line of JSON. `None` for any other name.
pub fn catalogue(name: &str, locale: Locale) -> Option<String> {
    let (games, examples) = (BuiltIn::all(), Example::all());
    let (all, translations) = match name {
        "games" => (games.iter().map(shared::describe).collect(), games.translations(locale)),
        "examples" => (json!(examples), examples.translations(locale)),
        _ => return None,
    };
    let mut body = json!({ name: all });
    if locale != Locale::English {
        body["translations"] = json!(translations);
    }
    Some(format!("{body}\n"))
}

/// Answers the question `name`, whose keys are the JSON object `request`.
pub fn answer(name: &str, request: &str, budget: &Budget) -> Response {
    let (mut attempts, mut locale) = (None, None);
    let answer = serde_json::from_str(request)
        .map_err(|why| Error::input(say::not_an_object(why)))
        .and_then(|keys| {
            let mut keys = Keys::new(keys);
            locale = keys.aside("locale")?.filter(|&locale| locale != Locale::English);
            read_and_ask(name, keys, budget.clone(), &mut attempts)
        });
    let explanation = attempts.map(|attempts| Vec::from_iter(attempts.try_iter()));
    match answer {
        Ok((Report::Csv(table), _)) => {
            let mut bytes = Vec::new();
            table.write_csv(&mut bytes).expect("a vector takes any bytes");
            let body = String::from_utf8(bytes).expect("CSV is text");
            Response { body, media_type: "text/csv; charset=utf-8", refusal: None }
        }
        Ok((Report::Exported(body), _)) => {
            Response { body, media_type: "text/plain; charset=utf-8", refusal: None }
        }
        Ok((report, warnings)) => {
            let translations =
                locale.map(|it| report.translations(it).and(warnings.translations(it)));
            Body { report, explanation, warnings, translations }.response(None)
        }
        Err(mut error) => {
            error.reword(as_key);
            let mut report = json!(error);
            report["error"] = report.as_object_mut().and_then(|it| it.remove("message")).into();
            let translations = locale.map(|locale| error.translations(locale));
            Body { report, explanation, warnings: Vec::new(), translations }
                .response(Some(error.kind()))
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Body<Report> {
    #[serde(flatten)]
    report: Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<Vec<Attempt>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
    #[serde(skip_serializing_if = "Option::is_none")]
    translations: Option<Translations>,
}

impl<Report: Serialize> Body<Report> {
    fn response(self, refusal: Option<ErrorKind>) -> Response {
        let body = serde_json::to_string(&self).expect("every report is a JSON object") + "\n";
        Response { body, media_type: "application/json", refusal }
    }
}

/// The report, and the slips in the question.
fn read_and_ask(
    name: &str,
    mut keys: Keys,
    mut budget: Budget,
    attempts: &mut Option<Receiver<Attempt>>,
) -> Result<(Report, Vec<Warning>)> {
    let game = &read_game(&mut keys, &budget)?;
    if keys.get("explain")? == Some(true) {
        let (sender, receiver) = channel();
        budget = budget.with_explainer(move |each| drop(sender.send(each.clone())));
        *attempts = Some(receiver);
    }
    let slips = game.warnings().to_vec();
    let mut request = Request { game, budget: &budget, keys, is_text: true, given: None, slips };
    Ok((ask(name, &mut request, as_key)?, request.slips))
}

fn read_game(keys: &mut Keys, budget: &Budget) -> Result<Game> {
    let text: String = needed("game", keys.get("game")?)?;
    if text.ends_with(".game") && !text.contains('#') {
        return Err(Error::input(say::no_files()));
    }
    let setting = |value: &Value| typed::setting(&written("set", value)?);
    let settings: Result<Vec<_>> = match keys.raw("set") {
        Some(Value::Object(all)) => {
            all.into_iter().map(|(name, value)| Ok((name, written("set", &value)?))).collect()
        }
        Some(Value::Array(all)) => all.iter().map(setting).collect(),
        other => other.iter().map(setting).collect(),
    };
    let builder = Game::builder(&text).misere(keys.get("misere")? == Some(true));
    settings?.iter().fold(builder, |all, (name, value)| all.set(name, value)).build(budget)
}

fn ask(name: &str, request: &mut Request, wording: Wording) -> Result<Report> {
    let Some((_, question)) = QUESTIONS.iter().find(|(known, _)| *known == name) else {
        let error = Error::input(say::unknown_question(shorten(name, 40)));
        let advice = say::known_questions(listed(questions()));
        return Err(error.with_suggestion(name, questions(), advice));
    };
    let mut report = question(request)?;
    report.limit().into_iter().for_each(|limit| limit.reword(wording));
    Ok(report)
}

/// A flag as a key. The limits are no keys, but flags of `sprague serve`.
fn as_key(flag: &str, value: Option<&str>) -> Option<String> {
    let key = flag.replace('-', "_");
    let pair = value.map(|value| format!("{}: {}", json!(key), json!(value)));
    (!flag.ends_with("-limit")).then(|| pair.unwrap_or(key))
}
