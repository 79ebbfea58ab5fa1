//! Makes a failure as small as it can: fewest cases, then fewest heaps, then smallest sizes.
//!
//! A change to one heap nearly always turns a lost position into a won one, and the failure may go
//! with it. So each change is also tried with another heap set to keep the position lost.

use super::draw::{Scale, Style, bits};
use super::small::{landmarks, smallest};
use super::trials::{Failure, Trials};
use super::workshop::Solved;
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Case, Constants, Space};
use crate::message::say;

/// Shrinking ends after so many runs, or after so many that each took the whole time-out.
const MOST_RUNS: u64 = 3000;
const MOST_TIMEOUTS: u32 = 12;

/// The lesser is the smaller case.
type Weight = (usize, i128, Vec<i64>, Vec<(usize, Vec<i64>)>, Vec<i64>);

fn weight(Case { constants, numbers }: &Case) -> Weight {
    let mut falling = numbers.clone();
    falling.sort_unstable_by(|a, b| b.cmp(a));
    let constants = constants.iter().map(|items| (items.len(), items.clone())).collect();
    (
        numbers.len(),
        numbers.iter().copied().map(i128::from).sum(),
        falling,
        constants,
        numbers.clone(),
    )
}

pub(super) struct Shrinker<'s, 't, 'w, 'a> {
    trials: &'s mut Trials<'t, 'w, 'a>,
    pub best: Failure,
    /// The index of the case that is being made smaller.
    focus: usize,
    last_run: u64,
}

impl<'s, 't, 'w, 'a> Shrinker<'s, 't, 'w, 'a> {
    pub fn new(trials: &'s mut Trials<'t, 'w, 'a>, best: Failure) -> Self {
        Self { last_run: trials.runs + MOST_RUNS, trials, best, focus: 0 }
    }

    pub fn run(&mut self) -> Result<()> {
        /// Earlier cases that a failure needs are made smaller too, if there are few.
        const MOST_CASES: usize = 3;
        loop {
            let before = self.best.input.clone();
            self.drop_cases()?;
            for focus in (0..self.best.cases.len()).rev().take(MOST_CASES) {
                self.focus = focus;
                self.drop_heaps()?;
                self.try_others()?;
                self.lower_sizes()?;
                self.lower_constants()?;
            }
            if self.is_over() {
                let cause = say::shrinking_stopped();
                return Err(Error::fixed_limit(cause));
            }
            if self.best.input == before {
                return Ok(());
            }
        }
    }

    fn is_over(&self) -> bool {
        self.trials.runs >= self.last_run || self.trials.timeouts >= MOST_TIMEOUTS
    }

    fn case(&self) -> &Case {
        &self.best.cases[self.focus].case
    }

    fn choice(&mut self) -> Result<(Constants, Space)> {
        let constants = self.case().constants.clone();
        match self.trials.workshop.answerer.case_format.space(&constants)? {
            Some(space) => Ok((constants, space)),
            None => Err(super::workshop::no_position("the constants leave none")),
        }
    }

    fn fails_on(&mut self, cases: Vec<Solved>) -> Result<bool> {
        let failure = if self.is_over() { None } else { self.trials.run(cases)? };
        Ok(failure.map(|failure| self.best = failure).is_some())
    }

    /// Whether `case` is a smaller failure, which is then kept.
    fn improves(&mut self, case: Case) -> Result<bool> {
        if self.is_over() || weight(&case) >= weight(self.case()) {
            return Ok(false);
        }
        let Some(solved) = passing_over_limits(self.trials.workshop.solve(case))?.flatten() else {
            return Ok(false);
        };
        let mut cases = self.best.cases.clone();
        cases[self.focus] = solved;
        self.fails_on(cases)
    }

    fn improves_by(&mut self, mut numbers: Vec<i64>) -> Result<bool> {
        if self.trials.workshop.problem().sorting.is_some() {
            self.choice()?.1.arrange(&mut numbers);
        }
        self.improves(Case { constants: self.case().constants.clone(), numbers })
    }

