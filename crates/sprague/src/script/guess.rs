//! The starts that a problem's few input numbers determine, and answers that are guessed from them.

use std::ops::RangeInclusive;

use super::{
    Action, Engine, Interpreter, Judge, Limits, Loop, Position, Read, Script, Source, flattened,
};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::game::{Game, exact_or_guessed};
use crate::law::{Family, StartLaw};
use crate::message::{part, say};
use crate::rule::{Evaluator, Expr, Rule, Slot, Value};
use crate::syntax::Entry;

/// What an input holds where the start does not depend on it, as far as the bounds allow.
const FILLER: i64 = 1000;

pub(crate) struct InputStarts<'a> {
    game: &'a Game,
    script: &'a Script,
    /// The variables that hold the numbers when the position is judged.
    pub slots: Vec<Slot>,
    numbers: Vec<(String, RangeInclusive<i64>)>,
}

impl Script {
    /// Whether it has one position, of which it only asks who wins.
    pub fn asks_only_winner(&self) -> bool {
        let [position] = Vec::from_iter(self.positions())[..] else { return false };
        let results = position.results;
        !(self.rule.draws
            || position.needs_moves()
            || [results.grundy, results.length, results.heaps].iter().any(|&it| position.uses(it)))
    }
}

impl<'a> InputStarts<'a> {
    /// `None` unless the position and the rule follow from single numbers of the input.
    pub fn of(game: &'a Game, script: &'a Script) -> Option<Self> {
        let position = script.positions().next().filter(|_| script.asks_only_winner())?;
        let all = flattened(&script.statements);
        let place = all.iter().position(|it| matches!(it.action, Action::Position(_)))?;
        let heaps = position.heaps.iter().flat_map(|heaps| heaps.expressions());
        let mut needed = Vec::from_iter(heaps.flat_map(Expr::free_slots));
        needed.extend(script.rule_constants().iter().map(|open| open.slot));
        let (mut slots, mut numbers) = (Vec::new(), Vec::new());
        for (at, statement) in all[..place].iter().enumerate().rev() {
            for slot in statement.assigned().into_iter().rev() {
                if !needed.contains(&slot) {
                    continue;
                }
                needed.retain(|&other| other != slot);
                // A value that changes later would carry something over from case to case.
                let is_last = !all[at + 1..].iter().any(|later| later.assigned().contains(&slot));
                (is_last && script.precedes_positions(statement)).then_some(())?;
                match &statement.action {
                    Action::Set(_, value) if !value.uses(slot) => needed.extend(value.free_slots()),
                    Action::Read(reads) => {
                        let own = Vec::from_iter(reads.iter().filter(|it| it.slot == slot));
                        let [read] = own[..] else { return None };
                        let item = is_number(read).then_some(&read.item)?;
                        let bounds = script.known.of(&Expr::var(slot, Some(0), statement.span));
                        let (low, high) =
                            (bounds.low.try_into().ok()?, bounds.high.try_into().ok()?);
                        slots.insert(0, slot);
                        numbers.insert(0, (item.name.text.clone(), low..=high));
                    }
                    _ => return None,
                }
            }
        }
        let changes = all.iter().flat_map(|it| it.assigned()).any(|slot| needed.contains(&slot));
        (!changes).then_some(Self { game, script, slots, numbers })
    }

    /// Runs the script on an input with these numbers, up to its position.
    fn reach(&self, numbers: &[i64], judge: &mut Judging, meter: &Meter) -> Result<bool> {
        let (source, mut stop) = (&mut Chosen { slots: &self.slots, numbers }, Stop(judge, None));
        Interpreter::run(self.script, source, &mut stop, meter)?;
        stop.1.ok_or_else(|| Error::input(say::no_position(part::script_reaches_none())))
    }
}

fn is_number(read: &Read) -> bool {
    read.item.count.is_none() && matches!(read.item.entry, Entry::Cell(_))
}

