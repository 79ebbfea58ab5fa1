//! Positions beside the line between won and lost, where a rule that is nearly right goes wrong.

use super::balance::Maker;
use super::draw::{Scale, Style};
use super::form::Solved;
use super::small::smallest;
use super::stress::is_partial;
use super::workshop::Workshop;
use crate::budget::MILLISECOND;
use crate::error::Result;

/// Whether some numbers are won. `None` if they are no position within the bounds.
type Oracle<'o> = &'o mut dyn FnMut(&[i64]) -> Result<Option<bool>>;

/// A lost position and a won one, with as many numbers.
type Pair = [Vec<i64>; 2];

/// Positions with more numbers than this have no line that a formula could follow.
const MOST_NUMBERS: usize = 8;
/// Of the convergents, those that a rounded constant is most likely to miss.
const LAST: usize = 4;

impl Workshop<'_, '_> {
    /// Up to `most` large cases of few numbers beside the line, the hardest first.
    pub fn borders(&mut self, most: usize) -> Result<Vec<Solved>> {
        const WORK: u64 = 300 * MILLISECOND;
        const MOST_WALKS: usize = 12;
        let (meter, mut found) = (self.meter(), Vec::<Solved>::new());
        let end = meter.spent() + WORK;
        for walk in 0..MOST_WALKS {
            if found.len() >= most || meter.spent() > end {
                break;
            }
            let style = if walk % 2 == 0 { Style::Uniform } else { Style::Spread };
            let scale = Scale { size: i64::MAX, count: 0, style };
            let mut beside_the_line = || {
                if !self.answerer.outline.is_direct {
                    return self.tapes_beside_the_line(scale, walk == 0);
                }
                let frame = self.frame(scale)?;
                self.with_maker(&frame, |maker| maker.beside_the_line(scale, walk == 0))
            };
            let mut cases = meter.attempt(4 * WORK, &mut beside_the_line);
            // The first walk may have spent its work on the search for a law, which is kept.
            if walk == 0 && matches!(cases, Ok(None)) {
                cases = meter.attempt(4 * WORK, beside_the_line);
            }
            match cases {
                Err(error) if is_partial(&error) => break,
                cases => found.extend(cases?.into_iter().flatten()),
            }
        }
        found.truncate(most);
        Ok(found)
    }

    /// The same for all the numbers of a case, where they are not simply its heaps.
    fn tapes_beside_the_line(&mut self, scale: Scale, with_walk: bool) -> Result<Vec<Solved>> {
        let mut found = Vec::new();
        let tiny = Scale { size: 3, count: 0, style: Style::High };
        for (scale, walks) in [(tiny, true), (scale, false)].into_iter().skip((!with_walk).into()) {
            let lost = self.improvise(&[], scale, false)?;
            let (head, shape) = lost.case.constants.split_at(lost.head);
            if lost.is_won || lost.positions > 1 || shape.concat().len() > MOST_NUMBERS {
                continue;
            }
            let won = self.improvise(head, scale, true)?;
            let other = &won.case.constants[won.head..];
            if !won.is_won || !other.iter().map(Vec::len).eq(shape.iter().map(Vec::len)) {
                continue;
            }
            let mut solve = |mut numbers: &[i64]| {
                let lines = shape.iter().filter_map(|line| numbers.split_off(..line.len()));
                let tape = Vec::from_iter(head.iter().cloned().chain(lines.map(<[i64]>::to_vec)));
                Ok(self.solve_tape(tape.clone())?.filter(|solved| solved.case.constants == tape))
            };
            let pair = [shape.concat(), other.concat()];
            let is_won = &mut |numbers: &[i64]| solve(numbers).map(|it| it.map(|it| it.is_won));
            let tapes =
                if walks { convergents(pair, is_won)? } else { bisect(pair, is_won)?.into() };
            for numbers in tapes.iter().rev().take(LAST) {
                found.extend(solve(numbers)?);
            }
        }
        Ok(found)
    }
}

