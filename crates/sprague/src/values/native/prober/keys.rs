//! Lists the keys of one state's options.

use super::lattice::{Axis, Hull, Lattice};
use crate::budget::{Lease, Meter};
use crate::error::{Result, unless_faulty};
use crate::message::part;
use crate::rule::{Options, Rule};
use crate::values::moves::{HeapMoves, Listing, Moves};
use crate::values::native::host::Register;
use crate::values::native::job::{Exit, Job, SMALL_FIELD, States};
use crate::values::native::program::Programs;

/// Marks a key that is not the last of its option. A part with an even number of copies comes twice.
pub const MORE: u64 = 1 << 63;

pub enum Listed {
    Keys(Listing),
    /// Some option has no key. [`Keys::each_listed`] gives the states.
    Outside,
    Declined,
}

pub struct Keys<'a> {
    programs: Programs<'a>,
    states: States,
    /// The first `len` are listed.
    keys: Vec<u64>,
    len: usize,
    /// Whether some option leaves nothing.
    pub has_empty: bool,
    options: Options,
    lease: Lease,
}

impl<'a> Keys<'a> {
    /// A longer list is left to the plain search, which refuses one that cannot fit at once.
    const LONGEST: usize = 1 << 22;

    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self {
            programs: Programs::new(rule, meter),
            states: States { fields: None, low: 0, high: 0, unrolls: false },
            keys: Vec::new(),
            len: 0,
            has_empty: false,
            options: Options::new(meter),
            lease: meter.lease(part::the_list_of_one_states_moves),
        }
    }

    /// Readies the code for any state of `hull`.
    pub fn fit(&mut self, hull: &Hull) {
        let (low, high) = hull.bounds();
        self.states.fields = hull.fields();
        self.states.low = if low < 0 { i64::MIN } else { 0 };
        self.states.high = if high > SMALL_FIELD { i64::MAX } else { SMALL_FIELD };
    }

    /// Unrolled code takes longer to compile, so it waits until so many states make it worth that.
    pub fn warm(&mut self, states: u64) {
        self.states.unrolls |= cfg!(test) || states >= 1 << 14;
    }

    #[inline]
    pub fn listed(&self) -> &[u64] {
        &self.keys[..self.len]
    }

    pub fn each_listed(&self, mut visit: impl FnMut(&[i64])) {
        self.options.iter().flat_map(|choice| choice.parts()).for_each(|(state, _)| visit(state));
    }

    fn make_room(&mut self, len: usize) -> Result<()> {
        self.lease.cover(8 * len)?;
        self.keys.resize(len.max(self.keys.len()), 0);
        Ok(())
    }

    /// Lists the options of `state`, which lies in the hull and has that `key`. With a `room`, it
    /// may stop after about so many.
    #[allow(unsafe_code)]
    #[inline]
    pub fn list(
        &mut self,
        state: &[i64],
        key: u64,
        lattice: &Lattice,
        room: Option<usize>,
        moves: &mut HeapMoves<'a>,
    ) -> Result<Listed> {
        let mut len = room.unwrap_or(self.keys.len().max(64));
        while len <= Self::LONGEST {
            if self.keys.len() < len {
                self.make_room(len)?;
            }
            let is_bare = self.programs.rule.has_one_field();
            let Some(program) = self.programs.get(&Job::Keys(self.states)) else {
                return self.interpret(state, lattice, room, moves);
            };
            let start = self.keys.as_mut_ptr() as i64;
            (program[Register::Fields], program[Register::FieldCount]) =
                (state.as_ptr() as i64, state.len() as i64);
            (program[Register::Index], program[Register::End]) =
                (start, start + 8 * (len as i64 - 1));
            (program[Register::Axes], program[Register::Key]) =
                (lattice.axes.as_ptr() as i64, key as i64);
            program[Register::HasEmpty] = 0;
            // SAFETY: the state is as the job says, the lattice has all its axes, and there is room
            // for a key at `End`.
            let exit = unsafe { program.run() };
            self.len = (program[Register::Index] - start) as usize / 8;
            self.has_empty = program[Register::HasEmpty] != 0;
            program.pay()?;
            let listing = match exit {
                Exit::Hot => return Ok(Listed::Keys(Listing::Hot)),
                Exit::Done => Listing::Complete,
                Exit::Full if room.is_some() => Listing::Cut,
                Exit::Full | Exit::Paused => {
                    len *= if exit == Exit::Full { 2 } else { 1 };
                    continue;
                }
                _ => return self.interpret(state, lattice, room, moves),
            };
            // With one field the code lists bare heaps, since most of those that it works out are dropped.
            return match !is_bare || pack(&mut self.keys[..self.len], lattice.axes[1]) {
                true => Ok(Listed::Keys(listing)),
                false => self.interpret(state, lattice, room, moves),
            };
        }
        Ok(Listed::Declined)
    }

    #[inline(never)]
    fn interpret(
        &mut self,
        state: &[i64],
        lattice: &Lattice,
        room: Option<usize>,
        moves: &mut HeapMoves<'a>,
    ) -> Result<Listed> {
        let room = room.map(|room| room.saturating_mul(3 + state.len()));
        let Some(listing) = unless_faulty(moves.list(state, room, &mut self.options))? else {
            return Ok(Listed::Declined);
        };
        self.make_room(self.options.words.len())?;
        (self.len, self.has_empty) = (0, false);
        for choice in self.options.iter().filter(|_| listing != Listing::Hot) {
            for (part, times) in choice.parts() {
                let Some(key) = lattice.key(part) else { return Ok(Listed::Outside) };
                let end = self.len + 2 - (times % 2) as usize;
                self.keys[self.len..end].fill(key | MORE);
                self.len = end;
            }
            if choice.0.is_empty() {
                self.has_empty = true
            } else {
                self.keys[self.len - 1] &= !MORE
            }
        }
        Ok(Listed::Keys(listing))
    }
}

/// Turns bare heaps into keys. Whether all have one.
#[inline(never)]
fn pack(keys: &mut [u64], axis: Axis) -> bool {
    keys.iter_mut().all(|key| {
        let (place, more) = (axis.place((*key & !MORE) as i64), *key & MORE);
        *key = place | more;
        place < axis.side
    })
}
