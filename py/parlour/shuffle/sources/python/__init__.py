"""A shuffle written in Python. This is no sandbox.

`module` runs the top level, once. `proposals` lists the calls that the code suggests, `probe`
tries one, and `choice` picks among them or asks. `program` then deals the orders.
"""

from parlour.shuffle.sources.python.program import Program

__all__ = ["Program"]
