//! That spellings of one game get one shape. The property tests check that shapes are right.

use std::collections::BTreeSet;

use super::*;
use crate::Budget;

fn shape(text: &str) -> Shape {
    let meter = Meter::new(&Budget::default());
    Shape::of(&Rule::read("rule", text, &[], &meter).unwrap(), &meter).unwrap()
}

#[test]
fn spellings_of_one_game_have_one_shape() {
    let games: [&[&str]; 9] = [
        &[
            "take 1..3",
            "take 3, 2, 1",
            "move n - t for t in 1..3",
            "octal 0.333",
            "take 1..min(n, 3)",
            "move m for m in max(0, n - 3)..n-1",
        ],
        &[
            "take 1..n",
            "octal 0.(3)",
            "move m for m in 0..n-1",
            "take 1..n-1; move 0 if n > 0",
            "take t for t in 0..n if t",
        ],
        &[
            "take 1, 4, 9",
            "take t*t for t in 1..3",
            "take t for t in 1..9 if isqrt(t)**2 == t",
            "let S = [9, 4, 1, 0]; take S",
        ],
        &["take 1, 3, 5..n", "take t for t in 1..n if t not in [2, 4]", "octal 0.3030(3)"],
        &[
            "take 1..n/2",
            "take 1..n >> 1",
            "move m for m in (n+1)/2..n-1",
            "take t for t in 1..n if 2*t <= n",
        ],
        &[
            "octal 0.07",
            "move [a, n - 2 - a] for a in 0..n-2",
            "move [a, n - 2 - a] for a in 0..(n-2)/2",
            "move [i - 1, n - i - 1] for i in 1..n-1",
        ],
        &[
            "octal 4.(3)",
            "take 1..n; move [a, n - a] for a in 1..n-1",
            "take 1..n; move [n - a, a] for a in 1..n/2",
        ],
        &[
            "move [a, n - a] for a in 1..n-1 if 2*a != n",
            "move [a, n - a] for a in 1..(n-1)/2",
            "move [a, n - a] for a in 1..n-1 if a > n - a",
        ],
        &[
            "take divisors(n)",
            "take d for d in 1..n if n % d == 0",
            "move n - n/d for d in divisors(n)",
        ],
    ];
    for spellings in games {
        assert_ne!(shape(spellings[0]), Shape::Other, "{}", spellings[0]);
        for spelling in spellings {
            assert_eq!(shape(spelling), shape(spellings[0]), "{spelling}");
        }
    }
}

#[test]
fn near_misses_have_no_shape() {
    let rules = [
        "take 1..3 if n != 77",
        "take 1..n/2 + 1",
        "take 1; move 0 if n == 0",
        "move [a, n - a] for a in 2..n-2",
        "move [a, n - a] for a in 0..n",
        "move [a, n - a] for a in 1..n/3",
        "take divisors(n + 1)",
        "take d for d in divisors(n) if d != 3",
    ];
    for rule in rules {
        assert_eq!(shape(rule), Shape::Other, "{rule}");
    }
}

#[test]
fn endless_sets_of_amounts_are_given_up_at_once() {
    for text in ["take squares(10**18)", "take [1] * 10**18", "take primes(10**18)"] {
        let meter = Meter::new(&Budget::default());
        let rule = Rule::read("rule", text, &[], &meter).unwrap();
        let reading = meter.spent();
        assert_eq!(Shape::of(&rule, &meter), Ok(Shape::OpenSubtraction));
        assert!(meter.spent() - reading < 10 * MILLISECOND, "{text}");
    }
}

#[test]
fn a_repeated_statement_changes_no_shape() {
    for text in ["take 1..n/2", "take divisors(n)", "take squares(n)", "octal 0.77"] {
        assert_eq!(shape(&format!("{text}; {text}")), shape(text), "{text}");
    }
}

