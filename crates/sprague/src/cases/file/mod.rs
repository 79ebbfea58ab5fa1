//! The cases of a problem file. Each is a tape, which the script itself reads and answers.

mod ceiling;
mod follower;
mod improvise;
mod layout;
mod player;

use std::cell::Cell;

use fastrand::Rng;

use super::draw::{Scale, Style};
use super::form::{Frame, Outline, Part, Settings, Solved, no_position};
use super::mistakes::Slip;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::format::{Case, Constants, Sorting, Space};
use crate::game::Game;
use crate::message::{part, say};
use crate::package::Test;
use crate::report::Move;
use crate::rule::{Evaluator, Expr, Slot};
use crate::script::{
    Action, Engine, Input, Interpreter, Judge, Judged, Position, Script, Statement, flattened,
};
use crate::solver::BatchSolver;
use crate::syntax::{Entry, Promise};
use crate::warning::Warning;
use layout::Layout;
use player::{Pen, Player, Record};

/// The code of the error for a game in which play never ends.
const CYCLE: &str = "cycle";
/// A loop without an end has so many cases at most.
const MOST_CASES: i128 = 1_000_000;

pub(super) struct FileForm<'a> {
    layout: Layout<'a>,
    pub engine: Engine<'a>,
    proved: bool,
    /// No case is drawn larger than this.
    ceiling: Scale,
    /// Promises under which chance meets the script's requirements.
    extras: Vec<(usize, Promise)>,
    /// Why the last draw was no legal input.
    last_miss: Option<Error>,
    pub warnings: Vec<Warning>,
    /// What keeps the cases below the bounds.
    pub limit: Option<Error>,
    meter: &'a Meter,
}

/// One run of the script.
struct Take<'t> {
    tapes: &'t [&'t [Vec<i64>]],
    numbers: Option<&'t [i64]>,
    text: Option<&'t str>,
    pen: Pen,
    /// The number of cases that have started.
    cases: &'t Cell<usize>,
}

/// How a run ended: with the output, or with the reason why the input is not legal.
type Ending = std::result::Result<String, Error>;

/// Looks at each position once the engine has judged it. False ends the run.
type Watcher<'w, 'a> =
    &'w mut dyn FnMut(&mut Engine<'a>, &Position, &mut Evaluator) -> Result<bool>;

struct Watched<'w, 'a> {
    engine: &'w mut Engine<'a>,
    watcher: Watcher<'w, 'a>,
}

impl Judge for Watched<'_, '_> {
    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        Ok(self.engine.judge(position, evaluator)?
            && (self.watcher)(self.engine, position, evaluator)?)
    }
}

/// Ends the run at the first position, and keeps the constants of its game.
struct Halt<'s>(&'s Script, Settings);

impl Judge for Halt<'_> {
    fn judge(&mut self, _: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        let constants = self.0.rule_constants().into_iter();
        self.1 = constants.map(|it| (it.name.clone(), evaluator.get(it.slot).clone())).collect();
        Ok(false)
    }
}

impl<'t> Take<'t> {
    fn of(tapes: &'t [&'t [Vec<i64>]], cases: &'t Cell<usize>) -> Self {
        Self { tapes, numbers: None, text: None, pen: Pen::LEAST, cases }
    }

    /// A fault of the rule or of the output is an error. One of the input is an ending.
    fn run(
        self,
        (layout, extras): (&Layout, &[(usize, Promise)]),
        judge: &mut dyn Judge,
        meter: &Meter,
    ) -> Result<(Record, Ending)> {
        const ILLEGAL: [&str; 7] = [
            "broken_requirement",
            "in_statement",
            "invalid_heap",
            "starts_at_goal",
            "negative_field",
            "broken_promise",
            "item_without_value",
        ];
        let mut player = Player::new(layout, self.tapes, self.pen, self.cases, meter);
        (player.numbers, player.extras) = (self.numbers, extras);
        player.text = self.text.map(|text| Input::new("--sample", text, meter));
        let ending = match Interpreter::run(layout.script, &mut player, judge, meter) {
            Err(error) if error.code().is_some_and(|code| ILLEGAL.contains(&code)) => Err(error),
            Err(error) if error.code() == Some(CYCLE) && layout.script.rule_varies() => Err(error),
            Err(error) => return Err(error),
            Ok(_) if player.text.as_ref().is_some_and(|text| text.left_over().is_some()) => {
                Err(Error::input(say::input_left_over()))
            }
            Ok(_) if player.record.spelling.ends_early() => Err(Error::input(say::case_like_end())),
            Ok(output) => Ok(output),
        };
        Ok((player.record, ending))
    }
}

