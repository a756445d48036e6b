"""Random small picks, dice, loot tables and hands, with slips. Each defines `pick(deck)`."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from tests.shuffle.generated.programs import Writer
from tests.shuffle.generated.spellings import SPELLINGS


class Drawing(NamedTuple):
    source: str
    cards: int
    gives: str
    weights: dict[tuple[str, ...], int]  # of each result that should come, its items sorted

    @property
    def fair(self):
        total = sum(self.weights.values())
        return {result: Fraction(weight, total) for result, weight in self.weights.items()}

    @property
    def options(self):
        expect = ", ".join(f"{result[0]}*{weight}" for result, weight in self.weights.items())
        return {"gives": self.gives, "expect": expect if self.gives == "outcome" else None}


def drawing(language, seed):
    dice = random.Random(seed)
    writer = DrawWriter(SPELLINGS[language](dice), dice)
    outcomes = [writer.one, writer.die, writer.two_dice, *[writer.table] * 3]
    selections = [writer.first_few, writer.from_a_hat, writer.reservoir, writer.until_new]
    write = dice.choice(outcomes + selections)
    body, weights = write()
    start = writer.say.let("n", writer.say.length("deck"))
    source = writer.say.program(writer.helpers, start + body, name="pick")
    return Drawing(source, writer.cards, "outcome" if write in outcomes else "selection", weights)


class DrawWriter(Writer):
    def __init__(self, spelling, dice):
        super().__init__(spelling, dice)
        self.cards, self.hand = dice.randint(4, 5), dice.randint(2, 3)

    def one(self):
        body = self.say.let("at", self.draw("0", "n - 1")) + self.say.do("return deck[at]")
        return body, {(str(card),): 1 for card in range(self.cards)}

    def die(self):
        faces = self.dice.choice([4, 6, 20])
        body = self.say.do(f"return {self.draw('1', str(faces))}")
        return body, {(str(face + 1),): 1 for face in range(faces)}

    def two_dice(self):
        total = f"{self.draw('1', '3')} + {self.draw('1', '3')}"
        sums = Counter((str(a + b),) for a in (1, 2, 3) for b in (1, 2, 3))
        return self.say.do(f"return {self.slip(total, self.draw('2', '6'))}"), dict(sums)

    def table(self):
        say, dice = self.say, self.dice
        names = ["sword", "gem", "coin", "map"][: dice.randint(2, 4)]
        weights = [dice.randint(1, 4) for _ in names]
        ticket, right, wrong = dice.choice(
            [
                (self.draw("0", "total - 1"), "<", "<="),
                (self.draw("1", "total"), "<=", "<"),
                (f"{say.real()} * total", "<", "<="),
            ]
        )
        sign, found = dice.choice([right, right, wrong]), say.do("return names[k]")
        step = dice.choice(
            [
                say.when(f"ticket {sign} weight", found) + say.do("ticket -= weight"),
                say.do("ticket -= weight") + say.when(f"ticket {sign} 0", found),
                say.do("running += weight") + say.when(f"ticket {sign} running", found),
            ]
        )
        body = say.let("names", repr(names)) + say.let("weights", repr(weights))
        body += say.let("total", str(sum(weights))) + say.let("running", "0")
        body += say.let("ticket", ticket) + say.each_in_a_loop("k", "weight", "weights", step)
        body += say.do(f"return names[{dice.choice([0, len(names) - 1])}]")
        return body, {(name,): weight for name, weight in zip(names, weights, strict=True)}

    def hands(self, body, result):
        every = combinations(map(str, range(self.cards)), self.hand)
        return body + self.say.do(f"return {result}"), dict.fromkeys(every, 1)

    def first_few(self):
        say = self.say
        step = say.let("j", self.draw("i", "n - 1")) + say.swap("pile", "i", "j")
        partial = say.count("i", "0", self.slip(str(self.hand - 1)), 1, step)
        body = say.let("pile", say.copy("deck")) + self.dice.choice([partial, self.fisher_yates()])
        return self.hands(body, say.first("pile", self.hand))

    def from_a_hat(self):
        say = self.say
        at = self.draw("0", f"{say.length('hat')} - 1")
        put = say.append("out", self.slip(say.take("hat", at), f"hat[{at}]"))
        start = say.let("hat", say.copy("deck")) + say.let("out", "[]")
        return self.hands(start + say.count("t", "1", str(self.hand), 1, put), "out")

    def reservoir(self):
        say = self.say
        keep = say.when(f"j < {self.hand}", say.do("out[j] = deck[i]"))
        loop = say.count("i", str(self.hand), "n - 1", 1, say.let("j", self.draw("0", "i")) + keep)
        return self.hands(say.let("out", say.first("deck", self.hand)) + loop, "out")

    def until_new(self):
        say, self.hand = self.say, 2
        again = say.repeat("b == a", say.do(f"b = {say.draw('0', 'n - 1')}"))
        body = say.let("a", self.draw("0", "n - 1")) + say.let("b", "a") + again
        return self.hands(body, "[deck[a], deck[b]]")
