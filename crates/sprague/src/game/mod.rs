//! A game, ready to be asked about.

mod builder;
mod guess;

pub use builder::GameBuilder;
pub(crate) use guess::{HeapForm, HeapStarts, exact_or_guessed, with_advice, without_guess};

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use crate::budget::{Budget, Meter};
use crate::checkpoint::{CheckpointStore, Keeper};
use crate::error::Result;
use crate::message::say;
use crate::misere::{self, QuotientOptions};
use crate::position::Position;
use crate::report::{MoveList, Pattern, Quotient, Solution, Table};
use crate::rule::{Evaluator, Given, Rule, Symbolic, Value};
use crate::slips;
use crate::solver::{self, Analysis, Lister, PatternOptions, SolveOptions, TableOptions, Wish};
use crate::syntax::{Sources, Span, Statement, instructions};
use crate::warning::Warning;

/// The rule of one heap. Cheap to clone, and safe to share between threads.
#[derive(Clone, Debug)]
pub struct Game {
    analysis: Arc<Analysis>,
    origin: Arc<GameBuilder>,
    slips: Arc<OnceLock<Vec<Warning>>>,
}

impl Game {
    /// Reads a built-in game's name, an octal code, or rule text. It never opens a file.
    pub fn new(text: &str) -> Result<Self> {
        Self::builder(text).build(&Budget::default())
    }

    /// Starts to read `text`, as [`Game::new`] would.
    pub fn builder(text: &str) -> GameBuilder {
        GameBuilder { text: text.to_owned(), file_name: None, settings: Vec::new(), misere: false }
    }

    /// The first five slips in the rule and in the constants that were set, such as `take 1-3`.
    /// They are looked for on the first call.
    pub fn warnings(&self) -> &[Warning] {
        self.slips.get_or_init(|| slips::find(self.rule(), &self.origin.settings))
    }

    /// Who wins `position`, with which move, and why.
    ///
    /// With a law the cost is about linear in the number of heaps. Without one it is that of
    /// computing every state that the heaps can reach.
    pub fn solve(
        &self,
        position: &Position,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Result<Solution> {
        options.admit(self.solve_or_guess(position, options, &Meter::new(budget))?)
    }

    /// Up to `most` legal moves of one heap, which is given with or without its memory fields.
    ///
    /// ```
    /// use sprague::{Budget, Game, Position};
    ///
    /// let list = Game::new("take 1, 3, 4")?.options(&Position::new([3])?, 10, &Budget::default())?;
    /// assert_eq!(Vec::from_iter(list.moves.iter().flat_map(|step| step.take)), [1, 3]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn options(&self, heap: &Position, most: usize, budget: &Budget) -> Result<MoveList> {
        let (rule, meter) = (&self.settled()?.rule, &Meter::new(budget));
        let mut evaluator = Evaluator::new(rule, meter);
        let (from, lacks_memory) = heap.one_state(rule)?;
        let from = &if lacks_memory { evaluator.start_state(from)? } else { from.to_vec() };
        evaluator.check_valid(0, from)?;
        if evaluator.meets_goal(from)? {
            return Ok(MoveList { moves: Vec::new(), is_complete: true });
        }
        Lister { rule, from, heap: 0, meter }.list(Wish::Any, most, u64::MAX)
    }

    /// The values of the single heaps whose given fields all lie in `sizes`.
    pub fn table(
        &self,
        sizes: RangeInclusive<u64>,
        options: &TableOptions,
        budget: &Budget,
    ) -> Result<Table> {
        self.table_over(&[sizes], options, budget)
    }

    /// As [`Game::table`], with one range for all fields or one for each. For `state h...`,
    /// several ranges also give the number of items.
    pub fn table_over(
        &self,
        ranges: &[RangeInclusive<u64>],
        options: &TableOptions,
        budget: &Budget,
    ) -> Result<Table> {
        solver::table(self.settled()?, ranges, options, None, &Meter::new(budget))
    }

    /// As [`Game::table`], but computes every value, goes on from what `store` holds, and saves
    /// there every so often and at the end, also after a limit or a cancellation.
    pub fn table_with_checkpoint(
        &self,
        sizes: RangeInclusive<u64>,
        options: &TableOptions,
        store: &mut dyn CheckpointStore,
        budget: &Budget,
    ) -> Result<Table> {
        self.table_over_with_checkpoint(&[sizes], options, store, budget)
    }

