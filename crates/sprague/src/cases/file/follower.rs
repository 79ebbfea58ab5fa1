//! Follows a solution's output through a script, to find the position that it gets wrong.

use std::cell::Cell;
use std::ptr;

use super::{FileForm, Take, given_numbers};
use crate::budget::MILLISECOND;
use crate::cases::form::Solved;
use crate::cases::referee::{Blame, Evidence, Fault, tokens};
use crate::cases::shown_move::{MoveReader, Reading, Showing};
use crate::error::{Result, unless_faulty};
use crate::report::{Move, Outcome, Player, Solution};
use crate::rule::Evaluator;
use crate::script::{Action, Engine, Interpreter, Judge, Position, Script, Statement, flattened};
use crate::solver::SolveOptions;

/// An output's tokens, with one space before and after each.
struct Spaced(Vec<u8>);

impl Spaced {
    fn new(output: &[u8]) -> Self {
        let words = tokens(output).into_iter().flat_map(|token| token.iter().chain(b" "));
        Self(b" ".iter().chain(words).copied().collect())
    }

    /// Where `text` ends, if it stands at `at`. It may start and end within a token.
    fn after(&self, at: usize, text: &str) -> Option<usize> {
        text.bytes().try_fold(at, |at, byte| match byte {
            _ if byte.is_ascii_whitespace() && self.0[at - 1] == b' ' => Some(at),
            _ if byte.is_ascii_whitespace() => (self.0.get(at) == Some(&b' ')).then_some(at + 1),
            _ => (self.0.get(at) == Some(&byte)).then_some(at + 1),
        })
    }

    fn tokens_from(&self, at: usize, most: usize) -> Vec<&[u8]> {
        self.0[at..].split(|&byte| byte == b' ').filter(|it| !it.is_empty()).take(most).collect()
    }
}

struct Follower<'f, 'a> {
    engine: &'f mut Engine<'a>,
    script: &'a Script,
    given: Spaced,
    /// Right answers may differ in length, so it follows every place where the next could start.
    starts: Vec<usize>,
    /// How much of the jury's output is matched.
    heard: usize,
    cases: &'f Cell<usize>,
    /// The case and the outcome of the last position.
    last: (usize, Outcome),
    explains: bool,
    /// Once the output has gone wrong.
    evidence: Option<Evidence>,
}

impl Follower<'_, '_> {
    fn advance(&mut self, text: &str, mut ends: Vec<usize>) {
        ends.extend(self.starts.iter().filter_map(|&start| self.given.after(start, text)));
        ends.sort_unstable();
        ends.dedup();
        self.heard += text.len();
        match (ends.is_empty(), self.starts.last()) {
            (true, Some(&start)) => {
                // The difference is shown from the start of its token.
                let word =
                    self.given.0[..start].iter().rposition(|&byte| byte == b' ').unwrap_or(0);
                let text = [&self.given.0[word..start], text.as_bytes()].concat();
                let wanted = tokens(&text);
                let given = self.given.tokens_from(word, wanted.len());
                let differs = wanted.iter().zip(&given).position(|(a, b)| a != b);
                let at = differs
                    .or((given.len() == wanted.len()).then(|| given.len().saturating_sub(1)));
                let pair = at.and_then(|at| Some((given.get(at)?.to_vec(), wanted[at].to_vec())));
                self.evidence = Some(Evidence { pair, ..Evidence::default() });
            }
            _ => self.starts = ends,
        }
    }

