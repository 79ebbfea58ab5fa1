//! Tables that are filled forwards: each lost state marks all that can move to it.
//!
//! That takes a move which lowers each field by an amount that does not depend on the state. Its
//! loops are widened until they do not either, and what they then let through is tested at the state
//! that would be marked.

use super::evaluation::{Evaluation, value_name};
use super::guarded::{call, int, is_total, number};
use super::moves::Loop;
use super::options::test_of_moves;
use super::store::place;
use super::table::{Table, computed};
use super::values::Values;
use super::writer::{Routine, SketchWriter, open, put};
use crate::error::Result;
use crate::measure::Measure;
use crate::rule::{Expr, Function, Intervals, Op, Pattern, Slot, Terms};
use crate::syntax::{Binary, Comparison};

/// A move, seen from the state that it leaves. The fields are those of that state.
#[derive(Clone)]
pub(super) struct Reversed {
    /// They use no field.
    clauses: Vec<Expr>,
    /// The fields of the state that moves, and whether each only rises in the innermost loop.
    source: Vec<(Expr, bool)>,
    /// What must hold besides, once that state is within the table.
    tests: Vec<Expr>,
}

impl Reversed {
    /// `known` bounds the fields by the table.
    pub fn of(each: &Loop, known: &Intervals) -> Option<Self> {
        let each = &by_amount(each).unwrap_or_else(|| each.clone());
        let new = each.lone_heap()?;
        let has_field = |expr: &Expr| (0..new.len()).any(|slot| expr.uses(slot));
        let (mut inside, mut clauses, mut tests) = (known.clone(), Vec::new(), Vec::new());
        for clause in &each.clauses {
            let clause = match &clause.op {
                _ if !has_field(clause) => clause.clone(),
                Op::For(Pattern::Slot(slot)) => {
                    let mut widening = Widening {
                        slot: *slot,
                        known: &inside,
                        has_field: &has_field,
                        tests: &mut tests,
                    };
                    widening.items(&clause.args[0])?.bound_to(*slot)
                }
                Op::For(_) => return None,
                _ => {
                    tests.push(clause.clone());
                    continue;
                }
            };
            is_total(&clause, &inside).then_some(())?;
            inside.learn(&clause);
            clauses.push(clause);
        }
        let rising = clauses.iter().rfind(|clause| clause.is_loop()).and_then(rising_variable);
        let mut source = Vec::new();
        for (slot, field) in new.iter().enumerate() {
            let amount = Terms::of(&number(slot)).with(field, -1);
            let old = Terms::of(&number(slot)).plus(1, &amount)?.to_expr()?;
            (!has_field(&amount.to_expr()?) && is_total(&old, &inside)).then_some(())?;
            tests.iter_mut().for_each(|test| *test = test.replacing(slot, &old));
            source.push((old, rising.is_some_and(|slot| never_falls(&amount, slot, &inside))));
        }
        tests.retain(|test| !is_sure(test, &inside));
        Some(Self { clauses, source, tests })
    }

    /// Whether the amounts are the same for every heap.
    pub fn is_subtraction(&self) -> bool {
        self.source.len() == 1 && !self.tests.iter().any(|test| test.uses(0))
    }

    /// Opens the loops over the states that can move to the one at hand, and gives their fields.
    fn open(&self, w: &mut SketchWriter, ends: &[String]) -> Result<Vec<String>> {
        w.clauses(&self.clauses)?;
        let (mut fields, mut tests) = (Vec::new(), Vec::new());
        for (slot, ((field, rises), end)) in self.source.iter().zip(ends).enumerate() {
            if field.is_var(slot) {
                fields.push(w.variable(field)?);
                continue;
            }
            let name = w.local(&format!("from_{}", w.wish(slot)), false);
            put!(w, "{name} = {}", w.number(field)?);
            match rises {
                true => put!(w, "if {name} >= {end}:\n    break"),
                false => tests.push(format!("{name} < {end}")),
            }
            tests.extend((!w.is_natural(field)).then(|| format!("{name} >= 0")));
            fields.push(name);
        }
        tests.iter().for_each(|test| open!(w, "if {test}"));
        for test in &self.tests {
            open!(w, "if {}", w.condition(test)?);
        }
        Ok(fields)
    }
}

