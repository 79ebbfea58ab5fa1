//! Every method and instruction set against listing all the moves.

use super::*;
use crate::Budget;
use crate::rule::Rule;
use crate::shape::Spans;
use crate::values::{Cells, Column, Grid};

fn meter() -> Meter {
    meter_with(1)
}

fn meter_with(threads: usize) -> Meter {
    Meter::new(&Budget::default().with_time_limit(None).with_threads(threads))
}

fn game(text: &str) -> Breaking {
    let meter = meter();
    match Shape::of(&Rule::read("rule", text, &[], &meter).unwrap(), &meter).unwrap() {
        Shape::Breaking(game) => game,
        other => panic!("{text} is {other:?}"),
    }
}

fn naive(game: &Breaking, len: usize) -> Vec<u64> {
    let (mut values, mut seen_at) = (Vec::<u64>::new(), vec![usize::MAX; 1 << 16]);
    for n in 0..len {
        let rests = |spans: &Spans| -> Vec<usize> {
            let amounts = spans.as_slice().iter().flat_map(|&(a, b)| a..=b.min(n as i64));
            amounts.map(|amount| n - amount as usize).collect()
        };
        let mut see = |value: u64| seen_at[value as usize] = n;
        rests(&game.leaves[0]).iter().filter(|&&rest| rest == 0).for_each(|_| see(0));
        rests(&game.leaves[1]).iter().filter(|&&rest| rest > 0).for_each(|&rest| see(values[rest]));
        for (spans, gap) in [(&game.leaves[2], 0), (&game.unequal, 1)] {
            for rest in rests(spans) {
                for a in 1..rest.saturating_sub(gap) / 2 + 1 {
                    see(values[a] ^ values[rest - a]);
                }
            }
        }
        for rest in rests(&game.leaves[3]) {
            for a in 1..=rest / 3 {
                (a..=(rest - a) / 2)
                    .for_each(|b| see(values[a] ^ values[b] ^ values[rest - a - b]));
            }
        }
        values.push(seen_at.iter().position(|&at| at != n).unwrap() as u64);
    }
    values
}

/// Goes on from `start` in uneven steps, each of which is interrupted again and again.
fn table(kernel: &mut dyn Kernel, start: &[u64], len: usize, meter: &Meter) -> Vec<u64> {
    let (mut column, mut random) = (Column::new(meter), fastrand::Rng::with_seed(len as u64));
    column.reserve(len as u64).unwrap();
    start.iter().for_each(|&value| column.push(value).unwrap());
    while column.cells.len() < len {
        let end = len.min(column.cells.len() + random.usize(1..len / 2));
        let (grid, effort) = (Grid { sides: vec![end as u64] }, 1 << random.u32(8..24));
        meter.attempt(effort, || kernel.extend(&mut column, &grid)).unwrap();
        assert!(column.cells.len() <= end);
    }
    (0..len).map(|n| column.cells.get(n)).collect()
}

fn assert_same(found: &[u64], expected: &[u64], what: &str) {
    let wrong = found.iter().zip(expected).position(|(a, b)| a != b);
    assert_eq!(wrong, None, "{what}");
}

/// Checks each level from part of the table, by its own choice of method and by the sparse one.
fn check_resumed(game: &Breaking, expected: &[u64], start: usize) {
    for (level, threads) in Level::available().zip([2, 1, 3]) {
        let meter = meter_with(threads);
        let octal = || Octal::new(Digits::of(game).unwrap(), level, &meter);
        for mut kernel in [octal(), octal().insisting()] {
            let found = table(&mut kernel, &expected[..start], expected.len(), &meter);
            assert_same(&found, expected, &format!("{game:?} with {level:?}"));
        }
    }
}

fn random_spans(random: &mut fastrand::Rng, least: i64, chance: f64, endless: f64) -> Spans {
    let mut spans: Vec<_> = (least..6).filter(|_| random.f64() < chance).map(|k| (k, k)).collect();
    if random.f64() < 0.1 {
        let first = random.i64(6..90);
        spans.push((first, first + random.i64(0..3)));
    }
    if random.f64() < endless {
        spans.push((random.i64(least..12), i64::MAX));
    }
    spans.into_iter().collect()
}

