//! Compares a solution's output with the right answers, token by token.

use super::form::{Form, Settings, Solved};
use super::shown_move::{MoveReader, Reading, Showing};
use super::trials::{Failure, Reply};
use super::workshop::Workshop;
use crate::error::{Result, shorten, unless_faulty};
use crate::format::{CaseFormat, Variables};
use crate::message::say;
use crate::report::{Move, Outcome, Solution};
use crate::rule::Evaluator;
use crate::solver::SolveOptions;
use crate::warning::{Warning, WarningCode};

/// The position that a solution fails at.
pub(super) struct Blame {
    /// The index of its case.
    pub case: usize,
    pub position: Vec<i64>,
    pub set: Settings,
    pub objection: Option<String>,
    pub why: Solution,
}

/// What a wrong output says of a position.
#[derive(Default)]
pub(super) struct Evidence {
    /// Whether all is right, and more follows.
    pub has_more: bool,
    /// The first token that is wrong, and the right one. `None` if the output ends before it.
    pub pair: Option<(Vec<u8>, Vec<u8>)>,
    pub calls: Option<Outcome>,
    pub reading: Reading,
}

impl Evidence {
    /// What is wrong with the answer. `any_move` is the way to allow every winning move.
    pub fn sentence(&self, outcome: Outcome, any_move: &str) -> String {
        let show =
            |token: &[u8]| shorten(&String::from_utf8_lossy(token), 40).escape_debug().to_string();
        let truth = match outcome {
            Outcome::Won => "the first player wins",
            Outcome::Lost => "the second player wins",
            Outcome::Drawn => "it is a draw",
        };
        match (&self.pair, self.calls.filter(|&called| called != outcome)) {
            _ if self.has_more => "The answer is right, but more output follows it.".to_owned(),
            (None, _) => "The output ends before the answer does.".to_owned(),
            (_, Some(Outcome::Won)) => format!("It calls the position won, but {truth}."),
            (_, Some(_)) => format!("It calls the position lost, but {truth}."),
            _ if !self.reading.wins.is_empty() => format!(
                "Its move wins too, but it is not the preferred one. \
                 If any winning move is right, add {any_move}."
            ),
            _ if self.reading.is_legal => "Its move is legal, but it does not win.".to_owned(),
            _ if self.reading.is_shown => "Its move is not legal.".to_owned(),
            (Some((got, wanted)), _) => {
                format!("It printed `{}` where `{}` belongs.", show(got), show(wanted))
            }
        }
    }
}

/// Where an output goes wrong.
pub(super) struct Fault {
    /// The index of the case.
    pub case: usize,
    /// The index of the token at which its answer starts. `None` if all cases are answered rightly
    /// and more follows.
    pub start: Option<usize>,
}

pub(super) fn tokens(output: &[u8]) -> Vec<&[u8]> {
    let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == b'\x0b';
    output.split(is_space).filter(|token| !token.is_empty()).collect()
}

/// The number of tokens in `answer`, if `given` starts with them.
pub(super) fn leading(answer: &str, given: &[&[u8]]) -> Option<usize> {
    let wanted = tokens(answer.as_bytes());
    given.starts_with(&wanted).then_some(wanted.len())
}

/// A warning if an `output` that passed has other lines than `expected`. DMOJ's standard checker
/// compares the tokens of each line that is not blank. Where another right answer may have another
/// length, `is_free`, only the lines are counted.
pub(super) fn other_line_breaks(expected: &str, output: &[u8], is_free: bool) -> Option<Warning> {
    fn lines(text: &[u8]) -> Vec<Vec<&[u8]>> {
        let lines = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(tokens);
        lines.filter(|line| !line.is_empty()).collect()
    }
    if expected.as_bytes() == output {
        return None;
    }
    let (wanted, given) = (lines(expected.as_bytes()), lines(output));
    if is_free && wanted.len() == given.len() {
        return None;
    }
    let (wanted, given) = wanted.iter().zip(&given).find(|(a, b)| a.len() != b.len())?;
    let [wanted, given] =
        [wanted, given].map(|line| shorten(&String::from_utf8_lossy(&line.join(&b' ')), 40));
    let (message, help) = (say::line_breaks(given, wanted), say::dmoj_rejects_breaks());
    Some(Warning::new(WarningCode::LineBreaks, message, help, None))
}

