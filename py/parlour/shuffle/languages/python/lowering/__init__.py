"""The prover's front end for Python: syntax is lowered, and built-ins are modelled.

`names` has the one table of what is modelled, and `generators` that of the random functions.
"""

from parlour.shuffle.languages.python.lowering.subject import subject_of

__all__ = ["subject_of"]
