//! A game in progress: its heaps, the moves so far, and the engine as an opponent.

mod opponent;
mod typed;

pub use opponent::{Opponent, Turn};

use crate::budget::{Budget, MILLISECOND, Meter};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::message::say;
use crate::position::Position;
use crate::report::{Move, MoveList, Player, Solution, State};
use crate::rule::{Choice, Evaluator, Rule};
use crate::solver::{self, Lister, SolveOptions, Wish};

/// So that no move needs [`Move::times`], and a board can be shown.
const MOST_HEAPS: usize = 1000;

/// A game in progress. The parts of a heap take its place, and an emptied heap stays as 0.
///
/// ```
/// use sprague::{Budget, Game, Opponent, Player, Position};
///
/// let budget = Budget::default();
/// let mut play = Game::new("nim")?.play(&Position::new([2, 3])?, &budget)?;
/// let meant = play.read("take 3 from 2", &budget)?;
/// play.make(&meant[0], &budget)?;
/// assert_eq!(play.reply(Opponent::Perfect, &budget)?.made.take, Some(2));
/// assert_eq!(play.winner(), Some(Player::Second));
/// # Ok::<(), sprague::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Play {
    game: Game,
    heaps: Vec<State>,
    moves: Vec<Move>,
    winner: Option<Player>,
}

impl Game {
    /// Starts a game from `position`, which may hold up to 1,000 heaps.
    pub fn play(&self, position: &Position, budget: &Budget) -> Result<Play> {
        Play::new(self, position, &Meter::new(budget))
    }
}

impl Play {
    pub(crate) fn new(game: &Game, position: &Position, meter: &Meter) -> Result<Self> {
        let heaps = solver::start_states(&game.settled()?.rule, position, meter)?;
        check_count(heaps.len())?;
        let mut play = Self { game: game.clone(), heaps, moves: Vec::new(), winner: None };
        play.winner = play.winner_by_default(meter)?;
        Ok(play)
    }

    /// The heaps as they stand, with their memory fields.
    pub fn heaps(&self) -> &[State] {
        &self.heaps
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whose turn it is. [`Player::First`] made the first move.
    pub fn to_move(&self) -> Player {
        Player::first_if(self.moves.len().is_multiple_of(2))
    }

    /// Who has won, once the game is over. [`Player::First`] made the first move.
    pub fn winner(&self) -> Option<Player> {
        self.winner
    }

    /// Solves the heaps as they stand. In the answer, [`Player::First`] is the player to move.
    pub fn solve(&self, options: &SolveOptions, budget: &Budget) -> Result<Solution> {
        options.admit(self.solve_within(options, &Meter::new(budget))?)
    }

    fn solve_within(&self, options: &SolveOptions, meter: &Meter) -> Result<Solution> {
        if self.has_reached_goal(meter)? {
            return Err(Error::input(say::goal_reached()));
        }
        solver::solve_states(self.game.settled()?, &self.heaps, options, meter)
    }

    /// Up to `most` moves in one heap, counted from 1. A list that is slow to make is cut short.
    pub fn options(&self, heap: usize, most: usize, budget: &Budget) -> Result<MoveList> {
        const PATIENCE: u64 = 50 * MILLISECOND;
        let meter = &Meter::new(budget);
        let lister = self.lister(heap, meter)?;
        if self.winner.is_some() {
            return Ok(MoveList { moves: Vec::new(), is_complete: true });
        }
        lister.list(Wish::Any, most, PATIENCE)
    }

    /// The legal moves that a person's words can mean: `2 3` or `take 3 from 2`, `3` where only
    /// one heap has moves, and `2 -> 1 + 4` or `2 -> (1, 4)` for what heap 2 becomes. There is at
    /// least one, or an error says why not. The words may be Vietnamese, as in `bốc 3 ở đống 2`.
    pub fn read(&self, text: &str, budget: &Budget) -> Result<Vec<Move>> {
        self.check_not_over()?;
        typed::read(self, text, &Meter::new(budget))
    }

    /// Makes a move, if it is legal. After an error nothing has changed.
    pub fn make(&mut self, step: &Move, budget: &Budget) -> Result<()> {
        self.check_not_over()?;
        let meter = &Meter::new(budget);
        let from = self.heap(step.heap)?;
        let option =
            Evaluator::new(self.rule(), meter).find_option(from.fields(), &words_of(step)?)?;
        match option.filter(|_| *from == step.from) {
            Some(option) => self.advance(step.heap, Choice(&option), meter),
            None => Err(Error::input(say::not_a_move_of(step.heap))),
        }
    }

    /// Lets the engine make the next move. A perfect opponent refuses where it would have to guess.
    pub fn reply(&mut self, opponent: Opponent, budget: &Budget) -> Result<Turn> {
        self.check_not_over()?;
        opponent::reply(self, opponent, &Meter::new(budget))
    }

    /// Takes the last move back, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let step = self.moves.pop()?;
        let place = step.heap - 1;
        self.heaps.splice(place..place + step.to.len(), [step.from.clone()]);
        self.winner = None;
        Some(step)
    }

