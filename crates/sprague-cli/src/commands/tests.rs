//! `sprague tests`: test data for a judge.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use sprague::api::shared::text;
use sprague::{Basis, Format, Layout, TestsOptions};

use crate::args::{DEFAULT_TIME, DrawArgs, GameArgs, LimitArgs, count, seconds};
use crate::diagnostic::Diagnostic;
use crate::failure::Failure;
use crate::folder::Folder;
use crate::output::Output;
use crate::runner::Runner;
use crate::{interrupt, render};

#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// The folder to write, which must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace an earlier package in the folder, with all its numbered tests; other files stay
    #[arg(long)]
    force: bool,
    /// How many tests to write [default: 20]
    #[arg(long, value_name = "N", value_parser = count)]
    count: Option<u64>,
    /// The problem's name
    #[arg(long, value_name = "NAME", value_parser = text)]
    name: Option<String>,
    /// The layout of the package
    #[arg(long, value_name = "JUDGE", default_value = "plain", ignore_case = true)]
    judge: Judge,
    /// Points for tests with tighter bounds, as in "70 size=1..1e5" (repeatable)
    #[arg(long, value_name = "SPEC", value_parser = text)]
    subtask: Vec<String>,
    /// A sample, as in "1 2 3" or "k=4 10" (repeatable) [default: two small ones]
    #[arg(long, value_name = "POSITION", value_parser = text)]
    sample: Vec<String>,
    /// A wrong solution, as in "python3 greedy.py", that some test must fail (repeatable)
    #[arg(long, value_name = "COMMAND", value_parser = words)]
    wrong: Vec<Words>,
    /// Stop a run of a wrong solution after this long
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    timeout: Duration,
    #[command(flatten)]
    draw: DrawArgs,
    /// Print the summary as one JSON object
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
  sprague tests nim --heaps 1..1e5 --size 1..1e9 --subtask \"30 size=1..100\" --out nim";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Judge {
    Plain,
    #[value(alias = "vnoj")]
    Dmoj,
    Kattis,
    Themis,
}

/// A command as it was typed, and split as a shell would split it.
#[derive(Clone)]
struct Words {
    text: String,
    words: Vec<OsString>,
}

fn words(text: &str) -> Result<Words, &'static str> {
    // On Windows a backslash is part of a path.
    let escaped = if cfg!(windows) { text.replace('\\', "\\\\") } else { text.to_owned() };
    match shlex::split(&escaped).ok_or("a quote is never closed")? {
        words if words.is_empty() => Err("it names no program"),
        words => Ok(Words { text: text.into(), words: words.iter().map(Into::into).collect() }),
    }
}

impl Args {
    fn options(&self, folder: &Folder) -> TestsOptions {
        let mut options = TestsOptions::default();
        if let Some(count) = self.count {
            options.count = count.try_into().unwrap_or(usize::MAX);
        }
        options.seed = self.draw.seed.unwrap_or(options.seed);
        options.proved = self.draw.proved;
        options.layout = match self.judge {
            Judge::Plain => Layout::Plain,
            Judge::Dmoj => Layout::Dmoj,
            Judge::Kattis => Layout::Kattis,
            Judge::Themis => Layout::Themis,
        };
        options.name = self.name.clone();
        options.folder = folder.name();
        options.subtasks = self.subtask.clone();
        options.samples = self.sample.clone();
        options
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    interrupt::catch_termination();
    let folder = Folder::new(&args.out, args.force)?;
    let budget = args.limits.budget(Some(DEFAULT_TIME));
    let game = args.game.load(&budget, out)?;
    let runner = |command: &Words| Runner::new(&command.words, &game, args.timeout);
    let mut runners: Vec<Runner> = args.wrong.iter().map(runner).collect();
    let mut solutions: Vec<_> =
        runners.iter_mut().map(|runner| |input: &str| runner.run(input)).collect();
    let named = args.wrong.iter().zip(&mut solutions);
    let mut wrong: Vec<_> = named.map(|(command, run)| (&command.text[..], run as _)).collect();
    let mut package =
        game.tests_against(&args.format, &args.options(&folder), &mut wrong, &budget)?;
    for (command, runner) in args.wrong.iter().zip(runners) {
        package.warnings.extend(runner.misplaced.map(|it| format!("`{}`: {it}", command.text)));
    }
    if let [first, others @ ..] = &folder.write(&package.files)?[..] {
        let (first, more) = (first.display(), others.len());
        out.warn(&Diagnostic::new(&format!(
            "--force removed {first} and {more} more of the earlier package"
        )))?;
    }
    let own_warnings = package.warnings.clone();
    if args.json {
        // This report's `warnings` are texts.
        package.warnings.splice(..0, out.take_warnings().iter().map(ToString::to_string));
        out.json(&package)?;
    } else {
        render::tests::write(out, &package, &args.out)?;
    }
    if let Basis::Checked { checked_up_to, .. } = package.basis {
        out.warn(&Diagnostic::new(&format!(
            "the answers rest on a law that is checked up to {checked_up_to}, but not proved; \
             --proved refuses it"
        )))?;
    }
    Ok(own_warnings.iter().try_for_each(|warning| out.warn(&Diagnostic::new(warning)))?)
}
