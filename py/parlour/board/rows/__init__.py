"""Files with a position on each line, transformed in constant memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, get_args

from parlour.board.geometry import Transform, checked_transform
from parlour.board.grid import Stated
from parlour.board.reading import Named
from parlour.board.rows.lines import Lines, pieces_of, start_of
from parlour.board.rows.roles import Request, Role
from parlour.board.symmetry import group_named
from parlour.errors import InputError

Names = str | Iterable[str] | None  # in a list, or with commas between them
Note = Callable[[str], object]

_SHORTEST_BOARD = 81  # of those that are played on


def transform_lines(
    source: object,
    transform: Transform,
    *,
    format: str | None = None,
    layout: Named = None,
    field: Names = None,
    moves: Names = None,
    action: Names = None,
    policy: Names = None,
    keep: Names = None,
    directions: Names = None,
    encoding: str | None = None,
    note: Note | None = None,
) -> Iterator[bytes]:
    """Transforms each row's position, moves, actions and policy, and gives the bytes as it goes.

    `source` is a path, an open file, or a file's bytes or text in pieces of any size. `field`,
    `moves`, `action`, `policy` and `keep` name the keys or columns that hold each. `directions`
    are in the order of the actions, or are "pairs". Rows keep their form, unless `format` is
    "line", for the bare positions. `note` is told what was read.

    >>> row = b'{"board": "R............", "action": 1, "value": 1}'
    >>> b"".join(transform_lines([row], Transform(3), action="action"))
    b'{"board": "............R", "action": 76, "value": 1}'
    """
    checked_transform(transform)
    named = names_by_role(field=field, moves=moves, action=action, policy=policy, keep=keep)
    request = Request(lambda _: (transform,), layout, named, directions, None, format)
    return _rewritten(source, pieces_of(source), request, encoding, note or (lambda _: None))


def canonical_lines(
    source: object,
    group: str = "all",
    *,
    format: str | None = None,
    layout: Named = None,
    field: Names = None,
    moves: Names = None,
    action: Names = None,
    policy: Names = None,
    keep: Names = None,
    directions: Names = None,
    report: str | None = None,
    encoding: str | None = None,
    note: Note | None = None,
) -> Iterator[bytes]:
    """Like `transform_lines`, with the transform that makes each row's first position canonical.

    `report` names a field to add, which holds that transform's index in TRANSFORMS.
    """
    group_named(group)
    named = names_by_role(field=field, moves=moves, action=action, policy=policy, keep=keep)
    request = Request(partial(group_named, group), layout, named, directions, report, format)
    return _rewritten(source, pieces_of(source), request, encoding, note or (lambda _: None))


def names_by_role(**given: Names) -> dict[Role, list[str]]:
    named: dict[Role, list[str]] = {}
    for role in get_args(Role):
        names = given.get(role) or []
        names = (
            list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]
        )
        if not all(isinstance(name, str) for name in names):
            raise TypeError(f"{role} must be a name, or a list of names, as strings")
        parts = (part.strip() for name in names for part in name.split(","))
        named[role] = list(dict.fromkeys(filter(None, parts)))
    return named


def _rewritten(
    source: Any, pieces: Iterator[bytes], request: Request, encoding: str | None, note: Note
) -> Iterator[bytes]:
    # The page imports this package before its first answer, and never needs these.
    from parlour.board.rows.locating import SAMPLED_LINES, is_all_pegs, locate
    from parlour.board.rows.rewriting import Rewriter

    format, named, start = request.format, request.named, start_of(source)
    if format not in (None, "same", "line"):
        raise InputError(f"a stream has a position a line, so it cannot be {format}")
    file = Lines(pieces, encoding)
    if not (first := next(iter(file.sample(1)), "").strip()):
        yield from file.as_saved(file.blocks)
        return
    has_more = bool(request.report or named["moves"] or named["action"] or named["policy"])
    if format == "line" and has_more:
        raise InputError("the format line has only the positions; leave it out to keep whole rows")
    rows = locate(file.sample, Stated.parse(request.layout), named)
    has_others = len(rows.cut(file.sample(2)[1] if rows.has_header else first)) > 1
    is_packed = is_all_pegs(first) and " " not in first and not (has_more or named["field"])
    is_line = (format == "line" and has_others) or (format != "same" and is_packed)
    sample = file.sample(SAMPLED_LINES if has_others else 1 + rows.has_header)[rows.has_header :]
    try:
        rewriter = Rewriter(rows, sample, request._replace(format="line" if is_line else "same"))
    except InputError as error:
        if len(first) < _SHORTEST_BOARD and not rows.has_header and type(error) is InputError:
            hint = "; is this a title? Each line must be a whole row, under at most one header"
            raise InputError(error.message + hint * (not has_others), error.line) from None
        error.line = error.line and 1 + rows.has_header
        raise
    if start is not None and rewriter.may_ask_later:
        rewriter.ask_now(file.blocks)
        if hasattr(source, "seek"):
            source.seek(start)
        file = Lines(pieces_of(source), encoding)
    if not is_line:
        note(str(rewriter))
        yield from file.as_saved(rewriter.blocks(file.blocks))
        return
    if has_others:
        note("Left out the rows' other fields; the format same keeps them.")
    yield from rewriter.blocks(map(_with_line_feeds, file.blocks))


def _with_line_feeds(block: bytes) -> bytes:
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block
