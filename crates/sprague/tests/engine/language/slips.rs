//! Slips keep their meaning, and get a warning with the likely text.

use sprague::WarningCode::*;
use sprague::{Budget, BuiltIn, Game, Position, Warning, WarningCode};

use super::table;

fn warnings(rule: &str) -> Vec<Warning> {
    Game::new(rule).unwrap_or_else(|error| panic!("{rule}: {error}")).warnings().to_vec()
}

/// The only warning's code, the text that it points at, and the first text that its help quotes.
#[track_caller]
fn the_slip(warnings: &[Warning]) -> (WarningCode, &str, &str) {
    let [Warning { code, help: Some(help), location: Some(at), .. }] = warnings else {
        panic!("{warnings:?}");
    };
    (*code, &at.text, help.split('`').nth(1).unwrap())
}

/// Each row is the last statement of a rule, the slip in it, and the likely statement.
#[track_caller]
fn check(code: WarningCode, head: &str, rows: &[(&str, &str, &str)]) {
    for &(typed, slip, likely) in rows {
        assert_eq!(the_slip(&warnings(&format!("{head}\n{typed}"))), (code, slip, likely));
        assert_eq!(warnings(&format!("{head}\n{likely}")), []);
    }
}

#[test]
fn a_slip_keeps_its_meaning() {
    for (typed, read) in [
        ("take 1, 3 or 4", "take 1, 3"),
        ("take 1 and 2", "take 2"),
        ("take 2, 1-3", "take 2"),
        ("take 1..1,000", "take 1"),
        ("take t^2 for t in 4..5", "take 6, 7"),
    ] {
        assert_eq!((table(typed, 30), warnings(typed).len()), (table(read, 30), 1));
    }
}

#[test]
fn or_and_and_between_items() {
    let rows = [
        ("take 1, 3 or 4", "3 or 4", "take 1, 3, 4"),
        ("take 1 and 2", "1 and 2", "take 1, 2"),
        ("take 1 || 2 && 5", "1 || 2 && 5", "take 1, 2, 5"),
        ("take 1 | 3 | 4", "1 | 3 | 4", "take 1, 3, 4"),
        ("take (1 or 2)", "1 or 2", "take 1, 2"),
        ("take 1..3 or (n/2)", "1..3 or (n/2)", "take 1..3, n/2"),
        ("take 1 or k if n > 3", "1 or k", "take 1, k if n > 3"),
        ("take primes(n) or 1", "primes(n) or 1", "take primes(n), 1"),
        ("take [1, 3 or 4]", "3 or 4", "take [1, 3, 4]"),
        ("take t for t in (1, 3 and 4)", "3 and 4", "take t for t in (1, 3, 4)"),
        ("take t for t in 1..3 or 7", "1..3 or 7", "take t for t in (1..3) + [7]"),
        ("move n - 1 or n / 2", "n - 1 or n / 2", "move n - 1, n / 2"),
        ("move n - (1 or 2)", "1 or 2", "move n - (1), n - (2)"),
    ];
    check(OperatorAsComma, "let k = 5", &rows);
    check(OperatorAsComma, "take S", &[("let S = 1 or 2", "1 or 2", "let S = [1, 2]")]);
    let rows = [
        ("move (a-1, b) or (a, b-1)", "(a-1, b) or (a, b-1)", "move (a-1, b), (a, b-1)"),
        ("move (a-1 or a-2, b)", "a-1 or a-2", "move (a-1, b), (a-2, b)"),
    ];
    check(OperatorAsComma, "state a, b", &rows);
}

#[test]
fn or_and_and_beside_a_comparison() {
    check(AndAsIf, "", &[("take 2 and n > 5", "2 and n > 5", "take 2 if n > 5")]);
    let rows = [
        ("goal n == 5 or 7 or 9", "n == 5 or 7 or 9", "goal n in [5, 7, 9]"),
        ("take 2 if n % 5 != 1 and 3", "n % 5 != 1 and 3", "take 2 if n % 5 not in [1, 3]"),
    ];
    check(UncomparedNumber, "take 1", &rows);
}

#[test]
fn ranges_written_as_in_prose() {
    let rows = [
        ("take 1-3", "1-3", "take 1..3"),
        ("take 1, 4 - 6", "4 - 6", "take 1, 4..6"),
        ("take 1-m", "1-m", "take 1..m"),
        ("take 1-n", "1-n", "take 1..n"),
        ("take 1-n/2", "1-n/2", "take 1..n/2"),
        ("take 1-n-1", "1-n-1", "take 1..n-1"),
        ("take [1-3, 5]", "1-3", "take (1..3) + [5]"),
        ("move n - t for t in 1-n", "1-n", "move n - t for t in 1..n"),
    ];
    check(MinusAsRange, "let m = 5", &rows);
    check(MinusAsRange, "take S", &[("let S = 2-5", "2-5", "let S = 2..5")]);
    check(
        EmptyRange,
        "take 7",
        &[("take 3..1", "3..1", "take 1..3"), ("take n..1", "n..1", "take 1..n")],
    );
}

