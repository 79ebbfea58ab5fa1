//! The usual wrong solutions, and whether a case tells one from a right solution.

use rustc_hash::FxHashMap;

use super::balance::Maker;
use super::form::{Outline, Solved};
use super::workshop::{BatchSolvers, Workshop};
use crate::budget::MILLISECOND;
use crate::error::Result;
use crate::law::Period;
use crate::report::{Move, Player};
use crate::rule::Rule;
use crate::solver::{BatchSolver, Prefer, SolveOptions};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    AlwaysWon,
    AlwaysLost,
    OddSum,
    EvenSum,
    XorOfSizes,
    OtherConvention,
    NoExceptions,
    Overflow,
    FirstHeap,
    OtherAmount,
    TieBreak,
    OnlyLowering,
    OtherOrder,
}

/// The bits of a size that a signed 32-bit variable can hold.
pub(super) const LOW_BITS: i64 = i32::MAX as i64;

impl Slip {
    /// Those that a solution could make in this game, whatever it has to print.
    pub fn all_for(rule: &Rule, outline: &Outline) -> Vec<Self> {
        use Slip::*;
        let applies = |slip: &Self| match slip {
            OtherConvention => rule.goal.is_none(),
            NoExceptions => rule.given() == Some(1),
            Overflow => outline.reach > LOW_BITS,
            FirstHeap => !outline.has_one_heap,
            _ => true,
        };
        let winners = [AlwaysWon, AlwaysLost, OddSum, EvenSum, XorOfSizes, OtherConvention];
        let rest =
            [NoExceptions, Overflow, FirstHeap, OtherAmount, TieBreak, OnlyLowering, OtherOrder];
        winners.into_iter().chain(rest).filter(applies).collect()
    }

    /// Its name in reports, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::AlwaysWon => ("always-won", "always says that the first player wins"),
            Self::AlwaysLost => ("always-lost", "always says that the second player wins"),
            Self::OddSum => ("odd-sum", "calls a position won if its sum is odd"),
            Self::EvenSum => ("even-sum", "calls a position won if its sum is even"),
            Self::XorOfSizes => ("xor-of-sizes", "takes the xor of the sizes, as in Nim"),
            Self::OtherConvention => ("other-convention", "mixes up normal and misère play"),
            Self::NoExceptions => ("no-exceptions", "uses the period without its early exceptions"),
            Self::Overflow => ("overflow", "keeps sizes in 32 bits"),
            Self::FirstHeap => ("first-heap", "moves in the first heap that has a winning move"),
            Self::OtherAmount => ("other-amount", "prefers the other end of the amounts"),
            Self::TieBreak => ("tie-break", "breaks a tie between moves the other way"),
            Self::OnlyLowering => ("only-lowering", "tries only moves that lower a heap's value"),
            Self::OtherOrder => ("other-order", "shows the move that takes most"),
        }
    }

    /// Whether the numbers alone tell what it answers.
    pub fn is_plain(self) -> bool {
        self <= Self::XorOfSizes
    }

    /// The plain ones that are wrong about a position, whose `numbers` may not be known.
    pub fn plainly_failing(numbers: Option<&[i64]>, is_won: bool) -> impl Iterator<Item = Self> {
        let xor = numbers.map(|numbers| numbers.iter().fold(0, |sum, number| sum ^ number));
        let verdicts = [
            (Self::AlwaysWon, Some(true)),
            (Self::AlwaysLost, Some(false)),
            (Self::OddSum, xor.map(|xor| xor % 2 == 1)),
            (Self::EvenSum, xor.map(|xor| xor % 2 == 0)),
            (Self::XorOfSizes, xor.map(|xor| xor != 0)),
        ];
        verdicts.into_iter().filter(move |it| it.1 == Some(!is_won)).map(|(slip, _)| slip)
    }
}

impl Workshop<'_, '_> {
    /// As [`Maker::failing`], in the case's own game.
    pub fn failing(
        &mut self,
        solved: &Solved,
        slips: &[Slip],
        twin: &mut Option<BatchSolvers>,
    ) -> Result<Vec<Slip>> {
        let is_plain = solved.case.numbers.is_empty() || slips.iter().all(|slip| slip.is_plain());
        match if is_plain { None } else { self.answerer.frame(&solved.case.constants)? } {
            Some(frame) => self.with_maker(&frame, |maker| maker.failing(solved, slips, twin)),
            None => {
                Ok(slips.iter().copied().filter(|slip| solved.defeats.contains(slip)).collect())
            }
        }
    }
}

