//! A box of states, numbered in row order.

use crate::numbers::length;

/// The states whose every field is less than its side. The last field changes fastest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    pub sides: Vec<u64>,
}

impl Grid {
    /// The number of states, or `u64::MAX` if there are more.
    pub fn volume(&self) -> u64 {
        self.sides.iter().fold(1, |volume, &side| volume.saturating_mul(side))
    }

    /// The same as the length of a table.
    pub fn len(&self) -> usize {
        length(self.volume())
    }

    #[inline]
    pub fn index(&self, state: &[i64]) -> Option<usize> {
        let add = |index: u64, (&field, &side): (&i64, &u64)| {
            ((field as u64) < side).then(|| index * side + field as u64)
        };
        (state.len() == self.sides.len())
            .then(|| state.iter().zip(&self.sides).try_fold(0, add))?
            .map(length)
    }

    /// Turns `state` into the next one.
    #[inline]
    pub fn advance(&self, state: &mut [i64]) {
        for (field, &side) in state.iter_mut().zip(&self.sides).rev() {
            *field += 1;
            if (*field as u64) < side {
                return;
            }
            *field = 0;
        }
    }

    /// Writes the state at `index` into `state`.
    #[inline]
    pub fn read(&self, index: usize, state: &mut Vec<i64>) {
        state.clear();
        state.resize(self.sides.len(), 0);
        let mut rest = index as u64;
        for (field, side) in state.iter_mut().zip(&self.sides).skip(1).rev() {
            (*field, rest) = ((rest % side) as i64, rest / side);
        }
        if let Some(first) = state.first_mut() {
            *first = rest as i64;
        }
    }
}