#[test]
fn random_octal_games_agree_with_listing_the_moves() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let [whole, takes, halves, unequal] = [(1, 0.4), (1, 0.3), (0, 0.2), (0, 0.08)]
            .map(|(least, chance)| random_spans(&mut random, least, chance, 0.0));
        let unequal = unequal.without(&halves);
        if !halves.is_empty() || !unequal.is_empty() {
            let game = Breaking { leaves: [whole, takes, halves, Spans::default()], unequal };
            check_resumed(&game, &naive(&game, 1100), random.usize(..600));
        }
    }
}

#[test]
fn named_games_agree_with_listing_the_moves() {
    let codes = ["0.16", "0.106", "0.354", "0.56", "0.454", "0.77", "0.07", "4.7", "0.161"];
    for code in codes {
        let game = game(&format!("octal {code}"));
        check_resumed(&game, &naive(&game, 2500), 0);
    }
}

#[test]
fn a_late_rare_value_is_found_and_used() {
    // The last rare heap of 0.16 is 13935, which is also beyond the window that tests have.
    let game = game("octal 0.16");
    let expected = naive(&game, 14_600);
    assert_eq!((expected[13_935] & 0x1E).count_ones() % 2, 0);
    check_resumed(&game, &expected, 13_500);
}

#[test]
fn threads_change_neither_the_values_nor_the_work() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut codes = vec![("0.16".to_owned(), 14_600)];
    codes.extend((0..6).map(|_| (format!("0.{:02o}{}", random.u8(..64), random.u8(4..8)), 2000)));
    for (code, len) in codes {
        let game = game(&format!("octal {code}"));
        let expected = naive(&game, len);
        for insists in [false, true] {
            let works = [1, 2, 3, 8].map(|threads| {
                let meter = meter_with(threads);
                let kernel = Octal::new(Digits::of(&game).unwrap(), Level::best(), &meter);
                let mut kernel = if insists { kernel.insisting() } else { kernel };
                let found = table(&mut kernel, &[], len, &meter);
                assert_same(&found, &expected, &format!("{code} on {threads} threads"));
                meter.spent()
            });
            assert_eq!(works, [works[0]; 4], "{code}");
        }
    }
}

#[test]
fn rare_heaps_agree_with_trying_every_mask() {
    for code in ["0.16", "0.106", "0.6", "0.007", "0.77", "0.454", "4.0", "0.04"] {
        let game = game(&format!("octal {code}"));
        let (values, parity) = (naive(&game, 3000), Digits::of(&game).unwrap().parity());
        let sparseness = Sparseness::of(&Shape::Breaking(game)).unwrap();
        for len in [1, 2, 3, 50, 700, 3000] {
            let max = *values[..len].iter().max().unwrap();
            let swaps = [None].into_iter().chain(parity.map(Some));
            let masks = 1..(max + 1).next_power_of_two().max(2);
            let rare = |(mask, swap): (u64, Option<usize>)| -> Vec<usize> {
                let swapped = |n: usize| swap.map_or(0, |parity| n + parity);
                let is_rare =
                    |&n: &usize| (values[n] & mask).count_ones() as usize % 2 == swapped(n) % 2;
                (0..len).filter(is_rare).collect()
            };
            let all = masks.flat_map(|mask| swaps.clone().map(move |swap| (mask, swap)));
            let fewest = all.map(rare).min_by_key(Vec::len).unwrap();
            let cells = Cells::U16(values.iter().map(|&value| value as u16).collect());
            let expected = (fewest.len() as u64, fewest.last().map(|&n| n as u64));
            assert_eq!(sparseness.rare_heaps(&cells, len, max), Some(expected), "{code} {len}");
        }
    }
}

