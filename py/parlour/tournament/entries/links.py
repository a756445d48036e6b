"""Picks hand-ins out of any text: codes, and links such as `…?name=Otter&entry=rrpsrpsrps`."""

import re
import zlib
from base64 import urlsafe_b64decode
from urllib.parse import unquote, unquote_plus

from parlour._steps import Steps
from parlour.text import counted, folded
from parlour.text.tables import lines_of
from parlour.tournament.entries.chats import Message, messages, split_timestamp
from parlour.tournament.entries.codes import DAMAGED, TAKEN, take_codes, wrapped
from parlour.tournament.entries.entry import Entry
from parlour.tournament.entries.lines import LABEL, entries_in, holds_attempt
from parlour.tournament.entries.spelling import Spelling
from parlour.tournament.strategy import check_size

CUT_OFF = "this link is cut off; ask for the whole link"

_LINK = re.compile(
    rf"""(?i)(?:https?://|#/)(?:(?!https?://|[,;]#/)[^\s<>"“”«»。，|`\\{TAKEN}])*+"""
)
_KEYS = ("h", "entry", "name", "contest", "build", "entries", "z")  # an invitation has none
_ESCAPED = r"(?:%(?:25)*|[*-])"
_ANY_HAND_IN = (
    rf"(?i){wrapped('tournament')}(?:/?\?|{_ESCAPED}3F)(?!join)\S{{0,300}}?\s*+"
    rf"(?:{'|'.join(map(wrapped, _KEYS))})(?:=|{_ESCAPED}3D)"
)
_ESCAPES = {"\\/": "/", "\\u0026": "&", "\\u003d": "=", "&amp;": "&", "\\&": "&", "&nbsp;": " "}
_NAMED = r"(?!(?:From|To|Cc|Date|Sent|Subject):)[^:]+:(?!//|\d)"
_CUT = "?"
_LONGEST_QUERY = 1_000_000


def has_link(text: str) -> bool:
    return ("ament" in text or "%" in text) and re.search(_ANY_HAND_IN, text) is not None


def entry_in_cell(row: Entry, spelling: Spelling) -> Entry:
    """What a table's cell hands in, with all that its row says of the pupil."""
    found, rest = take_codes(row.written, spelling, row.line)
    found += _take_links(row.line, _unescaped(rest), spelling)[0]
    if found:
        row.account = row.account or row.name
        vars(row).update(vars(found[0]), line=row.line, name=found[0].name or row.name)
        row.problem = found[0].problem
    if len({each.strategy for each in found}) > 1:
        row.refuse("this holds more than one hand-in; keep one")
    return row


