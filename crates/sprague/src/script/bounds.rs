//! Sure bounds on a script's variables and on the heaps of its positions.

use super::{Action, Heaps, Read, Results, Script, Statement, flattened};
use crate::law::Extent;
use crate::rule::{Expr, Interval, Intervals, Op, Row, Slot, Terms};
use crate::syntax::{Cell, Entry, Promise};

const LARGEST: i128 = i64::MAX as i128;

/// The heaps that positions may start from.
#[derive(Clone, Debug)]
pub(crate) struct Starts {
    /// One for each given field; for `state h...`, one for all items. Flags may leave them out.
    pub sizes: Vec<Interval>,
    /// The heaps in a position, or for `state h...` the items of a heap. Flags may leave them out.
    pub counts: Option<Interval>,
    /// The most heaps in a position, and the most of them that come from one range.
    pub most_heaps: i128,
    pub longest_range: i128,
    /// Whether a heap may be repeated too often to write the copies out.
    pub has_long_repeat: bool,
    /// The most positions in an input.
    pub most_positions: i128,
    /// Whether a position may give memory fields their values.
    pub gives_memory: bool,
    /// The order that the items of every tuple are promised to have.
    pub order: Option<Promise>,
}

impl Starts {
    /// The largest field, if sizes are bounded.
    pub fn reach(&self) -> Option<i64> {
        self.sizes.iter().map(|size| size.high as i64).max()
    }

    pub fn extent(&self) -> Extent {
        let items = self.counts.and_then(|items| items.high.try_into().ok());
        Extent { reach: self.reach().unwrap_or(i64::MAX), items: items.unwrap_or(usize::MAX) }
    }

    /// A tuple with the promised order and least item, if there is such an order.
    pub fn typical(&self) -> Option<[i64; 3]> {
        let least = i64::from(self.sizes.first()?.low > 0);
        let items = match self.order? {
            Promise::Increasing => [0, 1, 3],
            Promise::Nondecreasing => [0, 0, 1],
            Promise::Decreasing => [3, 1, 0],
            Promise::Nonincreasing => [1, 0, 0],
            _ => return None,
        };
        Some(items.map(|item| item + least))
    }

    pub fn has_one_heap(&self) -> bool {
        self.most_heaps <= 1
    }
}

impl Script {
    pub fn starts(&self) -> Starts {
        if let Some(flags) = &self.flags {
            return flags.starts.clone();
        }
        let mut survey = Survey {
            script: self,
            sizes: None,
            items: None,
            longest_range: 0,
            most_copies: 0,
            gives_memory: false,
        };
        let counts = self.positions().map(|position| survey.add(&position.heaps, &self.known));
        let most_heaps = counts.max().unwrap_or(0);
        let Survey { sizes, items, longest_range, most_copies, gives_memory, .. } = survey;
        let sizes =
            sizes.unwrap_or_else(|| vec![Interval::new(0, 0); self.rule.given().unwrap_or(1)]);
        Starts {
            sizes: sizes
                .iter()
                .map(|size| Interval::new(size.low.max(0), size.high.max(0)))
                .collect(),
            counts: items.or(Some(Interval::new(0, most_heaps))),
            most_heaps,
            longest_range,
            has_long_repeat: most_copies > 1_000_000,
            most_positions: self
                .most_turns(&self.statements, &|it| matches!(it, Action::Position(_))),
            gives_memory,
            order: self.order().filter(|_| self.rule.given().is_none()),
        }
    }

    fn order(&self) -> Option<Promise> {
        let all = flattened(&self.statements);
        let of_heaps = |heaps: &Heaps| {
            let Heaps::Equal { state: Expr { op: Op::Var(slot), .. }, .. } = heaps else {
                return None;
            };
            let [only] = &Vec::from_iter(all.iter().filter(|it| it.assigned().contains(slot)))[..]
            else {
                return None;
            };
            let Action::Read(reads) = &only.action else { return None };
            let item = &reads.iter().rfind(|read| read.slot == *slot)?.item;
            let orders = [
                Promise::Increasing,
                Promise::Decreasing,
                Promise::Nondecreasing,
                Promise::Nonincreasing,
            ];
            orders
                .into_iter()
                .find(|it| item.promises.contains(it) && matches!(item.entry, Entry::Cell(_)))
        };
        let mut orders = self.positions().flat_map(|position| &position.heaps).map(of_heaps);
        orders.next()?.filter(|first| orders.all(|other| other == Some(*first)))
    }

