//! A problem with random cases, and the engine's answers to them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use sprague::{Budget, Game, Move, Player, Position, Prefer, SolveOptions};

use crate::compiled::Program;
use crate::run::sprague;

pub const LARGEST: u64 = i64::MAX as u64;
pub const LANGUAGES: [&str; 4] = ["cpp", "python", "rust", "pascal"];

pub struct Problem {
    rule: &'static str,
    size: u64,
    heaps: u64,
    /// Each constant's name and bounds, and for a set its most items.
    varied: Vec<(&'static str, u64, u64, Option<usize>)>,
    /// The game of each choice of constants, which keeps its law from case to case.
    games: RefCell<HashMap<Vec<u64>, Game>>,
    /// Once a program has done without a law, the next need not wait for a guess at one.
    has_no_law: Cell<bool>,
}

impl Problem {
    /// Cases of up to four heaps, whose fields are at most `size`.
    pub fn new(rule: &'static str, size: u64) -> Self {
        Self {
            rule,
            size,
            heaps: 4,
            varied: Vec::new(),
            games: RefCell::default(),
            has_no_law: Cell::new(false),
        }
    }

    pub fn heaps(self, heaps: u64) -> Self {
        Self { heaps, ..self }
    }

    /// Asks for proved values, so that no time goes to guesses.
    pub fn without_law(self) -> Self {
        Self { has_no_law: Cell::new(true), ..self }
    }

    pub fn vary(mut self, name: &'static str, low: u64, high: u64, items: Option<usize>) -> Self {
        self.varied.push((name, low, high, items));
        self
    }

    /// Checks who wins, by a program in `language`. Gives its source.
    pub fn check_winner(&self, language: &str) -> String {
        self.check_winner_in(&[language])
    }

    pub fn check_winner_in(&self, languages: &[&str]) -> String {
        self.check(languages, None)
    }

    /// Checks the preferred move in both orders.
    pub fn check_moves(&self, language: &str) -> String {
        self.check_moves_in(&[language])
    }

    pub fn check_moves_in(&self, languages: &[&str]) -> String {
        self.check(languages, Some(Prefer::Smallest));
        self.check(languages, Some(Prefer::Largest))
    }

    fn source(&self, language: &str, prefer: Option<Prefer>) -> String {
        let mut args =
            vec![format!("--size=0..{}", self.size), format!("--heaps=1..{}", self.heaps)];
        let mut case = "--case=".to_owned();
        for (name, low, high, items) in &self.varied {
            let count = items.map_or(String::new(), |items| format!("1..{items} of "));
            args.push(format!("--vary={name}={count}{low}..{high}"));
            case +=
                &items.map_or(format!("{{{name}}} "), |_| format!("{{len({name})}} {{{name}}} "));
        }
        args.extend(self.has_no_law.get().then(|| "--proved".to_owned()));
        args.push(case + "{count}\\n{heaps}");
        if let Some(prefer) = prefer {
            args.extend([format!("--prefer={prefer:?}"), "--won={heap}: {from} -> {to}".into()]);
        }
        let fixed = ["code", self.rule, "--cases=1..1000", "--lang", language];
        let ran =
            sprague(&fixed.into_iter().chain(args.iter().map(String::as_str)).collect::<Vec<_>>());
        assert_eq!(ran.status, Some(0), "{}: {}", self.rule, ran.stderr);
        self.has_no_law.set(ran.stdout.contains("The values are computed"));
        ran.stdout
    }

    fn check(&self, languages: &[&str], prefer: Option<Prefer>) -> String {
        const CASES: usize = 60;
        let mut random = fastrand::Rng::with_seed(7);
        let cases = (0..10 * CASES).filter_map(|_| self.case(&mut random, prefer));
        let cases: Vec<_> = cases.take(CASES).collect();
        assert_eq!(cases.len(), CASES, "most cases of {} start at the goal", self.rule);
        let input = cases.iter().fold(CASES.to_string(), |all, (case, _)| all + "\n" + case);
        let mut source = String::new();
        for language in languages {
            source = self.source(language, prefer);
            let output = Program::compile(language, &source).run(&input);
            assert_eq!(output.lines().count(), CASES, "{source}");
            for ((case, expected), got) in cases.iter().zip(output.lines()) {
                assert_eq!(got, expected, "{prefer:?} on {case}, by\n{source}");
            }
        }
        source
    }

    /// A case and its answer, unless one of its heaps is invalid or starts at the goal.
    fn case(&self, random: &mut fastrand::Rng, prefer: Option<Prefer>) -> Option<(String, String)> {
        let (mut builder, mut numbers) = (Game::builder(self.rule), Vec::new());
        for &(name, low, high, items) in &self.varied {
            let count = items.map_or(1, |items| random.usize(1..=items));
            let mut values: Vec<u64> =
                (0..count).map(|_| low + spread(random, high - low)).collect();
            values.sort_unstable();
            values.dedup();
            builder =
                builder.set(name, &items.map_or(values[0].to_string(), |_| format!("{values:?}")));
            numbers.extend(items.map(|_| values.len() as u64).into_iter().chain(values));
        }
        let (budget, mut games) =
            (Budget::default().with_time_limit(None), self.games.borrow_mut());
        let game = games.entry(numbers.clone()).or_insert_with(|| builder.build(&budget).unwrap());
        let count = random.u64(1..=self.heaps);
        let fields = count as usize * game.given_fields().map_or(1, <[String]>::len);
        let heaps: Vec<u64> = (0..fields).map(|_| spread(random, self.size)).collect();
        let position = Position::new(heaps.clone()).unwrap();
        let numbers = numbers.into_iter().chain([count]).chain(heaps);
        let case = numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(" ");
        let mut options = SolveOptions::default();
        options.prefer = prefer.unwrap_or_default();
        let solution = match game.solve(&position, &options, &budget) {
            Err(error) if error.message().contains("already meets the goal") => return None,
            Err(error) if error.message().contains("not a valid state") => return None,
            other => other.unwrap_or_else(|error| panic!("{} on {case}: {error}", self.rule)),
        };
        let answer = match (solution.winner, prefer) {
            (Player::Second, _) => "second".to_owned(),
            (_, None) => "first".to_owned(),
            _ => {
                assert_eq!(solution.limit, None, "{} on {case}", self.rule);
                let moves = solution.moves.unwrap();
                assert!(!moves.is_empty() || game.is_misere(), "{} on {case}", self.rule);
                moves.first().map_or("0: 0 -> 0".to_owned(), shown)
            }
        };
        Some((case, answer))
    }
}

/// A number up to `most`: tiny, near the end, of any magnitude, or just any.
fn spread(random: &mut fastrand::Rng, most: u64) -> u64 {
    match random.u8(..5) {
        0 => random.u64(..=most.min(6)),
        1 => most - random.u64(..=most.min(3)),
        2 => random.u64(..=most) >> random.u32(..=most.max(1).ilog2()),
        _ => random.u64(..=most),
    }
}

fn shown(best: &Move) -> String {
    let numbers = |json: String| {
        let words = json.split(['[', ']', ',']).filter(|word| !word.is_empty());
        words.collect::<Vec<_>>().join(" ")
    };
    let (from, to) = (serde_json::to_string(&best.from), serde_json::to_string(&best.to));
    format!("{}: {} -> {}", best.heap, numbers(from.unwrap()), numbers(to.unwrap()))
}
