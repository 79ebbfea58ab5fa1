//! Compares a solution's output with the right answers, token by token.

use super::shown_move::{MoveReader, Reading};
use super::workshop::{Solved, Workshop};
use crate::error::{Result, shorten};
use crate::message::say;
use crate::warning::{Warning, WarningCode};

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

impl Workshop<'_, '_> {
    pub fn fault_in(&mut self, cases: &[&Solved], output: &[u8]) -> Result<Option<Fault>> {
        let given = tokens(output);
        let plainly = self.follow(cases, &given, false)?;
        let problem = self.problem();
        if plainly.is_some() && problem.any_move && problem.shows_move() {
            return self.follow(cases, &given, true);
        }
        Ok(plainly)
    }

    /// Right answers may differ in length, so it follows every place where a case could start.
    fn follow(
        &mut self,
        cases: &[&Solved],
        given: &[&[u8]],
        any_move: bool,
    ) -> Result<Option<Fault>> {
        let mut starts = vec![0];
        for (case, solved) in cases.iter().enumerate() {
            let mut ends = Vec::new();
            for &start in &starts {
                let mut lengths = Vec::from_iter(leading(&solved.answer, &given[start..]));
                let may_be_longer = self.problem().answers_vary_in_length();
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
        let answerer = &mut self.answerer;
        self.solvers.with(&solved.case.constants, |solver| {
            MoveReader { solver, answerer, case: &solved.case, given }.read(insists)
        })
    }

    /// A sentence on what is wrong with the answer to `solved`.
    pub fn objection(&mut self, solved: &Solved, output: &[u8], fault: &Fault) -> Result<String> {
        let given = tokens(output);
        let Some(given) = fault.start.map(|start| &given[start..]) else {
            return Ok("The answer is right, but more output follows it.".to_owned());
        };
        let wanted = tokens(solved.answer.as_bytes());
        let same = wanted.iter().zip(given).take_while(|(a, b)| a == b).count();
        let (Some(wanted), Some(got)) = (wanted.get(same), given.get(same)) else {
            return Ok("The output ends before the answer does.".to_owned());
        };
        self.answerer.case_format.load(&solved.case);
        let lost = self.answerer.case_format.lost()?;
        if solved.is_won && leading(&lost, given).is_some_and(|length| length > 0) {
            return Ok("It calls the position lost, but the first player wins.".to_owned());
        }
        let reading = match self.problem().shows_move() {
            true => self.read_move(solved, given, false)?,
            false => Reading::default(),
        };
        let calls_won = match self.problem().shows_move() {
            true => reading.is_shown,
            false => leading(&self.answerer.case_format.won(None)?, given).is_some(),
        };
        let show =
            |token: &[u8]| shorten(&String::from_utf8_lossy(token), 40).escape_debug().to_string();
        Ok(match () {
            _ if calls_won && !solved.is_won => {
                "It calls the position won, but the second player wins.".to_owned()
            }
            _ if !reading.wins.is_empty() => "Its move wins too, but it is not the preferred one. \
                If any winning move is right, add --any-move."
                .to_owned(),
            _ if reading.is_legal => "Its move is legal, but it does not win.".to_owned(),
            _ if reading.is_shown => "Its move is not legal.".to_owned(),
            _ => format!("It printed `{}` where `{}` belongs.", show(got), show(wanted)),
        })
    }
}
