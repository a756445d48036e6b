"""The same statements in Python and in JavaScript, each in one of its usual spellings.

An expression is text, and a statement is a list of lines.
"""


def indented(body):
    return [f"    {line}" for line in body]


class Python:
    language = "python"
    nothing = "None"

    def __init__(self, dice):
        self.dice = dice

    def program(self, helpers, body, parameters="deck", name="shuffle"):
        imports = ["import math", "import random", "import secrets"]
        return "\n".join([*imports, *helpers, *self.function(name, parameters, body), ""])

    def function(self, name, parameters, body):
        return [f"def {name}({parameters}):", *indented(body)]

    def draw(self, low, high):
        size = f"({high} - ({low}) + 1)"
        return self.dice.choice(
            [
                f"rand({low}, {high})",
                f"random.randint({low}, {high})",
                f"random.randrange({low}, {high} + 1)",
                f"random.choice(range({low}, {high} + 1))",
                f"({low} + secrets.randbelow{size})",
                f"({low} + int(random.random() * {size}))",
                f"math.floor({size} * random.random() + {low})",
            ]
        )

    def rounded(self, high):
        return f"{self.dice.choice(['round', 'math.ceil'])}(random.random() * ({high}))"

    def real(self):
        return "random.random()"

    def length(self, items):
        return f"len({items})"

    def let(self, name, value):
        return [f"{name} = {value}"]

    def do(self, expression):
        return [expression]

    def swap(self, items, x, y):
        """x and y are read twice, so they must not draw."""
        return self.dice.choice(
            [
                [f"{items}[{x}], {items}[{y}] = {items}[{y}], {items}[{x}]"],
                [f"held = {items}[{x}]", f"{items}[{x}] = {items}[{y}]", f"{items}[{y}] = held"],
            ]
        )

    def count(self, name, first, last, step, body):
        if self.dice.random() < 0.25:
            test = f"{name} {'<=' if step > 0 else '>='} {last}"
            return [f"{name} = {first}", *self.repeat(test, [*body, f"{name} += {step}"])]
        return [f"for {name} in range({first}, {last} + {step}, {step}):", *indented(body)]

    def each(self, index, card, items, body):
        return [f"for {index}, {card} in enumerate({items}):", *indented(body)]

    each_in_a_loop = each

    def first(self, items, count):
        return f"{items}[:{count}]"

    def repeat(self, test, body):
        return [f"while {test}:", *indented(body)]

    def when(self, test, body, otherwise=()):
        rest = ["else:", *indented(otherwise)] if otherwise else []
        return [f"if {test}:", *indented(body), *rest]

    def copy(self, items):
        return self.dice.choice([f"{items}[:]", f"list({items})", f"{items}.copy()", f"[*{items}]"])

    def blanks(self, size):
        return f"[None] * {size}"

    def take(self, items, index):
        return f"{items}.pop({index})"

    def append(self, items, card):
        return [f"{items}.append({card})"]

    def insert(self, items, index, card):
        return [f"{items}.insert({index}, {card})"]

    def refill(self, items, value):
        return [f"{items}[:] = {value}"]

    def cut(self, items, index):
        return f"{items}[{index}:] + {items}[:{index}]"

    def sort_by(self, items, key):
        return self.dice.choice(
            [
                [f"{items}.sort(key=lambda card: {key})"],
                [f"{items}[:] = [c for _, c in sorted(({key}, c) for c in {items})]"],
                [
                    f"keys = [{key} for _ in {items}]",
                    f"{items}[:] = [{items}[k] for k in sorted(range(n), key=lambda k: keys[k])]",
                ],
            ]
        )

    def library(self, items):
        return self.dice.choice(
            [
                [f"random.shuffle({items})"],
                [f"random.shuffle({items}[:])"],
                [f"{items}[:] = random.sample({items}, n)"],
                [f"{items}[1:] = random.sample({items}[1:], n - 1)"],
            ]
        )


