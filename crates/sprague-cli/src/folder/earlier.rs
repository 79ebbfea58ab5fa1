//! Which files of a folder an earlier package, of any layout, could have written.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use sprague::PackageFile;

/// How the first comment of a generated solution or checker starts.
const MARK: &[u8] = b"Written by Sprague";
/// The most parts in the path of a package's file.
const DEPTH: usize = 4;
const KATTIS_FOLDERS: [&str; 5] =
    ["data", "input_validators", "output_validators", "problem_statement", "submissions"];

/// Their paths within `root`, sorted. No link to a folder is followed.
pub fn files(root: &Path, new: &[PackageFile]) -> Vec<PathBuf> {
    // Other problems may have their Themis folders beside this one.
    let is_themis_problem = |name: &str| {
        is_generated(&root.join(format!("{name}.cpp")))
            || new.iter().any(|file| Path::new(&file.path).starts_with(name))
    };
    let mut found = Vec::new();
    let mut folders = vec![PathBuf::new()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder)).into_iter().flatten().flatten() {
            let path = folder.join(entry.file_name());
            let Some(parts) = path.iter().map(|part| part.to_str()).collect::<Option<Vec<_>>>()
            else {
                continue;
            };
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // A problem's `files` give its Themis tests any names.
                let is_replaced = matches!(parts[..], [_, test, _] if test.starts_with("TEST"))
                    && new.iter().any(|file| Path::new(&file.path) == path);
                let is_ours = is_replaced || is_package_file(&parts, &entry.path());
                found.extend(is_ours.then_some(path));
            } else if parts.len() < DEPTH
                && (KATTIS_FOLDERS.contains(&parts[0]) || is_themis_problem(parts[0]))
            {
                folders.push(path);
            }
        }
    }
    // A package numbers its tests without a gap, so those beyond one are somebody's own.
    let names: HashSet<PathBuf> = found.iter().cloned().collect();
    let is_there =
        |width: usize, number: &usize| names.contains(Path::new(&format!("{number:0width$}.in")));
    let counts =
        [0, 1, 2, 3, 4, 5].map(|width| (1..).take_while(|number| is_there(width, number)).count());
    found.retain(|path| {
        let label = path.to_str().and_then(|name| name.split_once('.')).map(|(label, _)| label);
        label.filter(|label| is_number(label)).is_none_or(|label| {
            let count = counts.get(label.len()).copied().unwrap_or(0);
            label.parse().is_ok_and(|number| (1..=count).contains(&number))
                || new.iter().any(|file| Path::new(&file.path) == path)
        })
    });
    found.sort_unstable();
    found
}

fn is_package_file(parts: &[&str], path: &Path) -> bool {
    match *parts {
        ["init.yml" | "problem.yaml"]
        | ["problem_statement", "problem.en.tex"]
        | ["input_validators", "validate.cpp"]
        | ["data", "testdata.yaml"] => true,
        ["submissions", "accepted", "solution.cpp"]
        | ["output_validators", "check", "check.cpp"] => is_generated(path),
        // A saved `sprague code` has the mark too, so the name must be one that a package uses.
        [file] => match file.rsplit_once('.') {
            Some((label, "in" | "out")) => is_number(label) && label.len() > 1,
            Some(("solution" | "checker" | "check", "cpp")) => is_generated(path),
            Some((name, "cpp")) => {
                has_themis_tests(&path.with_file_name(name)) && is_generated(path)
            }
            _ => false,
        },
        ["data", "sample" | "secret", file] => is_kattis_data(file),
        ["data", "secret", group, file] => {
            group.strip_prefix("subtask").is_some_and(is_number) && is_kattis_data(file)
        }
        [name, test, file] => {
            test.strip_prefix("TEST").is_some_and(is_number)
                && matches!(file.strip_prefix(name), Some(".INP" | ".OUT"))
        }
        _ => false,
    }
}

fn is_kattis_data(file: &str) -> bool {
    file == "testdata.yaml"
        || matches!(file.rsplit_once('.'), Some((label, "in" | "ans")) if is_number(label))
}

fn has_themis_tests(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().as_encoded_bytes().starts_with(b"TEST"))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_generated(source: &Path) -> bool {
    let mut start = [0; 64];
    source.is_file()
        && File::open(source).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start.windows(MARK.len()).any(|text| text == MARK)
}
