//! Laws, reasons and refusals in Vietnamese, as the API gives them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sprague::{Budget, BuiltIn, Example, Locale, api};

/// Symbols, people, the names of flags and fields, and words that Vietnamese borrows.
const SHARED: &str = "mod xor bit misère Nim Bachet Bouton Euclid Ferguson Fibonacci Grundy Guy \
    Lasker Levine Moore Plambeck Siegel Smith Sprague Whinihan Wythoff memory limit last sizes MB TB";

/// The words of a text, but for quoted rule text, names of functions and single letters.
fn words(text: &str) -> BTreeSet<&str> {
    let is_mark = |c: char| !c.is_alphabetic() && !"_(".contains(c);
    let unquoted = text.split('`').step_by(2).flat_map(|part| part.split(is_mark));
    let words = unquoted.filter_map(|word| word.rsplit('(').next());
    words
        .filter(|word| word.chars().count() > 1 && !SHARED.split(' ').any(|it| it == *word))
        .collect()
}

fn texts<'v>(value: &'v Value, found: &mut Vec<&'v str>) {
    const KEYS: &str = "error message help reason formula narrower_bounds tried fault";
    for (key, value) in value.as_object().into_iter().flatten() {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        for item in items {
            found.extend(item.as_str().filter(|_| KEYS.split(' ').any(|it| it == key)));
            texts(item, found);
        }
    }
}

fn ask(question: &str, request: &Value) -> Value {
    let budget = Budget::default().with_time_limit(None).with_memory_limit(256 << 20);
    serde_json::from_str(&api::answer(question, &request.to_string(), &budget).body).unwrap()
}

/// The body without its translations, once each of its texts is seen to have a whole one.
#[track_caller]
fn translated(question: &str, mut request: Value) -> Value {
    request["locale"] = "vi".into();
    let mut body = ask(question, &request);
    let translations = body.as_object_mut().unwrap().remove("translations").unwrap();
    let mut found = Vec::new();
    texts(&body, &mut found);
    assert!(!found.is_empty(), "{request}: {body}");
    for english in found {
        let own = translations[english].as_str().unwrap_or_else(|| panic!("{english}: {request}"));
        assert!(words(english).is_disjoint(&words(own)), "{english}\n{own}");
    }
    body
}

#[test]
fn the_law_of_every_built_in_game() {
    for game in BuiltIn::all() {
        translated("pattern", json!({"game": game.name(), "up_to": 30, "proved": true}));
    }
}

#[test]
fn the_laws_of_each_theorem_and_family() {
    let mut kinds = BTreeSet::new();
    for rule in [
        "take 2..5",
        "take 2..5; misere",
        "take 1..n/3",
        "take 1..n/2; misere",
        "take 1..isqrt(n)",
        "take 1, 2, 30",
        "take d for d in divisors(n) if d < n",
        "move d for d in divisors(n) if d < n",
        "state n, k; move (n - t, k) for t in 1..k",
        "take 1, 3, 4; misere",
        "take 1, 2; goal n == 0",
        "take 1, 4 if n % 3 == 0; take 2",
        "take t for t in 1..n if t != 2",
        "take t for t in 1..n if gcd(t, n) == 1",
        "take t for t in 1..n if t & n == t",
        "move n / 2, n / 3 if n > 0",
        "move n / 2, n - 1 if n > 0",
        "state a, b; move (a - 1, b), (a, b - 1), (a - 1, b - 1)",
        "state a, b; move (x, a - x) for x in 1..a-1; move (x, b - x) for x in 1..b-1; misere",
        "state h...; move put(put(h, 0, h[i]), i, h[0] - 1) for i in 1..len(h)-1",
    ] {
        let body = translated("pattern", json!({"game": rule}));
        assert!(body["formula"].is_string(), "{rule}");
        kinds.insert(body["kind"].to_string());
    }
    assert!(kinds.len() >= 5, "{kinds:?}");
    for name in ["wythoff", "euclid", "fibonacci", "staircase", "dawson"] {
        translated("pattern", json!({"game": name, "misere": true, "up_to": 20}));
    }
    assert!(translated("pattern", json!({"game": "squares", "up_to": 50}))["tried"].is_array());
}

#[test]
fn a_locale_only_adds_the_translations() {
    let winner = Example::named("winner").unwrap();
    for (question, request) in [
        ("solve", json!({"game": "take 1, 3 or 4", "position": "1,000"})),
        ("solve", json!({"game": "divisors", "position": "12 1"})),
        ("solve", json!({"game": "wythoff", "position": "1"})),
        ("solve", json!({"game": "move n", "position": "1"})),
        ("solve", json!({"game": "move (n, 1)", "position": "1"})),
        ("solve", json!({"game": "take min()", "position": "1"})),
        ("solve", json!({"game": "take [1] * [2]", "position": "1"})),
        ("check", json!({"game": "3.7"})),
        ("table", json!({"game": "nim", "n": "1e18..1000000000000000005"})),
        ("pattern", json!({"game": "squares", "up_to": "1e15"})),
        ("prove", json!({"game": "bash", "lost": "n % 4 == 0"})),
        ("prove", json!({"game": "bash", "lost": "n % 3 == 0"})),
        ("prove", json!({"game": "bash", "grundy": "n % 5"})),
        ("prove", json!({"game": "bash", "grundy": "1 / n"})),
        ("prove", json!({"game": "divisors", "lost": "n == 0"})),
        ("code", json!({"game": "fibonacci"})),
        ("code", json!({"game": "nim", "vary": "k=1..3"})),
        ("run", json!({"game": winner.text, "input": "1 0"})),
        ("run", json!({"game": winner.text, "input": "1 1e9 5"})),
        ("play", json!({"game": "nim", "position": "3 5", "reply": "perfect"})),
        ("play", json!({"game": "bash", "position": "9", "moves": ["7"]})),
    ] {
        let english = ask(question, &request);
        assert!(english.get("translations").is_none());
        assert_eq!(translated(question, request), english);
    }
    assert_eq!(ask("check", &json!({"game": "nim", "locale": "fr"}))["code"], "not_a_choice");
}

#[test]
fn the_lists_have_their_descriptions() {
    for name in ["games", "examples"] {
        let body: Value =
            serde_json::from_str(&api::catalogue(name, Locale::Vietnamese).unwrap()).unwrap();
        for each in body[name].as_array().unwrap() {
            let own = &body["translations"][each["description"].as_str().unwrap()];
            assert!(own.is_string() && *own != each["description"], "{each}");
        }
        assert!(!api::catalogue(name, Locale::English).unwrap().contains("translations"));
    }
    assert_eq!(api::catalogue("laws", Locale::English), None);
}

#[test]
fn moves_are_read_in_vietnamese_with_any_accents() {
    let meant = |game, text| {
        ask("play", &json!({"game": game, "position": "4 6", "read": text}))["meant"].clone()
    };
    let decomposed = "bo\u{302}\u{301}c 3 tu\u{31b}\u{300} đo\u{302}\u{301}ng 2";
    for text in ["bốc 3 viên ở đống 2", "BOC 3 O DONG 2", "Đống 2 lấy 3", decomposed] {
        assert_eq!(meant("nim", text), json!([{"heap": 2, "from": 6, "to": [3], "take": 3}]));
    }
    assert_eq!(meant("kayles", "chia đống 2 thành 1 và 4")[0]["to"], json!([1, 4]));
}
