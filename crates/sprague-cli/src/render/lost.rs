//! The lost states of a table, as many to a line as fit.

use std::io::{self, Write};

use sprague::{Game, Table};

use super::LINE_WIDTH;
use super::words::{joined, write_law};
use crate::output::{Output, STRONG};

pub fn write(out: &mut Output, game: &Game, table: &Table) -> io::Result<()> {
    let fields = match table.fields() {
        [only] => only.clone(),
        several => format!("({})", joined(several, ", ")),
    };
    let play = if game.is_misere() { " in misère play" } else { "" };
    let (title, count) = (out.paint(STRONG, "Lost states"), table.summary().zeros);
    writeln!(out, "{title} {fields}{play}: {count} of {}", table.values().len())?;
    let mut column = LINE_WIDTH;
    for state in table.lost().into_iter().flatten().map(|state| state.to_string()) {
        if column + 1 + state.len() > LINE_WIDTH {
            column = 1;
            out.write_all(b"\n ")?;
        }
        column += 1 + state.len();
        write!(out, " {state}")?;
    }
    if count > 0 {
        writeln!(out)?;
    }
    write_law(out, table.basis(), table.formula())
}
