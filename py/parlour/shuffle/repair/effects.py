"""What a piece of code does besides drawing. Only code that does nothing else may be taken out.

Unlike the guesses at a mistake, these answers are trusted, so what is not known is an effect.
"""

import re
from collections.abc import Iterator, Sequence

from parlour.shuffle.languages.tree import Node
from parlour.shuffle.repair.draws import (
    LIST_CHANGES,
    MOST_SUSPECTS,
    SEEDERS,
    Shuffle,
    counters,
    decks_in,
    loops_around,
)

_ARITHMETIC = re.compile(
    r"len|range|reversed|enumerate|int|float|abs|min|max|pow|floor|ceil|round|trunc|sign|parseInt"
    r"|Number|cmp_to_key|from_bytes|Uint\d+Array|readU[Ii]nt\w*"
)
_UNKNOWN_KINDS = ("other", "import")
_NAMING = ("name", "attribute", "number", "literal", "property")
_UNCONDITIONAL = (
    "statement",
    "assign",
    "jump",
    "call",
    "attribute",
    "index",
    "literal",
    "property",
)


def generators_in(nodes: Sequence[Node], shuffle: Shuffle) -> list[Node]:
    """The calls that could make a new draw in these nodes' place: theirs, then their helpers'."""
    own = [call for node in nodes for call in shuffle.draws_in(node)]
    named = (part.label for node in nodes for part in node.find("name", "attribute"))
    helpers = [helper for name in dict.fromkeys(named) for helper in shuffle.named(name)]
    inner = [
        call
        for helper in helpers
        for call in shuffle.draws_in(helper)
        if helper not in (name.scope for name in call["callee"].find("name"))
    ]
    held = filter(None, map(shuffle.origin, nodes))
    distinct: dict[tuple[str, int], Node] = {}
    for call in (call for call in (*own, *inner, *held) if call.label not in SEEDERS):
        distinct.setdefault((call["callee"].text, len(call.children)), call)
    return list(distinct.values())[:MOST_SUSPECTS]


def only_computes(node: Node, shuffle: Shuffle, generator: Node | None = None) -> bool:
    """Whether an expression changes nothing, and follows from sizes, counters and `generator`."""
    parts = _parts(node, shuffle, generator)
    if parts is None or not all(_is_scratch(place, parts) for place in _changed(parts, shuffle)):
        return False
    headings = [part for loop in loops_around(node) for part in loop.all("init", "test", "over")]
    known = {name for loop in loops_around(node) for name in counters(loop)}
    known |= {
        place.text for place in _read(headings, shuffle) if node not in (place, *place.around())
    }
    return all(
        place.text in known or _is_plain(place, parts, shuffle, generator)
        for place in _read(parts, shuffle)
    )


def reordered_by(loop: Node, shuffle: Shuffle, generator: Node) -> str | None:
    """The list whose cards a loop moves, if it does nothing else and never looks at them."""
    parts = _parts(loop, shuffle, generator)
    if parts is None or any(jump.label == "return" for jump in loop.find("jump")):
        return None
    if any(shuffle.refuses_draws(n) for part in parts for n in part.find() if n.role == "test"):
        return None
    moved = [place for place in _changed(parts, shuffle) if not _is_scratch(place, parts)]
    lists = {text for place in moved for text in _as_passed(place, parts)}
    if any(shuffle.is_given_swap(call) for part in parts for call in part.find("call")):
        lists.update(decks_in(loop)[:1] or ["deck"])
    if len(lists) != 1 or any(place.role == "target" for place in moved):
        return None
    cards = [place for place in _read(parts, shuffle) if _as_passed(place, parts) == lists]
    around = [part for card in _holding(cards, parts) for part in (card, *card.around())]
    handed = (p.parent for p in around if p.kind == "index" and p.role == "arguments")
    looks = any(p.role == "test" for p in around) or any(c and shuffle.is_own(c) for c in handed)
    inputs = (place for place in _read(parts, shuffle) if place not in cards)
    if looks or not all(_is_plain(place, parts, shuffle, generator) for place in inputs):
        return None
    return lists.pop()


def can_go_first(node: Node, cards: Node, statement: Node) -> bool:
    """Whether a statement always evaluates the node, and before it only names other things."""
    for part in (node, *node.around()):
        if part is statement:
            return True
        if not part.parent or part.parent.kind not in _UNCONDITIONAL:
            return False
        before = (n for n in part.parent.children if n.end <= part.start and n.role != "target")
        if any(n.kind not in _NAMING or n.text == cards.text for b in before for n in b.find()):
            return False
    return False


def _parts(node: Node, shuffle: Shuffle, generator: Node | None) -> list[Node] | None:
    """The node and the functions that it runs; None if they do what is not known here."""
    parts = [node]
    for part in parts:
        if len(parts) > MOST_SUSPECTS or any(part.find(*_UNKNOWN_KINDS)):
            return None
        for found in part.find("call", "name"):
            if found.kind == "name":
                if found.role == "callee" or not (helpers := shuffle.named(found.label)):
                    continue
            elif generator and found.parent and _is_from(found, generator, shuffle):
                if found.parent.kind == "statement" and found.label != "getRandomValues":
                    return None
                continue
            elif shuffle.is_own(found):
                helpers = shuffle.named(found.label)
            elif (
                _ARITHMETIC.fullmatch(found.label)
                or found.label in LIST_CHANGES
                or shuffle.is_given_swap(found)
            ):
                continue
            else:
                return None
            parts += [helper for helper in helpers if helper not in parts]
    return parts


