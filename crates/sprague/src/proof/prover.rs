//! Chooses a numeration, and turns the flaws of a claim into a verdict.

use std::rc::Rc;
use std::sync::Arc;

use super::claim::Claim;
use super::step::Flaws;
use super::{Arena, Certificate, Statement, is_beyond, unless_beyond};
use crate::automata::{Automaton, Formula, Node, Numeration, Sum};
use crate::budget::Meter;
use crate::error::Result;
use crate::measure::Measure;
use crate::message::{Message, reason};
use crate::rule::{Expr, Function, Op, Rule};
use crate::syntax::Binary;
use crate::term::Term;

pub(crate) enum Verdict {
    Proved(Certificate),
    /// The step fails at this state, which has the least sum of fields among those that play reaches.
    Refuted(Vec<i64>, Certificate),
    /// Why not, as a clause.
    Unknown(Message),
}

pub(crate) struct Prover<'a> {
    rule: &'a Rule,
    meter: &'a Meter,
    arenas: Vec<(Numeration, Result<Rc<Arena<'a>>>)>,
    play_ends: Option<bool>,
    /// Failures with a larger given field than this refute nothing.
    pub reach: Option<i64>,
}

/// The bases that expressions name in their powers, digits and divisions.
fn bases_in<'e>(expressions: impl Iterator<Item = &'e Expr>) -> Vec<Numeration> {
    let mut bases = Vec::new();
    for expression in expressions {
        expression.walk(&mut |node| {
            let base = match (&node.op, &node.args[..]) {
                (Op::Call(Function::Digits), [_]) => Some(10),
                (Op::Call(Function::Powers) | Op::Binary(Binary::Power), [base, _])
                | (Op::Call(Function::Digits) | Op::Binary(Binary::Divide), [_, base]) => {
                    base.as_int()
                }
                _ => None,
            };
            let known = base.filter(|base| (2..=Numeration::LARGEST_BASE.into()).contains(base));
            bases.extend(known.map(|base| Numeration::Base(base as u8)));
        });
    }
    bases
}

impl<'a> Prover<'a> {
    pub fn new(rule: &'a Rule, meter: &'a Meter) -> Self {
        Self { rule, meter, arenas: Vec::new(), play_ends: None, reach: None }
    }

    /// Those worth trying for the rule and the expressions `more`, the cheapest first.
    pub fn numerations(&self, more: &[&Expr]) -> Vec<Numeration> {
        use Numeration::{Base, Fibonacci, Pell, Tribonacci};
        let mut all = vec![Base(2), Fibonacci, Base(3), Pell, Tribonacci, Base(5)];
        for base in bases_in(self.rule.expressions().chain(more.iter().copied())) {
            if !all.contains(&base) {
                all.push(base);
            }
        }
        all
    }