    /// How often an input can reach the statements that are `wanted`.
    pub fn most_turns(&self, statements: &[Statement], wanted: &dyn Fn(&Action) -> bool) -> i128 {
        let turns = statements.iter().map(|statement| match &statement.action {
            Action::For(each) => {
                self.known.length(&each.clause.args[0]) * self.most_turns(&each.body, wanted)
            }
            other => wanted(other).into(),
        });
        turns.fold(0, |sum, turns| (sum + turns).min(LARGEST))
    }
}

struct Survey<'a> {
    script: &'a Script,
    sizes: Option<Vec<Interval>>,
    items: Option<Interval>,
    longest_range: i128,
    most_copies: i128,
    gives_memory: bool,
}

impl Survey<'_> {
    /// Gives the most heaps.
    fn add(&mut self, all: &[Heaps], known: &Intervals) -> i128 {
        let counts = all.iter().map(|heaps| match heaps {
            Heaps::Equal { state, times } => {
                let most = times.as_ref().map_or(1, |times| known.of(times).high.max(0));
                self.most_copies = self.most_copies.max(most);
                if self.add_state(state, known) { most } else { LARGEST }
            }
            Heaps::Range(first, last) => {
                let range = first.clone().with(Op::Range, last.clone());
                self.add_sizes(vec![known.of(&range)]);
                self.longest_range = self.longest_range.max(known.length(&range));
                known.length(&range)
            }
            Heaps::Under(clauses, inner) => {
                let (known, turns) = known.under(clauses);
                self.add(inner, &known) * turns
            }
        });
        counts.fold(0, |sum, more| (sum + more).min(LARGEST))
    }

    /// False if it may be several states.
    fn add_state(&mut self, state: &Expr, known: &Intervals) -> bool {
        let rule = &self.script.rule;
        let with_memory = state.items().filter(|_| rule.given().is_none() && state.depth.is_none());
        self.gives_memory |= with_memory.is_some();
        let state = with_memory.as_ref().map_or(state, |(_, parts)| &parts[0]);
        let (row, whole) = (known.as_row(state), known.of(state));
        match rule.given() {
            Some(given @ 2..) => {
                self.gives_memory |= rule.has_memory() && row.length > given as i128;
                self.add_sizes(
                    (0..given).map(|at| *row.columns.get(at).unwrap_or(&whole)).collect(),
                );
            }
            Some(_) => self.add_sizes(vec![whole]),
            None => {
                self.add_sizes(vec![whole]);
                let items = Interval::new(self.fewest_items(state).min(row.length), row.length);
                self.items = Some(self.items.map_or(items, |old| old.hull(items)));
            }
        }
        state.depth.is_some()
    }

    fn add_sizes(&mut self, new: Vec<Interval>) {
        let old = self.sizes.get_or_insert(new.clone());
        old.iter_mut().zip(new).for_each(|(old, new)| *old = old.hull(new));
    }

    fn fewest_items(&self, state: &Expr) -> i128 {
        let Op::Var(slot) = state.op else {
            return state.items().map_or(0, |(_, items)| items.len() as i128);
        };
        let low = |size: &Expr| self.script.known.of(size).low.max(0);
        let mut all = flattened(&self.script.statements);
        all.retain(|statement| statement.assigned().contains(&slot));
        let fewest = |statement: &&Statement| {
            let Action::Read(reads) = &statement.action else { return 0 };
            let items = reads.iter().filter(|read| read.slot == slot).map(|read| &read.item);
            let fewest = items.map(|item| match (&item.count, &item.entry) {
                (Some(size), _) | (_, Entry::Word { shortest: size, .. }) => low(size),
                (_, entry) => entry.cells().len() as i128,
            });
            fewest.min().unwrap_or(0)
        };
        all.iter().map(fewest).min().unwrap_or(0)
    }
}

