//! A judge's tests, and what they catch.

use serde::Serialize;

use crate::basis::Basis;

/// One file of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PackageFile {
    /// Its place in the package's folder, with `/` between the parts.
    pub path: String,
    /// What it holds.
    pub text: String,
}

impl PackageFile {
    pub(crate) fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }
}

/// The files of a problem, with a summary of its tests.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Package {
    /// Every file. They are not part of the JSON.
    #[serde(skip)]
    pub files: Vec<PackageFile>,
    /// The number of tests, samples included.
    pub tests: usize,
    /// The cases in all of them.
    pub cases: u64,
    /// How many of those the first player loses.
    pub lost: u64,
    /// The groups of tests, in order. Without subtasks there is one.
    pub subtasks: Vec<Subtask>,
    /// The usual mistakes that apply to this problem.
    pub mistakes: Vec<Mistake>,
    /// The solutions that were given as wrong, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrong: Vec<WrongSolution>,
    /// The weakest basis of any answer.
    #[serde(flatten)]
    pub basis: Basis,
    /// What the setter should know, besides the basis.
    pub warnings: Vec<String>,
}

/// Tests that share their bounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Subtask {
    /// Its share of 100 points.
    pub points: u32,
    /// Its tighter bounds. Empty for the problem's own.
    pub bounds: String,
    /// The number of its tests.
    pub tests: usize,
}

/// A kind of wrong solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// A fixed name, such as `xor-of-sizes`.
    pub name: &'static str,
    /// What such a solution does.
    pub description: &'static str,
    /// Tests, counted from 1, that it is known to fail.
    pub caught_by: Vec<usize>,
    /// Whether any case was found on which it is wrong. The xor of the sizes is no mistake in Nim.
    pub is_possible: bool,
}

/// A solution that the tests were made to defeat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrongSolution {
    /// The name that it was given.
    pub name: String,
    /// The tests, counted from 1, that it fails.
    pub caught_by: Vec<usize>,
}
