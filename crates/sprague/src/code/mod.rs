//! A solution to a contest problem, as one source file.
//!
//! Every part of a program is written once, as a sketch, which [`sketch`] translates.

mod best_move;
mod cases;
mod checker;
mod clauses;
mod closed_form;
mod combine;
mod computing;
mod cost;
mod draws;
mod estimate;
mod evaluation;
mod expression;
mod filling;
mod guarded;
mod guess;
mod heaps;
mod index;
mod keys;
mod kinds;
mod law;
mod lifted;
mod mirror;
mod moves;
mod names;
mod options;
mod packing;
mod period;
mod plan;
mod probes;
mod product;
mod program;
mod quotient;
mod rays;
mod reach;
mod reading;
mod running;
mod script_validator;
mod search;
mod search_plan;
mod search_size;
mod sequence;
mod sieve;
mod sketch;
mod skips;
mod statements;
mod store;
mod stretches;
mod subtuples;
mod survey;
mod table;
mod trial;
mod validator;
mod values;
mod varied;
mod wide;
mod writer;

pub(crate) use script_validator::script_validator;
pub use sketch::Language;
pub(crate) use validator::validator;

use crate::basis::Basis;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::format::Format;
use crate::game::Game;
use crate::message::{Message, say};
use crate::script::Script;
#[cfg(feature = "clap")]
use crate::typed::Choice;

/// The longest source file that judges take, in bytes.
const LONGEST_SOURCE: usize = 50_000;

/// How to write a program.
#[derive(Clone, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default = "CodeOptions::in_cpp")]
#[non_exhaustive]
pub struct CodeOptions {
    /// The programming language.
    #[cfg_attr(feature = "clap", arg(long = "lang", default_value = "cpp"))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = Language::parser()))]
    #[serde(rename = "lang")]
    pub language: Language,
    /// Refuse a program that rests on a pattern without a proof.
    #[cfg_attr(feature = "clap", arg(long))]
    pub proved: bool,
    /// Where nothing surer answers, accept a guess from the starts that are small enough to compute.
    #[cfg_attr(feature = "clap", arg(long))]
    pub guess: bool,
}

impl CodeOptions {
    /// The usual options for a language.
    pub fn new(language: Language) -> Self {
        Self { language, proved: false, guess: false }
    }

    fn in_cpp() -> Self {
        Self::new(Language::Cpp)
    }
}

/// A program that solves a problem.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Code {
    /// One source file without dependencies, of at most 50,000 bytes.
    pub source: String,
    /// How its answers are known.
    #[serde(flatten)]
    pub basis: Basis,
    /// What it needs of a case, in words, where the format left a bound open that the law has.
    pub narrower_bounds: Option<String>,
    #[serde(skip)]
    pub(crate) words: Option<Message>,
    /// For a program that computes its values, about how many milliseconds the largest input takes in C++.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimated_ms: Option<u64>,
}

/// What a program does with a case.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Solve,
    /// Tells whether an output is right. This is half of a C++ program: see [`checker`].
    Check,
}

impl Game {
    /// One source file that solves a problem about this game, ready to submit. A problem file has
    /// its own format, and takes the default one.
    ///
    /// ```
    /// use sprague::{Budget, CodeOptions, Format, Game, Language};
    ///
    /// let format = Format::default().cases("1..100").won("Alice").lost("Bob");
    /// let options = CodeOptions::new(Language::Python);
    /// let code = Game::new("take 1..3")?.code(&format, &options, &Budget::default())?;
    /// assert!(code.source.contains("n % 4"));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn code(&self, format: &Format, options: &CodeOptions, budget: &Budget) -> Result<Code> {
        self.program(format, options, Purpose::Solve, &Meter::new(budget))
    }

    pub(crate) fn program(
        &self,
        format: &Format,
        options: &CodeOptions,
        purpose: Purpose,
        meter: &Meter,
    ) -> Result<Code> {
        let (analysis, title, mut script) =
            (self.analysis(), &self.title(), Script::of(self, format, meter)?);
        kinds::check(&script)?;
        let starts = &script.starts();
        let best = |analysis, script: &Script, is_twin: bool| {
            let may_guess = purpose == Purpose::Solve && !options.proved && !is_twin;
            let starts_law = may_guess.then(|| guess::Guess::of(self, script, starts)).flatten();
            let guess = starts_law.as_ref().filter(|_| options.guess);
            let planner = plan::Planner {
                analysis,
                script,
                starts,
                options,
                purpose,
                title,
                meter,
                is_twin,
                guess,
                orders: survey::Orders::default(),
            };
            // Advice on the flags of a format is of no use to a file.
            let code = planner.best().map_err(|error| match error.help() {
                Some(help)
                    if script.flags.is_none()
                        && help.contains("--")
                        && error.kind() == ErrorKind::FixedLimit =>
                {
                    error.with_help(say::lower_the_bounds())
                }
                _ => error,
            });
            code.map_err(|mut error| {
                if error.mentions("no_law") {
                    error = error.with_further_help(say::see_pattern());
                }
                match &starts_law {
                    Some(law) => law.advise(error, options.guess, meter),
                    None => error,
                }
            })
        };
        let has_own_rule = analysis.theorem.as_ref().is_some_and(|known| known.law.is_nim_like());
        let needs_length =
            script.positions().any(|position| position.uses(position.results.length));
        let is_sum = !starts.has_one_heap() && !script.rule_varies() && !needs_length;
        let Some(twin) = analysis.normal_twin().filter(|_| is_sum && !has_own_rule) else {
            return best(analysis, &script, false);
        };
        script.rule.misere = false;
        match best(twin, &script, true) {
            Err(refusal) if refusal.kind() == ErrorKind::FixedLimit && starts.counts.is_none() => {
                script.rule.misere = true;
                best(analysis, &script, false).map_err(|_| refusal)
            }
            other => other,
        }
    }
}

fn too_long() -> Error {
    Error::fixed_limit(say::program_too_long(LONGEST_SOURCE))
}
