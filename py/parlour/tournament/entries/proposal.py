"""Works out a table's reading from its first rows, and asks when they do not settle it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from parlour.errors import InputError
from parlour.text import folded, quoted
from parlour.text.tables import Row
from parlour.text.times import DATE, moments
from parlour.tournament.entries import words
from parlour.tournament.entries.cells import (
    ADDRESS,
    has_strategy_word,
    is_attempt,
    is_caption,
    is_excuse,
    is_signs,
    is_strategy,
    move_letters,
)
from parlour.tournament.entries.links import has_link
from parlour.tournament.entries.reading import (
    Column,
    Proposal,
    Reading,
    checked_parts,
    column_label,
    headings_in,
)
from parlour.tournament.strategy import LETTERS, MOVES, SIGNS, SITUATIONS

UNFINISHED = re.compile(
    r"in progress|never submitted|overdue|unfinished|incomplete|not finished|abandoned|partial"
    r"|in bearbeitung|nie abgegeben|en cours|jamais remis|en curso|nunca presentado",
    re.IGNORECASE,
)
_ORDINAL = (
    r"\d+(?:st|nd|rd|th)?|\b[a-z]$"
    r"|\b(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th)\b"
)
_NUMERIC = re.compile(r"[\d\s.,:/+%-]*+")


def holds_entry(cell: str) -> bool:
    return is_strategy(cell) or has_link(cell)


def propose(rows: list[Row], given: Reading, strategy: Column, name: Column) -> Proposal:
    """Completes what is given. `strategy` and `name` each choose one column."""
    width = max(len(row.cells) for row in rows)
    parts = checked_parts(given.columns, width) if given.columns is not None else None
    below = [row for row in rows if row.line > (given.header or 0)] or rows
    if strategy is not None:
        moves, rival = [_chosen(strategy, rows, width)], None
    elif parts:
        moves, rival = [c for c, part in enumerate(parts) if part in ("strategy", *MOVES)], None
    else:
        moves, rival = _strategy_columns(below, rows, width)
    header = _header(rows, moves) if given.header is None else given.header
    headings = headings_in(rows, header)
    body = [row for row in rows if row.line > header]
    question = ""
    if not parts:
        found, question = _moves_parts(moves, headings, body)
        found |= _other_parts([c for c in range(width) if c not in moves], headings, body)
        parts = [found.get(column, "") for column in range(width)]
    if strategy is not None:
        parts = ["" if part in ("strategy", *MOVES) else part for part in parts]
        parts[moves[0]] = "strategy"
    if name is not None:
        parts = ["" if part == "name" else part for part in parts]
        if str(name) != "0" and (column := _chosen(name, rows, width)) not in moves:
            parts[column] = "name"
    if rival is not None:
        both = " and ".join(column_label(column, headings) for column in (moves[0], rival))
        question = f"{both} both hold strategies; which one counts?"
    return Proposal(header, tuple(parts), question)


def _chosen(column: int | str, rows: list[Row], width: int) -> int:
    wanted = str(column).strip()
    if wanted.isdecimal() and len(wanted) < 10 and 1 <= int(wanted) <= width:
        return int(wanted) - 1
    for row in rows:
        for index, cell in enumerate(row.cells):
            if folded(cell) == folded(wanted):
                return index
    raise InputError(f"there is no column {quoted(wanted)}; give a heading, or 1 to {width}")


def _strategy_columns(body: list[Row], rows: list[Row], width: int) -> tuple[list[int], int | None]:
    """One column, or one for each move or few; and another that is as likely, if there is one."""
    cells = [[row.cell(column) for row in body] for column in range(width)]
    good = [[cell for cell in column if holds_entry(cell)] for column in cells]
    if 2 * max(map(len, good)) < len(body):
        lengths = move_lengths(body, range(width))
        if len(lengths) > 1 and sum(lengths.values()) >= (LETTERS if any(good) else 5):
            return list(lengths), None

    def merit(column: int) -> tuple[bool, bool, bool, int]:
        attempts = good[column] + [cell for cell in cells[column] if is_attempt(cell)]
        headed = any(words.says(row.cell(column), "strategy") for row in rows[:5])
        # A column that shows everyone the same example is not their entry.
        return bool(attempts), len(set(attempts)) > 1, headed, len(attempts)

    best, *others = sorted(range(width), key=merit, reverse=True)
    rivals = (c for c in others if good[c] and merit(c)[:3] == merit(best)[:3])
    return [best], next((c for c in rivals if _differ(cells[best], cells[c])), None)


def _differ(first: list[str], second: list[str]) -> bool:
    return any(
        holds_entry(b) and folded(a) != folded(b) for a, b in zip(first, second, strict=True)
    )


def move_lengths(rows: list[Row], columns: Sequence[int]) -> dict[int, int]:
    """For each column that mostly holds a few signs, how many."""
    table = [[move_letters(row.cell(column)) for column in columns] for row in rows]
    table = [row for row in table if sum(map(is_signs, row)) > 1]
    usual = {}  # for each column, its commonest length and how often it holds signs
    for column, cells in zip(columns, zip(*table, strict=True), strict=False):
        lengths = Counter(len(letters) for letters in cells if is_signs(letters))
        if lengths and (length := lengths.most_common(1)[0][0]) < LETTERS:
            usual[column] = length, lengths.total() / len(table)
    found = {column: length for column, (length, share) in usual.items() if share >= 0.5}
    return found if sum(found.values()) >= LETTERS else {c: usual[c][0] for c in usual}


def _header(rows: list[Row], moves: list[int]) -> int:
    """The line of the header or, if there is none, of the last title."""
    first = next((i for i, row in enumerate(rows) if _is_entry(row, moves)), len(rows))
    evidence = {row.line: _header_evidence(row, moves, rows[first:]) for row in rows[:first]}
    if most := max(evidence.values(), default=0):
        best = [line for line, count in evidence.items() if count == most]
        return best[-1] if most > 1 else best[0]  # the lower of two header rows says more
    titles = takewhile(lambda row: _is_title(row, moves[0]), rows[:first])
    return max((row.line for row in titles), default=0)


def _is_title(row: Row, column: int) -> bool:
    name = ", ".join(
        filter(None, (row.cell(c) for c in range(len(row.cells)) if c != column or not c))
    )
    return words.is_the_game(row.text) or is_caption(name, row.cell(column) if column else "")


def _is_entry(row: Row, moves: list[int]) -> bool:
    if len(moves) > 1:
        signs = [move_letters(row.cell(column)) for column in moves]
        # Nine different pairs of signs are the headings RR, RP and so on.
        return 3 * sum(map(is_signs, signs)) >= len(moves) and len(set(signs)) < 9
    written = row.cell(moves[0])
    if words.says(written, "strategy") and not has_link(written):
        return any(map(is_strategy, row.cells))
    return any(map(holds_entry, row.cells)) or has_strategy_word(written)


def _header_evidence(row: Row, moves: list[int], entries: list[Row]) -> int:
    written = [row.cell(column) for column in moves]
    if is_excuse(written[0] or row.text) or is_attempt(written[0]) or is_machine_row(row):
        return 0
    others = [c for c in range(len(row.cells)) if c not in moves and row.cell(c)]
    count = sum(words.is_heading(row.cell(column)) for column in others)
    count += 2 * (len(set(written)) > 3) + words.asks_for_strategy(written[0])
    # Words above numbers, dates or addresses are a heading in any language.
    unlike = (
        not _is_data(row.cell(c)) and not is_excuse(row.cell(c))
        for c in others
        if written[0] and entries and all(_is_data(entry.cell(c)) for entry in entries[:3])
    )
    return count + any(unlike)


def is_machine_row(row: Row) -> bool:
    """The last header row of a Qualtrics or SurveyMonkey export."""
    return row.cells[0].startswith('{"ImportId"') or "Open-Ended Response" in row.cells


def _is_data(cell: str) -> bool:
    return bool(cell and (_NUMERIC.fullmatch(cell) or moments(cell) or ADDRESS.fullmatch(cell)))


def _moves_parts(moves: list[int], headings: Row, body: list[Row]) -> tuple[dict[int, str], str]:
    """The parts of the columns that make up a strategy, and a question about their order."""
    if len(moves) == 1:
        return {moves[0]: "strategy"}, ""
    placed = {c: at for c in moves if (at := words.situation_of(headings.cell(c))) is not None}
    openings = [column for column in moves if column not in placed]
    if len(openings) > 1:
        openings = [column for column in openings if words.says(headings.cell(column), "opening")]
    if len(openings) == 1 and sorted(placed.values()) == list(SITUATIONS):
        return {openings[0]: MOVES[0]} | {c: MOVES[1 + at] for c, at in placed.items()}, ""
    lengths = move_lengths(body, moves)
    runs = [moves[a:b] for a in range(len(moves)) for b in range(a + 2, a + LETTERS + 1)]
    runs = [run for run in runs if sum(lengths.get(column, 1) for column in run) == LETTERS]
    fitting = {tuple(run) for run in runs if run == moves or run[-1] - run[0] < len(run)}
    if len(fitting) != 1:
        return dict.fromkeys(moves, "strategy"), (
            f"{len(moves)} columns hold {sum(lengths.values())} moves, a strategy has 10: "
            f"the opening move, then the replies to {' '.join(MOVES[1:])}; which columns count?"
        )
    run = fitting.pop()
    parts = dict(zip(run, MOVES if len(run) == LETTERS else ["strategy"] * len(run), strict=True))
    if _are_numbered([headings.cell(column) for column in run]):
        return parts, ""
    likely = {
        c: at for c in run[1:] if (at := words.likely_situation(headings.cell(c))) is not None
    }
    if sorted(likely.values()) == list(SITUATIONS):
        parts |= {column: MOVES[1 + at] for column, at in likely.items()}
    unplaced = next((column for column in run[1:] if column not in placed), run[1])
    return parts, (
        f"which situation is {column_label(unplaced, headings)}? Parlour cannot tell from the "
        "headings, and the order of the columns decides who wins."
    )


def _are_numbered(headings: list[str]) -> bool:
    """Whether the replies' headings only count them off, or follow the order of the ten letters."""
    opening, *replies = (" ".join(words.words_of(heading)) for heading in headings)
    if words.says(" ".join(headings[1:]), "won", "lost") or any(
        words.says(h, "opening") for h in headings[2:]
    ):
        return False
    if len(replies) == 3 and all(map(words.says, replies, SIGNS)):
        return not any(words.says(reply, "opponent") for reply in replies)
    rests = {re.sub(_ORDINAL, "", reply).strip() for reply in replies}
    counted = [opening] * (re.sub(_ORDINAL, "", opening).strip() in rests) + replies
    numbers = [[int(number[:9]) for number in re.findall(r"\d+", text)] for text in counted]
    return len(rests) == 1 and numbers == sorted(numbers)


