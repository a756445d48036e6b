"""Is a shuffle fair? A source gives a stream of orders, which is tallied and then judged.

>>> judge("sattolo", cards=5, trials=1000).verdict
'biased'
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from parlour.shuffle.exact import convict, prove
    from parlour.shuffle.gallery import source_of
    from parlour.shuffle.lab import assert_fair, judge, judge_log
    from parlour.shuffle.prover.result import Conviction, Proof
    from parlour.shuffle.report.verdict import Report
    from parlour.shuffle.rule import Ruling, judge_rule
    from parlour.shuffle.sampling.laws import riffle_distance

__all__ = [
    "Conviction",
    "Proof",
    "Report",
    "Ruling",
    "assert_fair",
    "convict",
    "judge",
    "judge_log",
    "judge_rule",
    "prove",
    "riffle_distance",
    "source_of",
]

_HOMES = ("gallery", "sampling.laws", "prover.result", "report.verdict", "lab", "rule", "exact")


def __getattr__(name: str) -> object:
    """Names load on first use, so that the sandbox and the other commands start quickly."""
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"{__name__}.{home}"), name, None):
                return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
