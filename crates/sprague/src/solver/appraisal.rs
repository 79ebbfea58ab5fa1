//! What the solver needs to know about a position, from whatever source.

use crate::basis::Basis;
use crate::error::Result;
use crate::law::Line;
use crate::rule::Choice;

/// Picks out the moves that a search is after.
pub(super) trait MoveTest {
    /// Whether replacing the heap at `heap` by `option` is such a move.
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool>;

    /// Whether [`Self::skip`] makes a heap so quick to try that sorting the heaps would cost more.
    fn skips(&self) -> bool {
        false
    }

    /// How many options at the start of `line` are surely not.
    fn skip(&self, _heap: usize, _line: &Line) -> u64 {
        0
    }
}

impl<F: FnMut(usize, Choice) -> Result<bool>> MoveTest for F {
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool> {
        self(heap, option)
    }
}

/// A position whose winner is known. As a [`MoveTest`] it accepts the winning moves.
pub(super) trait Appraisal: MoveTest {
    fn is_won(&self) -> bool;

    fn basis(&self) -> Basis {
        Basis::Computed
    }

    fn formula(&self) -> Option<String> {
        None
    }

    /// The Grundy value of each heap, where the answer rests on them.
    fn values(&self) -> Option<&[u64]> {
        None
    }

    /// The heap and the amount of the largest winning move, where there is a short way to it.
    fn largest_take(&self) -> Result<Option<(usize, i64)>> {
        Ok(None)
    }
}
