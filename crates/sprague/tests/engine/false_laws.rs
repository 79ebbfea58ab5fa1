//! Laws that fit a small table and are false beyond it, and true ones that look like them.

use sprague::{
    CodeOptions, Format, Game, Language, PatternOptions, Player, Position, SolveOptions,
};

use crate::unhurried;

const ROOK: &str = "state a, b; move (a-t, b), (a, b-t) for t in 1..max(a, b)";
const PILES: &str = "state a, b, c; move (a-t, b, c), (a, b-t, c), (a, b, c-t) for t in 1..a+b+c";
const WYTHOFF: &str = "state a, b; move (a-t, b), (a, b-t), (a-t, b-t) for t in 1..max(a, b)";
const FIRST_TWELVE: &str =
    "state h...; move put(h, i, v) for i in 0..min(len(h), 12)-1 for v in 0..h[i]-1";
const TEN_AT_A_TIME: &str = "state h...; move h[t:] for t in 1..10 if t <= len(h)";
const ABOVE_TEN: &str = "state h...; move put(h, i, h[i]-1) for i in 0..len(h)-1 if sum(h) > 10";

fn law(rule: &str) -> Option<String> {
    Game::new(rule).unwrap().pattern(&PatternOptions::default(), &unhurried()).unwrap().formula
}

/// `None` for a refusal. The little memory ends a hopeless search soon.
fn winner(game: &Game, numbers: &[u64]) -> Option<Player> {
    let position = Position::new(numbers.iter().copied()).unwrap();
    let found =
        game.solve(&position, &SolveOptions::default(), &unhurried().with_memory_limit(20 << 20));
    found.ok().map(|found| found.winner)
}

#[test]
fn one_rare_move_that_keeps_the_value_refutes_a_law() {
    // Both ends of each move have the same xor, or both are Wythoff pairs.
    let (a, b) = (0x1234_5678_9abc_u64, 0x0fed_cba9_8765_u64);
    let wide = (0x5555_5555_5555_u64 - a, (0x5555_5555_5555 ^ a ^ b) - b);
    for rule in [
        format!("{ROOK}; move (a-341, b-683)"),
        format!("{ROOK}; move (a-{}, b-{})", wide.0, wide.1),
        format!("{ROOK}; move (a-t*t, b-t*t*t) for t in 8..isqrt(a)"),
        format!("{PILES}; move (a-85, b-170, c-255)"),
        format!("{WYTHOFF}; move (a - (2618033 - 161803), b - (1618033 - 261803))"),
        format!("{WYTHOFF}; move (a - (2618033988749 - 161803), b - (1618033988749 - 261803))"),
    ] {
        // Who wins one heap of the first three is still as in Nim.
        let is_nim = rule.starts_with(ROOK);
        assert!(law(&rule).is_none_or(|law| is_nim && law.ends_with("when a = b")), "{rule}");
    }
    let piles = Game::new(&format!("{PILES}; move (a-85, b-170, c-255)")).unwrap();
    assert_ne!(winner(&piles, &[500, 515, 292]), Some(Player::First));
    assert_eq!(law(&format!("{ROOK}; move (a-341, b-684)")).unwrap(), "g(a, b) = a xor b");
}

#[test]
fn a_law_of_tuples_is_tested_on_long_ones() {
    let stairs = "state h...; move put(put(h, i, h[i]-t), i-2, h[i-2]+t) \
        for i in 2..len(h)-1 for t in 1..h[i]";
    let far = FIRST_TWELVE.replace("12", "5000");
    for rule in [FIRST_TWELVE, &far] {
        assert_eq!(law(rule), None, "{rule}");
    }
    // On short tuples, each of these also fits a simpler law that is false.
    assert_eq!(law(stairs).unwrap(), "g(h) = xor((⌊i/2⌋ mod 2)·x for x at place i in h)");
    assert_eq!(law(TEN_AT_A_TIME).unwrap(), "g(h) = len(h) mod 11");
    let found = winner(&Game::new(stairs).unwrap(), &[100, 200, 768, 1024, 1100, 1200, 1792]);
    assert_ne!(found, Some(Player::First));
    assert_eq!(winner(&Game::new(TEN_AT_A_TIME).unwrap(), &[1; 11]), Some(Player::Second));
}

#[test]
fn a_law_serves_the_lengths_where_it_holds_and_is_not_kept_for_others() {
    let game = Game::new(FIRST_TWELVE).unwrap();
    assert_eq!(winner(&game, &[1001; 12]), Some(Player::Second));
    assert_ne!(winner(&game, &[&[1000; 11][..], &[1001, 1]].concat()), Some(Player::Second));
}

#[test]
fn a_program_rests_on_no_law_that_fails_within_its_bounds() {
    let source = |rule: &str, items: &str| {
        let format = Format::default().heaps(items).size("0..1");
        let options = CodeOptions::new(Language::Python);
        Game::new(rule).unwrap().code(&format, &options, &unhurried()).unwrap().source
    };
    let short = source(TEN_AT_A_TIME, "1..10");
    assert!(short.contains("Law: ") && !short.contains("mod 11"), "{short}");
    assert!(source(TEN_AT_A_TIME, "1..11").contains("Law: g(h) = len(h) mod 11"));
    assert!(source(ABOVE_TEN, "1..21").contains("Law: g(h) = min(sum(h) mod 2, ⌊sum(h)/10⌋)"));
}

#[test]
fn a_law_that_moves_leave_is_borne_out_by_computing() {
    let stoned =
        "state h...; move (i,) + put(h, i, h[i] - 1)[1:] for i in 1..len(h)-1 if i != h[0]";
    assert!(law(stoned).unwrap().ends_with("for h[0] = 0"));
    assert_eq!(law(&stoned.replace("len(h)-1", "min(len(h), 9)-1")), None);
}
