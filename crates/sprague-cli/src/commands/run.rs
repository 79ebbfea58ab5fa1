//! `sprague run`: a problem file's answer to an input.

use std::io::Write;
use std::path::PathBuf;

use sprague::{Basis, RunOptions};

use crate::args::{DEFAULT_TIME, ExplainArgs, GameArgs, LimitArgs};
use crate::diagnostic::Diagnostic;
use crate::failure::Failure;
use crate::input::{read_text, source_name};
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  sprague run winner.game --input input.txt")]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// Read the input from a file; `-` is standard input
    #[arg(long, value_name = "FILE", default_value = "-")]
    input: PathBuf,
    #[command(flatten)]
    options: RunOptions,
    #[command(flatten)]
    explain: ExplainArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let budget = || args.explain.apply(args.limits.budget(Some(DEFAULT_TIME)));
    let game = args.game.load(&budget(), out)?;
    // A fault in the file comes before the wait for a slow pipe, which is not on the clock.
    game.check_problem(&budget())?;
    let (input, mut options) = (read_text(&args.input)?, args.options.clone());
    options.input_name = Some(source_name(&args.input));
    let run = game.run(&input, &options, &budget())?;
    out.note(&run.warnings);
    if args.json {
        return Ok(out.json(&run)?);
    }
    out.write_all(run.output.as_bytes())?;
    if let Basis::Checked { checked_up_to, .. } = run.basis {
        out.warn(&Diagnostic::new(&format!(
            "the answers rest on a law that is checked up to {checked_up_to}, but not proved; \
             --proved refuses it"
        )))?;
    }
    if let Basis::Guessed { guessed_from, .. } = run.basis {
        out.warn(&Diagnostic::new(&format!(
            "the answers rest on a guess from {guessed_from} small starts"
        )))?;
    }
    Ok(())
}
