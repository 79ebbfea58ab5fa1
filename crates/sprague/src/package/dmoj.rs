//! A problem folder for DMOJ and VNOJ.

use super::{Group, PackageFile, escape, labels, plain};

const CHECKER: &str = "\
checker:
  name: bridged
  args: {files: [checker.cpp], lang: CPP17, type: testlib}
";

/// The first `samples` tests score nothing, unless they are all that their group has.
pub(super) fn files(
    samples: usize,
    groups: Vec<Group>,
    has_checker: bool,
    names: Option<(String, String)>,
) -> Vec<PackageFile> {
    let mut lines = Vec::from_iter(names.map(|(input, output)| {
        format!("file_io: {{input: {}, output: {}}}", escape::yaml(&input), escape::yaml(&output))
    }));
    lines.push(format!("{}test_cases:", if has_checker { CHECKER } else { "" }));
    let mut cases = labels(&groups).map(|label| format!("in: {label}.in, out: {label}.out"));
    let mut free = samples.min(groups[0].tests.len() - 1);
    lines.extend(cases.by_ref().take(free).map(|case| format!("- {{{case}, points: 0}}")));
    if let [only] = &groups[..] {
        let shares = shares(only.points as usize, only.tests.len() - free);
        lines.extend(
            cases.zip(shares).map(|(case, share)| format!("- {{{case}, points: {share}}}")),
        );
    } else {
        for group in &groups {
            lines.push(format!("- points: {}\n  batched:", group.points));
            let batch = cases.by_ref().take(group.tests.len() - std::mem::take(&mut free));
            lines.extend(batch.map(|case| format!("  - {{{case}}}")));
        }
    }
    let mut files = plain(groups);
    files.push(PackageFile::new("init.yml", lines.join("\n") + "\n"));
    files
}

/// Whole points for each of `count` tests. The site scales their sum, so none needs to get 0.
fn shares(points: usize, count: usize) -> impl Iterator<Item = usize> {
    let points = points.max(count);
    (0..count).map(move |place| (points + place) / count)
}
