//! Every fault of a rule names its cause and points at its place.

use sprague::{Budget, Error, ErrorKind, Game};

use super::solve;

/// Each case is a rule with the place between `«` and `»`, and words of the message or the help.
fn assert_faults(cases: &[(&str, &str)], fault: impl Fn(&str) -> Option<Error>) {
    for (marked, words) in cases {
        let (before, rest) = marked.split_once('«').unwrap();
        let error =
            fault(&marked.replace(['«', '»'], "")).unwrap_or_else(|| panic!("{marked} passed"));
        assert!(
            error.kind() == ErrorKind::Input && error.to_string().contains(words),
            "{marked}: {error}"
        );
        let at = error.location().unwrap_or_else(|| panic!("{marked}: {error} has no place"));
        let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
        let place = (before.split('\n').count(), column, rest.split_once('»').unwrap().0);
        assert_eq!((at.line, at.column, at.text.as_str()), place, "{marked}: {error}");
    }
}

#[test]
fn faults_of_spelling() {
    let cases = [
        ("«tkae» 1, 2", "did you mean `take`?"),
        ("take «divisor»(n)", "did you mean `divisors`?"),
        ("let limit = 3\r\n\r\ntake 1..«limt»", "did you mean `limit`?"),
        ("take t «fro» t in 1..n", "did you mean `for`?"),
        ("take «range»(1, 4)", "`a..b`"),
        ("take 1, «squares»", "`squares(n)`"),
        ("take «2n»", "`2*n`"),
        ("take «1.5»", "not a whole number"),
        ("take 1«...»3", "did you mean `..`?"),
        ("take 1 if n «=» 3", "did you mean `==`?"),
        ("take 1 if n «≤» 3", "did you mean `<=`?"),
        ("take 1 if n > 3 «else» 2", "in brackets"),
        ("take «2^»k for k in 0..3", "`2 ** k`"),
        ("take 1..«10 ^» 3", "`10 ** k`"),
        ("take «9223372036854775808»", "largest number"),
        ("take «(»1, 2", "never closed"),
        ("take 1,«»", "expected a value"),
        ("take 1 «2»", "end of the statement"),
        ("take t for t in 1«,» 3", "needs brackets"),
        ("take «abs(1, 2)»", "cannot take 2 arguments"),
        ("octal «0.7G»", "`G` is not a digit"),
        ("octal «1.7»", "starts with 0, 4, 8 or C"),
        ("octal «0.(3»", "tail"),
    ];
    assert_faults(&cases, |rule| Game::new(rule).err());
}

#[test]
fn statements_that_do_not_fit_together() {
    let cases = [
        ("state a, b; «take 1»", "one field"),
        ("state h...; «octal 0.77»", "one field"),
        ("state h..., «k»; move []", "needs a default"),
        ("state h..., «h» = 0; move []", "twice"),
        ("state h..., a = «b», b = 0; move []", "`b`"),
        ("state h..., k = 0; «unordered»; move []", "memory"),
        ("state h..., k = 0; move «h[1:]»", "written `(h, k)`"),
        ("state h..., k = 0; move «(k, h)»", "written `(h, k)`"),
        ("state h..., k = 0; move [(h, 0), «(h, 1, 2)»]", "written `(h, k)`"),
        ("state n, k = 1; «unordered»; move (n - 1, k)", "memory"),
        ("state n, k = 1, «j»; move (0, 0, 0)", "defaults come last"),
        ("state a, «a»; move (0, 0)", "named twice"),
        ("state a; «state b»; take 1", "only one `state`"),
        ("let k = «n»; take k", "cannot use fields"),
        ("let j = «k»; let k = 1; take j", "unknown name"),
        ("let k = 1; let «k» = 2; take k", "already in use"),
        ("take 1; goal «n == 0»; misere", "misère"),
        ("«let k = 1»", "no moves"),
    ];
    assert_faults(&cases, |rule| Game::new(rule).err());
}

#[test]
fn faults_that_show_in_play_name_the_state() {
    let cases = [
        ("take «6 / (n - 5)»", "division by zero in `6 / (n - 5)`, at n = 5"),
        ("take «n % t» for t in [0]", "at n = 5, t = 0"),
        ("take «n * 2**62»", "overflow"),
        ("take «n ** 99»", "overflow"),
        ("take «n << 62»", "overflow"),
        ("take «n ** -1»", "negative exponent"),
        ("take «n >> -1»", "negative shift"),
        ("take «min(1..n - 5)»", "empty sequence"),
        ("take «max([])»", "empty sequence"),
        ("take «isqrt(-n)»", "negative argument"),
        ("take «digits(n, 1)»", "base 1"),
        ("take «[1, 2][n]»", "index 5 is out of range"),
        ("take «[1] + n»", "cannot add"),
        ("take t for t in «n»", "expected a sequence"),
        ("take a «for (a, b) in [(1, 2, n)]»", "cannot unpack"),
        ("move «0..n - 1»", "use `for`"),
        ("move «divisors(n)»", "use `for`"),
        ("move «(n - 1, 0)»", "a state is a number"),
        ("state n, k = 0; move «n - 1»", "a tuple of 2 fields"),
    ];
    assert_faults(&cases, |rule| solve(rule, &[5]).err());
}

#[test]
fn a_cycle_is_shown() {
    let error = solve("take 1 if n != 3; move 4 if n == 3", &[5]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Input);
    assert!(["3", "4", "→"].iter().all(|part| error.to_string().contains(part)), "{error}");
}

#[test]
fn a_false_claim_of_unordered_is_caught() {
    let case = ("state a, b; «unordered»; move (a - 1, b), (a, b - 2)", "do not play alike");
    assert_faults(&[case], |rule| solve(rule, &[4, 6]).err());
}

#[test]
fn a_start_at_the_goal_is_refused() {
    assert!(solve("take 1; goal n == 2", &[5, 2]).unwrap_err().message().contains("goal"));
}

#[test]
fn faults_in_a_setting_point_into_it() {
    let set = |name: &str, text: &str| {
        Game::builder("let most = 3; take 1..most").set(name, text).build(&Budget::default()).err()
    };
    let cases = [
        ("«10^»9", "`10 ** k`"),
        ("1«,» 2", "needs brackets"),
        ("«1 / 0»", "by zero"),
        ("«»", "a value"),
    ];
    assert_faults(&cases, |text| set("most", text));
    assert_eq!(set("most", "?").unwrap().location().unwrap().source, "--set most");
    assert_eq!(set("mots", "1").unwrap().help(), Some("did you mean `most`?"));
}
