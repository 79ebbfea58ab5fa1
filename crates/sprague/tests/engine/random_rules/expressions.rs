//! Random expressions over every operator and function. Brackets are often left out, so that
//! precedence decides what they mean.

use fastrand::Rng;

use super::{one_of, pick};

/// A number made from the variables `names`.
pub fn number(rng: &mut Rng, names: &[&str], depth: u32) -> String {
    // A literal 2 before `^` is an error.
    raw_number(rng, names, depth).replace("2 ^", "3 ^")
}

fn raw_number(rng: &mut Rng, names: &[&str], depth: u32) -> String {
    if depth == 0 || rng.u8(..8) == 0 {
        return if rng.u8(..3) > 0 { pick(rng, names).into() } else { rng.u8(..8).to_string() };
    }
    let [a, b] = [(); 2].map(|()| raw_number(rng, names, depth - 1));
    let (k, divisor) = (rng.u8(..4), pick(rng, &[1, 2, 2, 3, 4, 5, 7, 8, -1, -2, -3]));
    let text = match rng.u8(..12) {
        0..3 => format!("{a} {} {b}", pick(rng, &["+", "+", "-", "-", "*", "&", "|", "^"])),
        3..5 => format!("{a} {} {divisor}", pick(rng, &["/", "//", "%", "%"])),
        5 => {
            one_of!(rng, "{a} / (abs({b}) + 1)", "{a} % ({b} | 1)", "{a} // ~abs({b})", "{a} % {b}")
        }
        6 => one_of!(
            rng,
            "-{a}",
            "~{a}",
            "+{a}",
            "{a} ** {k}",
            "({a} << {k})",
            "{a} >> {k}",
            "(1 << ({a}) % 5)",
            "{k} ** (({a}) % 3)"
        ),
        7 => one_of!(
            rng,
            "min({a}, {b})",
            "max({a}, {b})",
            "max({a}, {b}, {k})",
            "abs({a})",
            "gcd({a}, {b})",
            "lcm({a}, {b})",
            "isqrt(abs({a}))",
            "popcount({a})"
        ),
        8 => format!("({})", condition(rng, names, depth - 1)),
        9 => {
            let c = condition(rng, names, depth - 1);
            one_of!(
                rng,
                "({a} if {c} else {b})",
                "({a} and {b})",
                "({a} or {b})",
                "({a}, {b})[bool]"
            )
            .replace("bool", &format!("({c}) != 0"))
        }
        _ => {
            let s = sequence(rng, names, depth - 1);
            one_of!(
                rng,
                "len({s})",
                "sum({s})",
                "min({s} + [{k}])",
                "max([{a}] + {s})",
                "({s} + [{a}])[0]",
                "([{b}] + {s})[-1]"
            )
        }
    };
    if rng.bool() { format!("({text})") } else { text }
}

pub fn condition(rng: &mut Rng, names: &[&str], depth: u32) -> String {
    let [a, b, c] = [(); 3].map(|()| number(rng, names, depth));
    let [is, then] = [(); 2].map(|()| pick(rng, &["<", "<=", ">", ">=", "==", "!="]));
    let (m, k) = (rng.u8(2..6), rng.u8(..2));
    match rng.u8(..if depth == 0 { 5 } else { 8 }) {
        0..2 => format!("{a} {is} {b}"),
        2 => {
            one_of!(rng, "({a}) % {m} == {k}", "({a}) % {m} != {k}", "({a}) % {m}", "is_prime({a})")
        }
        3..5 => one_of!(
            rng,
            "{a} {is} {b} {then} {c}",
            "{a} in {b}..{c}",
            "{a} not in [{b}, {c}]",
            "({a}, {b}) {is} ({b}, {c})"
        ),
        5 => {
            let s = sequence(rng, names, depth - 1);
            one_of!(rng, "{a} in {s}", "{a} not in {s}", "any({s})", "all(x {is} {a} for x in {s})")
        }
        _ => {
            let [p, q] = [(); 2].map(|()| condition(rng, names, depth - 1));
            one_of!(
                rng,
                "{p} and {q}",
                "{p} or {q}",
                "{p} && {q}",
                "{p} || {q}",
                "not {p}",
                "!({p})"
            )
        }
    }
}

/// A sequence of numbers that is not a tuple.
pub fn sequence(rng: &mut Rng, names: &[&str], depth: u32) -> String {
    let ([a, b], k) = ([(); 2].map(|()| number(rng, names, depth)), rng.u8(2..5));
    if depth == 0 || rng.bool() {
        let n = format!("abs({a}) % 200");
        return one_of!(
            rng,
            "[{a}, {b}]",
            "(({a}) % 4..{n})",
            "divisors({n})",
            "factors({n})",
            "primes({n})",
            "squares({n})",
            "fibonacci({n})",
            "powers({k}, {n})",
            "digits({n})",
            "digits({n}, {k})"
        );
    }
    let ([s, t], inner) =
        ([(); 2].map(|()| sequence(rng, names, depth - 1)), [names, &["x"]].concat());
    let (item, keep) = (number(rng, &inner, depth), condition(rng, &inner, depth - 1));
    one_of!(
        rng,
        "({s} + {t})",
        "({s} * {k})",
        "{s}[{a}:]",
        "{s}[:{b}]",
        "{s}[{a}:{b}]",
        "[{item} for x in {s}]",
        "[x for x in {s} if {keep}]",
        "[x for x in sorted({s})]"
    )
}
