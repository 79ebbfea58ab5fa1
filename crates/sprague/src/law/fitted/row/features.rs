//! Finds a short list of cases on the features of n.
//!
//! Each test and each answer is the set of heaps where it holds. The search takes the case that
//! settles the most heaps with no mistake, and goes on with the rest.

use std::cmp::Reverse;

use super::case::{Answer, Reduction, Term, Test};
use super::cases::{Case, Cases};
use super::feature::{Feature, Number};
use super::prime_count::PrimeCounter;
use super::{first_cells, law_from};
use crate::budget::{MILLISECOND, Meter};
use crate::error::Result;
use crate::law::fitted::Guesses;
use crate::law::sample::Row;
use crate::measure::Measure;

const MOST_HEAPS: usize = 2048;
const LEAST_HEAPS: usize = 32;
const MOST_CASES: usize = 5;
const MOST_FEATURES: usize = 3;
/// So many answers that are often right take part in the search.
const MOST_ANSWERS: usize = 16;
/// The heaps that a case with no test, one test and two tests must settle.
const LEAST_SUPPORT: [u32; 3] = [3, 3, 10];

/// A bit for each heap of the sample.
type Set = [u64; MOST_HEAPS / 64];

fn set_of(members: impl Iterator<Item = bool>) -> Set {
    let mut set = [0; MOST_HEAPS / 64];
    members.enumerate().for_each(|(at, is_in)| set[at / 64] |= u64::from(is_in) << (at % 64));
    set
}

fn both(a: &Set, b: &Set) -> Set {
    std::array::from_fn(|word| a[word] & b[word])
}

fn size(set: &Set) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}

pub(in crate::law::fitted) fn fit(row: &Row) -> Result<Guesses> {
    let (mut cells, past_marks) = first_cells(row)?;
    cells.truncate(MOST_HEAPS);
    let (meter, len) = (row.subject.meter, cells.len());
    let columns = columns(len, meter)?;
    if len < past_marks * 4 + LEAST_HEAPS {
        return plain_features(&columns, &cells, row);
    }
    let tests = tests(&columns, meter)?;
    let answers = answers(&columns, &cells, row.subject.measure, meter)?;
    let search = Search { tests, answers, meter };
    let mut guesses = Guesses::new();
    for (start, may_pair) in [(5, false), (24, false), (5, true), (24, true)] {
        let start = start.min(len / 8).max(past_marks);
        let heaps = set_of((0..len).map(|heap| heap >= start));
        let found = meter.attempt(3 * MILLISECOND, || search.cases(heaps, may_pair))?;
        // A constant is a period, which is another family's.
        let cases = found.flatten().filter(|all| !matches!(all[..], [(_, Answer::Constant(_))]));
        if let Some(cases) = cases {
            let cases = Cases::new(cases, start as u64..len as u64, meter)?;
            if cases.covers_large_heaps(meter)? {
                guesses.extend(law_from(cases, row, start)?);
            }
        }
    }
    Ok(guesses)
}

/// A feature at every heap of the sample.
type Column = (Feature, Vec<u64>);

/// A very short sample supports only a law without parameters or exceptions.
fn plain_features(columns: &[Column], cells: &[u64], row: &Row) -> Result<Guesses> {
    let mut guesses = Guesses::new();
    let is_telling = row.subject.measure == Measure::Grundy && cells.iter().any(|&cell| cell >= 3);
    for &(feature, _) in columns.iter().filter(|column| is_telling && column.1 == cells) {
        let answer = Answer::Term(Term { feature, offset: 0, reduction: Reduction::None });
        let cases = Cases::new(vec![(Vec::new(), answer)], 1..2, row.subject.meter)?;
        guesses.extend(law_from(cases, row, 0)?);
    }
    Ok(guesses)
}

