"""The faulty line of a biased shuffle, and the smallest edit that is proved to mend it.

`mistakes` and `rewrites` guess at edits, on one `tree` for both languages. The `search` tries them
on `copies` of the program, so a wrong guess costs only time.
"""

from parlour.shuffle.repair.copies import repairing
from parlour.shuffle.repair.search import Repair

__all__ = ["Repair", "repairing"]
