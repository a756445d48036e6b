"""Picks hand-in links out of any text: `…#/tournament?entry=rrpsrpsrps&name=Otter`."""

import re
from collections.abc import Collection, Iterator
from itertools import islice
from urllib.parse import unquote, unquote_plus

from parlour._steps import Steps
from parlour.text import counted, folded
from parlour.text.tables import lines_of
from parlour.text.times import DATE
from parlour.tournament.entries.cells import Entry, has_strategy_word, is_attempt, is_strategy
from parlour.tournament.entries.lines import read_lines
from parlour.tournament.strategy import LETTERS, check_size

CUT_OFF = "this link is cut off; ask for the whole link"

_ROUTE = "#/tournament"
_LINK = re.compile(
    r"""(?:https?://|#/)(?:(?!https?://|[,;]#/)[^\s<>"“”«»。，|`\\])*+""", re.IGNORECASE
)
_HAND_IN = re.compile(
    r"(?i)(?:#\\?/|%23(?:%2F|/))tournament[^\s#]{0,300}?(?:entry|entries|build|name|z)(?:=|%3D)"
)
_DAMAGED = "?"
_KEYS = {"entry", "name", "contest", "build", "entries", _DAMAGED}  # an invitation has none
_ESCAPES = {
    "\\/": "/",
    "\\u0026": "&",
    "\\u003d": "=",
    "&amp;": "&",
    "\\&": "&",
    "\\_": "_",
    "&nbsp;": " ",
}
_LONGEST_QUERY = 1_000_000
_NEARBY_LINES = 5


def has_link(text: str) -> bool:
    return ("#" in text or "%" in text) and _HAND_IN.search(text) is not None


def entry_in_cell(line: int, name: str, cell: str) -> Entry:
    """The entry in a table's cell that holds a link. The link's own name comes before `name`."""
    links = dict.fromkeys(_LINK.findall(_unescaped(cell)))
    found = [entry for link in links if (entry := _hand_in(line, link))]
    entry = found[0] if found else Entry(line, name, cell)
    entry.name = entry.name or name
    if len({each.strategy for each in found}) > 1:
        entry.refuse("this holds more than one link; keep one")
    return entry


def read_links(text: str, notes: list[str]) -> Steps[list[Entry]]:
    """An entry for each hand-in, and for whatever else looks like a strategy."""
    lines = list(lines_of(_unescaped(text)))
    whole = (link for line in lines for link in _links(line) if has_link(link))
    sites = {link.partition("#")[0] for link in islice(whole, 20)}
    linked: dict[int, list[Entry]] = {}
    for number, line in enumerate(lines, 1):
        if number % 256 == 0:
            yield number / len(lines)
        if found := [e for link in _links(line) if (e := _hand_in(number, link, sites))]:
            linked[number] = found
            check_size(len(linked) + len(found) - 1, fewest=0)
        # With letters in place of its link, a line tells who sent it and when, like any other.
        lines[number - 1] = _LINK.sub(found[0].strategy or "r" * LETTERS if found else "", line)
    typed = yield from read_lines(enumerate(lines, 1), len(lines))
    _add_senders(linked, typed, lines)
    entries = [entry for found in linked.values() for entry in found]
    _leave_out_repeats(entries, lines)
    known = {(entry.line, entry.strategy or "r" * LETTERS) for entry in entries}
    others = [
        e
        for e in typed
        if e.line not in linked or (e.strategy and (e.line, e.strategy) not in known)
    ]
    if sum(bool(entry.strategy) for entry in others) <= len(entries):  # else a list, with few links
        others = list(_among_links(others, linked, lines))
        used = {entry.line for entry in entries + others}
        if chatter := sum(map(bool, map(str.strip, lines))) - len(used):
            notes.append(f"{counted(chatter, 'line')} held no hand-in link and no strategy")
    return sorted(entries + others, key=lambda entry: entry.line)


def _unescaped(text: str) -> str:
    """As it was before JSON, HTML or a raw e-mail escaped it. Lines keep their numbers."""
    if re.search("(?:entry|name|build)=3D", text):
        text = re.sub(r"(?:.*=\n)++.*|.+", _joined_lines, text).replace("=3D", "=")
    for escape, plain in _ESCAPES.items():
        text = text.replace(escape, plain)
    return text


def _joined_lines(lines: re.Match[str]) -> str:
    return lines[0].replace("=\n", "") + "\n" * lines[0].count("=\n")


def _links(line: str) -> list[str]:
    """Without one that only repeats the start of another, as the visible text of a link does."""
    links = list(
        dict.fromkeys(
            link.rstrip(").,;]('") + "…" * link.endswith("...") for link in _LINK.findall(line)
        )
    )
    if len(links) > 10:
        return links
    return [a for a in links if not any(b != a and b.startswith(a.rstrip("…")) for b in links)]


