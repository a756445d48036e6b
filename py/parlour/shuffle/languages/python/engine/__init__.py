"""Runs Python. This is no sandbox.

`session` runs the top level, once. `describing` says what it defines, `observing` tries a call for
the chooser, and `program` deals and replays the call that was chosen.
"""

from parlour.shuffle.languages.python.engine.program import Program

__all__ = ["Program"]
