"""A real scheduler and worker processes on the loopback address."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PATIENCE, eventually, read_rows, row_keys
from distributed import Client
from sprague import Game, InputError
from sprague.survey import survey

SLOW = "let k = 7; take t for t in 1..n if t * t % n == k"
# Python's arguments for Dask's command: as it is, without Sprague, and with another version.
DASK = ["-m", "dask"]
LACKING, OUTDATED = (
    ["-c", f"import runpy, sys; {change}; runpy.run_module('dask', run_name='__main__')"]
    for change in ["sys.modules['sprague'] = None", "import sprague; sprague.VERSION = '0.0'"]
)


@pytest.fixture
def start(tmp_path):
    children = []

    def start(*args, **streams):
        command = [sys.executable, *map(str, args)]
        children.append(subprocess.Popen(command, cwd=tmp_path, text=True, **streams))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()


@pytest.fixture
def schedule(start, tmp_path):
    """Starts a scheduler. Gives its address, its process, and a function that adds a worker."""
    file = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", file]

    def add_worker(dask=DASK, *flags):
        return start(*dask, "worker", *local, *(flags or ["--nthreads", 1, "--no-nanny"]))

    def schedule(dask=DASK):
        scheduler = start(*dask, "scheduler", "--port", 0, *local)
        eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        return json.loads(file.read_text())["address"], scheduler, add_worker

    return schedule


@pytest.fixture
def cluster(schedule):
    address, scheduler, add_worker = schedule()
    workers = [add_worker(), add_worker()]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        yield address, client, scheduler, workers


def busy_workers(client):
    return sum(client.run(lambda dask_worker: bool(dask_worker.active_keys)).values())


def test_a_killed_worker_loses_nothing(start, cluster, tmp_path):
    address, client, _, workers = cluster
    out = tmp_path / "results.jsonl"
    trap = "import os, sprague.survey._cluster as c; c.study = lambda *_: os.kill(os.getpid(), 9)"
    client.run(exec, trap, {}, workers=[min(client.nthreads())])
    args = [SLOW, "--vary", "k=1..16", "--up-to", 3000, "--out", out]
    surveyor = start("-m", "sprague.survey", *args, "--scheduler", address)
    assert surveyor.wait(PATIENCE) == 0
    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
    rows = sorted(read_rows(out), key=lambda row: row["set"]["k"])
    assert [row["set"]["k"] for row in rows] == list(range(1, 17))
    for row in rows:
        assert row_keys(Game(SLOW, set=row["set"]).pattern(up_to=3000)) <= row.items()


def test_workers_stop_with_the_survey_and_the_survey_with_its_scheduler(start, cluster):
    address, client, scheduler, _ = cluster
    args = [SLOW, "--vary", "k=1..2", "--up-to", 10**7, "--out", "r", "--scheduler", address]
    surveyor = start("-m", "sprague.survey", *args)
    eventually(lambda: busy_workers(client))
    surveyor.send_signal(signal.SIGINT)
    assert surveyor.wait(PATIENCE) == 130
    eventually(lambda: not busy_workers(client))

    surveyor = start("-m", "sprague.survey", *args, stderr=subprocess.PIPE)
    eventually(lambda: busy_workers(client))
    client.close()
    scheduler.kill()
    assert "error: the scheduler is gone" in surveyor.communicate(timeout=PATIENCE)[1]
    assert surveyor.returncode == 3


def test_a_scheduler_without_sprague_is_named(schedule, tmp_path):
    address, _, _ = schedule(LACKING)
    with pytest.raises(InputError, match="the scheduler lacks Sprague .*pip install"):
        survey("nim", out=tmp_path / "r", scheduler=address)


def test_a_worker_without_this_sprague_is_named_and_lives(start, schedule, tmp_path):
    address, _, add_worker = schedule()
    args = ["-m", "sprague.survey", "nim", "--out", "r", "--scheduler", address]
    early = start(*args, stderr=subprocess.PIPE)
    assert any("no worker yet" in line for line in early.stderr)
    lacking = add_worker(LACKING)
    assert "lacks Sprague" in early.stderr.read() and early.wait() == 2
    with Client(address) as client:
        (worker,) = client.nthreads()
        with pytest.raises(InputError, match=f"the worker at {worker} lacks Sprague"):
            survey("nim", out=tmp_path / "r", scheduler=address)
        assert client.submit(abs, -1).result() == 1
        lacking.kill()
        add_worker(OUTDATED)
        eventually(lambda: (present := client.nthreads()) and worker not in present)
    with pytest.raises(InputError, match="has Sprague 0.0, and this is"):
        survey("nim", out=tmp_path / "r", scheduler=address)
    assert read_rows(tmp_path / "r") == []


def test_games_stay_within_their_workers_memory(schedule, tmp_path):
    address, _, add_worker = schedule()
    add_worker(DASK, "--nthreads", 2, "--memory-limit", "300MiB", "--no-nanny")
    asked = {"up_to": 9, "out": tmp_path / "r", "scheduler": address}
    *stopped, neighbour = survey(["move n + 1", "move n + 2", "take 1, 2"], **asked).rows
    assert neighbour.status == "proved"
    for row in stopped:
        assert row.limit.kind == "memory_limit" and "its worker" in row.limit.help
        assert 105 << 20 < row.asked.memory_limit < 210 << 20
    with Client(address) as client:
        (status,) = client.run(Path("/proc/self/status").read_text).values()
    assert int(status.split("VmHWM:")[1].split()[0]) < 0.95 * 300 * 1024


def test_ctrl_c_ends_a_local_survey(start, tmp_path):
    out = tmp_path / "results.jsonl"
    args = ["let k = 0; take 1 if k == 0; move [a, n-a-3] for a in 0..n if k", "--vary", "k=0..1"]
    surveyor = start("-m", "sprague.survey", *args, "--up-to", 10**8, "--out", out)
    eventually(lambda: out.exists() and out.read_text())
    surveyor.send_signal(signal.SIGINT)
    assert (surveyor.wait(PATIENCE), len(read_rows(out))) == (130, 1)
