"""The calls that run a visitor's Python. The page makes them only in the disposable sandbox."""

import io
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from parlour._steps import finish
from parlour.bridge.prover import HeldProver, reading_json
from parlour.errors import InputError
from parlour.shuffle.lab import ruling_of
from parlour.shuffle.languages.protocol import Source
from parlour.shuffle.limits import card_count, trial_count
from parlour.shuffle.loading import load
from parlour.shuffle.reading import Misdeal

KEPT_OUTPUT = 4_000  # characters
MOST_OUTPUT = 1_000_000


class Console(io.TextIOBase):
    """Keeps the start of what the code prints, and stops a flood."""

    def __init__(self) -> None:
        self.kept = ""
        self._written = 0

    def write(self, text: str) -> int:
        self.kept += text[: KEPT_OUTPUT - len(self.kept)]
        self._written += len(text)
        if self._written > MOST_OUTPUT:
            limit = f"{MOST_OUTPUT:,} characters"
            raise InputError(f"the code printed more than {limit}; print less, or run fewer trials")
        return len(text)

    @contextmanager
    def attached(self) -> Iterator[None]:
        outer = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), self, self
        try:
            yield
        except InputError:
            raise
        except BaseException as error:
            if isinstance(error, Exception):
                raise
            # Nobody can press Ctrl-C here, so the code raised this itself.
            raise InputError(f"the code raised {type(error).__name__}") from None
        finally:
            sys.stdin, sys.stdout, sys.stderr = outer


class HeldRunner:
    """Loads the code when first asked, so that what it printed outlives an error in loading."""

    def __init__(
        self, source: str, cards: int, seed: int, call: str | None = None, deck: str | None = None
    ) -> None:
        self._console = Console()
        self._load = partial(
            load, source.encode(errors="replace"), cards, seed, call=call, deck=deck
        )
        self._loaded: Source | None = None

    @property
    def _source(self) -> Source:
        if self._loaded is None:
            with self._console.attached():
                self._loaded = self._load()
        return self._loaded

    def reading(self) -> object:
        return reading_json(self._source)

    def orders(self, count: object) -> object:
        with self._console.attached():
            dealt = finish(self._source.deal(trial_count(count)))
        return {"misdeal": dealt.items} if isinstance(dealt, Misdeal) else dealt

    def printed(self) -> str:
        return self._console.kept

    def rule(self) -> object:
        with Console().attached():
            return ruling_of(self._source)


class HeldProgram(HeldProver):
    def __init__(
        self, source: str, cards: object, call: str | None = None, deck: str | None = None
    ) -> None:
        self._settings = source.encode(errors="replace"), card_count(cards), call, deck

    def _loading(self) -> Generator[object, None, Source]:
        from parlour.shuffle.exact import loaded_to_prove

        yield from ()
        with Console().attached():
            return loaded_to_prove(*self._settings)


CALLS: dict[str, Callable[..., Any]] = {"runner": HeldRunner, "prover": HeldProgram}
