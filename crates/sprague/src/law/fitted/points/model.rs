//! The law that every family of points gives: terms, where they apply, and a few exceptions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::span::Span;
use super::term::{Number, Op, Term};
use super::{expression, magnitude, wording};
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Result, unless_faulty};
use crate::law::{Extent, Law, Line, Metric};
use crate::measure::Measure;
use crate::message::Message;
use crate::numbers::gcd;
use crate::rule::{Choice, Evaluator, Rule};
use crate::term::Names;
use crate::values::{GOAL, UNKNOWN, is_value};

#[derive(Clone, Debug)]
pub(super) enum Body {
    LostWhen(Term),
    Value(Term),
    /// Each key with its number of values, and the cells with the last key running fastest.
    Table {
        keys: Vec<(Term, usize)>,
        cells: Vec<u64>,
    },
}

/// The states that a law covers.
#[derive(Clone, Debug)]
pub(super) struct Domain {
    pub condition: Term,
    pub words: Message,
    /// Whether no move was seen to leave it.
    pub is_closed: bool,
}

impl Domain {
    pub fn contains(&self, state: &[i64]) -> bool {
        state.is_empty() || self.condition.at(state) == Some(1)
    }
}

#[derive(Debug)]
pub(super) struct Model {
    pub body: Body,
    pub domain: Option<Domain>,
    /// The tail of one is only an example: it stands for all.
    pub exceptions: Vec<(Vec<i64>, u64)>,
    pub measure: Measure,
    pub names: Vec<String>,
    pub is_tuple: bool,
    /// How many fields follow the items of a tuple.
    pub tail: usize,
    /// The families keep to terms that a program can hold at any size, and the search does not.
    pub is_searched: bool,
    /// The rule, if it has a goal that the terms know nothing of.
    pub goal: Option<Box<Rule>>,
    /// `skip` has no meter, so the next `value` pays for it.
    pub unpaid: AtomicU64,
}

impl Body {
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        let (lone, keys) = match self {
            Self::LostWhen(term) | Self::Value(term) => (Some(term), &[][..]),
            Self::Table { keys, .. } => (None, &keys[..]),
        };
        lone.into_iter().chain(keys.iter().map(|(key, _)| key))
    }

    pub fn work(&self, length: usize) -> u64 {
        self.terms().map(|term| term.work(length)).sum()
    }

    pub fn cell(&self, state: &[i64]) -> u64 {
        let cell = match self {
            Self::LostWhen(term) => term.at(state).map(|is_lost| (is_lost == 0).into()),
            Self::Value(term) => {
                term.at(state).and_then(|value| value.try_into().ok()).filter(|&v| is_value(v))
            }
            Self::Table { keys, cells } => place(keys, state).map(|index| cells[index]),
        };
        cell.unwrap_or(UNKNOWN)
    }

    /// Bounds on the cells of these states, if they all have a value.
    fn cells_of(&self, fields: &[Span]) -> Option<Span> {
        let span = |term: &Term| term.on(fields, &|field| field);
        match self {
            Self::LostWhen(term) => span(term)?.binary(Op::Equal, Span::of(0)),
            Self::Value(term) => span(term),
            Self::Table { keys, cells } => {
                let mut places = vec![0];
                for (key, size) in keys {
                    let (low, high) = span(key)?.bounds();
                    if low < 0 || high >= *size as i128 {
                        return None;
                    }
                    let row = |place| (low..=high).map(move |key| place * size + key as usize);
                    places = places.into_iter().flat_map(row).collect();
                }
                let cells = places.iter().map(|&place| cells[place]);
                let most = cells.clone().max().filter(|&cell| cell < GOAL)?;
                Some(Span::between(cells.min()?.into(), most.into()))
            }
        }
    }

    /// A stride along which every remainder and quotient by a small constant is linear.
    fn stride(&self) -> u64 {
        let mut stride = 1u64;
        let mut include = |divisor: i64| {
            let divisor = divisor as u64;
            let joint = (stride / gcd(stride, divisor)).saturating_mul(divisor);
            stride = if (1..=720).contains(&joint) { joint } else { stride };
        };
        for term in self.terms() {
            term.walk(&mut |term| match term {
                Term::Wrap { period, .. } => include(*period),
                Term::Binary(Op::Mod, dividend, modulus) => match (&**dividend, &**modulus) {
                    (Term::Binary(Op::Div, _, by), Term::Int(modulus)) => {
                        include(modulus * by.at(&[]).unwrap_or(1).clamp(1, 720) as i64)
                    }
                    (_, Term::Int(modulus)) => include(*modulus),
                    _ => {}
                },
                Term::Fold(fold) => {
                    let divisors = fold.steps.iter().map(|step| match step {
                        (Op::Mod | Op::Div, Term::Int(divisor)) => *divisor,
                        _ => 1,
                    });
                    include(divisors.product());
                }
                _ => {}
            });
        }
        stride
    }
}

