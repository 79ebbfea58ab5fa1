//! Two fields: a coloured square for each heap, or for each block of heaps.

use sprague::{Measure, Table};

use super::axis::Axis;
use super::svg::{Strokes, runs};
use super::{Area, LOST, Svg, value_name, value_range};

const SQUARE: Area = Area::for_data(640, 640);
/// For few rows of many heaps.
const STRIP: Area = Area::for_data(2 * MOST_BLOCKS as u32, 320);
/// With these two bounds, even noise takes under 2 MB.
const MOST_BLOCKS: u64 = 504;
const MOST_SHADES: u64 = 32;

const PALE: &str = "#eef3f8";
const NO_VALUE: &str = "#b0b0b0";
/// Points along viridis, by Stéfan van der Walt and Nathaniel Smith (CC0).
const VALUE_RAMP: [[u8; 3]; 5] =
    [[68, 1, 84], [59, 82, 139], [33, 145, 140], [94, 201, 98], [253, 231, 37]];
const LOSS_RAMP: [[u8; 3]; 3] = [[252, 160, 110], [215, 48, 31], [100, 0, 0]];

/// The heaps under one square. Values count from the low end of the scale.
#[derive(Clone, Copy, Default)]
struct Block {
    heaps: u64,
    valued: u64,
    zeros: u64,
    sum: u128,
}

/// How the sizes of one field are cut into blocks.
#[derive(Clone, Copy)]
struct Side {
    sizes: u64,
    stride: u64,
}

impl Side {
    fn new(sizes: u64, most_blocks: u64) -> Self {
        Self { sizes, stride: sizes.div_ceil(most_blocks) }
    }

    fn blocks(self) -> usize {
        self.sizes.div_ceil(self.stride) as usize
    }

    /// In blocks, of which the last may not be whole.
    fn extent(self) -> f64 {
        self.sizes as f64 / self.stride as f64
    }
}

/// The picture, and the notes that explain it.
pub fn draw(table: &Table, up: &str, across: &str) -> (Svg, Vec<String>) {
    let ends = [0, 1].map(|field| table.ranges()[field].clone().into_inner());
    let [height, width] = ends.map(|(first, last)| last - first + 1);
    let is_strip = height <= MOST_BLOCKS / 2 && width > MOST_BLOCKS;
    let (area, most_across) =
        if is_strip { (STRIP, 2 * MOST_BLOCKS) } else { (SQUARE, MOST_BLOCKS) };
    let sides @ [rows, columns] = [Side::new(height, MOST_BLOCKS), Side::new(width, most_across)];
    let stride = rows.stride.max(columns.stride);
    let (measure, (low, high)) = (table.measure(), value_range(table));
    let is_outcome = measure == Measure::Outcome;
    let marks_lost = stride == 1 && measure != Measure::Length;
    // Where 0 has a colour of its own, the scale starts above it.
    let low = low.max(marks_lost.into()).min(high);
    let blocks = blocks(table, sides, low);

    let has_bar = !(marks_lost && (is_outcome || high == 0));
    let (mut svg, mut notes) = (Svg::new(area, if has_bar { 150 } else { 40 }), Vec::new());
    let (scale, levels, ramp) = match is_outcome {
        true => (Axis::new("heaps lost, %", 0, 100), 101, &LOSS_RAMP[..]),
        false => {
            (Axis::new(value_name(measure), low, high), u128::from(high - low) + 1, &VALUE_RAMP[..])
        }
    };
    let count = levels.min(MOST_SHADES.into());
    let shades: Vec<_> = (0..count).map(|index| shade(ramp, index, count)).collect();
    if has_bar {
        svg.colour_bar(&shades, &scale);
    }

    // Pixel 0 is a heap that was not reached. The three named colours follow, then the shades.
    let pixel = |block: &Block| match *block {
        Block { heaps: 0, .. } => 0,
        Block { valued: 0, .. } => 1,
        Block { zeros: 1.., .. } if marks_lost => 2,
        Block { zeros: 0, .. } if is_outcome => 3,
        Block { valued, zeros, sum, .. } => {
            let (sum, valued) =
                (if is_outcome { 100 * zeros as u128 } else { sum }, valued as u128);
            4 + ((sum + valued / 2) * count / (valued * levels)) as u8
        }
    };
    let pixels: Vec<u8> = blocks.iter().map(pixel).collect();
    let colours = [NO_VALUE, LOST, PALE].into_iter().chain(shades.iter().map(String::as_str));
    paint(&mut svg, area, &pixels, sides, &colours.collect::<Vec<_>>());

    let lost = if is_outcome { "the player to move loses" } else { "0: the player to move loses" };
    let won = if stride == 1 { "the player to move wins" } else { "no heap in the block is lost" };
    let named = [(2, LOST, lost), (3, PALE, won), (1, NO_VALUE, "no value")];
    let used = named.iter().filter(|(pixel, ..)| pixels.contains(pixel));
    svg.legend(&used.map(|&(_, colour, meaning)| (colour, meaning)).collect::<Vec<_>>());
    let axis = |title, (first, last)| Axis::new(title, first, last);
    svg.axes(&axis(across, ends[1]), &axis(up, ends[0]), 0);
    if stride > 1 {
        let shown = if is_outcome { "the share of lost heaps" } else { "the mean value" };
        notes.push(format!(
            "A square shows {shown} in a block of {} × {}.",
            rows.stride, columns.stride
        ));
    }
    (svg, notes)
}

