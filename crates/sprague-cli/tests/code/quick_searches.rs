//! Each way in which a search keeps its states or spares itself work, against the naive engine.

use fastrand::Rng;

use crate::drawn::{Ask, Data, Drawn, Start, check, pick, statements};

/// A question that the rule has an answer to.
fn ask(rng: &mut Rng, rule: &str) -> Ask {
    match (rule.contains("misere"), rule.contains("goal")) {
        (true, _) => Ask::Winner,
        (_, true) => pick(rng, &[Ask::Winner, Ask::Sum]),
        _ => pick(rng, &[Ask::Winner, Ask::Grundy, Ask::Sum]),
    }
}

fn tuples(rng: &mut Rng, rule: String, stated: [i64; 2], tested: [i64; 2]) -> Drawn {
    Drawn { ask: ask(rng, &rule), rule, data: Data::None, start: Start::Tuple { stated, tested } }
}

fn fields(rng: &mut Rng, rule: String, data: Data, [count, stated, tested]: [i64; 3]) -> Drawn {
    Drawn {
        ask: ask(rng, &rule),
        rule,
        data,
        start: Start::Fields { count: count as usize, stated, tested },
    }
}

#[test]
fn a_short_tuple_is_the_digits_of_a_number() {
    check(&["weights", "items_of"], |rng| {
        let rule = if rng.u8(..3) == 0 {
            let first = [
                "state h..., last = -1; move (put(h, i, h[i] - 1), i) for i in 0..len(h)-1 if abs(i - last) != k",
                "state h..., last = len(h); move (h[:i] + h[i+1:], h[i] + #) for i in 0..len(h)-1 if h[i] + last != k",
            ];
            statements(
                rng,
                &first,
                &["move (h[1:], last - 1) if h", "goal last == 2 and sum(h) < 3"],
            )
        } else {
            let first = [
                "state h...; move put(put(h, i, h[i] - 1), j, 0) for i in 0..len(h)-1 for j in -2..-1 if len(h) > 1 and h[j] and i != k",
                "state h...; move h[:i] + (0, k % 2) + h[i+2:] for i in 0..len(h)-2 if h[i:i+2] == (1, 1)",
                "state h...; move tuple(x - 1 for x in h[:i]) + h[i:] for i in k..len(h)",
                "state h...; move put(h, i, 0) for i in 0..len(h)-1 for j in i+1..len(h)-1 if all(h[i:j]) and h[j] == k % 3",
            ];
            let more = [
                "move put(h, i, h[i] - #) for i in 0..len(h)-1",
                "move h[:i] + (min(h[i], h[i+1]),) + h[i+2:] for i in 0..len(h)-2",
                "valid all(x <= 2 for x in h)",
                pick(
                    rng,
                    &[
                        "misere",
                        "goal sum(h) == 1",
                        "move [h[:i], h[i+1:]] for i in 0..len(h)-1 if h[i] == 2",
                    ],
                ),
            ];
            statements(rng, &first, &more)
        };
        tuples(rng, rule, [6, 2], [6, 2])
    });
}

#[test]
fn a_tuple_that_only_loses_items_is_a_set_of_places() {
    check(&["root", "has a bit for each"], |rng| {
        let rule = match rng.u8(..3) {
            0 => {
                let first = [
                    "state h...; unordered; move tuple(x for x in h if x != a and x != b) for a in h for b in h if (a + b) % 5 == k - 1",
                ];
                statements(
                    rng,
                    &first,
                    &["move sorted(x for x in h if x % a != 0) for a in h if a > 0", "misere"],
                )
            }
            1 => statements(
                rng,
                &[
                    "state h..., last = 0; move (h[:i] + h[i+1:], h[i] % 4) for i in 0..len(h)-1 if (h[i] + last) % 6 != k",
                ],
                &[],
            ),
            _ => {
                let first = [
                    "state h...; move h[:i] + h[i+1:j] + h[j+1:] for i in 0..len(h)-1 for j in i+1..len(h)-1 if h[i] + k > h[j]",
                    "state h...; move tuple(h[j] for j in 0..len(h)-1 if j < i or j > i + k % 2) for i in 0..len(h)-1",
                ];
                let last = pick(
                    rng,
                    &[
                        "goal len(h) == 2 and h[0] < h[1]",
                        "move [h[:i], h[i+1:]] for i in 0..len(h)-1 if h[i] < #",
                    ],
                );
                statements(rng, &first, &["move h[1:-1] if len(h) > #", last])
            }
        };
        tuples(rng, rule, [7, 1_000_000_000], [7, 6])
    });
}

#[test]
fn a_tuple_that_is_only_cut_is_a_stretch() {
    check(&["root", "same"], |rng| {
        let rule = if rng.bool() {
            let first = [
                "state h..., last = 0; move (h[1:], h[0] % 3), (h[:-1], h[-1] % 3) if h and (h[0] + last) % 6 != k",
            ];
            statements(rng, &first, &["move (h[#:-1], 0) if len(h) > 2", "misere"])
        } else {
            let first = [
                "state h...; move [h[:i], h[i+1:]] for i in 1..len(h)-2 if (h[i-1] + h[i+1]) % 3 == k % 3",
                "state h...; move h[t:], h[:-t] for t in 1..k if h and t <= h[0] + 1",
            ];
            statements(
                rng,
                &first,
                &[
                    "move h[1:][:-1] if h and sum(h) % 2",
                    "move h[-2:] if len(h) > 2 and h[0] in h[1:]",
                ],
            )
        };
        tuples(rng, rule, [25, 1000], [12, 4])
    });
}