def read_links(text: str, spelling: Spelling, notes: list[str]) -> Steps[list[Entry]]:
    """An entry for each hand-in, and for whatever else holds a strategy or a link to the tool."""
    hosts = set(re.findall(r"//([\w.-]++)[^\s?#]{0,200}+#/tournament", text[: 2**20])[:20])
    coded, text = take_codes(text, spelling)
    if coded:  # then the bare address is chatter, and otherwise it may be a link that is cut off
        text = re.sub(r"#/?(?:tournament)?(?![\w/?])", "", text)
    lines = list(lines_of(_unescaped(text)))
    linked: dict[int, list[Entry]] = {}
    time = writer = ""
    for number, line in enumerate(lines, 1):
        if number % 256 == 0:
            yield number / len(lines)
        found, lines[number - 1] = _take_links(number, line, spelling)
        time = split_timestamp(lines[number - 1].strip())[0] or time
        writer = line if re.match(r"(?:From|Von|De) ?: ", line) else writer
        for entry in found:
            entry.time, entry.details, entry.is_quoted = time, (writer,), line.lstrip()[:1] == ">"
        if found:
            linked[number], time, writer = found, "", ""
            check_size(len(linked) + len(found) - 1, fewest=0)
    links = [entry for found in linked.values() for entry in found]
    for entry in links if any(entry.name for entry in links) else ():
        if entry.strategy and not (entry.name or entry.from_builder):
            entry.doubt("this link has no name, and may be cut off")
    unread = _unread_links("\n".join(lines), hosts)
    typed: list[Entry] = []
    chatter: list[Message] = []
    is_chat = False
    for message in messages(
        enumerate(lines, 1), lambda t: TAKEN in t or holds_attempt(t, spelling)
    ):
        _name_links(linked.get(message.line, []), message)
        found = [] if message.line in unread else _typed(message, spelling, bool(coded))
        chatter += [message] * (not found and TAKEN not in message.text)
        is_chat = is_chat or bool(message.time and message.sender)
        typed += found
    is_mostly_typed = sum(bool(entry.strategy) for entry in typed) >= max(1, len(coded + links))
    are_slips = all(spelling.has_attempt(m.text.rpartition(" ")[2]) for m in chatter)
    if not is_chat and (is_mostly_typed or are_slips):
        # This is a list with some hand-ins in it, so `Vole: later` is a bad row.
        rows = {m for m in chatter if re.match(_NAMED, m.text) and m.line not in unread}
        typed += [entry for message in rows for entry in entries_in(message, spelling)]
        chatter = [message for message in chatter if message not in rows]
    _check_typed(typed, links, may_play=not (coded and (is_chat or chatter)))
    if chatter:
        notes.append(f"{counted(len(chatter), 'line')} held no hand-in and no strategy")
    entries = [*coded, *_without_repeats(links), *typed, *unread.values()]
    return sorted(entries, key=lambda entry: entry.line)


def _unescaped(text: str) -> str:
    """As it was before JSON, HTML or a raw e-mail escaped it. Lines keep their numbers."""
    if re.search("(?:entry|name|build)=3D", text):
        text = re.sub(
            r"(?:.*=\n)++.*|.+", lambda m: m[0].replace("=\n", "") + "\n" * m[0].count("=\n"), text
        ).replace("=3D", "=")
    for escape, plain in _ESCAPES.items():
        text = text.replace(escape, plain)
    return text


def _take_links(number: int, line: str, spelling: Spelling) -> tuple[list[Entry], str]:
    """The entries in a line's links to the tool, and the line without those links."""
    queries: dict[str, None] = {}

    def taken(found: re.Match[str]) -> str:
        if line.startswith(TAKEN, found.end()):
            return ""
        link = found[0].rstrip(".,;:!)]}'*_(") + "…" * found[0].endswith("...")
        if inner := re.search(r"(?i)%23(?:%2F|/)tournament[^&]*", link):
            link = unquote(inner[0])  # by a mail filter that redirects every link
        route, _, query = link[link.find("#") :].partition("?")
        if "#" not in link or not "#/tournament/".startswith(route.lower()):
            return found[0]
        params = link_params(query)
        if "join" in params or params.get("view") == "results":
            return ""
        queries[query] = None
        return TAKEN

    rest = _LINK.sub(taken, line)
    # The visible text of a link may repeat its start.
    longer = list(queries)[:10]
    whole = (a for a in queries if not any(b != a and b.startswith(a.rstrip("…")) for b in longer))
    return [_entry(number, query, spelling) for query in whole], rest


def _entry(line: int, query: str, spelling: Spelling) -> Entry:
    params = link_params(query)
    written = params.get("entry") or params.get("build", "")
    entry = spelling.entry(line, params.get("name", ""), written)
    entry.contest, entry.from_builder = params.get("contest", ""), "entry" not in params
    if "h" in params:
        entry.refuse(DAMAGED)
    elif "entries" in params and not written:
        entry.refuse("this link holds a whole contest, or is cut off; ask for a hand-in link")
    elif (
        _CUT in params
        or query.endswith("…")
        or params.get("name") == ""
        or (entry.problem and len(written) < spelling.length)
    ):
        entry.refuse(CUT_OFF)
    return entry


