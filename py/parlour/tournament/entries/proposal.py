"""Works out a table's reading from its first rows, and asks when they do not settle it."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from parlour.errors import InputError, Question
from parlour.text import folded, quoted
from parlour.text.tables import Row
from parlour.tournament.entries import grids, words
from parlour.tournament.entries.codes import has_code
from parlour.tournament.entries.columns import is_data, pupils_columns
from parlour.tournament.entries.links import has_link
from parlour.tournament.entries.reading import (
    Column,
    Proposal,
    Reading,
    checked_parts,
    column_label,
    headings_in,
)
from parlour.tournament.entries.spelling import Spelling


def holds_entry(cell: str, spelling: Spelling) -> bool:
    return spelling.is_strategy(cell) or (len(cell) > 20 and (has_link(cell) or has_code(cell)))


def propose(
    rows: list[Row],
    spelling: Spelling,
    given: Reading,
    strategy: Column = None,
    name: Column = None,
) -> Proposal:
    """Completes what is given. `strategy` and `name` each choose one column."""
    width, playing = max(len(row.cells) for row in rows), ("strategy", *spelling.game.slots)
    parts = [] if given.columns is None else checked_parts(given.columns, width, spelling.game)
    below = [row for row in rows if row.line > (given.header or 0)] or rows
    rival = question = None
    if strategy is not None:
        moves = [_chosen(strategy, rows, width)]
    elif not (moves := [column for column, part in enumerate(parts) if part in playing]):
        moves, rival = _strategy_columns(below, rows, width, spelling)
    header = _header(rows, moves, spelling) if given.header is None else given.header
    headings, body = headings_in(rows, header), [row for row in rows if row.line > header]
    names: list[list[int]] = []
    if not parts:
        others = [column for column in range(width) if column not in moves]
        found, names = pupils_columns(others, headings, body, spelling)
        parts = _with([found.get(column, "") for column in range(width)], "name", names[0])
        if len(moves) > 1:
            question = _place_grid(parts, sizes_of(body, moves, spelling), headings, spelling)
    if len(moves) == 1:
        parts = _with(["" if part in playing else part for part in parts], "strategy", moves)
    if name is not None:
        chosen = [] if str(name) == "0" else [_chosen(name, rows, width)]
        parts, names = _with(parts, "name", [c for c in chosen if c not in moves]), []
    if rival is not None:
        question = _which("strategy", [moves, [rival]], parts, headings)
    elif len(names) > 1 and not question:
        question = _which("name", names, parts, headings)
    return Proposal(header, tuple(parts), question)


def _with(parts: list[str], part: str, columns: list[int]) -> list[str]:
    return [part if c in columns else "" if old == part else old for c, old in enumerate(parts)]


def _as_option(parts: list[str]) -> str:
    return ",".join(part or "-" for part in parts)


def _which(part: str, choices: list[list[int]], parts: list[str], headings: Row) -> Question:
    labels = [" with ".join(column_label(c, headings) for c in choice) for choice in choices]
    ask = "names; which is to be shown?" if part == "name" else "strategies; which one counts?"
    return Question(
        f"{' and '.join(labels)} {'all' if choices[2:] else 'both'} hold {ask}",
        about="columns",
        candidates=[_as_option(_with(parts, part, choice)) for choice in choices],
        labels=[f"Use {label}" for label in labels],
    )


def _place_grid(
    parts: list[str], sizes: dict[int, int], headings: Row, spelling: Spelling
) -> Question | None:
    found, unplaced = grids.placed(sizes, headings, spelling)
    parts[:] = [found.get(column, part) for column, part in enumerate(parts)]
    if unplaced is None:
        return None
    if sum(sizes[column] for column in found) == spelling.length:
        problem = (
            f"which situation is {column_label(unplaced, headings)}? Parlour cannot tell from the "
            "headings, and the order of the columns decides who wins."
        )
    else:
        problem = (
            f"{len(sizes)} columns hold {sum(sizes.values())} moves, a strategy has "
            f"{spelling.length}: {' '.join(spelling.game.slots)}; which columns count?"
        )
    problem += " Check the guess at each column's part, and correct it."
    return Question(problem, about="columns", candidates=[_as_option(parts)])


def _chosen(column: int | str, rows: list[Row], width: int) -> int:
    wanted = str(column).strip()
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    for row in rows:
        for index, cell in enumerate(row.cells):
            if folded(cell) == folded(wanted):
                return index
    raise InputError(f"there is no column {quoted(wanted)}; give a heading, or 1 to {width}")


def _strategy_columns(
    body: list[Row], rows: list[Row], width: int, spelling: Spelling
) -> tuple[list[int], int | None]:
    """One column, or one for each move or few; and another that is as likely, if there is one."""
    cells = [[row.cell(column) for row in body] for column in range(width)]
    good = [[cell for cell in column if holds_entry(cell, spelling)] for column in cells]
    if 2 * max(map(len, good)) < len(body):
        sizes = _usual_sizes(body, range(width), spelling)
        if len(sizes) > 1 and sum(sizes.values()) >= spelling.length / (1 if any(good) else 2):
            return list(sizes), None

    def merit(column: int) -> tuple[bool, bool, bool, int, bool]:
        attempts = good[column] + list(filter(spelling.is_attempt, cells[column]))
        headed = any(words.says(row.cell(column), "strategy") for row in rows[:5])
        # A column that shows everyone the same example is not their entry.
        is_text = not (body and body[-1].cell(column).isdecimal())
        return bool(attempts), len(set(attempts)) > 1, headed, len(attempts), is_text

    def differs(column: int) -> bool:
        pairs = zip(cells[best], cells[column], strict=True)
        return any(b in good[column] and folded(a) != folded(b) for a, b in pairs)

    best, *others = sorted(range(width), key=merit, reverse=True)
    return [best], next((c for c in others if differs(c) and merit(c)[:3] == merit(best)[:3]), None)


def sizes_of(rows: list[Row], columns: list[int], spelling: Spelling) -> dict[int, int]:
    """How many moves each of a grid's columns holds."""
    usual = _usual_sizes(rows, columns, spelling)
    return {column: usual.get(column, 1) for column in columns}


