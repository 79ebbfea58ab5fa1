//! Problems that are drawn to reach one method of a program, and the naive engine's answers to them.

use fastrand::Rng;
use sprague::{Budget, CodeOptions, Format, Game, Language};

use crate::compiled::Program;
use crate::naive::{Heap, Mex, Rules, Search};
use crate::problem::LANGUAGES;

#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Winner,
    Grundy,
    /// Who wins two heaps.
    Sum,
    /// The length of play in two heaps.
    Length,
}

/// What the input gives once, besides `k` in 1..5.
#[derive(Clone, Copy)]
pub enum Data {
    None,
    /// So many numbers in 0..6, as `A`.
    List(usize),
    /// So many rows of as many.
    Grid(usize),
}

/// The bounds that a problem states are large, so that a method pays. Its tests are small.
#[derive(Clone, Copy)]
pub enum Start {
    Fields { count: usize, stated: i64, tested: i64 },
    Tuple { stated: [i64; 2], tested: [i64; 2] },
}

pub struct Drawn {
    pub rule: String,
    pub ask: Ask,
    pub data: Data,
    pub start: Start,
}

pub fn pick<T: Clone>(rng: &mut Rng, all: &[T]) -> T {
    all[rng.usize(..all.len())].clone()
}

/// One of `first`, and any of `more`, with a small number for each `#`.
pub fn statements(rng: &mut Rng, first: &[&str], more: &[&str]) -> String {
    let mut all = vec![pick(rng, first)];
    all.extend(more.iter().filter(|_| rng.u8(..3) == 0));
    all.join("; ").chars().map(|c| if c == '#' { rng.char('1'..='4') } else { c }).collect()
}

/// Draws a problem for each language. Each program must hold the `marks` of the method, and be right.
pub fn check(marks: &[&str], draw: impl Fn(&mut Rng) -> Drawn) {
    let number = |name| std::env::var(name).ok().and_then(|it| it.parse::<u64>().ok());
    let seed = number("SPRAGUE_TEST_SEED").unwrap_or(0);
    for round in 0..4 * number("SPRAGUE_TEST_ROUNDS").unwrap_or(1) {
        let rng = &mut Rng::with_seed(1000 * seed + round);
        let (problem, at) = (draw(rng), round as usize % 4);
        let mut options = CodeOptions::new(
            [Language::Cpp, Language::Python, Language::Rust, Language::Pascal][at],
        );
        options.proved = true;
        let (text, budget) = (problem.text(), Budget::default().with_time_limit(None));
        let code =
            Game::new(&text).and_then(|game| game.code(&Format::default(), &options, &budget));
        let source = code.unwrap_or_else(|error| panic!("{error}\n{text}")).source;
        let plain = source.to_lowercase().replace('_', "");
        for mark in marks {
            assert!(plain.contains(&mark.replace('_', "")), "no `{mark}` in\n{source}");
        }
        let (program, mut answered) = (Program::compile(LANGUAGES[at], &source), 0);
        for _ in 0..3 {
            let (input, expected) = problem.test(rng);
            assert_eq!(program.run(&input), expected, "on\n{input}\nby\n{source}");
            answered += expected.lines().count();
        }
        assert!(answered >= 6, "the naive engine has few answers for\n{text}");
    }
}

fn spaced(numbers: &[i64]) -> String {
    numbers.iter().map(|number| format!("{number} ")).collect()
}

impl Drawn {
    fn heaps(&self) -> usize {
        if matches!(self.ask, Ask::Sum | Ask::Length) { 2 } else { 1 }
    }

