"""The laws of many games at once, on Dask. It needs `pip install 'sprague[survey]'`."""

from ._run import survey
from ._summary import GameRow, Summary

__all__ = ["GameRow", "Summary", "survey"]
