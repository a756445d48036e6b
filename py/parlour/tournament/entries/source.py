"""Tells what kind of input this is, and hands it to its reader.

The readers are imported when they are needed, which keeps the page's start-up short.
"""

import re
from collections.abc import Iterable
from itertools import chain, islice

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import check_decoded, content_of, decode, plain_newlines, quoted, without_colours
from parlour.text.tables import lines_of
from parlour.tournament.entries.cells import Entry, is_attempt, is_strategy
from parlour.tournament.entries.reading import SAMPLE, Document, Options
from parlour.tournament.strategy import MAX_ENTRANTS, STRATEGY, check_size

MAX_BYTES = 20 * 2**20
MAX_LINES = 10 * MAX_ENTRANTS

_LONGEST_SHEET_AS_TEXT = 100_000
_MOST_TITLES = 100
_COMMENT = r"(?m)^[ \t]*+(?:#++(?!\S)|//|```|~~~|sep=.$).*"
_LITERAL = r"\s*+(?:[\w :\[\]]{1,60}=\s*+)?(?=[\[{(])"
_LITERAL_GOES_ON = r"""[\[{(]\s*+(?:$|[\[\]{}("'“„‘#]|[rpsRPS]{6}|[^\W\d]\w*+:)"""
_FLAT_LIST = r"""\s*+\[(?:\s*+(?:"\w{10}"|'\w{10}')\s*+(?:,|(?=\])))*+\s*+\]\s*+"""
_TEN_LETTERS = r"[rpsRPS]{10}\b"


def read(source: object, document: Document, options: Options) -> Steps[None]:
    """Fills in the document. Bad rows are kept there; a fault that ends reading is raised."""
    content = content_of(source, "source", MAX_BYTES)
    if isinstance(content, bytes) and content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        yield from _read_workbook(content, document, options)
        return
    if isinstance(content, bytes):
        document.text = text = decode(content, options.encoding)
        check_decoded(lines_of(text), encoding=options.encoding)
    else:
        document.text = text = plain_newlines(content)
    if (count := text.count("\n") + 1) > MAX_LINES:
        raise InputError(f"more than {MAX_LINES:,} lines; the limit is {MAX_ENTRANTS:,} entrants")
    if count > MAX_ENTRANTS + _MOST_TITLES and not text.lstrip().startswith(("[", "{")):
        _refuse_past_limit(text, _TEN_LETTERS + ".*", text.find("\n"))  # after any header
    if options != Options() or not _read_bare_list(text, document):
        yield from _read_text(
            without_colours(text).replace("_x000D_", ""), count, document, options
        )
    check_size(len(document.entries), fewest=0)


def _refuse_past_limit(text: str, entry: str, start: int = 0) -> None:
    """Counts entries by a pattern, which is much quicker than reading them."""
    found = islice(re.compile(entry).finditer(text, start), MAX_ENTRANTS + 1)
    check_size(sum(1 for _ in found), fewest=0)


def _read_bare_list(text: str, document: Document) -> bool:
    """The quick way with nothing but whole strategies, bare or as a flat list of strings."""
    if "[" in text[:100] and re.fullmatch(_FLAT_LIST, text):
        text = text.translate(str.maketrans("", "", "[]'\""))
    if re.search(r"[^rpsRPS,;\s]", text):
        return False
    plain = text.lower().replace(",", " ").replace(";", " ")
    words = plain.split(maxsplit=MAX_ENTRANTS + 1)
    if not all(map(STRATEGY.fullmatch, words[: MAX_ENTRANTS + 1])):
        return False
    check_size(len(words), fewest=0)
    lines = enumerate(lines_of(plain), 1)
    document.entries = [
        Entry(number, "", word, True) for number, line in lines for word in line.split()
    ]
    return True


def _read_text(text: str, count: int, document: Document, options: Options) -> Steps[None]:
    from parlour.tournament.entries import lines, links, records, table

    if links.has_link(text) and not table.separator_of_links(text):
        document.form = "the hand-in links in the text"
        document.entries = yield from links.read_links(text, document.notes)
        lines.drop_titles(enumerate(lines_of(text), 1), document, options)
        return
    text = _without_comments(text, document)
    if (start := _literal_start(text)) is not None:
        if len(text) > 11 * MAX_ENTRANTS:  # count records, or else the values of one flat list
            is_flat = text.count("]") + text.count("}") < _MOST_TITLES
            _refuse_past_limit(text, _TEN_LETTERS + ("" if is_flat else r"[^\]}]*+"))
        yield from records.read_literal(text, start, document, options)
    elif separator := table.separator_of_links(text) or table.find_separator(text):
        yield from table.read_delimited(text, separator, count, document, options)
    else:
        yield from lines.read_list(enumerate(lines_of(text), 1), count, document, options)


