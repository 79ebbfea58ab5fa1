//! Each kernel against a naive search over options that are written in Rust.

use fastrand::Rng;

use super::{Kernel, Task, fractions, kernel_for, rays, subtraction};
use crate::budget::{Budget, Meter};
use crate::measure::Measure::{self, Grundy, Length, Outcome};
use crate::rule::Rule;
use crate::shape::Shape;
use crate::simd::Level;
use crate::values::{Column, Grid, UNKNOWN};

const PLAYS: [(Measure, bool); 5] =
    [(Grundy, false), (Outcome, false), (Outcome, true), (Length, false), (Length, true)];

/// The cells of states whose options are earlier states.
fn naive(options: &[Vec<usize>], measure: Measure, misere: bool) -> Vec<u64> {
    let (mut cells, mut won) = (Vec::<u64>::new(), Vec::<bool>::new());
    for options in options {
        let wins = options.iter().filter(|&&option| !won[option]);
        let fastest = wins.map(|&option| cells[option] + 1).min();
        won.push(fastest.is_some() || (misere && options.is_empty()));
        let mut seen = vec![false; options.len() + 1];
        options.iter().for_each(|&each| seen[options.len().min(cells[each] as usize)] = true);
        cells.push(match measure {
            Grundy => seen.iter().take_while(|&&seen| seen).count() as u64,
            Outcome => won[cells.len()].into(),
            _ => fastest.or(options.iter().map(|&each| cells[each] + 1).max()).unwrap_or(0),
        });
    }
    cells
}

/// Runs the kernel that is chosen, or with a `level` the one that has levels, in short bursts.
fn run(
    text: &str,
    sides: &[u64],
    measure: Measure,
    level: Option<Level>,
) -> (&'static str, Vec<u64>) {
    let (meter, mut rng) = (&Meter::new(&Budget::default()), Rng::with_seed(text.len() as u64));
    let rule = &Rule::read("rule", text, &[], meter).unwrap();
    let task = Task { rule, shape: &Shape::of(rule, meter).unwrap(), measure, meter };
    let kernel = level.map_or_else(
        || kernel_for(task),
        |level| {
            subtraction::at_level(task, level)
                .or_else(|| rays::at_level(task, level))
                .or_else(|| fractions::at_level(task, level))
        },
    );
    let mut kernel: Box<dyn Kernel> = kernel.unwrap_or_else(|| panic!("no kernel for {text}"));
    let mut column = Column::new(meter);
    let shorter = (sides.len() == 1).then(|| vec![rng.u64(..=sides[0])]);
    for sides in shorter.into_iter().chain([sides.to_vec()]) {
        let (grid, mut effort) = (Grid { sides }, 50);
        column.reserve(grid.volume()).unwrap();
        while meter.attempt(effort, || kernel.extend(&mut column, &grid)).unwrap().is_none() {
            effort += effort / 4;
        }
    }
    (kernel.name(), (0..column.cells.len()).map(|index| column.cells.get(index)).collect())
}

fn check(kernel: &str, text: &str, sides: &[u64], options: &[Vec<usize>]) {
    for (measure, misere) in PLAYS {
        let text = format!("{text}{}", if misere { "; misere" } else { "" });
        let expected = naive(options, measure, misere);
        let has_levels = ["subtraction", "rays"].contains(&kernel) && measure != Length;
        for level in Level::available().filter(|_| has_levels).map(Some).chain([None]) {
            let (name, cells) = run(&text, sides, measure, level);
            assert!(name.contains(&format!("::{kernel}::")), "{text} went to {name}");
            let wrong = (0..options.len()).find(|&index| cells.get(index) != expected.get(index));
            assert_eq!(wrong, None, "{text}, {measure:?}, {level:?}, {sides:?}");
        }
    }
}

fn check_moves(kernel: &str, text: &str, len: usize, is_move: impl Fn(usize, usize) -> bool) {
    let options: Vec<_> = (0..len).map(|n| (0..n).filter(|&m| is_move(n, m)).collect()).collect();
    check(kernel, text, &[len as u64], &options);
}