impl Maker<'_, '_, '_> {
    /// Those of `slips` that are known, after a little work, to fail on `solved`. `twin` plays the
    /// game in the other convention.
    pub fn failing(
        &mut self,
        solved: &Solved,
        slips: &[Slip],
        twin: &mut Option<BatchSolvers>,
    ) -> Result<Vec<Slip>> {
        let (meter, numbers) = (self.answerer.meter, &solved.case.numbers);
        let work = 4 * MILLISECOND + 100 * numbers.len() as u64;
        let (mut failing, mut moves) = (Vec::new(), None);
        for &slip in slips {
            let options = SolveOptions { proved: false, ..self.answerer.options.clone() };
            let differs = |solver: &mut BatchSolver, numbers: &[i64]| {
                Ok((solver.solve(numbers, &options, false)?.winner == Player::First)
                    != solved.is_won)
            };
            let fails = meter.attempt(work, || match (slip, &mut *twin) {
                _ if slip.is_plain() => Ok(solved.defeats.contains(&slip)),
                _ if numbers.is_empty() => Ok(false),
                (Slip::OtherConvention, None) => Ok(false),
                (Slip::OtherConvention, Some(twin)) => {
                    twin.with(&self.frame.settings, |solver| differs(solver, numbers))
                }
                (Slip::Overflow, _) => {
                    let cut: Vec<i64> = numbers.iter().map(|number| number & LOW_BITS).collect();
                    Ok(cut != *numbers && differs(self.solver, &cut)?)
                }
                (Slip::NoExceptions, _) => self.needs_exceptions(solved),
                _ if !solved.is_won => Ok(false),
                _ => {
                    if moves.is_none() {
                        // If the work runs out here, the other mistakes do not try again.
                        moves = Some(Vec::new());
                        moves = Some(self.winning_moves(numbers, &options)?);
                    }
                    self.shows_other_move(slip, solved, moves.as_deref().unwrap_or_default())
                }
            });
            match fails {
                Err(error) if error.is_input() || error.is_limit() => meter.spend(0)?,
                fails => failing.extend((fails? == Some(true)).then_some(slip)),
            }
        }
        Ok(failing)
    }

    /// The winning moves, best first, or none if a limit is met. In normal play equal heaps
    /// cancel, so only the first and the last of many get moves: no mistake picks another.
    fn winning_moves(&mut self, numbers: &[i64], options: &SolveOptions) -> Result<Vec<Move>> {
        let rule = self.solver.rule();
        let heaps: Vec<&[i64]> = numbers.chunks(rule.given().unwrap_or(numbers.len())).collect();
        self.answerer.meter.spend(20 * heaps.len() as u64)?;
        let mut places: FxHashMap<&[i64], Vec<usize>> = FxHashMap::default();
        for (place, heap) in heaps.iter().enumerate() {
            let equals = places.entry(heap).or_default();
            if equals.len() == 3 && !rule.misere {
                equals.truncate(1);
            }
            equals.push(place);
        }
        let mut kept: Vec<usize> = places.into_values().flatten().collect();
        kept.sort_unstable();
        let core: Vec<i64> = kept.iter().flat_map(|&place| heaps[place]).copied().collect();
        let all = self.solver.solve(&core, &SolveOptions { all: true, ..options.clone() }, true)?;
        let mut moves = all.moves.filter(|_| all.limit.is_none()).unwrap_or_default();
        moves.iter_mut().for_each(|by| by.heap = kept[by.heap - 1] + 1);
        Ok(moves)
    }

    /// The game's period, if it does not hold from the start.
    pub fn late_period(&mut self) -> Result<Option<Period>> {
        let period = self.solver.law()?.and_then(|known| known.law.period());
        Ok(period.filter(|period| period.preperiod > 0 && period.saltus.is_some()))
    }

    /// The value that the period would give `size`, if it held from the start.
    pub fn periodic_value(&mut self, size: i64, period: Period) -> Result<Option<u64>> {
        let turns = period.preperiod.saturating_sub(size as u64).div_ceil(period.period);
        let value = self.value(&[size + (turns * period.period) as i64])?;
        Ok(value.map(|value| value.wrapping_sub(turns * period.saltus.unwrap_or(0))))
    }

    fn needs_exceptions(&mut self, solved: &Solved) -> Result<bool> {
        let Some(period) = self.late_period()? else { return Ok(false) };
        let (mut sum, mut has_large) = (0, false);
        for &size in &solved.case.numbers {
            let Some(value) = self.periodic_value(size, period)? else { return Ok(false) };
            (sum, has_large) = (sum ^ value, has_large || value > 1);
        }
        Ok((sum != u64::from(self.solver.rule().misere && !has_large)) != solved.is_won)
    }

    /// `moves` are all the winning moves, best first.
    fn shows_other_move(&mut self, slip: Slip, solved: &Solved, moves: &[Move]) -> Result<bool> {
        let rule = self.solver.rule();
        let amount = |by: &Move| {
            let left: i128 = by.to.iter().map(|part| rule.size(part.fields())).sum();
            rule.size(by.from.fields()) - left
        };
        let Some(best) = moves.first() else { return Ok(false) };
        let choices = match slip {
            Slip::FirstHeap => vec![moves.iter().min_by_key(|by| by.heap)],
            Slip::OtherAmount if self.answerer.options.prefer == Prefer::Smallest => {
                vec![moves.iter().min_by_key(|by| -amount(by))]
            }
            Slip::OtherAmount => vec![moves.iter().min_by_key(|by| amount(by))],
            Slip::TieBreak => {
                // It must fail whether it takes the first heap of a tie, the last or the least.
                let mut tied = moves.iter().filter(|by| amount(by) == amount(best));
                let by_size = tied.clone().min_by_key(|by| rule.size(by.from.fields()));
                let first = tied.clone().min_by_key(|by| by.heap);
                match self.answerer.options.prefer {
                    Prefer::Smallest => vec![tied.next_back()],
                    _ if self.answerer.outline.has_one_heap => vec![tied.next_back()],
                    _ => vec![first, by_size],
                }
            }
            Slip::OtherOrder => vec![Some(best)],
            _ => vec![self.first_lowering(moves)?],
        };
        for choice in choices {
            let Some(by) = choice else { return Ok(false) };
            if self.answerer.answer_with(&solved.case, by)? == solved.answer {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn first_lowering<'m>(&mut self, moves: &'m [Move]) -> Result<Option<&'m Move>> {
        for by in moves.iter().filter(|by| by.times.is_none()) {
            let mut left = Some(0);
            for part in &by.to {
                left = left.zip(self.solver.value(part.fields())?).map(|(sum, value)| sum ^ value);
            }
            match (left, self.solver.value(by.from.fields())?) {
                (Some(left), Some(before)) if left < before => return Ok(Some(by)),
                (Some(_), Some(_)) => {}
                _ => break,
            }
        }
        Ok(None)
    }
}
