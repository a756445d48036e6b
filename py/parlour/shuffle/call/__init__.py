"""Finds how code is run, for every language. An engine only describes a file and tries a call.

`candidates` ranks the functions, and `proposals` lists the ways to call each, with `arguments`.
`attempts` tries them on the `decks` that they may be meant for: `orders` and `picks` say what came
of it. `choice` takes one or asks, `callers` looks at the use that the file makes of it, and `plan`
says how its trials follow each other.
"""

from parlour.shuffle.call.choice import choosing

__all__ = ["choosing"]
