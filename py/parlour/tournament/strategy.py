"""Strategies, and the checks on what a caller passes in."""

import re
from collections.abc import Iterable
from itertools import islice, product, repeat
from os import PathLike
from types import UnionType
from typing import TypeAlias

from parlour.errors import InputError
from parlour.text import counted, quoted, whole_number

Strategy: TypeAlias = str  # ten of r, p, s: the opening move, then a reply for each situation
Sign: TypeAlias = int  # 0 rock, 1 paper, 2 scissors; each beats the one before it
Situation: TypeAlias = int  # a round as one side saw it: 3 × own sign + opponent's sign

SIGNS = "rps"
SIGN_NAMES = {"r": "rock", "p": "paper", "s": "scissors"}
LETTERS = 10
STRATEGY_COUNT: int = 3**LETTERS
SITUATIONS = range(9)
POINTS = (1, 0, 2, 2, 1, 0, 0, 2, 1)  # by situation
MIRROR = (0, 3, 6, 1, 4, 7, 2, 5, 8)  # the same round as the opponent saw it
MOVES = ("opening", *(f"{own}v{other}" for own in "RPS" for other in "RPS"))  # by letter
UNUSED = "-"

ROUNDS = 7
MAX_ROUNDS = 10**9
MAX_ENTRANTS = 200_000
MAX_SEED = 2**53 - 1

STRATEGY = re.compile(r"[rps]{10}")
# Spaces, dashes and other marks that people group letters with, and invisible padding.
GROUPING = re.compile(r"[\s\-_.,/|·\u00ad\u200b-\u2015\u2060\u2212\ufe0f\ufeff]+")
_TO_SIGNS = bytes.maketrans(b"rps", b"\0\1\2")


def signs(strategy: Strategy) -> bytes:
    return strategy.encode().translate(_TO_SIGNS)


def winning_letter(letter: str) -> str:
    return SIGNS[(SIGNS.index(letter) + 1) % 3]


def tidy(text: str) -> str:
    """Without capitals and grouping: `R RPS-RPS-RPS` is `rrpsrpsrps`."""
    return GROUPING.sub("", text).lower()


def fault(letters: str, typed: str) -> str | None:
    """Why these letters, tidied from what was typed, are no strategy."""
    if not letters:
        return "no strategy"
    stray = re.search("[^rps]", letters)
    if stray and len(letters) == LETTERS:
        return f"letter {stray.end()} is {quoted(stray[0])}, a strategy has only r, p and s"
    if stray:
        return f"{quoted(typed)} is not a strategy, which is 10 letters from r, p and s"
    if len(letters) != LETTERS:
        return f"{counted(len(letters), 'letter')}, a strategy has 10"
    return None


def check_type(value: object, name: str, kind: type | UnionType, words: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {words}, not {type(value).__name__}")


def checked(strategy: object, place: str = "") -> Strategy:
    if not isinstance(strategy, str):
        raise InputError(f"{place}a strategy is text, not {type(strategy).__name__}")
    letters = tidy(strategy)
    if cause := fault(letters, strategy):
        raise InputError(place + cause)
    return letters


def checked_field(strategies: Iterable[str], fewest: int = 2) -> list[Strategy]:
    if isinstance(strategies, str | bytes | PathLike):
        raise InputError("pass a list of strategies; read_entries makes one from text or a file")
    check_type(strategies, "strategies", Iterable, "a list of strategies")
    field = list(islice(strategies, MAX_ENTRANTS + 1))
    check_size(len(field), fewest)
    if is_tidy(field):
        return field
    return [checked(each, f"entry {number}: ") for number, each in enumerate(field, 1)]


def is_tidy(field: list[str]) -> bool:
    """Checks the whole field at once: only the commas are left when the signs are deleted."""
    try:
        joined = ",".join(field).encode("ascii")
    except (TypeError, UnicodeError):
        return False
    commas = b"," * (len(field) - 1)
    return joined.translate(None, b"rps") == commas and set(map(len, field)) == {LETTERS}


def check_size(entrants: int, fewest: int = 2) -> None:
    if entrants < fewest:
        needed = counted(fewest, "entrant")
        raise InputError(f"a tournament needs at least {needed}; found {entrants or 'none'}")
    if entrants > MAX_ENTRANTS:
        raise InputError(f"more than {MAX_ENTRANTS:,} entrants, which is the limit")


def check_limit(entrants: int, limit: int, job: str) -> None:
    if entrants > limit:
        raise InputError(f"{job} is limited to {limit:,} entrants; this field has {entrants:,}")


def checked_rounds(rounds: object) -> int:
    return whole_number(rounds, "rounds", 1, MAX_ROUNDS)


def behaviour(strategy: str) -> str:
    """The strategy with `-` for each letter that no opponent can make it use.

    Two strategies play alike against everyone exactly when their behaviours are equal.
    """
    return masked(checked(strategy))


def masked(strategy: Strategy) -> str:
    # The opponent can play anything, so a row of replies is used if its own sign is ever played.
    replies = {"r": strategy[1:4], "p": strategy[4:7], "s": strategy[7:]}
    opening = strategy[0]
    early = replies[opening]
    played = opening + early + replies[early[0]] + replies[early[1]] + replies[early[2]]
    return opening + "".join([replies[own] if own in played else UNUSED * 3 for own in SIGNS])


def counter(strategy: str) -> Strategy:
    """A strategy that wins every round against this one, by playing what beats its next move."""
    target = checked(strategy)
    moves = [target[0], *(target[1 + MIRROR[situation]] for situation in SITUATIONS)]
    return "".join(map(winning_letter, moves))


def all_strategies() -> list[Strategy]:
    """All 59,049 strategies, ordered r < p < s."""
    halves = ["".join(letters) for letters in product(SIGNS, repeat=LETTERS // 2)]
    return [first + second for first in halves for second in halves]


def positions(field: list[Strategy]) -> list[int]:
    """Where each strategy stands in `all_strategies()`: its letters read in base 3."""
    digits = " ".join(field).encode().translate(bytes.maketrans(b"rps", b"012"))
    return list(map(int, digits.split(), repeat(3)))


def random_field(size: int | str, seed: int | str = 1) -> list[Strategy]:
    """A list of `size` strategies, drawn uniformly. One seed gives the same field everywhere."""
    from random import Random

    count = whole_number(size, "the size of the field", 2, MAX_ENTRANTS)
    draw = Random(whole_number(seed, "the seed", 0, MAX_SEED)).random
    everyone = all_strategies()
    # random() is the one method whose sequence Python promises to keep.
    return [everyone[int(draw() * STRATEGY_COUNT)] for _ in range(count)]
