//! `sprague quotient`: the monoid that settles every misère sum of a game.

use sprague::QuotientOptions;

use crate::args::{DEFAULT_TIME, GameArgs, LimitArgs};
use crate::failure::Failure;
use crate::output::Output;
use crate::render;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: QuotientOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let game = args.game.load(&args.limits.budget(Some(DEFAULT_TIME)), out)?;
    let budget = args.limits.budget(args.options.up_to.is_none().then_some(DEFAULT_TIME));
    let quotient = game.quotient(&args.options, &budget)?;
    if args.json {
        out.json(&quotient)?;
    } else {
        render::quotient::write(out, &quotient)?;
    }
    quotient.limit.map_or(Ok(()), |limit| Err(Failure::Partial(limit)))
}
