//! All that makes a claim true, as named formulas for another prover to decide.

use std::collections::BTreeMap;

use super::claim::Claim;
use super::ending::Stage;
use super::translate::{Case, Cases};
use super::{Arena, Certificate, Prover, Statement};
use crate::automata::{Formula, Mona, Numeration, Sum, Var};
use crate::budget::Meter;
use crate::error::{Error, Result};
use crate::measure::Measure;
use crate::message::reason;
use crate::rule::Rule;

/// Up to this many kinds of move each get a definition, which keeps MONA's automata smaller.
const MOST_MOVES: usize = 32;
const NOTES: &[(&str, &str)] = &[
    ("move", "A move turns the first state into the others, each a heap of its own."),
    ("goal", "The state meets the goal."),
    ("hot", "A move reaches the goal."),
    ("law", "The state is lost, or has the value that follows it."),
    ("lost", "The state has the value 0."),
    ("g", "What the claim gets when it calls itself."),
    ("option", "One move from the states so far leads here."),
    ("covered", "The states that the law speaks of."),
    ("fault", "The law's expression has a fault, such as a division by zero."),
    ("reaches", "Some option has this value."),
    ("outside", "The law does not speak of this state."),
    ("leaves", "A move leads out of the states that the law speaks of."),
    ("breaks_step", "The law at this state does not follow from the law at its options."),
    ("falls", "A measure falls, and is bounded below; or it does not rise, and a later one falls."),
    ("may_not_end", "Some move leaves a heap for which no measure falls."),
    ("missed_start", "Play may start here, but the law does not speak of it."),
    ("claim_differs", "The claim is not the law here, or calls itself at no smaller state."),
];

pub(crate) struct Theorem<'t> {
    pub rule: &'t Rule,
    pub statement: Statement<'t>,
    /// The rule and the claim as text.
    pub title: &'t str,
    pub claim: &'t str,
    /// Whether the file is a refusal unless it is valid.
    pub is_law: bool,
}

impl Arena<'_> {
    fn known_as(&self, name: &'static str, set: &Formula) -> Formula {
        Formula::call(&set.clone().named(name, self.tracks.clone()), self.tracks.clone())
    }

    /// Puts the moves into definitions. Gives the variables of the heaps that they leave.
    fn name_moves(&mut self) -> Vec<Vec<Var>> {
        let (mut groups, mut most) = (BTreeMap::<_, Cases<_>>::new(), 1);
        let is_few = self.moves.len() <= MOST_MOVES;
        for (place, case) in std::mem::take(&mut self.moves).into_iter().enumerate() {
            most = most.max(case.value.len());
            groups.entry((is_few.then_some(place), case.value.len())).or_default().push(case);
        }
        let heaps = Vec::from_iter((0..most).map(|_| self.logic.vars(self.tracks.len())));
        for ((_, count), cases) in groups {
            let vars = heaps[..count].concat();
            let leaves = |case: &Case<Vec<Vec<Sum>>>| {
                let sums = case.value.iter().flatten().zip(&vars);
                case.with(Formula::all(sums.map(|(sum, &to)| Formula::zero(Sum::of(to) - sum))))
            };
            let all = [&self.tracks[..], &vars].concat();
            let moves = Formula::any(cases.iter().map(leaves)).named("move", all.clone());
            let value = heaps[..count].iter().map(|heap| sums_of(heap)).collect();
            self.moves.push(Case { vars, guards: vec![Formula::call(&moves, all)], value });
        }
        self.hot = self.known_as("hot", &self.hot);
        self.goal = self.known_as("goal", &self.goal.body).named("goal", self.tracks.clone());
        heaps
    }

    /// The states of `domain` with a move that the measures do not account for.
    fn may_not_end(&self, stages: &[Stage], domain: &Formula, next: &[Var]) -> Formula {
        let (from, to) = (sums_of(&self.tracks), sums_of(next));
        let falls = stages
            .iter()
            .rfold(Formula::truth(false), |later, stage| stage.falls_or_else(&from, &to, later));
        let falls = falls.named("falls", [&self.tracks[..], next].concat());
        let stays = self.some_option(|parts| {
            Formula::any(parts.iter().map(|part| {
                let heap = part.iter().filter_map(Sum::as_var);
                !Formula::call(&falls, Vec::from_iter(self.tracks.iter().copied().chain(heap)))
            }))
        });
        Formula::all([domain.clone(), !self.goal.body.clone(), !self.hot.clone(), stays])
    }

    fn holds_everywhere(&self, claim: &Claim) -> Result<bool> {
        let flaws = self.flaws(claim)?;
        Ok(!self.logic.is_satisfiable(&flaws.broken.or(flaws.open))?)
    }
}

