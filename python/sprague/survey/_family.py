"""The games of a survey: each digit for a `?`, and each value of a varied constant."""

import itertools
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from .. import _engine
from .._arguments import written
from .._errors import InputError
from .._game import Game, time_for, warn_of_slips

Constants: TypeAlias = dict[str, Any]
Family: TypeAlias = str | os.PathLike[str] | Game
Values: TypeAlias = str | Iterable[Any]

MOST_GAMES = 2_000_000
# A heap cannot be negative, so a bound is worked out this far above 0.
_OFFSET = 2**62


class Member(NamedTuple):
    game: str
    set: Constants
    misere: bool

    @property
    def key(self) -> str:
        return json.dumps(self, sort_keys=True)

    def build(self) -> Game:
        return Game._quietly(self.game, self.set, self.misere)

    def engine(
        self, memory: int | None = None, watcher: Callable[[], None] | None = None
    ) -> _engine.Game:
        """The game, whose constants are worked out within `memory`."""
        settings = [(name, written(value)) for name, value in self.set.items()]
        limits = (time_for(None, None), memory, 1, watcher, False)
        return _engine.Game(self.game, None, settings, self.misere, limits, "en")


def members(
    games: Family | Iterable[Family],
    vary: Mapping[str, Values],
    fixed: Mapping[str, Any],
    misere: bool,
) -> dict[str, Member]:
    """The distinct games by their keys. A rule that is wrong whatever its constants is refused."""
    if both := vary.keys() & fixed.keys():
        raise InputError(f"`{min(both)}` is both set and varied")
    ranges = [(name, v if isinstance(v, str | range) else list(v)) for name, v in vary.items()]
    choices = _at_most(_choices(ranges, {name: _plain(value) for name, value in fixed.items()}))
    found: dict[str, Member] = {}
    for each in [games] if isinstance(games, str | os.PathLike | Game) else games:
        template, own, is_misere = _template(each)
        family = _at_most(
            Member(text, {**own, **choice}, misere or is_misere)
            for text in _spellings(template)
            for choice in choices
        )
        _check(family)
        found.update((member.key, member) for member in family)
    if not found:
        raise InputError("the ranges hold no game")
    return found


def _template(family: Family) -> Member:
    if isinstance(family, str) and not family.lower().endswith(".game"):
        return Member(family, {}, False)
    # A file goes as its text, since the workers may not have it.
    game = family if isinstance(family, Game) else Game._quietly(family)
    text, _, settings, misere = game._origin
    return Member(text, {name: _plain(value) for name, value in settings}, misere)


def _at_most(items: Iterable[Any]) -> list[Any]:
    listed = list(itertools.islice(items, MOST_GAMES + 1))
    if len(listed) > MOST_GAMES:
        raise InputError(f"a survey holds at most {MOST_GAMES} games; split it into several")
    return listed


def _spellings(template: str) -> Iterator[str]:
    """Before the point, only 0 and 4 are digits of a game. A `?` in a comment is no wildcard."""
    pieces = re.split(r"(#.*|\?\.?)", template)
    digits = {"?": "01234567", "?.": ("0.", "4.")}
    return map("".join, itertools.product(*(digits.get(piece, [piece]) for piece in pieces)))


def _choices(ranges: list[tuple[str, Any]], chosen: Constants) -> Iterator[Constants]:
    if not ranges:
        yield chosen
        return
    (name, values), *rest = ranges
    for value in _evaluate(name, values, chosen) if isinstance(values, str) else values:
        yield from _choices(rest, {**chosen, name: _plain(value)})


def _evaluate(name: str, text: str, earlier: Constants) -> Iterable[int]:
    """The items of `A..B` or any other sequence of the rule language. It may use `earlier`."""
    lets = "".join(f"let {key} = {written(value)}\n" for key, value in earlier.items())

    def items(sequence: str) -> list[int]:
        rule = f"{lets}state heap__\nmove {_OFFSET} + item__ for item__ in {sequence}"
        moves: list[Any] = Game._quietly(rule + "\n").options(0, memory_limit=2 << 30)
        return sorted(size - _OFFSET for (size,) in moves)

    try:
        if bounds := re.fullmatch(r"([^.,\[\]]+)\.\.([^.,\[\]]+)", text):
            (first,), (last,) = items(f"[{bounds[1]}]"), items(f"[{bounds[2]}]")
            return range(first, last + 1)
        return items(f"[{text}]" if re.fullmatch(r"[-\d, ]+", text) else text)
    except (InputError, ValueError) as error:
        cause = getattr(error, "message", "a bound is too low")
        if str(_OFFSET) in cause or "item__" in cause:
            cause = "its items must be numbers below 2^62"
        raise InputError(f"cannot read `{name}={text}`: {cause}") from None


def _plain(value: Any) -> int | str:
    """A constant as a row holds it: a number, or else its text."""
    text = written(value).strip()
    return int(text) if re.fullmatch(r"-?\d{1,19}", text) else text


def _check(family: list[Member]) -> None:
    errors = []
    for member in family[:: len(family) // 7 + 1] + family[-1:]:
        try:
            # A family may well hold a game without moves, such as 0.000.
            warn_of_slips(slip for slip in member.build().warnings if slip.code != "no_moves")
            return
        except InputError as error:
            errors.append(error)
    if errors:
        raise errors[0]