    /// As [`Game::table_with_checkpoint`], for the ranges of [`Game::table_over`]. They must be equal.
    pub fn table_over_with_checkpoint(
        &self,
        ranges: &[RangeInclusive<u64>],
        options: &TableOptions,
        store: &mut dyn CheckpointStore,
        budget: &Budget,
    ) -> Result<Table> {
        let meter = &Meter::new(budget);
        solver::table(self.settled()?, ranges, options, Some(self.keeper(store, meter)), meter)
    }

    fn keeper<'k>(&'k self, store: &'k mut dyn CheckpointStore, meter: &'k Meter) -> Keeper<'k> {
        Keeper::new(store, &self.analysis.rule, &self.analysis.shape, &self.origin.settings, meter)
    }

    /// The law behind the game's table, or what was tried in vain.
    ///
    /// ```
    /// use sprague::{Budget, Game, PatternOptions, Status};
    ///
    /// let law = Game::new("take 1..3")?.pattern(&PatternOptions::default(), &Budget::default())?;
    /// assert_eq!((law.status, law.formula.unwrap()), (Status::Proved, "g(n) = n mod 4".into()));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn pattern(&self, options: &PatternOptions, budget: &Budget) -> Result<Pattern> {
        solver::pattern(self.settled()?, options, None, &Meter::new(budget))
    }

    /// As [`Game::pattern`], with the checkpoint of [`Game::table_with_checkpoint`].
    pub fn pattern_with_checkpoint(
        &self,
        options: &PatternOptions,
        store: &mut dyn CheckpointStore,
        budget: &Budget,
    ) -> Result<Pattern> {
        let meter = &Meter::new(budget);
        solver::pattern(self.settled()?, options, Some(self.keeper(store, meter)), meter)
    }

    /// The misère quotient, whether or not the game was read as misère. The rule must have one
    /// field, and its moves must leave only smaller heaps.
    ///
    /// A limit gives the last quotient that was verified, with [`Quotient::limit`] set.
    ///
    /// ```
    /// use sprague::{Budget, Game, QuotientOptions};
    ///
    /// let kayles = Game::new("kayles")?.quotient(&QuotientOptions::default(), &Budget::default())?;
    /// assert_eq!((kayles.order, kayles.period, kayles.phi(1)), (40, Some(12), Some("a")));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn quotient(&self, options: &QuotientOptions, budget: &Budget) -> Result<Quotient> {
        self.settled()?;
        let game = match self.is_misere() {
            true => self.clone(),
            false => GameBuilder::clone(&self.origin).misere(true).build(budget)?,
        };
        misere::quotient_report(game.rule(), &game.analysis.shape, options, &Meter::new(budget))
    }

    /// The rule and its settings as the user gave them, without a problem's statements.
    pub(crate) fn title(&self) -> String {
        let mut text = self.text().to_owned();
        // The text has been parsed once, so it parses again.
        for (statement, span) in self.statements().unwrap_or_default().1.iter().rev() {
            if let Statement::Problem(_) = statement {
                let rest = text[span.end as usize..].lines().next().unwrap_or_default();
                let comment = if rest.trim_start().starts_with('#') { rest.len() } else { 0 };
                text.replace_range(span.start as usize..span.end as usize + comment, "");
            }
        }
        let lines = text.lines().map(|line| line.trim_end_matches([' ', ';']));
        let text = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
        let settings =
            self.origin.settings.iter().map(|(name, value)| format!("\nwith {name} = {value}"));
        let play = if self.origin.misere { "\nmisere" } else { "" };
        format!("{}{play}{}", text.trim(), settings.collect::<String>())
    }

    /// The game with more constants set, and played as `misere` says, whatever the rule does.
    pub(crate) fn rebuilt(
        &self,
        settings: &[(String, String)],
        misere: bool,
        meter: &Meter,
    ) -> Result<Self> {
        let mut builder = GameBuilder::clone(&self.origin);
        builder.settings.extend_from_slice(settings);
        builder.read(Some(misere), meter)
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub(crate) fn shared_analysis(&self) -> Arc<Analysis> {
        self.analysis.clone()
    }

    /// The analysis, unless a constant still lacks its value.
    pub(crate) fn settled(&self) -> Result<&Analysis> {
        let Some(name) = &self.rule().unset else { return Ok(&self.analysis) };
        let error = self.rule().sources.error(name.span, say::constant_without_value(&name.text));
        Err(error.with_help(say::give_a_value(&name.text)))
    }

    /// The game that it is when some of its constants have these values.
    pub(crate) fn with_values(
        &self,
        values: &[(String, Value)],
        meter: &Meter,
    ) -> Result<Analysis> {
        let (sources, statements) = self.statements()?;
        let mut resolver = Symbolic::resolver(sources, meter);
        resolver.resolve(&statements, &Given { values, ..self.given() })?;
        // A constant that still has no value is one that the rule does not use.
        Analysis::of(
            Rule { misere: self.is_misere(), unset: None, ..resolver.finish().rule },
            meter,
        )
    }

    pub(crate) fn statements(&self) -> Result<(Sources, Vec<(Statement, Span)>)> {
        let (name, text) = self.origin.source()?;
        Sources::parse(&name, &text)
    }

    /// The constants that the user set.
    pub(crate) fn given(&self) -> Given<'_> {
        Given { settings: &self.origin.settings, ..Given::default() }
    }

    /// The names that its problem gives the input and the output with `files`.
    pub fn files(&self) -> Option<(String, String)> {
        let (_, statements) = self.statements().ok()?;
        instructions(&statements).into_iter().find_map(|(instruction, _)| match instruction {
            crate::syntax::Instruction::Files([input, output]) => {
                Some((input.clone(), output.clone()))
            }
            _ => None,
        })
    }

    /// Whether its text also has a problem's statements, such as `read` and `print`.
    pub fn is_problem(&self) -> bool {
        self.statements().is_ok_and(|(_, statements)| !instructions(&statements).is_empty())
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.analysis.rule
    }

    /// The rule, read again with the constants named in `open` left as variables.
    pub(crate) fn symbolic(&self, open: &[&str], meter: &Meter) -> Result<Symbolic> {
        let (name, text) = self.origin.source()?;
        let mut read = Symbolic::read(&name, &text, &self.origin.settings, open, meter)?;
        read.rule.misere = self.is_misere();
        Ok(read)
    }

    /// The rule text, before any constant was set.
    pub fn text(&self) -> &str {
        self.analysis.rule.sources.text(0)
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.analysis.rule.misere
    }

    /// Whether the rule has `draws`: states may recur, and play that never ends is a draw.
    ///
    /// ```
    /// use sprague::{Budget, Game, Outcome, Position, SolveOptions};
    ///
    /// let game = Game::new("draws; move (n + 1) % 3")?;
    /// let (position, mut options) = (Position::new([0])?, SolveOptions::default());
    /// assert!(game.solve(&position, &options, &Budget::default()).is_err());
    /// options.allow_draw = game.has_draws();
    /// assert_eq!(game.solve(&position, &options, &Budget::default())?.outcome(), Outcome::Drawn);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn has_draws(&self) -> bool {
        self.analysis.rule.draws
    }

    /// Whether the rule has a `goal`.
    pub fn has_goal(&self) -> bool {
        self.analysis.rule.goal.is_some()
    }

    /// Whether the rule has a `valid` that may leave some states out.
    pub fn has_valid(&self) -> bool {
        self.analysis.rule.valid.is_some()
    }

    /// Whether a move might leave more than one heap.
    pub fn may_split(&self) -> bool {
        self.analysis.rule.may_split()
    }

    /// For `state h..., last = 0`, how many memory fields follow the items of a state. Otherwise 0.
    pub fn tuple_memory(&self) -> usize {
        self.analysis.rule.tuple_memory()
    }

    /// The names of the fields that a position gives for each heap. `None` for `state h...`.
    pub fn given_fields(&self) -> Option<&[String]> {
        Some(&self.analysis.rule.field_names()[..self.analysis.rule.given()?])
    }
}
