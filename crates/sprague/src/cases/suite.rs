//! All the tests of a problem, subtask by subtask.

use super::group::{GroupMaker, Tally};
use super::mistakes::Slip;
use super::workshop::{Answerer, BatchSolvers, Workshop};
use crate::basis::Basis;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::format::{Format, Problem, Share, Sorting};
use crate::game::Game;
use crate::measure::Measure;
use crate::message::say;
use crate::package::{Group, Layout, Order, Packer};
use crate::report::{Mistake, Package, Subtask};
use crate::text::counted;

const MOST_TESTS: usize = 10_000;

/// How to make a problem's tests. Start from the default and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TestsOptions {
    /// The number of tests, samples included: by default 20.
    pub count: usize,
    /// The same seed gives the same bytes.
    pub seed: u64,
    /// Refuse answers that rest on a checked law.
    pub proved: bool,
    /// The judge that the files are laid out for.
    pub layout: Layout,
    /// The problem's name.
    pub name: Option<String>,
    /// The name of the folder that the files will go into, which stands in for a missing name.
    pub folder: Option<String>,
    /// Each is points and tighter bounds, as in `70 size=1..1e5`.
    pub subtasks: Vec<String>,
    /// Each is a position, after any varied constants, as in `k=4 10`. By default two small
    /// cases are made.
    pub samples: Vec<String>,
}

impl Default for TestsOptions {
    fn default() -> Self {
        Self {
            count: 20,
            seed: 0,
            proved: false,
            layout: Layout::default(),
            name: None,
            folder: None,
            subtasks: Vec::new(),
            samples: Vec::new(),
        }
    }
}

pub(crate) fn tests(
    game: &Game,
    format: &Format,
    options: &TestsOptions,
    budget: &Budget,
) -> Result<Package> {
    let meter = &Meter::new(budget);
    let (format, problem) = &Problem::bounded(game, format, meter)?;
    let unsaid = Sorting::kept_by(game.rule(), meter)?.filter(|_| problem.sorting.is_none());
    let order = unsaid.map(|order| say::meant_sorted(order.name));
    let theorem = game.analysis().theorem.as_ref().filter(|_| !problem.has_one_heap());
    let lone = theorem.filter(|known| known.law.measure() == Measure::Outcome);
    let advice = lone.map(|_| say::law_needs_one_heap()).or(order.clone());
    let mut package = make(game, (format, problem), options, budget, meter).map_err(|error| {
        match advice.filter(|_| error.is_limit()) {
            Some(advice) => error.with_more_help(|help| say::also(help, advice)),
            None => error,
        }
    })?;
    package.warnings.extend(order.map(|order| say::any_order(order).english()));
    Ok(package)
}

