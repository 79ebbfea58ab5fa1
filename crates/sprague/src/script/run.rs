//! Answers a problem's input with the engine itself.

use serde::{Deserialize, Serialize};

use super::guess::Guesser;
use super::{Engine, Input, InputStarts, Interpreter, Script};
use crate::basis::Basis;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::game::{Game, with_advice};
use crate::warning::Warning;

/// How to answer a problem's input. Start from the default and set fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[non_exhaustive]
pub struct RunOptions {
    /// Refuse an answer that rests on a pattern without a proof.
    #[cfg_attr(feature = "clap", arg(long))]
    pub proved: bool,
    /// Where nothing surer answers, accept a guess from the starts that are small enough to compute.
    #[cfg_attr(feature = "clap", arg(long))]
    pub guess: bool,
    /// What errors call the input, such as its file's name.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub input_name: Option<String>,
}

/// What a problem prints for one input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Run {
    /// The whole output.
    pub output: String,
    /// The weakest basis of any answer.
    #[serde(flatten)]
    pub basis: Basis,
    /// What is odd about the input.
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

impl Game {
    /// Finds the faults in a problem file's statements, which questions about its rule pass over.
    pub fn check_problem(&self, budget: &Budget) -> Result<()> {
        Script::of_file(self, &Meter::new(budget)).map(drop)
    }

    /// The output of a problem file for `input`.
    ///
    /// ```
    /// use sprague::{Budget, Game, RunOptions};
    ///
    /// let problem = Game::new(r#"take 1..3; read n in 0..1e18; position n; print "{take}" if won else "no""#)?;
    /// assert_eq!(problem.run("7", &RunOptions::default(), &Budget::default())?.output, "3\n");
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn run(&self, input: &str, options: &RunOptions, budget: &Budget) -> Result<Run> {
        let meter = &Meter::new(budget);
        let script = &Script::of_file(self, meter)?;
        let input = &mut Input::new(options.input_name.as_deref().unwrap_or("input"), input, meter);
        let engine = &mut Engine::new(self, script, options.proved, meter);
        let output = match &InputStarts::of(self, script).filter(|_| !options.proved) {
            Some(starts) if options.guess => {
                Interpreter::run(script, input, &mut Guesser::new(engine, starts), meter)?
            }
            starts => {
                Interpreter::run(script, input, engine, meter).map_err(|error| match starts {
                    Some(starts) if error.is_beyond_computing() => {
                        with_advice(error, starts, meter)
                    }
                    _ => error,
                })?
            }
        };
        Ok(Run { output, basis: engine.basis.clone(), warnings: Vec::from_iter(input.left_over()) })
    }
}
