"""Entries typed by hand or sent in a chat: bare strategies, or names and strategies."""

import re
from collections.abc import Iterable
from itertools import chain, islice

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import folded, quoted
from parlour.tournament.entries.chats import AROUND_NAME, Line, Message, messages
from parlour.tournament.entries.entry import Entry, public, without_phone
from parlour.tournament.entries.reading import SAMPLE, Document, Options
from parlour.tournament.entries.spelling import WRAPPING, Spelling
from parlour.tournament.entries.words import (
    asks_for_strategy,
    is_caption,
    is_excuse,
    is_lead_in,
    says,
)
from parlour.tournament.strategy import MAX_ENTRANTS, check_size

Pair = tuple[str, str]  # a name, and what was typed as its strategy

IF_A_HEADER = "; if this line is a title or a header, say so or leave it out"
LABEL = re.compile(r"[:：=→]>?|->")

_MAY_BE_TALK = "this may only speak of a strategy; leave it out, or confirm it"
_BLANK = re.compile(r"[\s,;|]*+(?:[-=_*]{3,}+\s*+)?")  # or a ruled line
_REMARK = re.compile(r"\s(?:#|//)\s")
_SEPARATOR = re.compile(r"[,;|\t，、；]")
_MOST_WORDS = 4 * MAX_ENTRANTS


def read_list(
    lines: Iterable[Line], count: int, document: Document, options: Options
) -> Steps[None]:
    """`count` is the last line's number."""
    if options.signature:
        document.notes.append("the columns that were chosen belong to a table, and were not used")
        options = Options()
    columns = str(options.strategy_column), str(options.name_column), options.reading.columns
    if columns[0] not in ("None", "1") or columns[1] not in ("None", "0") or columns[2]:
        raise InputError("a column was chosen, but the input is not a table")
    filled = ((number, line) for number, line in lines if not _BLANK.fullmatch(line))
    first, spelling = list(islice(filled, SAMPLE)), document.spelling
    unmarked = []  # entries whose names no colon, remark or chat marks as names
    side_by_side = is_chat = False
    said = messages(chain(first, filled), lambda text: holds_attempt(text, spelling))
    for done, message in enumerate(said):
        if done % 256 == 0:
            yield min(1, message.line / count)
        document.entries += (found := entries_in(message, spelling))
        check_size(len(document.entries) - 1, fewest=-1)  # one may be a title
        is_chat = is_chat or bool(message.sender and message.time)
        side_by_side = side_by_side or (len(found) > 1 and not any(e.name for e in found))
        if not (message.sender or LABEL.search(message.text) or _REMARK.search(message.text)):
            unmarked += [entry for entry in found if entry.name and entry.strategy]
    # Beside bare strategies such a word may be a mistyped one, and in a chat it may be talk.
    for entry in unmarked if side_by_side or is_chat else ():
        entry.doubt(
            _MAY_BE_TALK
            if is_chat
            else f"{quoted(entry.name)} is not a strategy; put a colon after a name"
        )
    _drop_titles(dict(first), document, options.reading.header)


def _drop_titles(texts: dict[int, str], document: Document, header: int | None) -> None:
    """Sets aside the lines above a list's first entry that cannot be a pupil's."""
    entries, spelling = document.entries, document.spelling
    for entry in entries[:SAMPLE]:
        text = texts.get(entry.line, "").strip()
        if not (_is_title(entry, text, spelling) if header is None else entry.line <= header):
            if entry.strategy and header is None and says(public(entry.name), "example"):
                entry.doubt(_MAY_BE_TALK)
            elif entry.written and not spelling.is_attempt(entry.written) and header is None:
                entry.problem += IF_A_HEADER * bool(entry.problem)
            break
        document.set_aside.append((entries.pop(0).line, "a title", text))


def _is_title(entry: Entry, text: str, spelling: Spelling) -> bool:
    if entry.strategy or entry.place or is_excuse(text) or spelling.strategy_in(text):
        return False
    if entry.name:
        return is_caption(entry.name, entry.written, spelling)
    return is_caption(text, "", spelling) or asks_for_strategy(text) or text.startswith("http")


def entries_in(message: Message, spelling: Spelling) -> list[Entry]:
    """An entry for everything on one line. Its name is the one nearest to the strategy."""
    pairs = _pairs(message.text, spelling)
    entries = []
    for position, (label, written) in enumerate(pairs, 1):
        *senders, name = map(str.strip, label.split(": "))
        sender = senders[-1] if senders else message.sender
        entries.append(entry := spelling.entry(message.line, name, written))
        if sender and (is_lead_in(name) or folded(name) == folded(sender)):
            entry.name = sender
        elif sender and without_phone(sender) and not LABEL.search(message.text):
            entry.name = sender
            if entry.strategy:
                entry.doubt(_MAY_BE_TALK)
        if sender or message.time:
            entry.account, entry.details, entry.time = sender, (sender,), message.time
        if len(pairs) > 1:
            entry.place = f"entry {position}: "
    return entries


