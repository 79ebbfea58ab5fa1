"""Winners, moves, Grundy tables and laws of stone-taking games.

>>> Game("take 1, 3, 4").solve([5, 6]).winner
'first'
"""

from ._declared import Decision, Move, Quotient
from ._engine import VERSION
from ._errors import Error, InputError, LimitError, ResultWarning, SlipWarning
from ._game import Game, examples, games
from ._report import Report
from ._reports import Code, Output, Pattern, Solution
from ._table import Table

__version__ = VERSION

__all__ = [
    "Code",
    "Decision",
    "Error",
    "Game",
    "InputError",
    "LimitError",
    "Move",
    "Output",
    "Pattern",
    "Quotient",
    "Report",
    "ResultWarning",
    "SlipWarning",
    "Solution",
    "Table",
    "examples",
    "games",
]

# Pickles and tracebacks then hold the public names, which last.
for _name in __all__:
    globals()[_name].__module__ = __name__
