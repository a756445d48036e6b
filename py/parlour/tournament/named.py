"""Each game's well-known strategies, by name and with their sources."""

import re
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from parlour.errors import InputError
from parlour.text import folded, quoted
from parlour.tournament.game import DILEMMA, GAMES, RPS, Game, checked_game


class Classic(NamedTuple):
    name: str
    strategy: str
    source: str


_FOLKLORE = "folklore"
_BILLINGS = "Billings's RoShamBo competition, 1999"
_AXELROD_1980, _AXELROD_1984 = "Axelrod's first tournament, 1980", "Axelrod, 1984"
_NOWAK, _STEWART = "Nowak and Sigmund, 1993", "Stewart and Plotkin, 2012"
_CONFLICT = "after Maynard Smith and Price, 1973"

# By a game's moves. A pupil plays the second by hand, and practises against the first four.
_CLASSICS = {
    "rps": (
        Classic("Good old rock", "rrrrrrrrrr", _BILLINGS),
        Classic("Copycat", "rrpsrpsrps", "Code Golf question 45177"),
        Classic("Beat the last move", "rpsrpsrpsr", _BILLINGS),
        Classic("Cycle", "rpppsssrrr", _BILLINGS),
        Classic("Reverse cycle", "rsssrrrppp", _FOLKLORE),
        Classic("Win-stay, lose-shift", "rpprpssrsr", "after Wang, Xu and Zhou, 2014"),
        Classic("Follow the winner", "rrprppsrss", "a winner among all 59,049 strategies"),
    ),
    "cd": (
        Classic("Cooperator", "ccccc", _AXELROD_1984),
        Classic("Tit for Tat", "ccdcd", f"Rapoport, in {_AXELROD_1980}"),
        Classic("Defector", "ddddd", _AXELROD_1984),
        Classic("Grudger", "ccddd", f"Friedman, in {_AXELROD_1980}"),
        Classic("Win-Stay Lose-Shift", "ccddc", _NOWAK),
        Classic("Suspicious Tit for Tat", "dcdcd", "Hilbe, Nowak and Traulsen, 2013"),
        Classic("Alternator", "cddcc", _AXELROD_1984),
        Classic("Tit for Two Tats", "c01c02d02", _AXELROD_1984),
        Classic("Joss", "1 0.9 0 0.9 0", _AXELROD_1980),
        Classic("Random", "1/2 1/2 1/2 1/2 1/2", _AXELROD_1980),
    ),
    "hd": (
        Classic("Hawk", "hhhhh", _CONFLICT),
        Classic("Retaliator", "dhdhd", _CONFLICT),
        Classic("Dove", "ddddd", _CONFLICT),
        Classic("Bully", "hdhdh", _CONFLICT),
        Classic("Prober-Retaliator", "0.05 1 0.05 1 0.05", _CONFLICT),
    ),
}
# These chances were worked out for the usual payoffs, and do not keep their promise with others.
_FOR_THE_USUAL_DILEMMA = (
    Classic("Generous Tit for Tat", "1 1 1/3 1 1/3", _NOWAK),
    Classic("Extort-2", "1 8/9 1/2 1/3 0", _STEWART),
    Classic("Extort-3", "1 11/13 1/2 7/26 0", "Press and Dyson, 2012"),
)
CLASSICS: Mapping[str, str] = MappingProxyType({c.name: c.strategy for c in _CLASSICS["rps"]})


def classics(game: Game | str = RPS) -> tuple[Classic, ...]:
    """The game's named strategies. One with no literature gets those that fit any game."""
    game = checked_game(game)
    if game == RPS or game.names in (DILEMMA.names, GAMES["hawk-dove"].names):
        return _CLASSICS[game.moves] + (_FOR_THE_USUAL_DILEMMA if game == DILEMMA else ())
    moves, first = game.moves, game.moves[0]
    best = "".join(moves[game.best_reply(theirs)] for theirs in range(len(moves)))
    if game == GAMES["rpsls"]:  # each sign has two best replies, and this uses every sign
        best = "pskrl"
    always = [
        (f"Always {name}", a * len(game.slots)) for a, name in zip(moves, game.names, strict=True)
    ]
    named = [
        always[0],
        ("Copycat", first + moves * len(moves)),
        ("Best reply", first + best * len(moves)),
        ("Cycle", first + "".join(a * len(moves) for a in moves[1:] + first)),
        *always[1:],
    ]
    return tuple(Classic(name, strategy, _FOLKLORE) for name, strategy in named)


def classic_called(name: str, game: Game) -> Classic | None:
    """Capitals, spaces and dashes do not matter."""
    return next((each for each in classics(game) if key(each.name) == key(name)), None)


def key(name: str) -> str:
    """A classic's name as it stands in a link."""
    return re.sub(r"[\W_]", "", folded(name))


def with_house(
    field: list[str], names: list[str], house: Iterable[str], game: Game
) -> tuple[list[str], list[str]]:
    """The field and its names, followed by these classics. Commas may part them; `all` is all."""
    chosen: list[Classic] = []
    for given in house:
        for name in filter(key, [given] if classic_called(given, game) else given.split(",")):
            if not (found := classic_called(name, game)) and key(name) != "all":
                known = ", ".join(each.name for each in classics(game))
                raise InputError(
                    f"{game.title} has no classic called {quoted(name)}; it has {known}"
                )
            chosen += [found] if found else classics(game)
    joining = {f"{classic.name} (house)": classic.strategy for classic in chosen}
    for name in joining.keys() & names:  # as in saved standings that are opened again
        if field[names.index(name)] == joining[name]:
            del joining[name]
    return [*field, *joining.values()], [*names, *joining]