def _is_from(call: Node, generator: Node, shuffle: Shuffle) -> bool:
    if call["callee"].text == generator["callee"].text:
        return True
    owners = [
        draw["callee"].get("object") for draw in (call, generator) if not shuffle.is_own(draw)
    ]
    texts = [owner.text for owner in owners if owner]
    is_draw = shuffle.is_draw(call) and call.label not in (*SEEDERS, "shuffle")
    return is_draw and len(texts) == 2 and texts[0] == texts[1]


def _changed(parts: Sequence[Node], shuffle: Shuffle) -> Iterator[Node]:
    """What is assigned to, which has the role of a target; and each list that is changed."""
    for node in (node for part in parts for node in part.find("assign", "loop", "call")):
        if node.label in LIST_CHANGES and node.kind == "call" and not shuffle.is_own(node):
            yield node["callee"].get("object") or node
        elif node.label == "getRandomValues":
            yield from (array for array in node.all("arguments") if array.kind != "call")
        waiting = node.all("target")
        for target in waiting:
            if target.kind in ("literal", "statement", "assign"):
                waiting += target.children
            else:
                yield target["object"] if target.kind == "index" else target


def _is_scratch(place: Node, parts: Sequence[Node]) -> bool:
    """Whether it is a variable, or a new list, that no other code can see."""
    if place.kind != "name":
        return False
    if place.role in ("object", "arguments"):
        values = _values(place)
        if values is None or not all(value.kind in ("call", "literal") for value in values):
            return False
        if not all(_is_inside(value, parts) for value in values):
            return False
    return not any(_is_read_elsewhere(use, parts) for use in place.uses)


def _is_read_elsewhere(use: Node, parts: Sequence[Node]) -> bool:
    is_another_counter = any(
        use.label in counters(loop)[:1] and loop.all("target", "init")
        for loop in use.around("loop")
    )
    is_filled = use.role == "arguments" and use.parent and use.parent.label == "getRandomValues"
    is_set = use.role == "target" and use.scope.parent is not None
    return not (_is_inside(use, parts) or is_another_counter or is_filled or is_set)


def _read(parts: Sequence[Node], shuffle: Shuffle) -> Iterator[Node]:
    """The variables and fields whose values are used, other than for their length."""
    for place in (node for part in parts for node in part.find("name", "attribute")):
        parent = place.parent
        if not parent or not place.is_place or parent.kind == "attribute":
            continue
        is_length = place.label == "length" or (parent.kind == "call" and parent.label == "len")
        if not (
            is_length or place.is_bound or place.role == "callee" or shuffle.named(place.label)
        ):
            yield place


def _values(name: Node) -> list[Node] | None:
    """All that a variable is ever given; None if it comes from outside."""
    values: list[Node] = []
    for use in (use for use in name.uses if use.is_bound):
        setter = next(use.around("assign", "loop", "function"))
        if setter.kind == "function":
            return None
        if setter.parent and setter.parent.role == "target":  # `for (const card of deck)`
            setter = next(setter.around("loop"))
        values += setter.all("value", "over")
    return values or None


def _is_plain(place: Node, parts: Sequence[Node], shuffle: Shuffle, generator: Node | None) -> bool:
    """Whether it is worked out in these parts, or else from sizes and numbers alone.

    A variable that holds a draw must have no other use, such as a record of the seed.
    """
    waiting, seen = [place], list(parts)
    for place in waiting:
        if place.kind != "name":
            return False
        scope = place.scope
        if scope in parts:  # the caller's arguments are looked at; a callback's are cards
            if _values(place) is None and not _calls_of(scope, parts):
                return False
            continue
        values = _values(place)
        if values is None:
            return False
        if place.label in shuffle.origins and any(_is_read_elsewhere(u, seen) for u in place.uses):
            return False
        for value in (value for value in values if not _is_inside(value, seen)):
            is_flag = value.kind == "literal" and not value.children
            if is_flag or (more := _parts(value, shuffle, generator)) is None:
                return False
            seen += more
            waiting += _read(more, shuffle)
    return True


def _calls_of(function: Node, parts: Sequence[Node]) -> list[Node]:
    calls = (call for part in parts for call in part.find("call"))
    return [call for call in calls if function.label and call.label == function.label]


def _as_passed(place: Node, parts: Sequence[Node]) -> set[str]:
    """A place's text; or for a helper's parameter, the text of each argument."""
    scope = place.scope if place.kind == "name" else None
    if scope is None or scope not in parts:
        return {place.text}
    names = [p.label for p in scope.all("parameters") if p.label not in ("self", "cls")]
    at = names.index(place.label) if place.label in names else len(names)
    given = [call.all("arguments")[at : at + 1] for call in _calls_of(scope, parts)]
    return {arguments[0].text if arguments else "" for arguments in given} or {""}


def _holding(cards: list[Node], parts: Sequence[Node]) -> list[Node]:
    """These mentions of a list, and those of each variable that is given something from it."""
    found = list(cards)
    for place in found:
        setter = next(place.around("assign", "loop"), None)
        if setter and _is_inside(place, setter.all("value", "over")):
            given = {n.label for t in setter.all("target") for n in t.find("name") if n.is_bound}
            names = [n for part in parts for n in part.find("name") if n.label in given]
            found += [name for name in names if name not in found]
    return found


def _is_inside(node: Node, parts: Sequence[Node]) -> bool:
    return any(part.start <= node.start and node.end <= part.end for part in parts)
