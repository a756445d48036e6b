"""Biased shuffles that do other things too, each with the probes that show those things."""

import random
from typing import NamedTuple

from tests.shuffle.generated.spellings import SPELLINGS

CARDS = 9
SIZES = (0, 1, 2, 3, CARDS - 1, CARDS, CARDS + 1, 2 * CARDS)


class Generator(NamedTuple):
    below: str  # a whole number below {}
    real: str | None = None
    byte: str | None = None
    top: tuple[str, ...] = ()  # at the top of the file
    parameter: str | None = None
    first: str | None = None  # the function's first line
    probe: str | None = None


GENERATORS = {
    "python": [
        Generator("random.randrange({})", "random.random()", "random.getrandbits(8)"),
        Generator("random.randint(0, {} - 1)", "random.random()"),
        Generator("int(random.random() * ({}))", "random.random()"),
        Generator("randrange({})", top=("from random import randrange",)),
        Generator("secrets.randbelow({})", byte="secrets.token_bytes(1)[0]"),
        Generator(
            "randbelow({})", byte="randbits(8)", top=("from secrets import randbelow, randbits",)
        ),
        Generator(
            *("rng.randrange({})", "rng.random()", "rng.getrandbits(8)"),
            parameter="rng=random",
            probe="watch(lambda d: shuffle(d, given), 9)",
        ),
        Generator(
            *("dice.randrange({})", "dice.random()"),
            parameter="seed=None",
            first="dice = random.Random(seed)",
            probe="[(shuffle(a := deal(9), 7), a) == (shuffle(b := deal(9), 7), b)]",
        ),
        Generator(
            "below({})",
            top=(
                "def below(size):",
                "    return random.randrange(size)",
                "roll = lambda: below(2)",
            ),
            probe="[roll()]",
        ),
    ],
    "javascript": [
        *[Generator("Math.floor(Math.random() * ({}))", "Math.random()")] * 3,
        Generator("randomInt({})"),
        Generator(
            "nodeCrypto.randomInt({})",
            byte="nodeCrypto.randomBytes(1)[0]",
            top=('const nodeCrypto = require("crypto");',),
        ),
        Generator("randomInt({})", byte="crypto.getRandomValues(new Uint8Array(1))[0]"),
        Generator(
            *("Math.floor(rng() * ({}))", "rng()"),
            parameter="rng = Math.random",
            probe="watch((d) => shuffle(d, given), 9)",
        ),
        Generator(
            "below({})",
            top=(
                "const below = (n) => Math.floor(Math.random() * n);",
                "const roll = () => below(2);",
            ),
            probe="[roll()]",
        ),
    ],
}


class Faulty(NamedTuple):
    source: str
    probes: list[str]
    is_plain: bool  # one slip in a draw or a bound, which must get its fix


def faulty(language, seed):
    dice = random.Random(seed)
    return Writer(SPELLINGS[language](dice), dice).program()