impl<'a> FileForm<'a> {
    pub fn new(game: &'a Game, script: &'a Script, proved: bool, meter: &'a Meter) -> Self {
        Self {
            layout: Layout::of(script),
            engine: Engine::new(game, script, proved, meter),
            proved,
            ceiling: Scale { size: i64::MAX, count: i64::MAX, style: Style::Uniform },
            extras: Vec::new(),
            last_miss: None,
            warnings: Vec::new(),
            limit: None,
            meter,
        }
    }

    pub fn script(&self) -> &'a Script {
        self.layout.script
    }

    pub fn outline(&self) -> Outline {
        let (Layout { script, items, cases, lens, position }, ceiling) =
            (&self.layout, self.ceiling);
        let (known, starts) = (&script.known, script.starts());
        let hull = |item: usize| known.slots[items[item].read.slot];
        let case_counts = match cases.as_ref().map(|cases| (cases.counter, &cases.each.clause)) {
            None => 1..=1,
            Some((Some(counter), _)) => hull(counter).low.max(1)..=hull(counter).high.max(1),
            Some((None, clause)) => match known.length(&clause.args[0]) {
                most @ ..=MOST_CASES => 1..=most.max(1),
                _ => 1..=1000,
            },
        };
        let (mut counts, mut span) = (0..=0, 0);
        let own =
            (0..items.len()).filter(|&it| cases.as_ref().is_none_or(|c| c.counter != Some(it)));
        for index in own.clone() {
            let (item, values) = (&items[index].read.item, hull(index));
            let lengths = match &item.entry {
                _ if items[index].is_count => values.low..=values.high,
                Entry::Word { shortest, longest, .. } => {
                    known.of(shortest).low..=known.of(longest).high
                }
                _ => match item.count.as_ref().map_or(Some(1), Expr::as_int) {
                    Some(count) if item.count.is_some() || self.layout.is_main(index) => {
                        count.into()..=count.into()
                    }
                    _ => 0..=0,
                },
            };
            let is_heaps = lens.is_none() || self.layout.is_main(index);
            if is_heaps {
                counts = *counts.start().max(lengths.start())..=*counts.end().max(lengths.end());
            }
            span = if items[index].is_count && is_heaps {
                span
            } else {
                span.max(values.high - values.low)
            };
        }
        let narrow = |number: i128| number.clamp(0, i64::MAX.into()) as i64;
        let least = narrow(*counts.start());
        let shows_move = script.positions().any(Position::shows_move);
        Outline {
            cases: narrow(*case_counts.start())..=narrow(*case_counts.end()),
            heaps: least..=narrow(*counts.end()).min(least.saturating_add(ceiling.count)).max(1),
            span: narrow(span).min(ceiling.size) as u64,
            reach: starts.reach().unwrap_or(0),
            has_one_heap: starts.has_one_heap(),
            is_direct: lens.is_some(),
            has_constants: own.clone().any(|index| !self.layout.is_main(index)),
            rule_varies: script.rule_varies(),
            is_sum: script.rule.given().is_some(),
            shows_move,
            answers_vary: script.any_move && shows_move,
            prefer: position.and_then(|position| position.prefer).unwrap_or_default(),
        }
    }

    /// The mistakes that the script's output would show.
    pub fn slips(&self, outline: &Outline) -> Vec<Slip> {
        let (script, single) = (self.script(), self.layout.position);
        let prints = flattened(&script.statements).into_iter();
        let prints = prints.filter(|statement| matches!(statement.action, Action::Print(_)));
        let printed =
            Vec::from_iter(prints.flat_map(Statement::expressions).flat_map(Expr::free_slots));
        // Mistakes in several positions may cancel in a sum.
        let printed = if single.is_some() { script.sources_of(printed) } else { printed };
        let shows = |slots: &[Slot]| slots.iter().any(|slot| printed.contains(slot));
        let tells_winner = script.positions().all(|it| shows(&[it.results.won, it.results.lost]));
        let ordered = single.filter(|it| it.shows_move() && !it.lists_moves() && !script.any_move);
        let mut slips = Slip::all_for(&script.rule, outline);
        slips.retain(|slip| match (slip, ordered) {
            _ if slip.is_plain() => tells_winner,
            (Slip::NoExceptions, _) => tells_winner && outline.is_direct,
            (Slip::OtherConvention | Slip::Overflow, _) => tells_winner && single.is_some(),
            (_, None) => false,
            (_, Some(position)) if !position.keys.is_empty() => *slip == Slip::OtherOrder,
            (Slip::TieBreak, Some(position)) => shows(&position.results.of_move()[..3]),
            _ => *slip != Slip::OtherOrder,
        });
        slips
    }

    fn watch(&mut self, take: Take, watcher: Watcher<'_, 'a>) -> Result<(Record, Ending)> {
        let judge = &mut Watched { engine: &mut self.engine, watcher };
        take.run((&self.layout, &self.extras), judge, self.meter)
    }

    /// Runs one case up to its first position.
    fn glance(&self, tape: &[Vec<i64>], pen: Pen) -> Result<(Record, Ending, Settings)> {
        let (tapes, cases, mut halt) = ([tape], Cell::new(0), Halt(self.script(), Vec::new()));
        let take = Take { pen, ..Take::of(&tapes, &cases) };
        let (record, ending) = take.run((&self.layout, &self.extras), &mut halt, self.meter)?;
        Ok((record, ending, halt.1))
    }

    /// Runs and answers one case.
    fn play(
        &mut self,
        tape: &[Vec<i64>],
        numbers: Option<&[i64]>,
        pen: Pen,
    ) -> Result<(Record, std::result::Result<Solved, Error>)> {
        let (tapes, cases) = ([tape], Cell::new(0));
        let mut solved = Solved::default();
        let take = Take { numbers, pen, ..Take::of(&tapes, &cases) };
        let (record, ending) = self.watch(take, &mut |engine, position, evaluator| {
            let holds = |slot| evaluator.get(slot).is_true();
            let (is_won, is_lost) = (holds(position.results.won), holds(position.results.lost));
            let numbers = engine.with_last(|solver, judged| Ok(given_numbers(solver, judged)))?;
            solved.add_position(numbers.as_deref(), is_won, is_lost);
            if solved.positions == 1 {
                solved.case.numbers = numbers.unwrap_or_default();
            }
            Ok(true)
        })?;
        let ending = ending.and_then(|answer| match solved.positions {
            0 => Err(no_position(part::script_reaches_none())),
            _ => Ok(answer),
        });
        let solved = ending.map(|answer| {
            let last_constant = record.parts.iter().rposition(|part| {
                part.item.is_some_and(|item| self.layout.items[item].is_constant)
            });
            solved.head = record.starts.first().copied().unwrap_or(0);
            solved.game = last_constant.map_or(0, |place| place + 1).max(solved.head);
            solved.case.constants = record.tape.clone();
            Solved { input: record.spelling.text.clone(), answer, ..solved }
        });
        Ok((record, solved))
    }

    /// The legal case that is nearest to `case`. Its numbers count only if they are `direct`.
    pub fn solve(&mut self, case: &Case, direct: bool) -> Result<Option<Solved>> {
        let numbers = direct.then_some(&case.numbers[..]);
        Ok(self.play(&case.constants, numbers, Pen::LEAST)?.1.ok())
    }

    pub fn parts(&mut self, case: &Case) -> Result<Vec<Part>> {
        Ok(self.play(&case.constants, None, Pen::LEAST)?.0.parts)
    }

    /// The positions that can take the place of the tape's. `None` if the tape is no legal case.
    pub fn frame(&self, tape: &Constants) -> Result<Option<Frame>> {
        let (record, ending, settings) = self.glance(tape, Pen::LEAST)?;
        let mut lines = record.parts.iter().zip(record.tape.iter().zip(tape));
        if ending.is_err() || lines.any(|(part, (new, old))| !part.is_main && new != old) {
            return Ok(None);
        }
        let place = |item: usize| record.parts.iter().position(|part| part.item == Some(item));
        let cells = |item: &usize| place(*item).map_or(&[][..], |place| &record.parts[place].cells);
        let width = self.script().rule.given().unwrap_or(1);
        let mut space = Space { counts: 1..=1, sizes: vec![0..=i64::MAX; width], sorting: None };
        if let Some(lens) = &self.layout.lens {
            let main = lens.items.iter().filter_map(|&item| place(item));
            let count = (main.map(|place| record.tape[place].len()).sum::<usize>() / width) as i64;
            space.sizes = lens.items.iter().flat_map(cells).take(width).cloned().collect();
            space.counts = match lens.counter.as_ref().map(cells) {
                Some([counts]) => (*counts.start()).max(1)..=*counts.end(),
                _ => count..=count,
            };
            let promises = &self.layout.items[lens.items[0]].read.item.promises;
            space.sorting = promises.iter().find_map(|it| Sorting::named(it.name()));
            space.sorting.take_if(|_| width > 1);
            if count == 0 || space.sizes.len() < width || space.counts.is_empty() {
                return Ok(None);
            }
        }
        Ok(Some(Frame { constants: tape.clone(), space, settings }))
    }

    /// A tape that starts with `kept`, and is legal up to its first position.
    pub fn draw_tape(
        &mut self,
        kept: &[Vec<i64>],
        scale: Scale,
        rng: &mut Rng,
    ) -> Result<Option<Constants>> {
        let scale = Scale { count: scale.count.clamp(1, 4), ..scale };
        self.retry(kept, scale, true, rng, |this, tape, pen| {
            let (record, ending, _) = this.glance(tape, pen)?;
            let tape = ending.map(|_| record.tape.clone());
            Ok((record, tape))
        })
    }

    /// A case whose tape starts with `kept`.
    pub fn draw(
        &mut self,
        kept: &[Vec<i64>],
        scale: Scale,
        rng: &mut Rng,
    ) -> Result<Option<Solved>> {
        self.retry(kept, scale, true, rng, |this, tape, pen| this.play(tape, None, pen))
    }

    /// Draws until `play` takes the input. What breaks a requirement is drawn again: first the last
    /// item that it speaks of, then all of them, and then, if it `may_shrink`, at smaller scales.
    fn retry<T>(
        &mut self,
        kept: &[Vec<i64>],
        scale: Scale,
        may_shrink: bool,
        rng: &mut Rng,
        play: impl Fn(&mut Self, &[Vec<i64>], Pen) -> Result<(Record, std::result::Result<T, Error>)>,
    ) -> Result<Option<T>> {
        /// A scale gets so many tries in a row without progress, or a few and so much work.
        const MOST_MISSES: u32 = 120;
        const FEWEST_MISSES: u32 = 6;
        const WORK: u64 = 30 * MILLISECOND;
        const MOST_SCALES: u32 = 24;
        let Scale { size, count, .. } = self.ceiling;
        let mut scale =
            Scale { size: scale.size.min(size), count: scale.count.min(count), ..scale };
        let (mut tape, start) = (kept.to_vec(), self.meter.spent());
        for round in 0..if may_shrink { MOST_SCALES } else { 1 } {
            let (mut misses, mut furthest, end) = (0, 0, self.meter.spent() + WORK);
            while misses < MOST_MISSES {
                let jitter = i64::from(misses.min(3));
                let style = if misses < 2 {
                    scale.style
                } else {
                    [Style::Uniform, Style::Spread][misses as usize % 3 / 2]
                };
                let pen = Pen { scale: Scale { style, ..scale }, jitter, seed: rng.u64(..) };
                let (record, miss) = match play(self, &tape, pen)? {
                    (_, Ok(made)) => return Ok(Some(made)),
                    (record, Err(miss)) => (record, miss),
                };
                misses = if record.tape.len() > furthest && furthest > 0 { 0 } else { misses + 1 };
                furthest = furthest.max(record.tape.len());
                let places = self.suspects(&miss).into_iter().filter_map(|item| {
                    record.parts.iter().rposition(|part| part.item == Some(item))
                });
                let cut = if misses % 4 == 1 { places.max() } else { places.min() };
                let cut = cut.filter(|_| misses % 16 != 15).unwrap_or(0).max(kept.len());
                tape = kept
                    .iter()
                    .cloned()
                    .chain(record.tape.into_iter().take(cut).skip(kept.len()))
                    .collect();
                if miss.code() == Some(CYCLE) {
                    self.avoid_cycles();
                }
                self.last_miss = Some(miss);
                let spent = self.meter.spent();
                if spent > end && (misses >= FEWEST_MISSES || spent > end + 4 * WORK) {
                    break;
                }
            }
            if self.meter.spent() > start + 40 * WORK && round > 2 {
                break;
            }
            tape = kept.to_vec();
            scale.count = scale.count.min(*self.outline().heaps.end()) / 4;
            if scale.count == 0 && round > 0 {
                scale = Scale::any(rng);
                (scale.size, scale.count) = (scale.size.min(size), scale.count.min(count));
            }
        }
        Ok(None)
    }

    /// The `require` that `miss` is about.
    fn requirement(&self, miss: &Error) -> Option<&'a Expr> {
        let script = self.script();
        flattened(&script.statements).into_iter().find_map(|statement| match &statement.action {
            Action::Require(test)
                if miss.location() == Some(&script.rule.sources.locate(test.span)) =>
            {
                Some(test)
            }
            _ => None,
        })
    }

    /// The items that a broken requirement depends on, with their counts.
    fn suspects(&self, miss: &Error) -> Vec<usize> {
        let Some(test) = self.requirement(miss) else { return Vec::new() };
        let (slots, items) = (self.script().sources_of(test.free_slots()), &self.layout.items);
        let named = (0..items.len()).filter(|&item| slots.contains(&items[item].read.slot));
        named.flat_map(|item| [item].into_iter().chain(items[item].counter)).collect()
    }

    /// Why no case could be drawn.
    pub fn refusal(&self) -> Error {
        match &self.last_miss {
            Some(miss) => match self.requirement(miss) {
                Some(test) => {
                    let sources = &self.script().rule.sources;
                    let error = sources.error(test.span, say::never_met(sources.quote(test.span)));
                    error.with_help(self.advice(test))
                }
                None => miss.clone().after(say::no_legal_input()),
            },
            None => Error::fixed_limit(say::no_case_answered()),
        }
    }

    /// The input and the answer of `cases`, which are alike up to their heads. Where their sum
    /// breaks a promise, the last ones go, or give way to the least case if the input needs them.
    pub fn test(&mut self, cases: &mut Vec<Solved>, fewest: usize) -> Result<Option<Test>> {
        if let [Solved { input, answer, .. }] = &cases[..] {
            return Ok(Some(Test { input: input.clone(), answer: answer.clone() }));
        }
        let mut kept = cases.len();
        loop {
            let tapes = Vec::from_iter(cases.iter().map(|solved| &solved.case.constants[..]));
            let started = Cell::new(0);
            let (record, ending) =
                self.watch(Take::of(&tapes, &started), &mut |_, _, _| Ok(true))?;
            let sound = match ending {
                Ok(answer) if !record.is_changed => {
                    return Ok(Some(Test { input: record.spelling.text, answer }));
                }
                Ok(_) => record.first_changed.saturating_sub(1),
                Err(miss) => {
                    self.last_miss = Some(miss);
                    if record.is_changed { record.first_changed } else { started.get() }
                        .saturating_sub(1)
                }
            };
            if sound >= fewest {
                cases.truncate(sound);
                continue;
            }
            if kept == 0 {
                return Ok(None);
            }
            kept = if sound < kept { sound } else { kept / 2 };
            let head = cases[0].case.constants[..cases[0].head].to_vec();
            let Some(least) = self.draw(&head, Pen::LEAST.scale, &mut Rng::with_seed(0))? else {
                return Ok(None);
            };
            cases.truncate(kept);
            cases.resize(fewest, least);
        }
    }

    /// The answer to a won case of one position, if it showed this move.
    pub fn answer_with(&mut self, case: &Case, by: &Move) -> Result<String> {
        let (tapes, cases) = ([&case.constants[..]], Cell::new(0));
        let (_, ending) =
            self.watch(Take::of(&tapes, &cases), &mut |engine, position, evaluator| {
                engine
                    .with_last(|_, judged| judged.show(position, by, by.heap as i128, evaluator))?;
                Ok(true)
            })?;
        ending
    }

    /// The cases of an input that the user wrote.
    pub fn read(&mut self, text: &str) -> Result<Vec<Solved>> {
        let cases = Cell::new(0);
        let take = Take { text: Some(text), ..Take::of(&[], &cases) };
        let judge = &mut self.engine;
        let (Record { tape, mut starts, .. }, ending) =
            take.run((&self.layout, &[]), judge, self.meter)?;
        ending?;
        if starts.is_empty() && self.layout.cases.is_some() {
            return Err(no_position("it has no case"));
        } else if starts.is_empty() {
            starts.push(0);
        }
        starts.push(tape.len());
        let solved = starts.windows(2).map(|case| {
            let tape = [&tape[..starts[0]], &tape[case[0]..case[1]]].concat();
            self.play(&tape, None, Pen::LEAST)?.1
        });
        solved.collect()
    }
}

/// The given fields of all heaps, if they say all that there is to say of the position.
fn given_numbers(solver: &BatchSolver, judged: &Judged) -> Option<Vec<i64>> {
    let rule = solver.rule();
    let is_plain = judged.is_plain && (rule.given().is_some() || judged.states.len() == 1);
    is_plain.then(|| judged.states.iter().flat_map(|it| rule.given_part(it)).copied().collect())
}
