"""A survey from its arguments to its summary."""

import json
import os
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import closing
from numbers import Real
from typing import Any

from .._arguments import Size, size
from .._errors import InputError
from .._game import time_for, usable_cores
from .._report import parse
from ._family import Family, Member, Values, members
from ._results import Results
from ._study import Question
from ._summary import GameRow, Summary

USUAL_MEMORY = 2 << 30
_MOST_WORKERS = 1024


def survey(
    games: Family | Iterable[Family],
    *,
    out: str | os.PathLike[str],
    up_to: Size | None = None,
    vary: Mapping[str, Values] | None = None,
    set: Mapping[str, Any] | None = None,
    misere: bool = False,
    proved: bool = False,
    time_limit: float | None = None,
    memory_limit: int = USUAL_MEMORY,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = True,
) -> Summary:
    """Finds the law of every game in a family, and writes a JSON line for each to `out`.

    In an octal code, `?` stands for any digit. `vary` gives each varied constant its values, as in
    `{"a": range(1, 51), "b": "a..50"}`. The limits are for one game. Games that `out` already
    settles are skipped.
    """
    start = time.perf_counter()
    for limit in [memory_limit] if time_limit is None else [memory_limit, time_limit]:
        if not isinstance(limit, Real) or not 0 < float(limit) < 2**64:
            raise InputError("a limit of time or memory must be a number above 0")
    if workers is not None and scheduler is not None:
        raise InputError("a scheduler has its own workers, so --workers cannot go with it")
    if workers is not None and not 1 <= workers <= _MOST_WORKERS:
        raise InputError(f"--workers must be from 1 to {_MOST_WORKERS}")
    last = None if up_to is None else size(up_to)
    question = Question(last, bool(proved), time_for(last, time_limit), int(memory_limit))
    family = members(games, vary or {}, set or {}, bool(misere))
    with closing(Results(out)) as results:
        known = results.rows
        left = [
            member
            for key, member in family.items()
            if key not in known or not question.is_settled_by(known[key])
        ]
        if left:
            _work_through(left, len(family), question, results, scheduler, workers, progress)
    rows = [GameRow(parse(json.dumps(known[key]))) for key in family]
    return Summary(rows, len(family) - len(left), time.perf_counter() - start)


def _work_through(
    left: list[Member],
    total: int,
    question: Question,
    results: Results,
    scheduler: str | None,
    workers: int | None,
    progress: bool,
) -> None:
    try:
        from tqdm import tqdm

        from ._cluster import connect, finished_rows, lost_scheduler
    except ImportError as error:
        advice = f"a survey needs `{error.name}`: pip install 'sprague[survey]'"
        raise ImportError(advice, name=error.name) from None
    is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    with connect(scheduler, workers or usable_cores()) as client:
        if progress and not client.nthreads():
            print("The scheduler has no worker yet. Waiting for one.", file=sys.stderr)
        bar = tqdm(
            total=total,
            initial=total - len(left),
            unit=" games",
            miniters=1,
            mininterval=0.2 if is_watched else 10,
            disable=not progress,
        )
        with bar:
            try:
                for rows in finished_rows(client, left, question):
                    results.add(rows)
                    bar.update(len(rows))
            except OSError:
                raise lost_scheduler() from None
