//! The arguments that several commands share.

use std::ffi::OsString;
use std::num::IntErrorKind;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sprague::{Budget, Game, GameBuilder, Language, Measure, Opponent, Position, Prefer};

use crate::failure::Failure;
use crate::input::{read_text, source_name};
use crate::progress;

/// The time limit of work whose size the user did not choose.
pub const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct GameArgs {
    /// A name from `sprague games`, an octal code, a .game file, or a rule such as 'take 1,3,4'
    game: OsString,
    /// Replace a constant of the rule (repeatable)
    #[arg(long, value_name = "NAME=EXPR", value_parser = setting)]
    set: Vec<(String, String)>,
    /// Whoever cannot move wins
    #[arg(long)]
    misere: bool,
}

impl GameArgs {
    pub fn load(&self, budget: &Budget) -> Result<Game, Failure> {
        let builder = self.builder()?.misere(self.misere);
        let builder = self.set.iter().fold(builder, |all, (name, value)| all.set(name, value));
        builder.build(budget).map_err(|error| match self.game.to_str() {
            Some(name) if !self.names_file() && name.contains(['.', '/']) && self.is_file() => {
                Failure::input(format!("to be read as a rule, {name} must end in `.game`"))
            }
            _ => error.into(),
        })
    }

    /// The game as the user named it, on one line.
    pub fn title(&self) -> String {
        let game = self.game.to_string_lossy();
        let lines = game.lines().map(|line| match line.split_once('#') {
            Some((code, _)) if !self.names_file() => code.trim(),
            _ => line.trim(),
        });
        let settings = self.set.iter().map(|(name, value)| format!("{name} = {value}"));
        let parts = lines.filter(|line| !line.is_empty()).map(str::to_owned).chain(settings);
        parts.chain(self.misere.then(|| "misère".to_owned())).collect::<Vec<_>>().join("; ")
    }

    fn builder(&self) -> Result<GameBuilder, Failure> {
        if self.names_file() {
            let path = Path::new(&self.game);
            return Ok(Game::builder(&read_text(path)?).file_name(&source_name(path)));
        }
        let not_text = || Failure::input("the game is not valid UTF-8");
        Ok(Game::builder(self.game.to_str().ok_or_else(not_text)?))
    }

    fn names_file(&self) -> bool {
        let name = self.game.to_string_lossy().to_ascii_lowercase();
        // Rule text can end in `.game` too, but only inside a comment.
        name.trim_end_matches('/').ends_with(".game") && (!name.contains('#') || self.is_file())
    }

    fn is_file(&self) -> bool {
        Path::new(&self.game).is_file()
    }
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().into(), value.into())),
        _ => Err("write a name, `=` and a value, as in `--set m=5`"),
    }
}

#[derive(clap::Args)]
pub struct PositionArgs {
    /// The heaps: sizes such as 12, 1e18 or 10^18, or tuples such as '(3,5)'
    #[arg(value_name = "HEAP")]
    heaps: Vec<String>,
    /// Read the heaps from a file; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    input: Option<PathBuf>,
}

