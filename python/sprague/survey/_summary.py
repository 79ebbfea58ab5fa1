"""What a survey came to."""

from collections import Counter
from dataclasses import dataclass
from operator import itemgetter

from .._report import Report
from .._reports import Pattern

_VERDICTS = {
    "proved": "a proved law",
    "checked": "a law that is only checked",
    "none": "no law",
    "limit": "stopped at a limit",
    "error": "a fault in the rule",
}


class GameRow(Pattern):
    """A line of the results file."""

    __slots__ = ()
    game: str
    set: dict[str, int | str]
    misere: bool
    error: Report | None
    earlier: Report | None
    asked: Report
    seconds: float


@dataclass(frozen=True, repr=False)
class Summary:
    """`rows` are the survey's games in order. `skipped` of them were done by an earlier run."""

    rows: list[GameRow]
    skipped: int
    seconds: float

    @property
    def counts(self) -> dict[str, int]:
        """How many games are `proved`, `checked` or `none`, or ended in a `limit` or an `error`."""
        counts = Counter(
            next((key for key in ("error", "limit") if key in row), row["status"])
            for row in self.rows
        )
        return {verdict: counts[verdict] for verdict in _VERDICTS}

    def __repr__(self) -> str:
        total = len(self.rows)
        earlier = f", {self.skipped} of them done before" if self.skipped else ""
        lines = [f"{total} game{'s' * (total != 1)} in {self.seconds:.1f} s{earlier}."]
        for verdict, count in self.counts.items():
            lines += [f"  {count:>{len(str(total))}}  {_VERDICTS[verdict]}"] * (count > 0)
        lesser = [row for row in self.rows if row["status"] != "none" and row["of"] == "outcome"]
        if lesser:
            lines.append(f"Laws that say only who wins a lone heap, not its value: {len(lesser)}.")
        periodic = [row for row in self.rows if row["status"] == "proved" and row.get("period")]
        for key in ("period", "preperiod") if periodic else ():
            row = max(periodic, key=itemgetter(key))
            settings = ", ".join(f"{name}={value}" for name, value in row["set"].items())
            lines.append(f"Longest proved {key}: {row[key]}, for {settings or row['game']}.")
        return "\n".join(lines)
