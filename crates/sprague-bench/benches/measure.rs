//! The CPU time and peak memory of a child process.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// The first argument that makes this program run [`stopwatch`].
pub const STOPWATCH: &str = "--stopwatch";

/// A command to measure.
#[derive(Clone, Debug)]
pub struct Job {
    command: Vec<OsString>,
    stdin: Option<PathBuf>,
    simd: Option<&'static str>,
    runs: usize,
}

/// The least of each figure over a job's runs, and what every run printed.
pub struct Cost {
    /// User and system time, in seconds.
    pub cpu: f64,
    /// Start to exit, in seconds.
    pub wall: f64,
    pub megabytes: f64,
    pub output: String,
}

impl Job {
    pub fn new(program: &Path) -> Self {
        Self { command: vec![program.into()], stdin: None, simd: None, runs: 5 }
    }

    pub fn program(&self) -> &Path {
        Path::new(&self.command[0])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.command.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn stdin(self, file: &Path) -> Self {
        Self { stdin: Some(file.into()), ..self }
    }

    /// Allows no better vector instructions than `portable`, `avx2` or `avx512`.
    pub fn simd(self, level: &'static str) -> Self {
        Self { simd: Some(level), ..self }
    }

    pub fn runs(self, runs: usize) -> Self {
        Self { runs, ..self }
    }

    pub fn measure(&self) -> Result<Cost> {
        let mut best = self.run_once()?;
        for _ in 1..self.runs {
            let next = self.run_once()?;
            self.check(&next, &best.output)?;
            best.cpu = best.cpu.min(next.cpu);
            best.wall = best.wall.min(next.wall);
            best.megabytes = best.megabytes.min(next.megabytes);
        }
        Ok(best)
    }

    /// Measures a job that must print `expected`.
    pub fn measure_against(&self, expected: &str) -> Result<Cost> {
        let cost = self.measure()?;
        self.check(&cost, expected)?;
        Ok(cost)
    }

    fn check(&self, cost: &Cost, expected: &str) -> Result<()> {
        ensure!(cost.output == expected, "{self:?} printed {:?}, not {expected:?}", cost.output);
        Ok(())
    }

    fn run_once(&self) -> Result<Cost> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(STOPWATCH).args(&self.command);
        command.envs(self.simd.map(|level| ("SPRAGUE_SIMD", level)));
        command.stdin(match &self.stdin {
            Some(path) => File::open(path)?.into(),
            None => Stdio::null(),
        });
        let run = command.output()?;
        let errors = String::from_utf8_lossy(&run.stderr);
        ensure!(run.status.success(), "{:?} failed:\n{errors}", self.command);
        let (cpu, wall, megabytes) = serde_json::from_str(errors.lines().last().unwrap_or(""))?;
        Ok(Cost { cpu, wall, megabytes, output: String::from_utf8(run.stdout)? })
    }
}

/// Runs `command` and ends standard error with its figures. This takes a fresh, small process,
/// because the peak memory of a child starts from that of its parent.
pub fn stopwatch(command: &[String]) -> Result<()> {
    let (program, args) = command.split_first().context("no command to measure")?;
    let started = Instant::now();
    let status = Command::new(program).args(args).status()?;
    let wall = started.elapsed().as_secs_f64();
    ensure!(status.success(), "{status}");
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    let units_in_megabyte = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    let megabytes = usage.max_rss() as f64 / f64::from(units_in_megabyte);
    eprintln!("\n[{cpu}, {wall}, {megabytes}]");
    Ok(())
}
