//! A law that is proved from a short table must equal a naive table a hundred times longer.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;

use super::{meter, naive_period, proved};
use crate::text::listed;
use crate::values::{GOAL, HOT};

fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let seen: BTreeSet<u64> = values.into_iter().collect();
    (0..).find(|value| !seen.contains(value)).unwrap()
}

/// A mex, or in misère play an outcome.
fn cell_from(options: Vec<u64>, misere: bool) -> u64 {
    if misere { (options.is_empty() || options.contains(&0)).into() } else { mex(options) }
}

/// Says whether a law was proved from `short` heaps.
fn compare(text: &str, short: usize, mut next: impl FnMut(&[u64]) -> u64) -> bool {
    let Some(law) = proved(text, short) else { return false };
    let (meter, mut values) = (meter(), Vec::new());
    for heap in 0..100 * short {
        values.push(next(&values));
        assert_eq!(law.value(&[heap as i64], &meter).unwrap(), values[heap], "{text} at {heap}");
    }
    let period = law.period().unwrap();
    assert_eq!((period.preperiod, period.period), naive_period(&values), "{text}");
    true
}

fn play(misere: bool) -> &'static str {
    if misere { "; misere" } else { "" }
}

#[test]
fn subtraction_sets() {
    let rng = &mut Rng::with_seed(1);
    let laws = (0..150).filter(|_| {
        let amounts: Vec<usize> = (0..rng.usize(1..5)).map(|_| rng.usize(1..16)).collect();
        let misere = rng.bool();
        compare(&format!("take {}{}", listed(&amounts), play(misere)), rng.usize(2..70), |g| {
            let options = amounts.iter().filter_map(|&t| Some(g[g.len().checked_sub(t)?]));
            cell_from(options.collect(), misere)
        })
    });
    assert!(laws.count() > 50);
}

#[test]
fn all_but_sets() {
    let rng = &mut Rng::with_seed(2);
    let laws = (0..120).filter(|_| {
        let barred: Vec<usize> = (0..rng.usize(1..4)).map(|_| rng.usize(1..7)).collect();
        let digits: String = (1..7).map(|t| if barred.contains(&t) { '0' } else { '3' }).collect();
        let (misere, tail) = (rng.u8(..4) == 0, rng.u8(2..=3));
        let text = format!("octal 0.{digits}({tail}){}", play(misere));
        // The values of the heaps that every larger heap can reach.
        let (mut far, mut least_missing) = (BTreeSet::new(), 0);
        compare(&text, rng.usize(8..50), |g| {
            let n = g.len();
            far.extend(n.checked_sub(7).filter(|&left| left > 0 || tail == 3).map(|left| g[left]));
            let near: Vec<u64> =
                (1..=n.min(6)).filter(|t| !barred.contains(t)).map(|t| g[n - t]).collect();
            if misere {
                return cell_from(near.into_iter().chain(far.clone()).collect(), true);
            }
            least_missing = (least_missing..).find(|value| !far.contains(value)).unwrap();
            (least_missing..).find(|value| !far.contains(value) && !near.contains(value)).unwrap()
        })
    });
    assert!(laws.count() > 40);
}

#[test]
fn octal_and_hexadecimal_codes() {
    let rng = &mut Rng::with_seed(3);
    let laws = (0..500).filter(|&round| {
        let (digit_end, short) = if round % 4 == 0 { (16, 12) } else { (8, rng.usize(3..18)) };
        let mut digits = vec![if rng.u8(..5) == 0 { 4 } else { 0 }];
        digits.extend((0..rng.usize(1..4)).map(|_| rng.u8(..digit_end)));
        let code: String = digits[1..].iter().map(|digit| format!("{digit:X}")).collect();
        // For each total, a bit for each value that two heaps can have.
        let mut pairs: Vec<u64> = Vec::new();
        compare(&format!("octal {}.{code}", digits[0]), short, |g| {
            let n = g.len();
            pairs.push((1..=n / 2).fold(0, |bits, a| bits | 1 << (g[a] ^ g[n - a])));
            let mut seen = 0u64;
            for (taken, digit) in digits.iter().enumerate().take(n + 1) {
                let rest = n - taken;
                seen |= u64::from(digit & 1 != 0 && rest == 0);
                seen |= if digit & 2 != 0 && rest > 0 { 1 << g[rest] } else { 0 };
                seen |= if digit & 4 != 0 { pairs[rest] } else { 0 };
                for a in (1..rest).filter(|_| digit & 8 != 0) {
                    let two = pairs[rest - a];
                    let values =
                        (0..64 - two.leading_zeros()).filter(|value| two >> value & 1 == 1);
                    seen |= values.fold(0, |bits, value| bits | 1 << (u64::from(value) ^ g[a]));
                }
            }
            seen.trailing_ones().into()
        })
    });
    assert!(laws.count() > 40);
}

type Test = Box<dyn Fn(i64) -> bool>;
type Heaps = Box<dyn Fn(i64) -> Vec<i64>>;

