//! Makes a failure as small as it can: fewest cases, then fewest heaps, then smallest sizes.
//!
//! A change to one heap nearly always turns a lost position into a won one, and the failure may go
//! with it. So each change is also tried with another heap set to keep the position lost.

use std::collections::BTreeSet;

use super::draw::{Scale, Style, bits};
use super::form::{Frame, Part, Solved, no_position};
use super::small::{landmarks, smallest};
use super::trials::{Failure, Trials};
use crate::budget::MILLISECOND;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Case;
use crate::message::say;

/// Shrinking ends after so many runs, or after so many that each took the whole time-out.
const MOST_RUNS: u64 = 3000;
const MOST_TIMEOUTS: u32 = 12;

/// The lesser is the smaller case.
type Weight = (usize, i128, Vec<i64>, Vec<(usize, Vec<i64>)>, Vec<i64>);

/// Numbers that are not `direct` follow from the constants.
fn weight(Case { constants, numbers }: &Case, direct: bool) -> Weight {
    let all = || constants.iter().flatten().map(|number| number.saturating_abs()).collect();
    let numbers: &Vec<i64> = if direct { numbers } else { &all() };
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
    /// Whether the problem promises an order of the numbers.
    is_sorted: bool,
}

impl<'s, 't, 'w, 'a> Shrinker<'s, 't, 'w, 'a> {
    pub fn new(trials: &'s mut Trials<'t, 'w, 'a>, best: Failure) -> Self {
        Self { last_run: trials.runs + MOST_RUNS, trials, best, focus: 0, is_sorted: false }
    }

