//! Games whose heaps have several fields.

use fastrand::Rng;

use super::expressions::condition;
use super::{Family, Sample, one_of, pick, sample};

pub fn several(rng: &mut Rng) -> Sample {
    let families: [Family; 4] = [two, three, memory, unordered];
    pick(rng, &families)(rng)
}

/// A statement over the fields `a` and `b` that lowers them in lexicographic order.
fn two_field_move(rng: &mut Rng) -> String {
    let (j, k, keep) = (rng.u8(0..3), rng.u8(1..4), condition(rng, &["a", "b", "t"], 1));
    one_of!(
        rng,
        "move (a - t, b) for t in 1..a",
        "move (a, b - t) for t in 1..b",
        "move (a, t) for t in 0..b - {k}",
        "move (a - t, b - t) for t in 1..min(a, b)",
        "move (a - t, b - t) for t in 1..{k}",
        "move (a - {k} * t, b - {j} * t) for t in 1..a",
        "move (a - {k}, b - {j}), (a - {j}, b - {k})",
        "move (a - x, b - y) for (x, y) in [(1, {k}), ({k}, {j})]",
        "move (a - s, b - t) for s in 0..a for t in 0..b if s + t > 0 and abs(s - t) < {k}",
        "move (a - t, b + t) for t in 1..{k}",
        "move (a - 2, b + 1)",
        "move (a - t * b, b), (a, b - t * a) if a > 0 and b > 0 for t in 1..max(a / b, b / a)",
        "move (a - t, b) for t in 1..a if {keep}",
        "move (a, b - t) for t in 1..3 if {keep}",
        "move [(x, b), (a - x, b)] for x in 1..a - 1",
        "move [(a, y), (a, b - y)] for y in 1..b - 1",
        "move [] if a == b + {k}",
    )
}

pub fn two(rng: &mut Rng) -> Sample {
    let moves: Vec<String> = (0..rng.u8(1..4)).map(|_| two_field_move(rng)).collect();
    sample(format!("state a, b; {}", moves.join("; ")), 5, 11)
}

pub fn three(rng: &mut Rng) -> Sample {
    let mut rule = "state a, b, c".to_owned();
    for _ in 0..rng.u8(1..5) {
        let mut steps = [0; 3].map(|_| rng.u8(..3) / 2);
        steps[rng.usize(..3)] = rng.u8(1..3);
        let ([x, y, z], most) = (steps, pick(rng, &["1", "2", "a + b + c"]));
        rule += &format!("; move (a - {x} * t, b - {y} * t, c - {z} * t) for t in 1..{most}");
    }
    if rng.u8(..3) == 0 {
        rule += "; move (a - 1, b + 1, c), (a, b - 1, c + 1)";
    }
    sample(rule, 3, 5)
}

pub fn memory(rng: &mut Rng) -> Sample {
    let (j, k, keep) = (rng.u8(1..4), rng.u8(2..6), condition(rng, &["n", "last", "t"], 1));
    let rule = one_of!(
        rng,
        "state n, limit = n - 1; move (n - t, {j} * t) for t in 1..min(n, limit)",
        "state n, limit = {k}; move (n - t, t + {j}) for t in 1..limit",
        "state n, last = 0; move (n - t, t) for t in 1..{k} if t != last",
        "state n, last = 1; move (n - t, t) for t in last..n",
        "state n, last = 0; move (n - t, t) for t in 1..{k} if {keep}",
        "state n, passes = {j}; move (n, passes - 1); move (n - t, passes) for t in 1..{k}",
        "state n, x = 0, y = x; move (n - t, t, x) for t in 1..{k} if t not in (x, y)",
        "state n, last = 0; move [(x, t), (n - t - x, t)] for t in 1..2 if t != last for x in 0..n",
    );
    sample(rule, 9, 30)
}

