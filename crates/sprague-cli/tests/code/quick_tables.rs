//! Each way to fill a table without walking every option, against the naive engine.

use fastrand::Rng;

use crate::drawn::{Ask, Data, Drawn, Start, check, pick, statements};

fn fields(rule: String, ask: Ask, [count, stated, tested]: [i64; 3]) -> Drawn {
    Drawn {
        rule,
        ask,
        data: Data::None,
        start: Start::Fields { count: count as usize, stated, tested },
    }
}

fn any_measure(rng: &mut Rng) -> Ask {
    pick(rng, &[Ask::Winner, Ask::Grundy])
}

#[test]
fn a_subtraction_set_is_a_set_of_bits() {
    check(&["sieve_values"], |rng| {
        let first = [
            "take t for t in #..n if t % 7 == k",
            "take t for t in 1..n if popcount(t) == k and t != #",
            "take primes(n), k + 59",
        ];
        let more = [
            "take squares(n)",
            "take t * t + k for t in 0..30",
            "take 60, 61, 119, 120",
            "take 58..58+#",
        ];
        fields(statements(rng, &first, &more), any_measure(rng), [1, 50_000, 300])
    });
}

#[test]
fn a_long_set_from_the_input_is_sieved_and_not_searched_for_a_period() {
    check(&["sieve_values"], |rng| {
        let first = ["take A", "take 17 * x + # for x in A", "take k * x for x in A if x != #"];
        let rule = statements(rng, &first, &["take k + 60"]);
        Drawn { data: Data::List(4), ..fields(rule, any_measure(rng), [1, 20_000, 300]) }
    });
}

#[test]
fn lost_states_mark_those_that_can_move_to_them() {
    check(&["sieve(", "height"], |rng| {
        let first = [
            "state a, b; move (a - t, b - s * t) for t in 1..a for s in k-1..b/t",
            "state a, b; move (a - t, b), (a, b - t) for t in k..max(a, b) if t % 3 != # % 3",
            "state a, b; move (a - t, b - k) for t in 1..a if (a + b) % (t + #) != 1",
            "state a, b; move (t, b) for t in 0..a-1 if (t + b) % 5 != k",
        ];
        let more = [
            "move (a / 2, b) if a > 0",
            "move (a, b - t) for t in squares(b)",
            "move (a - t, b - 2 * t) for t in 1..min(b / 3, a, 9)",
            "move (a - x, b - y) for (x, y) in [(1, 2), (#, 0)]",
            "misere",
        ];
        fields(statements(rng, &first, &more), Ask::Winner, [2, 500, 16])
    });
}

#[test]
fn a_ray_asks_for_the_last_lost_state_on_it() {
    check(&["note_lost"], |rng| {
        if rng.bool() {
            let first = [
                "take k..n / (# + 1)",
                "move m for m in isqrt(n)..n / 2 - k",
                "take 3 * t for t in 1..n / (k + 3)",
            ];
            let more =
                ["take 1", "move n / 3 if n > #", "take t for t in 1..n % 40 if n % 2", "misere"];
            return fields(statements(rng, &first, &more), Ask::Winner, [1, 100_000, 200]);
        }
        let first = [
            "state a, b; move (a - t, b - t) for t in k..min(a, b)",
            "state a, b; move (a - t, t) for t in 1..min(a, b + k)",
        ];
        let more =
            ["move (t, b) for t in a / 2..a-#", "move (a, b - 2 * t) for t in 1..b / 2", "misere"];
        fields(statements(rng, &first, &more), Ask::Winner, [2, 600, 16])
    });
}

#[test]
fn a_stretch_of_heaps_has_its_least_missing_value_in_a_tree() {
    check(&["note_latest"], |rng| {
        let first = [
            "take k..n / #",
            "move m for m in isqrt(n)..n-k",
            "take t if n > 0 for t in #..A[n-1] * 9 + k",
            "take t if n % 7 != k for t in 1..A[n] * A[n / 2]",
        ];
        let rule = statements(rng, &first, &[]);
        let is_listed = rule.contains('A');
        let stated = if is_listed { 2_000_000 } else { 100_000 };
        Drawn {
            data: if is_listed { Data::List(151) } else { Data::None },
            ..fields(rule, Ask::Grundy, [1, stated, 150])
        }
    });
}

#[test]
fn mirrored_cuts_and_swapped_fields_are_worked_out_once() {
    check(&["next_value", "> b"], |rng| {
        let cuts = [
            "move [(i, b), (a - k - i, b)] for i in 0..a-k; move [(a, i), (a, b - k - i)] for i in 0..b-k",
            "move [(x, y) for x in [i, a - 1 - i] for y in [j, b - 1 - j]] if a + b > k for i in 0..a-1 for j in 0..b-1",
            "move [(i, b), (a - i, b)] for i in k..a-k if 2 * i != a; move [(a, i), (a, b - i)] for i in k..b-k if 2 * i != b",
            // Not the same from either end.
            "move [(i, b), (a - i, b)] for i in 1..a-1 if i % 3 != k; move [(a, i), (a, b - i)] for i in 1..b-1 if i % 3 != k",
        ];
        let rule = statements(rng, &cuts, &["move (a - 1, b - 1)"]);
        fields(format!("state a, b; unordered; {rule}"), Ask::Grundy, [2, 14, 14])
    });
}

#[test]
fn a_false_claim_of_unordered_is_not_used() {
    check(&["next_value"], |rng| {
        let rule =
            statements(rng, &["state a, b; unordered; move (a - k, b), (a, b - k - #)"], &[]);
        fields(rule, Ask::Grundy, [2, 20, 20])
    });
}

#[test]
fn small_numbers_are_factored_by_a_sieve() {
    check(&["least_factor("], |rng| {
        let first = [
            "take d for d in divisors(n) if d % 4 != k",
            "take p + k for p in factors(n)",
            "take sum(exponents(n)) + k",
            "take t for t in 1..k+3 if is_prime(n - 2 * t)",
        ];
        let more = [
            "take p for p in primes(n / 9)",
            "move n / d for d in divisors(n) if d > #",
            "take 2 ** t for t in 0..5",
        ];
        fields(statements(rng, &first, &more), any_measure(rng), [1, 300, 300])
    });
}
