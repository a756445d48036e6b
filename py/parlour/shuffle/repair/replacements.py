"""Fisher-Yates in place of a sort or a loop that does nothing but reorder one list."""

from collections.abc import Iterator
from itertools import islice

from parlour.shuffle.languages.changes import Change, lines_of, replace_statement
from parlour.shuffle.languages.editor import Editor
from parlour.shuffle.languages.tree import Node
from parlour.shuffle.repair import reasons
from parlour.shuffle.repair.draws import MOST_SUSPECTS, Shuffle, variables
from parlour.shuffle.repair.edits import Edit
from parlour.shuffle.repair.effects import can_go_first, generators_in, only_computes, reordered_by
from parlour.shuffle.repair.signs import coin_sorts, sign_in


def replacements(shuffle: Shuffle, editor: Editor) -> Iterator[Edit]:
    for sort, coin in islice(coin_sorts(shuffle), MOST_SUSPECTS):
        home = next(n for n in (sort, *sort.around()) if n.role in ("body", "otherwise"))
        cards = sort["callee"].get("object")
        if not cards or (shuffle.named(cards.label) and cards.kind == "attribute"):
            continue  # a getter or a setter may do anything
        if coin.role == "arguments" and can_go_first(sort, cards, home):
            before, deck, after = _around_sort(home, sort, cards, editor)
            for generator in generators_in([coin], shuffle):
                if only_computes(coin, shuffle, generator):
                    for lines, needs in _fisher_yates(deck, sort, generator, editor):
                        change = _instead_of(home, [*before, *lines, *after], editor)
                        yield Edit(coin.line, reasons.COIN_TOSS, (change, *needs))
    for loop in shuffle.drawing_loops():
        if loop is loop.statement and (sign := sign_in([loop], shuffle)):
            for generator in generators_in([loop], shuffle):
                if moved := reordered_by(loop, shuffle, generator):
                    for lines, needs in _fisher_yates(moved, loop, generator, editor):
                        yield Edit(*sign, (replace_statement(loop, lines), *needs))


def _around_sort(
    home: Node, sort: Node, cards: Node, editor: Editor
) -> tuple[list[str], str, list[str]]:
    """The lines that name the sort's list, that name, and the lines that then use it."""
    value = cards.text if sort.label == "sort" else editor.copy(cards.text)
    owner = sort.parent if sort.role == "value" else None
    kept = variables(owner) if owner and home in (owner, owner.parent) else []

    def using(text: str) -> list[str]:
        whole = home.source[home.start : sort.start] + text + home.source[sort.end : home.end]
        return lines_of(home, editor.end(f"return {whole}") if _is_result(home) else whole)

    if value == cards.text and cards.is_place:
        is_all = home.kind == "statement" and (owner is home or kept == [value])
        return [], value, [] if is_all else using(value)
    if owner and owner.declares and kept == [owner["target"].label] and not home.children[1:]:
        return using(value), kept[0], []
    deck = editor.unused("shuffled")
    return lines_of(home, editor.declare(deck, value)), deck, using(deck)


def _is_result(body: Node) -> bool:
    """Whether it is an expression that stands for a function's whole body."""
    return bool(body.parent and body.parent.kind == "function")


def _instead_of(home: Node, lines: list[str], editor: Editor) -> Change:
    """The body of an arrow function, a loop or an `if` gets braces, if it had none."""
    if home.parent is None or home.parent.kind == "block":
        return replace_statement(home, lines)
    indent, before, after = home.parent.indent, home.source[: home.start].rstrip(), home.end
    if before.endswith("(") and _is_result(home):
        before, after = before[:-1].rstrip(), home.source.index(")", after) + 1
    gap = f"\n{indent}" if "//" in before.rpartition("\n")[2] else " "  # after a comment
    inside = "".join(f"\n{indent}{editor.tab}{line}" for line in lines)
    return Change(len(before), after, f"{gap}{{{inside}\n{indent}}}")


def _fisher_yates(
    deck: str, replaced: Node, generator: Node, editor: Editor
) -> Iterator[tuple[list[str], tuple[Change, ...]]]:
    """The loop, for each way to ask the generator, with names that the code leaves free."""
    scope = next(replaced.around("function"), editor.root)
    rest = scope.source[scope.start : replaced.start] + scope.source[replaced.end : scope.end]
    i = editor.unused("i", f"{rest} {deck} {generator['callee'].text}")
    j = editor.unused("j", f"{rest} {deck} {generator['callee'].text} {i}")
    for partner, needs in editor.below(f"{i} + 1", generator):
        yield editor.fisher_yates(deck, i, j, partner), needs