fn check_amounts(kernel: &str, text: &str, len: usize, is_amount: impl Fn(usize) -> bool) {
    let amounts: Vec<_> = (1..len).filter(|&amount| is_amount(amount)).collect();
    let options = |n: usize| amounts.iter().filter_map(|&amount| n.checked_sub(amount)).collect();
    check(kernel, text, &[len as u64], &(0..len).map(options).collect::<Vec<_>>());
}

fn is_square(t: usize) -> bool {
    t.isqrt().pow(2) == t
}

fn is_prime(t: usize) -> bool {
    t > 1 && (2..=t.isqrt()).all(|d| !t.is_multiple_of(d))
}

#[test]
fn open_sets() {
    type IsAmount = fn(usize) -> bool;
    let games: [(&str, usize, IsAmount); 15] = [
        ("take squares(n)", 12_000, is_square),
        ("take t*t for t in 1..isqrt(n)", 2500, is_square),
        ("move n - t**2 for t in 1..n if t**2 <= n", 700, is_square),
        ("take squares(10**18)", 700, is_square),
        ("take primes(n)", 4100, is_prime),
        ("take primes(10**18); take 1, 8", 700, |t| is_prime(t) || t == 1 || t == 8),
        ("take p - 1 for p in primes(n + 1)", 700, |t| is_prime(t + 1)),
        ("take fibonacci(n)", 4500, |t| is_square(5 * t * t + 4) || is_square(5 * t * t - 4)),
        ("take powers(2, n)", 9000, usize::is_power_of_two),
        ("take t*t*t for t in 1..n", 7000, |t| (1..20).any(|root| root * root * root == t)),
        ("take t*(t+1)/2 for t in 0..n", 2100, |t| is_square(8 * t + 1)),
        ("take t for t in 1..n if popcount(t) == 2", 4500, |t| t.count_ones() == 2),
        ("take 2*t for t in 1..n/2 if t % 300 != 7", 900, |t| t % 2 == 0 && t % 600 != 14),
        ("take squares(n); take t for t in 1..n if popcount(t) < 9", 1200, |t| {
            is_square(t) || t.count_ones() < 9
        }),
        ("take t*t for t in 50..n", 9000, |t| t >= 2500 && is_square(t)),
    ];
    for (text, len, is_amount) in games {
        check_amounts("subtraction", text, len, is_amount);
    }
}

#[test]
fn sets_that_depend_on_the_heap_are_not_open() {
    let meter = &Meter::new(&Budget::default());
    for text in [
        "take squares(n - 1)",
        "take squares(n / 2)",
        "take t for t in 1..isqrt(n)",
        "take t/2 for t in 1..n",
        "take p - 1 for p in primes(n)",
        "take t*t for t in 1..n if t*t < n",
        "take t*t for t in n/2..n",
        "take t for s in 1..n for t in [2, 3] if s == 5",
        "move n - t*t for t in 0..n",
        "take squares(n); take n",
        "take squares(n); move n - 2 if n > 2",
    ] {
        let rule = Rule::read("rule", text, &[], meter).unwrap();
        assert_eq!(Shape::of(&rule, meter), Ok(Shape::Other), "{text}");
    }
}

