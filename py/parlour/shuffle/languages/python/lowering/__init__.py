"""The prover's front end for Python: syntax is lowered, and built-ins are modelled.

The modules fill one table of known names, in `values`. A name that is not in it stops a proof.
"""

from parlour.shuffle.languages.python.lowering.subject import subject_of

__all__ = ["subject_of"]
