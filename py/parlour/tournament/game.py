"""A game: its moves, and what each pays against each."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import islice
from math import isqrt
from string import ascii_lowercase
from types import MappingProxyType
from typing import NamedTuple, Self, TypeAlias

from parlour.errors import InputError
from parlour.text import counted, folded, quoted
from parlour.tournament.numbers import Exact, exact, spelt

Move: TypeAlias = int  # an index into a game's moves
Situation: TypeAlias = int  # a round as one side saw it: own move × number of moves + the other's

MAX_MOVES = 5
MAX_PAYOFF = 10**6
_LONGEST_TABLE = 1000
_NAME = re.compile(r"(?:([a-z])=)?([^\x00-\x1f\x7f-\x9f,:;=<>\"\\]{1,20})")
_NAMES = {
    "rps": ("rock", "paper", "scissors"),
    "cd": ("cooperate", "defect"),
    "hd": ("hawk", "dove"),
    "rpslk": ("rock", "paper", "scissors", "lizard", "Spock"),
}
_USUAL_MOVES = {2: "cd", 3: "rps", 4: "abcd", 5: "rpslk"}


class _Game(NamedTuple):
    moves: str  # a letter for each
    payoffs: tuple[tuple[Exact, ...], ...]
    names: tuple[str, ...]


class Game(_Game):
    """Two to five moves, as letters or as names. `payoffs[mine][theirs]` is what I get.

    A name's letter is its first that is still free, unless it is given, as in `k=Spock`.

    >>> game = Game(["stag", "hare"], [[4, 0], [3, 2.5]])
    >>> game.moves, str(game)
    ('sh', 'stag,hare: 4 0; 3 5/2')
    """

    def __new__(cls, moves: Iterable[str], payoffs: Iterable[Iterable[object]]) -> Self:
        letters, names = _checked_moves(moves)
        return super().__new__(cls, letters, _checked_payoffs(payoffs, names), names)

    def __getnewargs__(self) -> tuple[list[str], object]:
        return [f"{a}={name}" for a, name in zip(self.moves, self.names, strict=True)], self.payoffs

    def __str__(self) -> str:
        """A preset's name or the whole table, which `checked_game` reads back."""
        if preset := _PRESET_NAMES.get(self):
            return preset
        is_plain = _checked_moves(self.names) == (self.moves, self.names)
        names = self.names if is_plain else self.__getnewargs__()[0]
        rows = (" ".join(map(spelt, row)) for row in self.payoffs)
        return f"{','.join(names)}: {'; '.join(rows)}"

    @property
    def title(self) -> str:
        return _TITLES.get(str(self)) or f"a game of {listing(self.names)}"

    @cached_property
    def slots(self) -> tuple[str, ...]:
        """What each of a strategy's letters is for: `opening`, then `CvC`, `CvD` and so on."""
        capitals = self.moves.upper()
        return ("opening", *(f"{own}v{other}" for own in capitals for other in capitals))

    @cached_property
    def points(self) -> tuple[Exact, ...]:
        """By situation."""
        return tuple(payoff for row in self.payoffs for payoff in row)

    @cached_property
    def mirror(self) -> tuple[Situation, ...]:
        """Each situation as the opponent saw it."""
        size = len(self.moves)
        return tuple(other * size + own for own in range(size) for other in range(size))

    @cached_property
    def is_constant_sum(self) -> bool:
        return len({self.points[at] + self.points[to] for at, to in enumerate(self.mirror)}) == 1

    @cached_property
    def cooperative(self) -> Move:
        """The move that pays best when both sides play it."""
        return max(range(len(self.moves)), key=lambda move: self.payoffs[move][move])

    def best_reply(self, theirs: Move) -> Move:
        return max(range(len(self.moves)), key=lambda mine: self.payoffs[mine][theirs])


def listing(words: Iterable[str], last_word: str = "and") -> str:
    """`r, p and s`."""
    *first, last = words
    return f"{', '.join(first)} {last_word} {last}" if first else last


