//! Cases from all over a problem's bounds, on which to try out a search.

use fastrand::Rng;

use crate::budget::Meter;
use crate::error::{Result, unless_faulty};
use crate::format::{Case, CaseFormat, Constants, Problem, Range, Space};
use crate::rule::Expr;

/// Where in its range each number of a case lies.
#[derive(Clone, Copy)]
pub(super) enum Probe {
    /// At the top, but for the numbers whose place modulo [`SIDES`] is a bit of this mask.
    Corner(u32),
    /// So far below the top for the heap, and at one end for the constants.
    Largest {
        less: i64,
        has_least_constants: bool,
    },
    /// As near to this number as it can.
    At(i64),
    Anywhere,
}

pub(super) const SIDES: u32 = 6;

pub(super) struct Probes<'a> {
    case_format: CaseFormat<'a>,
    /// The numbers in the rule and their neighbours, where its moves are apt to change.
    pub marks: Vec<i64>,
    pub rng: Rng,
    /// How many numbers of this case are chosen.
    place: u32,
}

impl<'a> Probes<'a> {
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        const MOST_MARKS: usize = 300;
        let numbers = problem.rule.expressions().flat_map(Expr::numbers).chain([1]);
        let near = |mark: i64| [-1, 0, 1].map(|step| mark.saturating_add(step));
        let mut marks: Vec<i64> = numbers.flat_map(near).collect();
        marks.sort_unstable_by(|a, b| b.cmp(a));
        marks.dedup();
        marks.truncate(MOST_MARKS);
        Self {
            case_format: CaseFormat::new(problem, meter),
            marks,
            rng: Rng::with_seed(0),
            place: 0,
        }
    }

    /// A case of one heap, and what its constants allow. `None` if they allow nothing.
    pub fn case(&mut self, probe: Probe) -> Result<Option<(Case, Space)>> {
        self.place = 0;
        let Some(constants) = unless_faulty(self.constants(probe))? else { return Ok(None) };
        let Some(space) = unless_faulty(self.case_format.space(&constants))?.flatten() else {
            return Ok(None);
        };
        let numbers = self.heap(probe, &space);
        Ok(Some((Case { constants, numbers }, space)))
    }

    fn constants(&mut self, probe: Probe) -> Result<Constants> {
        const MOST_ITEMS: i64 = 100_000;
        let probe = match probe {
            Probe::Largest { has_least_constants: true, .. } => Probe::At(i64::MIN),
            Probe::Largest { .. } => Probe::At(i64::MAX),
            other => other,
        };
        let mut constants = Constants::new();
        for each in &self.case_format.problem.varied {
            let values = self.case_format.range(&each.values, &constants)?;
            let (least, most) = (*values.start(), *values.end());
            let items = each.items.as_ref().map(|items| self.case_format.range(items, &constants));
            let count = items.transpose()?.map_or(1, |items| *items.end());
            let count =
                count.min(most.saturating_sub(least).saturating_add(1)).clamp(0, MOST_ITEMS);
            let mut numbers: Vec<i64> = (0..count).map(|_| self.number(probe, &values)).collect();
            numbers.sort_unstable();
            // The items of a set are distinct, so each leaves room for the others.
            let mut floor = least;
            for (number, later) in numbers.iter_mut().zip((0..count).rev()) {
                *number = floor.max(*number).min(most - later);
                floor = number.saturating_add(1);
            }
            constants.push(numbers);
        }
        Ok(constants)
    }

    /// The given fields of one heap.
    pub fn heap(&mut self, probe: Probe, space: &Space) -> Vec<i64> {
        let width = match (self.case_format.problem.rule.given(), probe) {
            (Some(given), _) => given,
            (None, Probe::Anywhere) if self.rng.bool() => {
                self.number(probe, &space.counts) as usize
            }
            (None, _) => *space.counts.end() as usize,
        };
        let mut numbers: Vec<i64> =
            (0..width).map(|place| self.number(probe, space.range_at(place))).collect();
        space.arrange(&mut numbers);
        numbers
    }

    fn number(&mut self, probe: Probe, range: &Range) -> i64 {
        let (least, most) = (*range.start(), *range.end().max(range.start()));
        self.place += 1;
        let wish = match probe {
            Probe::Corner(mask) if mask >> (self.place % SIDES) & 1 == 1 => least,
            Probe::Corner(_) => most,
            Probe::Largest { less, .. } => most.saturating_sub(less),
            Probe::At(number) => number,
            Probe::Anywhere => {
                let span = most.abs_diff(least);
                let step = self.rng.u64(..=span) >> self.rng.u32(..=span.max(1).ilog2());
                match self.rng.u8(..6) {
                    0 => self.marks[self.rng.usize(..self.marks.len())],
                    1 => most.saturating_sub_unsigned(step),
                    2 | 3 => least.saturating_add_unsigned(step),
                    _ => self.rng.i64(least..=most),
                }
            }
        };
        wish.clamp(least, most)
    }
}
