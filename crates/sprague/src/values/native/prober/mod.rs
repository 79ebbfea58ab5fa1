//! Depth-first search on packed keys, which generated code lists where there is any.
//!
//! It gives up for good at a fault or a cycle, which the plain search then finds again and reports,
//! and where states are too large for a key.

mod keys;
mod lattice;
mod slots;

use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;
use crate::numbers::mex;
use crate::rule::Rule;
use crate::values::cells::HOT;
use crate::values::moves::{HeapMoves, Listing};
use crate::values::search::{length, with_endless_path};
pub use keys::MORE;
use keys::{Keys, Listed};
#[cfg(feature = "jit")]
pub use lattice::{Axis, MOST_FIELDS};
use lattice::{Hull, Lattice};
use slots::{Blocks, Code, FIRST_VALUE, OPEN, Slots, UNSEEN};

/// Marks the stack entries that are on the current path. The others wait for their turn.
const ON_PATH: u64 = 1 << 63;
/// Slots are fetched this many states before they are likely to be read.
const AHEAD: usize = 6;
const LOST: Code = FIRST_VALUE;
const WON: Code = FIRST_VALUE + 1;

pub struct Prober<'a> {
    keys: Keys<'a>,
    rule: &'a Rule,
    measure: Measure,
    may_split: bool,
    meter: &'a Meter,
    /// Holds every state that has a cell, and the lattice holds those on the stack as well.
    hull: Hull,
    lattice: Lattice,
    slots: Slots,
    /// The blocks of a hash table are chosen anew when it has so many.
    next_review: u64,
    stack: Vec<u64>,
    /// For the first states of the path, a bit for each code among their options so far. The bit of
    /// [`UNSEEN`] says that the options must be listed again.
    frames: Vec<u64>,
    depth: usize,
    /// The states that have been opened, and the work that they took.
    count: u64,
    work: u64,
    state: Vec<i64>,
    missing: Vec<u64>,
    found: Vec<u64>,
    seen: Vec<bool>,
    lease: Lease,
}

impl<'a> Prober<'a> {
    pub fn new(rule: &'a Rule, measure: Measure, meter: &'a Meter) -> Result<Self> {
        Ok(Self {
            keys: Keys::new(rule, meter),
            rule,
            measure,
            may_split: rule.may_split(),
            meter,
            hull: Hull::default(),
            lattice: Lattice::default(),
            slots: Slots::array(0, 1, meter)?,
            next_review: 0,
            stack: Vec::new(),
            frames: Vec::new(),
            depth: 0,
            count: 0,
            work: 0,
            state: Vec::new(),
            missing: Vec::new(),
            found: Vec::new(),
            seen: Vec::new(),
            lease: meter.lease(part::the_search),
        })
    }

    /// The cell of a state in its stored form, or `None` if it gives up. After an attempt ran out
    /// of effort, the same question goes on from where it stopped.
    #[inline]
    pub fn value(&mut self, state: &[i64], moves: &mut HeapMoves<'a>) -> Result<Option<u64>> {
        let code = |this: &Self| this.lattice.key(state).map_or(UNSEEN, |key| this.slots.get(key));
        if code(self) <= OPEN {
            let before = self.meter.spent();
            let settled = self.settle(state, moves);
            self.work += self.meter.spent() - before;
            let path = self.stack.iter().filter(|&entry| entry & ON_PATH != 0);
            let read =
                |entry: &u64, state: &mut Vec<i64>| self.lattice.read(entry & !ON_PATH, state);
            if !settled.map_err(|error| with_endless_path(error, path, read, moves))? {
                return Ok(None);
            }
        }
        Ok(Some(code(self).checked_sub(FIRST_VALUE).map_or(HOT, u64::from)))
    }

    /// The work that the rest of the search would take at the pace so far, if it met every state
    /// that it likely could.
    pub fn work_left(&self) -> Option<u64> {
        let left = self.hull.likely_volume()?.saturating_sub(self.count);
        Some(left.saturating_mul(self.work / self.count.max(1)))
    }

