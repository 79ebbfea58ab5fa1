//! The page of a plot: text, axes and marks, as SVG.

use std::fmt::{self, Write};

use super::axis::Axis;
use crate::diagnostic::harmless;

const INK: &str = "#222";
const LINE_HEIGHT: u32 = 20;
/// Room for the labels and the title of an axis.
const LEFT_MARGIN: u32 = 100;
const BOTTOM_MARGIN: u32 = 62;

/// A rectangle, in pixels.
#[derive(Clone, Copy)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    /// The place of the data, below the heading and the legend.
    pub const fn for_data(width: u32, height: u32) -> Self {
        Self { left: LEFT_MARGIN, top: 76, width, height }
    }

    pub fn right(self) -> u32 {
        self.left + self.width
    }

    pub fn bottom(self) -> u32 {
        self.top + self.height
    }

    fn x(self, place: f64) -> f64 {
        f64::from(self.left) + place * f64::from(self.width)
    }

    fn y(self, place: f64) -> f64 {
        f64::from(self.bottom()) - place * f64::from(self.height)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { left, top, width, height } = self;
        write!(f, r#"x="{left}" y="{top}" width="{width}" height="{height}""#)
    }
}

pub struct Svg {
    data: Area,
    width: u32,
    bottom_margin: u32,
    title: String,
    body: String,
}

impl Svg {
    pub fn new(data: Area, right_margin: u32) -> Self {
        Self {
            data,
            width: data.right() + right_margin,
            bottom_margin: BOTTOM_MARGIN,
            title: String::new(),
            body: String::new(),
        }
    }

    pub fn without_axes(data: Area) -> Self {
        Self { bottom_margin: 16, ..Self::new(data, data.left) }
    }

    /// Adds markup as it is. Words from a user must go through [`Self::text`].
    pub fn add(&mut self, markup: &str) {
        self.body.extend([markup, "\n"]);
    }

    pub fn text(&mut self, (x, y): (f64, f64), style: &str, text: &str) {
        let text = escaped(text);
        self.add(&format!(r#"<text transform="translate({x:.1} {y:.1})" {style}>{text}</text>"#));
    }

    fn upright_title(&mut self, x: u32, area: Area, title: &str) {
        self.add(&format!(r#"<g transform="translate({x} {}) rotate(-90)">"#, area.y(0.5)));
        self.text((0.0, 0.0), r#"text-anchor="middle" font-size="15""#, title);
        self.add("</g>");
    }

    fn line(&mut self, (x, y): (f64, f64), step: &str, colour: &str) {
        self.add(&format!(r#"<path d="M{x:.1} {y:.1}{step}" stroke="{colour}" fill="none"/>"#));
    }

    pub fn heading(&mut self, text: &str) {
        const LETTER_WIDTH: u32 = 10;
        let room = ((self.width - self.data.left) / LETTER_WIDTH) as usize;
        let mut shown: String = text.chars().take(room).collect();
        shown.extend((shown.len() < text.len()).then_some('…'));
        self.text((self.data.x(0.0), 32.0), r#"font-size="18""#, &shown);
        self.title = escaped(&text.chars().take(1000).collect::<String>());
    }

    /// A row of colours with their meanings, above the data.
    pub fn legend(&mut self, entries: &[(&str, &str)]) {
        let mut swatch = Area { top: self.data.top - 26, width: 12, height: 12, ..self.data };
        for (colour, meaning) in entries {
            self.add(&format!(r##"<rect {swatch} fill="{colour}" stroke="#888"/>"##));
            self.text((swatch.x(1.5), swatch.y(0.1)), "", meaning);
            swatch.left += 44 + 7 * meaning.len() as u32;
        }
    }

    /// Faint lines across the data, to be drawn before it.
    pub fn guides(&mut self, up: &Axis) {
        let area = self.data;
        for &(value, _) in &up.ticks {
            let start = (area.x(0.0), area.y(up.place(value)));
            self.line(start, &format!("h{}", area.width), "#e6e6e6");
        }
    }

    /// Axes that stand `gap` pixels off the data.
    pub fn axes(&mut self, across: &Axis, up: &Axis, gap: u32) {
        let area = self.data;
        let (left, bottom) = (f64::from(area.left - gap), f64::from(area.bottom() + gap));
        let frame = format!("V{bottom}H{}", area.right());
        self.line((left, area.y(1.0)), &frame, INK);
        for (value, label) in &across.ticks {
            let x = area.x(across.place(*value));
            self.line((x, bottom), "v5", INK);
            self.text((x, bottom + 20.0), r#"text-anchor="middle""#, label);
        }
        for (value, label) in &up.ticks {
            let y = area.y(up.place(*value));
            self.line((left, y), "h-5", INK);
            self.text((left - 8.0, y + 4.5), r#"text-anchor="end""#, label);
        }
        let style = r#"text-anchor="middle" font-size="15""#;
        self.text((area.x(0.5), bottom + 44.0), style, &across.title);
        self.upright_title(22, area, &up.title);
    }

    /// The scale of `colours`, lowest first, to the right of the data.
    pub fn colour_bar(&mut self, colours: &[String], scale: &Axis) {
        let bar = Area { left: self.data.right() + 24, width: 18, ..self.data };
        let edge = |index: usize| bar.y(index as f64 / colours.len() as f64).round() as u32;
        for (index, colour) in colours.iter().enumerate() {
            let band = Area { top: edge(index + 1), height: edge(index) - edge(index + 1), ..bar };
            self.add(&format!(r#"<rect {band} fill="{colour}" shape-rendering="crispEdges"/>"#));
        }
        for (value, label) in &scale.ticks {
            let y = bar.y(scale.place(*value));
            self.line((bar.x(1.0), y), "h5", INK);
            self.text((bar.x(1.0) + 8.0, y + 4.5), "", label);
        }
        self.upright_title(bar.right() + 88, bar, &scale.title);
    }

    /// The whole file, with `notes` at its foot.
    pub fn finish(mut self, notes: &[String]) -> String {
        let mut height = self.data.bottom() + self.bottom_margin + 8;
        for note in notes {
            self.text((self.data.x(0.0), f64::from(height + 8)), r##"fill="#555""##, note);
            height += LINE_HEIGHT;
        }
        let Self { width, title, body, .. } = self;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
{body}</svg>
"#
        )
    }
}

/// Horizontal strokes as the data of one path. Relative moves keep each to about seven bytes.
#[derive(Clone, Default)]
pub struct Strokes {
    pub path: String,
    pen: (i64, i64),
}

impl Strokes {
    pub fn add(&mut self, x: usize, y: usize, length: usize) {
        let (x, y) = (x as i64, y as i64);
        // Writing to a string cannot fail.
        let _ = write!(self.path, "m{} {}h{length}", x - self.pen.0, y - self.pen.1);
        self.pen = (x + length as i64, y);
    }
}

/// Each run of equal pixels in rows of `width`, as its pixel, column, row and length.
pub fn runs(pixels: &[u8], width: usize) -> impl Iterator<Item = (u8, usize, usize, usize)> {
    pixels.chunks(width).enumerate().flat_map(|(y, row)| {
        row.chunk_by(PartialEq::eq).scan(0, move |x, run| {
            *x += run.len();
            Some((run[0], *x - run.len(), y, run.len()))
        })
    })
}

fn escaped(text: &str) -> String {
    // XML forbids these two, and the control characters that `harmless` replaces.
    let text = harmless(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
