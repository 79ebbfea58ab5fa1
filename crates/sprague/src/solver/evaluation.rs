//! The winner of a position and the test of its winning moves, from values, a law or a search.

use crate::error::Result;
use crate::law::Known;
use crate::rule::Choice;

/// What a move in one heap has to leave, in the terms of a law.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Anything,
    Value(u64),
    /// No move in this heap is accepted.
    Nothing,
}

/// Picks out the moves that a search is after.
pub(super) trait MoveTest {
    /// Whether replacing the heap at `heap` by `option` is such a move.
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool>;

    fn target(&self, _heap: usize) -> Target {
        Target::Anything
    }

    /// Whether it may have turned down a move only because it could not tell.
    fn was_unsure(&self) -> bool {
        false
    }
}

impl<F: FnMut(usize, Choice) -> Result<bool>> MoveTest for F {
    fn accepts(&mut self, heap: usize, option: Choice) -> Result<bool> {
        self(heap, option)
    }
}

/// A position whose winner is known. As a [`MoveTest`] it accepts the winning moves.
pub(super) trait Evaluation<'a>: MoveTest {
    fn is_won(&self) -> bool;

    /// The law that it rests on. Without one it is computed.
    fn law(&self) -> Option<&'a Known> {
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
