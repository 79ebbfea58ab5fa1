//! Grundy values, outcomes and lengths by computing.

mod cells;

pub(crate) use cells::{Cells, is_value};
