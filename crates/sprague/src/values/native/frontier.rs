//! Which cells of a box are final, while several threads fill its rows in turn.

use std::ops::Range;

/// Row r belongs to lane r mod the number of lanes, and each lane fills its cells in order.
#[derive(Clone)]
pub struct Frontier {
    /// The cells in a row: all states with one first field.
    pub row: usize,
    /// For each lane, the index below which its cells are final.
    pub ends: Vec<usize>,
}

impl Frontier {
    /// The first `len` cells, in one lane.
    pub fn of_prefix(len: usize) -> Self {
        Self { row: usize::MAX, ends: vec![len] }
    }

    /// The first `rows` rows.
    pub fn of_rows(rows: usize, row: usize, lanes: usize) -> Self {
        let next_row = |lane| rows + (lane + lanes - rows % lanes) % lanes;
        Self { row, ends: (0..lanes).map(|lane| row * next_row(lane)).collect() }
    }

    /// Moves `seen` on to this frontier, and visits the cells in between.
    #[inline]
    pub fn catch_up(&self, seen: &mut Self, mut visit: impl FnMut(Range<usize>)) {
        let (row, lanes) = (self.row, self.ends.len());
        if seen.ends.len() != lanes {
            let len = seen.ends.iter().min().map_or(0, |&len| len);
            *seen = if lanes == 1 {
                Self::of_prefix(len)
            } else {
                Self::of_rows(len / row, row, lanes)
            };
        }
        for (from, &to) in seen.ends.iter_mut().zip(&self.ends) {
            while *from < to {
                let row_end = if lanes == 1 { usize::MAX } else { (*from / row + 1) * row };
                visit(*from..to.min(row_end));
                *from = if to < row_end { to } else { row_end + (lanes - 1) * row };
            }
        }
    }
}
