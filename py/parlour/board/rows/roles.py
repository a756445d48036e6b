"""Says what each field of a row is. One that could be a move, and was not named, is a question."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from parlour.board.grid import Grid
from parlour.board.moves.choice import NO_MOVE, move_readings
from parlour.board.moves.spelling import numbers_in
from parlour.board.rows.fields import Field, is_range
from parlour.board.rows.positions import Images
from parlour.errors import InputError, Question
from parlour.text import quoted

Role = Literal["field", "moves", "action", "policy", "keep"]  # as the arguments are called
Named = Mapping[Role, Sequence[str]]

_SUGGESTING: dict[Role, str] = {
    "policy": "policy pi prob probs probabilities prior priors logits visits mask",
    "action": "action actions act legal dir direction",
    "moves": "move moves from to src dst start end path pv",
}
_COUNTING = "n num number no count time loss entropy length len type player turn"
_PLAIN = (
    "id value values z reward rewards return returns outcome result winner won score scores "
    "player players seat side turn ply step game episode round seed time timestamp date name "
    "row sample n num number count index idx length len depth nodes iteration version elo rating "
    "weight"
)
_NEVER_MOVES = "id value reward score result name date"
_LEAST_ACTION = 6  # those below it leave hole 0, and are far more often a player or a result
_KEY = r"""(?:[{,] ?["']?(?=[0-9]++["']?:)|(?<=[\[, ])[\[(])([0-9]{1,7})\b(?!\.)"""
_WHOLE_NUMBER = r"(?<![\w.])(?<![0-9]e-)[0-9]{1,7}(?![\w.])"


class Request(NamedTuple):
    """What the caller has said. `report` names a field to add, with each row's transform."""

    images: Images
    layout: str | Grid | None
    named: Named
    directions: str | Iterable[str] | None
    report: str | None
    format: str | None


def with_name(fields: Sequence[Field], name: str) -> list[Field]:
    """By path or column number, or else by key or heading. Numbered headings go by their stem."""

    def is_called(field: Field) -> bool:
        own = field.name.strip().lower()
        return name.lower() in (own, is_range(field.path) and own.rstrip("_0123456789"))

    exact = [f for f in fields if f.path == name] or [f for f in fields if f.name == name]
    return exact or list(filter(is_called, fields))


def named_roles(fields: Sequence[Field], named: Named) -> dict[str, Role]:
    """By path, in the order of the names."""
    roles: dict[str, Role] = {}
    for role, names in named.items():
        for field in (field for name in names for field in with_name(fields, name)):
            if roles.setdefault(field.path, role) != role:
                raise InputError(f"the field {quoted(field.title)} is named twice")
    return roles


def suggested_role(name: str) -> Role | None:
    """What a name says: `best_move` is a move, but `move_number` and `to_move` are not."""
    words = _words(name)
    is_counter = not set(words).isdisjoint(_COUNTING.split()) and "action" not in words[-2:-1]
    if is_counter or words[-2:] in (["to", "move"], ["to", "play"]):
        return None
    return next((r for r, names in _SUGGESTING.items() if set(words) & set(names.split())), None)


def is_plain(name: str) -> bool:
    """Whether the name is one such as `value` or `id`, which needs no mention."""
    words = _words(name)
    words = words[:-1] if words[1:] and words[-1] in ("index", "idx") else words  # but of what?
    return not suggested_role(name) and not set(words[-1:]).isdisjoint(_PLAIN.split())


def is_direction(name: str) -> bool:
    return _words(name)[-1:] in (["dir"], ["direction"])


def possible_role(values: Sequence[Field], grid: Grid) -> Role | None:
    """What a field could be, going by its name and by what some rows have in it."""
    words, role = _words(values[0].name), suggested_role(values[0].name)
    texts = [field.text for field in values if not re.fullmatch(NO_MOVE, field.text)]
    holes = len(grid.cells)
    if any(len(re.findall(r"[-\w.+]+", text)) >= holes > 30 for text in texts[:1]):
        return role or "policy"
    if role:
        is_other = r"(?i)true|false|-?[0-9]+\.0*[1-9][0-9e-]*" + r"|\D+" * ("dir" not in words[-1])
        if not texts or not all(re.fullmatch(is_other, text) for text in texts):
            is_numbered = role == "moves" and "move" in words and all(map(str.isdigit, texts))
            is_written = role == "action" and bool(texts) and "-" in texts[0]
            return "action" if is_numbered else "moves" if is_written else role
    # Whatever it is called, a field that is keyed by more than the players may be keyed by actions.
    keys = (int(key) for text in texts if text[0] in "[{" for key in re.findall(_KEY, text))
    is_keyed = _LEAST_ACTION <= max(keys, default=0) <= holes**2
    if not texts or (words and words[-1] in _NEVER_MOVES.split() and not is_keyed):
        return None
    is_usual = is_plain(values[0].name) and not is_keyed
    is_tally = is_usual and words[-1] not in ("step", "turn", "ply")  # one for each player
    has_moves = [_is_moves(text, grid) for text in texts[:4] if not (is_tally and text[0] in "[(")]
    if has_moves and all(has_moves):
        return "moves"
    if len(re.findall(r"[01](?=[01])|[0-9.]+", texts[0])) >= 6 * holes:
        return "policy"
    is_worded = all(re.fullmatch(r"""["'].*[^\W\d].*""", text) for text in texts)
    numbers = [int(n) for text in texts for n in re.findall(_WHOLE_NUMBER, text)]
    is_counting = len(numbers) > 2 and all(b - a == 1 for a, b in pairwise(numbers))
    is_large = _LEAST_ACTION <= max(numbers, default=0) <= holes**2
    if is_keyed:
        return "policy"
    if is_usual or is_worded or is_counting or not is_large:
        return None
    return "policy" if re.search(r"[0-9]\.[0-9]", texts[0]) else "action"


def which_roles(doubts: Mapping[str, Role]) -> Question:
    """`doubts` has the title of each field, and what it seems to be."""
    by_role: dict[Role, list[str]] = {}
    for title, role in doubts.items():
        by_role.setdefault(role, []).append(title)
    flags = " ".join(f"--{role} {','.join(titles)}" for role, titles in by_role.items())
    problem = (
        f"{', '.join(map(quoted, doubts))} could hold moves, an action or a policy, which must be "
        f"turned with the board; say so, as in {flags}, or leave a field as it is with --keep"
    )
    role, titles = next(iter(by_role.items()))
    return Question(problem, about=role, candidates=[",".join(titles)])


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def _is_moves(text: str, grid: Grid) -> bool:
    found = move_readings(text, numbers_in(text[:200]), grid)
    return any(m.is_possible or (m.is_joined and m.is_on_board) for m in found)
