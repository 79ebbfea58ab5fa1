//! Minimax over whole positions. It never looks at one heap apart from the others.

use std::collections::HashMap;

use sprague::Prefer;

use super::{Heap, Rules};

const DEEPEST: usize = 500;
/// The search gives up after looking at this many moves.
const MOST_MOVES: usize = 150_000;

/// How a position ends for the player to move.
#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub wins: bool,
    /// The number of moves when the winner hurries and the loser stalls.
    pub length: u64,
}

/// A legal move as it is reported, and how the game ends for the player who makes it.
#[derive(Clone, Debug)]
pub struct Play {
    pub heap: usize,
    pub from: Heap,
    pub to: Vec<Heap>,
    pub amount: i64,
    pub ending: Ending,
}

pub struct Search<'r> {
    rules: &'r Rules,
    /// `None` while a position is being searched, so that a cycle ends the search.
    endings: HashMap<Vec<Heap>, Option<Ending>>,
    moves_seen: usize,
}

impl<'r> Search<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self { rules, endings: HashMap::new(), moves_seen: 0 }
    }

    pub fn ending(&mut self, position: &[Heap]) -> Option<Ending> {
        self.search(position.to_vec(), 0)
    }

    /// Every legal move, in the order of `prefer`.
    pub fn plays(&mut self, position: &[Heap], prefer: Prefer) -> Option<Vec<Play>> {
        let (rules, mut plays) = (self.rules, Vec::new());
        for (index, from) in position.iter().enumerate() {
            for option in rules.options(from)?.iter() {
                plays.push(Play {
                    heap: index + 1,
                    from: from.clone(),
                    to: self.reported(option)?,
                    amount: rules.size(from)
                        - option.iter().map(|part| rules.size(part)).sum::<i64>(),
                    ending: self.after(position, index, option, 0)?,
                });
            }
        }
        plays.sort_by_cached_key(|play| {
            let (amount, size) = (play.amount, rules.size(&play.from));
            let rank = match prefer {
                Prefer::Smallest => [0, amount, 0],
                Prefer::Fastest => [play.ending.length as i64, -amount, -size],
                _ => [0, -amount, -size],
            };
            (rank, play.heap, play.to.clone())
        });
        Some(plays)
    }

    fn reported(&self, option: &[Heap]) -> Option<Vec<Heap>> {
        let mut parts = option.to_vec();
        if self.rules.has_one_field() {
            if parts.contains(&vec![0]) && self.rules.options(&[0])?.is_empty() {
                parts.retain(|part| part != &[0]);
            }
            if parts.is_empty() {
                parts.push(vec![0]);
            }
        }
        Some(parts)
    }

    fn after(
        &mut self,
        position: &[Heap],
        index: usize,
        option: &[Heap],
        depth: usize,
    ) -> Option<Ending> {
        if self.rules.wins_at_once(option)? {
            return Some(Ending { wins: true, length: 1 });
        }
        let next = [&position[..index], option, &position[index + 1..]].concat();
        let reply = self.search(next, depth + 1)?;
        Some(Ending { wins: !reply.wins, length: reply.length + 1 })
    }

    fn search(&mut self, mut position: Vec<Heap>, depth: usize) -> Option<Ending> {
        self.moves_seen += 1;
        position.retain(|heap| self.rules.options(heap).is_none_or(|options| !options.is_empty()));
        position.sort();
        if let Some(&ending) = self.endings.get(&position) {
            return ending;
        }
        if depth > DEEPEST || self.moves_seen > MOST_MOVES || position.len() > 40 {
            return None;
        }
        self.endings.insert(position.clone(), None);
        let mut endings = Vec::new();
        for (index, heap) in position.iter().enumerate() {
            for option in self.rules.options(heap)?.iter() {
                endings.push(self.after(&position, index, option, depth)?);
            }
        }
        let hurry = endings.iter().filter(|ending| ending.wins).min_by_key(|ending| ending.length);
        let stall = endings.iter().max_by_key(|ending| ending.length);
        let ending = *hurry.or(stall).unwrap_or(&Ending { wins: self.rules.misere, length: 0 });
        self.endings.insert(position, Some(ending));
        Some(ending)
    }
}
