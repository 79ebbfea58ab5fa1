//! The cases that a problem's statement shows.

use super::draw::{Scale, Style};
use super::workshop::{Solved, Workshop};
use crate::error::{Error, Result, shorten};
use crate::format::{Case, Constants};
use crate::message::say;
use crate::position::Position;
use crate::text::listed;

impl Workshop<'_, '_> {
    /// A small won case and a small lost one, that a reader can work out by hand.
    pub fn default_samples(&mut self) -> Result<Vec<Solved>> {
        let scale = |count| Scale { size: 8, count, style: Style::Uniform };
        self.make(&[(scale(2), true), (scale(1), false)], u64::MAX)
    }

    /// Reads a position, after the varied constants: `k=4 S=[1,2] 10 12`. Its slips join
    /// `slips`.
    pub fn sample(&mut self, text: &str, slips: &mut Vec<String>) -> Result<Solved> {
        let solved =
            self.read_case(text, slips).and_then(|case| self.solve(case)).and_then(|solved| {
                let cause = say::sample_outside();
                solved.ok_or_else(|| Error::input(cause))
            });
        solved.map_err(|error| error.after(say::in_sample(shorten(text.trim(), 60))))
    }

    fn read_case(&mut self, mut text: &str, slips: &mut Vec<String>) -> Result<Case> {
        let problem = self.problem();
        let mut numbers = |text: &str| -> Result<Vec<i64>> {
            let position = Position::parse_named("--sample", text)?;
            slips.extend(position.warnings().iter().map(ToString::to_string));
            Ok(position.numbers().map(|n| n as i64).collect())
        };
        let mut constants = vec![None; problem.varied.len()];
        while let Some((name, rest)) = text.split_once('=') {
            let (name, rest) = (name.trim(), rest.trim_start());
            let Some(index) = problem.varied.iter().position(|each| each.name == name) else {
                return Err(Error::input(say::not_varied(shorten(name, 30))));
            };
            let end = if rest.starts_with('[') { ']' } else { ' ' };
            let value;
            (value, text) = rest.split_once(end).unwrap_or((rest, ""));
            let value = value.trim_start_matches('[').trim();
            let mut items = if value.is_empty() { Vec::new() } else { numbers(value)? };
            items.sort_unstable();
            constants[index] = Some(items);
        }
        let Some(constants) = constants.into_iter().collect::<Option<Constants>>() else {
            let names = listed(problem.varied.iter().map(|each| &each.name));
            return Err(
                Error::input(say::sample_needs_constants(names)).with_help(say::sample_spelling())
            );
        };
        let position = Position::parse_named("--sample", text)?;
        position.split_for(&problem.rule)?;
        if problem.rule.valid.is_some() && !problem.rule_varies() {
            crate::solver::start_states(&problem.rule, &position, self.meter())?;
        }
        Ok(Case { constants, numbers: numbers(text)? })
    }
}
