//! Grundy values that are a feature, its remainder, or the xor or the sum of two such.

use rustc_hash::FxHashMap;

use super::model::Body;
use super::region::{Region, fit_widest};
use super::term::{Op, Term, is_wide};
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::Points;
use crate::measure::Measure;

const PROBES: usize = 64;
const CANDIDATES: usize = 48;

pub(in crate::law::fitted) fn fit(sample: &Points) -> Result<Guesses> {
    if sample.subject.measure != Measure::Grundy {
        return Ok(Vec::new());
    }
    fit_widest(sample, fit_region)
}

fn fit_region(region: &mut Region) -> Result<()> {
    if !region.has_only_values() {
        return Ok(());
    }
    let (features, probes) = (region.features(), region.probes(PROBES));
    let values: Vec<i32> = probes.iter().map(|point| point.cell as i32).collect();
    let mut moduli = features.moduli;
    moduli.extend(values.iter().max().map(|&most| i64::from(most) + 1).filter(|&m| m > 1));
    let mut terms = Vec::new();
    for term in [0, 1].map(Term::Int).into_iter().chain(features.numbers) {
        terms.extend(region.column(&term, &probes)?.map(|column| (term, column)));
    }
    for index in 0..terms.len() {
        for &modulus in &moduli {
            region.subject.meter.spend(12 * PROBES as u64)?;
            let (term, column) = &terms[index];
            let rests: Vec<i32> = column.iter().map(|x| x.rem_euclid(modulus as i32)).collect();
            if rests != *column {
                terms.push((term.with(Op::Mod, modulus), rests));
            }
        }
    }
    let mut by_column: FxHashMap<&[i32], &Term> = FxHashMap::default();
    by_column.extend(terms.iter().rev().map(|(term, column)| (&column[..], term)));
    let alone = terms.iter().filter(|(_, column)| *column == values);
    let mut candidates: Vec<Term> = alone.map(|(term, _)| term.clone()).collect();
    // Where the least states are not valid, a feature may start at 1, as in Welter's game.
    if region.subject.rule.valid.is_some() {
        let is_one_more = |column: &[i32]| {
            column.iter().zip(&values).all(|(x, value)| x.wrapping_sub(1) == *value)
        };
        let shifted = terms.iter().filter(|(_, column)| is_one_more(column));
        candidates.extend(shifted.map(|(term, _)| term.with(Op::Sub, 1)));
    }
    // A program could not hold the operand of a xor that is negative or wide.
    let is_plain =
        |term: &Term| !is_wide(term) && !matches!(term, Term::Binary(Op::Sub, ..) | Term::Int(0));
    for (term, column) in terms.iter().filter(|(term, _)| is_plain(term)) {
        for op in [Op::Xor, Op::Add] {
            let undo = |(value, x): (&i32, &i32)| {
                if op == Op::Xor { value ^ x } else { value.wrapping_sub(*x) }
            };
            let wanted: Vec<i32> = values.iter().zip(column).map(undo).collect();
            let other = by_column.get(&wanted[..]).filter(|other| is_plain(other));
            candidates.extend(other.map(|other| term.with(op, *other)));
        }
    }
    for term in candidates.into_iter().take(CANDIDATES) {
        if !region.has_enough() {
            region.offer(Body::Value(term))?;
        }
    }
    Ok(())
}