/// A move whose innermost loop runs over what is left of a field, as one over what is taken from it.
fn by_amount(each: &Loop) -> Option<Loop> {
    let ((at, slot, first, last), new) = (each.last_range()?, each.lone_heap()?);
    let field = new.iter().position(|field| field.is_var(slot))?;
    let other = |it: &Expr| Terms::of(&number(field)).with(it, -1).to_expr();
    let (mut turned, left) = (each.clone(), other(&number(slot))?);
    turned.clauses[at] = other(last)?.with(Op::Range, other(first)?).bound_to(slot);
    let inside =
        turned.clauses[at + 1..].iter_mut().chain(turned.heaps.iter_mut().flatten().flatten());
    inside.for_each(|part| *part = part.replacing(slot, &left));
    Some(turned)
}

struct Widening<'w> {
    slot: Slot,
    known: &'w Intervals,
    has_field: &'w dyn Fn(&Expr) -> bool,
    tests: &'w mut Vec<Expr>,
}

impl Widening<'_> {
    /// A sequence without fields that holds all of `items`.
    fn items(&mut self, items: &Expr) -> Option<Expr> {
        match (&items.op, &items.args[..]) {
            _ if !(self.has_field)(items) => Some(items.clone()),
            (Op::Range, [first, last]) => {
                Some(self.end(first, Function::Max).with(Op::Range, self.end(last, Function::Min)))
            }
            (Op::Amounts, [amounts, heap]) if amounts.depth == Some(1) => {
                let amounts = self.items(amounts)?;
                self.tests.push(number(self.slot).compare(Comparison::AtLeast, int(1)));
                self.end(heap, Function::Min);
                Some(amounts)
            }
            (Op::Call(function), [fixed @ .., last])
                if function.lists_up_to_bound() && !fixed.iter().any(self.has_field) =>
            {
                Some(call(*function, [fixed, &[self.end(last, Function::Min)]].concat()))
            }
            _ => None,
        }
    }

    /// An end of the loop, which `tighter` would narrow.
    fn end(&mut self, end: &Expr, tighter: Function) -> Expr {
        if !(self.has_field)(end) {
            return end.clone();
        }
        if end.op == Op::Call(tighter) && end.args.len() > 1 {
            return call(tighter, end.args.iter().map(|part| self.end(part, tighter)).collect());
        }
        let bounds = self.known.of(end);
        let (comparison, widest) = match tighter {
            Function::Min => (Comparison::AtMost, bounds.high),
            _ => (Comparison::AtLeast, bounds.low),
        };
        self.tests.push(number(self.slot).compare(comparison, end.clone()));
        int(widest as i64)
    }
}

/// The variable of a loop whose items rise.
fn rising_variable(clause: &Expr) -> Option<Slot> {
    let Op::For(Pattern::Slot(slot)) = clause.op else { return None };
    match clause.args[0].op {
        Op::Range => Some(slot),
        Op::Call(function) => function.lists_up_to_bound().then_some(slot),
        _ => None,
    }
}

/// Whether `amount` stays or rises as the variable does.
fn never_falls(amount: &Terms, slot: Slot, known: &Intervals) -> bool {
    fn rises(term: &Expr, slot: Slot, known: &Intervals) -> bool {
        let is_rising_factor = |it: &Expr| known.of(it).low >= 0 && rises(it, slot, known);
        match (&term.op, &term.args[..]) {
            _ if term.is_var(slot) || !term.uses(slot) => true,
            (Op::Binary(Binary::Multiply), factors) => factors.iter().all(is_rising_factor),
            (Op::Binary(Binary::Add), parts) => parts.iter().all(|it| rises(it, slot, known)),
            (Op::Binary(Binary::Divide), [whole, by]) => {
                by.as_int() > Some(0) && rises(whole, slot, known)
            }
            _ => false,
        }
    }
    amount
        .multiples()
        .all(|(term, factor)| !term.uses(slot) || (factor > 0 && rises(term, slot, known)))
}

/// Whether a comparison holds at every state within `known`.
fn is_sure(test: &Expr, known: &Intervals) -> bool {
    let is_at_most = |a: &Expr, b: &Expr| known.of_terms(&Terms::of(b).with(a, -1)).low >= 0;
    match (&test.op, &test.args[..]) {
        (Op::Compare(Comparison::AtMost), [a, b]) | (Op::Compare(Comparison::AtLeast), [b, a])
            if a.is_number() && b.is_number() =>
        {
            let is_greatest = b.op == Op::Call(Function::Max) && b.args.len() > 1;
            is_at_most(a, b) || (is_greatest && b.args.iter().any(|b| is_at_most(a, b)))
        }
        _ => false,
    }
}

