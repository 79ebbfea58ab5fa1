//! Hands the turns of a move's last loop over as a run, and tests single turns for the scan.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use cranelift_frontend::Variable;

use super::super::host::{self, Register};
use super::super::job::Exit;
use super::super::runs::{Dial, Divisor, MOST_MOVING, MOST_PARTS, MOST_VARIABLES, Part, Run, Site};
use super::arithmetic::Number;
use super::clauses::RangeLoop;
use super::code::{Code, Emit, MEMORY};
use super::mark::Table;
use super::mirror::written_fields;
use crate::rule::{Expr, Slot};
use crate::shape::{common_period, period};

/// The runs of the state in hand.
#[derive(Clone)]
pub struct RunList {
    table: Table,
    index: Value,
    /// The address of the next run.
    cursor: Variable,
    /// The turns that loops have taken themselves, though they could have handed them over.
    taken: Variable,
}

/// The conditions of a site that have no period, and their variables with the loop's own first.
pub struct Test {
    conditions: Vec<Expr>,
    variables: Vec<(Slot, Number)>,
    sieve_reach: i64,
}

/// A part of an option. Each pair is a growth from turn to turn, and from row to row.
struct Moving<'c> {
    fields: Vec<(&'c Expr, [i64; 2])>,
    strides: [i64; 2],
}

/// Loops shorter than this keep their turns.
const WORTHWHILE: i64 = 24;

impl<'c> Code<'c> {
    pub fn begin_runs(&mut self, table: &Table, index: Value) {
        let first = self.setting(Register::Runs);
        let (cursor, taken) = (self.variable(first), self.counter(0));
        self.run_list = Some(RunList { table: table.clone(), index, cursor, taken });
    }

    /// The state's value: `alone` if it has no runs, and else what the host makes of them and `seen`.
    pub fn value_with_runs(
        &mut self,
        seen: Value,
        alone: &mut dyn FnMut(&mut Self) -> Value,
    ) -> Emit<Value> {
        let Some(list) = self.run_list.take().filter(|_| !self.assets.sites.is_empty()) else {
            return Ok(alone(self));
        };
        let (first, cursor) = (self.setting(Register::Runs), self.b.use_var(list.cursor));
        let bytes = self.b.ins().isub(cursor, first);
        let value = self.choose(bytes, &mut |code, has_runs| {
            if !has_runs {
                return Ok(Number::any(alone(code)));
            }
            let value = code.call(host::mex_of_runs(list.table.format), [list.index, bytes, seen]);
            let (fuel, work) = (code.b.use_var(code.fuel), code.read(Register::Value));
            let fuel = code.b.ins().isub(fuel, work);
            code.b.def_var(code.fuel, fuel);
            Ok(Number::any(value))
        })?;
        Ok(value.value)
    }

