//! `sprague code`: a solution to submit.

use std::io::Write;

use sprague::{Basis, CodeOptions, Format};

use crate::args::{DEFAULT_TIME, ExplainArgs, GameArgs, LimitArgs};
use crate::diagnostic::Diagnostic;
use crate::failure::Failure;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    options: CodeOptions,
    #[command(flatten)]
    explain: ExplainArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    let budget = args.explain.apply(args.limits.budget(Some(DEFAULT_TIME)));
    let code = args.game.load(&budget, out)?.code(&args.format, &args.options, &budget)?;
    match args.json {
        true => out.json(&code)?,
        false => out.write_all(code.source.as_bytes())?,
    }
    if let Some(time @ 2001..) = code.estimated_ms {
        let seconds = time.div_ceil(1000);
        out.warn(&Diagnostic::new(&format!(
            "the largest input may take about {seconds} s in C++"
        )))?;
    }
    if let Basis::Checked { checked_up_to, .. } = code.basis {
        out.warn(&Diagnostic::new(&format!(
            "the law is checked up to {checked_up_to}, but not proved"
        )))?;
    }
    if let Basis::Guessed { guessed_from, .. } = code.basis {
        out.warn(&Diagnostic::new(&format!(
            "the law is only a guess from {guessed_from} small starts"
        )))?;
    }
    if let Some(bounds) = code.narrower_bounds {
        out.warn(&Diagnostic::new(&format!("the program answers only when {bounds}")))?;
    }
    Ok(())
}
