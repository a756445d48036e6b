"""Positions given as a list of pieces, each with its place and its owner.

These are all one piece: `{"4,-8,4": 1}`, `[[4, -8, 4, 1]]`, `[{"q": 4, "r": -8, "player": 1}]`,
`{"red": [[4, -8]]}` and the CSV line `4,-8,4,1`.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from parlour._steps import finish
from parlour.board.geometry import MAX_SIZE, Table, Transform, hole_count, size_with
from parlour.board.grid import Grid, Stated, holes_at, in_form, places
from parlour.board.position import EMPTY, Board
from parlour.board.reading.tokens import Token, value_of
from parlour.board.reading.writeback import GridText, respelt
from parlour.board.symbols import Edit, spliced
from parlour.errors import InputError
from parlour.text import counted
from parlour.text.literals import Node, parse

_INTEGER = r"-?[0-9]{1,6}"
_JOINED = rf"[(\[]? ?{_INTEGER}(?:(?: ?[,;_] ?| ){_INTEGER}){{1,2}} ?[)\]]?"
_AXIS_KEYS = {"q": "q", "r": "r", "s": "s", "row": "row", "col": "col", "column": "col"}
_AXIS_KEYS |= {"x": "", "y": "", "z": ""}  # which say nothing: programs use them every way
_OWNER_KEYS = ("player", "seat", "owner", "colour", "color", "side", "piece", "peg", "value")
_REMOVED = "\0"  # marks a piece that is to go, with its comma
_MOST_ASIDES = 12  # words outside the brackets
_USUAL_AXES = {
    1: ["hole", "hole+1"],
    2: [
        *("q,r", "r,q", "s,r", "q,-r", "doubled row,col", "doubled col,row"),
        *("sheared-left row,col", "sheared-right row,col", "sheared-left col,row"),
        *("sheared-right col,row", "offset-left row,col", "offset-right row,col", "row,col"),
        *("rhombus-main row,col", "rhombus-anti row,col"),
    ],
    3: ["q,r,s", "q,s,r", "r,q,s", "s,r,q", "-s,-r,-q"],
}


class Piece(NamedTuple):
    """`symbol` is the owner: `label` if the piece has its own, or else the name of its list."""

    numbers: list[Token]
    symbol: str
    label: Token | None
    entry: Token
    keys: str = ""  # the axes, if keys name them
    again: "Piece | None" = None  # its place, where the value under a key repeats it

    @property
    def place(self) -> Table:
        return tuple(map(int, self.numbers))


class NotPiecesError(Exception):
    """The text holds something that is neither a piece nor a small aside."""


class PieceText(NamedTuple):
    """A user's list of pieces, by their holes, and the ways to write it back."""

    text: str
    layout: Grid
    pieces: dict[int, Piece]

    def __str__(self) -> str:
        form = "" if self.layout.form == "star" else f" in a {self.layout}"
        axes = self.layout.axes
        meaning = " (q grows to the right, r counts rows down)" if re.search(r"\br\b", axes) else ""
        axes = {"hole": "holes counted from 0", "hole+1": "holes counted from 1"}.get(axes, axes)
        return f"list of {counted(len(self.pieces), 'piece')} at {axes}{meaning}{form}"

    @property
    def board(self) -> Board:
        holes = range(len(self.layout.cells))
        return Board(
            (p.symbol if (p := self.pieces.get(i)) else EMPTY for i in holes), self.layout.shape
        )

    @property
    def extent(self) -> tuple[int, int]:
        starts, ends = zip(*self.spans().values(), strict=True)
        return min(starts), max(ends)

    def spans(self) -> dict[int, tuple[int, int]]:
        return {hole: piece.entry.span for hole, piece in self.pieces.items()}

    def moved(self, transform: Transform) -> list[Edit]:
        """The pieces keep their order and get new places; if all holes are listed, new owners."""
        new = self.layout.shape.destinations(transform)
        labels = [piece.label for _, piece in sorted(self.pieces.items()) if piece.label]
        if len(labels) == len(new):
            return GridText(self.text, self.layout.shape, labels).moved(transform)
        return [e for hole, piece in self.pieces.items() for e in self._moved(piece, new[hole])]

    def painted(self, changes: Mapping[int, str]) -> str:
        """A piece is relabelled or taken out where it stands, and a new one copies its fellow."""
        spans = sorted(piece.entry.span for piece in self.pieces.values())
        gaps = [self.text[a[1] : b[0]] for a, b in pairwise(spans)]
        gap = next((gap for gap in gaps if not gap.strip(", \t\r\n")), ", ")
        edits: list[Edit] = []
        for hole, symbol in changes.items():
            piece = self.pieces.get(hole)
            if piece and piece.label and symbol != EMPTY:
                edits.append((*piece.label.span, respelt(symbol, self.text, piece.label)))
                continue
            if piece:
                edits.append((*piece.entry.span, _REMOVED))
            if symbol != EMPTY:
                model = self._model(symbol)
                end = model.entry.span[1]
                edits.append((end, end, gap + self._copy(model, hole, symbol)))
        text = re.sub(rf"{_REMOVED}(?:,\s*|\r?\n(?![\s\])}}]))", "", spliced(self.text, edits))
        return re.sub(rf",?\s*{_REMOVED}", "", text)

    def _model(self, symbol: str) -> Piece:
        pieces = list(self.pieces.values())
        models = [p for p in pieces if p.symbol == symbol] or [p for p in pieces if p.label]
        if not models:
            raise InputError("this list has no piece of that player yet; type the first one in")
        return models[-1]

    def _copy(self, model: Piece, hole: int, symbol: str) -> str:
        start, end = model.entry.span
        edits = self._moved(model, hole)
        if model.label and model.symbol != symbol:
            edits.append((*model.label.span, respelt(symbol, self.text, model.label)))
        return spliced(self.text[start:end], [(a - start, b - start, new) for a, b, new in edits])

    def _moved(self, piece: Piece, hole: int) -> list[Edit]:
        edits = []
        for one in filter(None, (piece, piece.again)):
            axes = self.layout.axes if one is piece or one.place == piece.place else one.keys
            if not axes:
                raise InputError(
                    f"the piece at {','.join(piece.numbers)} has a second, different place"
                )
            pairs = zip(one.numbers, places(self.layout, axes)[hole], strict=True)
            edits += [(*old.part(0).span, str(new)) for old, new in pairs if int(old) != new]
        return edits


