//! Runs the binary, and checks its exit status.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Lifts the default time limit, which a slow machine could reach.
fn unhurried(args: &[impl AsRef<OsStr>]) -> Vec<&OsStr> {
    let mut args = Vec::from_iter(args.iter().map(AsRef::as_ref));
    let timed = [
        "solve", "pattern", "prove", "quotient", "code", "stress", "tests", "play", "judge", "run",
    ];
    let is_timed = args.first().is_some_and(|first| timed.iter().any(|name| first == name));
    if is_timed && !args.iter().any(|arg| arg.as_encoded_bytes().starts_with(b"--time-limit")) {
        args.insert(1, "--time-limit=900".as_ref());
    }
    args
}

pub fn command(args: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sprague"));
    command.args(unhurried(args)).env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command.env("SPRAGUE_LANG", "en");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
    Ran { status: output.status.code(), stdout, stderr }
}

pub fn sprague(args: &[&str]) -> Ran {
    finish(&mut command(args), b"")
}

impl Ran {
    /// The output of a run that went well.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""));
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    /// Checks that the run printed no result, and an error with all of `phrases`.
    #[track_caller]
    pub fn refused(self, status: i32, phrases: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(status), ""), "{}", self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no `{phrase}` in:\n{}", self.stderr);
        }
    }
}
