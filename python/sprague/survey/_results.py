"""The results file: a JSON line for each game, safe against a kill at any moment."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .. import _engine
from .._errors import InputError, LimitError
from ._family import Member
from ._study import Question, Row, superseding

_ROW_START = '{"game": '


class Results:
    """Rows are appended. A newer row of a game replaces the older when the file is tidied."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self.rows: dict[str, Row] = {}
        try:
            if self.path.exists() and not self.path.is_file():
                raise InputError(f"cannot write to {path}: it is not a file")
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._locked(self.path.resolve())
        except OSError as error:
            raise InputError(f"cannot write to {path}: {str(error.strerror).lower()}") from None
        try:
            self._is_tidy = self._read()
            self.tidy()
        except BaseException:
            self._file.close()
            raise

    def add(self, rows: Iterable[Row]) -> None:
        lines = [self._keep(row) for row in rows]
        with self._writing():
            _write(self._file, lines)

    def tidy(self) -> None:
        """Leaves one whole line for each game. The file is replaced whole or not at all."""
        if self._is_tidy:
            return
        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.draft")
        with self._writing():
            draft.unlink(missing_ok=True)
            file = self._locked(draft)
            _write(file, map(_line, self.rows.values()))
            os.fsync(file.fileno())
            shutil.copymode(target, draft)
            if sys.platform == "win32":  # It replaces no file that is open.
                self._file.close()
                file.close()
            draft.replace(target)
            self._file.close()
            self._file = self._locked(target) if file.closed else file
        self._is_tidy = True

    def close(self) -> None:
        try:
            self.tidy()
        finally:
            self._file.close()

    def _keep(self, row: Row) -> str:
        key = _key(row)
        if key in self.rows:
            self._is_tidy, row = False, superseding(row, self.rows[key])
        self.rows[key] = row
        return _line(row)

    def _read(self) -> bool:
        """Says whether rows can simply be appended."""
        self._file.seek(0)
        content = self._file.read()
        text = _engine.decode(content)
        # A crash of the machine may leave zero bytes at the end.
        lines = re.split(r"\r\n?|\n", text.rstrip("\0"))
        for number, line in enumerate(lines, 1):
            try:
                if line.strip():
                    row = _checked(json.loads(line))
                    self.rows[_key(row)] = row
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                is_last = not "".join(lines[number:]).strip()
                if is_last and isinstance(error, json.JSONDecodeError) and _is_torn(line):
                    return False
                message = (
                    f"line {number} of {self.path} is not a survey's row; the file is unchanged"
                )
                raise InputError(message) from None
        is_plain = content == "\n".join(lines).encode()
        return is_plain and len(lines) == len(self.rows) + 1 and not lines[-1]

    def _locked(self, path: Path) -> BinaryIO:
        file = path.open("a+b", buffering=0)
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                file.close()
                raise InputError(f"another survey is writing to {self.path}") from None
            except OSError:
                pass  # Some network file systems have no locks.
        return file

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            message = f"cannot write to {self.path}: {str(error.strerror).lower()}"
            raise LimitError(message, {"kind": "storage"}) from None


def _key(row: Row) -> str:
    return Member(row["game"], row["set"], row.get("misere", False)).key


def _checked(row: Row) -> Row:
    """The row, if all that a survey reads of it can be read."""
    Question(1, False, 1.0, 1).is_settled_by(row)
    superseding(row, row)
    if row["status"] not in ("proved", "checked", "none"):
        raise ValueError(row["status"])
    return row


def _is_torn(line: str) -> bool:
    """Whether this is the start of a row that never closes."""
    start, line = _ROW_START.replace(" ", ""), line.replace(" ", "")
    bare = re.sub(r'"(\\.|[^"\\])*"?', "", line)
    is_open = bare.count("{") > bare.count("}")
    return is_open and (line.startswith(start) or start.startswith(line))


def _line(row: Row) -> str:
    return json.dumps(row) + "\n"


def _write(file: BinaryIO, lines: Iterable[str]) -> None:
    rest = memoryview("".join(lines).encode())
    while rest:
        rest = rest[file.write(rest) :]