/// The bounds that hold everywhere in the script.
pub(super) fn of_variables(script: &Script) -> Intervals {
    let slots = script.rule.slot_names.len();
    let mut bounder =
        Bounder { known: Intervals::unknown(slots), is_set: vec![false; slots], widens: false };
    for round in 0.. {
        let before = bounder.known.clone();
        bounder.widens = round > 3;
        for statement in flattened(&script.statements) {
            bounder.statement(statement, script);
        }
        bounder.known.rows.sort_by_key(|(slot, _)| *slot);
        if bounder.known == before {
            break;
        }
    }
    bounder.known
}

struct Bounder {
    known: Intervals,
    is_set: Vec<bool>,
    /// Whether a bound that still moves is given up.
    widens: bool,
}

impl Bounder {
    fn statement(&mut self, statement: &Statement, script: &Script) {
        match &statement.action {
            Action::Read(reads) => reads.iter().for_each(|read| self.read(read)),
            Action::Set(slot, value) => self.set(*slot, value),
            Action::Prepare => {
                for (name, value) in &script.derived {
                    name.free_slots().into_iter().for_each(|slot| self.set(slot, value));
                }
            }
            Action::For(each) => {
                let mut inside = self.known.clone();
                inside.learn(&each.clause);
                for slot in statement.assigned() {
                    let row = inside.row(&Expr::var(slot, None, statement.span));
                    self.admit(slot, inside.slots[slot], inside.lengths[slot], row);
                }
            }
            Action::Position(position) => {
                let Results { won, lost, drawn, grundy, length, heap, count, order, .. } =
                    position.results;
                [won, lost, drawn]
                    .into_iter()
                    .for_each(|slot| self.known.slots[slot] = Interval::TRUTH);
                for slot in [grundy, length, heap, count, order, position.results.to] {
                    self.known.slots[slot] = Interval::SIZES;
                }
            }
            Action::Require(_) | Action::Print(_) => {}
        }
    }

    fn set(&mut self, slot: Slot, value: &Expr) {
        let known = &self.known;
        let row = if value.depth == Some(1) { known.as_row(value) } else { known.row(value) };
        self.admit(slot, known.of(value), known.length(value), row);
    }

    fn read(&mut self, Read { slot, item, is_flat }: &Read) {
        let known = &self.known;
        let most = |size: &Expr| known.of(size).high.max(0);
        let places = |count: usize| Interval::new(0, count as i128 - 1);
        let bounds = |cell: &Cell<Expr>| match cell {
            Cell::Number(first, last) => {
                let low = known.of(first).low;
                Interval::new(low, known.of_terms(&Terms::of(last)).clamped().high.max(low))
            }
            Cell::Choice(words) => places(words.len()),
        };
        let mut columns: Vec<Interval> = item.entry.cells().iter().map(bounds).collect();
        let (width, each) = match &item.entry {
            Entry::Word { alphabet, longest, .. } => (most(longest), places(alphabet.len())),
            Entry::Row(width, _) => (most(width), columns.remove(0)),
            Entry::Cell(_) => (1, columns.remove(0)),
            Entry::Tuple(cells) => {
                (cells.len() as i128, columns.iter().copied().fold(columns[0], Interval::hull))
            }
        };
        let row = Row { length: width, columns: if *is_flat { Vec::new() } else { columns } };
        let length = item
            .count
            .as_ref()
            .map_or(width, |count| most(count) * if *is_flat { width } else { 1 });
        self.admit(*slot, each, length.min(LARGEST), row);
    }

    fn admit(&mut self, slot: Slot, mut each: Interval, mut length: i128, mut row: Row) {
        if std::mem::replace(&mut self.is_set[slot], true) {
            let (old, old_length) = (self.known.slots[slot], self.known.lengths[slot]);
            let old_row = self.known.row(&Expr::var(slot, None, Default::default()));
            (each, length, row) =
                (each.hull(old), length.max(old_length), row.hull(old_row.clone()));
            if self.widens {
                let (low, high) = (each.low < old.low, each.high > old.high);
                each = Interval::new(
                    if low { Interval::ANY.low } else { each.low },
                    if high { LARGEST } else { each.high },
                );
                length = if length > old_length { LARGEST } else { length };
                if row != old_row {
                    row = Row { length: LARGEST, columns: Vec::new() };
                }
            }
        }
        (self.known.slots[slot], self.known.lengths[slot]) = (each, length);
        self.known.set_row(slot, row);
    }
}