class JavaScript:
    language = "javascript"
    nothing = "null"

    def __init__(self, dice):
        self.dice = dice

    def program(self, helpers, body, parameters="deck", name="shuffle"):
        imports = ['const { randomInt } = require("crypto");']
        return "\n".join([*imports, *helpers, *self.function(name, parameters, body), ""])

    def function(self, name, parameters, body):
        return [f"function {name}({parameters}) {{", *indented(body), "}"]

    def draw(self, low, high):
        size = f"({high} - ({low}) + 1)"
        return self.dice.choice(
            [
                f"rand({low}, {high})",
                f"randomInt({low}, {high} + 1)",
                f"({low} + Math.floor(Math.random() * {size}))",
                f"Math.floor({size} * Math.random() + {low})",
                f"({low} + (Math.random() * {size} | 0))",
                f"({low} + ~~(Math.random() * {size}))",
            ]
        )

    def rounded(self, high):
        return f"Math.{self.dice.choice(['round', 'ceil'])}(Math.random() * ({high}))"

    def real(self):
        return "Math.random()"

    def length(self, items):
        return f"{items}.length"

    def let(self, name, value):
        return [f"var {name} = {value};"]

    def do(self, expression):
        return [f"{expression};"]

    def swap(self, items, x, y):
        return self.dice.choice(
            [
                [f"[{items}[{x}], {items}[{y}]] = [{items}[{y}], {items}[{x}]];"],
                [
                    f"var held = {items}[{x}];",
                    f"{items}[{x}] = {items}[{y}];",
                    f"{items}[{y}] = held;",
                ],
                [f"{items}[{x}] = {items}.splice({y}, 1, {items}[{x}])[0];"],
            ]
        )

    def count(self, name, first, last, step, body):
        test, move = (f"<= {last}", "++") if step > 0 else (f">= {last}", "--")
        start = f"{self.dice.choice(['let', 'var'])} {name} = {first}"
        return [f"for ({start}; {name} {test}; {name}{move}) {{", *indented(body), "}"]

    def each(self, index, card, items, body):
        if self.dice.random() < 0.5:
            return [f"{items}.forEach(({card}, {index}) => {{", *indented(body), "});"]
        return self.each_in_a_loop(index, card, items, body)

    def each_in_a_loop(self, index, card, items, body):
        return [f"for (const [{index}, {card}] of {items}.entries()) {{", *indented(body), "}"]

    def first(self, items, count):
        return f"{items}.slice(0, {count})"

    def repeat(self, test, body):
        return [f"while ({test}) {{", *indented(body), "}"]

    def when(self, test, body, otherwise=()):
        rest = ["} else {", *indented(otherwise)] if otherwise else []
        return [f"if ({test}) {{", *indented(body), *rest, "}"]

    def copy(self, items):
        return self.dice.choice([f"{items}.slice()", f"[...{items}]", f"Array.from({items})"])

    def blanks(self, size):
        return f"new Array({size})"

    def take(self, items, index):
        return f"{items}.splice({index}, 1)[0]"

    def append(self, items, card):
        return [f"{items}.push({card});"]

    def insert(self, items, index, card):
        return [f"{items}.splice({index}, 0, {card});"]

    def refill(self, items, value):
        return [f"{items}.splice(0, n, ...{value});"]

    def cut(self, items, index):
        return f"{items}.slice({index}).concat({items}.slice(0, {index}))"

    def sort_by(self, items, key):
        keyed = f"{items}.map((card) => ({{ card, key: {key} }}))"
        compare = self.dice.choice(
            ["a.key - b.key", "b.key - a.key", "a.key < b.key ? -1 : 1", "a.key - a.key"]
        )
        return self.refill(items, f"{keyed}.sort((a, b) => {compare}).map((pair) => pair.card)")

    def library(self, items):
        compare = self.dice.choice(["Math.random() - 0.5", "Math.random() < 0.5 ? 1 : -1"])
        return [f"{items}.sort(() => {compare});"]


SPELLINGS = {"python": Python, "javascript": JavaScript}
