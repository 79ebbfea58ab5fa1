//! A changing sample of the moves that have lately shown rare values to be options.

use super::marks::Offset;

pub(super) struct Witnesses {
    offsets: Vec<Offset>,
    /// The work spent on trying them since one was last dropped.
    upkeep: u64,
    /// The work of scans since one was last learnt.
    searching: u64,
    /// A running mean of the work of learning one.
    price: u64,
    random: fastrand::Rng,
}

impl Witnesses {
    pub const MOST: usize = 1 << 14;
    /// Dropping at this rate makes trying cost about this many times as much as scanning.
    const BALANCE: u64 = 3;

    pub fn new() -> Self {
        let random = fastrand::Rng::with_seed(0);
        Self { offsets: Vec::new(), upkeep: 0, searching: 0, price: 100, random }
    }

    pub fn offsets(&self) -> &[Offset] {
        &self.offsets
    }

    pub fn learn(&mut self, offset: Offset) {
        self.price = (63 * self.price + std::mem::take(&mut self.searching)).div_ceil(64);
        if self.offsets.len() < Self::MOST {
            self.offsets.push(offset);
        }
    }

    /// Records the work of a block, and drops witnesses at random in proportion to it.
    pub fn account(&mut self, trying: u64, scanning: u64) {
        self.searching += scanning;
        self.upkeep += trying;
        while self.upkeep > Self::BALANCE * self.price && !self.offsets.is_empty() {
            self.upkeep -= Self::BALANCE * self.price;
            self.offsets.swap_remove(self.random.usize(..self.offsets.len()));
        }
    }
}
