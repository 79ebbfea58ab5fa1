"""Measures the package beside the release binary: `python python/bench/main.py`."""

import random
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


def least(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


def solves() -> None:
    """Ten thousand random positions for each game, starting from a game that has solved none."""
    print("| `.solve` | heaps | the first call | a call on average |")
    print("| --- | --- | ---: | ---: |")
    rng = random.Random(1)
    for rule, count, largest in [
        ("nim", 3, 100),
        ("divisors", 3, 100),
        ("take 1, 3, 4", 1, 10**18),
        ("take 1, 3, 4", 3, 100),
        ("squares", 3, 100),
        ("kayles", 3, 100),
        ("wythoff", 2, 20),
    ]:
        positions = [[rng.randint(1, largest) for _ in range(count)] for _ in range(10_000)]
        first, mean = (
            min(seconds_for(Game(rule), batch) for _ in range(5)) * 1e6
            for batch in (positions[:1], positions)
        )
        print(f"| `{rule}` | {count} up to {largest} | {first:.0f} µs | {mean:.1f} µs |")


def seconds_for(game: Game, positions: list[list[int]]) -> float:
    start = time.perf_counter()
    for position in positions:
        game.solve(position)
    return (time.perf_counter() - start) / len(positions)


def tables() -> None:
    print("\n| 10^7 values, wall | `.table` | `compact=True` | `table --summary` | `--json` |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for rule in ["take 1, 3, 4", "nim", "0.106"]:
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
    print("\n| `0.???` up to | one worker | two |\n| --- | ---: | ---: |")
    for up_to in [20_000, 70_000]:
        one, two = (seconds_for_survey(up_to, workers) for workers in (1, 2))
        print(f"| {up_to} | {one:.1f} s | {two:.1f} s ({one / two:.2f}×) |")


def seconds_for_survey(up_to: int, workers: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--up-to", str(up_to), "--workers", str(workers), "--out", f"{folder}/results"]
        start = time.perf_counter()
        command = [sys.executable, "-m", "sprague.survey", "0.???", *flags]
        subprocess.run(command, capture_output=True, check=True)
        return time.perf_counter() - start


def costs() -> None:
    """From a hundred random codes of each length."""
    print("\n| codes | up to | a game on average | all of them, on 100 workers |")
    print("| --- | ---: | ---: | ---: |")
    rng = random.Random(1)
    for digits, up_to in [(4, 200_000), (6, 100_000), (7, 20_000)]:
        codes = [f"0.{number:0{digits}o}" for number in rng.sample(range(8**digits), 100)]
        with tempfile.TemporaryDirectory() as folder:
            rows = survey(codes, up_to=up_to, out=f"{folder}/results", progress=False).rows
        mean = sum(row.seconds for row in rows) / len(rows)
        minutes = 8**digits * mean / 100 / 60
        print(f"| {8**digits} of {digits} digits | {up_to} | {mean:.2f} s | {minutes:.1f} min |")


if __name__ == "__main__":
    suites = {"solves": solves, "tables": tables, "surveys": surveys, "costs": costs}
    for name in sys.argv[1:] or suites:
        suites[name]()
