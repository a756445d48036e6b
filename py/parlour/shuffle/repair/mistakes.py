"""The usual mistakes, each as the edits to one draw, bound or comparison that would undo it."""

from collections.abc import Iterator

from parlour.shuffle.languages.changes import Change, plus, replace
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.tree import Node, places
from parlour.shuffle.repair import reasons
from parlour.shuffle.repair.draws import (
    CLOCKS,
    SEEDERS,
    SORTS,
    Draw,
    Shuffle,
    counters,
    decks_in,
    loops_around,
    resized,
)
from parlour.shuffle.repair.edits import Edit
from parlour.shuffle.repair.effects import generators_in, only_computes
from parlour.shuffle.repair.reasons import Mistake
from parlour.shuffle.repair.signs import coin_sorts, exceptions, seed_sign, tester

_INCLUSIVE = {"<": "<=", ">": ">="}
_OTHER_END = _INCLUSIVE | {"<=": "<", ">=": ">"}
_FOR_SORTING = (*SORTS, "map", "zip", "list", "slice", "len", "range", "int", "floor", "round")
_SMALLEST_DECK_SIZE = 8  # a smaller number in a loop's heading is an offset


def _moved(end: Node, amount: int, mistake: Mistake, shuffle: Shuffle) -> Edit:
    """An end that is a setting, such as the number of cards to leave on top, has to stay."""
    safe = shuffle.gives == "outcome" or only_computes(end, shuffle)
    return Edit(end.line, mistake, (replace(end, plus(end.text, amount)),), safe)


def _replaced(node: Node, text: str, mistake: Mistake, shuffle: Shuffle) -> Edit:
    return Edit(node.line, mistake, (replace(node, text),), only_computes(node, shuffle))


