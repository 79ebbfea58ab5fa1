//! Terms and laws as a person would write them.

use super::model::{Body, Model};
use super::term::{Fold, NEXT, Op, PLACE, Part, Source, Summary, Term, Unary};
use crate::measure::Measure;
use crate::values::{GOAL, HOT, UNKNOWN};

pub(super) fn formula(model: &Model) -> String {
    let (names, is_grundy) = (&model.names[..], model.measure == Measure::Grundy);
    let head = format!("{}({})", if is_grundy { "g" } else { "won" }, names.join(", "));
    let mut text = match &model.body {
        Body::LostWhen(term) => format!("lost exactly when {}", show(term, names)),
        Body::Value(term) => format!("{head} = {}", show(term, names)),
        Body::Table { keys, cells } => {
            let places: String =
                keys.iter().map(|(key, _)| format!("[{}]", show(key, names))).collect();
            format!("{head} = T{places} with T = {}", nested(keys, cells))
        }
    };
    if let Some(domain) = &model.domain {
        text += &format!(", for {}", domain.words);
    }
    let exceptions = model.exceptions.iter().filter(|(state, cell)| {
        *cell != UNKNOWN && (model.tail == 0 || *cell != model.body.cell(state))
    });
    for (index, (state, cell)) in exceptions.enumerate() {
        let state = state.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let state = match model.tail {
            0 => state,
            _ => format!("(), {}", names[1..].join(", ")),
        };
        text += if index == 0 { ", except that " } else { " and " };
        text += &match *cell {
            GOAL => format!("({state}) is the goal"),
            HOT => format!("({state}) is next to the goal"),
            _ if is_grundy => format!("g({state}) = {cell}"),
            0 => format!("({state}) is lost"),
            _ => format!("({state}) is won"),
        };
    }
    let mut notes = Vec::new();
    for term in model.body.terms() {
        term.walk(&mut |term| notes.extend(note(term, names).filter(|new| !notes.contains(new))));
    }
    notes.iter().fold(text, |text, note| format!("{text}; {note}"))
}

/// What a word of the formula means, where that is not plain.
fn note(term: &Term, names: &[String]) -> Option<String> {
    let h = &names[0];
    Some(match term {
        Term::Wrap { preperiod: 1.., period: 2.., .. } => {
            "wrap(x, s, p) is x below s, and s + (x − s) mod p from there on".to_owned()
        }
        Term::Fold(Fold { source: Source::Drops, .. }) => {
            format!("drop i is {h}[i] − {h}[i+1], with 0 after the last item")
        }
        Term::Fold(Fold { source: Source::Counts, .. }) => {
            format!("counts({h}) says how often each different item occurs")
        }
        Term::Fold(Fold { source: Source::Spaces(_), .. }) => {
            format!(
                "spaces({h}, c) are the free cells before each item of sorted({h}), from cell c"
            )
        }
        Term::Fold(fold) => {
            let (wall, width) = fold.source.wall_and_width()?;
            let less = if width > 0 { " − 1" } else { "" };
            let wall = if wall < 0 { "−1" } else { "0" };
            format!("gap i is {h}[i] − {h}[i−1]{less}, with {wall} before the first item")
        }
        _ => return None,
    })
}

fn nested(keys: &[(Term, usize)], cells: &[u64]) -> String {
    let Some(((_, size), inner)) = keys.split_first() else {
        return match cells[0] {
            UNKNOWN => "?".to_owned(),
            GOAL | HOT => "-".to_owned(),
            cell => cell.to_string(),
        };
    };
    let rows: Vec<_> = cells.chunks(cells.len() / size).map(|row| nested(inner, row)).collect();
    format!("[{}]", rows.join(", "))
}

fn symbol(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub | Op::Distance => "−",
        Op::Mul => "·",
        Op::Div => "/",
        Op::Mod => "mod",
        Op::Min => "min",
        Op::Max => "max",
        Op::Gcd => "gcd",
        Op::NimProduct => "nim_product",
        Op::Xor => "xor",
        Op::BitAnd => "&",
        Op::BitOr => "|",
        Op::Equal => "=",
        Op::Unequal => "≠",
        Op::AtMost => "≤",
        Op::Above => ">",
        Op::And => "and",
        Op::Or => "or",
        Op::Iff => "⇔",
    }
}

