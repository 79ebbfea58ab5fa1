//! A problem's tests as the files that a judge takes.

mod dmoj;
mod escape;
mod kattis;
mod name;
mod programs;
mod script_statement;
mod statement;
mod themis;

use crate::basis::Basis;
use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::format::{Format, Task};
use crate::game::Game;
use crate::report::PackageFile;
use programs::Programs;

/// How the files of a problem's tests are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// `01.in`, `01.out` and so on.
    #[default]
    Plain,
    /// A problem folder for DMOJ or VNOJ.
    Dmoj,
    /// A Kattis package of the `legacy` version.
    Kattis,
    /// A folder for each test, as Themis reads them.
    Themis,
}

pub(crate) struct Test {
    pub input: String,
    pub answer: String,
}

impl Test {
    /// The input and the answer, as files whose paths differ in their ends.
    fn files(self, stem: &str, ends: [&str; 2]) -> [PackageFile; 2] {
        let file = |end, text| PackageFile::new(format!("{stem}.{end}"), text);
        [file(ends[0], self.input), file(ends[1], self.answer)]
    }
}

/// The tests of one subtask.
pub(crate) struct Group<'a> {
    pub points: u32,
    /// The problem, with this subtask's bounds.
    pub task: &'a Task,
    /// Those bounds as the user wrote them. Empty for the full bounds.
    pub title: String,
    pub tests: Vec<Test>,
}

/// What a package is to be made of, besides its tests.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    pub game: &'a Game,
    /// It bounds the heaps and their sizes.
    pub format: &'a Format,
    pub task: &'a Task,
    pub layout: Layout,
    pub name: Option<&'a str>,
    /// The name of the package's folder, which stands in for a missing name.
    pub folder: Option<&'a str>,
    pub proved: bool,
    pub seed: u64,
}

impl Order<'_> {
    /// What Themis calls the input and the output of the problem `name`.
    fn file_names(&self, name: &str) -> [String; 2] {
        self.game
            .files()
            .map_or_else(|| ["INP", "OUT"].map(|end| format!("{name}.{end}")), Into::into)
    }
}

pub(crate) struct Packed {
    pub files: Vec<PackageFile>,
    pub warnings: Vec<String>,
    /// The weakest of the reference solution's and the checker's.
    pub basis: Basis,
}

/// A package that lacks only its tests.
pub(crate) struct Packer<'a> {
    order: Order<'a>,
    name: String,
    programs: Programs,
    warnings: Vec<String>,
}

impl<'a> Packer<'a> {
    /// Does all that can be refused, so that no tests are drawn in vain.
    pub fn new(order: &Order<'a>, budget: &Budget) -> Result<Self> {
        let mut warnings = Vec::new();
        let name = name::of(order, &mut warnings)?;
        let programs = Programs::new(order, &name, &mut warnings, &Meter::new(budget))?;
        Ok(Self { order: *order, name, programs, warnings })
    }

    /// The first `samples` tests of the first group are the samples. One group means no subtasks.
    pub fn pack(self, samples: usize, groups: Vec<Group>) -> Result<Packed> {
        let Self { order, name, programs, mut warnings } = self;
        let mut files = match order.layout {
            Layout::Plain => plain(groups),
            Layout::Dmoj => {
                dmoj::files(samples, groups, programs.checker.is_some(), order.game.files())
            }
            Layout::Themis => themis::files(&name, &order.file_names(&name), groups, &mut warnings),
            Layout::Kattis => kattis::files(&order, &name, samples, groups, &mut warnings)?,
        };
        files.extend(programs.solution.into_iter().chain(programs.checker));
        Ok(Packed { files, warnings, basis: programs.basis })
    }
}

fn plain(groups: Vec<Group>) -> Vec<PackageFile> {
    let tests = labels(&groups).zip(groups.into_iter().flat_map(|group| group.tests));
    tests.flat_map(|(label, test)| test.files(&label, ["in", "out"])).collect()
}

/// `01`, `02` and so on, all of one width, so that judges which sort names keep the order.
fn labels(groups: &[Group]) -> impl Iterator<Item = String> + use<> {
    let count: usize = groups.iter().map(|group| group.tests.len()).sum();
    let width = count.to_string().len().max(2);
    (1..=count).map(move |number| format!("{number:0width$}"))
}