impl PositionArgs {
    pub fn load(&self) -> Result<Position, Failure> {
        let Some(path) = &self.input else {
            let words: Vec<_> = self.heaps.iter().map(|word| word.trim()).collect();
            return Ok(Position::parse(&words.join(" "))?);
        };
        let name = source_name(path);
        Position::parse_named(&name, &read_text(path)?).map_err(|error| match error.location() {
            Some(_) => error.into(),
            None => Failure::input(format!("{name}: {error}")),
        })
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Order {
    Largest,
    Smallest,
    Fastest,
}

impl From<Order> for Prefer {
    fn from(order: Order) -> Self {
        match order {
            Order::Largest => Self::Largest,
            Order::Smallest => Self::Smallest,
            Order::Fastest => Self::Fastest,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Of {
    Grundy,
    Outcome,
    Length,
    Genus,
}

impl From<Of> for Measure {
    fn from(of: Of) -> Self {
        match of {
            Of::Grundy => Self::Grundy,
            Of::Outcome => Self::Outcome,
            Of::Length => Self::Length,
            Of::Genus => Self::Genus,
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Skill {
    Perfect,
    Fallible,
}

impl Skill {
    pub fn seeded(self, seed: u64) -> Opponent {
        match self {
            Self::Perfect => Opponent::Perfect,
            Self::Fallible => Opponent::Fallible(seed),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Lang {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    #[value(alias = "rs")]
    Rust,
    #[value(alias = "pas")]
    Pascal,
}

impl From<Lang> for Language {
    fn from(lang: Lang) -> Self {
        match lang {
            Lang::Cpp => Self::Cpp,
            Lang::Python => Self::Python,
            Lang::Rust => Self::Rust,
            Lang::Pascal => Self::Pascal,
        }
    }
}

/// Reads the name of a language that a command offers.
pub fn language(is_offered: fn(Language) -> bool) -> impl TypedValueParser<Value = Language> {
    let offered = Lang::value_variants().iter().filter(|&&lang| is_offered(lang.into()));
    PossibleValuesParser::new(offered.filter_map(Lang::to_possible_value))
        .try_map(|typed| Lang::from_str(&typed, true).map(Language::from))
}

/// One number, typed as a heap's size is. `expected` is the error for anything else.
pub fn one_size(text: &str, expected: &str) -> Result<u64, Failure> {
    let malformed = || Failure::input(expected);
    match Position::parse_named("size", text.trim()) {
        Ok(position) if position.numbers().len() > 1 => Err(malformed()),
        Ok(position) => position.numbers().next().ok_or_else(malformed),
        Err(error) if error.location().is_some() => Err(error.into()),
        Err(_) => Err(malformed()),
    }
}

/// A table's heaps: `N` for 0 to N, or `A..B`.
pub fn sizes(text: &str) -> Result<RangeInclusive<u64>, Failure> {
    let expected = "the table's size must be one number or a range, such as `50` or `10..50`";
    let size = |text| one_size(text, expected);
    let (first, last) = text.split_once("..").unwrap_or(("0", text));
    let (first, last) = (size(first)?, size(last)?);
    if first > last {
        let message = format!("the range {first}..{last} is empty; did you mean {last}..{first}?");
        return Err(Failure::input(message));
    }
    Ok(first..=last)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop after this long [default: 30, or none where you chose the size]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Use at most this much, such as 500M or 4G [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    /// A budget whose clock starts now.
    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        let mut budget = Budget::default();
        if let Some(bytes) = self.memory_limit.or_else(|| Some(machine_memory()? / 2)) {
            budget = budget.with_memory_limit(bytes);
        }
        progress::watch(budget.with_time_limit(self.time_limit.or(default_time)))
    }
}

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// Use this many threads for long tables of octal games [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
}

impl ThreadArgs {
    pub fn apply(&self, budget: Budget) -> Budget {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        budget.with_threads(self.threads.unwrap_or_else(cores))
    }
}

fn thread_count(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse::<usize>() {
        Ok(count @ 1..) => Ok(count),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
        _ => Err("give a whole number of threads, 1 or more"),
    }
}

/// How many of something, typed as a heap's size is.
pub fn count(text: &str) -> Result<u64, &'static str> {
    one_size(text, "").ok().filter(|&count| count > 0).ok_or("give a whole number, 1 or more")
}

/// The machine's memory, or the container's share of it.
fn machine_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let total = system.total_memory();
    (total > 0).then(|| system.cgroup_limits().map_or(total, |group| group.total_memory.min(total)))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim();
    let seconds = positive(text.strip_suffix('s').unwrap_or(text))
        .ok_or("give a number of seconds above 0, such as `10` or `0.5`")?;
    Duration::try_from_secs_f64(seconds).map_err(|_| "that is too long: the most is 1e19 seconds")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const ADVICE: &str = "give a size above 0, such as `500M` or `4G`";
    let text = text.trim().to_ascii_uppercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let power = match &text[number.len()..] {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(ADVICE),
    };
    match positive(number).ok_or(ADVICE)? * 1024f64.powi(power) {
        ..1.0 => Err("that is less than one byte; add a unit, as in `0.5G`"),
        bytes if bytes < u64::MAX as f64 => Ok(bytes as u64),
        _ => Err("that is too large: it must be below 2^64 bytes"),
    }
}

fn positive(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|&number| number > 0.0)
}
