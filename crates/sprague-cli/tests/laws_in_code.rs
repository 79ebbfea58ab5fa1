//! One rule for each family of laws, as a program in every language, against the engine.

mod compiled;

use compiled::Program;
use fastrand::Rng;
use serde_json::Value;
use sprague::{Budget, CodeOptions, Format, Game, Language, Position, SolveOptions};

const LARGEST: u64 = i64::MAX as u64;

struct Family {
    rule: &'static str,
    /// Words of the program's first comment that only a law of this family has.
    law: &'static str,
    /// The numbers in a case, and the heaps that they make.
    numbers: usize,
    heaps: usize,
    /// Less than `LARGEST` where the rule's own arithmetic would overflow.
    size: u64,
    /// Few where the engine has to find the law again for each.
    cases: u32,
    won: &'static str,
}

const SUM: Family = Family {
    rule: "",
    law: "",
    numbers: 3,
    heaps: 3,
    size: LARGEST,
    cases: 40,
    won: "{heap} {to}",
};
const HEAP: Family = Family { numbers: 1, heaps: 1, ..SUM };
const PAIR: Family = Family { numbers: 2, ..HEAP };

fn patient() -> Budget {
    Budget::default().with_time_limit(None)
}

fn numbers_in(value: &Value) -> String {
    match value.as_array() {
        Some(items) => items.iter().map(numbers_in).collect::<Vec<_>>().join(" "),
        None => value.to_string(),
    }
}

impl Family {
    /// The first case has the largest size. Then come tiny ones and those of any magnitude.
    fn position(&self, case: u32, random: &mut Rng) -> Vec<u64> {
        let number = |at| match case % 3 {
            _ if case == 0 && at == 0 => self.size,
            0 => random.u64(..=self.size),
            1 => random.u64(..=u64::from(case)),
            _ => random.u64(..=self.size) >> random.u32(..60),
        };
        (0..self.numbers).map(number).collect()
    }

    fn expected(&self, game: &Game, position: &[u64]) -> String {
        let position = Position::new(position.to_vec()).unwrap();
        let solution = game.solve(&position, &SolveOptions::default(), &patient());
        let solution = serde_json::to_value(solution.unwrap()).unwrap();
        if solution["winner"] == "second" {
            return "second".to_owned();
        }
        let best = &solution["moves"][0];
        let won = self.won.replace("{heap}", &numbers_in(&best["heap"]));
        won.replace("{to}", &numbers_in(&best["to"]))
    }

    fn check(&self) {
        // One game answers all cases, so it finds its law once.
        let (game, mut random) = (Game::new(self.rule).unwrap(), Rng::with_seed(11));
        let positions: Vec<_> = (0..self.cases).map(|at| self.position(at, &mut random)).collect();
        let expected: Vec<_> = positions.iter().map(|each| self.expected(&game, each)).collect();
        let input = format!("{}\n{}", self.cases, numbers_in(&positions.into()));
        let format = Format::default()
            .cases("1..100")
            .case("{heaps}")
            .heaps(&self.heaps.to_string())
            .size(&format!("0..{}", self.size))
            .won(self.won);
        for (language, name) in [
            (Language::Cpp, "cpp"),
            (Language::Python, "python"),
            (Language::Rust, "rust"),
            (Language::Pascal, "pascal"),
        ] {
            let code = game.code(&format, &CodeOptions::new(language), &patient());
            let source = code.unwrap().source;
            let header = source.lines().take_while(|line| line.starts_with(['/', '#']));
            let header: String = header.map(|line| line.trim_start_matches(['/', '#'])).collect();
            assert!(header.contains("Law: ") && header.contains(self.law), "{header}");
            // A period that the program works out is the planner's way around a law's own code.
            assert!(!source.to_lowercase().replace('_', "").contains("maketable"), "{source}");
            let printed = Program::compile(name, &source).run(&input);
            assert_eq!(Vec::from_iter(printed.lines()), expected, "on\n{input}\nby\n{source}");
        }
    }
}

