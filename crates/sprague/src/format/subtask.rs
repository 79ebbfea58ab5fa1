//! A share of the points for tests with tighter bounds.

use super::{Bounds, Format, Problem};
use crate::budget::Meter;
use crate::error::{Error, Result, shorten};
use crate::game::Game;
use crate::message::say;

const ALL_POINTS: u32 = 100;

pub(crate) struct Share {
    pub points: u32,
    /// The bounds as they were typed. Empty for the problem's own.
    pub title: String,
    pub format: Format,
    pub problem: Problem,
}

impl Share {
    /// Reads each of `texts`. The points that they leave go to the full bounds.
    pub fn read_all(
        texts: &[String],
        game: &Game,
        full: (&Format, &Problem),
        meter: &Meter,
    ) -> Result<Vec<Self>> {
        let read = |text: &String| {
            Self::read(text, game, full, meter)
                .map_err(|error| error.after(say::in_subtask(shorten(text.trim(), 60))))
        };
        let mut shares = texts.iter().map(read).collect::<Result<Vec<_>>>()?;
        let total: u32 = shares.iter().map(|share| share.points).sum();
        match ALL_POINTS.checked_sub(total) {
            None => {
                return Err(Error::input(say::too_many_points(total, ALL_POINTS)));
            }
            Some(0) => {}
            Some(left) => shares.push(Self::read(&left.to_string(), game, full, meter)?),
        }
        Ok(shares)
    }

    fn read(
        text: &str,
        game: &Game,
        (full_format, full): (&Format, &Problem),
        meter: &Meter,
    ) -> Result<Self> {
        let (points, title) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let points = points.trim().trim_end_matches('%').parse().ok();
        let points =
            points.filter(|points| (1..=ALL_POINTS).contains(points)).ok_or_else(|| {
                Error::input(say::subtask_needs_points(ALL_POINTS))
                    .with_help(say::subtask_spelling())
            })?;
        let (mut format, mut sizes) = (full_format.clone(), Vec::new());
        let settings = settings(title).ok_or_else(|| {
            Error::input(say::bound_needs_name()).with_help(say::subtask_spelling())
        })?;
        for (name, bounds) in settings {
            match (name, full.varied.iter().position(|varied| varied.name == name)) {
                ("size", _) => sizes.push(bounds),
                ("heaps", _) => format.heaps = Some(bounds),
                ("cases", _) if full.cases.is_some() => format.cases = Some(bounds),
                (_, Some(index)) => format.vary[index] = format!("{name}={bounds}"),
                _ => {
                    let varied = full.varied.iter().map(|varied| varied.name.as_str());
                    let known = ["size", "heaps"].into_iter().chain(varied);
                    let known = known.chain(full.cases.as_ref().map(|_| "cases"));
                    let advice = say::known_bounds(crate::text::listed(known.clone()));
                    let error = Error::input(say::unknown_bound(shorten(name, 30)));
                    return Err(error.with_suggestion(name, known, advice));
                }
            }
        }
        if !sizes.is_empty() {
            format.size = sizes;
        }
        let problem = Problem::new(game, &format, meter)?;
        let wider =
            problem.named_bounds().zip(full.named_bounds()).find(|(a, b)| !a.1.is_within(b.1));
        if let Some(((name, _), (_, wide))) = wider {
            let (least, most) = (wide.least(), wide.most());
            let cause = say::subtask_too_wide(name, least, most);
            return Err(Error::input(cause));
        }
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        Ok(Self { points, title, format, problem })
    }
}

/// Splits `size=1..10 S=1..2 of 1..9` into names and bounds.
fn settings(text: &str) -> Option<Vec<(&str, String)>> {
    let mut parts = text.split('=');
    let mut name = parts.next()?.trim();
    let (parts, mut settings) = (parts.collect::<Vec<_>>(), Vec::new());
    for (index, part) in parts.iter().enumerate() {
        let (bounds, next) = match index + 1 == parts.len() {
            true => (*part, ""),
            false => part.trim_end().rsplit_once(char::is_whitespace)?,
        };
        settings.push((name, bounds.trim().trim_end_matches([',', ';']).to_owned()));
        name = next;
    }
    name.is_empty().then_some(settings)
}

impl Problem {
    fn named_bounds(&self) -> impl Iterator<Item = (&str, &Bounds)> {
        let varied = self.varied.iter().flat_map(|varied| {
            varied.items.iter().chain([&varied.values]).map(|bounds| (&varied.name[..], bounds))
        });
        let cases = self.cases.iter().map(|bounds| ("cases", bounds));
        let heaps = self.heaps.iter().map(|bounds| ("heaps", bounds));
        varied.chain(cases).chain(heaps).chain(self.sizes.iter().map(|bounds| ("size", bounds)))
    }
}

impl Bounds {
    fn is_within(&self, other: &Self) -> bool {
        other.least() <= self.least() && self.most() <= other.most()
    }
}
