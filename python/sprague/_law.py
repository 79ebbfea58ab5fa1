"""A pattern's law as a function of states."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._arguments import whole
from ._errors import InputError


def evaluate(pattern: Mapping[str, Any], arguments: tuple[Any, ...]) -> Any:
    """`arguments` are one state, one array of states, or a number or an array for each field."""
    if pattern.get("expression") is None:
        raise InputError("this pattern has no expression to evaluate")
    fields = pattern["state"]
    arrays = [_numbers(argument) for argument in arguments]
    has_one_field = "," not in fields and not fields.endswith("...")
    if len(arrays) == 1 and arrays[0].ndim > 0 and not has_one_field:
        states = arrays[0]
    else:
        states = np.stack(np.broadcast_arrays(*arrays), axis=-1) if arrays else np.zeros(0, "int64")
    shape = states.shape[:-1]
    rows = np.ascontiguousarray(states.reshape(int(np.prod(shape)), states.shape[-1]))
    values = _engine.law_values(fields, pattern["expression"], pattern.get("domain"), rows)
    values = (values != 0 if pattern["of"] == "outcome" else values).reshape(shape)
    return values if shape else values.item()


def _numbers(argument: Any) -> NDArray[np.int64]:
    array = np.asarray(argument)
    if array.dtype.kind == "i":
        return array.astype(np.int64, copy=False)
    # A list with a float or a huge number in it has lost digits in `array`.
    exact = np.asarray(argument, dtype=object)
    try:
        return np.array([whole(item) for item in exact.flat], np.int64).reshape(exact.shape)
    except OverflowError:
        raise InputError("a field of a state is at most 2**63 - 1") from None
