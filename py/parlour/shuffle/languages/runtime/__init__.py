"""What every language's shuffles are made of, on the prover's machine.

Only this package knows that a value may be hidden: an unopened draw, a card that is one of
several, or something unknown. A language defines each operation for plain values, with its own
quirks, and hands it to the runtime or to `State.apply`.
"""