fn columns(len: usize, meter: &Meter) -> Result<Vec<Column>> {
    let primes = PrimeCounter::default();
    let mut columns: Vec<Column> = Feature::ALL.map(|feature| (feature, vec![0; len])).into();
    for heap in 1..len {
        let number = Number::new(heap as u64, &primes, meter);
        for (feature, levels) in &mut columns {
            levels[heap] = number.get(*feature)?.unwrap_or(0);
        }
    }
    Ok(columns)
}

fn tests(columns: &[Column], meter: &Meter) -> Result<Vec<(Test, Set)>> {
    let mut tests: Vec<(Test, Set)> = Vec::new();
    for &(feature, ref levels) in columns {
        let residues = |m: u64| (0..m).map(move |value| (Reduction::Modulo(m), value));
        let small = [(Reduction::None, 0), (Reduction::None, 1), (Reduction::Cap(2), 2)];
        let larger = [(Reduction::None, 2), (Reduction::Cap(3), 3)];
        let kinds: Vec<_> = match feature {
            _ if feature.is_test() => vec![(Reduction::None, 1)],
            Feature::Size => {
                residues(2).skip(1).chain([3, 4, 5, 6, 10].into_iter().flat_map(residues)).collect()
            }
            Feature::LeastPrime | Feature::LeastPrimeIndex => vec![],
            _ if feature.never_falls() => residues(2).skip(1).chain(residues(3)).collect(),
            _ => small
                .into_iter()
                .chain(residues(2).skip(1))
                .chain(larger)
                .chain(residues(3))
                .collect(),
        };
        for (reduction, value) in kinds {
            meter.spend(4 * levels.len() as u64)?;
            let term = Term { feature, offset: 0, reduction };
            let set = set_of(levels.iter().map(|&level| term.at_level(level) == value));
            for (is_negated, set) in [(false, set), (true, set.map(|word| !word))] {
                tests.push((Test { term, value, is_negated }, set));
            }
        }
    }
    // Among powers of two, a residue is only another name for a fact about the exponent.
    tests.sort_by_key(|(test, _)| match (test.term.feature, test.term.reduction) {
        (Feature::Size, Reduction::Modulo(3..)) => 1,
        (Feature::Size | Feature::TrailingZeros, _) => 0,
        _ => 2,
    });
    Ok(tests)
}

/// The answers that are right most often, the plainest first, and where each is right.
fn answers(
    columns: &[Column],
    cells: &[u64],
    measure: Measure,
    meter: &Meter,
) -> Result<Vec<(Answer, Set)>> {
    let constant = |value| (Answer::Constant(value), set_of(cells.iter().map(|&c| c == value)));
    if measure != Measure::Grundy {
        return Ok((0..2).map(constant).collect());
    }
    let plain = [0, 1, -1, 2, -2].map(|offset| (offset, Reduction::None));
    let cyclic = (2..=8).flat_map(|m| (0..m).map(move |by| (by, Reduction::Modulo(m as u64))));
    let capped = (2..=6).flat_map(|cap| [0, 1, -1].map(|offset| (offset, Reduction::Cap(cap))));
    // An odd stride meets every residue of a power of two.
    let probes: Vec<usize> =
        (0..96).map(|probe| cells.len() - 1 - probe * 37 % (cells.len() - 8)).collect();
    let mut terms = Vec::new();
    for (offset, reduction) in plain.into_iter().chain(cyclic).chain(capped) {
        meter.spend(3 * (columns.len() * probes.len()) as u64)?;
        // The largest heap leaves no room for an offset.
        let usable =
            |feature: Feature| !feature.is_test() && (feature != Feature::Size || offset <= 0);
        for &(feature, ref levels) in columns.iter().filter(|column| usable(column.0)) {
            let term = Term { feature, offset, reduction };
            let hits = probes.iter().filter(|&&heap| term.at_level(levels[heap]) == cells[heap]);
            // What a constant gets right as well is no merit.
            let mut counts = [0; 4];
            let all = hits.inspect(|&&heap| counts[cells[heap].min(3) as usize] += 1).count();
            let merit = all - counts[..3].iter().max().unwrap_or(&0);
            terms.push((terms.len(), merit, term, levels));
        }
    }
    terms.sort_by_key(|term| Reverse(term.1));
    // The many reductions of one good feature must not crowd out the plain terms.
    let mut taken = [0; 2];
    terms.retain(|(_, _, term, _)| {
        let taken = &mut taken[usize::from(term.reduction == Reduction::None)];
        *taken += 1;
        *taken <= MOST_ANSWERS / 2
    });
    terms.sort_by_key(|term| term.0);
    meter.spend((4 * (MOST_ANSWERS + 5) * cells.len()) as u64)?;
    let terms = terms.into_iter().map(|(_, _, term, levels)| {
        let is_right = levels.iter().zip(cells).map(|(&level, &cell)| term.at_level(level) == cell);
        (Answer::Term(term), set_of(is_right))
    });
    Ok((0..5).map(constant).chain(terms).collect())
}

