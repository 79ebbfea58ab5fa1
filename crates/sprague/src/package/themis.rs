//! A folder for each test, as Themis reads them.

use super::{Group, PackageFile, labels};

pub(super) fn files(
    name: &str,
    [input, output]: &[String; 2],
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
            let file = |file, text| PackageFile::new(format!("{name}/{folder}/{file}"), text);
            files.extend([file(input, test.input), file(output, test.answer)]);
        }
    }
    if (input, output) != (&format!("{name}.INP"), &format!("{name}.OUT")) {
        warnings
            .push(format!("in the settings of Themis, name the files `{input}` and `{output}`"));
    }
    if shares.len() > 1 {
        warnings
            .push(format!("Themis has no subtasks: in its settings, give {}", shares.join(", ")));
    }
    files
}