    /// Tries `numbers`, and then with a heap other than the one at `kept` set to keep them lost.
    fn improves_near(&mut self, numbers: Vec<i64>, kept: Option<usize>) -> Result<bool> {
        if self.improves_by(numbers.clone())? {
            return Ok(true);
        }
        let choice = self.choice()?;
        if self.best.cases[self.focus].is_won || !choice.1.contains(&numbers) || self.is_over() {
            return Ok(false);
        }
        let workshop = &mut self.trials.workshop;
        let lost = workshop.with_maker(&choice, |maker| maker.least_lost(numbers, kept));
        passing_over_limits(lost)?.flatten().map_or(Ok(false), |lost| self.improves_by(lost))
    }

    fn drop_cases(&mut self) -> Result<()> {
        let culprit = self.best.culprit();
        if self.best.cases.len() == 1 || self.fails_on(vec![self.best.cases[culprit].clone()])? {
            return Ok(());
        }
        self.fails_on(self.best.cases[..=culprit].to_vec())?;
        drop_stretches(self.best.cases.len(), 1, |stretch| {
            let mut cases = self.best.cases.clone();
            cases.drain(stretch);
            self.fails_on(cases)
        })
    }

    fn drop_heaps(&mut self) -> Result<()> {
        let space = self.choice()?.1;
        let (width, least) = (space.width(), *space.counts.start() as usize);
        drop_stretches(self.case().numbers.len() / width, least, |stretch| {
            let mut numbers = self.case().numbers.clone();
            numbers.drain(stretch.start * width..stretch.end * width);
            self.improves_near(numbers, None)
        })?;
        // Two heaps may cancel, and so only go together.
        let count = self.case().numbers.len() / width;
        for (a, b) in
            (0..if count <= 12 { count } else { 0 }).flat_map(|b| (0..b).map(move |a| (a, b)))
        {
            let heaps = self.case().numbers.chunks(width).enumerate();
            let others = heaps.filter(|(index, _)| *index != a && *index != b);
            if self.improves_by(others.flat_map(|(_, heap)| heap.to_vec()).collect())? {
                break;
            }
        }
        Ok(())
    }

