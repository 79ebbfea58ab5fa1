//! The search, the fits and the skips, on sequences that belong to no game.

use fastrand::Rng;

use super::{meter, naive_period, with_row};
use crate::law::Line;
use crate::law::periodic::search::Repeat;
use crate::law::periodic::{fit_finite, fit_period};
use crate::law::sample::Row;
use crate::values::Cells;

#[test]
fn the_search_finds_the_least_shift_in_tables_that_nearly_repeat() {
    let (rng, meter) = (&mut Rng::with_seed(1), meter());
    for _ in 0..400 {
        let (short, long, end) = (rng.usize(1..5), rng.usize(1..1500), rng.usize(1..4000));
        let mut cells: Vec<u8> = (0..end).map(|n| (n % long % short) as u8).collect();
        (0..rng.u8(..3)).for_each(|_| cells[rng.usize(..end)] = 9);
        let (start, window, stride) = (rng.usize(..30), rng.usize(1..=end), rng.usize(1..4));
        let naive = (1..=end.saturating_sub(start + window)).find(|shift| {
            shift % stride == 0 && cells[end - window..] == cells[end - window - shift..end - shift]
        });
        let found = Repeat { start, end, window, stride }.in_cells(&Cells::U8(cells), &meter);
        assert_eq!(found.unwrap(), naive);
    }
}

/// 2,000 values with a short preperiod and period, and whether all residues rise alike.
fn sequence(rng: &mut Rng) -> (Vec<u64>, bool) {
    let (preperiod, period, kind) = (rng.usize(..12), rng.usize(1..9), rng.u8(..3));
    let saltus = if kind == 0 { 0 } else { rng.u64(1..=period as u64) };
    let rises: Vec<u64> = (0..period)
        .map(|_| if kind == 2 { rng.u64(..=period.min(2) as u64) } else { saltus })
        .collect();
    let mut values: Vec<u64> = (0..preperiod + period).map(|_| rng.u64(..4)).collect();
    (values.len()..2000).for_each(|n| values.push(values[n - period] + rises[n % period]));
    (values, kind != 2)
}

#[test]
fn fits_are_least_and_skip_no_option_of_the_value_sought() {
    let (rng, meter) = (&mut Rng::with_seed(2), meter());
    for _ in 0..300 {
        let (values, rises_alike) = sequence(rng);
        let cells = Cells::U64(values.clone());
        let law = with_row("take 1", 200, Some(&cells), |row| fit_period(row).unwrap().remove(0));
        assert!((0..2000).all(|n| law.value(&[n], &meter).unwrap() == values[n as usize]));
        let period = law.period().unwrap();
        assert!(!rises_alike || (period.preperiod, period.period) == naive_period(&values));
        for _ in 0..30 {
            let (last, step) = (rng.i64(1..600), rng.i64(1..4));
            let steps =
                [&[step][..], &[-step], &[step, -step], &[0, step, -1]][rng.usize(..4)].to_vec();
            let firsts: Vec<i64> =
                steps.iter().map(|step| rng.i64(0..30) + last * (-step).max(0)).collect();
            let heaps =
                |k: i64| firsts.iter().zip(&steps).map(move |(first, step)| first + k * step);
            let value = |k: i64| heaps(k).fold(0, |sum, heap| sum ^ values[heap as usize]);
            let target = value(rng.i64(0..=last)) + rng.u64(..2);
            let step: Vec<i64> = steps.iter().flat_map(|&step| [0, 0, step]).collect();
            let (mut k, mut missed, mut hits) = (0, 0, Vec::new());
            while k <= last {
                let words: Vec<i64> = heaps(k).flat_map(|heap| [1, 1, heap]).collect();
                let line = Line { words: &words, step: &step, last: (last - k) as u64, missed };
                let skipped = law.skip(&line, target).min(5000);
                hits.extend((skipped == 0).then_some(k));
                missed = if skipped == 0 { 0 } else { missed + skipped };
                k += skipped.max(1) as i64;
            }
            assert_eq!(hits, (0..=last).filter(|&k| value(k) == target).collect::<Vec<_>>());
        }
    }
}

#[test]
fn lost_heaps_are_called_finite_only_well_past_the_last() {
    let fit = |lost: &[usize], len: usize| {
        let cells = Cells::U8((0..len).map(|n| (!lost.contains(&n)).into()).collect());
        let formula = |row: &Row| fit_finite(row).unwrap().first().map(|law| law.formula());
        with_row("take 1; misere", len, Some(&cells), formula)
    };
    assert_eq!(fit(&[0, 2, 5], 40).unwrap(), "lost exactly when n is 0, 2 or 5");
    assert_eq!(fit(&[0, 2, 5, 12, 25], 40), None);
    assert_eq!(fit(&[1, 20, 400], 1000), None);
}