/// Where a state lies in a table with these keys.
pub(super) fn place(keys: &[(Term, usize)], state: &[i64]) -> Option<usize> {
    keys.iter().try_fold(0, |place, (key, size)| {
        let key = usize::try_from(key.at(state)?).ok().filter(|key| key < size)?;
        Some(place * size + key)
    })
}

impl Model {
    /// A state without its tail.
    pub fn items<'s>(&self, state: &'s [i64]) -> &'s [i64] {
        &state[..state.len() - self.tail]
    }

    fn work(&self, length: usize) -> u64 {
        let domain = self.domain.as_ref().map_or(0, |domain| domain.condition.work(length));
        10 + self.body.work(length) + domain
    }

    /// Whether the options `first`, `first + stride`, … `last` all surely miss the target.
    fn misses(&self, line: &Line, [first, last, stride]: [u64; 3], target: u64) -> Option<bool> {
        let (mut sum, mut start) = (Span::of(0), 0);
        for (part, times) in Choice(line.words).parts() {
            let steps = line.step.get(start..start + 2 + part.len()).filter(|s| s[0] == 0)?;
            start += steps.len();
            let fields = part.iter().zip(&steps[2..]).map(|(&field, &step)| {
                let at = |k: u64| i128::from(field) + i128::from(step) * i128::from(k);
                Span::linear(at(first), at(last), i128::from(step) * i128::from(stride))
            });
            let fields: Vec<Span> = fields.collect();
            let may_be = |state: &[i64]| {
                let holds = |(field, &x): (&Span, &i64)| {
                    (field.bounds().0..=field.bounds().1).contains(&x.into())
                };
                state.len() == fields.len() && fields.iter().zip(self.items(state)).all(holds)
            };
            let is_covered = |domain: &Domain| {
                domain.condition.on(&fields, &|field| field).is_some_and(|is| is.bounds().0 == 1)
            };
            if self.exceptions.iter().any(|(state, _)| may_be(state))
                || !self.domain.as_ref().is_none_or(is_covered)
            {
                return None;
            }
            let cells = self.body.cells_of(&fields)?;
            let join = if self.measure == Measure::Grundy { Op::Xor } else { Op::Add };
            if times % 2 == 1 {
                sum = if start == steps.len() { cells } else { sum.binary(join, cells)? };
            }
        }
        // Two won heaps together may be lost.
        let (low, high) = sum.bounds();
        let is_settled = start > 0 && (self.measure == Measure::Grundy || high <= 1);
        Some(is_settled && !(low..=high).contains(&target.into()))
    }
}

impl Law for Model {
    fn measure(&self) -> Measure {
        self.measure
    }

