//! `sprague play`: a game against the engine in the terminal.

use std::hash::{BuildHasher, RandomState};

use sprague::api::shared::Choice;
use sprague::{Opponent, Player};

use crate::args::{DEFAULT_TIME, GameArgs, LimitArgs, PositionArgs, seed};
use crate::dialogue::Dialogue;
use crate::failure::Failure;
use crate::output::Output;
use crate::say;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// Who makes the first move
    #[arg(long, value_name = "WHO", default_value = "you", ignore_case = true)]
    first: Side,
    /// A fallible opponent moves at random in about one turn of three
    #[arg(long, value_name = "KIND", default_value = "perfect", ignore_case = true)]
    #[arg(value_parser = Opponent::parser())]
    opponent: Opponent,
    /// The same seed gives the same fallible opponent [default: a new one each time]
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    #[value(aliases = ["me", "human"])]
    You,
    #[value(alias = "computer")]
    Engine,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    out.localize()?;
    let budget = &|| args.limits.budget(Some(DEFAULT_TIME));
    let game = &args.game.load(&budget(), out)?;
    if args.position.reads_standard_input() {
        return Err(Failure::input(say::input_is_for_moves()));
    }
    let position = args.position.load(out)?;
    let play = game.play(&position, &budget())?;
    let person = match args.first {
        Side::You => Player::First,
        Side::Engine => Player::Second,
    };
    let opponent =
        args.opponent.seeded(args.seed.unwrap_or_else(|| RandomState::new().hash_one(0)));
    Dialogue { out, game, play, person, opponent, budget, listed: Vec::new() }.run()
}
