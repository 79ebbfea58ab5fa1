//! Misère sums by plain search, sharing nothing with the engine.

use std::collections::HashMap;

/// What a move can leave of a heap, in the game with this octal code.
pub fn octal_options(code: &str) -> impl Fn(usize) -> Vec<Vec<usize>> {
    move |heap| {
        let mut options = Vec::new();
        for (taken, digit) in code.chars().filter_map(|c| c.to_digit(8)).enumerate() {
            let Some(rest) = heap.checked_sub(taken) else { break };
            options.extend((digit & 1 != 0 && rest == 0).then(Vec::new));
            options.extend((digit & 2 != 0 && rest > 0).then(|| vec![rest]));
            options.extend((1..=rest / 2).filter(|_| digit & 4 != 0).map(|a| vec![a, rest - a]));
        }
        options
    }
}

pub struct NaiveMisere<F> {
    options: F,
    known: HashMap<Vec<usize>, bool>,
}

impl<F: Fn(usize) -> Vec<Vec<usize>>> NaiveMisere<F> {
    pub fn new(options: F) -> Self {
        Self { options, known: HashMap::new() }
    }

    pub fn is_won(&mut self, heaps: &[usize]) -> bool {
        let mut heaps = heaps.to_vec();
        heaps.sort_unstable();
        if let Some(&is_won) = self.known.get(&heaps) {
            return is_won;
        }
        let mut next = Vec::new();
        for (place, &heap) in heaps.iter().enumerate() {
            let position = |parts: Vec<_>| [&heaps[..place], &parts, &heaps[place + 1..]].concat();
            next.extend((self.options)(heap).into_iter().map(position));
        }
        let is_won = next.is_empty() || next.iter().any(|position| !self.is_won(position));
        self.known.insert(heaps, is_won);
        is_won
    }
}