fn make(
    game: &Game,
    (format, problem): (&Format, &Problem),
    options: &TestsOptions,
    budget: &Budget,
    meter: &Meter,
) -> Result<Package> {
    let TestsOptions { count, seed, proved, layout, .. } = *options;
    let shares = Share::read_all(&options.subtasks, game, (format, problem), meter)?;
    let sample_tests = options.samples.len().div_ceil(*problem.case_counts().end() as usize);
    let counts = share_out(count, &shares, sample_tests)?;
    let (name, folder) = (options.name.as_deref(), options.folder.as_deref());
    let packer = Packer::new(&Order { game, format, layout, name, folder, proved, seed }, budget)?;

    let twin = game.rebuilt(&[], !game.is_misere(), meter).ok();
    let mut tally = Tally {
        slips: Slip::all_for(problem),
        possible: Vec::new(),
        twin: twin.as_ref().map(|twin| BatchSolvers::new(twin, problem, meter)),
        inputs: Default::default(),
        cases: 0,
        lost: 0,
        bytes: 0,
        lease: meter.lease("the tests"),
    };
    let solvers = &mut BatchSolvers::new(game, problem, meter);
    let (mut groups, mut defeats, mut basis) = (Vec::new(), Vec::new(), Basis::Computed);
    let (mut samples, mut slips) = (0, Vec::new());
    for (index, (share, wanted)) in shares.iter().zip(counts).enumerate() {
        let answerer = Answerer::new(&share.problem, proved, meter);
        let workshop = &mut Workshop::new(solvers, answerer, seed ^ ((index as u64) << 40));
        let cases = match (index, &options.samples[..]) {
            (0, []) => workshop.default_samples()?.into_iter().take(wanted - 1).collect(),
            (0, texts) => {
                texts.iter().map(|text| workshop.sample(text, &mut slips)).collect::<Result<_>>()?
            }
            _ => Vec::new(),
        };
        let mut maker = GroupMaker { workshop, tally: &mut tally, wanted, drafts: vec![], lead: 0 };
        samples += maker.add_samples(cases)?;
        let (tests, defeated): (Vec<_>, Vec<_>) =
            maker.fill()?.into_iter().map(|draft| (draft.test, draft.defeats)).unzip();
        if tests.is_empty() {
            return Err(Error::input(say::subtask_used_up(index + 1)));
        }
        if index == 0 {
            samples = samples.min(tests.len() - 1).max(1);
        }
        defeats.extend(defeated);
        basis.weaken(&workshop.answerer.basis);
        let (points, title) = (share.points, share.title.clone());
        groups.push(Group { points, format: share.format.clone(), title, tests });
    }

    let subtask = |group: &Group| Subtask {
        points: group.points,
        bounds: group.title.clone(),
        tests: group.tests.len(),
    };
    let subtasks = groups.iter().map(subtask).collect();
    let mistakes = mistakes(&tally, &defeats);
    let packed = packer.pack(samples, groups, budget)?;
    basis.weaken(&packed.basis);
    let mut warnings = [slips, warnings(&tally, count, &shares), packed.warnings].concat();
    if format.has_one_answer() {
        warnings.push("--won and --lost are the same, so these tests catch no mistake".into());
    }
    let (tests, Tally { cases, lost, .. }) = (defeats.len(), &tally);
    let (files, cases, lost) = (packed.files, *cases, *lost);
    Ok(Package { files, tests, cases, lost, subtasks, mistakes, basis, warnings })
}

/// The number of tests of each subtask. They go by the points, since some judges have no groups.
fn share_out(count: usize, shares: &[Share], sample_tests: usize) -> Result<Vec<usize>> {
    let mut counts = vec![1; shares.len()];
    counts[0] += sample_tests;
    let least: usize = counts.iter().sum();
    if !(least..=MOST_TESTS).contains(&count) {
        let error = Error::input(say::bad_count(least, MOST_TESTS));
        return Err(error.with_help(say::subtask_needs_a_test()));
    }
    for _ in least..count {
        let need = |index: &usize| f64::from(shares[*index].points) / (counts[*index] as f64 + 0.5);
        let neediest = (0..shares.len()).max_by(|a, b| need(a).total_cmp(&need(b))).unwrap_or(0);
        counts[neediest] += 1;
    }
    Ok(counts)
}

/// `defeats` holds what each test defeats.
fn mistakes(tally: &Tally, defeats: &[Vec<Slip>]) -> Vec<Mistake> {
    let mistake = |slip: &Slip| {
        let tests = (1..).zip(defeats).filter(|(_, defeated)| defeated.contains(slip));
        let caught_by: Vec<usize> = tests.map(|(number, _)| number).collect();
        let is_possible = !caught_by.is_empty() || tally.possible.contains(slip);
        let (name, description) = slip.words();
        Mistake { name, description, caught_by, is_possible }
    };
    tally.slips.iter().map(mistake).collect()
}

fn warnings(tally: &Tally, count: usize, shares: &[Share]) -> Vec<String> {
    let mut warnings = Vec::new();
    if tally.inputs.len() < count {
        let tests = counted(tally.inputs.len(), "test");
        warnings.push(format!("the bounds hold few distinct inputs, so there are only {tests}"));
    }
    if !(tally.cases..=3 * tally.cases).contains(&(4 * tally.lost)) && tally.cases > 3 {
        let rare = if 2 * tally.lost < tally.cases { "lost" } else { "won" };
        warnings.push(format!("few {rare} positions were found within the bounds"));
    }
    if shares.iter().all(|share| !share.title.is_empty()) {
        warnings.push("the subtasks take all the points, so no test has the full bounds".into());
    }
    warnings
}
