//! Guesses an automaton from a table, by the method of Trakhtenbrot and Barzdin: two prefixes of
//! digits are one state if the table agrees on all their endings that it holds.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::table::alphabet;
use super::{Automaton, Numeration};
use crate::budget::Meter;
use crate::error::Result;

const MOST_STATES: usize = 1500;
/// Prefixes are sorted by their endings up to this length, which the table must hold for each.
const SURE_DIGITS: usize = 1;

/// A function of a box of tuples, to be learnt as the set where it is 0, or as its graph.
pub(crate) struct Sample<'a> {
    /// The last field changes fastest.
    pub cells: &'a [u64],
    pub sides: &'a [u64],
    /// For each field, whether the function has no value beyond the box.
    pub is_bounded: &'a [bool],
    /// Whether the value is one more track. Cells from 2^63 on have no value.
    pub is_graph: bool,
}

/// What the digits so far are worth on each track, and the run that they end with.
type Digits = SmallVec<[([i64; 3], u8); 4]>;

struct Prefix {
    digits: Digits,
    /// The most digits that can follow within the table.
    depth: usize,
    /// For each number of digits that follow, a hash of the accepted endings, which is 0 for none.
    endings: Vec<u64>,
}

struct Learner<'a> {
    sample: &'a Sample<'a>,
    numeration: Numeration,
    meter: &'a Meter,
}

/// `None` if the table is too short to show an automaton. It is a guess, which needs a proof.
pub(crate) fn learn(
    sample: &Sample,
    numeration: Numeration,
    meter: &Meter,
) -> Result<Option<Automaton>> {
    let learner = Learner { sample, numeration, meter };
    let tracks = sample.sides.len() + usize::from(sample.is_graph);
    let alphabet = alphabet(numeration, tracks)?;
    let Some(start) = learner.prefix(Digits::from_elem(([0; 3], 0), tracks))? else {
        return Ok(None);
    };
    let mut alike = FxHashMap::from_iter([(learner.key(&start), vec![0])]);
    let (mut states, mut rows) = (vec![start], Vec::<Vec<Option<usize>>>::new());
    while rows.len() < states.len() {
        let mut row = Vec::new();
        for symbol in &alphabet {
            let longer =
                states[rows.len()].digits.iter().zip(symbol).map(|(&(worth, run), &digit)| {
                    Some((
                        numeration.shifted(worth, digit as i64),
                        numeration.run_after(run, digit)?,
                    ))
                });
            let Some(digits) = longer.collect::<Option<Digits>>() else {
                row.push(None);
                continue;
            };
            let Some(mut prefix) = learner.prefix(digits)? else { return Ok(None) };
            if learner.is_dead(&mut prefix)? {
                row.push(None);
                continue;
            }
            let (candidates, mut found) = (alike.entry(learner.key(&prefix)).or_default(), None);
            for &state in candidates.iter() {
                if learner.agree(&mut prefix, &mut states[state])? {
                    found = Some(state);
                    break;
                }
            }
            if found.is_none() {
                if prefix.depth <= SURE_DIGITS || states.len() >= MOST_STATES {
                    return Ok(None);
                }
                candidates.push(states.len());
                states.push(prefix);
            }
            row.push(found.or(Some(states.len() - 1)));
        }
        rows.push(row);
    }
    let radix = numeration.radix();
    let step = |&state: &usize, digits: &[usize]| {
        rows[state][digits.iter().rev().fold(0, |symbol, digit| symbol * radix + digit)]
    };
    let accepts = |&state: &usize| states[state].endings[0] != 0;
    Automaton::of_steps(numeration, tracks, 0, meter, step, accepts).map(Some)
}

impl Learner<'_> {
    /// The first number on a track that has this prefix and `places` more digits, and how many do.
    fn span(&self, (worth, run): ([i64; 3], u8), places: usize) -> (i128, i128) {
        (self.numeration.worth(worth, places), self.numeration.endings(run, places))
    }

    /// `None` if the table holds too few of its endings.
    fn prefix(&self, digits: Digits) -> Result<Option<Prefix>> {
        let Sample { sides, is_bounded, .. } = self.sample;
        let longest = self.numeration.length(sides.iter().copied().max().unwrap_or(0).into());
        let is_held = |places: usize| {
            (0..sides.len()).filter(|&field| !is_bounded[field]).all(|field| {
                let (first, count) = self.span(digits[field], places);
                first + count <= sides[field].into()
            })
        };
        self.meter.spend(400)?;
        let held = (0..=longest + SURE_DIGITS + 1).take_while(|&places| is_held(places)).count();
        if held <= SURE_DIGITS {
            return Ok(None);
        }
        let mut prefix = Prefix { digits, depth: held - 1, endings: Vec::new() };
        self.endings(&mut prefix, SURE_DIGITS)?;
        Ok(Some(prefix))
    }

    fn key(&self, prefix: &Prefix) -> (Vec<u8>, Vec<u64>) {
        (prefix.digits.iter().map(|each| each.1).collect(), prefix.endings[..=SURE_DIGITS].to_vec())
    }

    fn is_dead(&self, prefix: &mut Prefix) -> Result<bool> {
        for places in 0..=prefix.depth {
            if self.endings(prefix, places)? != 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn agree(&self, a: &mut Prefix, b: &mut Prefix) -> Result<bool> {
        self.meter.spend(20)?;
        for places in SURE_DIGITS + 1..=a.depth.min(b.depth) {
            if self.endings(a, places)? != self.endings(b, places)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn endings(&self, prefix: &mut Prefix, places: usize) -> Result<u64> {
        while prefix.endings.len() <= places {
            let spans = prefix.digits.iter().map(|&track| self.span(track, prefix.endings.len()));
            let spans: SmallVec<[_; 4]> = spans.collect();
            prefix.endings.push(self.hash(&spans, 0, 0, 1)?);
        }
        Ok(prefix.endings[places])
    }

    /// Adds up a hash of each accepted ending. The fields before `field` lead to the row `index`,
    /// and `path` is the hash of their endings.
    fn hash(&self, spans: &[(i128, i128)], field: usize, index: usize, path: u64) -> Result<u64> {
        let mix = |path: u64, offset: u64| {
            let word = (path.rotate_left(23) ^ offset).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) | 1
        };
        let Sample { cells, sides, is_graph, .. } = *self.sample;
        let (side, (first, count)) = (i128::from(sides[field]), spans[field]);
        let row = first.min(side) as usize..(first + count).min(side) as usize;
        let (index, mut total) = (index * side as usize, 0u64);
        self.meter.spend(30 + 2 * row.len() as u64)?;
        if field + 1 < sides.len() {
            for (offset, place) in (0..).zip(row) {
                total = total.wrapping_add(self.hash(
                    spans,
                    field + 1,
                    index + place,
                    mix(path, offset),
                )?);
            }
            return Ok(total);
        }
        let (least, values) = if is_graph { spans[field + 1] } else { (0, 1) };
        let [least, end] = [least, least + values].map(|end| end.min(1 << 63) as u64);
        for (offset, &cell) in (0..).zip(&cells[index..][row]) {
            if (least..end).contains(&cell) {
                total = total.wrapping_add(mix(mix(path, offset), cell - least));
            }
        }
        Ok(total)
    }
}