#[test]
fn a_tuple_that_grows_is_kept_whole() {
    check(&["recall_tuple("], |rng| {
        let first =
            ["state h...; move put(h, i, h[i] - k) + (#,) for i in 0..len(h)-1 if len(h) < 6"];
        let rule = statements(
            rng,
            &first,
            &["move h[:-1] + (0, 0) if h and h[-1] > 0 and len(h) < 6", "misere"],
        );
        tuples(rng, rule, [3, 4], [3, 4])
    });
}

#[test]
fn a_sum_over_a_stretch_is_the_difference_of_running_totals() {
    check(&["totals"], |rng| {
        if rng.bool() {
            let first = [
                "state l, r; move (l + 1, r), (l, r - 1) if l < r and sum(A[l:r]) % 3 != k % 3",
                "state l, r; move (l + 1, r), (l, r - k) if l < r and xor(A[i] + A[i-1] for i in l..r-1) > #",
                "state l, r; move [(l, i), (i + 1, r)] for i in l..r-1 if count(A[l:i], k) % 2 == 0",
                "state l, r; move (l + k, r) if l < r and any(x > 0 and 12 / x == # for x in A[l-2:r])",
            ];
            let rule = statements(rng, &first, &["move (l, r - 1) if l < r and all(A[l:r-1])"]);
            return fields(rng, rule, Data::List(20), [2, 20, 20]);
        }
        let first = [
            "state r, c; move (r - 1, c) if r > 0 and sum(A[r-1][:c]) % 2 == k % 2",
            "state r, c; move (r - 1, c), (r, c - k) if sum(A[i][j] for i in 0..r-1 for j in c/2..c-1) % 3 != 1",
            "state r, c; move (r - k, c - 1) if any(sum(row[:c]) % 7 == # for row in A[1:r])",
        ];
        let rule = statements(
            rng,
            &first,
            &["move (r, c - 1) if c > 0 and sum(row[c-1] for row in A[:r]) % 2", "misere"],
        );
        fields(rng, rule, Data::Grid(9), [2, 20, 9])
    });
}

#[test]
fn a_loop_skips_the_turns_with_the_wrong_remainder() {
    check(&["step", "turn"], |rng| {
        let first = [
            "move j for j in 0..len(A)-1 if A[j] > A[n] and abs(j - n) % A[n] == 0 and j != k",
            "move j for j in k..n-1 if A[n] > 0 and (n - j) % A[n] == # - 1",
            "move j for j in 0..n-1 if (j + #) % (k - 7) == -1 and A[j] > 1",
        ];
        let rule = statements(rng, &first, &["misere"]);
        fields(rng, rule, Data::List(71), [1, 99, 70])
    });
}

#[test]
fn a_search_sorts_fields_whose_order_is_of_no_account() {
    check(&["known("], |rng| {
        let first = [
            "state a, b, c; unordered; move (a - 2 * k, b + 1, c), (a - 2 * k, b, c + 1), (a + 1, b - 2 * k, c), \
             (a, b - 2 * k, c + 1), (a + 1, b, c - 2 * k), (a, b + 1, c - 2 * k)",
            "state a, b, c; unordered; move sorted((a - k - 1, b + 1, c + k - 1)), sorted((b - k - 1, c + 1, a + k - 1)), \
             sorted((c - k - 1, a + 1, b + k - 1)), sorted((a - k - 1, c + 1, b + k - 1)), \
             sorted((b - k - 1, a + 1, c + k - 1)), sorted((c - k - 1, b + 1, a + k - 1))",
        ];
        let rule = statements(rng, &first, &["move (a - 1, b - 1, c - 1)", "misere"]);
        fields(rng, rule, Data::None, [3, 7, 6])
    });
}

#[test]
fn fields_that_rise_under_a_condition_have_an_array() {
    check(&["known(", "table["], |rng| {
        let first = [
            "state r, c; move (r + x, c + y) for (x, y) in [(1, 0), (0, k), (#, 1)] if r + x < 15 and c + y <= 12",
            "state r, c, last = -1; move (r + t, c, t) for t in 1..k if t != last and r + t <= 14",
        ];
        let rule = statements(rng, &first, &["misere"]);
        fields(rng, rule, Data::None, [2, 12, 12])
    });
}

#[test]
fn two_heaps_are_searched_apart_for_the_length_of_play() {
    check(&["length_of_sum"], |rng| {
        let first = [
            "take 1, k + #",
            "move n / 2, n - k if n > 0",
            "take t for t in 1..4 if (n + t) % 5 != k",
        ];
        let rule = statements(rng, &first, &["move n / 3 if n > #", "misere"]);
        Drawn { ask: Ask::Length, ..fields(rng, rule, Data::None, [1, 1500, 30]) }
    });
}
