"""The faulty line of unfair code, and the smallest edit that mends it and keeps all else it did.

`mistakes` and `replacements` guess at edits, on one tree for every language, and take out only
code that `effects` finds to do nothing else. The `search` tries them in the prover, so a wrong
guess costs only time. Where no edit helps, `signs` names the fault from the look of the code.
"""

from parlour.shuffle.repair.search import Repair, repairing

__all__ = ["Repair", "repairing"]