fn condition(rng: &mut Rng) -> (String, Test) {
    let (m, r, c) =
        (rng.i64(2..5), rng.i64(0..2), if rng.bool() { rng.i64(0..20) } else { rng.i64(20..150) });
    match rng.u8(..12) {
        0 => (format!("n % {m} == {r}"), Box::new(move |n| n % m == r)),
        1 => (format!("n > {c}"), Box::new(move |n| n > c)),
        2 => (format!("n == {c}"), Box::new(move |n| n == c)),
        3 => (format!("3 * n <= {c} + n"), Box::new(move |n| 2 * n <= c)),
        4 => (
            format!("n / {m} % 2 or n in [3, {c}]"),
            Box::new(move |n| n / m % 2 == 1 || n == 3 || n == c),
        ),
        5 => (format!("n & {m}"), Box::new(move |n| n & m != 0)),
        6 => (format!("abs({c} - n) > {m}"), Box::new(move |n| (c - n).abs() > m)),
        7 => (format!("(n ^ {m}) < n"), Box::new(move |n| n ^ m < n)),
        8 => (format!("not (n - {c}) / -{m}"), Box::new(move |n| (0..m).contains(&(c - n)))),
        9 => ("gcd(n, 6) == 1".to_owned(), Box::new(|n| n % 2 != 0 && n % 3 != 0)),
        10 => (format!("min(n >> 1, {c}) % 2 == 0"), Box::new(move |n| (n / 2).min(c) % 2 == 0)),
        _ => ("n >= 0".to_owned(), Box::new(|_| true)),
    }
}

fn result(rng: &mut Rng) -> (String, Heaps) {
    let t = rng.i64(1..6);
    match rng.u8(..7) {
        0 => (format!("max(n - {t}, 0)"), Box::new(move |n| vec![(n - t).max(0)])),
        1 => (format!("n - 1 - n % {t}"), Box::new(move |n| vec![n - 1 - n % t])),
        2 => (format!("m for m in n-{t}..n-1"), Box::new(move |n| (n - t..n).collect())),
        3 => (format!("(n - 1) % {t}"), Box::new(move |n| vec![(n - 1) % t])),
        4 => (format!("(n - 1) / {t} * {t}"), Box::new(move |n| vec![(n - 1) / t * t])),
        _ => (format!("n - {t}"), Box::new(move |n| vec![n - t])),
    }
}

#[test]
fn bounded_look_back_with_late_exceptions() {
    let rng = &mut Rng::with_seed(4);
    let laws = (0..200).filter(|_| {
        let moves: Vec<_> = (0..rng.usize(1..4)).map(|_| (result(rng), condition(rng))).collect();
        let line = |((to, _), (when, _)): &((String, _), (String, _))| {
            format!("move {to} if n > 0 and ({when})")
        };
        let mut text = moves.iter().map(line).collect::<Vec<_>>().join("; ");
        let goal = (rng.u8(..4) == 0).then(|| condition(rng));
        text += &goal.as_ref().map_or(String::new(), |(when, _)| format!("; goal {when}"));
        let misere = goal.is_none() && rng.u8(..4) == 0;
        compare(&(text + play(misere)), rng.usize(10..100), |g| {
            let n = g.len() as i64;
            let allowed = moves.iter().filter(|(_, (_, holds))| n > 0 && holds(n));
            let heaps = allowed.flat_map(|((_, heaps), _)| heaps(n)).filter(|&heap| heap >= 0);
            let options: Vec<u64> = heaps.map(|heap| g[heap as usize]).collect();
            match &goal {
                Some((_, holds)) if holds(n) => GOAL,
                _ if options.contains(&GOAL) => HOT,
                _ => cell_from(options, misere),
            }
        })
    });
    assert!(laws.count() > 60);
}

#[test]
fn memory_fields_in_every_state_that_play_reaches() {
    let (rng, meter) = (&mut Rng::with_seed(5), meter());
    let laws = (0..40).filter(|_| {
        let amounts: Vec<i64> = (0..3).map(|_| rng.i64(1..6)).collect();
        let (small, misere, short) = (rng.i64(0..12), rng.bool(), rng.usize(20..60));
        // Small heaps remember something that large ones never do.
        let text = format!(
            "state n, last = 0; move (max(n - t, 0), t if n > {small} else n + 6) \
             for t in [{}] if n > 0 and t != last{}",
            listed(&amounts),
            play(misere)
        );
        let Some(law) = proved(&text, short) else { return false };
        let options = |(n, last): (i64, i64)| {
            let allowed = amounts.iter().filter(move |&&t| n > 0 && t != last);
            allowed.map(move |&t| ((n - t).max(0), if n > small { t } else { n + 6 }))
        };
        let mut open: BTreeSet<_> = (0..100 * short as i64).map(|n| (n, 0)).collect();
        let (mut reached, mut cells) = (Vec::new(), HashMap::new());
        while let Some(state) = open.pop_last() {
            open.extend(options(state));
            reached.push(state);
        }
        for &state in reached.iter().rev() {
            let cell = cell_from(options(state).map(|next| cells[&next]).collect(), misere);
            assert_eq!(law.value(&[state.0, state.1], &meter).unwrap(), cell, "{text} {state:?}");
            cells.insert(state, cell);
        }
        true
    });
    assert!(laws.count() > 20);
}
