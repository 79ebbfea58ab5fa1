//! Runs a script's statements. Where the input and the answers come from is up to the caller.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Action, Loop, Position, Read, Script, Statement, flattened, promises};
use crate::budget::{Lease, Meter};
use crate::error::{Error, Result};
use crate::message::{Message, part, say};
use crate::rule::{Evaluator, Kind, Op, Slot, Value};
use crate::syntax::{Cell, Entry};

type Range = RangeInclusive<i64>;

/// An item's counts and bounds, as they are when it is read.
#[derive(Clone)]
pub(crate) struct Limits {
    /// The entries of a list.
    pub count: Option<usize>,
    /// The numbers in one entry. Only a word has a choice.
    pub width: Range,
    /// The bounds of an entry's numbers, which take them in turn. A word or a letter is its place.
    pub cells: Vec<Range>,
    /// What `total` still allows.
    pub left: Option<i64>,
}

/// Where a script's input comes from.
pub(crate) trait Source {
    /// The entries of an item: each a number, or a tuple of numbers.
    fn entries(&mut self, read: &Read, limits: &Limits) -> Result<Vec<Value>>;

    /// Whether a loop with `until` stops after so many turns. After its last item it `must`.
    fn stops(&mut self, each: &Loop, turns: u64, must: bool) -> Result<bool>;

    /// The error for an input that breaks a promise or a `require`, or has a heap that cannot be.
    fn blame(&self, error: Error) -> Error {
        error
    }
}

/// Who answers a script's positions.
pub(crate) trait Judge {
    /// Sets the results that `position` uses. False ends the script.
    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool>;

    /// Gets all the output so far, before each position.
    fn hear(&mut self, _output: &str) {}
}

/// The source and the judge of statements that need neither.
struct Idle;

impl Source for Idle {
    fn entries(&mut self, _: &Read, _: &Limits) -> Result<Vec<Value>> {
        Err(Error::input(say::input_ends()))
    }

    fn stops(&mut self, _: &Loop, _: u64, _: bool) -> Result<bool> {
        Ok(true)
    }
}

impl Judge for Idle {
    fn judge(&mut self, _: &Position, _: &mut Evaluator) -> Result<bool> {
        Ok(false)
    }
}

pub(crate) struct Interpreter<'a> {
    script: &'a Script,
    source: &'a mut dyn Source,
    judge: &'a mut dyn Judge,
    /// The sums of the items with a `total`.
    totals: FxHashMap<u32, i64>,
    pub output: String,
    lease: Lease,
    /// The bytes that each variable holds, and their sum.
    held: FxHashMap<Slot, u64>,
    bytes: u64,
}

impl<'a> Interpreter<'a> {
    /// Runs the whole script, and gives what it prints.
    pub fn run(
        script: &'a Script,
        source: &'a mut dyn Source,
        judge: &'a mut dyn Judge,
        meter: &Meter,
    ) -> Result<String> {
        let (totals, held) = Default::default();
        let lease = meter.lease(part::the_input_and_the_output);
        let mut this =
            Self { script, source, judge, totals, output: String::new(), lease, held, bytes: 0 };
        let evaluator = &mut Evaluator::new(&script.rule, meter);
        // A loop may have no turn, and leave the sequences that it names without a value.
        for statement in flattened(&script.statements) {
            for expr in statement.expressions().into_iter().chain(script.rule.expressions()) {
                expr.walk(&mut |part| match part.op {
                    Op::Var(slot) if part.depth > Some(0) => {
                        evaluator.set_value(slot, Value::ints(Kind::Tuple, []))
                    }
                    _ => {}
                });
            }
        }
        this.block(&script.statements, evaluator).map(|_| this.output)
    }

    /// What `statements` would print now. They read and judge nothing, and leave no trace.
    pub fn rehearse(
        script: &Script,
        statements: &[Statement],
        evaluator: &mut Evaluator,
    ) -> Result<String> {
        let slots = flattened(statements).into_iter().flat_map(Statement::assigned);
        let saved = Vec::from_iter(slots.map(|slot| (slot, evaluator.get(slot).clone())));
        let (source, judge, (totals, held, output)) = (&mut Idle, &mut Idle, Default::default());
        let lease = evaluator.meter.lease(part::the_output);
        let mut this = Interpreter { script, source, judge, totals, output, lease, held, bytes: 0 };
        let done = this.block(statements, evaluator);
        saved.into_iter().for_each(|(slot, value)| evaluator.set_value(slot, value));
        done.map(|_| this.output)
    }

