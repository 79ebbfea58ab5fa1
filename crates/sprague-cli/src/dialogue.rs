//! The conversation of `sprague play`: whose turn it is, and what each typed line does.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use sprague::{Basis, Budget, Game, Move, Opponent, Outcome, Play, Player, SolveOptions};

use crate::diagnostic::harmless;
use crate::failure::{Failure, cause};
use crate::output::{CAUTION, LOSS, Output, STRONG};
use crate::render::words::{self, instruction};
use crate::render::{board, solution};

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
        board::write_goal(self.out, self.game)?;
        loop {
            board::write(self.out, self.game, self.play.heaps())?;
            if let Some(winner) = self.play.winner() {
                let verdict = match winner == self.person {
                    true => self.out.paint(STRONG, "You win."),
                    false => self.out.paint(LOSS, "The engine wins."),
                };
                return Ok(writeln!(self.out, "{verdict}")?);
            }
            if self.play.to_move() != self.person {
                self.engine_turn()?;
            } else if let Next::Quit = self.person_turn()? {
                return Ok(writeln!(self.out, "The game is left unfinished.")?);
            }
        }
    }

    fn engine_turn(&mut self) -> Result<(), Failure> {
        self.out.flush()?;
        let count = self.play.heaps().len();
        let turn = self.play.reply(self.opponent, &(self.budget)())?;
        writeln!(self.out, "The engine's move: {}.", instruction(&turn.made, count))?;
        Ok(turn.basis.map_or(Ok(()), |basis| self.warn_of(&basis))?)
    }

    fn person_turn(&mut self) -> Result<Next, Failure> {
        self.listed.clear();
        if board::needs_list(self.game) {
            self.list_moves(1..=self.play.heaps().len(), SHORT_LIST)?;
        }
        loop {
            write!(self.out, "{} ", self.out.paint(STRONG, "Your move:"))?;
            self.out.flush()?;
            let line = read_line()?;
            // A terminal has echoed the line itself.
            if line.is_none() || !io::stdin().is_terminal() {
                writeln!(self.out, "{}", harmless(line.as_deref().unwrap_or_default()))?;
            }
            match line.map_or(Ok(Next::Quit), |line| self.obey(&line)) {
                Ok(Next::AskAgain) => {}
                Err(Failure::Engine(error)) => {
                    let help = error.help().map(|help| format!("; {help}")).unwrap_or_default();
                    let text = harmless(&format!("No: {}{help}.", error.message()));
                    writeln!(self.out, "{}", self.out.paint(CAUTION, text))?;
                }
                other => return other,
            }
        }
    }

    fn obey(&mut self, line: &str) -> Result<Next, Failure> {
        let lowered = line.to_lowercase();
        match lowered.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit" | "exit" | "q"] => return Ok(Next::Quit),
            ["undo" | "u"] => return self.undo(),
            ["help" | "?"] => self.out.write_all(board::HELP.as_bytes())?,
            ["hint" | "h"] => self.hint()?,
            ["why" | "w"] => {
                let options = any_outcome();
                let solved = self.play.solve(&options, &(self.budget)())?;
                writeln!(self.out, "You are the first player here.")?;
                solution::write(self.out, self.game, &solved, &options)?;
            }
            ["moves" | "options" | "list"] => {
                self.list_moves(1..=self.play.heaps().len(), LONG_LIST)?;
            }
            ["moves" | "options" | "list", heap] if let Ok(heap) = heap.parse() => {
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
            let by_amount = instruction(by_amount, self.play.heaps().len());
            writeln!(
                self.out,
                "That can mean a line of the list, or {by_amount}. Say `take AMOUNT`."
            )?;
            return Ok(Next::AskAgain);
        }
        match &meant[..] {
            [] => writeln!(self.out, "No: the list goes from 1 to {}.", self.listed.len())?,
            [only] => {
                let count = self.play.heaps().len();
                self.play.make(only, &budget)?;
                writeln!(self.out, "You {}.", instruction(only, count))?;
                return Ok(Next::NewTurn);
            }
            _ => {
                writeln!(self.out, "That can mean several moves. Type the number of one:")?;
                board::write_moves(self.out, &meant, self.play.heaps().len())?;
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
        board::write_moves(self.out, &moves, self.play.heaps().len())?;
        if !is_complete {
            writeln!(
                self.out,
                "  … and more. `moves 1` lists heap 1, and `help` shows how to type any."
            )?;
        } else if moves.is_empty() {
            writeln!(self.out, "That heap has no move.")?;
        }
        self.listed = moves;
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Failure> {
        let solved = self.play.solve(&any_outcome(), &(self.budget)())?;
        let show = |step| instruction(step, solved.heap_count);
        let hint = match (solved.outcome(), solved.moves.iter().flatten().next(), &solved.stall) {
            (Outcome::Drawn, Some(best), _) => format!("To keep the draw, {}", show(best)),
            (Outcome::Drawn, ..) => "You can draw, but no move was found within the limits".into(),
            (Outcome::Won, Some(best), _) => format!("To win, {}", show(best)),
            (Outcome::Won, ..) => "You can win, but no move was found within the limits".into(),
            (.., Some(stall)) => {
                format!("Every move loses to best play. To play on, {}", show(stall))
            }
            _ => "Every move loses to best play".into(),
        };
        writeln!(self.out, "{hint}.")?;
        Ok(self.warn_of(&solved.basis)?)
    }

    /// Takes back the engine's reply and the move before it.
    fn undo(&mut self) -> Result<Next, Failure> {
        if self.play.moves().len() < 2 {
            writeln!(self.out, "You have made no move to take back.")?;
            return Ok(Next::AskAgain);
        }
        self.play.undo();
        self.play.undo();
        writeln!(self.out, "Your last move is taken back.")?;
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
    match read.map_err(|error| Failure::input(format!("cannot read a move: {}", cause(&error))))? {
        0 => Ok(None),
        length if length as u64 == LONGEST_LINE => {
            Err(Failure::input(format!("a line of input is over {} KB long", LONGEST_LINE >> 10)))
        }
        _ => Ok(Some(sprague::decode_text(&bytes).trim().to_owned())),
    }
}
