//! A game in progress, replayed from its moves.

use serde::{Deserialize, Serialize, Serializer};

use super::keys::needed;
use super::request::Request;
use crate::error::{Error, Result};
use crate::message::say;
use crate::play::{Opponent, Play, Turn};
use crate::position::Position;
use crate::report::{Move, MoveList, Player, State};

/// A board lists so many moves for each of so many heaps.
const MOST_OPTIONS: usize = 300;
const HEAPS_WITH_OPTIONS: usize = 32;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Replay {
    moves: Vec<String>,
    read: Option<String>,
    reply: Option<Opponent>,
    seed: u64,
}

/// A game in progress.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Board {
    #[cfg_attr(test, schemars(with = "Vec<State>"))]
    heaps: States,
    moves: Vec<Move>,
    to_move: Player,
    winner: Option<Player>,
    options: Vec<MoveList>,
    /// The legal moves that the text of `read` can mean.
    meant: Option<Vec<Move>>,
    pub(super) reply: Option<Turn>,
}

/// States, and how many of their last fields are the memory of a tuple.
struct States(Vec<State>, usize);

impl Serialize for States {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|state| state.written(self.1)))
    }
}

pub(super) fn play(request: &mut Request) -> Result<Board> {
    let (position, budget) = (request.position()?, request.budget);
    let Replay { moves, read, reply, seed } = request.keys.finish()?;
    let mut play = replayed(&needed("position", position)?, &moves, request)?;
    let meant = read.map(|text| play.read(&text, budget)).transpose()?;
    let opponent = reply.filter(|_| play.winner().is_none());
    let reply = opponent.map(|opponent| play.reply(opponent.seeded(seed), budget)).transpose()?;
    let heaps = 1..=play.heaps().len().min(HEAPS_WITH_OPTIONS);
    let options = heaps.map(|heap| play.options(heap, MOST_OPTIONS, budget));
    Ok(Board {
        heaps: States(play.heaps().to_vec(), request.game.tuple_memory()),
        moves: play.moves().to_vec(),
        to_move: play.to_move(),
        winner: play.winner(),
        options: options.collect::<Result<_>>()?,
        meant,
        reply,
    })
}

/// The game from `position` on, after `moves`.
pub(super) fn replayed(position: &Position, moves: &[String], request: &Request) -> Result<Play> {
    let mut play = request.game.play(position, request.budget)?;
    for text in moves {
        let [only] = &play.read(text, request.budget)?[..] else {
            return Err(Error::input(say::ambiguous_move(play.moves().len() + 1)));
        };
        play.make(only, request.budget)?;
    }
    Ok(play)
}
