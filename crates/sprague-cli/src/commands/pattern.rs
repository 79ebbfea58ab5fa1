//! `sprague pattern`: the law behind a game's table.

use std::io::Write;
use std::path::PathBuf;

use sprague::api::shared::Choice;
use sprague::{Export, PatternOptions};

use crate::args::{DEFAULT_TIME, ExplainArgs, GameArgs, LimitArgs, ThreadArgs};
use crate::checkpoint::CheckpointArgs;
use crate::failure::Failure;
use crate::output::Output;
use crate::{plot, render};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: PatternOptions,
    #[command(flatten)]
    explain: ExplainArgs,
    /// Draw a law that is a small automaton
    #[arg(long, value_name = "FILE.svg", conflicts_with = "export")]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Print the rule and its proved law for another prover to check, in place of the report
    #[arg(long, value_name = "PROVER", ignore_case = true, value_parser = Export::parser())]
    #[arg(conflicts_with_all = ["json", "checkpoint"])]
    export: Option<Export>,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    out.localize()?;
    let game = args.game.load(&args.limits.budget(Some(DEFAULT_TIME)), out)?;
    let (options, plot_file) = (&args.options, args.plot.as_deref().map(plot::file).transpose()?);
    let is_chosen = options.up_to.is_some() || args.checkpoint.is_given();
    let budget = args.threads.apply(args.limits.budget((!is_chosen).then_some(DEFAULT_TIME)));
    let budget = args.explain.apply(budget);
    if let Some(to) = args.export {
        return Ok(out.write_all(game.export_pattern(options, to, &budget)?.as_bytes())?);
    }
    let pattern = args.checkpoint.run(&budget, |store| match store {
        Some(store) => game.pattern_with_checkpoint(options, store, &budget),
        None => game.pattern(options, &budget),
    })?;
    // The plot goes first, as a closed pipe ends the program. If it fails, the law is printed.
    let plotted = plot_file.map(|file| {
        let picture = plot::automaton::draw(&args.game.title(), &pattern);
        file.write(picture.map_err(Failure::input)?.as_bytes())
    });
    if args.json {
        out.json(&pattern)?;
    } else {
        render::pattern::write(out, &game, &pattern, options.of)?;
    }
    pattern.limit.map_or(plotted.unwrap_or(Ok(())), |limit| Err(Failure::Partial(limit)))
}
