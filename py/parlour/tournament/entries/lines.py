"""Entries typed by hand: bare strategies, or a name and a strategy on each line."""

import re
from collections.abc import Iterable
from itertools import islice

from parlour._steps import Steps
from parlour.errors import InputError
from parlour.text import quoted
from parlour.tournament.entries.cells import (
    WRAPPING,
    could_be_mistyped,
    is_attempt,
    is_label,
    is_signs,
    is_strategy,
    letters_of,
    names_strategies,
)
from parlour.tournament.entries.reading import Reading
from parlour.tournament.strategy import LETTERS, MAX_ENTRANTS, check_size

Entry = tuple[str, str]  # a name, and what was typed as its strategy

_BULLET = re.compile(r"(?:[-*•–>]|\d{1,6}[.)])\s+")
_REMARK = re.compile(r"\s(?:#|//)\s")
_SEPARATOR = re.compile(r"[,;|\t，、；]")
_LABEL = re.compile(r"[:：=→]>?|->")
# The commonest line, `name: letters`, with a name in which nothing else could be going on.
_USUAL = re.compile(r"((?:(?![rps]{4})[\w ]){1,60}+): *+([rps]{10})", re.IGNORECASE)
_MOST_TITLES = 100
_MOST_WORDS = 4 * MAX_ENTRANTS
_AROUND_NAME = " \t,;|:-–—"


def read_lines(lines: Iterable[tuple[int, str]], count: int, reading: Reading) -> Steps[None]:
    started = side_by_side = False
    unmarked: list[tuple[int, str]] = []  # names that no colon or remark marks as names
    for done, (number, line) in enumerate(lines):
        if done % 256 == 0:
            yield number / count
        entries = _entries(line)
        started = started or done > _MOST_TITLES or any(map(_is_entry, entries))
        if not started:
            reading.skip(number, "a title", line)
            continue
        for position, (name, typed) in enumerate(entries, 1):
            reading.add(number, name, typed, f"entry {position}: " if len(entries) > 1 else "")
        if len(entries) > 1:
            side_by_side = side_by_side or not any(name for name, _ in entries)
        elif entries[0][0] and not _LABEL.search(line) and not _REMARK.search(line):
            unmarked.append((number, entries[0][0]))
    # Where other lines hold several bare strategies, such a word is more likely a mistyped one.
    for number, name in unmarked if side_by_side else ():
        reading.refuse(number, f"{quoted(name)} is not a strategy; put a colon after a name")


def _is_entry(entry: Entry) -> bool:
    """Whether a line above the first strategy is an entry too, and no title."""
    name, typed = entry
    last = typed.rpartition(" ")[2]
    if could_be_mistyped(typed) or (could_be_mistyped(last) and len(letters_of(last)) > 2):
        return True
    one_word = len(typed.split()) == 1 and not typed[0].isdigit()
    return bool(name) and one_word and not is_label(name) and not names_strategies(typed)


def _entries(line: str) -> list[Entry]:
    if bullet := _BULLET.match(line):
        line = line[bullet.end() :]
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


def _in_part(text: str) -> list[Entry]:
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


def _unlabelled(text: str) -> list[Entry]:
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


def _named_list(words: list[str]) -> list[Entry] | None:
    """`Otter: rrpsrpsrps Heron: rpppsprrpr`, where each name ends in a colon."""
    entries: list[Entry] = []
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


def _name_and_groups(words: list[str]) -> Entry | None:
    """`Team Otter R RPS RPS RPS`, or the same with the name last."""
    is_name = [not is_signs(letters_of(word)) for word in words]
    first, end = is_name.index(True), len(words) - is_name[::-1].index(True)
    for name, groups in ((words[:end], words[end:]), (words[first:], words[:first])):
        if len(letters_of(" ".join(groups))) > 3:
            return " ".join(name), " ".join(groups)
    return None
