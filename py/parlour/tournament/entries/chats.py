"""Parts each line of a chat into its time, its sender and what was said."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from parlour.text.times import TIMESTAMP

Line = tuple[int, str]  # with its number

AROUND_NAME = " \t,;|:-–—"

_BULLET = re.compile(r"^(?:[-*•–>]|\d{1,6}[.)])\s+")
# In any language: a time in brackets, or a date and a time before a dash.
HEAD = re.compile(
    r"\[[^][]{0,30}?\d[:./h-]\d\d[^][]{0,30}]"
    r"|^(\d+[./-] ?\d+[./-] ?\d+\W[^:]{0,12}?\d[:.]\d\d.{0,12}?) [-–] "
)
_FIGURES = re.compile(r"\d[:./h-] ?\d")
_SENDER = re.compile(
    r"(?i)(?:From|Von|De)\s+(.+?)\s(?:to|an|à|a|para)\s.+|From\s+(.+)|<(.+)>|(.+) to Everyone"
)


class Message(NamedTuple):
    line: int
    sender: str
    time: str
    text: str


def messages(lines: Iterable[Line], holds_entry: Callable[[str], bool]) -> Iterator[Message]:
    """The lines without their timestamps, each with its sender if a chat or the line above says."""

    def is_bare_entry(text: str) -> bool:
        return ":" not in text and holds_entry(text)

    def introduces(text: str, second: str, third: str) -> bool:
        """Whether a name stands alone, above a time or above one strategy that has no name."""
        if ":" in second and not split_timestamp(second.strip())[1]:
            return is_bare_entry(third) and not holds_entry(text)
        is_label = text.endswith(":") and not holds_entry(text[:-1])
        return is_label and is_bare_entry(second) and not is_bare_entry(third)

    current, *ahead = tee(((number, text) for number, text in lines if text.strip()), 3)
    following = (chain(islice(each, n, None), [(0, "")] * n) for n, each in enumerate(ahead, 1))
    sender = time = ""
    for (number, line), (_, second), (_, third) in zip(current, *following, strict=False):
        stamp, text = split_timestamp(line.strip())
        time = stamp or time
        if stamp and text:
            who, said = re.split(r":\s*+|(?<=>)\s++|$", text, maxsplit=1)
            if not said and second and not holds_entry(who) and not split_timestamp(second)[0]:
                sender = _sender(who)
            else:
                sender, named = "", said and not holds_entry(who)
                yield Message(number, _sender(who) if named else "", time, said if named else text)
        elif not stamp and introduces(text, second, third):
            sender = _sender(text)
        elif not stamp:
            if line == line.lstrip() and ":" in text:
                sender = time = ""
            yield Message(number, sender, time, _BULLET.sub("", text))


def split_timestamp(line: str) -> tuple[str, str]:
    """The first timestamp, if there is one, and the line without it."""
    stamp = _FIGURES.search(line) and (HEAD.search(line[:200]) or TIMESTAMP.search(line[:200]))
    if not stamp:
        return "", line
    before = line[: stamp.start()].rstrip('[("\u200e' + AROUND_NAME)
    after = line[stamp.end() :].lstrip("])" + ("" if before else AROUND_NAME))
    time = (stamp.re is HEAD and stamp[1]) or stamp[0]
    return time, "" if TIMESTAMP.fullmatch(after) else f"{before} {after}".strip()


def _sender(text: str) -> str:
    name = text[:200].strip(AROUND_NAME + "~\u202f\u200e\u202a\u202c")
    return next(filter(None, found.groups())) if (found := _SENDER.fullmatch(name)) else name
