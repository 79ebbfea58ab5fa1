//! The proof that play ends. Without it a step proves nothing: `move n + 1` has two laws.
//!
//! No move raises the first measure, and it is bounded below where a move lowers it. So in endless
//! play it would at last stay the same, and only the moves that keep it are left for the next
//! measure. When none is left, no chain of heaps is endless, and a move leaves finitely many heaps.

use super::Arena;
use crate::automata::{Formula, Sum};
use crate::error::Result;

#[derive(Clone)]
enum Ranking {
    /// A multiple of each field.
    Weighted(Vec<i128>),
    Greatest,
    Least,
}

impl Ranking {
    /// The likeliest first.
    fn all(fields: usize, given: usize) -> Vec<Self> {
        let most = [1, 1, 7, 3].get(fields).copied().unwrap_or(1);
        let mut weights = vec![Vec::new()];
        for _ in 0..fields.min(6) {
            let longer = |start: &Vec<i128>| {
                Vec::from_iter((-1..=most).map(|last| [&start[..], &[last]].concat()))
            };
            weights = weights.iter().flat_map(longer).collect();
        }
        weights.retain(|each| {
            each.iter().any(|&by| by != 0)
                && (each.iter().all(|by| by.abs() <= 1) || !each.contains(&-1))
        });
        weights
            .sort_by_key(|each| each.iter().map(|&by| if by < 0 { 3 } else { by }).sum::<i128>());
        let size = Self::Weighted(vec![1; given]);
        [size, Self::Greatest, Self::Least]
            .into_iter()
            .chain(weights.into_iter().map(Self::Weighted))
            .collect()
    }

    fn of(weights: &[i128], state: &[Sum]) -> Sum {
        state
            .iter()
            .zip(weights)
            .fold(Sum::default(), |total, (field, &by)| total + field.clone() * by)
    }

    /// The measure of `to` is at least `gap` below that of `from`.
    fn falls(&self, from: &[Sum], to: &[Sum], gap: i128) -> Formula {
        let is_below = |y: &Sum, x: &Sum| Formula::natural(x.clone() - y - gap);
        match self {
            Self::Weighted(weights) => is_below(&Self::of(weights, to), &Self::of(weights, from)),
            Self::Greatest => {
                Formula::all(to.iter().map(|y| Formula::any(from.iter().map(|x| is_below(y, x)))))
            }
            Self::Least => {
                Formula::all(from.iter().map(|x| Formula::any(to.iter().map(|y| is_below(y, x)))))
            }
        }
    }
}

/// One of the measures that show that play ends.
pub(super) struct Stage {
    ranking: Ranking,
    /// Its fall counts only from states where it is at most this far below 0.
    depth: i128,
}

impl Stage {
    /// The measure falls, or it does not rise and `later` holds.
    pub fn falls_or_else(&self, from: &[Sum], to: &[Sum], later: Formula) -> Formula {
        let is_bounded = match &self.ranking {
            Ranking::Weighted(weights) => Formula::natural(Ranking::of(weights, from) + self.depth),
            _ => Formula::truth(true),
        };
        let [keeps, falls] = [0, 1].map(|gap| self.ranking.falls(from, to, gap));
        falls.and(is_bounded).or(keeps.and(later))
    }
}

/// A condition with its variables still free, and the heap that the move leaves.
type Edge<'m> = (Formula, &'m [Sum]);

impl Arena<'_> {
    /// The measures that show that play ends, if any were found.
    pub(super) fn play_ends(&self) -> Result<Option<Vec<Stage>>> {
        // From a state with a move to the goal, play ends at once.
        let (open, mut edges) = (self.in_play().and(!self.hot.clone()), Vec::new());
        for case in &self.moves {
            let guard = Formula::all(case.guards.iter().cloned()).and(open.clone());
            edges.extend(case.value.iter().map(|part| (guard.clone(), &part[..])));
        }
        let rankings = Ranking::all(self.tracks.len(), self.rule.given().unwrap_or(0));
        let mut stages = Vec::new();
        'rounds: for _ in 0..2 * self.tracks.len() + 2 {
            for ranking in &rankings {
                let Some((left, depth)) = self.edges_that_keep(ranking, &edges)? else { continue };
                stages.push(Stage { ranking: ranking.clone(), depth });
                if left.is_empty() {
                    return Ok(Some(stages));
                }
                edges = left;
                continue 'rounds;
            }
            break;
        }
        Ok(None)
    }

    /// With the depth of the stage. `None` if some edge raises the measure, or it rules out nothing.
    fn edges_that_keep<'m>(
        &self,
        ranking: &Ranking,
        edges: &[Edge<'m>],
    ) -> Result<Option<(Vec<Edge<'m>>, i128)>> {
        let (from, logic) = (Vec::from_iter(self.tracks.iter().copied().map(Sum::of)), &self.logic);
        for (guard, to) in edges {
            if logic.is_satisfiable(&guard.and(!ranking.falls(&from, to, 0)))? {
                return Ok(None);
            }
        }
        let (mut left, mut is_progress, mut depth) = (Vec::new(), false, 0);
        for &(ref guard, to) in edges {
            let falls = ranking.falls(&from, to, 1);
            let is_bounded = match ranking {
                Ranking::Weighted(weights) if weights.contains(&-1) => logic
                    .greatest(&-Ranking::of(weights, &from), &guard.and(falls.clone()))?
                    .inspect(|&own| depth = depth.max(own))
                    .is_some(),
                _ => true,
            };
            let kept = if is_bounded { guard.and(!falls.clone()) } else { guard.clone() };
            if logic.is_satisfiable(&kept)? {
                is_progress =
                    is_progress || (is_bounded && logic.is_satisfiable(&guard.and(falls))?);
                left.push((kept, to));
            }
        }
        Ok((is_progress || left.is_empty() || left.len() < edges.len()).then_some((left, depth)))
    }
}
