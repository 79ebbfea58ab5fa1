//! Each built-in game means what its name says.

use std::collections::BTreeSet;

use sprague::{BuiltIn, Game, Measure};

use crate::{first_wins, table};

fn values(name: &str, last: u64, of: Measure) -> Vec<u64> {
    table(&Game::new(name).unwrap(), last, of).values().flatten().collect()
}

/// Checks who wins every position of `count` numbers from `sizes`, where `is_lost` has a view.
fn check(
    name: &str,
    count: u32,
    sizes: std::ops::Range<u64>,
    is_lost: impl Fn(&[u64]) -> Option<bool>,
) {
    let (game, side) = (Game::new(name).unwrap(), sizes.end - sizes.start);
    for code in 0..side.pow(count) {
        let heaps: Vec<_> = (0..count).map(|i| sizes.start + code / side.pow(i) % side).collect();
        if let Some(lost) = is_lost(&heaps) {
            assert_eq!(first_wins(&game, &heaps), !lost, "{name} {heaps:?}");
        }
    }
}

#[test]
fn every_file_is_listed_described_and_valid() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/games")).unwrap();
    let files = folder.map(|file| file.unwrap().file_name().into_string().unwrap());
    let listed = BuiltIn::all().iter().map(|game| format!("{}.game", game.name()));
    assert_eq!(files.collect::<BTreeSet<_>>(), listed.collect());
    for game in BuiltIn::all() {
        assert!(game.text().starts_with("# ") && game.description().ends_with('.'), "{game:?}");
        assert_eq!(Game::new(game.name()).unwrap().text(), game.text());
    }
}

#[test]
fn single_heaps_have_their_known_values() {
    let known = [
        ("nim boc-soi-d", "0123456789"),
        ("bash boc-soi-a", "0123012301"),
        ("half boc-soi-c boc-soi-f boc-soi-g", "0010213042516370"),
        ("divisors", "01213121412131215"),
        ("squares", "01012010120101201012010123"),
        ("kayles", "0123143214264127"),
        ("dawson", "0112031103322405"),
        ("dawson-kayles", "00112031103322405"),
        ("lasker", "0124356879"),
        ("grundy", "000102102102132132430"),
    ];
    for (names, digits) in known {
        let digits: Vec<u64> = digits.bytes().map(|digit| (digit - b'0').into()).collect();
        for name in names.split(' ') {
            assert_eq!(values(name, digits.len() as u64 - 1, Measure::Grundy), digits, "{name}");
        }
    }
}

#[test]
fn treblecross_is_the_octal_game_two_cells_longer() {
    assert_eq!(
        values("treblecross", 100, Measure::Grundy),
        values("0.007", 102, Measure::Grundy)[2..]
    );
}

#[test]
fn the_misere_games_of_the_book() {
    check("boc-soi-b", 1, 0..30, |h| Some(h[0] % 4 == 1));
    check("boc-soi-e", 2, 0..6, |h| Some(h[0] + h[1] == 1 || h[0] == h[1] && h[0] > 1));
}

#[test]
fn the_last_amount_may_not_be_repeated() {
    fn wins(n: u64, last: u64, most: u64) -> bool {
        (1..=most.min(n)).any(|t| t != last && !wins(n - t, t, most))
    }
    for (name, most) in [("no-repeat", 3), ("boc-soi-h", 3), ("no-repeat", 5), ("boc-soi-h", 1)] {
        let game = Game::builder(name).set("m", &most.to_string());
        let game = game.build(&Default::default()).unwrap();
        (0..20).for_each(|n| assert_eq!(first_wins(&game, &[n]), wins(n, 0, most), "{name} {n}"));
    }
}

#[test]
fn fibonacci_nim_is_lost_at_fibonacci_numbers() {
    check("fibonacci", 1, 1..60, |h| Some([1, 2, 3, 5, 8, 13, 21, 34, 55].contains(&h[0])));
}

#[test]
fn wythoff_and_euclid_follow_the_golden_ratio() {
    let golden = |n: u64| (n + (5 * n * n).isqrt()) / 2;
    check("wythoff", 2, 0..16, |h| Some(h[0].min(h[1]) == golden(h[0].abs_diff(h[1]))));
    check("euclid", 2, 1..16, |h| Some(h[0] != h[1] && h[0].max(h[1]) <= golden(h[0].min(h[1]))));
}

#[test]
fn paper_is_cut_as_in_the_samples_of_poj_2311() {
    let game = Game::new("cut").unwrap();
    assert_eq!([2, 3, 4].map(|width| first_wins(&game, &[width, 2])), [false, false, true]);
}

#[test]
fn coins_play_as_nim_on_every_other_step_or_gap() {
    check("staircase", 4, 0..4, |h| Some(h[1] == h[3]));
    check("silver-dollar", 3, 0..8, |h| {
        h.is_sorted_by(|a, b| a < b).then(|| h[0] == h[2] - h[1] - 1)
    });
}

#[test]
fn moores_nim_adds_bits_modulo_three() {
    let count = |h: &[u64], bit: u32| h.iter().filter(|&size| size >> bit & 1 == 1).count();
    check("moore", 4, 0..4, |h| Some((0..2).all(|bit| count(h, bit) % 3 == 0)));
}

#[test]
fn chomp_is_won_on_rectangles_and_lost_on_steps() {
    check("chomp", 2, 0..8, |h| (h[0] >= h[1].max(1)).then(|| h[0] == h[1] + 1));
    check("chomp", 3, 1..6, |h| (h[0] == h[1] && h[1] == h[2]).then_some(false));
}
