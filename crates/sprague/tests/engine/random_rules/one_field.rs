//! Games on a heap that is one number.

use fastrand::Rng;

use super::expressions::{condition, number, sequence};
use super::{Family, Sample, one_of, pick, sample};

/// A game of any shape that has its own kernel or law.
pub fn shaped(rng: &mut Rng) -> Sample {
    let families: [Family; 9] = [
        subtraction,
        range,
        all_but,
        fraction,
        divisor_moves,
        endless_set,
        octal,
        spelt_octal,
        unequal_splits,
    ];
    pick(rng, &families)(rng)
}

fn amounts(rng: &mut Rng) -> Vec<String> {
    let largest = pick(rng, &[4, 9, 9, 20, 70]);
    (0..rng.u8(1..6)).map(|_| rng.i64(1..=largest).to_string()).collect()
}

pub fn subtraction(rng: &mut Rng) -> Sample {
    let amounts = amounts(rng);
    let set = amounts.join(", ");
    let (takes, moves) = (amounts.join("; take "), amounts.join(", n - "));
    let digit = |amount: i64| if amounts.contains(&amount.to_string()) { '3' } else { '0' };
    let code: String = (1..=70).map(digit).collect();
    let rule = one_of!(
        rng,
        "take {set}",
        "take 0, {set}, -1",
        "take {takes}",
        "move n - {moves}",
        "let s = [{set}]; take s",
        "move n - t for t in [{set}]",
        "move [n - t] for t in ({set},) if t <= n",
        "take t for t in 1..n if t in [{set}]",
        "move m for m in 0..n - 1 if n - m in [{set}]",
        "octal 0.{code}",
    );
    sample(rule, 24, 250)
}

/// `take low..high` in one of its spellings.
fn window(rng: &mut Rng, low: &str, high: &str) -> String {
    one_of!(
        rng,
        "take {low}..{high}",
        "take t for t in {low}..{high}",
        "take t for t in 1..n if {low} <= t <= {high}",
        "take {low}..min(n, {high})",
        "take t + 1 for t in {low} - 1..{high} - 1",
        "move n - t for t in {low}..{high}",
        "move m for m in n - ({high})..n - ({low})",
        "move m for m in 0..n - 1 if n - m in {low}..{high}",
    )
}

pub fn range(rng: &mut Rng) -> Sample {
    let (low, more) = (pick(rng, &[1, 1, 1, 2, 3, 5]), rng.i64(0..7));
    let high = if rng.u8(..3) == 0 { "n".to_owned() } else { (low + more).to_string() };
    sample(window(rng, &low.to_string(), &high), 16, 100)
}

pub fn fraction(rng: &mut Rng) -> Sample {
    let k = pick(rng, &[2, 2, 2, 3, 4, 5]);
    let low = one_of!(rng, "1", "1", "1", "1", "2", "n / 7 + 1", "(n + 3) / 2");
    let high = one_of!(
        rng,
        "n / {k}",
        "n // {k}",
        "(n >> 1)",
        "(n + 1) / {k}",
        "(n - 1) / {k}",
        "n - n / {k}",
        "2 * n / 3",
        "isqrt(n)",
        "n - {k}"
    );
    let rule = match rng.u8(..4) {
        0 => one_of!(
            rng,
            "take t for t in 1..n if {k} * t <= n",
            "move m for m in 0..n - 1 if {k} * m >= n",
            "take t for t in 1..n if t <= n - t"
        ),
        _ => window(rng, &low, &high),
    };
    sample(rule, 20, 100)
}

pub fn all_but(rng: &mut Rng) -> Sample {
    let amounts = amounts(rng);
    let (set, tests) = (amounts.join(", "), amounts.join(" and t != "));
    let rule = one_of!(
        rng,
        "take t for t in 1..n if t not in [{set}]",
        "take t for t in 1..n if t != {tests}",
        "move n - t for t in 1..n if not t in ({set},)",
        "move m for m in 0..n - 1 if n - m not in [{set}]",
    );
    sample(rule, 14, 100)
}

pub fn divisor_moves(rng: &mut Rng) -> Sample {
    let rule = one_of!(
        rng,
        "take divisors(n)",
        "take d for d in 1..n if n % d == 0",
        "take d for d in 1..n if not n % d",
        "move n - d for d in divisors(n)",
        "move m for m in 0..n - 1 if n % (n - m) == 0",
        "take n / d for d in divisors(n)",
        "take d for d in divisors(n) if d < n",
        "take d for d in divisors(n) if 1 < d < n",
        "take d for d in 2..n / 2 if n % d == 0",
        "move d for d in divisors(n) if d != n",
        "move n / p for p in factors(n)",
        "take factors(n)",
        "take t for t in 1..n if gcd(t, n) == 1",
    );
    sample(rule, 20, 130)
}

pub fn endless_set(rng: &mut Rng) -> Sample {
    let (k, bound) = (rng.u8(2..6), pick(rng, &["n", "n", "n", "30", "n / 2", "n + 3"]));
    let set = one_of!(
        rng,
        "squares({bound})",
        "primes({bound})",
        "fibonacci({bound})",
        "powers({k}, {bound})",
        "[t for t in 1..{bound} if t % {k} == 1]",
        "[t * t for t in 1..isqrt({bound})]",
        "digits(n, {k})"
    );
    let rule = one_of!(rng, "take {set}", "take {set}, {k}", "move n - t for t in {set} if t > 0");
    sample(rule, 20, 130)
}