def draw_edits(shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    is_seeded = bool(seed_sign(shuffle))
    for draw in shuffle.draws:
        is_chance = shuffle.gives != "outcome" and tester(draw.node)
        if is_chance or shuffle.has_partner(draw):
            continue
        ranges = [*_ranges(draw, shuffle, editor), *_offsets(draw)]
        if shuffle.is_shared(draw.node):  # its other callers count on the range that it has
            ranges = [edit._replace(safe=False) for edit in ranges]
        yield from ranges
        if draw.form == "scaled" and draw.node.label in ("round", "ceil"):
            yield from _floored(draw, ranges, shuffle, editor)
        if not is_seeded:
            yield from _exact_draws(draw, shuffle, editor)


def _ranges(draw: Draw, shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    """Other ends for a draw's range."""
    high, low, loops = draw.high, draw.low, loops_around(draw.node)
    whole_deck = shuffle.is_from_whole_deck(draw)
    if not whole_deck:
        decks = shuffle.lists_picked_from(draw) if high.kind == "number" else []
        for text in (plus(editor.length(deck), amount) for deck in decks for amount in (0, -1)):
            yield _replaced(high, text, reasons.RANGE_WRONG, shuffle)
        for end, outwards in ((high, 1), (low, -1)):
            if end and end.text != "0" and not (decks and end is high):
                yield _moved(end, outwards, reasons.RANGE_SHORT, shuffle)
            if end:
                yield _moved(end, -outwards, reasons.RANGE_LONG, shuffle)
        if low and low.kind != "number":
            yield _replaced(low, "0", reasons.RANGE_WRONG, shuffle)
    mistake = reasons.WHOLE_DECK if whole_deck else reasons.RANGE_WRONG
    lengths = [editor.length(name) for loop in loops[:1] for name in resized(loop)]
    # A counter can pass an end that the loop does not share: `randint(i, 51)` on 53 cards.
    headings = places(part for loop in loops[:1] for part in loop.all("init", "test", "over"))
    shares_end = whole_deck and bool(places([high])) and places([high]) <= headings
    is_partial = whole_deck and shuffle.gives == "selection"  # its loop stops short of the end
    for step in [name for loop in loops[:2] for name in counters(loop)] + lengths:
        if step not in lengths and (is_partial or (low and shares_end)):
            yield from _starting_at(step, draw, shuffle)
        for amount in (-1, 0, 1) if step in lengths else (1, 0):
            yield _replaced(high, plus(step, amount), mistake, shuffle)
        if shares_end:
            yield Edit(high.line, mistake, (replace(high, f"{high.text} - {step}"),))


def _starting_at(counter: str, draw: Draw, shuffle: Shuffle) -> Iterator[Edit]:
    if draw.low:
        yield _replaced(draw.low, counter, reasons.WHOLE_DECK, shuffle)
        return
    high, start = draw.high, draw.node.start
    if draw.form == "range":
        yield Edit(high.line, reasons.WHOLE_DECK, (replace(high, f"{counter}, {high.text}"),))
    shifted = Change(start, start, f"{counter} + "), replace(high, f"{high.text} - {counter}")
    yield Edit(high.line, reasons.WHOLE_DECK, shifted)


def _offsets(draw: Draw) -> Iterator[Edit]:
    """`floor(real * i + 1)`, `floor(real * i) + 1`, and a die that starts at 0."""
    inner = draw.high.parent if draw.form == "scaled" else None
    for part in filter(None, (inner, draw.node)):
        outer = part.parent
        if outer and outer.label in ("+", "-") and outer["right"].text == "1":
            if part.role == "right":
                continue
            yield Edit(outer.line, reasons.RANGE_SHIFTED, (replace(outer, part.text),))
            if draw.source and outer.label == "+":
                wider = replace(draw.high, plus(draw.high.text, 1))
                yield Edit(outer.line, reasons.BRACKETS, (wider, _without_right(outer)))
        elif part is draw.node and not (draw.low or loops_around(part)):
            yield Edit(part.line, reasons.RANGE_SHIFTED, (Change(part.end, part.end, " + 1"),))


def _without_right(binary: Node) -> Change:
    before = binary.source[binary.start : binary["right"].start].rstrip()[:-1].rstrip()
    return Change(binary.start + len(before), binary.end, "")


def _floored(draw: Draw, ranges: list[Edit], shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    """Rounding down. With a range that is one longer, it gives the numbers that `round` gave."""
    is_round, floor = draw.node.label == "round", editor.floor(draw.node)
    mistake = reasons.ROUNDING if is_round else reasons.ROUNDING_UP
    floored = Edit(draw.node.line, mistake, (floor,), not shuffle.is_shared(draw.node))
    if is_round:
        longer = replace(draw.high, plus(draw.high.text, 1))
        yield Edit(floored.line, mistake, (floor, longer))
    yield floored
    for other in ranges:
        both = other.together_with(floored)
        is_one_mistake = other.mistake is not reasons.WHOLE_DECK
        yield both._replace(line=floored.line, mistake=mistake) if is_one_mistake else both


def _exact_draws(draw: Draw, shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    """The same range, asked of the same generator, in place of a modulo or a scaled number."""
    if draw.source is None:
        return
    mistake = reasons.MODULO if draw.form == "modulo" else reasons.SCALING
    for generator in generators_in([draw.source], shuffle):
        if draw.form == "scaled" and generator is draw.source and not generator.all("arguments"):
            continue
        if draw.form == "scaled" and draw.high.parent and draw.high.parent.parent is not draw.node:
            continue  # more than the product is rounded
        safe = only_computes(draw.source, shuffle, generator)
        for text, needs in editor.below(draw.high.text, generator):
            yield Edit(draw.node.line, mistake, (replace(draw.node, text), *needs), safe)


def bound_edits(shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    """Other ends for the loops that use a draw, and for the comparisons that do."""
    for comparison in shuffle.find("binary"):
        if comparison.label in _OTHER_END and shuffle.origin(comparison):
            yield Edit(comparison.line, reasons.COMPARISON, (_other_end(comparison),))
    paired = {loops_around(d.node)[0] for d in shuffle.draws if shuffle.has_partner(d)}
    for loop in shuffle.drawing_loops():
        test = loop.get("test")
        if loop in paired or (test and shuffle.origin(test)):
            continue
        yield from _early_return(loop)
        first, last = _loop_ends(loop)
        if test and last and test.label in _OTHER_END:
            mistake = reasons.STOPS_EARLY if test.label in _INCLUSIVE else reasons.LOOP_END
            yield Edit(test.line, mistake, (_other_end(test),), only_computes(last, shuffle))
        for end in filter(None, (last, first)):
            fixed = end.text.isdigit() and int(end.text) >= _SMALLEST_DECK_SIZE
            for amount in (-1,) if fixed else (1, -1):
                yield _moved(end, amount, _loop_mistake(loop, end is last, amount), shuffle)
            for deck in decks_in(loop)[:2] if fixed or end.label in ("/", "//") else ():
                mistake = reasons.FIXED_SIZE if fixed else reasons.STOPS_EARLY
                yield _replaced(end, plus(editor.length(deck), -(end is first)), mistake, shuffle)


def _early_return(loop: Node) -> Iterator[Edit]:
    """A `return` that ends a loop's body, where it should follow the loop."""
    is_last = loop.parent and loop.parent.children[-1] is loop
    match loop["body"].children:
        case [*_, before, Node(kind="jump", label="return") as jump] if is_last:
            after = Change(loop.end, loop.end, f"\n{loop.indent}{jump.text}")
            yield Edit(jump.line, reasons.EARLY_RETURN, (Change(before.end, jump.end, ""), after))


def _other_end(comparison: Node) -> Change:
    """`<` for `<=`, and so on."""
    sign = comparison.label
    at = comparison.source.rindex(sign, comparison["left"].end, comparison["right"].start)
    return Change(at, at + len(sign), _OTHER_END[sign])


def _loop_ends(loop: Node) -> tuple[Node | None, Node | None]:
    ranges = (call for over in loop.all("over") for call in over.find("call"))
    if bounds := next((call.all("arguments") for call in ranges if call.label == "range"), None):
        return (bounds[0], bounds[1]) if bounds[1:] else (None, bounds[0])
    starts = (a.get("value") for init in loop.all("init") for a in init.find("assign"))
    test = loop.get("test")
    return next(starts, None), test["right"] if test and test.kind == "binary" else None


def _loop_mistake(loop: Node, is_last: bool, amount: int) -> Mistake:
    if not is_last:
        return reasons.LOOP_START
    heading = loop.all("over", "test")[0]
    downwards = heading.label in (">", ">=", "!=", "!==") or heading.text.endswith("-1)")
    downwards &= len(heading.all("arguments")) in (0, 3)
    return reasons.STOPS_EARLY if (amount < 0) == downwards else reasons.LOOP_END


def other_edits(shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    for call in shuffle.find("call"):
        given = call.all("arguments")
        if call.label in SEEDERS and len(given) == 1 and _is_the_time(given[0]):
            yield Edit(call.line, reasons.CLOCK_SEED, (replace(given[0], ""),))
    if any(call.label in SORTS for call in shuffle.find("call")):
        yield from _keys(shuffle, editor)
    for test in exceptions(shuffle):
        for constant in ("0", "1"):
            yield Edit(test.line, reasons.EXCEPTION, (replace(test, constant),), safe=False)


def _is_the_time(seed: Node) -> bool:
    """Whether it is this very moment, which replays nothing, and not the day or the hour."""
    calls = {call.label for call in seed.find("call")} - {"int"}
    names = {name.label for name in seed.find("name")} - {"int"}
    signs = {binary.label for binary in seed.find("binary")}
    return bool(calls) and calls | names <= {*CLOCKS} and signs <= {"*"}


def _keys(shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    """Real keys for whole-number ones, and keys in place of a coin toss."""
    for draw in shuffle.draws:
        for generator in generators_in([draw.node], shuffle):
            if real := editor.real(generator):
                safe = only_computes(draw.node, shuffle, generator) and _only_sorts(draw, shuffle)
                changes = replace(draw.node, real.text), *real.needs
                yield Edit(draw.node.line, reasons.TIED_KEYS, changes, safe)
    keys = [p for p in shuffle.find("property") if p.label and shuffle.draws_in(p)]
    for _, coin in coin_sorts(shuffle):
        for generator in generators_in([coin], shuffle):
            safe = only_computes(coin, shuffle, generator)
            alike = [key.label for key in keys if generator.text in key.text]
            for text, needs in editor.by_keys(generator, alike):
                yield Edit(coin.line, reasons.COIN_TOSS, (replace(coin, text), *needs), safe)


def _only_sorts(draw: Draw, shuffle: Shuffle) -> bool:
    """Whether a key goes nowhere but into the sort, as a roll that is shown or kept would."""
    function = next(draw.node.around("function"), None)
    if function and function.parent and function.parent.label in SORTS:
        return function["body"] is draw.node
    home = next((f for f in draw.node.around("function") if f.label), None)
    if home is None:
        return False
    calls = (call for call in home.find("call") if not shuffle.is_draw(call))
    targets = [target for assign in home.find("assign") for target in assign.all("target")]
    return all(call.label in _FOR_SORTING and not shuffle.is_own(call) for call in calls) and all(
        target.kind == "name" and target.scope in home.find("function") for target in targets
    )
