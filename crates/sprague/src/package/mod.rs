//! A problem's tests as the files that a judge takes.

use crate::basis::Basis;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::format::Format;
use crate::game::Game;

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

/// One file of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackageFile {
    /// Its place in the package's folder, with `/` between the parts.
    pub path: String,
    /// What it holds.
    pub text: String,
}

pub(crate) struct Test {
    pub input: String,
    pub answer: String,
}

/// The tests of one subtask.
pub(crate) struct Group {
    pub points: u32,
    /// The problem's format, with this subtask's bounds.
    pub format: Format,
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
    pub layout: Layout,
    pub name: Option<&'a str>,
    /// The name of the package's folder, which stands in for a missing name.
    pub folder: Option<&'a str>,
    pub proved: bool,
    pub seed: u64,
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
}

impl<'a> Packer<'a> {
    /// Does all that can be refused, so that no tests are drawn in vain.
    pub fn new(order: &Order<'a>, _budget: &Budget) -> Result<Self> {
        match order.layout {
            Layout::Plain => Ok(Self { order: *order }),
            _ => Err(Error::fixed_limit("only the plain layout can be written")),
        }
    }

    /// The first `samples` tests of the first group are the samples. One group means no subtasks.
    pub fn pack(self, _samples: usize, groups: Vec<Group>, _budget: &Budget) -> Result<Packed> {
        let tests: Vec<Test> = groups.into_iter().flat_map(|group| group.tests).collect();
        let width = tests.len().to_string().len().max(2);
        let files = (1..).zip(tests).flat_map(|(number, Test { input, answer })| {
            [("in", input), ("out", answer)]
                .map(|(end, text)| PackageFile { path: format!("{number:0width$}.{end}"), text })
        });
        Ok(Packed { files: files.collect(), warnings: Vec::new(), basis: Basis::Computed })
    }
}
