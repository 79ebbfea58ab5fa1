//! What a game keeps between questions: its last law, and the Grundy values that small positions
//! needed. Setting a kernel up costs many times more than answering from them.

use std::sync::RwLock;

use rustc_hash::FxHashMap;

use super::heaps::Heaps;
use super::nim_sum::Source;
use super::solve::Solver;
use crate::error::{Error, Result};
use crate::law::{Extent, Known, Scope};
use crate::message::say;
use crate::report::Solution;
use crate::values::HeapValues;

/// These keep a game's memory under a megabyte, so no budget has to count it.
const MOST_STATES: usize = 1 << 13;
const MOST_FIELDS: usize = 4;

/// A busy lock counts as a miss, since a watcher may ask the same game from inside an answer.
#[derive(Debug, Default)]
pub(super) struct Cache {
    values: RwLock<FxHashMap<Box<[i64]>, u64>>,
    law: RwLock<Option<KeptLaw>>,
}

/// A law, with the search that found it.
#[derive(Clone, Debug)]
struct KeptLaw {
    known: Known,
    scope: Scope,
    /// The last heap of the search's table.
    table: i64,
    /// The work that the search was allowed, unless it was part of the race for a position.
    most_work: Option<u64>,
}

impl Cache {
    pub fn keep_law(
        &self,
        known: &Known,
        scope: Scope,
        table: Option<u64>,
        most_work: Option<u64>,
    ) {
        if let Ok(mut kept) = self.law.try_write() {
            let table = table.unwrap_or(0) as i64;
            *kept = Some(KeptLaw { known: known.clone(), scope, table, most_work });
        }
    }

    /// The law that the very same search found. A program must not depend on earlier questions.
    pub fn law_of_search(&self, scope: Scope, most_work: u64) -> Option<Known> {
        let kept = self.law.try_read().ok()?.clone()?;
        (kept.scope == scope && kept.most_work == Some(most_work)).then_some(kept.known)
    }

    /// A law that was tested on all of `extent`, unless computing would give a better basis.
    pub fn law_for(&self, extent: Extent) -> Option<Known> {
        /// Heaps up to this many times the table can still be computed.
        const COMPUTABLE: i64 = 64;
        let KeptLaw { known, scope, table, most_work } = self.law.try_read().ok()?.clone()?;
        let tested = if known.is_proved() { Extent::ALL } else { scope.extent };
        let least_reach = match most_work {
            _ if known.is_proved() => table,
            Some(_) => table.saturating_mul(COMPUTABLE),
            None => table.saturating_mul(COMPUTABLE).min(tested.reach),
        };
        let is_tested = extent.reach <= tested.reach && extent.items <= tested.items;
        (is_tested && extent.reach >= least_reach).then_some(known)
    }

    pub fn has_values_of(&self, heaps: &Heaps) -> bool {
        self.values.try_read().is_ok_and(|kept| heaps.iter().all(|heap| kept.contains_key(heap)))
    }

    /// `None` unless every value that the answer needs was kept.
    pub fn answer(&self, solver: &Solver) -> Result<Option<Solution>> {
        let Ok(kept) = self.values.try_read() else { return Ok(None) };
        let mut has_missed = false;
        let answer = solver.by_values(Source::Kept(&mut |state| {
            kept.get(state).copied().ok_or_else(|| {
                has_missed = true;
                Error::fixed_limit(say::not_kept())
            })
        }));
        if has_missed { Ok(None) } else { answer }
    }

    /// Answers from `values`, and keeps those that were used.
    pub fn learn(&self, solver: &Solver, values: &mut HeapValues) -> Result<Option<Solution>> {
        let mut kept = self.values.try_write().ok();
        solver.by_values(Source::Kept(&mut |state| {
            let value = values.value(state)?;
            if let Some(kept) = &mut kept
                && kept.len() < MOST_STATES
                && state.len() <= MOST_FIELDS
                && !kept.contains_key(state)
            {
                kept.insert(state.into(), value);
            }
            Ok(value)
        }))
    }
}