def _hand_in(line: int, link: str, sites: Collection[str] = ()) -> Entry | None:
    """None for some other link. `sites` are the addresses that whole hand-ins start with."""
    if wrapped := re.search(r"(?i)%23(?:%2F|/)tournament[^&]*", link):
        link = unquote(wrapped[0])  # by a mail filter that redirects every link
    whole = re.sub(f"(?i){_ROUTE}", _ROUTE, link.rstrip(".,;:!?…)]}'*_\\"))
    params = _params(whole.partition(_ROUTE)[2].lstrip("/?"))
    if params:
        is_ours = params.keys() & _KEYS and params.get("view") != "results"
    else:
        site = whole.partition("#")[0]
        is_ours = _ROUTE.startswith(whole[len(site) :].rstrip("?")) and (
            "#/" in whole or any(f"{each}#".startswith(whole) and whole != each for each in sites)
        )
    if not is_ours:
        return None
    entry = Entry(line, params.get("name", ""), params.get("entry") or params.get("build", ""))
    entry.from_builder = "entry" not in params
    if "entries" in params and not entry.written:
        entry.refuse("this link holds a whole contest, or is cut off; ask for a hand-in link")
    elif len(entry.written) < LETTERS or params.get("name") == "":
        entry.refuse(CUT_OFF)
    if _DAMAGED in params or link.endswith(("…", "...")):
        entry.refuse(CUT_OFF)
    return entry


def _params(query: str) -> dict[str, str]:
    """With the key `_DAMAGED` if the query cannot be whole."""
    params = {}
    for pair in query.split("&", 100) if query else ():
        key, equals, value = pair.partition("=")
        value = re.split(r";|,(?!%20|\+)", value)[0]  # the next cell of a table
        try:
            params[key.lower()] = unquote_plus(value, errors="strict")
        except UnicodeError:
            equals = ""
        if not equals or re.search("%[0-9A-Fa-f]?$", value):
            params[_DAMAGED] = ""
    return _unpacked(params.pop("z")) | params if "z" in params else params


def _unpacked(packed: str) -> dict[str, str]:
    import zlib
    from base64 import urlsafe_b64decode

    try:
        inflater = zlib.decompressobj()
        query = inflater.decompress(urlsafe_b64decode(packed + "=="), _LONGEST_QUERY).decode()
    except (ValueError, zlib.error):
        return {_DAMAGED: ""}
    return _params(query) if inflater.eof and not re.search("(?:^|&)z=", query) else {_DAMAGED: ""}


def _add_senders(linked: dict[int, list[Entry]], typed: list[Entry], lines: list[str]) -> None:
    """Gives each hand-in the last date since the one before it, and a name if it has none."""
    senders = {entry.line: entry.name for entry in typed}
    all_named = any(entry.name for found in linked.values() for entry in found)
    time = ""
    for number, line in enumerate(lines, 1):
        if date := DATE.search(line[:200]):
            time = line[max(0, date.start() - 12) : date.end() + 30]
        for entry in linked.get(number, ()):
            entry.time = time
            if not entry.name:
                entry.name = _name_among(senders.get(number, ""))
                if all_named and entry.strategy and not entry.from_builder:
                    entry.refuse("this link has no name, and may be cut off")
        if number in linked:
            time = ""


def _name_among(text: str) -> str:
    """The first cell of words, where several stand beside a link. The others must not be shared."""
    cells = [cell.strip("\"' ") for cell in re.split(r"[;|\t]|,(?! )", text)]
    return max(cells, key=lambda cell: (cell[:1].isalpha(), "@" not in cell))


def _leave_out_repeats(entries: list[Entry], lines: list[str]) -> None:
    """A link that is sent twice running, or quoted in a reply, is one hand-in."""
    latest: dict[str, Entry] = {}
    seen: dict[tuple[str, str], Entry] = {}
    for entry in entries:
        if not (entry.strategy and (name := folded(entry.name))):
            continue
        first = seen.setdefault((name, entry.strategy), entry)
        entry.is_quoted = lines[entry.line - 1].lstrip().startswith(">")
        if first is not entry and (entry.is_quoted or latest[name].strategy == entry.strategy):
            entry.leave_out("repeated", f"the same link as on line {first.line}")
        else:
            latest[name] = entry


def _among_links(
    typed: list[Entry], linked: dict[int, list[Entry]], lines: list[str]
) -> Iterator[Entry]:
    """Only `name: letters` is plainly an entry here. Other letters may be one, so they are bad."""
    for entry in typed:
        line = lines[entry.line - 1]
        if not entry.strategy:
            if has_strategy_word(line) or (len(entry.written) > 5 and is_attempt(entry.written)):
                yield entry
            continue
        near = range(entry.line - _NEARBY_LINES, entry.line + _NEARBY_LINES + 1)
        same = [e for n in near for e in linked.get(n, ()) if e.strategy == entry.strategy]
        is_plain = entry.name and is_strategy(re.split("[:,;\t]", line)[-1]) and not entry.place
        if same and (not is_plain or folded(entry.name) in [folded(e.name) for e in same]):
            entry.leave_out("repeated", f"the letters of the link on line {same[0].line}")
        elif same or not is_plain:
            entry.refuse("these letters are in no link; leave them out, or confirm the name")
        yield entry