impl<'w> Workshop<'w, '_> {
    /// `answer` is the engine's output for `cases`.
    pub fn fault_in(
        &mut self,
        cases: &[Solved],
        answer: &str,
        output: &[u8],
    ) -> Result<Option<Fault>> {
        let given = tokens(output);
        let problem = match &mut self.answerer.form {
            _ if given == tokens(answer.as_bytes()) => return Ok(None),
            Form::File(file) => return file.fault_in(cases, output),
            Form::Flags(format) => format.problem,
        };
        self.follow(cases, &given, problem.any_move && problem.shows_move())
    }

    pub fn blame(&mut self, failure: &Failure) -> Result<Blame> {
        let (case, output, mut cases) =
            (failure.culprit(), failure.reply.output(), failure.cases.clone());
        if self.file().is_some() {
            self.test(&mut cases)?;
        }
        if let Some(file) = self.file() {
            return file.blame(&cases, output, matches!(failure.reply, Reply::Output(_)));
        }
        let (solved, options) = (&cases[case], self.answerer.options.clone());
        let set = self.answerer.frame(&solved.case.constants)?.map_or(Vec::new(), |it| it.settings);
        let (options, position) =
            (SolveOptions { outcome: false, ..options }, solved.case.numbers.clone());
        let why = self.solvers.with(&set, |solver| solver.solve(&position, &options, true))?;
        let evidence = failure.fault.as_ref().map(|fault| self.evidence(solved, output, fault));
        let objection = evidence.transpose()?.map(|it| it.sentence(why.outcome(), "--any-move"));
        Ok(Blame { case, position, set, objection, why })
    }

    fn flags(&mut self) -> Option<&mut CaseFormat<'w>> {
        if let Form::Flags(format) = &mut self.answerer.form { Some(format) } else { None }
    }

    /// Right answers may differ in length, so it follows every place where a case could start.
    fn follow(
        &mut self,
        cases: &[Solved],
        given: &[&[u8]],
        any_move: bool,
    ) -> Result<Option<Fault>> {
        let mut starts = vec![0];
        for (case, solved) in cases.iter().enumerate() {
            let mut ends = Vec::new();
            for &start in &starts {
                let mut lengths = Vec::from_iter(leading(&solved.answer, &given[start..]));
                let may_be_longer = self.answerer.outline.answers_vary;
                if any_move && solved.is_won && (lengths.is_empty() || may_be_longer) {
                    let is_needed = lengths.is_empty();
                    lengths.extend(self.read_move(solved, &given[start..], is_needed)?.wins);
                }
                ends.extend(lengths.into_iter().map(|length| start + length));
            }
            ends.sort_unstable();
            ends.dedup();
            if ends.is_empty() {
                return Ok(Some(Fault { case, start: starts.last().copied() }));
            }
            starts = ends;
        }
        Ok((!starts.contains(&given.len())).then(|| Fault { case: cases.len() - 1, start: None }))
    }

    fn read_move(&mut self, solved: &Solved, given: &[&[u8]], insists: bool) -> Result<Reading> {
        let frame = self.answerer.frame(&solved.case.constants)?;
        let (meter, options) = (self.meter(), &self.answerer.options);
        let (Some(frame), Form::Flags(format)) = (frame, &mut self.answerer.form) else {
            return Ok(Reading::default());
        };
        format.load(&solved.case);
        let (problem, numbers) = (format.problem, &solved.case.numbers);
        let Variables { heap, from, to, take, .. } = problem.variables;
        let showing = Showing { template: Some(&problem.won), slots: [heap, from, to, take] };
        let matches = &mut |by: &Move, _| {
            Ok(unless_faulty(format.won(Some(by)))?.and_then(|answer| leading(&answer, given)))
        };
        self.solvers.with(&frame.settings, |solver| {
            let mut evaluator = Evaluator::new(solver.rule(), meter);
            let heaps = numbers.chunks(solver.rule().given().unwrap_or(numbers.len()));
            let states =
                heaps.map(|heap| evaluator.start_state(heap)).collect::<Result<Vec<_>>>()?;
            let states = &Vec::from_iter(states.iter().map(Vec::as_slice));
            let places = &Vec::from_iter((1..=states.len() as i128).map(|number| (number, 1)));
            MoveReader { solver, meter, options, showing, states, places, given, matches }
                .read(insists)
        })
    }

    fn evidence(&mut self, solved: &Solved, output: &[u8], fault: &Fault) -> Result<Evidence> {
        let (given, shows_move) = (tokens(output), self.answerer.outline.shows_move);
        let Some(given) = fault.start.map(|start| &given[start..]) else {
            return Ok(Evidence { has_more: true, ..Evidence::default() });
        };
        let mut pairs = given.iter().zip(tokens(solved.answer.as_bytes()));
        let pair =
            pairs.find(|(got, wanted)| *got != wanted).map(|(a, b)| (a.to_vec(), b.to_vec()));
        let reading =
            if shows_move { self.read_move(solved, given, false)? } else { Reading::default() };
        let Some(format) = self.flags() else { return Ok(Evidence::default()) };
        format.load(&solved.case);
        let calls = match solved.is_won {
            true => (leading(&format.lost()?, given) > Some(0)).then_some(Outcome::Lost),
            false if shows_move => reading.is_shown.then_some(Outcome::Won),
            false => leading(&format.won(None)?, given).map(|_| Outcome::Won),
        };
        Ok(Evidence { has_more: false, pair, calls, reading })
    }
}
