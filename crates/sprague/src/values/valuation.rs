//! A search whose cells a later stage defines, such as the genus of misère play.

use super::moves::HeapMoves;
use super::search::Search;
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::Rule;

/// How a state's cell follows from those of its options. Cells must fit 31 bits.
pub(crate) trait Valuation {
    /// The cell of a sum with `times` more heaps whose cell is `part`. The empty sum's is 0.
    fn add(&self, sum: u64, part: u64, times: i64) -> u64;

    fn cell(&self, options: &[u64]) -> Result<u64>;
}

/// The cells of single heaps.
pub(crate) struct HeapValuations<'a> {
    search: Search<'a, HeapMoves<'a>>,
    sorted: Vec<i64>,
}

impl<'a> HeapValuations<'a> {
    pub fn new(rule: &'a Rule, valuation: &'a dyn Valuation, meter: &'a Meter) -> Self {
        let mut search = Search::new(HeapMoves::new(rule, meter), Measure::Genus, true, meter);
        search.valuation = Some(valuation);
        Self { search, sorted: Vec::new() }
    }

    pub fn value(&mut self, state: &[i64]) -> Result<u64> {
        self.search.value(self.search.moves.stored_form(state, &mut self.sorted))
    }
}
