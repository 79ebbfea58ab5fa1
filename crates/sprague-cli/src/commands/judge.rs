//! `sprague judge`: three contest problems, answered or written out as a file to submit.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use sprague::Language;
use sprague::api::shared::Choice;
use sprague::judge::{self, Play};

use crate::args::{DEFAULT_TIME, LimitArgs};
use crate::failure::Failure;
use crate::input::{read_text, source_name};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// The problem
    #[arg(ignore_case = true)]
    name: Problem,
    /// Read the input from a file; `-` is standard input
    #[arg(long, value_name = "FILE", default_value = "-", conflicts_with = "source")]
    input: PathBuf,
    /// Whoever takes the last stone loses (boc-soi-d only)
    #[arg(long, visible_alias = "misère")]
    misere: bool,
    /// Fix the random choice of a heap in a lost position (boc-soi-d only)
    #[arg(long, value_name = "N", value_parser = seed)]
    seed: Option<u64>,
    /// Print a single file to submit, and read nothing
    #[arg(long, value_name = "LANGUAGE", ignore_case = true)]
    #[arg(value_parser = Language::among(|language| language != Language::Python))]
    source: Option<Language>,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Problem {
    /// Take a divisor of a heap. Input: N, then N sizes
    Winner,
    /// Nim on two heaps. Input: N M
    BocSoiD,
    /// Misère Nim on 3, 4 and 5. Input: Daisy or Louis, a heap number, an amount
    Ptit054,
}

fn seed(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number from 0 to 2^64 - 1")
}

pub fn run(args: &Args, out: &mut Output) -> Result<(), Failure> {
    if args.name != Problem::BocSoiD && (args.misere || args.seed.is_some()) {
        let flag = if args.misere { "--misere" } else { "--seed" };
        return Err(Failure::input(format!("{flag} applies only to `sprague judge boc-soi-d`")));
    }
    let text = match args.source {
        Some(language) => submission(args, language)?,
        None => answer(args)?,
    };
    Ok(out.write_all(text.as_bytes())?)
}

fn answer(args: &Args) -> Result<String, Failure> {
    let (name, text) = (source_name(&args.input), read_text(&args.input)?);
    // The clock starts only now, as a person may have been typing.
    let budget = args.limits.budget(Some(DEFAULT_TIME));
    Ok(match args.name {
        Problem::Winner => judge::winner(&name, &text, &budget)?,
        Problem::BocSoiD => {
            let play = if args.misere { Play::Misere } else { Play::Normal };
            let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
            judge::boc_soi_d(&name, &text, play, seed, &budget)?
        }
        Problem::Ptit054 => judge::ptit054(&name, &text, &budget)?,
    })
}

fn submission(args: &Args, language: Language) -> Result<String, Failure> {
    // The problems share their reading, which takes the place of the line that includes it.
    macro_rules! joined {
        ($stem:literal, $end:literal, $line:literal) => {
            include_str!(concat!("../../submissions/", $stem, $end))
                .replace($line, include_str!(concat!("../../submissions/reading", $end)).trim_end())
        };
    }
    macro_rules! text_of {
        ($stem:literal) => {
            match language {
                Language::Rust => joined!($stem, ".rs", "include!(\"reading.rs\");"),
                Language::Cpp => joined!($stem, ".cpp", "#include \"reading.cpp\""),
                Language::Pascal => joined!($stem, ".pas", "{$I reading.pas}"),
                _ => return Err(Failure::input("these problems have no source in that language")),
            }
        };
    }
    Ok(match args.name {
        Problem::Winner => text_of!("winner"),
        Problem::BocSoiD => {
            // One run makes one choice, so a seed comes down to the heap that it picks.
            let pick = |seed| judge::cach_di(2, 2, Play::Normal, seed).map(|(heap, _)| heap);
            let heap = args.seed.map(pick).transpose()?.unwrap_or(0);
            let source = with_constant(&text_of!("boc_soi_d"), "MISERE", &args.misere.to_string());
            with_constant(&source, "STALL_HEAP", &heap.to_string())
        }
        Problem::Ptit054 => text_of!("ptit054"),
    })
}

/// Replaces the value in the `NAME … = value;` where `source` first mentions `name`.
fn with_constant(source: &str, name: &str, value: &str) -> String {
    let parts = source.split_once(name).and_then(|(before, rest)| {
        let (declared, rest) = rest.split_once('=')?;
        Some((before, declared, rest.split_once(';')?.1))
    });
    let (before, declared, after) = parts.expect("the built-in source declares the constant");
    format!("{before}{name}{declared}= {value};{after}")
}
