//! The `sprague` command: reads the arguments, runs one command, and sets the exit status.
//! It is a library only so that the Python package can hold it too, and it may change at any time.

mod args;
mod checkpoint;
mod commands;
mod destination;
mod diagnostic;
mod dialogue;
mod failure;
mod folder;
mod input;
mod interrupt;
mod locale;
mod output;
mod plot;
mod progress;
mod render;
mod runner;
mod say;
mod server;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser};

#[doc(hidden)]
pub use crate::args::machine_memory;
use crate::args::{Misquoted, Saved};
use crate::diagnostic::harmless;
use crate::failure::{BAD_INPUT, Failure, cause};
use crate::output::Output;

/// Solves stone-taking games from a one-line rule
#[derive(Parser)]
#[command(name = "sprague", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  sprague solve nim 3 4 5
  sprague solve \"take 1, 3, 4\" 10 1e18
  sprague table kayles 30";

#[derive(clap::Subcommand)]
enum Command {
    /// Find who wins a position, with which move, and why
    Solve(Saved<commands::solve::Args>),
    /// List the values of single heaps
    Table(Saved<commands::table::Args>),
    /// Find the law behind a game's table
    Pattern(Saved<commands::pattern::Args>),
    /// Prove or refute your own guess at a law
    Prove(Saved<commands::prove::Args>),
    /// Find the misère quotient, which tells who wins any sum of heaps in misère play
    Quotient(Saved<commands::quotient::Args>),
    /// Answer a judge's input, as a problem file describes it
    Run(Saved<commands::run::Args>),
    /// Write a solution to submit, in C++, Python, Rust or Pascal
    Code(Saved<commands::code::Args>),
    /// Run a solution against the engine, and find the smallest input that it gets wrong
    Stress(commands::stress::Args),
    /// Write tests for a judge, which the usual wrong solutions fail
    Tests(commands::tests::Args),
    /// Play a game against the engine
    Play(commands::play::Args),
    /// Open a web page to play and explore games, with a JSON API
    Serve(commands::serve::Args),
    /// List the built-in games, or print one's rule
    Games(Saved<commands::games::Args>),
    /// List the example problem files, or print one
    Examples(Saved<commands::examples::Args>),
    /// Answer a contest problem in its exact format, or print a source file to submit
    Judge(Saved<commands::judge::Args>),
    /// Print completions for a shell
    Completions(commands::completions::Args),
    /// Print the manual page, as in `sprague man | man -l -`
    Man,
}

impl Command {
    fn run(&self, out: &mut Output) -> Result<(), Failure> {
        match self {
            Self::Solve(args) => args.run(commands::solve::run, out),
            Self::Table(args) => args.run(commands::table::run, out),
            Self::Pattern(args) => args.run(commands::pattern::run, out),
            Self::Prove(args) => args.run(commands::prove::run, out),
            Self::Quotient(args) => args.run(commands::quotient::run, out),
            Self::Run(args) => args.run(commands::run::run, out),
            Self::Code(args) => args.run(commands::code::run, out),
            Self::Stress(args) => commands::stress::run(args, out),
            Self::Tests(args) => commands::tests::run(args, out),
            Self::Play(args) => commands::play::run(args, out),
            Self::Serve(args) => commands::serve::run(args, out),
            Self::Games(args) => args.run(commands::games::run, out),
            Self::Examples(args) => args.run(commands::examples::run, out),
            Self::Judge(args) => args.run(commands::judge::run, out),
            Self::Completions(args) => commands::completions::run(args, Cli::command(), out),
            Self::Man => commands::man::run(Cli::command(), out),
        }
    }
}

/// Runs the command once in a process, and gives its exit status. `args` start with its name.
/// It takes over Ctrl-C, and may end the process itself.
#[doc(hidden)]
pub fn main(args: Vec<OsString>) -> u8 {
    if !cfg!(windows) {
        return run(args);
    }
    // The main thread has 1 MB of stack there, and the engine's recursion is bounded for 8.
    let thread = std::thread::Builder::new().stack_size(8 << 20);
    match thread.spawn(|| run(args)) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Failure::Limit(format!("cannot start: {}", cause(&error))).report(),
    }
}

fn run(args: Vec<OsString>) -> u8 {
    match Misquoted::find(&args) {
        Some(quotes) if quotes.is_split => {
            quotes.diagnostic().print_error();
            return BAD_INPUT;
        }
        Some(quotes) => quotes.diagnostic().print_warning(),
        None => {}
    }
    let cli = parse(shield_negatives(args.into_iter()).collect());
    interrupt::install();
    let mut out = Output::stdout();
    let result = cli.command.run(&mut out);
    progress::end();
    // A partial result goes out before the limit that cut it short.
    match (out.flush(), result) {
        (Ok(()), Ok(())) => 0,
        // A closed pipe must not make a wrong solution pass.
        (Ok(()), Err(failure)) | (_, Err(failure @ Failure::Difference)) => failure.report(),
        (Err(error), _) => Failure::from(error).report(),
    }
}

/// Exits with the help, the version or a usage error, if that is what `args` come to.
fn parse(args: Vec<OsString>) -> Cli {
    Cli::try_parse_from(&args).unwrap_or_else(|error| {
        // clap quotes an argument as it came, so its message is made again from harmless copies.
        let copies = args.iter().map(|arg| harmless(&arg.to_string_lossy()));
        let again = Cli::try_parse_from(copies).err().filter(|again| again.kind() == error.kind());
        again.unwrap_or(error).exit()
    })
}

/// Puts a space before `-3` or `-10^6`, so that clap passes it on as a value and our own readers
/// can say what is wrong with it. No flag starts with a digit.
fn shield_negatives(args: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut flags_ended = false;
    args.map(move |arg| {
        flags_ended |= arg == "--";
        match arg.as_encoded_bytes() {
            [b'-', b'0'..=b'9' | b'.', ..] if !flags_ended => {
                [" ".into(), arg].into_iter().collect()
            }
            _ => arg,
        }
    })
}
