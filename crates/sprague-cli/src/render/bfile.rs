//! A table as a b-file of the OEIS.

use std::io::{self, Write};

use itoa::Buffer;
use sprague::Table;

use super::words::joined;

/// `n value` lines. An outcome is 1 if the first player wins, and a heap without a value is left out.
pub fn write_bfile(out: &mut impl Write, table: &Table) -> io::Result<()> {
    for (size, value) in table.sizes().zip(table.values()) {
        if let Some(value) = value {
            write_number(out, size, b' ')?;
            write_number(out, value, b'\n')?;
        }
    }
    Ok(())
}

/// The lost heaps of one field as a sequence, numbered from 1.
pub fn write_lost(out: &mut impl Write, table: &Table) -> io::Result<()> {
    for (number, state) in (1..).zip(table.lost().into_iter().flatten()) {
        write_number(out, number, b' ')?;
        write_number(out, state.fields()[0] as u64, b'\n')?;
    }
    Ok(())
}

/// A warning if the b-file leaves heaps out. The OEIS wants consecutive indices, from any offset.
pub fn gaps_in_bfile(table: &Table) -> Option<String> {
    const MOST_NAMED: usize = 5;
    let lines = table.sizes().zip(table.values()).skip_while(|(_, value)| value.is_none());
    let mut missing = lines.filter(|(_, value)| value.is_none());
    let named = Vec::from_iter(missing.by_ref().take(MOST_NAMED).map(|(size, _)| size));
    let more = match missing.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    (!named.is_empty()).then(|| {
        format!(
            "the b-file has gaps, which the OEIS does not accept: there is no value at n = {}{more}",
            joined(named, ", ")
        )
    })
}

#[inline]
fn write_number(out: &mut impl Write, number: u64, end: u8) -> io::Result<()> {
    out.write_all(Buffer::new().format(number).as_bytes())?;
    out.write_all(&[end])
}
