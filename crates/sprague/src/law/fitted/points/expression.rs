//! A law of points in the rule language.

use super::model::{Body, Model};
use super::term::{Fold, NEXT, Op, PLACE, Part, Source, Summary, Term, Unary};
use crate::law::{constant, number, periodic};
use crate::measure::Measure;
use crate::term::{Names, plus};
use crate::values::UNKNOWN;

pub(super) fn of(model: &Model, names: &mut Names) -> Option<String> {
    let body = match &model.body {
        Body::LostWhen(term) | Body::Value(term) => write(term, names),
        Body::Table { keys, cells } => {
            let table = names.table("TABLE", cells.iter().map(|&cell| number(cell)))?;
            let test = if model.measure == Measure::Grundy { "" } else { " == 0" };
            format!("{table}[{}]{test}", place(keys, names))
        }
    };
    let mut exceptions = model.exceptions.clone();
    // The language has no least, greatest, first or last of no items.
    let has_ends = ["min(", "max(", "["].iter().any(|word| body.contains(word));
    if model.is_tuple && exceptions.is_empty() && has_ends {
        exceptions.push((Vec::new(), model.body.cell(&[])));
    }
    let exception = |(state, cell): &(Vec<i64>, u64)| {
        format!(
            "{} if {} else ",
            constant(*cell, model.measure),
            is_state(model.items(state), names)
        )
    };
    Some(
        exceptions
            .iter()
            .filter(|(_, cell)| *cell != UNKNOWN)
            .map(exception)
            .chain([body])
            .collect(),
    )
}

pub(super) fn domain(model: &Model, names: &mut Names) -> Option<String> {
    let mut tests = Vec::from_iter(model.domain.iter().map(|domain| match &domain.condition {
        Term::Binary(_, least, _)
            if let Term::Fold(Fold { source, .. }) = &**least
                && *source != Source::Items =>
        {
            in_order(*source, names)
        }
        condition => format!("({})", write(condition, names)),
    }));
    for term in model.body.terms() {
        term.walk(&mut |term| match term {
            Term::Binary(Op::Div | Op::Mod, _, by) if !matches!(**by, Term::Int(_)) => {
                tests.push(format!("{} > 0", operand(by, names)));
            }
            Term::Unary(Unary::TrailingZeros, x) if !matches!(**x, Term::Binary(Op::Add, ..)) => {
                tests.push(format!("{} > 0", operand(x, names)));
            }
            _ => {}
        });
    }
    if let Body::Table { keys, cells } = &model.body {
        let open = keys.iter().filter(|(key, _)| matches!(key, Term::Field(_)));
        tests.extend(open.map(|(key, size)| format!("0 <= {} < {size}", write(key, names))));
        if cells.contains(&UNKNOWN) {
            let known = names.table("KNOWN", cells.iter().map(|&cell| (cell != UNKNOWN).into()))?;
            tests.push(format!("{known}[{}]", place(keys, names)));
        }
    }
    let empty =
        if model.is_tuple { format!("{} or ", is_state(&[], names)) } else { String::new() };
    (!tests.is_empty()).then(|| empty + &tests.join(" and "))
}

fn is_state(state: &[i64], names: &Names) -> String {
    let tests = names.fields.iter().zip(state).map(|(name, field)| format!("{name} == {field}"));
    match state {
        [] => format!("len({}) == 0", names.heap()),
        _ => Vec::from_iter(tests).join(" and "),
    }
}

/// The order of items in which no gap is negative.
fn in_order(source: Source, names: &Names) -> String {
    let (h, i) = (names.heap(), names.variable("i"));
    let Some((wall, width)) = source.wall_and_width() else {
        return format!("all({h}[{i}] <= {h}[{i} - 1] for {i} in 1..len({h}) - 1)");
    };
    let sign = if width > 0 { ">" } else { ">=" };
    format!("all({h}[{i}] {sign} ({h}[{i} - 1] if {i} else {wall}) for {i} in 0..len({h}) - 1)")
}

fn place(keys: &[(Term, usize)], names: &Names) -> String {
    let mut stride: usize = keys.iter().map(|(_, size)| size).product();
    let parts = keys.iter().map(|(key, size)| {
        stride /= size;
        let key = match key {
            Term::Field(_) => format!("min({}, {})", write(key, names), size - 1),
            _ if keys.len() == 1 => write(key, names),
            _ => operand(key, names),
        };
        if stride == 1 { key } else { format!("{key} * {stride}") }
    });
    Vec::from_iter(parts).join(" + ")
}

/// How tightly the text of a term holds together. Bit operators are always bracketed, for the reader.
fn precedence(term: &Term) -> u8 {
    match term {
        Term::Binary(op, ..) => grip_of(*op),
        Term::Unary(Unary::Golden, _) => grip_of(Op::Add),
        Term::Unary(Unary::Triangle, _) => grip_of(Op::Div),
        Term::Unary(Unary::LowBit, _) => grip_of(Op::BitAnd),
        Term::Wrap { preperiod: 0, .. } => grip_of(Op::Mod),
        _ => u8::MAX,
    }
}