def piece_lists(text: Token, original: str, stated: Stated) -> list[PieceText]:
    """One for each choice of axes that puts every piece in a hole of its own. None if no list."""
    found: list[PieceText] = []
    problem = None
    for pieces in _splittings(text, stated):
        for layout in _layouts(pieces, stated):
            holes = holes_at(layout, layout.axes)
            placed = {holes.get(piece.place, -1): piece for piece in pieces}
            if -1 not in placed and len(placed) == len(pieces):
                found.append(PieceText(original, layout, placed))
            elif not problem and (stated.axes or _is_keyed(pieces)):
                problem = _misplaced(pieces, holes, layout, text)
        if found:
            return found
    if problem:
        raise problem
    return []


def _is_keyed(pieces: list[Piece]) -> bool:
    return len(pieces[0].numbers) > 1 and all(":" in piece.entry for piece in pieces)


def _misplaced(
    pieces: list[Piece], holes: Mapping[Table, int], layout: Grid, text: Token
) -> InputError:
    free = dict(holes)
    piece = next(piece for piece in pieces if free.pop(piece.place, None) is None)
    place = ",".join(piece.numbers)
    problem = (
        f"two pieces stand at {place}"
        if piece.place in holes
        else f"{place}, read as {layout.axes}, is not on the {layout.shape}; give the axes and "
        'any other size as the layout, such as "q,r,s 5" or "doubled row,col"'
    )
    return InputError(problem, 1 + text.count("\n", 0, piece.entry.at - text.at))


def _layouts(pieces: list[Piece], stated: Stated) -> Iterator[Grid]:
    count, keys = len(pieces[0].numbers), pieces[0].keys
    axes = stated.axes or keys
    if stated.form or (axes and not re.search("row|cell", axes)) or stated.axes:
        names = [f"{stated.form} {axes or name.split()[-1]}" for name in _USUAL_AXES[count]]
    else:
        names = [name for name in _USUAL_AXES[count] if name.endswith(axes)]
        names = names or [f"{name.split()[0]} {axes}" for name in _USUAL_AXES[2] if " " in name]
    # Only a list of every hole tells its own size.
    size = stated.size or (len(pieces) > hole_count(2) and size_with(len(pieces))) or 0
    for form, axes, _, _ in dict.fromkeys(map(Stated.parse, names)):
        if axes.count(",") + 1 == count:
            yield replace(in_form(form or "star", size), axes=axes)


def _splittings(text: Token, stated: Stated) -> Iterator[list[Piece]]:
    """The pieces, if a place has three numbers, or two, or one."""
    try:
        values = finish(parse(text)) if re.search(r"[\[({]", text) else _table(text, stated)
    except InputError:
        return
    if not values or sum(map(_is_scalar, values)) > _MOST_ASIDES:
        return
    root = Node(1, None, values, 0, len(text), None)
    for count in (stated.axes.count(",") + 1,) if stated.axes else (3, 2, 1):
        try:
            pieces = list(_pieces(root, "1", text, count))
        except NotPiecesError:
            continue
        if len({(len(piece.numbers), piece.keys) for piece in pieces}) != 1:
            continue
        # A few numbers alone could be anything; those of named players, or tens of them, are holes.
        sizes = Counter(piece.symbol for piece in pieces).values()
        is_game = 2 <= len(sizes) <= 7 and (("{" in text and ":" in text) or min(sizes) >= 10)
        if len(pieces[0].numbers) > 1 or stated.axes or is_game:
            yield pieces


