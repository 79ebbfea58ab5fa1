"""A real scheduler and two worker processes on the loopback address."""

import json
import signal
import subprocess
import sys

import pytest
from conftest import eventually, read_rows
from distributed import Client
from sprague import Game

SLOW = "let k = 7; take t for t in 1..n if t * t % n == k"


@pytest.fixture
def start(tmp_path):
    children = []

    def start(*args, **streams):
        command = [sys.executable, "-m", *map(str, args)]
        children.append(subprocess.Popen(command, cwd=tmp_path, text=True, **streams))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()


@pytest.fixture
def cluster(start, tmp_path):
    file = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", file]
    scheduler = start("dask", "scheduler", "--port", 0, *local)
    eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    workers = [start("dask", "worker", "--nthreads", 1, "--no-nanny", *local) for _ in range(2)]
    address = json.loads(file.read_text())["address"]
    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
        yield address, client, scheduler, workers


def busy_workers(client):
    return sum(client.run(lambda dask_worker: bool(dask_worker.active_keys)).values())


def test_a_killed_worker_loses_nothing(start, cluster, tmp_path):
    address, client, _, workers = cluster
    out = tmp_path / "results.jsonl"
    args = [SLOW, "--vary", "k=1..16", "--up-to", 9000, "--out", out]
    survey = start("sprague.survey", *args, "--scheduler", address)
    eventually(lambda: out.exists() and out.read_text() and busy_workers(client) == 2)
    workers[0].kill()
    assert len(out.read_text().splitlines()) < 16
    assert survey.wait(timeout=300) == 0
    rows = sorted(read_rows(out), key=lambda row: row["set"]["k"])
    assert [row["set"]["k"] for row in rows] == list(range(1, 17))
    for row in rows:
        assert Game(SLOW, set=row["set"]).pattern(up_to=9000).items() <= row.items()


def test_workers_stop_with_the_survey_and_the_survey_with_its_scheduler(start, cluster):
    address, client, scheduler, _ = cluster
    args = [SLOW, "--vary", "k=1..2", "--up-to", 10**7, "--out", "r", "--scheduler", address]
    survey = start("sprague.survey", *args)
    eventually(lambda: busy_workers(client))
    survey.send_signal(signal.SIGINT)
    assert survey.wait(timeout=60) == 130
    eventually(lambda: not busy_workers(client))

    survey = start("sprague.survey", *args, stderr=subprocess.PIPE)
    eventually(lambda: busy_workers(client))
    client.close()
    scheduler.kill()
    assert "error: the scheduler is gone" in survey.communicate(timeout=120)[1]
    assert survey.returncode == 3


def test_ctrl_c_ends_a_local_survey(start, tmp_path):
    out = tmp_path / "results.jsonl"
    args = ["let k = 0; take 1 if k == 0; move [a, n-a-3] for a in 0..n if k", "--vary", "k=0..1"]
    survey = start("sprague.survey", *args, "--up-to", 10**8, "--out", out)
    eventually(lambda: out.exists() and out.read_text())
    survey.send_signal(signal.SIGINT)
    assert (survey.wait(timeout=60), len(read_rows(out))) == (130, 1)
