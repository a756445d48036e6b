"""A shuffle written in Python. This is no sandbox.

`session` runs the top level, once. `functions` ranks what may be the shuffle, and `proposals`
lists the ways to call each. `attempts` has `probe` try them, on draws that are not the run's, and
`choice` picks one or asks. `program` then deals the orders.
"""

from parlour.shuffle.languages.python.engine.program import Program

__all__ = ["Program"]
