"""Faults that can be named from the look of the code, where no edit has shown one."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour.shuffle.languages.tree import Node, places
from parlour.shuffle.repair import reasons
from parlour.shuffle.repair.draws import (
    CLOCKS,
    SEEDERS,
    SORTS,
    Shuffle,
    counters,
    decks_in,
    loops_around,
    variables,
    written,
)
from parlour.shuffle.repair.reasons import Mistake

_FEW = 3


class Sign(NamedTuple):
    line: int
    mistake: Mistake


def evident_sign(shuffle: Shuffle) -> Sign | None:
    """A mistake that is enough to bias any shuffle."""
    coins = (Sign(coin.line, reasons.COIN_TOSS) for _, coin in coin_sorts(shuffle))
    return next(coins, None) or seed_sign(shuffle)


def overwrite_sign(shuffle: Shuffle) -> Sign | None:
    """`a[i] = a[j]`, and straight after it `a[j] = a[i]`."""
    for first, second in pairwise(shuffle.find("assign")):
        sides = [[side.text for side in each.all("target", "value")] for each in (first, second)]
        if len(sides[0]) == 2 and sides[0] == sides[1][::-1] and first["target"].kind == "index":
            return Sign(first.line, reasons.OVERWRITTEN)
    return None


def sign_in(nodes: Sequence[Node], shuffle: Shuffle) -> Sign | None:
    """What is wrong with the draws in code that is known to be biased."""
    if evident := evident_sign(shuffle):
        return evident
    calls = [call for node in nodes for call in shuffle.draws_in(node) if call.label not in SEEDERS]
    if not calls:
        return None
    call = next((call for call in calls if loops_around(call)), calls[0])
    for draw in shuffle.draws:
        if draw.node.label == "round" and call in draw.node.find() and not tester(call):
            return Sign(draw.node.line, reasons.ROUNDING)
    if shuffle.gives == "selection" and _puts_back(call):
        return Sign(call.line, reasons.REPEATS)
    if shuffle.gives == "outcome" and loops_around(call) and tester(call) in shuffle.find("if"):
        return Sign(call.line, reasons.DRAWN_AGAIN)
    if shuffle.gives != "order":
        return Sign(call.line, reasons.UNEVEN[shuffle.gives])
    for loop in (loop for call in calls for loop in loops_around(call)):
        if (test := loop.get("test")) and _is_a_rule(test, shuffle):
            return Sign(test.line, reasons.EXCEPTION)
    return Sign(call.line, _mistake_of(call, calls, shuffle))


def _puts_back(call: Node) -> bool:
    """Whether a loop only collects what it draws: it takes nothing out, and tests nothing."""
    bodies = [loop["body"] for loop in loops_around(call)[:1]]
    labels = {other.label for body in bodies for other in body.find("call") if other is not call}
    changes = (part for body in bodies for part in body.find("if", "loop", "index"))
    only_collects = labels <= {"append", "push", "len", "floor", "int"} and all(
        part.kind == "index" and part.role in ("arguments", "body", "value") for part in changes
    )
    return call.label == "choices" or (bool(bodies) and only_collects)


def _mistake_of(call: Node, calls: list[Node], shuffle: Shuffle) -> Mistake:
    if call.label in ("shuffle", "sample", "permutation") and not shuffle.is_own(call):
        sliced = {
            name
            for assign in shuffle.find("assign")
            if any(value.kind == "index" for value in assign.all("value"))
            for name in variables(assign)
        }
        return reasons.IN_PARTS if sliced & places(call.all("arguments")) else reasons.UNEVEN_ORDERS
    if not loops_around(call):
        is_all = not any(shuffle.is_own(c) or c.label in ("shuffle", "sample") for c in calls)
        return reasons.FEW_DRAWS if is_all and len(calls) <= _FEW else reasons.UNEVEN_ORDERS
    loop = loops_around(call)[0]
    if tester(call) is loop:
        return reasons.RANDOM_COUNT
    if all(map(tester, calls)):
        return reasons.COIN_TESTS
    draws = [draw for draw in shuffle.draws if loop in loops_around(draw.node)]
    if draws and all(map(shuffle.is_from_whole_deck, draws)):
        if any(other.label in SORTS for other in shuffle.find("call")):
            return reasons.TIED_KEYS
        if any(map(shuffle.has_partner, draws)):
            return reasons.RANDOM_PAIRS
        if draws[0].high.text not in ("1", "2") and shuffle.moves_cards(loop):
            in_turn = places([loop["body"]]).intersection(counters(loop))
            return reasons.WHOLE_DECK if in_turn else reasons.RANDOM_MOVES
    return reasons.UNEVEN_ORDERS


def tester(node: Node) -> Node | None:
    """The `if`, loop or choice whose test the node is part of."""
    return next((part.parent for part in (node, *node.around()) if part.role == "test"), None)


def _is_a_rule(test: Node, shuffle: Shuffle) -> bool:
    """Whether a loop goes on while a card or a draw is one that is not wanted."""
    equalities = (b for b in test.find("binary") if b.label in ("==", "===", "!=", "!=="))
    looks = any(test.find("index", "loop", "function")) or shuffle.refuses_draws(test)
    return any(equalities) and looks


def exceptions(shuffle: Shuffle) -> Iterator[Node]:
    """The tests that decide whether cards move, or whether a run ends."""
    for node in shuffle.find("if"):
        if written(node) or any(node["body"].find("jump", "call")) or shuffle.origin(node):
            yield node["test"]


def coin_sorts(shuffle: Shuffle) -> Iterator[tuple[Node, Node]]:
    """Each sort whose comparison draws, with that comparison."""
    for sort in shuffle.find("call"):
        comparisons = [key for key in sort.all("keywords") if key.label == "cmp_to_key"]
        if sort.label in ("sort", "toSorted"):
            comparisons += sort.all("arguments")
        for comparison in comparisons:
            named = {node.label for node in comparison.find("name", "attribute")}
            if shuffle.draws_in(comparison) or named & shuffle.drawing:
                yield sort, comparison


def seed_sign(shuffle: Shuffle) -> Sign | None:
    """Where each run seeds a generator: the library's, or one of the code's own."""
    seed = next(_seeds(shuffle), None)
    if seed is None:
        return None
    return Sign(seed.line, reasons.CLOCK_SEED if seed.label in CLOCKS else reasons.SMALL_SEED)


def _seeds(shuffle: Shuffle) -> Iterator[Node]:
    calls = [call for call in shuffle.find("call") if next(call.around("function"), None)]
    generators = {c["callee"].text for c in calls if shuffle.is_draw(c) and not c.all("arguments")}
    for call in calls:
        made = variables(call.parent) if call.parent and call.role == "value" else []
        for given in call.all("arguments", "keywords")[:1]:
            is_small = shuffle.origin(given) or given.kind == "number"
            if (call.label in SEEDERS and is_small) or generators.intersection(made):
                yield shuffle.origin(given) or call
    fresh = [
        call
        for call in calls
        if shuffle.is_draw(call)
        and not (shuffle.is_own(call) or call["callee"].text in shuffle.origins)
        and call.label not in (*SEEDERS, "getRandomValues", "randomBytes", "urandom")
    ]
    is_stretched = shuffle.gives != "outcome" and shuffle.find("loop")
    if is_stretched and not any(_repeats(call, calls) for call in fresh):
        for call in fresh:
            sized = places(call.all("arguments")) & {*decks_in(call), *_lengths(shuffle)}
            if call in shuffle.origins.values() and not sized:
                yield call


def _lengths(shuffle: Shuffle) -> Iterator[str]:
    for assign in shuffle.find("assign"):
        if any(value.label in ("len", "length") for value in assign.all("value")):
            yield from variables(assign)


def _repeats(call: Node, calls: list[Node]) -> bool:
    """Whether a loop makes the call, directly or through the code's own functions."""
    chain = [call]
    for link in chain:
        names = {function.label for function in link.around("function")} - {""}
        chain += [caller for caller in calls if caller.label in names and caller not in chain]
    return any(map(loops_around, chain))