impl Family for InputStarts<'_> {
    fn numbers(&self) -> &[(String, RangeInclusive<i64>)] {
        &self.numbers
    }

    fn rule(&self) -> &Rule {
        &self.script.rule
    }

    fn is_lost(&self, numbers: &[i64], meter: &Meter) -> Result<bool> {
        let mut engine = Engine::new(self.game, self.script, false, meter);
        self.reach(
            numbers,
            &mut |position, evaluator| engine.computes_lost(position, evaluator),
            meter,
        )
    }

    fn admits(&self, numbers: &[i64], meter: &Meter) -> Result<bool> {
        match self.reach(numbers, &mut |_, _| Ok(true), meter) {
            Err(error) if error.is_input() => Ok(false),
            other => other,
        }
    }
}

struct Chosen<'a> {
    slots: &'a [Slot],
    numbers: &'a [i64],
}

impl Source for Chosen<'_> {
    fn entries(&mut self, read: &Read, limits: &Limits) -> Result<Vec<Value>> {
        let chosen = self.slots.iter().position(|&slot| slot == read.slot);
        let number = limits.cells.first().filter(|_| is_number(read)).and_then(|range| {
            let filler = FILLER.min(*range.end()).max(*range.start());
            Some(chosen.map_or(filler, |place| self.numbers[place])).filter(|it| range.contains(it))
        });
        number.map(|it| vec![Value::Int(it)]).ok_or_else(|| Error::input(say::input_ends()))
    }

    fn stops(&mut self, _: &Loop, turns: u64, _: bool) -> Result<bool> {
        Ok(turns > 0)
    }
}

type Judging<'j> = dyn FnMut(&Position, &mut Evaluator) -> Result<bool> + 'j;

/// Ends a script at its first position, and keeps what was said of that.
struct Stop<'s, 'j>(&'s mut Judging<'j>, Option<bool>);

impl Judge for Stop<'_, '_> {
    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        self.1 = Some(self.0(position, evaluator)?);
        Ok(false)
    }
}

/// Leaves positions to the engine until one is beyond it, and from then on to a law of starts.
pub(super) struct Guesser<'g, 'a> {
    engine: &'g mut Engine<'a>,
    starts: &'g InputStarts<'a>,
    /// Empty until a law was sought.
    law: Option<Option<StartLaw>>,
    /// The engine's answers, with which a law must agree.
    answered: Vec<(Vec<i64>, bool)>,
}

impl<'g, 'a> Guesser<'g, 'a> {
    pub fn new(engine: &'g mut Engine<'a>, starts: &'g InputStarts<'a>) -> Self {
        Self { engine, starts, law: None, answered: Vec::new() }
    }
}

impl Judge for Guesser<'_, '_> {
    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        let (Self { engine, starts, law, answered }, meter) = (self, evaluator.meter);
        let number = |&slot: &Slot| evaluator.get(slot).as_int().unwrap_or(0);
        let (numbers, results) =
            (Vec::from_iter(starts.slots.iter().map(number)), position.results);
        if law.is_none() {
            let guess = || {
                let agrees =
                    |law: &StartLaw| answered.iter().all(|(at, lost)| law.is_lost(at) == *lost);
                let found = law.insert(StartLaw::guess(*starts, meter)?.filter(agrees));
                Ok(found.as_ref().map(|_| true))
            };
            exact_or_guessed(&mut || engine.judge(position, evaluator), guess, meter)?;
        } else if matches!(law, Some(None)) {
            return engine.judge(position, evaluator);
        }
        let Some(Some(law)) = law else {
            answered.push((numbers, evaluator.get(results.lost).as_int() == Some(1)));
            return Ok(true);
        };
        if !law.has_computed(&numbers) {
            engine.basis.weaken(&law.basis());
        }
        let is_lost = law.is_lost(&numbers);
        evaluator.set(results.won, (!is_lost).into());
        evaluator.set(results.lost, is_lost.into());
        evaluator.set(results.drawn, 0);
        Ok(true)
    }
}
