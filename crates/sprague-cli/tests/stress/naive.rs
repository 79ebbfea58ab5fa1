//! Whole positions by plain search, sharing nothing with the engine.

use std::collections::HashMap;

/// The fields of one heap.
pub type Heap = Vec<u64>;
/// For each move from a heap, the heaps that it leaves.
type Rule = Box<dyn Fn(&[u64]) -> Vec<Vec<Heap>>>;

pub struct Naive {
    rule: Rule,
    is_misere: bool,
    known: HashMap<Vec<Heap>, bool>,
}

impl Naive {
    fn new(rule: impl Fn(&[u64]) -> Vec<Vec<Heap>> + 'static) -> Self {
        Self { rule: Box::new(rule), is_misere: false, known: HashMap::new() }
    }

    /// A move takes any amount that `may_take` allows from a heap of that size.
    pub fn taking(may_take: impl Fn(u64, u64) -> bool + 'static) -> Self {
        Self::new(move |heap| {
            let amounts = (1..=heap[0]).filter(|&amount| may_take(amount, heap[0]));
            amounts.map(|amount| vec![vec![heap[0] - amount]]).collect()
        })
    }

    pub fn nim() -> Self {
        Self::taking(|_, _| true)
    }

    pub fn divisors() -> Self {
        Self::taking(|amount, size| size.is_multiple_of(amount))
    }

    pub fn kayles() -> Self {
        Self::new(|heap| {
            let rests = [1, 2].into_iter().filter_map(|pins| heap[0].checked_sub(pins));
            rests.flat_map(|rest| (0..=rest).map(move |a| vec![vec![a], vec![rest - a]])).collect()
        })
    }

    pub fn wythoff() -> Self {
        Self::new(|heap| {
            let falls = (1..=heap[0].max(heap[1])).flat_map(|t| [(t, 0), (0, t), (t, t)]);
            let left = |(a, b)| Some(vec![vec![heap[0].checked_sub(a)?, heap[1].checked_sub(b)?]]);
            falls.filter_map(left).collect()
        })
    }

    pub fn misere(self) -> Self {
        Self { is_misere: true, ..self }
    }

    pub fn is_won(&mut self, heaps: &[Heap]) -> bool {
        let mut heaps = heaps.to_vec();
        heaps.retain(|heap| heap.iter().any(|&field| field > 0));
        heaps.sort_unstable();
        if let Some(&is_won) = self.known.get(&heaps) {
            return is_won;
        }
        let next: Vec<_> = (0..heaps.len()).flat_map(|place| self.options(&heaps, place)).collect();
        let is_won = match next.is_empty() {
            true => self.is_misere,
            false => next.iter().any(|(_, position)| !self.is_won(position)),
        };
        self.known.insert(heaps, is_won);
        is_won
    }

    /// Each move in one heap: the stones that it leaves there, and the whole position.
    fn options(&self, heaps: &[Heap], place: usize) -> Vec<(u64, Vec<Heap>)> {
        let option = |parts: Vec<Heap>| {
            (parts.iter().flatten().sum(), [&heaps[..place], &parts, &heaps[place + 1..]].concat())
        };
        (self.rule)(&heaps[place]).into_iter().map(option).collect()
    }

    /// `first` or `second`, for heaps of so many fields.
    pub fn winner(&mut self, numbers: &[u64], fields: usize) -> String {
        if self.is_won(&grouped(numbers, fields)) { "first" } else { "second" }.to_owned()
    }

    /// The answer to WINNER: the largest winning amount, then the largest heap.
    pub fn best_move(&mut self, sizes: &[u64]) -> String {
        let (heaps, mut best) = (grouped(sizes, 1), None);
        for (place, &size) in sizes.iter().enumerate() {
            for (left, position) in self.options(&heaps, place) {
                best = best.max((!self.is_won(&position)).then_some((size - left, size)));
            }
        }
        best.map_or("Cuoi".to_owned(), |(amount, size)| format!("Bom {amount} {size}"))
    }
}

fn grouped(numbers: &[u64], fields: usize) -> Vec<Heap> {
    numbers.chunks(fields).map(<[u64]>::to_vec).collect()
}

/// The first position that `fails`: the fewest heaps, then the fewest stones. Its sizes rise.
pub fn smallest(largest: u64, mut fails: impl FnMut(&[u64]) -> bool) -> Vec<u64> {
    let mut positions = vec![Vec::new()];
    for _ in 0..4 {
        let longer = |sizes: Vec<u64>| {
            let from = sizes.last().copied().unwrap_or(1);
            (from..=largest).map(move |size| [&sizes[..], &[size]].concat())
        };
        positions = positions.into_iter().flat_map(longer).collect();
        positions.sort_by_key(|sizes| sizes.iter().sum::<u64>());
        if let Some(sizes) = positions.iter().find(|sizes| fails(sizes)) {
            return sizes.clone();
        }
    }
    panic!("no small position fails");
}