#[test]
fn values_outgrow_a_byte() {
    let game = game("octal 0.6");
    let expected = naive(&game, 21_000);
    let wide = expected.iter().position(|&value| value > 251).unwrap();
    check_resumed(&game, &expected[..wide + 300], wide - 700);
}

/// No quick game has values this large, so the tables start from made-up ones.
#[test]
fn large_values_agree_between_the_methods() {
    let (game, mut random) = (game("octal 0.6"), fastrand::Rng::with_seed(2));
    for size in [256_u64, 512, 1024, 2048, 4096, 8192] {
        let mut values = vec![0];
        // At this length the next values fall all over the range.
        while values.len() < size as usize * (size.ilog2() as usize + 3) {
            let value = random.u64(..size);
            values.extend((value.count_ones() % 2 == 1 || random.bool()).then_some(value));
        }
        let known = values.len();
        for n in known..known + 30 {
            let splits = (1..n - 1).map(|a| values[a] ^ values[n - 1 - a]);
            let mut seen = vec![false; 4 * size as usize];
            splits.chain([values[n - 1]]).for_each(|value| seen[value as usize] = true);
            values.extend((0..).find(|&value| !seen[value as usize]));
        }
        check_resumed(&game, &values, known);
    }
}

#[test]
fn three_heaps_and_endless_amounts_agree_with_listing_the_moves() {
    let (meter, mut random) = (meter(), fastrand::Rng::with_seed(3));
    for round in 0..60 {
        let [whole, takes, halves, thirds, unequal] =
            [(1, 0.4, 0.3), (1, 0.4, 0.3), (0, 0.2, 0.2), (0, 0.15, 0.1), (0, 0.1, 0.2)]
                .map(|(least, chance, endless)| random_spans(&mut random, least, chance, endless));
        let unequal = unequal.without(&halves);
        let len = if thirds.greatest() == Some(i64::MAX) { 90 } else { 200 };
        let game = Breaking { leaves: [whole, takes, halves, thirds], unequal };
        let expected = naive(&game, len);
        for level in Level::available() {
            let mut kernel = PairSets::new(&game, level, &meter);
            let found = table(&mut kernel, &expected[..round % 50], len, &meter);
            assert_same(&found, &expected, &format!("{game:?} with {level:?}"));
        }
    }
}

/// The figures are from OEIS A036685, and from Tomek Czajka's and Achim Flammenkamp's tables.
#[test]
fn published_values_are_reached() {
    let meter = meter();
    let values =
        |text, len| table(&mut *kernel(&game(text), Level::best(), &meter), &[], len, &meter);
    let grundy = values("move [a, n - a] for a in 1..n-1 if 2*a != n", 10_000);
    assert_eq!(grundy.iter().filter(|&&value| value == 0).count(), 42);
    assert_eq!(grundy.iter().rposition(|&value| value == 0), Some(1222));
    let (periodic, start, period) = (values("octal 0.356", 20_000), 7315, 142);
    assert_same(&periodic[start..], &periodic[start + period..], "0.356");
    assert_ne!(periodic[start - 1], periodic[start - 1 + period]);
}

/// The periods are Richard Austin's.
#[test]
fn hexadecimal_games_have_their_published_saltus() {
    let (meter, len) = (meter(), 1500);
    for (code, start, period, saltus) in [(0x28, 1, 53, 16), (0xB8, 9, 7, 4), (0x3F, 0, 6, 3)] {
        let digits = [(1, code >> 4), (2, code)];
        let leaves = [0, 1, 2, 3].map(|heaps| {
            digits
                .iter()
                .filter(|(_, digit)| digit >> heaps & 1 == 1)
                .map(|&(k, _)| (k, k))
                .collect()
        });
        let game = Breaking { leaves, unequal: Spans::default() };
        for level in Level::available() {
            let values = table(&mut *kernel(&game, level, &meter), &[], len, &meter);
            let raised: Vec<u64> = values[start..].iter().map(|value| value + saltus).collect();
            assert_same(&values[start + period..], &raised, &format!("0.{code:X}"));
        }
    }
}