    fn read_move(
        &mut self,
        (position, answer): (&Position, &[Statement]),
        start: usize,
        insists: bool,
        evaluator: &mut Evaluator,
    ) -> Result<Reading> {
        let (script, given, slots) = (self.script, &self.given, position.results.of_move());
        let saved = slots.map(|slot| evaluator.get(slot).clone());
        let mut templates = Vec::new();
        let mut is_plain = true;
        for statement in answer {
            match &statement.action {
                Action::Print(print) => {
                    templates.extend([&print.text].into_iter().chain(&print.otherwise))
                }
                _ => is_plain = false,
            }
        }
        templates.retain(|template| slots.iter().any(|&slot| template.uses(slot)));
        let template = templates.first().copied().filter(|_| is_plain && templates.len() == 1);
        let is_alone = answer.iter().all(|statement| {
            matches!(&statement.action, Action::Print(print) if print.test.as_ref().is_some_and(|test| {
                test.is_var(position.results.lost) || test.is_var(position.results.drawn)
            }) || template.is_some_and(|it| ptr::eq(it, &print.text) || print.otherwise.as_ref().is_some_and(|other| ptr::eq(it, other))))
        });
        let showing = Showing { template: template.filter(|_| is_alone), slots };
        let options = SolveOptions { allow_draw: true, outcome: true, ..SolveOptions::default() };
        let meter = evaluator.meter;
        let reading = self.engine.with_last(|solver, judged| {
            let longest = judged.states.iter().map(|state| state.len()).max().unwrap_or(0);
            let matches = &mut |by: &Move, heap: i128| {
                judged.show(position, by, heap, evaluator)?;
                let text = unless_faulty(Interpreter::rehearse(script, answer, evaluator))?;
                Ok(text.and_then(|text| given.after(start, &text)))
            };
            let given = &given.tokens_from(start, 64 + 2 * longest);
            let (states, places, options) = (&judged.states[..], &judged.places[..], &options);
            MoveReader { solver, meter, options, showing, states, places, given, matches }
                .read(insists)
        });
        slots.into_iter().zip(saved).for_each(|(slot, value)| evaluator.set_value(slot, value));
        reading
    }

    /// What the output says of a position that it gets wrong.
    fn examine(
        &mut self,
        position: &Position,
        answer: &[Statement],
        evaluator: &mut Evaluator,
    ) -> Result<()> {
        let (Some(mut evidence), Some(&start)) = (self.evidence.take(), self.starts.last()) else {
            return Ok(());
        };
        let results = &position.results;
        let jury = Interpreter::rehearse(self.script, answer, evaluator)?;
        for (slot, outcome) in [(results.lost, Outcome::Lost), (results.won, Outcome::Won)] {
            for each in [results.won, results.lost, results.drawn] {
                evaluator.set(each, (each == slot).into());
            }
            let is_said = if outcome == Outcome::Won && position.shows_move() {
                evidence.reading = self.read_move((position, answer), start, false, evaluator)?;
                evidence.reading.is_shown
            } else {
                let text = unless_faulty(Interpreter::rehearse(self.script, answer, evaluator))?;
                text.is_some_and(|it| it != jury && self.given.after(start, &it) > Some(start))
            };
            evidence.calls = evidence.calls.or(is_said.then_some(outcome));
        }
        self.evidence = Some(evidence);
        Ok(())
    }
}

impl Judge for Follower<'_, '_> {
    fn hear(&mut self, output: &str) {
        self.advance(output.get(self.heard..).unwrap_or_default(), Vec::new());
    }

    fn judge(&mut self, position: &Position, evaluator: &mut Evaluator) -> Result<bool> {
        if self.evidence.is_some() || !self.engine.judge(position, evaluator)? {
            return Ok(false);
        }
        let holds = |slot| evaluator.get(slot).is_true();
        let outcome = match (holds(position.results.won), holds(position.results.lost)) {
            (true, _) => Outcome::Won,
            (_, true) => Outcome::Lost,
            _ => Outcome::Drawn,
        };
        self.last = (self.cases.get().saturating_sub(1), outcome);
        let answer = answer_to(position, &self.script.statements).unwrap_or_default();
        let jury = Interpreter::rehearse(self.script, answer, evaluator)?;
        let mut ends = Vec::new();
        if self.script.any_move && outcome == Outcome::Won && position.shows_move() {
            for start in self.starts.clone() {
                let insists = self.given.after(start, &jury).is_none();
                if insists || !jury.ends_with('\n') || position.uses(position.results.to) {
                    ends.extend(
                        self.read_move((position, answer), start, insists, evaluator)?.wins,
                    );
                }
            }
        }
        self.advance(&jury, ends);
        if self.explains {
            self.examine(position, answer, evaluator)?;
        }
        Ok(self.evidence.is_none())
    }
}

