//! Terms and laws as a person would write them.

use super::model::{Body, Model};
use super::term::{Fold, NEXT, Op, PLACE, Part, Source, Summary, Term, Unary};
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::values::{GOAL, HOT, UNKNOWN};

pub(super) fn formula(model: &Model) -> Message {
    let (names, is_grundy) = (&model.names[..], model.measure == Measure::Grundy);
    let name = if is_grundy { "g".into() } else { formula::won() };
    let head = name + format!("({})", names.join(", "));
    let mut text = match &model.body {
        Body::LostWhen(term) => formula::lost_when(show(term, names)),
        Body::Value(term) => head + " = " + show(term, names),
        Body::Table { keys, cells } => {
            let places = Message::joined(keys.iter().map(|(key, _)| show(key, names)), "][");
            formula::table(head, places, nested(keys, cells))
        }
    };
    if let Some(domain) = &model.domain {
        text = formula::on_domain(text, &domain.words);
    }
    let exceptions = model.exceptions.iter().filter(|(state, cell)| {
        *cell != UNKNOWN && (model.tail == 0 || *cell != model.body.cell(state))
    });
    let exceptions = Vec::from_iter(exceptions.map(|(state, cell)| {
        let state = state.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
        let state = match model.tail {
            0 => state,
            _ => format!("(), {}", names[1..].join(", ")),
        };
        let shown = format!("({state})");
        match *cell {
            GOAL => formula::is_goal(shown),
            HOT => formula::is_hot(shown),
            _ if is_grundy => formula::value_of(state, cell),
            _ => formula::has_outcome(shown, formula::outcome(*cell == 0)),
        }
    }));
    if !exceptions.is_empty() {
        text = formula::except_that(text, Message::joined(exceptions, formula::and()));
    }
    let mut notes = Vec::new();
    for term in model.body.terms() {
        term.walk(&mut |term| notes.extend(note(term, names).filter(|new| !notes.contains(new))));
    }
    notes.iter().fold(text, |text, note| text + "; " + note)
}

