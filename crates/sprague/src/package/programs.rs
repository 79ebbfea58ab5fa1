//! The reference solution, the checker and the input validator, as whole C++ programs.

use super::{Group, Layout, Order, PackageFile, escape};
use crate::basis::Basis;
use crate::budget::Meter;
use crate::code::{self, CodeOptions, Language, Purpose};
use crate::error::{Error, Result};
use crate::format::Task;
use crate::message::say;

/// What the generated halves of a checker and a validator both need.
const INPUT: &str = include_str!("cpp/input.cpp");
const CHECKER: &str = include_str!("cpp/checker.cpp");

pub(super) struct Programs {
    pub solution: Option<PackageFile>,
    pub checker: Option<PackageFile>,
    pub basis: Basis,
}

impl Programs {
    pub fn new(
        order: &Order,
        name: &str,
        warnings: &mut Vec<String>,
        meter: &Meter,
    ) -> Result<Self> {
        let options = CodeOptions { proved: order.proved, ..CodeOptions::new(Language::Cpp) };
        let program = |purpose| order.game.program(order.format, &options, purpose, meter);
        let mut programs = Self { solution: None, checker: None, basis: Basis::Computed };
        if order.layout != Layout::Plain {
            let code = program(Purpose::Solve).map_err(|e| refusal(e, "reference solution"))?;
            programs.solution = Some(solution(order, name, code.source));
            programs.basis = code.basis;
        }
        if !order.task.script().any_move {
            return Ok(programs);
        }
        match program(Purpose::Check) {
            Ok(code) => {
                programs.checker = Some(checker(order, name, &code.source));
                programs.basis.weaken(&code.basis);
            }
            Err(error) if error.is_limit() && order.layout == Layout::Plain => {
                warnings.push(format!("there is no checker.cpp, because {}", error.message()));
            }
            Err(error) => return Err(refusal(error, "checker")),
        }
        Ok(programs)
    }
}

fn refusal(error: Error, what: &str) -> Error {
    if !error.is_limit() {
        return error;
    }
    match error.after(say::package_lacks(what)) {
        error if error.help().is_none() => error.with_help(say::plain_tests()),
        error => error.with_more_help(|help| say::also(help, say::plain_tests())),
    }
}

fn solution(order: &Order, name: &str, source: String) -> PackageFile {
    match order.layout {
        Layout::Kattis => PackageFile::new("submissions/accepted/solution.cpp", source),
        // It opens the problem's files itself.
        Layout::Themis if order.game.files().is_some() => {
            PackageFile::new(format!("{name}.cpp"), source)
        }
        Layout::Themis => {
            let parts = [&source, &file_names(order, name), include_str!("cpp/themis_files.cpp")];
            PackageFile::new(format!("{name}.cpp"), parts.join("\n"))
        }
        Layout::Plain | Layout::Dmoj => PackageFile::new("solution.cpp", source),
    }
}

fn checker(order: &Order, name: &str, half: &str) -> PackageFile {
    let (path, main) = match order.layout {
        Layout::Kattis => {
            ("output_validators/check/check.cpp", include_str!("cpp/kattis_main.cpp").to_owned())
        }
        Layout::Themis => {
            // The solution has the problem's name, and file names may ignore case.
            let path =
                if name.eq_ignore_ascii_case("checker") { "check.cpp" } else { "checker.cpp" };
            (path, file_names(order, name) + "\n" + include_str!("cpp/themis_main.cpp"))
        }
        Layout::Plain | Layout::Dmoj => {
            ("checker.cpp", include_str!("cpp/testlib_main.cpp").to_owned())
        }
    };
    PackageFile::new(path, [half, INPUT, CHECKER, &main].join("\n"))
}

fn file_names(order: &Order, name: &str) -> String {
    let [input, output] = order.file_names(name).map(|file| escape::cpp(&file));
    format!("const char THEMIS_INPUT[] = {input};\nconst char THEMIS_OUTPUT[] = {output};\n")
}

/// The argument `subtask=N` adds the bounds of one of the `subtasks`.
pub(super) fn validator(task: &Task, subtasks: &[Group]) -> Result<String> {
    let half = match task {
        Task::Flags(_, problem) => {
            let problems = subtasks.iter().filter_map(|group| match group.task {
                Task::Flags(_, problem) => Some(&**problem),
                Task::File(_) => None,
            });
            code::validator(problem, &Vec::from_iter(problems))
        }
        Task::File(script) => {
            let scripts = Vec::from_iter(subtasks.iter().map(|group| group.task.script()));
            code::script_validator(script, &Vec::from_iter(scripts.iter().map(|it| &**it)))
        }
    };
    let half = half.map_err(|error| refusal(error, "input validator"))?;
    let items = if let Task::File(_) = task { include_str!("cpp/items.cpp") } else { "" };
    Ok([&half, INPUT, include_str!("cpp/validator.cpp"), items].join("\n"))
}
