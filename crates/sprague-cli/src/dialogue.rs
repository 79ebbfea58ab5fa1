//! The conversation of `sprague play`: whose turn it is, and what each typed line does.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use sprague::api::shared::unaccented;
use sprague::{Basis, Budget, Game, Move, Opponent, Outcome, Play, Player, Solution, SolveOptions};

use crate::diagnostic::{Diagnostic, harmless};
use crate::failure::{Failure, cause};
use crate::output::{CAUTION, LOSS, Output, STRONG};
use crate::render::words::{self, instruction, joined, without_memory};
use crate::render::{board, columns};
use crate::say;

/// So many moves are listed unasked, and so many on request.
const SHORT_LIST: usize = 24;
const LONG_LIST: usize = 200;
const LONGEST_LINE: u64 = 1 << 16;

pub struct Dialogue<'d> {
    pub out: &'d mut Output,
    pub game: &'d Game,
    pub play: Play,
    pub person: Player,
    pub opponent: Opponent,
    /// Each step gets the whole time limit.
    pub budget: &'d dyn Fn() -> Budget,
    /// The moves that a lone number picks from.
    pub listed: Vec<Move>,
}

/// What follows a typed line.
enum Next {
    AskAgain,
    NewTurn,
    Quit,
}

impl Dialogue<'_> {
    pub fn run(&mut self) -> Result<(), Failure> {
        board::write_rule(self.out, self.game)?;
        loop {
            board::write(self.out, self.game, self.play.heaps())?;
            if let Some(winner) = self.play.winner() {
                let verdict = match winner == self.person {
                    true => self.out.paint(STRONG, say::you_win()),
                    false => self.out.paint(LOSS, say::engine_wins()),
                };
                return Ok(writeln!(self.out, "{verdict}")?);
            }
            if self.play.to_move() != self.person {
                self.engine_turn()?;
            } else if let Next::Quit = self.person_turn()? {
                return Ok(writeln!(self.out, "{}", say::unfinished())?);
            }
        }
    }

    fn engine_turn(&mut self) -> Result<(), Failure> {
        self.out.flush()?;
        let count = self.play.heaps().len();
        let turn = self.play.reply(self.opponent, &(self.budget)())?;
        writeln!(self.out, "{}", say::engine_moves(self.told(&turn.made, count)))?;
        Ok(turn.basis.map_or(Ok(()), |basis| self.warn_of(&basis))?)
    }

    fn person_turn(&mut self) -> Result<Next, Failure> {
        self.listed.clear();
        if board::needs_list(self.game) {
            self.list_moves(1..=self.play.heaps().len(), SHORT_LIST)?;
        }
        loop {
            write!(self.out, "{} ", self.out.paint(STRONG, say::your_move()))?;
            self.out.flush()?;
            let line = read_line()?;
            // A terminal has echoed the line itself.
            if line.is_none() || !io::stdin().is_terminal() {
                writeln!(self.out, "{}", harmless(line.as_deref().unwrap_or_default()))?;
            }
            match line.map_or(Ok(Next::Quit), |line| self.obey(&line)) {
                Ok(Next::AskAgain) => {}
                Err(Failure::Engine(error)) => {
                    let text = say::no(Diagnostic::from(&error).one_line());
                    writeln!(self.out, "{}", self.out.paint(CAUTION, text))?;
                }
                other => return other,
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let plain = unaccented(line);
        match plain.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit" | "exit" | "q" | "thoat" | "nghi"] => return Ok(Next::Quit),
            ["undo" | "u"] | ["di", "lai"] | ["hoan", "tac"] => return self.undo(),
            ["help" | "?" | "giup"] | ["tro", "giup"] => writeln!(self.out, "{}", say::commands())?,
            ["hint" | "h"] | ["goi", "y"] => self.hint()?,
            ["why" | "w"] | ["vi" | "tai", "sao"] => self.why()?,
            ["moves" | "options" | "list"] | ["nuoc", "di"] => {
                self.list_moves(1..=self.play.heaps().len(), LONG_LIST)?;
            }
            ["moves" | "options" | "list", heap] | ["nuoc", "di", heap]
                if let Ok(heap) = heap.parse() =>
            {
                self.list_moves(heap..=heap, LONG_LIST)?;
            }
            _ => return self.try_move(line),
        }
        Ok(Next::AskAgain)
    }

    fn try_move(&mut self, line: &str) -> Result<Next, Failure> {
        let budget = (self.budget)();
        let (lines, needs_list) = (self.listed.len(), board::needs_list(self.game));
        let is_pick = |pick: &usize| lines > 0 && (needs_list || *pick <= lines);
        let pick = line.trim_end_matches([')', '.']).parse().ok().filter(is_pick);
        let meant = match pick {
            Some(pick) => Vec::from_iter(self.listed.get(pick.wrapping_sub(1)).cloned()),
            None => self.play.read(line, &budget)?,
        };
        // Where a lone number is usually an amount, a list must not change it in silence.
        if pick.is_some()
            && !needs_list
            && let Ok(amounts) = self.play.read(line, &budget)
            && let [by_amount] = &amounts[..]
            && meant != amounts
        {
            let by_amount = self.told(by_amount, self.play.heaps().len());
            writeln!(self.out, "{}", say::line_or_amount(by_amount))?;
            return Ok(Next::AskAgain);
        }
        match &meant[..] {
            [] => writeln!(self.out, "{}", say::no(say::list_ends(self.listed.len())))?,
            [only] => {
                let count = self.play.heaps().len();
                self.play.make(only, &budget)?;
                writeln!(self.out, "{}", say::you_move(self.told(only, count)))?;
                return Ok(Next::NewTurn);
            }
            _ => {
                writeln!(self.out, "{}", say::several_moves())?;
                board::write_moves(self.out, self.game, &meant, self.play.heaps().len())?;
                self.listed = meant;
            }
        }
        Ok(Next::AskAgain)
    }

    fn list_moves(
        &mut self,
        heaps: impl Iterator<Item = usize>,
        most: usize,
    ) -> Result<(), Failure> {
        let (budget, mut moves, mut is_complete) = ((self.budget)(), Vec::new(), true);
        for heap in heaps {
            let list = self.play.options(heap, most - moves.len(), &budget)?;
            moves.extend(list.moves);
            is_complete = list.is_complete;
            if !is_complete {
                break;
            }
        }
        board::write_moves(self.out, self.game, &moves, self.play.heaps().len())?;
        if !is_complete {
            writeln!(self.out, "  {}", say::more_moves())?;
        } else if moves.is_empty() {
            writeln!(self.out, "{}", say::heap_has_no_move())?;
        }
        self.listed = moves;
        Ok(())
    }

    /// A move in the game's words, without memory fields.
    fn told(&self, step: &Move, heap_count: usize) -> String {
        instruction(&without_memory(self.game, step), heap_count)
    }

    /// A move to make. It keeps its memory fields if another move differs only in those.
    fn advised(&self, step: &Move) -> String {
        let plain = without_memory(self.game, step);
        let typed = format!("{} -> {}", step.heap, joined(&plain.to, " + "));
        let is_plain = plain == *step
            || self.play.read(&typed, &(self.budget)()).is_ok_and(|meant| meant.len() == 1);
        instruction(if is_plain { &plain } else { step }, self.play.heaps().len())
    }

    fn advice(&self, solved: &Solution) -> String {
        match (solved.outcome(), solved.moves.iter().flatten().next(), &solved.stall) {
            (Outcome::Drawn, Some(best), _) => say::to_draw(self.advised(best)),
            (Outcome::Drawn, ..) => say::draw_without_move(),
            (Outcome::Won, Some(best), _) => say::to_win(self.advised(best)),
            (Outcome::Won, ..) => say::win_without_move(),
            (.., Some(stall)) => {
                format!("{} {}", say::all_lose(), say::to_play_on(self.advised(stall)))
            }
            _ => say::all_lose(),
        }
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let solved = self.play.solve(&any_outcome(), &(self.budget)())?;
        let advice = self.advice(&solved);
        writeln!(self.out, "{advice}")?;
        Ok(self.warn_of(&solved.basis)?)
    }

    fn why(&mut self) -> Result<(), Failure> {
        let solved = self.play.solve(&any_outcome(), &(self.budget)())?;
        let verdict = match solved.outcome() {
            Outcome::Won => say::you_can_win(),
            Outcome::Lost => say::engine_can_win(),
            Outcome::Drawn => say::nobody_can_win(),
        };
        let (verdict, advice) = (self.out.paint(STRONG, verdict), self.advice(&solved));
        writeln!(self.out, "{verdict}\n{advice}")?;
        columns::write(self.out, self.game, &solved)?;
        Ok(words::write_law_of(self.out, self.game, &solved)?)
    }

    /// Takes back the engine's reply and the move before it.
    fn undo(&mut self) -> Result<Next, Failure> {
        if self.play.moves().len() < 2 {
            writeln!(self.out, "{}", say::nothing_to_undo())?;
            return Ok(Next::AskAgain);
        }
        self.play.undo();
        self.play.undo();
        writeln!(self.out, "{}", say::undone())?;
        Ok(Next::NewTurn)
    }

    fn warn_of(&mut self, basis: &Basis) -> io::Result<()> {
        match basis {
            Basis::Checked { .. } => {
                writeln!(self.out, "{}", self.out.paint(CAUTION, words::basis(basis)))
            }
            _ => Ok(()),
        }
    }
}

fn any_outcome() -> SolveOptions {
    let mut options = SolveOptions::default();
    options.allow_draw = true;
    options
}

/// The next line, without the space around it. `None` at the end of the input.
fn read_line() -> Result<Option<String>, Failure> {
    let mut bytes = Vec::new();
    let read = io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes);
    match read.map_err(|error| Failure::input(say::cannot_read_move(cause(&error))))? {
        0 => Ok(None),
        length if length as u64 == LONGEST_LINE => {
            Err(Failure::input(say::line_too_long(LONGEST_LINE >> 10)))
        }
        _ => Ok(Some(sprague::decode_text(&bytes).trim().to_owned())),
    }
}
