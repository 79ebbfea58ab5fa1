# Generated from the Rust types: `SPRAGUE_DECLARE=1 cargo test declarations`.

from __future__ import annotations

from typing import Literal, TypeAlias

from ._report import Report

Argument: TypeAlias = "str | Phrase"
Claimed: TypeAlias = "bool | int"
DecisionStatus: TypeAlias = "Literal['proved', 'refuted', 'checked', 'unknown']"
ErrorKind: TypeAlias = "Literal['input', 'time_limit', 'memory_limit', 'fixed_limit', 'unproved', 'storage', 'cancelled']"
Measure: TypeAlias = "Literal['grundy', 'outcome', 'length', 'genus']"
Outcome: TypeAlias = "Literal['first', 'second', 'draw']"
Player: TypeAlias = "Literal['first', 'second']"
QuotientStatus: TypeAlias = "Literal['complete', 'partial']"
State: TypeAlias = "int | list[int | list[int]]"
Status: TypeAlias = "Literal['proved', 'checked', 'none']"
WarningCode: TypeAlias = "Literal['operator_as_comma', 'and_as_if', 'uncompared_number', 'minus_as_range', 'empty_range', 'thousands_separator', 'caret_as_power', 'no_moves', 'leading_zero', 'line_breaks', 'input_left_over', 'rare_requirement', 'tuple_against_list']"


class Automaton(Report):
    """An automaton that reads several numbers at once."""

    __slots__ = ()
    accepting: list[int]
    has_value: bool
    numeration: str
    states: int
    tracks: list[str]
    transitions: list[Transition]


class Decision(Report):
    """Whether a claim is proved, refuted or only checked."""

    __slots__ = ()
    checked_up_to: int | None
    counterexample: Refutation | None
    limit: Problem | None
    of: Measure
    reason: str
    status: DecisionStatus
    translations: dict[str, str] | None
    warnings: list[Slip] | None


class Heap(Report):
    """One heap of the position, with its value."""

    __slots__ = ()
    grundy: int | None
    state: State


class Move(Report):
    """A move in one heap."""

    __slots__ = ()
    from_: State
    heap: int
    take: int | None
    times: list[int] | None
    to: list[State]


class NearMiss(Report):
    """A simple law that is right at most small states."""

    __slots__ = ()
    fails_at: list[State]
    lost: str
    right: int
    states: int


class Pattern(Report):
    """A game's law, or what was tried in vain."""

    __slots__ = ()
    automaton: Automaton | None
    checked_up_to: int | None
    domain: str | None
    expression: str | None
    first_lost: list[State] | None
    formula: str | None
    kind: str | None
    limit: Problem | None
    nearest_miss: NearMiss | None
    of: Measure
    period: int | None
    preperiod: int | None
    reason: str | None
    saltus: int | None
    state: str | None
    status: Status
    translations: dict[str, str] | None
    tried: list[str] | None
    warnings: list[Slip] | None


class Phrase(Report):
    """A message in English, with what another language needs to say it."""

    __slots__ = ()
    arguments: dict[str, Argument]
    code: str | None
    message: str


class Place(Report):
    """A place in a rule or a position, with enough of its line to draw it."""

    __slots__ = ()
    after: str
    before: str
    column: int
    line: int
    source: str
    text: str


class Problem(Report):
    """Why there is no answer, or no whole one."""

    __slots__ = ()
    advice: Phrase | None
    arguments: dict[str, Argument]
    code: str | None
    help: str | None
    kind: ErrorKind
    location: Place | None
    message: str
    translations: dict[str, str] | None


class Quotient(Report):
    """A commutative monoid that tells who wins any sum of heaps in misère play."""

    __slots__ = ()
    generators: list[str]
    growth: list[list[int]]
    heaps: int
    limit: Problem | None
    order: int
    p_portion: list[str]
    p_size: int
    period: int | None
    phi: list[str]
    preperiod: int | None
    relations: list[str]
    status: QuotientStatus
    translations: dict[str, str] | None
    warnings: list[Slip] | None


class Refutation(Report):
    """A state where a claim or its induction step fails."""

    __slots__ = ()
    actual: Claimed | None
    claimed: Claimed | None
    fault: str | None
    missing: int | None
    move: Move | None
    state: State


class Slip(Report):
    """A likely mistake that changes no result."""

    __slots__ = ()
    advice: Phrase | None
    arguments: dict[str, Argument]
    code: WarningCode
    help: str | None
    location: Place | None
    message: str


class Solution(Report):
    """Who wins a position, how, and why."""

    __slots__ = ()
    basis: Literal["computed", "proved", "checked", "guessed"]
    checked_up_to: int | None
    formula: str | None
    grundy: int | None
    guessed_from: int | None
    heap_count: int
    heaps: list[Heap]
    length: int | None
    limit: Problem | None
    moves: list[Move] | None
    reason: str | None
    stall: Move | None
    translations: dict[str, str] | None
    warnings: list[Slip] | None
    winner: Outcome


class Transition(Report):
    """A step of an automaton."""

    __slots__ = ()
    digits: list[int]
    from_: int
    to: int