#[test]
fn amounts_that_only_larger_heaps_may_lose() {
    type Formula = (&'static str, fn(usize) -> usize);
    let amounts: [Formula; 4] = [
        ("k*(k+1)/2", |k| k * (k + 1) / 2),
        ("k*k", |k| k * k),
        ("k*k % 1000 + 1", |k| k * k % 1000 + 1),
        ("k*k*k + 7", |k| k * k * k + 7),
    ];
    let bounds: [Formula; 5] = [
        ("isqrt(2*n)", |n| (2 * n).isqrt()),
        ("isqrt(n/3)", |n| (n / 3).isqrt()),
        ("n/100 - 3", |n| (n / 100).saturating_sub(3)),
        ("min(isqrt(n), n/200 + 9)", |n| n.isqrt().min(n / 200 + 9)),
        ("2*bit_length(n)", |n| 2 * (usize::BITS - n.leading_zeros()) as usize),
    ];
    let mut rng = Rng::with_seed(6);
    for round in 0..10 {
        let ((taken, amount), (last, bound)) = (amounts[rng.usize(..4)], bounds[round % 5]);
        let (first, share) = (rng.usize(1..4), rng.usize(1..90));
        let text = format!("take {taken} for k in {first}..{last} if k * {share} < n");
        let options = |n: usize| {
            let turns = (first..=bound(n)).filter(|k| k * share < n);
            turns.filter_map(|k| n.checked_sub(amount(k))).collect()
        };
        let len = rng.usize(5000..13_000);
        check("subtraction", &text, &[len as u64], &(0..len).map(options).collect::<Vec<_>>());
    }
}

#[test]
fn amounts_that_a_larger_heap_may_not_lose_are_no_rising_set() {
    let meter = &Meter::new(&Budget::default());
    for text in [
        "take k*k for k in 1..n % 50",
        "take k*k for k in n/9..n",
        "take k*k for k in 1..isqrt(n - 5)",
        "take k*k for k in 1..50 - n/9",
        "take k*k for k in 1..n if k > n/9",
        "take k*k for k in 1..(n - 9) * (n - 9)",
        "take k*k + n % 2 for k in 1..n",
        "move n - k*k for k in 0..n",
    ] {
        let rule = Rule::read("rule", text, &[], meter).unwrap();
        assert!(crate::shape::RisingSet::of(&rule).is_none(), "{text}");
    }
}

#[test]
fn amounts_far_apart() {
    let mut rng = Rng::with_seed(5);
    let amounts: Vec<_> =
        (0..14).map(|power| rng.usize(1..=32 << power)).chain([140_001]).collect();
    check_amounts("subtraction", &format!("take {amounts:?}"), 300_000, |t| amounts.contains(&t));
}

#[test]
fn fractions_of_the_heap() {
    type Move = (&'static str, fn(usize) -> Vec<usize>);
    let moves: [Move; 9] = [
        ("move n - 1", |n| Vec::from_iter(n.checked_sub(1))),
        ("take 2, 40", |n| [2, 40].iter().filter_map(|&t| n.checked_sub(t)).collect()),
        ("take 700 if n % 3", |n| Vec::from_iter(n.checked_sub(700).filter(|_| n % 3 > 0))),
        ("move n / k for k in 3..4 if n > 0", |n| if n > 0 { vec![n / 3, n / 4] } else { vec![] }),
        ("move n*5/7 if n > 900", |n| Vec::from_iter((n > 900).then_some(n * 5 / 7))),
        ("take (n + 5)/6", |n| Vec::from_iter((n > 0).then(|| n - n.div_ceil(6)))),
        ("move (n >> 1) - 600 if n % 2 == 0", |n| {
            Vec::from_iter((n / 2).checked_sub(600).filter(|_| n % 2 == 0))
        }),
        ("move n/2 + n/5 - n % 3 if n > 1", |n| {
            Vec::from_iter((n / 2 + n / 5).checked_sub(n % 3).filter(|_| n > 1))
        }),
        ("move n % 5 if n > 5", |n| Vec::from_iter((n > 5).then_some(n % 5))),
    ];
    let mut rng = Rng::with_seed(7);
    for _ in 0..20 {
        let mut chosen = rng.choose_multiple(&moves[..7], 3);
        chosen.push(&moves[rng.usize(7..9)]);
        let (text, len) =
            (Vec::from_iter(chosen.iter().map(|each| each.0)).join("; "), rng.usize(4000..9000));
        let options = (0..len).map(|n| chosen.iter().flat_map(|each| each.1(n)).collect());
        let expected = naive(&Vec::from_iter(options), Grundy, false);
        for level in Level::available() {
            let (name, cells) = run(&text, &[len as u64], Grundy, Some(level));
            assert!(name.contains("::fractions::"), "{text} went to {name}");
            assert!(cells == expected, "{text}, {level:?}");
        }
    }
    let meter = &Meter::new(&Budget::default());
    for text in [
        "move n/2 if n > 5000",
        "move n*n/9999",
        "move 9000 - n",
        "move n - n % 3 - 1",
        "move n/2 if 6 / (n % 7)",
        "move n/k for k in 2..9 if n",
    ] {
        let rule = &Rule::read("rule", text, &[], meter).unwrap();
        assert!(
            fractions::recognise(Task { rule, shape: &Shape::Other, measure: Grundy, meter })
                .is_none(),
            "{text}"
        );
    }
}

#[test]
fn finite_sets() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..25 {
        let most = [9, 70, 600, 2500][rng.usize(..4)];
        let amounts: Vec<_> = (0..rng.usize(1..40)).map(|_| rng.usize(1..=most)).collect();
        let text = format!("take {amounts:?}");
        check_amounts("subtraction", &text, rng.usize(1..5000), |t| amounts.contains(&t));
    }
}

#[test]
fn octal_codes_without_splits() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let digits: Vec<_> = (0..rng.usize(1..9)).map(|_| rng.u8(..4)).collect();
        let (tail, code) = (rng.u8(..4), digits.iter().map(u8::to_string).collect::<String>());
        let kernel = if tail < 2 { "subtraction" } else { "windows" };
        check_moves(kernel, &format!("octal 0.3{code}({tail})"), 300, |n, m| {
            let digit = if n - m == 1 { 3 } else { *digits.get(n - m - 2).unwrap_or(&tail) };
            digit & (if m == 0 { 1 } else { 2 }) != 0
        });
    }
}

