//! A tuple whose value is the xor of its items' own values. Those follow from tuples with one item.

use rustc_hash::FxHashMap;

use super::super::region::Region;
use super::super::term::{ITEM, LENGTH, Op, PLACE, Source, Summary, Term};
use super::seeds::Seeds;
use super::{Search, Tally};
use crate::budget::MILLISECOND;
use crate::error::{Result, unless_faulty};
use crate::law::sample::{Point, Subject};
use crate::measure::Measure;
use crate::rule::Evaluator;
use crate::values::{HeapValues, is_value};

const EFFORT: u64 = 60 * MILLISECOND;
const LARGEST_LONE: i64 = 200;
const LONGEST: i64 = 16;

pub(super) fn xor_of_items(region: &Region, tally: &Tally) -> Result<Vec<Term>> {
    let subject @ Subject { rule, measure, meter, .. } = region.subject;
    if rule.arity().is_some() || !rule.tail().is_empty() || measure != Measure::Grundy {
        return Ok(Vec::new());
    }
    // An item stands alone, or at its own place among zeros.
    for has_place in [false, true] {
        let key = |item, place: usize, len: usize| {
            if has_place { [item, place as i64, len as i64] } else { [item, 0, 1] }
        };
        let known =
            FxHashMap::from_iter(region.points.iter().map(|point| (&point.state[..], point.cell)));
        let own = |state: &[i64], place| {
            known.get(&unit(key(state[place], place, state.len()))[..]).copied()
        };
        let mut sums = 0;
        meter.spend(100 * known.len() as u64)?;
        let adds_up = region.points.iter().filter(|it| it.state.len() > 1).take(3000).all(
            |Point { state, cell, .. }| {
                let sum = (0..state.len()).try_fold(0, |sum, place| Some(sum ^ own(state, place)?));
                sums += usize::from(sum.is_some());
                sum.is_none_or(|sum| sum == *cell)
            },
        );
        if !adds_up || sums < 40 {
            continue;
        }
        let points = unit_values(subject, has_place)?;
        let points = Vec::from_iter(&points);
        let (item, place, length) = (Term::Field(ITEM), Term::Field(PLACE), Term::Field(LENGTH));
        let mut seeds = Seeds::new(rule);
        seeds.add(item, 1, 0);
        if has_place {
            seeds.add(length.with(Op::Sub, &place), 2, 1);
            seeds.add(place, 1, 0);
            seeds.add(length, 2, 1);
        }
        let search = Search {
            seeds: &seeds,
            points: &points,
            core: &[],
            tally,
            is_outcome: false,
            is_tuple: false,
            meter,
        };
        let terms = search.run()?.into_iter();
        return Ok(terms
            .map(|item| Term::over_items(Summary::Join(Op::Xor), Source::Items, item))
            .collect());
    }
    Ok(Vec::new())
}

fn unit([item, place, len]: [i64; 3]) -> Vec<i64> {
    (0..len).map(|at| if at == place { item } else { 0 }).collect()
}

/// The value of each item at each place of each length, as far as they come quickly.
fn unit_values(subject: Subject, has_place: bool) -> Result<Vec<Point>> {
    let Subject { rule, shape, measure, meter } = subject;
    let mut keys = Vec::from_iter((0..=LARGEST_LONE).map(|item| [item, 0, 1]));
    if has_place {
        let places = (1..=LONGEST).flat_map(|len| (0..len).map(move |place| (place, len)));
        keys = Vec::from_iter(
            places.flat_map(|(place, len)| (0..40).map(move |item| [item, place, len])),
        );
        keys.sort_by_key(|[item, _, len]| (item + 1) * len * len);
    }
    let (mut values, mut evaluator) =
        (HeapValues::new(rule, shape, measure, meter), Evaluator::new(rule, meter));
    let mut points = Vec::new();
    meter.attempt(EFFORT, || {
        for key in keys {
            let state = unit(key);
            meter.spend(200)?;
            if unless_faulty(evaluator.is_out_of_play(&state))? == Some(false) {
                let cell = unless_faulty(values.value(&state))?.filter(|&cell| is_value(cell));
                points.extend(cell.map(|cell| Point::new(key.to_vec(), cell)));
            }
        }
        Ok(())
    })?;
    Ok(points)
}
