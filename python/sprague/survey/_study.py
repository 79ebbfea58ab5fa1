"""What a worker does: one game's row."""

import json
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from .._errors import Error
from ._family import Member
from ._room import Room, room_of

Row: TypeAlias = dict[str, Any]

# Long enough for most periods that start early, and short beside a game that has none.
SHORT_RUN = 0.01


class Question(NamedTuple):
    """What is asked of every game."""

    up_to: int | None
    proved: bool
    time_limit: float | None
    memory_limit: int

    def is_settled_by(self, row: Row) -> bool:
        """Whether asking could add nothing to an earlier row."""
        if row["status"] == "proved" or "error" in row:
            return True
        asked = row.get("asked", self._asdict())
        if asked["proved"] != self.proved or (asked["up_to"] or 0) < (self.up_to or 0):
            return False
        if self.up_to is None and asked["up_to"] is not None:
            return False
        kind = row.get("limit", {}).get("kind")
        if kind and asked["up_to"] != self.up_to:
            return False
        if kind == "time_limit":
            return bool(self.time_limit and self.time_limit <= asked["time_limit"])
        if kind == "memory_limit":
            return bool(self.memory_limit <= asked["memory_limit"])
        return bool(kind != "worker_died")


def superseding(new: Row, old: Row) -> Row:
    """The new row, with an older one as `earlier` if that knows more."""
    rivals = [{key: value for key, value in old.items() if key != "earlier"}, old.get("earlier")]
    better = [row for row in rivals if row and _knows_more(row, new)]
    if not better:
        return new
    return {**new, "earlier": max(better, key=lambda row: (row["status"] != "none", _reach(row)))}


def _knows_more(old: Row, new: Row) -> bool:
    if new["status"] == "proved":
        return False
    # Only a search that ran to its end and took guesses can have refuted a checked law.
    could_refute = "limit" not in new and not new.get("asked", {}).get("proved")
    return _reach(old) > _reach(new) or (old["status"] == "checked" and not could_refute)


def _reach(row: Row) -> int:
    return int(row.get("checked_up_to") or 0)


def study(members: list[Member], question: Question, is_short: bool) -> list[Row | None]:
    """A row for each game, or None for one that a short run did not finish."""
    from distributed import get_worker

    room, watcher = room_of(get_worker()), _cancellation(get_worker())
    if not is_short or (question.time_limit or 1) <= SHORT_RUN:
        return [_full_row(member, question, room, watcher) for member in members]
    share = min(question.memory_limit, room.share)
    with room.reserve(share, watcher):
        rows = [_row(member, question, SHORT_RUN, share, watcher) for member in members]
    # Only work that the clock did not touch gives the long run's own answer.
    return [row if row["seconds"] < SHORT_RUN and "limit" not in row else None for row in rows]


def _full_row(member: Member, question: Question, room: Room, watcher: Callable[[], None]) -> Row:
    """A game that outgrows its share of the worker starts again with as much as it may have."""
    for size in sorted({min(question.memory_limit, most) for most in (room.share, room.whole)}):
        with room.reserve(size, watcher):
            row = _row(member, question, question.time_limit, size, watcher)
        if row.get("limit", {}).get("kind") != "memory_limit":
            return row
    if size < question.memory_limit:
        # A rerun tries it again, since its worker may then be larger.
        row["asked"]["memory_limit"] = size
        advice = "that is all that its worker has; give the workers more memory"
        row["limit"].update(help=advice, advice=None)
    return row


def _row(
    member: Member,
    question: Question,
    seconds: float | None,
    memory: int,
    watcher: Callable[[], None],
) -> Row:
    start = time.perf_counter()
    try:
        watcher()
        game, limits = member.engine(memory, watcher), (seconds, memory, 1, watcher, False)
        keys = json.loads(game.ask("pattern", limits, up_to=question.up_to, proved=question.proved))
        # An expression or an automaton may be long, and a row stays short.
        long = ("automaton", "expression", "domain", "state", "first_lost", "nearest_miss")
        keys = {key: keys[key] for key in keys if key not in long}
    except Error as error:
        details = {name: getattr(error, name) for name in ("kind", "message", "help", "location")}
        keys = lawless(member, "error" if error.kind == "input" else "limit", details)
    return assemble(member, question, keys, time.perf_counter() - start)


def lawless(member: Member, key: str, details: Row) -> Row:
    """The keys of a pattern where the search gave none."""
    nulls = "kind", "formula", "reason", "checked_up_to", "preperiod", "period", "saltus"
    measure = "outcome" if member.misere else "grundy"
    return {"status": "none", "of": measure, **dict.fromkeys(nulls), key: details}


def assemble(member: Member, question: Question, keys: Row, seconds: float) -> Row:
    return {**member._asdict(), **keys, "asked": question._asdict(), "seconds": round(seconds, 6)}


def _cancellation(worker: Any) -> Callable[[], None]:
    """A function that raises once nobody waits for this task. Dask cannot stop a running one."""
    from concurrent.futures import CancelledError

    key = worker.get_current_task()

    def check() -> None:
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled" or worker.status.name.startswith("clos"):
            raise CancelledError

    return check
