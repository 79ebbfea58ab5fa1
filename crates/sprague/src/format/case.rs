//! One case of a problem: the positions that its constants allow, its text and its answer's.

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::{Bounds, Format, Piece, Problem, Sorting, Template};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::message::{part, say};
use crate::report::Move;
use crate::rule::{Evaluator, Kind, Value};

/// The numbers of each varied constant, in the order of `--vary`.
pub(crate) type Constants = Vec<Vec<i64>>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Case {
    pub constants: Constants,
    /// The given fields of every heap, one heap after another.
    pub numbers: Vec<i64>,
}

pub(crate) type Range = RangeInclusive<i64>;

/// The positions that the bounds allow, for one choice of constants. No range is empty.
#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub counts: Range,
    /// One for each number of a heap. The items of `state h...` count as heaps of one number.
    pub sizes: Vec<Range>,
    pub sorting: Option<Sorting>,
}

impl Space {
    pub fn width(&self) -> usize {
        self.sizes.len()
    }

    /// The range of the number at `place` in a position.
    pub fn range_at(&self, place: usize) -> &Range {
        &self.sizes[place % self.width()]
    }

    pub fn contains(&self, numbers: &[i64]) -> bool {
        numbers.len().is_multiple_of(self.width())
            && self.counts.contains(&((numbers.len() / self.width()) as i64))
            && numbers.iter().zip(self.sizes.iter().cycle()).all(|(n, range)| range.contains(n))
            && self.sorting.is_none_or(|sorting| sorting.holds(numbers))
    }

    /// Brings the numbers into the order that the problem promises, if it does.
    pub fn arrange(&self, numbers: &mut [i64]) {
        if let Some(sorting) = self.sorting {
            sorting.arrange(numbers, *self.sizes[0].end());
        }
    }
}

impl Problem {
    /// The format with the bounds that cases are drawn from where none were given, and its problem.
    pub fn bounded(game: &Game, format: &Format, meter: &Meter) -> Result<(Format, Self)> {
        if game.has_draws() {
            return Err(Error::input(say::draws_without_output()));
        }
        if game.tuple_memory() > 0 {
            return Err(Error::input(say::format_of_tuple_memory()));
        }
        let (mut format, problem) = (format.clone(), Self::new(game, format, meter)?);
        if problem.heaps.is_none() {
            format = format.heaps("1..5");
        }
        if problem.sizes.is_empty() {
            format = format.size("1..100");
        }
        Self::new(game, &format, meter).map(|problem| (format, problem))
    }

    /// How many cases an input may hold.
    pub fn case_counts(&self) -> Range {
        self.cases.as_ref().map_or(1..=1, |cases| cases.least().max(1)..=cases.most())
    }

    /// Whether two winning moves of one case may print different numbers of tokens.
    pub fn answers_vary_in_length(&self) -> bool {
        !self.won.values().all(|value| value.is_number() || value.is_var(self.variables.from))
    }

    /// The most that a size or a varied constant can lie above its lower bound.
    pub fn widest_span(&self) -> u64 {
        let all = self.sizes.iter().chain(self.varied.iter().map(|varied| &varied.values));
        all.map(|bounds| bounds.most().abs_diff(bounds.least())).max().unwrap_or(0)
    }
}

/// Evaluates a problem's bounds and templates.
pub(crate) struct CaseFormat<'a> {
    pub problem: &'a Problem,
    evaluator: Evaluator<'a>,
}

impl<'a> CaseFormat<'a> {
    pub fn new(problem: &'a Problem, meter: &'a Meter) -> Self {
        Self { problem, evaluator: Evaluator::new(&problem.rule, meter) }
    }

