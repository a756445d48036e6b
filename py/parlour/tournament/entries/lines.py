"""Entries typed by hand or sent in a chat: bare strategies, or names and strategies."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import quoted
from parlour.text.times import DATE, TIMESTAMP
from parlour.tournament.entries.cells import (
    WRAPPING,
    Entry,
    is_attempt,
    is_caption,
    is_excuse,
    is_signs,
    is_strategy,
    letters_of,
)
from parlour.tournament.entries.reading import SAMPLE, Document, Options
from parlour.tournament.entries.words import asks_for_strategy
from parlour.tournament.strategy import LETTERS, MAX_ENTRANTS, check_size

Line = tuple[int, str]  # with its number
Pair = tuple[str, str]  # a name, and what was typed as its strategy

IF_A_HEADER = "; if this line is a title or a header, say so or leave it out"

_BULLET = re.compile(r"^(?:[-*•–>]|\d{1,6}[.)])\s+")
_BLANK = re.compile(r"[\s,;|]*+(?:[-=_*]{3,}+\s*+)?")  # or a ruled line
_REMARK = re.compile(r"\s(?:#|//)\s")
_SEPARATOR = re.compile(r"[,;|\t，、；]")
_LABEL = re.compile(r"[:：=→]>?|->")
_CLOCK = re.compile(r"\d:\d\d")
_BRACKETED_TIME = re.compile(r"\[[^]]{0,30}?\d[:./h-]\d\d[^]]{0,30}]")  # in any language
_SENDER = re.compile(
    r"(?i)(?:From|Von|De)\s+(.+?)\s(?:to|an|à|a|para)\s.+|From\s+(.+)|<(.+)>|(.+) to Everyone"
)
# The commonest line, `name: letters`, with a name in which nothing else could be going on.
_USUAL = re.compile(r"((?:(?![rps]{4})[\w ]){1,60}+): *+([rps]{10})", re.IGNORECASE)
_MOST_WORDS = 4 * MAX_ENTRANTS
_AROUND_NAME = " \t,;|:-–—"


class Message(NamedTuple):
    line: int
    sender: str
    time: str
    text: str


def read_list(
    lines: Iterable[Line], count: int, document: Document, options: Options
) -> Steps[None]:
    if options.signature:
        document.notes.append("the columns that were chosen belong to a table, and were not used")
        options = Options()
    columns = str(options.strategy_column), str(options.name_column), options.reading.columns
    if columns[0] not in ("None", "1") or columns[1] not in ("None", "0") or columns[2]:
        raise InputError("a column was chosen, but the input is not a table")
    filled = ((number, line) for number, line in lines if not _BLANK.fullmatch(line))
    first = list(islice(filled, SAMPLE))
    document.entries = yield from read_lines(chain(first, filled), count)
    drop_titles(first, document, options)


def drop_titles(lines: Iterable[Line], document: Document, options: Options) -> None:
    """Sets aside the lines above a list's first entry that cannot be a pupil's."""
    entries, header = document.entries, None if options.signature else options.reading.header
    texts = dict(islice(lines, entries[:SAMPLE][-1].line if entries else 0))
    for entry in entries[:SAMPLE]:
        text = texts.get(entry.line, "").strip()
        if not (_is_title(entry, text) if header is None else entry.line <= header):
            if entry.problem and entry.written and not is_attempt(entry.written) and header is None:
                entry.problem += IF_A_HEADER * ("#/" not in text)
            break
        document.set_aside.append((entries.pop(0).line, "a title", text))


def _is_title(entry: Entry, text: str) -> bool:
    if entry.strategy or entry.place or "#/" in text or is_excuse(text):
        return False
    if entry.name:
        return is_caption(entry.name, entry.written)
    return is_caption(text) or asks_for_strategy(text) or text.startswith(("http://", "https://"))


def read_lines(lines: Iterable[Line], count: int) -> Steps[list[Entry]]:
    """An entry for everything on these lines, titles too. `count` is the last line's number."""
    entries: list[Entry] = []
    side_by_side = False
    unmarked = []  # entries whose names no colon or remark marks as names
    for done, (line, sender, time, text) in enumerate(_messages(lines)):
        if done % 256 == 0:
            yield min(1, line / count)
        pairs = _pairs(text)
        check_size(len(entries) + len(pairs) - 1, fewest=-1)  # one may be a title
        for position, (name, written) in enumerate(pairs, 1):
            entries.append(entry := Entry(line, sender or name, written))
            if time:
                entry.time = time
            if len(pairs) > 1:
                entry.place = f"entry {position}: "
            elif name and not (sender or _LABEL.search(text) or _REMARK.search(text)):
                unmarked.append(entry)
        side_by_side = side_by_side or (len(pairs) > 1 and not any(name for name, _ in pairs))
    # Where other lines hold several bare strategies, such a word is more likely a mistyped one.
    for entry in unmarked if side_by_side else ():
        entry.refuse(f"{quoted(entry.name)} is not a strategy; put a colon after a name")
    return entries