/// Rules that treat their fields alike, and say so.
pub fn unordered(rng: &mut Rng) -> Sample {
    let mut rule = "state a, b; unordered".to_owned();
    for _ in 0..rng.u8(1..4) {
        let (j, k) = (rng.u8(0..3), rng.u8(1..4));
        rule += &one_of!(
            rng,
            "; move (a - {k} * t, b - {j} * t), (a - {j} * t, b - {k} * t) for t in 1..a + b",
            "; move (a - t, b), (a, b - t) for t in 1..{k}",
            "; move (a - 2, b + 1), (a + 1, b - 2)",
            "; move (x, a - x) for x in 1..a - 1 if b > 0; move (x, b - x) for x in 1..b - 1 if a > 0",
            "; move [(x, b), (a - x, b)] for x in 1..a - 1; move [(a, y), (a, b - y)] for y in 1..b - 1",
        );
    }
    sample(rule, 5, 11)
}

/// A tuple with one or two memory fields.
pub fn tuples_with_memory(rng: &mut Rng) -> Sample {
    let (k, each) = (rng.u8(1..4), "for i in 0..len(h) - 1");
    let start = one_of!(rng, "0", "{k}", "-1", "len(h)", "sum(h) % 3");
    let moves = one_of!(
        rng,
        "; move (put(h, i, h[i] - t), t) {each} for t in 1..h[i] if t != m",
        "; move (put(h, i, h[i] - t), i) {each} for t in 1..{k} if i != m",
        "; move (h[1:], h[0] + 1) if h and h[0] >= m; move (h[:-1], h[-1] + 1) if h and h[-1] >= m",
        "; move (h[:i] + h[i + 1:], gcd(m + 1, h[i])) {each} if gcd(m + 1, h[i]) != {k}",
        "; move (h, t) for t in 0..min(m, 3) - 1; move ((), 0) if len(h) > {k}",
        "; move [(h[:i], h[i]), (h[i + 1:], m)] {each} if h[i] != m",
        "; move [(h[t:], m + t) for t in 1..j] for j in 0..min(len(h), 2) if h and h[0] > m",
        "; move [(h[1:], h[0])] * {k} + [(h[2:], 0)] if len(h) > 0 if h[0] != m",
        "; move ((h[1:], m + 1) if h[0] > m else [(h[:-1], 0), (h[2:], 1)]) if len(h) > 0",
        ", c = m + len(h); move (put(h, i, h[i] - t), t, c - 1) {each} for t in 1..{k} if t != m",
        ", c = (h[-1] if h else 1); move (h[1:], c, h[0]), (h[:-1], h[-1], c) if h and m != c",
    );
    let more = one_of!(
        rng,
        "",
        "",
        "",
        "; misere",
        "; goal len(h) == 1 and m == {k}",
        "; valid sum(h) != m + {k}",
    );
    sample(format!("state h..., m = {start}{moves}{more}"), 3, 3)
}

pub fn tuples(rng: &mut Rng) -> Sample {
    let (k, each) = (rng.u8(1..4), "for i in 0..len(h) - 1");
    let order = pick(rng, &["", "unordered; "]);
    let moves = one_of!(
        rng,
        "{order}move put(h, i, h[i] - t) {each} for t in 1..h[i]",
        "{order}move put(h, i, h[i] - t) {each} for t in 1..{k}",
        "{order}move tuple(x - t for x in h) for t in 1..min(h); move put(h, i, t) {each} for t in 0..h[i] - 1",
        "{order}move t for t in product([0..x for x in h]) if sum(t[i] < h[i] {each}) in 1..{k}",
        "{order}move h[:i] + (x, h[i] - x) + h[i + 1:] {each} for x in 1..h[i] - 1",
        "{order}move sorted(put(h, i, h[i] / 2)) {each} if h[i] > 0",
        "move put(put(h, i, h[i] - t), i - 1, h[i - 1] + t) for i in 1..len(h) - 1 for t in 1..h[i]",
        "move h[:i] + tuple(min(x, c) for x in h[i:]) {each} for c in 0..h[i] - 1 if i + c > 0",
        "move put(h, i, h[i] - t) if len(h) > 0 for i in [0, -1] for t in 1..{k}; move h[1:] if len(h) > 1",
        "move [h[:i], h[i:]] for i in 1..len(h) - 1 if h[i] != h[i - 1]; move put(h, 0, h[0] - {k})",
    );
    sample(format!("state h...; {moves}"), 4, 4)
}