def link_params(query: str) -> dict[str, str]:
    """With the key `_CUT` if the query cannot be whole."""
    params = {}
    for pair in query.split("&", 100):
        key, equals, value = pair.partition("=")
        if key not in ("entries", "names"):
            value = re.split(r";|,(?!%20|\+)", value)[0]  # the next cell of a table
        params[key.lower()] = unquote_plus(value)
        if not equals or re.search("%[0-9A-Fa-f]?$", value) or "\ufffd" in unquote(value):
            params[_CUT] = ""
    if "z" not in params:
        return params
    try:
        inflater = zlib.decompressobj()
        query = inflater.decompress(urlsafe_b64decode(params["z"] + "=="), _LONGEST_QUERY).decode()
    except (ValueError, zlib.error):
        return {_CUT: ""}
    is_whole = inflater.eof and not re.search("(?i)(?:^|&)z=", query)
    return link_params(query) | params if is_whole else {_CUT: ""}


def _unread_links(text: str, hosts: set[str]) -> dict[int, Entry]:
    """A bad entry for each link to the tool that is left in the text, by line."""
    unread, line, done = {}, 1, 0
    # Some mail filters keep the link to themselves, and name only the site that it leads to.
    hidden = (rf"|[?&]\w{{1,10}}={re.escape(host)}(?![^\s&>])" for host in hosts)
    for link in re.finditer(_ANY_HAND_IN + "".join(hidden), text):
        line, done = line + text.count("\n", done, link.start()), link.start()
        unread[line] = Entry(line, "", "")
        unread[line].refuse("this link was rewritten or broken; open it, or type its entry here")
    return unread


def _name_links(links: list[Entry], message: Message) -> None:
    """A link without a name takes the first cell of words before it. Others must not be shared."""
    cells = re.split(r"[;|\t]|,(?! )|:\s", message.sender or message.text.partition(TAKEN)[0])
    cells = [cell.strip("\"' :<([-") for cell in cells]
    for entry in links:
        entry.details += (message.sender,)
        entry.name = entry.name or max(cells, key=lambda c: (c[:1].isalpha(), "@" not in c))


def _typed(message: Message, spelling: Spelling, has_codes: bool) -> list[Entry]:
    """Beside codes only a whole strategy counts; beside links, an attempt at one too."""
    text = message.text.replace(TAKEN, " ")
    whole = spelling.strategy_in(text)
    if not whole and (
        has_codes or not (spelling.has_attempt(text) or holds_attempt(text, spelling))
    ):
        return []
    found = entries_in(message._replace(text=text), spelling)
    is_plain = len(found) == 1 and found[0].name and TAKEN not in message.text
    last = re.split("[,;\t]", LABEL.split(text)[-1])[-1]
    if not whole or (is_plain and (spelling.is_strategy(last) or text.endswith(f": {whole}"))):
        return found
    entry = spelling.entry(message.line, message.sender or found[0].name, whole)
    entry.doubt(_IN_NO_HAND_IN)
    return [entry]


_IN_NO_HAND_IN = "this strategy is in no hand-in; leave it out, or confirm it"


def _check_typed(typed: list[Entry], links: list[Entry], *, may_play: bool) -> None:
    """Only `name: strategy` is plainly an entry here, and beside codes only in a plain list."""
    lines = {(link.strategy, link.line + near): link for link in links for near in range(-5, 6)}
    for entry in typed:
        link = lines.get((entry.strategy or entry.written, entry.line))
        if link and (entry.problem or folded(link.name) == folded(entry.name)):
            entry.leave_out("repeated", f"the letters of the link on line {link.line}")
        elif entry.strategy and (link or not may_play):
            entry.doubt(_IN_NO_HAND_IN)


def _without_repeats(links: list[Entry]) -> list[Entry]:
    """A link that is sent twice running, or quoted in a reply, is one hand-in."""
    latest: dict[str, str] = {}
    seen: dict[tuple[str, str, str], Entry] = {}
    for entry in (entry for entry in links if entry.strategy and entry.name):
        first = seen.setdefault((entry.name, entry.strategy, entry.contest), entry)
        if first is not entry and (entry.is_quoted or latest[entry.name] == entry.strategy):
            entry.leave_out("repeated", f"the same link as on line {first.line}")
        else:
            latest[entry.name] = entry.strategy
    return links
