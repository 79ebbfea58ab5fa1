//! A Kattis package of the `legacy` version.

use uuid::Uuid;

use super::{Group, Order, PackageFile, escape, labels, programs, statement};
use crate::error::Result;

/// All files but the solution and the checker.
pub(super) fn files(
    order: &Order,
    name: &str,
    samples: usize,
    groups: Vec<Group>,
    warnings: &mut Vec<String>,
) -> Result<Vec<PackageFile>> {
    if order.game.files().is_some() {
        warnings.push("Kattis has no `files`: it uses standard input and output".to_owned());
    }
    let subtasks = if groups.len() > 1 { &groups[..] } else { &[] };
    let is_scored = !subtasks.is_empty();
    let mut files = vec![
        PackageFile::new(
            "problem_statement/problem.en.tex",
            statement::tex(order.game, name, order.task, subtasks),
        ),
        PackageFile::new(
            "input_validators/validate.cpp",
            programs::validator(order.task, subtasks)?,
        ),
    ];
    files.extend(data(samples, groups, warnings));
    let uuid = identity(name, order.seed, &files);
    let settings = settings(name, order.task.script().any_move, is_scored, &files);
    files.push(PackageFile::new("problem.yaml", format!("{settings}\nuuid: {uuid}\n")));
    Ok(files)
}

fn data(mut samples: usize, groups: Vec<Group>, warnings: &mut Vec<String>) -> Vec<PackageFile> {
    let (mut labels, is_scored) = (labels(&groups), groups.len() > 1);
    let width = groups.len().to_string().len();
    let mut files = if is_scored { scoring() } else { Vec::new() };
    for (number, Group { points, tests, .. }) in (1..).zip(groups) {
        let mut folder = "data/secret".to_owned();
        if is_scored {
            folder += &format!("/subtask{number:0width$}");
            let settings = format!(
                "on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n\
                 input_validator_flags: subtask={number}\n"
            );
            files.push(PackageFile::new(format!("{folder}/testdata.yaml"), settings));
        }
        let secrets = tests.len().saturating_sub(samples);
        for (place, (test, label)) in tests.into_iter().zip(&mut labels).enumerate() {
            if place >= samples {
                files.extend(test.files(&format!("{folder}/{label}"), ["in", "ans"]));
                continue;
            }
            let shown = test.files(&format!("data/sample/{}", place + 1), ["in", "ans"]);
            // A group cannot be empty.
            for (file, end) in shown.iter().zip(["in", "ans"]).filter(|_| secrets == 0) {
                files.push(PackageFile::new(format!("{folder}/{label}.{end}"), &file.text));
            }
            files.extend(shown);
        }
        if secrets == 0 {
            warnings.push("there are so few inputs that a sample is also a secret test".to_owned());
        }
        samples = 0;
    }
    files
}

/// The score is the sum of the subtasks', and samples count for nothing.
fn scoring() -> Vec<PackageFile> {
    let settings = [
        ("data", "range: 0 100\ngrader_flags: ignore_sample"),
        ("data/sample", "range: 0 0\naccept_score: 0\ngrader_flags: first_error"),
        ("data/secret", "range: 0 100\ngrader_flags: first_error accept_if_any_accepted"),
    ];
    let file = |(folder, text)| {
        PackageFile::new(
            format!("{folder}/testdata.yaml"),
            format!("on_reject: continue\n{text}\n"),
        )
    };
    settings.map(file).into()
}

/// The same for the same package, and different for any other.
fn identity(name: &str, seed: u64, files: &[PackageFile]) -> Uuid {
    let start = Uuid::new_v5(&Uuid::from_u128(seed.into()), name.as_bytes());
    files.iter().fold(start, |so_far, file| Uuid::new_v5(&so_far, file.text.as_bytes()))
}

fn settings(name: &str, any_move: bool, is_scored: bool, files: &[PackageFile]) -> String {
    /// Kattis's own limit on an output, in MiB.
    const USUAL_OUTPUT: usize = 8;
    let mut lines = vec![
        format!("name: {}", escape::yaml(name)),
        "# Put your own name and licence here before you publish the problem.".to_owned(),
        "license: permission\nrights_owner: The problem's setter".to_owned(),
    ];
    if is_scored {
        lines.push("type: scoring\ngrading: {show_test_data_groups: true}".to_owned());
    }
    let comparison =
        if any_move { "validation: custom" } else { "validator_flags: case_sensitive" };
    lines.push(comparison.to_owned());
    let answers = files.iter().filter(|file| file.path.ends_with(".ans"));
    let room = answers.map(|file| (3 * file.text.len()).div_ceil(1 << 20)).max();
    if let Some(room) = room.filter(|&room| room > USUAL_OUTPUT) {
        lines.push(format!("limits: {{output: {room}}}"));
    }
    lines.join("\n")
}
