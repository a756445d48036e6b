"""Files with a position on each line, transformed in constant memory."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import get_args

from parlour.board.geometry import Transform, checked_transform
from parlour.board.grid import Stated
from parlour.board.reading import Named
from parlour.board.rows.lines import Lines, pieces_of
from parlour.board.rows.packed import Packer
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
    request = Request(lambda _: (transform,), layout, named, directions, None)
    return _rewritten(pieces_of(source), request, format, encoding, note)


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
    request = Request(partial(group_named, group), layout, named, directions, report)
    return _rewritten(pieces_of(source), request, format, encoding, note)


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
    pieces: Iterator[bytes],
    request: Request,
    format: str | None,
    encoding: str | None,
    note: Note | None,
) -> Iterator[bytes]:
    # The page imports this package before its first answer, and never needs these.
    from parlour.board.rows.locating import SAMPLED_LINES, is_bare, locate
    from parlour.board.rows.rewriting import Rewriter

    if format not in (None, "same", "line"):
        raise InputError(f"a stream has a position a line, so it cannot be {format}")
    note, file = note or (lambda _: None), Lines(pieces, encoding)
    if not (first := next(iter(file.sample(1)), "").strip()):
        yield from file.as_saved(file.blocks())
        return
    named = request.named
    has_more = bool(request.report or named["moves"] or named["action"] or named["policy"])
    if format == "line" and has_more:
        raise InputError("the format line has only the positions; leave it out to keep whole rows")
    rows = locate(file.sample, Stated.parse(request.layout), named)
    has_others = len(rows.cut(file.sample(2)[1] if rows.has_header else first)) > 1
    is_packed = is_bare(first) and " " not in first and not (has_more or named["field"])
    if (format == "line" and has_others) or (format != "same" and is_packed):
        if has_others:
            note("Left out the rows' other fields; the format same keeps them.")
        yield from Packer(request.images, request.layout).blocks(file.blocks())
        return
    sample = file.sample(SAMPLED_LINES if has_others else 1 + rows.has_header)
    try:
        rewriter = Rewriter(rows, sample[rows.has_header :], request)
    except InputError as error:
        if len(first) < _SHORTEST_BOARD and not rows.has_header and type(error) is InputError:
            hint = "; is this a title? Each line must be a whole row, under at most one header"
            raise InputError(error.message + hint * (not has_others), error.line) from None
        error.line = error.line and 1 + rows.has_header
        raise
    note(str(rewriter))
    yield from file.as_saved(rewriter.blocks(file.blocks()))