def _table(text: Token, stated: Stated) -> list[Node]:
    """A piece a line, under a header that names the axes, or with the axes stated."""
    words = finish(parse(text.replace("|", " "), most_values=6 * hole_count(MAX_SIZE) + 6))
    rows = [list(row) for _, row in groupby(words, lambda word: word.line)]
    if not rows or not all(2 <= len(row) <= 6 for row in rows):
        return []
    names = [str(word.value) for word in rows[0]]
    if sum(name.lower() in _AXIS_KEYS for name in names) > 1:
        rows = [[w._replace(key=k) for w, k in zip(row, names, strict=False)] for row in rows[1:]]
    elif not stated.axes:
        return []
    return [Node(row[0].line, None, row, row[0].start, row[-1].end, None) for row in rows]


def _pieces(node: Node, group: str, text: Token, count: int) -> Iterator[Piece]:
    if piece := _piece(node, group, text, count):
        yield piece
    elif isinstance(items := node.value, str):
        if len(items) >= hole_count(2) or re.fullmatch(_JOINED, _name(node)):
            raise NotPiecesError
    elif items and all(_is_scalar(item) and not item.key for item in items):
        for item in items:  # holes by number, or places as strings
            if numbers := _numbers(item, text) or [_token(item, text)] * _is_integer(item):
                yield Piece(numbers, group, None, text.part(item.start, item.end))
            elif len(items) > 6:
                raise NotPiecesError
    else:
        lists = [item for item in items if not _is_scalar(item)]
        owner = _label([item for item in items if item.key in _OWNER_KEYS], text)
        for item in items:
            number = next((str(i) for i, one in enumerate(lists[:9], 1) if one is item), group)
            is_group = not _is_scalar(item) and not _piece(item, group, text, count)
            name = str(owner or item.key or (number if len(lists) > 1 else group))
            yield from _pieces(item, name if is_group else group, text, count)


def _piece(node: Node, group: str, text: Token, count: int) -> Piece | None:
    """The one piece that this value is, if it is one."""
    numbers, keys, rest = _place_in(node, text, count)
    key = node.key_node
    in_key = _numbers(key, text) if key else []
    if count == 1 and key and _is_integer(key) and _is_scalar(node):
        in_key = [_token(key, text)]
    if not in_key and not numbers:
        return None
    label = _label(rest if numbers else [node] if isinstance(node.value, str) else node.value, text)
    entry = text.part((key if key and in_key else node).start, node.end)
    piece = Piece(numbers, str(label or group), label, entry, keys)
    if in_key:
        return piece._replace(numbers=in_key, keys="", again=piece if numbers else None)
    return piece


def _place_in(node: Node, text: Token, count: int) -> tuple[list[Token], str, list[Node]]:
    """A value's coordinates if it has any, the axes that its keys name, and its other items."""
    if isinstance(items := node.value, str):
        return _numbers(node, text), "", []
    named = [item for item in items if _name(item) in _AXIS_KEYS and _is_integer(item)]
    inner = [item for item in items if not _is_scalar(item) or _numbers(item, text)]
    if 2 <= len(named) <= 3:
        axes = [_AXIS_KEYS[_name(item)] for item in named]
        keys = ",".join(axes) if all(axes) else ""
        return [_token(item, text) for item in named], keys, [i for i in items if i not in named]
    if len(inner) == 1 < len(items) < 6 and not _numbers(inner[0].key_node or node, text):
        numbers, keys, rest = _place_in(inner[0], text, 3)
        return [] if rest else numbers, keys, [item for item in items if item not in inner]
    integers = [item for item in items if _is_integer(item)][:count]
    rest = [item for item in items if item not in integers]
    is_row = len(integers) > 1 >= len(rest) and not inner and not any(item.key for item in items)
    return [_token(item, text) for item in integers if is_row], "", rest


def _label(nodes: list[Node], text: Token) -> Token | None:
    scalars = list(filter(_is_scalar, nodes))
    named = [node for key in _OWNER_KEYS for node in scalars if _name(node) == key]
    unnamed = [node for node in scalars if _name(node) not in ("id", "index")]
    return next((_token(node, text) for node in named + unnamed), None)


def _numbers(node: Node, text: Token) -> list[Token]:
    """The coordinates in a string such as "4,-8,4", or in a short list of integers."""
    if isinstance(node.value, str):
        return _token(node, text).parts(_INTEGER) if re.fullmatch(_JOINED, node.value) else []
    is_place = 2 <= len(node.value) <= 3 and all(map(_is_integer, node.value))
    return [_token(item, text) for item in node.value if is_place]


def _token(node: Node, text: Token) -> Token:
    return value_of(text.part(node.start, node.end))


def _name(node: Node) -> str:
    return (node.key or "").lower()


def _is_scalar(node: Node) -> bool:
    return isinstance(node.value, str)


def _is_integer(node: Node) -> bool:
    return isinstance(node.value, str) and re.fullmatch(_INTEGER, node.value) is not None
