"""A table of values as a NumPy array that knows its basis."""

import html
import json
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _display
from ._errors import LimitError, from_report
from ._reports import Basis

_SHOWN = 24


class Table(np.ndarray[Any, Any]):
    """The values of single heaps, with an axis for each field.

    An outcome is 1 for won and 0 for lost, and a heap without a value is -1, and a drawn one is -2.
    A list of lost heaps has a row for each. A slice keeps the attributes but `start` and `starts`,
    and the result of arithmetic is a plain array.
    """

    start: int | None = None
    starts: tuple[int, ...] | None = None
    of: str
    basis: Basis
    reason: str | None = None
    checked_up_to: int | None = None
    formula: str | None = None
    translations: dict[str, str] | None = None

    @classmethod
    def _from_engine(
        cls, cells: NDArray[Any] | str, heading: dict[str, Any], sides: list[int] | None
    ) -> "Table":
        """`sides` has an item for all fields or for each. It is None for a list of lost heaps."""
        flat = np.fromiter(json.loads(cells), object) if isinstance(cells, str) else cells
        limit, fields = heading.pop("limit"), heading.pop("fields")
        if sides is None:
            heading.update(start=None, starts=None)
            table = (flat if len(fields) == 1 else flat.reshape(-1, len(fields))).view(cls)
        else:
            heading["starts"] = tuple(heading["starts"])
            table = (flat if limit else flat.reshape(sides * (len(fields) // len(sides)))).view(cls)
        vars(table).update(heading.pop("known"), **heading)
        if limit:
            error = from_report({**limit, "translations": table.translations})
            if isinstance(error, LimitError):
                error.partial = table
            raise error
        return table

    @property
    def values(self) -> NDArray[Any]:
        """The same cells as a plain array."""
        return np.asarray(self)

    def copy(self, order: Any = "C") -> "Table":
        copied = np.ndarray.copy(self, order).view(Table)
        copied.start, copied.starts = self.start, self.starts
        return copied

    def __array_finalize__(self, source: object) -> None:
        if isinstance(source, Table):
            vars(self).update(vars(source), start=None, starts=None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:
            return self
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain

    def __reduce__(self) -> tuple[Any, ...]:
        return np.ndarray.view, (self.values, Table), vars(self)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return self.__reduce__()

    def __setstate__(self, attributes: Any) -> None:
        vars(self).update(attributes)

    def _repr_html_(self) -> str | None:
        if self.start is None or self.ndim > 2:
            return None
        corner = self.values[(slice(_SHOWN),) * self.ndim].tolist()
        sizes = range(self.start, self.start + len(corner))
        first = self.starts[-1] if self.starts else self.start
        across = range(first, first + min(self.shape[-1], _SHOWN))
        more = ["…"] * (max(self.shape) > _SHOWN)
        rows = zip(sizes, corner, strict=True) if self.ndim == 2 else [(self.of, corner)]
        cells = _display.table([("", [*across, *more]), *rows])
        note = f"{self.size} values ({self.of}). {_display.basis(vars(self))}"
        return f"{cells}<p>{html.escape(note)}</p>"