fn grip_of(op: Op) -> u8 {
    match op {
        Op::Or => 0,
        Op::And => 1,
        Op::Equal | Op::Unequal | Op::AtMost | Op::Above | Op::Iff => 2,
        Op::Xor | Op::BitAnd | Op::BitOr => 3,
        Op::Add | Op::Sub => 4,
        Op::Mul | Op::Div | Op::Mod => 5,
        Op::Min | Op::Max | Op::Gcd | Op::Distance | Op::NimProduct => u8::MAX,
    }
}

fn operand(term: &Term, names: &Names) -> String {
    bracketed(term, precedence(term) < u8::MAX, names)
}

fn bracketed(term: &Term, is_needed: bool, names: &Names) -> String {
    if is_needed { format!("({})", write(term, names)) } else { write(term, names) }
}

pub(super) fn write(term: &Term, names: &Names) -> String {
    match term {
        Term::Int(number) => number.to_string(),
        Term::Field(index) => names.fields[*index].clone(),
        Term::Tail(place, _) => names.tail[*place].clone(),
        Term::Unary(Unary::LowBit, x) => format!("{0} & -{0}", operand(x, names)),
        Term::Unary(Unary::BitLength, x) => format!("bit_length({})", write(x, names)),
        Term::Unary(Unary::Popcount, x) => format!("popcount({})", write(x, names)),
        Term::Unary(Unary::TrailingZeros, x) => format!("trailing_zeros({})", write(x, names)),
        Term::Unary(Unary::Root, x) => format!("isqrt({})", write(x, names)),
        Term::Unary(Unary::TriangularRoot, x) => format!("triangular_root({})", write(x, names)),
        Term::Unary(Unary::Triangle, x) => format!("{0} * ({0} + 1) / 2", operand(x, names)),
        Term::If(parts) => {
            let [test, yes, no] = parts.each_ref().map(|part| write(part, names));
            format!("({yes} if {test} else {no})")
        }
        Term::Unary(Unary::Golden, x) => {
            format!("{} + over_phi({})", operand(x, names), write(x, names))
        }
        Term::Wrap { term, preperiod, period } => {
            periodic::place(&operand(term, names), *preperiod as u64, *period as u64)
        }
        Term::Binary(op @ (Op::Min | Op::Max | Op::Gcd | Op::NimProduct), a, b) => {
            format!("{}({}, {})", sign(*op), write(a, names), write(b, names))
        }
        Term::Binary(Op::Distance, a, b) => {
            format!("abs({})", write(&a.with(Op::Sub, &**b), names))
        }
        Term::Binary(op, a, b) => {
            let [own, bits] = [*op, Op::Xor].map(grip_of);
            let is_chain =
                matches!(**a, Term::Binary(inner, ..) if inner == *op && own != grip_of(Op::Equal));
            let is_loose = |side: &Term| {
                precedence(side) <= own
                    || (precedence(side) < u8::MAX && [own, precedence(side)].contains(&bits))
            };
            let (a, b) =
                (bracketed(a, is_loose(a) && !is_chain, names), bracketed(b, is_loose(b), names));
            format!("{a} {} {b}", sign(*op))
        }
        Term::Fold(fold) => write_fold(fold, names),
    }
}

