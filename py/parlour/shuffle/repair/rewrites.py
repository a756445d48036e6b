"""Fisher-Yates in place of the faulty statements, for when no small edit will do."""

from collections.abc import Iterator

from parlour.shuffle.languages.changes import Change, lines_of, replace_statement
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.tree import Node, places
from parlour.shuffle.repair import reasons
from parlour.shuffle.repair.draws import Shuffle, assigned, decks_in, variables, written
from parlour.shuffle.repair.edits import Edit, edit
from parlour.shuffle.repair.signs import coin_sorts, fault_in, seed_fault

_MOST_DECKS = 3


def rewrites(shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    """The least disturbance first: a sort, one statement, then all that take part."""
    for sort, coin in coin_sorts(shuffle):
        if cards := sort["callee"].get("object"):
            yield edit(coin, reasons.COIN_TOSS, _instead_of_sort(sort, cards, shuffle, say))
    blocks = [s if s.kind == "block" else s["body"] for s in shuffle.scopes]
    parts = [_taking_part(block, shuffle) for block in blocks if block.kind == "block"]
    for statements in parts:
        for statement in statements:
            if shuffle.origin(statement) and any(statement.find("loop", "function")):
                yield from _instead_of([statement], shuffle, say)
    for statements in filter(None, parts):
        yield from _instead_of(statements, shuffle, say)


def _taking_part(block: Node, shuffle: Shuffle) -> list[Node]:
    """The statements that draw, or that pass on what an earlier one changed."""
    statements: list[Node] = []
    changed: set[str] = set()
    for statement in block.children:
        if statement.kind == "function" or (block.parent is None and _defines(statement)):
            continue
        changes = {*assigned(statement), *written(statement)}
        moves = changes or statement.kind in ("jump", "if")
        if shuffle.draws_in(statement) or (moves and changed & places([statement])):
            statements.append(statement)
            changed |= changes
    return statements


def _defines(statement: Node) -> bool:
    return any(function.label for function in statement.find("function"))


def _instead_of(statements: list[Node], shuffle: Shuffle, say: Editor) -> Iterator[Edit]:
    fault, first, last = fault_in(statements, shuffle), statements[0], statements[-1]
    decks = list(dict.fromkeys(deck for statement in statements for deck in decks_in(statement)))
    stored = [name for a in last.find("assign") if last.kind != "loop" for name in variables(a)]
    result = last.get("value") if last.label == "return" else None
    for deck in list(dict.fromkeys(stored + decks))[:_MOST_DECKS]:
        versions: list[tuple[list[Node], str, list[str], list[str]]]
        if result is None:
            versions = [(statements, deck, [], [])]
        else:
            copy = say.unused("shuffled")
            ends = [say.declare(copy, say.copy(deck))], [say.end(f"return {copy}")]
            versions = [(statements[:-1], deck, [], []), (statements, copy, *ends)]
        for replaced, cards, before, after in filter(lambda version: version[0], versions):
            loop, needs = _fisher_yates(cards, replaced, shuffle, say)
            changes = [replace_statement(first, before + loop + after)]
            changes += [replace_statement(statement, []) for statement in replaced[1:]]
            yield Edit(fault, (*changes, *needs))


def _instead_of_sort(sort: Node, cards: Node, shuffle: Shuffle, say: Editor) -> Change:
    """Shuffle what was sorted just before the statement, which then uses the shuffled list."""
    bodies = (node for node in (sort, *sort.around()) if node.role in ("body", "otherwise"))
    home = next(bodies)
    value = cards.text if sort.label == "sort" else say.copy(cards.text)
    owner = sort.parent if sort.role == "value" else None
    kept = variables(owner) if owner and home in (owner, owner.parent) else []

    def using(text: str) -> list[str]:
        source = home.source
        return lines_of(home, source[home.start : sort.start] + text + source[sort.end : home.end])

    if value == cards.text and cards.is_place:
        deck, before, after = value, [], [] if owner is home or kept == [value] else using(value)
    elif kept and len(home.all("value")) == 1:
        deck, before, after = kept[0], using(value), []
    else:
        deck = say.unused("shuffled")
        before, after = lines_of(home, say.declare(deck, value)), using(deck)
    if home.kind == "jump" and not after:
        after = using(deck)
    loop, _ = _fisher_yates(deck, [sort], shuffle, say)
    if home.parent and home.parent.kind == "block":
        return replace_statement(home, before + loop + after)
    if home.parent and home.parent.kind == "function":
        after = lines_of(home, say.end("return " + "\n".join(after or [deck])))
    return _as_block(home, before + loop + after, say)


def _as_block(body: Node, lines: list[str], say: Editor) -> Change:
    """Braces for the body of an arrow function, a loop or an `if`, which had none."""
    indent = (body.parent or body).indent
    start = len(body.source[: body.start].rstrip())
    inside = "".join(f"\n{indent}{say.tab}{line}" for line in lines)
    return Change(start, body.end, f" {{{inside}\n{indent}}}")


def _fisher_yates(
    deck: str, replaced: list[Node], shuffle: Shuffle, say: Editor
) -> tuple[list[str], tuple[Change, ...]]:
    """The loop, with the generator that the code used and names that it leaves free."""
    first, last = replaced[0], replaced[-1]
    scope = next(first.around("function"), say.root)
    rest = scope.source[scope.start : first.start] + scope.source[last.end : scope.end]
    i = say.unused("i", f"{rest} {deck}")
    j = say.unused("j", f"{rest} {deck} {i}")
    draws = (call for node in (*replaced, *shuffle.scopes) for call in shuffle.draws_in(node))
    like = None if seed_fault(shuffle) else next((c for c in draws if not shuffle.is_own(c)), None)
    partner = say.below(f"{i} + 1", like or _puzzle_draw(shuffle))
    return say.fisher_yates(deck, i, j, partner.text), partner.needs


def _puzzle_draw(shuffle: Shuffle) -> Node | None:
    calls = (call for call in shuffle.find("call") if call["callee"].text == "rand")
    return next((c for c in calls if c.all("arguments") and not shuffle.is_own(c)), None)