#[test]
fn windows() {
    type IsMove = fn(usize, usize) -> bool;
    let games: [(&str, IsMove); 12] = [
        ("take 1..n", |_, _| true),
        ("move x for x in 0..n/2 if n > 0 if n % 50 != 20", |n, m| m <= n / 2 && n % 50 != 20),
        ("take 1..n/3", |n, m| n - m <= n / 3),
        ("take 1..n/2; take 1..n/2; take 1..n/5", |n, m| n - m <= n / 2),
        ("take 1..isqrt(n)", |n, m| (n - m).pow(2) <= n),
        ("take n/4..n/2 + 1", |n, m| (n / 4..=n / 2 + 1).contains(&(n - m))),
        ("move x for x in n/3..n/2 if n > 0", |n, m| (n / 3..=n / 2).contains(&m)),
        ("move x for x in 0..n if 3*x >= n if 3*x < 2*n", |n, m| 3 * m >= n && 3 * m < 2 * n),
        ("take 1..n * n % 97 + n / 9", |n, m| n - m <= n * n % 97 + n / 9),
        ("move x for x in n * n % 101 - 20..n - 1 - n % 7", |n, m| {
            m + 20 >= n * n % 101 && m + n % 7 < n
        }),
        ("take 1..n/5; take 30..40 if n % 2; move n/2 if n", |n, m| {
            n - m <= n / 5 || (n % 2 == 1 && (30..=40).contains(&(n - m))) || m == n / 2
        }),
        ("take 1, 3, 20..n", |n, m| matches!(n - m, 1 | 3 | 20..)),
    ];
    for (text, is_move) in games {
        check_moves("windows", text, 900, is_move);
    }
    let mut rng = Rng::with_seed(3);
    for _ in 0..10 {
        let least = rng.usize(1..60);
        let most = least + rng.usize(25..400);
        check_amounts("windows", &format!("take {least}..{most}"), 900, |t| {
            least <= t && t <= most
        });
    }
    let (_, nim) = run("take 1..n", &[70_000], Grundy, None);
    assert!(nim.into_iter().eq(0..70_000));
}

#[test]
fn narrow_or_jumping_windows_are_not_slid() {
    let meter = &Meter::new(&Budget::default());
    for text in ["take 1..n % 3 + 1", "take 1..n if n % 2", "move x for x in 0..n/2", "take n/2"] {
        let rule = &Rule::read("rule", text, &[], meter).unwrap();
        let task = Task { rule, shape: &Shape::Other, measure: Grundy, meter };
        assert!(super::windows::recognise(task).is_none(), "{text}");
    }
}

#[test]
fn faults_and_cycles_are_left_to_the_search() {
    for (text, first_unknown) in [
        ("take t for t in 1..n if 5000 / (t - 1500) != 7", 1500),
        ("take t**9 for t in 1..n", 128),
        ("take 1..n/3 + 0 / (n - 77)", 77),
        ("move x for x in 0..n - 1 + (n == 40)", 40),
        ("take d for d in divisors(n) if 10 / (d - 1) > 0 if d > 1", 0),
        ("move n/2, n/3 + 5 if n > 0", 1),
        ("move p for p in factors(n)", 2),
        ("move d for d in divisors(n)", 1),
    ] {
        let (_, cells) = run(text, &[2000], Grundy, None);
        assert_eq!(cells.iter().position(|&cell| cell == UNKNOWN), Some(first_unknown), "{text}");
        assert_eq!(cells.len(), 2000);
    }
}

