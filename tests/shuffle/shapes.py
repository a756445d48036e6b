"""Code in the shapes that games use, in both languages, each with a fair and a faulty draw."""

import re
from pathlib import Path
from typing import NamedTuple

_PYTHON = "for i_ in range(len({0}) - 1, 0, -1): j_ = random.randint(0, %s); %s"
_JAVASCRIPT = (
    "for (let i_ = {0}.length - 1; i_ > 0; i_--) "
    "{{ const j_ = Math.floor(Math.random() * (%s + 1)); %s; }}"
)
LOOPS = {
    "python": {
        "no-bias-found": _PYTHON % ("i_", "{0}[i_], {0}[j_] = {0}[j_], {0}[i_]"),
        "biased": _PYTHON % ("i_ // 4", "{0}[i_], {0}[j_] = {0}[j_], {0}[i_]"),
        "broken": _PYTHON % ("i_", "{0}[i_] = {0}[j_]"),
    },
    "javascript": {
        "no-bias-found": _JAVASCRIPT % ("i_", "[{0}[i_], {0}[j_]] = [{0}[j_], {0}[i_]]"),
        "biased": _JAVASCRIPT % ("(i_ >> 2)", "[{0}[i_], {0}[j_]] = [{0}[j_], {0}[i_]]"),
        "broken": _JAVASCRIPT % ("i_", "{0}[i_] = {0}[j_]"),
    },
}
BELOW = {
    "python": {
        "no-bias-found": "random.randrange({0})",
        "biased": "random.randrange({0}) * random.randrange(2)",
    },
    "javascript": {
        "no-bias-found": "Math.floor(Math.random() * ({0}))",
        "biased": "Math.floor(Math.random() ** 3 * ({0}))",
    },
}


class Shape(NamedTuple):
    name: str
    language: str
    reading: str
    call: str
    code: str

    def written(self, verdict="no-bias-found"):
        """The source, with the loops and draws that earn this verdict."""
        code = re.sub(
            r"MIX\((.*?)\)", lambda m: LOOPS[self.language][verdict].format(m[1]), self.code
        )
        return re.sub(r"BELOW<(.*?)>", lambda m: BELOW[self.language][verdict].format(m[1]), code)


def _read(name):
    text = (Path(__file__).parent / "cases" / name).read_text(encoding="utf-8")
    return [
        Shape(name, language, reading, call, code)
        for name, reading, rest in re.findall(r"^== (.+?): (.+)\n((?:(?!== ).*\n)*)", text, re.M)
        for language, call, code in re.findall(r"^-- (\w+): (.+)\n((?:(?!-- ).*\n)*)", rest, re.M)
    ]


SHAPES, DRAWS = _read("shapes.txt"), _read("draws.txt")
IN_PYTHON = {shape.name: shape for shape in SHAPES if shape.language == "python"}
