"""Hands games to Dask: a short run for all, then a long one for those that are left."""

import logging
import uuid
from collections import deque
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import distributed

from .. import _engine
from .._errors import InputError, LimitError
from ._family import Member
from ._study import Question, Row, assemble, lawless, study

# A batch of short runs spreads the scheduler's cost, and lasts about a second at most.
_LARGEST_BATCH = 40
_TASKS_PER_THREAD = 4
_CONNECTING_TIME = 10


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Any]:
    if scheduler is not None:
        try:
            client = distributed.Client(scheduler, timeout=_CONNECTING_TIME, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach a scheduler at {scheduler}: {error}") from None
        with client:
            yield client
        return
    # The engine frees the GIL, so threads are as fast as processes, and need no `__main__` guard.
    cluster = distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=workers,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        worker_dashboard_address="127.0.0.1:0",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )
    with cluster, distributed.Client(cluster, set_as_default=False) as client:
        yield client


def finished_rows(client: Any, members: list[Member], question: Question) -> Iterator[list[Row]]:
    """Yields rows as they come in. Dask itself reruns the tasks of a worker that dies."""
    fresh, hard = deque(members), deque[Member]()
    running: dict[Any, list[Member]] = {}
    stream = distributed.as_completed(loop=client.loop)
    while fresh or hard or running:
        threads = max(sum(client.nthreads().values()), 1)
        while (fresh or hard) and len(running) < _TASKS_PER_THREAD * threads:
            share = min(len(fresh) // (2 * _TASKS_PER_THREAD * threads) + 1, _LARGEST_BATCH)
            is_short = bool(fresh)
            batch = [fresh.popleft() for _ in range(share)] if is_short else [hard.popleft()]
            key = f"sprague-{uuid.uuid4().hex}"
            task = client.submit(
                _task, _engine.VERSION, batch, question, is_short, key=key, priority=int(is_short)
            )
            running[task] = batch
            stream.add(task)
        for task in stream.next_batch():
            batch = running.pop(task)
            rows = _result(task, batch, question)
            hard.extend(member for member, row in zip(batch, rows, strict=True) if row is None)
            yield [row for row in rows if row is not None]


def _task(
    version: str, batch: list[Member], question: Question, is_short: bool
) -> list[Row | None]:
    if version != _engine.VERSION:
        raise InputError(f"a worker has Sprague {_engine.VERSION}, and this is {version}")
    return study(batch, question, is_short)


def _result(task: Any, batch: list[Member], question: Question) -> list[Row | None]:
    try:
        rows: list[Row | None] = task.result()
    except distributed.KilledWorker:
        if len(batch) > 1:
            return [None] * len(batch)
        details = {"kind": "worker_died", "message": "every worker that tried this game died"}
        return [assemble(batch[0], question, lawless(batch[0], "limit", details), 0)]
    except (CancelledError, OSError):
        raise lost_scheduler() from None
    return rows


def lost_scheduler() -> LimitError:
    message = "the scheduler is gone; the same survey goes on from the games that are done"
    return LimitError(message, {"kind": "cancelled"})
