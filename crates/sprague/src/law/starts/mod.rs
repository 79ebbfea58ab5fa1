//! Laws of starting positions, in the few numbers that determine a start.
//!
//! Such a law says nothing of a start's options, so no induction step can test it. It is a guess
//! whose only evidence is that it is far shorter than the outcomes that it explains.

mod condition;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::ops::RangeInclusive;

use condition::{Atom, Condition};

use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::message::{Message, say};
use crate::rule::Rule;

/// The most numbers that may determine a start.
const MOST_NUMBERS: usize = 3;
const MOST_VALUES: usize = 1000;
/// The work for the sample of a guess, and for the glance that tells whether one is likely.
const GUESS_WORK: u64 = 3000 * MILLISECOND;
const GLANCE_WORK: u64 = 300 * MILLISECOND;
/// A number in the rule up to this one is taken to have acted in any sample.
const SMALL_NUMBER: i64 = 8;

/// The starts that some numbers determine.
pub(crate) trait Family {
    /// Each number's name and bounds.
    fn numbers(&self) -> &[(String, RangeInclusive<i64>)];

    /// The rule, in which those numbers are variables.
    fn rule(&self) -> &Rule;

    /// Whether the start is lost, by computing. An error of input says that there is no such start.
    fn is_lost(&self, numbers: &[i64], meter: &Meter) -> Result<bool>;

    /// False if no question can have these numbers, though each is within its bounds.
    fn admits(&self, _numbers: &[i64], _meter: &Meter) -> Result<bool> {
        Ok(true)
    }
}

/// Numbers, and whether their start is lost.
type Sample = Vec<(Vec<i64>, bool)>;

pub(crate) struct StartLaw {
    lost: Condition,
    names: Vec<String>,
    sample: Sample,
}

impl StartLaw {
    /// The shortest law that fits the starts that can be computed, if the evidence is enough.
    pub fn guess(family: &dyn Family, meter: &Meter) -> Result<Option<Self>> {
        Self::fit(family, sample(family, GUESS_WORK, meter)?, 0, meter)
    }

    /// Adds to a refusal that a guess may answer, where a glance at the smallest starts suggests it.
    pub fn advise(family: &dyn Family, refusal: Error, meter: &Meter) -> Error {
        // A full sample has at least one value more.
        let law = sample(family, GLANCE_WORK, meter).and_then(|it| Self::fit(family, it, 1, meter));
        match law {
            Ok(Some(law)) => {
                refusal.with_further_help(say::guess_may_answer(law.sample.len(), law.wording()))
            }
            _ => refusal,
        }
    }

    pub fn is_lost(&self, numbers: &[i64]) -> bool {
        self.lost.holds(numbers)
    }

    /// Whether that start is one of those that were computed.
    pub fn has_computed(&self, numbers: &[i64]) -> bool {
        self.sample.iter().any(|(known, _)| known == numbers)
    }

    pub fn basis(&self) -> Basis {
        Basis::Guessed { guessed_from: self.sample.len() as u64 }
    }

    pub fn wording(&self) -> Message {
        self.lost.wording(&self.names)
    }

    /// The condition for a lost start, with other names for the numbers.
    pub fn condition(&self, names: &[String]) -> String {
        self.lost.text(names)
    }

    /// `credit` is how many more values are taken to agree.
    fn fit(
        family: &dyn Family,
        sample: Sample,
        credit: usize,
        meter: &Meter,
    ) -> Result<Option<Self>> {
        if !is_broad(family, &sample) {
            return Ok(None);
        }
        let mut laws = shortest(&sample, meter)?;
        let is_seen = |law: &Condition| law.atoms.iter().all(|atom| atom.is_seen);
        let Some(best) = laws.iter().position(is_seen) else { return Ok(None) };
        let lost = laws.remove(best);
        if sample.len() + credit <= 2 * lost.bits() {
            return Ok(None);
        }
        for probe in probes(family).iter().filter(|_| !laws.is_empty()) {
            meter.spend(20 * laws.len() as u64)?;
            if laws.iter().any(|rival| rival.holds(probe) != lost.holds(probe))
                && family.admits(probe, meter)?
            {
                return Ok(None);
            }
        }
        let names = family.numbers().iter().map(|(name, _)| name.clone()).collect();
        Ok(Some(Self { lost, names, sample }))
    }
}