    /// Offers the later turns of a loop whose options are legal and whose `conditions` have no
    /// fault. Gives the last turn that is left to the loop.
    pub fn hand_over(
        &mut self,
        range: &RangeLoop<'c>,
        conditions: &[&'c Expr],
        parts: &[&'c [Expr]],
    ) -> Emit<Number> {
        let is_long = range.last.high.saturating_sub(range.first.low) >= WORTHWHILE;
        let Some(list) = self.run_list.clone().filter(|_| is_long) else { return Ok(range.last) };
        let Some(parts) = self.moving_parts(parts, range.slot, None, &list.table) else {
            return Ok(range.last);
        };
        let (mut cycle, mut periodic, mut tested) = (1, Vec::new(), Vec::new());
        for &condition in conditions {
            match common_period([Some(cycle), period(condition, range.slot)]) {
                Some(common) => {
                    cycle = common;
                    periodic.push(condition);
                }
                None => tested.push(condition.clone()),
            }
        }
        let Some(test) = self.test_of(tested, range) else { return Ok(range.last) };
        let (is_left, last) = (self.b.create_block(), self.variable(range.last.value));
        let [fewest, head] = self.dial();
        let (taken, zero) = (self.b.use_var(list.taken), self.word(0));
        let head = self.b.ins().isub(head, taken);
        let head = self.b.ins().smax(head, zero);
        let span = self.b.ins().isub(range.last.value, range.first.value);
        let own = self.b.ins().umin(head, span);
        let taken = self.b.ins().iadd(taken, own);
        self.b.def_var(list.taken, taken);
        let span = self.b.ins().isub(span, own);
        self.jump_when(span, IntCC::SignedLessThan, fewest, is_left);
        let first = self.b.ins().iadd(range.first.value, own);
        let first = Number {
            below: range.last.below,
            ..Number::new(first, range.first.low, range.last.high)
        };
        self.slots[range.slot] = Some(first.into());
        let (run, site) = self.write_run(&parts, [span, zero], &list, is_left)?;
        for (place, (_, number)) in test.iter().flat_map(|test| &test.variables).enumerate() {
            let value = if place == 0 { first.value } else { number.value };
            self.put_word(run, offset_of!(Run, variables), place, value);
        }
        for word in 0..cycle.div_ceil(64) as i64 {
            let turns = 64 * word..(cycle as i64).min(64 * word + 64);
            let pattern = self.pattern(&periodic, range.slot, first, turns)?;
            self.put_word(run, offset_of!(Run, pattern), word as usize, pattern);
        }
        let before = self.b.ins().iadd_imm_s(first.value, -1);
        self.b.def_var(last, before);
        self.enter(is_left);

        self.assets.sites.push(Site {
            period: Divisor::new(cycle as u32),
            has_test: test.is_some(),
            ..site
        });
        self.tests.push(test);
        Ok(Number {
            value: self.b.use_var(last),
            low: range.first.low.saturating_sub(1),
            ..range.last
        })
    }

    /// Offers a loop, whose body is the loop `inner` with no condition, as one run with a row for
    /// each turn. Goes to `done` if that is taken.
    pub fn hand_over_rows(
        &mut self,
        range: &RangeLoop<'c>,
        inner: &'c Expr,
        result: &'c Expr,
        done: Block,
    ) -> Emit {
        let (Some(list), Some((slot, first, last))) =
            (self.run_list.clone(), inner.as_range_loop())
        else {
            return Ok(());
        };
        let (Some(low), Some(high)) = (self.bounds_if_safe(first), self.bounds_if_safe(last))
        else {
            return Ok(());
        };
        if inner.uses(range.slot) || high.high.saturating_sub(low.low) < WORTHWHILE {
            return Ok(());
        }
        let (first, last) = (self.number(first)?, self.number(last)?);
        self.bind_first_turn(slot, first, last);
        let parts = written_fields(self.rule, result).filter(|_| self.is_safe_result(result));
        // Either loop may make the rows, if the other goes from cell to cell.
        let mut along = |slot, outer| {
            let parts = self.moving_parts(parts.as_ref()?, slot, Some(outer), &list.table);
            parts.filter(|parts| parts.iter().all(|part| part.strides[0].abs() <= 1))
        };
        let mut ends = [(first, last), (range.first, range.last)];
        let parts =
            along(slot, range.slot).or_else(|| along(range.slot, slot).inspect(|_| ends.reverse()));
        let Some(parts) = parts else { return Ok(()) };
        let (is_left, [fewest, _]) = (self.b.create_block(), self.dial());
        let spans = ends.map(|(first, last)| self.b.ins().isub(last.value, first.value));
        self.jump_when(first.value, IntCC::SignedGreaterThan, last.value, is_left);
        self.jump_when(spans[0], IntCC::SignedLessThan, fewest, is_left);
        let is_endless = self.test(spans[1], IntCC::UnsignedGreaterThan, 1 << 24);
        self.jump_if(is_endless, is_left);
        let (run, site) = self.write_run(&parts, spans, &list, is_left)?;
        let all = self.word(1);
        self.put_word(run, offset_of!(Run, pattern), 0, all);
        self.jump_then(done, is_left);
        self.assets.sites.push(Site { has_rows: true, ..site });
        self.tests.push(None);
        Ok(())
    }

    /// The fewest turns and the head of the next site.
    fn dial(&mut self) -> [Value; 2] {
        let (dials, place) =
            (self.setting(Register::Dials), self.assets.sites.len() * size_of::<Dial>());
        [offset_of!(Dial, fewest), offset_of!(Dial, head)]
            .map(|offset| self.b.ins().load(I64, MEMORY, dials, (place + offset) as i32))
    }

    /// Adds a run from the turn in hand, with `spans` more turns and rows, and gives its address and
    /// its site. Goes to `is_left` if the list is full or a cell is not final.
    fn write_run(
        &mut self,
        parts: &[Moving<'c>],
        spans: [Value; 2],
        list: &RunList,
        is_left: Block,
    ) -> Emit<(Value, Site)> {
        let (run, end) = (self.b.use_var(list.cursor), self.setting(Register::RunsEnd));
        self.jump_when(run, IntCC::Equal, end, is_left);
        let (mut key, mut listed) = (self.word(0), Vec::new());
        for part in parts {
            let start = self.start_of(part, spans, list, is_left)?;
            if part.strides == [0, 0] {
                let cell = self.load(list.table.cells, start, list.table.format.width);
                key = self.b.ins().bxor(key, cell);
            } else {
                self.put_word(run, offset_of!(Run, starts), listed.len(), start);
                let [stride, row_stride] = part.strides.map(|stride| stride as isize);
                listed.push(Part { stride, row_stride, view: Default::default() });
            }
        }
        let [turns, rows] = spans.map(|span| self.b.ins().iadd_imm_s(span, 1));
        let site = self.word(self.assets.sites.len() as i64);
        for (offset, word) in [
            (offset_of!(Run, site), site),
            (offset_of!(Run, turns), turns),
            (offset_of!(Run, rows), rows),
            (offset_of!(Run, key), key),
        ] {
            self.put_word(run, offset, 0, word);
        }
        self.advance(list.cursor, size_of::<Run>() as i64);
        let site = Site {
            moving: listed.iter().filter(|part| part.stride != 0).count(),
            has_fixed_parts: listed.len() < parts.len(),
            parts: listed,
            period: Divisor::new(1),
            has_rows: false,
            has_test: false,
            is_scanned: false,
        };
        Ok((run, site))
    }

    /// The parts, if all are affine in the loops and a few move. Those that move along a row come first.
    fn moving_parts(
        &mut self,
        parts: &[&'c [Expr]],
        slot: Slot,
        outer: Option<Slot>,
        table: &Table,
    ) -> Option<Vec<Moving<'c>>> {
        let mut all = Vec::new();
        for part in
            parts.iter().map(|part| Some(*part).filter(|part| part.len() == table.sides.len()))
        {
            let (mut fields, mut strides) = (Vec::new(), [0, 0]);
            for (field, side) in part?.iter().zip(&table.sides) {
                let slopes = [
                    self.slope(field, slot)?,
                    outer.map_or(Some(0), |outer| self.slope(field, outer))?,
                ];
                slopes.iter().all(|slope| slope.abs() < side.low).then_some(())?;
                strides = [0, 1].map(|way| strides[way] * side.low + slopes[way]);
                fields.push((field, slopes));
            }
            (strides[0].abs() < 1 << 24).then(|| all.push(Moving { fields, strides }))?;
        }
        all.sort_by_key(|part| part.strides[0] == 0);
        let moving = all.iter().filter(|part| part.strides[0] != 0).count();
        ((1..=MOST_MOVING).contains(&moving) && all.len() <= MOST_PARTS).then_some(all)
    }

    /// `None` if the conditions read more than a run can hold.
    fn test_of(&self, conditions: Vec<Expr>, range: &RangeLoop) -> Option<Option<Test>> {
        let mut variables =
            vec![(range.slot, Number::new(range.first.value, range.first.low, range.last.high))];
        for slot in conditions.iter().flat_map(|condition| condition.free_slots()) {
            if variables.iter().all(|(known, _)| *known != slot) {
                variables.push((slot, self.slots[slot].as_ref()?.number().ok()?));
            }
        }
        let test = (!conditions.is_empty()).then_some(Test {
            conditions,
            variables,
            sieve_reach: self.sieve_reach,
        });
        test.as_ref().is_none_or(|test| test.variables.len() <= 1 + MOST_VARIABLES).then_some(test)
    }

    /// The index of a part at the run's first turn. Goes to `is_left` unless its cell is final at
    /// every corner of the run, and so in between.
    fn start_of(
        &mut self,
        part: &Moving<'c>,
        spans: [Value; 2],
        list: &RunList,
        is_left: Block,
    ) -> Emit<Value> {
        let corner = |code: &mut Self, first: Value, slopes: [i64; 2]| {
            spans.iter().zip(slopes).filter(|(_, slope)| *slope != 0).fold(
                first,
                |value, (&span, slope)| {
                    let rise = code.b.ins().imul_imm_s(span, slope);
                    code.b.ins().iadd(value, rise)
                },
            )
        };
        let mut fields = Vec::new();
        for (place, &(field, slopes)) in part.fields.iter().enumerate() {
            let field = self.number(field)?;
            if field.low < 0 {
                let least = corner(self, field.value, slopes.map(|slope| slope.min(0)));
                let is_negative = self.test(least, IntCC::SignedLessThan, 0);
                self.jump_if(is_negative, is_left);
            }
            let most = Number {
                value: corner(self, field.value, slopes.map(|slope| slope.max(0))),
                ..field
            };
            if let Some(is_beyond) = self.is_beyond(&list.table, place, most) {
                self.jump_if(is_beyond, is_left);
            }
            fields.push(field);
        }
        let start = self.row_index(&list.table, &fields);
        let last = corner(self, start, part.strides.map(|stride| stride.max(0)));
        self.jump_when(last, IntCC::UnsignedGreaterThanOrEqual, list.index, is_left);
        Ok(start)
    }

    /// A bit for each of `turns`, counted from `first`, that passes the conditions.
    fn pattern(
        &mut self,
        conditions: &[&'c Expr],
        slot: Slot,
        first: Number,
        turns: std::ops::Range<i64>,
    ) -> Emit<Value> {
        let (bits, from, to) = (self.counter(0), self.int(turns.start), self.int(turns.end - 1));
        let hoisted = self.hoisted.len();
        self.each_in_range(from, to, &mut |code, turn| {
            let value = code.b.ins().iadd(first.value, turn.value);
            code.slots[slot] = Some(Number { value, ..first }.into());
            let passes = code.all_hold(conditions)?;
            let (passes, old) = (code.flag(passes), code.b.use_var(bits));
            let bit = code.b.ins().ishl(passes.value, turn.value);
            let new = code.b.ins().bor(old, bit);
            code.b.def_var(bits, new);
            Ok(())
        })?;
        self.hoisted.truncate(hoisted);
        Ok(self.b.use_var(bits))
    }

    /// Whether conditions that have no fault all hold, without a branch.
    pub fn all_hold(&mut self, conditions: &[&'c Expr]) -> Emit<Value> {
        let Some((first, others)) = conditions.split_first() else {
            return Ok(self.truth_constant(true));
        };
        others.iter().try_fold(self.truth(first)?, |all, condition| {
            let holds = self.truth(condition)?;
            Ok(self.b.ins().band(all, holds))
        })
    }

    fn put_word(&mut self, run: Value, offset: usize, place: usize, value: Value) {
        self.b.ins().store(MEMORY, value, run, (offset + 8 * place) as i32);
    }

    /// The function for one site: `Done` if the turn in `Value` of the run at `Field` passes.
    pub fn test_turn(&mut self, test: &'c Test) -> Emit {
        self.sieve_reach = test.sieve_reach;
        let (run, turn) = (self.read(Register::Field), self.read(Register::Value));
        for (place, &(slot, bounds)) in test.variables.iter().enumerate() {
            let offset = (offset_of!(Run, variables) + 8 * place) as i32;
            let mut value = self.b.ins().load(I64, MEMORY, run, offset);
            if place == 0 {
                value = self.b.ins().iadd(value, turn);
            }
            self.slots[slot] = Some(Number::new(value, bounds.low, bounds.high).into());
        }
        let passes = self.all_hold(&Vec::from_iter(&test.conditions))?;
        let [done, fails] = [Exit::Done, Exit::Lacks].map(|exit| self.word(exit as i64));
        let exit = self.b.ins().select(passes, done, fails);
        self.leave(exit);
        Ok(())
    }
}