class Writer:
    def __init__(self, spelling, dice):
        self.say, self.dice = spelling, dice
        self.is_python = spelling.language == "python"
        self.generator = generator = dice.choice(GENERATORS[spelling.language])
        self.below = generator.below.format
        self.top, self.parameters = (
            list(generator.top),
            ["deck", *filter(None, [generator.parameter])],
        )
        self.probes = [f"watch(shuffle, {size})" for size in SIZES]
        self.probes += filter(None, [generator.probe])
        self.size = dice.choice(["n", spelling.length("pile")])

    def either(self, python, javascript):
        return python if self.is_python else javascript

    def sometimes(self):
        return self.dice.random() < 0.25

    def program(self):
        say, generator = self.say, self.generator
        plain = [self.whole_deck, self.one_short, self.stops_early, self.modulo, self.rounded]
        others = [self.fixed_size, self.pairs, self.pairs, self.sort, self.sort, self.cut]
        others += [self.top_or_bottom, self.rare_skip, self.nobody_stays]
        fault = self.dice.choice(plain + others)
        is_copy = self.sometimes()
        body = [*filter(None, [generator.first]), *fault()]
        if self.sometimes():
            body = self.with_flag(body)
        if self.sometimes():
            body += self.effect()
        start = say.let("pile", say.copy("deck") if is_copy else "deck")
        start += say.let("n", say.length("pile"))
        end = say.do("return pile") if is_copy or self.dice.random() < 0.5 else []
        source = say.program(self.top, start + body + end, ", ".join(self.parameters))
        return Faulty(source, self.probes, fault in plain)

    def option(self, name, default, other):
        """A further parameter. Gives a call of `shuffle` on `d` in which it has the other value."""
        skipped = "undefined, " * (len(self.parameters) - 1)
        self.parameters.append(f"{name}={default}")
        return f"shuffle(d, {self.either(f'{name}={other}', skipped + other)})"

    def probe(self, *steps):
        """The value of the last of some expressions, in which `d` is a new deck."""
        python, javascript = f"[{', '.join(steps)}][-1:]", f"[({', '.join(steps)})]"
        self.probes.append(
            self.either(f"(lambda d: {python})(deal(9))", f"((d) => {javascript})(deal(9))")
        )

    def is_left_alone_by(self, call):
        self.probe(
            self.either(f"({call} or d) == deal(9)", f"`${{{call} ?? d}}` === `${{deal(9)}}`")
        )

    def with_flag(self, body):
        self.is_left_alone_by(
            self.option("enabled", *self.either(("True", "False"), ("true", "false")))
        )
        return self.say.when("enabled", body)

    def effect(self):
        """Lines that leave a mark outside the deck."""
        say, name = self.say, f"marks{len(self.top)}"
        kind = self.dice.choice(["list", "cell", "function"])
        self.top += say.let(name, "[0]")
        mark = say.do(f"{name}[0] += 1") if kind == "cell" else say.append(name, "1")
        if kind == "function":
            self.top += say.function(f"note_{name}", "", mark)
            mark = say.do(f"note_{name}()")
        total = f"({name}[0] + {say.length(name)})"
        # Twice, since the fault may be that one call in a thousand does nothing.
        self.probe(f"{total} < [shuffle(d), shuffle(d), {total}][2]")
        return mark

    def swap(self, x, y):
        return self.say.swap("pile", x, y) + (self.effect() if self.sometimes() else [])

    def downwards(self, partner, last="1"):
        body = self.say.let("j", partner) + self.swap("i", "j")
        return self.say.count("i", f"{self.size} - 1", last, -1, body)

    def whole_deck(self, size=None):
        body = self.say.let("j", self.below(size or self.size)) + self.swap("i", "j")
        return self.say.count("i", "0", f"{self.size} - 1", 1, body)

    def fixed_size(self):
        return self.whole_deck(str(CARDS))

    def one_short(self):
        return self.downwards(self.below("i"))

    def stops_early(self):
        return self.downwards(self.below("i + 1"), "2")

    def modulo(self):
        return self.downwards(f"{self.generator.byte or self.below('256')} % (i + 1)")

    def rounded(self):
        real = self.generator.real
        return self.downwards(
            f"{self.either('', 'Math.')}round({real} * i)" if real else self.below("i")
        )

    def pairs(self):
        say, times = self.say, "12"
        if self.sometimes():
            self.is_left_alone_by(self.option(times := "times", "12", "0"))
        body = say.let("a", self.below(self.size)) + say.let("b", self.below(self.size))
        swap = self.swap("a", "b")
        if self.sometimes():  # a card that is negative must stay where it is
            swap = say.when(
                self.either(" and ", " && ").join(["pile[a] >= 0", "pile[b] >= 0"]), swap
            )
            self.probe(
                self.either("(shuffle(e := [-1, *d]) or e)[0]", "(shuffle(d = [-1, ...d]) ?? d)[0]")
            )
        return say.count("t", "1", times, 1, body + swap)

    def coin(self):
        return f"{self.generator.real} < 0.5" if self.generator.real else f"{self.below('2')} == 0"

    def sort(self):
        if self.is_python:
            key = f"key=lambda card: {self.below('100')}"
            return self.dice.choice([[f"pile.sort({key})"], [f"pile[:] = sorted(pile, {key})"]])
        mark = " ".join(self.effect()) if self.sometimes() else ""
        sort = f"sort(() => {{ {mark} return {self.coin()} ? 1 : -1; }})"
        if self.sometimes():
            self.is_left_alone_by(self.option("wanted", "true", "false"))
            return [
                self.dice.choice(
                    [f"wanted && pile.{sort};", f"pile = wanted ? pile.{sort} : pile;"]
                )
            ]
        return self.dice.choice(
            [[f"pile.{sort};"], [f"return pile.{sort};"], [f"return [...pile].{sort}.slice();"]]
        )

    def cut(self):
        say = self.say
        return say.let("at", self.below(self.size)) + say.refill("pile", say.cut("pile", "at"))

    def top_or_bottom(self):
        say = self.say
        put = say.when(self.coin(), say.append("out", "card"), say.insert("out", "0", "card"))
        return say.let("out", "[]") + say.each("k", "card", "pile", put) + say.do("return out")

    def rare_skip(self):
        return self.say.when(f"{self.below('1000')} > 0", self.downwards(self.below("i + 1")))

    def nobody_stays(self):
        say = self.say
        self.probe(self.either("(shuffle(d) or d)[0] == 0", "(shuffle(d) ?? d)[0] === 0"))
        stays = self.either("n > 1 and pile[0] == top[0]", "n > 1 && pile[0] === top[0]")
        again = say.repeat(stays, self.downwards(self.below("i + 1")))
        return say.let("top", say.copy("pile")) + again
