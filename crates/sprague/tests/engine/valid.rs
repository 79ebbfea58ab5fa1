//! `valid`: errors, laws and made positions, where the random comparisons do not reach.

use sprague::{
    Format, Game, Measure, PatternOptions, Player, Position, QuotientOptions, SolveOptions, Status,
    TableOptions, TestsOptions,
};

use crate::compare::{Pair, rounds};
use crate::naive::Rules;
use crate::{random_rules, unhurried};

const WELTER: &str =
    "state a, b; valid a != b; move (t, b) for t in 0..a-1; move (a, t) for t in 0..b-1";
const TWO_PILES: &str = "state a, b; move (a - t, b), (a, b - t) for t in 1..3";

fn solve(rule: &str, numbers: &[u64]) -> sprague::Result<sprague::Solution> {
    let position = Position::new(numbers.iter().copied())?;
    Game::new(rule)?.solve(&position, &SolveOptions::default(), &unhurried())
}

#[test]
fn a_position_with_an_invalid_heap_is_refused_by_name() {
    let error = solve(&format!("{WELTER}; valid a < 50"), &[1, 2, 70, 3]).unwrap_err();
    assert_eq!(error.message(), "heap 2 is (70, 3), which is not a valid state");
    assert!(error.to_string().ends_with(&format!("column {})", WELTER.len() + 9)), "{error}");
    let (game, heap) = (Game::new(WELTER).unwrap(), Position::new([4, 4]).unwrap());
    assert!(game.options(&heap, 5, &unhurried()).is_err());
    assert!(game.play(&heap, &unhurried()).is_err());
}

#[test]
fn valid_is_still_a_name() {
    let by_name = solve("let valid = 2; take 1..valid", &[7]).unwrap();
    let by_field = solve("state valid; take 1..2; valid valid < 9", &[7]).unwrap();
    assert_eq!((by_name.grundy, by_field.grundy), (Some(1), Some(1)));
}

#[test]
fn every_form_of_result_is_restricted() {
    let long = ["n"; 30].join(" - n + ");
    for rule in [
        "move [n / 2] * (n % 3) + [n - 4] if n > 0",
        "move ([] if n % 4 == 0 else n - 1 if n % 4 == 1 else [1, n - 2]) if n > 2",
        "move [p for p in [t, n - t] if p != 2] for t in 1..n-1",
        "move s for s in [[n - 1], [n / 2, n / 3]] if n > 0",
        "move [1, 1, 1, 1, 1, 1, 1, 1, n - 9], (n - 2,)",
        &format!("move {long} - 2, n - 3"),
    ] {
        for valid in ["n % 5 != 0", "isqrt(n) != 2", "all(n != x * x for x in 2..n)"] {
            let pair = Pair::new(&format!("{rule}; valid {valid}"));
            assert!(pair.check_table(Measure::Grundy, 0, 40, 1).is_some(), "{rule}");
        }
    }
    for rule in [
        "state a, b; move t for t in product([0..a, 0..b]) if t != (a, b); valid a != b + 1",
        "state a, b; move [(x, b) for x in [t, a - t]] for t in 1..a-1; valid a != b",
        "state h...; move [h[:i], h[i+1:]] for i in 0..len(h)-1; valid sum(h) != 3",
        "state n, k = 0; move (n - t, t) for t in 1..3; valid k != n % 4 + 1",
    ] {
        assert!(Pair::new(rule).check_table(Measure::Grundy, 0, 6, 3).is_some(), "{rule}");
    }
    let mixed = Game::new("move r for r in [n - 1, [1, n - 2]]; valid n != 3").unwrap_err();
    assert!(mixed.message().contains("one heap or a list"), "{mixed}");
}

#[test]
fn no_theorem_overlooks_the_statement() {
    for name in ["nim", "bash", "half", "kayles", "lasker", "divisors", "wythoff", "fibonacci"] {
        let game = Game::new(name).unwrap();
        let (field, lines) = (&game.given_fields().unwrap()[0], game.text().lines());
        let lines = lines.map(|line| line.split('#').next().unwrap().trim());
        let kept = Vec::from_iter(lines.filter(|line| !line.is_empty() && *line != "unordered"));
        let rule = format!("{}; valid {field} != 3", kept.join("; ")).replace("unordered;", "");
        let pair = Pair::new(&rule.replace("; unordered", ""));
        assert!(pair.check_table(Measure::Grundy, 0, 14, 1).is_some(), "{name}");
    }
    let kayles = Game::new("octal 0.77; valid n != 3").unwrap();
    assert!(kayles.quotient(&QuotientOptions::default(), &unhurried()).is_err());
}

