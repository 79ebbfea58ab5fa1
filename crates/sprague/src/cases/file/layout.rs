//! What a script's items are for: which loop runs over the cases, and which numbers count others.

use std::ptr;

use crate::rule::{Expr, Op, Pattern, Slot};
use crate::script::{Action, Heaps, Loop, Position, Read, Script, Statement, flattened};
use crate::syntax::{Binary, Cell, Entry};

pub(super) struct Item<'s> {
    pub read: &'s Read,
    /// Whether it says how many there are of something that is read later.
    pub is_count: bool,
    /// The item that says how many entries it has, or how many letters.
    pub counter: Option<usize>,
    /// The item that counts the turns of the loop around it, and whether it is read first in them.
    pub turns: Option<(usize, bool)>,
    /// Whether the game depends on it.
    pub is_constant: bool,
}

/// A loop whose turns are cases, each of which can be made alone.
pub(super) struct Cases<'s> {
    pub each: &'s Loop,
    /// The item that counts them. A loop with `until` has none.
    pub counter: Option<usize>,
    /// The item with which each case starts.
    pub first: usize,
}

/// Items whose numbers are a case's position just as they stand, and which nothing else depends on.
pub(super) struct Lens {
    /// One list, or an item for each number.
    pub items: Vec<usize>,
    pub counter: Option<usize>,
    /// The numbers in a heap.
    pub width: usize,
}

pub(super) struct Layout<'s> {
    pub script: &'s Script,
    pub items: Vec<Item<'s>>,
    pub cases: Option<Cases<'s>>,
    /// A case's position, if it has just one.
    pub position: Option<&'s Position>,
    pub lens: Option<Lens>,
}

