//! Moves as people type them, and why one is not legal.
//!
//! By amount: `2 3`, `take 3 from heap 2`, `take 3`, `3`, `add 3 to 2`, `split 2`.
//! By what is left: `2 -> 1 + 4`, `2 to (1, 4)`, `split 2 into 1 and 4`, `-> 3`, `(1, 4)`,
//! and for a tuple with its memory `2 -> ((1, 4), 0)`.
//! In Vietnamese: `bốc 3 ở đống 2`, `đống 2 bốc 3`, `chia 2 thành 1 và 4`.

use super::Play;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result, shorten};
use crate::message::{Message, say};
use crate::position::{Position, TypedTuple};
use crate::report::{Move, MoveList, State};
use crate::rule::Rule;
use crate::solver::Wish;
use crate::text::{is_blank, listed, unaccented};

/// Of more moves that fit the words, no person would read the list.
const MOST_MEANINGS: usize = 200;

enum Change {
    Take(i128),
    /// The numbers that are left, as their brackets group them.
    Leave(Vec<Vec<i64>>),
    /// What is left of a tuple with memory, as it was typed.
    LeaveTuples(String),
}

pub(super) fn read(play: &Play, text: &str, meter: &Meter) -> Result<Vec<Move>> {
    let (heap, change) = parse(text, play.rule()).ok_or_else(|| not_a_move(play, text))?;
    let heap = match (heap, &play.live_heaps(meter)?[..]) {
        (Some(heap), _) | (None, &[heap]) => heap,
        (None, _) => {
            return Err(Error::input(say::which_heap()).with_help(example(play)));
        }
    };
    let list = |wish: Wish| play.lister(heap, meter)?.list(wish, MOST_MEANINGS, u64::MAX);
    let moves = match &change {
        Change::Take(amount) => list(Wish::Taking(*amount))?.moves,
        Change::Leave(groups) => {
            let mut moves = list(Wish::Leaving(&groups.concat()))?.moves;
            // Only the brackets tell apart two ways to cut one row of numbers into tuples.
            let is_exact = |step: &Move| step.to.iter().map(State::fields).eq(groups);
            if moves.iter().any(is_exact) {
                moves.retain(is_exact);
            }
            moves
        }
        Change::LeaveTuples(text) => leaving_tuples(text, play.rule(), &list)?,
    };
    if moves.is_empty() { Err(objection(play, heap, &change, meter)?) } else { Ok(moves) }
}

/// The moves that leave the tuples in `text`, with the memory of those that have it there.
fn leaving_tuples(
    text: &str,
    rule: &Rule,
    list: &dyn Fn(Wish) -> Result<MoveList>,
) -> Result<Vec<Move>> {
    let position = Position::parse(&text.replace('+', " "))?;
    let (mut items, mut whole) = (Vec::new(), Vec::new());
    for TypedTuple { numbers, has_memory } in position.tuples(rule)? {
        items.push(if has_memory { rule.given_part(numbers) } else { numbers });
        whole.extend(has_memory.then_some(numbers));
    }
    items.sort_unstable();
    whole.sort_unstable();
    let wanted = if whole.len() == items.len() { whole.concat() } else { items.concat() };
    let mut moves = list(Wish::Leaving(&wanted))?.moves;
    moves.retain(|step| {
        let mut parts = step.to.iter().map(State::fields);
        let mut left = Vec::from_iter(parts.clone().map(|part| rule.given_part(part)));
        left.sort_unstable();
        // Both lists rise, so one pass finds every typed state.
        left == items && whole.iter().all(|state| parts.any(|part| part == *state))
    });
    Ok(moves)
}

/// The English for a word of a move, or `None` for one that adds nothing.
fn meaning(word: &str) -> Option<&str> {
    Some(match word {
        "" | "heap" | "pile" | "the" | "stone" | "stones" | "and" | "move" => return None,
        "dong" | "vien" | "soi" | "va" | "thu" => return None,
        "boc" | "lay" => "take",
        "them" => "add",
        "chia" | "tach" => "split",
        "o" | "tu" | "tai" => "from",
        "vao" | "thanh" | "den" => "to",
        _ => word,
    })
}

