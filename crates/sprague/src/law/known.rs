//! A law together with how it is known.

use std::sync::Arc;

use super::Law;
use crate::basis::Basis;
use crate::budget::Meter;
use crate::error::shorten_formula;
use crate::message::Message;
use crate::rule::Rule;
use crate::term::Names;

/// Only a law's own proof makes it `proved`, so nothing can upgrade a basis by accident.
#[derive(Clone, Debug)]
pub(crate) struct Known {
    pub law: Arc<dyn Law>,
    basis: Basis,
    /// It speaks only of states whose memory fields are at their defaults.
    pub starts_only: bool,
    /// False if it is proved, but known to leave out some starts.
    pub is_whole: bool,
}

impl Known {
    pub fn proved(law: Arc<dyn Law>) -> Option<Self> {
        Some(Self {
            basis: Basis::proved(law.proof()?.reason),
            law,
            starts_only: false,
            is_whole: true,
        })
    }

    /// For a fitted law, which the prover has shown to follow from a theorem.
    pub(super) fn by_theorem(law: Arc<dyn Law>, reason: Message) -> Self {
        Self { law, basis: Basis::proved(reason), starts_only: false, is_whole: true }
    }

    pub(super) fn checked(law: Arc<dyn Law>, checked_up_to: u64, starts_only: bool) -> Self {
        Self { law, basis: Basis::Checked { checked_up_to }, starts_only, is_whole: true }
    }

    /// A law that follows from this one, and so is known as well as it is.
    pub(super) fn implying(self, law: Arc<dyn Law>) -> Self {
        Self { law, ..self }
    }

    pub fn basis(&self) -> &Basis {
        &self.basis
    }

    pub fn is_proved(&self) -> bool {
        matches!(self.basis, Basis::Proved { .. })
    }

    /// Whether it is proved for every start, so that no other law could be better.
    pub fn is_settled(&self) -> bool {
        self.is_proved() && self.is_whole
    }

    /// The plainest form of the law for a program that shows no move.
    pub fn without_moves(self) -> Self {
        self.law.at_starts().map_or(self.clone(), |law| Self { law, starts_only: true, ..self })
    }

    /// The fields that the law speaks of, by the rule's names.
    pub fn names(&self, rule: &Rule) -> Names {
        let given = rule.given().filter(|_| self.starts_only);
        Names::of(rule, given.unwrap_or(rule.field_names().len()))
    }

    /// The law and how it is known, in a line. It is empty unless an explanation is asked for.
    pub fn summary(&self, meter: &Meter) -> String {
        if !meter.is_explained() {
            return String::new();
        }
        let formula = shorten_formula(&self.law.formula(), 120);
        match &self.basis {
            Basis::Proved { reason, .. } => format!("`{formula}` is proved, by {reason}"),
            _ => format!("`{formula}` fits the table and passed the trial"),
        }
    }

    /// The last heap that was compared with the law, if any had to be.
    pub fn checked_up_to(&self) -> Option<u64> {
        match self.basis {
            Basis::Checked { checked_up_to } => Some(checked_up_to),
            _ => self.law.proof()?.checked_up_to,
        }
    }
}