    /// False once the judge has ended the script.
    fn block(&mut self, statements: &[Statement], evaluator: &mut Evaluator) -> Result<bool> {
        for statement in statements {
            evaluator.meter.spend(30)?;
            if !self.statement(statement, evaluator)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn statement(&mut self, statement: &Statement, evaluator: &mut Evaluator) -> Result<bool> {
        let script = self.script;
        match &statement.action {
            Action::Read(reads) => {
                for read in reads {
                    self.read(read, evaluator).map_err(|error| match error.is_input() {
                        true => error.within(|cause| self.in_statement(cause, statement)),
                        false => error,
                    })?;
                }
            }
            Action::Require(test) => {
                if !evaluator.holds(test).map_err(|error| self.blame(error))? {
                    let text = script.rule.sources.quote(statement.span);
                    return Err(self.blame(
                        script.rule.sources.error(test.span, say::broken_requirement(text)),
                    ));
                }
            }
            Action::Set(slot, value) => {
                let value = evaluator.value(value).map_err(|error| self.blame(error))?;
                self.assign(*slot, value, evaluator)?;
            }
            Action::For(each) => return self.repeat(each, evaluator),
            Action::Prepare => {}
            Action::Position(position) => {
                self.judge.hear(&self.output);
                return self.judge.judge(position, evaluator).map_err(|error| self.blame(error));
            }
            Action::Print(print) => {
                let mut write = || {
                    let holds =
                        print.test.as_ref().map_or(Ok(true), |test| evaluator.holds(test))?;
                    let text = if holds { Some(&print.text) } else { print.otherwise.as_ref() };
                    text.map_or(Ok(()), |text| text.write(evaluator, &mut self.output))
                };
                write().map_err(|error| self.blame(error))?;
                self.lease.cover(self.bytes as usize + self.output.len())?;
            }
        }
        Ok(true)
    }

    fn blame(&self, error: Error) -> Error {
        if error.is_input() { self.source.blame(error) } else { error }
    }

    fn in_statement(&self, cause: Message, statement: &Statement) -> Message {
        let sources = &self.script.rule.sources;
        say::in_statement(cause, sources.quote(statement.span), sources.locate(statement.span).line)
    }

    fn assign(&mut self, slot: Slot, value: Value, evaluator: &mut Evaluator) -> Result<()> {
        if value.as_int().is_none() {
            self.bytes += value.bytes();
            self.bytes -= self.held.insert(slot, value.bytes()).unwrap_or(0);
            self.lease.cover(self.bytes as usize + self.output.len())?;
        }
        evaluator.set_value(slot, value.stored(evaluator.meter)?);
        Ok(())
    }

    fn repeat(&mut self, each: &Loop, evaluator: &mut Evaluator) -> Result<bool> {
        let Op::For(pattern) = &each.clause.op else { return Ok(true) };
        let items = evaluator.sequence(&each.clause.args[0]).map_err(|error| self.blame(error))?;
        for (turns, item) in (0..).zip(items.iter()) {
            evaluator.meter.spend(30)?;
            if each.until.is_some() && self.source.stops(each, turns, false)? {
                return Ok(true);
            }
            evaluator.bind(&each.clause, pattern, item)?;
            if !self.block(&each.body, evaluator)? {
                return Ok(false);
            }
        }
        if each.until.is_some() {
            self.source.stops(each, items.len as u64, true)?;
        }
        Ok(true)
    }

    fn read(&mut self, read: &Read, evaluator: &mut Evaluator) -> Result<()> {
        let (item, limits) = (&read.item, self.limits(read, evaluator)?);
        let numbers = (limits.count.unwrap_or(1) as u64)
            .saturating_mul(1 + (*limits.width.start()).max(0) as u64);
        let mut entries = self.source.entries(read, &limits)?;
        evaluator.meter.spend(numbers.saturating_mul(10))?;
        let broken = |promise| {
            self.source.blame(Error::input(say::broken_promise(&item.name.text, promise)))
        };
        if let (Some(left), [Value::Int(number)]) = (limits.left, &entries[..]) {
            if *number > left {
                return Err(broken("total"));
            }
            let sum = self.totals.entry(item.span.start).or_default();
            *sum = sum.saturating_add(*number);
        }
        let value = match limits.count {
            None => entries.swap_remove(0),
            Some(_) if read.is_flat => {
                let numbers =
                    entries.iter().filter_map(Value::as_sequence).flat_map(|it| it.iter());
                Value::sequence(Kind::Tuple, numbers.collect())
            }
            Some(_) => Value::sequence(Kind::Tuple, entries.into_iter().collect()),
        };
        for &promise in &item.promises {
            if !promises::is_kept(promise, &value, &limits, evaluator.meter)? {
                return Err(broken(promise.name()));
            }
        }
        self.assign(read.slot, value, evaluator)
    }

    fn limits(&self, Read { item, .. }: &Read, evaluator: &mut Evaluator) -> Result<Limits> {
        let mut size = |size| match evaluator.int(size)? {
            size @ ..0 => Err(self.blame(Error::input(say::negative_count(&item.name.text, size)))),
            size => Ok(size),
        };
        let count = item
            .count
            .as_ref()
            .map(&mut size)
            .transpose()?
            .map(|count| crate::numbers::length(count as u64));
        let places = |count: usize| 0..=count as i64 - 1;
        let (width, mut cells) = match &item.entry {
            Entry::Row(width, _) => (size(width).map(|width| width..=width)?, Vec::new()),
            Entry::Word { alphabet, shortest, longest } => {
                (evaluator.int(shortest)?..=evaluator.int(longest)?, vec![places(alphabet.len())])
            }
            entry => (entry.cells().len() as i64..=entry.cells().len() as i64, Vec::new()),
        };
        // The bounds of a list without entries need not have a value.
        for cell in item.entry.cells() {
            cells.push(match cell {
                Cell::Number(..) if count == Some(0) => 0..=0,
                Cell::Number(first, last) => evaluator.int(first)?..=evaluator.int(last)?,
                Cell::Choice(words) => places(words.len()),
            });
        }
        let so_far = self.totals.get(&item.span.start).copied().unwrap_or(0);
        let total = item.total.as_ref().map(|total| evaluator.int(total)).transpose()?;
        Ok(Limits { count, width, cells, left: total.map(|total| total.saturating_sub(so_far)) })
    }
}
