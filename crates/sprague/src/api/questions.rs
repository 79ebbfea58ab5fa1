//! The questions about a game. Each key is the command's flag of its name.

use serde::Serialize;

use super::choices::Notation;
use super::keys::needed;
use super::playing::{Board, play, replayed};
use super::request::Request;
use crate::code::Code;
use crate::error::{Error, Result};
use crate::locale::Locale;
use crate::message::say;
use crate::report::{Decision, Pattern, Quotient, Solution, Table};
use crate::script::Run;
use crate::solver::{SolveOptions, TableOptions};
use crate::translate::{Translate, Translations};
use crate::typed;

/// No budget counts an answer's text, so its size needs a bound of its own.
const MOST_CELLS_IN_TEXT: u64 = 2_000_000;

type Question = fn(&mut Request) -> Result<Report>;

pub(super) const QUESTIONS: &[(&str, Question)] = &[
    ("check", check),
    ("solve", solve),
    ("table", table),
    ("pattern", pattern),
    ("prove", prove),
    ("quotient", |it| Ok(Report::Quotient(it.game.quotient(&it.keys.finish()?, it.budget)?))),
    ("code", |it| {
        Ok(Report::Code(it.game.code(&it.keys.take()?, &it.keys.finish()?, it.budget)?))
    }),
    ("run", run),
    ("play", |it| play(it).map(Report::Board)),
];

/// The answer to any question.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum Report {
    Facts(Facts),
    Solution(Solution),
    Table(#[cfg_attr(test, schemars(with = "crate::report::TableKeys"))] Table),
    Lost(#[cfg_attr(test, schemars(with = "crate::report::LostKeys"))] Table),
    #[serde(skip)]
    Csv(Table),
    Pattern(Pattern),
    Decision(Decision),
    /// A file for another prover.
    #[serde(skip)]
    Exported(String),
    Quotient(Quotient),
    Code(Code),
    Run(Run),
    Board(Board),
}

impl Report {
    /// The limit that cut the work short.
    pub(super) fn limit(&mut self) -> Option<&mut Error> {
        match self {
            Self::Solution(Solution { limit, .. })
            | Self::Table(Table { limit, .. })
            | Self::Lost(Table { limit, .. })
            | Self::Csv(Table { limit, .. })
            | Self::Pattern(Pattern { limit, .. })
            | Self::Decision(Decision { limit, .. })
            | Self::Quotient(Quotient { limit, .. }) => limit.as_mut(),
            Self::Facts(_) | Self::Exported(_) | Self::Code(_) | Self::Run(_) | Self::Board(_) => {
                None
            }
        }
    }
}

impl Translate for Report {
    fn translations(&self, locale: Locale) -> Translations {
        match self {
            Self::Solution(it) => it.translations(locale),
            Self::Table(it) | Self::Lost(it) | Self::Csv(it) => it.translations(locale),
            Self::Pattern(it) => it.translations(locale),
            Self::Decision(it) => it.translations(locale),
            Self::Quotient(it) => it.translations(locale),
            Self::Code(it) => it.translations(locale),
            Self::Run(it) => it.translations(locale),
            Self::Board(it) => it.reply.translations(locale),
            Self::Facts(_) | Self::Exported(_) => Translations::default(),
        }
    }
}

/// What a rule is like.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Facts {
    rule: String,
    /// The given fields. `None` for `state h...`.
    fields: Option<Vec<String>>,
    misere: bool,
    goal: bool,
    draws: bool,
    splits: bool,
    /// Whether it has a problem's statements.
    problem: bool,
}

fn check(request: &mut Request) -> Result<Report> {
    request.position()?;
    request.keys.end()?;
    let game = request.game;
    Ok(Report::Facts(Facts {
        rule: game.text().to_owned(),
        fields: game.given_fields().map(<[_]>::to_vec),
        misere: game.is_misere(),
        goal: game.has_goal(),
        draws: game.has_draws(),
        splits: game.may_split(),
        problem: game.is_problem(),
    }))
}

fn solve(request: &mut Request) -> Result<Report> {
    let (position, moves) = (request.position()?, request.keys.get::<Vec<String>>("moves")?);
    let strict_order = request.keys.has("prefer");
    let options = &SolveOptions { strict_order, allow_draw: true, ..request.keys.finish()? };
    let position = &needed("position", position)?;
    Ok(Report::Solution(match moves {
        Some(moves) if !moves.is_empty() => {
            replayed(position, &moves, request)?.solve(options, request.budget)?
        }
        _ => request.game.solve(position, options, request.budget)?,
    }))
}

fn run(request: &mut Request) -> Result<Report> {
    let input = request.keys.get::<String>("input")?;
    let options = &request.keys.finish()?;
    let run = request.game.run(&needed("input", input)?, options, request.budget)?;
    request.slips.extend_from_slice(&run.warnings);
    Ok(Report::Run(run))
}

fn pattern(Request { game, budget, keys, .. }: &mut Request) -> Result<Report> {
    match (keys.get("export")?, &keys.finish()?) {
        (Some(to), options) => game.export_pattern(options, to, budget).map(Report::Exported),
        (None, options) => game.pattern(options, budget).map(Report::Pattern),
    }
}

fn prove(Request { game, budget, keys, .. }: &mut Request) -> Result<Report> {
    match (keys.get("export")?, &keys.finish()?) {
        (Some(to), claim) => game.export_claim(claim, to, budget).map(Report::Exported),
        (None, claim) => game.prove(claim, budget).map(Report::Decision),
    }
}

fn table(request: &mut Request) -> Result<Report> {
    let Request { game, budget, keys, is_text, .. } = request;
    let (sizes, notation) = (keys.get::<Vec<String>>("n")?, keys.get("format")?);
    let options: TableOptions = keys.finish()?;
    let ranges = typed::ranges(&needed("n", sizes.filter(|sizes| !sizes.is_empty()))?)?;
    let fields = game.given_fields().map(<[_]>::len).or(options.items).unwrap_or(1).min(64);
    let sides = ranges.iter().cycle().take(fields.max(ranges.len()));
    let cells = sides.map(|sizes| sizes.end() - sizes.start() + 1).fold(1, u64::saturating_mul);
    let too_large = || Error::fixed_limit(say::table_too_large(MOST_CELLS_IN_TEXT));
    if *is_text && !options.lost && cells > MOST_CELLS_IN_TEXT {
        return Err(too_large());
    }
    match game.table_over(&ranges, &options, budget)? {
        table if *is_text && options.lost && table.summary().zeros > MOST_CELLS_IN_TEXT => {
            Err(too_large())
        }
        table if notation != Some(Notation::Csv) && options.lost => Ok(Report::Lost(table)),
        table if notation != Some(Notation::Csv) => Ok(Report::Table(table)),
        // CSV has no room to say that it is incomplete.
        Table { limit: Some(limit), .. } => Err(limit),
        table => Ok(Report::Csv(table)),
    }
}
