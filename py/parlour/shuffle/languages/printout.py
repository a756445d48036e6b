"""Printing is no fault: the start of it is kept, and the rest is dropped."""

import io
from typing import TextIO

KEPT_OUTPUT = 4_000  # characters


class Printout(io.TextIOBase):
    """What is kept also goes to `echo`, as it comes."""

    def __init__(self, echo: TextIO | None = None) -> None:
        self.text = ""
        self._echo = echo

    def write(self, text: str) -> int:
        if kept := text[: KEPT_OUTPUT - len(self.text)]:
            self.text += kept
            if self._echo:
                self._echo.write(kept + "…\n" * (len(self.text) == KEPT_OUTPUT))
        return len(text)
