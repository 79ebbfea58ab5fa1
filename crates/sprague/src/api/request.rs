//! One question to one game.

use super::keys::{Keys, written};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Game;
use crate::position::Position;
use crate::warning::Warning;

pub(super) struct Request<'r> {
    pub game: &'r Game,
    pub budget: &'r Budget,
    pub keys: Keys,
    /// Whether the answer will be text, and not data.
    pub is_text: bool,
    /// A position that came beside the keys, so that many heaps need not pass through JSON.
    pub given: Option<Position>,
    pub slips: Vec<Warning>,
}

impl Request<'_> {
    /// Takes the key `position`, and notes its slips.
    pub fn position(&mut self) -> Result<Option<Position>> {
        let Some(value) = self.keys.raw("position") else { return Ok(self.given.take()) };
        let position = Position::parse(&written("position", &value)?)?;
        self.slips.extend_from_slice(position.warnings());
        Ok(Some(position))
    }
}
