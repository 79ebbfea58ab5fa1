//! Seeded rule texts, a function for each family of games.
//!
//! A rule may have a fault or a cycle. The oracle then has no opinion, and the case is skipped.

pub mod expressions;
pub mod fields;
pub mod near_miss;
pub mod one_field;

use fastrand::Rng;

/// A rule, and the sizes at which the oracle can afford it.
#[derive(Clone, Debug)]
pub struct Sample {
    pub rule: String,
    /// The largest field of a heap in a sum.
    pub in_sums: i64,
    /// The largest field in a table of Grundy values.
    pub in_tables: i64,
}

pub type Family = fn(&mut Rng) -> Sample;

fn sample(rule: String, in_sums: i64, in_tables: i64) -> Sample {
    Sample { rule, in_sums, in_tables }
}

impl Sample {
    /// The same game with one more statement.
    pub fn with(self, statement: &str) -> Self {
        Self { rule: format!("{}; {statement}", self.rule), ..self }
    }
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

/// One of several `format!` texts.
macro_rules! one_of {
    ($rng:expr, $($text:literal),+ $(,)?) => {
        $crate::random_rules::pick($rng, &[$(format!($text)),+])
    };
}
use one_of;

/// A game of any family that has no `goal`.
pub fn any(rng: &mut Rng) -> Sample {
    let families: [Family; 7] = [
        one_field::shaped,
        one_field::shaped,
        near_miss::of_a_shape,
        one_field::with_expressions,
        one_field::copies,
        fields::several,
        fields::tuples,
    ];
    pick(rng, &families)(rng)
}

pub fn misere(rng: &mut Rng) -> Sample {
    any(rng).with("misere")
}

pub fn with_goal(rng: &mut Rng) -> Sample {
    let (k, m) = (rng.i64(0..4), rng.i64(5..12));
    let game = any(rng);
    let goal = if game.rule.starts_with("state h...") {
        one_of!(rng, "sum(h) == {k}", "max(h) == {k}", "{k} in h")
    } else if game.rule.starts_with("state a, b") {
        one_of!(rng, "a == {k} and b == {k}", "a + b == {k}", "min(a, b) == 0", "a * b == {m}")
    } else {
        one_of!(rng, "n == {k}", "n == 0", "n <= {k}", "n % {m} == {k}", "n in [{k}, {m}]")
    };
    game.with(&format!("goal {goal}"))
}

/// A game of any kind, with one or two `valid` statements.
pub fn with_valid(rng: &mut Rng) -> Sample {
    let mut game = pick(rng, &[any as Family, any, any, misere, with_goal])(rng);
    for _ in 0..1 + rng.u8(..4) / 3 {
        let (k, m) = (rng.i64(0..3), rng.i64(3..8));
        let is_unordered = game.rule.contains("unordered");
        let condition = if game.rule.starts_with("state h...") {
            let any_order =
                one_of!(rng, "all(x <= {m} for x in h)", "sum(h) != {m}", "{m} not in h");
            let ordered = one_of!(rng, "len(h) < 2 or h[0] != h[1] + 1", "{any_order}");
            if is_unordered { any_order } else { ordered }
        } else if game.rule.starts_with("state a, b") {
            let any_order = one_of!(rng, "a != b", "(a + b) % {m} != {k}", "a * b != {m}");
            let ordered =
                one_of!(rng, "a <= b + {k}", "b <= {m}", "a > 0 and 12 / a != b", "{any_order}");
            if is_unordered && !game.rule.starts_with("state a, b;") {
                "1".to_owned()
            } else if is_unordered {
                any_order
            } else {
                ordered
            }
        } else {
            one_of!(rng, "n != {m}", "n >= {k}", "n % {m} != {k}", "isqrt(n) != {k}", "n < 2 * {m}")
        };
        game = game.with(&format!("valid {condition}"));
    }
    game
}