impl<'s> Layout<'s> {
    pub fn of(script: &'s Script) -> Self {
        let all = flattened(&script.statements);
        let constants = Vec::from_iter(script.rule_constants().iter().map(|open| open.slot));
        let constants = script.sources_of(constants);
        let mut counts = Vec::new();
        for statement in &all {
            match &statement.action {
                Action::Read(reads) => counts.extend(reads.iter().flat_map(sizes)),
                Action::For(each) if reads_in(&each.body).next().is_some() => {
                    counts.push(&each.clause)
                }
                _ => {}
            }
        }
        let item = |read: &'s Read| Item {
            read,
            is_count: read.item.depth() == 0 && counts.iter().any(|count| count.uses(read.slot)),
            counter: None,
            turns: None,
            is_constant: constants.contains(&read.slot),
        };
        let items = reads_in(&script.statements).map(item).collect();
        let mut layout = Self { script, items, cases: None, position: None, lens: None };
        layout.cases = layout.find_cases();
        layout.link();
        let body = layout.cases.as_ref().map_or(&script.statements, |cases| &cases.each.body);
        layout.position = body.iter().find_map(|statement| match &statement.action {
            Action::Position(position) if script.positions().count() == 1 => Some(&**position),
            _ => None,
        });
        layout.lens = layout.position.and_then(|position| layout.find_lens(position, body));
        layout
    }

    pub fn index_of(&self, read: &Read) -> usize {
        self.items.iter().position(|item| ptr::eq(item.read, read)).unwrap_or(0)
    }

    pub fn is_main(&self, item: usize) -> bool {
        self.lens.as_ref().is_some_and(|it| it.items.contains(&item) || it.counter == Some(item))
    }

    /// The item that gives a variable its value, if nothing else does.
    fn reader_of(&self, slot: Slot) -> Option<usize> {
        let all = flattened(&self.script.statements);
        let times = all.iter().flat_map(|it| it.assigned()).filter(|it| *it == slot).count();
        self.items.iter().position(|item| item.read.slot == slot && times == 1)
    }

    /// The one number that `count` depends on.
    fn counter_of(&self, count: &Expr) -> Option<usize> {
        let [slot] = count.free_slots()[..] else { return None };
        self.items.iter().position(|item| item.read.slot == slot && item.is_count)
    }

    fn link(&mut self) {
        for index in 0..self.items.len() {
            let count = sizes(self.items[index].read).next();
            self.items[index].counter = count.and_then(|count| self.counter_of(count));
        }
        for statement in flattened(&self.script.statements) {
            let Action::For(each) = &statement.action else { continue };
            let is_main = self.cases.as_ref().is_some_and(|cases| ptr::eq(cases.each, each));
            let counter = self.counter_of(&each.clause.args[0]).filter(|_| !is_main);
            for (place, read) in reads_in(&each.body).enumerate() {
                let index = self.index_of(read);
                self.items[index].turns = counter.map(|counter| (counter, place == 0));
            }
        }
    }

    fn find_cases(&self) -> Option<Cases<'s>> {
        let script = self.script;
        let reads = |it: &&Statement| reads_in(std::slice::from_ref(*it)).next().is_some();
        let last = script.statements.iter().rfind(reads)?;
        let Action::For(each) = &last.action else { return None };
        let Action::Read(first) = &each.body.iter().find(reads)?.action else { return None };
        let is_position = |it: &&&Statement| matches!(it.action, Action::Position(_));
        if flattened(&each.body).iter().filter(is_position).count() < script.positions().count() {
            return None;
        }
        let (range, first) = (&each.clause.args[0], self.index_of(first.first()?));
        if each.until.is_some() {
            let is_fixed = range.op == Op::Range && range.free_slots().is_empty();
            return is_fixed.then_some(Cases { each, counter: None, first });
        }
        let (Op::Range, [start, end]) = (&range.op, &range.args[..]) else { return None };
        let count = match (start.as_int()?, &end.op, &end.args[..]) {
            (1, _, _) => end,
            (0, Op::Binary(Binary::Subtract), [count, one]) if one.as_int() == Some(1) => count,
            _ => return None,
        };
        let Op::Var(slot) = count.op else { return None };
        let counter =
            self.reader_of(slot).filter(|_| self.only_prints(&[slot], &[&each.clause]))?;
        let is_fixed =
            self.items[counter].read.item.expressions().all(|it| it.free_slots().is_empty());
        (is_fixed && counter < first).then_some(Cases { each, counter: Some(counter), first })
    }

    /// Whether no rule, item or loop depends on `slots`, but for the expressions `allowed`.
    fn only_prints(&self, slots: &[Slot], allowed: &[&Expr]) -> bool {
        let shaping = flattened(&self.script.statements)
            .into_iter()
            .filter(|statement| matches!(statement.action, Action::Read(_) | Action::For(_)));
        let exprs = shaping.flat_map(Statement::expressions);
        let exprs = exprs.filter(|expr| !allowed.iter().any(|it| ptr::eq(*it, *expr)));
        let constants = self.script.rule_constants().into_iter().map(|open| open.slot);
        let needed = exprs.flat_map(Expr::free_slots).chain(constants).collect();
        !self.script.sources_of(needed).iter().any(|slot| slots.contains(slot))
    }

    fn find_lens(&self, position: &Position, body: &[Statement]) -> Option<Lens> {
        let given = self.script.rule.given();
        let own = Vec::from_iter(body.iter().flat_map(|statement| match &statement.action {
            Action::Read(reads) => &reads[..],
            _ => &[],
        }));
        let item_of = |expr: &Expr| {
            let Op::Var(slot) = expr.op else { return None };
            let index = self.reader_of(slot)?;
            let (read, cells) = (self.items[index].read, self.items[index].read.item.entry.cells());
            let is_plain = !cells.is_empty()
                && cells.iter().all(|cell| matches!(cell, Cell::Number(..)))
                && self.script.known.slots[slot].low >= 0;
            (is_plain && own.iter().any(|it| ptr::eq(*it, read))).then_some((index, &read.item))
        };
        let list = match (&position.heaps[..], given) {
            ([Heaps::Equal { state, times: None }], None) => Some(state),
            ([Heaps::Under(clauses, inner)], Some(_)) => match (&clauses[..], &inner[..]) {
                ([clause], [Heaps::Equal { state, times: None }]) => match clause.op {
                    Op::For(Pattern::Slot(slot)) if state.is_var(slot) => Some(&clause.args[0]),
                    _ => return None,
                },
                _ => return None,
            },
            _ => None,
        };
        let (width, mut allowed) = (given.unwrap_or(1), Vec::new());
        let lens = if let Some(list) = list {
            let (index, item) = item_of(list)?;
            let count = item.count.as_ref()?;
            if matches!(item.entry, Entry::Row(..)) || item.entry.cells().len() != width {
                return None;
            }
            allowed.push(count);
            let counter = if count.as_int().is_some() { None } else { Some(item_of(count)?.0) };
            Lens { items: vec![index], counter, width }
        } else {
            let mut fields = Vec::new();
            for heaps in &position.heaps {
                let Heaps::Equal { state, times: None } = heaps else { return None };
                let parts = if given? == 1 { vec![state.clone()] } else { state.items()?.1 };
                if parts.len() != width {
                    return None;
                }
                for part in &parts {
                    fields.push(item_of(part).filter(|(_, item)| item.depth() == 0)?);
                }
            }
            let is_odd = |at: usize| {
                fields[..at].iter().any(|earlier| earlier.0 == fields[at].0)
                    || !fields[at].1.expressions().eq(fields[at % width].1.expressions())
            };
            if fields.is_empty() || (0..fields.len()).any(is_odd) {
                return None;
            }
            Lens { items: fields.iter().map(|field| field.0).collect(), counter: None, width }
        };
        let main = lens.items.iter().chain(&lens.counter);
        let slots = Vec::from_iter(main.map(|&index| self.items[index].read.slot));
        self.only_prints(&slots, &allowed).then_some(lens)
    }
}

fn reads_in(statements: &[Statement]) -> impl Iterator<Item = &Read> {
    flattened(statements).into_iter().flat_map(|statement| match &statement.action {
        Action::Read(reads) => &reads[..],
        _ => &[],
    })
}

/// The number of an item's entries, and of the numbers in each, where that is no range.
fn sizes(read: &Read) -> impl Iterator<Item = &Expr> {
    let width = match &read.item.entry {
        Entry::Row(width, _) => Some(width),
        Entry::Word { shortest, longest, .. } => Some(longest).filter(|_| shortest == longest),
        _ => None,
    };
    read.item.count.iter().chain(width)
}