/// Computes starts, the smallest first, until `work` is spent.
fn sample(family: &dyn Family, work: u64, meter: &Meter) -> Result<Sample> {
    let (bounds, mut sample) = (family.numbers(), Sample::new());
    // A sum of two numbers must fit in a program's integers.
    let fits = |range: &RangeInclusive<i64>| {
        *range.start() >= 0 && !range.is_empty() && (bounds.len() == 1 || *range.end() < 1 << 62)
    };
    if !(1..=MOST_NUMBERS).contains(&bounds.len()) || !bounds.iter().all(|(_, range)| fits(range)) {
        return Ok(sample);
    }
    let first = Vec::from_iter(bounds.iter().map(|(_, range)| *range.start()));
    let volume = |at: &[i64]| at.iter().zip(&first).map(|(at, low)| at - low + 2).product::<i64>();
    let mut queue = BinaryHeap::from([Reverse((0, first.clone()))]);
    let (mut queued, mut too_large) = (BTreeSet::new(), Vec::<Vec<i64>>::new());
    let end = meter.spent().saturating_add(work);
    while let Some(Reverse((_, at))) = queue.pop() {
        let left = end.saturating_sub(meter.spent());
        if sample.len() == MOST_VALUES || left < work / 16 {
            break;
        }
        // Reading the rule again is work that nothing else counts.
        meter.spend(MILLISECOND / 4)?;
        if too_large.iter().any(|other| other.iter().zip(&at).all(|(other, at)| other <= at)) {
            continue;
        }
        match meter.attempt(left / 2, || family.is_lost(&at, meter)) {
            Ok(Some(is_lost)) => sample.push((at.clone(), is_lost)),
            Err(error) if error.is_input() => {}
            Err(error) if !error.is_limit() => return Err(error),
            _ => {
                // The time limit ends the question, and any other only this start.
                meter.spend(MILLISECOND)?;
                too_large.push(at);
                continue;
            }
        }
        for place in (0..at.len()).filter(|&place| at[place] < *bounds[place].1.end()) {
            let mut next = at.clone();
            next[place] += 1;
            if queued.insert(next.clone()) {
                queue.push(Reverse((volume(&next), next)));
            }
        }
    }
    Ok(sample)
}

/// Whether each number took several values, and the sample got past the rule's own numbers.
fn is_broad(family: &dyn Family, sample: &Sample) -> bool {
    let varies = |(place, (_, range)): (usize, &(String, RangeInclusive<i64>))| {
        let values = BTreeSet::from_iter(sample.iter().map(|(at, _)| at[place]));
        values.len() as i64 > (range.end() - range.start()).min(3)
    };
    let Some(&largest) = sample.iter().flat_map(|(at, _)| at).max() else { return false };
    let reach = (largest / 2).max(SMALL_NUMBER).unsigned_abs();
    let mut written = family.rule().expressions().flat_map(|expr| expr.numbers());
    family.numbers().iter().enumerate().all(varies) && written.all(|it| it.unsigned_abs() <= reach)
}

/// All the shortest conditions that hold at just the lost starts.
fn shortest(sample: &Sample, meter: &Meter) -> Result<Vec<Condition>> {
    let points = Vec::from_iter(sample.iter().map(|(at, _)| &at[..]));
    let (atoms, mut best) = (condition::atoms(&points, true), Vec::<Condition>::new());
    for needs_all in [false, true] {
        // Each part of `or` holds only at lost starts, and each part of `and` at all of them.
        let is_part = |atom: &&Atom| {
            sample.iter().all(|(at, is_lost)| *is_lost != needs_all || atom.holds(at) == needs_all)
        };
        meter.spend(10 * (atoms.len() * sample.len()) as u64)?;
        let parts = Vec::from_iter(atoms.iter().filter(is_part).copied());
        for (place, &first) in parts.iter().enumerate() {
            let pairs = parts[..place].iter().map(|&other| vec![other, first]);
            for atoms in (!needs_all).then(|| vec![first]).into_iter().chain(pairs) {
                let law = Condition { atoms, needs_all };
                if law.bits() > best.first().map_or(sample.len(), Condition::bits) {
                    break;
                }
                meter.spend(200)?;
                if sample.iter().all(|(at, is_lost)| law.holds(at) == *is_lost) {
                    best.retain(|other| other.bits() == law.bits());
                    best.push(law);
                }
            }
        }
    }
    Ok(best)
}

/// The numbers at which two laws are compared: many small ones, and some of each larger size.
fn probes(family: &dyn Family) -> Vec<Vec<i64>> {
    let side = [0, 2000, 60, 14][family.numbers().len()];
    family.numbers().iter().fold(vec![Vec::new()], |probes, (_, range)| {
        let small = range.clone().take(side);
        let large = [1023, 1024, 1025, *range.end() - 1, *range.end()];
        let values = Vec::from_iter(small.chain(large).filter(|value| range.contains(value)));
        let longer = |probe: Vec<i64>| {
            Vec::from_iter(values.iter().map(|&value| [&probe[..], &[value]].concat()))
        };
        probes.into_iter().flat_map(longer).collect()
    })
}

/// The simple condition on `names` that best tells the lost points from the won ones, with the
/// places of those where it is wrong. Without `relates` it speaks of one number.
pub(crate) fn nearest_condition(
    names: &[String],
    sample: &[(Vec<i64>, bool)],
    relates: bool,
    meter: &Meter,
) -> Result<Option<(String, Vec<usize>)>> {
    let points = Vec::from_iter(sample.iter().map(|(at, _)| &at[..]));
    let mut best: Option<(f64, Atom, Vec<usize>)> = None;
    for atom in condition::atoms(&points, relates).into_iter().filter(|it| !it.is_constant()) {
        meter.spend(20 * sample.len() as u64)?;
        let wrong = (0..sample.len()).filter(|&place| atom.holds(points[place]) != sample[place].1);
        let wrong = Vec::from_iter(wrong);
        // Nearly all states are won, so only the lost ones that it finds count in its favour.
        let found = sample.iter().filter(|(at, is_lost)| *is_lost && atom.holds(at)).count();
        let merit = found as f64 / (found + wrong.len()).max(1) as f64;
        if 2 * wrong.len() < sample.len() && merit > best.as_ref().map_or(0.0, |best| best.0) {
            best = Some((merit, atom, wrong));
        }
    }
    Ok(best.map(|(_, atom, wrong)| (atom.text(names), wrong)))
}
