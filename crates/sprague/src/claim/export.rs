//! A claim or a law as a file for another prover.

use super::ProveOptions;
use super::guess::Guess;
use super::inquiry::{certificate_of, proved_law};
use crate::automata::Numeration;
use crate::budget::{Budget, Meter};
use crate::error::{Error, ErrorKind, Result, shorten_formula};
use crate::game::Game;
use crate::measure::Measure;
use crate::message::say;
use crate::proof::{Prover, Statement, Theorem};
use crate::solver::PatternOptions;
use crate::term::Law;

/// A prover that can check a claim without Sprague.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// MONA, which decides the logic WS1S. Numbers are in base 2.
    Mona,
}

pub(super) fn statement_of(law: &Law, measure: Measure) -> Statement<'_> {
    let (body, domain) = law.terms();
    Statement { measure, body, domain, ignores_goal: true }
}

impl Game {
    /// The rule and a claim, true or false, as a file for another prover.
    ///
    /// ```
    /// use sprague::{Budget, Export, Game, ProveOptions};
    ///
    /// let mut claim = ProveOptions::default();
    /// claim.grundy = Some("n % 4".to_owned());
    /// let file = Game::new("take 1..3")?.export_claim(&claim, Export::Mona, &Budget::default())?;
    /// assert!(file.contains("ws1s;"));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn export_claim(
        &self,
        claim: &ProveOptions,
        to: Export,
        budget: &Budget,
    ) -> Result<String> {
        self.settled()?.check_play_ends()?;
        let meter = &Meter::new(budget);
        let guess = Guess::read(self, claim, meter)?;
        let claim = match guess.measure {
            Measure::Grundy => format!("the Grundy value is {}", guess.text),
            _ => format!("lost exactly when {}", guess.text),
        };
        self.export(guess.statement(), &claim, false, to, meter)
    }

    /// The rule and its proved law, as a file for another prover.
    pub fn export_pattern(
        &self,
        options: &PatternOptions,
        to: Export,
        budget: &Budget,
    ) -> Result<String> {
        let pattern = self.pattern(&PatternOptions { proved: true, ..options.clone() }, budget)?;
        let Some(formula) = &pattern.formula else {
            return Err(pattern
                .limit
                .unwrap_or_else(|| Error::fixed_limit(say::no_law_to_export())));
        };
        if pattern.expression.is_none() {
            return Err(Error::fixed_limit(say::not_for_mona(say::no_expression())));
        }
        let (law, claim) = (pattern.law()?, shorten_formula(formula, 1000));
        self.export(statement_of(&law, pattern.of), &claim, true, to, &Meter::new(budget))
    }

    fn export(
        &self,
        statement: Statement,
        claim: &str,
        is_law: bool,
        Export::Mona: Export,
        meter: &Meter,
    ) -> Result<String> {
        let is_unsayable = |error: &Error| error.kind() == ErrorKind::FixedLimit;
        let refusal = |error: Error| match is_unsayable(&error) {
            true => error.within(say::not_for_mona),
            false => error,
        };
        let (rule, title) = (self.rule(), &self.title());
        let theorem = Theorem { rule, statement, title, claim, is_law };
        let error = match theorem.for_mona(None, meter) {
            Err(error) if is_unsayable(&error) => error,
            other => return other,
        };
        // A claim that calls itself, or has no step of its own, may still equal a law that has one.
        let Some(known) = proved_law(self.settled()?, meter)? else { return Err(refusal(error)) };
        match certificate_of(&known, rule, &mut Prover::new(rule, meter), meter)? {
            Some(law) if law.numeration() == Numeration::Base(2) => {
                theorem.for_mona(Some(&law), meter).map_err(refusal)
            }
            Some(law) => Err(refusal(Error::fixed_limit(say::proved_in(law.numeration().name())))),
            None => Err(refusal(error)),
        }
    }
}
