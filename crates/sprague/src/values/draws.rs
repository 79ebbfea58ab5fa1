//! Outcomes in a game with `draws`: of one heap, of a sum by its heaps' values, or of a whole position.

use super::loopy::{END, Id, Label, Loopy, Worth};
use super::moves::{HeapMoves, Moves};
use super::sums::SumMoves;
use crate::budget::Meter;
use crate::error::Result;
use crate::rule::{Choice, Rule};

/// What awaits the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    /// With the length of play. For a sum of values it is a distance of another kind, which falls
    /// in each round if the winner always makes it least.
    Lost(u128),
    Drawn,
    /// With the length of play, or 0 for a sum of values.
    Won(u128),
}

impl<M: Moves> Loopy<'_, M> {
    fn fate(&self, id: Id) -> Fate {
        match (self.worth(id), self.delay_to(id, 0)) {
            (Worth::Finite(Label { value: 0, delay }), _) => Fate::Lost(2 * u128::from(delay)),
            (_, Some(delay)) => Fate::Won(2 * u128::from(delay) + 1),
            (_, None) => Fate::Drawn,
        }
    }
}

/// The heaps of a rule that never splits them.
pub(crate) struct LoopyHeaps<'a> {
    graph: Loopy<'a, HeapMoves<'a>>,
    sorted: Vec<i64>,
}

/// The values of some heaps, added up.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    hot: i64,
    infinite: i64,
    /// The xor of the infinite heaps' numbers, which names a lone one.
    infinite_id: Id,
    nim_sum: u32,
    /// The sum of the values, then that of the delays. Lowering a value lowers the first. Raising
    /// one is answered by moving back, which lowers the second.
    distance: i128,
}

impl<'a> LoopyHeaps<'a> {
    /// For heaps that are played alone.
    pub fn alone(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { graph: Loopy::new(HeapMoves::new(rule, meter), 1, meter), sorted: Vec::new() }
    }

    /// For heaps in a [`Tally`].
    pub fn in_sums(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { graph: Loopy::new(HeapMoves::new(rule, meter), u32::MAX, meter), sorted: Vec::new() }
    }

    fn id(&mut self, state: &[i64]) -> Result<Id> {
        let state = self.graph.moves.stored_form(state, &mut self.sorted);
        self.graph.id(state, usize::MAX)
    }

    pub fn fate(&mut self, state: &[i64]) -> Result<Fate> {
        self.id(state).map(|id| self.graph.fate(id))
    }

    /// The fate of what a move leaves of a lone heap.
    pub fn fate_after(&mut self, option: Choice) -> Result<Fate> {
        option.parts().next().map_or(Ok(self.graph.fate(END)), |(state, _)| self.fate(state))
    }

    /// Adds a heap, or with a `sign` of −1 takes it out.
    pub fn add(&mut self, tally: &mut Tally, state: &[i64], sign: i64) -> Result<()> {
        let id = self.id(state)?;
        match self.graph.worth(id) {
            Worth::Hot => tally.hot += sign,
            Worth::Infinite => {
                tally.infinite += sign;
                tally.infinite_id ^= id;
            }
            Worth::Finite(Label { value, delay }) => {
                tally.nim_sum ^= value;
                tally.distance += i128::from(sign) * (i128::from(value) << 64 | i128::from(delay));
            }
        }
        Ok(())
    }

    /// Smith's rule. One infinite heap wins if it can move to the others' nim-sum, and two draw.
    pub fn fate_of_sum(&self, tally: &Tally) -> Fate {
        match tally.infinite {
            _ if tally.hot > 0 => Fate::Won(0),
            0 if tally.nim_sum == 0 => Fate::Lost(tally.distance as u128),
            0 => Fate::Won(0),
            1 if self.graph.delay_to(tally.infinite_id, tally.nim_sum).is_some() => Fate::Won(0),
            _ => Fate::Drawn,
        }
    }
}

/// Whole positions, for splits and for the lengths of sums.
pub(crate) struct LoopySums<'a> {
    graph: Loopy<'a, SumMoves<'a>>,
}

impl<'a> LoopySums<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { graph: Loopy::new(SumMoves::new(rule, meter), 1, meter) }
    }

    /// The fate of so many copies of each state. A negative count takes copies away. It is a limit
    /// if the search meets more than `most_words` words of new options.
    pub fn fate<'s>(
        &mut self,
        heaps: impl Iterator<Item = (&'s [i64], i64)>,
        most_words: usize,
    ) -> Result<Fate> {
        let position = self.graph.moves.position(heaps)?;
        self.graph.id(&position, most_words).map(|id| self.graph.fate(id))
    }
}
