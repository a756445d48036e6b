"""Strategies in their three spellings, and the checks on what a caller passes in.

- Letters: the opening move, then a reply to each situation. Tit for Tat is `ccdcd`.
- Chances, for two moves: the same five, as chances of the first move: `1 1 1/3 1 1/3`.
- States: each state's move, then the next state for each of the opponent's moves: `c01c02d02`.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product, repeat
from os import PathLike
from types import UnionType
from typing import Any, TypeAlias

from parlour.errors import InputError
from parlour.text import counted, quoted, whole_number
from parlour.tournament.game import GAMES, RPS, Game, listing
from parlour.tournament.numbers import NUMBER, exact, spelt

Strategy: TypeAlias = str  # in any of the three spellings, as `parse` gives it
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
MAX_STATES = 10
LONGEST_STRATEGY = 200  # characters, however it is spelt or grouped
MAX_SEED = 2**53 - 1

STRATEGY = re.compile(r"[rps]{10}")
# Spaces, dashes and other marks that people group letters with, and invisible padding.
GROUPING = re.compile(r"[\s\-_.,/|·\u00ad\u200b-\u2015\u2060\u2212\ufe0f\ufeff]+")
_BRACKETS = " \t\r\n()[]"
_NUMBERS = re.compile(r"(?=\D*\d)[-+−\d.,;|/%\s]+(?:(?<=\d)[eE][-+−\d.,;|/%\s]+)*")
_TO_SIGNS = bytes.maketrans(b"rps", b"\0\1\2")


def signs(strategy: Strategy) -> bytes:
    return strategy.encode().translate(_TO_SIGNS)


def winning_letter(letter: str) -> str:
    return SIGNS[(SIGNS.index(letter) + 1) % 3]


def tidy(text: str) -> str:
    """Without capitals and grouping: `R RPS-RPS-RPS` is `rrpsrpsrps`."""
    return GROUPING.sub("", text).lower()


def parse(typed: str, game: Game = RPS) -> tuple[Strategy, str]:
    """The strategy in its one tidy form and no cause, or else no strategy and the cause.

    >>> parse("1, 90%, 0.50, 1, 0", GAMES["dilemma"]), parse("C01 C02 D03", GAMES["dilemma"])
    (('1 0.9 1/2 1 0', ''), ('', 'state 2 leads to state 3, but the last state is 2'))
    """
    strategy, cause = _parse(typed, game)
    if cause and len(typed) <= LONGEST_STRATEGY:
        fitting = (other for other in GAMES.values() if other.moves != game.moves)
        if other := next((other for other in fitting if _parse(typed, other)[0]), None):
            cause = f"{quoted(typed.strip())} is a strategy for {other.title}, not {game.title}"
    return strategy, cause


def _parse(typed: str, game: Game) -> tuple[Strategy, str]:
    letters = tidy(typed)
    if len(game.moves) == 2 and _NUMBERS.fullmatch(typed.strip(_BRACKETS)):
        return _parse_chances(typed.strip(_BRACKETS), game)
    if re.fullmatch(r"(?:[a-z][0-9]+)+", letters) and letters[0] in game.moves:
        cause = _fault_in_states(letters, game)
    else:
        cause = fault(letters, typed, game) or ""
    return "" if cause else letters, cause


def fault(letters: str, typed: str, game: Game = RPS) -> str | None:
    """Why these letters, tidied from what was typed, are no strategy."""
    if not letters:
        return "no strategy"
    stray, length = re.search(f"[^{game.moves}]", letters), len(game.slots)
    if stray and len(letters) == length:
        only = listing(game.moves)
        return f"letter {stray.end()} is {quoted(stray[0])}, a strategy has only {only}"
    if stray:
        spelling = f"{length} letters from {listing(game.moves)}"
        return f"{quoted(typed)} is not a strategy, which is {spelling}"
    if len(letters) != length:
        return f"{counted(len(letters), 'letter')}, a strategy has {length}"
    return None


def _parse_chances(typed: str, game: Game) -> tuple[Strategy, str]:
    # Where spaces alone part five numbers, a comma inside one is a decimal comma.
    words = [word.strip(",") for word in re.findall(r"[^\s;|]*[^\s;|,]", typed.replace(" %", "%"))]
    if len(words) < 5:
        words = [part for word in words for part in word.split(",")]
    if len(words) != 5:
        return "", f"{counted(len(words), 'chance')}, a strategy has 5"
    chances = []
    for place, word in enumerate(words, 1):
        if (chance := exact(word)) is None or not 0 <= chance <= 1:
            return "", f"chance {place} is {quoted(word)}, a chance is from 0 to 1, or 0% to 100%"
        chances.append(chance)
    if set(chances) <= {0, 1}:
        return "".join(game.moves[chance == 0] for chance in chances), ""
    return " ".join(map(spelt, chances)), ""


def _fault_in_states(letters: str, game: Game) -> str:
    states = re.findall("([a-z])([0-9]+)", letters)
    if len(states) > MAX_STATES:
        return f"{len(states):,} states, a strategy has at most {MAX_STATES}"
    for state, (move, following) in enumerate(states):
        if move not in game.moves:
            return f"state {state} plays {quoted(move)}, a strategy has only {listing(game.moves)}"
        if len(following) != len(game.moves):
            found = counted(len(following), "next state")
            return f"state {state} has {found}, and needs one for each of {listing(game.moves)}"
        if int(highest := max(following)) >= len(states):
            last = len(states) - 1
            return f"state {state} leads to state {highest}, but the last state is {last}"
    return ""


@lru_cache(16)
def pattern(game: Game) -> re.Pattern[str]:
    """Finds what has the shape of a strategy, in lower case and ungrouped. `parse` judges it."""
    move, size = f"[{game.moves}]", len(game.moves)
    shapes = [f"{move}{{{len(game.slots)}}}", f"(?:{move}[0-9]{{{size}}})+"]
    if size == 2:
        shapes.append(rf"{NUMBER}(?:[\s,;]+{NUMBER}){{4}}")
    return re.compile("|".join(shapes))


def check_type(value: object, name: str, kind: type | UnionType, words: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {words}, not {type(value).__name__}")


def checked(strategy: object, game: Game = RPS, place: str = "") -> Strategy:
    if len(game.moves) == 2 and isinstance(strategy, tuple | list):
        numbers = [exact(chance) for chance in strategy]
        strategy = " ".join(
            str(b if a is None else a) for a, b in zip(numbers, strategy, strict=True)
        )
    if not isinstance(strategy, str):
        raise InputError(f"{place}a strategy is text, not {type(strategy).__name__}")
    found, cause = parse(strategy, game)
    if cause:
        raise InputError(place + cause)
    return found


def checked_field(
    strategies: Iterable[object], game: Game = RPS, fewest: int = 2
) -> list[Strategy]:
    if isinstance(strategies, str | bytes | PathLike):
        raise InputError("pass a list of strategies; read_entries makes one from text or a file")
    check_type(strategies, "strategies", Iterable, "a list of strategies")
    field: list[Any] = list(islice(strategies, MAX_ENTRANTS + 1))
    check_size(len(field), fewest)
    if is_tidy(field, game):
        return field
    return [checked(each, game, f"entry {number}: ") for number, each in enumerate(field, 1)]


def is_tidy(field: list[str], game: Game = RPS) -> bool:
    """Whether all are in tidy letters: only the commas are left when the moves are deleted."""
    try:
        joined = ",".join(field).encode("ascii")
    except (TypeError, UnicodeError):
        return False
    rest = joined.translate(None, game.moves.encode())
    return rest == b"," * (len(field) - 1) and set(map(len, field)) == {len(game.slots)}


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