def _without_comments(text: str, document: Document) -> str:
    """Blanks comments, code fences and Excel's `sep=` line; lines keep their numbers."""
    line, counted_to = 1, 0

    def blanked(comment: re.Match[str]) -> str:
        nonlocal line, counted_to
        if _is_row(comment[0]):
            return comment[0]
        line, counted_to = line + text.count("\n", counted_to, comment.start()), comment.start()
        document.set_aside.append((line, "a comment", comment[0]))
        return ""

    has_mark = any(mark in text for mark in "#/`~") or "sep=" in text[:100]
    return re.sub(_COMMENT, blanked, text) if has_mark else text


def _is_row(line: str) -> bool:
    """A header that starts with the heading `#`, or an entrant whose name looks like a comment."""
    first, *others = re.split(r"[,;\t|]", line, maxsplit=50)
    is_header = first.strip() == "#" and bool(others)
    return is_header or (not is_strategy(first.lstrip("#/ ")) and any(map(is_strategy, others)))


def _literal_start(text: str) -> int | None:
    """Where a list or an object opens; `[8b] Team Otter: …` and `[09:10] …` are ordinary lines."""
    if not (lead := re.match(_LITERAL, text)):
        return None
    closed = text[-100:].rstrip().rstrip(";").endswith(("]", "}", ")"))
    whole = closed and text[lead.end()] != "(" and text.count("]") + text.count("}") == 1
    return lead.end() if whole or re.compile(_LITERAL_GOES_ON).match(text, lead.end()) else None


def _read_workbook(data: bytes, document: Document, options: Options) -> Steps[None]:
    """The chosen sheet, or else the first that holds strategies."""
    if not data.startswith(b"PK"):
        raise InputError(
            "this is an old .xls file, or a workbook with a password; save it as .xlsx or CSV"
        )
    from parlour.text.workbooks import sheets
    from parlour.tournament.entries.links import has_link
    from parlour.tournament.entries.table import read_table

    found = sheets(data, MAX_BYTES)
    document.sheets = list(found)
    if not found or options.sheet not in (None, *found):
        known = ", ".join(map(quoted, found)) or "none"
        raise InputError(
            f"there is no sheet {quoted(options.sheet or '')}; the workbook has {known}"
        )
    starts = {t: list(islice(found[t], SAMPLE)) for t in found if options.sheet in (None, t)}

    def holding(title: str) -> int:
        rows = (any(is_attempt(c) or has_link(c) for c in row.cells) for row in starts[title])
        return min(2, sum(rows))  # one strategy alone may be the example on a sheet of instructions

    title = max(starts, key=holding)
    document.form = f"the sheet {quoted(title)}"
    if others := [quoted(other) for other in found if other != title]:
        document.notes.append(f"other sheets were not used: {', '.join(others)}")
    rows = []
    for row in chain(starts[title], found[title]):
        rows.append(row)
        if len(rows) % 128 == 0:
            yield len(rows) / (len(rows) + 10_000)  # an estimate: few sheets declare their size
            check_size(len(rows) - _MOST_TITLES, fewest=-_MOST_TITLES)
    last = rows[-1].line if rows else 1
    if last + sum(sum(map(len, row.cells)) for row in rows) <= _LONGEST_SHEET_AS_TEXT:
        cells = {row.line: row.cells for row in rows}
        width = max(map(len, cells.values()), default=0)
        document.text = "".join(_tab_separated(cells.get(n, []), width) for n in range(1, last + 1))
    yield from read_table(iter(rows), last, document, options)
    check_size(len(document.entries), fewest=0)


def _tab_separated(cells: list[str], width: int) -> str:
    padded: Iterable[str] = (" ".join(cell.split()) for cell in cells + [""] * (width - len(cells)))
    return "\t".join('"' + c.replace('"', '""') + '"' if '"' in c else c for c in padded) + "\n"
