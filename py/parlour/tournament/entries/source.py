"""Tells what kind of input this is, and hands it to its reader.

The readers are imported when they are needed, which keeps the page's start-up short.
"""

import re
from itertools import islice
from unicodedata import name

from parlour._steps import Steps
from parlour.errors import InputError, Question
from parlour.text import check_decoded, content_of, decode, plain_newlines, without_colours
from parlour.text.tables import lines_of
from parlour.tournament.entries.codes import TAKEN, has_code, take_codes
from parlour.tournament.entries.entry import Entry, clean_names
from parlour.tournament.entries.reading import MOST_TITLES, Document, Options, Reading
from parlour.tournament.game import Game
from parlour.tournament.strategy import MAX_ENTRANTS, check_size, is_tidy

MAX_BYTES = 20 * 2**20
MAX_LINES = 10 * MAX_ENTRANTS
MAX_LATE = 1000

_HEAD = 2**20
_WORD_BEYOND_ASCII = rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*+"
_COMMENT = r"(?m)^[ \t]*+(?:#++(?!\S)|//|```|~~~|sep=.$).*"
_LITERAL = r"\s*+(?:[\w :\[\]]{1,60}=\s*+)?(?=[\[{(])"
_LITERAL_GOES_ON = r"""[\[{(]\s*+(?:$|[\[\]{}("'“„‘#]|[a-z]{5,}+,\s*+[a-z]|[^\W\d]\w*+:)"""
_FLAT_LIST = r"""\s*+\[(?:\s*+(?:"\w++"|'\w++')\s*+(?:,|(?=\])))*+\s*+\]\s*+"""
_MAIL = r"(?i)\s*+(?:From .*\n)?(?:[\w-]+:.*\n|[ \t].*\n)*?(?:MIME-Version|Content-Type):"


def read(source: object, document: Document, options: Options) -> Steps[None]:
    """Fills in the document. Bad rows are kept there; a fault that ends reading is raised."""
    content = content_of(source, "source", MAX_BYTES)
    if isinstance(content, bytes) and content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from parlour.tournament.entries.workbook import read_workbook

        yield from read_workbook(content, MAX_BYTES, document, options)
    else:
        document.text = (
            plain_newlines(content)
            if isinstance(content, str)
            else decode(content, options.encoding or _evident_encoding(content))
        )
        yield from _read_text(document.text, document, options)
        if isinstance(content, bytes) and not content.isascii():
            check_decoded((entry.name for entry in document.entries), encoding=options.encoding)
    check_size(len(document.entries), fewest=0)
    clean_names(document.entries)


def _evident_encoding(data: bytes) -> str | None:
    """Windows-1252, if no other encoding spells words. `Mцwe` and `JosÈ` are none."""
    try:
        data.decode()
    except UnicodeError:
        words = {word for word in re.findall(_WORD_BEYOND_ASCII, data) if len(word) > 1}
        try:
            check_decoded(word.decode(errors="surrogateescape") for word in words)
        except Question as asked:
            fitting = [
                page
                for page in asked.candidates
                if all(_is_word(word.decode(page, "replace")) for word in words)
            ]
            return "cp1252" if fitting == ["cp1252"] and b"\0" not in data else None
    return None


def _is_word(text: str) -> bool:
    scripts = {name(letter, "?").split()[0] for letter in text}
    is_cased_well = text.isupper() or text[1:] == text[1:].lower()
    return text.isalpha() and len(scripts) == 1 and is_cased_well


