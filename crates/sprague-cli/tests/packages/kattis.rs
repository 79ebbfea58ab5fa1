//! Kattis's own `verifyproblem` passes the packages without a warning.

use crate::package::{AWKWARD, Package, feed, printed, tool};

fn verified(game: &str, flags: &str) -> Package {
    let package = Package::new("kattis", game, flags);
    let parts = ["-e", "-p", "config", "data", "validators", "submissions"];
    let output = feed(tool("verifyproblem").arg(&package.folder).args(parts), b"");
    let report = printed(&output);
    assert!(output.status.success() && report.contains("0 errors, 0 warnings"), "{report}");
    package
}

#[test]
fn winner_with_a_checker_and_subtasks() {
    let flags = "--size 1..1e9|--heaps 1..1000|--won Bom\\n{take} {from}|--lost Cuoi|--any-move|\
                 --count 10|--subtask 30 size=1..100|--subtask 70|--name WINNER";
    let statement = verified("divisors", flags).read("problem_statement/problem.en.tex");
    for phrase in
        ["\\problemname{WINNER}", "take divisors(n)", "1000000000", "Any winning", "30 points"]
    {
        assert!(statement.contains(phrase), "no `{phrase}` in:\n{statement}");
    }
}

#[test]
fn cases_with_varied_constants_and_an_awkward_name() {
    let flags = format!(
        "--cases 1..20|--case {{n}} {{k}}|--size 0..1e9|--vary k=3..1000|--won 50% #1|--count 3|--name {AWKWARD}"
    );
    let package = verified("let k = 3; take 1, 2, k", &flags);
    let statement = package.read("problem_statement/problem.en.tex");
    let typeset: String = statement.lines().filter(|line| !line.starts_with('%')).collect();
    assert_eq!(typeset.matches("\\begin{quote}").count(), typeset.matches("\\end{quote}").count());
    assert!(
        statement.contains("50\\% \\#1") && statement.contains("\\{n\\} \\{k\\}"),
        "{statement}"
    );

    let script = "import sys, yaml; sys.stdout.buffer.write(yaml.safe_load(sys.stdin.buffer)['name'].encode())";
    let settings = package.read("problem.yaml");
    assert_eq!(printed(&feed(tool("python").args(["-c", script]), settings.as_bytes())), AWKWARD);
    assert!(settings.contains("case_sensitive"));
}