#[test]
fn unordered_needs_a_condition_without_order() {
    let error = solve(&format!("{TWO_PILES}; unordered; valid a >= b"), &[5, 3]).unwrap_err();
    assert!(error.to_string().contains("unordered"), "{error}");
}

#[test]
fn laws_speak_of_valid_states() {
    let pattern = |rule: &str| {
        Game::new(rule).unwrap().pattern(&PatternOptions::default(), &unhurried()).unwrap()
    };
    let periodic = pattern("let m = 5; take 1..3; valid n % m != 2");
    assert_eq!((periodic.status, periodic.domain.as_deref()), (Status::Proved, Some("n % 5 != 2")));
    let welter = pattern(WELTER);
    assert_eq!(welter.domain.as_deref(), Some("a != b"));
    assert_eq!(welter.law().unwrap().values([[12, 5]], &unhurried()).unwrap(), [8]);
    let big = 10u64.pow(18);
    assert_eq!(solve(WELTER, &[big, big + 1]).unwrap().winner, Player::Second);
    assert_eq!(solve(WELTER, &[big, 5]).unwrap().winner, Player::First);
    // The table is far from the hole, which shifts every later value.
    let late = solve("take 1..3; valid n != 400000", &[400_001]).unwrap();
    assert_eq!(late.grundy, Some(0));
    let later = pattern("take 1..3; valid n != 4 * 10**12");
    assert_ne!(later.formula.as_deref(), Some("g(n) = n mod 4"));
}

#[test]
fn the_laws_of_random_rules_agree_with_longer_tables() {
    let mut found = 0;
    for seed in 0..rounds(24) {
        let rule = random_rules::with_valid(&mut fastrand::Rng::with_seed(seed)).rule;
        let (game, mut options) = (Game::new(&rule).unwrap(), PatternOptions::default());
        let Some(fields @ (1 | 2)) = game.given_fields().map(<[String]>::len) else { continue };
        let (seen, last) = if fields == 1 { (300, 900) } else { (24, 40) };
        options.up_to = Some(seen);
        let Ok(pattern) = game.pattern(&options, &unhurried()) else { continue };
        let (Ok(law), mut options) = (pattern.law(), TableOptions::default()) else { continue };
        (options.of, options.no_pattern) = (Some(pattern.of), true);
        let table = game.table(0..=last, &options, &unhurried()).unwrap();
        for (index, value) in table.values().enumerate() {
            let (state, Some(value)) = (table.state(index), value) else { continue };
            let Ok(said) = law.values([state.fields()], &unhurried()) else { continue };
            let is_outcome = pattern.of == Measure::Outcome;
            assert_eq!(
                said[0],
                if is_outcome { 1 - value } else { value } as i64,
                "{rule} at {state}"
            );
        }
        found += 1;
    }
    assert!(6 * found >= rounds(24), "{found}");
}

#[test]
fn tests_hold_only_valid_heaps_however_rare() {
    let words = "state h...; move h[:i] + h[i+2:] for i in 0..len(h)-2 if h[i] != h[i+1]";
    let one_pile = "state a, b; move (a - t, b) for t in 1..2";
    for (rule, heaps, size, largest) in [
        (format!("{one_pile}; valid b <= 5"), "1..3", "0..1e18", 1 << 58),
        (format!("{one_pile}; valid a < b"), "1..3", "0..1e18", 1 << 58),
        ("take 1000, 2000; valid n % 1000 == 7".to_owned(), "1..3", "0..1e6", 900_000),
        (format!("{words}; valid all(x <= 1 for x in h)"), "8..12", "0..1e9", 1),
    ] {
        let (rules, mut options) = (Rules::read(&rule), TestsOptions::default());
        options.count = 6;
        let format = Format::default().cases("1..5").heaps(heaps).size(size);
        let package = Game::new(&rule).unwrap().tests(&format, &options, &unhurried());
        let mut most = 0;
        for input in
            package.unwrap_or_else(|error| panic!("{rule}: {error}")).files.iter().step_by(2)
        {
            for line in input.text.lines().skip(2).step_by(2) {
                let numbers = Vec::from_iter(line.split(' ').map(|word| word.parse().unwrap()));
                let width = if rules.is_tuple { numbers.len() } else { rules.given() };
                assert!(
                    numbers.chunks(width).all(|heap| rules.is_valid(heap) == Some(true)),
                    "{line}"
                );
                most = numbers.into_iter().fold(most, i64::max);
            }
        }
        assert!(most >= largest, "{rule}: {most}");
    }
    let (game, format) =
        (Game::new("take 1; valid n > 99").unwrap(), Format::default().size("1..50"));
    let error =
        game.tests(&format.heaps("1..3"), &TestsOptions::default(), &unhurried()).unwrap_err();
    assert!(error.message().contains("valid"), "{error}");
}