struct Search<'s> {
    tests: Vec<(Test, Set)>,
    answers: Vec<(Answer, Set)>,
    meter: &'s Meter,
}

impl Search<'_> {
    /// The plainest answer that is right at all the heaps that are in both sets.
    fn answer(&self, a: &Set, b: &Set) -> Result<Option<Answer>> {
        let mut work = 4;
        let found = self.answers.iter().find(|(_, right)| {
            (0..right.len())
                .inspect(|_| work += 1)
                .all(|word| a[word] & b[word] & !right[word] == 0)
        });
        self.meter.spend(work)?;
        Ok(found.map(|answer| answer.0))
    }

    fn cases(&self, mut rest: Set, may_pair: bool) -> Result<Option<Vec<Case>>> {
        let mut cases: Vec<Case> = Vec::new();
        while cases.len() < MOST_CASES && size(&rest) >= LEAST_SUPPORT[0] {
            if let Some(answer) = self.answer(&rest, &rest)? {
                cases.push((Vec::new(), answer));
                let tests = cases.iter().flat_map(|case| &case.0);
                let is_used =
                    |&&feature: &&Feature| tests.clone().any(|t| t.term.feature == feature);
                let is_small = Feature::ALL.iter().filter(is_used).count() <= MOST_FEATURES;
                return Ok(is_small.then_some(cases));
            }
            let Some((case, settled)) = self.best_case(&rest, may_pair)? else { break };
            rest = both(&rest, &settled.map(|word| !word));
            cases.push(case);
        }
        Ok(None)
    }

    fn best_case(&self, rest: &Set, may_pair: bool) -> Result<Option<(Case, Set)>> {
        let (mut best, mut most) = (None, LEAST_SUPPORT[1] - 1);
        let mut mixed: Vec<(Test, Set, u32)> = Vec::new();
        for (test, set) in &self.tests {
            self.meter.spend(200)?;
            let heaps = both(rest, set);
            let count = size(&heaps);
            match self.answer(&heaps, &heaps)? {
                Some(answer) if count > most => {
                    (best, most) = (Some(((vec![*test], answer), heaps)), count)
                }
                None if may_pair
                    && heaps != *rest
                    && mixed.iter().all(|known| known.1[1] != heaps[1] || known.1 != heaps) =>
                {
                    mixed.push((*test, heaps, count));
                }
                _ => {}
            }
        }
        // Two tests have to do clearly better than one, and to settle a fair share.
        most = (most + most / 4).max(LEAST_SUPPORT[2] - 1).max(size(rest) / 16);
        for (index, (second, b, count)) in mixed.iter().enumerate() {
            for (first, a, other_count) in &mixed[..index] {
                if *count.min(other_count) > most
                    && let Some(answer) = self.answer(a, b)?
                {
                    self.meter.spend(40)?;
                    let heaps = both(a, b);
                    if size(&heaps) > most {
                        (best, most) =
                            (Some(((vec![*first, *second], answer), heaps)), size(&heaps));
                    }
                }
            }
        }
        Ok(best)
    }
}
