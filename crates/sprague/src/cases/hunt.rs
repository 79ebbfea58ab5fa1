//! Cases that are built to defeat the usual mistakes.

use super::balance::Maker;
use super::draw::{Scale, Style, bits};
use super::form::Solved;
use super::mistakes::{LOW_BITS, Slip};
use super::workshop::{BatchSolvers, Workshop};
use crate::budget::MILLISECOND;
use crate::error::Result;

/// The work of a hunt. Half of it is enough for a game whose mistakes are all possible.
const WORK: u64 = 250 * MILLISECOND;
const MOST_TRIES: usize = 1500;

impl Workshop<'_, '_> {
    /// A few cases that between them defeat as many of `slips` as can be, each with what it
    /// defeats. Those that defeat most come first.
    pub fn hunt(
        &mut self,
        slips: &[Slip],
        twin: &mut Option<BatchSolvers>,
    ) -> Result<Vec<(Solved, Vec<Slip>)>> {
        /// After all are defeated, so many more tries may find cases that defeat several at once.
        const EXTRA_TRIES: usize = 40;
        let meter = self.meter();
        let (end, mut last_gain) = (meter.spent() + WORK, 0);
        let mut found: Vec<(Solved, Vec<Slip>)> = Vec::new();
        for tried in 0..MOST_TRIES {
            let is_open = |slip: &&Slip| found.iter().all(|(_, slips)| !slips.contains(slip));
            let open: Vec<Slip> = slips.iter().filter(is_open).copied().collect();
            if meter.spent() > end || (open.is_empty() && tried > last_gain + EXTRA_TRIES) {
                break;
            }
            let aim = self.rng.choice(if open.is_empty() { slips } else { &open }).copied();
            let Some(aim) = aim else { break };
            let scale = self.scale_for(aim);
            let catch = if self.answerer.outline.is_direct {
                let frame = self.frame(scale)?;
                self.with_maker(&frame, |maker| {
                    let Some(solved) = maker.aimed_at(aim, scale)? else { return Ok(None) };
                    Ok(Some((maker.failing(&solved, slips, twin)?, solved)))
                })?
            } else {
                let size = if aim == Slip::Overflow { i64::MAX } else { scale.size };
                let is_won = aim >= Slip::FirstHeap || self.rng.bool();
                let solved = self.improvise(&[], Scale { size, ..scale }, is_won)?;
                Some((self.failing(&solved, slips, twin)?, solved))
            };
            let Some((failing, solved)) = catch else { continue };
            if failing.iter().any(|slip| open.contains(slip)) {
                last_gain = tried;
            }
            if found.iter().all(|(_, known)| failing.iter().any(|slip| !known.contains(slip))) {
                found.push((solved, failing));
            }
        }
        let (mut chosen, mut open) = (Vec::new(), slips.to_vec());
        while !found.is_empty() {
            let gain = |slips: &[Slip]| slips.iter().filter(|slip| open.contains(slip)).count();
            found.sort_by_key(|(_, slips)| gain(slips));
            let Some(best) = found.pop().filter(|(_, slips)| gain(slips) > 0) else { break };
            open.retain(|slip| !best.1.contains(slip));
            chosen.push(best);
        }
        Ok(chosen)
    }

    fn scale_for(&mut self, aim: Slip) -> Scale {
        let levels = bits(self.outline().span).max(1);
        /// Among more heaps than this, all winning moves can be listed only if few are distinct.
        const MANY_HEAPS: i64 = 500;
        let is_crowded = *self.outline().heaps.start() > MANY_HEAPS;
        let rng = &mut self.rng;
        let level = if rng.u8(..8) == 0 { rng.u32(1..=levels) } else { rng.u32(1..=levels.min(7)) };
        let style = match aim {
            Slip::OtherConvention if rng.bool() => Style::Fickle,
            _ if is_crowded && aim >= Slip::FirstHeap => Style::Few,
            Slip::TieBreak if rng.bool() => Style::Few,
            _ => Style::any(rng),
        };
        Scale { size: i64::MAX >> (63 - level), count: rng.i64(0..6), style }
    }
}

impl Maker<'_, '_, '_> {
    fn aimed_at(&mut self, aim: Slip, scale: Scale) -> Result<Option<Solved>> {
        let is_won = aim >= Slip::FirstHeap || self.rng.bool();
        match aim {
            Slip::NoExceptions if self.rng.bool() => self.with_exceptions(scale),
            Slip::Overflow => {
                // Cut to 32 bits, it is a position that was made to order.
                let scale = Scale { size: i64::MAX, ..scale };
                let mut numbers = self.draw(scale)?;
                let high: Vec<i64> = numbers.iter().map(|number| number & !LOW_BITS).collect();
                numbers.iter_mut().for_each(|number| *number &= LOW_BITS);
                if self.space.contains(&numbers) {
                    self.make_lost(&mut numbers, Scale { size: LOW_BITS, ..scale })?;
                }
                numbers.iter_mut().zip(high).for_each(|(number, high)| *number |= high);
                if self.space.contains(&numbers) { self.solve(numbers) } else { Ok(None) }
            }
            _ => self.make(scale, is_won).map(Some),
        }
    }

    /// A lost position of the last heaps that break the period, since they are the ones overlooked.
    pub fn with_exceptions(&mut self, scale: Scale) -> Result<Option<Solved>> {
        const MOST_LOOKS: usize = 10_000;
        let Some(period) = self.late_period()? else { return Ok(None) };
        let sizes = &self.space.sizes[0];
        let size = (period.preperiod + 4 * period.period) as i64;
        let scale = Scale { size, count: scale.count.max(64), style: Style::Uniform };
        let (mut numbers, mut placed) = (self.draw(scale)?, 0);
        let early = *sizes.start()..=(period.preperiod as i64 - 1).min(*sizes.end());
        for size in early.rev().take(MOST_LOOKS) {
            if placed < (numbers.len() - 1).max(1)
                && self.value(&[size])? != self.periodic_value(size, period)?
            {
                numbers[placed] = size;
                placed += 1;
            }
        }
        self.even_out(&mut numbers, placed, scale)?;
        self.rng.shuffle(&mut numbers);
        if placed > 0 { self.solve(numbers) } else { Ok(None) }
    }
}
