//! The values of single heaps.

use std::ops::{Range, RangeInclusive};

use serde::{Serialize, Serializer};

use super::{Genus, Outcome, State};
use crate::basis::Basis;
use crate::error::Error;
use crate::measure::Measure;
use crate::message::Message;
use crate::values::{Cell, Cells, DRAWN, GOAL, Sparseness, is_value, with_cells};

/// The values of every heap whose given fields lie in a range each.
///
/// Cells are in row order: the last field changes fastest.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) measure: Measure,
    pub(crate) basis: Basis,
    pub(crate) formula: Option<String>,
    pub(crate) words: Option<Message>,
    pub(crate) fields: Vec<String>,
    pub(crate) ranges: Vec<RangeInclusive<u64>>,
    /// Whether JSON and CSV give the lost states in place of the values.
    pub(crate) lists_lost: bool,
    pub(crate) may_draw: bool,
    pub(crate) cells: Cells,
    /// The part of `cells` that was asked for.
    pub(crate) shown: Range<usize>,
    /// In a table of genus, the cells are places in this list.
    pub(crate) genera: Vec<Genus>,
    pub(crate) limit: Option<Error>,
    /// For the Grundy values of an octal game, from heap 0.
    pub(crate) sparseness: Option<Sparseness>,
}

/// A table in a few numbers. Cells without a value are left out of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The value of the last heap.
    pub last: Option<u64>,
    /// The largest value.
    pub max: Option<u64>,
    /// The first heap with that value.
    pub max_at: Option<State>,
    /// How many heaps have the value 0.
    pub zeros: u64,
    /// The sum of the values.
    pub sum: u128,
    /// The rare heaps, for the Grundy values from heap 0 of a finite octal game that splits heaps.
    #[serde(flatten)]
    pub rare: Option<RareHeaps>,
    /// How the values are known.
    #[serde(flatten)]
    pub basis: Basis,
}

/// The heaps whose values have an even number of ones under a mask, for the mask that
/// makes them fewest. If all amounts that split share a parity, even and odd may also swap at every
/// other heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RareHeaps {
    /// How many there are.
    #[serde(rename = "rare")]
    pub count: u64,
    /// The largest of them.
    #[serde(rename = "last_rare")]
    pub last: Option<u64>,
}

#[derive(Clone)]
struct Values<'a> {
    table: &'a Table,
    left: Range<usize>,
}

impl Iterator for Values<'_> {
    type Item = Option<u64>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        self.left.nth(skipped).map(|index| self.table.cell(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }

    /// Looks at the cells' width once, which makes a long copy several times faster.
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, start: B, step: F) -> B {
        let Self { table, left } = self;
        with_cells!(&table.cells, cells => match cells.get(left.clone()) {
            Some(cells) if table.genera.is_empty() => {
                cells.iter().map(|cell| Some(cell.widen()).filter(|&cell| is_value(cell))).fold(start, step)
            }
            _ => left.map(|index| table.cell(index)).fold(start, step),
        })
    }
}

impl ExactSizeIterator for Values<'_> {}

impl Table {
    /// What the cells hold.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// How the values are known.
    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    /// The law that gave the values, if one did.
    pub fn formula(&self) -> Option<&str> {
        self.formula.as_deref()
    }

    /// The names of the fields that vary, slowest first.
    pub fn fields(&self) -> &[String] {
        &self.fields
    }

    /// The sizes that were asked for, along the first field.
    pub fn sizes(&self) -> RangeInclusive<u64> {
        self.ranges[0].clone()
    }

