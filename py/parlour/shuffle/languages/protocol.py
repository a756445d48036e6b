"""What the rest of Shuffle needs from code in any language."""

from collections.abc import Generator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.prover.evidence import Replayed
from parlour.shuffle.prover.machine.values import Draw
from parlour.shuffle.prover.search.loaded import Subject
from parlour.shuffle.reading import Gives, Misdeal, Outcomes, Reading

T = TypeVar("T")
Job: TypeAlias = Generator[object, None, T]  # yields while it waits for the engine
Dealt: TypeAlias = bytes | Outcomes | Misdeal


class Settings(NamedTuple):
    """What the user has asked for. Whatever is None is worked out."""

    cards: int
    seed: int
    call: str | None = None
    deck: tuple[Any, ...] | None = None
    gives: Gives | None = None
    expected: dict[str, Fraction] | None = None


class Source(Protocol):
    """Loaded code with its call. Its trials depend on the seed alone, not on the batches' size."""

    @property
    def reading(self) -> Reading: ...

    @property
    def text(self) -> str | None:
        """None for a function whose source was not found. That can only be sampled."""

    @property
    def printed(self) -> str:
        """The start of what the code has printed."""

    def deal(self, most: int) -> Job[Dealt]:
        """The next trials: at least one, and as many as a short step has time for.

        A misdeal or an error waits until the trials before it have been handed over.
        """

    def subject(self) -> Subject:
        """The code and its call, lowered for the prover. None of it is run."""

    def replaying(
        self, scripts: Sequence[Sequence[Draw]], ignores_seeds: bool = False
    ) -> Job[list[Replayed]]:
        """What the real engine gives on each script of draws, within a budget."""

    def edited(self, text: str, cards: int | None = None) -> "Source":
        """Other text with the same call. `cards` holds only if the call is dealt its deck."""

    def editor(self, text: str) -> Editor: ...

    def close(self) -> None:
        """Let go of whatever running the code needed."""
