"""The reports that do more than hold their keys."""

import html
from typing import Any, Literal, TypeAlias

from . import _declared, _display, _law

Basis: TypeAlias = Literal["computed", "proved", "checked", "guessed"]


class Solution(_declared.Solution):
    """Who wins a position, how, and why."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return _display.solution(self)


class Pattern(_declared.Pattern):
    """A game's law, or what was tried in vain."""

    __slots__ = ()

    def __call__(self, *state: Any) -> Any:
        """The Grundy value at a state or an array of them, or for outcomes whether it is lost."""
        return _law.evaluate(self, state)


class Code(str):
    """A program's source, with how its answers are known."""

    basis: Basis
    reason: str | None = None
    checked_up_to: int | None = None
    guessed_from: int | None = None
    translations: dict[str, str] | None = None
    narrower_bounds: str | None = None
    estimated_ms: int | None = None

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self)}</pre>"


class Output(str):
    """What a problem prints for an input, with how its answers are known."""

    basis: Basis
    reason: str | None = None
    checked_up_to: int | None = None
    guessed_from: int | None = None
    translations: dict[str, str] | None = None
