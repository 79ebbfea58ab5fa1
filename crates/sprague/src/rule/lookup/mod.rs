//! Finds the items of a long sequence by an index, in place of a scan: the arcs from one vertex in
//! `for (u, v) in E if u == n`, or the item in `(n, t) in banned`.

mod index;

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::eval::STEP;

use super::value::Sequence;
use super::{Evaluator, Expr, Function, Op, Pattern, Rule, Slot, Value};
use crate::budget::Meter;
use crate::error::{ErrorKind, Result, unless_faulty};
use crate::message::part;
use crate::syntax::Comparison;
pub(super) use index::Notes;
use index::{Digest, Hash, Index, Key, SCANS_BEFORE_INDEX};

/// A shorter sequence is scanned.
pub(super) const SHORTEST_INDEXED: u128 = 32;
/// The same for numbers, and for native code, whose scans are many times faster.
pub(super) const LONGEST_QUICK_SCAN: u128 = 256;
const MOST_WAYS: usize = 8;

/// Equalities that hold together, each of an expression in the item and one known before the loop.
type Way<'e> = SmallVec<[(&'e Expr, &'e Expr); 3]>;
/// Every item that passes the conditions meets one of these.
type Ways<'e> = SmallVec<[Way<'e>; 2]>;
type Places = SmallVec<[u32; 16]>;

/// A `for` clause with the clauses after it.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'e> {
    clause: &'e Expr,
    pattern: &'e Pattern,
    later: &'e [Expr],
    /// The size of the sequence. Its index may hold only smaller ones, so none ever holds itself.
    bytes: u64,
}

impl<'e> Lookup<'e> {
    fn of(clauses: &'e [Expr], sequence: &Value) -> Option<Self> {
        let (clause, later) = clauses.split_first()?;
        let Op::For(pattern) = &clause.op else { return None };
        Some(Self { clause, pattern, later, bytes: sequence.bytes() })
    }

    /// The items of the loops among `clauses` that are far quicker by an index than by any scan.
    pub fn items_in(clauses: &'e [Expr]) -> u64 {
        let items = |place: usize| {
            let Op::Const(items) = &clauses[place].args.first()?.op else { return None };
            let lookup = Self::of(&clauses[place..], items).filter(|_| items.is_long_table())?;
            (!lookup.ways().is_empty()).then_some(items.as_sequence()?.len as u64)
        };
        (0..clauses.len()).filter_map(items).sum()
    }

    /// For `clauses` that start with a loop: lists of keys of the item and the values that they must
    /// have. Every item that passes the conditions fits one list.
    pub fn keys(clauses: &'e [Expr]) -> Vec<Vec<(&'e Expr, &'e Expr)>> {
        let lookup = Self::of(clauses, &Value::Int(0));
        lookup.iter().flat_map(Self::ways).map(Way::into_vec).collect()
    }

    fn conditions(&self) -> impl Iterator<Item = &'e Expr> + use<'e> {
        self.later.iter().filter(|clause| !clause.is_loop())
    }

    fn ways(&self) -> Ways<'e> {
        self.ways_of_all(&mut self.conditions())
    }

    /// Every plain equality counts, and the first condition that offers several.
    fn ways_of_all(&self, conditions: &mut dyn Iterator<Item = &'e Expr>) -> Ways<'e> {
        let mut all = Ways::new();
        for ways in conditions.map(|condition| self.ways_of(condition)) {
            match (&all[..], &ways[..]) {
                ([], _) => all = ways,
                (_, [only]) => all.iter_mut().for_each(|way| way.extend_from_slice(only)),
                ([only], [_, ..]) => {
                    all = ways.iter().map(|way| [&only[..], way].concat().into()).collect();
                }
                _ => {}
            }
        }
        all
    }

    fn ways_of(&self, condition: &'e Expr) -> Ways<'e> {
        let ways = match (&condition.op, &condition.args[..]) {
            (Op::Compare(Comparison::Equal), [a, b]) => self.equality(a, b).map(|it| smallvec![it]),
            (Op::Compare(Comparison::In), [a, list]) if matches!(list.op, Op::Tuple | Op::List) => {
                list.args.iter().map(|b| self.equality(a, b)).collect()
            }
            (Op::And, parts) => Some(self.ways_of_all(&mut parts.iter())),
            (Op::Or, [a, b]) => match (self.ways_of(a), self.ways_of(b)) {
                (a, b) if a.is_empty() || b.is_empty() => None,
                (a, b) => Some(a.into_iter().chain(b).collect()),
            },
            _ => None,
        };
        ways.filter(|ways: &Ways| ways.len() <= MOST_WAYS).unwrap_or_default()
    }

    fn equality(&self, a: &'e Expr, b: &'e Expr) -> Option<Way<'e>> {
        let (key, wanted) = if self.is_known(b) { (a, b) } else { (b, a) };
        (self.is_known(wanted) && !self.is_known(key) && self.is_of_item(key))
            .then(|| smallvec![(key, wanted)])
    }

    /// Whether it uses no variable of this loop or a later one.
    fn is_known(&self, expr: &Expr) -> bool {
        let is_bound = |slot: Slot| {
            let binds = |clause: &Expr| matches!(&clause.op, Op::For(it) if it.binds(slot));
            self.pattern.binds(slot) || self.later.iter().any(binds)
        };
        match expr.op {
            Op::Var(slot) => !is_bound(slot),
            Op::Call(Function::Law) => false,
            _ => expr.args.iter().all(|arg| self.is_known(arg)),
        }
    }

    /// Whether it depends on the item alone.
    fn is_of_item(&self, expr: &Expr) -> bool {
        match &expr.op {
            Op::Var(slot) => self.pattern.binds(*slot),
            Op::Const(value) => value.bytes() < self.bytes,
            Op::Call(Function::Law) => false,
            _ => expr.args.iter().all(|arg| self.is_of_item(arg)),
        }
    }
}