def _messages(lines: Iterable[Line]) -> Iterator[Message]:
    """The lines without their timestamps, each with its sender if a chat or the line above says."""
    current, *ahead = tee(((number, text) for number, text in lines if text.strip()), 3)
    following = (chain(islice(each, n, None), [(0, "")] * n) for n, each in enumerate(ahead, 1))
    sender = time = ""
    for (number, line), (_, second), (_, third) in zip(current, *following, strict=False):
        stamp, text = split_timestamp(line.strip())
        if stamp:
            time = stamp if DATE.search(stamp) else ""
            if not text:
                continue
            who, said = re.split(r":\s*+|(?<=>)\s++|$", text, maxsplit=1)
            if not said and second and not _holds_attempt(who) and not split_timestamp(second)[0]:
                sender = _sender(who)
            else:
                sender = ""
                named = said and not is_strategy(who)
                yield Message(number, _sender(who) if named else "", time, said if named else text)
        elif _introduces(text, second.strip(), third.strip()):
            sender = _sender(text)
        else:
            if line == line.lstrip() and _LABEL.search(text):
                sender = time = ""
            yield Message(number, sender, time, _BULLET.sub("", text))


def _introduces(text: str, second: str, third: str) -> bool:
    """Whether a name stands alone, above a time or above one strategy that has no name."""
    if _CLOCK.search(second) and not split_timestamp(second)[1]:
        return not _holds_attempt(text) and is_attempt(third) and not _LABEL.search(third)
    if not text.endswith(":") or _holds_attempt(text[:-1]):
        return False
    bare = [is_attempt(line) and not _LABEL.search(line) for line in (second, third)]
    return bare == [True, False]


def split_timestamp(line: str) -> tuple[str, str]:
    """The first timestamp, if there is one, and the line without it."""
    stamp = _BRACKETED_TIME.match(line) or (_CLOCK.search(line) and TIMESTAMP.search(line[:200]))
    if not stamp:
        return "", line
    before = line[: stamp.start()].rstrip('[("' + _AROUND_NAME)
    after = line[stamp.end() :].lstrip("])" + ("" if before else _AROUND_NAME))
    return stamp[0], "" if TIMESTAMP.fullmatch(after) else f"{before} {after}".strip()


def _sender(text: str) -> str:
    name = text[:200].strip(_AROUND_NAME + "~\u202f\u200e")
    return next(filter(None, found.groups())) if (found := _SENDER.fullmatch(name)) else name


def _pairs(line: str) -> list[Pair]:
    if usual := _USUAL.fullmatch(line):
        return [(usual[1].strip(), usual[2])]
    if is_strategy(line):
        return [("", line)]
    line, *remark = _REMARK.split(line, maxsplit=1) if _has_remark(line) else [line]
    parts = [part for part in map(str.strip, _SEPARATOR.split(line, 2 * MAX_ENTRANTS)) if part]
    check_size(len(parts), fewest=0)
    if sum(map(_holds_attempt, parts)) > 1:
        return [entry for part in parts for entry in _in_part(part)]
    entries = _in_part(line.strip(_AROUND_NAME.replace(":", "")))
    if remark and len(entries) == 1 and not entries[0][0]:
        return [(remark[0], entries[0][1])]
    return entries


