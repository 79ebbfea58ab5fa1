"""A JSON object with its keys as attributes."""

import json
from typing import Any

from . import _display


class Report(dict[str, Any]):
    """A JSON object. A key that this kind of report may lack is None as an attribute."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        key = "from" if name == "from_" else name
        if key in self:
            return self[key]
        if any(name in getattr(kind, "__annotations__", ()) for kind in type(self).__mro__):
            return None
        raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def _repr_html_(self) -> str:
        return _display.report(type(self).__name__, self)


def parse(text: str) -> Report:
    report: Report = json.loads(text, object_hook=Report)
    return report