impl Rule {
    /// The size of the graphs in which its moves are looked up.
    pub fn given_arcs(&self) -> u64 {
        self.moves.iter().map(|each| Lookup::items_in(&each.clauses)).sum()
    }
}

impl Evaluator<'_> {
    /// For `clauses` that start with a loop over a long sequence: that sequence, and the rising
    /// places of all items that may pass the conditions. `None` if it has to be scanned.
    #[inline]
    pub(super) fn look_up(&mut self, clauses: &[Expr]) -> Result<Option<(Arc<Sequence>, Places)>> {
        let (items, scans) = match &clauses[0].args[0].op {
            Op::Const(items) => (items, 0),
            Op::Var(slot) => (self.slot(*slot), SCANS_BEFORE_INDEX),
            _ => return Ok(None),
        };
        match items {
            Value::Seq(sequence) if clauses.len() > 1 && sequence.may_be_indexed() => {
                let Some(lookup) = Lookup::of(clauses, items) else { return Ok(None) };
                let sequence = sequence.clone();
                Ok(self.places(lookup, &sequence, scans)?.map(|places| (sequence, places)))
            }
            _ => Ok(None),
        }
    }

    fn places(&mut self, lookup: Lookup, items: &Sequence, scans: u32) -> Result<Option<Places>> {
        let (ways, mut places) = (lookup.ways(), Places::new());
        for way in &ways {
            self.meter.spend(4 * STEP)?;
            let keys = SmallVec::<[&Expr; 3]>::from_iter(way.iter().map(|(key, _)| *key));
            let key = Key { pattern: Some(lookup.pattern), guards: &[], keys: &keys };
            let mut index = self.index(lookup, items, key, scans)?;
            if index.is_none() {
                // A key may have a fault on items that another condition keeps from it.
                let is_guard = |condition: &&Expr| {
                    lookup.is_of_item(condition) && lookup.ways_of(condition).is_empty()
                };
                let guards = Vec::from_iter(lookup.conditions().filter(is_guard));
                if !guards.is_empty() {
                    index = self.index(lookup, items, Key { guards: &guards, ..key }, scans)?;
                }
            }
            let Some(index) = index else { return Ok(None) };
            // The scan tells whether a fault here is ever reached.
            let wanted = self.hash(way.iter().map(|(_, wanted)| *wanted));
            let Some(hash) = unless_faulty(wanted)? else { return Ok(None) };
            places.extend(index.places(hash));
        }
        if ways.len() > 1 {
            places.sort_unstable();
            places.dedup();
        }
        self.meter.spend(STEP * places.len() as u64)?;
        items.fetch(&places);
        Ok((!ways.is_empty()).then_some(places))
    }

    fn index(
        &mut self,
        lookup: Lookup,
        items: &Sequence,
        key: Key,
        scans: u32,
    ) -> Result<Option<Arc<Index>>> {
        let meter = self.meter;
        items.index(key, scans, meter, &mut |item| {
            self.bind(lookup.clause, lookup.pattern, item)?;
            for guard in key.guards {
                if !self.holds(guard)? {
                    return Ok(None);
                }
            }
            self.hash(key.keys.iter().copied()).map(Some)
        })
    }

    fn hash<'e>(&mut self, exprs: impl Iterator<Item = &'e Expr>) -> Result<Hash> {
        let mut digest = Digest::default();
        for expr in exprs {
            digest.add(&self.value(expr)?);
        }
        Ok(digest.finish())
    }

    /// Whether `item` is in a long sequence. `None` if it has to be scanned.
    pub(super) fn look_for(&self, items: &Sequence, item: &Value) -> Result<Option<bool>> {
        if !items.may_be_indexed() || (items.as_ints().is_some() && items.len <= LONGEST_QUICK_SCAN)
        {
            return Ok(None);
        }
        let hash = &mut |item: Value| Ok(Some(Digest::of(&item)));
        let Some(index) = items.index(Key::default(), SCANS_BEFORE_INDEX, self.meter, hash)? else {
            return Ok(None);
        };
        self.meter.spend(2 * STEP)?;
        for place in index.places(Digest::of(item)) {
            self.meter.spend(STEP)?;
            if self.equal(item, &items.get(place.into()))? {
                return Ok(Some(true));
            }
        }
        Ok(Some(false))
    }
}

impl Sequence {
    /// `hash` leaves an item out by `None`. After a fault there is no index, and scans report it.
    fn index(
        &self,
        key: Key,
        scans: u32,
        meter: &Meter,
        hash: &mut dyn FnMut(Value) -> Result<Option<Hash>>,
    ) -> Result<Option<Arc<Index>>> {
        /// A key that costs more than this is no part of a table.
        const WORK_PER_ITEM: u64 = 5000;
        let len = self.len as u64;
        let build = || {
            let _lease = meter.reserve(part::an_index, len * Index::BYTES_PER_ITEM)?;
            let mut entries = Vec::with_capacity(len as usize);
            let hash_all = || {
                (0..).zip(self.iter()).try_for_each(|(place, item)| {
                    meter.spend(STEP)?;
                    hash(item).map(|hash| entries.extend(hash.map(|hash| (hash, place))))
                })
            };
            let done = unless_faulty(meter.apart(len * WORK_PER_ITEM, hash_all))?.flatten();
            Ok(done.map(|()| Index::new(&entries)))
        };
        match self.notes().index(key, scans, build) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit => Ok(None),
            other => other,
        }
    }
}

#[cfg(test)]
mod tests;