fn blocks(table: &Table, [rows, columns]: [Side; 2], low: u64) -> Vec<Block> {
    let (width, side) = (columns.blocks(), columns.sizes);
    let (mut blocks, mut values) = (vec![Block::default(); width * rows.blocks()], table.values());
    for row in 0..(values.len() as u64).div_ceil(side) {
        let mut cells = values.by_ref().take(side as usize);
        for block in &mut blocks[(row / rows.stride) as usize * width..][..width] {
            for cell in cells.by_ref().take(columns.stride as usize) {
                block.heaps += 1;
                if let Some(value) = cell {
                    block.valued += 1;
                    block.zeros += u64::from(value == 0);
                    block.sum += u128::from(value.saturating_sub(low));
                }
            }
        }
    }
    blocks
}

/// Draws pixel `i` in `colours[i - 1]`, with the first row at the bottom.
fn paint(svg: &mut Svg, area: Area, pixels: &[u8], [rows, columns]: [Side; 2], colours: &[&str]) {
    let mut layers = vec![Strokes::default(); colours.len() + 1];
    for (pixel, x, y, length) in runs(pixels, columns.blocks()) {
        layers[usize::from(pixel)].add(x, y, length);
    }
    // The view cuts off what the last blocks lack.
    let (width, height) = (columns.extent(), rows.extent());
    svg.add(&format!(r#"<svg {area} viewBox="0 0 {width} {height}" preserveAspectRatio="none">"#));
    svg.add(&format!(
        r#"<g transform="matrix(1 0 0 -1 0 {})" fill="none" shape-rendering="crispEdges">"#,
        height - 0.5
    ));
    for (colour, Strokes { path, .. }) in colours.iter().zip(&layers[1..]) {
        if !path.is_empty() {
            svg.add(&format!(r#"<path stroke="{colour}" d="{path}"/>"#));
        }
    }
    svg.add("</g></svg>");
}

/// The colour at `index` of `count` that are spread evenly along `ramp`.
fn shade(ramp: &[[u8; 3]], index: u128, count: u128) -> String {
    let place = if count == 1 { 0.5 } else { index as f64 / (count - 1) as f64 };
    let place = place * (ramp.len() - 1) as f64;
    let from = (place as usize).min(ramp.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (low, high) = (f64::from(ramp[from][channel]), f64::from(ramp[from + 1][channel]));
        (low + (high - low) * (place - from as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}
