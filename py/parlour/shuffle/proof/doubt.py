"""The signal that a condition of a proof is not established."""


class Doubt(BaseException):
    """Not an Exception, so that the shuffle's own handlers let it pass."""

    def __init__(self, reason: str, line: int | None = None) -> None:
        super().__init__(reason if line is None else f"line {line}: {reason}")
