"""Transforms as tables of indices, to paste into another program."""

import json
from collections.abc import Iterable

from parlour.board.geometry import DIRECTIONS, Transform, coordinates
from parlour.errors import InputError
from parlour.text import quoted

LANGUAGES = ("json", "python")


def tables(transforms: Iterable[Transform], size: int, language: str) -> str:
    """A JSON document, or a Python module with the same names in capitals."""
    if language not in LANGUAGES:
        raise InputError(f"tables come as json or python; found {quoted(language)}")
    holes = coordinates(size)
    spell = json.dumps if language == "json" else repr
    entries = ",\n".join(
        "    {\n"
        + ",\n".join(f"      {spell(k)}: {spell(v)}" for k, v in entry.items())
        + "\n    }"
        for entry in (_entry(transform, size) for transform in transforms)
    )
    fields = {
        "size": spell(size),
        "direction_names": spell(list(DIRECTIONS)),
        "direction_steps": spell([list(step) for step in DIRECTIONS.values()]),
        "coordinates": spell([list(hole) for hole in holes]),
        "transforms": f"[\n{entries}\n  ]",
    }
    convention = _convention(len(holes))
    if language == "python":
        comments = [f"# {sentence}" for sentence in convention]
        return "\n".join([*comments, "", *(f"{k.upper()} = {v}" for k, v in fields.items())])
    fields = {"convention": json.dumps(convention, indent=2).replace("\n", "\n  "), **fields}
    return "{\n" + ",\n".join(f'  "{k}": {v}' for k, v in fields.items()) + "\n}"


def _entry(transform: Transform, size: int) -> dict[str, object]:
    return {
        "name": str(transform).replace("°", " degrees").replace("–", "-"),
        "mirror": transform.mirror,
        "turns": transform.turns,
        "destinations": list(transform.destinations(size)),
        "sources": list(transform.sources(size)),
        "directions": list(transform.directions()),
    }


def _convention(holes: int) -> list[str]:
    return [
        f"Holes are numbered 0-{holes - 1} in reading order: top to bottom, left to right.",
        "A transform mirrors left to right if mirror is true, then turns 60 degrees clockwise "
        "as many times as turns says.",
        "Moves: the peg in hole i goes to hole destinations[i].",
        "Positions: new[i] = old[sources[i]].",
        "Directions are numbered 0-5 clockwise from east; direction d becomes directions[d].",
        "Coordinates are (x, y, z) with x + y + z = 0: y counts rows down from the centre, "
        "and x grows to the right.",
    ]
