"""Python's values, written as the engine reads them."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from . import _engine
from ._errors import InputError

Size: TypeAlias = SupportsIndex | float | str
Position: TypeAlias = Size | Iterable[Any]

_LARGEST_EXACT_FLOAT = 2**53
_DEEPEST = 8


def whole(number: Any) -> int:
    """An integer of any library, or a float that cannot have lost a digit."""
    if hasattr(number, "__index__"):
        return operator.index(number)
    if not isinstance(number, float):
        raise TypeError(f"expected a whole number, not {type(number).__name__}")
    if number.is_integer() and abs(number) < _LARGEST_EXACT_FLOAT:
        return int(number)
    raise InputError(f"the float {number} is not an exact whole number; use an int, as in 10**18")


def written(value: Any, depth: int = 0) -> str:
    """A number, a text, or nested sequences of them, as a user would type it."""
    if isinstance(value, str):
        return value
    value = _without_arrays(value)
    if not isinstance(value, Iterable) or isinstance(value, bytes | bytearray | Mapping):
        number = whole(value)
        return str(number) if number.bit_length() < 1000 else "1e300"
    if depth > _DEEPEST:
        raise InputError("the sequences are nested too deeply")
    if isinstance(value, range) and value.step == 1 and value and depth == 0:
        return f"{value[0]}..{value[-1]}"
    items = [
        written(item, depth + 1) for item in (sorted(value) if isinstance(value, Set) else value)
    ]
    # In a rule, a tuple is one state and never equals a list.
    if isinstance(value, tuple):
        return f"({', '.join(items)}{',' * (len(items) == 1)})"
    return f"[{', '.join(items)}]"


def _without_arrays(value: Any) -> Any:
    """Iterating would not do: a DataFrame gives its labels."""
    return np.asarray(value).tolist() if hasattr(value, "__array__") else value


def heaps(position: Any, given: int | None = None) -> list[int] | str:
    """Plain sizes go as they are. All else goes as text, so that it gets the command's errors.

    An inner sequence must hold `given` numbers, or a state with memory would pass for two heaps.
    """
    position = _without_arrays(position)
    if type(position) is int:
        position = [position]
    elif isinstance(position, range | Iterator):
        position = list(position)
    if isinstance(position, list | tuple):
        for number in position:
            if type(number) is not int or number >> 63:
                break
        else:
            return list(position) or "()"
        for heap in position if given else ():
            if isinstance(heap, list | tuple | np.ndarray) and len(heap) != given:
                raise InputError(
                    f"a heap of this game is {given} number{'s' * (given != 1)}, unlike "
                    f"{written(heap)[:60]}; memory fields cannot be given"
                )
    return written(position)


def bounds(name: str, value: Any) -> list[str]:
    """The texts for one of a problem's flags. Only `size` and `vary` can have several."""
    if value is None:
        return []
    if isinstance(value, Mapping) and name == "vary":
        return [f"{key}={written(each)}" for key, each in value.items()]
    if isinstance(value, str | range) or not isinstance(value, Iterable):
        return [written(value)]
    items = list(value)
    if name not in ("size", "vary") or not all(isinstance(item, str | range) for item in items):
        raise TypeError(f"`{name}` takes text or a range, such as '1..5' or range(1, 6)")
    return [written(item) for item in items]


def size(value: Size) -> int:
    numbers = _engine.numbers(written(value))
    if len(numbers) != 1:
        raise InputError(f"expected one number, not {len(numbers)}")
    return numbers[0]


def sizes(value: Size | range) -> tuple[int, int]:
    """A table's first and last heap."""
    if isinstance(value, range) and (value.step != 1 or not value):
        raise InputError(f"a table's range must rise in steps of 1, unlike {value}")
    first, dots, last = written(value).rpartition("..")
    return size(first) if dots else 0, size(last)
