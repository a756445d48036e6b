"""The points of the board, the position as each of their players sees it, and keys for a game."""

from collections import Counter
from collections.abc import Mapping

from parlour.board.arrays import symbol_for
from parlour.board.geometry import Shape, Transform
from parlour.board.position import Board, likely_empty
from parlour.board.reading import as_board
from parlour.board.symbols import fault
from parlour.errors import InputError
from parlour.text import quoted

SEATS = ("bottom", "lower-left", "upper-left", "top", "upper-right", "lower-right")


def facing(seat: str) -> Transform:
    """The turn that brings this seat to the bottom."""
    if seat not in SEATS:
        raise InputError(f"{quoted(str(seat))} is not a seat; the seats are {', '.join(SEATS)}")
    return Transform(-SEATS.index(seat))


def seats_of(shape: Shape) -> tuple[str, ...]:
    return tuple(seat for seat in SEATS if facing(seat) in shape.symmetries)


def home(seat: str, shape: Shape) -> list[int]:
    """The holes of this seat's point."""
    edge = shape.size if shape.kind == "star" else (shape.size - 1) // 2
    turned = shape.destinations(facing(seat))
    return [hole for hole, image in enumerate(turned) if shape.holes[image][1] > edge]


def view_from(board: object, seat: str, players: Mapping[str, object] | None = None) -> Board:
    """The board with this seat at the bottom.

    With `players`, which maps seats to symbols, the pegs are relabelled to match: the viewer takes
    the symbol of the first player clockwise from the bottom, and the others follow in their order.
    """
    turned = as_board(board).transform(facing(seat))
    names = {} if players is None else _relabelling(seat, _checked_players(players))
    return Board((names.get(symbol, symbol) for symbol in turned.cells), turned.shape)


def game_key(
    board: object, players: Mapping[str, object], to_move: object, *, relabel: bool = False
) -> tuple[str, Transform]:
    """A key for a transposition table, and the transform from this position to the key's own.

    `players` maps seats to symbols, and `to_move` is one of the symbols. Two positions share a key
    only if they are the same game. The mirror counts only if it leaves each player in their seat.
    With `relabel`, the board is seen from the mover's seat, and values must be the mover's too.

    >>> game_key("R...........G", {"top": "R", "bottom": "G"}, "R")[0]
    'bottom=G top=R; R to move; R...........G'
    """
    position, seated, mover = as_board(board), _checked_players(players), symbol_for(to_move)
    if mover not in seated.values():
        raise InputError(f"to_move must be the symbol of one of the players; found {quoted(mover)}")
    if absent := [seat for seat in seated if seat not in seats_of(position.shape)]:
        raise InputError(f"a {position.shape} has no {absent[0]} seat")
    view = Transform()
    if relabel:
        seat = next(seat for seat in seated if seated[seat] == mover)
        view, names = facing(seat), _relabelling(seat, seated)
        position, mover = view_from(position, seat, seated), names[mover]
        seated = {_seat_after(view, seat): names[symbol] for seat, symbol in seated.items()}
    keeping = [t for t in position.shape.symmetries if all(_seat_after(t, s) == s for s in seated)]
    least = min(keeping, key=lambda transform: position.transform(transform).cells)
    cells = position.transform(least).cells
    seating = " ".join(f"{seat}={seated[seat]}" for seat in SEATS if seat in seated)
    line = ("" if max(map(len, cells)) == 1 else " ").join(cells)
    return f"{seating}; {mover} to move; {line}", view.then(least)


def _seat_after(transform: Transform, seat: str) -> str:
    place = SEATS.index(seat)
    return SEATS[((-place if transform.mirror else place) + transform.turns) % 6]


def _checked_players(players: Mapping[str, object]) -> dict[str, str]:
    if not isinstance(players, Mapping):
        raise TypeError(f"players must map seats to symbols, not be a {type(players).__name__}")
    seated = {seat: symbol_for(symbol) for seat, symbol in players.items()}
    for seat, symbol in seated.items():
        facing(seat)
        if problem := fault(symbol):
            raise InputError(f"the {seat} player: {problem}")
    for symbol, seats in Counter(seated.values()).items():
        if seats > 1:
            raise InputError(f"{quoted(symbol)} has {seats} seats; a player has one")
    return seated


def _relabelling(seat: str, players: Mapping[str, str]) -> dict[str, str]:
    """Each player's new symbol, by the old one."""
    if seat not in players:
        raise InputError(f"no player has the {seat} seat; name one, or do not relabel")
    symbols = [players[place] for place in SEATS if place in players]
    viewer = symbols.index(players[seat])
    return dict(zip(symbols[viewer:] + symbols[:viewer], symbols, strict=True))


def likely_players(board: Board, empty: str | None = None) -> dict[str, str]:
    """Seats each symbol at the point that holds most of it. A suggestion, to be shown as one."""
    empty, shape = empty or likely_empty(board), board.shape
    pegs = Counter((seat, board.cells[i]) for seat in seats_of(shape) for i in home(seat, shape))
    players: dict[str, str] = {}
    for (seat, symbol), count in pegs.most_common():
        is_free = seat not in players and symbol not in players.values()
        if is_free and symbol != empty and 2 * count >= pegs[seat, empty]:
            players[seat] = symbol
    return {seat: players[seat] for seat in SEATS if seat in players}
