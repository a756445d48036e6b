"""The one input error: a message, and where in the input."""

import re
from collections.abc import Iterable
from itertools import zip_longest

# What a terminal would obey, what turns text around, and what cannot be encoded.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    r"""The text with its control characters spelt out, apart from tabs and line feeds.

    >>> print(harmless("\x1b[2Jace"))
    \x1b[2Jace
    """
    return _CONTROLS.sub(lambda control: ascii(control[0])[1:-1], text)


class InputError(ValueError):
    """Input that cannot be used. `str(error)` is what the page and the terminal both show.

    `line` counts from 1, and is None when the fault is in no one line. A reader that reports
    every bad row at once passes the later ones as `others`; `problems` lists them all.
    """

    def __init__(
        self, message: str, line: int | None = None, *, others: Iterable["InputError"] = ()
    ) -> None:
        self.message = harmless(message)
        super().__init__(self.message)
        self.line = line
        self.others = tuple(others)

    @property
    def problems(self) -> tuple["InputError", ...]:
        return (self, *self.others)

    @property
    def text(self) -> str:
        """This one problem, with its place."""
        return self.message if self.line is None else f"line {self.line}: {self.message}"

    def __str__(self) -> str:
        return "\n".join(problem.text for problem in self.problems)


class Question(InputError):
    """Input that can be read in several ways, or in none without help.

    `about` names the argument that answers it, and `candidates` are values worth giving it.
    `labels`, if there are any, say in the user's terms what each candidate would mean.
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        *,
        about: str = "call",
        candidates: Iterable[str] = (),
        labels: Iterable[str] = (),
    ) -> None:
        super().__init__(message, line)
        self.about = about
        self.candidates = tuple(candidates)
        self.labels = tuple(labels)

    def __str__(self) -> str:
        choices = map("  ".join, zip_longest(self.candidates, self.labels, fillvalue=""))
        return "\n  ".join([super().__str__(), *(harmless(choice.rstrip()) for choice in choices)])
