"""A ruling under the no-variables rule."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Final, Literal, TypeAlias

Verdict: TypeAlias = Literal["kept", "arguable", "broken"]

KEPT: Final = "kept"
ARGUABLE: Final = "arguable"
BROKEN: Final = "broken"

_OPENINGS = {
    BROKEN: "Breaks the no-variables rule",
    ARGUABLE: "Arguable under the no-variables rule",
    KEPT: "Keeps the no-variables rule",
}


@dataclass(frozen=True)
class Ruling:
    """The code `is_entry` if it looks written for the puzzle, so that the ruling is of interest."""

    verdict: Verdict
    line: int | None
    reason: str
    is_entry: bool = False

    @property
    def sentence(self) -> str:
        place = "" if self.line is None else f" at line {self.line}"
        return f"{_OPENINGS[self.verdict]}{place}: {self.reason}."

    def to_json(self) -> dict[str, object]:
        return {**asdict(self), "sentence": self.sentence}


def gravest(findings: Iterable[Ruling]) -> Ruling:
    """The worst finding, and of equal ones the first in the code."""
    ranks = list(_OPENINGS)
    nothing = Ruling(KEPT, None, "it declares no variable, and the deck kept its length")
    return min(findings, key=lambda f: (ranks.index(f.verdict), f.line or 0), default=nothing)
