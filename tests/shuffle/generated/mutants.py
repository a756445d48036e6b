"""Fair shuffles with a token or a line changed at random."""

import ast
import random
import re
from functools import cache
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"
FAIR = ("fair", "uniform")

_TOKEN = re.compile(r"random\(\)|[A-Za-z_]\w*|\d+|[<>=!]=+|=>|\+\+|--|[-+]=|\S")
_ALIKE = [
    ["<", "<=", ">", ">=", "==", "!="],
    ["+", "-"],
    ["+=", "-="],
    ["++", "--"],
    ["floor", "ceil", "trunc"],
    ["int", "round"],
    ["randint", "randrange"],
    ["push", "unshift"],
    ["slice", "splice"],
    ["while", "if"],
    ["let", "var", "const"],
]
# Brute force cannot try every byte, let alone every 32-bit number.
_NARROWED = {r"2\*\*32": "7", r"\b256\b": "7", r"\b255\b": "6"}


@cache
def originals(language):
    """The fair cases that define `shuffle` of one list, without their comments."""
    suffix = {"python": "*.py", "javascript": "*.js"}[language]
    sources = []
    for path in sorted(path for folder in FAIR for path in (CASES / folder).glob(suffix)):
        source = re.sub(r"(?m)^\s*(#|// ).*\n", "", path.read_text(encoding="utf-8"))
        for wide, narrow in _NARROWED.items():
            source = re.sub(wide, narrow, source)
        sources.append(source)
    return sources


def mutant(language, seed):
    """One or two changes to one of the originals. It may no longer be valid JavaScript."""
    dice = random.Random(seed)
    original = dice.choice(originals(language))
    while True:
        source = original
        for _ in range(dice.choice([1, 1, 2])):
            source = (_change_line if dice.random() < 0.15 else _change_token)(source, dice)
        if source != original and (language != "python" or _is_python(source)):
            return source


def _change_token(source, dice):
    variables = sorted(set(re.findall(r"(\w+)(?: = | in |\[)", source)) - {"shuffle"})
    changes = [
        (token, others)
        for token in _TOKEN.finditer(source)
        if not _is_heading(source, token.start()) and (others := _others(token[0], variables))
    ]
    if not changes:
        return source
    token, others = dice.choice(changes)
    return source[: token.start()] + dice.choice(others) + source[token.end() :]


def _others(token, variables):
    if token.isdigit():
        return [str(int(token) + 1), str(abs(int(token) - 1))]
    if token in variables:
        return [*variables, f"({token} + 1)", f"({token} - 1)"]
    if token == "random()":
        return ["random() * 2", "random() * 0", "random() - 0.5", "random() < 0.5"]
    return next((alike for alike in _ALIKE if token in alike), None)


def _is_heading(source, at):
    line = source[source.rfind("\n", 0, at) + 1 :]
    return re.match(r"import |from |def |function |.*require\(", line)


def _change_line(source, dice):
    lines = source.splitlines(keepends=True)
    plain = [k for k, line in enumerate(lines) if re.match(r" +[^ }].*[^:{]\n", line)]
    if not plain:
        return source
    k, other = dice.choice(plain), dice.choice(plain)
    if k == other:
        lines[k] *= dice.choice([0, 2])
    else:
        lines[k], lines[other] = lines[other], lines[k]
    return "".join(lines)


def _is_python(source):
    try:
        compile(ast.parse(source), "mutant", "exec")
    except SyntaxError:
        return False
    return True