/// The digit before the point, and those after it.
fn code_digits(rng: &mut Rng) -> (u8, Vec<u8>) {
    let is_hex = rng.u8(..5) == 0;
    let first = pick(rng, if is_hex { &[0, 0, 4, 8, 12] } else { &[0, 0, 0, 0, 4] });
    (first, (0..rng.u8(1..5)).map(|_| rng.u8(..if is_hex { 16 } else { 8 })).collect())
}

pub fn octal(rng: &mut Rng) -> Sample {
    let (first, digits) = code_digits(rng);
    let mut code: String = digits.iter().map(|digit| format!("{digit:X}")).collect();
    let has_tail = rng.u8(..3) == 0;
    if has_tail {
        code.insert(rng.usize(..digits.len()), '(');
        code.push(')');
    }
    let is_slow = has_tail || first > 7 || digits.iter().any(|&digit| digit > 7);
    sample(format!("octal {first:X}.{code}"), 10, if is_slow { 28 } else { 120 })
}

pub fn spelt_octal(rng: &mut Rng) -> Sample {
    let (first, digits) = code_digits(rng);
    let mut statements = Vec::new();
    for (t, digit) in [first].into_iter().chain(digits).enumerate() {
        let spellings = [
            one_of!(rng, "move [] if n == {t}", "move 0 if n == {t}", "take {t} if n - {t} == 0"),
            one_of!(
                rng,
                "move n - {t} if n > {t}",
                "take {t} if n != {t}",
                "move [n - {t}] if n - {t} >= 1"
            ),
            one_of!(
                rng,
                "move [a, n - {t} - a] for a in 1..n - {t} - 1",
                "move [a, n - a - {t}] for a in 1..(n - {t}) / 2",
                "move [a - 1, n - a + 1 - {t}] for a in 2..n - {t}",
                "move [a, n - {t} - a] for a in 0..n if 0 < a < n - {t}"
            ),
            format!("move [a, b, n - {t} - a - b] for a in 1..n for b in 1..n - {t} - a - 1"),
        ];
        let allowed = spellings.into_iter().enumerate().filter(|(bit, _)| digit >> bit & 1 == 1);
        statements.extend(allowed.map(|(_, statement)| statement));
    }
    if statements.is_empty() || rng.u8(..4) == 0 {
        statements.push(one_of!(
            rng,
            "move [a, n - t - a] for t in 1..2 for a in 0..n - t",
            "move [a, n - 2 - a] for a in 0..n",
            "take 1..n"
        ));
    }
    sample(statements.join("; "), 10, 30)
}

pub fn unequal_splits(rng: &mut Rng) -> Sample {
    let rule = one_of!(
        rng,
        "move [a, n - a] for a in 1..n - 1 if 2 * a != n",
        "move [a, n - a] for a in 1..n - 1 if a != n - a",
        "move [a, n - a] for a in 1..(n - 1) / 2",
        "move [n - a, a] for a in 1..n - 1 if a < n - a",
        "move [a, n - a] for a in n / 2 + 1..n - 1",
        "move [a, n - 1 - a] for a in 1..n - 2 if 2 * a != n - 1",
    );
    sample(rule, 13, 90)
}

pub fn with_expressions(rng: &mut Rng) -> Sample {
    let depth = rng.u32(1..4);
    let (of_n, of_t) = (number(rng, &["n"], depth), number(rng, &["n", "t"], depth));
    let (keep, set) = (condition(rng, &["n", "t"], depth - 1), sequence(rng, &["n"], depth - 1));
    let rule = one_of!(
        rng,
        "take {of_n}, 1",
        "take 1..({of_n}) % 9",
        "take {set}",
        "take {of_t} for t in 1..4",
        "take {of_t} for t in {set}",
        "take t for t in 1..n if {keep}",
        "take t for t in 1..6 if {keep}",
        "move ({of_t}) % n for t in 1..n if {keep}",
        "move [t - 1, n - t] for t in 1..n if {keep}",
        "move [] for t in 1..n if {keep}; take 2",
        "move (n - t if {keep} else [t / 2, n / 3]) for t in 1..n",
    );
    sample(rule, 11, 40)
}

pub fn copies(rng: &mut Rng) -> Sample {
    let k = rng.u8(2..5);
    let rule = one_of!(
        rng,
        "move [n / {k}] * {k} if n > 0; take 1",
        "move [n / d] * d for d in divisors(n) if d > 1",
        "move [n / k] * (k - n % k) + [n / k + 1] * (n % k) for k in 2..n",
        "move [t] * {k} for t in 0..(n - 1) / {k}",
        "move t * [1] + [n - t - {k}] for t in 0..n; take 1",
        "move [d for d in divisors(n) if d < n] if n > 0; take {k}",
    );
    sample(rule, 9, 60)
}

/// Heaps that may grow, though play ends.
pub fn growing(rng: &mut Rng) -> Sample {
    let (k, top) = (rng.u8(2..5), rng.u8(8..22));
    let rule = one_of!(
        rng,
        "move n + t for t in 1..{k} if n + t <= {top}",
        "move n + 1, n * {k} + 1 if n < {top}",
        "move n + d for d in divisors(n) if n + d <= {top}",
        "move n + 1 if n % 2 == 1 and n > 1; move n / 2 if n % 2 == 0 and n > 0; move n / {k} if n > 4",
        "move [n + {k}, n + 5], [n + 2] if n < 7",
    );
    sample(rule, 12, 30)
}
