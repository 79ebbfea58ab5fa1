//! The lost states of a sweep for outcomes, and whether trying them first pays.

use super::frontier::Frontier;
use super::runs::Finals;
use crate::budget::{Lease, Meter};
use crate::message::part;
use crate::values::Grid;
use crate::values::cells::Cell;

/// Tries and plain listing take spells in turn, and the quicker one gets ever more of them.
pub struct LostStates {
    pub fields: Vec<i64>,
    listed: Frontier,
    pub is_tried: bool,
    /// The work and the states of this spell, and the work for a state at the last spell of each kind.
    spell: [u64; 2],
    paces: [u64; 2],
    /// The spells until the slower kind gets one, and how many it waits after that.
    wait: [u64; 2],
    lease: Lease,
}

impl LostStates {
    const SPELL: u64 = if cfg!(test) { 1 << 8 } else { 1 << 17 };
    /// A listing that takes less than this work for a state cannot be bettered.
    const QUICK: u64 = if cfg!(test) { 4 } else { 24 };

    pub fn new(meter: &Meter) -> Self {
        Self {
            fields: Vec::new(),
            listed: Frontier::of_prefix(0),
            is_tried: false,
            spell: [0; 2],
            paces: [0; 2],
            wait: [0, 4],
            lease: meter.lease(part::the_table),
        }
    }

    /// Takes note of the work that so many states took.
    pub fn review(&mut self, work: u64, states: usize) {
        self.spell = [self.spell[0] + work, self.spell[1] + states as u64];
        if self.spell[0] < Self::SPELL {
            return;
        }
        let [work, states] = std::mem::take(&mut self.spell);
        self.paces[usize::from(self.is_tried)] = work / states.max(1);
        let [listing, trying] = self.paces;
        self.is_tried = trying < listing && listing > Self::QUICK;
        match self.wait {
            _ if listing <= Self::QUICK => {}
            [0, next] => {
                (self.wait, self.is_tried) = ([next, 2 * next], !self.is_tried || trying == 0)
            }
            [left, next] => self.wait = [left - 1, next],
        }
    }

    /// Lists the lost states that have become final, and gives the work.
    pub fn catch_up<T: Cell>(&mut self, frontier: &Frontier, cells: Finals<T>, grid: &Grid) -> u64 {
        const MOST_FIELDS: usize = 1 << 20;
        let (mut work, mut state) = (50, Vec::new());
        frontier.catch_up(&mut self.listed, |indices| {
            work += indices.len() as u64 / 2;
            for index in indices.filter(|&index| cells.get(index) == 0) {
                // A state that is left out is only a win that the listing has to find.
                if self.fields.len() < MOST_FIELDS
                    && self.lease.cover(16 * self.fields.len()).is_ok()
                {
                    grid.read(index, &mut state);
                    self.fields.extend(&state);
                }
            }
        });
        #[cfg(all(test, feature = "jit"))]
        super::tests::reach("lost states");
        work
    }
}
