"""The `sprague` command, which is also `python -m sprague`."""

import signal
import sys

from . import _engine


def main() -> int:
    # The command has its own answer to Ctrl-C, and the solutions that it runs inherit the others.
    for name in ["SIGINT", "SIGXFSZ"]:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    return _engine.command(["sprague", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
