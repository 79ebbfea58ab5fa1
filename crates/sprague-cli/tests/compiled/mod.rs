//! Compiles a source file as a judge would, and runs programs on an input.

// Each test binary uses a part of this.
#![allow(dead_code)]

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;

use tempfile::TempDir;

/// The longest source file that judges take.
const SOURCE_LIMIT: usize = 50_000;

/// Standard C++ alone, in which a warning or an index out of range is a failure.
pub const CPP_FLAGS: &str =
    "-std=c++11 -pedantic -fno-operator-names -Wall -Wextra -Werror -D_GLIBCXX_ASSERTIONS -pipe";

/// The interpreter itself, since `python3` may be a slow script that finds it.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let script = ["-c", "import sys; print(sys.executable, end='')"];
    answer(Command::new("python3").args(script).output().expect("this test needs `python3`"))
});

/// A compiled source file, removed when it is dropped.
pub struct Program {
    path: PathBuf,
    folder: TempDir,
}

impl Program {
    /// Compiles a printed program in `rust`, `cpp`, `pascal` or `python`, with an old standard and
    /// no warnings. It is not optimised, which takes longer than most tests run.
    pub fn compile(language: &str, source: &str) -> Self {
        Self::printed(language, source, false)
    }

    /// The same for a program that runs long, or that should meet an optimiser's warnings.
    pub fn optimised(language: &str, source: &str) -> Self {
        Self::printed(language, source, true)
    }

    /// Compiles a contestant's C++, which may use the compiler's own extensions.
    pub fn contestants(source: &str) -> Self {
        Self::build("cpp", source, true)
    }

    fn printed(language: &str, source: &str, optimises: bool) -> Self {
        assert!(source.len() < SOURCE_LIMIT, "the source has {} bytes", source.len());
        if language == "cpp" {
            assert_standard(source);
        }
        Self::build(language, source, optimises)
    }

    fn build(language: &str, source: &str, optimises: bool) -> Self {
        const RUST_FLAGS: &str = "--edition=2015 -Coverflow-checks -Dwarnings -Ccodegen-units=1 \
                                  -Cprefer-dynamic -Crpath";
        let (file, compiler) = match language {
            "rust" => ("main.rs", Some(("rustc", RUST_FLAGS, "-O"))),
            "cpp" => ("main.cpp", Some(("g++", CPP_FLAGS, "-O2"))),
            "pascal" => ("main.pas", Some(("fpc", "-Sew", "-O2"))),
            "python" => ("main.py", None),
            _ => panic!("no compiler is known for {language}"),
        };
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(file), source).unwrap();
        let Some((compiler, flags, optimise)) = compiler else {
            return Self { path: folder.path().join(file), folder };
        };
        let mut command = Command::new(compiler);
        command.args(flags.split(' ')).args(optimises.then_some(optimise));
        command.args(if language == "pascal" { &["-omain"][..] } else { &["-o", "main"] });
        let output = command.arg(file).current_dir(&folder).output();
        let output = output.unwrap_or_else(|error| panic!("this test needs `{compiler}`: {error}"));
        let printed = [&output.stdout[..], &output.stderr].concat();
        assert!(output.status.success(), "{}\n{source}", String::from_utf8_lossy(&printed));
        Self { path: folder.path().join("main"), folder }
    }

    pub fn path(&self) -> &str {
        self.path.to_str().unwrap()
    }

    /// What the program prints for `input`.
    pub fn run(&self, input: &str) -> String {
        answer(self.attempt(input))
    }

    /// Checks that the program fails on `input`, names `cause`, and prints no answer.
    #[track_caller]
    pub fn refuses(&self, input: &str, cause: &str) {
        let Output { status, stdout, stderr } = self.attempt(input);
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!((status.code(), &*stdout), (Some(1), ""), "on {input:?}: {stderr}");
        assert!(stderr.contains(cause) && stderr.lines().count() == 1, "on {input:?}: {stderr}");
    }

    pub fn attempt(&self, input: &str) -> Output {
        let mut command = Command::new(&self.path);
        if self.path.extension().is_some() {
            command = Command::new(&*PYTHON);
            command.args(["-I", "-S", "-Werror"]).arg(&self.path);
        }
        feed(command.current_dir(&self.folder), input.as_bytes())
    }
}

/// Runs Pascal that a student has changed to use files, with `lines` after the start of its body.
pub fn run_with_files(source: &str, lines: usize, input: &str) -> String {
    const FILES: &str =
        "Assign(Input, 'G.INP'); Reset(Input); Assign(Output, 'G.OUT'); Rewrite(Output);\n";
    let (head, body) = source.rsplit_once("\nbegin\n").unwrap();
    let mut body: Vec<&str> = body.split_inclusive('\n').collect();
    body.insert(lines, FILES);
    let program = Program::compile("pascal", &format!("{head}\nbegin\n{}", body.concat()));
    fs::write(program.folder.path().join("G.INP"), input).unwrap();
    assert_eq!(program.run(""), "");
    fs::read_to_string(program.folder.path().join("G.OUT")).unwrap().replace("\r\n", "\n")
}

/// Checks for what g++ takes even with [`CPP_FLAGS`], and Microsoft's compiler does not.
pub fn assert_standard(source: &str) {
    const HEADERS: &str = "algorithm climits cmath cstdio cstdlib fstream iostream map random sstream string unordered_map utility vector";
    for line in source.lines().filter(|line| !line.trim_start().starts_with("//")) {
        let is_known = |name| line == format!("#include <{name}>");
        assert!(!line.starts_with('#') || HEADERS.split(' ').any(is_known), "{line}");
        let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let is_foreign = |word: &str| {
            word.starts_with("__")
                || word.ends_with("_unlocked")
                || ["ssize_t", "uint", "ulong", "alloca", "typeof", "ffsll"].contains(&word)
        };
        assert_eq!(words.filter(|word| is_foreign(word)).count(), 0, "{line}");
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
