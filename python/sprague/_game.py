"""A game, and the questions that it answers."""

import html
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar, cast, overload

from . import _arguments, _engine
from ._arguments import Position, Size
from ._declared import Decision, Quotient, State
from ._errors import InputError, ResultWarning, SlipWarning, from_report
from ._report import Report, parse
from ._reports import Code, Output, Pattern, Solution
from ._table import Table

Prefer: TypeAlias = Literal["largest", "smallest", "fastest"]
Export: TypeAlias = Literal["mona"]
Bounds: TypeAlias = str | range | int
_Result = TypeVar("_Result", bound=Report)

_USUAL_TIME = 30.0
_SLOW_MILLISECONDS = 2000
_LONGEST_FILE = 256 << 20
_MOST_OPTIONS = 2_000_000


class _Unasked(str):
    """A default that can be told from the same word, typed."""


_USUAL_ORDER = cast(Prefer, _Unasked("largest"))


def games() -> dict[str, str]:
    """The built-in games' names, each with its description."""
    return {name: description for name, description, _ in _engine.games()}


def examples() -> dict[str, str]:
    """The example problem files' names, each with its text."""
    return dict(_engine.examples())


class Game:
    """The rule of one heap: a built-in name, an octal code, a `.game` file, or rule text.

    Every method takes `time_limit` in seconds and `memory_limit` in bytes. The defaults are the
    command's: 30 s, or none where you chose the size, and half of the machine's or cgroup's memory.
    With `explain`, the methods that were tried are listed on standard error.
    With `locale="vi"`, results and errors also have `translations`: the Vietnamese of their texts.
    """

    _locale = "en"

    def __init__(
        self,
        game: str | os.PathLike[str],
        *,
        set: Mapping[str, Position] | None = None,
        misere: bool = False,
        locale: Literal["en", "vi"] = "en",
    ) -> None:
        self._locale = locale
        self._read(game, set, misere)
        warn_of_slips(self.warnings)

    @classmethod
    def _quietly(
        cls,
        game: str | os.PathLike[str],
        set: Mapping[str, Position] | None = None,
        misere: bool = False,
    ) -> "Game":
        """A game that nobody typed, whose slips are not looked for."""
        made = cls.__new__(cls)
        made._read(game, set, misere)
        return made

    def _read(
        self, game: str | os.PathLike[str], set: Mapping[str, Position] | None, misere: bool
    ) -> None:
        if not isinstance(set, Mapping | None):
            raise TypeError("`set` must map names to values, as in set={'m': 5}")
        settings = [(name, _arguments.written(value)) for name, value in (set or {}).items()]
        self.__setstate__((*_source(game), settings, bool(misere)))

    def __getstate__(self) -> tuple[Any, ...]:
        return self._origin if self._locale == "en" else (*self._origin, self._locale)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._origin: tuple[str, str | None, list[tuple[str, str]], bool] = state[:4]
        self._locale = state[4] if state[4:] else self._locale
        self._engine = _engine.Game(
            *self._origin, (_USUAL_TIME, None, 1, None, False), self._locale
        )
        self._given = self._engine.given

    @property
    def rule(self) -> str:
        """The rule text, before any constant was set."""
        return self._engine.rule

    @property
    def misere(self) -> bool:
        """Whether the player who cannot move wins."""
        return self._engine.misere

    @property
    def warnings(self) -> list[Report]:
        """The slips in the rule, each with its `code`, `message`, `help` and `location`."""
        return _slips(self._engine.warnings())

    @cached_property
    def _has_slips(self) -> bool:
        """Asking the engine each time would add a tenth to a small solve."""
        return bool(self.warnings)

    def _with_slips(self, result: _Result, typed: Iterable[Report] = ()) -> _Result:
        if slips := [*self.warnings, *typed]:
            result["warnings"] = slips
        return result

    def solve(
        self,
        position: Position,
        *,
        all: bool = False,
        prefer: Prefer = _USUAL_ORDER,
        outcome: bool = False,
        length: bool = False,
        proved: bool = False,
        guess: bool = False,
        explain: bool = False,
        time_limit: float | None = _USUAL_TIME,
        memory_limit: float | None = None,
    ) -> Solution:
        """Who wins `position`, such as `7`, `[3, 4]`, `[(3, 5), (4, 7)]` or `"1e18 5"`, and how."""
        limits = (time_limit, memory_limit, 1, None, explain)
        heaps = _arguments.heaps(position, self._given)
        solution: Solution = self._engine.ask(
            "solve",
            limits,
            heaps,
            all=all,
            prefer=None if prefer is _USUAL_ORDER else prefer,
            outcome=outcome,
            length=length,
            proved=proved,
            guess=guess,
        )
        if guess:
            _warn_of_guess(solution.get("guessed_from"))
        typed = _slips(_engine.slips(heaps)) if isinstance(heaps, str) else []
        if typed or self._has_slips:
            warn_of_slips(typed)
            self._with_slips(solution, typed)
        return _warn_of_limit(solution)

    def options(
        self,
        state: Position,
        *,
        time_limit: float | None = _USUAL_TIME,
        memory_limit: float | None = None,
    ) -> list[list[State]]:
        """For each move of one heap, the heaps that it leaves. The smallest amount comes first."""
        limits = (time_limit, memory_limit, 1, None, False)
        heap = _arguments.heaps(state)
        listed = json.loads(self._engine.options(heap, _MOST_OPTIONS, limits))
        if isinstance(heap, str):
            warn_of_slips(_slips(_engine.slips(heap)))
        moves = listed["moves"]
        if not listed["complete"]:
            message = f"this heap has over {_MOST_OPTIONS} moves"
            raise from_report({"kind": "fixed_limit", "message": message})
        if any("times" in move for move in moves):
            raise from_report({"kind": "fixed_limit", "message": "a move leaves over 1000 heaps"})
        return [move["to"] for move in moves]

    def table(
        self,
        n: Size | range | tuple[Size | range, ...] | list[Size | range],
        *,
        of: Literal["grundy", "outcome", "length", "genus"] | None = None,
        items: int | None = None,
        lost: bool = False,
        no_pattern: bool = False,
        proved: bool = False,
        explain: bool = False,
        compact: bool = False,
        threads: int | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Table:
        """The values of the heaps 0 to `n`, both included, or of those in a range.

        The array has an axis for each field, and a tuple or a list gives each its own sizes.
        `compact` picks the narrowest integers that fit. With `lost`, it lists the lost heaps.
        """
        ends = [_arguments.sizes(sizes) for sizes in (n if isinstance(n, tuple | list) else [n])]
        ranges = [f"{first}..{last}" for first, last in ends]
        limits = (time_limit, memory_limit, _thread_count(threads), None, explain)
        flags = {"no_pattern": no_pattern, "proved": proved, "compact": compact, "lost": lost}
        cells, heading = self._engine.ask(
            "table", limits, None, n=ranges, of=of, items=items, **flags
        )
        sides = None if lost else [last - first + 1 for first, last in ends]
        table = Table._from_engine(cells, json.loads(heading), sides)
        _warn_of_basis(table.checked_up_to)
        return table

    @overload
    def pattern(
        self,
        *,
        of: Literal["grundy", "outcome"] | None = ...,
        up_to: Size | None = ...,
        proved: bool = ...,
        export: None = ...,
        explain: bool = ...,
        threads: int | None = ...,
        time_limit: float | None = ...,
        memory_limit: float | None = ...,
    ) -> Pattern: ...

    @overload
    def pattern(
        self,
        *,
        of: Literal["grundy", "outcome"] | None = ...,
        up_to: Size | None = ...,
        proved: bool = ...,
        export: Export,
        explain: bool = ...,
        threads: int | None = ...,
        time_limit: float | None = ...,
        memory_limit: float | None = ...,
    ) -> str: ...

    def pattern(
        self,
        *,
        of: Literal["grundy", "outcome"] | None = None,
        up_to: Size | None = None,
        proved: bool = False,
        export: Export | None = None,
        explain: bool = False,
        threads: int | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Pattern | str:
        """The law behind the table, or what was tried in vain. With `export`, a prover's file."""
        last = None if up_to is None else _arguments.size(up_to)
        seconds = time_for(last, time_limit)
        limits = (seconds, memory_limit, _thread_count(threads), None, explain)
        text: str = self._engine.ask(
            "pattern", limits, of=of, up_to=last, proved=proved, export=export
        )
        return text if export else _warn_of_limit(self._with_slips(Pattern(parse(text))))

    @overload
    def prove(
        self,
        *,
        lost: str | None = ...,
        grundy: str | None = ...,
        export: None = ...,
        time_limit: float | None = ...,
        memory_limit: float | None = ...,
    ) -> Decision: ...

    @overload
    def prove(
        self,
        *,
        lost: str | None = ...,
        grundy: str | None = ...,
        export: Export,
        time_limit: float | None = ...,
        memory_limit: float | None = ...,
    ) -> str: ...

    def prove(
        self,
        *,
        lost: str | None = None,
        grundy: str | None = None,
        export: Export | None = None,
        time_limit: float | None = _USUAL_TIME,
        memory_limit: float | None = None,
    ) -> Decision | str:
        """Decides one claim, such as `lost="n % 4 == 0"`. With `export`, gives a prover's file."""
        limits = (time_limit, memory_limit, 1, None, False)
        text: str = self._engine.ask("prove", limits, lost=lost, grundy=grundy, export=export)
        return text if export else _warn_of_limit(self._with_slips(Decision(parse(text))))

    def quotient(
        self,
        *,
        up_to: Size | None = None,
        time_limit: float | None = None,
        memory_limit: float | None = None,
    ) -> Quotient:
        """The misère quotient, whether or not the game is misère."""
        last = None if up_to is None else _arguments.size(up_to)
        limits = (time_for(last, time_limit), memory_limit, 1, None, False)
        quotient = Quotient(parse(self._engine.ask("quotient", limits, up_to=last)))
        return _warn_of_limit(self._with_slips(quotient))

    def code(
        self,
        lang: Literal["cpp", "python", "rust", "pascal"] = "cpp",
        *,
        case: str | None = None,
        cases: Bounds | None = None,
        heaps: Bounds | None = None,
        size: Bounds | Iterable[str | range] = (),
        sorted: str | None = None,
        vary: str | Iterable[str] | Mapping[str, Bounds] = (),
        won: str | None = None,
        lost: str | None = None,
        drawn: str | None = None,
        prefer: Prefer = "largest",
        any_move: bool = False,
        proved: bool = False,
        guess: bool = False,
        explain: bool = False,
        time_limit: float | None = _USUAL_TIME,
        memory_limit: float | None = None,
    ) -> Code:
        """A program to submit. The other arguments describe the problem's input and output."""
        texts = {"case": case, "cases": cases, "heaps": heaps, "size": size, "vary": vary}
        texts |= {"sorted": sorted, "won": won, "lost": lost, "drawn": drawn}
        flags = {name: _arguments.bounds(name, value) for name, value in texts.items()}
        limits = (time_limit, memory_limit, 1, None, explain)
        text = self._engine.ask(
            "code",
            limits,
            None,
            lang=lang,
            prefer=prefer,
            any_move=any_move,
            proved=proved,
            guess=guess,
            **flags,
        )
        report = json.loads(text)
        code = Code(report.pop("source"))
        vars(code).update(report)
        _warn_of_basis(code.checked_up_to)
        _warn_of_guess(code.guessed_from)
        if code.estimated_ms and code.estimated_ms > _SLOW_MILLISECONDS:
            seconds = -(-code.estimated_ms // 1000)
            _warn(f"the largest input may take about {seconds} s in C++", stacklevel=2)
        if code.narrower_bounds:
            _warn(f"the program answers only when {code.narrower_bounds}", stacklevel=2)
        return code

    def run(
        self,
        input: str | bytes,
        *,
        proved: bool = False,
        guess: bool = False,
        explain: bool = False,
        time_limit: float | None = _USUAL_TIME,
        memory_limit: float | None = None,
    ) -> Output:
        """What a problem file prints for a judge's `input`."""
        text = _engine.decode(input) if isinstance(input, bytes) else input
        limits = (time_limit, memory_limit, 1, None, explain)
        answer = self._engine.ask("run", limits, None, input=text, proved=proved, guess=guess)
        report = json.loads(answer, object_hook=Report)
        warn_of_slips(report.pop("warnings"))
        output = Output(report.pop("output"))
        vars(output).update(report)
        _warn_of_basis(output.checked_up_to)
        _warn_of_guess(output.guessed_from)
        return output

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._origin == other._origin

    def __hash__(self) -> int:
        return hash(self._origin[0])

    def __repr__(self) -> str:
        text, _, settings, misere = self._origin
        extras = (f", set={dict(settings)!r}" if settings else "") + ", misere=True" * misere
        extras += f", locale={self._locale!r}" * (self._locale != "en")
        return f"Game({text!r}{extras})"

    def _repr_html_(self) -> str:
        _, _, settings, misere = self._origin
        notes = [f"# with {name} = {value}" for name, value in settings] + ["misere"] * misere
        text = "\n".join([self.rule.strip(), *notes])
        return f"<strong>Game</strong><pre>{html.escape(text)}</pre>"


def _source(game: str | os.PathLike[str]) -> tuple[str, str | None]:
    """The text to read, and the name of the file that it came from."""
    name = os.fspath(game)
    # Rule text can end in `.game` too, but only inside a comment.
    names_file = name.lower().endswith(".game") and ("#" not in name or os.path.isfile(name))
    if isinstance(game, str) and not names_file:
        return game, None
    try:
        with Path(name).open("rb") as file:
            content = file.read(_LONGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {str(error.strerror).lower()}") from None
    if len(content) > _LONGEST_FILE:
        raise InputError(f"{name} is longer than the input limit of 256 MB")
    return _engine.decode(content), name


def time_for(up_to: int | None, time_limit: float | None) -> float | None:
    return _USUAL_TIME if up_to is None and time_limit is None else time_limit


def _thread_count(threads: int | None) -> int:
    if threads is None:
        return usable_cores()
    if threads < 1:
        raise InputError("give a whole number of threads, 1 or more")
    return min(threads, 1024)


def usable_cores() -> int:
    affinity: Callable[[int], Any] | None = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


_warn = partial(warnings.warn, category=ResultWarning, stacklevel=3)


def _slips(text: str) -> list[Report]:
    # Making a decoder costs as much as the search for slips.
    return [] if text == "[]" else list(json.loads(text, object_hook=Report))


def warn_of_slips(slips: Iterable[Mapping[str, Any]]) -> None:
    for slip in slips:
        warnings.warn(SlipWarning(slip["message"], slip), stacklevel=3)


def _warn_of_limit(result: _Result) -> _Result:
    if "limit" in result:
        _warn(f"the result is incomplete: {from_report(result['limit'])}")
    return result


def _warn_of_basis(checked_up_to: int | None) -> None:
    """An array or a program does not show its basis."""
    if checked_up_to is not None:
        _warn(f"the law is checked up to {checked_up_to}, but not proved")


def _warn_of_guess(guessed_from: int | None) -> None:
    if guessed_from is not None:
        _warn(f"the law is only a guess from {guessed_from} small starts")
