//! Works out one state's cell from the cells of its options in a dense box.

use std::cmp::Ordering;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, InstructionData, MemFlagsData, Opcode, Value};
use cranelift_frontend::Variable;

use super::super::host::Register;
use super::super::job::{Exit, Format};
use super::arithmetic::Number;
use super::code::{Code, Emit, Unsupported};
use super::options::{Choice, Heap, Part};
use crate::measure::Measure;
use crate::values::cells::{GOAL, HOT, UNKNOWN};

/// What becomes of an option whose cell is not there yet.
#[derive(Clone, Copy)]
pub enum Missing {
    /// Only the cells before `index` exist, and `previous` is the last of them. A state that needs
    /// another goes to `lacks`.
    Lacks { index: Value, previous: Value, lacks: Block },
    /// The option goes on the stack at `top`. A field beyond its side ends the call.
    Push { top: Variable },
}

#[derive(Clone)]
pub struct Table {
    pub format: Format,
    pub cells: Value,
    pub sides: Vec<Number>,
    pub missing: Missing,
    /// Tells this state's entries in the array of seen values from those of earlier states.
    pub stamp: Value,
    pub seen: Value,
}

impl Table {
    /// A mark in the width of these cells.
    pub fn mark(&self, mark: u64) -> i64 {
        self.format.narrow(mark) as i64
    }
}

/// What is known of a state from its options so far.
#[derive(Clone, Copy)]
struct Tally {
    /// A bit for each Grundy value; whether there is an option; or 1 more than the longest length.
    seen: Variable,
    /// The bit of the previous cell. It joins the others last, since each state waits for it.
    nearest: Variable,
    /// The least length of a lost option.
    fastest: Variable,
    is_hot: Variable,
    /// Where a state goes once its outcome is known to be a win.
    won: Block,
}

