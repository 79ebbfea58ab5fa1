"""Surveys on the local cluster, and their results file."""

import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import distributed
import pytest
from conftest import ROOT, read_rows, row_keys
from sprague import Game, InputError
from sprague.survey import _cluster, _study, survey
from sprague.survey._results import Results
from sprague.survey._room import Room

SLOW = "let k = 7; take t for t in 1..n if t * t % n == k"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "results.jsonl"


def run(*args):
    command = [sys.executable, "-m", "sprague.survey", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True)


def test_every_published_period_in_range_is_found(out):
    summary = survey(["0.??", "0.???"], up_to=2000, out=out)
    rows = {row["game"]: row for row in read_rows(out)}
    assert len(rows) == len(read_rows(out)) == sum(summary.counts.values()) == 64 + 512
    published = json.loads((ROOT / "crates/sprague/tests/known/data/published.json").read_text())
    in_range = [
        known
        for known in published["periods"]
        if known["code"] in rows and 2 * (known["preperiod"] + known["period"]) + 3 <= 20000
    ]
    assert len(in_range) > 40
    # A game without a period takes quadratic time, so only a few of those go further.
    others = ["0.007", "0.77", "0.16", "0.644", "0.36"]
    summary = survey([*others, *(known["code"] for known in in_range)], up_to=20000, out=out)
    rows = {row["game"]: row for row in read_rows(out)}
    assert len(rows) == 64 + 512 and "only who wins a lone heap" in repr(summary)
    for known in in_range:
        found = [rows[known["code"]][key] for key in ("status", "preperiod", "period")]
        assert found == ["proved", known["preperiod"], known["period"]], known
    for code in others:
        assert row_keys(Game(code).pattern(up_to=20000)) <= rows[code].items()


def test_the_command_varies_constants_and_sums_up(out):
    rule = "let a=1; let b=2; let c=0; take a, b, a+b+c"
    ran = run(rule, "--vary", "a=1..3", "--vary", "b=a+1..4", "--set", "c=1", "--out", out)
    assert ran.stdout.startswith("6 games in") and "6  a proved law" in ran.stdout
    assert "6/6" in ran.stderr and "Traceback" not in ran.stderr
    sets = sorted((row["set"]["a"], row["set"]["b"], row["set"]["c"]) for row in read_rows(out))
    assert sets == [(a, b, 1) for a in range(1, 4) for b in range(a + 1, 5)]


def test_a_rerun_goes_on_after_a_kill_at_any_byte(out):
    survey("0.7?", up_to=1000, out=out)
    whole = out.read_bytes()
    last = whole.rindex(b"\n", 0, -1) + 1
    for cut in range(last, len(whole) + 1):
        out.write_bytes(whole[:cut])
        Results(out).close()
        assert out.read_bytes() == (whole if cut >= len(whole) - 1 else whole[:last])
    out.write_bytes(whole[: last - 20])
    assert survey("0.7?", up_to=1000, out=out).skipped == 6
    assert sorted(row["game"] for row in read_rows(out)) == [f"0.7{d}" for d in range(8)]


def test_a_longer_run_replaces_only_what_it_can_better(out):
    survey("0.7", out=out, misere=True)
    assert survey(["0.77", "0.7"], up_to=50, out=out).counts["proved"] == 1
    summary = survey(["0.77", "0.7"], up_to=500, out=out)
    assert (summary.skipped, summary.rows[0].period) == (1, 12)
    assert [row["status"] for row in read_rows(out)] == ["proved"] * 3


def test_a_rerun_that_learns_less_keeps_what_was_known(out):
    (first,) = survey("0.6", up_to=6000, out=out).rows
    assert (first.status, first.limit, first.earlier) == ("checked", None, None)
    for lesser in [{"up_to": 100, "proved": True}, {"up_to": 10**12, "time_limit": 0.1}]:
        (row,) = survey("0.6", out=out, **lesser).rows
        assert (row.status, row.earlier, read_rows(out)) == ("none", first, [row])
    (row,) = survey("0.6", up_to=6000, out=out).rows
    assert (row.formula, row.earlier) == (first.formula, None)


def test_games_and_files_are_families_too(out, tmp_path):
    (tmp_path / "a.game").write_text("take 1, 2")
    rows = survey([Game("bash", set={"m": 4}), tmp_path / "a.game"], out=out).rows
    assert [(row.set, row.period) for row in rows] == [({"m": 4}, 5), ({}, 3)]