def _other_parts(columns: list[int], headings: Row, body: list[Row]) -> dict[int, str]:
    cells = {column: [cell for row in body if (cell := row.cell(column))] for column in columns}
    cells = {column: found for column, found in cells.items() if found}
    addresses = {c: list(filter(ADDRESS.fullmatch, cells[c])) for c in cells}
    emails = {
        c: len(set(found)) for c, found in addresses.items() if 2 * len(found) >= len(cells[c])
    }
    times = {c: _time_merit(headings.cell(c), cells[c]) for c in cells}
    parts = {c: "status" for c in cells if any(map(UNFINISHED.fullmatch, cells[c]))}
    parts = {c: "status" for c in parts if words.says(headings.cell(c), "private")}
    if any(times.values()):
        parts[max(reversed(times), key=times.__getitem__)] = "time"  # the end, not the start
    if max(emails.values(), default=0) > 1:  # one address on every row is the teacher's
        parts[max(emails, key=emails.__getitem__)] = "email"
    texts = {c: cells[c] for c in cells if c not in parts and c not in emails and not times[c]}
    names = _name_columns(texts, headings, len(body))
    return parts | dict.fromkeys(names or sorted(emails, key=emails.__getitem__)[-1:], "name")


def _time_merit(heading: str, cells: list[str]) -> int:
    headed = words.says(heading, "time")
    times = [
        cell for cell in cells if moments(cell) and (headed or DATE.search(cell) or ":" in cell)
    ]
    if 2 * len(times) < len(cells) or re.search("birth|taken|spent|duration", folded(heading)):
        return 0
    return sum(1 + (":" in cell) + 2 * bool(DATE.search(cell)) for cell in times)


