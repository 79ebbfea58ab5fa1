"""The engine's refusals as exceptions."""

import json
from collections.abc import Mapping
from typing import Any


class Error(Exception):
    """A refusal. Its attributes are those of the JSON key `limit`."""

    kind: str

    def __init__(self, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        details = details or {}
        self.message = message
        self.kind = details.get("kind", "input")
        self.code: str | None = details.get("code")
        self.arguments: dict[str, Any] = details.get("arguments", {})
        self.help: str | None = details.get("help")
        self.location: dict[str, Any] | None = details.get("location")
        self.translations: dict[str, str] | None = details.get("translations")

    def __str__(self) -> str:
        return _one_line(self.message, self.location, self.help)


class InputError(Error, ValueError):
    """The rule, the position or an option is wrong."""


class LimitError(Error, RuntimeError):
    """The answer lies beyond a limit. `partial` holds the start of a table, if one was made."""

    partial: Any = None


class ResultWarning(UserWarning):
    """A result is incomplete, or rests on a law that is only checked."""


class SlipWarning(ResultWarning):
    """A rule or a position is legal, but likely not what was meant.

    Its attributes are those of an item of the JSON key `warnings`.
    """

    def __init__(self, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        details = details or {}
        self.message = message
        self.code: str | None = details.get("code")
        self.arguments: dict[str, Any] = details.get("arguments", {})
        self.help: str | None = details.get("help")
        self.location: dict[str, Any] | None = details.get("location")

    def __str__(self) -> str:
        return _one_line(self.message, self.location, self.help)


def _one_line(message: str, at: Mapping[str, Any] | None, advice: str | None) -> str:
    place = f" ({at['source']}, line {at['line']}, column {at['column']})" if at else ""
    return message + place + (f"; {advice}" if advice else "")


def from_report(report: Mapping[str, Any]) -> Error:
    return (InputError if report["kind"] == "input" else LimitError)(report["message"], report)


def from_json(text: str) -> Error:
    return from_report(json.loads(text))