    fn rule(&self) -> &Rule {
        self.game.rule()
    }

    fn heap(&self, number: usize) -> Result<&State> {
        self.heaps.get(number.wrapping_sub(1)).ok_or_else(|| {
            Error::input(say::no_such_heap(number)).with_help(match self.heaps.len() {
                1 => say::only_one_heap(),
                count => say::heaps_numbered(count),
            })
        })
    }

    fn lister<'a>(&'a self, heap: usize, meter: &'a Meter) -> Result<Lister<'a>> {
        Ok(Lister { rule: self.rule(), from: self.heap(heap)?.fields(), heap: heap - 1, meter })
    }

    fn check_not_over(&self) -> Result<()> {
        self.winner.map_or(Ok(()), |_| Err(Error::input(say::game_over())))
    }

    /// The numbers of the heaps that have a move.
    fn live_heaps(&self, meter: &Meter) -> Result<Vec<usize>> {
        let (mut evaluator, mut live) = (Evaluator::new(self.rule(), meter), Vec::new());
        for (number, heap) in (1..).zip(&self.heaps) {
            live.extend(evaluator.has_options(heap.fields())?.then_some(number));
        }
        Ok(live)
    }

    /// Replaces a heap by one of its options.
    fn advance(&mut self, heap: usize, option: Choice, meter: &Meter) -> Result<()> {
        let step = self.lister(heap, meter)?.move_by(option)?;
        check_count(if step.times.is_some() { !0 } else { self.heaps.len() - 1 + step.to.len() })?;
        let reaches_goal = Evaluator::new(self.rule(), meter).reaches_goal(option)?;
        let mover = self.to_move();
        self.heaps.splice(heap - 1..heap, step.to.iter().cloned());
        self.moves.push(step);
        let winner = if reaches_goal { Ok(Some(mover)) } else { self.winner_by_default(meter) };
        self.winner = winner.inspect_err(|_| drop(self.undo()))?;
        Ok(())
    }

    /// The winner if the player to move cannot.
    fn winner_by_default(&self, meter: &Meter) -> Result<Option<Player>> {
        let mut evaluator = Evaluator::new(self.rule(), meter);
        for heap in &self.heaps {
            if evaluator.has_options(heap.fields())? {
                return Ok(None);
            }
        }
        Ok(Some(Player::first_if((self.to_move() == Player::First) == self.rule().misere)))
    }

    fn has_reached_goal(&self, meter: &Meter) -> Result<bool> {
        let Some(step) = self.moves.last().filter(|_| self.winner.is_some()) else {
            return Ok(false);
        };
        let mut evaluator = Evaluator::new(self.rule(), meter);
        Ok(self.rule().goal.is_some()
            && (evaluator.reaches_goal(Choice(&words_of(step)?))?
                || self.winner_by_default(meter)?.is_none()))
    }
}

fn check_count(heaps: usize) -> Result<()> {
    if heaps > MOST_HEAPS {
        return Err(Error::fixed_limit(say::too_many_heaps(MOST_HEAPS)));
    }
    Ok(())
}

/// What a move leaves, as the words of a [`Choice`].
fn words_of(step: &Move) -> Result<Vec<i64>> {
    check_count(if step.times.is_some() { !0 } else { step.to.len() })?;
    let mut words = Vec::new();
    step.to.iter().for_each(|part| Choice::push_part(&mut words, part.fields(), 1));
    Ok(words)
}
