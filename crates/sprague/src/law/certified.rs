//! A law that automata have proved: a fitted one, or one that is itself an automaton.

use std::sync::Arc;

use fastrand::Rng;

use super::{Known, Law, Line, Period, Pick, Proof, Shortlist, Wanted};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::{Message, formula, part, so_many};
use crate::proof::{Certificate, Order, Source};
use crate::rule::{Evaluator, Rule};
use crate::term::{Names, plus};
use crate::text::listed;
use crate::values::{UNKNOWN, is_value};

/// The kind of a law that has no formula.
pub(crate) const LEARNT: &str = "automaton";
const SHOWN_STATES: usize = 10;
/// A program's automata of moves have at most this many numbers in all.
const LONGEST_GUIDE: usize = 8000;

#[derive(Debug)]
pub(super) struct Certified {
    certificate: Certificate,
    /// A formula that is proved to say the same.
    fitted: Option<Arc<dyn Law>>,
    /// A formula that is proved to say the same at the starts.
    of_starts: Option<Arc<dyn Law>>,
    /// Whether its values may stand for the automaton's, which come more slowly.
    is_quicker: bool,
    formula: Message,
}

impl Certified {
    /// `fitted` is proved to be the law of the certificate, or with `at_starts` to be so there.
    /// `lost` is a proved formula of outcomes, which tells a reader more than a few lost states.
    pub fn known(
        certificate: Certificate,
        fitted: Option<Arc<dyn Law>>,
        at_starts: bool,
        lost: Option<&Message>,
        rule: &Rule,
        meter: &Meter,
    ) -> Result<Option<Known>> {
        let (names, is_whole) = (Names::of(rule, certificate.offsets.len()), certificate.is_whole);
        let formula = match &fitted {
            Some(fitted) if at_starts => formula::at_the_start(fitted.wording()),
            Some(fitted) => fitted.wording(),
            None => description(&certificate, lost, &names, rule, meter)?,
        };
        let (fitted, of_starts) = if at_starts { (None, fitted) } else { (fitted, None) };
        let cell = |state: &[i64]| certificate.cell(state, meter);
        let is_quicker = fitted
            .as_ref()
            .map_or(Ok(false), |law| agrees(&**law, names.fields.len(), cell, meter))?;
        let known =
            Known::proved(Arc::new(Self { certificate, fitted, of_starts, is_quicker, formula }));
        Ok(known.map(|mut known| {
            known.is_whole = is_whole;
            known
        }))
    }

    fn quick(&self) -> Option<&dyn Law> {
        self.fitted.as_deref().filter(|_| self.is_quicker)
    }

    /// The numbers on the tracks.
    fn tracks(&self, fields: &[String]) -> Vec<String> {
        fields.iter().zip(&self.certificate.offsets).map(|(name, &by)| plus(name, by)).collect()
    }

    /// The names of the fields in a program, and the numbers on the tracks there.
    fn tracks_in_code(&self) -> (Vec<String>, Vec<String>) {
        let field_and_track = |(place, &offset): (usize, &i64)| match offset {
            0 => (format!("x{place}"), format!("x{place}")),
            _ => (format!("x{place}"), format!("on_track(x{place}, {offset})")),
        };
        (1..).zip(&self.certificate.offsets).map(field_and_track).unzip()
    }