/// The statements after `position` that only print, and name what they print.
fn answer_to<'s>(position: &Position, statements: &'s [Statement]) -> Option<&'s [Statement]> {
    let only_prints = |statement: &&Statement| {
        let all = flattened(std::slice::from_ref(*statement));
        all.iter().all(|inner| match &inner.action {
            Action::For(each) => each.until.is_none(),
            other => matches!(other, Action::Print(_) | Action::Set(..) | Action::Require(_)),
        })
    };
    statements.iter().enumerate().find_map(|(place, statement)| match &statement.action {
        Action::Position(other) if ptr::eq(&**other, position) => {
            let rest = &statements[place + 1..];
            Some(&rest[..rest.iter().take_while(only_prints).count()])
        }
        Action::For(each) => answer_to(position, &each.body),
        _ => None,
    })
}

impl FileForm<'_> {
    /// The case and the outcome of the position at which `output` goes wrong, if it does.
    fn follow(
        &mut self,
        cases: &[Solved],
        output: &[u8],
        explains: bool,
    ) -> Result<Option<((usize, Outcome), Evidence)>> {
        let tapes = Vec::from_iter(cases.iter().map(|solved| &solved.case.constants[..]));
        let (started, script) = (Cell::new(0), self.script());
        let mut follower = Follower {
            engine: &mut self.engine,
            script,
            given: Spaced::new(output),
            starts: vec![1],
            heard: 0,
            cases: &started,
            last: (0, Outcome::Lost),
            explains,
            evidence: None,
        };
        let take = Take::of(&tapes, &started);
        let answer = take.run((&self.layout, &[]), &mut follower, self.meter)?.1?;
        if follower.evidence.is_none() {
            follower.hear(&(answer + "\n"));
        }
        let is_over = follower.starts.contains(&follower.given.0.len());
        let more = (!is_over).then(|| Evidence { has_more: true, ..Evidence::default() });
        Ok(follower.evidence.or(more).map(|evidence| (follower.last, evidence)))
    }

    pub fn fault_in(&mut self, cases: &[Solved], output: &[u8]) -> Result<Option<Fault>> {
        Ok(self.follow(cases, output, false)?.map(|((case, _), _)| Fault { case, start: None }))
    }

    /// The position that a wrong `output` fails at. A run that broke off is blamed on the first
    /// position that it leaves without an answer.
    pub fn blame(&mut self, cases: &[Solved], output: &[u8], is_wrong: bool) -> Result<Blame> {
        const WORK: u64 = 2000 * MILLISECOND;
        let spoilt = [output, if is_wrong { b"" } else { b" \0" }].concat();
        let found = self.follow(cases, &spoilt, is_wrong)?;
        let ((case, outcome), evidence) =
            found.unwrap_or(((0, Outcome::Lost), Evidence::default()));
        let (meter, proved, set) = (self.meter, self.proved, self.engine.settings());
        let (position, why) = self.engine.with_last(|solver, judged| {
            let mut why = judged.solution.clone();
            if !judged.is_whole {
                // The values of the heaps that were listed would not add up to the answer.
                let winner = if outcome == Outcome::Won { Player::First } else { Player::Second };
                let (heaps, heap_count) = (Vec::new(), 0);
                why = Solution {
                    winner,
                    outcome,
                    grundy: None,
                    moves: None,
                    stall: None,
                    heaps,
                    heap_count,
                    ..why
                };
                return Ok((Vec::new(), why));
            }
            let options = SolveOptions { proved, allow_draw: true, ..SolveOptions::default() };
            let full = meter.attempt(WORK, || solver.solve_states(&judged.states, &options, true));
            let numbers = given_numbers(solver, judged).unwrap_or_else(|| judged.states.concat());
            Ok((numbers, full.ok().flatten().unwrap_or(why)))
        })?;
        let objection = is_wrong.then(|| evidence.sentence(outcome, "`prefer any`"));
        Ok(Blame { case, position, set, objection, why })
    }
}
