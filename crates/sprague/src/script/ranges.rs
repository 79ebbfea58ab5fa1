//! The nim-sum of a whole range of heaps, from a law.

use crate::budget::Meter;
use crate::law::Known;
use crate::measure::Measure;
use crate::values::is_value;

pub(crate) enum RangeLaw {
    /// Each heap's value is its size.
    Nim,
    /// The nim-sums of the first heaps. They repeat after twice the period of the values.
    Periodic { sums: Vec<u64>, preperiod: usize },
}

impl RangeLaw {
    pub fn of(known: &Known, meter: &Meter) -> Option<Self> {
        const LONGEST: u64 = 1 << 20;
        let period = known.law.period().filter(|_| known.law.measure() == Measure::Grundy)?;
        let value =
            |size: u64| known.law.value(&[size as i64], meter).ok().filter(|&it| is_value(it));
        match (period.preperiod, period.period, period.saltus?) {
            (0, 1, 1) => (value(0)? == 0).then_some(Self::Nim),
            (preperiod @ ..LONGEST, period @ ..LONGEST, 0) => {
                let mut sum = 0;
                let sums = (0..preperiod + 2 * period).map(|size| {
                    sum ^= value(size)?;
                    Some(sum)
                });
                Some(Self::Periodic {
                    sums: sums.collect::<Option<_>>()?,
                    preperiod: preperiod as usize,
                })
            }
            _ => None,
        }
    }

    /// The nim-sum of the heaps `0..last`.
    pub fn xor_up_to(&self, last: i64) -> u64 {
        let Ok(last) = u64::try_from(last) else { return 0 };
        match self {
            Self::Nim => [last, 1, last + 1, 0][last as usize % 4],
            Self::Periodic { sums, preperiod } => {
                let (start, period) = (*preperiod as u64, (sums.len() - preperiod) as u64);
                sums[if last < start { last } else { start + (last - start) % period } as usize]
            }
        }
    }
}
