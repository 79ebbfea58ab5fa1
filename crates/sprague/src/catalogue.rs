//! The built-in games: `.game` files compiled into the library.

use crate::message::say;
/// A built-in game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    name: &'static str,
    text: &'static str,
}

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(BuiltIn { name: $name, text: include_str!(concat!("../games/", $name, ".game")) }),*]
    };
}

const CATALOGUE: &[BuiltIn] = built_in![
    "nim",
    "bash",
    "half",
    "divisors",
    "squares",
    "kayles",
    "dawson",
    "dawson-kayles",
    "lasker",
    "grundy",
    "treblecross",
    "no-repeat",
    "fibonacci",
    "wythoff",
    "euclid",
    "cut",
    "staircase",
    "silver-dollar",
    "moore",
    "chomp",
    "boc-soi-a",
    "boc-soi-b",
    "boc-soi-c",
    "boc-soi-d",
    "boc-soi-e",
    "boc-soi-f",
    "boc-soi-g",
    "boc-soi-h",
];

/// Earlier rules of built-in games, which checkpoints still hold. Each has the values of today's
/// rule, but overflows on large heaps.
pub(crate) const EARLIER_RULES: [(&str, &str); 2] = [
    (
        "euclid",
        "state a, b
        move (a - t*b, b), (a, b - t*a) if a > 0 and b > 0 for t in 1..max(a/b, b/a)",
    ),
    ("fibonacci", "state n, limit = n - 1; move (n - t, 2*t) for t in 1..min(n, limit)"),
];

impl BuiltIn {
    /// Every built-in game.
    pub fn all() -> &'static [Self] {
        CATALOGUE
    }

    /// The game of that name, in any letter case. The error suggests a near name.
    pub fn named(name: &str) -> crate::Result<Self> {
        Self::find(name).ok_or_else(|| {
            let error = crate::Error::input(say::unknown_game(crate::error::shorten(name, 40)));
            let advice = say::list_the_games();
            error.with_suggestion(name, CATALOGUE.iter().map(|game| game.name), advice)
        })
    }

    pub(crate) fn find(name: &str) -> Option<Self> {
        CATALOGUE.iter().copied().find(|game| game.name.eq_ignore_ascii_case(name))
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line about it: the comment that opens its file.
    pub fn description(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches('#').trim()
    }

    /// Its whole `.game` file.
    pub fn text(&self) -> &'static str {
        self.text
    }
}
