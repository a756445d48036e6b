"""Whenever the blind run names the ranges, every real run draws exactly those."""

import ast
import random

from parlour.shuffle.proof.blind import fixed_ranges
from tests.oracles.draw_tree import runs

CARDS = 3


def expression(dice, depth=2):
    if depth == 0:
        return dice.choice(["a", "b", "c", "0", "1", "2", "deck[0]", "len(q)", "p[1]", "q[-1]"])
    forms = ["({} + {})", "({} < {})", "({} and {})", "({} or {})", "({} if {} else {})"]
    forms += ["p[{} % 2]", "min({}, {})", "pick({}, {})", "(not {})", "sorted(p)[0]", *["{}"] * 9]
    return dice.choice(forms).format(*(expression(dice, depth - 1) for _ in range(3)))


def statement(dice, depth, in_loop):
    forms = ["a = {}", "b = {}", "c += {}", "a, b = b, c", "p[{} % 2] = {}", "q[0] = {}", "q = p"]
    forms += ["swap({} % 3, {} % 3)", "q.append({})", "q.insert({}, q.pop())", "p.reverse()"]
    forms += ["rand(0, {} % 2)", "q = p[:]", "p[1] += {}", "touch(q, {})", "return"]
    forms += ["break", "continue"] * in_loop
    if depth and dice.random() < 0.4:
        head = dice.choice(["if {}:", "if {}:", "if a:", "for c in range({} % 3):", "while"])
        body = block(dice, depth - 1, in_loop or not head.startswith("if"))
        if head == "while":
            count = f"n{depth}"
            turn = [f"while {count}:", f"    {count} -= 1", *body]
            return [f"{count} = {expression(dice)} % 4", *turn]
        orelse = ["else:", *block(dice, 0, in_loop)] if head == "if {}:" else []
        return [head.format(expression(dice)), *body, *orelse]
    return [dice.choice(forms).format(expression(dice), expression(dice))]


def block(dice, depth, in_loop=False):
    lines = [line for _ in range(dice.randint(1, 3)) for line in statement(dice, depth, in_loop)]
    return [f"    {line}" for line in lines]


def program(dice):
    return "\n".join(
        [
            "def pick(x, y):\n    if x:\n        return y\n    return 1",
            "def touch(items, x):\n    if x:\n        return\n    items[1] = 2",
            "def shuffle(deck):",
            "    a, b, c, p, q = rand(0, 2), 0, 1, [0, 1], [1, 0]",
            *block(dice, 2),
            f"    rand(0, {expression(dice, 1)} % 3)",
        ]
    )


def test_random_programs():
    dice, shown = random.Random(1), 0
    for _ in range(600):
        source = program(dice)
        ranges = fixed_ranges(ast.parse(source), "shuffle", CARDS)
        if ranges is not None and len(ranges) < 8:
            shown += 1
            assert all(sizes == ranges for sizes, _ in runs(source, CARDS)), source
    assert shown > 150
