//! Compiles a source file as a judge would, and runs programs on an input.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

/// The longest source file that judges take.
const SOURCE_LIMIT: usize = 50_000;

/// A compiled source file, removed when it is dropped.
pub struct Program {
    path: PathBuf,
    _folder: TempDir,
}

impl Program {
    /// Compiles `source` in `rust`, `cpp`, `pascal` or `python`, with an old standard and no warnings.
    pub fn compile(language: &str, source: &str) -> Self {
        assert!(source.len() < SOURCE_LIMIT, "the source has {} bytes", source.len());
        let (compiler, file, flags) = match language {
            "rust" => {
                ("rustc", "main.rs", "--edition=2015 -O -Coverflow-checks -Dwarnings -o main")
            }
            "cpp" => ("g++", "main.cpp", "-std=c++11 -O2 -pedantic -Wall -Wextra -Werror -o main"),
            "pascal" => ("fpc", "main.pas", "-Sew -omain"),
            "python" => ("python3", "main.py", "-Werror -mpy_compile"),
            _ => panic!("no compiler is known for {language}"),
        };
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(file), source).unwrap();
        let mut command = Command::new(compiler);
        let output = command.args(flags.split(' ')).arg(file).current_dir(&folder).output();
        answer(output.unwrap_or_else(|error| panic!("this test needs `{compiler}`: {error}")));
        let program = if language == "python" { file } else { "main" };
        Self { path: folder.path().join(program), _folder: folder }
    }

    #[allow(dead_code)]
    pub fn path(&self) -> &str {
        self.path.to_str().unwrap()
    }

    /// What the program prints for `input`.
    pub fn run(&self, input: &str) -> String {
        let mut command = Command::new(&self.path);
        if self.path.extension().is_some() {
            command = Command::new("python3");
            command.arg(&self.path);
        }
        answer(feed(&mut command, input.as_bytes()))
    }
}

/// Runs `command` to its end with `input` as its standard input.
pub fn feed(command: &mut Command, input: &[u8]) -> Output {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    command.stdin(file).output().unwrap()
}

/// The standard output of a run that must have succeeded.
pub fn answer(output: Output) -> String {
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
    assert!(output.status.success(), "{}\n{stdout}{stderr}", output.status);
    stdout.replace("\r\n", "\n")
}