    pub fn meter(&self) -> &'a Meter {
        self.evaluator.meter
    }

    /// `bounds`, given the first of the constants.
    pub fn range(&mut self, bounds: &Bounds, constants: &[Vec<i64>]) -> Result<Range> {
        if bounds.varies() {
            self.load_constants(constants);
        }
        Ok(self.evaluator.int(&bounds.first)?..=self.evaluator.int(&bounds.last)?)
    }

    /// `None` if the constants break their own bounds, or leave no position.
    pub fn space(&mut self, constants: &Constants) -> Result<Option<Space>> {
        let problem = self.problem;
        for (index, (varied, numbers)) in problem.varied.iter().zip(constants).enumerate() {
            let values = self.range(&varied.values, &constants[..index])?;
            let items = varied.items.as_ref().map(|items| self.range(items, &constants[..index]));
            if !items.transpose()?.unwrap_or(1..=1).contains(&(numbers.len() as i64))
                || !numbers.iter().all(|number| values.contains(number))
                || !numbers.is_sorted_by(|a, b| a < b)
            {
                return Ok(None);
            }
        }
        let mut from = |least: i64, bounds: &Bounds| {
            self.range(bounds, constants).map(|range| least.max(*range.start())..=*range.end())
        };
        let mut counts = problem.heaps.as_ref().map_or(Ok(1..=1), |heaps| from(1, heaps))?;
        let sizes = problem.sizes.iter().map(|size| from(0, size)).collect::<Result<Vec<_>>>()?;
        if let (Some(Sorting { gap: 1, .. }), [range]) = (problem.sorting, &sizes[..]) {
            let distinct = (range.end().saturating_sub(*range.start())).saturating_add(1);
            counts = *counts.start()..=distinct.min(*counts.end());
        }
        let is_empty = sizes.iter().chain([&counts]).any(Range::is_empty);
        Ok((!is_empty).then_some(Space { counts, sizes, sorting: problem.sorting }))
    }

    fn load_constants(&mut self, constants: &[Vec<i64>]) {
        for (varied, numbers) in self.problem.varied.iter().zip(constants) {
            self.evaluator.set_value(varied.slot, varied.value(numbers));
        }
    }

    /// Makes `case` the one that the templates speak of.
    pub fn load(&mut self, case: &Case) {
        let Problem { rule, variables, .. } = self.problem;
        self.load_constants(&case.constants);
        self.evaluator
            .set(variables.count, (case.numbers.len() / rule.given().unwrap_or(1)) as i64);
        let numbers = Value::ints(Kind::Tuple, case.numbers.iter().copied());
        self.evaluator.set_value(variables.heaps, numbers);
    }

    /// The input file that holds `cases`.
    pub fn input<'c>(&mut self, cases: impl ExactSizeIterator<Item = &'c Case>) -> Result<String> {
        let header = self.problem.cases.as_ref().map(|_| format!("{}\n", cases.len()));
        let mut text = header.unwrap_or_default();
        for case in cases {
            self.load(case);
            self.write(&self.problem.case, &mut text)?;
        }
        Ok(text)
    }

    /// The answer to the loaded case, if it is lost.
    pub fn lost(&mut self) -> Result<String> {
        let mut text = String::new();
        self.write(&self.problem.lost, &mut text).map(|()| text)
    }

    /// The answer to the loaded case, if it is won. It needs a move only if it shows one.
    pub fn won(&mut self, by: Option<&Move>) -> Result<String> {
        if let Some(by) = by.filter(|_| self.problem.shows_move()) {
            self.load_move(by)?;
        }
        let mut text = String::new();
        self.write(&self.problem.won, &mut text).map(|()| text)
    }

    fn load_move(&mut self, by: &Move) -> Result<()> {
        let Problem { rule, variables, won, .. } = self.problem;
        let times = |part: usize| by.times.as_ref().map_or(1, |times| times[part]);
        let tuple = |fields: &[i64]| Value::ints(Kind::Tuple, fields.iter().copied());
        let from = by.from.fields();
        self.evaluator.set(variables.heap, by.heap as i64);
        let from_value = if rule.has_one_field() { Value::Int(from[0]) } else { tuple(from) };
        self.evaluator.set_value(variables.from, from_value);
        if won.uses(variables.take) {
            let sizes = by.to.iter().map(|part| rule.size(part.fields()));
            let left: i128 = sizes.enumerate().map(|(part, size)| size * times(part) as i128).sum();
            let take = i64::try_from(rule.size(from) - left)
                .map_err(|_| Error::fixed_limit(say::take_too_large()))?;
            self.evaluator.set(variables.take, take);
        }
        if won.uses(variables.to) {
            let mut fields = Vec::new();
            for (part, state) in by.to.iter().enumerate() {
                let bytes = times(part).saturating_mul(32 * state.fields().len() as u64);
                self.evaluator.meter.check_room(part::the_heaps_that_a_move_leaves, bytes)?;
                fields.extend(state.fields().repeat(times(part) as usize));
            }
            let is_number = rule.has_one_field() && !rule.may_split();
            let to = if is_number { Value::Int(fields[0]) } else { tuple(&fields) };
            self.evaluator.set_value(variables.to, to);
        }
        Ok(())
    }

    /// Appends the template's text, which ends in a line end.
    fn write(&mut self, template: &Template, text: &mut String) -> Result<()> {
        let start = text.len();
        for piece in &template.0 {
            match piece {
                Piece::Text(plain) => text.push_str(plain),
                Piece::Value(expr) => match self.evaluator.value(expr)? {
                    Value::Int(number) => push_numbers(text, [number].into_iter()),
                    Value::Seq(items) => {
                        let len = u64::try_from(items.len).unwrap_or(u64::MAX);
                        self.evaluator.meter.check_room(part::a_case, len.saturating_mul(8))?;
                        self.evaluator.meter.spend(20 * len)?;
                        push_numbers(text, items.iter().filter_map(|item| item.as_int()));
                    }
                },
            }
        }
        // A list that is empty still gets its line.
        let ends_in_text = matches!(template.0.last(), Some(Piece::Text(_)));
        if !(ends_in_text && text[start..].ends_with('\n')) {
            text.push('\n');
        }
        Ok(())
    }
}

fn push_numbers(text: &mut String, numbers: impl Iterator<Item = i64>) {
    for (place, number) in numbers.enumerate() {
        let _ = write!(text, "{}{number}", if place > 0 { " " } else { "" });
    }
}
