//! Moore's Nim: cut up to k piles at once. It is lost exactly when, for every binary digit, the
//! number of piles that have it is a multiple of k + 1.
//!
//! At the highest digit that a move changes, between 1 and k piles lose it and none gains it, so no
//! move joins two such states. From any other state, go down the digits. Piles that are already cut
//! may have any lower digits. If r is the count of the others mod k + 1, either k + 1 − r piles are
//! cut already and can make it up, or there is room to cut r more, which lose the digit.

use std::sync::Arc;

use super::listing::{complete, one_heap, outcome_word};
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::law::{Law, Pick, Proof, Shortlist, Wanted};
use crate::measure::Measure;
use crate::message::{Message, formula, reason};
use crate::rule::Rule;
use crate::shape::{Shape, most_piles_cut};
use crate::term::Names;

const DIGITS: usize = 63;
/// The work that may go into trying every set of k piles.
const PATIENCE: u64 = 300 * MILLISECOND;

/// For each binary digit, a number of piles that have it.
type Counts = [usize; DIGITS];

#[derive(Debug)]
struct Moore {
    most: usize,
}

pub(super) fn recognise(rule: &Rule, _: &Shape, _: &Meter) -> Option<Arc<dyn Law>> {
    let most = most_piles_cut(rule).filter(|_| !rule.misere)?;
    Some(Arc::new(Moore { most: most.min(i32::MAX.into()) as usize }))
}

fn counts(piles: &[i64]) -> Counts {
    std::array::from_fn(|digit| piles.iter().filter(|&&pile| pile >> digit & 1 == 1).count())
}

/// Gives `digit` to `count` piles, and leaves in `bounds` what each may have below it. The piles
/// with the most room take it, since every other one is then free.
fn hand_out(bounds: &mut [i64], digit: usize, count: usize) -> bool {
    bounds.sort_unstable_by(|a, b| b.cmp(a));
    for (rank, bound) in bounds.iter_mut().enumerate() {
        *bound = if rank < count { *bound - (1 << digit) } else { *bound }.min((1 << digit) - 1);
    }
    count <= bounds.len() && bounds.iter().all(|&bound| bound >= 0)
}

/// The least piles within `bounds`, in lexicographic order, that have the digits `wanted`.
fn least_piles(bounds: &[i64], mut wanted: Counts, meter: &Meter) -> Result<Option<Vec<i64>>> {
    let can_finish = |mut bounds: Vec<i64>, wanted: &[usize]| {
        meter.spend((10 * DIGITS * (bounds.len() + 1)) as u64)?;
        Ok((0..wanted.len()).rev().all(|digit| hand_out(&mut bounds, digit, wanted[digit])))
    };
    if !can_finish(bounds.to_vec(), &wanted)? {
        return Ok(None);
    }
    let mut piles = vec![0; bounds.len()];
    for (place, pile) in piles.iter_mut().enumerate() {
        let mut others = bounds[place + 1..].to_vec();
        for digit in (0..DIGITS).rev() {
            let mut without = others.clone();
            let is_spared = hand_out(&mut without, digit, wanted[digit]) && {
                without.push((bounds[place] - *pile).min((1 << digit) - 1));
                can_finish(without, &wanted[..digit])?
            };
            if !is_spared {
                *pile |= 1 << digit;
                wanted[digit] -= 1;
            }
            hand_out(&mut others, digit, wanted[digit]);
        }
    }
    Ok(Some(piles))
}

impl Moore {
    fn is_lost(&self, state: &[i64]) -> bool {
        counts(state).iter().all(|count| count % (self.most + 1) == 0)
    }

    /// The move of the proof.
    fn some_move(&self, state: &[i64]) -> Vec<i64> {
        let (mut left, mut cut) = (state.to_vec(), Vec::new());
        for digit in (0..DIGITS).rev() {
            let holders: Vec<_> =
                (0..left.len()).filter(|&at| left[at] >> digit & 1 == 1).collect();
            let excess = holders.len() % (self.most + 1);
            match cut.get(..self.most + 1 - excess) {
                Some(enough) => enough.iter().for_each(|&at: &usize| left[at] |= 1 << digit),
                None => {
                    holders[..excess].iter().for_each(|&at| left[at] &= !0 << digit << 1);
                    cut.extend(&holders[..excess]);
                }
            }
        }
        left
    }

    /// The piles that may change fix the digits that they must keep, and so the amount.
    fn best_move(&self, state: &[i64], pick: Pick, meter: &Meter) -> Result<Option<Vec<i64>>> {
        let (all, modulus) = (counts(state), self.most + 1);
        let mut places: Vec<usize> = (0..self.most.min(state.len())).collect();
        let mut best: Option<(i128, Vec<i64>)> = None;
        loop {
            meter.spend((DIGITS * (places.len() + 4)) as u64)?;
            let bounds: Vec<i64> = places.iter().map(|&place| state[place]).collect();
            let own = counts(&bounds);
            let wanted: Counts =
                std::array::from_fn(|at| (modulus - (all[at] - own[at]) % modulus) % modulus);
            let amount: i128 =
                (0..DIGITS).map(|at| (own[at] as i128 - wanted[at] as i128) << at).sum();
            let rank = if pick == Pick::LargestAmount { -amount } else { amount };
            if amount > 0
                && best.as_ref().is_none_or(|best| rank <= best.0)
                && let Some(piles) = least_piles(&bounds, wanted, meter)?
            {
                meter.spend(state.len() as u64)?;
                let mut left = state.to_vec();
                places.iter().zip(piles).for_each(|(&place, pile)| left[place] = pile);
                best = best.into_iter().chain([(rank, left)]).min();
            }
            let spare = state.len() - places.len();
            let Some(moved) = (0..places.len()).rfind(|&at| places[at] < at + spare) else {
                return Ok(best.map(|(_, left)| left));
            };
            let first = places[moved] + 1;
            places[moved..].iter_mut().zip(first..).for_each(|(place, next)| *place = next);
        }
    }
}

impl Law for Moore {
    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn kind(&self) -> &'static str {
        "formula"
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(reason::moore())
    }

    fn wording(&self) -> Message {
        let modulus = self.most + 1;
        formula::moore(modulus)
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        meter.spend((DIGITS * state.len()) as u64)?;
        Ok(outcome_word(self.is_lost(state)))
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        match wanted {
            Wanted { target: None, pick: Pick::SmallestAmount } => {
                Ok(complete(state.iter().position(|&pile| pile > 0).map(|place| {
                    let mut left = state.to_vec();
                    left[place] -= 1;
                    one_heap(&left)
                })))
            }
            Wanted { target: Some(0), .. } if self.is_lost(state) => Ok(complete([])),
            Wanted { target: Some(0), pick } => {
                let best = match pick {
                    Pick::All => None,
                    _ => meter.attempt(PATIENCE, || self.best_move(state, pick, meter))?.flatten(),
                };
                let is_complete = best.is_some();
                let options = vec![one_heap(&best.unwrap_or_else(|| self.some_move(state)))];
                Ok(Some(Shortlist { options, is_complete }))
            }
            _ => Ok(None),
        }
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        let ([x, bit], h) = (["x", "bit"].map(|wish| names.variable(wish)), names.heap());
        let count = format!("sum({x} >> {bit} & 1 for {x} in {h})");
        Some(format!("all({count} % {} == 0 for {bit} in 0..62)", self.most + 1))
    }
}
