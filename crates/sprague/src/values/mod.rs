//! Grundy values, outcomes and lengths by computing.

mod cells;
mod compiled_for;
mod draws;
mod grid;
mod heaps;
mod kept_options;
mod kernels;
mod loopy;
mod memory_box;
mod moves;
mod native;
mod row;
mod search;
mod store;
mod sums;
mod valuation;
mod vector;

pub(crate) use cells::{
    Cell, Cells, Column, DRAWN, GOAL, HOT, UNKNOWN, is_value, outcome_of, with_cells,
};
pub(crate) use draws::{Fate, LoopyHeaps, LoopySums, Tally};
pub(crate) use grid::Grid;
pub(crate) use heaps::HeapValues;
pub(crate) use kernels::{Sparseness, Task};
pub(crate) use row::{Keep, RowValues, settle};
pub(crate) use sums::SumValues;
pub(crate) use valuation::{HeapValuations, Valuation};
