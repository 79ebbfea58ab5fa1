//! A law that is nothing but its expression.

use std::fmt;

use super::{Law, Period, Proof};
use crate::budget::Meter;
use crate::error::{Result, unless_faulty};
use crate::measure::Measure;
use crate::message::{Message, formula};
use crate::rule::Rule;
use crate::term::{Names, Term};
use crate::text::listed;
use crate::values::{HOT, UNKNOWN};

type Writing = dyn Fn(&mut Names) -> Option<String> + Send + Sync;

pub(crate) struct Stated {
    pub measure: Measure,
    pub kind: &'static str,
    pub formula: Message,
    pub proof: Option<Proof>,
    pub period: Option<Period>,
    pub is_nim_like: bool,
    pub term: Term,
    pub write: Box<Writing>,
}

impl Stated {
    /// The law of all of a rule's fields whose expression `write` gives.
    pub fn new(
        rule: &Rule,
        measure: Measure,
        meter: &Meter,
        write: impl Fn(&mut Names) -> Option<String> + Send + Sync + 'static,
    ) -> Result<Option<Self>> {
        let names = &mut Names::of(rule, rule.field_names().len());
        let Some(text) = write(names) else { return Ok(None) };
        let formula = match measure {
            Measure::Grundy => format!("g({}) = {text}", listed(&names.fields)).into(),
            _ => formula::lost_when(&text),
        };
        let (term, write) =
            (Term::read(names.scope(meter)?, "law", &text, meter)?, Box::new(write));
        let (kind, proof, period, is_nim_like) = ("formula", None, None, false);
        Ok(Some(Self { measure, kind, formula, proof, period, is_nim_like, term, write }))
    }
}

impl fmt::Debug for Stated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.formula.english())
    }
}

impl Law for Stated {
    fn measure(&self) -> Measure {
        self.measure
    }

    fn kind(&self) -> &'static str {
        self.kind
    }

    fn proof(&self) -> Option<Proof> {
        self.proof.clone()
    }

    fn wording(&self) -> Message {
        self.formula.clone()
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        (self.write)(names)
    }

    fn period(&self) -> Option<Period> {
        self.period
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        Ok(match (unless_faulty(self.term.at(state, meter))?, self.measure) {
            (Some(value @ 0..), Measure::Grundy) => value as u64,
            (Some(-1), Measure::Grundy) => HOT,
            (Some(is_lost), Measure::Outcome) => (is_lost == 0).into(),
            _ => UNKNOWN,
        })
    }

    fn is_nim_like(&self) -> bool {
        self.is_nim_like
    }
}
