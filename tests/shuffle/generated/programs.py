"""Random small shuffles: fair ways of shuffling, slips in them, and several in a row."""

import random

from tests.shuffle.generated.spellings import SPELLINGS

SLIP = 0.12  # the chance that any one bound or test is wrong


def generated(language, seed):
    """The source of one program, which defines `shuffle(deck)`."""
    dice = random.Random(seed)
    writer = Writer(SPELLINGS[language](dice), dice)
    return writer.program()


class Writer:
    def __init__(self, spelling, dice):
        self.say, self.dice, self.helpers = spelling, dice, []

    def program(self):
        say, dice = self.say, self.dice
        shuffles = [self.fisher_yates] * 5 + [self.hat, self.insertion, self.inside_out]
        shuffles += [self.keys, self.library, self.two_draws, self.one_number]
        extras = [self.cut, self.coin_swap, self.card_test, self.reverse, self.early_return]
        parts = [dice.choice(shuffles), *dice.sample(extras, dice.choice([0, 0, 0, 1, 1, 2]))]
        dice.shuffle(parts)
        pile = dice.choice(["deck", "deck", say.copy("deck")])
        body = say.let("n", say.length("deck")) + say.let("pile", pile)
        body += [line for part in parts for line in part()]
        return say.program(self.helpers, body + say.do(f"return {self.slip('pile', 'deck')}"))

    def slip(self, right, *wrong):
        wrong = wrong or (f"{right} + 1", f"{right} - 1")
        return self.dice.choice(wrong) if self.dice.random() < SLIP else right

    def draw(self, low, high):
        low, high = self.slip(low, "0", "1", f"{low} + 1"), self.slip(self.slip(high), "n - 1")
        kind = self.dice.random()
        if kind < 0.05:
            return f"({low} + {self.say.rounded(f'{high} - ({low})')})"
        if kind < 0.12:
            wide = self.say.draw("0", self.dice.choice(["5", "7", "11"]))
            return f"({low} + {wide} % ({high} - ({low}) + 1))"
        if kind < 0.2 and not self.helpers:
            self.helpers = self.redrawing()
            return f"({low} + below({high} - ({low}) + 1))"
        return self.say.draw(low, high)

    def redrawing(self):
        say, draw = self.say, self.say.draw("0", "6")
        too_high = f"x {self.slip('>=', '>')} 7 - 7 % size"
        again = self.dice.choice([say.repeat, say.repeat, say.repeat, say.when])
        body = say.let("x", draw) + again(too_high, say.do(f"x = {draw}"))
        return say.function("below", "size", body + say.do("return x % size"))

    def fisher_yates(self):
        say = self.say
        first, last, step, low, high = self.dice.choice(
            [
                ("n - 1", "1", -1, "0", "i"),
                ("0", "n - 2", 1, "i", "n - 1"),
                ("1", "n - 1", 1, "0", "i"),
                ("n - 2", "0", -1, "i", "n - 1"),
            ]
        )
        swap = say.swap("pile", "i", "j")
        twist = self.dice.choice([None] * 8 + ["skip", "last", "card", "twice"])
        if twist == "skip":
            swap = say.when(self.dice.choice(["j != i", "j < i", "j > 0", "i != 2"]), swap)
        elif twist == "last":
            swap = say.when("j == last", say.do("j = i")) + swap + say.do("last = j")
        elif twist == "card":
            swap = say.when(f"pile[j] != {self.dice.choice(['pile[i]', '1', 'j'])}", swap)
        elif twist == "twice":
            swap += say.swap("pile", "i", self.dice.choice(["j", "0"]))
        body = say.let("j", self.draw(low, high)) + swap
        loop = say.count("i", self.slip(first), self.slip(last), step, body)
        return say.let("last", "-1") + loop

    def hat(self):
        say = self.say
        card = say.take("hat", self.draw("0", f"{say.length('hat')} - 1"))
        put = self.dice.choice([say.append("out", card), say.insert("out", "0", card)])
        loop = say.repeat(f"{say.length('hat')} > {self.slip('0', '1')}", put)
        start = say.let("hat", say.copy("pile")) + say.let("out", "[]")
        return start + loop + say.refill("pile", "out")

    def insertion(self):
        say = self.say
        put = say.insert("out", self.draw("0", self.dice.choice(["k", say.length("out")])), "card")
        return say.let("out", "[]") + say.each("k", "card", "pile", put) + say.refill("pile", "out")

    def inside_out(self):
        say = self.say
        moves = [say.do("out[k] = out[j]"), say.do("out[j] = card")]
        if self.dice.random() < 0.5:
            moves[0] = say.when(self.slip("j != k", "j > 0"), moves[0])
        body = say.let("j", self.draw("0", "k")) + moves[0] + moves[1]
        start = say.let("out", self.dice.choice([say.blanks("n"), say.copy("pile"), "pile"]))
        return start + say.each("k", "card", "pile", body) + say.refill("pile", "out")

    def keys(self):
        real = self.say.real()
        key = self.dice.choice([real, real, f"1 - {real}", "shared", self.say.draw("0", "3")])
        return (self.say.let("shared", real) * (key == "shared")) + self.say.sort_by("pile", key)

    def library(self):
        return self.say.library("pile")

    def two_draws(self):
        say = self.say
        body = say.let("x", self.draw("0", "n - 1")) + say.let("y", self.draw("0", "n - 1"))
        return say.count("t", "1", self.dice.choice("12"), 1, body + say.swap("pile", "x", "y"))

    def one_number(self):
        say = self.say
        body = say.let("j", "code % (i + 1)") + say.swap("pile", "i", "j")
        quotient = "code // (i + 1)" if say.language == "python" else "(code - j) / (i + 1)"
        loop = say.count("i", "n - 1", "1", -1, body + say.do(f"code = {quotient}"))
        return say.let("code", say.draw("0", self.slip("23"))) + loop

    def cut(self):
        say = self.say
        return say.let("at", self.draw("0", "n - 1")) + say.refill("pile", say.cut("pile", "at"))

    def coin(self):
        return self.dice.choice([f"{self.say.real()} < 0.25", f"{self.say.draw('0', '1')} == 1"])

    def coin_swap(self):
        otherwise = self.dice.choice([(), self.say.swap("pile", "1", "2")])
        return self.say.when(self.coin(), self.say.swap("pile", "0", "n - 1"), otherwise)

    def card_test(self):
        test = self.dice.choice(["pile[0] > pile[1]", "pile[0] == 0", "pile[1] % 2", "deck[2]"])
        return self.say.when(test, self.say.swap("pile", "0", "1"))

    def reverse(self):
        return self.say.do(f"{self.dice.choice(['pile', 'deck'])}.reverse()")

    def early_return(self):
        test = self.dice.choice([self.coin(), "n < 2", "n == 4"])
        return self.say.when(test, self.say.do("return pile"))
