//! A contest problem's input and output, and the bounds on its cases.

mod bounds;
mod case;
mod lower;
mod reading;
mod sorting;
mod subtask;

pub(crate) use bounds::{Bounds, Varied};
pub(crate) use case::{Case, CaseFormat, Constants, Range, Space};
pub(crate) use reading::{Step, counts_heaps};
pub(crate) use sorting::Sorting;
pub(crate) use subtask::{Share, Task};

pub(crate) use crate::script::{Piece, Template};

use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::message::{part, say, so_many};
use crate::rule::{Expr, Interval, Intervals, Op, Rule, Slot, Symbolic};
use crate::solver::Prefer;
use crate::syntax::Span;
#[cfg(feature = "clap")]
use crate::typed::{Choice, text};

/// How a problem writes its cases and answers. Each method is the command-line flag of its name.
///
/// Bounds are written `A..B`. A template is text with `\n` for a line end and expressions in braces.
///
/// ```
/// let format = sprague::Format::default()
///     .cases("1..100")
///     .case("{heaps} {k}")
///     .heaps("1..1")
///     .vary("k=3..1000")
///     .won("Alice")
///     .lost("Bob");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(
    feature = "clap",
    derive(clap::Args),
    command(next_help_heading = "The problem's format")
)]
#[serde(default)]
#[must_use]
pub struct Format {
    /// One case; `{k}` is a constant of the rule [default: "{count}\n{heaps}"]
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEMPLATE", value_parser = text))]
    case: Option<String>,
    /// The input starts with the number of cases
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B", value_parser = text))]
    cases: Option<String>,
    /// The heaps in a case, or the items for `state h...`
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B", value_parser = text))]
    heaps: Option<String>,
    /// Each field of a heap; repeat it for a range per field
    #[cfg_attr(feature = "clap", arg(long, value_name = "A..B", value_parser = text))]
    size: Vec<String>,
    /// For `state h...`, the items are increasing, decreasing, nondecreasing or nonincreasing
    #[cfg_attr(feature = "clap", arg(long, value_name = "ORDER", value_parser = text))]
    sorted: Option<String>,
    /// A constant that each case gives; `S=C..D of A..B` is C to D distinct numbers (repeatable)
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=A..B", value_parser = text))]
    vary: Vec<String>,
    /// The answer to a won case; it may show {heap}, {from}, {take} and {to} [default: first]
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEMPLATE", value_parser = text))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    won: Option<String>,
    /// The answer to a lost case [default: second]
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEMPLATE", value_parser = text))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    lost: Option<String>,
    /// The answer to a drawn case, in a game with `draws` [default: draw]
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEMPLATE", value_parser = text))]
    #[cfg_attr(feature = "clap", arg(allow_hyphen_values = true))]
    drawn: Option<String>,
    /// Any winning move is a right answer
    #[cfg_attr(feature = "clap", arg(long))]
    any_move: bool,
    /// Which winning move the answer shows
    #[cfg_attr(feature = "clap", arg(long, value_name = "ORDER", default_value = "largest"))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true, value_parser = Prefer::parser()))]
    prefer: Prefer,
}

impl Format {
    /// One case: by default `{count}\n{heaps}`. It may also show the rule's constants.
    pub fn case(self, template: &str) -> Self {
        Self { case: Some(template.into()), ..self }
    }

    /// Says that the input starts with the number of cases, and bounds it.
    pub fn cases(self, bounds: &str) -> Self {
        Self { cases: Some(bounds.into()), ..self }
    }

    /// Bounds the heaps in a case, or for `state h...` the items.
    pub fn heaps(self, bounds: &str) -> Self {
        Self { heaps: Some(bounds.into()), ..self }
    }

    /// Bounds every given field. Call it once for each field to bound them apart.
    pub fn size(mut self, bounds: &str) -> Self {
        self.size.push(bounds.into());
        self
    }

    /// For `state h...`, the order of the items: `increasing`, `decreasing`, `nondecreasing` or
    /// `nonincreasing`.
    pub fn sorted(self, order: &str) -> Self {
        Self { sorted: Some(order.into()), ..self }
    }

    /// Lets each case choose a constant: `k=A..B`, or `S=C..D of A..B` for distinct numbers.
    pub fn vary(mut self, choice: &str) -> Self {
        self.vary.push(choice.into());
        self
    }

    /// The answer to a won case: by default `first`. It may show `{heap}`, `{from}`, `{take}`
    /// and `{to}` of the preferred move.
    pub fn won(self, template: &str) -> Self {
        Self { won: Some(template.into()), ..self }
    }

    /// The answer to a lost case: by default `second`.
    pub fn lost(self, template: &str) -> Self {
        Self { lost: Some(template.into()), ..self }
    }

    /// The answer to a drawn case, in a game with `draws`: by default `draw`.
    pub fn drawn(self, template: &str) -> Self {
        Self { drawn: Some(template.into()), ..self }
    }

    /// With `true`, any winning move is a right answer.
    pub fn any_move(self, any_move: bool) -> Self {
        Self { any_move, ..self }
    }

    /// Which winning move the answer shows.
    pub fn prefer(self, prefer: Prefer) -> Self {
        Self { prefer, ..self }
    }

    pub(crate) fn has_one_answer(&self) -> bool {
        self.won.is_some() && self.won == self.lost
    }
}

/// A format, checked against a game. Bounds that were not given are absent.
pub(crate) struct Problem {
    /// The game's rule, in which each varied constant is a variable.
    pub rule: Rule,
    pub varied: Vec<Varied>,
    pub cases: Option<Bounds>,
    pub heaps: Option<Bounds>,
    /// One for each given field; for `state h...`, one for all items.
    pub sizes: Vec<Bounds>,
    pub sorting: Option<Sorting>,
    pub case: Template,
    /// How to read one case.
    pub reading: Vec<Step>,
    pub won: Template,
    pub lost: Template,
    pub drawn: Template,
    pub any_move: bool,
    pub prefer: Prefer,
    pub variables: Variables,
    /// What the bounds say of the varied constants.
    pub known: Intervals,
}

