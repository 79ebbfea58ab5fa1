//! Checked laws for several fields and tuples, on rules in the style of contest problems.

use fastrand::Rng;

use crate::budget::Meter;
use crate::law::{Extent, Scope};
use crate::naive::{Mex, Rules};
use crate::values::outcome_of;
use crate::{Budget, Game, Measure, PatternOptions, Position, Solution, SolveOptions};

/// Each rule with a part of its law, and the least field that the law covers.
#[rustfmt::skip]
const LAWS: &[(&str, &str, i64)] = &[
    ("state n, k; move (n - t, k) for t in 1..min(n, k)", "n mod (k + 1)", 0),
    ("state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2", "lost exactly when |a − b| ≤ 1", 0),
    ("state a, b; move (a - 1, b), (a, b - 1), (a - 1, b - 1)", "mod 2", 0),
    ("state a, b; move (x, a - x) for x in 1..a-1; move (x, b - x) for x in 1..b-1", "lost exactly when", 1),
    ("state a, b; move (x, min(x, b)) for x in 1..a-1; move (a, y) for y in 0..b-1", "a − b = 1", 0),
    ("state x, y; move (x + p, y + q) for (p, q) in [(-2, 1), (-2, -1), (1, -2), (-1, -2)]", "T[", 0),
    ("state a, b; move (a - t*p, b - t*q) for (p, q) in [(1, 0), (0, 1), (1, 1)] for t in 1..max(a, b)", "φ", 0),
    ("state n, k; move (n - 1, k), (n - 2, k); move (n - k, k) if k > 0", "k mod 3", 1),
    ("state h...; move tuple(h[i] - (m >> i & 1) for i in 0..len(h)-1) for m in 1..2**len(h)-1", " is even", 0),
    ("state h...; move put(put(h, 0, h[i]), i, h[0] - 1) for i in 1..len(h)-1", "min(h) = h[0]", 0),
    ("state h...; move tuple(x - k for x in h if x > k) if len(h) > 0 for k in 1..min(h)", "least_positive_not_in(h)", 0),
    ("state h...; move (h[1:] if t == h[0] else put(h, 0, h[0] - t)) if len(h) > 0 for t in 1..h[0]", "count_leading", 1),
];

fn solve(game: &Game, state: &[i64]) -> Solution {
    let position = Position::new(state.iter().map(|&field| field as u64)).unwrap();
    let found = game.solve(&position, &SolveOptions::default(), &Budget::default());
    found.unwrap_or_else(|error| panic!("{} at {state:?}: {error}", game.text()))
}

#[test]
fn contest_rules_get_their_laws_and_agree_with_the_naive_search() {
    let (rng, mut fitted) = (&mut Rng::with_seed(1), 0);
    for &(rule, expected, least) in LAWS {
        let (game, rules) = (Game::new(rule).unwrap(), Rules::read(rule));
        let scope = Scope::of(Extent::ALL);
        let meter = &Meter::new(
            &Budget::default().without(crate::Method::Prover).without(crate::Method::Terms),
        );
        let known = game.analysis().find_law(scope, u64::MAX, meter).unwrap().law.expect(rule);
        let (law, mut mex) = (&known.law, Mex::new(&rules));
        assert!(law.formula().contains(expected), "{rule}: {}", law.formula());
        fitted += usize::from(!known.is_proved());
        for _ in 0..40 {
            let (length, most) =
                if game.given_fields().is_some() { (2, 24) } else { (rng.usize(2..6), 3) };
            let state: Vec<i64> = (0..length).map(|_| rng.i64(least..=most)).collect();
            let value = mex.of(&state).flatten().expect(rule);
            let cell = if law.measure() == Measure::Grundy { value } else { outcome_of(value) };
            assert_eq!(law.value(&state, meter), Ok(cell), "{rule} at {state:?}");
        }
    }
    assert!(fitted >= 10, "only {fitted} of the laws are fitted ones");
}

#[test]
fn winning_moves_are_found_at_huge_states() {
    const E18: i64 = 1_000_000_000_000_000_000;
    let silver_dollar = "state h...; move put(h, i, v) for i in 0..len(h)-1 for v in (h[i-1] if i else 0) + 1..h[i] - 1";
    let cases: [(&str, &[i64], &[i64]); 6] = [
        (LAWS[0].0, &[E18, E18 / 10 * 3 - 1], &[E18 / 10 * 9, E18 / 10 * 3 - 1]),
        (LAWS[1].0, &[3 * E18, 0], &[E18, E18]),
        (LAWS[4].0, &[E18, 77], &[78, 77]),
        (LAWS[6].0, &[E18, 4], &[7, 4]),
        (LAWS[8].0, &[E18 + 1, 4, E18 + 3], &[E18, 4, E18 + 2]),
        (silver_dollar, &[E18 / 2, E18], &[E18 / 2, E18 / 2 + 1]),
    ];
    for (rule, from, to) in cases {
        let found = solve(&Game::new(rule).unwrap(), from);
        assert_eq!(found.moves.expect(rule)[0].to[0].fields(), to, "{rule}");
    }
}

#[test]
fn a_late_exception_is_not_papered_over() {
    let rule = "state a, b; move (a - 1, b), (a, b - 1); move (0, 0) if a == 123456 and b > 9";
    let pattern = Game::new(rule).unwrap().pattern(&PatternOptions::default(), &Budget::default());
    assert_eq!(pattern.unwrap().formula, None);
}
