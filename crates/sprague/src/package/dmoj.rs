//! A problem folder for DMOJ and VNOJ.

use super::{Group, PackageFile, labels, plain};

const CHECKER: &str = "\
checker:
  name: bridged
  args: {files: [checker.cpp], lang: CPP17, type: testlib}
";

pub(super) fn files(groups: Vec<Group>, has_checker: bool) -> Vec<PackageFile> {
    let mut lines = vec![format!("{}test_cases:", if has_checker { CHECKER } else { "" })];
    let mut cases = labels(&groups).map(|label| format!("in: {label}.in, out: {label}.out"));
    if let [only] = &groups[..] {
        let shares = shares(only.points as usize, only.tests.len());
        lines.extend(
            cases.zip(shares).map(|(case, share)| format!("- {{{case}, points: {share}}}")),
        );
    } else {
        for group in &groups {
            lines.push(format!("- points: {}\n  batched:", group.points));
            let batch = cases.by_ref().take(group.tests.len());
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