#[test]
fn commas_between_thousands() {
    let rows = [
        ("take 1..1,000", "1,000", "take 1..1000"),
        ("take 5..1,000,000", "1,000,000", "take 5..1000000"),
        ("take 1..2,500", "2,500", "take 1..2500"),
        ("take 1, 2, 1,500", "1,500", "take 1, 2, 1500"),
        ("take 5, 100,000", "100,000", "take 5, 100000"),
        ("take 1..10, 000", "10, 000", "take 1..10000"),
        ("take 1..min(n, 1,000)", "1,000", "take 1..min(n, 1000)"),
        ("take [7,1,024]", "1,024", "take [7,1024]"),
        ("move n - 1,000", "1,000", "move n - 1000"),
    ];
    check(ThousandsSeparator, "", &rows);
}

#[test]
fn a_caret_meant_as_a_power() {
    let rows = [
        ("take t^2 for t in 1..n", "t^2", "take t**2 for t in 1..n"),
        ("take t ^ 3 for t in 1..n", "t ^ 3", "take t ** 3 for t in 1..n"),
        ("take 3^k for k in 0..9", "3^k", "take 3**k for k in 0..9"),
        ("take b ^ k for k in 0..9", "b ^ k", "take b ** k for k in 0..9"),
        ("take 3^(k+1) for k in 0..9", "3^(k+1)", "take 3**(k+1) for k in 0..9"),
        ("take (t+1)^2 for t in 1..n", "(t+1)^2", "take (t+1)**2 for t in 1..n"),
        ("take p^k for p in [2] for k in 1..9", "p^k", "take p**k for p in [2] for k in 1..9"),
        ("move n - 2*t^2 + 1 for t in 1..n", "t^2", "move n - 2*t**2 + 1 for t in 1..n"),
        ("take t for t in 1..n if t^2 <= n", "t^2", "take t for t in 1..n if t**2 <= n"),
        ("take 1..5^3", "5^3", "take 1..5**3"),
    ];
    check(CaretAsPower, "let b = 3", &rows);
}

#[test]
fn a_rule_without_moves() {
    for rule in [
        "take 0",
        "0.0",
        "take n + 1",
        "take 1/2",
        "take t for t in 1..n if t % 2 == 2",
        "state a, b; move (a - 1, b) if a > b and b > a",
        "state n, last = 0; move (n - t, t) for t in 1..last",
        "state h...; move h[1:] if len(h) < 0",
    ] {
        assert_eq!(the_slip(&warnings(rule)).0, NoMoves, "{rule}");
    }
}

#[test]
fn operators_that_are_meant_get_no_warning() {
    let rules = [
        "take n % 3 or 3",
        "take n % 2 == 0 and 2 or 1",
        "take 1 if n == 1 or n > 3",
        "let on = 1; take 1 if n == 4 or on",
        "take 10 - n, 1 - n % 2, 5 - 3, n - 1 - 3",
        "take 1,10,100",
        "take 1, 100, 200",
        "take 1000000",
        "let S = [1000003]; move n / s for s in S if n > 0 and n % s == 0",
        "let P = [1]; move j for j in 0..n-1 if P[j] < P[n]",
        "move n^3 if n^3 < n",
        "move n ^ 2 if n % 4 > 1",
        "move n ^ 1 if n % 2 == 1",
        "take t ^ 0b10 for t in 1..n",
        "take n - (n ^ t) for t in 1..n",
        "move [a, n - a] for a in 1..n/3 if (a ^ n) & 2",
        "move n ^ (s << i) for s in [1, 5, 11] for i in 20..40 if n >> i & s == s",
        "state a, b; move (a - s, b - t) for s in 1..a for t in 1..b if (s ^ t) % 5 == 1",
        "state a, b; move (a + x, b + y) for (x, y) in [(-1,100), (0-1, 0)]",
        "state a, b; move (a - t*b, b) for t in 1..(a/b if b and a else 0)",
        "state n, used = 0; move (n - t, used | 1 << t) for t in 1..n if not used >> t & 1",
        "state h...; move tuple(min(a, a ^ x) for a in h) for x in 1..9 if any(a ^ x < a for a in h)",
        "state h...; move h[1:] or (0,) if len(h) > 20",
    ];
    for rule in rules.into_iter().chain(BuiltIn::all().iter().map(BuiltIn::name)) {
        assert_eq!(warnings(rule), [], "{rule}");
    }
}