def _checked_moves(moves: object) -> tuple[str, tuple[str, ...]]:
    if not isinstance(moves, Iterable):
        raise InputError("a game's moves are letters, or a list of names")
    if isinstance(moves, str) and re.search("[, ]", moves.strip()):
        moves = moves.split("," if "," in moves else None)
    elif isinstance(moves, str):
        moves = moves.strip().lower()
    typed = [str(move).strip() for move in islice(moves, MAX_MOVES + 1)]
    if not 2 <= len(typed) <= MAX_MOVES:
        raise InputError(f"a game has from 2 to {MAX_MOVES} moves")
    for letters, usual in _NAMES.items():
        if list(map(folded, typed)) in (list(letters), list(map(folded, usual))):
            return letters, usual
    letters = ""
    names: tuple[str, ...] = ()
    for move in typed:
        if not (found := _NAME.fullmatch(move)) or not move.isprintable():
            raise InputError(f"a move needs a name of 1 to 20 letters; found {quoted(move)}")
        given, name = found.groups()
        if folded(name) in map(folded, names) or (given and given in letters):
            raise InputError(f"two moves are called {quoted(given or name)}")
        wishes = given or folded(name) + ascii_lowercase
        letters += next(a for a in wishes if a in ascii_lowercase and a not in letters)
        names += (name,)
    return letters, names


def _checked_payoffs(payoffs: object, names: tuple[str, ...]) -> tuple[tuple[Exact, ...], ...]:
    def one_for_each_move(values: object) -> Iterable[tuple[str, object]]:
        found = list(islice(values, MAX_MOVES + 1)) if isinstance(values, Iterable) else []
        if len(found) != len(names) or isinstance(values, str):
            size = len(names)
            raise InputError(f"{counted(size, 'move')} need {size} rows of {size} payoffs")
        return zip(names, found, strict=True)

    def payoff(value: object, own: str, other: str) -> Exact:
        number = exact(value)
        if number is None or not -MAX_PAYOFF <= number <= MAX_PAYOFF:
            raise InputError(
                f"the payoff of {own} against {other} must be a number such as 3, -1 or 1/2, "
                f"up to {MAX_PAYOFF:,}; found {quoted(str(value))}"
            )
        return number

    return tuple(
        tuple(payoff(value, own, other) for other, value in one_for_each_move(row))
        for own, row in one_for_each_move(payoffs)
    )


RPS = Game("rps", [[1, 0, 2], [2, 1, 0], [0, 2, 1]])
DILEMMA = Game("cd", [[3, 0], [5, 1]])
GAMES: Mapping[str, Game] = MappingProxyType(
    {
        "rps": RPS,
        "dilemma": DILEMMA,
        "hawk-dove": Game("hd", [[0, 3], [1, 2]]),
        "rpsls": Game(
            "rpslk",
            [[1, 0, 2, 2, 0], [2, 1, 0, 0, 2], [0, 2, 1, 2, 0], [0, 2, 0, 1, 2], [2, 0, 2, 0, 1]],
        ),
    }
)
_PRESET_NAMES = {game: name for name, game in GAMES.items()}
_TITLES = {
    "rps": "rock-paper-scissors",
    "dilemma": "the prisoner's dilemma",
    "hawk-dove": "hawk-dove",
    "rpsls": "rock-paper-scissors-lizard-Spock",
}


def checked_game(game: object) -> Game:
    """A `Game`, a preset's name, or a table such as `stag,hare: 4 0; 3 2` or `3 0 / 5 1`."""
    if isinstance(game, Game):
        return game
    text = game.strip() if isinstance(game, str) else ""
    if text.lower() in GAMES:
        return GAMES[text.lower()]
    moves, colon, table = text.rpartition(":")
    if len(text) > _LONGEST_TABLE or not (colon or re.search(r"\d", table)):
        raise InputError(
            f'the game must be {", ".join(GAMES)}, or a table such as "cd: 3 0; 5 1"; '
            f"found {quoted(str(game))}"
        )
    rows = [cells for row in re.split(r"[;\n\[\]]|\s/\s", table) if (cells := _cells(row))]
    if len(rows) == 1 and (size := isqrt(len(rows[0]))) ** 2 == len(rows[0]):
        rows = [rows[0][start : start + size] for start in range(0, size * size, size)]
    preset = GAMES.get(moves.strip().lower())
    return Game(preset.moves if preset else moves or _USUAL_MOVES.get(len(rows), "cd"), rows)


def _cells(row: str) -> list[str]:
    """Where spaces part the cells, a comma inside one is a decimal comma."""
    cells = [cell for each in row.split() if (cell := each.strip(","))]
    return cells[0].split(",") if len(cells) == 1 else cells