def _has_remark(line: str) -> bool:
    """`rrpsrpsrps # Team Otter`, but not `Team # 1: rrpsrpsrps`."""
    mark = _REMARK.search(line)
    return mark is not None and _holds_attempt(line[: mark.start()])


def _holds_attempt(part: str) -> bool:
    typed = _LABEL.split(part)[-1]
    words = typed.split()
    return len(letters_of(typed)) > 3 and (is_attempt(typed) or any(map(_is_long_attempt, words)))


def _is_long_attempt(word: str) -> bool:
    return len(word) > 6 and len(letters_of(word)) > 6 and is_attempt(word)


def _in_part(text: str) -> list[Pair]:
    labels = list(islice(_LABEL.finditer(text), MAX_ENTRANTS + 1))
    check_size(len(labels), fewest=0)
    if not labels:
        return _unlabelled(text)
    name, typed = text[: labels[-1].start()].strip(), text[labels[-1].end() :].strip()
    if is_strategy(typed) and not any(map(is_strategy, name.split())):
        return [(name, typed)]
    if is_strategy(name) and not is_attempt(typed):
        return [(typed, name)]
    if not any(map(is_strategy, text.split())):
        return [(name, typed)]
    if len(labels) == 1 and not any(map(is_strategy, name.split())):
        found = _unlabelled(typed)  # a label before a list, or a remark after a strategy
        return [(name, found[0][1])] if len(found) == 1 else found
    return _unlabelled(text)


def _unlabelled(text: str) -> list[Pair]:
    words = _SEPARATOR.sub(" ", text).split(maxsplit=_MOST_WORDS)
    if len(words) > _MOST_WORDS:
        raise InputError(f"a line has more than {_MOST_WORDS:,} words, which is the limit")
    words = [word for word in words if word.strip(WRAPPING + "-–—")]
    attempts = [word for word in words if _is_long_attempt(word)]
    if all(is_signs(letters_of(word)) for word in words) and not (
        len(attempts) == 1 and any(len(letters_of(word)) == 1 < len(word) for word in words)
    ):
        return [("", typed) for typed in _regrouped(words, bool(attempts))]
    if len(attempts) > 1:
        return _named_list(words) or [("", word) for word in words]
    if attempts:
        before, _, after = text.rpartition(attempts[0])
        return [(before.strip(_AROUND_NAME) or after.strip(_AROUND_NAME), attempts[0])]
    return [_name_and_groups(words) or ("", text)]


def _regrouped(words: list[str], has_whole_words: bool) -> list[str]:
    """Strategies from nothing but signs, in which a space may group letters or part entrants."""
    strategies = [""]
    for word in words:
        if len(strategies[-1]) >= LETTERS:
            strategies.append("")
        strategies[-1] += letters_of(word)
    if all(len(letters) == LETTERS for letters in strategies):
        return strategies
    return words if has_whole_words else [" ".join(words)]


def _named_list(words: list[str]) -> list[Pair] | None:
    """`Otter: rrpsrpsrps Heron: rpppsprrpr`, where each name ends in a colon."""
    entries: list[Pair] = []
    name: list[str] = []
    for word in words:
        if name and name[-1].endswith(":"):
            entries.append((" ".join(name)[:-1], word))
            name = []
        elif _is_long_attempt(word) and not word.endswith(":"):
            return None
        else:
            name.append(word)
    return None if name else entries


def _name_and_groups(words: list[str]) -> Pair | None:
    """`Team Otter R RPS RPS RPS`, or the same with the name last."""
    is_name = [not is_signs(letters_of(word)) for word in words]
    first, end = is_name.index(True), len(words) - is_name[::-1].index(True)
    for name, groups in ((words[:end], words[end:]), (words[first:], words[:first])):
        if len(letters_of(" ".join(groups))) > 3:
            return " ".join(name), " ".join(groups)
    return None