    /// Looks among positions that owe nothing to the failure at hand, with fewer heaps or as many.
    fn try_others(&mut self) -> Result<()> {
        const SMALLEST: usize = 300;
        const DRAWN: u32 = 32;
        let choice = self.choice()?;
        let (space, problem) = (&choice.1, self.trials.workshop.problem());
        let sorted = problem.rule.given().is_some() && !problem.shows_move();
        let (len, levels) = (self.case().numbers.len(), bits(problem.widest_span()));
        let counts = space.counts.clone().map(|count| count as usize).take(3);
        for (extra, count) in counts.take_while(|count| count * space.width() <= len).enumerate() {
            let mut others = smallest(space, count, (SMALLEST / count).max(4), sorted).0;
            if count * space.width() < len {
                let drawn = self.trials.workshop.with_maker(&choice, |maker| {
                    let mut scale = Scale { size: 8, count: extra as i64, style: Style::Uniform };
                    for mark in landmarks(problem.reach().unwrap_or(0)) {
                        others.push(maker.around(mark, scale)?);
                    }
                    for index in 0..DRAWN {
                        scale.size = i64::MAX >> (63 - (levels * (index + 1)).div_ceil(DRAWN));
                        others.push(maker.make(scale, index % 2 == 0)?.case.numbers);
                    }
                    Ok(())
                });
                passing_over_limits(drawn)?;
            }
            for numbers in others {
                if self.improves_by(numbers)? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn lower_sizes(&mut self) -> Result<()> {
        /// Beyond so many numbers, they are only lowered in bulk.
        const MOST_NUMBERS: usize = 24;
        let space = self.choice()?.1;
        let low = |place: usize| *space.range_at(place).start();
        let mut sorted: Vec<&[i64]> = self.case().numbers.chunks(space.width()).collect();
        sorted.sort_unstable();
        self.improves_by(sorted.concat())?;
        for shift in [63, 32, 16, 8, 4, 2, 1] {
            let shifted = |(place, number)| low(place) + ((number - low(place)) >> shift);
            let lower =
                |case: &Case| case.numbers.iter().copied().enumerate().map(shifted).collect();
            while self.improves_near(lower(self.case()), None)? {}
        }
        let len = self.case().numbers.len();
        for place in (0..if len <= MOST_NUMBERS { len } else { 0 }).rev() {
            lower_number(self.case().numbers[place], low(place), |size| {
                let mut numbers = self.case().numbers.clone();
                let old = std::mem::replace(&mut numbers[place], size);
                let with_equals = numbers.iter().map(|&each| if each == old { size } else { each });
                Ok(self.improves_by(with_equals.collect())?
                    || self.improves_near(numbers, Some(place / space.width()))?)
            })?;
        }
        Ok(())
    }

    fn lower_constants(&mut self) -> Result<()> {
        for (index, varied) in self.trials.workshop.problem().varied.iter().enumerate() {
            let least = varied.items.as_ref().map_or(1, |items| items.least() as usize);
            drop_stretches(self.case().constants[index].len(), least, |stretch| {
                let mut case = self.case().clone();
                case.constants[index].drain(stretch);
                self.improves(case)
            })?;
            for item in 0..self.case().constants[index].len().min(8) {
                lower_number(self.case().constants[index][item], varied.values.least(), |value| {
                    let mut case = self.case().clone();
                    let old = std::mem::replace(&mut case.constants[index][item], value);
                    // A failure often lies at a heap near the constant, or near a multiple of it.
                    let follow = |scaled: bool| {
                        let times = |n: i64| if scaled && old > 0 { n / old } else { 1 };
                        let moved =
                            |&n: &i64| n.saturating_sub(times(n).saturating_mul(old - value));
                        Case { numbers: case.numbers.iter().map(moved).collect(), ..case.clone() }
                    };
                    Ok(self.improves(follow(true))?
                        || self.improves(follow(false))?
                        || self.improves(case.clone())?)
                })?;
            }
        }
        Ok(())
    }
}

/// A smaller case may be one that the engine cannot answer. That ends nothing but its try.
fn passing_over_limits<T>(result: Result<T>) -> Result<Option<T>> {
    use ErrorKind::{FixedLimit, MemoryLimit, Unproved};
    match result {
        Err(error) if matches!(error.kind(), FixedLimit | MemoryLimit | Unproved) => Ok(None),
        other => other.map(Some),
    }
}

/// Offers ever shorter stretches of `len` items to `remove`, while `least` would be left.
fn drop_stretches(
    mut len: usize,
    least: usize,
    mut remove: impl FnMut(std::ops::Range<usize>) -> Result<bool>,
) -> Result<()> {
    /// Where a failure needs very many items, so many refusals of one length are enough.
    const PATIENCE: usize = 12;
    let mut stretch = len.next_power_of_two() / 2;
    while stretch > 0 {
        let (mut end, mut refusals) = (len, 0);
        while end >= stretch && len >= least + stretch && refusals < PATIENCE {
            match remove(end - stretch..end)? {
                true => len -= stretch,
                false => refusals += 1,
            }
            end -= stretch;
        }
        stretch /= 2;
    }
    Ok(())
}

/// Offers numbers from `low` to below `number` to `accept`, and goes on below each that it takes.
/// A failure seldom holds for all numbers from some point on, so a few are tried at each place.
fn lower_number(
    mut number: i64,
    low: i64,
    mut accept: impl FnMut(i64) -> Result<bool>,
) -> Result<()> {
    const NEAR: i64 = 4;
    const LAST_STRETCH: i64 = 24;
    let mut first_of = |numbers: &mut dyn Iterator<Item = i64>, number: &mut i64| {
        let end = *number;
        for each in numbers.filter(|each| (low..end).contains(each)) {
            if accept(each)? {
                *number = each;
                return Ok(true);
            }
        }
        Ok::<_, crate::Error>(false)
    };
    let near = |start: i64| start..start.saturating_add(NEAR);
    first_of(&mut near(low).chain(landmarks(number)), &mut number)?;
    let mut floor = low;
    while number.abs_diff(floor) > LAST_STRETCH as u64 {
        // A step by a power of two keeps the low bits, which many laws go by.
        let middle = number - (1 << (bits(number.abs_diff(floor)) - 2));
        if !first_of(&mut near(middle), &mut number)? {
            floor = middle;
        }
    }
    while first_of(&mut (number.saturating_sub(LAST_STRETCH)..number), &mut number)? {}
    Ok(())
}
