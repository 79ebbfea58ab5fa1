//! Indexes, by which a program finds the arcs from a vertex without a scan of them all.
//!
//! An index holds the places of a list's items, in buckets by their keys. A bucket may hold other
//! items too, so the rule's own conditions are still tested.

use super::writer::{Routine, SketchWriter, put};
use crate::error::Result;
use crate::rule::{Expr, Lookup, Op, Pattern};

/// A shorter list is scanned.
const SHORTEST: i128 = 32;

pub(super) struct Index {
    pub list: Expr,
    /// The clause and its keys. A list that is only searched for its items has none.
    keys: Vec<Expr>,
    name: String,
    builder: Routine,
}

impl Index {
    pub fn build(&self) -> String {
        format!("{} = {}", self.name, self.builder.call(&[""; 0]))
    }
}

impl SketchWriter<'_> {
    fn may_index(&self, list: &Expr) -> bool {
        let is_kept = match list.op {
            Op::Var(slot) => self
                .slots
                .get(&slot)
                .is_some_and(|name| self.shared.iter().any(|it| it.name == *name)),
            _ => matches!(list.op, Op::Const(_)),
        };
        self.indexes.is_some() && is_kept && self.known.length(list) >= SHORTEST
    }

    /// For `clauses` that start with a loop: the places of its items that may pass the conditions.
    pub fn places_that_pass(&mut self, clauses: &[Expr]) -> Result<Option<String>> {
        let (clause, ways) = (&clauses[0], Lookup::keys(clauses));
        let Op::For(pattern) = &clause.op else { return Ok(None) };
        // A condition may be there to keep a later one from a fault.
        let is_harmless = |part: &Expr| {
            let is_first =
                |test: &Expr| test.op != Op::And && test.op != Op::Or && test.has_part(part);
            part.depth <= Some(1)
                && part.depth.is_some()
                && (self.never_faults(part) || is_first(&clauses[1]))
        };
        let is_plain = |(key, wanted): &(&Expr, &Expr)| {
            key.depth == wanted.depth && is_harmless(key) && is_harmless(wanted)
        };
        if ways.is_empty()
            || !self.may_index(&clause.args[0])
            || !ways.iter().flatten().all(is_plain)
        {
            return Ok(None);
        }
        let mut buckets = Vec::new();
        for way in &ways {
            let (keys, wanted): (Vec<Expr>, Vec<Expr>) =
                way.iter().map(|it| (it.0.clone(), it.1.clone())).unzip();
            let index = self.index(&clause.args[0], Some((clause, pattern)), &keys)?;
            buckets.push(format!("{index}[{}]", self.bucket(&wanted, &index)?));
        }
        Ok(buckets.into_iter().reduce(|a, b| format!("distinct_of(joined({a}, {b}))")))
    }

    /// The places at which `items` may hold `item`.
    pub fn places_of(&mut self, item: &Expr, items: &Expr) -> Result<Option<String>> {
        if !self.may_index(items) || item.depth.map(|depth| depth + 1) != items.depth {
            return Ok(None);
        }
        let index = self.index(items, None, &[])?;
        Ok(Some(format!("{index}[{}]", self.bucket(std::slice::from_ref(item), &index)?)))
    }

    fn never_faults(&self, expr: &Expr) -> bool {
        match (&expr.op, &expr.args[..]) {
            (Op::Slice([.., false]) | Op::Tuple, parts) => {
                parts.iter().all(|part| self.never_faults(part))
            }
            _ => self.known.is_safe(expr),
        }
    }

    fn bucket(&mut self, key: &[Expr], index: &str) -> Result<String> {
        let mut parts = Vec::new();
        for run in key.chunk_by(|a, b| a.is_number() && b.is_number()) {
            parts.push(match run[0].is_number() {
                true if key.len() == 1 => {
                    return Ok(format!("floor_mod({}, len({index}))", self.number(&run[0])?));
                }
                true => format!("[{}]", self.numbers(run)?.join(", ")),
                false => self.list(&run[0])?,
            });
        }
        let numbers = parts.into_iter().reduce(|a, b| format!("joined({a}, {b})"));
        Ok(format!("bucket_of({}, len({index}))", numbers.unwrap_or_default()))
    }

    /// The name of an index, which is defined at its first use.
    fn index(
        &mut self,
        list: &Expr,
        clause: Option<(&Expr, &Pattern)>,
        keys: &[Expr],
    ) -> Result<String> {
        let own = Vec::from_iter(clause.iter().map(|it| it.0).chain(keys).cloned());
        let indexes = self.indexes.as_deref().unwrap_or_default();
        if let Some(index) = indexes.iter().find(|index| index.list == *list && index.keys == own) {
            return Ok(index.name.clone());
        }
        let number =
            if indexes.is_empty() { String::new() } else { format!("_{}", indexes.len() + 1) };
        let comment = "The places of a list's items, in buckets by the key that moves look for.";
        let builder = self.define(&format!("make_index{number}"), comment, |w| {
            let (items, at) = (w.named(list)?, w.local("i", false));
            put!(w, "buckets = empty_rows(len({items}) + 1)");
            w.scope(|w| {
                w.begin(&format!("for {at} in range(0, len({items}))"));
                let bucket = match clause {
                    Some((clause, pattern)) => {
                        w.unpack(clause, pattern, format!("{items}[{at}]"))?;
                        w.bucket(keys, "buckets")?
                    }
                    None if list.depth == Some(1) => {
                        format!("floor_mod({items}[{at}], len(buckets))")
                    }
                    None => format!("bucket_of({items}[{at}], len(buckets))"),
                };
                put!(w, "bucket = {bucket}\nbuckets[bucket].append({at})");
                Ok(())
            })?;
            put!(w, "return buckets");
            Ok(Vec::new())
        })?;
        let name = self.share(&format!("lookup{number}"), 2);
        let index = Index { list: list.clone(), keys: own, name: name.clone(), builder };
        if matches!(list.op, Op::Const(_)) {
            self.prologue.push(index.build());
        }
        self.indexes.get_or_insert_default().push(index);
        Ok(name)
    }
}