impl Maker<'_, '_, '_> {
    fn beside_the_line(&mut self, scale: Scale, with_walk: bool) -> Result<Vec<Solved>> {
        if !self.has_few_numbers() {
            return Ok(Vec::new());
        }
        let mut positions = if with_walk { self.convergents()? } else { Vec::new() };
        positions.reverse();
        positions.truncate(LAST);
        let (lost, won) = (self.make(scale, false)?, self.make(scale, true)?);
        if !lost.is_won && won.is_won && lost.case.numbers.len() == won.case.numbers.len() {
            let pair = [lost.case.numbers, won.case.numbers];
            positions.extend(bisect(pair, &mut |numbers| self.is_won(numbers))?);
        }
        positions.into_iter().filter_map(|numbers| self.solve(numbers).transpose()).collect()
    }

    /// The walk from the least lost and the least won position that have no zero.
    pub fn convergents(&mut self) -> Result<Vec<Vec<i64>>> {
        const MOST_LOOKS: usize = 40;
        if !self.has_few_numbers() {
            return Ok(Vec::new());
        }
        let (count, mut pair) = (*self.space.counts.start() as usize, [None, None]);
        for numbers in smallest(self.space, count, MOST_LOOKS, false).0 {
            if let (false, Some(side)) = (numbers.contains(&0), self.is_won(&numbers)?) {
                pair[usize::from(side)].get_or_insert(numbers);
            }
            if let [Some(lost), Some(won)] = &pair {
                let pair = [lost.clone(), won.clone()];
                return convergents(pair, &mut |numbers| self.is_won(numbers));
            }
        }
        Ok(Vec::new())
    }

    fn has_few_numbers(&self) -> bool {
        (*self.space.counts.start() as usize).saturating_mul(self.space.width()) <= MOST_NUMBERS
    }

    fn is_won(&mut self, numbers: &[i64]) -> Result<Option<bool>> {
        if !self.space.contains(numbers) {
            return Ok(None);
        }
        Ok(self.solve(numbers.to_vec())?.map(|solved| solved.is_won))
    }
}

/// Brings the two together, until they differ by 1 in one number or no position lies between.
fn bisect(mut pair: Pair, is_won: Oracle) -> Result<Pair> {
    loop {
        let [lost, won] = &pair;
        let mut middle: Vec<i64> = lost.iter().zip(won).map(|(a, b)| a.midpoint(*b)).collect();
        if lost.iter().zip(won).all(|(a, b)| a.abs_diff(*b) <= 1) {
            let Some(place) = (0..lost.len()).find(|&at| lost[at] != won[at]) else { break };
            middle.clone_from(lost);
            middle[place] = won[place];
        }
        if pair.contains(&middle) {
            break;
        }
        let Some(side) = is_won(&middle)? else { break };
        pair[usize::from(side)] = middle;
    }
    Ok(pair)
}

/// Walks out along the line from two small positions: their sum replaces the one with its winner.
///
/// This is the descent of the Stern–Brocot tree. Where the line is a ratio, the positions at which
/// the walk turns are its best approximations, and so the first to defeat a rounded constant.
/// It gives those, in rising order, or none if it does not reach the bounds.
fn convergents(mut pair: Pair, is_won: Oracle) -> Result<Vec<Vec<i64>>> {
    /// So many steps to one side mean that the line runs through the other position.
    const LONGEST_RUN: usize = 24;
    let (mut turns, mut run, mut last) = (Vec::new(), 0, None);
    while run < LONGEST_RUN {
        let sum: Option<Vec<i64>> =
            pair[0].iter().zip(&pair[1]).map(|(a, b)| a.checked_add(*b)).collect();
        let Some(sum) = sum else { return Ok(turns) };
        let Some(side) = is_won(&sum)? else { return Ok(turns) };
        run += 1;
        if last.replace(side) == Some(side) {
            turns.pop();
        } else {
            run = 0;
        }
        turns.push(sum.clone());
        pair[usize::from(side)] = sum;
    }
    Ok(Vec::new())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether `y / x` is above the golden ratio.
    fn is_above(numbers: &[i64]) -> Result<Option<bool>> {
        let [x, y] = [numbers[0], numbers[1]].map(i128::from);
        Ok((y < 1 << 31).then_some(y * y > x * y + x * x))
    }

    #[test]
    fn bisection_ends_at_neighbours_on_either_side() {
        let pair = bisect([vec![900_000_001, 999_999_937], vec![5, 70_001]], &mut is_above);
        let [lost, won] = pair.unwrap();
        assert_eq!(lost[0].abs_diff(won[0]) + lost[1].abs_diff(won[1]), 1);
        assert_eq!([is_above(&lost).unwrap(), is_above(&won).unwrap()], [Some(false), Some(true)]);
    }

    #[test]
    fn the_walk_finds_the_best_approximations() {
        let walk = convergents([vec![1, 1], vec![1, 2]], &mut is_above).unwrap();
        assert!(walk.contains(&vec![17_711, 28_657]));
        assert_eq!(walk.last().unwrap(), &[1_134_903_170, 1_836_311_903]);
        let nim = &mut |heaps: &[i64]| Ok(Some(heaps[0] != heaps[1]));
        assert!(convergents([vec![1, 1], vec![1, 2]], nim).unwrap().is_empty());
    }
}
