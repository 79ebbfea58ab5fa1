//! One field: a dot for each heap.

use sprague::{Measure, Table};

use super::axis::Axis;
use super::svg::{Strokes, runs};
use super::{Area, LOST, Svg, WON, value_name, value_range};

const AREA: Area = Area::for_data(880, 480);
const WIDTH: usize = AREA.width as usize;
const HEIGHT: usize = AREA.height as usize;

/// Later colours are drawn over earlier ones.
const COLOURS: [&str; 2] = [WON, LOST];

/// The picture, and the notes that explain it.
pub fn draw(table: &Table, field: &str) -> (Svg, Vec<String>) {
    let (first, count) = (*table.sizes().start(), table.values().len());
    let across = Axis::new(field, first, first + count.saturating_sub(1) as u64);
    let dots = (first..).zip(table.values()).filter_map(|(size, value)| Some((size, value?)));
    let (mut svg, mut notes) = (Svg::new(AREA, 40), Vec::new());
    let name = value_name(table.measure());
    match table.measure() {
        // Two solid lines would say nothing, so heaps are taken in groups.
        Measure::Outcome if count > WIDTH => {
            let group = count.div_ceil(WIDTH / 4).max(20);
            let shares = lost_shares(table, group);
            let high = shares.iter().map(|&(_, share)| share).max().unwrap_or(0);
            let up = Axis::new(&format!("lost heaps in every {group}"), 0, high.max(1));
            let dots = shares.iter().map(|&(size, share)| (size, share, true));
            plot(&mut svg, (&across, &up), shares.len(), dots);
            svg.legend(&[(LOST, "the player to move loses")]);
            notes.push(format!("A dot stands for {group} heaps in a row."));
        }
        Measure::Outcome => {
            let up = Axis::of_words(name, &["loses", "wins"]);
            plot(&mut svg, (&across, &up), count, dots.map(|(size, won)| (size, won, won == 0)));
            svg.legend(&[(LOST, "the player to move loses"), (WON, "wins")]);
        }
        measure => {
            let (low, high) = value_range(table);
            let marks_zero = measure == Measure::Grundy;
            let dots = dots.map(|(size, value)| (size, value, marks_zero && value == 0));
            plot(&mut svg, (&across, &Axis::new(name, low, high)), count, dots);
            match marks_zero {
                true => {
                    svg.legend(&[(LOST, "0: the player to move loses"), (WON, "above 0: wins")])
                }
                false => {
                    svg.legend(&[(WON, "moves left if the winner hurries and the loser stalls")])
                }
            }
        }
    }
    if table.values().any(|value| value.is_none()) {
        notes.push("Heaps without a value are not drawn.".to_owned());
    }
    (svg, notes)
}

/// The middle heap of each group with how many of its heaps are lost, scaled to a full group.
fn lost_shares(table: &Table, group: usize) -> Vec<(u64, u64)> {
    let (mut values, mut start, mut shares) = (table.values(), *table.sizes().start(), Vec::new());
    while values.len() > 0 {
        let size = values.len().min(group);
        let tally = |(lost, all), value| (lost + u64::from(value == 0), all + 1);
        let (lost, all) = values.by_ref().take(size).flatten().fold((0, 0), tally);
        let share = (lost * group as u64).checked_div(all);
        // The last few heaps alone would give a stray dot.
        if size * 2 > group {
            shares.extend(share.map(|share| (start + size as u64 / 2, share)));
        }
        start += size as u64;
    }
    shares
}

/// Draws about `count` dots, each a size, a value, and whether it is lost.
fn plot(
    svg: &mut Svg,
    (across, up): (&Axis, &Axis),
    count: usize,
    dots: impl Iterator<Item = (u64, u64, bool)>,
) {
    let pixel = |place: f64, length: usize| ((place * length as f64) as usize).min(length - 1);
    let mut layers = COLOURS.map(|_| vec![0; WIDTH * HEIGHT]);
    for (size, value, is_lost) in dots {
        let (x, y) = (pixel(across.place(size), WIDTH), pixel(1.0 - up.place(value), HEIGHT));
        layers[usize::from(is_lost)][y * WIDTH + x] = 1;
    }
    let diameter = match count {
        ..=120 => 7.0,
        121..=1200 => 4.0,
        1201..=12_000 => 2.5,
        _ => 1.4,
    };
    svg.guides(up);
    for (colour, pixels) in COLOURS.iter().zip(&layers) {
        let mut strokes = Strokes::default();
        for (_, x, y, length) in runs(pixels, WIDTH).filter(|run| run.0 == 1) {
            strokes.add(x, y, length - 1);
        }
        svg.add(&format!(
            r#"<path transform="translate({}.5 {}.5)" fill="none" stroke="{colour}" stroke-width="{diameter}" stroke-linecap="round" d="{}"/>"#,
            AREA.left, AREA.top, strokes.path
        ));
    }
    svg.axes(across, up, 6);
}