def _name_columns(cells: dict[int, list[str]], headings: Row, rows: int) -> list[int]:
    def headed(kind: str) -> list[int]:
        texts = (
            (c, re.sub("(?i)[ _]name|(?<=[a-z])(?-i:Name)", "", headings.cell(c))) for c in cells
        )
        return [column for column, text in texts if words.says_only(text, kind)]

    if (given := headed("given")) and (family := headed("family")):
        return [given[0], family[0]]
    merits = {c: _name_merit(headings.cell(c), set(cells[c]), rows) for c in cells}
    best = max(merits, key=merits.__getitem__, default=None)
    return [] if best is None or not merits[best] else [best]


def _name_merit(heading: str, values: set[str], rows: int) -> float:
    """Names are short, different from each other, and not numbers or remarks."""
    values = values - {"anonymous"}
    named, headed = words.says(heading, "name"), words.says(heading, "name", "person")
    texts = [v for v in values if not _NUMERIC.fullmatch(v[:60]) and not holds_entry(v)]
    if not values or (not named and words.says(heading, "private")):
        return 0
    plain = sum(len(text) <= 40 and text.count(" ") < 5 for text in texts)
    if not headed and (2 * plain <= len(values) or words.says(heading, "time")):
        return 0
    bonus = 2 * headed + 0.5 * named - words.says(heading, "strategy")
    return max(0.01, bonus + (len(values) + plain) / rows)