pub(super) fn show(term: &Term, names: &[String]) -> String {
    match term {
        Term::Int(number) => number.to_string().replace('-', "−"),
        Term::Field(index) => names[*index].clone(),
        Term::Tail(place, _) => names[1 + place].clone(),
        Term::Unary(Unary::Golden, term) => format!("⌊φ·{}⌋", operand(term, Op::Mul, names)),
        Term::Unary(Unary::LowBit, term) => format!("lowbit({})", show(term, names)),
        Term::Unary(Unary::BitLength, term) => format!("bit_length({})", show(term, names)),
        Term::Unary(Unary::Popcount, term) => format!("popcount({})", show(term, names)),
        Term::Unary(Unary::TrailingZeros, term) => format!("trailing_zeros({})", show(term, names)),
        Term::Unary(Unary::Root, term) => format!("isqrt({})", show(term, names)),
        Term::Unary(Unary::TriangularRoot, term) => {
            format!("triangular_root({})", show(term, names))
        }
        Term::Unary(Unary::Triangle, term) => {
            format!("({0}·({0} + 1)/2)", operand(term, Op::Mul, names))
        }
        Term::If(parts) => {
            let [test, yes, no] = &**parts;
            format!(
                "{} if {}, else {}",
                operand(yes, Op::Equal, names),
                show(test, names),
                show(no, names)
            )
        }
        Term::Binary(op, a, b) => match (op, &**a, &**b) {
            (Op::Equal | Op::Unequal, Term::Binary(Op::Mod, x, two), Term::Int(rest @ 0..=1))
                if **two == Term::Int(2) =>
            {
                let is_even = (*op == Op::Equal) == (*rest == 0);
                format!("{} is {}", operand(x, *op, names), if is_even { "even" } else { "odd" })
            }
            (Op::Equal, Term::Fold(fold), Term::Int(0))
                if *fold
                    == (Fold {
                        summary: Summary::Join(Op::Add),
                        source: Source::Items,
                        part: Part::All,
                        steps: vec![(Op::Mod, Term::Int(2))],
                        item: None,
                        tail: fold.tail,
                    }) =>
            {
                format!("every item of {} is even", names[0])
            }
            _ => joined(&operand(a, *op, names), *op, &operand(b, *op, names)),
        },
        Term::Wrap { term, preperiod: 0, period } => show(&term.with(Op::Mod, *period), names),
        Term::Wrap { term, preperiod, period: 1 } => show(&term.with(Op::Min, *preperiod), names),
        Term::Wrap { term, preperiod, period } => {
            format!("wrap({}, {preperiod}, {period})", show(term, names))
        }
        Term::Fold(fold) => show_fold(fold, names),
    }
}

fn joined(a: &str, op: Op, b: &str) -> String {
    match op {
        Op::Min | Op::Max | Op::Gcd | Op::NimProduct => format!("{}({a}, {b})", symbol(op)),
        Op::Distance => format!("|{a} − {b}|"),
        Op::Div => format!("⌊{a}/{b}⌋"),
        Op::Mul => format!("{a}·{b}"),
        _ => format!("{a} {} {b}", symbol(op)),
    }
}

/// A term as an operand of `outer`, in brackets where it could be misread.
fn operand(term: &Term, outer: Op, names: &[String]) -> String {
    use Op::*;
    let is_bare = match (term, outer) {
        (Term::If(_), _) | (Term::Binary(Mul, ..), Div | Mod) => false,
        (_, Min | Max | Gcd | NimProduct) => true,
        (Term::Binary(Min | Max | Gcd | NimProduct | Distance | Div | Mul, ..), _) => true,
        (Term::Binary(inner, ..), Add | Xor) => *inner == outer,
        (Term::Binary(inner @ (And | Or | Iff), ..), And | Or) => *inner == outer,
        (_, Equal | Unequal | AtMost | Above) if term.is_condition() => false,
        (Term::Binary(..), And | Or | Iff | Equal | Unequal | AtMost | Above) => true,
        (Term::Binary(..), _) => false,
        _ => true,
    };
    if is_bare { show(term, names) } else { format!("({})", show(term, names)) }
}

fn show_fold(fold: &Fold, names: &[String]) -> String {
    let h = &names[0];
    let source = match fold.source {
        Source::Items => h.clone(),
        Source::Sorted => format!("sorted({h})"),
        Source::Gaps { .. } => format!("gaps({h})"),
        Source::SortedGaps => format!("gaps(sorted({h}))"),
        Source::Spaces(first) => format!("spaces({h}, {first})"),
        Source::Drops => format!("drops({h})"),
        Source::Reversed => format!("reversed({h})"),
        Source::Falling => format!("reversed(sorted({h}))"),
        Source::Distinct => format!("distinct({h})"),
        Source::Counts => format!("counts({h})"),
        Source::Runs => format!("run_lengths({h})"),
    };
    let x = if h == "x" { "y" } else { "x" };
    let mut items = match fold.part {
        Part::All => source,
        Part::Alternate(first) => format!("{source}[{first}::2]"),
        Part::AlternateBack(spared) => format!("{source}[-{}::-2]", spared + 1),
        Part::ButFirst => format!("{source}[1:]"),
        Part::ButLast => format!("{source}[:-1]"),
    };
    if let Some(item) = &fold.item {
        let place = if item.uses(PLACE) { " at place i" } else { "" };
        let next = if item.uses(NEXT) { " before z" } else { "" };
        let names = [x, "i", &format!("len({h})"), "z"].map(str::to_owned);
        items = format!("{} for {x}{place}{next} in {items}", show(item, &names));
    }
    let is_test = fold.item.as_deref().is_some_and(Term::is_condition);
    if !fold.steps.is_empty() {
        let step =
            |item: String, (op, by): &(Op, Term)| joined(&item, *op, &operand(by, *op, names));
        items = format!("{} for {x} in {items}", fold.steps.iter().fold(x.to_owned(), step));
    }
    match fold.summary {
        Summary::Join(Op::Add)
            if is_test || matches!(fold.steps.last(), Some((Op::Equal | Op::Above, _))) =>
        {
            format!("count({items})")
        }
        Summary::Join(Op::Add) => format!("sum({items})"),
        Summary::Join(op) => format!("{}({items})", symbol(op)),
        Summary::First => format!("{items}[0]"),
        Summary::Last => format!("{items}[-1]"),
        Summary::Length => format!("len({items})"),
        Summary::Leading => format!("count_leading({items})"),
        Summary::Missing => format!("least_positive_not_in({items})"),
        Summary::Columns(modulus) => {
            format!("count(bit columns of {items} whose sum is no multiple of {modulus})")
        }
    }
}
