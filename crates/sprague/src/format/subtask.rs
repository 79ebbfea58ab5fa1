//! A share of the points for tests with tighter bounds.

use std::borrow::Cow;

use super::{Bounds, Format, Problem, Range};
use crate::budget::Meter;
use crate::error::{Error, Result, shorten};
use crate::game::Game;
use crate::message::say;
use crate::rule::Evaluator;
use crate::script::{Action, Script, flattened};
use crate::text::listed;

const ALL_POINTS: u32 = 100;

/// A problem whose cases have bounds: flags, or a file.
pub(crate) enum Task {
    Flags(Box<Format>, Box<Problem>),
    File(Box<Script>),
}

impl Task {
    pub fn of(game: &Game, format: &Format, meter: &Meter) -> Result<Self> {
        if game.is_problem() {
            return Ok(Self::File(Box::new(Script::of(game, format, meter)?)));
        }
        let (format, problem) = Problem::bounded(game, format, meter)?;
        Ok(Self::Flags(Box::new(format), Box::new(problem)))
    }

    pub fn script(&self) -> Cow<'_, Script> {
        match self {
            Self::Flags(_, problem) => Cow::Owned(problem.script()),
            Self::File(script) => Cow::Borrowed(script),
        }
    }
}

pub(crate) struct Share {
    pub points: u32,
    /// The bounds as they were typed. Empty for the problem's own.
    pub title: String,
    pub task: Task,
}

impl Share {
    /// Reads each of `texts`. The points that they leave go to the full bounds.
    pub fn read_all(
        texts: &[String],
        game: &Game,
        full: &Task,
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

    fn read(text: &str, game: &Game, full: &Task, meter: &Meter) -> Result<Self> {
        let (points, title) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        let points = points.trim().trim_end_matches('%').parse().ok();
        let points =
            points.filter(|points| (1..=ALL_POINTS).contains(points)).ok_or_else(|| {
                Error::input(say::subtask_needs_points(ALL_POINTS))
                    .with_help(say::subtask_spelling())
            })?;
        let settings = settings(title).ok_or_else(|| {
            Error::input(say::bound_needs_name()).with_help(say::subtask_spelling())
        })?;
        let task = match full {
            Task::Flags(format, problem) => {
                Self::of_flags(settings, game, (format, problem), meter)?
            }
            Task::File(script) => Self::of_file(settings, game, script, meter)?,
        };
        Ok(Self { points, title: title.split_whitespace().collect::<Vec<_>>().join(" "), task })
    }

    fn of_file(
        settings: Vec<(&str, String)>,
        game: &Game,
        full: &Script,
        meter: &Meter,
    ) -> Result<Task> {
        let mut script = full.clone();
        for (name, bounds) in settings {
            let range = numbers(&bounds, game, meter)?;
            let Some(before) = script.tighten(name, &range) else {
                let reads =
                    flattened(&full.statements).into_iter().flat_map(|it| match &it.action {
                        Action::Read(reads) => &reads[..],
                        _ => &[],
                    });
                let names = Vec::from_iter(reads.map(|read| read.item.name.text.as_str()));
                let error = Error::input(say::unknown_bound(shorten(name, 30)));
                return Err(error.with_suggestion(
                    name,
                    names.iter().copied(),
                    say::known_bounds(listed(&names)),
                ));
            };
            if i128::from(*range.start()) < before.low || i128::from(*range.end()) > before.high {
                return Err(Error::input(say::subtask_too_wide(name, before.low, before.high)));
            }
        }
        Ok(Task::File(Box::new(script)))
    }

    fn of_flags(
        settings: Vec<(&str, String)>,
        game: &Game,
        (full_format, full): (&Format, &Problem),
        meter: &Meter,
    ) -> Result<Task> {
        let (mut format, mut sizes) = (full_format.clone(), Vec::new());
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
                    let advice = say::known_bounds(listed(known.clone()));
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
        Ok(Task::Flags(Box::new(format), Box::new(problem)))
    }
}

/// `A..B`, or one number.
fn numbers(text: &str, game: &Game, meter: &Meter) -> Result<Range> {
    let mut names = game.symbolic(&[], meter)?;
    let refusal = || Error::input(say::subtask_not_numbers(shorten(text, 40)));
    let mut end = |text: &str| match names.expression("--subtask", text, meter) {
        Ok(end) if end.is_number() && end.free_slots().is_empty() => {
            Evaluator::new(&names.rule, meter).int(&end)
        }
        _ => Err(refusal()),
    };
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(end(first)?..=end(last)?).filter(|range| !range.is_empty()).ok_or_else(refusal)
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
