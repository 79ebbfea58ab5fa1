"""Measures the package beside the release binary: `python python/bench/main.py`."""

import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sprague import Game
from sprague.survey import survey

BINARY = Path(__file__).resolve().parents[2] / "target/release/sprague"


def least(work: Callable[[], object], number: int = 1) -> float:
    return min(timeit.repeat(work, number=number, repeat=5)) / number


def solves() -> None:
    print("| `.solve` | wall |\n| --- | ---: |")
    for rule, position in [
        ("nim", [3, 4, 5]),
        ("take 1, 3, 4", [10]),
        ("take 1, 3, 4", [5, 6, 100]),
        ("take 1, 3, 4", [10**18]),
        ("divisors", [1, 2, 3]),
        ("kayles", [3, 4, 5]),
        ("squares", [20, 30]),
        ("wythoff", [3, 6]),
    ]:
        seconds = least(partial(Game(rule).solve, position), 2000)
        print(f"| `{rule}`, {position} | {seconds * 1e6:.1f} µs |")


def tables() -> None:
    print("\n| 10^7 values, wall | `.table` | `compact=True` | `table --summary` | `--json` |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for rule in ["take 1, 3, 4", "nim", "0.106", "squares"]:
        command = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
        times = [
            least(lambda rule=rule, compact=compact: Game(rule).table(10**7, compact=compact))  # type: ignore[misc]
            for compact in (False, True)
        ]
        times += [
            least(partial(command, [BINARY, "table", rule, "1e7", flag]))
            for flag in ("--summary", "--json")
        ]
        print(f"| `{rule}` | {' | '.join(f'{seconds * 1e3:.0f} ms' for seconds in times)} |")


def surveys() -> None:
    print("\n| `0.???` up to | one worker | two | work for a game | the hardest |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for up_to in [20_000, 150_000]:
        walls = []
        for workers in ("1", "2"):
            with tempfile.TemporaryDirectory() as folder:
                out = os.path.join(folder, "results.jsonl")
                flags = ["--up-to", str(up_to), "--workers", workers, "--out", out]
                start = time.perf_counter()
                command = [sys.executable, "-m", "sprague.survey", "0.???", *flags]
                subprocess.run(command, capture_output=True, check=True)
                walls.append(time.perf_counter() - start)
                costs = [row["seconds"] for row in survey("0.???", up_to=up_to, out=out).rows]
        one, two = walls
        mean = sum(costs) / len(costs) * 1e3
        walls_text = f"{one:.1f} s | {two:.1f} s ({one / two:.2f}×)"
        print(f"| {up_to} | {walls_text} | {mean:.0f} ms | {max(costs):.2f} s |")


if __name__ == "__main__":
    suites = {"solves": solves, "tables": tables, "surveys": surveys}
    for name in sys.argv[1:] or suites:
        suites[name]()
