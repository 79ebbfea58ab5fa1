//! Three contest problems, from a judge's input to the exact output that it expects.
//!
//! Each function takes the name that errors give the input (such as its file's), and its text.
//! Numbers are read as [`Position::parse`](crate::Position::parse) reads them, and sizes may go
//! past a problem's own bounds, up to 2^63 − 1.
//!
//! ```
//! use sprague::{Budget, judge};
//!
//! assert_eq!(judge::winner("input", "3\n1 2 3\n", &Budget::default())?, "Bom\n2 2\n");
//! # Ok::<(), sprague::Error>(())
//! ```

mod boc_soi_d;
mod input;
mod ptit054;
mod winner;

pub use boc_soi_d::{Play, boc_soi_d, cach_di, ket};
pub use ptit054::ptit054;
pub use winner::winner;

use crate::error::{Error, Result};
use crate::message::say;
use crate::{Budget, Game, Player, Position, SolveOptions};

/// What a judge asks about a position.
struct Verdict {
    is_won: bool,
    /// The preferred winning move: the heap's index from 0, and the amount.
    take: Option<(usize, u64)>,
}

fn verdict(rule: &str, position: &Position, budget: &Budget) -> Result<Verdict> {
    let game = Game::builder(rule).build(budget)?;
    let solution = game.solve(position, &SolveOptions::default(), budget)?;
    // A judge has no use for half an answer.
    let (Some(moves), None) = (&solution.moves, &solution.limit) else {
        return Err(solution.limit.unwrap_or_else(|| Error::fixed_limit(say::no_move_found())));
    };
    let take = moves.first().and_then(|best| Some((best.heap - 1, best.take? as u64)));
    Ok(Verdict { is_won: solution.winner == Player::First, take })
}
