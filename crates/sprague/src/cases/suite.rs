//! All the tests of a problem, subtask by subtask.

use super::form::Answerer;
use super::group::{GroupMaker, Rivals, Tally};
use super::mistakes::Slip;
use super::workshop::{BatchSolvers, Workshop};
use crate::basis::Basis;
use crate::budget::{Budget, Meter};
use crate::error::{Error, Result};
use crate::format::{Format, Share, Sorting, Task};
use crate::game::Game;
use crate::measure::Measure;
use crate::message::{part, say};
use crate::package::{Group, Layout, Order, Packer};
use crate::report::{Mistake, Package, Subtask, WrongSolution};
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
    /// Each is points and tighter bounds, as in `70 size=1..1e5`. A problem file's bounds go by
    /// the names that it reads.
    pub subtasks: Vec<String>,
    /// Each is a position, after any varied constants, as in `k=4 10`, or else a problem file's
    /// whole input. By default two small cases are made.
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
    rivals: Rivals,
    budget: &Budget,
) -> Result<Package> {
    let meter = &Meter::new(budget);
    let task = &Task::of(game, format, meter)?;
    let Task::Flags(format, problem) = task else {
        return make(game, (format, task), options, rivals, budget, meter);
    };
    let unsaid = Sorting::kept_by(game.rule(), meter)?.filter(|_| problem.sorting.is_none());
    let order = unsaid.map(|order| say::meant_sorted(order.name));
    let theorem = game.analysis().theorem.as_ref().filter(|_| !problem.has_one_heap());
    let lone = theorem.filter(|known| known.law.measure() == Measure::Outcome);
    let advice = lone.map(|_| say::law_needs_one_heap()).or(order.clone());
    let mut package =
        make(game, (format, task), options, rivals, budget, meter).map_err(|error| match advice
            .filter(|_| error.is_limit())
        {
            Some(advice) => error.with_more_help(|help| say::also(help, advice)),
            None => error,
        })?;
    package.warnings.extend(order.map(|order| say::any_order(order).english()));
    Ok(package)
}

fn make(
    game: &Game,
    (format, task): (&Format, &Task),
    options: &TestsOptions,
    rivals: Rivals,
    budget: &Budget,
    meter: &Meter,
) -> Result<Package> {
    let TestsOptions { count, seed, proved, layout, .. } = *options;
    let shares = Share::read_all(&options.subtasks, game, task, meter)?;
    let sample_tests = match task {
        Task::Flags(_, problem) => {
            options.samples.len().div_ceil(*problem.case_counts().end() as usize)
        }
        Task::File(_) => options.samples.len(),
    };
    let counts = share_out(count, &shares, sample_tests)?;
    let (name, folder) = (options.name.as_deref(), options.folder.as_deref());
    let packer =
        Packer::new(&Order { game, format, task, layout, name, folder, proved, seed }, budget)?;

    let twin = game.rebuilt(&[], !game.is_misere(), meter).ok();
    let mut tally = Tally {
        rivals: Rivals { names: rivals.names, run: &mut *rivals.run },
        caught: Default::default(),
        slips: match format.has_one_answer() {
            true => Vec::new(),
            false => Answerer::new(game, task, proved, meter).slips(),
        },
        possible: Vec::new(),
        twin: twin.as_ref().map(|twin| BatchSolvers::new(twin, task, meter)),
        inputs: Default::default(),
        cases: 0,
        lost: 0,
        bytes: 0,
        lease: meter.lease(part::the_tests),
    };
    let solvers = &mut BatchSolvers::new(game, task, meter);
    let (mut groups, mut defeats, mut basis) = (Vec::new(), Vec::new(), Basis::Computed);
    let (mut samples, mut slips, mut catches) = (0, Vec::new(), Vec::new());
    for (index, (share, wanted)) in shares.iter().zip(counts).enumerate() {
        let answerer = Answerer::new(game, &share.task, proved, meter);
        let workshop = &mut Workshop::new(solvers, answerer, seed ^ ((index as u64) << 40))?;
        let cases = match (index, &options.samples[..]) {
            (0, []) => {
                let cases = workshop.default_samples()?.into_iter().take(wanted - 1).collect();
                workshop.batches(cases)
            }
            (0, texts) => workshop.samples(texts, &mut slips)?,
            _ => Vec::new(),
        };
        let mut maker = GroupMaker { workshop, tally: &mut tally, wanted, drafts: vec![], lead: 0 };
        samples += maker.add_samples(cases)?;
        let mut tests = Vec::new();
        for draft in maker.fill(index + 1 == shares.len())? {
            tests.push(draft.test);
            defeats.push(draft.defeats);
            catches.push(draft.catches);
        }
        if tests.is_empty() {
            return Err(Error::input(say::subtask_used_up(index + 1)));
        }
        if index == 0 {
            samples = samples.min(tests.len() - 1).max(1);
        }
        if let Some(file) = workshop.file() {
            let warnings = file.warnings.iter().map(|it| (&it.message[..], it.help.as_deref()));
            for (cause, help) in warnings.chain(file.limit.iter().map(|it| (it.message(), None))) {
                let note = help.map_or(cause.to_owned(), |help| format!("{cause}: {help}"));
                slips.extend((!slips.contains(&note)).then_some(note));
            }
        }
        basis.weaken(&workshop.answerer.basis());
        let (points, title) = (share.points, share.title.clone());
        groups.push(Group { points, task: &share.task, title, tests });
    }

    let subtask = |group: &Group| Subtask {
        points: group.points,
        bounds: group.title.clone(),
        tests: group.tests.len(),
    };
    let subtasks = groups.iter().map(subtask).collect();
    let mistakes = mistakes(&tally, &defeats);
    let packed = packer.pack(samples, groups)?;
    basis.weaken(&packed.basis);
    let mut warnings = [slips, warnings(&tally, count, &shares), packed.warnings].concat();
    if format.has_one_answer() {
        warnings.push("--won and --lost are the same, so these tests catch no mistake".into());
    }
    let (tests, Tally { cases, lost, .. }) = (defeats.len(), &tally);
    let (files, cases, lost) = (packed.files, *cases, *lost);
    let wrong = tally.rivals.names.iter().enumerate().map(|(rival, name)| {
        let failed = (1..).zip(&catches).filter(|(_, caught)| caught.contains(&rival));
        WrongSolution { name: name.clone(), caught_by: failed.map(|(number, _)| number).collect() }
    });
    let wrong = wrong.collect();
    Ok(Package { files, tests, cases, lost, subtasks, mistakes, wrong, basis, warnings })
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
    for (rival, name) in tally.rivals.names.iter().enumerate() {
        if !tally.caught.contains(&rival) {
            warnings.push(format!("no secret test was found that `{name}` fails"));
        }
    }
    if shares.iter().all(|share| !share.title.is_empty()) {
        warnings.push("the subtasks take all the points, so no test has the full bounds".into());
    }
    warnings
}
