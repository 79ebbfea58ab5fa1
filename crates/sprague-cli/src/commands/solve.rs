//! `sprague solve`: who wins a position, with which move, and why.

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, FromArgMatches};
use sprague::{ErrorKind, Prefer, SolveOptions};

use crate::args::{DEFAULT_TIME, ExplainArgs, GameArgs, LimitArgs, PositionArgs};
use crate::diagnostic::Diagnostic;
use crate::failure::Failure;
use crate::output::Output;
use crate::{render, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    position: PositionArgs,
    // It comes first, since reading `options` takes the flag out of the matches.
    #[command(flatten)]
    order: TypedOrder,
    #[command(flatten)]
    options: SolveOptions,
    #[command(flatten)]
    explain: ExplainArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Whether `--prefer` was typed. It adds no flag.
struct TypedOrder(bool);

impl FromArgMatches for TypedOrder {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.value_source("prefer") == Some(ValueSource::CommandLine)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

impl clap::Args for TypedOrder {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    out.localize()?;
    // The wait for a slow pipe is not on the clock, but a fault in the game is reported first.
    let position = args.position.load(out);
    let budget = args.explain.apply(args.limits.budget(Some(DEFAULT_TIME)));
    let game = args.game.load(&budget, out)?;
    let options = &mut args.options.clone();
    (options.strict_order, options.allow_draw) = (args.order.0, true);
    let solution = game.solve(&position?, options, &budget)?;
    if args.json {
        out.json(&solution)?;
    } else {
        render::solution::write(out, &game, &solution, options)?;
    }
    // The winner alone answers such a question.
    let is_plain = !options.all && !options.length && options.prefer != Prefer::Fastest;
    match solution.limit {
        Some(limit) if is_plain && solution.moves.is_none() => {
            Ok(out.warn(&Diagnostic::from(&limit).leading_to(&say::no_winning_move()))?)
        }
        Some(limit) if is_plain && limit.kind() == ErrorKind::FixedLimit => {
            Ok(out.warn(&Diagnostic::from(&limit).leading_to(&say::move_not_preferred()))?)
        }
        Some(limit) => Err(Failure::Partial(limit)),
        None => Ok(()),
    }
}