fn sums_of(vars: &[Var]) -> Vec<Sum> {
    vars.iter().copied().map(Sum::of).collect()
}

impl Theorem<'_> {
    /// A file that is valid exactly when the step holds on a domain that no move leaves, and play
    /// ends. With `law`, the step is that law's, and the statement has to equal it.
    pub fn for_mona(&self, law: Option<&Certificate>, meter: &Meter) -> Result<String> {
        let mut arena = Arena::new(self.rule, Numeration::Base(2), meter)?;
        let claim_in = |arena: &Arena| match law {
            Some(law) => Ok(Prover::claim_in(arena, law)),
            None => arena.claim_of(self.statement),
        };
        let (mut claim, mut within) = (claim_in(&arena)?, Formula::truth(true));
        let stages = arena.play_ends()?;
        let stages = stages.ok_or_else(|| Error::fixed_limit(reason::play_may_not_end()))?;
        // As in the prover, failures at states that play never reaches do not count.
        if self.rule.has_memory()
            && !arena.holds_everywhere(&claim)?
            && let (reached, true) = arena.reached()?
        {
            (claim.domain, within) = (claim.domain.and(reached.clone()), reached);
        }
        let starts = arena.starts.and(arena.valid.clone());
        let is_whole = !arena.logic.is_satisfiable(&starts.and(!claim.domain.clone()))?;
        let mut is_true = !self.is_law || arena.holds_everywhere(&claim)?;
        if law.is_some() {
            let [wrong, rising] = arena.differences_from(self.statement, &claim)?;
            if arena.logic.is_satisfiable(&rising)? {
                return Err(Error::fixed_limit(reason::calls_no_smaller()));
            }
            if !self.is_law && !is_whole {
                return Err(Error::fixed_limit(reason::starts_uncovered()));
            }
            is_true &= !self.is_law || !arena.logic.is_satisfiable(&wrong)?;
        }
        if !is_true {
            return Err(Error::fixed_limit(reason::not_proved_there()));
        }

        let heaps = arena.name_moves();
        let mut claim = claim_in(&arena)?;
        claim.domain = arena.known_as("covered", &claim.domain.and(within));
        claim.faults = arena.known_as("fault", &claim.faults);
        let flaws = arena.flaws(&claim)?;
        let mut wrongs = vec![
            ("breaks_step", flaws.broken),
            ("leaves", flaws.open),
            ("may_not_end", arena.may_not_end(&stages, &claim.domain, &heaps[0])),
        ];
        wrongs.extend(is_whole.then(|| ("missed_start", starts.and(!claim.domain.clone()))));
        if law.is_some() {
            let differences = arena.differences_from(self.statement, &claim)?;
            wrongs.push(("claim_differs", Formula::any(differences)));
        }
        let theorem = Formula::all(wrongs.iter().map(|(name, set)| !arena.known_as(name, set)));

        let mut mona = Mona::new(NOTES, meter);
        for (primes, heap) in [&arena.tracks].into_iter().chain(&heaps).enumerate() {
            for (&var, name) in heap.iter().zip(self.rule.field_names()) {
                mona.name(var, name, primes);
            }
        }
        mona.file(&self.heading(&arena, &claim, is_whole), &arena.tracks, &theorem)
    }

    fn heading(&self, arena: &Arena, claim: &Claim, is_whole: bool) -> String {
        let indented = |text: &str| String::from_iter(text.lines().map(|it| format!("    {it}\n")));
        let mut text = format!(
            "The rule:\n{}The claim:\n{}\n\
            `mona -q FILE` says \"Formula is valid\" if the induction step holds on states that no\n\
            move leaves, and play ends. A number is the set of the places of its 1 bits: 5 is {{0, 2}}.\n",
            indented(self.title),
            indented(self.claim)
        );
        for (name, offset) in self.rule.field_names().iter().zip(&arena.offsets) {
            if *offset != 0 {
                text += &format!("The field {name} is held as {name} + {offset}.\n");
            }
        }
        if claim.measure == Measure::Grundy && claim.is_log {
            text += "A value v is held as 2^v.\n";
        }
        if !is_whole {
            text += "Nothing is claimed of the states outside `covered`.\n";
        }
        text
    }
}
