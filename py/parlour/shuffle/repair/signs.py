"""Faults that can be named from the look of the code, before any fix is proved."""

from collections.abc import Iterator

from parlour.shuffle.languages.tree import Node, places
from parlour.shuffle.prover.result import Fault
from parlour.shuffle.repair import reasons
from parlour.shuffle.repair.draws import (
    CLOCKS,
    SEEDERS,
    SORTS,
    Shuffle,
    decks_in,
    loops_around,
    variables,
)


def evident_fault(shuffle: Shuffle) -> Fault | None:
    """A mistake that is enough to bias a shuffle."""
    coins = (Fault(coin.line, reasons.COIN_TOSS) for _, coin in coin_sorts(shuffle))
    return next(coins, None) or seed_fault(shuffle)


def fault_in(statements: list[Node], shuffle: Shuffle) -> Fault:
    """What was wrong with statements that Fisher-Yates has replaced."""
    if evident := evident_fault(shuffle):
        return evident
    calls = [call for statement in statements for call in shuffle.draws_in(statement)]
    calls = calls or list(filter(None, map(shuffle.origin, statements)))
    repeated = [call for call in calls if loops_around(call)]
    if not repeated:
        few = calls and not any(map(shuffle.is_own, calls))
        return Fault((calls or statements)[0].line, reasons.FEW_DRAWS if few else reasons.UNEVEN)
    loop, line = loops_around(repeated[0])[0], repeated[0].line
    if any(outer.role == "test" for outer in (repeated[0], *repeated[0].around())):
        return Fault(line, reasons.COIN_TESTS)
    draws = [draw for draw in shuffle.draws() if loop in loops_around(draw.node)]
    if draws and all(shuffle.is_from_whole_deck(draw) for draw in draws):
        if any(call.label in SORTS for call in shuffle.find("call")):
            return Fault(line, reasons.TIED_KEYS)
        if draws[0].high.text not in ("1", "2"):
            return Fault(line, reasons.RANDOM_PAIRS if draws[1:] else reasons.WHOLE_DECK)
    return Fault(line, reasons.UNEVEN)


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


def seed_fault(shuffle: Shuffle) -> Fault | None:
    """Where each shuffle seeds a generator: the library's, or one of the code's own."""
    seed = next(_seeds(shuffle), None)
    if seed is None:
        return None
    return Fault(seed.line, reasons.CLOCK_SEED if seed.label in CLOCKS else reasons.SMALL_SEED)


def _seeds(shuffle: Shuffle) -> Iterator[Node]:
    calls = [call for call in shuffle.find("call") if next(call.around("function"), None)]
    generators = {c["callee"].text for c in calls if shuffle.is_draw(c) and not c.all("arguments")}
    for call in calls:
        made = variables(call.parent) if call.parent and call.role == "value" else []
        given = call.all("arguments", "keywords")
        if given and (call.label in SEEDERS or generators.intersection(made)):
            yield shuffle.origin(given[0]) or call
    fresh = [
        call
        for call in calls
        if shuffle.is_draw(call)
        and not (shuffle.is_own(call) or call["callee"].text in shuffle.origins)
    ]
    if shuffle.find("loop") and not any(_repeats(call, calls) for call in fresh):
        for call in fresh:
            sized = places(call.all("arguments")) & {*decks_in(call), *_lengths(shuffle)}
            if call in shuffle.origins.values() and not sized and call.label != "getRandomValues":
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
