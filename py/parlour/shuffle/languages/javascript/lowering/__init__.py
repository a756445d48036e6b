"""The prover's front end for JavaScript and TypeScript.

`world` has the one table of what is modelled, and `generators` that of the random functions.
"""

from parlour.shuffle.languages.javascript.lowering.subject import subject_of

__all__ = ["subject_of"]