    pub fn run(&mut self) -> Result<()> {
        /// Earlier cases that a failure needs are made smaller too, if there are few.
        const MOST_CASES: usize = 3;
        loop {
            let before = self.best.input.clone();
            self.drop_cases()?;
            for focus in (0..self.best.cases.len()).rev().take(MOST_CASES) {
                self.focus = focus.min(self.best.cases.len() - 1);
                if self.trials.workshop.outline().is_direct {
                    if self.case().numbers.is_empty() {
                        continue;
                    }
                    self.is_sorted = self.choice()?.space.sorting.is_some();
                    self.drop_heaps()?;
                    self.try_others()?;
                    self.lower_sizes()?;
                } else {
                    self.try_drawn()?;
                    self.drop_turns()?;
                    self.lower_all()?;
                }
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

    fn choice(&mut self) -> Result<Frame> {
        let constants = &self.best.cases[self.focus].case.constants;
        let frame = self.trials.workshop.answerer.frame(constants)?;
        frame.ok_or_else(|| no_position("the constants leave none"))
    }

    fn fails_on(&mut self, cases: Vec<Solved>) -> Result<bool> {
        let failure = if self.is_over() { None } else { self.trials.run(cases)? };
        let Some(failure) = failure else { return Ok(false) };
        (self.focus, self.best) = (self.focus.min(failure.cases.len() - 1), failure);
        Ok(true)
    }

    /// Whether `case` is a smaller failure, which is then kept.
    fn improves(&mut self, case: Case) -> Result<bool> {
        let direct = self.trials.workshop.answerer.outline.is_direct;
        if self.is_over() || weight(&case, direct) >= weight(self.case(), direct) {
            return Ok(false);
        }
        // A file's case may have changed, to keep its promises.
        let solved = passing_over_limits(self.trials.workshop.solve(case))?.flatten();
        let is_less = |it: &Solved| weight(&it.case, direct) < weight(self.case(), direct);
        let Some(solved) = solved.filter(is_less) else { return Ok(false) };
        let mut cases = self.best.cases.clone();
        cases[self.focus] = solved;
        self.trials.workshop.align(&mut cases, self.focus)?;
        self.fails_on(cases)
    }

    fn improves_by(&mut self, mut numbers: Vec<i64>) -> Result<bool> {
        if self.is_sorted {
            self.choice()?.space.arrange(&mut numbers);
        }
        self.improves(Case { constants: self.case().constants.clone(), numbers })
    }

    /// Tries `numbers`, and then with a heap other than the one at `kept` set to keep them lost.
    fn improves_near(&mut self, numbers: Vec<i64>, kept: Option<usize>) -> Result<bool> {
        if self.improves_by(numbers.clone())? {
            return Ok(true);
        }
        let choice = self.choice()?;
        if self.best.cases[self.focus].is_won || !choice.space.contains(&numbers) || self.is_over()
        {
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
            cases.drain(stretch.start.min(cases.len())..stretch.end.min(cases.len()));
            self.fails_on(cases)
        })
    }

    fn drop_heaps(&mut self) -> Result<()> {
        let space = self.choice()?.space;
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
        let (space, outline) = (&choice.space, self.trials.workshop.outline());
        let sorted = outline.is_sum && !outline.shows_move;
        let (len, levels) = (self.case().numbers.len(), bits(outline.span));
        let counts = space.counts.clone().map(|count| count as usize).take(3);
        for (extra, count) in counts.take_while(|count| count * space.width() <= len).enumerate() {
            let mut others = smallest(space, count, (SMALLEST / count).max(4), sorted).0;
            if count * space.width() < len {
                let drawn = self.trials.workshop.with_maker(&choice, |maker| {
                    let mut scale = Scale { size: 8, count: extra as i64, style: Style::Uniform };
                    for mark in landmarks(outline.reach) {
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
            if extra == 0 {
                let walk = self.trials.workshop.with_maker(&choice, |maker| maker.convergents());
                others.extend(passing_over_limits(walk)?.into_iter().flatten());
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
        let space = self.choice()?.space;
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

    /// Looks among drawn cases of rising size, where the least ones cannot be listed.
    fn try_drawn(&mut self) -> Result<()> {
        const DRAWN: i64 = 72;
        const WORK: u64 = 1000 * MILLISECOND;
        let meter = self.trials.workshop.meter();
        let (end, mut drawn) = (meter.spent() + WORK, Vec::new());
        for index in (0..DRAWN).take_while(|_| meter.spent() < end) {
            let scale =
                Scale { size: 1 + index / 6, count: index % 3 + index / 36, style: Style::Uniform };
            let solved = self.trials.workshop.improvise(&[], scale, index % 2 == 0);
            drawn.extend(passing_over_limits(solved)?.map(|solved| solved.case));
        }
        drawn.sort_by_cached_key(|case| weight(case, false));
        for case in drawn {
            if self.improves(case)? {
                break;
            }
        }
        Ok(())
    }

    fn parts(&mut self) -> Result<Vec<Part>> {
        self.trials.workshop.answerer.parts(&self.best.cases[self.focus].case)
    }

    /// Drops turns of inner loops, and words of lists.
    fn drop_turns(&mut self) -> Result<()> {
        const MOST_LOOPS: usize = 4;
        let counters = BTreeSet::from_iter(self.parts()?.iter().filter_map(|it| Some(it.turn?.0)));
        for counter in counters.into_iter().rev().take(MOST_LOOPS) {
            let turns = |parts: &[Part]| {
                let own =
                    parts.iter().filter_map(|part| part.turn).filter(|turn| turn.0 == counter);
                Vec::from_iter(BTreeSet::from_iter(own))
            };
            let mut parts = self.parts()?;
            drop_stretches(turns(&parts).len(), 0, |stretch| {
                let (all, mut case) = (turns(&parts), self.case().clone());
                let Some(gone) = all.get(stretch) else { return Ok(false) };
                let mut lines = parts.iter().map(|part| part.turn);
                case.constants[counter][0] -= gone.len() as i64;
                case.constants.retain(|_| {
                    lines.next().flatten().is_none_or(|it| gone.binary_search(&it).is_err())
                });
                let is_kept = self.improves(case)?;
                if is_kept {
                    parts = self.parts()?;
                }
                Ok(is_kept)
            })?;
        }
        Ok(())
    }

    /// Lowers all numbers at once, but for those that count others.
    fn lower_all(&mut self) -> Result<()> {
        for shift in [63, 32, 16, 8, 4, 2, 1] {
            loop {
                let (parts, mut case) = (self.parts()?, self.case().clone());
                for (line, part) in
                    case.constants.iter_mut().zip(&parts).filter(|it| !it.1.is_count)
                {
                    for (place, number) in line.iter_mut().enumerate() {
                        let above = i128::from(*number) - i128::from(part.floor(place));
                        *number = part.floor(place) + (above / (1 << shift)) as i64;
                    }
                }
                if !self.improves(case)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn lower_constants(&mut self) -> Result<()> {
        const MOST_PARTS: usize = 32;
        let (mut parts, mut described) = (self.parts()?, self.best.input.clone());
        for index in 0..MOST_PARTS {
            if described != self.best.input {
                (parts, described) = (self.parts()?, self.best.input.clone());
            }
            if let Some(part) = parts.get(index).filter(|part| !part.is_main) {
                self.lower_part(index, part)?;
            }
        }
        Ok(())
    }

    fn lower_part(&mut self, index: usize, part: &Part) -> Result<()> {
        const MOST_NUMBERS: usize = 12;
        let line = |this: &Self| this.case().constants.get(index).cloned().unwrap_or_default();
        let (entries, width) = (line(self).len() / part.width, part.width);
        drop_stretches(entries, part.fewest.unwrap_or(entries), |stretch| {
            let mut case = self.case().clone();
            if stretch.end * width > line(self).len() {
                return Ok(false);
            }
            if let Some(counter) = part.counter {
                case.constants[counter][0] -= stretch.len() as i64;
            }
            case.constants[index].drain(stretch.start * width..stretch.end * width);
            self.improves(case)
        })?;
        for place in 0..line(self).len().min(MOST_NUMBERS) {
            let Some(&number) = line(self).get(place) else { break };
            // A negative number rises.
            let sign = if number < part.floor(place) { -1 } else { 1 };
            lower_number(
                number.saturating_mul(sign),
                part.floor(place).saturating_mul(sign),
                |value| {
                    let (mut case, value) = (self.case().clone(), value * sign);
                    let Some(number) =
                        case.constants.get_mut(index).and_then(|it| it.get_mut(place))
                    else {
                        return Ok(false);
                    };
                    let old = std::mem::replace(number, value);
                    // A failure often lies at a heap near the constant, or near a multiple of it.
                    let follow = |scaled: bool| {
                        let times = |n: i64| if scaled && old > 0 { n / old } else { 1 };
                        let moved = |&n: &i64| {
                            n.saturating_sub(times(n).saturating_mul(old.saturating_sub(value)))
                        };
                        Case { numbers: case.numbers.iter().map(moved).collect(), ..case.clone() }
                    };
                    let is_direct = self.trials.workshop.answerer.outline.is_direct;
                    Ok((is_direct
                        && (self.improves(follow(true))? || self.improves(follow(false))?))
                        || self.improves(case.clone())?)
                },
            )?;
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