def test_cheap_games_come_first_and_a_limit_is_a_row(out, monkeypatch):
    # On a busy machine even a cheap game can outlast the short run.
    monkeypatch.setattr(_study, "time", SimpleNamespace(perf_counter=lambda: 0.0))
    games = [SLOW, "let k = 7; take 1..k"]
    asked = {"vary": {"k": [2, 3]}, "up_to": 10**6, "out": out, "workers": 1}
    assert survey(games, time_limit=0.2, **asked).counts["limit"] == 2
    kinds = [row.get("limit", {}).get("kind") for row in read_rows(out)]
    assert kinds == [None, None, "time_limit", "time_limit"]
    assert survey(games, time_limit=0.2, **asked).skipped == 4
    assert survey(games, time_limit=0.3, **asked).skipped == 2


def test_a_game_that_outgrows_its_share_gets_the_whole_worker(out, monkeypatch):
    room = Room(16 << 20, threads=16)
    monkeypatch.setattr(_study, "room_of", lambda _: room)
    games = ["let S = [t for t in 1..60000]; take 1, len(S) / 30000", "move n + 1"]
    large, endless = survey(games, up_to=99, out=out, workers=2).rows
    assert (large.period, large.limit, endless.asked.memory_limit) == (3, None, 16 << 20)
    assert survey(games, up_to=99, out=out, memory_limit=16 << 20).skipped == 2
    assert survey(games, up_to=99, out=out).skipped == 1


def test_a_game_is_not_blamed_for_its_neighbours_crash(out, monkeypatch):
    def study(batch, question, is_short):
        tries.extend(member.game for member in batch)
        if tries[-1] == "0.7" or tries.count("0.3") == 1:
            raise distributed.KilledWorker("task", SimpleNamespace(address=""), 3)
        return _study.study(batch, question, False)

    tries = []
    monkeypatch.setattr(_cluster, "study", study)
    neighbour, killer = survey(["0.3", "0.7"], up_to=99, out=out, workers=1).rows
    assert (neighbour.status, killer.limit.kind) == ("proved", "worker_died")


def test_a_fault_in_one_game_is_a_row(out):
    rows = survey("let a = 1; let b = 6 / a; take b", vary={"a": "-1..1"}, out=out).rows
    assert ["error" in row for row in rows] == [False, True, False]
    assert "division by zero" in rows[1].error["message"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["0.?G"], "not an octal code"),
        (["0.????????"], "at most"),
        (["bash", "--vary", "k=1..3"], "`k`"),
        (["bash", "--vary", "m=3..1"], "no game"),
        (["bash", "--vary", "m=1..x"], "unknown name `x`"),
        (["bash", "--vary", "m=1..2", "--set", "m=1"], "both"),
        (["bash", "--vary", "m=[[1], [2]]"], "must be numbers"),
        (["nim", "--up-to", "many"], "many"),
        (["nim", "--time-limit", "nan"], "above 0"),
        (["nim", "--workers", "0"], "--workers"),
    ],
)
def test_bad_input_gets_its_cause_and_no_file(out, args, cause):
    ran = run(*args, "--out", out)
    assert (ran.returncode, cause in ran.stderr, out.exists()) == (2, True, False), ran.stderr


@pytest.mark.parametrize(
    "text",
    ["my notes", '{"a": 1}\n', '{"game": \n{"game": ', "[1]\n", '{"game": "{",}', '{"game": 1},'],
)
def test_another_kind_of_file_is_left_alone(out, text):
    out.write_text(text)
    with pytest.raises(InputError, match="line 1"):
        survey("nim", out=out)
    assert out.read_text() == text


def test_two_surveys_do_not_share_a_file(out):
    first = Results(out)
    with pytest.raises(InputError, match="another survey"):
        survey("nim", out=out)
    first.close()


@pytest.mark.parametrize(
    ("encoding", "newline", "tail"),
    [
        ("utf-8", "\r", ""),
        ("utf-8-sig", "\r\n", ""),
        ("utf-16", "\r\n", ""),
        ("utf-8", "\n", "\0" * 5),
    ],
)
def test_results_of_format_1_open_whole(out, encoding, newline, tail):
    stored = Path(__file__).with_name("format-1.jsonl")
    out.write_text(stored.read_text() + tail, encoding=encoding, newline=newline)
    assert survey("0.0?", up_to=1000, out=out).skipped == 8
    assert read_rows(out) == read_rows(stored)
