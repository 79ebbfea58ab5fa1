//! Inputs from all over a problem's bounds, on which to try out a search.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::budget::Meter;
use crate::error::{ErrorKind, Result};
use crate::rule::{Evaluator, Expr, Op, Rule, Slot, Value};
use crate::script::{
    Action, Drawing, Heaps, Interpreter, Judge, Position, Read, Script, Statement, Stretch,
};

/// Where in its range each number of an input lies.
#[derive(Clone, Copy)]
pub(super) enum Probe {
    /// At the top, but for the numbers whose place modulo [`SIDES`] is a bit of this mask.
    Corner(u32),
    /// So far below the top for the heaps, and at one end for the constants.
    Largest {
        less: i64,
        has_least_constants: bool,
    },
    /// Lists are as long as they can be, and hold any numbers.
    Full,
    /// As near to this number as it can.
    At(i64),
    Anywhere,
}

pub(super) const SIDES: u32 = 6;

/// The game and a few heaps of one position.
#[derive(Default)]
pub(super) struct Sample {
    pub constants: Vec<(Slot, Value)>,
    /// The fields of each, and whether they hold its memory. There are none if no input was found.
    pub heaps: Vec<(Vec<i64>, bool)>,
    /// Tells samples apart.
    pub digest: u64,
}

impl Sample {
    /// For its game.
    pub fn evaluator<'a>(&self, rule: &'a Rule, meter: &'a Meter) -> Evaluator<'a> {
        let mut evaluator = Evaluator::new(rule, meter);
        self.constants.iter().for_each(|(slot, value)| evaluator.set_value(*slot, value.clone()));
        evaluator
    }
}

pub(super) struct Probes<'a> {
    /// The script with only the first turn of each loop that has positions, and with only the last.
    scripts: [Script; 2],
    /// The numbers in the rule and their neighbours, where its moves are apt to change.
    pub marks: Vec<i64>,
    pub rng: Rng,
    meter: &'a Meter,
}

/// It prints nothing. Chance seldom meets a `require` about lists, so those are left out too.
fn shortened(statements: &[Statement], turn: i64) -> Vec<Statement> {
    let shorten = |statement: &Statement| {
        let mut statement = statement.clone();
        let mut all = crate::script::flattened(std::slice::from_ref(&statement)).into_iter();
        let judges = all.any(|inner| matches!(inner.action, Action::Position(_)));
        let mut is_of_lists = false;
        match &mut statement.action {
            Action::Require(test) => test.walk(&mut |part| {
                is_of_lists |= matches!(part.op, Op::Var(_)) && !part.is_number()
            }),
            Action::For(each) => {
                each.body = shortened(&each.body, turn);
                if judges {
                    let (items, span) = (each.clause.args.remove(0), statement.span);
                    let item = items.with(Op::Index, Expr::int(turn, span));
                    (each.clause.args, each.until) =
                        (vec![Expr::new(Op::List, vec![item], span)], None);
                }
            }
            Action::Print(_) => return None,
            _ => {}
        }
        (!is_of_lists).then_some(statement)
    };
    statements.iter().filter_map(shorten).collect()
}

struct Collector<'s> {
    script: &'s Script,
    sample: Sample,
}

impl Judge for Collector<'_> {
    /// Keeps the largest heap, the first and the last.
    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        for (name, value) in &self.script.derived {
            let value = evaluator.value(value)?;
            name.free_slots().into_iter().for_each(|slot| evaluator.set_value(slot, value.clone()));
        }
        let constants = self.script.rule_constants().into_iter().map(|open| open.slot);
        let slots =
            constants.chain(self.script.derived.iter().flat_map(|(name, _)| name.free_slots()));
        let (constants, mut heaps) =
            (slots.map(|slot| (slot, evaluator.get(slot).clone())).collect(), Vec::new());
        let size = |fields: &[i64]| fields.iter().map(|&field| i128::from(field)).sum::<i128>();
        Heaps::each(&position.heaps, evaluator, &mut |stretch| {
            let heap = match stretch {
                Stretch::Equal { fields, has_memory, .. } => (fields.to_vec(), has_memory),
                Stretch::Range(_, last) => (vec![last], false),
            };
            heaps.resize(3, heap.clone());
            if size(&heap.0) > size(&heaps[0].0) {
                heaps[0] = heap.clone();
            }
            heaps[2] = heap;
            Ok(())
        })?;
        heaps.dedup();
        heaps.retain(|(fields, _)| fields.iter().all(|&field| field >= 0));
        self.sample = Sample { constants, heaps, digest: 0 };
        Ok(true)
    }
}

