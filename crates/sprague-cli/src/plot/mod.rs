//! A table or an automaton as an SVG picture. Values are binned to pixels, so its size has a fixed bound.

pub mod automaton;
mod axis;
mod heat_map;
mod layers;
mod scatter;
mod svg;

use std::path::Path;

use sprague::{Basis, Measure, Table};

use self::svg::{Area, Svg};
use crate::destination::Destination;
use crate::failure::Failure;
use crate::render::words;

const LOST: &str = "#d7301f";
const WON: &str = "#2166ac";

/// Checks the place of a plot before the work starts.
pub fn file(path: &Path) -> Result<Destination<'_>, Failure> {
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
        let message = format!("a plot is an SVG file, so {} must end in `.svg`", path.display());
        return Err(Failure::input(message));
    }
    Destination::new(path)
}

/// The picture of a table of one or two fields. `game` is its title.
pub fn draw(game: &str, table: &Table) -> String {
    let (mut svg, mut notes) = match table.fields() {
        [down, across] => heat_map::draw(table, down, across),
        fields => scatter::draw(table, &fields.concat()),
    };
    if matches!(table.basis(), Basis::Checked { .. }) {
        notes.push(words::basis(table.basis()));
    }
    if table.draws() > 0 {
        notes.push("A heap from which play never ends has no value.".to_owned());
    }
    if table.limit().is_some() {
        let count = words::counted(table.values().len() as u64, "heap");
        notes.push(format!("Incomplete: a limit ended the work after {count}."));
    }
    svg.heading(&format!("{}: {game}", words::measured(table.measure())));
    svg.finish(&notes)
}

/// What an axis or a colour bar calls one value.
fn value_name(measure: Measure) -> &'static str {
    match measure {
        Measure::Outcome => "outcome for the player to move",
        Measure::Length => "moves left",
        _ => "Grundy value",
    }
}

/// The least and the greatest value to show. The scale starts at 0 unless that would flatten it.
fn value_range(table: &Table) -> (u64, u64) {
    let widen = |(low, high): (u64, u64), value: u64| (low.min(value), high.max(value));
    let (low, high) = table.values().flatten().fold((u64::MAX, 0), widen);
    if low <= high && low > high - low { (low, high) } else { (0, high) }
}
