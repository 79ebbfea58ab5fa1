//! What a budget holds: time, memory, threads and the wish for an explanation.

use std::io::Write;
use std::num::IntErrorKind;
use std::time::Duration;

use sprague::{Attempt, Budget};

use super::memory::machine_memory;
use crate::diagnostic::harmless;
use crate::progress;

/// The time limit of work whose size the user did not choose.
pub const DEFAULT_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop after this long [default: 30, or none where you chose the size]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Use at most this much, such as 500M or 4G [default: half of the machine's or cgroup's]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    /// A budget whose clock starts now.
    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        let mut budget = Budget::default();
        if let Some(bytes) = self.memory_limit.or_else(|| Some(machine_memory()? / 2)) {
            budget = budget.with_memory_limit(bytes);
        }
        progress::watch(budget.with_time_limit(self.time_limit.or(default_time)))
    }
}

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// Say on standard error which methods were tried, what each cost, and why it served or stopped
    #[arg(long)]
    explain: bool,
}

impl ExplainArgs {
    pub fn apply(&self, budget: Budget) -> Budget {
        let print = |attempt: &Attempt| {
            progress::clear();
            // A closed standard error must not cost the answer.
            let _ = writeln!(std::io::stderr(), "{}", harmless(&attempt.to_string()));
        };
        if self.explain { budget.with_explainer(print) } else { budget }
    }
}

#[derive(clap::Args)]
pub struct ThreadArgs {
    /// Use this many threads for long tables of octal games or of several fields [default: one for each core]
    #[arg(long, value_name = "N", value_parser = thread_count)]
    threads: Option<usize>,
}

impl ThreadArgs {
    pub fn apply(&self, budget: Budget) -> Budget {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        budget.with_threads(self.threads.unwrap_or_else(cores))
    }
}

fn thread_count(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse::<usize>() {
        Ok(count @ 1..) => Ok(count),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Ok(usize::MAX),
        _ => Err("give a whole number of threads, 1 or more"),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let text = text.trim();
    let seconds = positive(text.strip_suffix('s').unwrap_or(text))
        .ok_or("give a number of seconds above 0, such as `10` or `0.5`")?;
    Duration::try_from_secs_f64(seconds).map_err(|_| "that is too long: the most is 1e19 seconds")
}

pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const ADVICE: &str = "give a size above 0, such as `500M` or `4G`";
    let text = text.trim().to_ascii_uppercase();
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let power = match &text[number.len()..] {
        "" | "B" => 0,
        "K" | "KB" | "KIB" => 1,
        "M" | "MB" | "MIB" => 2,
        "G" | "GB" | "GIB" => 3,
        "T" | "TB" | "TIB" => 4,
        _ => return Err(ADVICE),
    };
    match positive(number).ok_or(ADVICE)? * 1024f64.powi(power) {
        ..1.0 => Err("that is less than one byte; add a unit, as in `0.5G`"),
        bytes if bytes < u64::MAX as f64 => Ok(bytes as u64),
        _ => Err("that is too large: it must be below 2^64 bytes"),
    }
}

fn positive(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|&number| number > 0.0)
}