impl Code<'_> {
    /// Puts the cell of the state `fields` in `cell`, and goes on at `complete` if that may still
    /// lack options or be too large, or at `certain` if not.
    pub fn evaluate(
        &mut self,
        table: &Table,
        fields: &[Number],
        cell: Variable,
        [complete, certain]: [Block; 2],
    ) -> Emit {
        let (state, at_goal) = (Heap::Fields(fields.to_vec()), self.cold_block());
        self.jump_unless_valid(&state, at_goal)?;
        self.jump_at_goal(&state, at_goal)?;
        self.load_state(&state);
        self.own = fields.iter().map(|field| field.value).collect();
        let measure = table.format.measure;
        let tally = Tally {
            seen: self.counter(0),
            nearest: self.counter(0),
            fastest: self.counter(-1),
            is_hot: self.counter(0),
            won: self.b.create_block(),
        };
        self.may_stop = measure == Measure::Outcome;
        // A stamp for every filtered option costs more than the branch that it saves.
        let takes_guard = match measure {
            Measure::Grundy => table.format.has_small_values,
            _ => measure == Measure::Outcome,
        };
        let Format { width, has_small_values, has_marks, .. } = table.format;
        match (measure, table.missing) {
            (Measure::Grundy, Missing::Lacks { index, .. })
                if !has_marks && (width == 1 || (width < 8 && !has_small_values)) =>
            {
                self.begin_runs(table, index);
            }
            (Measure::Outcome, Missing::Lacks { .. }) if width == 1 => {
                self.try_lost_states(table, &mut |code, choice| code.tally(table, tally, &choice))?;
            }
            _ => {}
        }
        self.each_option(takes_guard, &mut |code, choice| code.tally(table, tally, &choice))?;

        let (hot, is_hot, seen) =
            (self.cold_block(), self.b.use_var(tally.is_hot), self.b.use_var(tally.seen));
        if self.rule.goal.is_some() {
            self.jump_if(is_hot, hot);
        }
        let value = match measure {
            Measure::Grundy if has_small_values => {
                let nearest = self.b.use_var(tally.nearest);
                let seen = self.b.ins().bor(seen, nearest);
                self.value_with_runs(seen, &mut |code| {
                    let unseen = code.b.ins().bnot(seen);
                    code.b.ins().ctz(unseen)
                })?
            }
            Measure::Grundy => {
                self.value_with_runs(table.stamp, &mut |code| code.first_unstamped(table))?
            }
            Measure::Outcome if self.rule.misere => self.b.ins().bxor_imm_u(seen, 1),
            Measure::Outcome => self.word(0),
            Measure::Length | Measure::Genus => {
                let fastest = self.advance(tally.fastest, 1);
                self.b.ins().select(fastest, fastest, seen)
            }
        };
        self.b.def_var(cell, value);
        self.b.ins().jump(complete, &[]);
        let hot_cell = if measure == Measure::Grundy { table.mark(HOT) } else { 1 };
        for (block, value) in [(tally.won, 1), (hot, hot_cell), (at_goal, table.mark(GOAL))] {
            self.b.switch_to_block(block);
            self.assign(cell, value);
            self.b.ins().jump(certain, &[]);
        }
        Ok(())
    }

    /// Ends the call if `value` is too large for the cells or for the marks of seen values.
    pub fn check_value(&mut self, value: Value) {
        let (limit, outgrown) = (self.read(Register::Limit), self.exit(Exit::Outgrown));
        let is_too_large = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, value, limit);
        self.rarely(is_too_large, |code| {
            code.write(Register::Value, value);
            Some(outgrown)
        });
    }

    fn tally(&mut self, table: &Table, tally: Tally, choice: &Choice) -> Emit {
        let (measure, misere) = (table.format.measure, self.rule.misere);
        let is_one_heap = matches!(choice.parts[..], [] | [Part::Copies(..)]);
        if measure != Measure::Grundy && !is_one_heap {
            return Err(Unsupported);
        }
        let hot = self.cold_block();
        // An empty option has no look-up that could heed a guard.
        let guard = choice.guard.filter(|_| !choice.parts.is_empty());
        if let (Some(holds), None) = (choice.guard, guard) {
            self.jump_unless(holds, choice.skip);
        }
        self.jump_if_nothing_is_goal(choice, hot)?;
        let total =
            self.counter((choice.parts.is_empty() && misere && measure == Measure::Outcome).into());
        // After a part that is hot, a later part may still meet the goal.
        let counts = (self.rule.goal.is_some() && !is_one_heap).then(|| {
            let yes = self.truth_constant(true);
            self.variable(guard.unwrap_or(yes))
        });
        let lookup = Lookup { table, guard, counts, skip: choice.skip, hot };
        self.each_heap(choice, &mut |code, (heap, times)| {
            let mut cell = code.cell(&lookup, &heap)?;
            if times.constant() != Some(1) {
                let parity = code.b.ins().band_imm_u(times.value, 1);
                cell = code.b.ins().imul(cell, parity);
            }
            let so_far = code.b.use_var(total);
            let sum = code.b.ins().bxor(so_far, cell);
            code.b.def_var(total, sum);
            Ok(())
        })?;
        let (value, guard) =
            (self.b.use_var(total), counts.map(|counts| self.b.use_var(counts)).or(guard));
        let is_nearest = matches!(&choice.parts[..], [Part::Copies(Heap::Fields(fields), _)] if self.is_previous(fields));
        let seen =
            if is_nearest && measure == Measure::Grundy { tally.nearest } else { tally.seen };
        self.record(table, Tally { seen, ..tally }, value, guard);
        self.jump_then(choice.skip, hot);
        self.assign(tally.is_hot, 1);
        Ok(())
    }

    fn record(&mut self, table: &Table, tally: Tally, value: Value, guard: Option<Value>) {
        let old = self.b.use_var(tally.seen);
        let seen = match table.format.measure {
            Measure::Grundy if table.format.has_small_values => {
                let bit = match guard {
                    Some(guard) => self.flag(guard).value,
                    None => self.word(1),
                };
                let bit = self.b.ins().ishl(bit, value);
                self.b.ins().bor(old, bit)
            }
            Measure::Grundy => {
                let spare = self.word(-1);
                let place = guard.map_or(value, |guard| self.b.ins().select(guard, value, spare));
                self.store(table.seen, place, 1, table.stamp);
                old
            }
            Measure::Outcome => {
                let holds = match guard {
                    Some(guard) => self.flag(guard).value,
                    None => self.word(1),
                };
                self.jump_when(value, IntCC::UnsignedLessThan, holds, tally.won);
                self.b.ins().bor(old, holds)
            }
            Measure::Length | Measure::Genus => {
                // A won option becomes all ones, which is the largest unsigned number.
                let turn = self.b.ins().iadd_imm_s(value, i64::from(self.rule.misere));
                let is_won = self.b.ins().band_imm_u(turn, 1);
                let is_won = self.b.ins().ineg(is_won);
                let (lost, fastest) =
                    (self.b.ins().bor(value, is_won), self.b.use_var(tally.fastest));
                let fastest = self.b.ins().umin(fastest, lost);
                self.b.def_var(tally.fastest, fastest);
                let longer = self.b.ins().iadd_imm_s(value, 1);
                self.b.ins().umax(old, longer)
            }
        };
        self.b.def_var(tally.seen, seen);
    }

    /// The mex, found sixteen values at a time.
    fn first_unstamped(&mut self, table: &Table) -> Value {
        let stamp = self.b.ins().ireduce(I8, table.stamp);
        let (stamps, offset) = (self.b.ins().splat(I8X16, stamp), self.counter(-16));
        let again = self.label();
        let start = self.advance(offset, 16);
        let address = self.b.ins().iadd(table.seen, start);
        let block = self.b.ins().load(I8X16, MemFlagsData::new().with_notrap(), address, 0);
        let stamped = self.b.ins().icmp(IntCC::Equal, block, stamps);
        let stamped = self.b.ins().vhigh_bits(I32, stamped);
        let unstamped = self.b.ins().bxor_imm_u(stamped, 0xffff);
        self.jump_unless(unstamped, again);
        let place = self.b.ins().ctz(unstamped);
        let place = self.b.ins().uextend(I64, place);
        self.b.ins().iadd(start, place)
    }

    pub fn row_index(&mut self, table: &Table, fields: &[Number]) -> Value {
        // Each field has its own product, so that those that a loop leaves alone move out of it.
        let (mut index, mut stride) = (self.word(0), self.word(1));
        for (field, side) in fields.iter().zip(&table.sides).rev() {
            let offset = self.b.ins().imul(field.value, stride);
            (index, stride) =
                (self.b.ins().iadd(index, offset), self.b.ins().imul(stride, side.value));
        }
        index
    }

    fn cell(&mut self, lookup: &Lookup, heap: &Heap) -> Emit<Value> {
        let table = lookup.table;
        let mut fields = self.fields(heap, table.sides.len())?;
        if self.rule.unordered.is_some() {
            self.sort(&mut fields);
        }
        let is_line = fields.len() == 1 && matches!(table.missing, Missing::Lacks { .. });
        for (place, field) in fields.iter().enumerate().filter(|_| !is_line) {
            if let Some(is_outside) = self.is_beyond(table, place, *field) {
                self.unless_guarded(lookup, is_outside, |code| match table.missing {
                    Missing::Lacks { lacks, .. } => Some(lacks),
                    Missing::Push { .. } => {
                        let place = code.word(place as i64);
                        code.write(Register::Field, place);
                        code.write(Register::Value, field.value);
                        Some(code.exit(Exit::Outside))
                    }
                });
            }
        }
        let index = self.row_index(table, &fields);
        let mut orders =
            fields.iter().enumerate().map(|(place, field)| self.against_own(place, *field));
        let is_earlier =
            orders.find(|order| *order != Some(Ordering::Equal)) == Some(Some(Ordering::Less));
        if let (Missing::Lacks { index: end, lacks, .. }, false) = (table.missing, is_earlier) {
            let is_later = self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, end);
            self.unless_guarded(lookup, is_later, |_| Some(lacks));
        }
        let cell = match table.missing {
            Missing::Lacks { previous, .. } if self.is_previous(&fields) => previous,
            _ => self.load(table.cells, index, table.format.width),
        };
        if table.format.has_marks {
            let is_mark = self.test(cell, IntCC::UnsignedGreaterThanOrEqual, table.mark(GOAL));
            self.unless_guarded(lookup, is_mark, |code| {
                Some(code.follow_mark(lookup, index, cell)).filter(|_| lookup.counts.is_none())
            });
        }
        Ok(cell)
    }

    /// Whether the field at `place` of an option lies outside the cells that may be read. `None`
    /// if it never does.
    pub fn is_beyond(&mut self, table: &Table, place: usize, field: Number) -> Option<Value> {
        self.against_own(place, field).is_none().then_some(())?;
        if table.format.keeps_fields && place > 0 {
            return Some(self.b.ins().icmp(
                IntCC::UnsignedGreaterThan,
                field.value,
                self.own[place],
            ));
        }
        let side = table.sides[place];
        (field.high >= side.low)
            .then(|| self.b.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, field.value, side.value))
    }

    /// Whether `fields` are known to be the state's own, with 1 less in the last.
    fn is_previous(&self, fields: &[Number]) -> bool {
        let (Some((last, others)), Some((own, same))) =
            (fields.split_last(), self.own.split_last())
        else {
            return false;
        };
        let dfg = &self.b.func.dfg;
        let source = |value: Value| dfg.value_def(value).inst().map(|inst| dfg.insts[inst]);
        let is_one = |value| matches!(source(value), Some(InstructionData::UnaryImm { imm, .. }) if imm.bits() == 1);
        others.iter().map(|field| &field.value).eq(same)
            && matches!(source(last.value), Some(InstructionData::Binary { opcode: Opcode::Isub, args: [from, by] }) if from == *own && is_one(by))
    }

    /// Whether `field` is known to be the state's own field at `place`, or less than that.
    fn against_own(&self, place: usize, field: Number) -> Option<Ordering> {
        let own = self.own[place];
        (field.value == own)
            .then_some(Ordering::Equal)
            .or((field.below == Some(own)).then_some(Ordering::Less))
    }

    /// Like [`Self::rarely`], but an option whose guard is false is skipped instead.
    fn unless_guarded(
        &mut self,
        lookup: &Lookup,
        condition: Value,
        rare: impl FnOnce(&mut Self) -> Option<Block>,
    ) {
        self.rarely(condition, |code| {
            if let Some(guard) = lookup.guard {
                code.jump_unless(guard, lookup.skip);
            }
            rare(code)
        });
    }

    /// Deals with a cell that holds no value. Falls through if the option is only to be ignored.
    fn follow_mark(&mut self, lookup: &Lookup, index: Value, cell: Value) -> Block {
        let (table, ignored) = (lookup.table, self.cold_block());
        for (mark, target) in
            [(HOT, ignored), (GOAL, lookup.hot)].into_iter().filter(|_| self.rule.goal.is_some())
        {
            let is_this = self.test(cell, IntCC::Equal, table.mark(mark));
            self.jump_if(is_this, target);
        }
        match table.missing {
            Missing::Lacks { lacks, .. } => self.jump_then(lacks, ignored),
            Missing::Push { top } => {
                let is_on_path = self.test(cell, IntCC::NotEqual, table.mark(UNKNOWN));
                self.bail_if(is_on_path);
                let (place, room, full) =
                    (self.b.use_var(top), self.read(Register::End), self.exit(Exit::Full));
                self.jump_when(place, IntCC::UnsignedGreaterThanOrEqual, room, full);
                let stack = self.read(Register::Stack);
                self.store(stack, place, 4, index);
                self.advance(top, 1);
                self.enter(ignored);
            }
        }
        if let Some(counts) = lookup.counts {
            let no = self.truth_constant(false);
            self.b.def_var(counts, no);
        }
        lookup.skip
    }
}

/// What the look-ups of one option's heaps share.
struct Lookup<'t> {
    table: &'t Table,
    guard: Option<Value>,
    /// Whether the option counts, where its later parts are looked up even if it does not.
    counts: Option<Variable>,
    skip: Block,
    hot: Block,
}
