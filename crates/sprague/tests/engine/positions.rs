//! Positions as people type and save them.

use sprague::{Budget, Error, ErrorKind, Game, Position, SolveOptions, decode_text};

fn numbers(text: &str) -> Vec<u64> {
    Position::parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}")).numbers().collect()
}

fn heaps(rule: &str, text: &str) -> Result<String, Error> {
    let position = Position::parse(text)?;
    let found = Game::new(rule)?.solve(&position, &SolveOptions::default(), &Budget::default())?;
    Ok(found
        .heaps
        .iter()
        .map(|heap| heap.state.written(heap.tuple_memory).to_string())
        .collect::<Vec<_>>()
        .join(" "))
}

#[test]
fn separators_and_comments_change_nothing() {
    for text in [
        "3 4 5",
        "3,4,5",
        " 3, 4; 5, ",
        "3\r\n\r\n4\r5\n",
        "3\t4\u{a0}5",
        "\u{feff}3 4 5",
        "# heaps: 1,000\n3 4# two\n5 # end",
        "[3, 4, 5]",
        "(3)(4),{5}",
    ] {
        assert_eq!(numbers(text), [3, 4, 5], "{text:?}");
    }
}

#[test]
fn saved_files_are_decoded() {
    let text = "\u{feff}3\u{a0}4 # café\r\n5";
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<_>>();
    let (little, big) = (utf16(u16::to_le_bytes), utf16(u16::to_be_bytes));
    for bytes in [text.as_bytes(), &little, &big, &little[2..], &big[2..], b"3\xa04 # caf\xe9\n5"] {
        assert_eq!(numbers(&decode_text(bytes)), [3, 4, 5], "{bytes:?}");
    }
}

#[test]
fn large_sizes_are_read_exactly() {
    assert_eq!(numbers("1e18 10^18 10**18 1_000_000_000_000_000_000"), [10u64.pow(18); 4]);
    assert_eq!(numbers("2^63 - 1 (1e3 + 7, 2**4 − 1)"), [i64::MAX as u64, 1007, 15]);
    assert_eq!(numbers("9223372036854775807 2^63-1 9.223372036854775807e18"), [i64::MAX as u64; 3]);
    assert_eq!(numbers("0 007 1e9+7 2.5e3"), [0, 7, 1_000_000_007, 2500]);
}

#[test]
fn marked_thousands_are_ambiguous_only_outside_brackets() {
    for (text, one, several) in [
        ("1,000", "1000", "1 000"),
        ("5 3,500,000", "3500000", "3 500 000"),
        ("1.000", "1000", "1 000"),
    ] {
        let error = Position::parse(text).unwrap_err();
        let help = error.help().unwrap();
        assert!(help.contains(one) && help.contains(several), "{error}");
    }
    assert_eq!(
        numbers("(1,100) 1,10 1,1000 1000,100 1, 100"),
        [1, 100, 1, 10, 1, 1000, 1000, 100, 1, 100]
    );
}

#[test]
fn errors_name_the_cause_and_the_place() {
    for (text, cause, place) in [
        ("3 -4", "negative", (1, 3, "-4")),
        ("3\r\n4,x5", "not a whole number", (2, 3, "x5")),
        ("1.5", "not a whole number", (1, 1, "1.5")),
        ("1e-3", "not a whole number", (1, 1, "1e-3")),
        ("1 9223372036854775808", "too large", (1, 3, "9223372036854775808")),
        ("2^63", "too large", (1, 1, "2^63")),
        ("1e99999999999", "too large", (1, 1, "1e99999999999")),
        ("1 (2 3", "never closed", (1, 3, "(")),
        ("(1 2]", "closes no bracket", (1, 5, "]")),
    ] {
        let error = Position::parse(text).unwrap_err();
        let at = error.location().unwrap();
        assert!(error.kind() == ErrorKind::Input && error.message().contains(cause), "{error}");
        assert_eq!((at.line, at.column, at.text.as_str()), place, "{text:?}");
    }
    assert!(Position::new([1 << 63]).unwrap_err().message().contains("too large"));
}

#[test]
fn no_numbers_is_an_error_with_an_example() {
    for text in ["", " \n", "# none", "()", ",;"] {
        assert!(heaps("nim", text).unwrap_err().help().unwrap().contains("3 4 5"), "{text:?}");
    }
}

#[test]
fn numbers_are_grouped_by_the_given_fields() {
    let pairs = "state a, b; move (a - 1, b)";
    for text in ["3 5 4 7", "(3,5) (4,7)", "[(3, 5), (4, 7)]", "[3, 5, 4, 7]", "(3 5) 4 7"] {
        assert_eq!(heaps(pairs, text).unwrap(), "(3, 5) (4, 7)", "{text}");
    }
    for text in ["3 5 4", "(3) (5)", "(3, 5, 4) 7", "3 (5, 4) 7"] {
        assert!(heaps(pairs, text).unwrap_err().message().contains("2 numbers (a, b)"), "{text}");
    }
    assert_eq!(heaps("state n, k = n + 1; move (n - 1, k)", "3 5").unwrap(), "(3, 4) (5, 6)");
    let tuple = "state h...; move put(h, 0, h[0] - 1)";
    assert_eq!(heaps(tuple, "3 5 4").unwrap(), "(3, 5, 4)");
}

#[test]
fn each_group_is_one_tuple() {
    let (plain, memory) =
        ("state h...; move h[1:] if h", "state h..., k = len(h); move (h[1:], k) if h");
    for (rule, text, read) in [
        (plain, "(3 5) (4)", "(3, 5) (4)"),
        (plain, "[[3, 5], [], [4,]]", "(3, 5) () (4)"),
        (plain, "((3 5))", "(3, 5)"),
        (plain, "()", "()"),
        (memory, "3 5", "((3, 5), 2)"),
        (memory, "((3, 5), 7)", "((3, 5), 7)"),
        (memory, "[[[], 4], [3], [[1], 0]]", "((), 4) ((3), 1) ((1), 0)"),
    ] {
        assert_eq!(heaps(rule, text).unwrap(), read);
    }
    for (rule, text, cause) in [
        (plain, "(3 5) 4", "4 stands outside"),
        (plain, "((3 5) 4)", "4 stands outside"),
        (plain, "(3) 6 (4)", "6 stands outside"),
        (memory, "(3 5) 4", "4 stands outside"),
        (memory, "(((3), 1), 2)", "2 stands outside"),
        (memory, "(1) ((3 5), 4, 6)", "`(h, k)`, but heap 2 has 2 numbers"),
    ] {
        let error = heaps(rule, text).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
    }
}
