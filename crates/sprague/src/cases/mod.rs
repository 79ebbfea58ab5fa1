//! Cases of a problem, made to order: to stress a solution, and for a judge's tests.

mod balance;
mod border;
mod draw;
mod file;
mod form;
mod group;
mod hunt;
mod mistakes;
mod referee;
mod sample;
mod shown_move;
mod shrink;
mod small;
mod stress;
mod suite;
mod trials;
mod workshop;

pub use stress::StressOptions;
pub use suite::TestsOptions;
pub use trials::{Reply, Submission};

use crate::budget::{Budget, Meter};
use crate::error::Result;
use crate::format::Format;
use crate::game::Game;
use crate::report::{Package, Stress};

impl Game {
    /// Runs `solution` on inputs in `format`, and shrinks the first one that it fails on.
    ///
    /// `solution` gets one whole input. Its error ends the test, and its time is not the budget's.
    ///
    /// ```
    /// use sprague::{Budget, Format, Game, Reply, StressOptions};
    ///
    /// let always_first = &mut |_: &str| Ok(Reply::Output(b"first".to_vec()));
    /// let (format, options) = (Format::default(), StressOptions::default());
    /// let stress = Game::new("nim")?.stress(&format, &options, always_first, &Budget::default())?;
    /// assert_eq!(stress.failure.unwrap().position, [1, 1]);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn stress(
        &self,
        format: &Format,
        options: &StressOptions,
        solution: &mut dyn FnMut(&str) -> std::io::Result<Reply>,
        budget: &Budget,
    ) -> Result<Stress> {
        stress::stress(self, format, options, solution, &Meter::new(budget))
    }

    /// The tests of a problem about this game, as the files of a judge's package.
    ///
    /// ```
    /// use sprague::{Budget, Format, Game, TestsOptions};
    ///
    /// let format = Format::default().size("1..1e18");
    /// let package = Game::new("nim")?.tests(&format, &TestsOptions::default(), &Budget::default())?;
    /// assert_eq!((package.tests, package.lost, &package.files[0].path[..]), (20, 10, "01.in"));
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn tests(
        &self,
        format: &Format,
        options: &TestsOptions,
        budget: &Budget,
    ) -> Result<Package> {
        self.tests_against(format, options, &mut [], budget)
    }

    /// As [`tests`](Self::tests), with one more test for each of the `wrong` solutions that would
    /// pass. Each has a name for the report, and is run as in [`stress`](Self::stress).
    ///
    /// ```
    /// use sprague::{Budget, Format, Game, Reply, TestsOptions};
    ///
    /// let unlucky = &mut |input: &str| {
    ///     Ok(Reply::Output(if input == "1\n13\n" { "second" } else { "first" }.into()))
    /// };
    /// let (format, options) = (Format::default().heaps("1"), TestsOptions::default());
    /// let wrong = &mut [("unlucky", unlucky as _)];
    /// let package = Game::new("nim")?.tests_against(&format, &options, wrong, &Budget::default())?;
    /// assert_eq!(package.wrong[0].caught_by.len(), 1);
    /// # Ok::<(), sprague::Error>(())
    /// ```
    pub fn tests_against(
        &self,
        format: &Format,
        options: &TestsOptions,
        wrong: &mut [(&str, Submission)],
        budget: &Budget,
    ) -> Result<Package> {
        let names = wrong.iter().map(|(name, _)| (*name).to_owned()).collect();
        let run = &mut |index: usize, input: &str| wrong[index].1(input);
        suite::tests(self, format, options, group::Rivals { names, run }, budget)
    }
}
