"""The six points of the star, and the board as each of their players sees it."""

from collections import Counter
from collections.abc import Mapping

from parlour.board.geometry import Transform, coordinates
from parlour.board.position import Board, background
from parlour.board.symbols import fault
from parlour.errors import InputError
from parlour.text import quoted

SEATS = ("bottom", "lower-left", "upper-left", "top", "upper-right", "lower-right")


def facing(seat: str) -> Transform:
    """The turn that brings this seat to the bottom."""
    if seat not in SEATS:
        raise InputError(f"{quoted(str(seat))} is not a seat; the seats are {', '.join(SEATS)}")
    return Transform(-SEATS.index(seat))


def home(seat: str, size: int) -> list[int]:
    """The holes of this seat's point."""
    turn = facing(seat)
    return [i for i, hole in enumerate(coordinates(size)) if turn(hole)[1] > size]


def view_from(board: Board, seat: str, players: Mapping[str, str] | None = None) -> Board:
    """The board with this seat at the bottom.

    With `players`, which maps seats to symbols, the pegs are relabelled to match: the viewer takes
    the symbol of the first player clockwise from the bottom, and the others follow in their order.
    """
    names = {} if players is None else relabelling(seat, players)
    return Board(names.get(symbol, symbol) for symbol in board.transform(facing(seat)).cells)


def relabelling(seat: str, players: Mapping[str, str]) -> dict[str, str]:
    """Each player's new symbol, by the old one."""
    for place, symbol in players.items():
        facing(place)
        if problem := fault(symbol):
            raise InputError(f"the {place} player: {problem}")
    if seat not in players:
        raise InputError(f"no player has the {seat} seat; name one, or do not relabel")
    symbols = [players[place] for place in SEATS if place in players]
    symbol, seats = Counter(symbols).most_common(1)[0]
    if seats > 1:
        raise InputError(f"{quoted(symbol)} has {seats} seats; a player has one")
    viewer = symbols.index(players[seat])
    return dict(zip(symbols[viewer:] + symbols[:viewer], symbols, strict=True))


def likely_players(board: Board) -> dict[str, str]:
    """Seats each symbol at the point that holds most of it. A suggestion, to be shown as one."""
    empty = background(board)
    pegs = Counter((seat, board.cells[i]) for seat in SEATS for i in home(seat, board.size))
    players: dict[str, str] = {}
    for (seat, symbol), count in pegs.most_common():
        is_free = seat not in players and symbol not in players.values()
        if is_free and symbol != empty and 2 * count >= pegs[seat, empty]:
            players[seat] = symbol
    return {seat: players[seat] for seat in SEATS if seat in players}