    fn options_in_code(&self) -> Option<String> {
        let Certificate { guides, offsets, given, measure, is_log, .. } = &self.certificate;
        let (fields, tracks) = self.tracks_in_code();
        let target = (*measure == Measure::Grundy).then(|| "target".to_owned());
        let [state, with_target] =
            [None, target].map(|more| listed(tracks.iter().cloned().chain(more)));
        let (mut tables, mut body, mut size) = (String::new(), String::new(), 0);
        let automata = guides.as_ref().filter(|_| !is_log)?.iter().flat_map(|guide| {
            [(guide, &guide.winning, &with_target), (guide, &guide.to_goal, &state)]
        });
        for (place, (guide, automaton, known)) in
            (1..).zip(automata.filter(|each| !each.1.is_empty()))
        {
            let ([part], list) = (&guide.parts[..], automaton.listed()) else { return None };
            size += list.len();
            tables += &format!("MOVES_{place} = [{}]\n\n", listed(list));
            let stones = guide.stones(*given).len();
            body += &format!(
                "        way = best_way(MOVES_{place}, [{known}], {stones}, sign)\n        if len(way) > 0:\n"
            );
            for (source, offset) in part.iter().zip(offsets) {
                let field = match *source {
                    Source::Kept(field) => plus(&fields[field], offsets[field] - offset),
                    Source::New(place) => plus(&format!("way[{}]", place + 2), -offset),
                };
                body += &format!("            found.append({field})\n");
            }
        }
        (1..=LONGEST_GUIDE).contains(&size).then(|| {
            format!(
                "{tables}# Of each kind of winning move, those that leave the fewest and the most stones.
def options_by_automata({}, target):
    found = []
    for sign in [1, -1]:
{body}    return found
",
                listed(&fields)
            )
        })
    }
}

/// The proof is of the expression, so a law's own way to its values is compared with it first.
pub(super) fn agrees(
    law: &dyn Law,
    fields: usize,
    proved: impl Fn(&[i64]) -> Result<u64>,
    meter: &Meter,
) -> Result<bool> {
    let rng = &mut Rng::with_seed(1);
    for round in 0..256 {
        let mut field = || {
            let shift = if rng.u8(..4) == 0 { rng.u32(..63) } else { round % 63 };
            rng.i64(0..=i64::MAX >> shift)
        };
        let state = Vec::from_iter((0..fields).map(|_| field()));
        let cells = [proved(&state)?, law.value(&state, meter)?];
        if !cells.contains(&UNKNOWN) && cells.into_iter().any(is_value) && cells[0] != cells[1] {
            return Ok(false);
        }
    }
    Ok(true)
}

fn description(
    certificate: &Certificate,
    outcomes: Option<&Message>,
    names: &Names,
    rule: &Rule,
    meter: &Meter,
) -> Result<Message> {
    let is_start = |state: &[i64]| {
        Evaluator::new(rule, meter)
            .start_state(&state[..certificate.given])
            .is_ok_and(|start| start == state)
    };
    let mut lost = certificate.first_lost(SHOWN_STATES + 1, is_start, meter)?;
    let is_all = lost.len() <= SHOWN_STATES && certificate.graph.longest(meter)?.is_some();
    lost.truncate(SHOWN_STATES);
    let shown =
        lost.iter().map(|state| rule.show_state(state)).chain((!is_all).then(|| "…".to_owned()));
    let (states, numeration) =
        (so_many(certificate.graph.live_states(), part::state), certificate.numeration().name());
    let (automaton, shown) = (formula::automaton(states, numeration), listed(shown));
    let fields = listed(&names.fields);
    Ok(match (certificate.measure, lost.is_empty()) {
        (Measure::Grundy, _) if let Some(outcomes) = outcomes => {
            formula::automatic_with_outcomes(fields, automaton, outcomes)
        }
        (Measure::Grundy, true) => formula::automatic_values(fields, automaton),
        (Measure::Grundy, false) => formula::automatic_with_zeros(fields, automaton, shown),
        (_, true) => formula::accepted(automaton),
        (_, false) => formula::accepted_such_as(automaton, shown),
    })
}

impl Law for Certified {
    fn measure(&self) -> Measure {
        self.certificate.measure
    }

