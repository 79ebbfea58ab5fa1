//! Grundy values by their definition.

use std::collections::HashMap;

use super::{Heap, Rules};

const DEEPEST: usize = 1000;

pub struct Mex<'r> {
    rules: &'r Rules,
    /// `None` while a heap is being valued, so that a cycle ends the search.
    values: HashMap<Heap, Option<u64>>,
}

impl<'r> Mex<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, values: HashMap::new() }
    }

    /// The heap's value, which is `Some(None)` at the goal and one move from it.
    pub fn of(&mut self, heap: &Heap) -> Option<Option<u64>> {
        if self.rules.meets_goal(heap)? || self.offers_the_goal(heap)? {
            return Some(None);
        }
        self.value(heap, 0).map(Some)
    }

    fn offers_the_goal(&self, heap: &Heap) -> Option<bool> {
        let options = self.rules.options(heap)?;
        options
            .iter()
            .try_fold(false, |offers, option| Some(offers | self.rules.wins_at_once(option)?))
    }

    fn value(&mut self, heap: &Heap, depth: usize) -> Option<u64> {
        if let Some(&value) = self.values.get(heap) {
            return value;
        }
        if depth > DEEPEST {
            return None;
        }
        self.values.insert(heap.clone(), None);
        let mut seen = Vec::new();
        'options: for option in self.rules.options(heap)?.iter() {
            let mut sum = 0;
            for part in option {
                if !self.values.contains_key(part) && self.offers_the_goal(part)? {
                    continue 'options;
                }
                sum ^= self.value(part, depth + 1)?;
            }
            seen.push(sum);
        }
        let value = (0..).find(|value| !seen.contains(value));
        self.values.insert(heap.clone(), value);
        value
    }
}