impl<'a> Probes<'a> {
    pub fn new(script: &Script, meter: &'a Meter) -> Self {
        const MOST_MARKS: usize = 300;
        let numbers = script.rule.expressions().flat_map(Expr::numbers).chain([1]);
        let near = |mark: i64| [-1, 0, 1].map(|step| mark.saturating_add(step));
        let mut marks: Vec<i64> = numbers.flat_map(near).collect();
        marks.sort_unstable_by(|a, b| b.cmp(a));
        marks.dedup();
        marks.truncate(MOST_MARKS);
        let scripts = [0, -1].map(|turn| Script {
            statements: shortened(&script.statements, turn),
            ..script.clone()
        });
        Self { scripts, marks, rng: Rng::with_seed(0), meter }
    }

    pub fn sample(&mut self, probe: Probe) -> Result<Sample> {
        /// The flags' heaps are alike, so a few stand for all.
        const FEW_HEAPS: i64 = 3;
        const LONGEST_SET: i64 = 100_000;
        let is_last = match probe {
            Probe::Largest { less, .. } => less % 2 == 0,
            _ => self.rng.bool(),
        };
        let (script, marks, mut rng) =
            (&self.scripts[usize::from(is_last)], &self.marks, self.rng.fork());
        let (mut place, mut hasher) = (0, rustc_hash::FxHasher::default());
        let counted = |slot: Slot| {
            let all = crate::script::flattened(&script.statements).into_iter();
            let mut reads = all
                .flat_map(|it| if let Action::Read(reads) = &it.action { &reads[..] } else { &[] });
            reads
                .find(|read| read.item.count.as_ref().is_some_and(|count| count.is_var(slot)))
                .map(|read| read.slot)
        };
        let choose = &mut |read: &Read, range: &RangeInclusive<i64>| {
            let is_constant = script.constants.iter().any(|open| open.slot == read.slot);
            let (least, mut most) = (*range.start(), *range.end());
            if let Some(flags) =
                script.flags.as_ref().filter(|_| read.item.depth() == 0 && !is_constant)
            {
                most = match counted(read.slot) {
                    Some(list) if list == flags.numbers && script.rule.given().is_some() => {
                        most.min(FEW_HEAPS)
                    }
                    Some(_) => most.min(LONGEST_SET),
                    None => most,
                }
                .max(least);
            }
            place += 1;
            let wish = match probe {
                Probe::Corner(mask) if mask >> (place % SIDES) & 1 == 1 => least,
                Probe::Largest { has_least_constants: true, .. } if is_constant => least,
                Probe::Largest { less, .. }
                    if !is_constant && (read.item.depth() > 0 || counted(read.slot).is_none()) =>
                {
                    most.saturating_sub(less)
                }
                Probe::Full if read.item.depth() > 0 => rng.i64(least..=most),
                Probe::Corner(_) | Probe::Largest { .. } | Probe::Full => most,
                Probe::At(number) => number,
                Probe::Anywhere => {
                    let span = most.abs_diff(least);
                    let step = rng.u64(..=span) >> rng.u32(..=span.max(1).ilog2());
                    match rng.u8(..6) {
                        0 => marks[rng.usize(..marks.len())],
                        1 => most.saturating_sub_unsigned(step),
                        2 | 3 => least.saturating_add_unsigned(step),
                        _ => rng.i64(least..=most),
                    }
                }
            };
            wish.clamp(least, most).hash(&mut hasher);
            wish.clamp(least, most)
        };
        let drawing = &mut Drawing { choose, rng: self.rng.fork(), turns: 3, meter: self.meter };
        let mut collector = Collector { script, sample: Sample::default() };
        let drawn = self.meter.attempt(500 * crate::budget::MILLISECOND, || {
            Interpreter::run(script, drawing, &mut collector, self.meter)
        });
        match drawn {
            Err(error)
                if !error.is_input()
                    && !matches!(error.kind(), ErrorKind::MemoryLimit | ErrorKind::FixedLimit) =>
            {
                Err(error)
            }
            _ => Ok(Sample { digest: hasher.finish(), ..collector.sample }),
        }
    }
}
