"""Results as HTML, for Jupyter. Every text is escaped here."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

_LONGEST_VALUE = 400


def table(rows: Iterable[tuple[object, Iterable[object]]]) -> str:
    """Each row is a heading and its cells."""
    lines = (
        f"<tr><th>{escape(str(heading))}</th>"
        + "".join(f'<td style="text-align: left">{escape(_short(cell))}</td>' for cell in cells)
        + "</tr>"
        for heading, cells in rows
    )
    return f"<table>{''.join(lines)}</table>"


def report(title: str, keys: Mapping[str, Any]) -> str:
    rows = ((key, [value]) for key, value in keys.items() if value is not None)
    return f"<strong>{escape(title)}</strong>{table(rows)}"


def solution(keys: Mapping[str, Any]) -> str:
    is_drawn = keys["winner"] == "draw"
    verdict = "The game is a draw" if is_drawn else f"The {keys['winner']} player wins"
    for move in (keys["moves"] or [])[:1]:
        parts = " + ".join(map(str, move["to"]))
        verdict += f": in heap {move['heap']}, {move['from']} → {_short(parts)}"
    heaps = keys["heaps"]
    rows: list[tuple[object, Iterable[object]]] = [
        ("heap", range(1, len(heaps) + 1)),
        ("state", [heap["state"] for heap in heaps]),
    ]
    if any(heap["grundy"] is not None for heap in heaps):
        rows.append(("Grundy", [heap["grundy"] for heap in heaps]))
    notes = [
        f"Nim-sum {keys['grundy']}." if keys["grundy"] is not None else "",
        basis(keys),
        f"Incomplete: {keys['limit']['message']}." if "limit" in keys else "",
    ]
    return f"<strong>{escape(verdict)}.</strong>{table(rows)}<p>{escape(' '.join(notes))}</p>"


def basis(keys: Mapping[str, Any]) -> str:
    """How a result is known, as plain text."""
    if keys["basis"] == "guessed":
        return f"Only a guess, from {keys['guessed_from']} small starts."
    if keys["basis"] == "checked":
        return f"Not proved: this rests on a pattern checked up to {keys['checked_up_to']}."
    return f"Proved: {keys['reason']}." if keys["basis"] == "proved" else "Computed."


def _short(value: object) -> str:
    if isinstance(value, Mapping):
        value = value.get("message", value)
    text = ", ".join(map(str, value[:_LONGEST_VALUE])) if isinstance(value, list) else str(value)
    return text if len(text) <= _LONGEST_VALUE else text[:_LONGEST_VALUE] + "…"