    /// Two games, so that what is kept from the first must be forgotten.
    fn text(&self) -> String {
        let (constant, data) = match self.data {
            Data::None => ("", String::new()),
            Data::List(_) => ("let A = [1]; ", "read N in 1..30000\nread A[N] in 0..6\n".into()),
            Data::Grid(_) => ("let A = [[1]]; ", "read N in 1..20\nread A[N][N] in 0..6\n".into()),
        };
        let heap = |name: &str| match self.start {
            Start::Fields { count: 1, stated, .. } => {
                (format!("read {name} in 0..{stated}\n"), name.to_owned())
            }
            Start::Fields { count, stated, .. } => {
                let names = Vec::from_iter((0..count).map(|at| format!("{name}{at}")));
                (
                    names.iter().map(|it| format!("read {it} in 0..{stated}\n")).collect(),
                    format!("({})", names.join(", ")),
                )
            }
            Start::Tuple { stated: [length, item], .. } => (
                format!("read {name}0 in 1..{length}\nread {name}[{name}0] in 0..{item}\n"),
                name.to_owned(),
            ),
        };
        let (reads, heaps): (String, Vec<_>) =
            ["p", "q"][..self.heaps()].iter().map(|it| heap(it)).unzip();
        let (answer, queries) = match self.ask {
            Ask::Winner | Ask::Sum => ("won", ("read Q in 0..20\nfor query in 1..Q\n", "end\n")),
            Ask::Grundy => ("grundy", ("read Q in 0..20\nfor query in 1..Q\n", "end\n")),
            Ask::Length => ("length", ("", "")),
        };
        let position = format!("{reads}position {}\nprint \"{{{answer}}}\"\n", heaps.join(", "));
        format!(
            "let k = 1; {constant}{}\nfor game in 1..2\nread k in 1..5\n{data}{}{position}{}end",
            self.rule, queries.0, queries.1
        )
    }

    fn test(&self, rng: &mut Rng) -> (String, String) {
        let (mut input, mut output) = (String::new(), String::new());
        for _ in 0..2 {
            let (k, mut row) =
                (rng.i64(1..=5), |length| Vec::from_iter((0..length).map(|_| rng.i64(0..=6))));
            let (constant, data) = match self.data {
                Data::None => (String::new(), String::new()),
                Data::List(length) => {
                    let list = row(length);
                    (format!("let A = {list:?}; "), format!("{length} {}", spaced(&list)))
                }
                Data::Grid(side) => {
                    let rows = Vec::from_iter((0..side).map(|_| row(side)));
                    (format!("let A = {rows:?}; "), format!("{side} {}", spaced(&rows.concat())))
                }
            };
            let rules = Rules::read(&format!("let k = {k}; {constant}{}", self.rule));
            let (mut mex, wanted) = (Mex::new(&rules), if self.ask == Ask::Length { 1 } else { 8 });
            let queries = Vec::from_iter(
                (0..30).filter_map(|_| self.query(&rules, &mut mex, rng)).take(wanted),
            );
            let count =
                if self.ask == Ask::Length { String::new() } else { queries.len().to_string() };
            input += &format!("{k} {data}\n{count}\n");
            for (heaps, answer) in queries {
                input += &(heaps + "\n");
                output += &format!("{answer}\n");
            }
        }
        (input, output)
    }

    fn query(&self, rules: &Rules, mex: &mut Mex, rng: &mut Rng) -> Option<(String, u64)> {
        let (mut text, mut position) = (String::new(), Vec::<Heap>::new());
        for _ in 0..self.heaps() {
            let (count, most) = match self.start {
                Start::Fields { count, tested, .. } => (count, tested),
                Start::Tuple { tested: [length, item], .. } => (rng.i64(1..=length) as usize, item),
            };
            let given = Vec::from_iter((0..count).map(|_| rng.i64(0..=most)));
            text += &format!(
                "{}{}",
                if rules.is_tuple { spaced(&[count as i64]) } else { String::new() },
                spaced(&given)
            );
            position.push(rules.start(&given).filter(|heap| rules.is_in_play(heap) == Some(true))?);
        }
        let is_plain = !rules.misere && !self.rule.contains("goal");
        let answer = match self.ask {
            Ask::Grundy => mex.of(&position[0])??,
            Ask::Length => Search::new(rules).ending(&position)?.length,
            _ if is_plain => {
                u64::from(position.iter().try_fold(0, |sum, heap| Some(sum ^ mex.of(heap)??))? != 0)
            }
            _ => Search::new(rules).ending(&position)?.wins.into(),
        };
        Some((text, answer))
    }
}
