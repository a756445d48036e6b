"""The usual mistakes, each as the small edits that would undo it."""

from collections.abc import Iterator

from parlour.shuffle.languages.changes import Change, lines_of, plus, replace, replace_statement
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.tree import Node
from parlour.shuffle.prover.result import Fault
from parlour.shuffle.repair import reasons
from parlour.shuffle.repair.draws import (
    SEEDERS,
    SORTS,
    Draw,
    Shuffle,
    assigned,
    counters,
    decks_in,
    loops_around,
    resized,
    written,
)
from parlour.shuffle.repair.edits import Edit, edit
from parlour.shuffle.repair.signs import coin_sorts, seed_fault

_INCLUSIVE = {"<": "<=", ">": ">="}
_EXCLUSIVE = {"<=": "<", ">=": ">"}
_SMALLEST_DECK_SIZE = 8  # a smaller number in a loop's heading is an offset


def draw_edits(shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    for draw in shuffle.draws():
        if draw.node.role == "test":
            continue  # a chance, and not a position
        ranges = list(_ranges(draw, shuffle.is_from_whole_deck(draw), say))
        yield from ranges
        yield from _offsets(draw)
        if draw.form == "scaled" and draw.node.label in ("round", "ceil"):
            reason = reasons.ROUNDING if draw.node.label == "round" else reasons.ROUNDING_UP
            floored = edit(draw.node, reason, say.floor(draw.node))
            yield floored
            for other in ranges:
                if other.fault.reason == reasons.WHOLE_DECK:
                    yield other.together_with(floored)
                else:  # rounding down takes a range that is one longer
                    yield Edit(floored.fault, floored.changes + other.changes)
        yield from _exact_draws(draw, shuffle, say)


def _ranges(draw: Draw, whole_deck: bool, say: Editor) -> Iterator[Edit]:
    """Other ends for a draw's range."""
    high, low = draw.high, draw.low
    if not whole_deck:
        for end, outwards in ((high, 1), (low, -1)):
            if end and end.text != "0":
                yield edit(end, reasons.RANGE_SHORT, replace(end, plus(end.text, outwards)))
            if end:
                yield edit(end, reasons.RANGE_LONG, replace(end, plus(end.text, -outwards)))
        if low and low.kind != "number":
            yield edit(low, reasons.RANGE_WRONG, replace(low, "0"))
    reason = reasons.WHOLE_DECK if whole_deck else reasons.RANGE_WRONG
    loops = loops_around(draw.node)
    lengths = [say.length(name) for loop in loops[:1] for name in resized(loop)]
    for step in [name for loop in loops[:2] for name in counters(loop)] + lengths:
        if low and whole_deck and step not in lengths:
            yield edit(low, reason, replace(low, step))
        for amount in (-1, 0, 1) if step in lengths else (1, 0):
            yield edit(high, reason, replace(high, plus(step, amount)))
        if whole_deck:
            yield edit(high, reason, replace(high, f"{high.text} - {step}"))


def _offsets(draw: Draw) -> Iterator[Edit]:
    """`floor(real * i + 1)` and `floor(real * i) + 1`."""
    inner = draw.high.parent if draw.form == "scaled" else None
    for part in filter(None, (inner, draw.node)):
        outer = part.parent
        if outer and outer.label in ("+", "-") and outer["right"].text == "1":
            yield edit(outer, reasons.RANGE_SHIFTED, replace(outer, part.text))
            if draw.source and outer.label == "+":
                wider = replace(draw.high, plus(draw.high.text, 1))
                yield edit(outer, reasons.BRACKETS, wider, _without_right(outer))


def _without_right(binary: Node) -> Change:
    before = binary.source[binary.start : binary["right"].start].rstrip()[:-1].rstrip()
    return Change(binary.start + len(before), binary.end, "")


def _exact_draws(draw: Draw, shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    """A draw made afresh, in place of a modulo or of a generator of the code's own."""
    origin = shuffle.origin(draw.source) if draw.source else None
    if origin is None:
        return
    if fault := seed_fault(shuffle):
        exact = say.below(draw.high.text, None)
    elif draw.form == "modulo" or origin is not draw.source or origin.all("arguments"):
        fault = Fault(draw.node.line, reasons.MODULO if draw.form == "modulo" else reasons.SCALING)
        exact = say.below(draw.high.text, origin)
    else:
        return
    yield Edit(fault, (replace(draw.node, exact.text), *exact.needs))


def loop_edits(shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    """Other ends for the loops that draw."""
    for loop in shuffle.find("loop"):
        if not shuffle.origin(loop["body"]):
            continue
        first, last = _loop_ends(loop)
        sizes = [say.length(deck) for deck in decks_in(loop)[:2]]
        test = loop.get("test")
        is_bounded = test and last and test.label in _INCLUSIVE | _EXCLUSIVE
        at = loop.source.find(test.label, test["left"].end, test.end) if test and is_bounded else -1
        if test and at >= 0:
            other = (_INCLUSIVE | _EXCLUSIVE)[test.label]
            reason = reasons.STOPS_EARLY if test.label in _INCLUSIVE else reasons.LOOP_END
            yield edit(test, reason, Change(at, at + len(test.label), other))
        for end in filter(None, (last, first)):
            for amount in (1, -1):
                reason = _loop_reason(loop, end is last, amount)
                yield edit(end, reason, replace(end, plus(end.text, amount)))
            fixed = end.text.isdigit() and int(end.text) >= _SMALLEST_DECK_SIZE
            if fixed or end.label in ("/", "//"):
                for size in sizes:
                    reason = reasons.FIXED_SIZE if fixed else reasons.STOPS_EARLY
                    yield edit(end, reason, replace(end, plus(size, -(end is first))))


def _loop_ends(loop: Node) -> tuple[Node | None, Node | None]:
    ranges = (call for over in loop.all("over") for call in over.find("call"))
    if bounds := next((call.all("arguments") for call in ranges if call.label == "range"), None):
        return (bounds[0], bounds[1]) if bounds[1:] else (None, bounds[0])
    starts = (a.get("value") for init in loop.all("init") for a in init.find("assign"))
    test = loop.get("test")
    return next(starts, None), test["right"] if test and test.kind == "binary" else None


def _loop_reason(loop: Node, is_last: bool, amount: int) -> str:
    if not is_last:
        return reasons.LOOP_START
    heading = loop.all("over", "test")[0]
    downwards = heading.label in (">", ">=", "!=", "!==") or heading.text.endswith("-1)")
    downwards &= len(heading.all("arguments")) in (0, 3)
    return reasons.STOPS_EARLY if (amount < 0) == downwards else reasons.LOOP_END


def statement_edits(shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    yield from _seeds(shuffle)
    yield from _keys(shuffle, say)
    for node in shuffle.find("if", "loop"):
        if node is not node.statement or node.get("otherwise") or node.all("target", "init"):
            continue
        body = node["body"]
        moves = written(body) or any(call.label == "swap" for call in body.find("call"))
        if moves or any(body.find("jump")) or assigned(node) & set(shuffle.origins):
            yield edit(node, reasons.EXCEPTION, replace_statement(node, []))
        if node.kind == "if" and shuffle.draws_in(node):
            inside = body.children if body.kind == "block" else [body]
            lines = lines_of(inside[0], node.source[inside[0].start : inside[-1].end])
            yield edit(node, reasons.SKIPPED, replace_statement(node, lines))


def _seeds(shuffle: Shuffle) -> Iterator[Edit]:
    if (fault := seed_fault(shuffle)) is None:
        return
    for call in shuffle.find("call"):
        if call.label == "seed" and call.parent is call.statement:
            yield Edit(fault, (replace_statement(call.statement, []),))
        elif call.label in SEEDERS and call.all("arguments", "keywords"):
            yield Edit(fault, (replace(call, f"{call['callee'].text}()"),))


def _keys(shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    """Real keys for whole-number ones, and keys that are already there for a coin toss."""
    if not any(call.label in SORTS for call in shuffle.find("call")):
        return
    for draw in shuffle.draws():
        real = say.real(shuffle.origin(draw.node))
        yield edit(draw.node, reasons.TIED_KEYS, replace(draw.node, real.text), *real.needs)
    keys = [p.label for p in shuffle.find("property") if p.label and shuffle.draws_in(p)]
    for _, coin in coin_sorts(shuffle):
        if coin.label == "cmp_to_key":
            real = say.real(shuffle.origin(coin))
            key = replace(coin, f"lambda _: {real.text}")
            yield edit(coin, reasons.COIN_TOSS, key, *real.needs)
        for name in keys:
            yield edit(coin, reasons.COIN_TOSS, replace(coin, f"(a, b) => a.{name} - b.{name}"))
