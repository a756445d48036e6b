"""Checks what comes from the sandbox, which may be of any length and any shape."""

from collections.abc import Callable
from typing import Any

from parlour.bridge.shuffle.views import Json
from parlour.errors import InputError
from parlour.shuffle.limits import MAX_CARDS, MAX_SOURCE, MIN_CARDS
from parlour.shuffle.reading import Reading

MALFORMED = "the code was stopped: it sent something other than its results"

_LONGEST_TEXT = 2_000
_MOST_ASSUMPTIONS = 20
_MOST_DIFF_LINES = 400


def checked_proof(proof: Any, cards: int) -> Json:
    """The parts of a `Proof`'s JSON that a report uses."""
    match proof:
        case {"cards": size, "uniform": True | False | None, "assumptions": [*assumed]} if (
            size == cards and len(assumed) <= _MOST_ASSUMPTIONS
        ):
            pass
        case _:
            raise InputError(MALFORMED)
    texts = ("method", "argument", "measure", "explanation", "remark")
    checks: dict[str, Callable[[Any], object]] = {
        **dict.fromkeys(texts, _text),
        "stopped": _placed,
        "fault": _placed,
        "positions": lambda rows: _chances(rows, cards),
        "fix": lambda fix: _text(fix, None),
        "diff": _diff,
    }
    found = {key: check(proof[key]) if proof.get(key) else None for key, check in checks.items()}
    found |= {"sentence": _text(proof.get("sentence")), "assumptions": list(map(_text, assumed))}
    return {**found, "cards": cards, "uniform": proof["uniform"]}


def checked_reading(value: Any) -> Reading:
    match value:
        case {"call": call, "cards": int(cards), "names": [*_] | None as names, "notes": [*notes]}:
            if MIN_CARDS <= cards <= MAX_CARDS and (names is None or len(names) == cards):
                named = None if names is None else tuple(map(_text, names))
                kept = tuple(map(_text, notes[:_MOST_ASSUMPTIONS]))
                return Reading(_text(call), cards, named, _text(value.get("sentence")), kept)
    raise InputError(MALFORMED)


def checked_ruling(ruling: Any) -> Json:
    match ruling:
        case {"verdict": "kept" | "arguable" | "broken" as verdict, "sentence": sentence}:
            return {"verdict": verdict, **_placed(ruling), "sentence": _text(sentence)}
    raise InputError(MALFORMED)


def _placed(value: object) -> Json:
    match value:
        case {"line": int() | None as line, "reason": reason}:
            return {"line": line, "reason": _text(reason)}
    raise InputError(MALFORMED)


def _chances(rows: Any, cards: int) -> list[list[float]]:
    def is_row(row: Any) -> bool:
        is_sized = isinstance(row, list) and len(row) == cards
        return is_sized and all(type(cell) is float and 0 <= cell < 2 for cell in row)

    if not (isinstance(rows, list) and len(rows) == cards and all(map(is_row, rows))):
        raise InputError(MALFORMED)
    return rows


def _diff(lines: object) -> list[str]:
    if not isinstance(lines, list):
        raise InputError(MALFORMED)
    return list(map(_text, lines[:_MOST_DIFF_LINES]))


def _text(value: object, shown: int | None = _LONGEST_TEXT) -> str:
    if not isinstance(value, str) or len(value) > 2 * MAX_SOURCE:
        raise InputError(MALFORMED)
    return value[:shown]