    fn settle(&mut self, root: &[i64], moves: &mut HeapMoves<'a>) -> Result<bool> {
        let key = self.lattice.key(root);
        if key.is_none() || self.stack.first().map(|entry| entry & !ON_PATH) != key {
            while let Some(entry) = self.stack.pop() {
                if entry & ON_PATH != 0 {
                    self.slots.set(entry & !ON_PATH, UNSEEN)?;
                }
            }
            (self.frames, self.depth) = (Vec::new(), 0);
            if self.hull.admit(root) {
                self.keys.fit(&self.hull);
            }
            if key.is_none() && !self.repack(self.slots.width())? {
                return Ok(false);
            }
            self.stack.extend(self.lattice.key(root));
        }
        while let Some(&entry) = self.stack.last() {
            let is_back = entry & ON_PATH != 0;
            let mut code = if is_back { UNSEEN } else { self.slots.get(entry) };
            if code <= OPEN {
                let seen = self.frames.get(self.depth.wrapping_sub(1)).filter(|_| is_back);
                let known = seen.and_then(|&seen| self.code_from(seen));
                match if code == OPEN || known.is_some() {
                    known
                } else {
                    self.evaluate(is_back, moves)?
                } {
                    None => return Ok(false),
                    Some(UNSEEN) => continue,
                    Some(found) => code = found,
                }
                if code > 255 && self.slots.width() == 1 && !self.repack(4)? {
                    return Ok(false);
                }
                self.slots.set(self.top(), code)?;
            }
            self.pop();
            // The parent of a lost state is won, whatever its other options are.
            while self.measure == Measure::Outcome && code == LOST && !self.stack.is_empty() {
                if self.stack.last().is_some_and(|entry| entry & ON_PATH != 0) {
                    code = WON;
                    self.slots.set(self.top(), code)?;
                }
                self.pop();
            }
            if let Some(seen) = self.frames.get_mut(self.depth.wrapping_sub(1)) {
                *seen |= 1 << code.min(63);
            }
        }
        Ok(true)
    }

    #[inline]
    fn pop(&mut self) {
        if self.stack.pop().is_some_and(|entry| entry & ON_PATH != 0) {
            let below = self.stack.get(self.stack.len().wrapping_sub(AHEAD));
            below.inspect(|&entry| self.slots.prefetch(entry & !ON_PATH));
            self.depth -= 1;
            self.frames.truncate(self.depth);
        }
    }

    /// The key of the state in hand. Packing anew changes it.
    #[inline]
    fn top(&self) -> u64 {
        self.stack.last().map_or(0, |entry| entry & !ON_PATH)
    }

    #[inline]
    fn open(&mut self) -> Result<bool> {
        const BETWEEN_LOOKS: u64 = 1 << 10;
        if self.hull.admit(&self.state) {
            self.keys.fit(&self.hull);
        }
        self.count += 1;
        if self.count.is_multiple_of(BETWEEN_LOOKS) {
            self.meter.set_progress("states", self.count, None);
            self.keys.warm(self.count);
            if !self.slots.is_array() && self.array_lattice(self.slots.width()).is_some() {
                self.admit_stack();
                if self.array_lattice(self.slots.width()).is_some() {
                    return self.repack(self.slots.width());
                }
            }
            if self.slots.blocks().count > self.next_review {
                let blocks = self.slots.best_blocks(self.count)?;
                self.next_review = 2 * blocks.count;
                if blocks.bits != self.slots.blocks().bits {
                    return self.repack_in(blocks, self.slots.width());
                }
            }
        }
        Ok(true)
    }

    /// The code of a state whose options have the codes `seen`, if those tell it.
    #[inline]
    fn code_from(&self, seen: u64) -> Option<Code> {
        let gap = FIRST_VALUE + (seen >> FIRST_VALUE).trailing_ones();
        match self.measure {
            Measure::Outcome if gap > LOST => Some(WON),
            _ if seen & 1 << UNSEEN != 0 => None,
            Measure::Outcome => Some(LOST + Code::from(self.rule.misere && seen == 0)),
            Measure::Grundy if !self.may_split && gap < 63 => Some(gap),
            _ => None,
        }
    }

