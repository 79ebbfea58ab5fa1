from collections.abc import Callable
from typing import Any, TypeAlias, final

from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Game",
    "command",
    "decode",
    "examples",
    "games",
    "law_values",
    "machine_memory",
    "numbers",
    "slips",
]

_Limits: TypeAlias = tuple[float | None, float | None, int, Callable[[], object] | None, bool]
_Heaps: TypeAlias = list[int] | str

VERSION: str

def command(arguments: list[str]) -> int: ...
def examples() -> list[tuple[str, str]]: ...
def games() -> list[tuple[str, str, str]]: ...
def decode(bytes: bytes) -> str: ...
def law_values(
    state: str, expression: str, domain: str | None, states: NDArray[Any]
) -> NDArray[Any]: ...
def machine_memory() -> int | None: ...
def numbers(text: str) -> list[int]: ...
def slips(text: str) -> str: ...

@final
class Game:
    def __new__(
        cls,
        text: str,
        file_name: str | None,
        settings: list[tuple[str, str]],
        misere: bool,
        limits: _Limits,
        locale: str,
    ) -> Game: ...
    @property
    def rule(self) -> str: ...
    @property
    def misere(self) -> bool: ...
    @property
    def given(self) -> int | None: ...
    def warnings(self) -> str: ...
    def ask(
        self, name: str, limits: _Limits, position: _Heaps | None = None, **keywords: Any
    ) -> Any: ...
    def options(self, heap: _Heaps, most: int, limits: _Limits) -> str: ...
