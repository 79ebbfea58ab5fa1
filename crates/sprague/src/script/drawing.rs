//! An input that is made up as it is read. It keeps the promises of its items by construction.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Limits, Loop, Read, Source};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::message::{part, say};
use crate::rule::{Kind, Value};
use crate::syntax::{Entry, Promise};

type Range = RangeInclusive<i64>;

pub(crate) struct Drawing<'a> {
    /// Chooses a number of an item within a range that is not empty.
    pub choose: &'a mut dyn FnMut(&Read, &Range) -> i64,
    pub rng: Rng,
    /// How many turns a loop with `until` takes, if it has so many items.
    pub turns: u64,
    pub meter: &'a Meter,
}

impl Drawing<'_> {
    fn number(&mut self, read: &Read, range: &Range) -> Result<i64> {
        match range.is_empty() {
            true => Err(Error::input(say::no_position(part::has_no_value(&read.item.name.text)))),
            false => Ok((self.choose)(read, range)),
        }
    }

    fn entry(&mut self, read: &Read, limits: &Limits) -> Result<Vec<i64>> {
        let width = match read.item.entry {
            Entry::Word { .. } if *limits.width.end() > 0 => {
                self.number(read, &((*limits.width.start()).max(1)..=*limits.width.end()))?
            }
            _ => *limits.width.end(),
        };
        self.meter.check_room(part::an_input, (width as u64).saturating_mul(16))?;
        self.meter.spend(20 * (1 + width as u64))?;
        let cells = limits.cells.iter().cycle().take(width as usize);
        let capped =
            |range: &Range| *range.start()..=limits.left.unwrap_or(i64::MAX).min(*range.end());
        cells.map(|range| self.number(read, &capped(range))).collect()
    }

    /// Makes the pairs a tree, or arcs that all go one way in some order of the vertices.
    fn connect(&mut self, pairs: &mut [Vec<i64>], is_tree: bool, limits: &Limits) {
        let [from, to] = [&limits.cells[0], &limits.cells[1]];
        let (low, high) = (*from.start().min(to.start()), *from.end().max(to.end()));
        // Only equal bounds let the vertices be named in any order.
        let salt = if from == to { self.rng.u64(..) } else { 0 };
        let rank = |vertex: i64| {
            if salt == 0 { vertex as u64 } else { Rng::with_seed(salt ^ vertex as u64).u64(..) }
        };
        if is_tree {
            let mut vertices = Vec::from_iter((low..=high).take(pairs.len() + 1));
            vertices.sort_by_key(|&vertex| rank(vertex));
            let reach = 1usize << self.rng.u32(..20);
            for (pair, child) in pairs.iter_mut().zip(1..vertices.len()) {
                *pair = vec![
                    vertices[self.rng.usize(child.saturating_sub(reach)..child)],
                    vertices[child],
                ];
            }
            return self.rng.shuffle(pairs);
        }
        for pair in pairs.iter_mut().filter(|_| low < high) {
            while pair[0] == pair[1] {
                *pair = vec![self.rng.i64(from.clone()), self.rng.i64(to.clone())];
            }
            pair.sort_by_key(|&vertex| rank(vertex));
        }
    }

    /// Replaces the repeated entries. Where few are left, it walks on to the next free one.
    fn separate(&mut self, entries: &mut [Vec<i64>], read: &Read, limits: &Limits) -> Result<()> {
        let is_acyclic = read.item.promises.contains(&Promise::Acyclic);
        let mut seen = rustc_hash::FxHashSet::default();
        let most_tries = 64 * entries.len() + 1000;
        let mut tries = 0;
        for entry in entries {
            while seen.contains(entry) && tries < most_tries && !entry.is_empty() {
                tries += 1;
                self.meter.spend(50)?;
                let place = self.rng.usize(..entry.len());
                entry[place] = self.rng.i64(limits.cells[place % limits.cells.len()].clone());
                if is_acyclic && entry[0] >= entry[1] {
                    entry[0] = self.rng.i64(limits.cells[0].clone());
                    entry.sort_unstable();
                    seen.extend((entry[0] == entry[1]).then(|| entry.clone()));
                }
            }
            seen.insert(entry.clone());
        }
        Ok(())
    }
}

impl Source for Drawing<'_> {
    fn entries(&mut self, read: &Read, limits: &Limits) -> Result<Vec<Value>> {
        use Promise::{
            Acyclic, Decreasing, Distinct, Increasing, Nondecreasing, Nonincreasing, Tree,
        };
        let count = limits.count.unwrap_or(1);
        self.meter.check_room(part::an_input, (count as u64).saturating_mul(200))?;
        let mut entries =
            (0..count).map(|_| self.entry(read, limits)).collect::<Result<Vec<_>>>()?;
        let has = |wanted: &[Promise]| read.item.promises.iter().any(|it| wanted.contains(it));
        // The promises of one word or tuple speak of its numbers.
        let is_lone = limits.count.is_none() && !read.item.promises.is_empty();
        if is_lone {
            entries = entries.concat().into_iter().map(|number| vec![number]).collect();
        }
        let needs_distinct = has(&[Distinct, Increasing, Decreasing]);
        if has(&[Acyclic]) && needs_distinct {
            for pair in &mut entries {
                pair.sort_unstable();
                pair[1] += i64::from(pair[0] == pair[1] && pair[1] < *limits.cells[1].end());
                pair[0] -= i64::from(pair[0] == pair[1]);
            }
        } else if has(&[Tree, Acyclic]) {
            self.connect(&mut entries, has(&[Tree]), limits);
        }
        if needs_distinct {
            self.separate(&mut entries, read, limits)?;
        }
        if has(&[Increasing, Nondecreasing, Decreasing, Nonincreasing]) {
            entries.sort_unstable();
        }
        if has(&[Decreasing, Nonincreasing]) {
            entries.reverse();
        }
        if is_lone {
            entries = vec![entries.concat()];
        }
        let value = |entry: Vec<i64>| match read.item.entry {
            Entry::Cell(_) => Value::Int(entry[0]),
            _ => Value::ints(Kind::Tuple, entry),
        };
        Ok(entries.into_iter().map(value).collect())
    }

    fn stops(&mut self, _: &Loop, turns: u64, must: bool) -> Result<bool> {
        Ok(must || turns >= self.turns)
    }
}