def holds_attempt(text: str, spelling: Spelling) -> bool:
    typed = LABEL.split(text)[-1]
    if len(typed) > 3 < len(spelling.letters(typed)) and spelling.is_attempt(typed):
        return True
    return any(map(spelling.is_long_attempt, typed.split()))


def _pairs(line: str, spelling: Spelling) -> list[Pair]:
    name, _, typed = map(str.strip, line.rpartition(":"))
    if spelling.is_strategy(typed) and not spelling.may_be_attempt(name):
        return [(name, typed)]  # the commonest line
    if spelling.is_strategy(line):
        return [("", line)]
    # `rrpsrpsrps # Team Otter`, but not `Team # 1: rrpsrpsrps`
    before, *remark = _REMARK.split(line, maxsplit=1)
    line, remark = (before, remark) if remark and holds_attempt(before, spelling) else (line, [])
    parts = [part for part in map(str.strip, _SEPARATOR.split(line, 2 * MAX_ENTRANTS)) if part]
    check_size(len(parts), fewest=0)
    if sum(holds_attempt(part, spelling) for part in parts) > 1:
        return [entry for part in parts for entry in _in_part(part, spelling)]
    entries = _in_part(line.strip(AROUND_NAME.replace(":", "")), spelling)
    if remark and len(entries) == 1 and not entries[0][0] and not spelling.strategy_in(remark[0]):
        return [(remark[0], entries[0][1])]
    return entries + [("", each) for each in remark if spelling.strategy_in(each)]


def _in_part(text: str, spelling: Spelling) -> list[Pair]:
    labels = list(islice(LABEL.finditer(text), MAX_ENTRANTS + 1))
    check_size(len(labels), fewest=0)
    if not labels:
        return _unlabelled(text, spelling)
    name, typed = text[: labels[-1].start()].strip(), text[labels[-1].end() :].strip()
    if spelling.is_strategy(name) and not spelling.is_attempt(typed):
        return [(typed, name)]
    if any(map(spelling.is_strategy, name.split())):
        return _unlabelled(text, spelling)
    if spelling.is_strategy(typed) or not any(map(spelling.is_strategy, typed.split())):
        return [(name, typed)]
    found = _unlabelled(typed, spelling)  # a label before a list, or a remark after a strategy
    return [(name, found[0][1])] if len(found) == 1 else found


def _unlabelled(text: str, spelling: Spelling) -> list[Pair]:
    if spelling.is_strategy(text):
        return [("", text)]
    words = _SEPARATOR.sub(" ", text).split(maxsplit=_MOST_WORDS)
    if len(words) > _MOST_WORDS:
        raise InputError(f"a line has more than {_MOST_WORDS:,} words, which is the limit")
    words = [word for word in words if word.strip(WRAPPING + "-–—")]
    attempts = list(filter(spelling.is_long_attempt, words))
    if all(spelling.is_moves(spelling.letters(word)) for word in words):
        return [("", typed) for typed in _regrouped(words, bool(attempts), spelling)]
    if len(attempts) > 1:
        return _named_list(words, spelling) or [("", word) for word in words]
    if attempts:
        before, _, after = text.rpartition(attempts[0])
        return [(before.strip(AROUND_NAME) or after.strip(AROUND_NAME), attempts[0])]
    # `Team Otter R RPS RPS RPS`, or the same with the name last
    named = [at for at, word in enumerate(words) if not spelling.is_piece(word)] or [0, len(words)]
    first, end = named[0], named[-1] + 1
    for name, groups in ((words[:end], words[end:]), (words[first:], words[:first])):
        if holds_attempt(" ".join(groups), spelling):
            return [(" ".join(name), " ".join(groups))]
    return [("", text)]


def _regrouped(words: list[str], has_whole_words: bool, spelling: Spelling) -> list[str]:
    """Strategies from nothing but moves, in which a space may group letters or part entrants."""
    strategies = [""]
    for word in words:
        if len(strategies[-1]) >= spelling.length:
            strategies.append("")
        strategies[-1] += spelling.letters(word)
    if all(len(letters) == spelling.length for letters in strategies):
        return strategies
    return words if has_whole_words else [" ".join(words)]


def _named_list(words: list[str], spelling: Spelling) -> list[Pair] | None:
    """`Otter: rrpsrpsrps Heron: rpppsprrpr`, where each name ends in a colon."""
    entries: list[Pair] = []
    name: list[str] = []
    for word in words:
        if name and name[-1].endswith(":"):
            entries.append((" ".join(name)[:-1], word))
            name = []
        elif spelling.is_long_attempt(word) and not word.endswith(":"):
            return None
        else:
            name.append(word)
    return None if name else entries
