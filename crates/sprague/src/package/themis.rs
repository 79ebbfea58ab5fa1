//! A folder for each test, as Themis reads them.

use super::{Group, PackageFile, labels};

pub(super) fn files(
    name: &str,
    groups: Vec<Group>,
    warnings: &mut Vec<String>,
) -> Vec<PackageFile> {
    let (mut labels, mut files, mut shares) = (labels(&groups), Vec::new(), Vec::new());
    for group in groups {
        let folders = labels.by_ref().take(group.tests.len()).map(|label| format!("TEST{label}"));
        let folders: Vec<String> = folders.collect();
        shares.extend(match &folders[..] {
            [] => None,
            [only] => Some(format!("{}% to {only}", group.points)),
            [first, .., last] => Some(format!("{}% to {first}..{last}", group.points)),
        });
        for (folder, test) in folders.iter().zip(group.tests) {
            files.extend(test.files(&format!("{name}/{folder}/{name}"), ["INP", "OUT"]));
        }
    }
    if shares.len() > 1 {
        warnings
            .push(format!("Themis has no subtasks: in its settings, give {}", shares.join(", ")));
    }
    files
}
