//! Problem files to start from, compiled into the library.

use crate::error::{Error, Result, shorten};
use crate::message::say;

/// A problem file with a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Example {
    /// Its name.
    pub name: &'static str,
    /// One line about it: the comment that opens its file.
    pub description: &'static str,
    /// The whole file.
    pub text: &'static str,
    /// A small input.
    pub input: &'static str,
    /// What it prints for that input.
    pub output: &'static str,
}

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        [$(Example::new(
            $name,
            include_str!(concat!("../problems/", $name, ".game")),
            include_str!(concat!("../problems/", $name, ".in")),
            include_str!(concat!("../problems/", $name, ".out")),
        )),*]
    };
}

impl Example {
    fn new(
        name: &'static str,
        text: &'static str,
        input: &'static str,
        output: &'static str,
    ) -> Self {
        let description = text.lines().next().unwrap_or_default().trim_start_matches('#').trim();
        Self { name, description, text, input, output }
    }

    /// Every example.
    pub fn all() -> Vec<Self> {
        Vec::from(examples![
            "winner",
            "boc-soi-d",
            "ptit054",
            "coins",
            "stick-sets",
            "pins",
            "knights",
            "euclid",
            "queen",
            "token",
            "no-repeat",
            "squares-of-coins",
            "maze",
        ])
    }

    /// The example of that name, in any letter case. The error suggests a near name.
    pub fn named(name: &str) -> Result<Self> {
        let all = Self::all();
        all.iter().copied().find(|example| example.name.eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let error = Error::input(say::unknown_example(shorten(name, 40)));
                error.with_suggestion(
                    name,
                    all.iter().map(|example| example.name),
                    say::list_the_examples(),
                )
            },
        )
    }
}