    fn kind(&self) -> &'static str {
        self.fitted.as_ref().map_or(LEARNT, |law| law.kind())
    }

    fn proof(&self) -> Option<Proof> {
        Proof::by(self.certificate.reason())
    }

    fn certificate(&self) -> Option<&Certificate> {
        Some(&self.certificate)
    }

    fn at_starts(&self) -> Option<Arc<dyn Law>> {
        self.of_starts.clone()
    }

    fn wording(&self) -> Message {
        self.formula.clone()
    }

    fn expression(&self, names: &mut Names) -> Option<String> {
        if let Some(fitted) = &self.fitted {
            return fitted.expression(names);
        }
        let function = if self.measure() == Measure::Grundy { "completion" } else { "accepts" };
        let list = names.table("LAW", self.certificate.graph.listed())?;
        Some(format!("{function}({list}, [{}])", listed(self.tracks(&names.fields))))
    }

    fn domain(&self, names: &mut Names) -> Option<String> {
        let (Certificate { domain, memory_bounds, .. }, fields) =
            (&self.certificate, names.fields.clone());
        let domain = domain.as_ref()?;
        if let Some(bounds) = memory_bounds {
            let tests = bounds
                .iter()
                .zip(&fields)
                .filter_map(|(bound, name)| Some(format!("{name} <= {}", (*bound)?)));
            return tests.reduce(|all, test| format!("{all} and {test}"));
        }
        let own = self.fitted.as_ref().filter(|_| self.certificate.given == fields.len());
        own.and_then(|law| law.domain(names)).or_else(|| {
            Some(format!(
                "accepts({}, [{}])",
                names.table("DOMAIN", domain.listed())?,
                listed(self.tracks(&fields))
            ))
        })
    }

    fn ignores_goal(&self) -> bool {
        self.fitted.as_ref().is_some_and(|law| law.ignores_goal())
    }

    fn fits_a_program(&self, extent: super::Extent) -> Option<bool> {
        self.fitted.as_ref()?.fits_a_program(extent)
    }

    fn period(&self) -> Option<Period> {
        self.fitted.as_ref()?.period()
    }

    fn value(&self, state: &[i64], meter: &Meter) -> Result<u64> {
        let is_plain = || self.certificate.domain.is_none() || self.certificate.covers(state);
        if let Some(law) = self.quick().filter(|_| !self.certificate.has_goal() && is_plain())
            && let cell = law.value(state, meter)?
            && is_value(cell)
        {
            return Ok(cell);
        }
        self.certificate.cell(state, meter)
    }

    fn skip(&self, line: &Line, target: u64) -> u64 {
        self.quick().map_or(0, |law| law.skip(line, target))
    }

    fn shortlist(&self, state: &[i64], wanted: Wanted, meter: &Meter) -> Result<Option<Shortlist>> {
        let order = match (wanted.pick, wanted.target) {
            (Pick::SmallestAmount, _) => Order::MostStones,
            (_, None) => return Ok(None),
            (Pick::LargestAmount, _) => Order::FewestStones,
            (Pick::All, _) => Order::All,
        };
        let options = self.certificate.options(state, wanted.target, order, meter)?;
        Ok(options.map(|options| Shortlist { options, is_complete: true }))
    }

    fn algorithm(&self) -> Option<String> {
        if self.fitted.is_some() || self.certificate.offsets.iter().all(|&offset| offset == 0) {
            return self.quick()?.algorithm();
        }
        // The sum in the expression could overflow.
        let (fields, tracks) = self.tracks_in_code();
        let (list, fields, tracks) =
            (listed(self.certificate.graph.listed()), listed(fields), listed(tracks));
        Some(match self.measure() {
            Measure::Grundy => format!(
                "LAW = [{list}]\n\ndef grundy({fields}):\n    return completion(LAW, [{tracks}])\n"
            ),
            _ => format!(
                "LAW = [{list}]\n\ndef won({fields}):\n    return accepts(LAW, [{tracks}]) == 0\n"
            ),
        })
    }

    fn guide(&self) -> Option<String> {
        let own = self.quick().and_then(Law::guide).unwrap_or_default();
        Some(format!("{own}\n{}", self.options_in_code().unwrap_or_default()))
    }
}
