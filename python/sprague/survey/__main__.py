"""`python -m sprague.survey`."""

import argparse
import re
import sys

from .._errors import Error, InputError
from ._run import USUAL_MEMORY, survey

_EXAMPLES = """examples:
  python -m sprague.survey "0.???" --up-to 100000 --out results.jsonl
  python -m sprague.survey "let a=1; let b=2; take a, b, a+b" --vary a=1..50 --vary b=a..50 --out ab.jsonl
"""  # noqa: E501


def _pair(text: str) -> tuple[str, str]:
    name, sign, value = text.partition("=")
    if not sign or not name.strip():
        raise argparse.ArgumentTypeError("write a name, `=` and a value, as in `a=1..50`")
    return name.strip(), value


def _bytes(text: str) -> int:
    match = re.fullmatch(r"(\d+\.?\d*) ?(?:([KMGT])I?)?B?", text.strip().upper())
    if not match:
        raise argparse.ArgumentTypeError("give a size such as `500M` or `4G`")
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m sprague.survey",
        description="Finds the law of every game in a family, and writes a JSON line for each.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("games", metavar="GAME", help="a game; in an octal code, ? stands for any digit")
    add("--out", metavar="FILE", required=True, help="the results; a rerun goes on from them")
    add("--up-to", metavar="N", help="compute each game's heaps up to this one")
    for flag, value, effect in [
        ("--vary", "NAME=A..B", "try each value of a constant (repeatable)"),
        ("--set", "NAME=EXPR", "replace a constant (repeatable)"),
    ]:
        add(flag, metavar=value, type=_pair, action="append", default=[], help=effect)
    add("--misere", action="store_true", help="whoever cannot move wins")
    add("--proved", action="store_true", help="look only for laws that can be proved")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        help="for one game [30, or none with --up-to]",
    )
    add(
        "--memory-limit",
        metavar="SIZE",
        type=_bytes,
        default=USUAL_MEMORY,
        help="for one game [2G]",
    )
    add(
        "--workers", metavar="N", type=int, help="games at once on this machine [one for each core]"
    )
    add("--scheduler", metavar="ADDRESS", help="use this Dask scheduler and its workers")
    return parser


def main() -> int:
    arguments = vars(_parser().parse_args())
    try:
        if len(dict(arguments["vary"])) < len(arguments["vary"]):
            raise InputError("a constant is varied twice")
        arguments.update(vary=dict(arguments["vary"]), set=dict(arguments["set"]))
        print(survey(**arguments))
    except (Error, ImportError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, InputError | ImportError) else 3
    except KeyboardInterrupt:
        print("interrupted; the same command goes on from the games that are done", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
