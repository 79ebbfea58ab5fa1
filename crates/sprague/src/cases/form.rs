//! How a problem's cases are spelt and answered: by the templates of flags, or by a file's script.

use super::file::FileForm;
use super::mistakes::Slip;
use crate::basis::Basis;
use crate::budget::{MILLISECOND, Meter};
use crate::error::{Error, ErrorKind, Result};
use crate::format::{Case, CaseFormat, Constants, Problem, Range, Space, Task, Varied};
use crate::game::Game;
use crate::message::{Message, reason, say};
use crate::report::{Move, Outcome};
use crate::rule::{Evaluator, Value};
use crate::solver::{BatchSolver, Prefer, SolveOptions};

/// The values of the constants that a game depends on.
pub(super) type Settings = Vec<(String, Value)>;

/// A case with the engine's answer. A file's `constants` are its whole tape.
#[derive(Clone, Debug, Default)]
pub(super) struct Solved {
    pub case: Case,
    /// Of its first position.
    pub is_won: bool,
    /// For a file, the input that holds it alone.
    pub input: String,
    pub answer: String,
    /// How many positions it has, and how many of them are lost.
    pub positions: u64,
    pub lost: u64,
    /// The plain mistakes that it defeats.
    pub defeats: Vec<Slip>,
    /// So many of its constants are the same for all cases of an input, and so many fix its game.
    pub head: usize,
    pub game: usize,
}

