//! Small games as plain functions, and a search of whole positions that knows no Grundy values.

use std::collections::HashMap;

/// The fields of one heap.
pub type State = Vec<i64>;
/// For each move in a heap, the heaps that it leaves.
pub type Moves = fn(&[i64]) -> Vec<Vec<State>>;

pub struct Move {
    pub heap: usize,
    pub from: State,
    /// The fields of the heaps that are left, the least heap first.
    pub to: Vec<i64>,
    pub take: i64,
    pub wins: bool,
}

pub struct Search {
    moves: Moves,
    is_misere: bool,
    known: HashMap<Vec<State>, bool>,
}

impl Search {
    pub fn new(moves: Moves, is_misere: bool) -> Self {
        Self { moves, is_misere, known: HashMap::new() }
    }

    pub fn is_won(&mut self, position: &[State]) -> bool {
        let mut key = position.to_vec();
        key.sort();
        if let Some(&is_won) = self.known.get(&key) {
            return is_won;
        }
        let all = self.all_moves(&key);
        let is_won = all.iter().any(|each| each.wins) || (all.is_empty() && self.is_misere);
        self.known.insert(key, is_won);
        is_won
    }

    pub fn all_moves(&mut self, position: &[State]) -> Vec<Move> {
        let mut all = Vec::new();
        for (place, from) in position.iter().enumerate() {
            for mut parts in (self.moves)(from) {
                parts.retain(|part| part != &[0]);
                parts.sort();
                let wins =
                    !self.is_won(&[&position[..place], &parts, &position[place + 1..]].concat());
                let to = if parts.is_empty() { vec![0] } else { parts.concat() };
                let take = from.iter().sum::<i64>() - to.iter().sum::<i64>();
                all.push(Move { heap: place + 1, from: from.clone(), to, take, wins });
            }
        }
        all
    }
}

pub fn taking(heap: &[i64], allows: impl Fn(i64) -> bool) -> Vec<Vec<State>> {
    (1..=heap[0])
        .filter(|&amount| allows(amount))
        .map(|amount| vec![vec![heap[0] - amount]])
        .collect()
}

pub fn nim(heap: &[i64]) -> Vec<Vec<State>> {
    taking(heap, |_| true)
}

pub fn kayles(heap: &[i64]) -> Vec<Vec<State>> {
    let splits = |rest: i64| (0..=rest).map(move |left| vec![vec![left], vec![rest - left]]);
    splits(heap[0] - 1).chain(splits(heap[0] - 2)).collect()
}

/// The moves of a game on pairs, from the `t`-th results of its moves.
pub fn on_pairs<const N: usize>(results: impl Fn(i64) -> [[i64; 2]; N]) -> Vec<Vec<State>> {
    let legal = (1..20).flat_map(results).filter(|pair| pair[0] >= 0 && pair[1] >= 0);
    legal.map(|pair| vec![pair.to_vec()]).collect()
}

pub fn staircase(steps: &[i64]) -> Vec<Vec<State>> {
    let moved = |step: usize, coins: i64| {
        let mut after = steps.to_vec();
        after[step] -= coins;
        after[step - 1] += coins;
        vec![after]
    };
    (1..steps.len())
        .flat_map(|step| (1..=steps[step]).map(move |coins| moved(step, coins)))
        .collect()
}