fn write_fold(fold: &Fold, names: &Names) -> String {
    let (h, [x, i]) = (names.heap(), ["x", "i"].map(|wish| names.variable(wish)));
    let source = match fold.source {
        Source::Items => h.clone(),
        Source::Sorted => format!("sorted({h})"),
        Source::SortedGaps => format!("gaps(sorted({h}))"),
        // These may be negative, which `gaps` never is.
        Source::Spaces(first) => {
            let space = format!("{x}[{i}] - ({x}[{i} - 1] + 1 if {i} else {first})");
            format!("[{space} for {x} in [sorted({h})] for {i} in 0..len({h}) - 1]")
        }
        Source::Drops => format!("gaps({h}[::-1])[::-1]"),
        Source::Reversed => format!("{h}[::-1]"),
        Source::Falling => format!("sorted({h})[::-1]"),
        Source::Distinct => format!("distinct({h})"),
        Source::Counts => format!("[{i} for ({x}, {i}) in runs(sorted({h}))]"),
        Source::Runs => format!("[{i} for ({x}, {i}) in runs({h})]"),
        Source::Gaps { width: 0, .. } => format!("gaps({h})"),
        Source::Gaps { wall, .. } => {
            let free = plus(&format!("{h}[{i}] - {i}"), -wall - 1);
            format!("gaps([{free} for {i} in 0..len({h}) - 1])")
        }
    };
    if let Some(item) = &fold.item {
        return write_over_items(fold.summary, &source, item, names);
    }
    let items = match fold.part {
        Part::All => source,
        Part::Alternate(first) => format!("{source}[{first}::2]"),
        Part::AlternateBack(spared) => format!("{source}[-{}::-2]", spared + 1),
        Part::ButFirst => format!("{source}[1:]"),
        Part::ButLast => format!("{source}[:-1]"),
    };
    let stepped = |item: String| {
        let step =
            |item, (op, by): &(Op, Term)| format!("{item} {} {}", sign(*op), operand(by, names));
        fold.steps.iter().fold(item, step)
    };
    let each = match fold.steps.is_empty() {
        true => items.clone(),
        false => format!("{} for {x} in {items}", stepped(x.clone())),
    };
    match (fold.summary, &fold.steps[..]) {
        (Summary::Join(Op::Add), [(Op::Equal, item)]) => {
            format!("count({items}, {})", write(item, names))
        }
        // The only such bound is the least item, which is not to be found again for each.
        (Summary::Join(Op::Add), [(Op::Above, least @ Term::Fold(_))]) => {
            format!("(len({items}) - count({items}, {}))", write(least, names))
        }
        (Summary::Join(Op::Add), _) => format!("sum({each})"),
        (Summary::Join(op @ (Op::Min | Op::Max)), []) if fold.part != Part::All => {
            format!("{}({items} or [0])", sign(op))
        }
        (Summary::Join(Op::Xor), _) => format!("xor({each})"),
        (Summary::Join(op @ (Op::BitOr | Op::BitAnd)), _) => {
            let test =
                if op == Op::BitOr { "any".to_owned() } else { format!("len({items}) and all") };
            format!("xor(1 << {i} for {i} in 0..62 if {test}({x} >> {i} & 1 for {x} in {items}))")
        }
        (Summary::Join(op), _) => format!("{}({each})", sign(op)),
        (Summary::First, _) => format!("{items}[0]"),
        (Summary::Last, _) => format!("{items}[-1]"),
        (Summary::Length, _) => format!("len({items})"),
        (Summary::Missing, _) => format!("mex({items} + [0])"),
        // The least or the greatest item is found once.
        (Summary::Leading, [(Op::Unequal, item @ Term::Fold(_))]) => {
            let places = format!("for {i} in 0..len({h}) - 1 if {h}[{i}] == {x}");
            format!("min({i} for {x} in [{}] {places})", write(item, names))
        }
        (Summary::Leading, _) => {
            let item = if fold.part == Part::ButFirst {
                format!("{h}[{i} + 1]")
            } else {
                format!("{h}[{i}]")
            };
            let places = format!("{i} for {i} in 0..len({items}) - 1 if not {}", stepped(item));
            format!("min([{places}] + [len({items})])")
        }
        (Summary::Columns(modulus), _) => {
            format!("sum(sum({x} >> {i} & 1 for {x} in {items}) % {modulus} > 0 for {i} in 0..62)")
        }
    }
}

fn write_over_items(summary: Summary, source: &str, item: &Term, names: &Names) -> String {
    let (h, [x, i, s]) = (names.heap(), ["y", "j", "s"].map(|wish| names.variable(wish)));
    let has_places = item.uses(PLACE) || item.uses(NEXT) || summary == Summary::Leading;
    // A source that takes work is made only once.
    let (s, naming) = if source == h {
        (h.clone(), String::new())
    } else {
        (s.clone(), format!("for {s} in [{source}] "))
    };
    let own = if has_places { format!("{s}[{i}]") } else { x.clone() };
    let fields = vec![own, i.clone(), format!("len({h})"), format!("{s}[{i} + 1]")];
    let (text, spared) = (operand(item, &Names::of_fields(fields)), i64::from(item.uses(NEXT)));
    let places = format!("{naming}for {i} in 0..len({s}) - {}", 1 + spared);
    let each = if has_places { places.clone() } else { format!("for {x} in {source}") };
    match summary {
        Summary::Leading => format!(
            "min([{i} {places} if not {text}] + [{}])",
            plus(&format!("len({source})"), -spared)
        ),
        Summary::Join(Op::Xor) => format!("xor({text} {each})"),
        Summary::Join(op @ (Op::Min | Op::Max)) => format!("{}({text} {each})", sign(op)),
        _ => format!("sum({text} {each})"),
    }
}

fn sign(op: Op) -> &'static str {
    match op {
        Op::Add => "+",
        Op::Sub | Op::Distance => "-",
        Op::Mul => "*",
        Op::Div => "/",
        Op::Mod => "%",
        Op::Min => "min",
        Op::Max => "max",
        Op::Gcd => "gcd",
        Op::NimProduct => "nim_product",
        Op::Xor => "^",
        Op::BitAnd => "&",
        Op::BitOr => "|",
        Op::Equal | Op::Iff => "==",
        Op::Unequal => "!=",
        Op::AtMost => "<=",
        Op::Above => ">",
        Op::And => "and",
        Op::Or => "or",
    }
}