/// What a word of the formula means, where that is not plain.
fn note(term: &Term, names: &[String]) -> Option<Message> {
    let h = &names[0];
    Some(match term {
        Term::Wrap { preperiod: 1.., period: 2.., .. } => formula::about_wrap(),
        Term::Fold(Fold { source: Source::Drops, .. }) => formula::about_drops(h),
        Term::Fold(Fold { source: Source::Counts, .. }) => formula::about_counts(h),
        Term::Fold(Fold { source: Source::Spaces(_), .. }) => formula::about_spaces(h),
        Term::Fold(fold) => {
            let (wall, width) = fold.source.wall_and_width()?;
            let less = if width > 0 { " − 1" } else { "" };
            let wall = if wall < 0 { "−1" } else { "0" };
            formula::about_gaps(h, less, wall)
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

fn symbol(op: Op) -> Message {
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
        Op::And => return formula::conjunction(),
        Op::Or => return formula::disjunction(),
        Op::Iff => "⇔",
    }
    .into()
}

pub(super) fn show(term: &Term, names: &[String]) -> Message {
    match term {
        Term::Int(number) => number.to_string().replace('-', "−").into(),
        Term::Field(index) => names[*index].as_str().into(),
        Term::Tail(place, _) => names[1 + place].as_str().into(),
        Term::Unary(Unary::Golden, term) => {
            Message::from("⌊φ·") + operand(term, Op::Mul, names) + "⌋"
        }
        Term::Unary(Unary::LowBit, term) => call("lowbit", show(term, names)),
        Term::Unary(Unary::BitLength, term) => call("bit_length", show(term, names)),
        Term::Unary(Unary::Popcount, term) => call("popcount", show(term, names)),
        Term::Unary(Unary::TrailingZeros, term) => call("trailing_zeros", show(term, names)),
        Term::Unary(Unary::Root, term) => call("isqrt", show(term, names)),
        Term::Unary(Unary::TriangularRoot, term) => call("triangular_root", show(term, names)),
        Term::Unary(Unary::Triangle, term) => {
            operand(term, Op::Mul, names).map(|x| format!("({x}·({x} + 1)/2)"))
        }
        Term::If(parts) => {
            let [test, yes, no] = &**parts;
            formula::case(operand(yes, Op::Equal, names), show(test, names))
                + formula::otherwise()
                + show(no, names)
        }
        Term::Binary(op, a, b) => match (op, &**a, &**b) {
            (Op::Equal | Op::Unequal, Term::Binary(Op::Mod, x, two), Term::Int(rest @ 0..=1))
                if **two == Term::Int(2) =>
            {
                let is_even = (*op == Op::Equal) == (*rest == 0);
                let x = operand(x, *op, names);
                if is_even { formula::is_even(x) } else { formula::is_odd(x) }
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
                formula::all_even(&names[0])
            }
            _ => joined(operand(a, *op, names), *op, operand(b, *op, names)),
        },
        Term::Wrap { term, preperiod: 0, period } => show(&term.with(Op::Mod, *period), names),
        Term::Wrap { term, preperiod, period: 1 } => show(&term.with(Op::Min, *preperiod), names),
        Term::Wrap { term, preperiod, period } => {
            call("wrap", show(term, names) + format!(", {preperiod}, {period}"))
        }
        Term::Fold(fold) => show_fold(fold, names),
    }
}

fn call(name: impl Into<Message>, arguments: Message) -> Message {
    name.into() + "(" + arguments + ")"
}

fn joined(a: Message, op: Op, b: Message) -> Message {
    match op {
        Op::Min | Op::Max | Op::Gcd | Op::NimProduct => call(symbol(op), a + ", " + b),
        Op::Distance => Message::from("|") + a + " − " + b + "|",
        Op::Div => Message::from("⌊") + a + "/" + b + "⌋",
        Op::Mul => a + "·" + b,
        _ => a + " " + symbol(op) + " " + b,
    }
}

/// A term as an operand of `outer`, in brackets where it could be misread.
fn operand(term: &Term, outer: Op, names: &[String]) -> Message {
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
    if is_bare { show(term, names) } else { call("", show(term, names)) }
}

fn show_fold(fold: &Fold, names: &[String]) -> Message {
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
    let mut items = Message::from(match fold.part {
        Part::All => source,
        Part::Alternate(first) => format!("{source}[{first}::2]"),
        Part::AlternateBack(spared) => format!("{source}[-{}::-2]", spared + 1),
        Part::ButFirst => format!("{source}[1:]"),
        Part::ButLast => format!("{source}[:-1]"),
    });
    if let Some(item) = &fold.item {
        let each = if item.uses(PLACE) { formula::at_place(x) } else { x.into() };
        let each = if item.uses(NEXT) { formula::before_next(each) } else { each };
        let names = [x, "i", &format!("len({h})"), "z"].map(str::to_owned);
        items = formula::for_each(show(item, &names), each, items);
    }
    let is_test = fold.item.as_deref().is_some_and(Term::is_condition);
    if !fold.steps.is_empty() {
        let step = |item, (op, by): &(Op, Term)| joined(item, *op, operand(by, *op, names));
        items = formula::for_each(fold.steps.iter().fold(x.into(), step), x, items);
    }
    match fold.summary {
        Summary::Join(Op::Add)
            if is_test || matches!(fold.steps.last(), Some((Op::Equal | Op::Above, _))) =>
        {
            call("count", items)
        }
        Summary::Join(Op::Add) => call("sum", items),
        Summary::Join(Op::BitOr) => call("bitwise_or", items),
        Summary::Join(Op::BitAnd) => call("bitwise_and", items),
        Summary::Join(op) => call(symbol(op), items),
        Summary::First => items + "[0]",
        Summary::Last => items + "[-1]",
        Summary::Length => call("len", items),
        Summary::Leading => call("count_leading", items),
        Summary::Missing => call("least_positive_not_in", items),
        Summary::Columns(modulus) => formula::bit_columns(items, modulus),
    }
}
