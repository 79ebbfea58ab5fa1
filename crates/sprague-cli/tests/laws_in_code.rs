//! One rule for each family of laws, as a program in every language, against the engine.

mod compiled;

use std::process::Command;

use compiled::{Program, answer, feed};
use fastrand::Rng;
use serde_json::Value;

const LARGEST: u64 = i64::MAX as u64;

struct Family {
    rule: &'static str,
    /// The numbers in a case, and the heaps that they make.
    numbers: usize,
    heaps: usize,
    /// Less than `LARGEST` where the rule's own arithmetic would overflow.
    size: u64,
    /// Few where the engine has to find the law again for each.
    cases: u32,
    won: &'static str,
}

const SUM: Family =
    Family { rule: "", numbers: 3, heaps: 3, size: LARGEST, cases: 40, won: "{heap} {to}" };
const HEAP: Family = Family { numbers: 1, heaps: 1, ..SUM };
const PAIR: Family = Family { numbers: 2, ..HEAP };

fn sprague(args: &[&str]) -> String {
    answer(feed(Command::new(env!("CARGO_BIN_EXE_sprague")).args(args), b""))
}

fn numbers_in(value: &Value) -> String {
    match value.as_array() {
        Some(items) => items.iter().map(numbers_in).collect::<Vec<_>>().join(" "),
        None => value.to_string(),
    }
}

impl Family {
    /// The first case has the largest size. Then come tiny ones and those of any magnitude.
    fn position(&self, case: u32, random: &mut Rng) -> String {
        let number = |at| match case % 3 {
            _ if case == 0 && at == 0 => self.size,
            0 => random.u64(..=self.size),
            1 => random.u64(..=u64::from(case)),
            _ => random.u64(..=self.size) >> random.u32(..60),
        };
        numbers_in(&(0..self.numbers).map(number).collect())
    }

    fn expected(&self, position: &str) -> String {
        let solution: Value =
            serde_json::from_str(&sprague(&["solve", self.rule, position, "--json"])).unwrap();
        if solution["winner"] == "second" {
            return "second".to_owned();
        }
        let best = &solution["moves"][0];
        let won = self.won.replace("{heap}", &numbers_in(&best["heap"]));
        won.replace("{to}", &numbers_in(&best["to"]))
    }

    fn check(&self) {
        let mut random = Rng::with_seed(11);
        let positions: Vec<_> = (0..self.cases).map(|at| self.position(at, &mut random)).collect();
        let expected: Vec<_> = positions.iter().map(|position| self.expected(position)).collect();
        let input = format!("{}\n{}", self.cases, positions.join("\n"));
        let format = [
            "--cases=1..100".to_owned(),
            "--case={heaps}".to_owned(),
            format!("--heaps={0}..{0}", self.heaps),
            format!("--size=0..{}", self.size),
            format!("--won={}", self.won),
        ];
        for language in ["cpp", "python", "rust", "pascal"] {
            let command = ["code", self.rule, "--lang", language];
            let source = sprague(&[command.as_slice(), &format.each_ref().map(|f| &**f)].concat());
            let printed = Program::compile(language, &source).run(&input);
            assert_eq!(Vec::from_iter(printed.lines()), expected, "on\n{input}\nby\n{source}");
        }
    }
}

#[test]
fn theorems_for_one_heap() {
    Family { rule: "take 1..n/3", ..SUM }.check();
    Family { rule: "divisors", ..SUM }.check();
}

#[test]
fn theorems_for_several_fields() {
    Family { rule: "wythoff", ..PAIR }.check();
    Family { rule: "euclid", ..PAIR }.check();
    Family { rule: "fibonacci", ..HEAP }.check();
}

#[test]
fn a_theorem_for_a_tuple() {
    Family { rule: "staircase", numbers: 5, heaps: 5, size: LARGEST / 5, ..SUM }.check();
}

#[test]
fn a_period() {
    Family { rule: "take 2, 4, 7", ..SUM }.check();
}

#[test]
fn a_period_with_a_saltus() {
    Family { rule: "lasker", won: "first", ..SUM }.check();
    Family { rule: "take 1; take 2*t for t in 1..n/2", cases: 3, won: "first", ..SUM }.check();
}

#[test]
fn finitely_many_zeros() {
    Family { rule: "move [a, n - a] for a in 1..(n-1)/2", cases: 3, won: "first", ..HEAP }.check();
}

#[test]
fn a_recursion_on_digits() {
    Family { rule: "take 1..2*n/3", size: LARGEST / 2, cases: 9, ..SUM }.check();
}

#[test]
fn features() {
    Family { rule: "move n/p for p in factors(n)", cases: 12, ..SUM }.check();
}

#[test]
fn a_sequence_of_runs() {
    Family { rule: "move n/2, n/3 if n > 0", ..SUM }.check();
}

#[test]
fn a_condition_on_two_fields() {
    let rule = "state a, b; move (a - 2*i, b + i), (a + i, b - 2*i) for i in 1..max(a, b)/2";
    Family { rule, size: LARGEST / 2, cases: 6, won: "first", ..PAIR }.check();
}

#[test]
fn a_grid() {
    let rule = "state a, b; move (a - 1, b), (a, b - 1), (a - 1, b - 1)";
    Family { rule, numbers: 4, heaps: 2, cases: 9, ..SUM }.check();
}

#[test]
fn a_condition_on_a_tuple() {
    let rule = "state h...; \
                move tuple(h[i] - (m >> i & 1) for i in 0..len(h)-1) for m in 1..2**len(h)-1";
    Family { rule, cases: 6, ..SUM }.check();
}