#[test]
fn divisors() {
    type Allows = fn(usize, usize) -> bool;
    let conditions: [(&str, Allows); 7] = [
        ("if is_prime(d)", |_, d| is_prime(d)),
        ("if d < n and d % 2 == 1", |n, d| d < n && d % 2 == 1),
        ("if d > 1 and 60 % (d - 1) == 0 and d != n", |n, d| d > 1 && 60 % (d - 1) == 0 && d < n),
        ("", |_, _| true),
        ("if d > 1", |_, d| d > 1),
        ("if d < n", |n, d| d < n),
        ("if 1 < d < n", |n, d| 1 < d && d < n),
    ];
    for (condition, allows) in conditions {
        let is_divisor = |n: usize, d: usize| d > 0 && n.is_multiple_of(d) && allows(n, d);
        let text = format!("take d for d in divisors(n) {condition}");
        check_moves("divisors", &text, 2600, |n, m| is_divisor(n, n - m));
        if !allows(2, 2) {
            let text = format!("move d for d in 1..n if n % d == 0 {condition}");
            check_moves("divisors", &text, 2600, is_divisor);
        }
    }
    let by_prime = |n: usize, m: usize| m > 0 && n.is_multiple_of(m) && is_prime(n / m);
    check_moves("divisors", "move n / p for p in factors(n)", 2600, by_prime);
    check_moves("divisors", "take factors(n)", 2600, |n, m| n % (n - m) == 0 && is_prime(n - m));
    let text = "move n / d for d in divisors(n) if d != 1";
    check_moves("divisors", text, 2600, |n, m| m > 0 && n % m == 0);
}

/// Each move is a stride and the most times that it may be taken.
fn check_rays(text: &str, sides: &[u64], moves: &[(Vec<u64>, u64)]) {
    let options = |index: u64| {
        let mut options = Vec::new();
        for (stride, most) in moves {
            options.extend((1..=*most).map_while(|times| {
                let (mut option, mut unit) = (0, 1);
                for (side, by) in sides.iter().zip(stride).rev() {
                    option += (index / unit % side).checked_sub(times * by)? * unit;
                    unit *= side;
                }
                Some(option as usize)
            }));
        }
        options
    };
    check("rays", text, sides, &(0..sides.iter().product()).map(options).collect::<Vec<_>>());
}

#[test]
fn random_rays_and_steps() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..60 {
        let names = &["a", "b", "c"][..rng.usize(2..=3)];
        let (mut text, mut moves) = (format!("state {}", names.join(", ")), Vec::new());
        for count in 0..rng.usize(1..6) {
            let mut stride: Vec<_> = names.iter().map(|_| rng.u64(..3)).collect();
            let lead = rng.usize(..names.len());
            stride[lead] = rng.u64(1..4);
            let fields = names.iter().zip(&stride).map(|(name, by)| format!("{name} - {by}*t"));
            let most = if count == 0 || rng.bool() { 1000 } else { rng.u64(1..4) };
            let last = match rng.u8(..3) {
                _ if most < 1000 => format!("min({}, {most})", names[lead]),
                0 => format!("{} / {}", names[lead], stride[lead]),
                1 => names.join(" + "),
                _ => names[lead].to_owned(),
            };
            text +=
                &format!("; move ({}) for t in 1..{last}", fields.collect::<Vec<_>>().join(", "));
            moves.push((stride, most));
        }
        let longest = if names.len() == 2 { 40 } else { 12 };
        check_rays(&text, &names.iter().map(|_| rng.u64(1..longest)).collect::<Vec<_>>(), &moves);
    }
}

