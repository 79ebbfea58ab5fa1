"""The tests run on the package and the command that `./test` has built."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
SPRAGUE = os.environ.get("SPRAGUE", TARGET / "debug/sprague")
# In seconds. It only turns a hang into a failure.
PATIENCE = 900

# A background job ignores Ctrl-C, and would hand that down to the commands that tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def command():
    def run(*args):
        return subprocess.run([SPRAGUE, *args], capture_output=True, text=True)

    return run


def row_keys(pattern):
    """The items of a pattern that a survey's row keeps."""
    left_out = {"expression", "domain", "state", "first_lost", "nearest_miss"}
    return {key: value for key, value in pattern.items() if key not in left_out}.items()


def read_rows(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def eventually(holds):
    for _ in range(50 * PATIENCE):
        if holds():
            return
        time.sleep(0.02)
    raise AssertionError("it never came to pass")
