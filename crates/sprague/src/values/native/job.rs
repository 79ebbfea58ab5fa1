//! What generated code is asked to do, and how it reports back.

use crate::budget::{Lease, Meter};
use crate::error::Result;
use crate::measure::Measure;
use crate::message::part;
use crate::values::cells::{Cells, GOAL, with_cells};

/// The steps that one call may take, which is some tens of milliseconds.
pub const FUEL: i64 = 1 << 26;
/// Products of two fields up to this cannot overflow, and their quotients take 32 bits.
pub const SMALL_FIELD: i64 = i32::MAX as i64;

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// Fill a box with these sides in row order.
    Sweep(Format, Vec<u64>),
    /// Search a box with so many fields depth first.
    Explore(Format, usize),
    /// List one state's options.
    List { has_small_fields: bool },
    /// List their keys.
    Keys(States),
}

/// What the code may assume of the states whose options it lists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct States {
    pub fields: Option<usize>,
    /// The bounds of every field.
    pub low: i64,
    pub high: i64,
    /// Whether long constant loops are unrolled.
    pub unrolls: bool,
}

/// What the code may assume of the cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    pub measure: Measure,
    pub width: usize,
    /// All are below 64, so that a set of them fits a register.
    pub has_small_values: bool,
    pub has_marks: bool,
    /// A sweep leaves a state unknown if it lacks an option's cell, and goes on.
    pub leaves_gaps: bool,
    /// An option in which a field after the first has grown counts as lacking.
    pub keeps_fields: bool,
}

impl Format {
    pub fn uses_stamps(self) -> bool {
        self.measure == Measure::Grundy && !self.has_small_values
    }

    pub fn narrow(self, mark: u64) -> u64 {
        mark >> (64 - 8 * self.width) & !3 | mark & 3
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i64)]
pub enum Exit {
    Done,
    /// Call again.
    Paused,
    /// The state in hand is for the interpreter.
    Bail,
    /// It has an option whose cell is not known.
    Lacks,
    /// Its cell would be `Value`, which is too large.
    Outgrown,
    /// It has an option whose field number `Field` is `Value`, beyond the box.
    Outside,
    /// The stack or the list has no more room.
    Full,
    /// One of its options reaches the goal.
    Hot,
}

/// The bound on the values in a box, and the array in which code stamps those that it has seen.
pub struct Marker {
    measure: Measure,
    /// A power of two above every value, and so above every xor of values.
    bound: u64,
    stamps: Vec<u8>,
    lease: Lease,
}

impl Marker {
    const SMALL: u64 = 64;

    pub fn new(measure: Measure, meter: &Meter) -> Self {
        Self {
            measure,
            bound: Self::SMALL,
            stamps: Vec::new(),
            lease: meter.lease(part::the_table),
        }
    }

    pub fn bound(&self) -> u64 {
        self.bound
    }

    pub fn admit(&mut self, value: u64) {
        if self.measure == Measure::Grundy {
            self.bound = self.bound.max((value + 1).next_power_of_two());
        }
    }

    pub fn format(&self, cells: &Cells, has_marks: bool, leaves_gaps: bool) -> Format {
        let has_small_values = self.bound == Self::SMALL;
        Format {
            measure: self.measure,
            width: cells.width(),
            has_small_values,
            has_marks,
            leaves_gaps,
            keeps_fields: false,
        }
    }

    /// The least value that code must not store.
    pub fn limit(&self, format: Format) -> i64 {
        let bound = if self.measure == Measure::Grundy { self.bound } else { u64::MAX };
        bound.min(format.narrow(GOAL)) as i64
    }

    /// The address of clean stamps, with one to spare before them and a vector's worth after.
    pub fn clean_stamps(&mut self) -> Result<i64> {
        let len = self.bound as usize + 32;
        self.lease.cover(len)?;
        self.stamps.clear();
        self.stamps.resize(len, 0);
        Ok(self.stamps.as_mut_ptr() as i64 + 1)
    }
}

/// The address of the first cell.
pub fn address(cells: &mut Cells) -> i64 {
    with_cells!(cells, cells => cells.as_mut_ptr() as i64)
}
