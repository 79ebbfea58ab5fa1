//! Where a program keeps a number for each state. What is not there yet is `UNKNOWN`.

use super::writer::{SketchWriter, put};
use crate::rule::Interval;

/// The size of an array's items.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cell {
    Byte,
    Word,
}

impl Cell {
    pub fn declare(self, name: &str) -> String {
        format!("{name}: {} = []\n", if self == Self::Byte { "int8" } else { "int32" })
    }

    pub fn bytes(self) -> i128 {
        if self == Self::Byte { 1 } else { 4 }
    }

    /// An array of so many fits the memory that judges give, even while it grows.
    pub fn most(self) -> i128 {
        if self == Self::Byte { 1 << 26 } else { 1 << 25 }
    }
}

pub(super) enum Store {
    /// A plain array, for fields within these bounds. It grows as it is used.
    Dense {
        fields: Vec<Interval>,
        cell: Cell,
        /// Whether the cells in use are listed, since to clear them all would take too long.
        lists_used: bool,
    },
    /// A hash table, with the place in such an array as the key.
    Packed(Vec<Interval>),
    /// A hash table, with the list of all fields as the key.
    Listed { is_tuple: bool, is_unordered: bool },
}

/// How many states have their fields within these bounds.
pub(super) fn count(fields: &[Interval]) -> i128 {
    fields.iter().fold(1, |all: i128, field| all.saturating_mul(field.high - field.low + 1))
}

/// The place of a state in a table whose fields end at `lasts`.
pub(super) fn place(fields: &[String], lasts: &[i64]) -> String {
    let bracketed = |text: String| if text.contains(' ') { format!("({text})") } else { text };
    let rest = fields.iter().zip(lasts).skip(1);
    rest.fold(fields[0].clone(), |row, (field, last)| {
        let start = format!("{} * {}", bracketed(row), last + 1);
        if field == "0" { start } else { format!("{start} + {}", bracketed(field.clone())) }
    })
}

/// The fields of the state at the place `here` of such a table.
pub(super) fn fields_at(here: &str, lasts: &[i64]) -> Vec<String> {
    let (mut fields, mut stride) = (Vec::new(), 1);
    for (slot, last) in lasts.iter().enumerate().rev() {
        let row = if stride == 1 { here.to_owned() } else { format!("{here} // {stride}") };
        let size = last.saturating_add(1);
        fields.insert(0, if slot == 0 { row } else { format!("{row} % {size}") });
        stride = size.saturating_mul(stride);
    }
    fields
}

impl Store {
    pub fn declare(&self, w: &mut SketchWriter) {
        w.include("UNKNOWN = -2\n");
        let Self::Dense { cell, lists_used, .. } = self else { return };
        w.include(&cell.declare("table"));
        if *lists_used {
            w.include(include_str!("parts/used.py"));
        }
    }

    /// Whether it holds only the states within the problem's bounds.
    pub fn is_bounded(&self) -> bool {
        !matches!(self, Self::Listed { .. })
    }

    pub fn key(&self, fields: &[String]) -> String {
        match self {
            Self::Dense { fields: bounds, .. } | Self::Packed(bounds) => {
                let raised = fields.iter().zip(bounds).map(|(field, bounds)| match -bounds.low {
                    0 => field.clone(),
                    by => format!("({field}) + {by}"),
                });
                let lasts = bounds.iter().map(|bounds| (bounds.high - bounds.low) as i64);
                place(&Vec::from_iter(raised), &Vec::from_iter(lasts))
            }
            Self::Listed { is_tuple, is_unordered } => {
                let list =
                    if *is_tuple { fields.concat() } else { format!("[{}]", fields.join(", ")) };
                if *is_unordered { format!("sorted({list})") } else { list }
            }
        }
    }

    /// Names the key of a state.
    pub fn name_key(&self, w: &mut SketchWriter, fields: &[String]) -> String {
        let key = self.key(fields);
        let name = if fields.contains(&key) { key.clone() } else { "key".to_owned() };
        put!(w, "{name} = {key}");
        name
    }

    /// The same, and makes room for it.
    pub fn open(&self, w: &mut SketchWriter, fields: &[String]) -> String {
        let name = self.name_key(w, fields);
        if let Self::Dense { .. } = self {
            put!(w, "if len(table) <= {name}:\n    resize(table, {name} + 1, UNKNOWN)");
        }
        name
    }

    /// Comes with a state's first number.
    pub fn touch(&self, w: &mut SketchWriter, key: &str) {
        if let Self::Dense { lists_used: true, .. } = self {
            put!(w, "used_cells.append({key})");
        }
    }

    pub fn get(&self, key: &str) -> String {
        match self {
            Self::Dense { .. } => format!("table[{key}]"),
            Self::Packed(_) => format!("recall({key})"),
            Self::Listed { .. } => format!("recall_tuple({key})"),
        }
    }

    /// The same for a state that may have no room yet.
    pub fn peek(&self, key: &str) -> String {
        match self {
            Self::Dense { .. } => format!("table[{key}] if {key} < len(table) else UNKNOWN"),
            _ => self.get(key),
        }
    }

    pub fn set(&self, key: &str, value: &str) -> String {
        match self {
            Self::Dense { .. } => format!("table[{key}] = {value}"),
            Self::Packed(_) => format!("remember({key}, {value})"),
            Self::Listed { .. } => format!("remember_tuple({key}, {value})"),
        }
    }

    pub fn clear(&self) -> &'static str {
        match self {
            Self::Dense { lists_used: true, .. } => "clear_used_cells()",
            Self::Dense { .. } => "table.clear()",
            Self::Packed(_) => "forget()",
            Self::Listed { .. } => "forget_tuples()",
        }
    }
}