/// Defines the function of values, which has `fill` make a table with enough rows.
fn values(w: &mut SketchWriter, table: &Table, fill: &Routine, summary: &str) -> Result<Values> {
    let routine = w.define(value_name(table.measure), "", |w| {
        let fields = w.bind_fields(table.lasts.len());
        put!(w, "place = {}", place(&fields, &table.lasts));
        w.scope(|w| {
            open!(w, "if len(table) <= place");
            put!(w, "# A small input gets a small table.\nheight = {}", table.lasts[0] + 1);
            put!(
                w,
                "while height // 4 > {}:\n    height //= 4\n{}",
                fields[0],
                fill.call(&["height"])
            );
            Ok(())
        })?;
        put!(w, "return table[place]");
        Ok(fields)
    })?;
    let setup = "table.clear()".to_owned();
    Ok(Values { setup, is_bounded: true, ..computed(w, routine, table.measure, summary) })
}

/// Outcomes. The table's own moves are walked at the states that none of `reversed` has marked.
/// Those are the moves `spared`, which unlike the rule's own have no fault anywhere in the table.
pub(super) fn from_lost(
    w: &mut SketchWriter,
    table: &Table,
    reversed: &[Reversed],
    spared: &[Loop],
) -> Result<Values> {
    let lasts = &table.lasts;
    w.include(&table.cell.declare("table"));
    let has_move = w.rule.misere.then(|| test_of_moves(w, "may_be_marked", |_| spared.to_vec()));
    let has_move = has_move.transpose()?;
    let walks = |w: &mut SketchWriter| {
        let fields = w.bind_fields(lasts.len());
        let look_up =
            &|_: &mut SketchWriter, fields: &[String]| format!("table[{}]", place(fields, lasts));
        // The other moves count too, so whether there is none is tested apart.
        let finish = &|value: &str| match (value, &has_move) {
            ("1", _) | (_, None) => format!("return {value}"),
            (_, Some(test)) => {
                format!("return int(not has_options and not {})", test.call(&fields))
            }
        };
        Evaluation::new(Measure::Outcome, &table.moves, look_up, finish).write(w, &fields)?;
        Ok(fields)
    };
    let comment = "The outcome of a state that no lost one has marked.";
    let walk = (has_move.is_some() || !table.moves.is_empty())
        .then(|| w.define("unmarked", comment, walks));
    let walk = walk.transpose()?;
    let comment = "Fills the table for a first field below `height`. Each lost state marks those that can move to it.";
    let fill = w.define("sieve", comment, |w| {
        let width: i64 = lasts[1..].iter().map(|last| last + 1).product();
        let size = if width == 1 { "height".to_owned() } else { format!("height * {width}") };
        put!(w, "table.clear()\nresize(table, {size}, 0)");
        open!(w, "for here in range(0, {size})");
        put!(w, "if table[here] != 0:\n    continue");
        let fields = table.fields_at(w, "here");
        if let Some(walk) = &walk {
            put!(w, "if {} != 0:\n    table[here] = 1\n    continue", walk.call(&fields));
        }
        let mut ends = Vec::from_iter(lasts.iter().map(|last| (last + 1).to_string()));
        ends[0] = "height".into();
        for each in reversed {
            w.scope(|w| {
                each.open(w, &ends).map(|from| put!(w, "table[{}] = 1", place(&from, lasts)))
            })?;
        }
        Ok(vec!["height".into()])
    })?;
    values(w, table, &fill, "a sieve from the lost states")
}

/// Outcomes or Grundy values in normal play, where all moves are subtractions.
pub(super) fn by_bits(
    w: &mut SketchWriter,
    table: &Table,
    reversed: &[Reversed],
) -> Result<Values> {
    w.include(&table.cell.declare("table"));
    w.include(include_str!("parts/bit_sets.py"));
    let fill =
        w.define("sieve", "Fills the table for the heaps below `height`, and a few more.", |w| {
            put!(w, "amounts = [0] * (height // 60 + 2)");
            w.slots.insert(0, "0".into());
            for each in reversed {
                w.scope(|w| {
                    let amount = each.open(w, &["60 * (len(amounts) - 1)".into()])?.remove(0);
                    put!(w, "amounts[{amount} // 60 + 1] |= 1 << ({amount} % 60)");
                    Ok(())
                })?;
            }
            put!(
                w,
                "sieve_values(amounts, {})",
                if table.measure == Measure::Outcome { "0" } else { "LARGEST" }
            );
            Ok(vec!["height".into()])
        })?;
    values(w, table, &fill, "a sieve with the amounts as a set of bits")
}
