//! The answer for one position.

use std::fmt;

use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::basis::Basis;
use crate::error::Error;
use crate::message::Message;
use crate::text::listed;

/// The player to move, or the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player to move.
    First,
    /// The player who waits.
    Second,
}

impl Player {
    /// `first` or `second`.
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }

    pub(crate) fn first_if(won: bool) -> Self {
        if won { Self::First } else { Self::Second }
    }
}

/// How the game goes for the player to move, with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Outcome {
    /// The first player wins.
    #[serde(rename = "first")]
    Won,
    /// The second player wins.
    #[serde(rename = "second")]
    Lost,
    /// Neither can force a win, so play never ends. It takes a rule with `draws`.
    #[serde(rename = "draw")]
    Drawn,
}

impl Outcome {
    /// As in JSON: `first`, `second` or `draw`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "first",
            Self::Lost => "second",
            Self::Drawn => "draw",
        }
    }

    pub(crate) fn won_if(won: bool) -> Self {
        if won { Self::Won } else { Self::Lost }
    }
}

/// One heap. In JSON it is a number or an array. Reports give a tuple with memory as
/// [`State::written`] does.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged)]
pub enum State {
    /// The heap of a game with one field.
    Size(i64),
    /// All the fields of any other heap, memory included.
    Fields(#[cfg_attr(test, schemars(with = "Vec<NumberOrTuple>"))] Vec<i64>),
}

#[cfg(test)]
#[derive(schemars::JsonSchema)]
#[schemars(untagged, inline)]
#[allow(dead_code)]
enum NumberOrTuple {
    Number(i64),
    Tuple(Vec<i64>),
}

impl State {
    /// The fields in order. A size is one field.
    pub fn fields(&self) -> &[i64] {
        match self {
            Self::Size(size) => std::slice::from_ref(size),
            Self::Fields(fields) => fields,
        }
    }

    /// The state as rules and positions write it, where its last `memory` fields follow a tuple:
    /// `((3, 5), 0)` as text, and `[[3, 5], 0]` in JSON. See [`crate::Game::tuple_memory`].
    pub fn written(&self, memory: usize) -> impl fmt::Display + Serialize {
        Written { state: self, memory }
    }

    pub(crate) fn new(fields: &[i64], has_one_field: bool) -> Self {
        if has_one_field { Self::Size(fields[0]) } else { Self::Fields(fields.to_vec()) }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(f, "{size}"),
            Self::Fields(fields) => write!(f, "({})", listed(fields)),
        }
    }
}

struct Written<'s> {
    state: &'s State,
    memory: usize,
}

impl Written<'_> {
    /// The items and the memory, if there is any.
    fn parts(&self) -> Option<(&[i64], &[i64])> {
        let fields = self.state.fields();
        Some(fields.split_at(fields.len().checked_sub(self.memory).filter(|_| self.memory > 0)?))
    }
}

impl fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parts() {
            Some((items, memory)) => write!(f, "(({}), {})", listed(items), listed(memory)),
            None => self.state.fmt(f),
        }
    }
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Some((items, memory)) = self.parts() else { return self.state.serialize(serializer) };
        let mut array = serializer.serialize_seq(Some(1 + memory.len()))?;
        array.serialize_element(items)?;
        memory.iter().try_for_each(|field| array.serialize_element(field))?;
        array.end()
    }
}

/// A move in one heap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Move {
    /// Which heap, counted from 1.
    pub heap: usize,
    /// The heap before the move.
    pub from: State,
    /// The heaps that it leaves, rising. Above 1,000 heaps, each distinct one once.
    pub to: Vec<State>,
    /// Above 1,000 heaps, how many there are of each item of `to`.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    pub times: Option<Vec<u64>>,
    /// For one field, `from` less the sum of the parts, if that fits 64 bits.
    #[cfg_attr(test, schemars(skip_serializing_if = "Option::is_none"))]
    pub take: Option<i64>,
    /// How many of the last fields of each state are the memory of a tuple.
    #[cfg_attr(test, schemars(skip))]
    pub tuple_memory: usize,
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("heap", &self.heap)?;
        map.serialize_entry("from", &self.from.written(self.tuple_memory))?;
        let to = self.to.iter().map(|part| part.written(self.tuple_memory));
        map.serialize_entry("to", &Vec::from_iter(to))?;
        if let Some(times) = &self.times {
            map.serialize_entry("times", times)?;
        }
        if let State::Size(_) = self.from {
            map.serialize_entry("take", &self.take)?;
        }
        map.end()
    }
}

/// Legal moves of one heap, with the smallest amount first.
///
/// Where the heap 0 has moves, one that leaves no heap at all has an empty [`Move::to`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct MoveList {
    /// The distinct moves.
    pub moves: Vec<Move>,
    /// Whether there are no others.
    #[serde(rename = "complete")]
    pub is_complete: bool,
}

/// One heap of the position, with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Heap {
    /// The heap, with its memory fields filled in.
    pub state: State,
    /// Its Grundy value, if the answer rests on one.
    pub grundy: Option<u64>,
    /// How many of the last fields of the state are the memory of a tuple.
    #[cfg_attr(test, schemars(skip))]
    pub tuple_memory: usize,
}

impl Serialize for Heap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("state", &self.state.written(self.tuple_memory))?;
        map.serialize_entry("grundy", &self.grundy)?;
        map.end()
    }
}

/// Who wins a position, how, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Solution {
    /// Who wins with best play. A caller that sets [`allow_draw`](crate::SolveOptions::allow_draw)
    /// must read [`Solution::outcome`] instead: a draw leaves [`Player::Second`] here.
    #[serde(skip)]
    pub winner: Player,
    #[serde(rename = "winner")]
    pub(crate) outcome: Outcome,
    /// The nim-sum. `None` in misère play, and where only win and loss are known.
    pub grundy: Option<u64>,
    /// How the answer is known.
    #[serde(flatten)]
    pub basis: Basis,
    /// The winning moves that were asked for, best first. Empty from a lost position, and from
    /// a misère position with no move. `None` if the budget ran out before one was found.
    /// From a drawn position, the moves that keep the draw.
    pub moves: Option<Vec<Move>>,
    /// From a lost position, a legal move.
    pub stall: Option<Move>,
    /// The number of moves left when the winner hurries and the loser stalls, if it was asked for.
    /// A draw has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u64>,
    /// The law that gave the values, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub formula: Option<String>,
    #[serde(skip)]
    pub(crate) words: Option<Message>,
    /// The number of heaps in the position.
    pub heap_count: usize,
    /// The first heaps of the position, up to 64 of them.
    pub heaps: Vec<Heap>,
    /// The limit that ended the work after the winner was known. The moves or the length are
    /// then missing or incomplete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<Error>,
}

impl Solution {
    /// The same answer, as one that a law gave.
    pub(crate) fn by_law(self, basis: Basis, formula: Message) -> Self {
        Self { basis, formula: Some(formula.english()), words: Some(formula), ..self }
    }

    /// Whether the player to move wins, loses or draws. It is `winner` in JSON.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}