    /// The code of the state in hand, or [`UNSEEN`] after the states that it lacks were stacked.
    #[inline]
    fn evaluate(&mut self, is_back: bool, moves: &mut HeapMoves<'a>) -> Result<Option<Code>> {
        const FIRST_ROOM: usize = 64;
        self.lattice.read(self.top(), &mut self.state);
        if !is_back && !self.open()? {
            return Ok(None);
        }
        let mut room = (self.measure == Measure::Outcome).then_some(FIRST_ROOM);
        loop {
            let (state, key) = (&self.state, self.top());
            let listing = match self.keys.list(state, key, &self.lattice, room, moves)? {
                Listed::Keys(listing) => listing,
                Listed::Declined => return Ok(None),
                Listed::Outside => {
                    self.keys.each_listed(|state| _ = self.hull.admit(state));
                    self.keys.fit(&self.hull);
                    if !self.repack(self.slots.width())? {
                        return Ok(None);
                    }
                    continue;
                }
            };
            if listing == Listing::Hot {
                return Ok(Some(if self.measure == Measure::Grundy { slots::HOT } else { WON }));
            }
            let (mut seen, missing) = self.look_up()?;
            // An empty option leaves a position with no moves.
            let is_won = self.rule.misere && self.measure == Measure::Outcome;
            seen |= u64::from(self.keys.has_empty) << (LOST + Code::from(is_won));
            let is_cut = u64::from(listing == Listing::Cut) << UNSEEN;
            match self.code_from(seen | is_cut) {
                _ if seen & 1 << OPEN != 0 => return Ok(None),
                Some(code) => return Ok(Some(code)),
                None if missing > 0 => {
                    self.descend(is_back, seen & !(1 << UNSEEN) | is_cut, missing)?;
                    return Ok(Some(UNSEEN));
                }
                None if listing == Listing::Cut => room = room.map(|room| room.saturating_mul(4)),
                None => return Ok(Code::try_from(self.fold() + u64::from(FIRST_VALUE)).ok()),
            }
        }
    }

    /// A bit for each code among the listed keys, where the last stands for all from 63 on, and how
    /// many keys are now in `missing`.
    #[inline(never)]
    fn look_up(&mut self) -> Result<(u64, usize)> {
        let keys = self.keys.listed();
        if self.missing.len() < keys.len() {
            self.missing.resize(keys.len(), 0);
        }
        let missing = &mut self.missing[..];
        let (seen, count) = self.slots.fold(
            keys.iter().map(|key| key & !MORE),
            (0, 0),
            |(seen, count), key, code| {
                missing[count] = key;
                (seen | 1 << code.min(63), count + usize::from(code == UNSEEN))
            },
        );
        let work = match &self.slots {
            slots if slots.is_array() => 15 + 2 * keys.len(),
            slots if slots.is_scattered() => 50 + 8 * keys.len(),
            _ => 25 + 4 * keys.len(),
        };
        self.meter.spend(work as u64).map(|()| (seen, count))
    }

