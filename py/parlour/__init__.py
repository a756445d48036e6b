"""Exact answers for three parlour games.

The public library is what `parlour.tournament`, `parlour.board` and `parlour.shuffle` list in
`__all__`, and the one error that they raise for bad input.
"""

from parlour.errors import InputError, Question

__all__ = ["InputError", "Question", "__version__"]
__version__ = "2.0.0"
