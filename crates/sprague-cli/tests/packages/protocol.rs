//! Calls a checker as each judge does.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::package::{Package, feed, printed};

pub const JUDGES: [&str; 3] = ["dmoj", "kattis", "themis"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Wrong,
    JurysFault,
}

pub struct Checker {
    judge: &'static str,
    program: PathBuf,
    package: Package,
}

impl Checker {
    pub fn new(judge: &'static str, game: &str, flags: &str) -> Self {
        let package = Package::new(judge, game, &format!("{flags}|--any-move|--count 2|--name G"));
        let path =
            if judge == "kattis" { "output_validators/check/check.cpp" } else { "checker.cpp" };
        Self { judge, program: package.compile(path), package }
    }

    pub fn verdict(&self, input: &str, answer: &str, output: impl AsRef<[u8]>) -> Verdict {
        let [test, work] = ["test", "work"].map(|name| self.package.scratch.path().join(name));
        let paths = [test.join("G.INP"), work.join("G.OUT"), test.join("G.OUT")];
        for (path, bytes) in
            paths.iter().zip([input.as_bytes(), output.as_ref(), answer.as_bytes()])
        {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let mut command = Command::new(&self.program);
        let ran = match self.judge {
            "kattis" => feed(command.args([&paths[0], &paths[2], &work]), output.as_ref()),
            "themis" => feed(
                &mut command,
                format!("{}\r\n{}/\r\n", test.display(), work.display()).as_bytes(),
            ),
            _ => feed(command.args(&paths), b""),
        };
        match (self.judge, ran.status.code(), printed(&ran).lines().last()) {
            ("dmoj", Some(0), _) | ("kattis", Some(42), _) | ("themis", Some(0), Some("1.0")) => {
                Verdict::Accepted
            }
            ("dmoj", Some(1), _) | ("kattis", Some(43), _) | ("themis", Some(0), Some("0.0")) => {
                Verdict::Wrong
            }
            ("dmoj", Some(3), _) | ("kattis" | "themis", Some(1), _) => Verdict::JurysFault,
            other => panic!("the checker ended with {other:?} on {input:?}"),
        }
    }

    /// Checks the verdicts on some outputs for one input. The first right one is the jury's answer.
    #[track_caller]
    pub fn expect(&self, input: &str, right: &[&str], wrong: &[&str]) {
        for (outputs, verdict) in [(right, Verdict::Accepted), (wrong, Verdict::Wrong)] {
            for output in outputs {
                let found = self.verdict(input, right[0], output);
                assert_eq!(found, verdict, "{}: {output:.200} for {input:.200}", self.judge);
            }
        }
    }
}