fn parse(text: &str, rule: &Rule) -> Option<(Option<usize>, Change)> {
    let text = ["->", "=>", "→", ":"].iter().fold(unaccented(text), |t, to| t.replace(to, " to "));
    let mut words = Vec::from_iter(text.split(is_blank).filter_map(meaning));
    if let [heap, "take", amount] = words[..] {
        words = vec!["take", amount, "from", heap];
    }
    let heap = |words: &[&str]| match numbers(words)?[..] {
        [] => Some(None),
        [number] => Some(Some(usize::try_from(number).ok()?)),
        _ => None,
    };
    let amount = |words: &[&str]| match numbers(words)?[..] {
        [number] => Some(i128::from(number)),
        _ => None,
    };
    let leave = |words: &[&str]| match rule.tuple_memory() {
        1.. if !words.is_empty() => numbers(words).map(|_| Change::LeaveTuples(words.join(" "))),
        _ => groups(words).map(Change::Leave),
    };
    let (verb, rest) = match words.split_first()? {
        (&verb @ ("take" | "remove" | "add" | "split"), rest) => (verb, rest),
        _ => ("", &words[..]),
    };
    let link = rest.iter().position(|word| ["from", "to", "into"].contains(word));
    let (before, after) = link.map_or((rest, &[][..]), |at| (&rest[..at], &rest[at + 1..]));
    Some(match (verb, link.map(|at| rest[at])) {
        ("add", None | Some("to")) => (heap(after)?, Change::Take(-amount(before)?)),
        ("take" | "remove" | "", Some("from")) | ("take" | "remove", None) => {
            (heap(after)?, Change::Take(amount(before)?))
        }
        ("split" | "", Some("to" | "into")) => (heap(before)?, leave(after)?),
        ("split", None) => (heap(before)?, Change::Take(0)),
        ("", None) => match rest.iter().position(|word| word.starts_with(['(', '['])) {
            Some(at) => (heap(&rest[..at])?, leave(&rest[at..])?),
            None => match numbers(rest)?[..] {
                [amount] => (None, Change::Take(amount.into())),
                [heap, amount] => (Some(heap.try_into().ok()?), Change::Take(amount.into())),
                _ => return None,
            },
        },
        _ => return None,
    })
}

fn numbers(words: &[&str]) -> Option<Vec<i64>> {
    let text = words.join(" ").replace('+', " ");
    if text.chars().all(|c| " ()[]".contains(c)) {
        return Some(Vec::new());
    }
    Some(Position::parse(&text).ok()?.numbers().map(|number| number as i64).collect())
}

fn groups(words: &[&str]) -> Option<Vec<Vec<i64>>> {
    let text = words.join(" ");
    let mut groups: Vec<_> =
        text.split_inclusive(')').map(|group| numbers(&[group])).collect::<Option<_>>()?;
    groups.sort();
    Some(groups)
}

fn not_a_move(play: &Play, text: &str) -> Error {
    let message = say::not_a_move(shorten(text.trim(), 40));
    Error::input(message).with_help(example(play))
}

fn example(play: &Play) -> Message {
    match (play.rule().given(), play.rule().may_split()) {
        (Some(1), false) => say::type_an_amount(),
        (Some(1), true) => say::type_a_result("2 -> 1 + 4"),
        _ => say::type_a_result("1 -> (2, 3)"),
    }
}

fn objection(play: &Play, heap: usize, change: &Change, meter: &Meter) -> Result<Error> {
    let (rule, from) = (play.rule(), play.heap(heap)?);
    let size = rule.size(from.fields());
    let legal = play.lister(heap, meter)?.list(Wish::Any, MOST_MEANINGS, 50 * MILLISECOND)?;
    if legal.moves.is_empty() && legal.is_complete {
        return Ok(Error::input(say::heap_has_no_move(heap)));
    }
    let error = Error::input(match change {
        Change::Take(amount) if *amount > size => say::heap_holds_only(heap, size),
        Change::Take(amount @ ..0) => say::cannot_add(-amount, heap),
        Change::Take(amount) => say::cannot_take(amount, heap),
        Change::Leave(groups) if groups.is_empty() => say::cannot_remove(heap),
        Change::Leave(groups) => {
            let wanted = shorten(&listed(groups.concat()), 60);
            let wanted = if rule.has_one_field() {
                wanted.replace(", ", " + ")
            } else {
                format!("({wanted})")
            };
            say::cannot_go(heap, from, wanted)
        }
        Change::LeaveTuples(text) => {
            say::cannot_go(heap, from.written(rule.tuple_memory()).to_string(), shorten(text, 60))
        }
    });
    let left = |step: &Move| step.to.iter().map(|part| rule.size(part.fields())).sum::<i128>();
    let mut amounts: Vec<i128> = legal.moves.iter().map(|step| size - left(step)).collect();
    amounts.dedup();
    if rule.given() != Some(1) || rule.may_split() || amounts.first().is_none_or(|&least| least < 1)
    {
        return Ok(error.with_help(example(play)));
    }
    Ok(error.with_help(say::may_take(spans(&amounts, legal.is_complete))))
}

/// `1, 3 to 6, 9`, for rising amounts.
fn spans(amounts: &[i128], is_complete: bool) -> Message {
    const MOST_SPANS: usize = 12;
    let runs: Vec<_> = amounts.chunk_by(|a, b| a + 1 == *b).collect();
    let show = |run: &&[i128]| match **run {
        [first, _, .., last] if run.len() > 2 => say::from_to(first, last),
        _ => listed(*run).into(),
    };
    let more = if is_complete && runs.len() <= MOST_SPANS { None } else { Some("…".into()) };
    let spans = runs.iter().take(MOST_SPANS).map(show).chain(more);
    spans.reduce(say::one_more).unwrap_or_else(|| "".into())
}
