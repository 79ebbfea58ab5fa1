//! A problem with random cases, and the engine's answers to them.

use sprague::{Budget, Game, Move, Player, Position, Prefer, SolveOptions};

use crate::compiled::Program;
use crate::run::sprague;

pub const LARGEST: u64 = i64::MAX as u64;
pub const LANGUAGES: [&str; 4] = ["cpp", "python", "rust", "pascal"];

#[derive(Clone)]
pub struct Problem {
    rule: &'static str,
    size: u64,
    heaps: u64,
    /// Each constant's name and bounds, and for a set its most items.
    varied: Vec<(&'static str, u64, u64, Option<usize>)>,
}

impl Problem {
    /// Cases of up to four heaps, whose fields are at most `size`.
    pub fn new(rule: &'static str, size: u64) -> Self {
        Self { rule, size, heaps: 4, varied: Vec::new() }
    }

    pub fn heaps(self, heaps: u64) -> Self {
        Self { heaps, ..self }
    }

    pub fn vary(mut self, name: &'static str, low: u64, high: u64, items: Option<usize>) -> Self {
        self.varied.push((name, low, high, items));
        self
    }

    /// Checks who wins, by a program in `language`. Gives its source.
    pub fn check_winner(&self, language: &str) -> String {
        self.check(language, None)
    }

    /// Checks the preferred move in both orders.
    pub fn check_moves(&self, language: &str) -> String {
        self.check(language, Some(Prefer::Smallest));
        self.check(language, Some(Prefer::Largest))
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
        args.push(case + "{count}\\n{heaps}");
        if let Some(prefer) = prefer {
            args.extend([format!("--prefer={prefer:?}"), "--won={heap}: {from} -> {to}".into()]);
        }
        let fixed = ["code", self.rule, "--cases=1..1000", "--lang", language];
        let ran =
            sprague(&fixed.into_iter().chain(args.iter().map(String::as_str)).collect::<Vec<_>>());
        assert_eq!(ran.status, Some(0), "{}: {}", self.rule, ran.stderr);
        ran.stdout
    }

    fn check(&self, language: &str, prefer: Option<Prefer>) -> String {
        let mut random = fastrand::Rng::with_seed(7);
        let cases: Vec<_> = (0..60).filter_map(|_| self.case(&mut random, prefer)).collect();
        assert!(cases.len() > 20, "the engine answers few cases of {}", self.rule);
        let input = cases.iter().fold(cases.len().to_string(), |all, (case, _)| all + "\n" + case);
        let source = self.source(language, prefer);
        let output = Program::compile(language, &source).run(&input);
        assert_eq!(output.lines().count(), cases.len(), "{source}");
        for ((case, expected), got) in cases.iter().zip(output.lines()) {
            assert_eq!(got, expected, "{prefer:?} on {case}, by\n{source}");
        }
        source
    }

    /// A case and its answer, unless the engine has none.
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
        let budget = Budget::default();
        let game = builder.build(&budget).unwrap();
        let count = random.u64(1..=self.heaps);
        let fields = count as usize * game.given_fields().map_or(1, <[String]>::len);
        let heaps: Vec<u64> = (0..fields).map(|_| spread(random, self.size)).collect();
        let mut options = SolveOptions::default();
        options.prefer = prefer.unwrap_or_default();
        let solution =
            game.solve(&Position::new(heaps.clone()).unwrap(), &options, &budget).ok()?;
        let answer = match (solution.winner, prefer) {
            (Player::Second, _) => "second".to_owned(),
            (_, None) => "first".to_owned(),
            _ => shown(solution.moves.filter(|_| solution.limit.is_none())?.first()?),
        };
        let numbers =
            numbers.into_iter().chain([count]).chain(heaps).map(|number| number.to_string());
        Some((numbers.collect::<Vec<_>>().join(" "), answer))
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