def _usual_sizes(rows: list[Row], columns: Iterable[int], spelling: Spelling) -> dict[int, int]:
    """For each column that mostly holds a few moves, how many."""
    table = [[spelling.size(row.cell(column)) for column in columns] for row in rows]
    table = [row for row in table if sum(map(bool, row)) > 1]
    usual = {}  # for each column, its commonest size and how often it holds moves
    for column, cells in zip(columns, zip(*table, strict=True), strict=False):
        sizes = Counter(filter(None, reversed(cells)))  # in a tie, a heading loses
        if sizes and (size := sizes.most_common(1)[0][0]) < spelling.length:
            usual[column] = size, sizes.total() / len(table)
    found = {column: size for column, (size, share) in usual.items() if share >= 0.5}
    return found if sum(found.values()) >= spelling.length else {c: usual[c][0] for c in usual}


def _header(rows: list[Row], moves: list[int], spelling: Spelling) -> int:
    """The line of the header or, if there is none, of the last title."""
    first = next((i for i, row in enumerate(rows) if _is_entry(row, moves, spelling)), len(rows))
    evidence = {row.line: _evidence(row, moves, rows[first:], spelling) for row in rows[:first]}
    if most := max(evidence.values(), default=0):
        best = [line for line, count in evidence.items() if count == most]
        return best[-1] if most > 1 else best[0]  # the lower of two header rows says more
    titles = takewhile(lambda row: _is_title(row, moves[0], spelling), rows[:first])
    return max((row.line for row in titles), default=0)


def _is_title(row: Row, column: int, spelling: Spelling) -> bool:
    name = ", ".join(cell for c, cell in enumerate(row.cells) if cell and (c != column or not c))
    written = row.cell(column) if column else ""
    return words.after_the_game(row.text, spelling) == [] or words.is_caption(
        name, written, spelling
    )


def _is_entry(row: Row, moves: list[int], spelling: Spelling) -> bool:
    if len(moves) > 1:
        cells = [cell for column in moves if spelling.size(cell := row.cell(column))]
        pairs = {cell for cell in cells if spelling.size(cell) == 2}  # as the headings RR, RP, …
        return 3 * len(cells) >= len(moves) and len(pairs) < spelling.length - 1
    written = row.cell(moves[0])
    if words.says(written, "strategy") and not holds_entry(written, spelling):
        return any(map(spelling.is_strategy, row.cells))
    return any(holds_entry(cell, spelling) for cell in row.cells) or spelling.has_attempt(written)


def _evidence(row: Row, moves: list[int], entries: list[Row], spelling: Spelling) -> int:
    """How much speaks for this row as the header."""
    written = [row.cell(column) for column in moves]
    if words.is_excuse(written[0] or row.text) or spelling.is_attempt(written[0]):
        return 0
    others = [c for c in range(len(row.cells)) if c not in moves and row.cell(c)]
    count = sum(words.is_heading(row.cell(column)) for column in others)
    count += 2 * (len(set(written)) > 3) + words.asks_for_strategy(written[0])
    # Words above numbers, dates or addresses are a heading in any language.
    unlike = (
        not is_data(row.cell(c)) and not words.is_excuse(row.cell(c))
        for c in others
        if written[0] and entries and all(is_data(entry.cell(c)) for entry in entries[:3])
    )
    return 0 if is_machine_row(row) else count + any(unlike)


def is_machine_row(row: Row) -> bool:
    """The last header row of a Qualtrics or SurveyMonkey export."""
    return row.cells[0].startswith('{"ImportId"') or "Open-Ended Response" in row.cells