    /// Puts the state in hand on the path, and the first `count` missing keys on the stack.
    #[inline]
    fn descend(&mut self, is_back: bool, seen: u64, count: usize) -> Result<()> {
        /// A deeper path would take too much memory for each state.
        const MOST_FRAMES: usize = if cfg!(test) { 8 } else { 1 << 16 };
        const FEW: usize = 32;
        if count > FEW && !self.slots.is_array() {
            // Each missing key took a long probe, and is sorted, stored and packed anew.
            self.meter.spend(40 * count as u64)?;
        }
        self.lease.cover(8 * (self.stack.len() + self.frames.len() + 4 * self.missing.len()))?;
        self.slots.set(self.top(), OPEN)?;
        self.stack.last_mut().into_iter().for_each(|entry| *entry |= ON_PATH);
        self.depth += usize::from(!is_back);
        self.frames.truncate(self.depth - 1);
        self.frames.extend((self.depth <= MOST_FRAMES).then_some(seen));
        // The least keys go on top: they are the likeliest to be settled at once, which keeps the stack short.
        let missing = &mut self.missing[..count];
        if count > FEW {
            missing.sort_unstable_by(|a, b| b.cmp(a));
        }
        let least = (0..count).min_by_key(|&place| missing[place]).unwrap_or(0);
        missing.swap(least, count - 1);
        // The same move is likely to be made again.
        let (next, own) = (missing[count - 1], self.stack[self.stack.len() - 1] & !ON_PATH);
        for ahead in [2, AHEAD as u64] {
            self.slots.prefetch(next.wrapping_add(next.wrapping_sub(own).wrapping_mul(ahead)));
        }
        self.stack.extend_from_slice(missing);
        Ok(())
    }

    /// The value or the length of the state in hand, whose options all have their cells.
    fn fold(&mut self) -> u64 {
        self.found.clear();
        self.found.extend(self.keys.has_empty.then_some(0));
        let mut sum = Some(0);
        for key in self.keys.listed() {
            let value = self.slots.get(key & !MORE).checked_sub(FIRST_VALUE);
            sum = sum.zip(value).map(|(sum, value)| sum ^ u64::from(value));
            if key & MORE == 0 {
                self.found.extend(sum.replace(0));
            }
        }
        match self.measure {
            Measure::Length => length(&self.found, self.rule.misere),
            _ => mex(self.found.iter().copied(), &mut self.seen),
        }
    }

    /// A lattice for an array, if that is smaller than a hash table would be, or small in any case.
    fn array_lattice(&self, width: usize) -> Option<Lattice> {
        let small = (64 * self.count).clamp(1 << 16, 1 << 23).min(self.meter.free_memory() / 16);
        self.hull
            .snug()
            .filter(|lattice| lattice.volume <= small.max(8 * self.count) / width as u64)
    }

    fn admit_stack(&mut self) {
        let mut state = Vec::new();
        for entry in self.stack.iter().filter(|&entry| entry & ON_PATH == 0) {
            self.lattice.read(*entry, &mut state);
            self.hull.admit(&state);
        }
        self.keys.fit(&self.hull);
    }

    fn repack(&mut self, width: usize) -> Result<bool> {
        let singly = Blocks { bits: 0, count: self.count };
        self.repack_in(if self.slots.is_array() { singly } else { self.slots.blocks() }, width)
    }

    /// Moves every cell to codes of so many bytes, by a lattice that holds the hull. Whether there is one.
    #[cold]
    fn repack_in(&mut self, blocks: Blocks, width: usize) -> Result<bool> {
        self.admit_stack();
        let (mut slots, lattice) = match self.array_lattice(width) {
            Some(lattice) => (Slots::array(lattice.volume, width, self.meter)?, lattice),
            None => match self.hull.roomy() {
                Some(lattice) => (Slots::hashed(blocks, width, self.meter)?, lattice),
                None => return Ok(false),
            },
        };
        let mut state = Vec::new();
        let mut moved = |key: u64| {
            self.lattice.read(key, &mut state);
            lattice.key(&state).unwrap_or_default()
        };
        self.slots.each(|key, code| slots.set(moved(key), code))?;
        self.stack
            .iter_mut()
            .for_each(|entry| *entry = moved(*entry & !ON_PATH) | *entry & ON_PATH);
        let work = if slots.is_array() { lattice.volume / 2 } else { 0 };
        (self.slots, self.lattice) = (slots, lattice);
        #[cfg(all(test, feature = "jit"))]
        super::tests::reach(match blocks.bits {
            _ if self.slots.is_array() => "array of keys",
            0 => "hashed keys",
            _ => "hashed blocks",
        });
        self.meter
            .spend(1000 + work + self.count * (10 + 4 * self.state.len() as u64))
            .map(|()| true)
    }
}
