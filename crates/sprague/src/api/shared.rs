//! What the command and the Python bindings share with [`answer`](super::answer). It changes
//! with them, and is no part of what lasts.

use serde_json::{Map, Value, json};

use super::keys::Keys;
pub use super::questions::Report;
use super::request::Request;
use crate::budget::Budget;
use crate::catalogue::BuiltIn;
use crate::error::{Error, Result};
use crate::game::Game;
pub use crate::message::Wording;
use crate::position::Position;
pub use crate::text::unaccented;
pub use crate::typed::*;

/// Asks a game that was read before, and gives the report as data of any size.
pub fn ask(
    game: &Game,
    name: &str,
    given: Option<Position>,
    keys: Map<String, Value>,
    budget: &Budget,
    wording: Wording,
) -> Result<Report> {
    let keys = Keys::new(keys);
    let mut request = Request { game, budget, keys, is_text: false, given, slips: Vec::new() };
    super::ask(name, &mut request, wording)
}

/// The error with a front end's own names for the flags.
pub fn reworded(mut error: Error, wording: Wording) -> Error {
    error.reword(wording);
    error
}

/// A built-in game as JSON.
pub fn describe(game: &BuiltIn) -> Value {
    json!({"name": game.name(), "description": game.description(), "rule": game.text()})
}

/// The rule's constants, each as `m = 3`.
pub fn constants(game: &Game) -> impl Iterator<Item = String> {
    game.rule().constants.iter().map(|(name, value)| format!("{name} = {value}"))
}
