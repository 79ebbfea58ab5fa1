//! How the engine chooses its move.

use fastrand::Rng;
use serde::Serialize;

use super::{Play, words_of};
use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::message::say;
use crate::report::{Move, Outcome, Solution};
use crate::rule::{Choice, Evaluator};
use crate::solver::{Prefer, SolveOptions, Wish};

/// The work for a search of lengths. A quick win is a courtesy, and a slow loss a promise.
const HURRYING: u64 = 30 * MILLISECOND;
const STALLING: u64 = 1500 * MILLISECOND;
/// A fallible opponent moves at random in one turn of so many.
const TURNS_PER_LAPSE: u32 = 3;

/// How well the engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Opponent {
    /// Wins whenever it can, or else keeps a draw, or else makes the game as long as it can.
    Perfect,
    /// Moves at random in about one turn of three, and where the engine has no answer. The number
    /// is a seed: with the same one, the same game gets the same replies.
    Fallible(u64),
}

impl Opponent {
    /// The same kind of opponent, with this seed if it takes one.
    pub fn seeded(self, seed: u64) -> Self {
        if self == Self::Perfect { self } else { Self::Fallible(seed) }
    }
}

/// A move of the engine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Turn {
    /// The move that it made.
    #[serde(rename = "move")]
    pub made: Move,
    /// How it knew who wins. `None` for a random move.
    #[serde(flatten)]
    pub basis: Option<Basis>,
}

pub(super) fn reply(play: &mut Play, opponent: Opponent, meter: &Meter) -> Result<Turn> {
    let (step, basis) = match opponent {
        Opponent::Perfect => best_move(play, meter)?,
        Opponent::Fallible(seed) => {
            let turn = Rng::with_seed(play.moves.len() as u64).u64(..);
            let rng = &mut Rng::with_seed(seed ^ turn);
            let lapses = rng.u32(..TURNS_PER_LAPSE) == 0;
            let best = || meter.attempt(2 * STALLING, || best_move(play, meter));
            match if lapses { Ok(None) } else { best() } {
                Ok(Some(best)) => best,
                Err(error) if !error.is_limit() => return Err(error),
                _ => (random_move(play, rng, meter)?, None),
            }
        }
    };
    let option = option_of(play, &step, meter)?;
    play.advance(step.heap, Choice(&option), meter)?;
    Ok(Turn { made: play.moves.last().cloned().unwrap_or(step), basis })
}

fn best_move(play: &Play, meter: &Meter) -> Result<(Move, Option<Basis>)> {
    let solution = play.solve_within(&SolveOptions::default(), meter)?;
    let (options, effort) = match solution.outcome() {
        Outcome::Lost => (SolveOptions { length: true, ..Default::default() }, STALLING),
        _ => (SolveOptions { prefer: Prefer::Fastest, ..Default::default() }, HURRYING),
    };
    // With draws, the move that was found already makes progress or keeps the draw.
    let is_final = play.rule().draws && solution.outcome() != Outcome::Lost;
    let timed = if is_final { None } else { solved_within(effort, play, &options, meter)? };
    let Solution { moves, stall, basis, limit, .. } = timed.unwrap_or(solution);
    match moves.into_iter().flatten().next().or(stall) {
        Some(step) => Ok((step, Some(basis))),
        None => Err(limit
            .unwrap_or_else(|| Error::fixed_limit(say::no_method_moves()))
            .after(say::no_sure_move())),
    }
}

/// `None` unless the whole answer comes within `effort`.
fn solved_within(
    effort: u64,
    play: &Play,
    options: &SolveOptions,
    meter: &Meter,
) -> Result<Option<Solution>> {
    match meter.attempt(effort, || play.solve_within(options, meter)) {
        Err(error) if error.is_limit() || error.is_input() => Ok(None),
        other => Ok(other?.filter(|solution| solution.limit.is_none())),
    }
}

fn random_move(play: &Play, rng: &mut Rng, meter: &Meter) -> Result<Move> {
    const CHOICES: usize = 200;
    let none = || Error::input(say::game_over());
    let heap = rng.choice(play.live_heaps(meter)?).ok_or_else(none)?;
    let lister = play.lister(heap, meter)?;
    let mut list = lister.list(Wish::Any, CHOICES, HURRYING)?;
    if list.moves.is_empty() {
        list = lister.list(Wish::Any, 1, u64::MAX)?;
    }
    rng.choice(list.moves).ok_or_else(none)
}

/// The option behind a move of the engine. A report hides parts of size 0, which matter only
/// where that heap has moves or meets the goal.
fn option_of(play: &Play, step: &Move, meter: &Meter) -> Result<Vec<i64>> {
    let (rule, words) = (play.rule(), words_of(step)?);
    let mut evaluator = Evaluator::new(rule, meter);
    if !rule.has_one_field() || (evaluator.drops_zero()? && !evaluator.meets_goal(&[0])?) {
        return Ok(words);
    }
    let from = step.from.fields();
    let shown = evaluator.find_option(from, &words)?;
    if words != [1, 1, 0] || evaluator.drops_zero()? || !evaluator.is_legal(from, Choice(&[]))? {
        return Ok(shown.unwrap_or(words));
    }
    // Both "the heap 0" and "no heap" are reported as 0.
    let Some(shown) = shown else { return Ok(Vec::new()) };
    let regret = |option: &[i64]| regret(play, step.heap, Choice(option), meter);
    let of_shown = regret(&shown)?;
    let is_worse = if rule.draws { of_shown > regret(&[])? } else { of_shown.0 > 0 };
    Ok(if is_worse { Vec::new() } else { shown })
}

/// How bad an option is for its mover: 0 for a win, 1 for a draw or 2 for a loss. In a game with
/// draws, the length of a win follows.
fn regret(play: &Play, heap: usize, option: Choice, meter: &Meter) -> Result<(u8, u64)> {
    let mut trial = play.clone();
    trial.advance(heap, option, meter)?;
    if let Some(winner) = trial.winner {
        return Ok((if winner == play.to_move() { 0 } else { 2 }, 0));
    }
    Ok(match trial.solve_within(&SolveOptions::default(), meter)?.outcome() {
        Outcome::Lost if play.rule().draws => {
            let options = SolveOptions { length: true, ..Default::default() };
            let timed = solved_within(STALLING, &trial, &options, meter)?;
            (0, timed.and_then(|timed| timed.length).unwrap_or(u64::MAX))
        }
        Outcome::Lost => (0, 0),
        Outcome::Drawn => (1, 0),
        Outcome::Won => (2, 0),
    })
}