/// What templates may speak of, besides constants.
#[derive(Clone, Copy)]
pub(crate) struct Variables {
    pub count: Slot,
    pub heaps: Slot,
    pub heap: Slot,
    /// A number for one field, or else all the fields.
    pub from: Slot,
    pub take: Slot,
    /// A number if every move leaves just that, or else the fields of all that is left.
    pub to: Slot,
}

impl Problem {
    pub fn new(game: &Game, format: &Format, meter: &Meter) -> Result<Self> {
        game.settled()?;
        let (mut names, varied) = bounds::open_constants(game, &format.vary, meter)?;
        let mut known = Varied::intervals(&varied, &names.rule);
        let mut bounds = |flag: &str, text: &String, least: i128| {
            Bounds::parse(flag, text, &mut names, &varied, meter)?.reaching(least, flag)
        };
        let cases = format.cases.as_ref().map(|text| bounds("--cases", text, 1)).transpose()?;
        let mut heaps = format.heaps.as_ref().map(|text| bounds("--heaps", text, 1)).transpose()?;
        let sizes = format.size.iter().map(|text| bounds("--size", text, 0));
        let sizes = one_for_each_field(sizes.collect::<Result<_>>()?, &names.rule)?;
        if cases.as_ref().is_some_and(Bounds::varies) {
            return Err(Error::input(say::cases_vary()));
        }

        let sorting = format.sorted.as_ref().map(|text| Sorting::parse(text, &names.rule));
        let (count, numbers) = (names.declare("count", 0), names.declare("heaps", 1));
        let outside_case = names.symbols.len();
        name_fields(&mut names, numbers);
        let case = format.case.as_deref().unwrap_or("{count}\\n{heaps}");
        let case = Template::parse("--case", case, &mut names, meter)?;
        if heaps.is_none() && names.rule.given().is_some() && !counts_heaps(&case, count, numbers) {
            heaps = Some(Bounds::exactly(1));
        }
        if heaps.as_ref().and_then(Bounds::only) != Some(1) {
            names.symbols.truncate(outside_case);
        }
        let lost = format.lost.as_deref().unwrap_or("second");
        let lost = Template::parse("--lost", lost, &mut names, meter)?;
        let drawn = format.drawn.as_deref().unwrap_or("draw");
        let drawn = Template::parse("--drawn", drawn, &mut names, meter)?;
        let has_one_field = names.rule.has_one_field();
        let leaves_number = has_one_field && !names.rule.may_split();
        let variables = Variables {
            count,
            heaps: numbers,
            heap: names.declare("heap", 0),
            from: names.declare("from", (!has_one_field).into()),
            take: names.declare("take", 0),
            to: names.declare("to", (!leaves_number).into()),
        };
        let won = format.won.as_deref().unwrap_or("first");
        let won = Template::parse("--won", won, &mut names, meter)?;
        let rule = names.rule;
        known.slots.resize(rule.slot_names.len(), Interval::ANY);
        known.lengths.resize(rule.slot_names.len(), i64::MAX.into());
        let reading = reading::steps(&case, &rule, &varied, heaps.as_ref(), variables)?;
        let Format { any_move, prefer, .. } = *format;
        Ok(Self {
            rule,
            varied,
            cases,
            heaps,
            sizes,
            sorting: sorting.transpose()?,
            case,
            reading,
            won,
            lost,
            drawn,
            any_move,
            prefer,
            variables,
            known,
        })
    }

    /// The largest field, if sizes are bounded.
    pub fn reach(&self) -> Option<i64> {
        self.sizes.iter().map(Bounds::most).max()
    }

    pub fn shows_move(&self) -> bool {
        let Variables { heap, from, take, to, .. } = self.variables;
        [heap, from, take, to].into_iter().any(|slot| self.won.uses(slot))
    }

    pub fn has_one_heap(&self) -> bool {
        self.rule.given().is_none() || self.heaps.as_ref().and_then(Bounds::only) == Some(1)
    }

    /// Whether the game itself differs between cases.
    pub fn rule_varies(&self) -> bool {
        self.varied.iter().any(|each| self.rule.expressions().any(|expr| expr.uses(each.slot)))
    }
}

fn one_for_each_field(sizes: Vec<Bounds>, rule: &Rule) -> Result<Vec<Bounds>> {
    let fields = rule.given().unwrap_or(1);
    match &sizes[..] {
        [only] => Ok(vec![only.clone(); fields]),
        _ if sizes.is_empty() || sizes.len() == fields => Ok(sizes),
        _ => {
            let (times, fields) = (sizes.len(), so_many(fields, part::field));
            Err(Error::input(say::sizes_misfit(times, fields)).with_help(say::size_once_or_each()))
        }
    }
}

/// Lets a case of one heap call its fields by their names, as in `{n} {k}`.
fn name_fields(names: &mut Symbolic, heaps: Slot) {
    let heaps = Expr::var(heaps, Some(1), Span::default());
    let given = names.rule.given();
    for (place, name) in names.rule.field_names()[..given.unwrap_or(1)].iter().enumerate() {
        let field = heaps.clone().with(Op::Index, Expr::int(place as i64, heaps.span));
        if names.symbols.iter().all(|(taken, _)| taken != name) {
            names.symbols.push((name.clone(), if given.is_some() { field } else { heaps.clone() }));
        }
    }
}
