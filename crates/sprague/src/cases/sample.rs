//! The cases that a problem's statement shows.

use super::draw::{Scale, Style};
use super::form::{Form, Solved};
use super::workshop::Workshop;
use crate::error::{Error, Result, shorten};
use crate::format::{Case, Constants, Problem};
use crate::message::say;
use crate::position::Position;
use crate::text::listed;

impl Workshop<'_, '_> {
    /// A small won case and a small lost one, that a reader can work out by hand.
    pub fn default_samples(&mut self) -> Result<Vec<Solved>> {
        let scale = |count| Scale { size: 8, count, style: Style::Uniform };
        self.make(&[(scale(2), true), (scale(1), false)], u64::MAX)
    }

    /// The cases of each test that shows `texts`. Their slips join `slips`.
    pub fn samples(
        &mut self,
        texts: &[String],
        slips: &mut Vec<String>,
    ) -> Result<Vec<Vec<Solved>>> {
        let insists = std::mem::replace(&mut self.answerer.insists, true);
        let sample = |text: &String| {
            self.sample(text, slips)
                .map_err(|error| error.after(say::in_sample(shorten(text.trim(), 60))))
        };
        let samples = texts.iter().map(sample).collect::<Result<Vec<_>>>()?;
        self.answerer.insists = insists;
        Ok(if self.file().is_some() { samples } else { self.batches(samples.concat()) })
    }

    /// As few tests as can hold `cases`.
    pub fn batches(&self, cases: Vec<Solved>) -> Vec<Vec<Solved>> {
        cases.chunks(*self.outline().cases.end() as usize).map(<[Solved]>::to_vec).collect()
    }

    /// A file's whole input, or else a position after the varied constants: `k=4 S=[1,2] 10 12`.
    fn sample(&mut self, text: &str, slips: &mut Vec<String>) -> Result<Vec<Solved>> {
        let problem = match &mut self.answerer.form {
            Form::Flags(format) => format.problem,
            Form::File(file) => {
                return file.read(&text.replace("\\n", "\n")).map_err(|error| {
                    match error.is_input() {
                        true => error.with_help(say::sample_is_input()),
                        false => error,
                    }
                });
            }
        };
        let solved = self.solve(self.read_case(problem, text, slips)?)?;
        Ok(vec![solved.ok_or_else(|| Error::input(say::sample_outside()))?])
    }

    fn read_case(
        &self,
        problem: &Problem,
        mut text: &str,
        slips: &mut Vec<String>,
    ) -> Result<Case> {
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
