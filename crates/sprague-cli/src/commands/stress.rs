//! `sprague stress`: the smallest input that someone's solution gets wrong.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use sprague::{Format, StressOptions};

use crate::args::{DEFAULT_TIME, DrawArgs, GameArgs, LimitArgs, count, seconds};
use crate::destination::Destination;
use crate::diagnostic::Diagnostic;
use crate::failure::Failure;
use crate::output::Output;
use crate::runner::Runner;
use crate::{interrupt, progress, render};

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The solution and its arguments, run without a shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Look for a failure in this many runs; shrinking one takes more [default: 500]
    #[arg(long, value_name = "N", value_parser = count)]
    runs: Option<u64>,
    /// Stop a run of the solution after this long
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    /// Write the failing input to a file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    draw: DrawArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
}

const EXAMPLE: &str = "\
Without bounds, a case has 1..5 heaps of size 1..100.

Example:
  sprague stress divisors --size 1..1e9 --won \"Bom\\n{take} {from}\" --lost Cuoi -- ./sol";

impl Args {
    fn options(&self) -> StressOptions {
        let mut options = StressOptions::default();
        options.runs = self.runs.unwrap_or(options.runs);
        options.seed = self.draw.seed.unwrap_or(options.seed);
        options.proved = self.draw.proved;
        options
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    interrupt::catch_termination();
    let budget = args.limits.budget(Some(DEFAULT_TIME));
    let game = args.game.load(&budget, out)?;
    let destination = args.save.as_deref().map(Destination::new).transpose()?;
    let mut runner = Runner::new(&args.command, &game, args.timeout);
    let mut count_run = progress::counter("runs");
    let mut solution = |input: &str| runner.run(input).inspect(|_| count_run());
    let mut stress = game.stress(&args.format, &args.options(), &mut solution, &budget)?;
    out.note(&std::mem::take(&mut stress.warnings));
    if let Some(misplaced) = &runner.misplaced {
        drop(out.warn(&Diagnostic::new(misplaced)));
    }

    let saving = destination.zip(stress.failure.as_ref());
    let saved = saving.map_or(Ok(()), |(file, failure)| file.write(failure.input.as_bytes()));
    let printed = if args.json {
        out.json(&stress)
    } else {
        let file = args.save.as_deref().filter(|_| saved.is_ok());
        render::stress::write(out, &game, &stress, args.timeout, file)
    };
    saved?;
    if stress.failure.is_none() {
        printed?;
        return stress.limit.map_or(Ok(()), |limit| Err(Failure::Partial(limit)));
    }
    // The status tells of the failure even if nobody reads about it.
    if let Some(limit) = &stress.limit {
        drop(out.warn(&Diagnostic::from(limit).leading_to("a smaller input may fail too")));
    }
    Err(Failure::Difference)
}