#[test]
fn a_constant_that_is_set_is_read_in_the_place_of_the_rules_own() {
    let read = |value| {
        let builder = Game::builder("let S = 1-3; take S").set("S", value);
        builder.build(&Budget::default()).unwrap().warnings().to_vec()
    };
    assert_eq!(read("[1, 2]"), []);
    let found = read("[1 or 2]");
    assert_eq!(the_slip(&found), (OperatorAsComma, "1 or 2", "[1, 2]"));
    assert_eq!(found[0].location.as_ref().unwrap().source, "--set S");
}

#[test]
fn many_slips_get_five_warnings_in_the_order_of_the_text() {
    let found = warnings(&format!("take 1-2, 1,000\n{}", "take 1 or 2\n".repeat(2000)));
    let lines =
        Vec::from_iter(found.iter().map(|it| (it.code, it.location.as_ref().unwrap().line)));
    assert_eq!(lines[..3], [(MinusAsRange, 1), (ThousandsSeparator, 1), (OperatorAsComma, 2)]);
    assert_eq!(lines.len(), 5);
    assert_eq!(Position::parse(&"01 ".repeat(2000)).unwrap().warnings().len(), 5);
}

#[test]
fn slips_in_a_position() {
    for (text, numbers, slip) in [
        ("1 000 000", &[1, 0, 0][..], (ThousandsSeparator, "1 000 000", "1000000")),
        ("7\n12 500 050", &[7, 12, 500, 50], (ThousandsSeparator, "12 500 050", "12500050")),
        ("(1,000)", &[1, 0], (ThousandsSeparator, "1,000", "1000")),
        ("5, 1, 000", &[5, 1, 0], (ThousandsSeparator, "1, 000", "1000")),
        ("1\u{202f}500", &[1, 500], (ThousandsSeparator, "1\u{202f}500", "1500")),
        ("0011", &[11], (LeadingZero, "0011", "0 0 1 1")),
        ("3,\"010\"", &[3, 10], (LeadingZero, "010", "0 1 0")),
    ] {
        let position = Position::parse(text).unwrap();
        assert_eq!(Vec::from_iter(position.numbers()), numbers);
        assert_eq!(the_slip(position.warnings()), slip);
    }
    for text in ["3 100 200", "0 0 1 1", "(1,100)", "1_000", "1e03", "1 # 007 é", "1\u{a0}200"] {
        assert_eq!(Position::parse(text).unwrap().warnings(), [], "{text}");
    }
    assert_eq!(Position::parse("0011"), Position::new([11]));
}

#[test]
fn any_text_that_parses_is_searched_without_a_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let atoms = ["1", "3", "000", "500", "n", "k", "(1 or 2)", "(n)", "[1-3]", "( # (é^-\n2)"];
    let links = [",", ", ", " or ", " and ", "-", "^", "..", "==", "|", " in "];
    let mut warned = 0;
    for _ in 0..3000 {
        let mut rule =
            format!("let k = 4; {}", rng.choice(["take ", "move ", "take 1 if "]).unwrap());
        for _ in 0..rng.usize(1..4) {
            rule += rng.choice(atoms).unwrap();
            rule += rng.choice(links).unwrap();
        }
        rule += rng.choice(atoms).unwrap();
        warned += Game::new(&rule).map_or(0, |game| game.warnings().len().min(1));
    }
    assert!(warned > 1000, "{warned}");
}

#[test]
fn a_tuple_against_a_list() {
    let codes = |test: &str| {
        let rule = format!(
            "state h...; let P = [(1, 0), (2, 2)]; move h[1:] if h; move h[2:] if h and {test}"
        );
        Vec::from_iter(warnings(&rule).iter().map(|warning| warning.code))
    };
    for test in [
        "h[:2] == [1, 0]",
        "h in [[1, 0], [3]]",
        "sorted(h) != (0..1)",
        "[x for x in h] == h",
        "digits(h[0]) == (1,)",
        "h + [0] < h",
        "count(P, [h[0], 0])",
        "any(p == [1, h[0]] for p in P)",
    ] {
        assert_eq!(codes(test), [TupleAgainstList], "{test}");
    }
    for test in [
        "h[:2] in P",
        "h[0] in [1, 2]",
        "(h[:2] or [0]) != (1, 1)",
        "any(k == h for (k, v) in [((1, 2), [3]), ((2, 2), [1])])",
        "sorted(digits(h[0])) == h + (1,)",
        "digits(h[0]) == [x for x in h]",
        "h + [0] == [1, 0]",
        "(1, 2) in runs(h) or h in partitions(4) or h in product([0..1, h])",
        "any(max(p, h) == put([1, 2], 0, 3) for p in P)",
    ] {
        assert_eq!(codes(test), [], "{test}");
    }
}