    fn kind(&self) -> &'static str {
        match self.body {
            Body::LostWhen(_) => "condition",
            Body::Table { .. } if !self.is_tuple => "grid",
            _ => "formula",
        }
    }

    fn wording(&self) -> Message {
        wording::formula(self)
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        let unpaid = if self.unpaid.load(Relaxed) > 0 { self.unpaid.swap(0, Relaxed) } else { 0 };
        meter.spend(self.work(state.len()) + unpaid)?;
        if let Some(rule) = &self.goal
            && unless_faulty(Evaluator::new(rule, meter).meets_goal(state))? == Some(true)
        {
            return Ok(GOAL);
        }
        if state.len() < self.tail {
            return Ok(UNKNOWN);
        }
        if let Some((_, cell)) =
            self.exceptions.iter().find(|(odd, _)| self.items(odd) == self.items(state))
        {
            return Ok(*cell);
        }
        let is_covered = self.domain.as_ref().is_none_or(|domain| domain.contains(state));
        Ok(if is_covered { self.body.cell(state) } else { UNKNOWN })
    }

    /// In a xor of items only those that differ count.
    fn difference(&self, a: &[i64], b: &[i64]) -> Option<u64> {
        let Body::Value(Term::Fold(fold)) = &self.body else { return None };
        let is_plain = self.domain.is_none() && self.goal.is_none() && self.tail == 0;
        (is_plain && a.len() == b.len() && !a.is_empty()).then_some(())?;
        let mut places = (0..a.len()).filter(|&place| a[place] != b[place]);
        places.try_fold(0, |sum, place| Some(sum ^ fold.share(a, place)? ^ fold.share(b, place)?))
    }

    fn is_stray(&self, state: &[i64]) -> bool {
        self.domain.as_ref().is_some_and(|domain| domain.is_closed && !domain.contains(state))
    }

    fn distance_from_lost(
        &self,
        state: &[i64],
        metric: Metric,
        meter: &Meter,
    ) -> Result<Option<f64>> {
        meter.spend(40 + self.work(state.len()))?;
        let is_covered = self.domain.as_ref().is_none_or(|domain| domain.contains(state));
        Ok(match &self.body {
            Body::LostWhen(condition) if is_covered => condition.distance(state, metric),
            _ => None,
        })
    }

    /// Gallops over stretches whose bounds rule the target out, one residue class at a time.
    fn skip(&self, line: &Line, target: u64) -> u64 {
        // The last call either stopped at an option to try, or gave up.
        if line.missed > 0 {
            return 0;
        }
        let (stride, cost) = (self.body.stride(), 50 + 3 * self.work(line.words.len()));
        let (mut nearest, mut work) = (line.last.saturating_add(1), 0);
        for class in 0..stride {
            if class >= nearest {
                break;
            }
            let count = (nearest - 1 - class) / stride + 1;
            let (mut done, mut width, mut is_first) = (0, count, true);
            while done < count {
                width = width.min(count - done);
                let [first, last] = [done, done + width - 1].map(|index| class + index * stride);
                work += cost;
                if self.misses(line, [first, last, stride], target) == Some(true) {
                    (done, width) = (done + width, width.saturating_mul(2));
                } else if width == 1 {
                    nearest = first;
                    break;
                } else {
                    width = if is_first { 1 } else { width / 2 };
                }
                is_first = false;
                if work > 20 * MILLISECOND {
                    self.unpaid.fetch_add(work, Relaxed);
                    return 0;
                }
            }
        }
        self.unpaid.fetch_add(work, Relaxed);
        nearest
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        expression::of(self, names)
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        expression::domain(self, names)
    }

    fn ignores_goal(&self) -> bool {
        self.goal.is_some()
    }

    fn fits_a_program(&self, extent: Extent) -> Option<bool> {
        self.is_searched.then(|| self.body.terms().all(|term| magnitude::fits(term, extent)))
    }

    /// A program could only guess where the table has a hole.
    fn guide(&self) -> Option<String> {
        let has_holes = matches!(&self.body, Body::Table { cells, .. } if cells.contains(&UNKNOWN));
        (!has_holes).then(String::new)
    }
}
