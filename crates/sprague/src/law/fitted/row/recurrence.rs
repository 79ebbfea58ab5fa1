//! Recurrences of rising sequences of heaps.

use super::{LARGEST, affine, joined, plus};
use crate::message::{Message, formula};
use crate::numbers::gcd;

const MOST_TERMS: usize = 4000;
const LARGEST_DIVISOR: i128 = 64;
const LONGEST_CYCLE: usize = 8;
/// So many terms may come before those that a recurrence starts from.
const MOST_STRAYS: usize = 6;

/// x → ⌊(factor · x + offset) / divisor⌋.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Step {
    factor: i128,
    offset: i128,
    divisor: i128,
}

#[derive(Clone, Debug)]
enum Form {
    /// Term i is step i, in a cycle, of term i − lag.
    Scaled(Vec<Step>),
    /// Term i is the sum of terms i − 1 and i − lag, and this.
    Sum(i64),
}

#[derive(Clone, Debug)]
pub(super) struct Recurrence {
    form: Form,
    lag: usize,
    /// How many terms are given.
    seeds: usize,
    /// Every term up to 2^63 − 1.
    pub terms: Vec<u64>,
}

impl Recurrence {
    /// The recurrences that give `terms`, and no other term below `end`.
    pub fn fit(terms: &[u64], end: u64) -> Vec<Self> {
        let cycles = (1..=LONGEST_CYCLE).map(|cycle| (cycle, cycle)).chain([(2, 1), (3, 1)]);
        let scaled = cycles.filter_map(|(cycle, lag)| scaled(terms, cycle, lag));
        let sums = (2..(terms.len() / 2).min(64)).map(|lag| {
            let back = |by: usize| terms[terms.len() - 1 - by] as i64;
            (Form::Sum(back(0) - back(1) - back(lag)), lag)
        });
        scaled
            .chain(sums)
            .filter_map(|(form, lag)| Self::new(form, lag, terms, end))
            .take(3)
            .collect()
    }

    fn new(form: Form, lag: usize, terms: &[u64], end: u64) -> Option<Self> {
        let mut found = Self { form, lag, seeds: terms.len(), terms: terms.to_vec() };
        while found.seeds > lag && found.term(found.seeds - 1) == terms[found.seeds - 1].into() {
            found.seeds -= 1;
        }
        let (needed, most_seeds) = match &found.form {
            Form::Scaled(steps) => (2 * steps.len() + 1, lag + MOST_STRAYS),
            Form::Sum(_) => (lag / 2 + 4, 3 * lag + MOST_STRAYS),
        };
        if terms.len() - found.seeds < needed || found.seeds > most_seeds {
            return None;
        }
        let mut least = i128::from(end);
        while found.terms.len() < MOST_TERMS {
            match found.term(found.terms.len()) {
                next if next > LARGEST.into() => return Some(found),
                next if next < least => break,
                next => {
                    found.terms.push(next as u64);
                    least = next + 1;
                }
            }
        }
        None
    }

    pub fn signed_terms(&self) -> impl Iterator<Item = i64> {
        self.terms.iter().map(|&term| term as i64)
    }

    fn term(&self, index: usize) -> i128 {
        let earlier = i128::from(self.terms[index - self.lag]);
        match &self.form {
            Form::Sum(offset) => earlier + i128::from(self.terms[index - 1]) + i128::from(*offset),
            Form::Scaled(steps) => {
                let Step { factor, offset, divisor } = steps[index % steps.len()];
                (factor * earlier + offset).div_euclid(divisor)
            }
        }
    }

    /// The first terms, and how they go on.
    pub fn text(&self) -> Message {
        let earlier = format!("a(i-{})", self.lag);
        let rule = match &self.form {
            Form::Sum(offset) => plus(&format!("a(i-1) + {earlier}"), *offset).into(),
            Form::Scaled(steps) => {
                let is_same = steps.iter().all(|step| *step == steps[0]);
                let cycle = steps.iter().cycle().skip(self.seeds);
                let shown = cycle.take(if is_same { 1 } else { steps.len() }).map(|step| {
                    let product = affine(step.factor as i64, "", &earlier, step.offset as i64);
                    match (step.divisor, step.offset) {
                        (1, _) => product,
                        (divisor, 0) => format!("⌊{product}/{divisor}⌋"),
                        (divisor, _) => format!("⌊({product})/{divisor}⌋"),
                    }
                });
                let steps = Message::joined(shown.map(Message::from), formula::and());
                if is_same { steps } else { formula::in_turn(steps) }
            }
        };
        formula::recurrence(joined(&self.terms[..self.seeds], ", "), rule)
    }
}

fn scaled(terms: &[u64], cycle: usize, lag: usize) -> Option<(Form, usize)> {
    let steps = (0..cycle).map(|phase| {
        let indices = (lag..terms.len()).rev().filter(|index| index % cycle == phase);
        let pairs: Vec<_> = indices.map(|at| (terms[at - lag].into(), terms[at].into())).collect();
        (1..=LARGEST_DIVISOR).find_map(|divisor| step(&pairs, divisor, MOST_STRAYS / cycle))
    });
    Some((Form::Scaled(steps.collect::<Option<_>>()?), lag))
}

/// The only step with this divisor that fits the pairs, largest first, but for a few strays.
fn step(pairs: &[(i128, i128)], divisor: i128, strays: usize) -> Option<Step> {
    let &[(from, to), (lower_from, lower_to), ..] = pairs else { return None };
    let run = from - lower_from;
    let factor = ((to - lower_to) * divisor + run / 2) / run;
    let (mut least, mut most, mut fitted) = (-4 * factor, 4 * factor, 0);
    for (from, to) in pairs {
        let offset = to * divisor - factor * from;
        if offset > most || offset + divisor <= least {
            break;
        }
        (least, most, fitted) = (least.max(offset), most.min(offset + divisor - 1), fitted + 1);
    }
    // Among small terms some fraction always passes for an irrational ratio.
    let needed = match divisor {
        1 => 2,
        _ if from >= 64 * divisor * divisor => 6,
        _ => return None,
    };
    let is_sure = least == most && fitted >= needed.max(pairs.len().saturating_sub(strays));
    (is_sure && factor > divisor && gcd(factor as u64, divisor as u64) == 1).then_some(Step {
        factor,
        offset: least,
        divisor,
    })
}