def read_late(text: str, game: Game) -> Steps[list[Entry]]:
    """One entry a line. Each is read alone, so that hand-ins and typed letters can be mixed."""
    entries, rest = take_codes(text, Document(game).spelling) if text else ([], "")
    lines = [(n, line) for n, line in enumerate(rest.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_LATE:
        raise InputError(f"more than {MAX_LATE:,} late entries, which is the limit")
    for number, line in lines:
        document = Document(game)
        if TAKEN not in line or document.spelling.strategy_in(line):
            yield from read(line, document, Options(Reading(header=0)))
            for entry in document.entries or [document.spelling.entry(0, "", line)]:
                entry.line, entry.time = number, ""
                entries.append(entry)
    entries.sort(key=lambda entry: entry.line)
    for entry in entries:
        entry.line, entry.late = 0, True
    clean_names(entries)
    return entries


def _read_text(text: str, document: Document, options: Options) -> Steps[None]:
    spelling = document.spelling
    letters = rf"(?i){spelling.tidy_letters}\b"
    if (count := text.count("\n") + 1) > MAX_LINES:
        raise InputError(f"more than {MAX_LINES:,} lines; the limit is {MAX_ENTRANTS:,} entrants")
    if count > MAX_ENTRANTS + MOST_TITLES and not text.lstrip().startswith(("[", "{")):
        _refuse_past_limit(text, letters + ".*", text.find("\n"))  # after any header
    if options == Options() and _read_bare_list(text, document):
        return
    from parlour.tournament.entries import lines, links, records, table

    text = without_colours(text.replace("_x000D_", "") if "_" in text else text)
    if is_mail := re.match(_MAIL, text[: 2**16]):
        from parlour.tournament.entries.mail import mail_text

        text = mail_text(text)
    # A long table is not searched as a whole, since each of its cells is looked at anyway.
    is_table = len(text) > _HEAD and table.find_separator(text, spelling, has_hand_ins=False)
    searched = text[:_HEAD] if is_table else text
    if is_mail or has_code(searched) or links.has_link(searched):
        if is_mail or not (separator := table.find_separator(text, spelling, has_hand_ins=True)):
            document.form = "the hand-ins in the text"
            document.entries = yield from links.read_links(text, spelling, document.notes)
        else:
            yield from table.read_delimited(text, separator, count, document, options)
        return
    text, commented = _without_comments(text, document)
    if (start := _literal_start(text)) is not None:
        if len(text) > 11 * MAX_ENTRANTS:  # count records, or else the values of one flat list
            is_flat = text.count("]") + text.count("}") < MOST_TITLES
            _refuse_past_limit(text, letters + ("" if is_flat else r"[^\]}]*+"))
        yield from records.read_literal(text, start, document, options)
    elif separator := table.find_separator(text, spelling, has_hand_ins=False):
        yield from table.read_delimited(text, separator, count, document, options)
    else:
        yield from lines.read_list(enumerate(lines_of(text), 1), count, document, options)
    if commented:
        document.entries = sorted(document.entries + commented, key=lambda entry: entry.line)


def _refuse_past_limit(text: str, entry: str, start: int = 0) -> None:
    """Counts entries by a pattern, which is much quicker than reading them."""
    found = islice(re.compile(entry).finditer(text, start), MAX_ENTRANTS + 1)
    check_size(sum(1 for _ in found), fewest=0)


def _read_bare_list(text: str, document: Document) -> bool:
    """The quick way with nothing but whole strategies, bare or as a flat list of strings."""
    game = document.spelling.game
    if "[" in text[:100] and re.fullmatch(_FLAT_LIST, text):
        text = text.translate(str.maketrans("", "", "[]'\""))
    if re.search(rf"[^{game.moves}{game.moves.upper()},;\s]", text):
        return False
    plain = text.lower().replace(",", " ").replace(";", " ")
    words = plain.split(maxsplit=MAX_ENTRANTS + 1)
    if words and not is_tidy(words[: MAX_ENTRANTS + 1], game):
        return False
    check_size(len(words), fewest=0)
    lines = enumerate(lines_of(plain), 1)
    document.entries = [Entry(number, "", word) for number, line in lines for word in line.split()]
    return True


def _without_comments(text: str, document: Document) -> tuple[str, list[Entry]]:
    """Blanks comments, code fences and Excel's `sep=` line. One with a strategy is a bad entry."""
    line, counted_to, entries = 1, 0, []

    def blanked(found: re.Match[str]) -> str:
        nonlocal line, counted_to
        line, counted_to = line + text.count("\n", counted_to, found.start()), found.start()
        if re.match(r"\s*#\s*[,;\t|]", found[0]):
            return found[0]  # a header that starts with the heading `#`
        if strategy := document.spelling.strategy_in(found[0]):
            name = found[0][: found[0].lower().find(strategy.lower())].strip("#/ \t,;|:")
            entries.append(document.spelling.entry(line, name, strategy))
            entries[-1].doubt("this comment holds a strategy; leave it out, or confirm it")
        else:
            document.set_aside.append((line, "a comment", found[0]))
        return ""

    has_mark = any(mark in text for mark in "#/`~") or "sep=" in text[:100]
    return re.sub(_COMMENT, blanked, text) if has_mark else text, entries


def _literal_start(text: str) -> int | None:
    """Where a list or an object opens; `[8b] Team Otter: …` and `[09:10] …` are ordinary lines."""
    if not (lead := re.match(_LITERAL, text)):
        return None
    closed = text[-100:].rstrip().rstrip(";").endswith(("]", "}", ")"))
    whole = closed and text[lead.end()] != "(" and text.count("]") + text.count("}") == 1
    return lead.end() if whole or re.compile(_LITERAL_GOES_ON).match(text, lead.end()) else None
