"""Strategies in their three spellings, and the checks on what a caller passes in.

- Letters: the opening move, then a reply to each situation. Tit for Tat is `ccdcd`.
- Chances, for two moves: the same five, as chances of the first move: `1 1 1/3 1 1/3`.
- States: each state's move, then the next state for each of the opponent's moves: `c01c02d02`.
"""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice, product
from os import PathLike
from types import UnionType
from typing import Any, Literal, TypeAlias

from parlour.errors import InputError
from parlour.text import counted, quoted, whole_number
from parlour.tournament.game import GAMES, RPS, Game, checked_game, listing
from parlour.tournament.named import classic_called
from parlour.tournament.numbers import NUMBER, exact, spelt

Strategy: TypeAlias = str  # in any of the three spellings, as `parse` gives it

UNUSED = "-"

MAX_ENTRANTS = 200_000
MAX_STATES = 10
LONGEST_STRATEGY = 200  # characters, however it is spelt or grouped
MAX_SEED = 2**53 - 1

# Spaces, dashes and other marks that people group letters with, and invisible padding.
GROUPING = re.compile(r"[\s\-_.,/|·\u00ad\u200b-\u2015\u2060\u2212\ufe0f\ufeff]+")
_BRACKETS = " \t\r\n()[]"
_NUMBERS = re.compile(r"(?=\D*\d)[-+−\d.,;|/%\s]+(?:(?<=\d)[eE][-+−\d.,;|/%\s]+)*")


def spelling(strategy: Strategy) -> Literal["letters", "chances", "states"]:
    return "letters" if strategy.isalpha() else "chances" if " " in strategy else "states"


def parts(strategy: Strategy) -> list[str]:
    """Its letters, chances or states."""
    return strategy.split() if " " in strategy else re.findall("[a-z][0-9]*", strategy)


def states_of(strategy: Strategy) -> list[tuple[str, tuple[int, ...]]]:
    """Each state's move, and its next state for each of the opponent's moves."""
    return [(state[0], tuple(map(int, state[1:]))) for state in parts(strategy)]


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
        cause = _fault_in_letters(letters, typed, game)
    return "" if cause else letters, cause


def _fault_in_letters(letters: str, typed: str, game: Game) -> str:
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
    return ""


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
    states = states_of(letters)
    if len(states) > MAX_STATES:
        return f"{len(states):,} states, a strategy has at most {MAX_STATES}"
    for state, (move, following) in enumerate(states):
        if move not in game.moves:
            return f"state {state} plays {quoted(move)}, a strategy has only {listing(game.moves)}"
        if len(following) != len(game.moves):
            found = counted(len(following), "next state")
            return f"state {state} has {found}, and needs one for each of {listing(game.moves)}"
        if (highest := max(following)) >= len(states):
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
    """From any spelling, a tuple of chances, or a classic's name."""
    if len(game.moves) == 2 and isinstance(strategy, Collection) and not isinstance(strategy, str):
        strategy = " ".join(str(c) if (n := exact(c)) is None else spelt(n) for c in strategy)
    if not isinstance(strategy, str):
        raise InputError(f"{place}a strategy is text, not {type(strategy).__name__}")
    found, cause = parse(strategy, game)
    if cause and len(strategy) <= LONGEST_STRATEGY and (classic := classic_called(strategy, game)):
        return classic.strategy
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


def behaviour(strategy: object, *, game: Game | str = RPS) -> str:
    """The strategy with `-` for each letter that no opponent can make it use.

    Two strategies in letters play alike against everyone exactly when their behaviours are equal.
    """
    game = checked_game(game)
    return masked(checked(strategy, game), game)


def masked(strategy: Strategy, game: Game) -> str:
    if not strategy.isalpha():
        return strategy
    # The opponent can play anything, so a row of replies is used if its own move is ever played.
    size, played = len(game.moves), [strategy[0]]
    rows = [UNUSED * size] * size
    for own in played:  # which grows as moves are found
        at = game.moves.index(own)
        row = rows[at] = strategy[1 + at * size : 1 + (at + 1) * size]
        played += [move for move in game.moves if move in row and move not in played]
    return strategy[0] + "".join(rows)


def all_strategies(game: Game | str = RPS) -> list[Strategy]:
    """All in letters, in the order of the moves: 32 for two moves, and 59,049 for three."""
    game = checked_game(game)
    if len(game.moves) > 3:
        raise InputError(f"{game.title} has too many strategies to list")
    half, odd = divmod(len(game.slots), 2)
    firsts, seconds = (
        list(map("".join, product(game.moves, repeat=n))) for n in (half + odd, half)
    )
    return [first + second for first in firsts for second in seconds]


def random_field(size: int | str, seed: int | str = 1, *, game: Game | str = RPS) -> list[Strategy]:
    """`size` strategies in letters, drawn uniformly. One seed gives the same field everywhere."""
    from random import Random

    game, count = checked_game(game), whole_number(size, "the size of the field", 2, MAX_ENTRANTS)
    # random() is the one method whose sequence Python promises to keep.
    draw = Random(whole_number(seed, "the seed", 0, MAX_SEED)).random
    if len(game.moves) > 3:
        moves = game.moves
        return [
            "".join([moves[int(draw() * len(moves))] for _ in game.slots]) for _ in range(count)
        ]
    everyone = all_strategies(game)
    return [everyone[int(draw() * len(everyone))] for _ in range(count)]
