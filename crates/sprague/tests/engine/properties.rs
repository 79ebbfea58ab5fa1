//! `solve` and `table` agree with the oracle on random rules of every family.

use fastrand::Rng;
use sprague::Measure;

use crate::compare::{Pair, rounds};
use crate::random_rules::{self, Family, Sample, fields, near_miss, one_field};

/// Runs `check` on samples of `family`. Most of them must be ones that the oracle can judge.
fn on_samples(family: Family, usual: u64, check: fn(&mut Rng, &Sample, &Pair) -> Option<()>) {
    let judged = (0..rounds(usual)).filter_map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let sample = family(rng);
        check(rng, &sample, &Pair::new(&sample.rule))
    });
    let judged = judged.count() as u64;
    assert!(3 * judged >= 2 * rounds(usual), "only {judged} samples were judged");
}

fn solves(rng: &mut Rng, sample: &Sample, pair: &Pair) -> Option<()> {
    let verdicts = [(); 2].map(|()| pair.check_solve(&pair.position(rng, sample)));
    verdicts.into_iter().flatten().next()
}

fn tabulates(rng: &mut Rng, sample: &Sample, pair: &Pair) -> Option<()> {
    let mut check = |of, last| {
        let first = if rng.u8(..4) == 0 { rng.i64(0..=last) } else { 0 };
        pair.check_table(of, first, last, rng.usize(1..4))
    };
    let searched = sample.in_tables.min(sample.in_sums * 3 / 2);
    let verdict = check(Measure::Outcome, searched).and(check(Measure::Length, searched));
    if pair.is_misere() { verdict } else { check(Measure::Grundy, sample.in_tables) }
}

macro_rules! families {
    ($($name:ident: $family:expr, $rounds:literal;)+) => {$(
        mod $name {
            use super::*;

            #[test]
            fn solve_agrees_with_the_oracle() {
                on_samples($family, $rounds, solves);
            }

            #[test]
            fn table_agrees_with_the_oracle() {
                on_samples($family, $rounds, tabulates);
            }
        }
    )+};
}

families! {
    subtraction_sets: one_field::subtraction, 40;
    ranges: one_field::range, 40;
    all_but_sets: one_field::all_but, 20;
    fractions: one_field::fraction, 50;
    divisor_moves: one_field::divisor_moves, 40;
    endless_sets: one_field::endless_set, 40;
    octal_codes: one_field::octal, 40;
    spelt_octal_codes: one_field::spelt_octal, 30;
    unequal_splits: one_field::unequal_splits, 20;
    near_misses: near_miss::of_a_shape, 200;
    random_expressions: one_field::with_expressions, 200;
    copies: one_field::copies, 20;
    growing_heaps: one_field::growing, 30;
    two_fields: fields::two, 40;
    three_fields: fields::three, 30;
    memory_fields: fields::memory, 25;
    unordered_fields: fields::unordered, 15;
    tuples: fields::tuples, 30;
    tuples_with_memory: fields::tuples_with_memory, 40;
    goals: random_rules::with_goal, 100;
    valid_states: random_rules::with_valid, 300;
    misere_play: random_rules::misere, 70;
}

#[test]
fn a_loop_that_leaves_nothing_still_tests_its_conditions() {
    for rule in ["move [] for t in 1..n if t * t == n; take 2", "octal 0.(102)"] {
        assert!(Pair::new(rule).check_table(Measure::Grundy, 0, 30, 1).is_some());
    }
}

#[test]
fn misere_endings_of_single_stones_agree_with_the_oracle() {
    for rule in ["take 1..n", "take divisors(n)", "take 1..3", "take 1..n / 2", "octal 0.77"] {
        let pair = Pair::new(&format!("{rule}; misere"));
        for (ones, last) in (0..6).flat_map(|ones| (0..6).map(move |last| (ones, last))) {
            assert!(pair.check_solve(&[vec![vec![1]; ones], vec![vec![last]]].concat()).is_some());
        }
    }
}

#[test]
fn leaving_no_move_is_as_fast_as_reaching_the_goal() {
    let pair = Pair::new("take 1..n; goal n == 2");
    for heaps in [&[vec![5]][..], &[vec![0], vec![5]], &[vec![1], vec![5]]] {
        assert!(pair.check_solve(heaps).is_some());
    }
}

#[test]
fn values_kept_from_earlier_positions_agree_with_the_oracle() {
    for rule in ["take 1, 3, 4", "take 2, 5; misere", "octal 0.137", "take 1, 4; goal n == 2"] {
        let (pair, rng) = (Pair::new(rule), &mut Rng::with_seed(1));
        for _ in 0..20 {
            let heaps = Vec::from_iter((0..rng.usize(1..3)).map(|_| vec![rng.i64(0..16)]));
            assert!(pair.check_solve(&heaps).is_some());
        }
    }
}

#[test]
fn a_table_with_a_range_for_each_field_agrees_with_the_oracle() {
    let check = |rng: &mut Rng, sample: &Sample, pair: &Pair| {
        let is_from_zero = rng.bool();
        let ends = Vec::from_iter((0..pair.width(3)).map(|_| {
            let last = rng.i64(0..=sample.in_tables);
            (if is_from_zero { 0 } else { rng.i64(0..=last) }, last)
        }));
        pair.check_ranges(Measure::Grundy, &ends)
    };
    for family in [fields::two, fields::three, fields::unordered, fields::memory, fields::tuples] {
        on_samples(family, 20, check);
    }
}

#[test]
fn long_strips_are_parts_of_the_square() {
    for rule in [
        "wythoff",
        "euclid",
        "state a, b; unordered; move (a - t, b), (a, b - t), (a - t*t, b - t*t) for t in 1..9",
        "state a, b; valid a != b; move (t, b) for t in 0..a-1; move (a, t) for t in 0..b-1",
    ] {
        let (game, mut options) =
            (sprague::Game::new(rule).unwrap(), sprague::TableOptions::default());
        options.no_pattern = true;
        let table = |ranges: &[_]| game.table_over(ranges, &options, &crate::unhurried()).unwrap();
        let square = Vec::from_iter(table(&[0..=399]).values());
        for [down, across] in [[0..=40, 0..=399], [0..=399, 0..=40], [390..=399, 2..=300]] {
            let places =
                down.clone().flat_map(|a| across.clone().map(move |b| (400 * a + b) as usize));
            assert!(
                table(&[down, across.clone()]).values().eq(places.map(|place| square[place])),
                "{rule}"
            );
        }
    }
}
