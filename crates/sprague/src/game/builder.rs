//! From what a user calls a game to the game itself.

use std::sync::Arc;

use super::Game;
use crate::budget::{Budget, Meter};
use crate::catalogue::BuiltIn;
use crate::error::{Error, Result};
use crate::message::say;
use crate::rule::Rule;
use crate::solver::Analysis;
use crate::text::is_blank;

/// Reads a [`Game`] with other constants, in misère play, or from a file's text.
///
/// ```
/// use sprague::{Budget, Game};
///
/// let game = Game::builder("bash").set("m", "10").misere(true).build(&Budget::default())?;
/// assert!(game.is_misere());
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct GameBuilder {
    pub(super) text: String,
    pub(super) file_name: Option<String>,
    pub(super) settings: Vec<(String, String)>,
    pub(super) misere: bool,
}

impl GameBuilder {
    /// Replaces the constant `name` by the value of `expression`.
    pub fn set(mut self, name: &str, expression: &str) -> Self {
        self.settings.push((name.to_owned(), expression.to_owned()));
        self
    }

    /// With `true`, whoever cannot move wins, as if the rule said `misere`.
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// Says that the text is the rule in this file, which errors then name.
    pub fn file_name(self, name: &str) -> Self {
        Self { file_name: Some(name.to_owned()), ..self }
    }

    /// Checks the rule and works out its constants.
    pub fn build(&self, budget: &Budget) -> Result<Game> {
        self.read(self.misere.then_some(true), &Meter::new(budget))
    }

    /// Without `misere`, the rule's own text says how it is played.
    pub(super) fn read(&self, misere: Option<bool>, meter: &Meter) -> Result<Game> {
        let (name, text) = self.source()?;
        let mut rule = Rule::read(&name, &text, &self.settings, meter)?;
        rule.misere = misere.unwrap_or(rule.misere);
        if let (Some(goal), true) = (&rule.goal, rule.misere) {
            let error = rule.sources.error(goal.span, say::misere_goal());
            return Err(error.with_help(say::goal_decides()));
        }
        if rule.draws && rule.misere {
            return Err(Error::input(say::misere_draws()));
        }
        let (analysis, origin) = (Arc::new(Analysis::of(rule, meter)?), Arc::new(self.clone()));
        Ok(Game { analysis, origin, slips: Arc::default() })
    }

    /// What errors call the rule, and its text.
    pub(super) fn source(&self) -> Result<(String, String)> {
        let word = self.text.trim_matches(is_blank);
        let is_made_of =
            |marks: &str| word.chars().all(|c| c.is_alphanumeric() || marks.contains(c));
        let starts_code = word.starts_with(|c: char| c == '.' || c.is_ascii_digit())
            || matches!(word.as_bytes(), [_, b'.', ..] | [_, b'!', b'.', ..]);
        Ok(match &self.file_name {
            Some(name) => (name.clone(), self.text.clone()),
            None if word.is_empty() => {
                return Err(Error::input(say::empty_game()).with_help(say::give_a_game()));
            }
            None if starts_code && word.contains('.') && is_made_of(".()[]!") => {
                ("rule".to_owned(), format!("octal {word}"))
            }
            None if is_made_of("-_'") => {
                let game = BuiltIn::named(word)?;
                (format!("{}.game", game.name()), game.text().to_owned())
            }
            None => ("rule".to_owned(), self.text.clone()),
        })
    }
}
