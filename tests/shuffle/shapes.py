"""Shuffles in the shapes that games use, each with a fair, a biased and a broken loop."""

import re
from pathlib import Path
from typing import NamedTuple

LOOPS = {
    "no-bias-found": "j_ = random.randint(0, i_); {0}[i_], {0}[j_] = {0}[j_], {0}[i_]",
    "biased": "j_ = random.randint(0, i_ // 4); {0}[i_], {0}[j_] = {0}[j_], {0}[i_]",
    "broken": "j_ = random.randint(0, i_); {0}[i_] = {0}[j_]",
}


class Shape(NamedTuple):
    cards: int
    call: str
    code: str


_TEXT = (Path(__file__).parent / "cases" / "shapes.txt").read_text(encoding="utf-8")
SHAPES = {
    name: Shape(int(cards), call, code)
    for name, cards, call, code in re.findall(r"== (.+?): (\d+): (.+)\n((?:(?!== ).*\n)*)", _TEXT)
}


def written(name, verdict):
    """The shape's source, with the loop that earns this verdict."""

    def loop(found):
        return f"for i_ in range(len({found[1]}) - 1, 0, -1): {LOOPS[verdict].format(found[1])}"

    return re.sub(r"MIX\((.*)\)", loop, SHAPES[name].code)
