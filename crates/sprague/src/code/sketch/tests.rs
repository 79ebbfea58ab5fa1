//! Compiles and runs translations in every language.

#[path = "../../../../sprague-cli/tests/compiled/mod.rs"]
mod compiled;

use compiled::Program;

use super::{Language, Streams, translate};

const LANGUAGES: [(Language, &str); 4] = [
    (Language::Cpp, "cpp"),
    (Language::Python, "python"),
    (Language::Rust, "rust"),
    (Language::Pascal, "pascal"),
];

type Compile = fn(&str, &str) -> Program;

fn assert_prints(compile: Compile, sketch: &str, header: &str, input: &str, expected: &str) {
    for (language, name) in LANGUAGES {
        let source =
            translate(sketch, language, header, Streams { filler: Some("(,) x"), files: None })
                .unwrap();
        assert!(!source.to_lowercase().contains("unused"), "{source}");
        let printed = compile(name, &source).run(input);
        for (found, wanted) in printed.split('\n').zip(expected.split('\n')) {
            assert_eq!(found, wanted, "in {name}");
        }
        assert_eq!(printed.len(), expected.len(), "in {name}");
    }
}

fn row(items: &[i128]) -> String {
    items.iter().map(|item| format!("{item} ")).collect::<String>() + "\n"
}

/// What `numbers` in the tour prints.
fn numbers(a: i128, b: i128) -> String {
    let (mut gcd, mut rest) = (a, b);
    while rest != 0 {
        (gcd, rest) = (rest, gcd % rest);
    }
    let (mut factors, mut divisors) = (Vec::new(), vec![1]);
    if b > 1 {
        let found = machine_factor::factorize(b as u64);
        for at in 0..found.len {
            factors.extend(vec![i128::from(found.factors[at]); found.powers[at].into()]);
        }
    }
    factors.sort_unstable();
    for factor in &factors {
        divisors.extend(divisors.clone().iter().map(|divisor| divisor * factor));
        divisors.sort_unstable();
        divisors.dedup();
    }
    let (ones, length) = (a.count_ones().into(), (128 - a.leading_zeros()).into());
    let (twos, is_prime) = (b.trailing_zeros().into(), machine_prime::is_prime(a as u64).into());
    let (down, up) = ((-a).div_euclid(b), (-a).rem_euclid(b));
    row(&[a.min(b), a.max(1), b.min(2), a, gcd, a.isqrt(), ones, length])
        + &row(&[a / b, a % b, a & b, a | b, a ^ b, a >> 3, -a >> 3, twos, is_prime])
        + &row(&[down, up, down, -up, ((a + b) as i64).into()])
        + &row(&[0, (a - b).signum(), -a.signum()])
        + &row(&factors)
        + &row(&[divisors.len() as i128, divisors[divisors.len() / 2], b])
}

#[test]
fn every_construct_and_built_in_means_the_same_in_every_language() {
    let (root, fibonacci) = (3_037_000_499_i64, 2_880_067_194_370_816_120);
    let least = i64::MIN.into();
    let mut expected = row(&[254_000_000_000, 4_000_000_000, -2 << 40, 96, 4, 1 << 62, least])
        + &row(&[1, 1, 1, -1])
        + &row(&[fibonacci, -7, -5])
        + &row(&[-7, -5, 25, fibonacci])
        + &row(&[10, 4, 1, 5, 3, 1, 2, 4, 6, 3 << 33, 2 << 33, 1 << 33, 5, 3_000_000_000])
        + &row(&[32, 300 * 300, 301 * 301, 5, 41, 56])
        + "even\n";
    let mut values: Vec<i64> = (1..40).collect();
    values.extend([i64::MAX, i64::MAX - 24, 1 << 62, root * root, root * root - 1, 1 << 32]);
    // Strong pseudoprimes, powers of primes, and the product of two of the largest.
    values.extend([3_215_031_751, 25_326_001, 3_825_123_056_546_413_051, 1009 * 1009]);
    values.extend([1009_i64.pow(6), 2_097_143_i64.pow(3), 3_037_000_493 * 3_037_000_453]);
    let mut random = fastrand::Rng::with_seed(4);
    values.extend((0..150).map(|at| random.i64(1..=i64::MAX >> (at % 3 * 20))));
    let mut input = format!("5 {}\r\n", values.len() + 1);
    for (a, b) in std::iter::zip([&[0], &values[..]].concat(), [&values[..], &[1]].concat()) {
        input += &format!("({a}, {b})\n");
        expected += &numbers(a.into(), b.into());
    }
    assert_prints(
        Program::optimised,
        include_str!("tour.py"),
        "",
        &(input + "x -5"),
        &(expected + "-5 127\n"),
    );
}

#[test]
fn hostile_text_stays_text() {
    let pieces = [
        "coding: utf-16",
        "*/ } (* {$I missing} {0} %d",
        "ends in \\",
        "ends in \\ ",
        "??/",
        "???= ??'",
        "'\"\"\"",
        "\0\u{1}7\u{1a}\u{7f}",
        "\r.\u{b}\u{c}\u{85}\u{2028}\u{2029}",
        "\u{202e}\u{2066}\u{feff}",
        "Bờm thắng Cuội 🎲",
        "/ doc",
        "! doc",
        "\\u0041 \\N{x}",
    ];
    let mut sketch = "def main():\n".to_owned();
    for piece in pieces {
        sketch += &format!("    #{piece}\n    write({piece:?})\n    write_int(1)\n");
    }
    let long = "long (".repeat(100);
    sketch += &format!("    # Two parts.\n    write({long:?})\n    write_int(2)\n");
    let header = pieces.join("\n") + "\r\n" + &pieces.join("\r") + &long;
    assert_prints(Program::compile, &sketch, &header, "", &(pieces.join("1") + "1" + &long + "2"));
}

#[test]
fn any_name_is_safe() {
    let constants = ["EOF", "Eof", "NULL", "EDOM", "M_PI", "Output", "số", "sổ", "__", "_1"];
    let functions = ["div", "move", "y1", "Write", "print", "mul_mod", "List", "std", "exit"];
    let locals =
        ["n", "N", "int64", "long", "fn", "out", "input", "Result", "errno", "math", "a_b", "ab"];
    let mut sketch = constants.map(|name| format!("{name} = 1\n")).concat();
    sketch += &functions.map(|name| format!("def {name}({name}):\n    return {name}\n")).concat();
    sketch += "def main():\n";
    sketch += &locals.map(|name| format!("    {name} = read_int()\n")).concat();
    let calls = functions.map(|name| format!("{name}(1)")).join(" + ");
    let names = [&constants[..], &locals].concat().join(" + ");
    sketch += &format!("    write_int({calls} + {names} + gcd(n, N) + int(is_prime(97)))\n");
    let input: String = (1..=12).map(|value| format!("{value} ")).collect();
    assert_prints(Program::compile, &sketch, "", &input, &(9 + 10 + 78 + 1 + 1).to_string());
}

#[test]
fn a_faulty_sketch_is_refused() {
    for (body, cause) in [
        ("x = y", "`y` is used before it has a value"),
        ("if 1: return", "Int stands where Bool must"),
        ("x = 1 < 2 < 3", "the end of the line was expected in line 2"),
        ("x = cube(2)", "not `cube`"),
        ("write(\"open", "line 2 of its sketch cannot be read"),
    ] {
        let error =
            translate(&format!("def main():\n    {body}"), Language::Cpp, "", Default::default())
                .unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