impl Solved {
    pub fn add_position(&mut self, numbers: Option<&[i64]>, is_won: bool, is_lost: bool) {
        self.is_won |= is_won && self.positions == 0;
        (self.positions, self.lost) = (self.positions + 1, self.lost + u64::from(is_lost));
        for slip in Slip::plainly_failing(numbers, is_won) {
            if !self.defeats.contains(&slip) {
                self.defeats.push(slip);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.case.numbers.len().max(self.case.constants.iter().map(Vec::len).sum())
    }
}

/// A choice of constants, with the positions that it allows.
pub(super) struct Frame {
    pub constants: Constants,
    pub space: Space,
    pub settings: Settings,
}

/// What one list among a case's constants is.
#[derive(Clone)]
pub(super) struct Part {
    /// The item of a file that gave it.
    pub item: Option<usize>,
    /// The bounds that its numbers take in turn, and how many numbers make an entry.
    pub cells: Vec<Range>,
    pub width: usize,
    /// The fewest entries, if it may lose some, and the list whose one number counts them.
    pub fewest: Option<usize>,
    pub counter: Option<usize>,
    /// For a part of a turn of a loop: the list that counts the turns, and which turn it is.
    pub turn: Option<(usize, usize)>,
    pub is_count: bool,
    /// Whether the case's `numbers` take its place.
    pub is_main: bool,
}

impl Part {
    pub fn number(range: Range) -> Self {
        let (item, fewest, counter, turn) = Default::default();
        let cells = vec![range];
        Self { item, cells, width: 1, fewest, counter, turn, is_count: false, is_main: false }
    }

    /// The plainest number at `place`.
    pub fn floor(&self, place: usize) -> i64 {
        let range = &self.cells[place % self.cells.len()];
        0.min(*range.end()).max(*range.start())
    }
}

/// What a problem's bounds and output allow.
#[derive(Clone)]
pub(super) struct Outline {
    /// The cases in an input, and the heaps, or else the longest list, in a case.
    pub cases: Range,
    pub heaps: Range,
    /// The most that a number can lie above its lower bound, and the largest field.
    pub span: u64,
    pub reach: i64,
    /// Whether a case's `numbers` are its position, and can be chosen freely.
    pub is_direct: bool,
    pub has_constants: bool,
    pub rule_varies: bool,
    pub has_one_heap: bool,
    /// Whether the order of a position's numbers is only that of its heaps.
    pub is_sum: bool,
    pub shows_move: bool,
    /// Whether two right answers may have different numbers of tokens.
    pub answers_vary: bool,
    pub prefer: Prefer,
}

impl Outline {
    fn of_flags(problem: &Problem) -> Self {
        Self {
            cases: problem.case_counts(),
            heaps: problem.heaps.as_ref().map_or(1..=1, |heaps| heaps.least()..=heaps.most()),
            span: problem.widest_span(),
            reach: problem.reach().unwrap_or(0),
            is_direct: true,
            has_constants: !problem.varied.is_empty(),
            rule_varies: problem.rule_varies(),
            has_one_heap: problem.has_one_heap(),
            is_sum: problem.rule.given().is_some(),
            shows_move: problem.shows_move(),
            answers_vary: problem.any_move && problem.answers_vary_in_length(),
            prefer: problem.prefer,
        }
    }
}

pub(super) enum Form<'a> {
    Flags(Box<CaseFormat<'a>>),
    File(Box<FileForm<'a>>),
}

/// Answers the cases of one problem.
pub(super) struct Answerer<'a> {
    pub form: Form<'a>,
    pub outline: Outline,
    pub options: SolveOptions,
    /// The weakest basis of any answer to flags so far.
    basis: Basis,
    /// The largest number that was answered, and the most work that a case took.
    pub answered: i64,
    pub dearest: u64,
    /// Whether a case is answered whatever it takes.
    pub insists: bool,
    /// Whether a legal case was left out.
    pub has_skipped: bool,
    pub meter: &'a Meter,
}

impl<'a> Answerer<'a> {
    pub fn new(game: &'a Game, task: &'a Task, proved: bool, meter: &'a Meter) -> Self {
        let (outline, form) = match task {
            Task::Flags(_, problem) => {
                (Outline::of_flags(problem), Form::Flags(Box::new(CaseFormat::new(problem, meter))))
            }
            Task::File(script) => {
                let file = FileForm::new(game, script, proved, meter);
                (file.outline(), Form::File(Box::new(file)))
            }
        };
        let prefer = if outline.shows_move { outline.prefer } else { Prefer::default() };
        let allow_draw = matches!(task, Task::File(_));
        let options =
            SolveOptions { prefer, proved, outcome: true, allow_draw, ..Default::default() };
        let (basis, answered, dearest) = (Basis::Computed, -1, 0);
        let (insists, has_skipped) = (false, false);
        Self { form, outline, options, basis, answered, dearest, insists, has_skipped, meter }
    }

    /// The weakest basis of any answer so far.
    pub fn basis(&self) -> Basis {
        let basis =
            if let Form::File(file) = &self.form { &file.engine.basis } else { &self.basis };
        match basis {
            Basis::Proved { .. } if self.outline.rule_varies => {
                Basis::proved(reason::for_each_choice())
            }
            other => other.clone(),
        }
    }

    /// The mistakes that the problem's output would show.
    pub fn slips(&self) -> Vec<Slip> {
        let problem = match &self.form {
            Form::File(file) => return file.slips(&self.outline),
            Form::Flags(format) => format.problem,
        };
        let orders_moves = self.outline.shows_move && !problem.any_move;
        let moved = [problem.variables.heap, problem.variables.from, problem.variables.to];
        let mut slips = Slip::all_for(&problem.rule, &self.outline);
        slips.retain(|slip| match slip {
            Slip::OtherOrder => false,
            Slip::TieBreak => orders_moves && moved.iter().any(|&slot| problem.won.uses(slot)),
            _ => orders_moves || *slip < Slip::FirstHeap,
        });
        slips
    }

    /// The work that a case may take. A few positions cost far more than others that are as large,
    /// as where one field is tiny and another huge. Those are passed over.
    pub fn effort(&self, numbers: &[i64]) -> u64 {
        let is_warm = matches!(self.form, Form::File(_)) && !self.outline.rule_varies;
        let least = if is_warm { 15 } else { 50 } * MILLISECOND;
        match self.insists || numbers.iter().any(|&number| number > self.answered) {
            true => u64::MAX,
            false => least + 3 * self.dearest + 2000 * numbers.len() as u64,
        }
    }

    /// `None` for a position that the problem has no answer to, or that is passed over.
    pub fn solve(&mut self, solver: &mut BatchSolver, case: Case) -> Result<Option<Solved>> {
        if !is_playable(solver, &case.numbers, self.meter)? {
            return Ok(None);
        }
        if let Form::File(_) = self.form {
            return self.solve_file(&case, true);
        }
        let (meter, start, shows_move) = (self.meter, self.meter.spent(), self.outline.shows_move);
        let solve = || solver.solve(&case.numbers, &self.options, shows_move);
        let (Some(solution), Form::Flags(format)) =
            (within(self.effort(&case.numbers), meter, solve)?, &mut self.form)
        else {
            self.has_skipped = true;
            return Ok(None);
        };
        self.dearest = self.dearest.max(meter.spent() - start);
        self.answered = case.numbers.iter().copied().fold(self.answered, i64::max);
        meter.spend(500)?;
        let is_won = solution.outcome() == Outcome::Won;
        let by = solution.moves.and_then(|moves| moves.into_iter().next()).filter(|_| shows_move);
        match solution.limit {
            _ if !is_won || !shows_move => {}
            Some(_) if format.problem.any_move && by.is_some() => {}
            Some(limit) => return Err(limit.after(say::move_unknown())),
            None if by.is_none() => return Ok(None),
            None => {}
        }
        self.basis.weaken(&solution.basis);
        format.load(&case);
        let answer = if is_won { format.won(by.as_ref())? } else { format.lost()? };
        let mut solved = Solved { answer, ..Solved::default() };
        solved.add_position(Some(&case.numbers), is_won, !is_won);
        Ok(Some(Solved { case, ..solved }))
    }

    /// A file's case. Its numbers count only if they are `direct`.
    pub fn solve_file(&mut self, case: &Case, direct: bool) -> Result<Option<Solved>> {
        let effort = self.effort(&case.numbers);
        let Form::File(file) = &mut self.form else { return Ok(None) };
        let solved = within(effort, self.meter, || file.solve(case, direct))?;
        self.has_skipped |= solved.is_none();
        Ok(solved.flatten())
    }

    /// The answer to a won case, if it showed this move.
    pub fn answer_with(&mut self, case: &Case, by: &Move) -> Result<String> {
        match &mut self.form {
            Form::File(file) => file.answer_with(case, by),
            Form::Flags(format) => {
                format.load(case);
                format.won(Some(by))
            }
        }
    }

    /// `None` if the constants break their own bounds, or leave no position.
    pub fn frame(&mut self, constants: &Constants) -> Result<Option<Frame>> {
        let format = match &mut self.form {
            Form::File(file) => return file.frame(constants),
            Form::Flags(format) => format,
        };
        let varied = format.problem.varied.iter().zip(constants);
        let settings = varied.map(|(each, it)| (each.name.clone(), each.value(it))).collect();
        let frame = |space| Frame { constants: constants.clone(), space, settings };
        Ok(format.space(constants)?.map(frame))
    }

    /// One for each of the case's constants.
    pub fn parts(&mut self, case: &Case) -> Result<Vec<Part>> {
        let part = |varied: &Varied| Part {
            fewest: varied.items.as_ref().map(|items| items.least() as usize),
            ..Part::number(varied.values.least()..=varied.values.most())
        };
        match &mut self.form {
            Form::File(file) => file.parts(case),
            Form::Flags(format) => Ok(format.problem.varied.iter().map(part).collect()),
        }
    }

    /// Why no case could be made.
    pub fn refusal(&self) -> Error {
        match &self.form {
            Form::File(file) => file.refusal(),
            Form::Flags(format) if format.problem.rule.valid.is_some() => {
                Error::input(say::no_valid_position()).with_help(say::bounds_of_valid())
            }
            Form::Flags(_) => no_position("in every one the game is already over"),
        }
    }
}

/// `None` if `work` takes more than a limited `effort`, or more memory than there is.
pub(super) fn within<T>(
    effort: u64,
    meter: &Meter,
    work: impl FnOnce() -> Result<T>,
) -> Result<Option<T>> {
    if effort == u64::MAX {
        return work().map(Some);
    }
    match meter.attempt(effort, work) {
        Err(error) if error.kind() == ErrorKind::MemoryLimit => Ok(None),
        done => done,
    }
}

/// Whether every heap is valid, and none meets the goal already.
pub(super) fn is_playable(solver: &BatchSolver, numbers: &[i64], meter: &Meter) -> Result<bool> {
    let rule = solver.rule();
    if rule.is_unrestricted() {
        return Ok(true);
    }
    let mut evaluator = Evaluator::new(rule, meter);
    for heap in numbers.chunks(rule.given().unwrap_or(numbers.len())) {
        let state = evaluator.start_state(heap)?;
        if evaluator.is_out_of_play(&state)? {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn no_position(cause: impl Into<Message>) -> Error {
    Error::input(say::no_position(cause))
}
