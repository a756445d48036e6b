"""The one input error: a message, and where in the input."""

from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be used. `str(error)` is what the page and the terminal both show.

    `line` counts from 1, and is None when the fault is in no one line. A reader that reports
    every bad row at once passes the later ones as `others`; `problems` lists them all.
    """

    def __init__(
        self, message: str, line: int | None = None, *, others: Iterable["InputError"] = ()
    ) -> None:
        super().__init__(message)
        self.message = message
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
    """

    def __init__(
        self,
        message: str,
        line: int | None = None,
        *,
        about: str = "call",
        candidates: Iterable[str] = (),
    ) -> None:
        super().__init__(message, line)
        self.about = about
        self.candidates = tuple(candidates)

    def __str__(self) -> str:
        return "\n  ".join([self.text, *self.candidates])