    pub fn arena(&mut self, numeration: Numeration) -> Result<Rc<Arena<'a>>> {
        if let Some((_, known)) = self.arenas.iter().find(|(own, _)| *own == numeration) {
            return known.clone();
        }
        let arena = Arena::new(self.rule, numeration, self.meter).map(Rc::new);
        if arena.as_ref().err().is_none_or(is_beyond) {
            self.arenas.push((numeration, arena.clone()));
        }
        arena
    }

    /// The result of `work` in the first numeration that can do it, or why none can.
    fn in_some<T>(
        &mut self,
        numerations: Vec<Numeration>,
        mut work: impl FnMut(&mut Self, &Arena) -> Result<T>,
    ) -> Result<Result<T, Message>> {
        let (mut of_rule, mut of_work) = (None, None);
        for numeration in numerations {
            let (reason, error) = match self.arena(numeration) {
                Err(error) => (&mut of_rule, error),
                Ok(arena) => match work(self, &arena) {
                    Ok(result) => return Ok(Ok(result)),
                    Err(error) => (&mut of_work, error),
                },
            };
            if !is_beyond(&error) {
                return Err(error);
            }
            // That another numeration cannot say it tells the least.
            if reason.is_none() || !error.message().starts_with(&reason::unsayable("").english()) {
                *reason = Some(error.cause());
            }
        }
        Ok(Err(of_work.or(of_rule).unwrap_or(Message::EMPTY)))
    }

    /// An arena of the rule, if automata can say it and show that play ends. Otherwise why not.
    pub fn ending_arena(&mut self) -> Result<Result<Rc<Arena<'a>>, Message>> {
        let found = self.in_some(self.numerations(&[]), |this, arena| {
            this.ending(arena).map(|ends| ends.map(|()| arena.logic.numeration))
        })?;
        found
            .flatten()
            .map_or_else(|reason| Ok(Err(reason)), |numeration| self.arena(numeration).map(Ok))
    }

    fn ending(&mut self, arena: &Arena) -> Result<Result<(), Message>> {
        let ends = self.play_ends.map_or_else(|| arena.play_ends().map(|it| it.is_some()), Ok)?;
        self.play_ends = Some(ends);
        Ok(ends.then_some(()).ok_or_else(reason::play_may_not_end))
    }

    pub fn prove(&mut self, statement: Statement) -> Result<Verdict> {
        let numerations = self.numerations(&[&statement.body.body]);
        let verdict =
            self.in_some(numerations, |this, arena| this.judge(arena, arena.claim_of(statement)?))?;
        Ok(verdict.unwrap_or_else(Verdict::Unknown))
    }

    /// For an automaton over the tracks of an arena.
    pub fn prove_automaton(
        &mut self,
        measure: Measure,
        automaton: Arc<Automaton>,
    ) -> Result<Verdict> {
        let verdict = self.in_some(vec![automaton.numeration], |this, arena| {
            this.judge(arena, arena.claim_of_automaton(measure, automaton.clone()))
        })?;
        Ok(verdict.unwrap_or_else(Verdict::Unknown))
    }

    /// Whether `statement` is proved to be the law of `certificate`, or to be so at the starts.
    pub fn is_same(
        &mut self,
        statement: Statement,
        certificate: &Certificate,
        at_starts: bool,
    ) -> Result<bool> {
        let same = self.in_some(vec![certificate.numeration()], |_, arena| {
            arena.says_the_same(statement, &Self::claim_in(arena, certificate), at_starts)
        })?;
        Ok(same == Ok(true) && statement.measure == certificate.measure)
    }

    fn judge(&mut self, arena: &Arena, mut claim: Claim) -> Result<Verdict> {
        let (Flaws { broken, open }, logic) = (arena.flaws(&claim)?, &arena.logic);
        let flawed = broken.or(open);
        if logic.is_satisfiable(&flawed)? {
            let (reached, is_all) = arena.reached()?;
            let given = &arena.tracks[..self.rule.given().unwrap_or(0)];
            let reach = i128::from(self.reach.unwrap_or(i64::MAX));
            let is_near = given.iter().map(|&track| Formula::natural(-Sum::of(track) + reach));
            let mut failure = logic.least(&broken.and(reached.clone()), &arena.tracks)?;
            if failure
                .as_ref()
                .is_some_and(|least| least[..given.len()].iter().any(|&field| field > reach))
            {
                failure = logic.least(
                    &Formula::all(is_near).and(broken.and(reached.clone())),
                    &arena.tracks,
                )?;
            }
            if let Some(state) = failure.and_then(|tracks| arena.state(&tracks)) {
                return Ok(Verdict::Refuted(state, arena.certificate(&claim)?));
            }
            if !is_all || logic.is_satisfiable(&flawed.and(reached.clone()))? {
                return Ok(Verdict::Unknown(match logic.is_satisfiable(&broken)? {
                    true => reason::step_fails_somewhere(),
                    false => reason::move_leaves_cover(),
                }));
            }
            claim.domain = claim.domain.and(reached);
        }
        match self.ending(arena)? {
            Ok(()) => arena.certificate(&claim).map(Verdict::Proved),
            Err(reason) => Ok(Verdict::Unknown(reason)),
        }
    }

    /// Whether Levine's theorem proves a recursive law of values.
    pub fn is_window_law(&mut self, law: &Term) -> Result<bool> {
        Ok(self.in_some(vec![Numeration::Base(2)], |_, arena| arena.is_window_law(law))?
            == Ok(true))
    }

    /// Automata of the moves alone, built within `work`. Their law calls no state lost.
    pub fn moves(&mut self, work: u64) -> Result<Option<Certificate>> {
        let (meter, numerations) = (self.meter, self.numerations(&[]));
        let build = |_: &mut Self, arena: &Arena| {
            let none = arena.logic.automaton(&Formula::truth(false), &arena.tracks)?;
            let claim = arena.claim_of_automaton(Measure::Outcome, none);
            let mut certificate = arena.certificate(&claim)?;
            certificate.guides = Some(arena.guides(&claim)?);
            Ok(certificate)
        };
        Ok(meter.attempt(work, || self.in_some(numerations, build))?.and_then(Result::ok))
    }

    /// The claim that a certificate holds.
    pub(super) fn claim_in(arena: &Arena, certificate: &Certificate) -> Claim {
        let claim = arena.claim_of_automaton(certificate.measure, certificate.graph.clone());
        let covered =
            certificate.domain.clone().map(|domain| Node::Accepted(domain, arena.tracks.clone()));
        let domain = covered.map_or(Formula::truth(true), Formula::new);
        Claim { is_log: certificate.is_log, domain, ..claim }
    }

    /// Builds the automata that find moves, unless they take more than `work`.
    pub fn add_guides(&mut self, certificate: &mut Certificate, work: u64) -> Result<()> {
        let arena = self.arena(certificate.numeration())?;
        let guides =
            self.meter.attempt(work, || arena.guides(&Self::claim_in(&arena, certificate)));
        certificate.guides = unless_beyond(guides)?.flatten();
        Ok(())
    }
}
