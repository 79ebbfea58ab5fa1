//! The programs to measure and their input files, all made under `target/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::measure::Job;

const CRATE: &str = env!("CARGO_MANIFEST_DIR");

pub struct Workshop {
    sprague: PathBuf,
    folder: PathBuf,
}

impl Workshop {
    /// Builds the release binary.
    pub fn build() -> Result<Self> {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--message-format=json-render-diagnostics"]);
        let messages = run(cargo.current_dir(Path::new(CRATE).join("../..")))?;
        let sprague = messages
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .filter(|message| message["target"]["name"] == "sprague")
            .find_map(|message| message["executable"].as_str().map(PathBuf::from))
            .context("cargo built no `sprague`")?;
        let folder = sprague.with_file_name("bench");
        fs::create_dir_all(&folder)?;
        Ok(Self { sprague, folder })
    }

    pub fn sprague(&self, args: &[&str]) -> Job {
        Job::new(&self.sprague).args(args)
    }

    /// Compiles a file of `baselines/`.
    pub fn baseline(&self, file: &str) -> Result<Job> {
        let source = fs::read_to_string(Path::new(CRATE).join("baselines").join(file))?;
        self.compile(file, &source)
    }

    /// Compiles `source` with a judge's usual flags. The extension of `file` picks the compiler.
    pub fn compile(&self, file: &str, source: &str) -> Result<Job> {
        let path = self.write(file, source)?;
        let program = self.folder.join(file.replace('.', "-"));
        let (compiler, optimise) = match file.rsplit('.').next() {
            Some("cpp") => ("g++", "-O2"),
            Some("rs") => ("rustc", "-O"),
            Some("pas") => ("fpc", "-O2"),
            _ => bail!("no compiler is known for {file}"),
        };
        run(Command::new(compiler)
            .arg(optimise)
            .arg(format!("-o{}", program.display()))
            .arg(path))?;
        Ok(Job::new(&program))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Result<PathBuf> {
        let path = self.path(file);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }
}

/// The numbers on one line.
pub fn line(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

fn run(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {:?}", command.get_program()))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{command:?} failed:\n{text}");
    Ok(text)
}
