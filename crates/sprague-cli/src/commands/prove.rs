//! `sprague prove`: decides the user's own guess at a law.

use std::io::Write;

use sprague::api::shared::Choice;
use sprague::{DecisionStatus, Export, ProveOptions};

use crate::args::{DEFAULT_TIME, GameArgs, LimitArgs};
use crate::failure::Failure;
use crate::output::Output;
use crate::render;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    claim: ProveOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the rule and the claim for another prover to decide, in place of the report
    #[arg(long, value_name = "PROVER", ignore_case = true, value_parser = Export::parser())]
    #[arg(conflicts_with = "json")]
    export: Option<Export>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let budget = args.limits.budget(Some(DEFAULT_TIME));
    let game = args.game.load(&budget, out)?;
    if let Some(to) = args.export {
        return Ok(out.write_all(game.export_claim(&args.claim, to, &budget)?.as_bytes())?);
    }
    let decision = game.prove(&args.claim, &budget)?;
    if args.json {
        out.json(&decision)?;
    } else {
        render::decision::write(out, &game, &decision)?;
    }
    match (decision.status, decision.limit) {
        (_, Some(limit)) => Err(Failure::Partial(limit)),
        (DecisionStatus::Proved | DecisionStatus::Checked, _) => Ok(()),
        (DecisionStatus::Refuted, _) => Err(Failure::Difference),
        _ => Err(Failure::Limit("the claim is neither proved, refuted nor checked".to_owned())),
    }
}
