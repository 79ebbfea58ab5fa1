//! The ways to an answer, and the account of what each one did.

use std::fmt;

use serde::Serialize;

/// A way to an answer, or to the values in a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// A move that reaches the goal at once.
    Goal,
    /// The values or the law that an earlier question to the same game left.
    Cache,
    /// A theorem for the rule's shape.
    Theorem,
    /// Computing the value of every state that is needed.
    Table,
    /// A search for the outcome, which stops at the first winning move.
    Search,
    /// A law from a growing table: a period with its proof, or a fit that passes the trial.
    Law,
    /// Automata that prove a fitted law, or learn one. Its work is a part of the law's.
    Prover,
    /// The rule of misère Nim, for heaps that are tame.
    Tameness,
    /// The misère quotient.
    Quotient,
    /// Timing smaller positions, to tell whether computing can end.
    Forecast,
    /// The search over terms. Its work is a part of the law's.
    Terms,
}

impl Method {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Cache => "cache",
            Self::Theorem => "theorem",
            Self::Table => "table",
            Self::Search => "search",
            Self::Law => "law",
            Self::Prover => "prover",
            Self::Tameness => "tameness",
            Self::Quotient => "quotient",
            Self::Forecast => "forecast",
            Self::Terms => "terms",
        }
    }
}

/// What one method did for one question.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Attempt {
    /// Which method.
    pub method: Method,
    /// Whether the answer is this method's.
    pub served: bool,
    /// Its time by the clock.
    pub seconds: f64,
    /// Its work as the engine counts it, in units of about a nanosecond. Turns are given by this.
    pub work: u64,
    /// Why it served or stopped, for people.
    pub reason: String,
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = match self.method {
            _ if self.served => "served",
            Method::Prover | Method::Terms => "within the law",
            _ => "stopped",
        };
        let name = self.method.name();
        write!(f, "{name:<8} {:>9.1} ms  {verdict}: {}", 1000.0 * self.seconds, self.reason)
    }
}