#[test]
fn spellings_of_wythoff_have_one_shape() {
    let wythoff = Rays { rays: vec![vec![0, 1], vec![1, 0], vec![1, 1]], steps: Vec::new() };
    let sides = "move (x, b) for x in 0..a-1; move (a, b - t) for t in 1..b";
    for moves in [
        format!("{sides}; move (a - t, b - t) for t in 1..min(a, b); unordered"),
        format!("{sides}; move (x, b - a + x) for x in 0..a if x < a; move (a - 2, b - 2)"),
        "move (a - t, b), (a, b - t), (a - t, b - t) for t in 1..a + b".to_owned(),
        "move (a - t, b), (a, b - t), (a - t, b - t) for t in 1..max(a, b)".to_owned(),
        "move (a - x*t, b - y*t) for (x, y) in [(1, 0), (0, 1), (1, 1), (2, 2)] for t in 1..a+b"
            .to_owned(),
    ] {
        assert_eq!(shape(&format!("state a, b; {moves}")), Shape::Rays(wythoff.clone()), "{moves}");
    }
}

#[test]
fn near_misses_of_rays_have_no_shape() {
    for moves in [
        "move (a - t, b) for t in 1..a; unordered",
        "move (a - t, b) for t in 1..b",
        "move (a - t, b) for t in 1..min(a, b)",
        "move (a - t, b) for t in 1..max(a - 1, b)",
        "move (a - t, b) for t in 0..a",
        "move (a - t, b) for t in 2..a",
        "move (a - t, b) for t in 1..a - 1",
        "move (a - t, b) for t in 1..a if t != 3",
        "move (a - t, b) for t in 1..a if b > 0",
        "move (a - t, b + t) for t in 1..a",
        "move (a - t, b - s) for t in 1..a for s in 1..b",
        "move (a - 1, b) for t in 1..b",
        "move (b, a - t) for t in 1..a",
        "move [(a - 1, b), (a, b - 1)]",
    ] {
        assert_eq!(shape(&format!("state a, b; {moves}")), Shape::Other, "{moves}");
    }
}

#[test]
fn hexadecimal_codes_are_breaking_games() {
    for code in ["0.28", "0.F6", "8.0", "0.(F)"] {
        assert!(matches!(shape(&format!("octal {code}")), Shape::Breaking(_)), "{code}");
    }
}

#[test]
fn results_with_choices_have_the_shape_of_their_code() {
    for (code, text) in [
        ("0.137", "move [max(i - 2, 0), max(n - i - 1, 0)] for i in 1..n"),
        ("0.137", "move [i - min(i, 2), n - i - 1 if i < n else 0] for i in 1..n"),
        ("0.137", "move [x for x in [i - 1, n - i - 2] if x > 0] for i in 0..n-1"),
        ("0.11337", "move [max(0, i - 3), max(0, n - i - 2)] for i in 1..n"),
        ("0.113", "move max(n - 3, 0) if n > 0"),
    ] {
        assert_eq!(shape(text), shape(&format!("octal {code}")), "{text}");
    }
    for text in [
        "move [max(i - 2, 1), max(n - i - 1, 0)] for i in 1..n",
        "move [min(i - 1, 1000), n - i] for i in 1..n",
        "move [0 if i == 1000 else i - 1, n - i] for i in 1..n-2",
    ] {
        assert_eq!(shape(text), Shape::Other, "{text}");
    }
}

#[test]
fn shapes_of_results_with_choices_have_the_options_of_their_rules() {
    let (mut rng, mut shaped) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..300 {
        let [a, b, first, end, cut] = [4, 4, 3, 3, 3].map(|bound| rng.i64(0..bound));
        let text = format!(
            "move [max(i - {a}, 0), n - i - {b} if n - i - {b} >= {cut} else 0] for i in {first}..n - {end}"
        );
        let Shape::Breaking(Breaking { leaves, unequal }) = shape(&text) else { continue };
        assert!(unequal.is_empty() && leaves[3].is_empty(), "{text}");
        shaped += 1;
        for n in 0..24 {
            let right = |i: i64| if n - i - b >= cut { n - i - b } else { 0 };
            let sides = (first..=n - end).map(|i| ((i - a).max(0), right(i)));
            let options = BTreeSet::from_iter(sides.map(|(x, y)| (x.min(y), x.max(y))));
            let pairs = (0..=n).flat_map(|y| (0..=y.min(n - y)).map(move |x| (x, y)));
            let allowed = |&(x, y): &(i64, i64)| {
                leaves[usize::from(x > 0) + usize::from(y > 0)].contains(n - x - y)
            };
            assert_eq!(BTreeSet::from_iter(pairs.filter(allowed)), options, "{text} at {n}");
        }
    }
    assert!(shaped >= 30, "{shaped}");
}
