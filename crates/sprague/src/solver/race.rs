//! The one scheduler. Methods take turns of doubling length, since only trying shows which is
//! cheapest. Turns are counted in work, so the winner does not depend on the machine's load.
//!
//! A race knows nothing of games. Its contenders share a standing `S`, where they leave what they
//! found, and take their shares from [`super::policy`].

use std::borrow::Cow;

use crate::budget::Meter;
use crate::clock::Instant;
use crate::error::Result;
use crate::method::{Attempt, Method};

type Reason = Cow<'static, str>;

/// How a turn ended.
pub(crate) enum Step {
    /// The turn's work ran out, and the method can go on.
    Paused,
    /// The method has nothing more to give.
    Stopped(Reason),
    /// The answer is the method's, but another may still give a better one.
    Leads { goes_on: bool, reason: Reason },
    /// The answer is the method's, and none could be better.
    Won(Reason),
}

impl Step {
    pub fn stopped(reason: impl Into<Reason>) -> Self {
        Self::Stopped(reason.into())
    }

    /// For a method that has given its only answer.
    pub fn answered(is_best: bool, reason: impl Into<Reason>) -> Self {
        let reason = reason.into();
        if is_best { Self::Won(reason) } else { Self::Leads { goes_on: false, reason } }
    }
}

/// What a contender's share depends on.
#[derive(Clone, Copy)]
pub(crate) struct Round {
    /// The work of a plain turn.
    pub effort: u64,
    /// The contender's own work so far.
    pub work: u64,
    running: u16,
}

impl Round {
    pub fn is_running(self, method: Method) -> bool {
        self.running >> method as u16 & 1 == 1
    }
}

pub(crate) trait Contender<S> {
    /// Works for its share of the round.
    fn turn(&mut self, round: Round, standing: &mut S) -> Result<Step>;

    /// After a round, why it is not worth another turn.
    fn is_futile(&self, _: Round, _standing: &S) -> Option<&'static str> {
        None
    }

    /// Frees its memory for the others, after its last turn.
    fn release(&mut self) {}
}

/// A method that keeps no memory of its own, and is never futile.
impl<S, F: FnMut(Round, &mut S) -> Result<Step>> Contender<S> for F {
    fn turn(&mut self, round: Round, standing: &mut S) -> Result<Step> {
        self(round, standing)
    }
}

pub(crate) struct Race<'r> {
    meter: &'r Meter,
    /// Empty unless the budget asks for an explanation.
    accounts: Vec<Attempt>,
    leader: Option<Method>,
    is_won: bool,
}

/// The methods of a race that take turns, in their order.
pub(crate) type Field<'f, S> = Vec<(Method, &'f mut dyn Contender<S>)>;

impl<'r> Race<'r> {
    pub fn new(meter: &'r Meter) -> Self {
        Self { meter, accounts: Vec::new(), leader: None, is_won: false }
    }

    pub fn is_won(&self) -> bool {
        self.is_won
    }

    /// The method whose answer is the best so far.
    pub fn leader(&self) -> Option<Method> {
        self.leader
    }

    /// Gives a method one turn, unless the race is won or the method is switched off. Says whether
    /// it can go on.
    pub fn turn(&mut self, method: Method, work: impl FnOnce() -> Result<Step>) -> Result<bool> {
        if self.is_won {
            return Ok(false);
        }
        let (spent, started) = (self.meter.spent(), self.meter.is_explained().then(Instant::now));
        let step =
            if self.meter.allows(method) { work() } else { Ok(Step::stopped("switched off")) };
        if let Some(started) = started {
            let (work, account) = (self.meter.spent() - spent, self.account(method));
            account.work += work;
            account.seconds += started.elapsed().as_secs_f64();
            match &step {
                Ok(Step::Paused) => {}
                Ok(Step::Stopped(reason) | Step::Leads { reason, .. } | Step::Won(reason)) => {
                    account.reason = reason.to_string();
                }
                Err(error) => account.reason = error.message().to_owned(),
            }
        }
        let step = step?;
        self.is_won = matches!(step, Step::Won(_));
        if matches!(step, Step::Won(_) | Step::Leads { .. }) {
            self.leader = Some(method);
        }
        Ok(matches!(step, Step::Paused | Step::Leads { goes_on: true, .. }))
    }

    /// Runs rounds from a turn of `effort` on, until the race is won or nobody goes on.
    pub fn run<S>(&mut self, field: Field<S>, mut effort: u64, standing: &mut S) -> Result<()> {
        let bit = |method: Method| 1 << method as u16;
        let mut running = field.iter().fold(0, |all, (method, _)| all | bit(*method));
        let mut field = Vec::from_iter(field.into_iter().map(|(method, each)| (method, each, 0)));
        while running != 0 && !self.is_won {
            for (method, contender, work) in &mut field {
                let (round, before) = (Round { effort, work: *work, running }, self.meter.spent());
                if round.is_running(*method)
                    && !self.turn(*method, || contender.turn(round, standing))?
                {
                    running &= !bit(*method);
                    contender.release();
                }
                *work += self.meter.spent() - before;
            }
            for (method, contender, work) in &mut field {
                let round = Round { effort, work: *work, running };
                if let Some(reason) =
                    contender.is_futile(round, standing).filter(|_| round.is_running(*method))
                {
                    self.turn(*method, || Ok(Step::stopped(reason)))?;
                    running &= !bit(*method);
                    contender.release();
                }
            }
            effort = effort.saturating_mul(2);
        }
        Ok(())
    }

    /// Leaves the race without a leader, when what was found is not yet the answer.
    pub fn withdraw(&mut self) {
        (self.leader, self.is_won) = (None, false);
    }

    /// Takes back the answer of the method that leads.
    pub fn reject(&mut self, reason: &str) {
        if let Some(method) = self.leader.filter(|_| self.meter.is_explained()) {
            let account = self.account(method);
            account.reason = format!("{}, but {reason}", account.reason);
        }
        self.withdraw();
    }

    fn account(&mut self, method: Method) -> &mut Attempt {
        let place = self.accounts.iter().position(|each| each.method == method);
        let place = place.unwrap_or_else(|| {
            let reason = String::new();
            self.accounts.push(Attempt { method, served: false, seconds: 0.0, work: 0, reason });
            self.accounts.len() - 1
        });
        &mut self.accounts[place]
    }
}

/// The accounts go out however the race ends.
impl Drop for Race<'_> {
    fn drop(&mut self) {
        let unfinished = match self.leader {
            Some(_) => "another method answered first",
            None => "it had not finished",
        };
        for account in &mut self.accounts {
            account.served = self.leader == Some(account.method);
            if account.reason.is_empty() {
                account.reason = unfinished.to_owned();
            }
            self.meter.explain(account);
        }
    }
}