#[test]
fn wythoff_in_wide_and_thin_boxes() {
    let text = "state a, b; unordered; move (x, b) for x in 0..a-1; move (a, y) for y in 0..b-1
        move (a - t, b - t) for t in 1..min(a, b)";
    let moves = [[0, 1], [1, 0], [1, 1]].map(|ray| (ray.to_vec(), 1000));
    for sides in [[30, 600], [3, 900], [900, 3]] {
        check_rays(text, &sides, &moves);
    }
}

/// Compares a table with the mex over options that are lists of places in it.
fn check_coins(text: &str, sides: &[u64], options: impl Fn(usize) -> Vec<Vec<usize>>) {
    let mut values: Vec<u64> = Vec::new();
    for place in 0..sides.iter().product::<u64>() as usize {
        let sum = |parts: &Vec<usize>| parts.iter().fold(0, |sum, &part| sum ^ values[part]);
        let seen = Vec::from_iter(options(place).iter().map(sum));
        values.push((0..).find(|value| !seen.contains(value)).unwrap());
    }
    let (name, cells) = run(text, sides, Grundy, None);
    assert!(name.contains("::coins::"), "{text} went to {name}");
    assert_eq!(cells, values, "{text}");
}

#[test]
fn rows_of_coins() {
    let ruler = |n: usize| (1..=n).map(|a| (a..n).collect()).collect();
    for text in [
        "move [x for x in a..n-1] for a in 1..n",
        "move [n - j for j in 1..d] for d in 0..n-1",
        "move [x for x in a..n if x != n] for a in 1..n",
    ] {
        check_coins(text, &[300], ruler);
    }
    let mut rng = Rng::with_seed(4);
    for _ in 0..40 {
        let (low, high, first, gap) = (rng.i64(-2..3), rng.i64(1..4), rng.i64(0..3), rng.i64(1..4));
        let text = format!(
            "move [x for x in a + {low}..n - {high}] + [a - 1] for a in {first}..n; \
             move [x for x in a / 2..a - 1] for a in 1..n if a % {gap} == 0"
        );
        check_coins(&text, &[40], |n| {
            let n = n as i64;
            let long = (first..=n).map(|a| (a + low..=n - high).chain([a - 1]).collect());
            let short = (1..=n).filter(|a| a % gap == 0).map(|a| (a / 2..a).collect());
            let legal = |parts: Vec<i64>| parts.into_iter().map(|x| x.try_into().ok()).collect();
            long.chain(short).filter_map(legal).collect()
        });
    }
}

#[test]
fn rectangles_of_coins() {
    for test in ["(x, y) != (a, b)", "x < a or y < b", "x + y < a + b", "not (x == a and b == y)"] {
        let text = format!(
            "state a, b; move [(x, y) for x in p..a for y in q..b if {test}] for p in 1..a for q in 0..b"
        );
        check_coins(&text, &[9, 13], |own| {
            let (a, b) = (own / 13, own % 13);
            let rectangle = |p: usize, q: usize| {
                let places = (p..=a).flat_map(|x| (q..=b).map(move |y| 13 * x + y));
                places.filter(|&place| place != own).collect()
            };
            (1..=a)
                .flat_map(|p| (0..=b).map(move |q| (p, q)))
                .map(|(p, q)| rectangle(p, q))
                .collect()
        });
    }
}

#[test]
fn other_lists_are_not_blocks_of_coins() {
    let meter = &Meter::new(&Budget::default());
    for text in [
        "move [2 * x for x in a..n/2-1] for a in 1..n",
        "move [x for x in a..n-1 if x != 5] for a in 1..n",
        "move [x for x in a..n-1 for y in 1..2] for a in 1..n",
        "state a, b; move [(x, x) for x in p..a-1] for p in 1..a",
        "state a, b; move [(x, y) for x in p..a-1 for y in 0..x] for p in 1..a",
        "state a, b; move [(x, y) for x in p..a for y in 0..b if x < a] for p in 1..a",
    ] {
        let rule = &Rule::read("rule", text, &[], meter).unwrap();
        assert!(crate::shape::BlockMove::of_rule(rule).is_none(), "{text}");
    }
    let (_, cells) = run("move [x for x in 0..n - (n < 5)] if n > 0", &[8], Grundy, None);
    assert!(cells[4] != UNKNOWN && cells[5] == UNKNOWN);
}
