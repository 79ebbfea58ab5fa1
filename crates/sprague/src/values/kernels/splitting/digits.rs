//! The moves of a finite octal game, listed by the amount taken.

use crate::shape::{Breaking, Spans};

/// Take `amount`, and leave the rest in two heaps.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub amount: usize,
    unequal: bool,
}

impl Split {
    /// What is left of heap `n`, and the largest that the smaller part may be.
    pub fn parts(self, n: usize) -> (usize, usize) {
        let total = n.saturating_sub(self.amount);
        (total, total.saturating_sub(self.unequal.into()) / 2)
    }
}

pub(super) struct Digits {
    /// The heaps that may be taken whole.
    pub whole: Vec<usize>,
    /// The amounts that may leave one heap.
    pub takes: Vec<usize>,
    pub splits: Vec<Split>,
    /// The greatest amount of any kind.
    pub greatest: usize,
}

impl Digits {
    /// `None` if a move leaves three heaps, or if there are too many amounts to list.
    pub fn of(game: &Breaking) -> Option<Self> {
        let [whole, takes, halves, thirds] = &game.leaves;
        thirds.is_empty().then_some(())?;
        let (whole, takes) = (list(whole)?, list(takes)?);
        let mut splits = Vec::new();
        for (spans, unequal) in [(halves, false), (&game.unequal, true)] {
            splits.extend(list(spans)?.into_iter().map(|amount| Split { amount, unequal }));
        }
        let amounts = splits.iter().map(|split| &split.amount);
        let greatest = *amounts.chain(&whole).chain(&takes).max()?;
        Some(Self { whole, takes, splits, greatest })
    }

    /// The parity of the amounts that split, if they share one.
    pub fn parity(&self) -> Option<usize> {
        let parity = self.splits.first()?.amount & 1;
        self.splits.iter().all(|split| split.amount & 1 == parity).then_some(parity)
    }
}

fn list(spans: &Spans) -> Option<Vec<usize>> {
    const MOST: usize = 256;
    let amounts = spans.as_slice().iter().flat_map(|&(first, last)| first..=last).take(MOST + 1);
    let amounts: Option<Vec<_>> = amounts.map(|amount| usize::try_from(amount).ok()).collect();
    amounts.filter(|amounts| amounts.len() <= MOST)
}
