//! A table of genus, a heap to a line.

use std::io::{self, Write};

use console::Alignment;
use sprague::Table;

use super::words::{joined, padded};
use crate::output::{Output, STRONG};

pub fn write_text(out: &mut Output, table: &Table) -> io::Result<()> {
    let count = table.values().len();
    let label = joined(table.fields(), ", ");
    let widest = (0..count).map(|index| table.state(index).to_string().len()).max();
    let width = widest.unwrap_or(0).max(label.chars().count());
    let genera = (0..count).filter_map(|index| Some((index, table.genus(index)?)));
    let genus_width =
        genera.clone().map(|(_, genus)| genus.to_string().len()).fold("genus".len(), usize::max);
    let label = padded(&label, width, Alignment::Right);
    writeln!(out, "{}\n\n  {label}  genus", out.paint(STRONG, "Genus in misère play"))?;
    for (index, genus) in genera {
        let kind = match genus.is_tame {
            false => "wild",
            true if genus.sequence[0] == genus.grundy => "tame, firm",
            true => "tame, fickle",
        };
        let (state, genus) = (table.state(index).to_string(), genus.to_string());
        let state = padded(&state, width, Alignment::Right);
        writeln!(out, "  {state}  {genus:<genus_width$}  {kind}")?;
    }
    Ok(())
}