#[test]
fn theorems_for_one_heap() {
    Family { rule: "take 1..n/3", law: "the theorem for taking up to a fraction", ..SUM }.check();
    Family { rule: "divisors", law: "the theorem for taking a divisor", ..SUM }.check();
}

#[test]
fn theorems_for_several_fields() {
    Family { rule: "wythoff", law: "Wythoff's theorem", ..PAIR }.check();
    Family { rule: "euclid", law: "the theorem for Euclid's game", ..PAIR }.check();
    Family { rule: "fibonacci", law: "Whinihan's theorem", ..HEAP }.check();
}

#[test]
fn a_theorem_for_a_tuple() {
    Family {
        rule: "staircase",
        law: "the theorem for staircase Nim",
        numbers: 5,
        heaps: 5,
        size: LARGEST / 5,
        ..SUM
    }
    .check();
}

#[test]
fn a_period() {
    Family { rule: "take 2, 4, 7", law: "[0, 2, 1][n mod 3]", ..SUM }.check();
}

#[test]
fn a_period_with_a_saltus() {
    Family { rule: "lasker", law: "the theorem for Lasker's Nim", won: "first", ..SUM }.check();
    Family {
        rule: "take 1; take 2*t for t in 1..n/2",
        law: "3 * floor(n/6) +",
        won: "first",
        ..SUM
    }
    .check();
}

#[test]
fn finitely_many_zeros() {
    Family {
        rule: "move [a, n - a] for a in 1..(n-1)/2",
        law: "929, 932 or 1222",
        cases: 3,
        won: "first",
        ..HEAP
    }
    .check();
}

#[test]
fn a_recursion_on_digits() {
    Family { rule: "take 1..2*n/3", law: "g(3k+1) = g(k)", size: LARGEST / 2, ..SUM }.check();
}

#[test]
fn features() {
    Family { rule: "move n/p for p in factors(n)", law: "prime_factor_count(n) mod 2", ..SUM }
        .check();
}

#[test]
fn a_sequence_of_runs() {
    Family { rule: "move n/2, n/3 if n > 0", law: "in runs from", ..SUM }.check();
}

#[test]
fn a_condition_on_two_fields() {
    let rule = "state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2";
    Family { rule, law: "lost exactly when |a − b| ≤ 1", size: LARGEST / 4, ..PAIR }.check();
}

#[test]
fn a_grid() {
    let rule = "state a, b; move (a - 1, b), (a, b - 1), (a - 1, b - 1)";
    Family { rule, law: "T[min(a, b) mod 2]", numbers: 4, heaps: 2, ..SUM }.check();
}

#[test]
fn a_condition_on_a_tuple() {
    let rule = "state h...; \
                move tuple(h[i] - (m >> i & 1) for i in 0..len(h)-1) for m in 1..2**len(h)-1";
    Family { rule, law: "gcd(h) is even", ..SUM }.check();
}

#[test]
fn learnt_automata_with_their_moves() {
    let rook = "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b)";
    let [dragon, queen] = ["(a - 1, b - 1)", "(a - t, b - t) for t in 1..min(a, b) - 2"]
        .map(|more| &*format!("{rook}; move {more}").leak());
    Family { rule: dragon, law: "an automaton of", numbers: 4, heaps: 2, size: LARGEST / 4, ..SUM }
        .check();
    Family { rule: queen, law: "the Fibonacci numeration", ..PAIR }.check();
}

#[test]
fn a_formula_of_the_starts_serves_unless_a_move_is_shown() {
    let rule = "state n, k = n - 1; move (n - t, t) for t in 1..min(n, k)";
    Family { rule, law: "Law: lost exactly when n is a power of two", won: "first", ..HEAP }
        .check();
    Family { rule, law: "Law: at the start, lost exactly when", ..HEAP }.check();
}

#[test]
fn automata_find_the_goal() {
    let rule =
        "state a, b; move (a - t, b), (a, b - t) for t in 1..max(a, b); goal a == 5 and b == 3";
    Family { rule, law: "by automata", cases: 12, ..PAIR }.check();
}
