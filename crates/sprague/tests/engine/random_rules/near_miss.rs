//! Rules that differ from a known shape in one small thing, and must not be taken for it.

use fastrand::Rng;

use super::{Sample, one_field, one_of, pick};

pub fn of_a_shape(rng: &mut Rng) -> Sample {
    let game = one_field::shaped(rng);
    changed(rng, game)
}

/// `game` with one of its statements changed, or with one more.
pub fn changed(rng: &mut Rng, game: Sample) -> Sample {
    let mut statements: Vec<String> = game.rule.split("; ").map(str::to_owned).collect();
    let chosen = rng.usize(..statements.len());
    let (statement, k) = (statements[chosen].clone(), rng.u8(1..26));
    let is_move = statement.starts_with("take") || statement.starts_with("move");
    match rng.u8(..8) {
        0..4 if is_move => statements[chosen] = with_another_word(rng, &statement),
        4..7 if is_move => {
            let loops = ["t", "a", "m", "d"].into_iter();
            let mut names: Vec<&str> =
                loops.filter(|name| is_loop_variable(&statement, name)).collect();
            names.push("n");
            let v = pick(rng, &names);
            let condition = one_of!(
                rng,
                "{v} != {k}",
                "{v} < {k}",
                "{v} > {k} / 5",
                "{v} % 2 == 1",
                "2 * {v} != n",
                "2 * {v} <= n + 1",
                "{v} != n",
                "{v} != n - 1",
                "3 * {v} >= n",
                "n - {v} != {k} / 5",
                "{v} >= 0"
            );
            statements[chosen] = format!("{statement} if {condition}");
        }
        _ => statements.push(one_of!(
            rng,
            "take {k}",
            "take n",
            "take n - 1",
            "move n / 2 if n > 0",
            "move 1 if n == {k} + 1",
            "move [1, n - 1] if n > 1",
            "move [0, n - 1]",
            "octal 0.04"
        )),
    }
    Sample {
        rule: statements.join("; "),
        in_sums: game.in_sums.min(14),
        in_tables: game.in_tables.min(60),
    }
}

/// Whether a clause of the statement itself binds `name`, and not one inside brackets.
fn is_loop_variable(statement: &str, name: &str) -> bool {
    statement
        .match_indices(&format!("for {name} in"))
        .any(|(at, _)| statement[..at].matches('[').count() == statement[..at].matches(']').count())
}

fn with_another_word(rng: &mut Rng, statement: &str) -> String {
    const SWAPS: [(&str, &str); 20] = [
        ("1..", "0.."),
        ("1..", "2.."),
        ("..n", "..-1 + n"),
        ("..n", "..1 + n"),
        ("(n)", "(n + 1)"),
        ("(n", "(1 + n"),
        (" - 1", ""),
        (" - 1", " - 2"),
        (" - ", " - 1 - "),
        (" - ", " - 2 * "),
        (" < ", " <= "),
        (" <= ", " < "),
        (" > ", " >= "),
        (" >= ", " > "),
        (" != ", " == "),
        (" != ", " != 1 + "),
        (" == ", " >= "),
        (" == 0", " == 1"),
        ("2", "3"),
        ("move [a", "move [0, a"),
    ];
    let places = SWAPS.iter().flat_map(|&(old, new)| {
        statement.match_indices(old).map(move |(at, _)| (at..at + old.len(), new))
    });
    // Dropping the start of a longer number would glue its other digits to the word before.
    let places = places.filter(|(place, new)| {
        !(new.is_empty() && statement[place.end..].starts_with(|c: char| c.is_ascii_digit()))
    });
    let (places, mut changed): (Vec<_>, _) = (places.collect(), statement.to_owned());
    if let Some((place, new)) = rng.choice(places) {
        changed.replace_range(place, new);
    }
    changed
}