    /// The sizes that were asked for, along each field.
    pub fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.ranges
    }

    /// The number of sizes along a field.
    pub(crate) fn side(&self, field: usize) -> u64 {
        self.ranges[field].end() - self.ranges[field].start() + 1
    }

    /// The heaps that the player to move loses, in row order. `None` for lengths and genus.
    ///
    /// ```
    /// use sprague::{Budget, Game, TableOptions};
    ///
    /// let table = Game::new("wythoff")?.table_over(&[0..=3, 0..=1000], &TableOptions::default(), &Budget::default())?;
    /// let lost = Vec::from_iter(table.lost().unwrap().map(|state| state.to_string()));
    /// assert_eq!(lost, ["(0, 0)", "(1, 2)", "(2, 1)", "(3, 5)"]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn lost(&self) -> Option<impl Iterator<Item = State> + Clone> {
        let lost = self.values().enumerate().filter(|(_, value)| *value == Some(0));
        matches!(self.measure, Measure::Grundy | Measure::Outcome)
            .then(|| lost.map(|(index, _)| self.state(index)))
    }

    /// The limit that ended the work early. The table then holds only its first cells.
    pub fn limit(&self) -> Option<&Error> {
        self.limit.as_ref()
    }

    /// Every cell. It is `None` for a heap that is not valid, that `goal` leaves without a value,
    /// or that [is drawn](Self::is_drawn).
    pub fn values(&self) -> impl ExactSizeIterator<Item = Option<u64>> + Clone {
        Values { table: self, left: self.shown.clone() }
    }

    /// Whether the heap at this place among the [`Self::values`] is a draw.
    pub fn is_drawn(&self, index: usize) -> bool {
        index < self.shown.len() && self.is_drawn_cell(self.shown.start + index)
    }

    /// How many heaps are draws.
    pub fn draws(&self) -> usize {
        let cells = if self.may_draw { self.shown.clone() } else { 0..0 };
        cells.filter(|&index| self.is_drawn_cell(index)).count()
    }

    fn is_drawn_cell(&self, index: usize) -> bool {
        self.may_draw && self.cells.get(index) == DRAWN
    }

    fn cell(&self, index: usize) -> Option<u64> {
        let cell = Some(self.cells.get(index)).filter(|&cell| is_value(cell))?;
        Some(self.genera.get(cell as usize).map_or(cell, |genus| genus.grundy))
    }

    /// In a table of genus, that of the heap whose cell is the one at `index`.
    pub fn genus(&self, index: usize) -> Option<&Genus> {
        self.genera.get(self.cells.get(index) as usize)
    }

    /// The given fields of the heap whose cell is the one at `index`.
    pub fn state(&self, index: usize) -> State {
        let mut fields = vec![0; self.fields.len()];
        let mut rest = index as u64;
        for (place, field) in fields.iter_mut().enumerate().rev() {
            *field = (self.ranges[place].start() + rest % self.side(place)) as i64;
            rest /= self.side(place);
        }
        State::new(&fields, fields.len() == 1)
    }

    /// Sums the table up, in linear time.
    pub fn summary(&self) -> Summary {
        let totals = match self.measure {
            Measure::Genus => {
                Cells::U64(self.values().map(|value| value.unwrap_or(GOAL)).collect())
                    .totals(self.shown.clone())
            }
            _ => self.cells.totals(self.shown.clone()),
        };
        let rare = self.sparseness.zip(totals.max).and_then(|(sparseness, (max, _))| {
            sparseness.rare_heaps(&self.cells, self.shown.end, max)
        });
        Summary {
            rare: rare.map(|(count, last)| RareHeaps { count, last }),
            last: self.shown.clone().next_back().and_then(|index| self.cell(index)),
            max: totals.max.map(|(value, _)| value),
            max_at: totals.max.map(|(_, index)| self.state(index)),
            zeros: totals.zeros,
            sum: totals.sum,
            basis: self.basis.clone(),
        }
    }
}

/// The values of single heaps, nested one level for each field.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Table"))]
pub(crate) struct TableKeys<'t> {
    start: u64,
    /// The first and the last size of each field, where the fields differ in them.
    #[serde(skip_serializing_if = "Option::is_none")]
    ranges: Option<Vec<[u64; 2]>>,
    of: Measure,
    #[serde(flatten)]
    basis: &'t Basis,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<&'t str>,
    #[cfg_attr(test, schemars(with = "Vec<serde_json::Value>"))]
    values: Rows<'t>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Vec<serde_json::Value>"))]
    tame: Option<Rows<'t>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'t Error>,
}

/// The lost heaps of a table.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "LostStates"))]
pub(crate) struct LostKeys<'t> {
    fields: &'t [String],
    /// The first and the last size of each field.
    ranges: Vec<[u64; 2]>,
    #[serde(flatten)]
    basis: &'t Basis,
    #[serde(skip_serializing_if = "Option::is_none")]
    formula: Option<&'t str>,
    #[cfg_attr(test, schemars(with = "Vec<State>"))]
    lost: Lost<'t>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'t Error>,
}

struct Lost<'t>(&'t Table);

impl Serialize for Lost<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.lost().into_iter().flatten())
    }
}

impl Serialize for Table {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let ranges = Vec::from_iter(self.ranges.iter().map(|sizes| [*sizes.start(), *sizes.end()]));
        let (basis, formula, limit) = (&self.basis, self.formula(), self.limit());
        if self.lists_lost {
            let (fields, lost) = (self.fields(), Lost(self));
            return LostKeys { fields, ranges, basis, formula, lost, limit }.serialize(serializer);
        }
        let values = Rows {
            table: self,
            first: self.shown.start,
            depth: self.fields.len() as u32,
            shows_tame: false,
        };
        let tame = (self.measure == Measure::Genus).then_some(Rows { shows_tame: true, ..values });
        let (start, of) = (ranges[0][0], self.measure);
        let ranges = Some(ranges).filter(|all| all.iter().any(|ends| *ends != all[0]));
        TableKeys { start, ranges, of, basis, formula, values, tame, limit }.serialize(serializer)
    }
}

/// The cells from `first` on, as arrays nested `depth` deep.
#[derive(Clone, Copy)]
struct Rows<'t> {
    table: &'t Table,
    first: usize,
    depth: u32,
    shows_tame: bool,
}

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { table, first, depth, shows_tame } = *self;
        match (depth.checked_sub(1), table.measure) {
            (None, Measure::Outcome) if table.is_drawn_cell(first) => {
                Outcome::Drawn.serialize(serializer)
            }
            (None, Measure::Outcome) => {
                table.cell(first).map(|cell| Outcome::won_if(cell > 0)).serialize(serializer)
            }
            (None, Measure::Genus) if shows_tame => {
                table.genus(first).map(|genus| genus.is_tame).serialize(serializer)
            }
            (None, Measure::Genus) => table.genus(first).serialize(serializer),
            (None, _) => table.cell(first).serialize(serializer),
            (Some(depth), _) => {
                let field = table.fields.len() - 1 - depth as usize;
                let inner = (field + 1..table.fields.len()).map(|later| table.side(later) as usize);
                let stride = inner.fold(1, usize::saturating_mul);
                let starts =
                    (first..table.shown.end).step_by(stride).take(table.side(field) as usize);
                serializer.collect_seq(starts.map(|first| Rows { table, first, depth, shows_tame }))
            }
        }
    }
}
